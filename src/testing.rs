//! Checks that the tests of all three puzzles share.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::base::budget::{Observer, with_method, with_observer};
use crate::engine::{Question, Share, ShareIndex, portion};
use crate::{Budget, Case, Counts, Puzzle, Rooks, Stop, StopKind};

/// One thread and no limits.
pub(crate) fn budget() -> Budget {
    Budget::new().threads(1)
}

pub(crate) fn forcing(method: &str) -> Budget {
    with_method(budget(), method)
}

/// The counts that all of so many `shares` add up to. A single count has size 0.
pub(crate) fn merged_shares(puzzle: &impl Puzzle, question: Question, shares: u64) -> Counts {
    let share = |index| portion(puzzle, question, ShareIndex { index, of: shares }, &budget());
    let shares: Vec<Share> = (0..shares).map(|index| share(index).unwrap().share).collect();
    Counts::from_terms(Share::merge(&shares).unwrap())
}

/// Pearson's chi-squared test that `samples` are uniform over `outcomes` values.
pub(crate) fn assert_uniform<T: Eq + Hash>(samples: impl IntoIterator<Item = T>, outcomes: usize) {
    let seen = tally(samples);
    assert_eq!(seen.len(), outcomes, "the number of distinct samples");
    assert_fit(&Vec::from_iter(seen.values().map(|&times| (times, 1.0))));
}

/// The same test that `samples` are in proportion to their `weights`.
pub(crate) fn assert_in_proportion<T: Eq + Hash>(
    samples: impl IntoIterator<Item = T>,
    weights: &HashMap<T, f64>,
) {
    let seen = tally(samples);
    assert_eq!(seen.len(), weights.len(), "the number of distinct samples");
    assert_fit(&Vec::from_iter(seen.iter().map(|(sample, &times)| (times, weights[sample]))));
}

fn tally<T: Eq + Hash>(samples: impl IntoIterator<Item = T>) -> HashMap<T, f64> {
    let mut seen = HashMap::new();
    samples.into_iter().for_each(|sample| *seen.entry(sample).or_insert(0.0) += 1.0);
    seen
}

/// Takes each outcome's frequency and weight. The threshold is five standard deviations in the
/// Wilson-Hilferty approximation.
fn assert_fit(outcomes: &[(f64, f64)]) {
    assert!(outcomes.len() >= 2, "one outcome tests nothing");
    let (samples, total) =
        outcomes.iter().fold((0.0, 0.0), |sums, one| (sums.0 + one.0, sums.1 + one.1));
    let term = |&(times, weight): &(f64, f64)| {
        let expected = samples * weight / total;
        assert!(expected >= 10.0, "too few samples for the test");
        (times - expected).powi(2) / expected
    };
    let statistic: f64 = outcomes.iter().map(term).sum();
    let freedom = (outcomes.len() - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    let deviations = ((statistic / freedom).cbrt() - (1.0 - variance)) / variance.sqrt();
    assert!(deviations < 5.0, "chi-squared is {statistic} with {freedom} degrees of freedom");
}

/// Cancels the work once it has polled so often.
pub(crate) struct CancelAfter {
    polls: AtomicU64,
    allowed: u64,
}

impl CancelAfter {
    pub(crate) fn polls(allowed: u64) -> Arc<CancelAfter> {
        Arc::new(CancelAfter { polls: AtomicU64::new(0), allowed })
    }
}

impl Observer for CancelAfter {
    fn keep_going(&self) -> bool {
        self.polls.fetch_add(1, Relaxed) < self.allowed
    }
}

/// Stops `question` at many points, by cancellation, memory and time. Each run must give the
/// unhindered result or the matching stop, and at least one must be stopped.
pub(crate) fn assert_right_or_stopped<T: PartialEq + Debug>(
    budget: &Budget,
    question: impl Fn(&Budget) -> Result<T, Stop>,
) {
    let counter = CancelAfter::polls(u64::MAX);
    let expected =
        question(&with_observer(budget.clone(), counter.clone())).expect("an unhindered run");
    let polls = counter.polls.load(Relaxed);

    let points =
        (0..polls.min(4)).chain((1..=8).map(|eighth| polls.saturating_sub(1) * eighth / 8));
    let cancelled = points.map(|point| {
        (with_observer(budget.clone(), CancelAfter::polls(point)), StopKind::Cancelled)
    });
    let starved =
        (0..12).map(|step| (budget.clone().memory_limit(1 << (2 * step)), StopKind::MemoryLimit));
    let hurried = [0, 100, 1000].map(|micros| {
        (budget.clone().time_limit(Duration::from_micros(micros)), StopKind::TimeLimit)
    });
    let mut stops = 0;
    for (budget, kind) in cancelled.chain(starved).chain(hurried) {
        // A low memory limit may send the planner to a method that would run for ages.
        let budget = if kind == StopKind::MemoryLimit {
            with_observer(budget, CancelAfter::polls(4 * polls + 100))
        } else {
            budget
        };
        match question(&budget) {
            Ok(result) => assert_eq!(result, expected, "under {budget:?}"),
            Err(stop) => {
                assert!(
                    [kind, StopKind::Cancelled].contains(&stop.kind()),
                    "{stop} under {budget:?}"
                );
                stops += 1;
            }
        }
    }
    assert!(stops > 0, "the case is too small to be stopped");
}

/// Names that mean something to a terminal, a spreadsheet, XML, JSON or our own lines.
pub(crate) const AWKWARD_NAMES: [&str; 18] = [
    "Smith, Ann",
    "say \"hi\"",
    "<script>&",
    "=1+1",
    "+41 22",
    "-2",
    "@home",
    " \t=SUM(A1)",
    "a;=b",
    "Zoë",
    "王小明",
    "\x1b[31mred\x07",
    "two\r\nlines",
    "\u{9b}2J\u{202e}\0",
    "a -> b\\",
    "{x}",
    "at least 3",
    "",
];

/// A board with one solution, in which each awkward name gives to the next.
pub(crate) fn awkward_case() -> Case {
    let (people, names) = (AWKWARD_NAMES.len(), Some(AWKWARD_NAMES.map(str::to_owned).to_vec()));
    let board =
        Rooks::from_fn(people, people, people, |cell| cell.column == (cell.row + 1) % people);
    Case::Rooks(board.unwrap().with_names(names.clone(), names).unwrap())
}

/// Fails if anything but a line end in `text` could act on a terminal.
pub(crate) fn assert_inert(text: &str) {
    let acts = |character: char| character.is_control() || character == '\u{202e}';
    assert!(!text.replace('\n', "").contains(acts), "{text:?}");
}
