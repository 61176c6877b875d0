//! Every method for weights against brute force in exact fractions.

use std::collections::HashMap;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::{band, brute_force, methods_run, random, structured};
use crate::base::random::Rng;
use crate::engine::{HasSolver, Question, Share, ShareIndex, Verb, portion};
use crate::puzzles::rooks::SmallMatrix;
use crate::testing::{assert_in_proportion, assert_right_or_stopped, budget, forcing};
use crate::{Budget, Cell, GiftRule, Piece, Puzzle, Rooks, StopKind, TotalWeight, Weight};

/// A complex fraction.
#[derive(Clone, Debug)]
struct Exact([IBig; 2], IBig);

impl Exact {
    fn whole(value: impl Into<IBig>) -> Exact {
        Exact([value.into(), IBig::ZERO], IBig::ONE)
    }

    /// Doubles stand for themselves, or for the decimal numbers that print them.
    fn of(weight: &Weight, is_decimal: bool) -> Exact {
        let part = |double: f64| {
            let (digits, radix, exponent) = if is_decimal {
                let text = format!("{double:.2e}").replace('.', "");
                let (digits, exponent) = text.split_once('e').unwrap();
                (digits.parse().unwrap(), 10, exponent.parse::<i32>().unwrap() - 2)
            } else {
                let (fraction, exponent) = libm::frexp(double);
                (libm::scalbn(fraction, 53) as i64, 2, exponent - 53)
            };
            let power = |exponent: i32| IBig::from(radix).pow(exponent.max(0) as usize);
            Exact([digits * power(exponent), IBig::ZERO], power(-exponent))
        };
        if let Some(whole) = weight.as_whole() {
            return Exact::whole(whole.clone());
        }
        let [real, Exact([imaginary, zero], denominator)] = weight.parts().map(part);
        real.plus(&Exact([zero, imaginary], denominator))
    }

    fn plus(&self, other: &Exact) -> Exact {
        let [low, high] = if self.1 < other.1 { [self, other] } else { [other, self] };
        let (factor, rest) = dashu_int::ops::DivRem::div_rem(&high.1, &low.1);
        if rest.is_zero() {
            return Exact([0, 1].map(|at| &high.0[at] + &low.0[at] * &factor), high.1.clone());
        }
        Exact([0, 1].map(|at| &low.0[at] * &high.1 + &high.0[at] * &low.1), &low.1 * &high.1)
    }

    fn times(&self, other: &Exact) -> Exact {
        let ([a, b], [c, d]) = (&self.0, &other.0);
        Exact([a * c - b * d, a * d + b * c], &self.1 * &other.1)
    }

    fn is_within(&self, error: f64, value: &Weight) -> bool {
        let Exact([x, y], below) = Exact::of(value, false).times(&Exact::whole(-1)).plus(self);
        let Exact([error, _], error_below) = Exact::of(&error.into(), false);
        (x.pow(2) + y.pow(2)) * error_below.pow(2) <= (error * below).pow(2)
    }

    fn share_of(&self, total: &Exact) -> f64 {
        let (above, below) = (&self.0[0] * &total.1, &total.0[0] * &self.1);
        let dropped = below.bit_len().saturating_sub(200);
        (above >> dropped).to_f64().value() / (below >> dropped).to_f64().value()
    }
}

/// Each placement that has the placed pieces, with its weight.
fn weighed(puzzle: &Rooks) -> Vec<(Vec<Cell>, Exact)> {
    let is_decimal = puzzle.weights.as_ref().is_some_and(|weights| weights.is_from_text);
    let exact: HashMap<_, _> =
        puzzle.weights().map(|(c, w)| (c, Exact::of(w, is_decimal))).collect();
    let weigh = |pieces: Vec<Cell>| {
        let weights = pieces.iter().filter_map(|cell| exact.get(cell));
        let weight = weights.fold(Exact::whole(1), |product, weight| product.times(weight));
        puzzle.placed.iter().all(|cell| pieces.contains(cell)).then_some((pieces, weight))
    };
    brute_force(puzzle).into_iter().filter_map(weigh).collect()
}

fn sum<'a>(placements: impl IntoIterator<Item = &'a (Vec<Cell>, Exact)>) -> Exact {
    placements.into_iter().fold(Exact::whole(0), |sum, (_, weight)| sum.plus(weight))
}

fn assert_holds(found: &TotalWeight, truth: &Exact, context: impl std::fmt::Debug) {
    assert!(truth.is_within(found.error, &found.value), "{found:?} is not {truth:?}: {context:?}");
}

