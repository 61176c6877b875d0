//! The searches for one draw of a block, in the order of their turns.

use dashu_int::UBig;

use super::patching::Patching;
use crate::Stop;
use crate::base::budget::Meter;
use crate::engine::{Method, Planning, Step, Variant};
use crate::puzzles::gifts::count::{Goal, TABLES};
use crate::puzzles::gifts::model::{Block, Draw};
use crate::puzzles::gifts::search::{self, Outcome, Search};

/// Searches on until the work of all its turns together reaches the given amount. It is done with a
/// draw, or with `None` if it has proved that there is none.
type Resume<'a> = Box<dyn FnMut(u64) -> Result<Step<Option<Draw>>, Stop> + 'a>;
pub(in crate::puzzles::gifts) type Start =
    for<'a> fn(&'a Block, &'a Meter) -> Result<Resume<'a>, Stop>;

/// These cannot be forced: on some boards they would never end alone.
pub(super) const UNFORCED: &[Method<Start>] =
    &[Method { name: "patching", plan: patching }, Method { name: "counting", plan: counting }];
pub(in crate::puzzles::gifts) const METHODS: &[Method<Start>] =
    &[Method { name: search::NAME, plan: complete_search }];

/// Solving takes no larger table than this, whatever memory is at hand.
const MOST_TABLE_BYTES: f64 = (1u64 << 30) as f64;

fn patching<'a>(block: &'a Block, meter: &'a Meter) -> Result<Resume<'a>, Stop> {
    let mut search = Patching::new(block, meter)?;
    Ok(Box::new(move |until| {
        Ok(search.run(until)?.map_or(Step::Paused, |draw| Step::Done(Some(draw))))
    }))
}

/// Builds a table of counts once the others have had as long as that takes. This bounds the time
/// for a block that is small or narrow.
fn counting<'a>(block: &'a Block, meter: &'a Meter) -> Result<Resume<'a>, Stop> {
    Ok(Box::new(move |until| {
        let planning = Planning { meter, rival: until as f64, variant: Variant::Usual };
        for method in TABLES {
            if let Some((cost, counter)) = (method.plan)(block, Goal::Ranks, planning)?
                && cost.nanoseconds <= planning.rival
                && cost.bytes <= MOST_TABLE_BYTES
            {
                let mut ranking = counter.ranking(meter)?;
                let first = (!ranking.count().is_zero()).then(|| ranking.unrank(UBig::ZERO));
                return first.transpose().map(Step::Done);
            }
        }
        Ok(Step::Paused)
    }))
}

/// The search is only set up in its first turn, which an easy block never reaches.
fn complete_search<'a>(block: &'a Block, meter: &'a Meter) -> Result<Resume<'a>, Stop> {
    let mut started = None;
    Ok(Box::new(move |until| {
        let search = match &mut started {
            Some(search) => search,
            None => started.insert(Search::new(block, None, meter)?),
        };
        Ok(match search.run(until)? {
            Outcome::Found => Step::Done(Some(search.draw().to_vec())),
            Outcome::Exhausted => Step::Done(None),
            Outcome::Paused => Step::Paused,
        })
    }))
}
