//! Drives the cover towards one without cycles, all cycles at a time: a diving heuristic.
//!
//! Every link that leaves a cycle which flips could not merge gets a bonus, so the next cover finds
//! the cheapest way out of each, wherever that makes up for the loss. One link of that way is then
//! required, and the bonus is taken back. A cycle that stays gets twice the bonus, until that is
//! more than the cycle is worth. It only finds paths, and costs one repair of the matching a round.

use super::cover::PENALTY;
use crate::base::random::Rng;
use crate::puzzles::maze::sweep::Graph;

pub(super) struct Dive {
    /// For each link, what the next cover gains by it beside its length.
    bonuses: Vec<i32>,
    /// The links that leave each cycle of the last round, and the bonus that they got.
    offers: Vec<(Vec<u32>, i32)>,
    /// For each node, how often it has been on a cycle that got an offer.
    rounds: Vec<u8>,
    is_member: Vec<bool>,
}

impl Dive {
    pub fn new(graph: &Graph) -> Dive {
        Dive {
            bonuses: vec![0; graph.links().len()],
            offers: Vec::new(),
            rounds: vec![0; graph.nodes()],
            is_member: vec![false; graph.nodes()],
        }
    }

    pub fn bonuses(&self) -> &[i32] {
        &self.bonuses
    }

    /// Takes the links of the last cover, and the nodes and length of each cycle that could not be
    /// merged. False if the dive is over, as the bonuses stay the same.
    pub fn advance(
        &mut self,
        graph: &Graph,
        cover: &[u32],
        cycles: impl Iterator<Item = (Vec<u32>, usize)>,
        rng: &mut Rng,
    ) -> bool {
        let had_offers = !self.offers.is_empty();
        for (leaving, bonus) in &self.offers {
            leaving.iter().for_each(|&link| self.bonuses[link as usize] -= bonus);
        }
        for (mut leaving, _) in std::mem::take(&mut self.offers) {
            leaving.retain(|link| cover.binary_search(link).is_ok());
            if !leaving.is_empty() && leaving.iter().all(|&link| self.bonuses[link as usize] == 0) {
                self.bonuses[leaving[rng.below(leaving.len())] as usize] = PENALTY;
            }
        }
        cycles.for_each(|(nodes, length)| self.make_offer(graph, &nodes, length));
        had_offers || !self.offers.is_empty()
    }

    fn make_offer(&mut self, graph: &Graph, nodes: &[u32], length: usize) {
        let rounds: usize = nodes.iter().map(|&node| usize::from(self.rounds[node as usize])).sum();
        // Flips can move a cycle into a side room, where the skeleton has no nodes.
        let Some(rounds) = rounds.checked_div(nodes.len()) else { return };
        let bonus = 1usize << rounds.min(PENALTY.ilog2() as usize - 2);
        if bonus > length {
            return;
        }
        for &node in nodes {
            self.is_member[node as usize] = true;
            self.rounds[node as usize] = self.rounds[node as usize].saturating_add(1);
        }
        let ports = nodes.iter().flat_map(|&node| graph.ports(node));
        let leaving = ports.filter(|port| !self.is_member[port.neighbour as usize]);
        let leaving: Vec<u32> = leaving.map(|port| port.link).collect();
        nodes.iter().for_each(|&node| self.is_member[node as usize] = false);
        leaving.iter().for_each(|&link| self.bonuses[link as usize] += bonus as i32);
        self.offers.push((leaving, bonus as i32));
    }
}
