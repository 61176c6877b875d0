//! The search for an order of lines that keeps the frontier narrow.
//!
//! The cost of an order is the sum of 2^width over its steps. A beam search extends the most
//! promising beginnings by one line at a time. A line that does not widen the frontier is taken
//! without trying others. The end of an order is found more surely than its beginning, so each
//! round also searches again from the best order's reversed end. The beam widens from round to round
//! while its work is small beside the count's. Work is counted, so every machine finds the same order.

use rustc_hash::FxHashSet;

use super::Graph;
use crate::Stop;
use crate::base::bitset::BitSet;
use crate::base::budget::{Meter, Ticker};
use crate::base::random::Rng;

/// No memory holds the table of a wider frontier.
pub(super) const WIDEST: usize = 44;
const BEAM_GROWTH: usize = 4;
/// Keeps one step of the search short where a line has very many cells.
const MOST_CHOICES_PER_LINE: usize = 1 << 10;
/// The search takes at most this share of the count's time, and at most this many nanoseconds.
const SHARE_OF_COUNT: f64 = 0.3;
const LONGEST_SEARCH: f64 = 8e8;
/// Each round in a row that does not cut the cost to this halves what the search may take.
const WORTHWHILE_GAIN: f64 = 0.95;
const QUICK_ANYWAY: f64 = 1e6;
/// A wider beam is not expected to make an order cheaper by more than this factor.
const GREATEST_HOPE: f64 = 64.0;

#[derive(Clone)]
struct Order {
    lines: Vec<u32>,
    cost: f64,
}

/// The best order found, if any is narrow enough. The count takes `nanoseconds_per_state` for each
/// unit of cost, and another method would take `rival` nanoseconds.
pub(super) fn search(
    graph: &Graph,
    nanoseconds_per_state: f64,
    rival: f64,
    meter: &Meter,
) -> Result<Option<Vec<u32>>, Stop> {
    let mut rng = Rng::new(u64::from(meter.is_recount()));
    let keys = (0..graph.len()).map(|_| rng.bits()).collect();
    let patience = (rival * SHARE_OF_COUNT).max(QUICK_ANYWAY);
    let mut search = Search { graph, keys, patience, meter, ticker: meter.ticker() };
    let mut starts: Vec<u32> = (0..graph.len() as u32).collect();
    rng.shuffle(&mut starts);
    let end = graph.farthest_from(starts[0], &mut meter.ticker())?;
    starts.splice(..0, [graph.farthest_from(end, &mut meter.ticker())?, end]);

    let (mut best, mut stale_rounds) = (None::<Order>, 0);
    for beam in std::iter::successors(Some(1usize), |beam| beam.checked_mul(BEAM_GROWTH)) {
        let work_before = search.ticker.work();
        let Some(fresh) = search.run(beam, &starts[..beam.min(starts.len())], &[])? else { break };
        if fresh.cost * nanoseconds_per_state > rival * GREATEST_HOPE && best.is_none() {
            return Ok(Some(fresh.lines));
        }
        let cost_before = best.as_ref().map_or(f64::INFINITY, |best| best.cost);
        let mut found = best.take().filter(|best| best.cost <= fresh.cost).unwrap_or(fresh);
        let ending = &graph.reversed(&found.lines)[..graph.len() / 3];
        found = search.run(beam, &[], ending)?.filter(|o| o.cost < found.cost).unwrap_or(found);
        stale_rounds =
            if found.cost < cost_before * WORTHWHILE_GAIN { 0 } else { stale_rounds + 1 };

        let count = found.cost * nanoseconds_per_state;
        let hope = (rival / count).min(1.0) / f64::from(1u32 << stale_rounds);
        let allowance = (count.min(rival) * SHARE_OF_COUNT * hope).min(LONGEST_SEARCH);
        let next_round = (search.ticker.work() - work_before) * BEAM_GROWTH as u64;
        best = Some(found);
        if next_round as f64 > allowance {
            break;
        }
    }
    Ok(best.map(|order| order.lines))
}

/// The beginning of an order.
#[derive(Clone)]
struct Prefix {
    /// The lines that are neither taken nor on the frontier.
    unseen: BitSet,
    frontier: Vec<u32>,
    /// The cells between the frontier and the unseen lines. The fewer, the slower it will widen.
    loose_cells: usize,
    cost: f64,
    /// Identifies the set of lines taken.
    key: u64,
}

/// A prefix of the beam and a line to add to it.
#[derive(Clone, Copy)]
struct Extension {
    parent: u32,
    line: u32,
    loose_cells: usize,
    /// Lower is more promising.
    score: f64,
}

struct Search<'a> {
    graph: &'a Graph,
    keys: Vec<u64>,
    /// The work after which another method had better just count.
    patience: f64,
    meter: &'a Meter,
    ticker: Ticker,
}

