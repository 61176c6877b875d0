//! Where the headings of a list of people are, and what they mean.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::formats::boards::input::Input;
use crate::formats::boards::records::Separator;
use crate::formats::boards::table;
use crate::formats::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Name,
    Group,
    Excluded,
    /// Looks meant as a rule, but not as one of ours.
    Unclear,
    Other,
}

const NAME: &[&str] = &["name", "names", "full name", "first name", "person", "participant"];
const GROUP: &[&str] = &["group", "groups", "family", "families", "household", "couple"];
const EXCLUDED: &[&str] = &["excluded", "exclude", "excludes", "exclusion", "exclusions"];
/// The starts of words that suggest a rule. Ignoring such a column would spoil a draw.
const RULE_STEMS: &[&str] = &[
    "exclu",
    "group",
    "famil",
    "house",
    "couple",
    "team",
    "partner",
    "spouse",
    "husband",
    "wife",
    "sibling",
    "avoid",
    "except",
    "forbid",
    "block",
    "black",
    "banned",
    "never",
    "cannot",
    "restrict",
    "constraint",
    "rule",
    "allow",
    "previous",
    "conflict",
];
const RULE_WORDS: &[&str] = &["not", "can't", "cant", "don't", "dont", "only", "must"];

impl Column {
    pub(super) fn of(heading: &str) -> Column {
        let key = &*key(heading);
        let suggests_rule = |word: &str| {
            RULE_WORDS.contains(&word) || RULE_STEMS.iter().any(|stem| word.starts_with(stem))
        };
        let is_misspelling_of = |known: &&str| {
            key.len() < 2 * known.len() && 4 * strsim::osa_distance(key, known) <= known.len()
        };
        match key {
            _ if NAME.contains(&key) => Column::Name,
            _ if GROUP.contains(&key) => Column::Group,
            _ if EXCLUDED.contains(&key) => Column::Excluded,
            _ if key.split([' ', '(', '/']).any(suggests_rule) => Column::Unclear,
            _ if key.contains("last year") => Column::Unclear,
            _ if GROUP.iter().chain(EXCLUDED).any(is_misspelling_of) => Column::Unclear,
            _ => Column::Other,
        }
    }

    fn is_rule(self) -> bool {
        matches!(self, Column::Group | Column::Excluded | Column::Unclear)
    }
}

/// The record that has a heading `name`.
pub(super) struct Headings {
    pub(super) separator: Separator,
    /// Its index.
    pub(super) record: usize,
    /// Whether what follows is a list of people rather than a table of values.
    pub(super) are_of_list: bool,
}

impl Headings {
    pub(super) fn find(input: &Input<'_>) -> Option<Headings> {
        let (separator, best) = Separator::best(input, |separator, records| {
            let is_name = |cell: &String| {
                cell.len() < 40 && cell.len() > 3 && NAME.contains(&key(cell).as_str())
            };
            let named = records.iter().enumerate().filter(|(_, cells)| cells.iter().any(is_name));
            let scores = named.filter_map(|(index, cells)| {
                let columns: Vec<Column> = cells.iter().map(|cell| Column::of(cell)).collect();
                // Spaces make cells of a title's words too.
                if separator == Separator::Spaces && columns.contains(&Column::Other) {
                    return None;
                }
                let rules = columns.iter().filter(|column| column.is_rule()).count();
                let are_of_list = are_of_list(input, &columns, &records[index + 1..]);
                Some((are_of_list, rules, cells.len(), Reverse(index)))
            });
            scores.max()
        });
        best.map(|(are_of_list, .., Reverse(record))| Headings { separator, record, are_of_list })
    }
}

/// Groups may be numbered, but `Group 1` and `Group 2` over ticks are the columns of a table.
/// Without a rule, the other columns decide: those of a table share their values.
fn are_of_list(input: &Input<'_>, columns: &[Column], rows: &[Vec<String>]) -> bool {
    let count = |wanted| columns.iter().filter(|&&column| column == wanted).count();
    let has_rule = count(Column::Group) == 1
        || count(Column::Excluded) > 0
        || count(Column::Unclear) == 1 && count(Column::Other) == 0;
    if has_rule || columns.len() == 1 {
        return true;
    }
    let cells = rows.iter().flat_map(|row| row.iter().zip(columns).enumerate());
    let (mut values, mut words, mut column_of) = (0, 0, FxHashMap::default());
    for (index, (text, _)) in cells.filter(|(_, (_, column))| **column != Column::Name) {
        if table::is_character(text) || table::is_value(text, input.options) {
            values += usize::from(!text.is_empty());
        } else if *column_of.entry(text).or_insert(index) == index {
            words += 1;
        } else {
            return false;
        }
    }
    words > values && !input.options.changes_symbols() && !input.options.pattern
}

/// `Exclude 1` and `Exclude 2` have one key, as they are two columns of exclusions.
fn key(heading: &str) -> String {
    let key = text::key(&heading.replace(['_', '-'], " "));
    key.trim_end_matches(|c: char| c.is_ascii_digit() || " :.".contains(c)).to_owned()
}
