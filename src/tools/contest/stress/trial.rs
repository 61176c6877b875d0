//! One run of the program on a file, judged.

use std::fmt;
use std::process::ExitStatus;

use super::program::{Ending, Run};
use crate::tools::contest::{Spacing, file};
use crate::{Case, PuzzleKind};

/// A program that runs out of time with this many lines too many was printing without end.
const ENDLESS_LINES: usize = 100;

/// How a program failed. An input is only shrunk while this stays the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// An answer for each case, and not all of them right.
    WrongAnswer,
    /// Nothing is wrong but the spelling, the spacing or text round the answers.
    WrongForm,
    /// Fewer answers than cases.
    TooFewAnswers,
    /// More answers than cases.
    TooManyAnswers,
    /// A signal, or an exit code other than 0.
    Crash(ExitStatus),
    /// Still running when its time was up.
    TimeOut,
    /// Far more output than answers.
    EndlessOutput,
}

impl Fault {
    /// As JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            Fault::WrongAnswer => "wrong-answer",
            Fault::WrongForm => "wrong-form",
            Fault::TooFewAnswers => "too-few-answers",
            Fault::TooManyAnswers => "too-many-answers",
            Fault::Crash(_) => "crash",
            Fault::TimeOut => "time-out",
            Fault::EndlessOutput => "endless-output",
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fault::WrongAnswer => f.write_str("wrong answer"),
            Fault::WrongForm => f.write_str("wrong form"),
            Fault::TooFewAnswers => f.write_str("wrong form (too few answers)"),
            Fault::TooManyAnswers => f.write_str("wrong form (too many answers)"),
            Fault::Crash(status) => match status.code() {
                // Windows reports a fault as a negative code, which is known in hexadecimal.
                Some(code @ 0..) => write!(f, "crash with exit code {code}"),
                _ => write!(f, "crash with {}", status.to_string().replacen(':', "", 1)),
            },
            Fault::TimeOut => f.write_str("time-out"),
            Fault::EndlessOutput => f.write_str("endless output"),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub(super) cases: Vec<Case>,
    pub(super) spacing: Spacing,
    pub(super) expected: Vec<u64>,
    pub(super) run: Run,
    /// The answers that the output seems to give, whatever its form.
    pub(super) given: Vec<u64>,
    pub(super) fault: Option<Fault>,
}

impl Trial {
    pub(super) fn judge(
        puzzle: PuzzleKind,
        cases: &[Case],
        spacing: Spacing,
        expected: Vec<u64>,
        run: Run,
    ) -> Trial {
        let output = run.output.replace("\r\n", "\n");
        let given = answers_in(puzzle, &output);
        let right = file::output(puzzle, &expected);
        let fault = match run.ending {
            Ending::TooMuchOutput => Some(Fault::EndlessOutput),
            Ending::OutOfCpuTime | Ending::OutOfWallTime
                if output.lines().count() > cases.len() * ENDLESS_LINES =>
            {
                Some(Fault::EndlessOutput)
            }
            Ending::OutOfCpuTime | Ending::OutOfWallTime => Some(Fault::TimeOut),
            Ending::Exited(status) if !status.success() => Some(Fault::Crash(status)),
            // No judge minds how many line ends close the output.
            _ if output.trim_end_matches('\n') == right.trim_end_matches('\n') => None,
            _ if given == expected || given.is_empty() && !output.trim().is_empty() => {
                Some(Fault::WrongForm)
            }
            // Right answers that run together, for want of line ends, are not too few.
            _ if given.len() < cases.len() && printed(&output).eq(printed(&right)) => {
                Some(Fault::WrongForm)
            }
            _ if given.len() < cases.len() => Some(Fault::TooFewAnswers),
            _ if given.len() > cases.len() => Some(Fault::TooManyAnswers),
            _ => Some(Fault::WrongAnswer),
        };
        Trial { cases: cases.to_vec(), spacing, expected, run, given, fault }
    }

    pub(super) fn is_time_out(&self) -> bool {
        self.fault == Some(Fault::TimeOut)
    }

    /// The index of the first case with a wrong answer.
    pub(super) fn first_wrong(&self) -> Option<usize> {
        let mut pairs = self.given.iter().zip(&self.expected);
        pairs
            .position(|(given, expected)| given != expected)
            .filter(|_| self.fault == Some(Fault::WrongAnswer))
    }
}

fn printed(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|mark| !mark.is_whitespace())
}

/// Each word `yes` or `no` in any case, or for rooks the last number of each line.
fn answers_in(puzzle: PuzzleKind, output: &str) -> Vec<u64> {
    if puzzle == PuzzleKind::Rooks {
        return output.lines().filter_map(last_number).collect();
    }
    let words = output.split(|mark: char| !mark.is_ascii_alphabetic());
    let answer =
        |word: &str| (0..).zip(["no", "yes"]).find(|(_, name)| word.eq_ignore_ascii_case(name));
    words.filter_map(answer).map(|(answer, _)| answer).collect()
}

/// A number that is no count, such as a negative one, is read as one that is never right.
fn last_number(line: &str) -> Option<u64> {
    let mut words = line.rsplit(|mark: char| !mark.is_ascii_digit() && !"-.".contains(mark));
    let number = words.find(|word| word.contains(|mark: char| mark.is_ascii_digit()))?;
    let whole =
        number.split_once('.').filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'));
    Some(whole.map_or(number, |(whole, _)| whole).parse().unwrap_or(u64::MAX))
}
