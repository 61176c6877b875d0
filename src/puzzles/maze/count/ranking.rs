//! The paths of one piece, numbered within each length, so that a path can be had for its number.
//!
//! A diagram unranks from its stored counts. A search walks the paths in order up to that number.

use std::ops::ControlFlow;

use super::methods::{self, RankingPlan};
use super::query::BlockQuery;
use super::terms::Terms;
use super::{detours, search};
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::diagram::{Completions, Diagram, ExactCounts, PathRank};
use crate::engine::{Planner, Variant};
use crate::puzzles::maze::reduce::part::MazePart;
use crate::puzzles::maze::sweep::{Network, Sweep};
use crate::{Cell, Stop};

/// Every layer is kept while they take less than this together...
const MOST_KEPT_BYTES: u64 = 256 << 20;
/// ...and less than the memory that is left, divided by this.
const KEPT_MEMORY_DIVISOR: u64 = 4;

pub(crate) struct Ranking {
    part: MazePart,
    pub(crate) terms: Terms,
    source: PathSource,
}

/// Where the paths come from.
enum PathSource {
    Search,
    Detours(Completions<ExactCounts>),
    Frontier(Completions<ExactCounts>, Box<(Network, Sweep)>),
}

impl Ranking {
    /// For the `wanted` lengths, which lie within the part's `span`. The numbering depends on the
    /// method, so that is chosen without regard to memory.
    pub(crate) fn new(
        part: MazePart,
        span: Sizes<u32>,
        wanted: Sizes<u32>,
        meter: &Planner,
    ) -> Result<Ranking, Stop> {
        let query = BlockQuery::new(&part, span, wanted);
        let source = match methods::plan_ranking(query, meter)? {
            RankingPlan::Search => PathSource::Search,
            RankingPlan::Detours => PathSource::Detours(store_counts(
                detours::build(query, Variant::Usual, meter)?,
                meter,
            )?),
            RankingPlan::Frontier(plan) => {
                let (sweep, diagram) = plan.build(query, meter)?;
                PathSource::Frontier(store_counts(diagram, meter)?, Box::new((plan.network, sweep)))
            }
        };
        let terms = match &source {
            PathSource::Search => search::count(&part, wanted, meter)?,
            PathSource::Detours(counted) | PathSource::Frontier(counted, _) => {
                Terms::from_pairs(counted.counts())
            }
        };
        Ok(Ranking { part, terms, source })
    }

    /// Whether many paths at once cost little more than one.
    pub(crate) fn gains_from_batches(&self) -> bool {
        match &self.source {
            PathSource::Search => false,
            PathSource::Detours(counted) | PathSource::Frontier(counted, _) => {
                !counted.keeps_every_layer()
            }
        }
    }

    /// Each rank is below the count of its length.
    pub(crate) fn paths(
        &self,
        requests: Vec<PathRank>,
        meter: &Meter,
    ) -> Result<Vec<Vec<Cell>>, Stop> {
        let part = &self.part;
        let paths: Vec<Vec<u32>> = match &self.source {
            PathSource::Search => {
                requests.into_iter().map(|r| self.walk_to(r, meter)).collect::<Result<_, _>>()?
            }
            PathSource::Detours(counted) => {
                counted.unrank(requests)?.iter().map(|c| detours::path(part, c)).collect()
            }
            PathSource::Frontier(counted, swept) => {
                let path = |choices: &Vec<u8>| swept.0.path(part, swept.1.links(choices));
                counted.unrank(requests)?.iter().map(path).collect()
            }
        };
        Ok(paths.iter().map(|path| path.iter().map(|&cell| part.cell(cell)).collect()).collect())
    }

    fn walk_to(&self, request: PathRank, meter: &Meter) -> Result<Vec<u32>, Stop> {
        let (mut rank, mut found) = (request.rank, Vec::new());
        search::walk(&self.part, Sizes::only(request.length), meter, |path| {
            if rank.is_zero() {
                found = path.to_vec();
                return ControlFlow::Break(());
            }
            rank -= 1u8;
            ControlFlow::Continue(())
        })?;
        Ok(found)
    }
}

fn store_counts(diagram: Diagram, meter: &Meter) -> Result<Completions<ExactCounts>, Stop> {
    let most_bytes = (meter.spare_bytes() / KEPT_MEMORY_DIVISOR).min(MOST_KEPT_BYTES);
    Completions::new(diagram, ExactCounts, most_bytes as usize, meter)
}
