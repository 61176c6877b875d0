//! Estimates against known values.

use super::*;
use crate::testing::{assert_right_or_stopped, budget, forcing};
use crate::{Count, Progress, Puzzle, StopKind};

/// Of 200 intervals that each miss once in a hundred, more than this many miss once in 4,000 runs.
const MOST_MISSES_IN_200: usize = 8;

fn to_f64(count: &Count) -> f64 {
    count.to_string().parse().unwrap()
}

fn small_boards(rng: &mut Rng) -> [Rooks; 4] {
    let two_blocks = board(9, 9, |row, column| row != column && (row < 4 || column >= 4));
    let uneven = board(7, 7, |row, column| row != column && row.max(column) >= 3);
    [two_blocks, uneven, random(6, 8, 60, rng).with_k(4), random(4, 9, 50, rng)]
}

#[test]
fn intervals_of_counts_hold_as_often_as_they_claim() {
    let (mut misses, mut errors) = (0, 0.0);
    for puzzle in small_boards(&mut Rng::new(1)) {
        let count = puzzle.count(&budget()).unwrap();
        for seed in 0..50 {
            let method = ["huber-law", "rejection"][seed as usize % 2];
            let estimate = puzzle.estimate_count(0.25, seed, &forcing(method)).unwrap();
            let [low, value, high] =
                [estimate.low(), estimate.value(), estimate.high()].map(to_f64);
            assert_eq!((estimate.exact(), estimate.confidence()), (None, 0.99));
            assert!(0.75 * value <= low && low <= value && value <= high && high <= 1.25 * value);
            misses += usize::from(!(low..=high).contains(&to_f64(&count)));
            errors += value / to_f64(&count) - 1.0;
        }
    }
    assert!(misses <= MOST_MISSES_IN_200, "{misses} misses");
    assert!((errors / 200.0).abs() < 0.02, "the estimates are biased");
}

#[test]
fn intervals_of_odds_hold_all_at_once_as_often_as_they_claim() {
    let mut misses = 0;
    for puzzle in small_boards(&mut Rng::new(2)) {
        let exact = puzzle.odds(&budget()).unwrap();
        for seed in 0..50 {
            let odds = puzzle.estimate_odds(0.15, seed, &forcing("huber-law")).unwrap();
            assert_eq!((odds.exact(), odds.confidence()), (None, 0.99));
            assert!(odds.iter().map(|cell| cell.cell).eq(exact.iter().map(|cell| cell.cell())));
            assert!(odds.iter().all(|c| c.share - c.low <= 0.15 && c.high - c.share <= 0.15));
            misses +=
                usize::from(odds.iter().any(|c| !(c.low..=c.high).contains(&exact.share(c.cell))));
        }
    }
    assert!(misses <= MOST_MISSES_IN_200, "{misses} misses");
}

#[test]
fn a_count_beyond_a_double_is_bracketed() {
    let derangements = board(200, 200, |row, column| row != column);
    let count = derangements.count(&budget()).unwrap();
    let estimate = derangements.estimate_count(0.05, 1, &forcing("huber-law")).unwrap();
    assert!(*estimate.low() < count && count < *estimate.high());
    assert!(estimate.to_string().ends_with("e374 with 99% confidence"), "{estimate}");
}

#[test]
fn only_a_proof_makes_a_cell_certain_or_unused() {
    let puzzle = Rooks::new(["#...", "###.", "####", "#.##"], 4).unwrap();
    let odds = puzzle.estimate_odds(0.2, 1, &forcing("rejection")).unwrap();
    let certain = odds.iter().filter(|cell| cell.low == 1.0).map(|cell| cell.cell);
    assert!(certain.eq([Cell::new(0, 0)]));
    assert_eq!(odds.get(Cell::new(1, 0)), None);
}

#[test]
fn a_quicker_exact_answer_is_given_in_place_of_an_estimate() {
    for k in [9, 13] {
        let puzzle = random(12, 12, 50, &mut Rng::new(3)).with_k(k);
        let (count, estimate) =
            (puzzle.count(&budget()).unwrap(), puzzle.estimate_count(0.01, 1, &budget()).unwrap());
        assert_eq!([estimate.exact().unwrap(), estimate.low(), estimate.high()], [&count; 3]);
    }
    let puzzle = random(6, 6, 70, &mut Rng::new(3));
    let odds = puzzle.estimate_odds(0.01, 1, &budget()).unwrap();
    assert_eq!(odds.exact(), Some(&puzzle.odds(&budget()).unwrap()));
    assert!(odds.iter().all(|cell| cell.low == cell.high));
    let unsolvable = puzzle.with_k(7).estimate_odds(0.1, 1, &forcing("huber-law")).unwrap();
    assert!(!unsolvable.is_solvable());
}

#[test]
fn what_cannot_finish_is_refused_and_so_is_a_precision_out_of_range() {
    let puzzle = random(80, 80, 50, &mut Rng::new(4));
    let kinds = |precision, budget: &Budget| {
        let count = puzzle.estimate_count(precision, 1, budget).unwrap_err();
        [count.kind(), puzzle.estimate_odds(precision, 1, budget).unwrap_err().kind()]
    };
    assert_eq!(kinds(1e-9, &budget()), [StopKind::OutOfReach; 2]);
    assert_eq!(kinds(1e-300, &forcing("huber-law")), [StopKind::OutOfReach; 2]);
    for precision in [0.0, 1.0, -0.1, f64::NAN] {
        assert_eq!(kinds(precision, &budget()), [StopKind::Unsupported; 2]);
    }
}

#[test]
fn a_hopeless_count_mentions_an_estimate_only_if_that_would_work() {
    let warning = |puzzle: Rooks| {
        let (heard, budget) = (Arc::new(Mutex::new(String::new())), budget());
        let (hearing, canceller) = (heard.clone(), budget.canceller());
        let budget = budget.on_progress(move |progress| {
            if let Progress::LongRun(line) = progress {
                hearing.lock().unwrap().push_str(line);
                canceller.cancel();
            }
        });
        puzzle.count(&budget).unwrap_err();
        heard.lock().unwrap().clone()
    };
    let puzzle = random(50, 50, 70, &mut Rng::new(5));
    assert!(warning(puzzle.clone()).contains("--estimate"));
    let queens = warning(puzzle.with_piece(crate::Piece::Queen));
    assert!(queens.contains("years") && !queens.contains("--estimate"), "{queens}");
}

#[test]
fn estimates_depend_on_the_seed_alone() {
    let puzzle = random(14, 14, 70, &mut Rng::new(6));
    let budget = forcing("huber-law");
    let count = |seed, threads| puzzle.estimate_count(0.03, seed, &budget.clone().threads(threads));
    assert_eq!(count(1, 1), count(1, 3));
    assert_ne!(count(1, 1), count(2, 1));
    assert_right_or_stopped(&budget, |budget| puzzle.estimate_count(0.2, 1, budget));
    assert_right_or_stopped(&budget, |budget| puzzle.estimate_odds(0.2, 1, budget));
}