const WHOLE_KINDS: usize = 3;
const DECIMAL_KINDS: std::ops::Range<usize> = 7..10;
const KINDS: usize = DECIMAL_KINDS.end;

fn weight(kind: usize, negative: usize, rng: &mut Rng) -> Weight {
    let sign = |rng: &mut Rng| if rng.percent(negative) { -1 } else { 1 };
    let double = |rng: &mut Rng, decades: usize| {
        let size = 10f64.powi(rng.between(0, 2 * decades) as i32 - decades as i32);
        f64::from(sign(rng)) * size * (0.1 + rng.below(1 << 30) as f64 / 1.3e9)
    };
    let decimal = |rng: &mut Rng, most: usize, decades: usize| -> f64 {
        let exponent = rng.between(0, 2 * decades) as i32 - decades as i32 - 1;
        format!("{}e{exponent}", sign(rng) * rng.between(1, most) as i32).parse().unwrap()
    };
    match kind {
        0 => (sign(rng) * rng.between(1, 2) as i32).into(),
        1 => (sign(rng) * rng.between(1, 1000) as i32).into(),
        2 => Weight::whole(sign(rng) * (IBig::from(rng.bits() | 1) << rng.below(100))),
        3 => double(rng, 0).into(),
        4 => double(rng, 30).into(),
        5 => (f64::from(sign(rng)) * (1.0 + rng.below(3) as f64 * 1e-15)).into(),
        6 => (double(rng, 8), f64::from(negative > 0) * double(rng, 8)).into(),
        7 => decimal(rng, 3, 0).into(),
        8 => decimal(rng, 999, 28).into(),
        _ => (decimal(rng, 3, 0), f64::from(negative > 0) * decimal(rng, 3, 0)).into(),
    }
}

/// The cells of `shape`, with lines of equal weights and equal lines among them.
fn with_weights(shape: &Rooks, kind: usize, negative: usize, rng: &mut Rng) -> Rooks {
    let (rows, columns, repeats) = (shape.rows(), shape.columns(), [0, 0, 40, 100][rng.below(4)]);
    let mut weights: Vec<_> = (0..rows * columns).map(|_| weight(kind, negative, rng)).collect();
    for (lines, across, steps) in [(rows, columns, (columns, 1)), (columns, rows, (1, columns))] {
        for line in (1..lines).filter(|_| rng.percent(repeats)) {
            for at in (0..across).map(|other| line * steps.0 + other * steps.1) {
                weights[at] = weights[at - steps.0].clone();
            }
        }
    }
    let cells = (0..rows * columns).map(|at| Cell::new(at / columns, at % columns)).zip(weights);
    let entries = cells.filter(|(cell, _)| shape.usable.get(cell.row, cell.column));
    let puzzle = Rooks::from_entries(rows, columns, shape.k, entries).unwrap();
    if DECIMAL_KINDS.contains(&kind) { puzzle.read_from_text() } else { puzzle }
}

fn small_board(kind: usize, negative: usize, rng: &mut Rng) -> Rooks {
    loop {
        let rows = rng.between(1, 5);
        let columns = if rng.percent(50) { rows } else { rng.between(1, 6) };
        let shape = match rng.percent(50) {
            true => structured(rows, columns, rng),
            false => random(rows, columns, 85, rng),
        };
        let k = if rng.percent(50) { shape.k } else { rng.between(0, shape.k + 1) };
        let puzzle = with_weights(&shape.with_k(k), kind, negative, rng);
        let cells: Vec<_> = puzzle.weights().map(|entry| entry.0).collect();
        if !cells.is_empty() {
            let mut placed: Vec<_> = (0..rng.below(6).saturating_sub(3))
                .map(|_| cells[rng.below(cells.len())])
                .collect();
            placed.dedup();
            return puzzle.with_placed(placed).unwrap();
        }
    }
}

/// The planner's choice, and each method.
fn budgets(puzzle: &Rooks, verb: Verb) -> Vec<Budget> {
    (puzzle.solver().methods)(verb).into_iter().map(forcing).chain([budget()]).collect()
}

