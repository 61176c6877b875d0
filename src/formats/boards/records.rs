//! Lines of separated cells, as tables, pairs and lists of people have them.

use super::input::Input;
use crate::ReadError;
use crate::formats::text::{MOST_TITLE_LINES, plain, trimmed};

/// How many records are looked at to tell how a file is laid out.
pub(super) const SAMPLE: usize = 2 * MOST_TITLE_LINES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Byte(u8),
    /// Any run of spaces and tabs.
    Spaces,
}

impl Separator {
    pub(super) const COMMA: Separator = Separator::Byte(b',');
    /// As in a Markdown table.
    const BAR: Separator = Separator::Byte(b'|');
    /// A comma is often part of a name or a number where another separates, so it comes later.
    const CANDIDATES: [Separator; 5] = [
        Separator::Byte(b'\t'),
        Separator::Byte(b';'),
        Separator::COMMA,
        Separator::Spaces,
        Separator::BAR,
    ];

    /// The separator under which the first records get the highest score, and that score. A first
    /// line such as `sep=;`, which Excel reads, settles it.
    pub(super) fn best<S: Ord>(
        input: &Input<'_>,
        score: impl Fn(Separator, &[Vec<String>]) -> S,
    ) -> (Separator, S) {
        let scored = |separator| {
            let (mut records, mut sample) = (Records::new(input, separator), Vec::new());
            while sample.len() < SAMPLE
                && let Ok(Some(record)) = records.next()
            {
                sample.push(record.texts());
            }
            (separator, score(separator, &sample))
        };
        match announced(input.text) {
            Some((separator, _)) => scored(separator),
            None => (Separator::CANDIDATES.into_iter().rev().map(scored))
                .max_by(|(_, one), (_, other)| one.cmp(other))
                .expect("there are candidates"),
        }
    }
}

/// The separator that a first line `sep=;` gives, and the length of that line.
fn announced(text: &str) -> Option<(Separator, usize)> {
    let line = text.lines().next()?;
    match line.trim_matches(['"', ' ']).as_bytes() {
        &[b's', b'e', b'p', b'=', byte] => Some((Separator::Byte(byte), line.len() + 1)),
        _ => None,
    }
}

pub(super) struct Records<'a> {
    /// The byte of the input at which `reader` starts.
    start: usize,
    input: &'a Input<'a>,
    reader: csv::Reader<&'a [u8]>,
    separator: Separator,
    fields: csv::StringRecord,
}

pub(super) struct Record<'a> {
    /// The byte of the input at which it starts.
    pub(super) offset: usize,
    /// Whether an empty line stands above it.
    pub(super) follows_gap: bool,
    separator: Separator,
    fields: &'a csv::StringRecord,
}

impl<'a> Records<'a> {
    pub(super) fn new(input: &'a Input<'a>, separator: Separator) -> Records<'a> {
        let start = announced(input.text).map_or(0, |(_, length)| length);
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(if let Separator::Byte(byte) = separator { byte } else { b' ' })
            .from_reader(&input.text.as_bytes()[start..]);
        Records { start, input, reader, separator, fields: csv::StringRecord::new() }
    }

    /// Refuses a quote that is never closed, which would make one cell of all later rows.
    pub(super) fn next(&mut self) -> Result<Option<Record<'_>>, ReadError> {
        let text = self.input.text;
        loop {
            let before = self.start + self.reader.position().byte() as usize;
            // Valid UTF-8 in memory, with records of any length, gives the reader no cause to fail.
            if !self.reader.read_record(&mut self.fields).is_ok_and(|is_read| is_read) {
                return Ok(None);
            }
            let lines = &text[before..self.start + self.reader.position().byte() as usize];
            let offset = before + lines.len() - lines.trim_start_matches('\n').len();
            if self.fields.as_slice().ends_with('\n') && lines.matches('"').count() % 2 == 1 {
                let message = "a quote on this line is never closed; expected a second \"";
                return Err(self.input.error(offset, message));
            }
            let is_markdown_rule = self.separator == Separator::BAR
                && lines.chars().all(|character| "|-: \n".contains(character))
                && lines.contains("--");
            if !is_markdown_rule {
                let (separator, fields) = (self.separator, &self.fields);
                return Ok(Some(Record {
                    offset,
                    follows_gap: offset > before,
                    separator,
                    fields,
                }));
            }
        }
    }
}

impl Record<'_> {
    /// Visits each cell without its outer spaces, with the byte at which it starts. That is early
    /// by the quotes before it on its line.
    #[inline]
    pub(super) fn for_each_cell(&self, mut visit: impl FnMut(usize, &str)) {
        let mut offset = self.offset;
        for field in self.fields {
            if matches!(field.as_bytes(), [b'!'..=b'~']) {
                visit(offset, field);
            } else if self.separator == Separator::Spaces {
                // A plain space is left only inside quotes.
                let words = field.split(|character| character != ' ' && plain(character) == ' ');
                words.filter(|word| !word.is_empty()).for_each(|word| visit(offset, word));
            } else {
                visit(offset, trimmed(unquoted_after_space(field)));
            }
            offset += field.len() + 1;
        }
    }

    /// Each cell, with the byte at which it starts.
    pub(super) fn cells(&self) -> Vec<(usize, String)> {
        let mut cells = Vec::new();
        self.for_each_cell(|offset, text| cells.push((offset, text.to_owned())));
        cells
    }

    /// The first cells: enough to tell what kind of record this is.
    fn texts(&self) -> Vec<String> {
        const MOST: usize = 64;
        let mut texts = Vec::new();
        self.for_each_cell(|_, text| texts.extend((texts.len() < MOST).then(|| text.to_owned())));
        texts
    }
}

/// The `csv` crate takes quotes for text where a space follows the separator.
fn unquoted_after_space(field: &str) -> &str {
    let inner = field.strip_prefix(" \"").and_then(|rest| rest.trim_end().strip_suffix('"'));
    inner.unwrap_or(field)
}
