use std::collections::BTreeSet;

use super::*;
use crate::Maze;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::number::sizes::Sizes;
use crate::base::random::Rng;
use crate::puzzles::maze::check;
use crate::puzzles::maze::reduce::part::MazePart;
use crate::puzzles::maze::reduce::trim;
use crate::puzzles::maze::tests::{for_each_path, small};

/// The part as a maze of its own.
fn alone(part: &MazePart, maze: &Maze) -> Maze {
    let mut floor = BitGrid::new(maze.rows(), maze.columns());
    part.cells.iter().for_each(|cell| floor.set(cell.row, cell.column, true));
    Maze::from_grid(floor, part.cell(part.entry), part.cell(part.exit), 0)
}

#[test]
fn lengths_and_their_paths_match_brute_force() {
    let (mut rng, meter) = (Rng::new(1), Meter::unlimited());
    for _ in 0..600 {
        let maze = small(&mut rng);
        for part in &trim::split(&maze.floor, maze.start, maze.door, &meter).unwrap().parts {
            let (maze, mut expected) = (alone(part, &maze), BTreeSet::new());
            for_each_path(&maze, &mut |path| _ = expected.insert(path.len() as u32 - 1));
            let low = rng.below(part.len()) as u32;
            for wanted in [Sizes::ALL, Sizes::between(low, low + rng.below(5) as u32)] {
                let lengths = Lengths::of(part, wanted, u64::MAX, &meter).unwrap().unwrap();
                let expected = expected.range(wanted.low..=wanted.high).copied();
                assert!(lengths.iter().eq(expected), "{maze}{wanted:?}");
                for length in lengths.iter() {
                    let path: Vec<_> =
                        lengths.path(length).unwrap().iter().map(|&c| part.cell(c)).collect();
                    let maze = maze.clone().with_steps(length as usize);
                    assert!(check::fault(&maze, &path).is_none(), "{maze}{path:?}");
                }
            }
        }
    }
}
