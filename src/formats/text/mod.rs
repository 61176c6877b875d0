//! Text as people have it: any line ends and encoding marks, typographic characters and comments.
//! This layer turns it into lines of plain ASCII words, and knows no puzzle.

mod lines;
mod remark;
mod words;

pub(crate) use lines::Lines;
pub use remark::{ReadError, Warning};
pub(crate) use remark::{Warnings, json_error};
pub(crate) use words::{ELLIPSIS, Words};
