//! The longest cover: a path between the terminals together with disjoint cycles.
//!
//! A path alone is such a cover, so no path is longer than the longest one. Dropping the demand
//! that everything hangs together leaves only a rule for each node: it takes two links or none, and
//! a terminal takes one. That is a perfect matching problem. A node becomes one *port* for each
//! link, and *cores* that absorb all its ports but those that it must use. One more edge, between
//! two of its ports, lets it be skipped at a price.

use std::iter::repeat_n;

use super::prices::{self, Prices};
use super::relaxation::Relaxation;
use super::skeleton::Skeleton;
use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use crate::base::grid::MAX_CELLS;
use crate::graph::blossom::{self, Edge, Matcher, Outcome, SCALE};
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
pub(super) const PENALTY: i32 = 2 * MAX_CELLS as i32;

impl LinkRule {
    fn bonus(self) -> i32 {
        match self {
            LinkRule::Required => PENALTY,
            LinkRule::Forbidden => -PENALTY,
            LinkRule::Open | LinkRule::Contradictory => 0,
        }
    }
}

/// Finds the longest cover under one set of rules after another, each time starting from the last.
pub(super) struct CoverSolver {
    matcher: Matcher,
    /// The edge that stands for each link.
    edges: Vec<u32>,
    /// What each link weighs beside its length.
    bonuses: Vec<i32>,
    /// A cover's length and bonuses, less the weight of its matching.
    offset: i64,
}

impl CoverSolver {
    /// The search starts from the cells of `path`, so the first cover tends to resemble it.
    pub fn new(skeleton: &Skeleton, path: &[u32], meter: &Meter) -> Result<CoverSolver, Stop> {
        let (graph, mut ticker) = (&skeleton.graph, meter.ticker());
        let relaxation = Relaxation::solve(skeleton.part, path, &mut ticker)?;
        let is_used = |link| skeleton.steps(link).all(|step| relaxation.has_step(step));
        let is_hinted = ticker.gather((0..graph.links().len() as u32).map(is_used))?;
        let cells = skeleton.cell_indices();
        let is_plentiful = ticker.gather(cells.map(|cell| relaxation.is_plentiful(cell)))?;
        let gadget = Gadget::new(graph, &is_hinted, &is_plentiful, meter)?;
        Ok(CoverSolver {
            matcher: Matcher::new(gadget.graph, &gadget.guess, meter)?,
            edges: gadget.edges,
            bonuses: vec![0; graph.links().len()],
            // A cover has one link fewer than it has nodes, and each link weighs its length less one.
            offset: graph.nodes() as i64 - 1,
        })
    }

    /// A length that no cover within the rules exceeds, derived from the dual solution alone. If it
    /// is at least `least`, which is positive, a cover has that length.
    pub fn bound(
        &mut self,
        rules: &[LinkRule],
        least: usize,
        ticker: &mut Ticker,
    ) -> Result<usize, Stop> {
        if rules.contains(&LinkRule::Contradictory) {
            return Ok(0);
        }
        let (outcome, offset) = self.solve(rules.iter().map(|rule| rule.bonus()), least, ticker)?;
        let weight = self.matcher.duals(ticker)?.bound(self.matcher.graph(), ticker)?;
        let bound = weight.map(|weight| (weight + offset).max(0) as usize);
        let expected = |&bound: &usize| bound < least || outcome == Outcome::Perfect;
        bound.filter(expected).ok_or_else(|| Stop::bug("a cover bound failed its check"))
    }

    /// Finds the cover with the most length and `bonuses`, and tells whether that sum reaches `least`.
    /// A bonus of [`PENALTY`] requires its link, and does not count. This proves nothing.
    pub fn reaches(
        &mut self,
        bonuses: &[i32],
        least: usize,
        ticker: &mut Ticker,
    ) -> Result<bool, Stop> {
        Ok(self.solve(bonuses.iter().copied(), least, ticker)?.0 == Outcome::Perfect)
    }

    /// Also returns what must be added to a matching's weight to get a length.
    fn solve(
        &mut self,
        bonuses: impl Iterator<Item = i32>,
        least: usize,
        ticker: &mut Ticker,
    ) -> Result<(Outcome, i64), Stop> {
        ticker.tick(self.edges.len() as u64)?;
        let mut offset = self.offset;
        for ((&edge, old), new) in self.edges.iter().zip(&mut self.bonuses).zip(bonuses) {
            if *old != new {
                let weight = self.matcher.graph().edges[edge as usize].weight;
                self.matcher.reweigh(edge, weight - *old + new);
                *old = new;
            }
            offset -= if new >= PENALTY { i64::from(PENALTY) } else { 0 };
        }
        Ok((self.matcher.solve(least as i64 - offset, ticker)?, offset))
    }

