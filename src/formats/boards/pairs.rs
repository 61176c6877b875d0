//! A row's name and a column's name on each line, and perhaps a weight.

use rustc_hash::{FxHashMap, FxHashSet};

use super::input::Input;
use super::model::{Board, Cells, Style, SymbolId, Symbols};
use super::names;
use super::number::Number;
use super::records::{Records, Separator};
use super::table;
use crate::base::reason::{counted, quoted};
use crate::formats::text;
use crate::formats::text::MOST_TITLE_LINES;
use crate::{Cell, NamedLines, ReadError};

/// What people put above the two columns of such a list.
const HEADINGS: &str = "row col column from to source target left right u v giver receiver name person worker task job shift student project employee staff day date slot role who what";

struct Line {
    offset: usize,
    follows_gap: bool,
    /// Whether a separator follows its last filled cell.
    ends_empty: bool,
    cells: Vec<(usize, String)>,
}

pub(super) fn read(input: &Input<'_>) -> Result<Board, ReadError> {
    let is_pair = |cells: &&Vec<String>| {
        (2..=3).contains(&cells.iter().filter(|cell| !cell.is_empty()).count())
    };
    // Names often hold spaces, so any other separator that most lines have comes first.
    let (separator, _) = Separator::best(input, |separator, records| {
        let pairs = records.iter().filter(is_pair).count();
        (separator != Separator::Spaces && 2 * pairs >= records.len(), pairs)
    });
    let lines = read_lines(input, separator)?;
    let lines = &lines[first_pair(input, &lines)..];
    let start = lines.first().ok_or_else(|| input.nothing_here())?.offset;

    let parse =
        if separator == Separator::COMMA { Number::parse } else { Number::parse_with_comma };
    let (mut rows, mut columns, mut symbols) =
        (Numbering::default(), Numbering::default(), Symbols::default());
    let mut listed = FxHashMap::<Cell, SymbolId>::default();
    let has_values = lines.iter().any(|line| line.cells.len() == 3);
    for Line { offset, cells, ends_empty, .. } in lines {
        let (row, column, (place, weight)) = match &cells[..] {
            [row, column] if has_values && *ends_empty => match input.options.changes_symbols() {
                true => (row, column, (*offset, "")),
                false => {
                    let message = "this pair has an empty value, where others have one; write 1 to allow it, or 0 to leave it out";
                    return Err(input.error(*offset, message));
                }
            },
            [row, column] => (row, column, (*offset, "1")),
            [row, column, (place, weight)] => (row, column, (*place, weight.as_str())),
            _ => {
                let found = counted(cells.len(), "cell");
                let message = format!(
                    "this line has {found}; expected two names and perhaps a weight, with commas between them if names hold spaces"
                );
                return Err(input.error(*offset, message));
            }
        };
        let cell = Cell::new(rows.number(input, row)?, columns.number(input, column)?);
        input.check_size(*offset, rows.names.len(), columns.names.len())?;
        let id = symbols.intern(weight, place, parse);
        let differs = |earlier| {
            symbols.text(earlier) != weight
                && symbols.number(id).is_none_or(|new| symbols.number(earlier) != Some(new))
        };
        if listed.insert(cell, id).is_some_and(differs) {
            return Err(input.error(
                *offset,
                "this pair stands above too, with another weight; expected each pair once",
            ));
        }
    }
    let mut listed: Vec<_> = listed.into_iter().collect();
    listed.sort_unstable();
    let cells = Cells::Sparse { listed, background: symbols.push_absent(start) };
    let board =
        Board::new(Style::Table, (rows.names.len(), columns.names.len()), cells, symbols, start);
    table::check_decimal_marks(&board, input)?;
    Ok(Board { row_names: Some(rows.names), column_names: Some(columns.names), ..board })
}

