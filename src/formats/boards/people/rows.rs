//! The rows of a list of people, without the titles, comments and notes around them.

use rustc_hash::FxHashSet;

use super::columns::{Column, Headings};
use crate::ReadError;
use crate::base::reason::quoted;
use crate::formats::boards::input::Input;
use crate::formats::boards::names;
use crate::formats::boards::records::{Records, Separator};
use crate::formats::text;

/// The byte of the input at which a cell starts, and its text.
pub(super) type Entry = (usize, String);

#[derive(Default)]
pub(super) struct Person {
    pub(super) name: Entry,
    pub(super) groups: Vec<Entry>,
    pub(super) excluded: Vec<Entry>,
    /// The filled cells in ignored columns, each with its column.
    ignored: Vec<(usize, String)>,
    /// Whether an empty row stands above.
    follows_gap: bool,
}

/// Whether `text` is what people type in a cell that they mean to leave empty.
pub(super) fn is_nothing(text: &str) -> bool {
    let words = ["", "-", "--", "none", "n/a", "na", "#n/a", "null", "nan", "nobody", "no one"];
    words.contains(&text::key(text).as_str())
}

pub(super) fn read(input: &Input<'_>) -> Result<Vec<Person>, ReadError> {
    let (headings, mut records) = headings(input)?;
    let columns = meanings(input, &headings)?;

    let keys = |cells: &[Entry]| cells.iter().map(|cell| text::key(&cell.1)).collect::<Vec<_>>();
    let (heading_keys, mut people, mut follows_blank) = (keys(&headings), Vec::new(), false);
    while let Some(record) = records.next()? {
        let cells = record.cells();
        let is_blank = cells.iter().all(|(_, text)| text.is_empty());
        let follows_gap = std::mem::replace(&mut follows_blank, is_blank) || record.follows_gap;
        if is_blank || keys(&cells) == heading_keys {
            continue;
        }
        if cells[0].1.starts_with("# ") {
            input.warn(record.offset, "skipped a comment");
            continue;
        }
        people.push(Person { follows_gap, ..person(input, cells, &headings, &columns)? });
        input.check_size(record.offset, people.len(), people.len())?;
    }
    remove_notes(input, &mut people);
    check_ignored_columns(input, &people, &headings)?;
    Ok(people)
}

/// The headings, and the records below them. A list of nothing but names needs none.
fn headings<'a>(input: &'a Input<'a>) -> Result<(Vec<Entry>, Records<'a>), ReadError> {
    let Some(Headings { separator, record: titles, .. }) = Headings::find(input) else {
        let expected = "found no heading `name`; expected one name on each line, or the columns `name`, and `group` or `excluded` or both";
        return match input.text.find([',', ';', '\t', '|']) {
            Some(separator) => Err(input.error(separator, expected)),
            None => Ok((vec![(0, "name".to_owned())], Records::new(input, Separator::Byte(b',')))),
        };
    };
    let mut records = Records::new(input, separator);
    let mut skipped = Vec::new();
    for _ in 0..titles {
        skipped.extend(records.next()?.iter().flat_map(|record| record.cells()));
    }
    skipped.retain(|(_, text)| !text.is_empty());
    if let (Some(first), Some(last)) = (skipped.first(), skipped.last()) {
        input.warn_of_run(first.0, last.0, "skipped text above the list");
    }
    Ok((records.next()?.map(|record| record.cells()).unwrap_or_default(), records))
}

/// Refuses a heading that looks meant as a rule, and warns of those that are ignored.
fn meanings(input: &Input<'_>, headings: &[Entry]) -> Result<Vec<Column>, ReadError> {
    let mut columns = Vec::new();
    for entry @ (offset, heading) in headings {
        let (column, name) = (Column::of(heading), quoted(heading));
        match column {
            Column::Unclear => return Err(unclear_rule(input, entry)),
            Column::Name if columns.contains(&column) => {
                let message = format!("{name} is a second column of names; expected one");
                return Err(input.error(*offset, message));
            }
            Column::Other if !heading.is_empty() => {
                input.warn(*offset, &format!("ignored the column {name}"))
            }
            _ => {}
        }
        columns.push(column);
    }
    Ok(columns)
}

