//! Counting by visiting every draw with the complete search. It suits blocks that have few draws,
//! and applies to all. Its cost is Knuth's estimate, which may be far off.

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::counter::{Counter, Goal, Planned, Ranking, Uses};
use crate::Stop;
use crate::base::budget::{Buffer, Meter};
use crate::engine::{Cost, Planning};
use crate::puzzles::gifts::model::{Block, Draw};
use crate::puzzles::gifts::search::{Search, forecast};

/// The estimate takes this share of the best offer so far, and at most this much work.
const PROBING_SHARE: f64 = 1.0 / 16.0;
const MOST_PROBING_WORK: f64 = 2e7;
/// Tallying or storing one gift of a draw.
const NANOSECONDS_PER_GIFT: f64 = 5.0;

pub(super) fn plan<'a>(
    block: &'a Block,
    goal: Goal,
    planning: Planning<'_>,
) -> Result<Planned<'a>, Stop> {
    let work = (planning.rival * PROBING_SHARE).min(MOST_PROBING_WORK);
    let forecast = forecast(block, work, planning.meter)?;
    let gifts = if goal == Goal::Count { 0.0 } else { forecast.draws * block.people() as f64 };
    let cost = Cost {
        nanoseconds: forecast.nanoseconds + gifts * NANOSECONDS_PER_GIFT,
        bytes: if goal == Goal::Ranks { gifts * size_of::<usize>() as f64 } else { 0.0 },
    };
    Ok(Some((cost, Box::new(Listing(block)))))
}

struct Listing<'a>(&'a Block);

impl Listing<'_> {
    /// Visits every draw, and gives their number.
    fn for_each(
        &self,
        meter: &Meter,
        mut visit: impl FnMut(&[usize]) -> Result<(), Stop>,
    ) -> Result<UBig, Stop> {
        meter.progress("listing draws", None);
        let (mut search, mut count) = (Search::new(self.0, None, meter)?, 0u64);
        while let Some(draw) = search.next_draw()? {
            visit(draw)?;
            count += 1;
        }
        Ok(count.into())
    }
}

impl Counter for Listing<'_> {
    fn count(&self, meter: &Meter) -> Result<UBig, Stop> {
        self.for_each(meter, |_| Ok(()))
    }

    fn uses(&self, meter: &Meter) -> Result<Uses, Stop> {
        let mut uses = FxHashMap::<(usize, usize), u64>::default();
        let count = self.for_each(meter, |draw| {
            draw.iter().copied().enumerate().for_each(|gift| *uses.entry(gift).or_default() += 1);
            Ok(())
        })?;
        Ok((count, uses.into_iter().map(|(gift, uses)| (gift, uses.into())).collect()))
    }

    fn ranking(&self, meter: &Meter) -> Result<Box<dyn Ranking>, Stop> {
        let mut draws = meter.buffer();
        self.for_each(meter, |draw| draws.extend_from_slice(draw))?;
        Ok(Box::new(Stored { draws, people: self.0.people() }))
    }
}

/// Every draw, one after another.
struct Stored {
    draws: Buffer<usize>,
    people: usize,
}

impl Ranking for Stored {
    fn count(&self) -> UBig {
        (self.draws.len() / self.people).into()
    }

    fn unrank(&mut self, rank: UBig) -> Result<Draw, Stop> {
        let draw = usize::try_from(rank).ok().and_then(|at| self.draws.chunks(self.people).nth(at));
        draw.map(<[usize]>::to_vec).ok_or_else(|| Stop::bug("a rank is beyond the draws"))
    }
}
