//! The alternating trees of the blossom method, and the events that change them.

mod solution;
mod solve;

use std::iter::repeat_n;
use std::ops::Range;

use super::agenda::{Agenda, Event};
use super::duals::SCALE;
use super::nesting::{Cycle, Nesting, place_in};
use super::weighted::{Dart, Edge, NONE, WeightedGraph};
use crate::Stop;
use crate::base::budget::{Charge, Meter};

const WORK_PER_VISIT: u64 = 20;

/// An upper estimate of what the method stores for each vertex of a sparse graph.
const BYTES_PER_VERTEX: usize = 200;

/// How a solve ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The matching is a heaviest perfect one.
    Perfect,
    /// No perfect matching has the weight that was asked for.
    TooLight,
    /// There is no perfect matching.
    Impossible,
}

/// The place of an outermost blossom. Its number is how fast the clock raises the vertices' values.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Even = -1,
    Free = 0,
    Odd = 1,
}

#[derive(Clone, Copy)]
struct Node {
    label: Label,
    marked: bool,
    tree: u32,
    /// The matched edge that leaves the blossom. The matching inside follows from it.
    mate: Dart,
    /// The edge from an odd blossom towards the root.
    parent: Dart,
}

const LOOSE: Node =
    Node { label: Label::Free, marked: false, tree: NONE, mate: Dart::NONE, parent: Dart::NONE };

/// A graph with a matching and dual values, which are kept from one solve to the next.
pub(crate) struct Matcher {
    graph: WeightedGraph,
    /// The edges at vertex `v` are `incident[first_incident[v]..first_incident[v + 1]]`.
    first_incident: Vec<u32>,
    incident: Vec<u32>,
    nesting: Nesting,
    nodes: Vec<Node>,
    /// The blossoms that have joined each tree. Some may have left it since.
    trees: Vec<Vec<u32>>,
    /// How many trees are left.
    unmatched: i64,
    /// Between solves, it holds a vertex of each unmatched blossom.
    exposed: Vec<u32>,
    /// The bound that the dual values give, in their units.
    objective: i64,
    agenda: Agenda,
    /// Vertices visited since the meter last heard of them.
    work: u64,
    _charge: Charge,
}

impl Matcher {
    /// The matching starts greedily, in the order of the edges. `guess` has a dual value for each
    /// vertex, which is raised where it is too low.
    pub fn new(graph: WeightedGraph, guess: &[i8], meter: &Meter) -> Result<Matcher, Stop> {
        let charge = meter.charge((graph.vertices as usize).saturating_mul(BYTES_PER_VERTEX))?;
        let (vertices, mut ticker) = (graph.vertices as usize, meter.ticker());
        let mut values = ticker.gather(guess.iter().map(|&value| i64::from(value)))?;
        let mut first_incident = vec![0; vertices + 1];
        for edge in &graph.edges {
            ticker.tick(WORK_PER_VISIT)?;
            let [a, b] = edge.ends.map(|end| i64::from(guess[end as usize]));
            let lack = i64::from(edge.weight) * SCALE - a - b;
            for end in edge.ends.map(|end| end as usize) {
                values[end] = values[end].max(i64::from(guess[end]) + (lack + 1) / 2);
                first_incident[end] += 1;
            }
        }
        for vertex in 0..vertices {
            first_incident[vertex + 1] += first_incident[vertex];
        }
        let mut incident = vec![0; 2 * graph.edges.len()];
        for (index, edge) in graph.edges.iter().enumerate() {
            ticker.tick(WORK_PER_VISIT)?;
            for end in edge.ends.map(|end| end as usize) {
                first_incident[end] -= 1;
                incident[first_incident[end] as usize] = index as u32;
            }
        }
        let mut matcher = Matcher {
            exposed: ticker.gather(0..graph.vertices)?,
            objective: values.iter().sum(),
            graph,
            first_incident,
            incident,
            nesting: Nesting::new(&values, &mut ticker)?,
            nodes: ticker.gather(repeat_n(LOOSE, vertices))?,
            trees: Vec::new(),
            unmatched: 0,
            agenda: Agenda::default(),
            work: 0,
            _charge: charge,
        };
        for edge in 0..matcher.graph.edges.len() as u32 {
            ticker.tick(WORK_PER_VISIT)?;
            matcher.match_if_tight(edge);
        }
        Ok(matcher)
    }

    /// The matched edge that leaves an outermost blossom.
    fn mate(&self, blossom: u32) -> Dart {
        self.nodes[blossom as usize].mate
    }

    /// Where `incident` has the edges at a vertex.
    #[inline]
    fn places_at(&self, vertex: u32) -> Range<usize> {
        let vertex = vertex as usize;
        self.first_incident[vertex] as usize..self.first_incident[vertex + 1] as usize
    }

