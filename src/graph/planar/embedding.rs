//! A planar embedding, by the left-right test (de Fraysseix and Rosenstiehl, as set out by Brandes).
//!
//! Idea: orient the graph by a depth-first search. It is planar exactly if every back edge can be
//! given a side, left or right of the tree, so that no two cross. A second search collects those
//! constraints in pairs of intervals, and a third orders the edges round each node.
//!
//! The user of an embedding need not trust this file, as Euler's formula tells whether it is plane.
//! Cost: linear but for sorting each node's edges. All three searches are loops.

use crate::graph::adjacency::{Adjacency, Port};

const NONE: u32 = u32::MAX;

/// For each dart, the next one clockwise round its tail; `None` if the graph is not planar.
///
/// Dart `2 * e` leaves `edges[e][0]` and dart `2 * e + 1` leaves `edges[e][1]`. The graph is simple.
pub(super) fn rotations(nodes: usize, edges: &[[u32; 2]]) -> Option<Vec<u32>> {
    let mut tree = PalmTree::new(nodes, edges);
    tree.sort_by_nesting();
    let is_left = Constraints::new(&tree).solve()?;
    for (edge, is_left) in tree.edges.iter_mut().zip(&is_left) {
        edge.nesting *= if *is_left { -1 } else { 1 };
    }
    tree.sort_by_nesting();
    Some(embed(&tree, edges, &is_left))
}

#[derive(Clone, Copy, Default)]
struct OrientedEdge {
    tail: u32,
    head: u32,
    /// The least height that a back edge from this edge's subtree reaches, and the next least.
    lowpoints: [u32; 2],
    /// An edge with a lower value goes round the outside of one with a higher.
    nesting: i64,
}

/// A depth-first forest with its back edges.
struct PalmTree {
    edges: Vec<OrientedEdge>,
    height: Vec<u32>,
    parent_edge: Vec<u32>,
    outgoing: Vec<Vec<u32>>,
}

enum Visit {
    Descend(u32),
    Back(u32),
    /// The subtree under this tree edge is finished.
    Ascend(u32),
}

impl PalmTree {
    fn new(nodes: usize, edges: &[[u32; 2]]) -> PalmTree {
        let graph = Adjacency::from_edges(nodes, edges.iter().copied());
        let mut tree = PalmTree {
            edges: vec![OrientedEdge::default(); edges.len()],
            height: vec![NONE; nodes],
            parent_edge: vec![NONE; nodes],
            outgoing: vec![Vec::new(); nodes],
        };
        let mut is_oriented = vec![false; edges.len()];
        for root in 0..nodes as u32 {
            if tree.height[root as usize] != NONE {
                continue;
            }
            tree.height[root as usize] = 0;
            let mut path = vec![(root, graph.of(root).iter())];
            while let Some((tail, ports)) = path.last_mut() {
                let tail = *tail;
                let Some(&Port { link, neighbour: head }) = ports.next() else {
                    path.pop();
                    tree.finish(tree.parent_edge[tail as usize]);
                    continue;
                };
                if std::mem::replace(&mut is_oriented[link as usize], true) {
                    continue;
                }
                let (height, reached) = (tree.height[tail as usize], tree.height[head as usize]);
                let lowpoints = [height.min(reached), height];
                tree.edges[link as usize] = OrientedEdge { tail, head, lowpoints, nesting: 0 };
                tree.outgoing[tail as usize].push(link);
                if reached == NONE {
                    tree.height[head as usize] = height + 1;
                    tree.parent_edge[head as usize] = link;
                    path.push((head, graph.of(head).iter()));
                } else {
                    tree.finish(link);
                }
            }
        }
        tree
    }

    /// Passes an edge's final lowpoints on to the tree edge above it.
    fn finish(&mut self, edge: u32) {
        let Some(edge) = self.edges.get_mut(edge as usize) else { return };
        let (tail, [low, second]) = (edge.tail as usize, edge.lowpoints);
        edge.nesting = 2 * i64::from(low) + i64::from(second < self.height[tail]);
        if let Some(parent) = self.edges.get_mut(self.parent_edge[tail] as usize) {
            let lowest = low.min(parent.lowpoints[0]);
            let above = |[first, second]: [u32; 2]| if first == lowest { second } else { first };
            parent.lowpoints = [lowest, above(parent.lowpoints).min(above([low, second]))];
        }
    }

