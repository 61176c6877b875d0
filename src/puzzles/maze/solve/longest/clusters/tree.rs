//! Chooses which clusters to join, greedily: first those whose join adds the fewest gates.
//!
//! The path is closed to a cycle by one more link, from the exit back to the entry. Then every
//! pattern is just a pairing of some gates.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Deref;

use crate::Stop;
use crate::base::budget::{Charge, Meter, Ticker};
use crate::base::random::Rng;
use crate::puzzles::maze::reduce::part::NONE;
use crate::puzzles::maze::sweep::Graph;

/// A pattern has four bits for each gate.
pub(super) const MAX_GATES: usize = 15;
/// The work of combining two patterns.
pub(super) const WORK_PER_PAIR: u64 = 20;
pub(super) const WORK_PER_JOIN: u64 = 300;
const WORK_PER_CANDIDATE: u64 = 120;
/// Two clusters, and the candidates for joins.
const BYTES_PER_NODE: usize = 300;
/// The Motzkin numbers: the ways to pair some of the gates of a disc without crossing.
const PATTERNS: [u64; MAX_GATES + 1] =
    [1, 1, 2, 4, 9, 21, 51, 127, 323, 835, 2188, 5798, 15511, 41835, 113634, 310572];

/// The links that leave a cluster.
#[derive(Clone, Copy, Default)]
pub(super) struct Gates {
    links: [u32; MAX_GATES],
    count: u32,
}

impl Gates {
    fn retain(&mut self, keep: impl Fn(u32) -> bool) {
        *self = self.iter().copied().filter(|&link| keep(link)).collect();
    }

    pub fn place_of(&self, link: u32) -> Option<usize> {
        self.iter().position(|&gate| gate == link)
    }
}

impl FromIterator<u32> for Gates {
    fn from_iter<I: IntoIterator<Item = u32>>(links: I) -> Gates {
        let mut gates = Gates::default();
        for link in links {
            gates.links[gates.count as usize] = link;
            gates.count += 1;
        }
        gates
    }
}

impl Deref for Gates {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.links[..self.count as usize]
    }
}

/// The first clusters are the nodes, and each further one is a join of two before it.
pub(super) struct ClusterTree {
    pub gates: Vec<Gates>,
    pub joins: Vec<[u32; 2]>,
    is_joined: Vec<bool>,
    /// For each link, the clusters at its ends while it is a gate.
    sides: Vec<[u32; 2]>,
    is_left_out: Vec<bool>,
    /// An estimate of what the tables cost.
    pub work: u64,
    _charge: Charge,
}

/// A join that could be made, after its priority.
type Candidates = BinaryHeap<Reverse<(i64, u32, u32)>>;

impl ClusterTree {
    /// No cluster gets more than `width` gates, which is at least five. For that, links are left out
    /// unless they are needed, and clusters stay apart where that is not enough.
    pub fn grow(
        graph: &Graph,
        is_needed: &[bool],
        width: usize,
        rng: &mut Rng,
        ticker: &mut Ticker,
        meter: &Meter,
    ) -> Result<ClusterTree, Stop> {
        let charge = meter.charge(graph.nodes().saturating_mul(BYTES_PER_NODE))?;
        let closing = closing_link(graph);
        let gates_of = |node| {
            let links = graph.ports(node).iter().map(|port| port.link);
            links.chain(graph.is_terminal(node).then_some(closing)).collect()
        };
        let sides = graph.links().iter().map(|link| link.ends).chain([[graph.entry, graph.exit]]);
        let mut tree = ClusterTree {
            gates: ticker.gather((0..graph.nodes() as u32).map(gates_of))?,
            joins: Vec::new(),
            is_joined: vec![false; graph.nodes()],
            sides: ticker.gather(sides)?,
            is_left_out: vec![false; graph.links().len() + 1],
            work: 0,
            _charge: charge,
        };
        let is_spare = |link: u32| link != closing && !is_needed[link as usize];
        let mut candidates = Candidates::new();
        for node in 0..graph.nodes() as u32 {
            tree.propose(node, node, &mut candidates, rng, ticker)?;
        }
        let mut outer = Vec::new();
        while let Some(Reverse((_, a, b))) = candidates.pop() {
            if tree.is_joined[a as usize] || tree.is_joined[b as usize] {
                continue;
            }
            outer.clear();
            for (near, far) in [(a, b), (b, a)] {
                outer.extend(
                    tree.gates[near as usize]
                        .iter()
                        .filter(|&&link| tree.beyond(link, near) != far),
                );
            }
            if outer.iter().filter(|&&link| !is_spare(link)).count() > width {
                continue;
            }
            while outer.len() > width {
                let link = outer.swap_remove(tree.least_missed(&outer, [a, b], is_spare, rng));
                let beyond =
                    tree.sides[link as usize].into_iter().find(|&side| side != a && side != b);
                tree.leave_out(link);
                tree.propose(beyond.unwrap_or(a), NONE, &mut candidates, rng, ticker)?;
            }
            let joined = tree.join([a, b], outer.iter().copied().collect());
            tree.propose(joined, NONE, &mut candidates, rng, ticker)?;
        }
        for root in tree.roots().collect::<Vec<_>>() {
            let gates = tree.gates[root as usize];
            gates.iter().filter(|&&link| is_spare(link)).for_each(|&link| tree.leave_out(link));
        }
        tree.gates
            .iter_mut()
            .for_each(|gates| gates.retain(|link| !tree.is_left_out[link as usize]));
        tree.work = tree.estimate();
        Ok(tree)
    }

