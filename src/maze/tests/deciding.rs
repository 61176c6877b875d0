use std::collections::BTreeSet;

use super::*;
use crate::budget::Meter;
use crate::maze::bitboard::{Search, Turn};
use crate::maze::decide::{BACKTRACK, BITBOARD, COVER, FLIPS, SWEEP};
use crate::maze::trim;
use crate::testing::{assert_right_or_stopped, budget, forcing};
use crate::{Budget, Puzzle};

/// `solve` checks its own paths and reasons, so only the verdict is left to compare.
fn verdict(maze: &Maze, budget: &Budget) -> bool {
    maze.solve(budget).unwrap_or_else(|stop| panic!("{stop}\n{maze}")).solution().is_some()
}

#[test]
fn the_chain_holds_exactly_the_cells_of_some_path() {
    let mut rng = Rng::new(1);
    for _ in 0..400 {
        let maze = small(&mut rng);
        let mut visited = BTreeSet::new();
        for_each_path(&maze, &mut |path| visited.extend(path.iter().copied()));
        let chain = trim::split(&maze.floor, maze.start, maze.door, &Meter::unlimited()).unwrap();
        let kept: BTreeSet<Cell> = chain.parts.iter().flat_map(|part| part.cells.clone()).collect();
        assert_eq!(kept, visited, "{maze}");
        assert_eq!(chain.cell_count(), visited.len(), "{maze}");
    }
}

#[test]
fn every_method_agrees_with_brute_force() {
    let mut rng = Rng::new(2);
    for _ in 0..300 {
        let maze = small(&mut rng);
        let lengths = lengths(&maze);
        for steps in (0..=maze.floor.count_ones() + 1).chain([usize::MAX - 1, usize::MAX]) {
            let maze = maze.clone().with_steps(steps);
            let expected = lengths.contains(&steps);
            assert_eq!(maze.is_solvable(&budget()), Ok(expected), "{maze}");
            assert_eq!(verdict(&maze, &budget()), expected, "{maze}");
            for method in [BITBOARD, BACKTRACK] {
                assert_eq!(verdict(&maze, &forcing(method)), expected, "{method}\n{maze}");
            }
        }
    }
}

/// Climbs from random boards towards those that the bitboard search finds hardest.
#[test]
fn no_judge_size_case_needs_many_visits() {
    const MOST_VISITS: u64 = 50_000;
    let visits = |maze: &Maze| {
        let mut search = Search::new(maze).unwrap();
        (1..).find(|_| search.advance(1) != Turn::Paused).unwrap_or(0)
    };
    let mut rng = Rng::new(3);
    for _ in 0..200 {
        let mut maze = scattered(&mut rng, 6, 6, 3);
        maze.steps = 2 * rng.between(9, 17) + maze.start.distance(maze.door) % 2;
        let mut hardest = visits(&maze);
        for _ in 0..60 {
            let mut changed = maze.clone();
            let cell = Cell::new(rng.below(6), rng.below(6));
            if cell != maze.start && cell != maze.door {
                changed.floor.set(cell.row, cell.column, !maze.is_floor(cell));
            }
            changed.steps = (maze.steps + 2 * rng.below(3)).saturating_sub(2);
            if let count = visits(&changed)
                && count >= hardest
            {
                (maze, hardest) = (changed, count);
            }
        }
        assert!(hardest <= MOST_VISITS, "{hardest} visits for\n{maze}");
    }
}
