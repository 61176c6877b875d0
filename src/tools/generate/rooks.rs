//! Rooks boards. Each kind is built with its structure in the first rows and columns, and then
//! the rows and columns are shuffled.

use super::CaseKind;
use super::draft::Draft;
use crate::Rooks;
use crate::base::grid::BitGrid;
use crate::base::random::Rng;

pub(super) fn attempt(kind: CaseKind, draft: &mut Draft<'_>) -> Option<Rooks> {
    let lines = draft.rows.min(draft.columns);
    let least_k = match kind {
        CaseKind::Random | CaseKind::Yes => 1,
        CaseKind::No => 3,
        CaseKind::Hard => lines / 2 + 1,
        CaseKind::Unique => lines,
    };
    let k =
        draft.fixed.or_else(|| (least_k <= lines).then(|| draft.rng.between(least_k, lines)))?;
    let usable = match kind {
        CaseKind::Random => filled(draft, 10, |_, _| None),
        CaseKind::Hard => filled(draft, 85, |_, _| None),
        _ if k > lines => return None,
        CaseKind::Yes => filled(draft, 0, |row, column| (row == column && row < k).then_some(true)),
        CaseKind::No => covered_by_too_few_lines(draft, k),
        CaseKind::Unique => triangular(draft, k),
    };
    Some(Rooks::from_grid(usable, k))
}

/// All usable cells lie in k - 1 lines, each of which holds at most one rook. Two of the lines are
/// a row and a column that meet every other line, so no row or column is empty.
fn covered_by_too_few_lines(draft: &mut Draft<'_>, k: usize) -> BitGrid {
    let rows = draft.rng.between(1, k - 2);
    let columns = k - 1 - rows;
    filled(draft, 40, |row, column| {
        if row == column % rows || column == row % columns {
            Some(true)
        } else {
            (row >= rows && column >= columns).then_some(false)
        }
    })
}

/// A lower triangular k x k board with a full diagonal, which is its only placement.
/// A usable cell beyond the k rows and columns would give a second placement.
fn triangular(draft: &mut Draft<'_>, k: usize) -> BitGrid {
    filled(draft, 50, |row, column| match column {
        _ if row >= k || column > row => Some(false),
        _ if column == row => Some(true),
        _ => None,
    })
}

/// A shuffled board whose cells are random, at some density from `least_percent` up, wherever
/// `rule` leaves them open.
fn filled(
    draft: &mut Draft<'_>,
    least_percent: usize,
    rule: impl Fn(usize, usize) -> Option<bool>,
) -> BitGrid {
    let rng = &mut *draft.rng;
    let density = rng.between(least_percent, 100);
    let (rows, columns) = (shuffled(draft.rows, rng), shuffled(draft.columns, rng));
    BitGrid::from_fn(draft.rows, draft.columns, |row, column| {
        rule(rows[row], columns[column]).unwrap_or_else(|| rng.percent(density))
    })
}

fn shuffled(lines: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order: Vec<usize> = (0..lines).collect();
    rng.shuffle(&mut order);
    order
}