fn unclear_rule(input: &Input<'_>, (offset, heading): &Entry) -> ReadError {
    let mend = "name it `group` or `excluded` to apply it, or `notes` to ignore it";
    input.error(*offset, format!("the column {} looks like a rule; {mend}", quoted(heading)))
}

/// `cells` is not empty.
fn person(
    input: &Input<'_>,
    cells: Vec<Entry>,
    headings: &[Entry],
    columns: &[Column],
) -> Result<Person, ReadError> {
    let last = headings.iter().rposition(|(_, heading)| !heading.is_empty()).unwrap_or(0);
    let (start, mut person) = (cells[0].0, Person::default());
    let filled = cells.into_iter().enumerate().filter(|(_, (_, text))| !text.is_empty());
    for (index, (offset, text)) in filled {
        // Several exclusions without quotes around them run on into further cells.
        let column = columns[index.min(last)];
        let is_stray = index > last && column != Column::Excluded
            || index < last && headings[index].1.is_empty() && index > 0;
        if is_stray {
            let mend = "give its column one, or put quotes around a cell that holds the separator";
            let message = format!("{} stands under no heading; {mend}", quoted(&text));
            return Err(input.error(offset, message));
        }
        if column != Column::Other {
            names::check_encoding(input, offset, &text)?;
        }
        match column {
            Column::Name => person.name = (offset, text),
            Column::Group => person.groups.push((offset, text)),
            Column::Excluded => person.excluded.push((offset, text)),
            Column::Unclear | Column::Other => person.ignored.push((index, text)),
        }
    }
    match person.name.1.is_empty() {
        true => Err(input.error(start, "this row has no name; expected one for each person")),
        false => Ok(person),
    }
}

/// Removes the last rows while they are totals or notes, and warns of one that could be a note.
fn remove_notes(input: &Input<'_>, people: &mut Vec<Person>) {
    let is_bare = |row: &Person| row.groups.is_empty() && row.excluded.is_empty();
    let is_note = |row: &mut Person| {
        let name = &row.name.1;
        names::is_total(name) || names::is_note(name) && (row.follows_gap || is_bare(row))
    };
    while let Some(note) = people.pop_if(is_note) {
        input.warn(note.name.0, "skipped text below the list");
    }
    if let Some(last @ Person { name: (offset, name), follows_gap: true, .. }) = people.last()
        && is_bare(last)
        && name.contains(' ')
    {
        let mend = "remove the line if it is a note";
        input.warn(*offset, &format!("read {} as a person; {mend}", quoted(name)));
    }
}

/// Refuses a column that holds nothing but other people's names, such as last year's draw.
fn check_ignored_columns(
    input: &Input<'_>,
    people: &[Person],
    headings: &[Entry],
) -> Result<(), ReadError> {
    let known: FxHashSet<String> = people.iter().map(|person| text::key(&person.name.1)).collect();
    // For each column: whether it has a name, and whether it has anything else.
    let mut holds = vec![(false, false); headings.len()];
    for person in people {
        for (column, text) in &person.ignored {
            let key = text::key(text);
            let is_name = known.contains(&key) && key != text::key(&person.name.1);
            holds[*column].0 |= is_name;
            holds[*column].1 |= !is_name && !is_nothing(text);
        }
    }
    let is_rule = |(heading, holds): &(&Entry, (bool, bool))| {
        *holds == (true, false) && !heading.1.is_empty() && !names::is_of_remarks(&heading.1)
    };
    let rule = headings.iter().zip(holds).find(is_rule);
    rule.map_or(Ok(()), |(heading, _)| Err(unclear_rule(input, heading)))
}