#[test]
fn totals_are_within_their_errors() {
    let mut rng = Rng::new(1);
    for case in 0..25 * KINDS {
        let (kind, negative) = (case % KINDS, [0, 50, 50][rng.below(3)]);
        let puzzle = small_board(kind, negative, &mut rng);
        let by_size: Vec<_> = (0..=7).map(|k| weighed(&puzzle.clone().with_k(k))).collect();
        let truths: Vec<_> = by_size.iter().map(sum).collect();
        let sizes = Vec::from_iter((0..=7).filter(|&k| !by_size[k].is_empty()));
        for budget in budgets(&puzzle, Verb::Count).into_iter().chain([budget().verifying()]) {
            let total = puzzle.total_weight(&budget).unwrap();
            assert_holds(&total, &truths[puzzle.k], (&puzzle, &budget));
            let size = total.value.parts()[0];
            assert!(negative > 0 || total.error <= 1e-7 * size, "{total:?}: {puzzle:?}");
            assert_eq!(total.value.as_whole().is_some(), kind < WHOLE_KINDS);
            let totals = puzzle.total_weights(&budget).unwrap();
            assert_eq!(Vec::from_iter(totals.iter().map(|total| total.0)), sizes, "{puzzle:?}");
            for (k, total) in totals {
                assert_holds(&total, &truths[k], (k, &puzzle, &budget));
            }
        }
    }
}

#[test]
fn every_method_runs_when_forced_and_all_agree_beyond_brute_force() {
    let mut rng = Rng::new(2);
    for kind in 0..KINDS {
        let shape = if kind % 2 == 0 { band(11, 3, &mut rng) } else { random(8, 10, 90, &mut rng) };
        let puzzle = with_weights(&shape.clone().with_k(shape.k - kind % 3), kind, 30, &mut rng);
        let Ok(total) = puzzle.total_weight(&budget()) else { continue };
        // So many pieces have far too many walks.
        let methods = (puzzle.solver().methods)(Verb::Count).into_iter();
        for budget in methods.filter(|&method| method != "walks").map(forcing) {
            assert!(total.agrees_with(&puzzle.total_weight(&budget).unwrap()), "{budget:?}");
        }
    }
    let twins = Rooks::from_matrix(4, 4, 4, (0..16).map(|at| 2 + at / 2 % 5)).unwrap();
    for method in ["glynn", "twins", "subset", "frontier", "frontier-full"] {
        assert_eq!(methods_run(&forcing(method), |budget| twins.total_weight(budget)), [method]);
        assert_eq!(methods_run(&forcing(method), |budget| twins.odds(budget)), [method]);
    }
}

#[test]
fn planar_boards_and_few_rooks_agree_with_the_frontier_method() {
    let mut rng = Rng::new(8);
    let real_kinds = (0..KINDS).filter(|kind| ![4, 6, 8, 9].contains(kind));
    for (kind, negative) in real_kinds.flat_map(|kind| [(kind, 0), (kind, 50)]) {
        let tilings = (super::planar::scattered(7, 120, &mut rng), "planar");
        for (shape, method) in [tilings, (random(14, 15, 15, &mut rng).with_k(5), "walks")] {
            let puzzle = with_weights(&shape, kind, negative, &mut rng);
            // These doubles have too many digits to tell the decimals that they were read from.
            let puzzle = if kind == 3 { puzzle.read_from_text() } else { puzzle };
            let [own, other] = [method, "frontier"].map(forcing);
            assert!(methods_run(&own, |own| puzzle.total_weight(own)).contains(&method.into()));
            let [found, expected] = [&own, &other].map(|by| puzzle.total_weight(by).unwrap());
            assert!(found.agrees_with(&expected), "{found:?} is not {expected:?}: {puzzle:?}");
            if negative == 0 {
                assert!(found.error <= 1e-13 * found.value.parts()[0]);
                let [found, expected] = [&own, &other].map(|by| puzzle.odds(by).unwrap());
                let gap = |cell| (found.share(cell) - expected.share(cell)).abs();
                assert!(puzzle.weights().all(|(cell, _)| gap(cell) < 1e-9), "{puzzle:?}");
            }
        }
    }
}

#[test]
fn the_error_of_an_exact_method_covers_decimals_that_no_double_holds() {
    // The decimals cancel, and their doubles do not.
    let weights = ["0.1", "1.2345678901234567", "0.3", "-3.7037036703703701"];
    let puzzle = Rooks::from_matrix(2, 2, 2, weights.map(|w| w.parse::<f64>().unwrap())).unwrap();
    for budget in ["planar", "walks"].map(forcing) {
        let stored = puzzle.total_weight(&budget).unwrap();
        assert!(stored.value.parts()[0].abs() > stored.error);
        let written = puzzle.clone().read_from_text().total_weight(&budget).unwrap();
        assert_holds(&written, &Exact::whole(0), &budget);
    }
}

