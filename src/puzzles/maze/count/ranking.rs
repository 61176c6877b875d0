//! The paths of one piece, numbered within each length, so that a path can be had for its number.
//!
//! Idea: go down a diagram from the root, and at each state pass over the arcs whose paths all have
//! lower numbers. That needs the counts of every layer. Where those are large, only every so many
//! layers are kept, and the ones between are counted again, once for a whole batch of paths.

use std::ops::ControlFlow;

use dashu_int::UBig;

use super::methods::{self, RankingPlan};
use super::query::BlockQuery;
use super::terms::Terms;
use super::values::Values;
use super::{detours, search};
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::engine::{Planner, Variant};
use crate::puzzles::maze::reduce::part::MazePart;
use crate::puzzles::maze::sweep::{Diagram, Network, Sweep};
use crate::{Cell, Stop};

/// Every layer is kept while they take less than this together...
const MOST_KEPT_BYTES: u64 = 256 << 20;
/// ...and less than this share of the memory that is left.
const MOST_KEPT_SHARE: u64 = 4;

/// The path of a length that has a given number, counted from zero.
pub(crate) struct Request {
    pub(crate) length: u32,
    pub(crate) rank: UBig,
}

pub(crate) struct Ranking {
    part: MazePart,
    pub(crate) terms: Terms,
    method: Method,
}

enum Method {
    Search,
    Detours(Counted),
    Frontier(Counted, Box<(Network, Sweep)>),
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
        let method = match methods::plan_ranking(query, meter)? {
            RankingPlan::Search => Method::Search,
            RankingPlan::Detours => {
                Method::Detours(Counted::new(detours::build(query, Variant::Usual, meter)?, meter)?)
            }
            RankingPlan::Frontier(plan) => {
                let (sweep, diagram) = plan.build(query, meter)?;
                Method::Frontier(Counted::new(diagram, meter)?, Box::new((plan.network, sweep)))
            }
        };
        let terms = match &method {
            Method::Search => search::count(&part, wanted, meter)?,
            Method::Detours(counted) | Method::Frontier(counted, _) => counted.terms(),
        };
        Ok(Ranking { part, terms, method })
    }

    /// Whether many paths at once cost little more than one.
    pub(crate) fn likes_batches(&self) -> bool {
        match &self.method {
            Method::Search => false,
            Method::Detours(counted) | Method::Frontier(counted, _) => {
                counted.kept.len() < counted.diagram.layers.len()
            }
        }
    }

    /// Each rank is below the count of its length.
    pub(crate) fn paths(
        &self,
        requests: Vec<Request>,
        meter: &Meter,
    ) -> Result<Vec<Vec<Cell>>, Stop> {
        let part = &self.part;
        let paths: Vec<Vec<u32>> = match &self.method {
            Method::Search => {
                requests.into_iter().map(|r| self.walk_to(r, meter)).collect::<Result<_, _>>()?
            }
            Method::Detours(counted) => {
                counted.choices(requests, meter)?.iter().map(|c| detours::path(part, c)).collect()
            }
            Method::Frontier(counted, swept) => {
                let path = |choices: &Vec<u8>| swept.0.path(part, swept.1.links(choices));
                counted.choices(requests, meter)?.iter().map(path).collect()
            }
        };
        Ok(paths.iter().map(|path| path.iter().map(|&cell| part.cell(cell)).collect()).collect())
    }

    fn walk_to(&self, request: Request, meter: &Meter) -> Result<Vec<u32>, Stop> {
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

/// A diagram with the counts of some of its layers.
struct Counted {
    diagram: Diagram,
    /// From the last layer up to the root, both of which are there.
    kept: Vec<(usize, Values)>,
}

impl Counted {
    fn new(diagram: Diagram, meter: &Meter) -> Result<Counted, Stop> {
        let interval = diagram.layers.len().isqrt();
        let is_landmark = |depth: usize| depth.is_multiple_of(interval) || depth == diagram.depth();
        let room = (meter.spare_bytes() / MOST_KEPT_SHARE).min(MOST_KEPT_BYTES) as usize;
        let (mut kept, mut bytes) = (vec![(diagram.depth(), Values::last(meter)?)], 0usize);
        for depth in (0..diagram.depth()).rev() {
            meter.progress("adding counts", Some(1.0 - depth as f64 / diagram.depth() as f64));
            let values = layer_above(&kept[kept.len() - 1].1, &diagram, depth, meter)?;
            bytes = bytes.saturating_add(values.bytes());
            if bytes > room {
                kept.retain(|(depth, _)| is_landmark(*depth));
            }
            kept.push((depth, values));
        }
        Ok(Counted { diagram, kept })
    }

    fn terms(&self) -> Terms {
        self.kept[self.kept.len() - 1].1.at_root(&self.diagram)
    }

    /// For each request, its path's choice in each layer.
    fn choices(&self, requests: Vec<Request>, meter: &Meter) -> Result<Vec<Vec<u8>>, Stop> {
        let mut walks: Vec<_> =
            requests.into_iter().map(|request| (0, request, Vec::new())).collect();
        let mut ticker = meter.ticker();
        for pair in self.kept.windows(2).rev() {
            let [(bottom, landmark), (top, _)] = pair else { continue };
            let mut between: Vec<Values> = Vec::new();
            for depth in (top + 1..*bottom).rev() {
                let below = between.last().unwrap_or(landmark);
                between.push(layer_above(below, &self.diagram, depth, meter)?);
            }
            for (depth, below) in (*top..).zip(between.iter().rev().chain([landmark])) {
                for (state, request, choices) in &mut walks {
                    ticker.tick(100)?;
                    let choice = self.descend(depth, state, request, below);
                    choices.push(choice.ok_or_else(|| Stop::bug("a rank exceeds its count"))?);
                }
            }
        }
        Ok(walks.into_iter().map(|(_, _, choices)| choices).collect())
    }

    /// Follows the arc that holds the requested path, and makes the request relative to its child.
    fn descend(
        &self,
        depth: usize,
        state: &mut usize,
        request: &mut Request,
        below: &Values,
    ) -> Option<u8> {
        let layer = &self.diagram.layers[depth];
        for &arc in layer.arcs(*state) {
            let Some(rest) = request.length.checked_sub(layer.length(arc)) else { continue };
            let Some(place) = self.diagram.place(depth + 1, arc.child(), rest) else { continue };
            let count = below.get(place);
            if request.rank < count {
                (*state, request.length) = (arc.child(), rest);
                return Some(arc.choice());
            }
            request.rank -= count;
        }
        None
    }
}

/// The values of layer `depth`, ready to be added up in turn.
fn layer_above(
    below: &Values,
    diagram: &Diagram,
    depth: usize,
    meter: &Meter,
) -> Result<Values, Stop> {
    let mut values = below.above(diagram, depth, None, meter)?;
    values.make_room(&diagram.layers[depth.saturating_sub(1)], &mut None, meter)?;
    Ok(values)
}
