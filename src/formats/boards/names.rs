//! Names as people type them, and which of them are unfit.

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::input::Input;
use crate::ReadError;
use crate::base::reason::quoted;
use crate::formats::text::key;

/// A name whose accents are joined to their letters, as most systems store them.
pub(super) fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// Whether a line of this name would hold the sums of the others.
pub(super) fn is_total(name: &str) -> bool {
    matches!(key(name).trim_end_matches(':'), "total" | "totals" | "grand total" | "sum")
}

/// Whether a column of this name holds remarks on its rows, and no part of the question.
pub(super) fn is_of_remarks(name: &str) -> bool {
    let name = key(name);
    let names = ["note", "comment", "remark", "email", "e-mail", "phone"];
    names.contains(&name.trim_end_matches(['s', ':']))
}

/// Whether `text` reads as a sentence or a caption, as no name does.
pub(super) fn is_note(text: &str) -> bool {
    let words = text.split_whitespace().count();
    let is_number =
        |word: &str| word.contains(char::is_numeric) && !word.contains(char::is_alphabetic);
    let has_number = text.split_whitespace().any(is_number);
    let has_small_word = text.split_whitespace().any(|word| word.starts_with(char::is_lowercase));
    text.contains(": ")
        || words > 6
        || words > 2 && has_small_word && (has_number || text.ends_with(['.', '!']))
}

/// Refuses text that was not UTF-8: two different names could have become one.
pub(super) fn check_encoding(
    input: &Input<'_>,
    offset: usize,
    text: &str,
) -> Result<(), ReadError> {
    if !text.contains(char::REPLACEMENT_CHARACTER) {
        return Ok(());
    }
    let message = "holds a byte that is not UTF-8; save the file as UTF-8 (in Excel: CSV UTF-8)";
    Err(input.error(offset, format!("{} {message}", quoted(text))))
}

/// The names of all rows or all columns, each given with its place. None may be empty or repeated.
pub(super) fn distinct<'a>(
    input: &Input<'_>,
    names: impl Iterator<Item = (usize, &'a str)>,
    line: &str,
) -> Result<Vec<String>, ReadError> {
    let mut seen = FxHashSet::default();
    let accept = |(index, (offset, name)): (usize, (usize, &str))| {
        check_encoding(input, offset, name)?;
        let (name, number) = (composed(name), index + 1);
        let fault = match name.is_empty() {
            true => "has no name".to_owned(),
            false if seen.insert(name.clone()) => return Ok(name),
            false => format!("is the second to be named {}", quoted(&name)),
        };
        let mend =
            format!("give each {line} its own name, or say with --names which lines have names");
        Err(input.error(offset, format!("{line} {number} {fault}; {mend}")))
    };
    names.enumerate().map(accept).collect()
}
