//! The exact set of lengths of a part's paths, with a path for each.
//!
//! Idea: each piece gets its set from a diagram. Pieces in parallel unite their sets, and pieces in
//! series add them. Sound because a path crosses one branch, and every stage. The cost is that of
//! building the diagrams.

use super::circuit::Circuit;
use super::fold::Fold;
use super::network::Network;
use super::plan::{Measure, Sweep};
use crate::base::budget::{Charge, Meter};
use crate::base::number::sizes::Sizes;
use crate::diagram::{Bits, Completions, Diagram, LengthSets, WORK_PER_STATE};
use crate::graph::order::Order;
use crate::puzzles::maze::reduce::part::MazePart;
use crate::{Cell, Stop};

/// An estimate may be this many times too high, chiefly because lengths prune states.
const ESTIMATE_SLACK: f64 = 8.0;
/// The headers and allocations of a set of lengths, which count where there are very many.
const BYTES_PER_SET: usize = 200;
/// Likewise for a sweep...
const BYTES_PER_SWEEP: usize = 800;
/// ...and for each of its layers.
const BYTES_PER_LAYER: usize = 150;

pub(crate) struct Lengths {
    cells: Vec<Cell>,
    root: LengthTree,
    _charge: Charge,
}

impl Lengths {
    /// The `wanted` lengths that the part's paths have, or `None` if it is too wide to sweep or that
    /// takes much more than `most_work`, in units of roughly a nanosecond.
    pub(crate) fn of(
        part: &MazePart,
        wanted: Sizes<u32>,
        most_work: u64,
        meter: &Meter,
    ) -> Result<Option<Lengths>, Stop> {
        // The part's cells are kept here, and its pieces hold theirs with their neighbours.
        let _charge = meter.charge(part.len() * (2 * size_of::<Cell>() + size_of::<[u32; 4]>()))?;
        let circuit = Circuit::of(vec![part.clone()], meter)?;
        match circuit.fold(&mut LengthFold { work_left: most_work, meter }, wanted, meter) {
            Ok(root) => Ok(Some(Lengths { cells: part.cells.clone(), root, _charge })),
            Err(Unfinished::TooCostly) => Ok(None),
            Err(Unfinished::Stopped(stop)) => Err(stop),
        }
    }

    /// Ascending.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.root.lengths.iter().copied()
    }

    /// The cells of a path of a length in the set.
    pub(crate) fn path(&self, length: u32) -> Result<Vec<u32>, Stop> {
        let mut cells = Vec::new();
        let index = |cell: &Cell| self.cells.binary_search(cell).ok().map(|index| index as u32);
        self.root.trace(length, &mut cells)?;
        cells.iter().map(index).collect::<Option<_>>().ok_or_else(no_path)
    }
}

fn no_path() -> Stop {
    Stop::bug("a length of the sweep has no path")
}

/// The lengths of a circuit, and where their paths are found.
struct LengthTree {
    /// Ascending.
    lengths: Vec<u32>,
    source: Source,
    _charge: Charge,
}

enum Source {
    Corridor(Vec<Cell>),
    Sweep(Box<Swept>),
    /// The first half of a series, and the second.
    Series(Box<[LengthTree; 2]>),
    Parallel(Vec<LengthTree>),
}

enum Unfinished {
    /// A piece is too wide, or would take more work than is left.
    TooCostly,
    Stopped(Stop),
}

impl From<Stop> for Unfinished {
    fn from(stop: Stop) -> Unfinished {
        Unfinished::Stopped(stop)
    }
}

struct LengthFold<'a> {
    work_left: u64,
    meter: &'a Meter,
}

impl Fold for LengthFold<'_> {
    type Value = LengthTree;
    type Error = Unfinished;

    fn piece(
        &mut self,
        part: &MazePart,
        _: Sizes<u32>,
        wanted: Sizes<u32>,
    ) -> Result<LengthTree, Unfinished> {
        self.meter.poll()?;
        if part.is_corridor() {
            let cells = part.shortest_path(self.meter)?.iter().map(|&c| part.cell(c)).collect();
            return self.keep(vec![wanted.low], Source::Corridor(cells));
        }
        let swept = self.sweep(part, wanted)?;
        self.keep(swept.sets.lengths().collect(), Source::Sweep(Box::new(swept)))
    }

    fn series(
        &mut self,
        halves: [LengthTree; 2],
        wanted: Sizes<u32>,
    ) -> Result<LengthTree, Unfinished> {
        let mut lengths = sums(&halves[0].lengths, &halves[1].lengths, self.meter)?;
        lengths.retain(|length| (wanted.low..=wanted.high).contains(length));
        self.keep(lengths, Source::Series(Box::new(halves)))
    }

    fn parallel(&mut self, branches: Vec<LengthTree>) -> Result<LengthTree, Unfinished> {
        let mut lengths: Vec<u32> = branches.iter().flat_map(|b| &b.lengths).copied().collect();
        lengths.sort_unstable();
        lengths.dedup();
        self.keep(lengths, Source::Parallel(branches))
    }
}

