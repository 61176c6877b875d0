//! A part's network, reduced further for the sake of longest paths alone.
//!
//! Of two links between the same nodes a path can take only one, so the shorter is dropped. That
//! may leave a node with two links, which then become one. Side rooms vanish in this way, and with
//! them the cycles that a cover could have laid there.

use std::iter::successors;

use crate::base::budget::Meter;
use crate::puzzles::maze::reduce::part::{MazePart, NONE};
use crate::puzzles::maze::sweep::graph::MAX_DEGREE;
use crate::puzzles::maze::sweep::{Graph, Hints, Link, Network};
use crate::{Cell, Stop};

const WORK_PER_NODE: u64 = 40;

pub(super) struct Skeleton<'a> {
    pub part: &'a MazePart,
    pub graph: Graph,
    network: Network,
    /// For each node of the network, its number in the graph or [`NONE`].
    numbers: Vec<u32>,
    /// The same for each cell of the part.
    node_at: Vec<u32>,
    /// Each link of the graph is a list of links of the network: this is the first...
    first_members: Vec<u32>,
    /// ...and this is the one after each, or [`NONE`].
    next_members: Vec<u32>,
}

/// The network while it is reduced. A link keeps the number of its first member.
struct SeriesParallelReduction {
    links: Vec<Option<Link>>,
    at_node: Vec<[u32; MAX_DEGREE]>,
    next_members: Vec<u32>,
    last_members: Vec<u32>,
}

impl SeriesParallelReduction {
    fn links_at(&self, node: u32) -> impl Iterator<Item = (u32, Link)> {
        let alive = |link: u32| Some((link, (*self.links.get(link as usize)?)?));
        self.at_node[node as usize].into_iter().filter_map(alive)
    }

    /// Drops the shorter of two parallel links at `node`, if it has any, and returns their ends.
    fn drop_parallel(&mut self, node: u32) -> Option<[u32; 2]> {
        let is_outdone = |&(number, link): &(u32, Link)| {
            let outdoes = |(other_number, other): (u32, Link)| {
                far_end(other, node) == far_end(link, node)
                    && (other.length, other_number) > (link.length, number)
            };
            self.links_at(node).any(outdoes)
        };
        let (number, link) = self.links_at(node).find(is_outdone)?;
        self.links[number as usize] = None;
        Some(link.ends)
    }

    /// Makes one link of the two at `node`, if it has just two, and returns its ends.
    fn bypass(&mut self, node: u32) -> Option<[u32; 2]> {
        let mut links = self.links_at(node);
        let [Some((kept, first)), Some((gone, second)), None] = [(); 3].map(|()| links.next())
        else {
            return None;
        };
        drop(links);
        let ends = [far_end(first, node), far_end(second, node)];
        self.links[kept as usize] = Some(Link { ends, length: first.length + second.length });
        self.links[gone as usize] = None;
        self.at_node[node as usize] = [NONE; MAX_DEGREE];
        let far_links = &mut self.at_node[ends[1] as usize];
        *far_links = far_links.map(|link| if link == gone { kept } else { link });
        self.next_members[self.last_members[kept as usize] as usize] = gone;
        self.last_members[kept as usize] = self.last_members[gone as usize];
        Some(ends)
    }
}

fn far_end(link: Link, node: u32) -> u32 {
    link.ends[usize::from(link.ends[0] == node)]
}

impl<'a> Skeleton<'a> {
    /// `part` is a block.
    pub fn of(part: &'a MazePart, meter: &Meter) -> Result<Skeleton<'a>, Stop> {
        let network = Network::of(part, meter)?;
        let whole = &network.graph;
        let links_at =
            |node| std::array::from_fn(|i| whole.ports(node).get(i).map_or(NONE, |port| port.link));
        let mut ticker = meter.ticker();
        let mut pending = ticker.gather(0..whole.nodes() as u32)?;
        let mut reduction = SeriesParallelReduction {
            links: ticker.gather(whole.links().iter().copied().map(Some))?,
            at_node: ticker.gather(pending.iter().copied().map(links_at))?,
            next_members: vec![NONE; whole.links().len()],
            last_members: ticker.gather(0..whole.links().len() as u32)?,
        };
        while let Some(node) = pending.pop() {
            ticker.tick(WORK_PER_NODE)?;
            let changed = reduction.drop_parallel(node);
            let changed =
                changed.or_else(|| (!whole.is_terminal(node)).then(|| reduction.bypass(node))?);
            pending.extend(changed.into_iter().flatten());
        }

        let (mut numbers, mut nodes) = (vec![NONE; whole.nodes()], 0);
        for (node, number) in (0..).zip(&mut numbers) {
            if reduction.links_at(node).next().is_some() {
                *number = nodes;
                nodes += 1;
            }
        }
        let renumbered =
            |link: Link| Link { ends: link.ends.map(|end| numbers[end as usize]), ..link };
        let kept =
            (0..).zip(reduction.links).filter_map(|(first, link)| Some((first, renumbered(link?))));
        let (first_members, links) = kept.unzip();
        let [entry, exit] = [whole.entry, whole.exit].map(|node| numbers[node as usize]);
        let graph = Graph::new(nodes as usize, links, entry, exit);
        let mut node_at = vec![NONE; part.len()];
        (0..)
            .zip(&numbers)
            .for_each(|(node, &number)| node_at[network.cell(node) as usize] = number);
        Ok(Skeleton {
            part,
            graph,
            network,
            numbers,
            node_at,
            first_members,
            next_members: reduction.next_members,
        })
    }

    /// Each node's cell, in row-major order.
    pub fn cells(&self) -> Vec<Cell> {
        self.cell_indices().map(|index| self.part.cell(index)).collect()
    }

    /// The same, as indices into the cells of the part.
    pub fn cell_indices(&self) -> impl Iterator<Item = u32> {
        (0..self.part.len() as u32).filter(|&index| self.node_at[index as usize] != NONE)
    }

    fn members(&self, link: u32) -> impl Iterator<Item = u32> {
        let next =
            |&member: &u32| Some(self.next_members[member as usize]).filter(|&next| next != NONE);
        successors(Some(self.first_members[link as usize]), next)
    }

    /// The steps between cells that make up a link, in no order.
    pub fn steps(&self, link: u32) -> impl Iterator<Item = [u32; 2]> {
        let walk = |member| self.network.walk(self.part, member);
        self.members(link)
            .flat_map(move |member| walk(member).zip(walk(member).skip(1)).map(Into::into))
    }

    /// The cells of the path with the given links.
    pub fn path(&self, links: impl Iterator<Item = u32>) -> Vec<u32> {
        self.network.path(self.part, links.flat_map(|link| self.members(link)))
    }

    /// The nodes on a path or cycle of cells. Each is linked to the next.
    pub fn nodes_on(&self, path: &[u32]) -> Vec<u32> {
        path.iter()
            .map(|&index| self.node_at[index as usize])
            .filter(|&node| node != NONE)
            .collect()
    }

    pub fn hints(&self) -> Hints {
        let renumbered = |nodes: &Vec<u32>| {
            nodes
                .iter()
                .map(|&node| self.numbers[node as usize])
                .filter(|&node| node != NONE)
                .collect()
        };
        let hints = self.network.hints(self.part);
        Hints { guides: hints.guides.each_ref().map(renumbered), inland: renumbered(&hints.inland) }
    }
}
