//! The line of numbers that may stand above a grid or a table and give its size.

use crate::PuzzleKind;
use crate::formats::text::plain;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Header {
    /// `n`.
    Side(usize),
    /// The judge's `n k`, or else `rows columns`.
    Pair(usize, usize),
    /// The judge's `rows columns T` or `rows columns k`.
    Triple(usize, usize, usize),
}

impl Header {
    pub(super) fn parse(line: &str) -> Option<Header> {
        match whole_numbers(line)?.iter().map(|&n| n.try_into().ok()).collect::<Option<Vec<_>>>()?[..]
        {
            [0, ..] => None,
            [side] => Some(Header::Side(side)),
            [rows, second] => Some(Header::Pair(rows, second)),
            [rows, columns, amount] => Some(Header::Triple(rows, columns, amount)),
            _ => None,
        }
    }

    pub(super) fn rows(self) -> usize {
        let (Header::Side(rows) | Header::Pair(rows, _) | Header::Triple(rows, ..)) = self;
        rows
    }

    /// The number of columns, as a judge reads the header.
    pub(super) fn columns(self) -> usize {
        if let Header::Triple(_, columns, _) = self { columns } else { self.rows() }
    }

    pub(super) fn allows_columns(self, columns: usize) -> bool {
        columns == self.columns() || self == Header::Pair(self.rows(), columns)
    }

    /// T or k, for a board of so many columns.
    pub(super) fn amount(self, puzzle: PuzzleKind, columns: usize) -> Option<usize> {
        match self {
            Header::Triple(.., amount) => Some(amount),
            Header::Pair(side, k) if puzzle == PuzzleKind::Rooks && side == columns => Some(k),
            _ => None,
        }
    }
}

/// The puzzle whose judge files end with this line.
pub(super) fn terminated_puzzle(line: &str) -> Option<PuzzleKind> {
    match whole_numbers(line)?[..] {
        [0, 0] => Some(PuzzleKind::Jigsaw),
        [0, 0, 0] => Some(PuzzleKind::Maze),
        [-1, -1] => Some(PuzzleKind::Rooks),
        _ => None,
    }
}

/// The numbers of a short line that holds nothing else.
fn whole_numbers(line: &str) -> Option<Vec<i128>> {
    const LONGEST: usize = 200;
    let line: String = (line.len() <= LONGEST).then(|| line.chars().map(plain).collect())?;
    let is_padded = |word: &str| word.len() > 1 && word.starts_with('0');
    line.split_whitespace().map(|word| word.parse().ok().filter(|_| !is_padded(word))).collect()
}
