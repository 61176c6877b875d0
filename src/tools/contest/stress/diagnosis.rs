//! From a failing run to a small input and its likely cause.

use super::rounds::Round;
use super::shrink::Shrinker;
use super::tester::Tester;
use super::trial::Trial;
use super::{Counterexample, Fault};
use crate::tools::contest::mistakes::{self, Mistake};
use crate::tools::contest::{Spacing, file, slowness};
use crate::{Case, PuzzleKind, Stop};

impl Tester<'_> {
    pub(super) fn investigate(&mut self, failure: Trial) -> Result<Counterexample, Stop> {
        self.meter.progress("shrinking", None);
        let fault = failure.fault.ok_or_else(|| Stop::bug("a run that passed was investigated"))?;
        let shrinker = Shrinker::new(self, failure);
        let trial = match fault {
            Fault::TimeOut => shrinker.isolate_slow_cases()?,
            _ => shrinker.shrink()?,
        };
        let advice = match (trial.spacing, fault) {
            (Spacing::TrailingSpaces | Spacing::Crlf, _) => Some(READ_WORDS.to_owned()),
            (_, Fault::TimeOut) => Some(self.advice_on_time(&trial.cases)),
            (_, Fault::WrongAnswer) if self.mistake_is_known(&trial)? => self
                .matching_mistake(&trial)
                .map(|mistake| format!("Likely mistake: {}", mistake.advice)),
            _ => self.general_advice(fault, &trial)?,
        };
        Ok(Counterexample {
            fault,
            spacing: trial.spacing,
            input: file::input(self.puzzle, &trial.cases, trial.spacing),
            culprit: trial.first_wrong().unwrap_or(trial.cases.len().saturating_sub(1)),
            expected: file::output(self.puzzle, &trial.expected),
            cases: trial.cases,
            output: trial.run.output,
            errors: trial.run.errors,
            advice,
        })
    }

    /// An early failure leaves few answers to go by, so a match is put to the test with cases that
    /// tell the mistakes apart.
    fn mistake_is_known(&mut self, failure: &Trial) -> Result<bool, Stop> {
        if self.matching_mistake(failure).is_none() {
            return Ok(false);
        }
        let cases = Round::Mistakes.cases(&mut self.supply)?;
        let trial = self.try_file(&cases, Spacing::Clean, self.program.timeout)?;
        Ok(trial.fault == Some(Fault::WrongAnswer) && self.matching_mistake(failure).is_some())
    }

    /// A wrong method that gives the failure's answers, and differs from the program on no case.
    fn matching_mistake(&self, failure: &Trial) -> Option<&'static Mistake> {
        mistakes::of(self.puzzle).iter().find(|mistake| {
            (0..mistake.versions).any(|version| {
                mistake.answers(version, &failure.cases).eq(failure.given.iter().copied().map(Some))
                    && self
                        .answered
                        .iter()
                        .all(|(cases, given)| !mistake.differs(version, cases, given))
            })
        })
    }

    fn advice_on_time(&self, cases: &[Case]) -> String {
        let mut distinct = cases.to_vec();
        distinct.dedup();
        match slowness::exposed(slowness::prunings(self.puzzle), &distinct) {
            Some(pruning) => format!("Likely missing pruning: {}", slowness::advice(pruning)),
            None => {
                "No missing pruning explains this. Look for an endless loop, or a wait for input \
                 after the terminator. If the program is slow to start, raise the timeout."
                    .to_owned()
            }
        }
    }

    fn general_advice(&mut self, fault: Fault, trial: &Trial) -> Result<Option<String>, Stop> {
        let terminator = self.puzzle.terminator();
        let answer =
            if self.puzzle == PuzzleKind::Rooks { "the count" } else { "YES or NO in capitals" };
        Ok(match fault {
            Fault::WrongForm => {
                Some(format!("Print {answer}, and nothing else, on one line for each case."))
            }
            Fault::TooFewAnswers => {
                Some(format!("Answer every case, and read on until the line `{terminator}`."))
            }
            Fault::TooManyAnswers => Some(format!(
                "Print one answer for each case, and none for the line `{terminator}`. Send anything \
                 else to standard error."
            )),
            Fault::EndlessOutput => {
                Some(format!("Stop at the line `{terminator}`, and when reading fails."))
            }
            _ if trial.cases.len() > 1 && self.passes_one_by_one(&trial.cases)? => {
                Some(STATE_IS_KEPT.to_owned())
            }
            _ => None,
        })
    }

    fn passes_one_by_one(&mut self, cases: &[Case]) -> Result<bool, Stop> {
        const MOST_CASES: usize = 8;
        for case in cases.chunks(1).take(MOST_CASES) {
            if self.try_file(case, Spacing::Clean, self.program.timeout)?.fault.is_some() {
                return Ok(false);
            }
        }
        Ok(cases.len() <= MOST_CASES)
    }
}

const READ_WORDS: &str = "The fix: read each row as a word, with scanf(\"%s\"), cin >>, \
    Scanner.next() or split(). To read single characters, skip white space with scanf(\" %c\") \
    instead of dropping one character with getchar().";

const STATE_IS_KEPT: &str = "Each of these cases passes alone, so something is left over from one \
    case to the next. Reset every mark, flag and count, check bounds against this case's size so \
    that no row of a larger board is used, and read the whole case before answering early.";
