//! A crowd: lines of one direction that have too few crossing lines to choose from, against the
//! condition of Hall's theorem.

use crate::Stop;
use crate::base::bitset::BitSet;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::graph::bipartite::{Matching, hall_violator};

/// So many of the `members` must stay empty that k pieces do not fit.
pub(crate) struct Crowd {
    /// Whether the members are rows and their choices columns, or the reverse.
    pub(super) is_of_rows: bool,
    /// Every line whose usable cells all lie in the `choices`.
    pub(super) members: Vec<usize>,
    /// The crossing lines in which a member has a usable cell.
    pub(super) choices: Vec<usize>,
    /// How many lines of the members' direction stay empty in a placement of k pieces.
    pub(super) spare_lines: usize,
}

impl Crowd {
    /// The smallest crowd that can be found, if the board has k rows and k columns at all.
    /// `matching` is a maximum one, and smaller than `k`.
    pub(super) fn find(
        usable: &BitGrid,
        k: usize,
        matching: &Matching,
        meter: &Meter,
    ) -> Result<Option<Crowd>, Stop> {
        let shorter = usable.rows().min(usable.columns());
        let Some(spare_lines) = shorter.checked_sub(k) else { return Ok(None) };
        let among = |grid: &BitGrid, partners: &[usize], is_of_rows| {
            let (mut others, mut choices) = (BitSet::full(grid.columns()), Vec::new());
            for line in hall_violator(grid, partners, spare_lines + 1, meter)? {
                others.take_among(grid.row(line), |choice| choices.push(choice));
            }
            choices.sort_unstable();
            // Any 20 of a family of 21 may be too many, but to leave one out would mislead.
            let is_confined = |&line: &usize| others.first_among(grid.row(line), 0).is_none();
            let members: Vec<usize> = (0..grid.rows()).filter(is_confined).collect();
            if members.len() <= choices.len() + spare_lines {
                return Err(Stop::bug("the crowd that should prove a NO failed its check"));
            }
            Ok(Crowd { is_of_rows, members, choices, spare_lines })
        };
        // Lines of the longer side may stay empty anyway, so a crowd of them explains little.
        let mut crowds = Vec::new();
        if usable.rows() == shorter {
            crowds.push(among(usable, &matching.row_of, true)?);
        }
        if usable.columns() == shorter {
            let bytes = shorter * usable.rows().div_ceil(64) * size_of::<u64>();
            let _charge = meter.charge(bytes)?;
            crowds.push(among(&usable.transposed(), &matching.column_of, false)?);
        }
        Ok(crowds.into_iter().min_by_key(|crowd| crowd.members.len()))
    }
}
