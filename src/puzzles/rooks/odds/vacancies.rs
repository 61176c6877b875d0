//! For each line of a part, the counts of the part's placements that leave the line empty.
//!
//! A cell that joins two parts is used by just the placements that leave its two lines empty in
//! them. Lines with equal counts are kept together, so symmetry pays without being looked for.

use std::collections::BTreeMap;

use dashu_int::UBig;

use crate::Stop;
use crate::base::number::terms::{Sizes, Terms};

/// The vacancies of the rows of a part, or of its columns.
#[derive(Default)]
pub(super) struct Vacancies {
    /// Counts, and the user's lines that have them.
    pub(super) groups: Vec<(Terms, Vec<usize>)>,
}

impl Vacancies {
    /// Keeps the given `sizes` of each group's counts, and joins the groups that agree in them.
    pub(super) fn gather(
        groups: impl IntoIterator<Item = Result<(Terms, Vec<usize>), Stop>>,
        sizes: Sizes,
    ) -> Result<Vacancies, Stop> {
        let mut by_counts = BTreeMap::<Vec<UBig>, Vec<usize>>::new();
        for group in groups {
            let (counts, mut lines) = group?;
            if lines.is_empty() {
                continue;
            }
            let counts = match (counts.low, counts.counts.len()) == (sizes.low, sizes.len()) {
                true => counts,
                false => Terms::from_fn(sizes, |size| counts.get(size)),
            };
            let known = by_counts.entry(counts.counts).or_default();
            if known.len() < lines.len() {
                std::mem::swap(known, &mut lines);
            }
            known.append(&mut lines);
        }
        let group = |(counts, lines)| (Terms { low: sizes.low, counts }, lines);
        Ok(Vacancies { groups: by_counts.into_iter().map(group).collect() })
    }

    /// The groups, with their counts put through `formula`.
    pub(super) fn map(
        self,
        mut formula: impl FnMut(Terms) -> Result<Terms, Stop>,
    ) -> impl Iterator<Item = Result<(Terms, Vec<usize>), Stop>> {
        self.groups.into_iter().map(move |(counts, lines)| Ok((formula(counts)?, lines)))
    }

    pub(super) fn bytes(&self) -> usize {
        self.groups.iter().map(|(counts, lines)| counts.bytes() + size_of_val(&lines[..])).sum()
    }
}