impl LengthFold<'_> {
    fn keep(&self, lengths: Vec<u32>, source: Source) -> Result<LengthTree, Unfinished> {
        let own = match &source {
            Source::Sweep(swept) => {
                BYTES_PER_SWEEP + (swept.sets.diagram().depth() + 1) * BYTES_PER_LAYER
            }
            _ => 0,
        };
        let bytes = BYTES_PER_SET + own + lengths.capacity() * size_of::<u32>();
        Ok(LengthTree { lengths, source, _charge: self.meter.charge(bytes)? })
    }

    fn sweep(&mut self, part: &MazePart, wanted: Sizes<u32>) -> Result<Swept, Unfinished> {
        let LengthFold { work_left, meter } = *self;
        let network = Network::of(part, meter)?;
        let (graph, allowed) = (&network.graph, work_left as f64);
        let estimate = |order: &Order| order.states * WORK_PER_STATE as f64;
        let order = network.hints(part).find_order(graph, |o| estimate(o).min(allowed), meter)?;
        let order = order.filter(|order| estimate(order) <= ESTIMATE_SLACK * allowed);
        let nodes = order.ok_or(Unfinished::TooCostly)?.nodes;
        let sweep = Sweep::new(graph, &nodes, Measure::Steps, meter)?;
        let diagram = Diagram::build(&sweep, wanted, work_left, meter)?;
        let diagram = diagram.ok_or(Unfinished::TooCostly)?;
        self.work_left = work_left.saturating_sub(diagram.states() as u64 * WORK_PER_STATE);
        let sets = Completions::new(diagram, LengthSets, usize::MAX, meter)?;
        Ok(Swept { part: part.clone(), network, sweep, sets })
    }
}

impl LengthTree {
    fn contains(&self, length: u32) -> bool {
        self.lengths.binary_search(&length).is_ok()
    }

    /// Continues `cells`, which end at the entry, by a path of the given length.
    fn trace(&self, length: u32, cells: &mut Vec<Cell>) -> Result<(), Stop> {
        let path = match &self.source {
            Source::Corridor(path) => path.clone(),
            Source::Sweep(swept) => swept.path(length)?,
            Source::Parallel(branches) => {
                let branch = branches.iter().find(|branch| branch.contains(length));
                return branch.ok_or_else(no_path)?.trace(length, cells);
            }
            Source::Series(halves) => {
                let [first, second] = &**halves;
                let fits = |&&head: &&u32| head <= length && second.contains(length - head);
                let head = *first.lengths.iter().find(fits).ok_or_else(no_path)?;
                first.trace(head, cells)?;
                return second.trace(length - head, cells);
            }
        };
        cells.pop();
        cells.extend(path);
        Ok(())
    }
}

/// Every sum of one length from each ascending list.
fn sums(a: &[u32], b: &[u32], meter: &Meter) -> Result<Vec<u32>, Stop> {
    let (few, many) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let (Some(&least), Some(&base)) = (few.first(), many.first()) else { return Ok(Vec::new()) };
    let (spread, width) = (few[few.len() - 1] - least, (many[many.len() - 1] - base + 1) as usize);
    let bits = |count| meter.table::<u8>(<[u8]>::bytes_for(count));
    let (mut set, mut sums) = (bits(width)?, bits(width + spread as usize)?);
    many.iter().for_each(|&length| set.set_bit((length - base) as usize));
    let mut ticker = meter.ticker();
    for &length in few {
        ticker.tick(width as u64 / 8 + 1)?;
        sums.unite((length - least) as usize, &set, 0, width);
    }
    let offsets = (0..width as u32 + spread).filter(|&offset| sums.bit(offset as usize));
    Ok(offsets.map(|offset| least + base + offset).collect())
}

/// A block with its evaluated diagram.
struct Swept {
    part: MazePart,
    network: Network,
    sweep: Sweep,
    sets: Completions<LengthSets>,
}

impl Swept {
    fn path(&self, length: u32) -> Result<Vec<Cell>, Stop> {
        let choices = self.sets.first_path(length)?;
        let path = self.network.path(&self.part, self.sweep.links(&choices));
        Ok(path.into_iter().map(|index| self.part.cell(index)).collect())
    }
}
