//! Results as text and as JSON lines, and claimed solutions read back from either.

mod claims;
mod json;
mod line;

pub use claims::{Claim, Claims};
pub use json::Record;
pub use line::write_line;
