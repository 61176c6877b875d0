//! Wrong methods for rooks.

use super::mistake::{Mistake, WrongProgram};
use crate::Rooks;
use crate::base::grid::ones;

pub(super) static MISTAKES: [Mistake; 4] = [
    Mistake {
        name: "no-empty-row",
        advice: "never leaving a row empty. With fewer pieces than rows, the search must also go \
                 on to the next row without placing one.",
        versions: 2,
        method: WrongProgram::Rooks(|rooks, version, _| {
            // Either it counts as soon as k pieces stand, or only below the last row.
            let counts_early = version == 0 || rooks.k == rooks.rows();
            if counts_early { placements(&rooks.usable.words()[..rooks.k], rooks) } else { 0 }
        }),
    },
    Mistake {
        name: "columns-not-checked",
        advice: "columns are not checked, so two pieces can share one. Mark a column when a piece \
                 is placed, and unmark it on the way back.",
        versions: 1,
        method: WrongProgram::Rooks(|rooks, _, _| {
            let mut by_pieces = vec![0; rooks.k + 1];
            by_pieces[0] = 1;
            for row in rooks.usable.words() {
                for pieces in (1..=rooks.k).rev() {
                    by_pieces[pieces] += by_pieces[pieces - 1] * u64::from(row.count_ones());
                }
            }
            by_pieces[rooks.k]
        }),
    },
    Mistake {
        name: "count-not-reset",
        advice: "the count is not reset, so each answer includes the earlier ones. Set it to 0 at \
                 the start of every case.",
        versions: 1,
        method: WrongProgram::Rooks(|rooks, _, previous| {
            previous + placements(rooks.usable.words(), rooks)
        }),
    },
    Mistake {
        name: "every-order",
        advice: "each placement is counted in every order of its pieces, so k! times. Place the \
                 pieces from the top row down.",
        versions: 1,
        method: WrongProgram::Rooks(|rooks, _, _| {
            placements(rooks.usable.words(), rooks) * (1..=rooks.k as u64).product::<u64>()
        }),
    },
];

/// The ways to place the board's k pieces on the given rows.
fn placements(rows: &[u64], rooks: &Rooks) -> u64 {
    let mut by_columns = vec![0; 1 << rooks.columns()];
    by_columns[0] = 1;
    for &row in rows {
        for taken in (0..by_columns.len()).rev() {
            for column in ones(row & !(taken as u64)) {
                by_columns[taken | 1 << column] += by_columns[taken];
            }
        }
    }
    let has_k = |taken: &usize| taken.count_ones() as usize == rooks.k;
    (0..by_columns.len()).filter(has_k).map(|taken| by_columns[taken]).sum()
}
