use std::collections::BTreeSet;

use super::*;
use crate::base::budget::Meter;
use crate::puzzles::maze::reduce::trim;
use crate::puzzles::maze::solve::bitboard::BitboardSearch;
use crate::puzzles::maze::solve::outcome::SearchStatus;
use crate::testing::{assert_right_or_stopped, budget, forcing};
use crate::{Answer, Budget, Evidence, Extreme, Puzzle, Stop, StopKind};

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
            for method in [BITBOARD, COVER, SWEEP, BACKTRACK] {
                assert_eq!(verdict(&maze, &forcing(method)), expected, "{method}\n{maze}");
            }
            // Flips cannot say NO, and among walls they promise no YES either.
            if expected && maze.floor.count_ones() == maze.rows() * maze.columns() {
                assert!(verdict(&maze, &forcing(FLIPS)), "{maze}");
            }
        }
    }
}

#[test]
fn a_method_for_another_verb_is_refused() {
    let maze = Maze::new(["S..D", "...."], 5).unwrap();
    let stops = [
        maze.solve(&forcing("frontier")).unwrap_err(),
        maze.solutions(&forcing("frontier")).next().unwrap().unwrap_err(),
        maze.count(&forcing(FLIPS)).unwrap_err(),
    ];
    assert!(stops.iter().all(|stop| stop.kind() == StopKind::Unsupported), "{stops:?}");
}

#[test]
fn flips_reach_a_path_that_lies_behind_several_losses() {
    let rows =
        ["..S......", "XX.X.X.X.", ".....X...", ".XXX.X.X.", ".........", ".X.X.X.X.", ".D.....X."];
    assert!(verdict(&Maze::new(rows, 33).unwrap(), &forcing(FLIPS)));
}

/// Too large for a bitboard or for brute force.
fn medium(rng: &mut Rng) -> Maze {
    let (rows, columns, walls) = (rng.between(6, 11), rng.between(11, 15), rng.between(15, 35));
    match rng.below(3) {
        0 => braided(rng, rows | 1, (columns + 4) | 1, walls / 2),
        _ => scattered(rng, rows, columns, walls),
    }
}

#[test]
fn the_portfolio_agrees_with_the_sweep_however_the_maze_is_turned() {
    let mut rng = Rng::new(4);
    for _ in 0..40 {
        let maze = medium(&mut rng);
        let turned = maze.mirrored();
        let mut longest = None;
        for steps in (maze.start.distance(maze.door)..maze.floor.count_ones()).step_by(2) {
            let [maze, turned] = [&maze, &turned].map(|maze| maze.clone().with_steps(steps));
            let expected = verdict(&maze, &forcing(SWEEP));
            assert_eq!(verdict(&maze, &budget()), expected, "{maze}");
            assert_eq!(verdict(&turned, &budget()), expected, "{turned}");
            longest = expected.then_some(steps).or(longest);
        }
        for budget in [budget(), forcing(COVER)] {
            let found = maze.longest(&budget).unwrap();
            assert_eq!(found.solution().map(Extreme::steps), longest, "{maze}");
        }
    }
}

/// Here most covers have cycles that cannot be merged, so the cover bound alone proves little.
#[test]
fn the_longest_path_agrees_with_the_counts_by_length() {
    let mut rng = Rng::new(10);
    for _ in 0..40 {
        let walls = rng.between(25, 33);
        let maze = scattered(&mut rng, 13, 20, walls);
        let longest = maze.count_all(&budget()).unwrap().iter().next_back().map(|(steps, _)| steps);
        let found = maze.longest(&budget()).unwrap();
        assert_eq!(found.solution().map(Extreme::steps), longest, "{maze}");
    }
}

#[test]
fn extremes_agree_with_brute_force() {
    let mut rng = Rng::new(5);
    for _ in 0..1000 {
        let maze = small(&mut rng);
        let lengths = lengths(&maze);
        let proved = |answer: Result<Answer<Extreme>, Stop>| {
            answer.unwrap().solution().map(|best| best.is_proved().then_some(best.steps()))
        };
        assert_eq!(proved(maze.shortest(&budget())), lengths.first().copied().map(Some), "{maze}");
        for budget in [budget(), forcing(COVER)] {
            assert_eq!(proved(maze.longest(&budget)), lengths.last().copied().map(Some), "{maze}");
        }
    }
}

#[test]
fn long_paths_are_found_in_large_mazes() {
    let mut rng = Rng::new(6);
    for (side, walls, percent_of_floor) in [(200, 5, 79), (60, 20, 88), (40, 0, 99)] {
        let mut maze = scattered(&mut rng, side, side, walls);
        maze.steps = maze.floor.count_ones() * percent_of_floor / 100;
        maze.steps += usize::from(!maze.parity_fits());
        assert!(verdict(&maze, &budget()), "{maze}");
    }
}

#[test]
fn a_long_corridor_needs_no_deep_recursion() {
    let row = format!("S{}D", ".".repeat(200_000));
    let maze = Maze::new([row], 200_001).unwrap();
    assert!(verdict(&maze, &budget()));
    assert_eq!(maze.solutions(&budget()).count(), 1);
}

#[test]
fn every_method_is_right_or_stopped() {
    let maze = scattered(&mut Rng::new(7), 12, 13, 15);
    let longest = maze.longest(&budget()).unwrap().solution().unwrap().steps();
    let stopped = |budget: Budget, steps: usize| {
        assert_right_or_stopped(&budget, |budget| maze.clone().with_steps(steps).solve(budget));
    };
    for steps in [longest, longest + 2] {
        [budget(), forcing(COVER), forcing(SWEEP)]
            .into_iter()
            .for_each(|budget| stopped(budget, steps));
    }
    stopped(forcing(FLIPS), longest - 6);
    stopped(forcing(BACKTRACK), maze.start.distance(maze.door) + 12);
}

#[test]
fn a_stopped_search_for_the_longest_path_brackets_it() {
    let maze = scattered(&mut Rng::new(8), 22, 22, 22);
    let longest = maze.longest(&budget()).unwrap().solution().unwrap().steps();
    assert_right_or_stopped(&budget(), |budget| {
        let best = maze.longest(budget)?.solution().unwrap().clone();
        assert!((best.steps()..=best.bound()).contains(&longest));
        assert_eq!(best.is_proved(), best.stop().is_none());
        best.stop().cloned().map_or(Ok(best.steps()), Err)
    });
}

#[test]
fn an_unsettled_maze_tells_what_is_known() {
    let mut maze = scattered(&mut Rng::new(9), 40, 40, 20);
    let with_memory = |bytes| budget().memory_limit(bytes);
    let best = maze.longest(&with_memory(300_000)).unwrap().solution().unwrap().clone();
    maze.steps = best.bound();
    let stop = maze.solve(&with_memory(300_000)).unwrap_err();
    let number = |name| match stop.reason().get(name) {
        Some(&Evidence::Number(number)) => number as usize,
        _ => panic!("no {name} in {stop}"),
    };
    assert!((1000..maze.steps).contains(&number("shorter")), "{stop}");
    assert_eq!(number("bound"), maze.steps);
}

/// Mutates random boards towards those that the bitboard search finds hardest.
#[test]
fn no_judge_size_case_needs_many_visits() {
    const MOST_VISITS: u64 = 50_000;
    let visits = |maze: &Maze| {
        let mut search = BitboardSearch::new(maze).unwrap();
        (1..).find(|_| search.advance(1) != SearchStatus::Paused).unwrap_or(0)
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
