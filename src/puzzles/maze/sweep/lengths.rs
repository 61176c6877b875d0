//! The exact set of lengths of a part's paths, with a path for each.
//!
//! Idea: give each state of a [`Diagram`] a bit for every length in its window, set if the path can
//! be completed by that length. A state's bits are the union of its children's, shifted, and a path
//! is read off by following set bits from the root. Pieces in parallel unite their sets, and pieces
//! in series add them. The cost is that of building the diagrams.

use super::circuit::{Circuit, Shape};
use super::diagram::{Diagram, WORK_PER_STATE};
use super::network::Network;
use super::plan::{Measure, Sweep};
use crate::base::budget::{Charge, Meter, Table};
use crate::base::number::sizes::Sizes;
use crate::graph::order::Order;
use crate::puzzles::maze::reduce::part::MazePart;
use crate::{Cell, Stop};

/// Bits move in runs of this many, which fit in a word at any offset within a byte.
const RUN: usize = 56;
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
    root: Solved,
    _charge: Charge,
}

impl Lengths {
    /// The `wanted` lengths that the part's paths have, or `None` if it is too wide to sweep or that
    /// takes much more than `most_work`, in units of roughly a nanosecond.
    pub(crate) fn of(
        part: &MazePart,
        wanted: Sizes<u32>,
        mut most_work: u64,
        meter: &Meter,
    ) -> Result<Option<Lengths>, Stop> {
        // The part's cells are kept here, and its pieces hold theirs with their neighbours.
        let _charge = meter.charge(part.len() * (2 * size_of::<Cell>() + size_of::<[u32; 4]>()))?;
        let circuit = Circuit::of(vec![part.clone()], meter)?;
        let root = Solved::of(&circuit, wanted, &mut most_work, meter)?;
        Ok(root.map(|root| Lengths { cells: part.cells.clone(), root, _charge }))
    }

    /// Ascending.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.root.lengths.iter().copied()
    }

    /// The cells of a path of a length in the set.
    pub(crate) fn path(&self, length: u32) -> Result<Vec<u32>, Stop> {
        let mut cells = Vec::new();
        let index = |cell: &Cell| self.cells.binary_search(cell).ok().map(|index| index as u32);
        let path =
            self.root.trace(length, &mut cells).and_then(|()| cells.iter().map(index).collect());
        path.ok_or_else(|| Stop::bug("a length of the sweep has no path"))
    }
}

struct Solved {
    /// Ascending.
    lengths: Vec<u32>,
    source: Source,
    _charge: Charge,
}

enum Source {
    Corridor(Vec<Cell>),
    Sweep(Box<Swept>),
    /// The first half of a series, and the second.
    Series(Box<[Solved; 2]>),
    Parallel(Vec<Solved>),
}

impl Solved {
    fn new(lengths: Vec<u32>, source: Source, meter: &Meter) -> Result<Option<Solved>, Stop> {
        let own = match &source {
            Source::Sweep(swept) => BYTES_PER_SWEEP + swept.bits.len() * BYTES_PER_LAYER,
            _ => 0,
        };
        let _charge = meter.charge(BYTES_PER_SET + own + lengths.capacity() * size_of::<u32>())?;
        Ok(Some(Solved { lengths, source, _charge }))
    }

    fn of(
        circuit: &Circuit,
        wanted: Sizes<u32>,
        work: &mut u64,
        meter: &Meter,
    ) -> Result<Option<Solved>, Stop> {
        meter.poll()?;
        let Some(wanted) = circuit.narrow(wanted) else {
            return Solved::new(Vec::new(), Source::Parallel(Vec::new()), meter);
        };
        match &circuit.shape {
            Shape::Piece(part) if part.is_corridor() => {
                let cells = part.shortest_path(meter)?.iter().map(|&c| part.cell(c)).collect();
                Solved::new(vec![wanted.low], Source::Corridor(cells), meter)
            }
            Shape::Piece(part) => {
                let Some(swept) = Swept::of(part, wanted, work, meter)? else { return Ok(None) };
                let lengths =
                    swept.diagram.root_lengths().filter(|&l| swept.has(0, 0, l)).collect();
                Solved::new(lengths, Source::Sweep(Box::new(swept)), meter)
            }
            Shape::Parallel(branches) => {
                let solve = |branch| Solved::of(branch, wanted, work, meter);
                let solved: Result<Option<Vec<_>>, Stop> = branches.iter().map(solve).collect();
                let Some(branches) = solved? else { return Ok(None) };
                let mut lengths: Vec<u32> =
                    branches.iter().flat_map(|b| b.lengths.clone()).collect();
                lengths.sort_unstable();
                lengths.dedup();
                Solved::new(lengths, Source::Parallel(branches), meter)
            }
            Shape::Series(stages) => {
                let series = Solved::of_stages(stages, wanted, work, meter)?;
                Ok(series.map(|mut series| {
                    series.lengths.retain(|length| (wanted.low..=wanted.high).contains(length));
                    series
                }))
            }
        }
    }

    fn of_stages(
        stages: &[Circuit],
        wanted: Sizes<u32>,
        work: &mut u64,
        meter: &Meter,
    ) -> Result<Option<Solved>, Stop> {
        if let [stage] = stages {
            return Solved::of(stage, wanted, work, meter);
        }
        let shares = Circuit::share_out(stages, wanted);
        let (first, second) = stages.split_at(stages.len() / 2);
        let Some(first) = Solved::of_stages(first, shares[0], work, meter)? else {
            return Ok(None);
        };
        let Some(second) = Solved::of_stages(second, shares[1], work, meter)? else {
            return Ok(None);
        };
        let lengths = sums(&first.lengths, &second.lengths, meter)?;
        Solved::new(lengths, Source::Series(Box::new([first, second])), meter)
    }

