//! The rules for a board that says who may give to whom, and which row and column are one person.

use rustc_hash::FxHashMap;

use crate::InvalidPuzzle;
use crate::base::reason::quoted;

/// A further rule for a square board whose rows give and whose columns receive. Under either rule
/// everybody gives once and receives once, and nobody gives to themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GiftRule {
    /// No two people give to each other.
    NoMutual,
    /// The gifts form a single ring through everybody.
    OneChain,
}

impl GiftRule {
    /// `no-mutual` or `one-chain`, as in the command's options and its JSON.
    pub fn name(self) -> &'static str {
        match self {
            GiftRule::NoMutual => "no-mutual",
            GiftRule::OneChain => "one-chain",
        }
    }
}

/// For each row, the column of the same name. Both lists are equally long and free of repeats.
pub(super) fn columns_by_name(
    rows: &[String],
    columns: &[String],
    rule: GiftRule,
) -> Result<Vec<usize>, InvalidPuzzle> {
    let column_of: FxHashMap<&String, usize> = columns.iter().zip(0..).collect();
    let refuse = |giver: &String| {
        let receiver = columns.iter().find(|name| !rows.contains(name));
        InvalidPuzzle(format!(
            "the rule {} needs the same names for rows and columns, but {} has only a row, and {} \
             only a column",
            rule.name(),
            quoted(giver),
            quoted(receiver.map_or("", String::as_str)),
        ))
    };
    rows.iter().map(|name| column_of.get(name).copied().ok_or_else(|| refuse(name))).collect()
}
