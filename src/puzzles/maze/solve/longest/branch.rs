//! Branch and bound on the cycles of the longest cover.
//!
//! If a cover has a cycle through a set of nodes, a path must do otherwise: it takes one of the
//! links that leave the set, or it keeps out of the set altogether. Each of those cases gets its
//! own longest cover, and is closed if that is too short. This is exponential in the number of
//! cycles that cannot be merged for free, but it does not care how wide the part is.

use super::cover::LinkRule;
use crate::puzzles::maze::sweep::Graph;

/// A branching point: the cases for one set of nodes.
struct Fork {
    nodes: Vec<u32>,
    /// The open links that leave the set. Case `i` takes link `i` and none before it.
    leaving: Vec<u32>,
    /// The links within the set, which the last case forbids too.
    within: Vec<u32>,
    cases: usize,
    current: usize,
}

/// A depth-first walk over the cases, which goes on from turn to turn.
pub(super) struct BranchTree {
    forks: Vec<Fork>,
    /// No path in the cases that are closed is longer.
    closed_bound: usize,
    /// For each link, what the current case demands.
    rules: Vec<LinkRule>,
    /// For each node, how many forks on a set that holds it have had all their cases closed. Such
    /// forks are made first, or they would be repeated below every other.
    successes: Vec<u32>,
    is_member: Vec<bool>,
}

impl BranchTree {
    pub fn new(graph: &Graph) -> BranchTree {
        BranchTree {
            forks: Vec::new(),
            closed_bound: 0,
            rules: vec![LinkRule::Open; graph.links().len()],
            successes: vec![0; graph.nodes()],
            is_member: vec![false; graph.nodes()],
        }
    }

    pub fn rules(&self) -> &[LinkRule] {
        &self.rules
    }

    /// Starts again from the root if a closed case already allows `bound`, as this walk could then
    /// prove nothing lower. Only `successes` is kept.
    pub fn restart_unless_below(&mut self, bound: usize) {
        if self.closed_bound >= bound {
            self.closed_bound = 0;
            self.forks.clear();
            self.apply_rules();
        }
    }

    /// Forks on the most promising set of nodes, and tells whether any would narrow the case.
    pub fn fork(&mut self, graph: &Graph, sets: impl Iterator<Item = Vec<u32>>) -> bool {
        let forks: Vec<Fork> = sets.filter_map(|nodes| self.fork_on(graph, nodes)).collect();
        // The mean successes of its nodes over the square of its cases, in fixed point.
        let merit = |fork: &Fork| {
            let successes: u64 =
                fork.nodes.iter().map(|&node| u64::from(self.successes[node as usize])).sum();
            let cases = fork.cases as u64;
            (
                ((1 + successes / fork.nodes.len() as u64) << u16::BITS) / (cases * cases),
                fork.nodes[0],
            )
        };
        let Some(fork) = forks.into_iter().max_by_key(merit) else { return false };
        self.forks.push(fork);
        self.apply_rules();
        true
    }

    /// Closes the current case, which has no path longer than `bound`, and moves to the next. After
    /// the last one it gives the bound on all of them, and is back at the root.
    pub fn close_case(&mut self, bound: usize) -> Option<usize> {
        self.closed_bound = self.closed_bound.max(bound);
        while let Some(fork) = self.forks.last_mut() {
            fork.current += 1;
            if fork.current < fork.cases {
                break;
            }
            for &node in &fork.nodes {
                self.successes[node as usize] = self.successes[node as usize].saturating_add(1);
            }
            self.forks.pop();
        }
        self.apply_rules();
        self.forks.is_empty().then(|| std::mem::take(&mut self.closed_bound))
    }

    /// `None` if the rules already say whether the path enters the set.
    fn fork_on(&mut self, graph: &Graph, nodes: Vec<u32>) -> Option<Fork> {
        nodes.iter().for_each(|&node| self.is_member[node as usize] = true);
        let (mut leaving, mut within) = (Vec::new(), Vec::new());
        for port in nodes.iter().flat_map(|&node| graph.ports(node)) {
            if self.rules[port.link as usize] != LinkRule::Forbidden {
                let is_within = self.is_member[port.neighbour as usize];
                if is_within { &mut within } else { &mut leaving }.push(port.link);
            }
        }
        nodes.iter().for_each(|&node| self.is_member[node as usize] = false);
        let is_required = |&link: &u32| self.rules[link as usize] == LinkRule::Required;
        if within.is_empty() || leaving.iter().any(is_required) {
            return None;
        }
        // A path that enters must also leave, so the last link cannot be the first one taken.
        let cases = leaving.len().max(1);
        Some(Fork { nodes, leaving, within, cases, current: 0 })
    }

    fn apply_rules(&mut self) {
        self.rules.fill(LinkRule::Open);
        for Fork { leaving, within, cases, current, .. } in &self.forks {
            let mut impose = |links: &[u32], rule: LinkRule| {
                for &link in links {
                    let old = &mut self.rules[link as usize];
                    *old = if *old == LinkRule::Open || *old == rule {
                        rule
                    } else {
                        LinkRule::Contradictory
                    };
                }
            };
            if current + 1 < *cases {
                impose(&leaving[..*current], LinkRule::Forbidden);
                impose(&leaving[*current..=*current], LinkRule::Required);
            } else {
                impose(leaving, LinkRule::Forbidden);
                impose(within, LinkRule::Forbidden);
            }
        }
    }
}
