//! Which sizes of a puzzle have a solution.

use crate::{Stop, StopKind};

/// The sizes that have a solution: steps in a maze, pieces on a board. If a limit ended the search,
/// some are left undecided. A size in neither list provably has no solution.
///
/// ```
/// use gridwit::{Budget, Maze};
///
/// let lengths = Maze::new(["S..", "...", "..D"], 0)?.sizes(&Budget::new())?;
/// assert_eq!(lengths.sizes(), [4, 6, 8]);
/// assert!(lengths.undecided().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SolvableSizes {
    sizes: Vec<usize>,
    undecided: Vec<usize>,
    stop: Option<Stop>,
}

impl SolvableSizes {
    /// From the ascending `sizes` that have a solution, when all others have none.
    pub(crate) fn complete(sizes: impl IntoIterator<Item = usize>) -> SolvableSizes {
        SolvableSizes { sizes: sizes.into_iter().collect(), ..SolvableSizes::default() }
    }

    /// From what a search knew when it `ended`. Only a limit leaves that worth giving.
    pub(crate) fn as_far_as_known(
        sizes: impl IntoIterator<Item = usize>,
        undecided: impl IntoIterator<Item = usize>,
        ended: Result<(), Stop>,
    ) -> Result<SolvableSizes, Stop> {
        let undecided: Vec<usize> = undecided.into_iter().collect();
        let stop = match ended {
            Err(stop) if matches!(stop.kind(), StopKind::Bug | StopKind::Unsupported) => {
                return Err(stop);
            }
            Ok(()) if !undecided.is_empty() => return Err(Stop::bug("a size was left undecided")),
            ended => ended.err().filter(|_| !undecided.is_empty()),
        };
        Ok(SolvableSizes { undecided, stop, ..SolvableSizes::complete(sizes) })
    }

    /// With every size greater by `amount`.
    pub(crate) fn raised_by(mut self, amount: usize) -> SolvableSizes {
        self.sizes.iter_mut().chain(&mut self.undecided).for_each(|size| *size += amount);
        self
    }

    /// The sizes that are known to have a solution, ascending.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// The sizes that a limit left open, ascending.
    pub fn undecided(&self) -> &[usize] {
        &self.undecided
    }

    /// The limit, if it left any size undecided.
    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }
}
