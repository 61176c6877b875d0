//! For each cluster and each way to pair its gates, the longest disjoint paths that do so.
//!
//! Sound because a cycle through the closing link meets a cluster in such paths, or lies within it.
//! A join tries every two patterns that agree on the shared gates, and follows the paths through.

use std::ops::Range;

use super::super::incumbent::Incumbent;
use super::tree::{ClusterTree, Gates, WORK_PER_JOIN, WORK_PER_PAIR, closing_link};
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Ticker};
use crate::diagram::StateIndex;
use crate::puzzles::maze::reduce::part::NONE;
use crate::puzzles::maze::sweep::Graph;

const WORK_PER_ENTRY: u64 = 40;
/// Tables are given up beyond this many entries, and so many more for each node.
const MOST_ENTRIES: usize = 1 << 24;
const MOST_ENTRIES_PER_NODE: usize = 32;

/// Four bits for each gate: zero if it is unused, or one more than the place of its partner.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Pattern(u64);

impl Pattern {
    #[inline]
    fn pairing(self, a: usize, b: usize) -> Pattern {
        Pattern(self.0 | (b as u64 + 1) << (4 * a) | (a as u64 + 1) << (4 * b))
    }

    #[inline]
    fn partner(self, place: usize) -> Option<usize> {
        ((self.0 >> (4 * place)) as usize % 16).checked_sub(1)
    }
}

#[derive(Clone, Copy)]
struct Entry {
    pattern: Pattern,
    /// Of the links inside the cluster.
    length: u32,
    /// The two entries that it combines. For a node, the node and [`NONE`].
    origins: [u32; 2],
}

/// An *end* of a path in a join is the number of a shared gate, or this plus the place of a gate of
/// the joined cluster.
const OUTER: u8 = 16;

/// An entry as one join sees it.
#[derive(Clone, Copy)]
struct Operand {
    /// A bit for each shared gate that it uses.
    shared: u16,
    /// For each of those, the other end of its path.
    ends: [u8; OUTER as usize],
    /// The paths that touch no shared gate, in the places of the joined cluster.
    settled: Pattern,
    length: u32,
    entry: u32,
}

enum Combination {
    Paths(Pattern),
    /// One cycle and nothing else.
    Cycle,
    Invalid,
}

/// Follows the paths of two operands that use the same shared gates.
#[inline]
fn combine(a: &Operand, b: &Operand) -> Combination {
    let (mut pattern, mut left) = (Pattern(a.settled.0 | b.settled.0), a.shared);
    while left != 0 {
        let first = left.trailing_zeros() as u8;
        let mut follow = |sides: [&[u8; OUTER as usize]; 2]| {
            let ([mut near, mut far], mut end) = (sides, first);
            loop {
                left &= !(1 << end);
                end = near[usize::from(end % OUTER)];
                if end >= OUTER || end == first {
                    return end;
                }
                (near, far) = (far, near);
            }
        };
        let Some(one) = follow([&a.ends, &b.ends]).checked_sub(OUTER) else {
            let is_alone = left == 0 && pattern == Pattern::default();
            return if is_alone { Combination::Cycle } else { Combination::Invalid };
        };
        let other = follow([&b.ends, &a.ends]) - OUTER;
        pattern = pattern.pairing(one.into(), other.into());
    }
    Combination::Paths(pattern)
}

pub(super) struct Tables<'a> {
    graph: &'a Graph,
    tree: &'a ClusterTree,
    entries: Buffer<Entry>,
    /// Where each cluster's entries start, and where the last one's end.
    starts: Vec<usize>,
    /// Whether each cluster holds the entry of the graph.
    has_entry: Vec<bool>,
    /// The longest cycle through the closing link that lies within a cluster.
    best_cycle: Option<Entry>,
}

/// What a join needs only while it runs.
struct Scratch {
    operands: [Buffer<Operand>; 2],
    index: StateIndex,
}

