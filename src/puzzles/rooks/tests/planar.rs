//! Kasteleyn's method on boards, against the frontier method and brute force.

use std::collections::HashMap;

use super::odds::by_brute_force;
use super::*;
use crate::Puzzle;
use crate::engine::{Planner, verified_tally};
use crate::puzzles::rooks::sample::sample_board;
use crate::testing::{
    assert_in_proportion, assert_right_or_stopped, assert_uniform, budget, forcing, merged_shares,
};

/// The shuffled board of the domino tilings of a region with as many black squares as white ones.
/// A domino must also be `allowed`.
fn tilings(region: &[Cell], rng: &mut Rng, allowed: impl Fn(Cell, Cell) -> bool) -> Rooks {
    let (black, white): (Vec<Cell>, Vec<Cell>) =
        region.iter().partition(|square| (square.row + square.column) % 2 == 0);
    shuffled(&board(black.len(), white.len(), |b, w| allowed(black[b], white[w])), rng)
}

fn touch(a: Cell, b: Cell) -> bool {
    a.distance(b) == 1
}

fn rectangle(rows: usize, columns: usize) -> Vec<Cell> {
    (0..rows).flat_map(|row| (0..columns).map(move |column| Cell::new(row, column))).collect()
}

/// A region that is put together from dominoes. With few, it has holes, cut vertices and several parts.
pub(super) fn scattered(side: usize, dominoes: usize, rng: &mut Rng) -> Rooks {
    let mut region = Vec::new();
    for _ in 0..dominoes {
        let (row, column, is_upright) = (rng.below(side), rng.below(side), rng.below(2));
        let domino = [Cell::new(row, column), Cell::new(row + is_upright, column + 1 - is_upright)];
        if !domino.iter().any(|square| region.contains(square)) {
            region.extend(domino);
        }
    }
    tilings(&region, rng, touch)
}

fn route(puzzle: &Rooks, budget: &Budget) -> Vec<String> {
    methods_run(budget, |budget| puzzle.count(budget))
}

#[test]
fn counts_and_odds_match_the_frontier_method() {
    let mut rng = Rng::new(1);
    for _ in 0..60 {
        let side = rng.between(2, 11);
        let puzzle = scattered(side, rng.between(side, 3 * side * side), &mut rng);
        assert_eq!(route(&puzzle, &forcing("planar")), ["planar"], "on\n{puzzle}");
        let [found, expected] = ["planar", "frontier-full"].map(forcing);
        assert_eq!(puzzle.count(&found), puzzle.count(&expected), "on\n{puzzle}");
        assert_eq!(puzzle.odds(&found), puzzle.odds(&expected), "on\n{puzzle}");
    }
}

#[test]
fn odds_match_brute_force() {
    let mut rng = Rng::new(2);
    for _ in 0..40 {
        let puzzle = scattered(4, rng.between(3, 30), &mut rng);
        assert_eq!(puzzle.odds(&forcing("planar")), Ok(by_brute_force(&puzzle)), "on\n{puzzle}");
    }
}

#[test]
fn random_sparse_boards_are_counted_right_whether_planar_or_not() {
    let (mut rng, mut planar) = (Rng::new(3), 0);
    for _ in 0..300 {
        let side = rng.between(5, 10);
        let puzzle = board(side, side, |row, column| row == column || rng.percent(220 / side));
        let expected = naive_counts(&puzzle).get(side);
        assert_eq!(puzzle.count(&forcing("planar")), Ok(expected), "on\n{puzzle}");
        planar += usize::from(route(&puzzle, &forcing("planar")) == ["planar"]);
    }
    assert!((60..240).contains(&planar), "{planar} boards were planar");
}

