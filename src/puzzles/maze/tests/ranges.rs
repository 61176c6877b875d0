//! Every question under a range of lengths, against the list of all paths.

use std::collections::BTreeSet;

use super::{BACKTRACK, BITBOARD, COVER, FLIPS, SWEEP, braided, for_each_path, scattered, small};
use crate::base::random::Rng;
use crate::engine::Question;
use crate::formats::shares::ShareLine;
use crate::testing::{budget, forcing, merged_shares};
use crate::{Answer, Case, Cell, Counts, Extreme, Maze, Puzzle, StopKind};

/// Any kind of range, with its ends about the `lengths` that occur.
pub(super) fn with_some_range(maze: Maze, lengths: &BTreeSet<usize>, rng: &mut Rng) -> Maze {
    let (first, last) = lengths.first().zip(lengths.last()).unwrap_or((&0, &9));
    let least = rng.between(first.saturating_sub(2), last + 4);
    match rng.below(12) {
        0 => maze.with_step_range(..),
        1 => maze.with_step_range(least..least),
        2 | 3 => maze.with_step_range(..least),
        4..=6 => maze.with_step_range(least..),
        _ => maze.with_step_range(least..=least + rng.below(7)),
    }
}

/// Mazes with ranges, each with its paths in the range, sorted.
fn cases(seed: u64, amount: usize) -> impl Iterator<Item = (Maze, Vec<Vec<Cell>>)> {
    let mut rng = Rng::new(seed);
    std::iter::repeat_with(move || {
        let (maze, mut paths) = (small(&mut rng), Vec::new());
        for_each_path(&maze, &mut |path| paths.push(path.to_vec()));
        let maze = with_some_range(maze, &paths.iter().map(|p| p.len() - 1).collect(), &mut rng);
        paths.retain(|path| maze.step_range().contains(&(path.len() - 1)));
        paths.sort();
        (maze, paths)
    })
    .filter(|(_, paths)| paths.len() <= 200)
    .take(amount)
}

#[test]
fn every_method_decides_and_lists_a_range() {
    let mut kinds = BTreeSet::new();
    for (maze, paths) in cases(1, 300) {
        assert_eq!(maze.is_solvable(&budget()), Ok(!paths.is_empty()), "{maze}");
        for budget in [BITBOARD, COVER, SWEEP, BACKTRACK].map(forcing).iter().chain([&budget()]) {
            match maze.solve(budget).unwrap() {
                Answer::Yes(path) => assert!(paths.contains(&path), "{maze}"),
                Answer::No(reason) => {
                    assert!(paths.is_empty(), "{maze}{reason}");
                    kinds.insert(reason.kind().to_owned());
                }
            }
        }
        for budget in [budget(), forcing(BACKTRACK)] {
            let mut listed: Vec<_> = maze.solutions(&budget).map(Result::unwrap).collect();
            listed.sort();
            assert_eq!(listed, paths, "{maze}");
        }
    }
    for kind in ["empty-range", "too-far", "parity", "too-few-cells", "colours"] {
        assert!(kinds.contains(kind), "no {kind} among {kinds:?}");
    }
}

#[test]
fn a_range_between_two_lengths_has_the_wrong_remainders() {
    let ring = Maze::new(["S.D", ".X.", "..."], 0).unwrap();
    let solve = |range| ring.clone().with_step_range(range).solve(&budget()).unwrap();
    let reason = solve(3..=5).reason().unwrap().clone();
    assert!(reason.kind() == "modulus" && reason.message().ends_with("from 3 to 5"), "{reason}");
    assert_eq!(solve(3..=6).solution().map(Vec::len), Some(7));
}

