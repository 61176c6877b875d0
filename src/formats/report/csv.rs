//! Records as one table for a spreadsheet: a row for each cell of a solution or of the odds, or
//! for each size, or else one row. Everything is numbered from 1.

use std::borrow::Cow;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::json::{Record, Rows, SolutionField, Verdict};
use super::odds::{CellShare, Decimals, open_cells};
use crate::base::name::printable;
use crate::{Case, Cell, PuzzleKind};

/// What a table holds, which decides its columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// Paths, placements and assemblies.
    Solutions,
    /// Assemblies, in which some pieces may have been replaced.
    Repairs,
    /// The T or k that have a solution.
    Sizes,
    /// Exact odds.
    Odds,
    /// Odds with their intervals.
    EstimatedOdds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    File,
    Case,
    Answer,
    Size,
    Solution,
    Step,
    Row,
    Column,
    Piece,
    Turns,
    Replacement,
    Odds,
    Low,
    High,
    Count,
    Reason,
}

const HEADINGS: [(Field, &str); 16] = [
    (Field::File, "file"),
    (Field::Case, "case"),
    (Field::Answer, "answer"),
    (Field::Size, "size"),
    (Field::Solution, "solution"),
    (Field::Step, "step"),
    (Field::Row, "row"),
    (Field::Column, "column"),
    (Field::Piece, "piece"),
    (Field::Turns, "turns"),
    (Field::Replacement, "replaced_by"),
    (Field::Odds, "odds"),
    (Field::Low, "low"),
    (Field::High, "high"),
    (Field::Count, "count"),
    (Field::Reason, "reason"),
];

/// What differs between the rows of one record.
#[derive(Default)]
struct Row<'a> {
    cell: Option<Cell>,
    size: Option<usize>,
    /// In place of the record's.
    answer: Option<Verdict>,
    step: Option<usize>,
    piece: Option<usize>,
    turns: Option<usize>,
    replacement: Option<&'a str>,
    odds: Option<CellShare<'a>>,
}

/// Writes the records of one run under one header.
pub struct CsvTable {
    topic: Topic,
    has_several_files: bool,
    /// Empty until the header has been written.
    fields: Vec<Field>,
    /// The solutions of the current case so far.
    solutions: u64,
}

impl CsvTable {
    /// Several files may hold different puzzles, so they get the columns of all.
    pub fn new(topic: Topic, has_several_files: bool) -> CsvTable {
        CsvTable { topic, has_several_files, fields: Vec::new(), solutions: 0 }
    }

    /// Numbers the solutions from 1 again.
    pub fn start_case(&mut self) {
        self.solutions = 0;
    }

    /// Writes the rows of a record about `case`, after the header if they are the first.
    pub fn write(&mut self, case: &Case, record: &Record<'_>, out: impl Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        if self.fields.is_empty() {
            let columns = HEADINGS.into_iter().filter(|&(field, _)| self.has(field, case.kind()));
            let headings: Vec<_>;
            (self.fields, headings) = columns.unzip();
            writer.write_record(headings)?;
        }
        self.solutions += u64::from(record.solution.is_some());
        let mut rows = rows_of(case, record).peekable();
        let lone_row = rows.peek().is_none().then(Row::default);
        let (mut decimals, mut text) = (Decimals::default(), String::new());
        for row in rows.chain(lone_row) {
            for &field in &self.fields {
                text.clear();
                self.spell(field, record, &row, &mut decimals, &mut text);
                writer.write_field(&text)?;
            }
            writer.write_record(None::<&[u8]>)?;
        }
        writer.flush()
    }

    fn has(&self, field: Field, puzzle: PuzzleKind) -> bool {
        let is_of_odds = matches!(self.topic, Topic::Odds | Topic::EstimatedOdds);
        let solves = |kind| match self.topic {
            Topic::Solutions => self.has_several_files || puzzle == kind,
            _ => self.topic == Topic::Repairs && kind == PuzzleKind::Jigsaw,
        };
        match field {
            Field::File => self.has_several_files,
            Field::Case | Field::Answer | Field::Reason => true,
            Field::Row | Field::Column => self.topic != Topic::Sizes,
            Field::Size => self.topic == Topic::Sizes,
            Field::Solution => self.topic == Topic::Solutions,
            Field::Step => solves(PuzzleKind::Maze),
            Field::Piece | Field::Turns => solves(PuzzleKind::Jigsaw),
            Field::Replacement => self.topic == Topic::Repairs,
            Field::Odds => is_of_odds,
            Field::Low | Field::High => self.topic == Topic::EstimatedOdds,
            Field::Count => self.topic == Topic::Odds,
        }
    }

    /// Appends a field to `text`, or gives `None` if the row has no such value.
    fn spell<'a>(
        &self,
        field: Field,
        record: &Record<'_>,
        row: &Row<'a>,
        decimals: &mut Decimals<'a>,
        text: &mut String,
    ) -> Option<()> {
        let interval = || row.odds.map(|odds| odds.interval.unwrap_or((odds.share, odds.share)));
        let mut digits = itoa::Buffer::new();
        let share = |share: f64| Cow::Owned(serde_json::Value::from(share).to_string());
        let value: Cow<'_, str> = match field {
            Field::File => inert(record.file?),
            Field::Case => digits.format(record.case).into(),
            Field::Answer => match row.answer.or(record.answer)? {
                Verdict::Yes => "yes".into(),
                Verdict::No => "no".into(),
                Verdict::Unknown => "unknown".into(),
            },
            Field::Solution => {
                digits.format(record.solution.as_ref().and(Some(self.solutions))?).into()
            }
            Field::Size => digits.format(row.size?).into(),
            Field::Step => digits.format(row.step?).into(),
            Field::Row => name_or_number(record.row_names, row.cell?.row, &mut digits),
            Field::Column => name_or_number(record.column_names, row.cell?.column, &mut digits),
            Field::Piece => digits.format(row.piece? + 1).into(),
            Field::Turns => digits.format(row.turns?).into(),
            Field::Replacement => row.replacement?.into(),
            Field::Odds => share(row.odds?.share),
            Field::Low => share(interval()?.0),
            Field::High => share(interval()?.1),
            Field::Count => match row.odds?.count {
                Some(count) => decimals.of(count).into(),
                None => record.count.as_ref().and(Some("0"))?.into(),
            },
            Field::Reason if matches!(row.answer, Some(Verdict::Yes)) => return None,
            // The rows of a repair have one reason, which stands in the first.
            Field::Reason if row.cell.is_some_and(|cell| cell != Cell::new(0, 0)) => return None,
            Field::Reason => inert(record.reason.as_ref()?.message),
        };
        text.push_str(&value);
        Some(())
    }
}

