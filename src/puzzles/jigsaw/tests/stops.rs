//! Each method is stopped at many points, and is then right or has no answer.

use super::*;
use crate::Puzzle;
use crate::testing::{assert_right_or_stopped, budget, forcing};

/// A heap that passes the cheap proofs, and that `rows` cannot refute at a glance.
fn stubborn_no(turning: bool) -> Jigsaw {
    let mut rng = Rng::new(1);
    loop {
        let jigsaw = any_heap(6, 6, turning, &mut rng);
        let answer = jigsaw.solve(&budget()).unwrap();
        if answer.reason().is_some_and(|reason| reason.kind() == "exhausted") {
            return jigsaw;
        }
    }
}

#[test]
fn solving_is_right_or_stopped() {
    let no = stubborn_no(false);
    for budget in [budget(), forcing("inner"), forcing("rows")] {
        assert_right_or_stopped(&budget, |budget| no.solve(budget));
    }
    let mut rng = Rng::new(2);
    for (rows, columns, turning) in [(60, 60, false), (60, 60, true), (1, 70_000, false)] {
        let yes = scrambled(coin_cut(rows, columns, 50, &mut rng), turning, &mut rng);
        assert_right_or_stopped(&budget(), |budget| yes.solve(budget));
    }
}

#[test]
fn counting_listing_and_sampling_are_right_or_stopped() {
    let mut rng = Rng::new(3);
    let cases = [
        (6, 6, false, "inner"),
        (6, 6, false, "blocks"),
        (5, 6, false, "rows"),
        (4, 4, true, "border-last"),
        (4, 4, true, "border-first"),
        (1, 300, false, "line"),
    ];
    for (rows, columns, turning, method) in cases {
        let jigsaw = coin_cut(rows, columns, 50, &mut rng).with_turning(turning);
        let budget = forcing(method);
        assert_right_or_stopped(&budget, |budget| jigsaw.count(budget));
        let listing = forcing(if method == "blocks" { "inner" } else { method });
        assert_right_or_stopped(&listing, |budget| {
            jigsaw.solutions(budget).take(200).collect::<Result<Vec<_>, _>>()
        });
        assert_right_or_stopped(&budget, |budget| {
            jigsaw.samples(4, budget).take(20).collect::<Result<Vec<_>, _>>()
        });
    }
}