#[test]
fn odds_are_in_proportion_to_weight() {
    let mut rng = Rng::new(3);
    for case in 0..20 * KINDS {
        let puzzle = small_board(case % KINDS, 0, &mut rng);
        let placements = weighed(&puzzle);
        let total = sum(&placements);
        let of_cell = |(cell, _)| {
            let using: Vec<_> = placements.iter().filter(|(p, _)| p.contains(&cell)).collect();
            (cell, using.len(), sum(using))
        };
        let truths: Vec<_> = puzzle.weights().map(of_cell).collect();
        for budget in budgets(&puzzle, Verb::Odds) {
            let odds = puzzle.odds(&budget).unwrap();
            assert_eq!(odds.is_solvable(), !placements.is_empty());
            for (cell, placed, uses) in &truths {
                assert_eq!(odds.get(*cell).is_some(), *placed > 0, "{cell} of {puzzle:?}");
                let Some(found) = odds.get(*cell) else { continue };
                assert_eq!(found.is_certain(), *placed == placements.len(), "{puzzle:?}");
                assert!((found.share() - uses.share_of(&total)).abs() < 1e-8, "{puzzle:?}");
                let exact = (case % KINDS < WHOLE_KINDS).then_some(&uses.0[0]);
                assert_eq!(found.count().map(|count| count.0.as_ibig()), exact);
            }
        }
    }
}

#[test]
fn samples_and_estimated_odds_are_in_proportion_to_weight() {
    let long = |at: i32| Weight::whole((IBig::from(2 + at % 4) << 1100) + 1);
    let boards = [
        Rooks::from_matrix(3, 3, 3, (0..9).map(long)),
        Rooks::from_matrix(3, 3, 2, (0..9).map(|at| f64::from(at % 4) * 1e-200)),
        Rooks::from_matrix(3, 4, 3, (0..12).map(|at| 1 + at % 3))
            .and_then(|board| board.with_placed([Cell::new(1, 1)])),
    ];
    for puzzle in boards.map(Result::unwrap) {
        let placements = weighed(&puzzle);
        let total = sum(&placements);
        let weights = placements.into_iter().map(|(p, w)| (p, w.share_of(&total))).collect();
        for budget in budgets(&puzzle, Verb::Sample) {
            assert_in_proportion(
                puzzle.samples(4, &budget).take(2000).map(Result::unwrap),
                &weights,
            );
        }
        let exact = puzzle.odds(&budget()).unwrap();
        let estimate = puzzle.estimate_odds(0.05, 1, &forcing("huber-law")).unwrap();
        assert!(estimate.exact().is_none());
        for found in estimate.iter() {
            assert!((found.low..=found.high).contains(&exact.share(found.cell)));
        }
    }
}

#[test]
fn shares_add_up_to_the_total() {
    let (mut rng, mut split) = (Rng::new(5), 0);
    for case in 0..60 {
        let puzzle = small_board(case % WHOLE_KINDS, 40, &mut rng);
        let budget = if case % 2 == 0 { forcing("glynn") } else { budget() };
        for question in [Question::Count, Question::All, Question::Total] {
            let share = |index| portion(&puzzle, question, ShareIndex { index, of: 3 }, &budget);
            let portions: Vec<_> = (0..3).map(|index| share(index).unwrap()).collect();
            split += usize::from(portions[0].split);
            let shares: Vec<_> = portions.into_iter().map(|portion| portion.share).collect();
            let merged = Share::merge_signed(&shares).unwrap().into_iter();
            let merged: Vec<_> = merged.map(|(k, total)| (k, TotalWeight::exact(total))).collect();
            let whole = crate::engine::tally(&puzzle, question, &budget).unwrap();
            assert_eq!(merged, whole.into_weights(), "{puzzle:?}");
        }
    }
    assert!(split > 50, "{split}");
}

#[test]
fn decimals_cancel_as_written_and_doubles_as_stored() {
    let doubles = Rooks::from_matrix(2, 2, 2, [0.1, 0.2, 0.3, -0.6]).unwrap();
    let cancelling = Rooks::from_matrix(2, 2, 2, [0.1, 0.7, 0.3, -2.1]).unwrap();
    assert_eq!(doubles.total_weight(&budget()).unwrap().to_string(), "0");
    assert_eq!(cancelling.total_weight(&budget()).unwrap().to_string()[..4], *"-4.1");
    assert_eq!(cancelling.read_from_text().total_weight(&budget()).unwrap().to_string(), "0");
}

