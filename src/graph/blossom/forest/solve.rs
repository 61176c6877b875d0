//! Chooses which trees grow when, and keeps the dual values feasible when a weight changes.

use super::{Label, Matcher, Outcome, WORK_PER_VISIT};
use crate::Stop;
use crate::base::budget::Ticker;
use crate::graph::blossom::agenda::Event;
use crate::graph::blossom::duals::SCALE;
use crate::graph::blossom::weighted::Dart;

/// The visits that a tree may take when it first grows alone.
const FIRST_VISITS: u64 = 128;

impl Matcher {
    /// Goes on until the matching is perfect, or the dual values show that none weighs `least`.
    pub fn solve(&mut self, least: i64, ticker: &mut Ticker) -> Result<Outcome, Stop> {
        let least = least.saturating_mul(SCALE);
        self.list_exposed();
        // The clock waits until no tree can grow, so one tree in open ground would flood it all
        // while another is held up in a corner. Alone, that other one gets out at once.
        let mut visits = FIRST_VISITS;
        while (1..=u64::from(self.graph.vertices) / visits).contains(&(self.exposed.len() as u64)) {
            for index in 0..self.exposed.len() {
                let vertex = self.exposed[index];
                if self.is_exposed(vertex) && self.objective >= least {
                    self.plant(vertex);
                    self.grow_trees(least, visits, ticker)?;
                }
            }
            self.list_exposed();
            if self.objective < least {
                return Ok(Outcome::TooLight);
            }
            visits *= 4;
        }
        for index in 0..self.exposed.len() {
            // With even values at the roots, the slack between two trees can always be halved.
            let vertex = self.exposed[index];
            if self.nesting.vertex_value(vertex) % 2 != 0 {
                self.isolate(vertex);
                self.raise(vertex, self.nesting.vertex_value(vertex) & 1);
            }
        }
        for index in 0..self.exposed.len() {
            self.plant(self.exposed[index]);
            ticker.tick(WORK_PER_VISIT * std::mem::take(&mut self.work))?;
        }
        self.grow_trees(least, u64::MAX, ticker)?;
        self.list_exposed();
        Ok(match self.exposed.is_empty() {
            _ if self.objective < least => Outcome::TooLight,
            true => Outcome::Perfect,
            false => Outcome::Impossible,
        })
    }

    fn is_exposed(&self, vertex: u32) -> bool {
        self.mate(self.nesting.outermost(vertex)) == Dart::NONE
    }

    /// Leaves one vertex of each unmatched blossom in the list.
    fn list_exposed(&mut self) {
        let vertices = self.exposed.iter().filter(|&&vertex| self.is_exposed(vertex));
        let first = |&vertex: &u32| self.nesting.first_vertex(self.nesting.outermost(vertex));
        self.exposed = vertices.map(first).collect();
        self.exposed.sort_unstable();
        self.exposed.dedup();
    }

    /// Roots a tree at the unmatched blossom that holds `vertex`.
    fn plant(&mut self, vertex: u32) {
        let root = self.nesting.outermost(vertex);
        self.trees.push(Vec::new());
        self.join(root, Label::Even, self.trees.len() as u32 - 1);
        self.watch_edges(root);
        self.unmatched += 1;
    }

    /// Goes on until the roots are matched, the objective is below `least` or the `visits` are used
    /// up, and then dissolves the trees.
    fn grow_trees(&mut self, least: i64, mut visits: u64, ticker: &mut Ticker) -> Result<(), Stop> {
        while self.unmatched > 0 && self.objective >= least && visits > 0 {
            match self.agenda.next() {
                Some(Event::EdgeTight(edge)) => self.on_tight_edge(edge, false),
                Some(Event::CycleClosed(edge)) => self.on_tight_edge(edge, true),
                Some(Event::BlossomSpent(blossom)) => self.on_spent_blossom(blossom),
                None => {
                    let enough = self.objective.saturating_sub(least) / self.unmatched;
                    let Some(time) = self.agenda.advance(enough.saturating_add(1)) else { break };
                    self.objective -= time * self.unmatched;
                }
            }
            let made = 1 + std::mem::take(&mut self.work);
            visits = visits.saturating_sub(made);
            ticker.tick(WORK_PER_VISIT * made)?;
        }
        let mut freed = Vec::new();
        (0..self.trees.len() as u32).for_each(|tree| self.dissolve(tree, &mut freed));
        self.trees.clear();
        self.agenda.clear();
        self.unmatched = 0;
        ticker.tick(freed.len() as u64 * WORK_PER_VISIT)
    }

    /// Changes an edge's weight between two solves. At most two vertices lose their mates.
    pub fn reweigh(&mut self, edge: u32, weight: i32) {
        self.graph.edges[edge as usize].weight = weight;
        let dart = Dart::along(edge);
        let (vertex, blossom) = (self.graph.tail(dart), self.behind(dart));
        let is_loose = blossom != self.ahead(dart) && self.nodes[blossom as usize].mate != dart;
        if is_loose && self.slack_at_time_zero(edge) >= 0 {
            return;
        }
        self.isolate(vertex);
        self.exposed.push(vertex);
        let slacks =
            self.incident[self.places_at(vertex)].iter().map(|&edge| self.slack_at_time_zero(edge));
        self.raise(vertex, -slacks.min().unwrap_or(0));
    }

    /// Unmatches a vertex and opens every blossom round it, whose values pass to their vertices.
    fn isolate(&mut self, vertex: u32) {
        let mut blossom = self.nesting.outermost(vertex);
        let mate = std::mem::replace(&mut self.node(blossom).mate, Dart::NONE);
        if mate != Dart::NONE {
            self.node(self.ahead(mate)).mate = Dart::NONE;
            self.exposed.push(self.graph.head(mate));
        }
        while blossom != vertex {
            self.raise(blossom, self.nesting.blossom_value(blossom) / 2);
            blossom = self.open(blossom, vertex)[0].0;
        }
    }

    fn raise(&mut self, blossom: u32, amount: i64) {
        self.nesting.raise(blossom, amount);
        self.objective += amount;
    }
}
