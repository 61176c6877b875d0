//! From a failing run to a small input and its likely cause.

use super::rounds;
use super::shrink::Shrinker;
use super::tester::Tester;
use super::trial::Trial;
use super::{Cause, Counterexample, Fault};
use crate::puzzles::any::puzzle_of;
use crate::tools::contest::mistakes::{self, Mistake};
use crate::tools::contest::supply::{ANY_SIZE, MIXED};
use crate::tools::contest::{Spacing, file, slowness};
use crate::tools::generate::CaseKind;
use crate::{Case, PuzzleKind, Stop};

const CASES_DRAWN: usize = 5000;
/// Of those, a guess is tested on up to this many that it gets wrong, and on twice as many others.
const CASES_TO_REFUTE: usize = 150;
/// With fewer, agreement could be chance.
const FEWEST_AGREEMENTS: usize = 5;
const MOST_GUESSES: usize = 12;

impl Tester<'_> {
    pub(super) fn investigate(&mut self, failure: Trial) -> Result<Counterexample, Stop> {
        self.meter.progress("shrinking", None);
        let (trial, culprit, remark) = if failure.is_time_out() {
            let (trial, culprit) = self.isolate_slow_case(failure)?;
            let remark = self.remark_on_time(&trial);
            (trial, culprit, Some(remark))
        } else {
            let failure = self.without_blank_lines(failure)?;
            let trial = Shrinker::new(self, failure).shrink()?;
            let culprit = trial.first_wrong().or((trial.cases.len() == 1).then_some(0));
            let remark =
                trial.cases.iter().any(file::has_blank_line).then(|| ONLY_BLANK.to_owned());
            (trial, culprit, remark)
        };
        let fault = trial.fault.ok_or_else(|| Stop::bug("a run that passed was investigated"))?;
        Ok(Counterexample {
            fault,
            spacing: trial.spacing,
            input: file::input(self.puzzle, &trial.cases, trial.spacing),
            culprit,
            expected: file::output(self.puzzle, &trial.expected),
            remark,
            cause: self.cause(fault, &trial)?,
            cases: trial.cases,
            output: trial.run.output,
            errors: trial.run.errors,
        })
    }

    /// A failure on boards without blank rows or columns, if any round has one; else `failure`.
    fn without_blank_lines(&mut self, failure: Trial) -> Result<Trial, Stop> {
        if !failure.cases.iter().any(file::has_blank_line) {
            return Ok(failure);
        }
        let plan = rounds::plan(self.puzzle).into_iter().filter(|round| round.is_for_answers());
        for round in [None].into_iter().chain(plan.map(Some)) {
            let mut cases = match round {
                Some(round) => round.cases(&mut self.supply)?,
                None => failure.cases.clone(),
            };
            cases.retain(|case| !file::has_blank_line(case));
            if !cases.is_empty() {
                let trial = self.try_file(&cases, failure.spacing, self.program.limit())?;
                if trial.fault.is_some() && !trial.is_time_out() {
                    return Ok(trial);
                }
            }
        }
        Ok(failure)
    }

    fn cause(&mut self, fault: Fault, trial: &Trial) -> Result<Option<Cause>, Stop> {
        let cause = |name: &str, advice: &str| Ok(Some(Cause::new(name, advice)));
        if trial.spacing != Spacing::Clean {
            return cause("line-ends", READ_WORDS);
        } else if !trial.run.has_read_input && matches!(fault, Fault::Crash(_)) {
            return cause("crash-before-reading", EARLY_CRASH);
        } else if !trial.run.has_read_input {
            return cause("input-not-read", INPUT_NOT_READ);
        } else if fault == Fault::TimeOut {
            return self.cause_of_time_out(trial).map(Some);
        } else if fault == Fault::TooFewAnswers
            && trial.run.output.is_empty()
            && self.answered.is_empty()
        {
            return cause("no-output", NO_OUTPUT);
        } else if self.follows_a_mistake(trial)? {
            // Some ways of writing two mistakes give the same answers, and then both are named.
            let mut alike = Vec::from_iter(
                self.matches(trial).map(|(mistake, _)| (mistake.name, mistake.advice)),
            );
            alike.dedup();
            let (names, advice): (Vec<_>, Vec<_>) = alike.into_iter().unzip();
            let advice = advice.join(" Or, as it gives the same answers: ");
            return cause(&names.join("-or-"), &format!("Likely mistake: {advice}"));
        } else if self.swaps_rows_and_columns(trial)? {
            return cause("swapped-rows-and-columns", SWAPPED);
        }
        let terminator = self.puzzle.terminator();
        let answer =
            if self.puzzle == PuzzleKind::Rooks { "the count" } else { "YES or NO in capitals" };
        let advice = match fault {
            Fault::WrongForm => {
                format!("Print {answer}, and nothing else, on one line for each case.")
            }
            Fault::TooFewAnswers => {
                format!("Answer every case, and read on until the line `{terminator}`.")
            }
            Fault::TooManyAnswers => format!(
                "Print one answer for each case, and none for the line `{terminator}`. Send anything \
                 else to standard error."
            ),
            Fault::EndlessOutput => {
                format!("Stop at the line `{terminator}`, and when reading fails.")
            }
            _ if trial.cases.len() > 1 && self.passes_one_by_one(&trial.cases)? => {
                return cause("state-kept", STATE_IS_KEPT);
            }
            _ => return Ok(None),
        };
        cause("form-of-output", &advice)
    }

    /// Whether the program still follows some wrong method on new cases of every size, many of which that
    /// method gets wrong. Small cases would not do, as different mistakes agree on most of them.
    fn follows_a_mistake(&mut self, failure: &Trial) -> Result<bool, Stop> {
        let (mut guessed, mut pool) = (Vec::new(), Vec::new());
        while guessed.len() < MOST_GUESSES {
            let is_new = |&(mistake, version): &(&Mistake, usize)| {
                !guessed.contains(&(mistake.name, version))
            };
            let Some((mistake, version)) = self.matches(failure).find(is_new) else { break };
            if guessed.is_empty() {
                let kinds = [CaseKind::Yes, CaseKind::Yes, CaseKind::No, CaseKind::Random];
                pool = slowness::easy_among(&self.supply.cases(
                    &kinds,
                    ANY_SIZE,
                    CASES_DRAWN,
                    None,
                )?);
            }
            let right = file::answers(&pool, self.budget)?;
            let wrong: Vec<usize> =
                mistake.differences(version, &pool, &right).take(CASES_TO_REFUTE).collect();
            let chosen = wrong
                .iter()
                .map(|&index| &pool[index])
                .chain(pool.iter().rev().take(2 * CASES_TO_REFUTE));
            let cases = Vec::from_iter(chosen.cloned());
            if wrong.len() >= FEWEST_AGREEMENTS {
                let given = self.try_clean(&cases)?.given;
                if given.len() == cases.len() && !mistake.differs(version, &cases, &given) {
                    return Ok(true);
                }
            }
            guessed.push((mistake.name, version));
        }
        Ok(false)
    }

    /// Each version of a wrong method that gives the failure's answers, and every other so far.
    fn matches(&self, failure: &Trial) -> impl Iterator<Item = (&'static Mistake, usize)> {
        let known =
            if failure.fault == Some(Fault::WrongAnswer) { mistakes::of(self.puzzle) } else { &[] };
        let versions = |mistake: &'static Mistake| {
            (0..mistake.versions).map(move |version| (mistake, version))
        };
        known.iter().flat_map(versions).filter(|&(mistake, version)| {
            mistake.answers(version, &failure.cases).eq(failure.given.iter().copied().map(Some))
                && self
                    .answered
                    .iter()
                    .all(|(cases, given)| !mistake.differs(version, cases, given))
        })
    }

    /// Whether the program passes square boards of every size, and fails twice on a few others.
    fn swaps_rows_and_columns(&mut self, failure: &Trial) -> Result<bool, Stop> {
        const FEW: usize = 25;
        let size = |case: &Case| puzzle_of(case).size();
        let is_square = |case: &Case| size(case).0 == size(case).1;
        if failure.cases.iter().all(is_square) {
            return Ok(false);
        }
        let mut squares = self.supply.cases(&MIXED, ANY_SIZE, 1500, None)?;
        squares.retain(is_square);
        if self.try_clean(&slowness::easy_among(&squares))?.fault.is_some() {
            return Ok(false);
        }
        // A single row or column is a common fault of its own.
        let mut oblongs = self.supply.cases(&[CaseKind::Yes], ANY_SIZE, 8 * FEW, None)?;
        oblongs.retain(|case| !is_square(case) && size(case).0.min(size(case).1) > 1);
        let oblongs = slowness::easy_among(&oblongs);
        for few in oblongs.chunks(FEW).take(2) {
            if self.try_clean(few)?.fault.is_none() {
                return Ok(false);
            }
        }
        Ok(oblongs.len() > FEW)
    }

    fn passes_one_by_one(&mut self, cases: &[Case]) -> Result<bool, Stop> {
        const MOST_CASES: usize = 8;
        for case in cases.chunks(1).take(MOST_CASES) {
            if self.try_clean(case)?.fault.is_some() {
                return Ok(false);
            }
        }
        Ok(cases.len() <= MOST_CASES)
    }
}