#[test]
fn only_the_result_must_fit_a_double() {
    let scaled = |scales: [f64; 6]| {
        Rooks::from_matrix(6, 6, 6, (0..36).map(|at| scales[at / 6] * (1 + at % 6) as f64)).unwrap()
    };
    let puzzle = scaled([1e300, 1e300, 1e300, 1e-300, 1e-300, 1e-300]);
    for budget in budgets(&puzzle, Verb::Count) {
        assert_eq!(puzzle.total_weight(&budget).unwrap().value.parts()[0].round(), 720.0 * 720.0);
        for beyond in [1e60, 1e-60] {
            let stop = scaled([beyond; 6]).total_weight(&budget).unwrap_err();
            assert!(stop.to_string().contains("beyond a double's range"), "{stop}");
        }
    }
}

#[test]
fn weights_are_never_ignored() {
    let board = |weights: [f64; 9]| Rooks::from_matrix(3, 3, 3, weights).unwrap();
    let (positive, negative, budget) = (board([0.5; 9]), board([-0.5; 9]), budget());
    let gifts = positive.clone().with_gift_rule(GiftRule::OneChain).unwrap();
    let queens = positive.clone().with_k(2).with_piece(Piece::Queen);
    let mut stops = vec![
        positive.count(&budget).err(),
        positive.estimate_count(0.1, 1, &budget).err(),
        portion(&positive, Question::Count, ShareIndex::WHOLE, &budget).err(),
        gifts.total_weight(&budget).err(),
        queens.total_weight(&budget).err(),
    ];
    for puzzle in [negative, gifts, queens] {
        assert!(puzzle.is_solvable(&budget).unwrap());
        stops.push(puzzle.odds(&budget).err());
        stops.push(puzzle.estimate_odds(0.1, 1, &budget).err());
        stops.push(puzzle.samples(1, &budget).next().unwrap().err());
    }
    for (index, stop) in stops.into_iter().enumerate() {
        assert_eq!(stop.map(|stop| stop.kind()), Some(StopKind::Unsupported), "{index}");
    }
    let fault = Rooks::from_matrix(1, 2, 1, [1.0, f64::NAN]).unwrap_err().to_string();
    assert!(fault.contains("column 2") && fault.contains("NaN"), "{fault}");
}

#[test]
fn results_depend_on_neither_threads_nor_limits() {
    let mut rng = Rng::new(6);
    let real = |rng: &mut Rng| rng.between(1, 1000) as f64 / 7.0;
    let large = Rooks::from_matrix(16, 16, 14, (0..256).map(|_| real(&mut rng))).unwrap();
    let subset = forcing("subset");
    assert_eq!(large.total_weight(&subset), large.total_weight(&subset.clone().threads(3)));
    let small = Rooks::from_matrix(7, 8, 6, (0..56).map(|_| real(&mut rng))).unwrap();
    for budget in budgets(&small, Verb::Count) {
        assert_right_or_stopped(&budget, |budget| small.total_weight(budget));
    }
}

#[test]
fn small_matrices_agree_with_boards() {
    let (mut rng, mut answered) = (Rng::new(7), 0);
    for (n, kind) in (1..=11).flat_map(|n| [0, 1, 3, 4, 5, 6].map(|kind| (n, kind))) {
        let weights: Vec<_> = (0..n * n).map(|_| weight(kind, 30, &mut rng)).collect();
        let parts: Vec<_> = weights.iter().map(Weight::parts).collect();
        let reals: Vec<_> = parts.iter().map(|parts| parts[0]).collect();
        let scale = if kind == 1 && n % 2 == 0 { 1 << 50 } else { 1 };
        let wholes: Vec<_> = reals.iter().map(|&real| real as i64).map(|w| w * scale).collect();
        let (matrix, board) = match kind {
            0 | 1 => (SmallMatrix::Whole(&wholes), Rooks::from_matrix(n, n, n, wholes.clone())),
            6 => (SmallMatrix::Complex(&parts), Rooks::from_matrix(n, n, n, weights)),
            _ => (SmallMatrix::Real(&reals), Rooks::from_matrix(n, n, n, weights)),
        };
        let Some(value) = matrix.permanent() else { continue };
        let error = if kind < WHOLE_KINDS { 0.0 } else { value.parts().map(f64::abs).iter().sum() };
        let found = TotalWeight { value, error: 1e-9 * error };
        assert!(found.agrees_with(&board.unwrap().total_weight(&budget()).unwrap()), "{found:?}");
        answered += 1;
    }
    assert!(answered > 40, "{answered}");
    assert!(SmallMatrix::Real(&[f64::NAN]).permanent().is_none());
    assert!(SmallMatrix::Real(&[1e200; 4]).permanent().is_none());
}
