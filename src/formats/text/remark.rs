//! Errors and warnings that name their place in the input.

use std::fmt;

/// The characters shown on each side of the place; a line can be megabytes long.
const CONTEXT: usize = 40;

/// Input that cannot be read, or that could be read in more than one way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    line: u64,
    column: usize,
    message: String,
    excerpt: String,
}

impl ReadError {
    /// An error at character `index` (from 0) of the line `text`.
    #[cold]
    pub(crate) fn new(line: u64, index: usize, text: &[u8], message: String) -> ReadError {
        let excerpt = excerpt(line, index, text);
        ReadError(Box::new(Fault { line, column: index + 1, message, excerpt }))
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The character within the line, from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// What is wrong and what was expected, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line, with a mark under the place on a second line. Empty if there is nothing to show.
    pub fn excerpt(&self) -> &str {
        &self.0.excerpt
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line(), self.column(), self.message())
    }
}

impl std::error::Error for ReadError {}

/// Text that was skipped, or that may not mean what its writer meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    line: u64,
    message: String,
}

impl Warning {
    pub(crate) fn new(line: u64, message: &str) -> Warning {
        Warning { line, message: message.to_owned() }
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What is amiss, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// The warnings about one input. A run of lines that were skipped for one cause is one warning.
#[derive(Default)]
pub(crate) struct Warnings {
    /// Each with the last line of its run.
    waiting: Vec<(Warning, u64)>,
    issued: usize,
}

impl Warnings {
    /// A file with a comment on every case should not bury its answers in warnings.
    const MOST: usize = 10;

    pub(crate) fn push(&mut self, line: u64, message: &str) {
        self.push_after(line - 1, line, message);
    }

    /// Like `push`, where only empty lines lie between `previous` and `line`.
    pub(crate) fn push_after(&mut self, previous: u64, line: u64, message: &str) {
        let continues =
            |(run, last): &&mut (Warning, u64)| *last >= previous && run.message == message;
        if let Some((_, last)) = self.waiting.iter_mut().rfind(continues) {
            *last = line;
        } else if self.issued < Warnings::MOST {
            self.issued += 1;
            self.waiting.push((Warning::new(line, message), line));
        }
    }

    /// Whether no new warning would be kept.
    pub(crate) fn is_full(&self) -> bool {
        self.issued == Warnings::MOST
    }

    #[inline]
    pub(crate) fn take(&mut self) -> Vec<Warning> {
        if self.waiting.is_empty() {
            return Vec::new();
        }
        let finish = |(mut warning, last): (Warning, u64)| {
            if last > warning.line {
                warning.message += &format!(", down to line {last}");
            }
            warning
        };
        let mut warnings: Vec<Warning> = self.waiting.drain(..).map(finish).collect();
        if let (Warnings::MOST, Some(last)) = (self.issued, warnings.last_mut()) {
            last.message += "; further skipped text is not reported";
        }
        warnings
    }
}

/// The characters of a line, with one replacement character for each byte that is not UTF-8.
pub(super) fn characters(text: &[u8]) -> impl Iterator<Item = char> + '_ {
    text.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().chain(chunk.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER))
    })
}

fn excerpt(line: u64, index: usize, text: &[u8]) -> String {
    if text.is_empty() {
        return String::new();
    }
    // The input must not be able to steer the terminal that shows it.
    let harmless = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    let start = index.saturating_sub(CONTEXT);
    let mut rest = characters(text).skip(start).map(harmless);
    let mut shown = if start > 0 { "[...]".to_owned() } else { String::new() };
    shown.extend(rest.by_ref().take(index - start));
    let indent = unicode_width::UnicodeWidthStr::width(shown.as_str());
    shown.extend(rest.by_ref().take(CONTEXT));
    if rest.next().is_some() {
        shown.push_str("[...]");
    }
    let gutter = line.to_string().len();
    format!("{line} | {shown}\n{:gutter$} | {:indent$}^", "", "")
}

/// The error for a line that is not the JSON that was `expected`.
pub(crate) fn json_error(
    line: u64,
    text: &[u8],
    fault: &serde_json::Error,
    expected: &str,
) -> ReadError {
    let message = fault.to_string();
    // The parser's own position counts lines from the one that it was given.
    let problem = message.rsplit_once(" at line ").map_or(message.as_str(), |(problem, _)| problem);
    // The parser escapes the strings that it quotes, but not the names of fields or variants.
    let harmless = |c: char| if c == ' ' || c.is_ascii_graphic() { c } else { '?' };
    let problem: String = problem.chars().take(120).map(harmless).collect();
    let before = &text[..fault.column().saturating_sub(1).min(text.len())];
    let index = String::from_utf8_lossy(before).chars().count();
    ReadError::new(line, index, text, format!("this is not {expected}: {problem}"))
}
