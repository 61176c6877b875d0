//! One file a verb: its arguments and its output.

pub mod check;
pub mod count;
pub mod fmt;
pub mod generate;
pub mod judge;
pub mod list;
pub mod manual;
pub mod merge;
pub mod odds;
pub mod package;
pub mod sample;
pub mod solve;
pub mod stress;
pub mod validate;
