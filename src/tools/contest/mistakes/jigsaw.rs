//! Wrong methods for the jigsaw.

use super::{MOST_STEPS, Method, Mistake};
use crate::Jigsaw;
use crate::puzzles::jigsaw::{Edge, Side};
use crate::tools::generate::effort::jigsaw::{Search, flats_match_border, side_counts_hold, tally};

pub(super) static MISTAKES: [Mistake; 2] = [
    Mistake {
        advice: "side counts only. They can rule a heap out, but a heap that passes them may still \
                 not fit together. Go on to lay the pieces by backtracking.",
        variants: 4,
        method: Method::Jigsaw(|heap, variant| {
            let balances = total(heap, Edge::Jut) == total(heap, Edge::Cavity);
            Some(match variant {
                0 => side_counts_hold(heap),
                1 => balances && flats_match_border(heap),
                2 => balances && total(heap, Edge::Flat) == 2 * (heap.rows + heap.columns),
                _ => flats_match_border(heap),
            })
        }),
    },
    Mistake {
        advice: "flats are allowed inside. A flat side belongs on the border only, so two flats \
                 never meet.",
        variants: 1,
        method: Method::Jigsaw(|heap, _| {
            let search = Search { allows_inner_flats: true, ..Search::PLAIN };
            let (found, steps) = search.run(heap, MOST_STEPS);
            (steps < MOST_STEPS).then_some(found > 0)
        }),
    },
];

fn total(heap: &Jigsaw, edge: Edge) -> usize {
    Side::ALL.into_iter().map(|side| tally(heap, side, edge)).sum()
}
