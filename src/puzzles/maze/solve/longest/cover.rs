//! The longest cover: a path between the terminals together with disjoint cycles.
//!
//! A path alone is such a cover, so no path is longer than the longest one. Dropping the demand
//! that everything hangs together leaves only a rule for each node: it takes two links or none, and
//! a terminal takes one. That is a perfect matching problem. A node becomes one *port* for each
//! link, and *cores* that absorb all its ports but those that it must use. One more edge, between
//! two of its ports, lets it be skipped at a price.

use super::incumbent::Incumbent;
use super::prices::{self, Prices};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::grid::MAX_CELLS;
use crate::graph::blossom::{self, Edge, SCALE};
use crate::puzzles::maze::sweep::Graph;

/// What a cover must do with a link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LinkRule {
    Open,
    Required,
    Forbidden,
    /// Both, which no cover can do.
    Contradictory,
}

/// Breaking a rule costs more than any cover is long. So there is always a matching, and always a
/// dual solution to check.
const PENALTY: i32 = 2 * MAX_CELLS as i32;

pub(super) struct Cover {
    /// The links of a longest cover.
    pub links: Vec<u32>,
    /// Its length, derived from the dual solution alone. Zero if the rules cannot be kept.
    pub bound: usize,
    pub prices: Prices,
}

/// The search starts from `hint`, so the result tends to resemble it.
pub(super) fn longest(
    graph: &Graph,
    rules: &[LinkRule],
    hint: &Incumbent,
    meter: &Meter,
) -> Result<Cover, Stop> {
    let mut is_hinted = vec![false; graph.links().len()];
    hint.links(graph).for_each(|link| is_hinted[link as usize] = true);
    let gadget = Gadget::new(graph, rules, &is_hinted, meter)?;
    let (unproved, mut ticker) = (|| Stop::bug("a cover bound failed its check"), meter.ticker());
    let optimum = blossom::heaviest(&gadget.graph, meter)?.ok_or_else(unproved)?;
    let weight = optimum.duals.bound(&gadget.graph, &mut ticker)?.ok_or_else(unproved)?;

    let values = ticker.gather(optimum.duals.spread_over_vertices())?;
    let tilt =
        |&[a, b]: &[u32; 2]| (values[a as usize] - values[b as usize]) * prices::UNIT / (2 * SCALE);
    let is_matched = |&link: &u32| {
        let ports = gadget.ports[link as usize];
        gadget.graph.edges[optimum.matched_by[ports[0] as usize] as usize].ends == ports
    };
    let required =
        rules.iter().filter(|&&rule| matches!(rule, LinkRule::Required | LinkRule::Contradictory));
    let weight = weight - required.count() as i64 * i64::from(PENALTY);
    Ok(Cover {
        links: ticker.gather((0..graph.links().len() as u32).filter(is_matched))?,
        // A cover has one link fewer than it has nodes, and each link weighs its length less one.
        bound: (weight + graph.nodes() as i64 - 1).max(0) as usize,
        prices: Prices::new(ticker.gather(gadget.ports.iter().map(tilt))?),
    })
}

/// The graph whose perfect matchings are the covers.
struct Gadget {
    graph: blossom::WeightedGraph,
    /// The two ports of each link.
    ports: Vec<[u32; 2]>,
}

impl Gadget {
    /// The matching starts greedily in the order of the edges, so the hinted links come first.
    fn new(
        graph: &Graph,
        rules: &[LinkRule],
        is_hinted: &[bool],
        meter: &Meter,
    ) -> Result<Gadget, Stop> {
        const WORK_PER_NODE: u64 = 50;
        /// The weight of leaving a node out, which shortens the cover by one step.
        const SKIPPING: i32 = -1;
        /// Once the graph is built, the matching's own charge covers it.
        const BYTES_PER_NODE: usize = 250;
        let _charge = meter.charge(graph.nodes().saturating_mul(BYTES_PER_NODE))?;
        let mut ticker = meter.ticker();
        let mut ports = vec![[0; 2]; graph.links().len()];
        let (mut vertices, mut inner) = (0, Vec::new());
        for node in 0..graph.nodes() as u32 {
            ticker.tick(WORK_PER_NODE)?;
            let (first, degree) = (vertices, graph.ports(node).len() as u32);
            for (vertex, port) in (first..).zip(graph.ports(node)) {
                ports[port.link as usize][prices::side(graph, port.link, node)] = vertex;
            }
            let used = if graph.is_terminal(node) { 1 } else { 2 };
            for core in 0..degree - used {
                let reach = first + core..=first + core + used;
                inner.extend(
                    reach.map(|port| Edge { ends: [first + degree + core, port], weight: 0 }),
                );
            }
            if !graph.is_terminal(node) {
                inner.push(Edge { ends: [first, first + degree - 1], weight: SKIPPING });
            }
            vertices += 2 * degree - used;
        }
        let outer = |hinted: bool| {
            (0..ports.len()).filter(move |&link| is_hinted[link] == hinted).map(|link| {
                let reward = match rules[link] {
                    LinkRule::Required => PENALTY,
                    LinkRule::Forbidden => -PENALTY,
                    LinkRule::Open | LinkRule::Contradictory => 0,
                };
                Edge { ends: ports[link], weight: graph.links()[link].length as i32 - 1 + reward }
            })
        };
        let edges = ticker.gather(outer(true).chain(inner).chain(outer(false)))?;
        Ok(Gadget { graph: blossom::WeightedGraph { vertices, edges }, ports })
    }
}
