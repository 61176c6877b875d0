//! Results as text, JSON lines and CSV, and claimed solutions read back.

mod claims;
mod csv;
mod json;
mod line;
mod odds;
mod pairs;
#[cfg(test)]
mod tests;

pub use claims::{Claim, Claims};
pub use csv::{CsvTable, Topic, inert};
pub use json::Record;
pub use line::LineWriter;
pub(crate) use odds::open_cells;
pub use odds::{CellShare, OddsTable};