    fn match_if_tight(&mut self, edge: u32) {
        let [a, b] = self.graph.edges[edge as usize].ends.map(|end| end as usize);
        if self.nodes[a].mate == Dart::NONE
            && self.nodes[b].mate == Dart::NONE
            && self.slack_at_time_zero(edge) == 0
        {
            self.nodes[a].mate = Dart::along(edge);
            self.nodes[b].mate = Dart::along(edge).reversed();
        }
    }

    #[inline]
    fn behind(&self, dart: Dart) -> u32 {
        self.nesting.outermost(self.graph.tail(dart))
    }

    #[inline]
    fn ahead(&self, dart: Dart) -> u32 {
        self.nesting.outermost(self.graph.head(dart))
    }

    fn node(&mut self, blossom: u32) -> &mut Node {
        &mut self.nodes[blossom as usize]
    }

    /// Values are stored as if the present labels had held since time zero.
    #[inline(always)]
    fn slack_at_time_zero(&self, edge: u32) -> i64 {
        let Edge { ends: [a, b], weight } = self.graph.edges[edge as usize];
        self.nesting.vertex_value(a) + self.nesting.vertex_value(b) - i64::from(weight) * SCALE
    }

    /// How long until the edge is tight, if its slack is falling.
    #[inline(always)]
    fn wait_for(&self, edge: u32) -> Option<i64> {
        let (a, b) = (self.behind(Dart::along(edge)), self.ahead(Dart::along(edge)));
        let fall = -(self.nodes[a as usize].label as i64 + self.nodes[b as usize].label as i64);
        (a != b && fall > 0)
            .then(|| (self.slack_at_time_zero(edge) >> (fall - 1)) - self.agenda.now)
    }

    /// How long until the value of an odd blossom is zero.
    fn wait_until_spent(&self, blossom: u32) -> i64 {
        self.nesting.blossom_value(blossom) / 2 - self.agenda.now
    }

    fn watch_edges(&mut self, blossom: u32) {
        for vertex in self.nesting.vertices_of(blossom) {
            self.work += 1;
            for place in self.places_at(vertex) {
                let edge = self.incident[place];
                if let Some(wait) = self.wait_for(edge) {
                    self.agenda.add(wait, Event::EdgeTight(edge));
                }
            }
        }
    }

    fn relabel(&mut self, blossom: u32, label: Label) {
        let old = std::mem::replace(&mut self.node(blossom).label, label);
        self.nesting.raise(blossom, (old as i64 - label as i64) * self.agenda.now);
    }

    fn join(&mut self, blossom: u32, label: Label, tree: u32) {
        self.relabel(blossom, label);
        self.node(blossom).tree = tree;
        self.trees[tree as usize].push(blossom);
    }

    /// Shrinking comes last: in open ground, most blossoms would only be opened again.
    fn on_tight_edge(&mut self, edge: u32, may_shrink: bool) {
        if self.wait_for(edge) != Some(0) {
            return;
        }
        let dart = Dart::along(edge);
        let from = self.nodes[self.behind(dart) as usize];
        let to = self.nodes[self.ahead(dart) as usize];
        match (from.label, to.label) {
            _ if from.mate == Dart::NONE && from.label == Label::Free => self.augment(dart),
            _ if to.mate == Dart::NONE && to.label == Label::Free => self.augment(dart),
            (_, Label::Free) => self.grow(dart),
            (Label::Free, _) => self.grow(dart.reversed()),
            _ if from.tree != to.tree => self.augment(dart),
            _ if may_shrink => self.shrink(dart),
            _ => self.agenda.put_off(Event::CycleClosed(edge)),
        }
    }

    /// Adds a free blossom and its mate to a tree.
    fn grow(&mut self, dart: Dart) {
        let tree = self.nodes[self.behind(dart) as usize].tree;
        let odd = self.ahead(dart);
        self.join(odd, Label::Odd, tree);
        self.node(odd).parent = dart.reversed();
        if !self.nesting.is_vertex(odd) {
            self.agenda.add(self.wait_until_spent(odd), Event::BlossomSpent(odd));
        }
        let even = self.ahead(self.nodes[odd as usize].mate);
        if self.node(even).label == Label::Free {
            self.join(even, Label::Even, tree);
            self.watch_edges(even);
        }
    }

    fn towards_root(&self, blossom: u32) -> Dart {
        let node = &self.nodes[blossom as usize];
        if node.label == Label::Even { node.mate } else { node.parent }
    }

