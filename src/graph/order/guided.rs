//! The search for an order with an [inner](super::inner) frontier, along given guides.
//!
//! On an open grid a free beam search is short-sighted, so most runs stay within a band behind a
//! guide: one of the caller's, either way round, or the best order so far, backwards. The beam
//! widens until the search has cost a set share of the dynamic program.

use super::beam::{Beam, Bounds, Order};
use super::cost::NodeWeights;
use super::inner::InnerMoves;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::graph::adjacency::{Adjacency, Port};

/// The search ends once it has cost this share of the work that it plans for, or this much work.
const SEARCH_SHARE: f64 = 0.15;
const MOST_SEARCH_WORK: u64 = 1_500_000_000;
/// The bands of successive runs, in multiples of the frontier's width. The last is no restriction.
const BANDS: [usize; 3] = [3, 6, 1 << 16];
const FIRST_BREADTH: usize = 2;
const BREADTH_GROWTH: usize = 4;
const OPPOSITE_BREADTH: usize = 32;

/// A good order, or `None` if no narrow enough one is found. Each guide lists all the nodes. `work`
/// tells what the caller would spend with a given order, which bounds the search.
pub(crate) fn search<C: NodeWeights>(
    graph: &Adjacency<Port>,
    cost: &C,
    guides: &[Vec<u32>],
    work: impl Fn(&Order) -> f64,
    meter: &Meter,
) -> Result<Option<Order>, Stop> {
    let reversed: Vec<Vec<u32>> = guides.iter().map(|guide| backwards(guide)).collect();
    let guides = || guides.iter().chain(&reversed);

    let mut search = GuidedSearch::new(graph, cost, meter)?;
    let is_enough = |search: &GuidedSearch<C>| {
        let allowed = search.best.as_ref().map(|best| SEARCH_SHARE * work(best));
        let spent = search.beam.ticker.work();
        spent >= MOST_SEARCH_WORK || allowed.is_some_and(|allowed| spent as f64 >= allowed)
    };
    for guide in guides() {
        search.improve(guide, 1, 1)?;
        if is_enough(&search) {
            return Ok(search.best);
        }
    }
    let mut breadth = FIRST_BREADTH;
    loop {
        let before = search.beam.ticker.work();
        for band in BANDS {
            let band = band * search.best.as_ref().map_or(C::MAX_WIDTH, |best| best.width);
            for guide in guides() {
                search.improve(guide, band, breadth)?;
                if is_enough(&search) {
                    return Ok(search.best);
                }
            }
            while let Some(guide) = search.best.as_ref().map(|best| backwards(&best.nodes)) {
                let improved = search.improve(&guide, band, breadth)?;
                if is_enough(&search) {
                    return Ok(search.best);
                } else if !improved {
                    break;
                }
            }
        }
        let is_too_wide = search.best.is_none() && breadth > FIRST_BREADTH;
        // If a wider beam took little more work, there were no more prefixes for it to keep.
        let is_exhausted = search.beam.ticker.work() - before < before / 2;
        if is_too_wide || is_exhausted {
            return Ok(search.best);
        }
        breadth *= BREADTH_GROWTH;
    }
}

/// A good order that starts where `order` ends, or `order` itself if none is narrow enough. The
/// plain reverse can be far worse, since its frontier is the other side of each cut.
pub(crate) fn opposite(
    graph: &Adjacency<Port>,
    cost: &impl NodeWeights,
    order: Order,
    meter: &Meter,
) -> Result<Order, Stop> {
    let (guide, mut search) = (backwards(&order.nodes), GuidedSearch::new(graph, cost, meter)?);
    for band in [1, order.width].into_iter().chain(BANDS.map(|band| band * order.width)) {
        search.improve(&guide, band, OPPOSITE_BREADTH)?;
    }
    Ok(search.best.unwrap_or(order))
}

fn backwards(nodes: &[u32]) -> Vec<u32> {
    nodes.iter().rev().copied().collect()
}

struct GuidedSearch<'a, C> {
    beam: Beam<'a, C>,
    moves: InnerMoves<'a, C>,
    best: Option<Order>,
}

impl<'a, C: NodeWeights> GuidedSearch<'a, C> {
    fn new(graph: &'a Adjacency<Port>, cost: &'a C, meter: &Meter) -> Result<Self, Stop> {
        let beam = Beam::new(graph.nodes(), cost, &mut Rng::new(0), meter)?;
        Ok(GuidedSearch { beam, moves: InnerMoves::new(graph, cost, meter)?, best: None })
    }

    /// Runs the beam once, and tells whether that gave a better order.
    fn improve(&mut self, guide: &[u32], band: usize, breadth: usize) -> Result<bool, Stop> {
        self.moves.follow(guide, band);
        self.beam.ticker.tick(guide.len() as u64)?;
        let states = self.best.as_ref().map(|best| best.states);
        let bounds = Bounds { breadth, states, work: u64::MAX };
        let Some(order) = self.beam.run(&mut self.moves, bounds)? else { return Ok(false) };
        self.best = Some(order);
        Ok(true)
    }
}