    fn sort_by_nesting(&mut self) {
        for list in &mut self.outgoing {
            list.sort_by_key(|&edge| self.edges[edge as usize].nesting);
        }
    }

    fn lowpoint(&self, edge: u32) -> u32 {
        self.edges[edge as usize].lowpoints[0]
    }

    /// The depth-first search again, in the present order of the outgoing edges.
    fn visits(&self) -> impl Iterator<Item = Visit> + '_ {
        let roots = (0..self.height.len()).filter(|&node| self.height[node] == 0);
        let mut path: Vec<_> = roots.map(|root| (NONE, self.outgoing[root].iter())).collect();
        std::iter::from_fn(move || {
            loop {
                let Some(&edge) = path.last_mut()?.1.next() else {
                    match path.pop()?.0 {
                        NONE => continue,
                        edge => return Some(Visit::Ascend(edge)),
                    }
                };
                let head = self.edges[edge as usize].head as usize;
                if self.parent_edge[head] != edge {
                    return Some(Visit::Back(edge));
                }
                path.push((edge, self.outgoing[head].iter()));
                return Some(Visit::Descend(edge));
            }
        })
    }
}

/// Back edges that must lie on one side, linked from the highest to the lowest by `reference`.
#[derive(Clone, Copy)]
struct Interval {
    low: u32,
    high: u32,
}

const EMPTY: Interval = Interval { low: NONE, high: NONE };

impl Interval {
    fn is_empty(self) -> bool {
        self.high == NONE
    }
}

struct Constraints<'a> {
    tree: &'a PalmTree,
    /// Conflict pairs: the two intervals of each, left and right, must lie on different sides.
    pairs: Vec<[Interval; 2]>,
    /// The number of pairs when an edge was entered.
    pairs_before: Vec<usize>,
    /// A back edge that reaches the edge's lowpoint.
    lowest_return: Vec<u32>,
    /// An edge lies on the side of this one, or on the other if it `is_opposite`.
    reference: Vec<u32>,
    is_opposite: Vec<bool>,
}

impl<'a> Constraints<'a> {
    fn new(tree: &'a PalmTree) -> Self {
        let edges = tree.edges.len();
        Constraints {
            tree,
            pairs: Vec::new(),
            pairs_before: vec![0; edges],
            lowest_return: vec![NONE; edges],
            reference: vec![NONE; edges],
            is_opposite: vec![false; edges],
        }
    }

    /// Whether each edge lies on the left, or `None` if the constraints contradict each other.
    fn solve(mut self) -> Option<Vec<bool>> {
        for visit in self.tree.visits() {
            match visit {
                Visit::Descend(edge) => self.pairs_before[edge as usize] = self.pairs.len(),
                Visit::Back(edge) => {
                    self.pairs_before[edge as usize] = self.pairs.len();
                    self.lowest_return[edge as usize] = edge;
                    self.pairs.push([EMPTY, Interval { low: edge, high: edge }]);
                    self.join_siblings(edge)?;
                }
                Visit::Ascend(edge) => {
                    self.drop_finished_returns(edge);
                    self.join_siblings(edge)?;
                }
            }
        }
        let mut chain = Vec::new();
        for mut edge in 0..self.reference.len() {
            while self.reference[edge] != NONE {
                chain.push(edge);
                edge = std::mem::replace(&mut self.reference[edge], NONE) as usize;
            }
            while let Some(dependent) = chain.pop() {
                self.is_opposite[dependent] ^= self.is_opposite[edge];
                edge = dependent;
            }
        }
        Some(self.is_opposite)
    }

