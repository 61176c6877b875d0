//! Branch and bound on the cycles of the longest cover.
//!
//! If a cover has a cycle through a set of nodes, a path must do otherwise: it takes one of the
//! links that leave the set, or it keeps out of the set altogether. Each of those cases gets its
//! own longest cover, and is closed if that is too short. This is exponential in the number of
//! cycles that cannot be merged for free, but it does not care how wide the part is.

use super::cover::LinkRule;
use crate::puzzles::maze::sweep::Graph;

/// The cases after which the first walk may give way to another. Each further one gets more.
const FIRST_PATIENCE: u64 = 4;
/// In the middle of a series, it waits this many times as long.
const SERIES_PATIENCE: u64 = 8;
/// A set whose series has failed counts as having this many times more cases.
const FAILURE_COST: u64 = 4;
/// After this many, a series is kept: it may be needed together with others.
const MOST_FAILURES: u64 = 3;
const MOST_FORBIDDEN_WITHIN: usize = 256;

/// A branching point: the cases for one set of nodes.
struct Fork {
    nodes: Vec<u32>,
    /// The open links that leave the set. Case `i` takes link `i` and none before it.
    leaving: Vec<u32>,
    /// Links within the set, which the last case forbids too.
    within: Vec<u32>,
    cases: usize,
    current: usize,
    /// The bound of the case that it divides.
    bound: usize,
    /// Whether it is on what the fork before it left of a cycle. Such forks in a row make a *series*.
    is_sequel: bool,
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
    /// For each node, how many series that began at it have come to nothing.
    failures: Vec<u32>,
    is_member: Vec<bool>,
    /// The cases that this walk has closed, and after how many it may give way to a new one.
    closed: u64,
    patience: u64,
}

impl BranchTree {
    pub fn new(graph: &Graph) -> BranchTree {
        BranchTree {
            forks: Vec::new(),
            closed_bound: 0,
            rules: vec![LinkRule::Open; graph.links().len()],
            successes: vec![0; graph.nodes()],
            failures: vec![0; graph.nodes()],
            is_member: vec![false; graph.nodes()],
            closed: 0,
            patience: FIRST_PATIENCE,
        }
    }

    pub fn rules(&self) -> &[LinkRule] {
        &self.rules
    }

    /// Starts again from the root if a closed case already allows `bound`, as this walk could then
    /// prove nothing lower. Only what it has learnt of the nodes is kept.
    pub fn restart_unless_below(&mut self, bound: usize) {
        if self.closed_bound >= bound {
            self.restart();
        }
    }

    fn restart(&mut self) {
        (self.closed_bound, self.closed) = (0, 0);
        self.forks.clear();
        self.apply_rules();
    }

    /// Forks the current case, whose bound is `bound`, on the most promising set of nodes. False if
    /// none would narrow it.
    ///
    /// A case often just shifts a cycle a little. Forks then stay with it, as each fork on another
    /// cycle in between would double the rest. A series that gets rid of it for free is taken back.
    pub fn fork(
        &mut self,
        graph: &Graph,
        bound: usize,
        sets: impl Iterator<Item = Vec<u32>>,
    ) -> bool {
        let mut forks: Vec<Fork> =
            sets.filter_map(|nodes| self.fork_on(graph, nodes, bound)).collect();
        let first = self.forks.iter().rposition(|fork| !fork.is_sequel).unwrap_or(0);
        let near =
            || self.forks[first..].iter().flat_map(|fork| &fork.nodes).map(|&node| node as usize);
        near().for_each(|node| self.is_member[node] = true);
        for fork in &mut forks {
            fork.is_sequel = fork.nodes.iter().any(|&node| self.is_member[node as usize]);
        }
        near().for_each(|node| self.is_member[node] = false);
        // The mean successes of its nodes over the square of its cases and failures, in fixed point.
        let merit = |fork: &Fork| {
            let cost = fork.cases as u64 * (1 + FAILURE_COST * mean(&self.failures, &fork.nodes));
            let successes = 1 + mean(&self.successes, &fork.nodes);
            (fork.is_sequel, (successes << u16::BITS) / cost.saturating_mul(cost), fork.nodes[0])
        };
        let Some(fork) = forks.into_iter().max_by_key(merit) else { return false };
        if let Some(head) = self.forks.get(first)
            && !fork.is_sequel
            && bound == head.bound
            && mean(&self.failures, &head.nodes) < MOST_FAILURES
        {
            head.nodes.iter().for_each(|&node| self.failures[node as usize] += 1);
            self.forks.truncate(first);
        } else {
            self.forks.push(fork);
        }
        self.apply_rules();
        true
    }

    /// Closes the current case, which has no path longer than `bound`, and moves to the next. After
    /// the last one it gives the bound on all of them, and is back at the root.
    pub fn close_case(&mut self, bound: usize) -> Option<usize> {
        self.closed_bound = self.closed_bound.max(bound);
        self.closed += 1;
        let mut has_ended_series = false;
        while let Some(fork) = self.forks.last_mut() {
            fork.current += 1;
            if fork.current < fork.cases {
                break;
            }
            for &node in &fork.nodes {
                self.successes[node as usize] = self.successes[node as usize].saturating_add(1);
            }
            has_ended_series |= !fork.is_sequel;
            self.forks.pop();
        }
        let bound = self.forks.is_empty().then_some(self.closed_bound);
        if bound.is_some() {
            self.patience = self.closed.max(FIRST_PATIENCE);
            self.restart();
        } else if self.closed >= self.patience * if has_ended_series { 1 } else { SERIES_PATIENCE }
        {
            // A series that has just succeeded may not need those above it, and one that goes on
            // and on may not be needed at all.
            if !has_ended_series {
                self.forks[0].nodes.iter().for_each(|&node| self.failures[node as usize] += 1);
            }
            self.patience = self.closed + self.closed / 2;
            self.restart();
        } else {
            self.apply_rules();
        }
        bound
    }

    /// `None` if the rules already say whether the path enters the set.
    fn fork_on(&mut self, graph: &Graph, nodes: Vec<u32>, bound: usize) -> Option<Fork> {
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
        // Forbidding these few is nearly always enough, and far quicker to undo.
        within.truncate(MOST_FORBIDDEN_WITHIN);
        // A path that enters must also leave, so the last link cannot be the first one taken.
        let cases = leaving.len().max(1);
        Some(Fork { nodes, leaving, within, cases, current: 0, bound, is_sequel: false })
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

fn mean(values: &[u32], nodes: &[u32]) -> u64 {
    nodes.iter().map(|&node| u64::from(values[node as usize])).sum::<u64>() / nodes.len() as u64
}
