//! Uniform paths across one piece, each of a length that is asked for.
//!
//! A request brings a uniform rank among the paths of its length. A diagram unranks from its stored
//! counts, and a search walks the paths in order up to that rank. The dense sampler makes its own
//! draws, and hands over to one of the others if it gives up.

use std::ops::ControlFlow;

use super::dense::{self, DenseSampler};
use super::methods::{self, DENSE, SamplingPlan};
use super::query::BlockQuery;
use super::terms::Terms;
use super::{detours, search};
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::base::random::Rng;
use crate::diagram::{Completions, Diagram, ExactCounts, PathRank};
use crate::engine::{Planner, Variant};
use crate::puzzles::maze::reduce::part::MazePart;
use crate::puzzles::maze::sweep::{Network, Sweep};
use crate::{Cell, Stop};

/// Every layer is kept while they take less than this together...
const MOST_KEPT_BYTES: u64 = 256 << 20;
/// ...and less than the memory that is left, divided by this.
const KEPT_MEMORY_DIVISOR: u64 = 4;

pub(crate) struct PieceSampler {
    part: MazePart,
    span: Sizes<u32>,
    wanted: Sizes<u32>,
    source: PathSource,
}

/// Where the paths come from.
enum PathSource {
    Search,
    Detours(Completions<ExactCounts>),
    Frontier(Completions<ExactCounts>, Box<(Network, Sweep)>),
    Dense(Box<DenseSampler>),
}

impl PieceSampler {
    /// With the counts of the `wanted` lengths, which lie within the part's `span`.
    pub(crate) fn new(
        part: MazePart,
        span: Sizes<u32>,
        wanted: Sizes<u32>,
        rng: &mut Rng,
        planner: &Planner,
    ) -> Result<(Terms, PieceSampler), Stop> {
        let query = BlockQuery::new(&part, span, wanted);
        let plan = methods::plan_sampling(query, None, planner)?;
        let (terms, source) = PathSource::new(query, plan, rng, planner)?;
        Ok((terms, PieceSampler { part, span, wanted, source }))
    }

    /// Whether many paths at once cost little more than one.
    pub(crate) fn gains_from_batches(&self) -> bool {
        match &self.source {
            PathSource::Search | PathSource::Dense(_) => false,
            PathSource::Detours(counted) | PathSource::Frontier(counted, _) => {
                !counted.keeps_every_layer()
            }
        }
    }

    /// Each rank is below the count of its length.
    pub(crate) fn paths(
        &mut self,
        requests: Vec<PathRank>,
        planner: &Planner,
    ) -> Result<Vec<Vec<Cell>>, Stop> {
        let PieceSampler { part, span, wanted, source } = self;
        let (mut paths, mut requests) = (Vec::new(), requests.into_iter());
        while let Some(next) = requests.as_slice().first() {
            match source {
                PathSource::Search => {
                    paths.push(walk_to(part, *wanted, next, planner)?);
                    requests.next();
                }
                PathSource::Detours(counted) => {
                    let choices = counted.unrank(requests.by_ref().collect())?;
                    paths.extend(choices.iter().map(|choices| detours::path(part, choices)));
                }
                PathSource::Frontier(counted, swept) => {
                    let path = |choices: &Vec<u8>| swept.0.path(part, swept.1.links(choices));
                    paths.extend(counted.unrank(requests.by_ref().collect())?.iter().map(path));
                }
                PathSource::Dense(sampler) => match sampler.path(part, next.length, planner)? {
                    Some(path) => {
                        paths.push(path);
                        requests.next();
                    }
                    None => {
                        planner.explain(|| format!("walks of {} steps are too rare", next.length));
                        let (query, mut rng) =
                            (BlockQuery::new(part, *span, *wanted), sampler.fork());
                        let plan = methods::plan_sampling(query, Some(DENSE), planner)?;
                        *source = PathSource::new(query, plan, &mut rng, planner)?.1;
                    }
                },
            }
        }
        Ok(paths.iter().map(|path| path.iter().map(|&cell| part.cell(cell)).collect()).collect())
    }
}