/// Without comments, empty rows, empty cells at a line's end, and an arrow between the names.
fn read_lines(input: &Input<'_>, separator: Separator) -> Result<Vec<Line>, ReadError> {
    let (mut records, mut lines, mut follows_blank) =
        (Records::new(input, separator), Vec::new(), false);
    while let Some(record) = records.next()? {
        let mut cells = record.cells();
        let ends_empty = cells.last().is_some_and(|(_, text)| text.is_empty());
        while cells.pop_if(|(_, text)| text.is_empty()).is_some() {}
        if cells.get(1).is_some_and(|(_, text)| text == "->") {
            cells.remove(1);
        }
        let follows_gap =
            std::mem::replace(&mut follows_blank, cells.is_empty()) || record.follows_gap;
        let is_comment = |text: &str| matches!(text.split(' ').next(), Some("#" | "%" | "//"));
        if cells.first().is_some_and(|(_, text)| !is_comment(text)) {
            lines.push(Line { offset: record.offset, follows_gap, ends_empty, cells });
        }
    }
    Ok(lines)
}

/// Passes over the titles and the heading.
fn first_pair(input: &Input<'_>, lines: &[Line]) -> usize {
    let is_weight =
        |text: &str| table::is_value(text, input.options) || input.options.mentions(text);
    let is_pair = |line: &Line| match &line.cells[..] {
        [_, _] => true,
        [_, _, (_, weight)] => is_weight(weight),
        _ => false,
    };
    let mut first = lines.iter().take(MOST_TITLE_LINES).position(is_pair).unwrap_or(0);
    if let [top, rest @ ..] = &lines[first..]
        && is_pair(top)
        && let Some(next) = rest.first()
    {
        let is_new = |side: usize| {
            rest.iter()
                .all(|line| line.cells.get(side).is_none_or(|cell| cell.1 != top.cells[side].1))
        };
        let is_usual =
            |side: usize| HEADINGS.split(' ').any(|word| word == text::key(&top.cells[side].1));
        let names_recur = || {
            let mut seen = FxHashSet::default();
            let mut names = rest.iter().flat_map(|line| line.cells.iter().take(2).enumerate());
            names.any(|(side, (_, name))| !seen.insert((side, name)))
        };
        let stands_alone = is_new(0) && is_new(1);
        match input.options.names {
            Some(NamedLines::Columns | NamedLines::Both) if first == 0 => return 1,
            None if stands_alone && is_usual(0) && is_usual(1) => first += 1,
            None if stands_alone && (next.follows_gap || names_recur()) => {
                input.warn(
                    top.offset,
                    "read this line as a pair; if it is a heading, pass --names columns",
                );
            }
            _ => {}
        }
    }
    if let Some(last) = first.checked_sub(1) {
        input.warn_of_run(lines[0].offset, lines[last].offset, "skipped text above the pairs");
    }
    first
}

/// Numbers names in the order in which they first appear.
#[derive(Default)]
struct Numbering {
    names: Vec<String>,
    numbers: FxHashMap<String, usize>,
    by_key: FxHashMap<String, usize>,
}

impl Numbering {
    fn number(
        &mut self,
        input: &Input<'_>,
        (offset, name): &(usize, String),
    ) -> Result<usize, ReadError> {
        if let Some(&known) =
            self.numbers.get(name).or_else(|| self.numbers.get(&names::composed(name)))
        {
            return Ok(known);
        }
        names::check_encoding(input, *offset, name)?;
        if name.is_empty() {
            return Err(input.error(*offset, "this cell is empty; expected a name"));
        }
        let (name, number) = (names::composed(name), self.names.len());
        if let Some(alike) = self.by_key.insert(text::key(&name), number) {
            let message = format!(
                "{} and {} are read as two different names",
                quoted(&self.names[alike]),
                quoted(&name)
            );
            input.warn(*offset, &message);
        }
        self.numbers.insert(name.clone(), number);
        self.names.push(name);
        Ok(number)
    }
}
