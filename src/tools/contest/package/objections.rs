//! Where a package's validator is stricter than the judge's format.

use super::suite::MOST_CASES;
use crate::{PuzzleKind, Reader};

/// Why a package's own validator would refuse `bytes`, which are a valid judge file.
pub fn package_objections(bytes: &[u8]) -> Vec<String> {
    let mut reader = Reader::new(bytes);
    let cases = reader.by_ref().count();
    let mut objections = Vec::new();
    if cases > MOST_CASES {
        objections.push(format!("it has {cases} cases, and a package allows {MOST_CASES}"));
    }
    if cases > 0 && reader.puzzle() == Some(PuzzleKind::Jigsaw) && !bytes.ends_with(b"\n\n0 0\n") {
        objections.push("a package needs an empty line after the last case too".to_owned());
    }
    objections
}
