//! What can be said in linear time about the lengths of a part's paths.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::part::{MazePart, NONE, opposite};
use super::trim::Chain;
use crate::base::budget::Meter;
use crate::{Cell, Stop};

/// A chain that is not empty, with a shortest path and the limits of each part.
pub(crate) struct BoundedChain {
    pub chain: Chain,
    pub shortest_paths: Vec<Vec<u32>>,
    pub limits: Vec<LengthLimits>,
}

impl BoundedChain {
    pub fn new(chain: Chain, meter: &Meter) -> Result<BoundedChain, Stop> {
        const WORK_PER_PART: u64 = 1000;
        let mut ticker = meter.ticker();
        let (mut shortest_paths, mut limits) = (Vec::new(), Vec::new());
        for part in &chain.parts {
            ticker.tick(WORK_PER_PART + part.len() as u64)?;
            let path = part.shortest_path(meter)?;
            limits.push(LengthLimits::of(part, path.len() - 1, meter)?);
            shortest_paths.push(path);
        }
        Ok(BoundedChain { chain, shortest_paths, limits })
    }

    /// The limits of the whole chain.
    pub fn total(&self) -> LengthLimits {
        self.limits.iter().copied().sum()
    }

    pub fn shortest_path(&self) -> Vec<Cell> {
        self.chain.join(&self.shortest_paths)
    }

    /// The most steps that the parts' chessboard colours allow.
    pub fn colour_bound(&self) -> usize {
        self.chain.parts.iter().map(|part| Colours::of(part).bound()).sum()
    }
}

/// Every length lies in `shortest..=bound` and differs from `shortest` by a multiple of `modulus`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LengthLimits {
    pub shortest: usize,
    pub bound: usize,
    /// Zero if there is only one length.
    pub modulus: usize,
}

impl LengthLimits {
    pub fn of(part: &MazePart, shortest: usize, meter: &Meter) -> Result<LengthLimits, Stop> {
        let mut limits =
            LengthLimits { shortest, bound: usize::MAX, modulus: modulus(part, meter)? };
        limits.tighten_bound(Colours::of(part).bound());
        Ok(limits)
    }

    /// Records that no path is longer than `bound`.
    pub fn tighten_bound(&mut self, bound: usize) {
        self.bound = self.round_down(bound.min(self.bound));
    }

    /// The greatest length up to `steps` that has the right remainder.
    fn round_down(self, steps: usize) -> usize {
        let spare = steps - self.shortest;
        steps - spare.checked_rem(self.modulus).unwrap_or(spare)
    }

    /// The least of `lengths` that is not too short and has the right remainder.
    pub fn first_with_remainder(self, lengths: RangeInclusive<usize>) -> Option<usize> {
        let extra = match lengths.start().saturating_sub(self.shortest) {
            0 => 0,
            extra => extra.checked_next_multiple_of(self.modulus)?,
        };
        self.shortest.checked_add(extra).filter(|steps| lengths.contains(steps))
    }

    /// The least of `lengths` that the limits allow.
    pub fn first_among(self, lengths: RangeInclusive<usize>) -> Option<usize> {
        self.first_with_remainder(lengths).filter(|&steps| steps <= self.bound)
    }

    /// Whether more than one length may occur.
    pub fn leave_a_choice(self) -> bool {
        self.shortest < self.bound
    }
}

/// The limits of parts in series.
impl std::iter::Sum for LengthLimits {
    fn sum<I: Iterator<Item = LengthLimits>>(parts: I) -> LengthLimits {
        parts.fold(LengthLimits::default(), |sum, part| LengthLimits {
            shortest: sum.shortest + part.shortest,
            bound: sum.bound + part.bound,
            modulus: gcd(sum.modulus, part.modulus),
        })
    }
}

/// A part's cells, coloured like a chessboard.
#[derive(Clone, Copy)]
pub(crate) struct Colours {
    pub like_entry: usize,
    pub unlike_entry: usize,
    exit_is_like_entry: bool,
}

impl Colours {
    pub fn of(part: &MazePart) -> Colours {
        let entry = part.cell(part.entry);
        let is_like_entry = |cell| entry.distance(cell).is_multiple_of(2);
        let like_entry = part.cells.iter().filter(|&&cell| is_like_entry(cell)).count();
        let exit_is_like_entry = is_like_entry(part.cell(part.exit));
        Colours { like_entry, unlike_entry: part.len() - like_entry, exit_is_like_entry }
    }

    /// The most steps that can alternate between the colours.
    pub fn bound(self) -> usize {
        if self.exit_is_like_entry {
            2 * self.unlike_entry.min(self.like_entry - 1)
        } else {
            2 * self.unlike_entry.min(self.like_entry) - 1
        }
    }
}

/// A number that divides the difference between any two lengths.
///
/// It follows every walk that never turns straight back, which includes every path, and notes the
/// length at which each step is first taken. Taking it again at another length gives a difference,
/// and the result is the greatest common divisor of them all.
fn modulus(part: &MazePart, meter: &Meter) -> Result<usize, Stop> {
    const WORK_PER_STEP: u64 = 15;
    const UNSEEN: u32 = 0;
    /// The colours alone give this much, so there is no need to look further.
    const PARITY: usize = 2;
    if part.is_corridor() {
        return Ok(0);
    }
    let mut ticker = meter.ticker();
    let mut first_lengths = meter.table::<[u32; 4]>(part.len())?;
    let mut divisor = 0;
    let mut queue = VecDeque::from([(part.entry, None, 0)]);
    while let Some((cell, way_back, length)) = queue.pop_front().filter(|_| divisor != PARITY) {
        ticker.tick(WORK_PER_STEP)?;
        for (direction, next) in part.neighbours[cell as usize].into_iter().enumerate() {
            if next == NONE || next == part.entry || Some(direction) == way_back {
                continue;
            }
            // All arrivals at the exit must agree, whichever side they come from.
            let side = if next == part.exit { 0 } else { direction };
            let first = &mut first_lengths[next as usize][side];
            if *first != UNSEEN {
                divisor = gcd(divisor, first.abs_diff(length + 1) as usize);
            } else {
                *first = length + 1;
                queue.extend((next != part.exit).then_some((
                    next,
                    Some(opposite(direction)),
                    length + 1,
                )));
            }
        }
    }
    Ok(divisor)
}

fn gcd(mut a: usize, mut b: usize) -> usize {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