impl<'a> Tables<'a> {
    /// `None` if that takes more than `work`, or too many entries.
    pub fn fill(
        graph: &'a Graph,
        tree: &'a ClusterTree,
        work: u64,
        ticker: &mut Ticker,
        meter: &Meter,
    ) -> Result<Option<Tables<'a>>, Stop> {
        let until = ticker.work().saturating_add(work);
        let mut tables = Tables {
            graph,
            tree,
            entries: meter.buffer(),
            starts: vec![0],
            has_entry: Vec::new(),
            best_cycle: None,
        };
        for node in 0..graph.nodes() as u32 {
            ticker.tick(WORK_PER_ENTRY)?;
            tables.add_node(node)?;
        }
        let mut scratch =
            Scratch { operands: [meter.buffer(), meter.buffer()], index: StateIndex::new(meter) };
        for &pair in &tree.joins {
            if !tables.add_join(pair, &mut scratch, until, ticker)? {
                return Ok(None);
            }
        }
        Ok(Some(tables))
    }

    /// The length and links of the longest path that lies within one root.
    pub fn best_whole_path(&self) -> Option<(usize, Vec<u32>)> {
        self.best_cycle.map(|cycle| (cycle.length as usize, self.retrace(cycle.origins.into())))
    }

    /// The same for the paths that pass from root to root as `incumbent` does, if it ever does.
    pub fn best_like(&self, incumbent: &Incumbent) -> Option<(usize, Vec<u32>)> {
        let Tables { graph, tree, .. } = self;
        let links = incumbent.links(graph).chain([closing_link(graph)]);
        let crossings: Vec<_> =
            links.filter_map(|link| Some((link, tree.roots_beside(link)?))).collect();
        let mut root = self.root_of(graph.entry);
        let (mut patterns, mut length) = (vec![Pattern::default(); tree.gates.len()], 0);
        let mut arrival = crossings.last()?.0;
        for &(link, [a, b]) in &crossings {
            let (gates, pattern) = (&tree.gates[root as usize], &mut patterns[root as usize]);
            *pattern = pattern.pairing(gates.place_of(arrival)?, gates.place_of(link)?);
            length += self.length_of(link) as usize;
            (arrival, root) = (link, a ^ b ^ root);
        }
        let entry_of = |root: u32| {
            let mut entries = self.entries_of(root);
            entries
                .find(|&entry| self.entries[entry].pattern == patterns[root as usize])
                .map(|entry| entry as u32)
        };
        let chosen: Vec<u32> = tree.roots().map(entry_of).collect::<Option<_>>()?;
        length +=
            chosen.iter().map(|&entry| self.entries[entry as usize].length as usize).sum::<usize>();
        Some((length, self.retrace(chosen)))
    }

    fn root_of(&self, node: u32) -> u32 {
        let joins = (self.graph.nodes() as u32..).zip(&self.tree.joins);
        joins.fold(
            node,
            |cluster, (joined, pair)| if pair.contains(&cluster) { joined } else { cluster },
        )
    }

    fn entries_of(&self, cluster: u32) -> Range<usize> {
        self.starts[cluster as usize]..self.starts[cluster as usize + 1]
    }

    fn length_of(&self, link: u32) -> u32 {
        self.graph.links().get(link as usize).map_or(0, |link| link.length)
    }

    /// A node uses two gates or none, and a terminal must use the closing link.
    fn add_node(&mut self, node: u32) -> Result<(), Stop> {
        let gates = &self.tree.gates[node as usize];
        let closing = gates.place_of(closing_link(self.graph));
        let pairs = (0..gates.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
        let pairs = pairs.filter(|pair| closing.is_none_or(|place| pair.contains(&place)));
        let unused = closing.is_none().then(Pattern::default);
        for pattern in pairs.map(|[a, b]| Pattern::default().pairing(a, b)).chain(unused) {
            self.entries.push(Entry { pattern, length: 0, origins: [node, NONE] })?;
        }
        self.starts.push(self.entries.len());
        self.has_entry.push(node == self.graph.entry);
        Ok(())
    }

    /// False if the work would pass `until`, or there are too many entries.
    fn add_join(
        &mut self,
        pair: [u32; 2],
        scratch: &mut Scratch,
        until: u64,
        ticker: &mut Ticker,
    ) -> Result<bool, Stop> {
        let Scratch { operands, index } = scratch;
        let joined = &self.tree.gates[self.has_entry.len()];
        let gates = self.tree.gates[pair[0] as usize].iter().copied();
        let shared: Gates = gates.filter(|link| !joined.contains(link)).collect();
        for (cluster, operands) in pair.into_iter().zip(&mut *operands) {
            self.list_operands(cluster, [&shared, joined], operands, ticker)?;
        }
        let has_entry = pair.iter().any(|&cluster| self.has_entry[cluster as usize]);
        let first = self.entries.len();
        ticker.tick(WORK_PER_JOIN)?;
        index.reset(operands[0].len().max(operands[1].len()))?;
        let mut rest = &operands[1][..];
        for group in operands[0].chunk_by(|a, b| a.shared == b.shared) {
            let used = group[0].shared;
            rest = &rest[rest.partition_point(|b| b.shared < used)..];
            let partners = &rest[..rest.partition_point(|b| b.shared == used)];
            let work = partners.len() as u64 * WORK_PER_PAIR;
            let used_links = (0..shared.len()).filter(|gate| used >> gate & 1 == 1);
            let between: u32 = used_links.map(|gate| self.length_of(shared[gate])).sum();
            for a in group {
                ticker.tick(work)?;
                let most_entries = MOST_ENTRIES + MOST_ENTRIES_PER_NODE * self.graph.nodes();
                if ticker.work() > until || self.entries.len() > most_entries {
                    return Ok(false);
                }
                index.reserve(partners.len(), ticker)?;
                for b in partners {
                    let (length, origins) = (a.length + b.length + between, [a.entry, b.entry]);
                    match combine(a, b) {
                        Combination::Paths(pattern) => {
                            let new = Entry { pattern, length, origins };
                            let number = first + index.number(pattern.0.into()) as usize;
                            match self.entries.get_mut(number) {
                                Some(old) if length > old.length => *old = new,
                                Some(_) => {}
                                None => self.entries.push(new)?,
                            }
                        }
                        // The entry is on a path of every pattern, so it is on this cycle.
                        Combination::Cycle
                            if has_entry
                                && self.best_cycle.is_none_or(|best| length > best.length) =>
                        {
                            self.best_cycle =
                                Some(Entry { pattern: Pattern::default(), length, origins });
                        }
                        Combination::Cycle | Combination::Invalid => {}
                    }
                }
            }
        }
        self.starts.push(self.entries.len());
        self.has_entry.push(has_entry);
        Ok(true)
    }

    /// The entries of a cluster, in order of the `shared` gates that they use.
    fn list_operands(
        &self,
        cluster: u32,
        [shared, joined]: [&Gates; 2],
        operands: &mut Buffer<Operand>,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let gates = &self.tree.gates[cluster as usize];
        let mut ends = [0; OUTER as usize];
        for (end, &link) in ends.iter_mut().zip(gates.iter()) {
            let outer = || joined.place_of(link).map(|place| place + usize::from(OUTER));
            *end = shared.place_of(link).or_else(outer).unwrap_or(0) as u8;
        }
        operands.clear();
        for entry in self.entries_of(cluster) {
            ticker.tick(WORK_PER_ENTRY)?;
            let Entry { pattern, length, .. } = self.entries[entry];
            let mut operand = Operand {
                shared: 0,
                ends: [0; OUTER as usize],
                settled: Pattern::default(),
                length,
                entry: entry as u32,
            };
            for (place, &near) in ends[..gates.len()].iter().enumerate() {
                let Some(far) = pattern.partner(place).map(|partner| ends[partner]) else {
                    continue;
                };
                if near < OUTER {
                    operand.shared |= 1 << near;
                    operand.ends[usize::from(near)] = far;
                } else if far > near {
                    operand.settled =
                        operand.settled.pairing((near - OUTER).into(), (far - OUTER).into());
                }
            }
            operands.push(operand)?;
        }
        operands.sort_unstable_by_key(|operand| (operand.shared, operand.entry));
        Ok(())
    }

    /// The links that some entries use, each of them twice.
    fn retrace(&self, mut pending: Vec<u32>) -> Vec<u32> {
        let mut links = Vec::new();
        while let Some(entry) = pending.pop() {
            match self.entries[entry as usize] {
                Entry { pattern, origins: [node, NONE], .. } => {
                    let gates = self.tree.gates[node as usize].iter().enumerate();
                    links.extend(
                        gates.filter_map(|(place, &link)| pattern.partner(place).map(|_| link)),
                    );
                }
                Entry { origins, .. } => pending.extend(origins),
            }
        }
        links.retain(|&link| link != closing_link(self.graph));
        links
    }
}
