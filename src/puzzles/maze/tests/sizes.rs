//! The set of all lengths, against brute force and against the counts.

use super::ranges::with_some_range;
use super::{BACKTRACK, BITBOARD, SWEEP, braided, lengths, scattered, small};
use crate::base::random::Rng;
use crate::testing::{assert_right_or_stopped, budget, forcing};

#[test]
fn the_sizes_are_those_of_brute_force() {
    let mut rng = Rng::new(1);
    for round in 0..240 {
        let mut maze = small(&mut rng);
        let mut expected = lengths(&maze);
        if round % 2 == 0 {
            maze = with_some_range(maze, &expected, &mut rng);
            expected.retain(|steps| maze.step_range().contains(steps));
        }
        for budget in [budget(), forcing([BITBOARD, SWEEP, BACKTRACK][round % 3])] {
            let found = maze.sizes(&budget).unwrap();
            assert!(found.sizes().iter().eq(&expected), "{maze}{found:?}");
            assert!(found.undecided().is_empty() && found.stop().is_none());
        }
    }
}

#[test]
fn the_sizes_of_larger_mazes_are_those_that_have_a_count() {
    let mut rng = Rng::new(2);
    for round in 0..45 {
        let maze = match round % 3 {
            0 => scattered(&mut rng, 10, 12, 25),
            1 => scattered(&mut rng, 14, 14, 34),
            _ => braided(&mut rng, 15, 21, 35),
        };
        let counts = maze.count_all(&budget()).unwrap();
        let expected: Vec<usize> = counts.iter().map(|(steps, _)| steps).collect();
        assert_eq!(maze.sizes(&budget()).unwrap().sizes(), expected, "{maze}");
    }
}

#[test]
fn a_limit_leaves_lengths_undecided_and_loses_none() {
    let mut rng = Rng::new(3);
    let has_many = |maze: &crate::Maze| maze.sizes(&budget()).unwrap().sizes().len() > 50;
    let maze = std::iter::repeat_with(|| scattered(&mut rng, 18, 18, 22)).find(has_many).unwrap();
    let all = maze.sizes(&budget()).unwrap();
    let was_partial = std::cell::Cell::new(false);
    assert_right_or_stopped(&budget(), |budget| {
        let found = maze.sizes(budget)?;
        assert!(found.sizes().iter().all(|size| all.sizes().contains(size)));
        let is_kept = |size| found.sizes().contains(size) || found.undecided().contains(size);
        assert!(all.sizes().iter().all(is_kept));
        assert_eq!(found.stop().is_none(), found.undecided().is_empty());
        was_partial.set(was_partial.get() || found.stop().is_some());
        found.stop().cloned().map_or(Ok(found), Err)
    });
    assert!(was_partial.get());
}
