//! Text as people have it: any line ends and encoding marks, typographic characters and comments.
//! This layer turns it into lines of plain ASCII words, and knows no puzzle.

mod lines;
mod remark;
mod typography;
mod whole;
mod words;

pub(crate) use lines::{Fused, Lines};
pub use remark::{ReadError, Warning};
pub(crate) use remark::{Warnings, json_error};
pub(crate) use typography::{key, plain, trimmed};
pub(crate) use whole::{MOST_BYTES, read_whole, without_markdown};
pub(crate) use words::{ELLIPSIS, Words};

/// More text than this above the data is some other kind of file.
pub(crate) const MOST_TITLE_LINES: usize = 50;