    /// The paths from both ends of `dart` up to their lowest common ancestor, which both include.
    fn paths_to_base(&mut self, dart: Dart) -> [Vec<u32>; 2] {
        let mut paths = [self.behind(dart), self.ahead(dart)].map(|end| vec![end]);
        let mut tips = [paths[0][0], paths[1][0]];
        tips.into_iter().for_each(|tip| self.node(tip).marked = true);
        let mut side = 0;
        let base = loop {
            side ^= 1;
            let up = self.towards_root(tips[side]);
            if up != Dart::NONE {
                tips[side] = self.ahead(up);
                paths[side].push(tips[side]);
                if std::mem::replace(&mut self.node(tips[side]).marked, true) {
                    break tips[side];
                }
            }
        };
        for path in &mut paths {
            path.iter().for_each(|&blossom| self.node(blossom).marked = false);
            while path.pop_if(|last| *last != base).is_some() {}
        }
        paths
    }

    /// Makes a blossom of the odd cycle that `dart` closes in a tree.
    fn shrink(&mut self, dart: Dart) {
        let [near, far] = self.paths_to_base(dart);
        let down =
            near.windows(2).rev().map(|pair| (pair[1], self.towards_root(pair[0]).reversed()));
        let up = far.windows(2).map(|pair| (pair[0], self.towards_root(pair[0])));
        let cycle: Cycle = down.chain([(near[0], dart)]).chain(up).collect();
        let base = self.nodes[cycle[0].0 as usize];
        let mut were_odd = near;
        were_odd.clear();
        for &(child, _) in &cycle {
            if self.node(child).label == Label::Odd {
                were_odd.push(child);
            }
            self.relabel(child, Label::Free);
        }
        let blossom = self.nesting.shrink(cycle);
        self.nodes.resize(self.nodes.len().max(blossom as usize + 1), LOOSE);
        self.node(blossom).mate = base.mate;
        self.join(blossom, Label::Even, base.tree);
        were_odd.into_iter().for_each(|child| self.watch_edges(child));
    }

    /// Switches the path between two unmatched blossoms that runs through `dart`, and dissolves
    /// their trees.
    fn augment(&mut self, dart: Dart) {
        let mut freed = Vec::new();
        for mut new_mate in [dart, dart.reversed()] {
            let Node { label, tree, .. } = self.nodes[self.behind(new_mate) as usize];
            loop {
                let even = self.behind(new_mate);
                let old_mate = std::mem::replace(&mut self.node(even).mate, new_mate);
                if old_mate == Dart::NONE {
                    break;
                }
                let odd = self.node(self.ahead(old_mate));
                odd.mate = odd.parent;
                new_mate = odd.parent.reversed();
            }
            if label == Label::Even {
                self.dissolve(tree, &mut freed);
                self.unmatched -= 1;
            }
        }
        if self.unmatched > 0 {
            freed.into_iter().for_each(|blossom| self.watch_edges(blossom));
        }
    }

    /// Frees the blossoms of a tree, and adds them to `freed`.
    fn dissolve(&mut self, tree: u32, freed: &mut Vec<u32>) {
        for blossom in std::mem::take(&mut self.trees[tree as usize]) {
            if self.node(blossom).label != Label::Free && self.node(blossom).tree == tree {
                self.relabel(blossom, Label::Free);
                freed.push(blossom);
            }
        }
    }

    /// Expands a blossom and matches its children. The one that holds `base` takes over the
    /// blossom's mate, and comes first.
    fn open(&mut self, blossom: u32, base: u32) -> Cycle {
        self.relabel(blossom, Label::Free);
        let mate = self.node(blossom).mate;
        let mut cycle = self.nesting.expand(blossom);
        self.work += cycle.len() as u64;
        let base = self.nesting.outermost(base);
        let place = place_in(&cycle, base);
        cycle.rotate_left(place);
        self.node(base).mate = mate;
        for pair in cycle[1..].chunks_exact(2) {
            self.node(pair[0].0).mate = pair[0].1;
            self.node(pair[1].0).mate = pair[0].1.reversed();
        }
        cycle
    }

    /// Replaces an odd blossom by the alternating path through it.
    fn on_spent_blossom(&mut self, blossom: u32) {
        let Node { label, parent, mate, .. } = self.nodes[blossom as usize];
        if label != Label::Odd || self.wait_until_spent(blossom) != 0 {
            return;
        }
        let cycle = self.open(blossom, self.graph.tail(mate));
        let entry = place_in(&cycle, self.behind(parent));
        self.grow(parent.reversed());
        if entry % 2 == 1 {
            cycle[entry + 1..].iter().step_by(2).for_each(|&(_, dart)| self.grow(dart));
        } else {
            cycle[..entry]
                .iter()
                .step_by(2)
                .rev()
                .for_each(|&(_, dart)| self.grow(dart.reversed()));
        }
        for (child, _) in cycle {
            if self.node(child).label == Label::Free {
                self.watch_edges(child);
            }
        }
    }
}
