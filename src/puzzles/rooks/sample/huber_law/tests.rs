//! The bound and the draws against brute force.

use std::collections::HashMap;
use std::sync::Arc;

use super::bound::{Bound, View};
use super::rates::{LEADING_BITS, Rates};
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::random::Rng;
use crate::engine::{Planner, Proposal};
use crate::puzzles::rooks::sample::block::{Block, Weights, blocks};
use crate::puzzles::rooks::sample::stream::sample_board;
use crate::testing::{assert_in_proportion, budget};
use crate::{Cell, Puzzle, Rooks};

/// Weights that span `octaves` powers of two.
fn weights(octaves: usize, rng: &mut Rng) -> Weights {
    let weight =
        |_| (1.0 + rng.below(1000) as f64 / 1000.0) * 0.5f64.powi(rng.below(octaves) as i32);
    let table: Vec<_> = (0..64).map(weight).collect();
    Arc::new(move |cell| table[8 * cell.row + cell.column])
}

/// Each placement with its weight.
fn weighed(grid: &BitGrid, k: usize, weights: Option<&Weights>) -> HashMap<Vec<Cell>, f64> {
    let weigh = |pieces: Vec<Cell>| {
        let weight = weights.map_or(1.0, |of| pieces.iter().map(|&piece| of(piece)).product());
        (pieces, weight)
    };
    let puzzle = Rooks::from_grid(grid.clone(), k);
    puzzle.solutions(&budget()).map(Result::unwrap).map(weigh).collect()
}

/// Blocks of uneven boards with every kind of k, every other one with weights.
fn small_blocks(boards: usize, rng: &mut Rng) -> Vec<Block> {
    let of_board = |index: usize| {
        let (rows, columns) = (rng.between(2, 5), rng.between(2, 5));
        let percents: Vec<_> = (0..rows).map(|_| rng.between(30, 100)).collect();
        let grid = BitGrid::from_fn(rows, columns, |row, _| rng.percent(percents[row]));
        let k = rows.min(columns) - rng.below(2);
        let weights = (index % 2 == 1).then(|| weights([1, 4, 400][index % 3].min(900 / k), rng));
        blocks(&grid, k, weights.as_ref(), &Meter::unlimited()).unwrap().unwrap_or_default()
    };
    (0..boards).flat_map(of_board).collect()
}

fn rates_of(block: &Block, is_transposed: bool) -> Rates {
    let meter = Meter::unlimited();
    let bound = Bound::tuned(View { block, is_transposed }, 0.0, &meter).unwrap();
    Rates::from_bound(&bound, &meter).unwrap()
}

#[test]
fn the_total_times_the_mean_chance_is_the_permanent() {
    const ATTEMPTS: usize = 3000;
    let (mut rng, mut ticker) = (Rng::new(1), Meter::unlimited().ticker());
    for (index, block) in small_blocks(120, &mut rng).iter().enumerate() {
        let placements = weighed(&block.board.by_row, block.k, block.weights.as_ref());
        let rates = rates_of(block, index % 4 < 2);
        let expected = placements.values().sum::<f64>() / rates.total().to_f64();
        assert!(expected <= 1.0, "the total is no bound");
        // An attempt fails if its placement exceeds the bound.
        let mut attempt = rates.attempts();
        let sum: f64 =
            (0..ATTEMPTS).map(|_| attempt(&mut rng, &mut ticker, &mut Vec::new()).unwrap()).sum();
        let deviation = (expected * (1.0 - expected) / ATTEMPTS as f64).sqrt();
        let mean = sum / ATTEMPTS as f64;
        assert!((mean - expected).abs() < 5.0 * deviation, "{mean} and {expected}");
    }
}

#[test]
fn the_exact_comparison_agrees_with_the_rounded_chance() {
    let (mut rng, mut ticker) = (Rng::new(2), Meter::unlimited().ticker());
    let mut compared = 0;
    for block in small_blocks(200, &mut rng) {
        let rates = rates_of(&block, false);
        let mut draft = rates.draft();
        let chance = rates.attempt(&mut draft, &mut rng, &mut ticker).unwrap();
        let Some(chance) = chance.filter(|&chance| chance > 1e-6) else { continue };
        let threshold = (chance * (1u64 << LEADING_BITS) as f64) as u64;
        assert!(rates.accepts_exactly(&draft, threshold - 32, &mut rng));
        assert!(!rates.accepts_exactly(&draft, threshold + 32, &mut rng));
        compared += 1;
    }
    assert!(compared > 100);
}

#[test]
fn weighted_samples_are_in_proportion() {
    let mut rng = Rng::new(3);
    for (rows, columns, k) in [(4, 4, 4), (3, 5, 3), (5, 3, 3), (4, 4, 2)] {
        let grid = BitGrid::from_fn(rows, columns, |row, column| (row + 2 * column) % 5 != 1);
        let weights = weights(2, &mut rng);
        let expected = weighed(&grid, k, Some(&weights));
        let planner = Planner::unlimited();
        let mut stream = sample_board(&grid, k, Some(&weights), rng.fork(), &planner).unwrap();
        let samples = (0..400 * expected.len()).map(|_| stream.advance().unwrap().unwrap().clone());
        assert_in_proportion(samples, &expected);
    }
}
