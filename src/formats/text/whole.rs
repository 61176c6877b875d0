//! A whole input as one text, for the forms that cannot be told from their first line.

use std::io::Read;

use super::words::zero_byte;
use super::{Lines, ReadError};

/// Twice what the largest board takes with a separator after every cell.
pub(crate) const MOST_BYTES: usize = 256 << 20;

/// The text with `\n` after every line, and a replacement character for bytes that are not UTF-8.
pub(crate) fn read_whole(input: impl Read) -> Result<String, ReadError> {
    let (mut lines, mut line, mut text) = (Lines::new(input), Vec::new(), Vec::new());
    while lines.read(&mut line)? {
        if let Some(index) = memchr::memchr(0, &line) {
            return Err(zero_byte(lines.number(), index, &line));
        }
        if text.len() + line.len() >= MOST_BYTES || text.try_reserve(line.len() + 1).is_err() {
            let message = format!("the file is too large: the limit is {} MiB", MOST_BYTES >> 20);
            return Err(ReadError::new(lines.number(), 0, &[], message));
        }
        text.extend_from_slice(&line);
        text.push(b'\n');
    }
    let lossy =
        |error: std::string::FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into();
    Ok(String::from_utf8(text).unwrap_or_else(lossy))
}

/// `text` with spaces for the Markdown around it: block quotes, `<br>` at line ends, and the lines
/// of a code fence. Every other character keeps its place.
pub(crate) fn without_markdown(mut text: String) -> String {
    let mut marks = Vec::new();
    // `>` is also a cell of some grids, so a quote must hold everything, or a judge's header.
    let filled = || text.lines().filter(|line| !line.trim().is_empty());
    let quotes_a_header = |line: &str| {
        let mut words = line.trim_start_matches(['>', ' ']).split([' ', '<']);
        let mut is_number = || words.next().is_some_and(|word| word.parse::<usize>().is_ok());
        line.starts_with('>') && is_number() && is_number()
    };
    let is_quote = filled().all(|line| line.starts_with('>')) || filled().any(quotes_a_header);
    let mut start = 0;
    for line in text.split('\n') {
        let inner = if is_quote { line.trim_start_matches(['>', ' ']) } else { line };
        let is_fence = inner.trim().strip_prefix("```").is_some_and(|rest| !rest.contains(' '));
        let before = if is_fence { line.len() } else { line.len() - inner.len() };
        let bare =
            ["<br>", "<br/>", "<br />"].iter().find_map(|tag| line.trim_end().strip_suffix(tag));
        let after = bare.map_or(line.len(), str::len);
        let found = [start..start + before, start + after..start + line.len()];
        marks.extend(found.into_iter().filter(|mark| !mark.is_empty()));
        start += line.len() + 1;
    }
    for mark in marks {
        text.replace_range(mark.clone(), &" ".repeat(mark.len()));
    }
    text
}
