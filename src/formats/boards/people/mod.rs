//! A list of people for a draw, in which rows give and columns receive. Nobody gives to themselves,
//! within their group, or to anyone whom they exclude.

mod columns;

use rustc_hash::FxHashMap;

use super::input::Input;
use super::model::{Board, Cells, Style, Symbols};
use super::names;
use super::number::Number;
use super::records::Records;
use crate::ReadError;
use crate::base::reason::quoted;
use crate::formats::text;
use columns::{Column, Headings};

/// What people type in a cell that they mean to leave empty.
const NOTHING: &[&str] =
    &["", "-", "--", "none", "n/a", "na", "#n/a", "null", "nan", "nobody", "no one"];

/// A cell's text, and the byte of the input at which it starts.
type Entry = (usize, String);

struct Person {
    name: Entry,
    groups: Vec<Entry>,
    excluded: Vec<Entry>,
}

/// Whether the input has a column `name` and is no table of values.
pub(super) fn is_list(input: &Input<'_>) -> bool {
    Headings::find(input).is_some_and(|headings| headings.are_of_list)
}

pub(super) fn read(input: &Input<'_>) -> Result<Board, ReadError> {
    let people = read_people(input)?;
    let first = people.first().ok_or_else(|| {
        input.error(input.text.len(), "the list holds nobody; expected a name on each line")
    })?;
    let (offset, size) = (first.name.0, people.len());
    let mut numbers = FxHashMap::default();
    for (number, Person { name: (offset, name), .. }) in people.iter().enumerate() {
        if let Some(earlier) = numbers.insert(text::key(name), number) {
            let line = input.line_at(people[earlier].name.0);
            return Err(input.error(
                *offset,
                format!(
                    "{} stands on line {line} too; expected a different name for each person",
                    quoted(name)
                ),
            ));
        }
    }

    let mut symbols = Symbols::default();
    let [barred, allowed] = ["0", "1"].map(|text| symbols.intern(text, offset, Number::parse));
    let mut cells = vec![allowed; size * size];
    let mut groups = FxHashMap::<String, Vec<usize>>::default();
    for (giver, person) in people.iter().enumerate() {
        cells[giver * size + giver] = barred;
        for (offset, group) in person
            .groups
            .iter()
            .flat_map(|(offset, text)| text.split(';').map(move |group| (offset, group)))
        {
            match text::key(group) {
                key if key.is_empty() => {}
                key if NOTHING.contains(&key.as_str()) => {
                    input.warn(*offset, &format!("read {} as no group", quoted(group)))
                }
                key => groups.entry(key).or_default().push(giver),
            }
        }
        for entry in &person.excluded {
            for receiver in excluded(input, entry, &numbers, &people)? {
                cells[giver * size + receiver] = barred;
            }
        }
    }
    for members in groups.values_mut() {
        members.dedup();
        for giver in members.iter() {
            members.iter().for_each(|receiver| cells[giver * size + receiver] = barred);
        }
    }
    let names: Vec<String> = people.iter().map(|person| names::composed(&person.name.1)).collect();
    let board = Board::new(Style::Table, (size, size), Cells::Dense(cells), symbols, offset);
    Ok(Board {
        row_names: Some(names.clone()),
        column_names: Some(names),
        is_gift_draw: true,
        ..board
    })
}

