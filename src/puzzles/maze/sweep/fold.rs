//! The fold of a circuit: a value for each piece, combined in series and in parallel.
//!
//! Each part is asked only for the lengths that can belong to a wanted total, given the least and
//! the most that the parts in series with it can add. A series is halved, so that its factors are
//! of like size and the recursion is shallow.

use super::circuit::{Circuit, Shape};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::puzzles::maze::reduce::part::MazePart;

/// A question whose answer for a circuit follows from the answers for its parts.
pub(crate) trait Fold {
    type Value;
    type Error: From<Stop>;

    /// For a corridor or a block with lengths in `span`. Unless they are summed, the `wanted`
    /// lengths lie within that span and have its parity. Pieces come in the order of a path.
    fn piece(
        &mut self,
        part: &MazePart,
        span: Sizes<u32>,
        wanted: Sizes<u32>,
    ) -> Result<Self::Value, Self::Error>;

    /// For two parts of which a path crosses first one and then the other.
    fn series(
        &mut self,
        halves: [Self::Value; 2],
        wanted: Sizes<u32>,
    ) -> Result<Self::Value, Self::Error>;

    /// For parts of which a path crosses just one. A circuit with no wanted length has none.
    fn parallel(&mut self, branches: Vec<Self::Value>) -> Result<Self::Value, Self::Error>;

    /// What to charge for a value while it waits for the other half of its series.
    fn uncharged_bytes(_value: &Self::Value) -> usize {
        0
    }
}

impl Circuit {
    /// The value of the paths of the `wanted` lengths.
    pub(crate) fn fold<F: Fold>(
        &self,
        fold: &mut F,
        wanted: Sizes<u32>,
        meter: &Meter,
    ) -> Result<F::Value, F::Error> {
        let wanted = if wanted.is_summed { Some(wanted) } else { self.narrow(wanted) };
        let Some(wanted) = wanted else { return fold.parallel(Vec::new()) };
        match &self.shape {
            Shape::Piece(part) => fold.piece(part, self.span, wanted),
            Shape::Series(stages) => fold_series(stages, fold, wanted, meter),
            Shape::Parallel(branches) => {
                let values = branches.iter().map(|branch| branch.fold(fold, wanted, meter));
                let values = values.collect::<Result<_, _>>()?;
                fold.parallel(values)
            }
        }
    }
}

fn fold_series<F: Fold>(
    stages: &[Circuit],
    fold: &mut F,
    wanted: Sizes<u32>,
    meter: &Meter,
) -> Result<F::Value, F::Error> {
    if let [stage] = stages {
        return stage.fold(fold, wanted, meter);
    }
    meter.poll()?;
    let wanted_beside = |others: &[Circuit]| Sizes {
        low: wanted.low.saturating_sub(others.iter().map(|other| other.span.high).sum()),
        high: wanted.high.saturating_sub(others.iter().map(|other| other.span.low).sum()),
        ..wanted
    };
    let (earlier, later) = stages.split_at(stages.len() / 2);
    let first = fold_series(earlier, fold, wanted_beside(later), meter)?;
    let waiting = meter.charge(F::uncharged_bytes(&first))?;
    let second = fold_series(later, fold, wanted_beside(earlier), meter)?;
    drop(waiting);
    fold.series([first, second], wanted)
}
