//! The walks against the exact distribution, also with values so coarse that most attempts fail.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::*;
use crate::engine::Variant;
use crate::puzzles::rooks::count::frontier::SharedSweep;
use crate::puzzles::rooks::kinds::Kinds;
use crate::puzzles::rooks::sample::subset::KindLayers;
use crate::puzzles::rooks::subboard::Subboard;
use crate::testing::budget;
use crate::{Puzzle, Rooks};

fn weight(cell: Cell) -> f64 {
    [0.7, 1.0, 1.9][(cell.row + cell.column * cell.column) % 3] * 1e-200
}

/// Pearson's test, to five standard deviations.
fn assert_in_proportion(layers: impl Paths, puzzle: &Rooks, weights: Option<Weights>) {
    const SAMPLES: usize = 4000;
    let weigh = |pieces: &Vec<Cell>| {
        pieces
            .iter()
            .map(|&cell| weights.as_ref().map_or(1.0, |weight| weight(cell) * 1e200))
            .product()
    };
    let all = puzzle.solutions(&budget()).flatten();
    let mut seen: BTreeMap<_, (f64, f64)> = all
        .map(|pieces| (weigh(&pieces), pieces))
        .map(|(weight, pieces)| (pieces, (weight, 0.0)))
        .collect();
    let mut walks = Walks::<_, 3>::new(
        layers,
        weights.clone(),
        (puzzle.k, 1),
        Rng::new(1),
        &Meter::unlimited(),
    )
    .unwrap();
    for _ in 0..SAMPLES {
        let mut pieces = walks.advance().unwrap().unwrap().clone();
        pieces.sort_unstable();
        seen.get_mut(&pieces).unwrap().1 += 1.0;
    }
    let scale = SAMPLES as f64 / seen.values().map(|(weight, _)| weight).sum::<f64>();
    let statistic: f64 = seen
        .values()
        .map(|(weight, times)| (times - weight * scale).powi(2) / (weight * scale))
        .sum();
    let freedom = seen.len() as f64 - 1.0;
    assert!(
        freedom > 3.0 && statistic < freedom + 5.0 * (2.0 * freedom).sqrt(),
        "{statistic} on\n{puzzle}"
    );
}

#[test]
fn coarse_rounding_bends_no_odds() {
    let meter = Meter::unlimited();
    let planning = Planning { meter: &meter, rival: f64::INFINITY, variant: Variant::Usual };
    for k in [2, 4] {
        let puzzle = Rooks::new(["##..", "####", "###.", "##.#"], k).unwrap();
        let (board, sweep) =
            (Subboard::whole(&puzzle.usable, &meter).unwrap(), SharedSweep::default());
        for weights in [None, Some(Arc::new(weight) as Weights)] {
            let graded = sweep.graded(&board, Sizes::only(k), planning).unwrap().unwrap();
            assert_in_proportion(graded, &puzzle, weights.clone());
            if let Some(full) = sweep.full(&board, Sizes::only(k), planning).unwrap() {
                assert_in_proportion(full, &puzzle, weights.clone());
            }
            let transposed = Kinds::singles(&board, k).remove(1);
            assert_in_proportion(KindLayers::new(transposed, k), &puzzle, weights);
        }
        assert_in_proportion(KindLayers::new(Kinds::twins(&board, k).remove(0), k), &puzzle, None);
    }
}
