//! What a form's reader is given: the whole text, the options, and a way to name places.

use std::cell::RefCell;

use super::options::LoadOptions;
use crate::base::grid;
use crate::formats::text::{Warnings, trimmed};
use crate::{ReadError, Warning};

pub(super) struct Input<'a> {
    /// Without a byte-order mark or a zero byte, and with `\n` after every line.
    pub(super) text: &'a str,
    pub(super) options: &'a LoadOptions,
    /// Whether a space in a grid's row is a cell.
    pub(super) has_space_cells: bool,
    warnings: RefCell<Warnings>,
}

impl<'a> Input<'a> {
    pub(super) fn new(text: &'a str, options: &'a LoadOptions) -> Input<'a> {
        Input {
            text,
            options,
            has_space_cells: options.declares(' '),
            warnings: RefCell::default(),
        }
    }

    /// The lines that hold more than spaces or a `//` comment.
    pub(super) fn filled_lines(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let has_comments = !self.options.declares('/');
        self.text.lines().filter(move |line| match trimmed(line) {
            "" => false,
            line => !(has_comments && line.starts_with("//")),
        })
    }

    /// The byte at which `part`, a slice of the text, starts.
    pub(super) fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()).min(self.text.len())
    }

    /// The line, from 1, of the byte at `offset`. This scans the text.
    pub(super) fn line_at(&self, offset: usize) -> u64 {
        let before = &self.text.as_bytes()[..offset.min(self.text.len())];
        memchr::memchr_iter(b'\n', before).count() as u64 + 1
    }

    /// An error at byte `offset`. Text from the input enters `message` through `quoted`.
    #[cold]
    pub(super) fn error(&self, offset: usize, message: impl Into<String>) -> ReadError {
        let offset = self.text.floor_char_boundary(offset.min(self.text.len().saturating_sub(1)));
        let start = self.text[..offset].rfind('\n').map_or(0, |end| end + 1);
        let line = self.text[start..].lines().next().unwrap_or_default();
        let index = self.text[start..offset].chars().count();
        ReadError::new(self.line_at(offset), index, line.as_bytes(), message.into())
    }

    /// An error at the start of `part`, a slice of the text.
    pub(super) fn error_at(&self, part: &str, message: impl Into<String>) -> ReadError {
        self.error(self.offset_of(part), message)
    }

    /// Warns of the line at byte `offset`.
    pub(super) fn warn(&self, offset: usize, message: &str) {
        self.warn_of_run(offset, offset, message);
    }

    /// Gives one warning for the lines from byte `first` to byte `last`.
    pub(super) fn warn_of_run(&self, first: usize, last: usize, message: &str) {
        let mut warnings = self.warnings.borrow_mut();
        if !warnings.is_full() {
            let first = self.line_at(first);
            warnings.push(first, message);
            warnings.push_after(first, self.line_at(last), message);
        }
    }

    pub(super) fn take_warnings(&self) -> Vec<Warning> {
        self.warnings.borrow_mut().take()
    }

    /// The error for an input without a single cell.
    pub(super) fn nothing_here(&self) -> ReadError {
        self.error(self.text.len(), "the input holds no board; expected at least one row of cells")
    }

    /// Refuses a size past the limits. A reader calls it as the board grows, or on its header.
    pub(super) fn check_size(
        &self,
        offset: usize,
        rows: usize,
        columns: usize,
    ) -> Result<(), ReadError> {
        grid::check_size(rows, columns).map_err(|fault| self.error(offset, fault.to_string()))
    }
}
