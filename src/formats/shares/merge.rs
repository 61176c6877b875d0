//! Collects shares, names everything that is wrong with them, and otherwise adds them up.

use std::collections::BTreeMap;
use std::io::Read;

use dashu_int::IBig;

use super::{Origin, ShareLine};
use crate::engine::{Question, Share, Tally};
use crate::formats::text::Lines;
use crate::{Counts, PuzzleKind, ReadError, TotalWeight};

/// The shares read so far.
#[derive(Default)]
pub struct Merger {
    by_position: BTreeMap<u64, Vec<Entry>>,
    problems: Vec<String>,
}

struct Entry {
    /// `FILE:LINE`.
    place: String,
    line: ShareLine,
    puzzle: PuzzleKind,
    numbers: Share,
}

/// The count of one case.
pub struct Merged {
    /// Where the case stood.
    pub origin: Origin,
    /// Which puzzle it is.
    pub puzzle: PuzzleKind,
    /// What `count` would have found.
    pub tally: Tally,
}

impl Merger {
    /// More faults than this in one file mean that it is some other kind of file.
    const MOST_FAULTS_IN_A_FILE: usize = 5;
    /// A share of `--all` holds a number for every size, each as long as the largest count.
    const LONGEST_SHARE: usize = 1 << 30;

    /// Takes every share in `input`, which messages call `label`.
    pub fn read(&mut self, label: &str, input: impl Read) {
        let mut lines = Lines::new(input)
            .allowing(|start| start.starts_with(b"{\"format\"").then_some(Merger::LONGEST_SHARE));
        let mut text = Vec::new();
        let (mut faults, mut is_empty) = (Vec::<ReadError>::new(), true);
        while faults.len() < Merger::MOST_FAULTS_IN_A_FILE {
            match lines.read(&mut text) {
                Ok(true) if text.trim_ascii().is_empty() => continue,
                Ok(true) => match ShareLine::parse(&text, lines.number()) {
                    Ok((line, puzzle, numbers)) => {
                        let entry = Entry {
                            place: format!("{label}:{}", lines.number()),
                            line,
                            puzzle,
                            numbers,
                        };
                        self.by_position.entry(entry.line.origin.position).or_default().push(entry);
                    }
                    Err(fault) => faults.push(fault),
                },
                Ok(false) => break,
                Err(fault) => faults.push(fault),
            }
            is_empty = false;
        }
        if is_empty {
            self.problems
                .push(format!("{label}: the file is empty; its part may not have finished"));
        }
        self.problems.extend(faults.iter().map(|fault| {
            format!("{label}:{}:{}: {}", fault.line(), fault.column(), fault.message())
        }));
    }

    /// The count of every case, or every problem. One problem withholds all counts.
    pub fn finish(self) -> Result<Vec<Merged>, Vec<String>> {
        let Merger { by_position, mut problems } = self;
        if let Some(gaps) =
            by_position.keys().last().and_then(|&last| gaps(by_position.keys().copied(), last))
        {
            problems.push(format!("every share of these cases is missing: {gaps}"));
        }
        let merged = by_position
            .into_values()
            .filter_map(|entries| merge_case(entries, &mut problems))
            .collect();
        if problems.is_empty() { Ok(merged) } else { Err(problems) }
    }
}

fn merge_case(entries: Vec<Entry>, problems: &mut Vec<String>) -> Option<Merged> {
    // The plan of most shares is taken to be the intended one, so that the odd one out is named.
    let mut votes = BTreeMap::<&str, usize>::new();
    entries.iter().for_each(|entry| *votes.entry(&entry.line.plan).or_default() += 1);
    let model = entries.iter().rev().max_by_key(|entry| votes[entry.line.plan.as_str()])?;
    let ShareLine { origin, question, parts, .. } = &model.line;

    let problems_before = problems.len();
    let mut by_part = BTreeMap::<u64, &Entry>::new();
    for entry in &entries {
        let mut complain = |what: String| {
            problems.push(format!(
                "{}: share {}/{} {what}",
                entry.place, entry.line.part, entry.line.parts
            ))
        };
        if let Some(what) = difference(&entry.line, &model.line) {
            complain(format!("is from another {what} than the one at {}", model.place));
        } else if let Some(earlier) = by_part.insert(entry.line.part, entry) {
            complain(format!("is repeated; it is also at {}", earlier.place));
        }
    }
    if let Some(gaps) = gaps(by_part.keys().copied(), *parts) {
        problems
            .push(format!("case {}: of {parts} shares, these are missing: {gaps}", origin.case));
    }
    if problems.len() > problems_before {
        return None;
    }

    let shares: Vec<Share> = by_part.values().map(|entry| entry.numbers.clone()).collect();
    let add_up = if model.line.is_weighted() { total_weights } else { counts };
    let Some(tally) = add_up(&shares, *question) else {
        problems.push(format!("case {}: the shares do not add up to a count", origin.case));
        return None;
    };
    Some(Merged { origin: origin.clone(), puzzle: model.puzzle, tally })
}

fn counts(shares: &[Share], question: Question) -> Option<Tally> {
    let counts = Counts::from_terms(Share::merge(shares)?);
    Some(if question == Question::All { Tally::BySize(counts) } else { Tally::One(counts.total()) })
}

fn total_weights(shares: &[Share], question: Question) -> Option<Tally> {
    let totals = Share::merge_signed(shares)?.into_iter();
    Some(if question == Question::All {
        Tally::WeightsBySize(
            totals.map(|(size, total)| (size, TotalWeight::exact(total))).collect(),
        )
    } else {
        let is_solvable = totals.len() > 0;
        let total = TotalWeight::exact(totals.map(|(_, total)| total).sum::<IBig>());
        Tally::Weight { total, is_solvable }
    })
}

fn difference(a: &ShareLine, b: &ShareLine) -> Option<&'static str> {
    let differences = [
        (a.input != b.input, "puzzle"),
        (a.question != b.question, "question"),
        (a.parts != b.parts, "number of parts"),
        (a.plan != b.plan, "plan (another version of gridwit, or --method)"),
    ];
    differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
}

/// The numbers from 1 to `last` that the ascending `present` lacks, as in "2, 5-9".
fn gaps(present: impl Iterator<Item = u64>, last: u64) -> Option<String> {
    let (mut runs, mut next) = (Vec::new(), 1);
    for number in present.map(u128::from).chain([u128::from(last) + 1]) {
        match number.saturating_sub(next) {
            0 => {}
            1 => runs.push(next.to_string()),
            _ => runs.push(format!("{next}-{}", number - 1)),
        }
        next = number + 1;
    }
    (!runs.is_empty()).then(|| runs.join(", "))
}
