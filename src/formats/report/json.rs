//! The schema of the JSON output: one [`Record`] a line.
//!
//! Cases are numbered from 1; rows, columns and pieces from 0. Counts are decimal strings. A field
//! that a release has printed keeps its name and meaning.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::odds::{CellShare, Decimals, OddsTable};
use crate::base::name::printable;
use crate::engine::Tally;
use crate::puzzles::any::Solution;
use crate::{
    Assembly, Case, Cell, Count, Estimate, Evidence, GiftRule, Reason, Repair, SolvableSizes,
    TotalWeight, Weight,
};

/// One result. Fields appear in this order, and those that are `None` are left out.
#[derive(Default, Serialize)]
pub struct Record<'a> {
    /// The number of the case in its file.
    pub case: u64,
    /// `jigsaw`, `maze` or `rooks`.
    pub puzzle: &'a str,
    /// `no-mutual` or `one-chain`, if the board has a rule for gifts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<&'a str>,
    /// Absent for standard input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    /// Whether there is a solution. In all records but those of `check`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Verdict>,
    /// Whether odds or a count are exact, and not estimated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<bool>,
    /// The chance that the intervals of an estimate hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,

    /// Every T or k that is known to have a solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sizes: Option<&'a [usize]>,
    /// Those that a limit left open, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undecided: Option<&'a [usize]>,
    /// The length of a longest or shortest path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<usize>,
    /// The length that provably no path betters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<usize>,
    /// Whether `steps` meets `bound`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved: Option<bool>,
    /// A path, a placement or an assembly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<SolutionField<'a>>,

    /// The number of solutions or their exact total weight, or the number that `list` printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<Decimal<&'a dyn Display>>,
    /// An object from each size to its count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts: Option<BTreeMap<usize, Decimal<&'a dyn Display>>>,
    /// A total of real or complex weights: a number, or `[real, imaginary]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<ValueField<'a>>,
    /// How far rounding may have moved it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<f64>,
    /// An object from each size to such a total.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<BTreeMap<usize, ValueField<'a>>>,
    /// An object from each size to the error of its total.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub errors: Option<BTreeMap<usize, f64>>,
    /// An estimated count, such as `5.7414e34`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<String>,
    /// The low end of its interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub low: Option<String>,
    /// The high end of its interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub high: Option<String>,
    /// The odds of each cell that a solution may use.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<Uses<'a>>,
    /// Whether `list` printed every solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// Whether the two counts of `--verify` agree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified: Option<bool>,
    /// The result of `check`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valid: Option<bool>,
    /// Why there is no solution, why work stopped, or why a claimed solution is invalid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<ReasonField<'a>>,

    /// The pieces that a repair replaces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replace: Option<Vec<Replacement>>,
    /// Whether their number is proved least.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least: Option<bool>,
    /// How many replacements are certainly needed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<usize>,
    /// The assembly after the repair.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repaired: Option<Rows<'a, usize>>,
    /// The clockwise quarter turns of the pieces in `solution` or `repaired`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns: Option<Rows<'a, u8>>,

    /// The name of each row, if the board has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row_names: Option<&'a [String]>,
    /// The name of each column, if the board has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column_names: Option<&'a [String]>,
}

/// The value of `answer`.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Yes,
    No,
    Unknown,
}

/// The value of `solution`.
#[derive(Serialize)]
#[serde(untagged)]
pub enum SolutionField<'a> {
    Cells(Cells<'a>),
    Pieces(Rows<'a, usize>),
}

/// The value of `reason`: its `kind`, its `message`, and each piece of evidence as a further field.
#[derive(Serialize)]
pub struct ReasonField<'a> {
    kind: &'a str,
    pub(super) message: &'a str,
    #[serde(flatten, serialize_with = "evidence_fields")]
    evidence: &'a Reason,
}

#[derive(Serialize)]
#[serde(untagged)]
enum EvidenceField<'a> {
    Number(u64),
    Numbers(&'a [u64]),
    Cells(Cells<'a>),
    Text(&'a str),
}

/// One item of `replace`.
#[derive(Serialize)]
pub struct Replacement {
    pub(super) piece: usize,
    pub(super) with: String,
}

/// The value of `uses`.
pub struct Uses<'a>(pub(super) &'a dyn OddsTable);

/// One item of `uses`.
#[derive(Serialize)]
struct Use<'a> {
    cell: (usize, usize),
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<&'a str>,
    odds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    low: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    high: Option<f64>,
}

