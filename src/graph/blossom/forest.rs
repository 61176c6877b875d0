//! The alternating trees of the blossom method, and the events that change them.

use std::iter::repeat_n;

use super::agenda::{Agenda, Event};
use super::duals::{Duals, OddSet, SCALE};
use super::nesting::{Cycle, Nesting};
use super::weighted::{Dart, Edge, NONE, WeightedGraph};
use crate::Stop;
use crate::base::budget::Meter;

const WORK_PER_VISIT: u64 = 20;

/// A heaviest perfect matching, and the proof that it is one.
pub(crate) struct Optimum {
    /// For each vertex, the index of the edge that matches it.
    pub matched_by: Vec<u32>,
    pub duals: Duals,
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

pub(super) struct Forest<'a> {
    graph: &'a WeightedGraph,
    /// The edges at vertex `v` are `incident[first_incident[v]..first_incident[v + 1]]`.
    first_incident: Vec<u32>,
    incident: Vec<u32>,
    nesting: Nesting,
    nodes: Vec<Node>,
    /// The blossoms that have joined each tree. Some may have left it since.
    trees: Vec<Vec<u32>>,
    unmatched: usize,
    agenda: Agenda,
    /// Vertices visited since the meter last heard of them.
    work: u64,
}

impl<'a> Forest<'a> {
    pub fn new(graph: &'a WeightedGraph, meter: &Meter) -> Result<Forest<'a>, Stop> {
        let (vertices, mut ticker) = (graph.vertices as usize, meter.ticker());
        let mut values = vec![0; vertices];
        let mut first_incident = vec![0; vertices + 1];
        for edge in &graph.edges {
            ticker.tick(WORK_PER_VISIT)?;
            for end in edge.ends.map(|end| end as usize) {
                values[end] = values[end].max(i64::from(edge.weight) * SCALE / 2);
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
        Ok(Forest {
            graph,
            first_incident,
            incident,
            nesting: Nesting::new(&values, &mut ticker)?,
            nodes: ticker.gather(repeat_n(LOOSE, vertices))?,
            trees: Vec::new(),
            unmatched: vertices,
            agenda: Agenda::default(),
            work: 0,
        })
    }

    pub fn solve(mut self, meter: &Meter) -> Result<Option<Optimum>, Stop> {
        let mut ticker = meter.ticker();
        for edge in 0..self.graph.edges.len() as u32 {
            ticker.tick(WORK_PER_VISIT)?;
            self.match_if_tight(edge);
        }
        for vertex in 0..self.graph.vertices {
            ticker.tick(WORK_PER_VISIT)?;
            if self.nodes[vertex as usize].mate == Dart::NONE {
                self.trees.push(Vec::new());
                self.join(vertex, Label::Even, self.trees.len() as u32 - 1);
                self.watch_edges(vertex);
            }
        }
        while self.unmatched > 0 {
            ticker.tick(WORK_PER_VISIT * (1 + std::mem::take(&mut self.work)))?;
            match self.agenda.next() {
                Some(Event::EdgeTight(edge)) => self.on_tight_edge(edge),
                Some(Event::BlossomSpent(blossom)) => self.on_spent_blossom(blossom),
                None => return Ok(None),
            }
        }
        self.into_optimum(meter).map(Some)
    }

    fn match_if_tight(&mut self, edge: u32) {
        let [a, b] = self.graph.edges[edge as usize].ends.map(|end| end as usize);
        if self.nodes[a].mate == Dart::NONE
            && self.nodes[b].mate == Dart::NONE
            && self.slack_at_time_zero(edge) == 0
        {
            self.nodes[a].mate = Dart::along(edge);
            self.nodes[b].mate = Dart::along(edge).reversed();
            self.unmatched -= 2;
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
        for vertex in self.nesting.vertices_of(blossom).map(|vertex| vertex as usize) {
            self.work += 1;
            for &edge in &self.incident
                [self.first_incident[vertex] as usize..self.first_incident[vertex + 1] as usize]
            {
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

    fn on_tight_edge(&mut self, edge: u32) {
        if self.wait_for(edge) != Some(0) {
            return;
        }
        let dart = Dart::along(edge);
        let from = self.nodes[self.behind(dart) as usize];
        let to = self.nodes[self.ahead(dart) as usize];
        match (from.label, to.label) {
            (_, Label::Free) => self.grow(dart),
            (Label::Free, _) => self.grow(dart.reversed()),
            _ if from.tree == to.tree => self.shrink(dart),
            _ => self.augment(dart),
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

    /// Switches the path between two roots that runs through `dart`, and dissolves their trees.
    fn augment(&mut self, dart: Dart) {
        let mut freed = Vec::new();
        for mut new_mate in [dart, dart.reversed()] {
            let tree = self.nodes[self.behind(new_mate) as usize].tree;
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
            for blossom in std::mem::take(&mut self.trees[tree as usize]) {
                if self.node(blossom).label != Label::Free && self.node(blossom).tree == tree {
                    self.relabel(blossom, Label::Free);
                    freed.push(blossom);
                }
            }
        }
        freed.into_iter().for_each(|blossom| self.watch_edges(blossom));
        self.unmatched -= 2;
    }

    /// Expands a blossom and matches its children. The one that is matched outwards comes first.
    fn open(&mut self, blossom: u32) -> Cycle {
        self.relabel(blossom, Label::Free);
        let mate = self.node(blossom).mate;
        let mut cycle = self.nesting.expand(blossom);
        let base = self.behind(mate);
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
        let Node { label, parent, .. } = self.nodes[blossom as usize];
        if label != Label::Odd || self.wait_until_spent(blossom) != 0 {
            return;
        }
        let cycle = self.open(blossom);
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

    fn into_optimum(mut self, meter: &Meter) -> Result<Optimum, Stop> {
        let (vertices, mut ticker) = (0..self.graph.vertices, meter.ticker());
        let values = vertices.clone().map(|vertex| self.nesting.vertex_value(vertex));
        let mut duals = Duals {
            vertex_values: ticker.gather(values)?,
            innermost: ticker.gather(repeat_n(NONE, vertices.len()))?,
            sets: Vec::new(),
        };
        let leads = |&vertex: &u32| {
            self.nesting.vertices_of(self.nesting.outermost(vertex)).next() == Some(vertex)
        };
        let outermost = vertices.clone().filter(leads).map(|v| (self.nesting.outermost(v), NONE));
        let mut pending = ticker.gather(outermost)?;
        while let Some((blossom, mut set)) = pending.pop() {
            ticker.tick(WORK_PER_VISIT)?;
            if self.nesting.is_vertex(blossom) {
                duals.innermost[blossom as usize] = set;
                continue;
            }
            let value = self.nesting.blossom_value(blossom);
            if value != 0 {
                duals.sets.push(OddSet { value, parent: set });
                set = duals.sets.len() as u32 - 1;
            }
            pending.extend(self.open(blossom).into_iter().map(|(child, _)| (child, set)));
        }
        let matched_by =
            ticker.gather(self.nodes[..vertices.len()].iter().map(|node| node.mate.edge()))?;
        Ok(Optimum { matched_by, duals })
    }
}

fn place_in(cycle: &Cycle, child: u32) -> usize {
    cycle.iter().take_while(|&&(other, _)| other != child).count()
}
