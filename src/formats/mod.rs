//! Files and lines, in and out. Each form has a file or folder of its own.

pub(crate) mod boards;
pub(crate) mod judge;
pub(crate) mod link;
pub(crate) mod loader;
pub(crate) mod report;
pub(crate) mod shares;
pub(crate) mod text;