#[test]
fn it_is_not_taken_on_a_board_that_is_not_planar() {
    let mut rng = Rng::new(4);
    let wraps = |a: usize, b: usize| matches!(a.abs_diff(b), 1 | 5);
    let on_torus = |a: Cell, b: Cell| {
        a.row == b.row && wraps(a.column, b.column) || a.column == b.column && wraps(a.row, b.row)
    };
    // The last two have few enough cells for Euler's formula.
    let leap = [Cell::new(1, 1), Cell::new(4, 3)];
    let puzzles = [
        tilings(&rectangle(6, 6), &mut rng, on_torus),
        tilings(&rectangle(6, 6), &mut rng, |a, b| touch(a, b) || [a, b] == leap),
        board(9, 9, |row, column| matches!((column + 9 - row) % 9, 0 | 1 | 5)),
    ];
    for puzzle in puzzles {
        let budget = forcing("planar");
        let routes = [
            route(&puzzle, &budget),
            methods_run(&budget, |budget| puzzle.odds(budget)),
            methods_run(&budget, |budget| puzzle.samples(1, budget).next().unwrap()),
        ];
        assert!(!routes.concat().contains(&"planar".to_owned()), "on\n{puzzle}");
    }
}

#[test]
fn a_large_aztec_diamond_takes_it_unasked() {
    // Elkies, Kuperberg, Larsen and Propp: the diamond of order n has 2^(n (n + 1) / 2) tilings.
    let mut region = rectangle(32, 32);
    region.retain(|square| (2 * square.row).abs_diff(31) + (2 * square.column).abs_diff(31) <= 32);
    let (puzzle, expected) = (tilings(&region, &mut Rng::new(5), touch), UBig::ONE << 136);
    assert_eq!(route(&puzzle, &budget()), ["planar"]);
    assert_eq!(puzzle.count(&budget().threads(2)).unwrap().0, expected);
    assert_eq!(merged_shares(&puzzle, Question::Count, 2).get(0).0, expected);
    assert_eq!(methods_run(&budget(), |budget| puzzle.odds(budget)), ["planar"]);
    let sample = |budget: &Budget| puzzle.samples(1, budget).next().unwrap();
    assert_eq!(methods_run(&budget(), sample), ["planar"]);
    assert_eq!(sample(&budget()), sample(&budget().threads(2)));
}

#[test]
fn a_recount_agrees() {
    let mut rng = Rng::new(6);
    for (side, second) in [(10, "then by frontier"), (34, "counted twice by planar")] {
        let puzzle = tilings(&rectangle(side, side), &mut rng, touch);
        let verification = verified_tally(&puzzle, Question::Count, &forcing("planar")).unwrap();
        assert_eq!(verification.first, verification.second);
        assert!(verification.routes.contains(second), "{}", verification.routes);
    }
}

#[test]
fn samples_are_uniform_or_in_proportion_to_weight() {
    let mut region = rectangle(4, 5);
    region.retain(|square| square.row != 1 || !(1..3).contains(&square.column));
    let puzzle = tilings(&region, &mut Rng::new(7), touch);
    let (placements, budget) = (brute_force(&puzzle), forcing("planar"));
    let samples = puzzle.samples(1, &budget).take(60 * placements.len());
    assert_uniform(samples.map(Result::unwrap), placements.len());

    let weight = |cell: Cell| [0.7, 1.0, 1.3][(cell.row + cell.column) % 3] * 1e9;
    let weigh = |pieces: Vec<Cell>| (pieces.clone(), pieces.into_iter().map(weight).product());
    let weights: HashMap<_, f64> = placements.into_iter().map(weigh).collect();
    let draw = |planner: &Planner| {
        let of_cell = Arc::new(weight) as _;
        let mut stream = sample_board(&puzzle.usable, 9, Some(&of_cell), Rng::new(8), planner)?;
        (0..1500).map(|_| Ok(stream.advance()?.unwrap().clone())).collect::<Result<Vec<_>, Stop>>()
    };
    assert_in_proportion(ask(&puzzle, Verb::Sample, &budget, draw).unwrap(), &weights);
}

#[test]
fn it_is_right_or_stopped() {
    let (puzzle, budget) = (scattered(10, 400, &mut Rng::new(9)), forcing("planar"));
    assert_right_or_stopped(&budget, |budget| puzzle.count(budget));
    assert_right_or_stopped(&budget, |budget| puzzle.odds(budget));
    assert_right_or_stopped(&budget, |budget| puzzle.samples(1, budget).next().unwrap());
}
