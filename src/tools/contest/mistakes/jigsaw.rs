//! Wrong methods for the jigsaw.

use super::mistake::{MOST_STEPS, Mistake, WrongProgram};
use crate::Jigsaw;
use crate::puzzles::jigsaw::{Edge, Side};
use crate::tools::generate::effort::jigsaw::{
    RowByRowSearch, count_edges, flats_match_border, side_counts_hold,
};

pub(super) static MISTAKES: [Mistake; 2] = [
    Mistake {
        name: "side-counts-only",
        advice: "side counts only. They can rule a heap out, but a heap that passes them may still \
                 not fit together. Go on to lay the pieces by backtracking.",
        versions: 4,
        method: WrongProgram::Jigsaw(|heap, version| {
            let balances = total(heap, Edge::Jut) == total(heap, Edge::Cavity);
            Some(match version {
                0 => side_counts_hold(heap),
                1 => balances && flats_match_border(heap),
                2 => balances && total(heap, Edge::Flat) == 2 * (heap.rows + heap.columns),
                _ => flats_match_border(heap),
            })
        }),
    },
    Mistake {
        name: "flats-inside",
        advice: "flats are allowed inside. A flat side belongs on the border only, so two flats \
                 never meet.",
        versions: 1,
        method: WrongProgram::Jigsaw(|heap, _| {
            let search = RowByRowSearch { allows_inner_flats: true, ..RowByRowSearch::PLAIN };
            let (found, steps) = search.run(heap, MOST_STEPS);
            (steps < MOST_STEPS).then_some(found > 0)
        }),
    },
];

fn total(heap: &Jigsaw, edge: Edge) -> usize {
    Side::ALL.into_iter().map(|side| count_edges(heap, side, edge)).sum()
}
