//! Every method, stopped at many points: right or unknown, never wrong.

use super::*;
use crate::testing::{assert_right_or_stopped, budget, forcing};
use crate::{Puzzle, StopKind};

#[test]
fn counting_methods_are_right_or_stopped() {
    let mut rng = Rng::new(1);
    let kinds = random(24, 4, 60, &mut rng);
    let cases = [
        ("small-k", random(200, 200, 50, &mut rng).with_k(4)),
        ("twins", board(24, 24, |row, column| kinds.usable.get(row, column % 4)).with_k(20)),
        ("subset", random(16, 16, 50, &mut rng).with_k(12)),
        ("frontier", band(40, 3, &mut rng).with_k(25)),
        ("frontier-full", band(50, 5, &mut rng)),
        ("permanent", random(16, 15, 60, &mut rng)),
        ("ryser", random(11, 11, 50, &mut rng).with_k(9)),
        ("complement", random(13, 13, 70, &mut rng)),
    ];
    for (method, puzzle) in cases {
        for threads in [1, 2] {
            assert_right_or_stopped(&forcing(method).threads(threads), |budget| {
                puzzle.count(budget)
            });
        }
    }
}

#[test]
fn reductions_are_right_or_stopped() {
    let ferrers = board(90, 90, |row, column| column <= row + 5);
    let blocks = board(60, 60, |r, c| r / 10 != c / 10 || (r + 10 - c % 10) % 10 < 3);
    for puzzle in [ferrers, blocks] {
        assert_right_or_stopped(&budget(), |budget| puzzle.count_all(budget));
        assert_right_or_stopped(&budget(), |budget| puzzle.count(budget));
    }
}

#[test]
fn solving_listing_and_sampling_are_right_or_stopped() {
    let mut rng = Rng::new(2);
    let large = shuffled(&band(1500, 1, &mut rng), &mut rng);
    assert_right_or_stopped(&budget(), |budget| large.solve(budget));
    let small = band(12, 2, &mut rng);
    assert_right_or_stopped(&budget(), |budget| {
        small.solutions(budget).collect::<Result<Vec<_>, _>>()
    });
    for budget in [forcing("rejection"), forcing("subset")] {
        assert_right_or_stopped(&budget, |budget| {
            small.samples(1, budget).take(5).collect::<Result<Vec<_>, _>>()
        });
    }
}

#[test]
fn a_dense_board_is_still_counted_in_little_memory() {
    let puzzle = random(15, 15, 50, &mut Rng::new(3));
    let little = budget().memory_limit(30_000);
    assert_eq!(puzzle.count_all(&little), puzzle.count_all(&budget()));
    assert_eq!(methods_run(&little, |budget| puzzle.count_all(budget)), ["ryser"]);
}

struct StopAtWarning(Mutex<String>);

impl Observer for StopAtWarning {
    fn keep_going(&self) -> bool {
        self.0.lock().unwrap().is_empty()
    }
    fn warn(&self, line: &str) {
        *self.0.lock().unwrap() = line.to_owned();
    }
}

#[test]
fn a_board_beyond_reach_gives_its_estimate_first() {
    let mut rng = Rng::new(4);
    for (side, percent, k) in [(100, 50, 100), (70, 50, 35), (300, 3, 200)] {
        let observer = Arc::new(StopAtWarning(Mutex::default()));
        let puzzle = random(side, side, percent, &mut rng).with_k(k);
        let stop = puzzle.count(&with_observer(budget(), observer.clone())).unwrap_err();
        assert_eq!(stop.kind(), StopKind::Cancelled);
        assert!(std::mem::take(&mut *observer.0.lock().unwrap()).contains("years"));

        let stop = puzzle.odds(&with_observer(budget(), observer.clone())).unwrap_err();
        assert_eq!(stop.kind(), StopKind::Cancelled);
        assert!(std::mem::take(&mut *observer.0.lock().unwrap()).contains("years"));

        let budget = with_observer(budget(), observer.clone());
        let stop =
            share(&puzzle, Question::Count, ShareIndex { index: 0, of: 3 }, &budget).unwrap_err();
        assert_eq!(stop.kind(), StopKind::Cancelled);
        assert!(observer.0.lock().unwrap().contains("years"));
    }
}

#[test]
fn slow_rejection_does_not_give_way_to_a_count_beyond_reach() {
    let puzzle = random(100, 100, 50, &mut Rng::new(5)).with_k(29);
    let budget = with_observer(budget(), Arc::new(StopAtWarning(Mutex::default())));
    assert_eq!(puzzle.samples(1, &budget).take(8).filter(Result::is_ok).count(), 8);
}