    /// The links of the cover that was found last, ascending.
    pub fn links(&self, ticker: &mut Ticker) -> Result<Vec<u32>, Stop> {
        let is_matched = self.matcher.matched(ticker)?;
        let links = 0..self.edges.len() as u32;
        ticker.gather(links.filter(|&link| is_matched[self.edges[link as usize] as usize]))
    }

    /// The prices that go with the last bound.
    pub fn prices(&self, ticker: &mut Ticker) -> Result<Prices, Stop> {
        let duals = self.matcher.duals(ticker)?;
        let values = ticker.gather(duals.spread_over_vertices())?;
        let tilt = |&edge: &u32| {
            let [a, b] = self.matcher.graph().edges[edge as usize].ends;
            (values[a as usize] - values[b as usize]) * prices::UNIT / (2 * SCALE)
        };
        Ok(Prices::new(ticker.gather(self.edges.iter().map(tilt))?))
    }
}

/// The graph whose perfect matchings are the covers.
struct Gadget {
    graph: blossom::WeightedGraph,
    /// The edge between the two ports of each link.
    edges: Vec<u32>,
    /// The dual values of open ground.
    guess: Vec<i8>,
}

impl Gadget {
    /// The matching starts greedily in the order of the edges, so the hinted links come first.
    fn new(
        graph: &Graph,
        is_hinted: &[bool],
        is_plentiful: &[bool],
        meter: &Meter,
    ) -> Result<Gadget, Stop> {
        const WORK_PER_NODE: u64 = 50;
        const WORK_PER_LINK: u64 = 5;
        /// The weight of leaving a node out, which shortens the cover by one step.
        const SKIPPING: i32 = -1;
        /// Once the graph is built, the matching's own charge covers it.
        const BYTES_PER_NODE: usize = 250;
        let _charge = meter.charge(graph.nodes().saturating_mul(BYTES_PER_NODE))?;
        let mut ticker = meter.ticker();
        let mut ports = vec![[0; 2]; graph.links().len()];
        let (mut vertices, mut inner, mut guess) = (0, Vec::new(), Vec::new());
        for node in 0..graph.nodes() as u32 {
            ticker.tick(WORK_PER_NODE)?;
            let (first, degree) = (vertices, graph.ports(node).len() as u32);
            for (vertex, port) in (first..).zip(graph.ports(node)) {
                ports[port.link as usize][prices::side(graph, port.link, node)] = vertex;
            }
            let used = if graph.is_terminal(node) { 1 } else { 2 };
            let skip = Edge { ends: [first, first + degree - 1], weight: SKIPPING };
            let is_skipped = !graph.is_terminal(node)
                && graph.ports(node).iter().all(|port| !is_hinted[port.link as usize]);
            inner.extend(is_skipped.then_some(skip));
            for core in 0..degree - used {
                let reach = first + core..=first + core + used;
                inner.extend(
                    reach.map(|port| Edge { ends: [first + degree + core, port], weight: 0 }),
                );
            }
            inner.extend((!is_skipped && !graph.is_terminal(node)).then_some(skip));
            let at_port = (SCALE / 2) as i8 * if is_plentiful[node as usize] { -1 } else { 1 };
            guess.extend(
                repeat_n(at_port, degree as usize)
                    .chain(repeat_n(-at_port, (degree - used) as usize)),
            );
            vertices += 2 * degree - used;
        }
        let (mut edges, mut of_links) = (Vec::new(), vec![0; ports.len()]);
        edges.reserve(inner.len() + ports.len());
        for hinted in [true, false] {
            for link in (0..ports.len()).filter(|&link| is_hinted[link] == hinted) {
                ticker.tick(WORK_PER_LINK)?;
                of_links[link] = edges.len() as u32;
                edges.push(Edge {
                    ends: ports[link],
                    weight: graph.links()[link].length as i32 - 1,
                });
            }
            edges.append(&mut inner);
        }
        Ok(Gadget { graph: blossom::WeightedGraph { vertices, edges }, edges: of_links, guess })
    }
}