/// An array of `[row, column]`.
pub struct Cells<'a>(pub(super) &'a [Cell]);

/// An array of rows, from their items and the number in each row.
pub struct Rows<'a, T>(pub(super) &'a [T], pub(super) usize);

/// A number as a string, since many readers of JSON round long numbers.
pub struct Decimal<T>(T);

/// The value of `value`.
pub struct ValueField<'a>(&'a Weight);

impl<'a> Record<'a> {
    /// Says only whether there is a solution; `None` is unknown.
    pub fn answer(is_solvable: Option<bool>) -> Record<'a> {
        let verdict = |yes| if yes { Verdict::Yes } else { Verdict::No };
        Record { answer: Some(is_solvable.map_or(Verdict::Unknown, verdict)), ..Record::default() }
    }

    /// A YES with its solution.
    #[inline]
    pub fn solved(solution: &'a Solution<'_>) -> Record<'a> {
        let (solution, turns) = match solution {
            Solution::Cells(cells) => (SolutionField::Cells(Cells(cells)), None),
            Solution::Assembly(assembly, columns) => {
                let (pieces, turns) = rows_of(assembly, *columns);
                (SolutionField::Pieces(pieces), turns)
            }
        };
        Record { solution: Some(solution), turns, ..Record::answer(Some(true)) }
    }

    /// The sizes that have a solution.
    pub fn sized(found: &'a SolvableSizes) -> Record<'a> {
        let (sizes, stop) = (found.sizes(), found.stop());
        let is_known = !sizes.is_empty() || stop.is_none();
        let record = Record::answer(is_known.then_some(!sizes.is_empty()));
        Record { sizes: Some(sizes), undecided: stop.map(|_| found.undecided()), ..record }
            .because(stop.map(|stop| stop.reason()))
    }

    /// The answer to a counting question.
    pub fn counted(tally: &'a Tally) -> Record<'a> {
        match tally {
            Tally::One(count) => Record::answer(Some(!count.is_zero())).with_count(count),
            Tally::BySize(counts) => {
                let record = Record::answer(Some(!counts.is_empty()));
                let counts = counts.iter().map(|(size, count)| (size, Decimal(count as _)));
                Record { counts: Some(counts.collect()), ..record }
            }
            Tally::Weight { total, is_solvable } => {
                let (record, value) = (Record::answer(Some(*is_solvable)), total.value());
                match value {
                    Weight::Whole(_) => Record { count: Some(Decimal(value)), ..record },
                    _ => Record {
                        value: Some(ValueField(value)),
                        error: Some(total.error()),
                        ..record
                    },
                }
            }
            Tally::WeightsBySize(totals) => Record::weighed_by_size(totals),
        }
    }

    fn weighed_by_size(totals: &'a [(usize, TotalWeight)]) -> Record<'a> {
        let record = Record::answer(Some(!totals.is_empty()));
        if totals.iter().all(|(_, total)| total.value().as_whole().is_some()) {
            let counts = totals.iter().map(|(size, total)| (*size, Decimal(total as _)));
            return Record { counts: Some(counts.collect()), ..record };
        }
        let values = totals.iter().map(|(size, total)| (*size, ValueField(total.value())));
        let errors = totals.iter().map(|(size, total)| (*size, total.error()));
        Record { values: Some(values.collect()), errors: Some(errors.collect()), ..record }
    }

    /// An estimated count. Only one that is exact gets the field `count` too.
    pub fn estimated(estimate: &'a Estimate) -> Record<'a> {
        let ([low, value, high], exact) = (estimate.written().map(Some), estimate.exact());
        Record {
            exact: Some(exact.is_some()),
            confidence: exact.is_none().then(|| estimate.confidence()),
            count: exact.map(|count| Decimal(count as _)),
            estimate: value,
            low,
            high,
            ..Record::answer(Some(!estimate.value().is_zero()))
        }
    }

    /// The odds of a board's cells.
    pub fn odds(odds: &'a dyn OddsTable) -> Record<'a> {
        Record {
            exact: Some(odds.confidence().is_none()),
            confidence: odds.confidence(),
            count: odds.total().map(|count| Decimal(count as _)),
            uses: Some(Uses(odds)),
            ..Record::answer(Some(odds.is_solvable()))
        }
    }

    /// Says which case this is about: its `number` in its `file`, its puzzle and its names.
    #[must_use]
    #[inline]
    pub fn about(self, case: &'a Case, number: u64, file: Option<&'a str>) -> Record<'a> {
        let [row_names, column_names] = case.names();
        let (puzzle, rule) = (case.kind().name(), case.gift_rule().map(GiftRule::name));
        Record { case: number, puzzle, rule, file, row_names, column_names, ..self }
    }

    /// A NO with the repair of a jigsaw that has so many columns.
    pub fn repaired(repair: &'a Repair, columns: usize) -> Record<'a> {
        let replace = repair.replacements().map(|(piece, with)| Replacement { piece, with });
        let (pieces, turns) = rows_of(repair.assembly(), columns);
        Record {
            replace: Some(replace.collect()),
            least: Some(repair.is_least()),
            lower_bound: Some(repair.lower_bound()),
            repaired: Some(pieces),
            turns,
            ..Record::answer(Some(false))
        }
    }

    /// Sets `count`.
    #[must_use]
    pub fn with_count(self, count: &'a Count) -> Record<'a> {
        Record { count: Some(Decimal(count)), ..self }
    }

    /// Sets `reason`, if there is one.
    #[must_use]
    pub fn because(self, reason: impl Into<Option<&'a Reason>>) -> Record<'a> {
        let field = |reason: &'a Reason| ReasonField {
            kind: reason.kind(),
            message: reason.message(),
            evidence: reason,
        };
        Record { reason: reason.into().map(field), ..self }
    }

    /// Appends the record and a line end.
    pub fn write(&self, out: &mut Vec<u8>) {
        self.write_to(out).expect("plain data is written to memory");
    }

    /// The same for a record that may be too long to hold in memory.
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        if self.row_names.or(self.column_names).is_some() {
            self.serialize(&mut serde_json::Serializer::with_formatter(&mut out, Printable))?;
        } else {
            serde_json::to_writer(&mut out, self)?;
        }
        out.write_all(b"\n")
    }
}

/// Also escapes the characters that JSON allows in a string, but that would act on a terminal.
struct Printable;

impl serde_json::ser::Formatter for Printable {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        out.write_all(printable(text).as_bytes())
    }
}

fn rows_of(assembly: &Assembly, columns: usize) -> (Rows<'_, usize>, Option<Rows<'_, u8>>) {
    (Rows(assembly.pieces(), columns), assembly.turns().map(|turns| Rows(turns, columns)))
}

fn evidence_fields<S: Serializer>(reason: &Reason, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(reason.evidence().map(|(name, evidence)| {
        let value = match evidence {
            Evidence::Number(number) => EvidenceField::Number(*number),
            Evidence::Numbers(numbers) => EvidenceField::Numbers(numbers),
            Evidence::Cells(cells) => EvidenceField::Cells(Cells(cells)),
            Evidence::Text(text) => EvidenceField::Text(text),
        };
        (name, value)
    }))
}

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|cell| (cell.row, cell.column)))
    }
}

impl Serialize for Uses<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut uses, mut decimals) = (serializer.serialize_seq(None)?, Decimals::default());
        for CellShare { cell, count, share, interval } in self.0.shares() {
            let (count, (low, high)) = (count.map(|count| decimals.of(count)), interval.unzip());
            let cell = (cell.row, cell.column);
            uses.serialize_element(&Use { cell, count, odds: share, low, high })?;
        }
        uses.end()
    }
}

impl<T: Serialize> Serialize for Rows<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.chunks(self.1))
    }
}

impl<T: Display> Serialize for Decimal<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl Serialize for ValueField<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Weight::Complex(real, imaginary) => [real, imaginary].serialize(serializer),
            real => real.parts()[0].serialize(serializer),
        }
    }
}