    /// Sets the back edges from under `edge` against those from under its earlier siblings.
    fn join_siblings(&mut self, edge: u32) -> Option<()> {
        let tree = self.tree;
        let tail = tree.edges[edge as usize].tail as usize;
        let parent = tree.parent_edge[tail];
        if tree.lowpoint(edge) >= tree.height[tail] {
            return Some(());
        } else if tree.outgoing[tail][0] == edge {
            self.lowest_return[parent as usize] = self.lowest_return[edge as usize];
            return Some(());
        }
        let [mut left, mut right] = [EMPTY; 2];
        // Its own back edges all go on one side.
        while self.pairs.len() > self.pairs_before[edge as usize] {
            let own = match self.pairs.pop()? {
                [empty, own] | [own, empty] if empty.is_empty() => own,
                _ => return None,
            };
            if tree.lowpoint(own.low) > tree.lowpoint(parent) {
                self.append(&mut right, own);
            } else {
                self.reference[own.low as usize] = self.lowest_return[parent as usize];
            }
        }
        // Earlier ones that return above its lowpoint go on the other.
        let conflicts =
            |side: Interval| !side.is_empty() && tree.lowpoint(side.high) > tree.lowpoint(edge);
        while let Some(pair) = self.pairs.pop_if(|pair| pair.iter().any(|&side| conflicts(side))) {
            let [crossing, clear] = match pair {
                [crossing, clear] | [clear, crossing] if !conflicts(clear) => [crossing, clear],
                _ => return None,
            };
            self.append(&mut right, clear);
            self.append(&mut left, crossing);
        }
        if !(left.is_empty() && right.is_empty()) {
            self.pairs.push([left, right]);
        }
        Some(())
    }

    fn append(&mut self, upper: &mut Interval, lower: Interval) {
        if upper.is_empty() {
            *upper = lower;
        } else if !lower.is_empty() {
            self.reference[upper.low as usize] = lower.high;
            upper.low = lower.low;
        }
    }

    /// Drops the back edges that end at the tail of the tree edge `edge`, and gives that a side.
    fn drop_finished_returns(&mut self, edge: u32) {
        let tree = self.tree;
        let tail = tree.edges[edge as usize].tail;
        let height = tree.height[tail as usize];
        let is_finished = |side: &Interval| side.is_empty() || tree.lowpoint(side.low) == height;
        while let Some([left, _]) = self.pairs.pop_if(|pair| pair.iter().all(is_finished)) {
            if !left.is_empty() {
                self.is_opposite[left.low as usize] = true;
            }
        }
        let Some(pair) = self.pairs.last_mut() else { return };
        for side in 0..2 {
            let Interval { low, high } = &mut pair[side];
            while *high != NONE && tree.edges[*high as usize].head == tail {
                *high = self.reference[*high as usize];
            }
            if *high == NONE && *low != NONE {
                let low = std::mem::replace(low, NONE) as usize;
                (self.reference[low], self.is_opposite[low]) = (pair[1 - side].low, true);
            }
        }
        if tree.lowpoint(edge) < height {
            let highest = pair.iter().map(|side| side.high).filter(|&high| high != NONE);
            self.reference[edge as usize] =
                highest.max_by_key(|&high| tree.lowpoint(high)).unwrap_or(NONE);
        }
    }
}

fn embed(tree: &PalmTree, ends: &[[u32; 2]], is_left: &[bool]) -> Vec<u32> {
    let leaving =
        |edge: u32| 2 * edge + u32::from(ends[edge as usize][0] != tree.edges[edge as usize].tail);
    let alone = || (0..2 * ends.len() as u32).collect();
    let mut rings = Rings { next: alone(), previous: alone() };
    for pair in tree.outgoing.iter().flat_map(|list| list.windows(2)) {
        rings.insert_after(leaving(pair[0]), leaving(pair[1]));
    }
    // For each node on the path, the darts beside which its incoming back edges go.
    let mut beside = vec![[NONE; 2]; tree.height.len()];
    for visit in tree.visits() {
        let (Visit::Descend(edge) | Visit::Back(edge)) = visit else { continue };
        let OrientedEdge { tail, head, .. } = tree.edges[edge as usize];
        let (arriving, [left, right]) = (leaving(edge) ^ 1, &mut beside[head as usize]);
        if let Visit::Descend(_) = visit {
            if let Some(&last) = tree.outgoing[head as usize].last() {
                rings.insert_after(leaving(last), arriving);
            }
            beside[tail as usize] = [leaving(edge); 2];
        } else if is_left[edge as usize] {
            rings.insert_after(rings.previous[*left as usize], arriving);
            *left = arriving;
        } else {
            rings.insert_after(*right, arriving);
        }
    }
    rings.next
}

/// Circular lists of darts.
struct Rings {
    next: Vec<u32>,
    previous: Vec<u32>,
}

impl Rings {
    fn insert_after(&mut self, dart: u32, new: u32) {
        let after = std::mem::replace(&mut self.next[dart as usize], new);
        (self.previous[new as usize], self.next[new as usize]) = (dart, after);
        self.previous[after as usize] = new;
    }
}
