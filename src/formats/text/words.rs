//! A cursor over the words of the input.
//!
//! Each line is rewritten with one byte for each character, so that an offset is also a column.
//! Comments, code fences and empty lines never reach the caller.

use std::io::Read;

use super::remark::characters;
use super::typography::plain;
use super::{Lines, ReadError, Warning, Warnings};

/// Stands for `…`, which editors make of three dots.
pub(crate) const ELLIPSIS: u8 = 0x80;
/// Stands for any other character beyond ASCII.
const FOREIGN: u8 = 0xff;

pub(crate) struct Words<R> {
    lines: Lines<R>,
    /// The current line, with plain spaces only. At the end of the input, the last one with words.
    text: Vec<u8>,
    /// That line as it came, or nothing if it is the same.
    original: Vec<u8>,
    line: u64,
    /// Where the next word starts, or the end of `text`.
    offset: usize,
    first_word: usize,
    incoming: Vec<u8>,
    warnings: Warnings,
    /// The last two lines that were not empty, of which the later is being read.
    filled: [u64; 2],
}

impl<R: Read> Words<R> {
    pub(crate) fn new(input: R) -> Words<R> {
        let (text, original, incoming, warnings) = Default::default();
        Words {
            lines: Lines::new(input),
            text,
            original,
            line: 1,
            offset: 0,
            first_word: 0,
            incoming,
            warnings,
            filled: [0; 2],
        }
    }

    /// Moves to the next word, reading lines only if this one has none left. False at the end.
    #[inline]
    pub(crate) fn seek(&mut self) -> Result<bool, ReadError> {
        while self.offset == self.text.len() {
            if !self.lines.read(&mut self.incoming)? {
                return Ok(false);
            }
            // Folded without a branch: nearly every line is plain.
            let is_plain =
                |byte: &u8| (b' '..=b'z').contains(byte) & (*byte != b'/') & (*byte != b'`');
            let plain = self.incoming.iter().fold(true, |all, byte| all & is_plain(byte));
            if !self.incoming.is_empty() {
                self.filled = [self.filled[1], self.lines.number()];
            }
            let mut cleaned = if plain { None } else { Some(self.clean_incoming()?) };
            let text = cleaned.as_mut().unwrap_or(&mut self.incoming);
            let Some(first_word) = text.iter().position(|&byte| byte != b' ') else { continue };
            std::mem::swap(&mut self.text, text);
            self.original.clear();
            if !plain {
                std::mem::swap(&mut self.original, &mut self.incoming);
            }
            (self.line, self.first_word, self.offset) =
                (self.lines.number(), first_word, first_word);
        }
        Ok(true)
    }

    fn clean_incoming(&mut self) -> Result<Vec<u8>, ReadError> {
        let line = self.lines.number();
        let mut text: Vec<u8> = characters(&self.incoming).map(plain_twin).collect();
        if let Some(index) = text.iter().position(|&byte| byte == 0) {
            return Err(zero_byte(line, index, &self.incoming));
        }
        if let Some(start) = memchr::memmem::find(&text, b"//") {
            self.warn_at(line, "skipped a comment");
            text.truncate(start);
        }
        if blank_fences(&mut text, b'`') || blank_fences(&mut text, b'~') {
            self.warn_at(line, "skipped a code fence");
        }
        Ok(text)
    }

    /// The current line from the next word on.
    #[inline]
    pub(crate) fn rest(&self) -> &[u8] {
        &self.text[self.offset..]
    }

    /// The next word on this line, which is empty at its end.
    #[inline]
    pub(crate) fn word(&self) -> &[u8] {
        let rest = self.rest();
        &rest[..rest.iter().position(|&byte| byte == b' ').unwrap_or(rest.len())]
    }

    /// Passes over `length` characters and the spaces after them.
    #[inline]
    pub(crate) fn skip(&mut self, length: usize) {
        self.offset += length;
        self.offset += self.rest().iter().take_while(|&&byte| byte == b' ').count();
    }

    pub(crate) fn skip_line(&mut self) {
        self.offset = self.text.len();
    }

    pub(crate) fn restart_line(&mut self) {
        self.offset = self.first_word;
    }

    /// Whether no word of this line has been taken yet.
    pub(crate) fn is_at_line_start(&self) -> bool {
        self.offset == self.first_word
    }

    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    /// An error at `ahead` characters from the next word.
    pub(crate) fn error(&self, ahead: usize, message: impl Into<String>) -> ReadError {
        ReadError::new(self.line, self.offset + ahead, self.source(), message.into())
    }

    /// The character at `ahead` from the next word, as it was written and fit for a message.
    pub(crate) fn quote(&self, ahead: usize) -> String {
        match characters(self.source()).nth(self.offset + ahead) {
            Some(character) if character.is_ascii_graphic() => format!("`{character}`"),
            Some(char::REPLACEMENT_CHARACTER) => "a byte that is not UTF-8".to_owned(),
            Some(character) => {
                format!("`{}` (U+{:04X})", character.escape_debug(), character as u32)
            }
            None => "the end of the line".to_owned(),
        }
    }

    fn source(&self) -> &[u8] {
        if self.original.is_empty() { &self.text } else { &self.original }
    }

    pub(crate) fn warn_at(&mut self, line: u64, message: &str) {
        self.warnings.push_after(self.filled[0].min(line - 1), line, message);
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<Warning> {
        self.warnings.take()
    }
}

/// Turns the code fences at the ends of a line into spaces, and says whether there were any. In
/// chat a fence often touches the text, but a lone word after one names a language.
fn blank_fences(line: &mut [u8], mark: u8) -> bool {
    const SHORTEST_FENCE: usize = 3;
    let end = line.trim_ascii_end().len();
    let start = end - line.trim_ascii().len();
    let words = &mut line[start..end];
    let opening = words.iter().take_while(|&&byte| byte == mark).count();
    let closing = words.iter().rev().take_while(|&&byte| byte == mark).count();
    if opening >= SHORTEST_FENCE {
        let names_language = !words[opening..].trim_ascii().contains(&b' ');
        let length = if names_language { words.len() } else { opening };
        words[..length].fill(b' ');
    }
    if closing >= SHORTEST_FENCE {
        words[end - start - closing..].fill(b' ');
    }
    opening.max(closing) >= SHORTEST_FENCE
}

pub(super) fn zero_byte(line: u64, index: usize, text: &[u8]) -> ReadError {
    let message = if text.starts_with(b"PK\x03\x04") || text.starts_with(b"\xd0\xcf\x11\xe0") {
        "this is a workbook or an archive; expected text, such as a sheet saved as CSV"
    } else {
        "found a zero byte; expected text, in UTF-8 or in UTF-16 with a byte-order mark"
    };
    ReadError::new(line, index, text, message.to_owned())
}

fn plain_twin(character: char) -> u8 {
    match plain(character) {
        ascii if ascii.is_ascii() => ascii as u8,
        '…' => ELLIPSIS,
        _ => FOREIGN,
    }
}
