//! The sampling methods: the two by rejection, and then each exact method, which unranks.

use std::sync::Arc;

use dashu_int::UBig;

use super::sampling::Sampling;
use super::{covers, shuffle};
use crate::Stop;
use crate::base::random::Rng;
use crate::engine::{Cost, Method, Offer, Planner, Planning, Stream, names};
use crate::puzzles::gifts::count::{self, Counter, Goal, Ranking, is_unbeatable};
use crate::puzzles::gifts::model::{Block, Draw};

/// Plans for so many samples of a block.
type Plan =
    for<'a> fn(&'a Arc<Block>, f64, Planning<'_>, &Planner) -> Result<Vec<Sampling<'a>>, Stop>;

/// Reading one gift of a draw from a table.
const NANOSECONDS_PER_GIFT: f64 = 300.0;

#[derive(Clone, Copy)]
enum Way {
    Rejection(Plan),
    Unranking(count::Plan),
}

/// They are asked in this order, those that are quick to plan first.
fn methods() -> Vec<Method<Way>> {
    let rejection = [
        Method { name: shuffle::NAME, plan: Way::Rejection(shuffle::plan) },
        Method { name: covers::NAME, plan: Way::Rejection(covers::plan) },
    ];
    let exact =
        count::METHODS.iter().map(|m| Method { name: m.name, plan: Way::Unranking(m.plan) });
    let mut methods = Vec::from_iter(exact);
    // The first exact method needs no planning, and is the best on a small block.
    methods.splice(1..1, rejection);
    methods
}

pub(in crate::puzzles::gifts) fn method_names() -> Vec<&'static str> {
    names(&methods())
}

/// The methods' offers for so many samples of a block. They depend on no seed and on no limit.
pub(super) fn offers<'a>(
    block: &'a Arc<Block>,
    samples: f64,
    planner: &Planner,
) -> Result<Vec<Offer<Sampling<'a>>>, Stop> {
    planner.offers(&methods(), is_unbeatable, |way, planning| {
        let plans = match way {
            Way::Rejection(plan) => plan(block, samples, planning, planner)?,
            Way::Unranking(plan) => Vec::from_iter(
                plan(block, Goal::Ranks, planning)?.map(|planned| by_rank(block, planned)),
            ),
        };
        Ok(plans.into_iter().map(move |plan| (plan.cost(samples), plan)))
    })
}

fn by_rank<'a>(block: &Block, (setup, counter): (Cost, Box<dyn Counter + 'a>)) -> Sampling<'a> {
    let start = move |rng, planner: &Planner| {
        let ranking = counter.ranking(planner)?;
        Ok(Box::new(ByRank { count: ranking.count(), ranking, rng, draw: Vec::new() }) as _)
    };
    let nanoseconds_each = NANOSECONDS_PER_GIFT * block.people() as f64;
    Sampling { setup, nanoseconds_each, start: Box::new(start) }
}

struct ByRank {
    ranking: Box<dyn Ranking>,
    count: UBig,
    rng: Rng,
    draw: Draw,
}

impl Stream<Draw> for ByRank {
    fn advance(&mut self) -> Result<Option<&Draw>, Stop> {
        if self.count.is_zero() {
            return Ok(None);
        }
        self.draw = self.ranking.unrank(self.rng.below_big(&self.count))?;
        Ok(Some(&self.draw))
    }
}
