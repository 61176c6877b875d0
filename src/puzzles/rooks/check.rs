//! The rules, applied to a claimed placement. Shares no logic with the solvers.

use std::borrow::Cow;

use super::model::{Piece, Rooks};
use crate::base::bitset::BitSet;
use crate::base::reason::counted;
use crate::{Cell, Reason};

/// The first rule that `pieces` break. They may come in any order.
pub(crate) fn fault(puzzle: &Rooks, pieces: &[Cell]) -> Option<Reason> {
    if are_plainly_valid_rooks(puzzle, pieces) && puzzle.piece == Piece::Rook {
        return None;
    }
    if let Some(&cell) = pieces.iter().find(|&&cell| !puzzle.is_usable(cell)) {
        return Some(misplaced(puzzle, cell));
    }
    if pieces.len() != puzzle.k {
        let message = format!("it has {}, but k is {}", counted(pieces.len(), "piece"), puzzle.k);
        let reason = Reason::new("wrong-number", message).with("placed", pieces.len());
        return Some(match missing_row(puzzle, pieces) {
            Some(name) => reason.and(format_args!("{name} is missing")),
            None => reason,
        });
    }
    first_attack(puzzle, pieces)
}

/// Two of `pieces`, which are on the board, that attack each other.
pub(crate) fn first_attack(puzzle: &Rooks, pieces: &[Cell]) -> Option<Reason> {
    let straight = attack(puzzle, pieces, "row", |cell| cell.row)
        .or_else(|| attack(puzzle, pieces, "column", |cell| cell.column));
    if straight.is_some() || puzzle.piece == Piece::Rook {
        return straight;
    }
    attack(puzzle, pieces, "diagonal", |cell| cell.row + cell.column).or_else(|| {
        attack(puzzle, pieces, "diagonal", |cell| cell.row + puzzle.columns() - cell.column)
    })
}

/// Accepts, in one pass, k rooks in ascending rows of a board that is one word wide. Listing checks
/// millions of those a second.
#[inline]
fn are_plainly_valid_rooks(puzzle: &Rooks, pieces: &[Cell]) -> bool {
    if puzzle.usable.words_per_row() != 1 || pieces.len() != puzzle.k {
        return false;
    }
    let rows = puzzle.usable.words();
    let (mut first_free_row, mut free_columns) = (0, u64::MAX);
    pieces.iter().all(|&Cell { row, column }| {
        let is_valid = (first_free_row..rows.len()).contains(&row)
            && column < 64
            && (rows[row] & free_columns) >> column & 1 == 1;
        (first_free_row, free_columns) = (row.wrapping_add(1), free_columns ^ 1 << (column % 64));
        is_valid
    })
}

/// The name of the first row without a piece, where rows have names and each needs a piece.
#[cold]
fn missing_row<'a>(puzzle: &'a Rooks, pieces: &[Cell]) -> Option<Cow<'a, str>> {
    let names = puzzle.names.as_deref().filter(|names| names.rows.is_some())?;
    let mut empty = BitSet::full(puzzle.rows());
    pieces.iter().for_each(|piece| empty.remove(piece.row));
    let row = empty.iter().next().filter(|_| puzzle.k == puzzle.rows())?;
    Some(names.row(row))
}

#[cold]
fn misplaced(puzzle: &Rooks, cell: Cell) -> Reason {
    let reason = if cell.row < puzzle.rows() && cell.column < puzzle.columns() {
        let message = match puzzle.names.as_deref() {
            Some(names) => format!("{} is not allowed", names.pair(cell)),
            None => format!("{cell} is not a usable cell"),
        };
        Reason::new("unusable-cell", message)
    } else {
        Reason::new("off-board", format!("{cell} is off the board"))
    };
    reason.with("cells", vec![cell])
}

/// Two pieces to which `line_of` gives the same number.
#[inline]
fn attack(
    puzzle: &Rooks,
    pieces: &[Cell],
    line: &str,
    line_of: impl Fn(Cell) -> usize,
) -> Option<Reason> {
    // Numbers that differ modulo 64 differ, which settles small boards without sorting.
    let (mut seen, mut repeated) = (0u64, 0);
    for &cell in pieces {
        let bit = 1 << (line_of(cell) % 64);
        repeated |= seen & bit;
        seen |= bit;
    }
    if repeated == 0 { None } else { attack_by_sorting(puzzle, pieces, line, &line_of) }
}

#[inline(never)]
fn attack_by_sorting(
    puzzle: &Rooks,
    pieces: &[Cell],
    line: &str,
    line_of: &dyn Fn(Cell) -> usize,
) -> Option<Reason> {
    let mut sorted = pieces.to_vec();
    sorted.sort_by_key(|&cell| line_of(cell));
    let pair = sorted.windows(2).find(|pair| line_of(pair[0]) == line_of(pair[1]))?;
    let (first, second) = (pair[0], pair[1]);
    let message = match (puzzle.names.as_deref(), line) {
        (None, _) => format!("the pieces at {first} and at {second} share a {line}"),
        (Some(names), _) => {
            let pairs = format!("{} and {}", names.pair(first), names.pair(second));
            match (names.is_gift_draw, line) {
                (true, "row") => format!("{} gives twice: {pairs}", names.row(first.row)),
                (true, "column") => {
                    format!("{} receives twice: {pairs}", names.column(first.column))
                }
                _ => format!("{pairs} share a {line}"),
            }
        }
    };
    Some(Reason::new("attack", message).with("cells", pair.to_vec()).with("line", line))
}
