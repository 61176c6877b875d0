//! Tables, as spreadsheets and programs save them, with or without names.

mod delimited;
mod extra_lines;
mod named_lines;
mod rectangle;
mod sheet;
mod surroundings;

pub(super) use delimited::{check_decimal_marks, is_character, is_value, read, separator};
pub(super) use rectangle::{check_widths, into_board, wrong_width};
pub(super) use sheet::{Row, Sheet};