    /// The clusters that are part of no other.
    pub fn roots(&self) -> impl Iterator<Item = u32> {
        (0..self.gates.len() as u32).filter(|&cluster| !self.is_joined[cluster as usize])
    }

    /// Whether one cluster holds every node and link.
    pub fn is_whole(&self) -> bool {
        self.roots().count() == 1 && !self.is_left_out.contains(&true)
    }

    /// The two roots between which a link runs, unless it lies inside one.
    pub fn roots_beside(&self, link: u32) -> Option<[u32; 2]> {
        Some(self.sides[link as usize]).filter(|sides| !self.is_joined[sides[0] as usize])
    }

    fn beyond(&self, link: u32, cluster: u32) -> u32 {
        let [a, b] = self.sides[link as usize];
        a ^ b ^ cluster
    }

    /// Adds the joins of `cluster` with each of its neighbours that is numbered `below` this.
    fn propose(
        &self,
        cluster: u32,
        below: u32,
        candidates: &mut Candidates,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let gates = &self.gates[cluster as usize];
        let neighbours: Gates = gates.iter().map(|&link| self.beyond(link, cluster)).collect();
        for (place, &other) in neighbours.iter().enumerate() {
            if other < below && neighbours.place_of(other) == Some(place) {
                ticker.tick(WORK_PER_CANDIDATE)?;
                let shared = neighbours.iter().filter(|&&neighbour| neighbour == other).count();
                let priority =
                    priority([gates.len(), self.gates[other as usize].len()], shared, rng);
                candidates.push(Reverse((priority, cluster, other)));
            }
        }
        Ok(())
    }

    /// The place in `outer` of a spare gate of the `pair`. Those that lead to the same cluster as
    /// other gates come first, so that regions stay within reach.
    fn least_missed(
        &self,
        outer: &[u32],
        pair: [u32; 2],
        is_spare: impl Fn(u32) -> bool,
        rng: &mut Rng,
    ) -> usize {
        let beyond =
            |link: u32| self.sides[link as usize].into_iter().find(|side| !pair.contains(side));
        let spare = (0..outer.len()).filter(|&place| is_spare(outer[place]));
        let rank = |&place: &usize| {
            let alike = outer.iter().filter(|&&link| beyond(link) == beyond(outer[place])).count();
            rng.below(4 * alike.min(3) + 4)
        };
        spare.max_by_key(rank).unwrap_or(0)
    }

    fn leave_out(&mut self, link: u32) {
        self.is_left_out[link as usize] = true;
        for side in self.sides[link as usize] {
            self.gates[side as usize].retain(|gate| gate != link);
        }
    }

    fn join(&mut self, pair: [u32; 2], gates: Gates) -> u32 {
        let joined = self.gates.len() as u32;
        for &link in gates.iter() {
            let sides = &mut self.sides[link as usize];
            sides[usize::from(pair.contains(&sides[1]))] = joined;
        }
        pair.into_iter().for_each(|cluster| self.is_joined[cluster as usize] = true);
        self.gates.push(gates);
        self.is_joined.push(false);
        self.joins.push(pair);
        joined
    }

    /// Two patterns are combined if they use the same of the gates that their clusters share.
    fn estimate(&self) -> u64 {
        let joined = &self.gates[self.gates.len() - self.joins.len()..];
        let work = |(pair, gates): (&[u32; 2], &Gates)| {
            let [a, b] = pair.map(|cluster| self.gates[cluster as usize].len());
            let shared = (a + b - gates.len()) / 2;
            WORK_PER_JOIN + WORK_PER_PAIR * ((PATTERNS[a] * PATTERNS[b]) >> shared)
        };
        self.joins.iter().zip(joined).map(work).sum()
    }
}

/// The lowest comes first. A join that adds no gate is always safe. The weights of the others were
/// fitted on rooms and scattered walls, and the noise makes each tree another.
fn priority(widths: [usize; 2], shared: usize, rng: &mut Rng) -> i64 {
    const SAFE: i64 = -10_000;
    let [narrow, wide] =
        [widths[0].min(widths[1]), widths[0].max(widths[1])].map(|width| width as i64);
    let joined = narrow + wide - 2 * shared as i64;
    if joined <= wide {
        SAFE + joined
    } else {
        100 * joined - 60 * wide - 45 * narrow + rng.below(60) as i64
    }
}

/// The number of the link from the exit back to the entry.
pub(super) fn closing_link(graph: &Graph) -> u32 {
    graph.links().len() as u32
}