    fn contains(&self, length: u32) -> bool {
        self.lengths.binary_search(&length).is_ok()
    }

    /// Continues `cells`, which end at the entry, by a path of the given length.
    fn trace(&self, length: u32, cells: &mut Vec<Cell>) -> Option<()> {
        let path = match &self.source {
            Source::Corridor(path) => path.clone(),
            Source::Sweep(swept) => swept.path(length)?,
            Source::Parallel(branches) => {
                return branches.iter().find(|b| b.contains(length))?.trace(length, cells);
            }
            Source::Series(halves) => {
                let [first, second] = &**halves;
                let fits = |&&head: &&u32| head <= length && second.contains(length - head);
                let head = *first.lengths.iter().find(fits)?;
                first.trace(head, cells)?;
                return second.trace(length - head, cells);
            }
        };
        cells.pop();
        cells.extend(path);
        Some(())
    }
}

/// Every sum of one length from each ascending list.
fn sums(a: &[u32], b: &[u32], meter: &Meter) -> Result<Vec<u32>, Stop> {
    let (few, many) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let (Some(&least), Some(&base)) = (few.first(), many.first()) else { return Ok(Vec::new()) };
    let (spread, width) = (few[few.len() - 1] - least, (many[many.len() - 1] - base + 1) as usize);
    let (mut set, mut sums) =
        (Bits::new(width, meter)?, Bits::new(width + spread as usize, meter)?);
    many.iter().for_each(|&length| set.unite_run((length - base) as usize, 1));
    let mut ticker = meter.ticker();
    for &length in few {
        ticker.tick(width as u64 / 8 + 1)?;
        sums.unite((length - least) as usize, &set, 0, width);
    }
    let offsets = (0..width as u32 + spread).filter(|&offset| sums.run(offset as usize, 1) == 1);
    Ok(offsets.map(|offset| least + base + offset).collect())
}

struct Swept {
    part: MazePart,
    network: Network,
    sweep: Sweep,
    diagram: Diagram,
    /// For each layer.
    bits: Vec<Bits>,
}

impl Swept {
    fn of(
        part: &MazePart,
        wanted: Sizes<u32>,
        work: &mut u64,
        meter: &Meter,
    ) -> Result<Option<Swept>, Stop> {
        let network = Network::of(part, meter)?;
        let (graph, allowed) = (&network.graph, *work as f64);
        let estimate = |order: &Order| order.states * WORK_PER_STATE as f64;
        let order = network.hints(part).find_order(graph, |o| estimate(o).min(allowed), meter)?;
        let Some(order) = order.filter(|order| estimate(order) <= ESTIMATE_SLACK * allowed) else {
            return Ok(None);
        };
        let sweep = Sweep::new(graph, &order.nodes, Measure::Steps, meter)?;
        let Some(diagram) = Diagram::build(&sweep, wanted, *work, meter)? else { return Ok(None) };
        *work = work.saturating_sub(diagram.states() as u64 * WORK_PER_STATE);

        let mut ticker = meter.ticker();
        let mut bits = vec![Bits::new(1, meter)?];
        bits[0].unite_run(0, 1);
        for pair in diagram.layers.windows(2).rev() {
            let (mut here, below) = (Bits::new(pair[0].values(), meter)?, &bits[bits.len() - 1]);
            for state in 0..pair[0].states() {
                ticker.tick(WORK_PER_STATE / 2)?;
                for run in diagram.overlaps([&pair[0], &pair[1]], state) {
                    here.unite(run.parent, below, run.child, run.count);
                }
            }
            bits.push(here);
        }
        bits.reverse();
        Ok(Some(Swept { part: part.clone(), network, sweep, diagram, bits }))
    }

    fn has(&self, depth: usize, state: usize, length: u32) -> bool {
        let place = self.diagram.place(depth, state, length);
        place.is_some_and(|place| self.bits[depth].run(place, 1) == 1)
    }

    fn path(&self, mut length: u32) -> Option<Vec<Cell>> {
        let (mut state, mut choices) = (0, Vec::new());
        for (depth, layer) in self.diagram.layers[..self.diagram.depth()].iter().enumerate() {
            let arc = *layer.arcs(state).iter().find(|&&arc| {
                let rest = length.checked_sub(layer.length(arc));
                rest.is_some_and(|rest| self.has(depth + 1, arc.child(), rest))
            })?;
            (state, length) = (arc.child(), length - layer.length(arc));
            choices.push(arc.choice());
        }
        let path = self.network.path(&self.part, self.sweep.links(&choices));
        Some(path.into_iter().map(|index| self.part.cell(index)).collect())
    }
}

/// Packed bits, padded so that a word can be read at any of them.
struct Bits(Table<u8>);

impl Bits {
    fn new(count: usize, meter: &Meter) -> Result<Bits, Stop> {
        meter.table(count / 8 + size_of::<u64>()).map(Bits)
    }

    #[inline]
    fn word(&self, byte: usize) -> u64 {
        u64::from_le(bytemuck::pod_read_unaligned(&self.0[byte..byte + size_of::<u64>()]))
    }

    #[inline]
    fn run(&self, start: usize, count: usize) -> u64 {
        self.word(start / 8) >> (start % 8) & ((1 << count) - 1)
    }

    #[inline]
    fn unite_run(&mut self, start: usize, run: u64) {
        let word = self.word(start / 8) | run << (start % 8);
        self.0[start / 8..][..size_of::<u64>()].copy_from_slice(&word.to_le_bytes());
    }

    #[inline]
    fn unite(&mut self, start: usize, source: &Bits, from: usize, count: usize) {
        for done in (0..count).step_by(RUN) {
            self.unite_run(start + done, source.run(from + done, RUN.min(count - done)));
        }
    }
}
