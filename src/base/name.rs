//! Users' names for rows and columns, made safe to show.

use std::borrow::Cow;
use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

/// Stands between a row's name and a column's.
pub(crate) const ARROW: &str = "->";

/// Whether a character acts on the text around it, or is not allowed in XML: controls, marks of
/// direction, line and paragraph separators.
fn is_active(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` with each active character spelt as its JSON escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_active) {
        return text.into();
    }
    let mut printable = String::new();
    for character in text.chars() {
        match character {
            '\n' => printable.push_str("\\n"),
            '\t' => printable.push_str("\\t"),
            _ if is_active(character) => {
                write!(printable, "\\u{:04x}", character as u32).expect("a string can be written");
            }
            _ => printable.push(character),
        }
    }
    printable.into()
}

/// A name for a sentence or a list: as it is, or as a JSON string where it could be misread.
pub(crate) fn delimited(name: &str) -> Cow<'_, str> {
    let is_plain = !name.is_empty()
        && name.trim() == name
        && !name.starts_with('{')
        && !name.contains(ARROW)
        && !name.contains(|character| matches!(character, ',' | '"') || is_active(character));
    if is_plain {
        return name.into();
    }
    format!("\"{}\"", printable(&name.replace('\\', "\\\\").replace('"', "\\\""))).into()
}

/// A name for a picture: printable, and cut short to so many columns of a terminal.
pub(crate) fn clipped(name: &str, columns: usize) -> String {
    /// Bounds the search, as combining marks take no columns.
    const MOST_CHARACTERS_A_COLUMN: usize = 8;
    let name = printable(name);
    if name.width() <= columns {
        return name.into_owned();
    }
    let starts = name.char_indices().take(columns * MOST_CHARACTERS_A_COLUMN);
    let fitting = starts.map(|(end, _)| &name[..end]).take_while(|start| start.width() < columns);
    format!("{}…", fitting.last().unwrap_or_default())
}

/// "A", "A and B", "A, B and C", or with over `most` items "A, B and 40 more".
pub(crate) fn listed(
    items: impl IntoIterator<Item: AsRef<str>>,
    all: usize,
    most: usize,
) -> String {
    let items = items.into_iter().take(most);
    let mut items: Vec<String> = items.map(|item| item.as_ref().to_owned()).collect();
    if all > items.len() {
        items.push(format!("{} more", all - items.len()));
    }
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// The columns of a terminal that the widest of `names` takes, once they are cut short to `most`.
pub(crate) fn widest(names: &[String], most: usize) -> usize {
    names.iter().map(|name| clipped(name, most).width()).max().unwrap_or(0)
}
