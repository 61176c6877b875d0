//! A list of people for a draw, in which rows give and columns receive. Nobody gives to themselves,
//! within their group, or to anyone whom they exclude.

mod columns;
mod groups;
mod rows;

use rustc_hash::FxHashMap;

use super::input::Input;
use super::model::{Board, Cells, Style, Symbols};
use super::names;
use super::number::Number;
use crate::ReadError;
use crate::base::reason::quoted;
use crate::formats::text;
use columns::Headings;
use rows::{Entry, Person, is_nothing};

/// Whether the input has a column `name` and is no table of values.
pub(super) fn is_list(input: &Input<'_>) -> bool {
    Headings::find(input).is_some_and(|headings| headings.are_of_list)
}

/// Whether the input has a column `name`, whatever stands beside it.
pub(super) fn has_heading(input: &Input<'_>) -> bool {
    Headings::find(input).is_some()
}

pub(super) fn read(input: &Input<'_>) -> Result<Board, ReadError> {
    let people = rows::read(input)?;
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
    for (giver, person) in people.iter().enumerate() {
        cells[giver * size + giver] = barred;
        for entry in &person.excluded {
            for receiver in excluded(input, entry, &numbers, &people)? {
                cells[giver * size + receiver] = barred;
            }
        }
    }
    for members in groups::members(input, &people, &numbers)? {
        for giver in &members {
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
    let is_meant = |name: &&str| find(name).is_some() || !is_nothing(name);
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
