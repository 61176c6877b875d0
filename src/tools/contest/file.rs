//! A judge's input and output as text. An answer is a number: a count, or 1 for YES and 0 for NO.

use crate::puzzles::any::puzzle_of;
use crate::{Budget, Case, Puzzle, PuzzleKind, Stop};

/// What ends the lines of an input file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// A line feed, as the format says.
    Clean,
    /// A space and a line feed.
    TrailingSpaces,
    /// A carriage return and a line feed.
    Crlf,
}

impl Spacing {
    /// As JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            Spacing::Clean => "clean",
            Spacing::TrailingSpaces => "trailing-spaces",
            Spacing::Crlf => "crlf",
        }
    }

    /// Line ends that the format forbids, but that the files of real judges have.
    pub(super) const UNTIDY: [Spacing; 2] = [Spacing::TrailingSpaces, Spacing::Crlf];
}

pub(super) fn input(puzzle: PuzzleKind, cases: &[Case], spacing: Spacing) -> String {
    let clean = cases.iter().map(Case::to_string).collect::<String>() + puzzle.terminator();
    let ending = |line: &str| match spacing {
        Spacing::TrailingSpaces if !line.is_empty() => " \n",
        Spacing::Crlf => "\r\n",
        _ => "\n",
    };
    clean.lines().flat_map(|line| [line, ending(line)]).collect()
}

/// The right answers to cases within the judge's limits.
pub(super) fn answers(cases: &[Case], budget: &Budget) -> Result<Vec<u64>, Stop> {
    let answer = |case: &Case| match case {
        Case::Rooks(rooks) => u64::try_from(&rooks.count(budget)?.0)
            .map_err(|_| Stop::bug("a count within the judge's limits is too large")),
        _ => puzzle_of(case).any_is_solvable(budget).map(u64::from),
    };
    cases.iter().map(answer).collect()
}

pub(super) fn output(puzzle: PuzzleKind, answers: &[u64]) -> String {
    let line = |&answer: &u64| match (puzzle, answer) {
        (PuzzleKind::Rooks, count) => format!("{count}\n"),
        (_, 0) => "NO\n".to_owned(),
        _ => "YES\n".to_owned(),
    };
    answers.iter().map(line).collect()
}

pub(super) fn cells(case: &Case) -> usize {
    let (rows, columns) = puzzle_of(case).size();
    rows * columns
}

/// Whether a rooks board has a row or column without a usable cell. POJ 1321 says that its data has
/// no superfluous ones.
pub(super) fn has_blank_line(case: &Case) -> bool {
    let Case::Rooks(rooks) = case else { return false };
    let rows = rooks.usable.words();
    rows.contains(&0)
        || rows.iter().fold(0, |all, row| all | row).count_ones() as usize != rooks.columns()
}