impl PathSource {
    fn new(
        query: BlockQuery,
        plan: SamplingPlan,
        rng: &mut Rng,
        meter: &Meter,
    ) -> Result<(Terms, PathSource), Stop> {
        Ok(match plan {
            SamplingPlan::Search => {
                (search::count(query.part, query.wanted, meter)?, PathSource::Search)
            }
            SamplingPlan::Detours => {
                let counted = store_counts(detours::build(query, Variant::Usual, meter)?, meter)?;
                (Terms::from_pairs(counted.counts()), PathSource::Detours(counted))
            }
            SamplingPlan::Frontier(plan) => {
                let (sweep, diagram) = plan.build(query, meter)?;
                let (counted, swept) =
                    (store_counts(diagram, meter)?, Box::new((plan.network, sweep)));
                (Terms::from_pairs(counted.counts()), PathSource::Frontier(counted, swept))
            }
            SamplingPlan::Dense(layout) => {
                let (terms, sampler) = dense::sampler(query, layout, rng.fork(), meter)?;
                (terms, PathSource::Dense(Box::new(sampler)))
            }
        })
    }
}

fn walk_to(
    part: &MazePart,
    wanted: Sizes<u32>,
    request: &PathRank,
    meter: &Meter,
) -> Result<Vec<u32>, Stop> {
    let lengths = if wanted.is_summed { wanted } else { Sizes::only(request.length) };
    let (mut rank, mut found) = (request.rank.clone(), Vec::new());
    search::walk(part, lengths, meter, |path| {
        if rank.is_zero() {
            found = path.to_vec();
            return Ok(ControlFlow::Break(()));
        }
        rank -= 1u8;
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(found)
}

fn store_counts(diagram: Diagram, meter: &Meter) -> Result<Completions<ExactCounts>, Stop> {
    let most_bytes = (meter.spare_bytes() / KEPT_MEMORY_DIVISOR).min(MOST_KEPT_BYTES);
    Completions::new(diagram, ExactCounts, most_bytes as usize, meter)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Verb, ask};
    use crate::puzzles::maze::reduce::trim;
    use crate::testing::forcing;
    use crate::{Maze, Puzzle};

    /// The middle way is the only path of its length. It is longer than the very many through the
    /// inner room, and shorter than those through the outer.
    #[test]
    fn a_length_that_no_tilt_makes_common_is_drawn_by_another_method() {
        let bands = [
            ("..S..X..D..", 1),
            (".X.X...X.X.", 11),
            (".X.XXXXX.X.", 5),
            (".X.......X.", 1),
            (".XXXXXXXXX.", 1),
            ("...........", 4),
        ];
        let rows = bands.into_iter().flat_map(|(row, times)| std::iter::repeat_n(row, times));
        let maze = Maze::new(rows, 40).unwrap();
        let draw = |planner: &Planner| {
            let part = trim::split(&maze.floor, maze.start, maze.door, planner)?.parts.remove(0);
            let (span, mut rng) = (Sizes::between(8, part.len() as u32 - 1), Rng::new(1));
            let (terms, mut sampler) =
                PieceSampler::new(part, span, Sizes::only(40), &mut rng, planner)?;
            assert_eq!(terms.total(), 1u8.into());
            assert!(matches!(sampler.source, PathSource::Dense(_)));
            let paths = sampler.paths(vec![PathRank { length: 40, rank: 0u8.into() }], planner)?;
            assert!(!matches!(sampler.source, PathSource::Dense(_)));
            Ok(paths)
        };
        let paths = ask(&maze, Verb::Sample, &forcing(DENSE), draw).unwrap();
        assert_eq!(maze.check(&paths[0]), Ok(()));
    }
}
