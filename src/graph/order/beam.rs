//! One run of the beam search.
//!
//! Each step extends every kept prefix of an order by the nodes that [`Moves`] offers. An extension
//! is ranked by the states so far, plus those of its frontier for some steps ahead. The best are
//! kept, and only one for each set of taken nodes, as the future depends on nothing else.

use rustc_hash::FxHashSet;

use super::cost::FrontierCost;
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Table, Ticker};
use crate::base::random::Rng;

/// An order of all the nodes whose frontier is never wider than [`FrontierCost::MAX_WIDTH`].
#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub(crate) nodes: Vec<u32>,
    /// The estimated states of all the frontiers together.
    pub(crate) states: f64,
    /// The estimated states of the heaviest frontier.
    pub(crate) peak_states: f64,
    /// The most nodes on a frontier.
    pub(crate) width: usize,
}

/// Taking one more node.
#[derive(Clone, Copy)]
pub(super) struct Move<Note> {
    pub(super) node: u32,
    /// The weight of the frontier afterwards.
    pub(super) weight: u8,
    pub(super) note: Note,
}

/// A kind of frontier, and the nodes that are worth taking next.
pub(super) trait Moves {
    type Frontier: Clone;
    /// What [`offer`](Self::offer) works out about a move and [`apply`](Self::apply) needs again.
    type Note: Copy;

    /// The frontier before any node is taken.
    fn start(&self) -> Self::Frontier;

    /// Emits the moves from a frontier with `taken` nodes behind it. Each comes with the number of
    /// steps for which the frontier is expected to keep its new weight.
    fn offer(
        &mut self,
        frontier: &Self::Frontier,
        taken: usize,
        ticker: &mut Ticker,
        emit: impl FnMut(Move<Self::Note>, f64),
    ) -> Result<(), Stop>;

    /// Overwrites `child`, to reuse its memory, and returns its width.
    fn apply(
        &self,
        parent: &Self::Frontier,
        chosen: Move<Self::Note>,
        child: &mut Self::Frontier,
    ) -> usize;

    /// The work to rank `offered` moves and apply `kept` of them, unless `offer` has counted it.
    fn selection_work(&self, offered: usize, kept: usize) -> u64;
}

/// The bounds of one run.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// The number of prefixes that are kept.
    pub(super) breadth: usize,
    /// Only orders with fewer states are wanted.
    pub(super) states: Option<f64>,
    /// The run gives up once all runs together have done more work.
    pub(super) work: u64,
}

#[derive(Clone)]
struct Prefix<Frontier> {
    frontier: Frontier,
    states: f64,
    most_weight: u8,
    most_width: usize,
    /// The Zobrist hash of the taken nodes. A collision only costs the search a candidate.
    hash: u64,
    /// The place of its last node in the history.
    last: u32,
}

#[derive(Clone, Copy)]
struct Extension<Note> {
    /// Lower is more promising.
    rank: f64,
    parent: u32,
    chosen: Move<Note>,
}

/// What the runs of one search share.
pub(super) struct Beam<'a, C> {
    cost: &'a C,
    /// A random word for each node.
    hashes: Table<u64>,
    /// The last node of each prefix that was kept, and the place here of the node before it.
    history: Buffer<(u32, u32)>,
    pub(super) ticker: Ticker,
}

impl<'a, C: FrontierCost> Beam<'a, C> {
    pub(super) fn new(
        nodes: usize,
        cost: &'a C,
        rng: &mut Rng,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let mut hashes = meter.table(nodes)?;
        hashes.fill_with(|| rng.bits());
        Ok(Beam { cost, hashes, history: meter.buffer(), ticker: meter.ticker() })
    }

    /// The best order that is found within the bounds.
    pub(super) fn run<M: Moves>(
        &mut self,
        moves: &mut M,
        bounds: Bounds,
    ) -> Result<Option<Order>, Stop> {
        let (cost, hashes) = (self.cost, &self.hashes[..]);
        self.history.clear();
        let frontier = moves.start();
        let empty =
            Prefix { frontier, states: 0.0, most_weight: 0, most_width: 0, hash: 0, last: 0 };
        let (mut prefixes, mut children) = (vec![empty], Vec::new());
        let (mut extensions, mut seen) = (Vec::new(), FxHashSet::default());
        for taken in 0..hashes.len() {
            extensions.clear();
            for (parent, prefix) in (0..).zip(&prefixes) {
                moves.offer(&prefix.frontier, taken, &mut self.ticker, |chosen, steps_ahead| {
                    let states = cost.states(chosen.weight);
                    if bounds.states.is_none_or(|bound| prefix.states + states < bound) {
                        let rank = prefix.states + steps_ahead * states;
                        extensions.push(Extension { rank, parent, chosen });
                    }
                })?;
            }
            extensions.sort_by(|a, b| a.rank.total_cmp(&b.rank));

            seen.clear();
            for &Extension { parent, chosen, .. } in &extensions {
                let (parent, kept) = (&prefixes[parent as usize], seen.len());
                let hash = parent.hash ^ hashes[chosen.node as usize];
                if kept == bounds.breadth {
                    break;
                } else if !seen.insert(hash) {
                    continue;
                } else if kept == children.len() {
                    children.push(parent.clone());
                }
                let child = &mut children[kept];
                let width = moves.apply(&parent.frontier, chosen, &mut child.frontier);
                child.states = parent.states + cost.states(chosen.weight);
                child.most_weight = parent.most_weight.max(chosen.weight);
                child.most_width = parent.most_width.max(width);
                (child.hash, child.last) = (hash, self.history.len() as u32);
                self.history.push((chosen.node, parent.last))?;
            }
            children.truncate(seen.len());
            std::mem::swap(&mut prefixes, &mut children);
            self.ticker.tick(moves.selection_work(extensions.len(), prefixes.len()))?;
            if prefixes.is_empty() || self.ticker.work() > bounds.work {
                return Ok(None);
            }
        }
        Ok(Some(self.trace_back(&prefixes[0])))
    }

    fn trace_back<Frontier>(&self, whole: &Prefix<Frontier>) -> Order {
        let (mut nodes, mut last) = (vec![0; self.hashes.len()], whole.last);
        for node in nodes.iter_mut().rev() {
            (*node, last) = self.history[last as usize];
        }
        let peak_states = self.cost.states(whole.most_weight);
        Order { nodes, states: whole.states, peak_states, width: whole.most_width }
    }
}