#[test]
fn counts_and_their_shares_keep_to_a_range() {
    for (maze, paths) in cases(2, 100) {
        let by_length = (0..100).map(|steps| {
            (steps, paths.iter().filter(|path| path.len() == steps + 1).count().into())
        });
        let (expected, total) = (Counts::from_terms(by_length), paths.len() as u64);
        let budgets = [budget().verifying(), forcing("frontier"), forcing("dense")];
        for budget in budgets {
            assert_eq!(maze.count(&budget).unwrap(), total, "{maze}");
            assert_eq!(maze.count_total(&budget).unwrap(), total, "{maze}");
            assert_eq!(maze.count_all(&budget).unwrap(), expected, "{maze}");
        }
        assert_eq!(merged_shares(&maze, Question::All, 2), expected, "{maze}");
        assert_eq!(merged_shares(&maze, Question::Count, 3).get(0), total, "{maze}");
    }
}

#[test]
fn the_extremes_keep_to_a_range() {
    for (maze, paths) in cases(3, 200) {
        let lengths: BTreeSet<usize> = paths.iter().map(|path| path.len() - 1).collect();
        let proved = |answer: Answer<Extreme>| {
            answer.solution().inspect(|best| assert!(best.is_proved())).map(Extreme::steps)
        };
        assert_eq!(proved(maze.shortest(&budget()).unwrap()), lengths.first().copied(), "{maze}");
        assert_eq!(proved(maze.longest(&budget()).unwrap()), lengths.last().copied(), "{maze}");
    }
}

#[test]
fn a_range_on_a_larger_maze_agrees_with_its_lengths_one_by_one() {
    let mut rng = Rng::new(4);
    for round in 0..24 {
        let maze = match round % 2 {
            0 => scattered(&mut rng, 9, 10, 25),
            _ => braided(&mut rng, 13, 15, 25),
        };
        let counts = maze.count_all(&budget()).unwrap();
        let lengths: BTreeSet<usize> = counts.iter().map(|(steps, _)| steps).collect();
        for _ in 0..5 {
            let maze = with_some_range(maze.clone(), &lengths, &mut rng);
            let within = counts.iter().filter(|(steps, _)| maze.step_range().contains(steps));
            let expected = Counts::from_terms(within.map(|(steps, n)| (steps, n.0.clone())));
            assert_eq!(maze.count(&budget()).unwrap(), expected.total(), "{maze}");
            let answer = maze.solve(&budget()).unwrap();
            assert_eq!(answer.solution().is_some(), !expected.is_empty(), "{maze}");
            let listed: BTreeSet<_> = maze.solutions(&budget()).take(99).flatten().collect();
            assert_eq!(listed.len() as u128, expected.total().to_u128().unwrap().min(99));
        }
    }
}

#[test]
fn the_checker_and_the_fingerprint_see_the_range() {
    let maze = Maze::new(["S.D", "..."], 2).unwrap();
    let path = maze.solve(&budget()).unwrap().solution().unwrap().clone();
    let ranged = [2..=2, 2..=4, 3..=4, 2..=usize::MAX].map(|to| maze.clone().with_step_range(to));
    assert_eq!(ranged.each_ref().map(|maze| maze.check(&path).is_ok()), [true, true, false, true]);
    assert_eq!(ranged[1].clone().with_steps(2), maze);
    assert_eq!(maze.clone().through_every_cell().step_range(), 5..=5);
    let fingerprint = |maze: Maze| ShareLine::fingerprint(&Case::Maze(maze));
    assert_eq!(ranged.into_iter().chain([maze]).map(fingerprint).collect::<BTreeSet<_>>().len(), 5);
}

#[test]
fn a_method_that_cannot_find_an_extreme_is_refused() {
    let maze = Maze::new(["S.D", "..."], 2).unwrap();
    for method in [BITBOARD, FLIPS, COVER, SWEEP, BACKTRACK] {
        let refusal = maze.longest(&forcing(method)).err().map(|stop| stop.kind());
        let serves = [FLIPS, COVER].contains(&method);
        assert_eq!(refusal, (!serves).then_some(StopKind::Unsupported), "{method}");
        assert_eq!(maze.shortest(&forcing(method)).unwrap_err().kind(), StopKind::Unsupported);
    }
}