fn name_or_number<'a>(
    names: Option<&'a [String]>,
    line: usize,
    digits: &'a mut itoa::Buffer,
) -> Cow<'a, str> {
    match names {
        Some(names) => inert(&names[line]),
        None => digits.format(line + 1).into(),
    }
}

fn rows_of<'a>(case: &'a Case, record: &'a Record<'a>) -> Box<dyn Iterator<Item = Row<'a>> + 'a> {
    match (&record.solution, &record.repaired, &record.uses) {
        (Some(SolutionField::Cells(cells)), ..) => {
            let is_path = case.kind() == PuzzleKind::Maze;
            Box::new(cells.0.iter().enumerate().map(move |(step, &cell)| Row {
                cell: Some(cell),
                step: is_path.then_some(step),
                ..Row::default()
            }))
        }
        (Some(SolutionField::Pieces(Rows(pieces, columns))), ..)
        | (_, Some(Rows(pieces, columns)), _) => {
            let replacements = record.replace.iter().flatten();
            let replacements: FxHashMap<_, _> =
                replacements.map(|replacement| (replacement.piece, &*replacement.with)).collect();
            Box::new(pieces.iter().enumerate().map(move |(place, piece)| Row {
                cell: Some(Cell::new(place / columns, place % columns)),
                piece: Some(*piece),
                turns: Some(record.turns.as_ref().map_or(0, |turns| turns.0[place].into())),
                replacement: replacements.get(piece).copied(),
                ..Row::default()
            }))
        }
        (.., Some(uses)) if uses.0.is_solvable() => {
            Box::new(open_cells(case, uses.0).map(|(cell, odds)| {
                let unused = CellShare { cell, count: None, share: 0.0, interval: None };
                Row { cell: Some(cell), odds: Some(odds.unwrap_or(unused)), ..Row::default() }
            }))
        }
        _ => {
            let rows = |sizes: Option<&'a [usize]>, answer| {
                let row =
                    move |&size| Row { size: Some(size), answer: Some(answer), ..Row::default() };
                sizes.unwrap_or_default().iter().map(row)
            };
            Box::new(
                rows(record.sizes, Verdict::Yes).chain(rows(record.undecided, Verdict::Unknown)),
            )
        }
    }
}

/// `text` made printable, with an apostrophe wherever a spreadsheet could start a formula: at the
/// start, and after a semicolon, where some regional settings split a line.
pub fn inert(text: &str) -> Cow<'_, str> {
    const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let is_formula = |part: &str| {
        let is_padding = |character: char| character.is_whitespace() || character == '"';
        part.trim_start_matches(is_padding).starts_with(FORMULA_SIGNS)
    };
    let text = printable(text);
    if !text.split(';').any(is_formula) {
        return text;
    }
    let guard = |part| [if is_formula(part) { "'" } else { "" }, part];
    text.split_inclusive(';').flat_map(guard).collect()
}
