//! Counts in shares: each share is one line of JSON, and merging needs nothing but those lines.
//!
//! The lines are a stored format. Merging is plain arithmetic that knows no method, so a complete
//! set from any release still merges after the plans have changed.

mod line;
mod merge;
#[cfg(test)]
mod tests;

pub use line::{Origin, ShareLine};
pub use merge::{Merged, Merger};

use dashu_int::{IBig, UBig};

use crate::engine::{Part, Question, Share, Tally, ask};
use crate::puzzle::metered;
use crate::{Budget, Puzzle, Stop};

/// A share, and whether the count splits at all. If it does not, the first share holds all of it.
pub struct Portion {
    share: Share,
    split: bool,
}

pub(crate) fn portion<P: Puzzle>(
    puzzle: &P,
    question: Question,
    part: Part,
    budget: &Budget,
) -> Result<Portion, Stop> {
    metered::<P, _>(budget, |meter| {
        if let Some(share) = puzzle.share(question, part, meter)? {
            return Ok(Portion { share, split: true });
        }
        let terms = match (part.index == 0).then(|| ask(puzzle, question, meter)).transpose()? {
            Some(Tally::One(count)) => vec![(0, IBig::from(count.0))],
            Some(Tally::BySize(counts)) => {
                counts.iter().map(|(size, count)| (size, count.0.clone().into())).collect()
            }
            None => Vec::new(),
        };
        let share = Share { plan: "whole".to_owned(), modulus: None, divisor: UBig::ONE, terms };
        Ok(Portion { share, split: false })
    })
}