fn read_people(input: &Input<'_>) -> Result<Vec<Person>, ReadError> {
    let expected = "found no heading `name`; expected a list of people with the columns `name`, and `group` or `excluded` or both";
    let Headings { separator, record: titles, .. } =
        Headings::find(input).ok_or_else(|| input.error(0, expected))?;
    let mut records = Records::new(input, separator);
    let skipped: Vec<_> = (0..titles).filter_map(|_| Some(records.next()?.cells())).collect();
    let mut skipped = skipped.iter().flatten().filter(|(_, text)| !text.is_empty());
    if let Some(first) = skipped.next() {
        input.warn_of_run(
            first.0,
            skipped.next_back().unwrap_or(first).0,
            "skipped text above the list",
        );
    }
    let headings = records.next().map(|record| record.cells()).unwrap_or_default();
    let columns = meanings(input, &headings)?;
    let last = headings.iter().rposition(|(_, heading)| !heading.is_empty()).unwrap_or(0);

    let mut people = Vec::new();
    while let Some(record) = records.next() {
        let (mut name, mut groups, mut excluded) = (None, Vec::new(), Vec::new());
        let cells = record.cells();
        let is_repeated_heading =
            cells.iter().map(|cell| &cell.1).eq(headings.iter().map(|cell| &cell.1));
        if is_repeated_heading || cells.iter().all(|(_, text)| text.is_empty()) {
            continue;
        }
        for (index, (offset, text)) in
            cells.into_iter().enumerate().filter(|(_, cell)| !cell.1.is_empty())
        {
            // Several exclusions without quotes around them run on into further cells.
            let column = columns[index.min(last)];
            let is_stray = index > last && column != Column::Excluded
                || index < last && headings[index].1.is_empty() && index > 0;
            if is_stray {
                let message = format!(
                    "{} stands under no heading; give its column one, or put quotes around a cell that holds the separator",
                    quoted(&text)
                );
                return Err(input.error(offset, message));
            }
            if column != Column::Other {
                names::check_encoding(input, offset, &text)?;
            }
            match column {
                Column::Name => name = Some((offset, text)),
                Column::Group => groups.push((offset, text)),
                Column::Excluded => excluded.push((offset, text)),
                Column::Unclear | Column::Other => {}
            }
        }
        let name = name.ok_or_else(|| {
            input.error(record.offset, "this row has no name; expected one for each person")
        })?;
        people.push(Person { name, groups, excluded });
        input.check_size(record.offset, people.len(), people.len())?;
    }
    if let Some(total) = people.pop_if(|last| names::is_total(&last.name.1)) {
        input.warn(total.name.0, "skipped a row of totals");
    }
    Ok(people)
}

/// Refuses a heading that looks meant as a rule, and warns of those that are ignored.
fn meanings(input: &Input<'_>, headings: &[Entry]) -> Result<Vec<Column>, ReadError> {
    let mut columns = Vec::new();
    for (offset, heading) in headings {
        let (column, name) = (Column::of(heading), quoted(heading));
        match column {
            Column::Unclear => {
                let message = format!(
                    "the column {name} looks like a rule; name it `group` or `excluded` to apply it, or `notes` to ignore it"
                );
                return Err(input.error(*offset, message));
            }
            Column::Name if columns.contains(&column) => {
                return Err(input
                    .error(*offset, format!("{name} is a second column of names; expected one")));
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

/// The people whom one cell excludes. Commas separate them too, unless a name holds one.
fn excluded(
    input: &Input<'_>,
    (offset, text): &Entry,
    numbers: &FxHashMap<String, usize>,
    people: &[Person],
) -> Result<Vec<usize>, ReadError> {
    let find = |name: &str| numbers.get(&text::key(name)).copied();
    let split = |text, marks: &'static [char]| {
        str::split(text, if find(text).is_some() { &[] } else { marks })
    };
    let listed = split(text, &[';', '；', '\n']).flat_map(|part| split(part, &[',', '，', '、']));
    let is_meant =
        |name: &&str| find(name).is_some() || !NOTHING.contains(&text::key(name).as_str());
    let unknown = |name: &str| {
        let advice = nearest(name, people).map_or(
            "expected names from the column `name`, separated by `;`".to_owned(),
            |known| format!("did you mean {}?", quoted(known)),
        );
        input.error(*offset, format!("nobody is named {}; {advice}", quoted(name.trim())))
    };
    listed.filter(is_meant).map(|name| find(name).ok_or_else(|| unknown(name))).collect()
}

/// A name that differs from `name` by a slip or two.
fn nearest<'a>(name: &str, people: &'a [Person]) -> Option<&'a str> {
    const LONGEST: usize = 100;
    let names = people.iter().map(|person| person.name.1.as_str());
    let distance = |known: &str| strsim::osa_distance(&text::key(name), &text::key(known));
    let short = names.filter(|known| known.len().max(name.len()) <= LONGEST);
    short.min_by_key(|known| distance(known)).filter(|known| 3 * distance(known) <= known.len())
}