const READ_WORDS: &str = "The fix: read words, and not lines or single characters. Use scanf(\"%s\"), \
    cin >>, Scanner.next(), or split() without an argument. If you read lines, strip them. If you \
    read characters, skip white space with scanf(\" %c\") and not with getchar().";

const STATE_IS_KEPT: &str = "Each of these cases passes alone, so something is left over from one \
    case to the next. Reset every mark, flag and count, as a search that \
    returns early leaves its cells marked. Check bounds against this case's size so \
    that no row of a larger board is used, and read the whole case before answering early.";

const EARLY_CRASH: &str = "The program crashed before it read its standard input, which is where a \
    judge sends the cases. Its standard error may say why.";

const INPUT_NOT_READ: &str = "The program never read its standard input, which is where a judge sends \
    the cases. If it opens a file, as with freopen, take that out.";

const NO_OUTPUT: &str = "The program read its input and printed nothing. If it writes to a file, as with \
    freopen, take that out: a judge reads standard output. Otherwise, see that it flushes its output.";

const SWAPPED: &str = "Likely mistake: rows and columns are swapped, or one is used for the other, as \
    every square board passes. The first number of a case is its rows, and the second its columns. \
    Check each use of them: in reading, in tests of bounds, and in prunings.";

const ONLY_BLANK: &str = "It failed only on boards with a row or column without a usable cell. POJ 1321 \
    says that its data has no superfluous blank rows or columns, so that judge may accept the program.";