impl Search<'_> {
    /// The best order that begins with one of `starts`, or else with all of `beginning`.
    fn run(
        &mut self,
        beam: usize,
        starts: &[u32],
        beginning: &[u32],
    ) -> Result<Option<Order>, Stop> {
        let lines = self.graph.len();
        let _charge = self.meter.charge(beam.saturating_mul(lines + 4096) + 16 * lines)?;
        let unseen = BitSet::full(lines);
        let mut prefixes =
            vec![Prefix { unseen, frontier: Vec::new(), loose_cells: 0, cost: 0.0, key: 0 }];
        // The parent and the line of every prefix, step after step, and where each step starts.
        let (mut history, mut steps) = (self.meter.buffer(), Vec::with_capacity(lines));
        let (mut extensions, mut choices, mut keys) =
            (Vec::new(), Vec::new(), FxHashSet::default());
        let mut spare: Vec<Prefix> = Vec::new();
        for step in 0..lines {
            extensions.clear();
            for (parent, prefix) in prefixes.iter().enumerate() {
                choices.clear();
                match beginning.get(step) {
                    Some(&line) => choices.push(line),
                    None if step == 0 && !starts.is_empty() => choices.extend(starts),
                    None => self.list_choices(prefix, &mut choices)?,
                }
                for &line in &choices {
                    extensions.extend(self.extension(parent as u32, prefix, line)?);
                }
            }
            self.ticker.tick(40 * extensions.len() as u64 + 100)?;
            extensions.sort_by(|a, b| a.score.total_cmp(&b.score));
            keys.clear();
            let key = |e: &Extension| prefixes[e.parent as usize].key ^ self.keys[e.line as usize];
            extensions.retain(|extension| keys.len() < beam && keys.insert(key(extension)));
            if extensions.is_empty() || self.ticker.work() as f64 > self.patience {
                return Ok(None);
            }
            self.ticker.tick((extensions.len() * (60 + lines / 256)) as u64)?;
            spare.resize_with(extensions.len(), || prefixes[0].clone());
            for (child, extension) in spare.iter_mut().zip(&extensions) {
                self.extend(child, &prefixes[extension.parent as usize], extension);
            }
            std::mem::swap(&mut prefixes, &mut spare);
            steps.push(history.len());
            extensions.iter().try_for_each(|e| history.push((e.parent, e.line)))?;
        }

        let trace = |index: &mut u32, start: &usize| {
            let (parent, line) = history[start + *index as usize];
            *index = parent;
            Some(line)
        };
        let mut lines: Vec<u32> = steps.iter().rev().scan(0, trace).collect();
        lines.reverse();
        Ok(Some(Order { lines, cost: prefixes[0].cost }))
    }

    /// The lines on the frontier and next to it, or just one that does not widen it.
    fn list_choices(&mut self, prefix: &Prefix, choices: &mut Vec<u32>) -> Result<(), Stop> {
        let mut level = None;
        for &line in &prefix.frontier {
            self.ticker.tick(10 + 2 * self.graph.crossing(line).len() as u64)?;
            let first = choices.len();
            choices.extend(self.unseen_crossing(prefix, line).take(MOST_CHOICES_PER_LINE));
            match choices.len() - first {
                0 => {
                    *choices = vec![line];
                    return Ok(());
                }
                1 => level = level.or(Some(line)),
                _ => {}
            }
        }
        self.ticker.tick(15 * choices.len() as u64)?;
        let is_enclosed = |line: &u32| self.unseen_crossing(prefix, *line).next().is_none();
        if let Some(line) = choices.iter().copied().find(is_enclosed).or(level) {
            choices.clear();
            choices.push(line);
            return Ok(());
        }
        choices.sort_unstable();
        choices.dedup();
        choices.extend(&prefix.frontier);
        if choices.is_empty() {
            choices.extend(prefix.unseen.iter().take(1).map(|line| line as u32));
        }
        Ok(())
    }

    #[inline]
    fn unseen_crossing(&self, prefix: &Prefix, line: u32) -> impl Iterator<Item = u32> {
        let crossing = self.graph.crossing(line).iter().copied();
        crossing.filter(|&other| prefix.unseen.contains(other as usize))
    }

    fn extension(
        &mut self,
        parent: u32,
        prefix: &Prefix,
        line: u32,
    ) -> Result<Option<Extension>, Stop> {
        /// How many steps the frontier is expected to stay at a width, and more for each loose cell.
        const STEPS_AHEAD: f64 = 24.0;
        const STEPS_PER_LOOSE_CELL: f64 = 4.0;
        let is_unseen = prefix.unseen.contains(line as usize);
        let mut width = prefix.frontier.len() - usize::from(!is_unseen);
        let (mut gained, mut lost, mut work) = (0, 0, 10 + self.graph.crossing(line).len());
        if is_unseen {
            lost = self.graph.crossing(line).len() - self.unseen_crossing(prefix, line).count();
        }
        for joining in self.unseen_crossing(prefix, line) {
            width += 1;
            if width > WIDEST {
                break;
            }
            let (cells, loose) =
                (self.graph.crossing(joining).len(), self.unseen_crossing(prefix, joining).count());
            gained += loose - usize::from(is_unseen);
            lost += cells - loose;
            work += 5 + cells;
        }
        self.ticker.tick(2 * work as u64)?;
        Ok((width <= WIDEST).then(|| {
            let loose_cells = prefix.loose_cells + gained - lost;
            let steps = STEPS_AHEAD + STEPS_PER_LOOSE_CELL * loose_cells as f64;
            Extension {
                parent,
                line,
                loose_cells,
                score: prefix.cost + steps * (1u64 << width) as f64,
            }
        }))
    }

    /// Overwrites `child`, to reuse its memory.
    fn extend(&self, child: &mut Prefix, parent: &Prefix, extension: &Extension) {
        let line = extension.line;
        child.unseen.copy_from(&parent.unseen);
        child.frontier.clear();
        child.frontier.extend(parent.frontier.iter().filter(|&&other| other != line));
        child.unseen.remove(line as usize);
        for joining in self.unseen_crossing(parent, line) {
            child.unseen.remove(joining as usize);
            child.frontier.push(joining);
        }
        child.loose_cells = extension.loose_cells;
        child.cost = parent.cost + (1u64 << child.frontier.len()) as f64;
        child.key = parent.key ^ self.keys[line as usize];
    }
}
