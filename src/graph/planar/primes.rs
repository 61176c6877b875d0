//! The primes modulo which a determinant is taken, each found once.

use super::factors::PRIME_LIMIT;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::modular::primes_below;

/// Each prime is at least 2 to this power.
pub(super) const BITS_PER_PRIME: usize = PRIME_LIMIT.ilog2() as usize - 1;

/// The primes below a limit, largest first.
#[derive(Clone)]
pub(super) struct Primes {
    limit: u64,
    found: Vec<u64>,
}

impl Primes {
    pub(super) fn below(limit: u64) -> Primes {
        Primes { limit, found: Vec::new() }
    }

    pub(super) fn usual() -> Primes {
        Primes::below(PRIME_LIMIT)
    }

    /// Far from the usual ones.
    pub(super) fn other() -> Primes {
        Primes::below(PRIME_LIMIT / 4 * 3)
    }

    /// The first primes, so many that their logarithms, rounded down, add up to `bits`.
    pub(super) fn enough_for(&mut self, bits: usize, meter: &Meter) -> Result<&[u64], Stop> {
        let (mut taken, mut bits_so_far) = (0, 0);
        while bits_so_far < bits {
            if taken == self.found.len() {
                meter.poll()?;
                let next = primes_below(*self.found.last().unwrap_or(&self.limit)).next();
                self.found.push(next.ok_or_else(|| Stop::bug("the primes ran out"))?);
            }
            bits_so_far += self.found[taken].ilog2() as usize;
            taken += 1;
        }
        Ok(&self.found[..taken])
    }
}
