//! Upper bounds from sharing out each link's length between its two ends: a Lagrangian relaxation.
//!
//! A node earns the shares of the links that it takes, so a path earns exactly its length, and no
//! node earns more than its two best shares. That holds for any split at all. A good split, such as
//! the one from the cover's dual solution, makes the bound tight. A choice then lowers the bound as
//! soon as it is made, which is what prunes a sweep.

use crate::graph::adjacency::Port;
use crate::puzzles::maze::sweep::Graph;

/// Shares are in units of `1 / UNIT` of a step.
pub(super) const UNIT: i64 = 256;

/// The earnings from a link that is not there. Far below any sum of shares, yet safe to add up.
const IMPOSSIBLE: i64 = -(1 << 50);

/// Which of its two ends a link has at `node`.
#[inline]
pub(super) fn side(graph: &Graph, link: u32, node: u32) -> usize {
    usize::from(graph.links()[link as usize].ends[0] != node)
}

pub(super) struct Prices {
    /// For each link, by how much its first end gets more than half.
    tilts: Vec<i64>,
}

/// The most that a node can earn from some of its links.
#[derive(Clone, Copy, Default)]
pub(super) struct Earnings {
    /// By taking exactly one.
    pub one: i64,
    /// By taking two or none.
    pub two_or_none: i64,
}

impl Prices {
    pub fn new(tilts: Vec<i64>) -> Prices {
        Prices { tilts }
    }

    pub fn tilt(&self, link: u32) -> i64 {
        self.tilts[link as usize]
    }

    #[inline]
    fn share(&self, graph: &Graph, link: u32, node: u32) -> i64 {
        let half = i64::from(graph.links()[link as usize].length) * UNIT / 2;
        half + [self.tilt(link), -self.tilt(link)][side(graph, link, node)]
    }

    /// What `node` can earn from those of its links that are `open`.
    #[inline]
    pub fn earnings(&self, graph: &Graph, node: u32, open: impl Fn(&Port) -> bool) -> Earnings {
        let (mut best, mut second) = (IMPOSSIBLE, IMPOSSIBLE);
        for port in graph.ports(node).iter().filter(|port| open(port)) {
            let share = self.share(graph, port.link, node);
            (best, second) = (best.max(share), second.max(best.min(share)));
        }
        Earnings { one: best, two_or_none: (best + second).max(0) }
    }

    /// The most that a node can earn in all.
    pub fn most(&self, graph: &Graph, node: u32) -> i64 {
        let earnings = self.earnings(graph, node, |_| true);
        if graph.is_terminal(node) { earnings.one } else { earnings.two_or_none }
    }

    /// Shifts each link's split until both its ends gain equally by taking it. That never raises
    /// the bound, and lets a sweep see the cost of a bad choice at whichever end it meets first.
    pub fn balance(&mut self, graph: &Graph, passes: usize) {
        /// A link that one end must take or leave would otherwise shift without limit.
        const MAX_GAIN: i64 = 64 * UNIT;
        for _ in 0..passes {
            for (link, ends) in (0..).zip(graph.links().iter().map(|link| link.ends)) {
                let [first, second] = ends.map(|node| {
                    let others = self.earnings(graph, node, |port| port.link != link);
                    let advantage = if graph.is_terminal(node) {
                        -others.one
                    } else {
                        others.one - others.two_or_none
                    };
                    (self.share(graph, link, node) + advantage).clamp(-MAX_GAIN, MAX_GAIN)
                });
                self.tilts[link as usize] += (second - first) / 2;
            }
        }
    }
}
