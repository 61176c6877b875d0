//! What each method would cost on one block, and the run of the cheapest.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::dense::{Board, Dense};
use super::detours::{Detours, MOST_STEPS_BACK};
use super::points::{self, Interpolation};
use super::terms::Terms;
use super::{DENSE, DETOURS, FRONTIER, Query, SEARCH, search, values};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::engine::{Candidate, Cost, run_cheapest};
use crate::puzzles::maze::reduce::part::MazePart;
use crate::puzzles::maze::sweep::diagram::{BYTES_PER_STATE, Model, WORK_PER_STATE};
use crate::puzzles::maze::sweep::{Diagram, Measure, Network, Order, Sweep};

/// Below this many nanoseconds a cell, a method is done before its rivals could be costed.
const UNRIVALLED: f64 = 700.0;
/// A search that would take longer is offered only if nothing else applies.
const LONGEST_SEARCH: f64 = 1e6;
/// While the frontier looks slower than a rival, its order gets this share of the usual search.
const OUTSIDER_SHARE: f64 = 0.15;
/// The bits that a count gains with each cycle of a large block.
const BITS_PER_CYCLE: f64 = 0.8;
/// The mean window of a state, as a share of the lengths that the whole block could need.
const WINDOW_SHARE: f64 = 0.35;
const NANOSECONDS_PER_WORD: f64 = 1.1;
/// Setting up a dense sweep, for each row and pass.
const NANOSECONDS_PER_ROW: f64 = 1500.0;
/// How much the states of the detours grow with each step back, for each cycle per cell.
const DETOUR_GROWTH: f64 = 3.6;
const NANOSECONDS_PER_TRAIL: f64 = 100.0;

/// A block with the question that is put to it.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) part: &'a MazePart,
    span: Sizes<u32>,
    /// Within the span, and of its parity.
    pub(super) query: Query,
    cycles: f64,
}

/// A contracted block with its order.
pub(super) struct Ordered {
    pub(super) network: Network,
    pub(super) order: Order,
}

impl<'a> Piece<'a> {
    pub(super) fn new(part: &'a MazePart, span: Sizes<u32>, query: Query) -> Self {
        let ports: usize = (0..part.len() as u32).map(|cell| part.degree(cell)).sum();
        Piece { part, span, query, cycles: (ports / 2 + 1 - part.len()) as f64 }
    }

    pub(super) fn count(self, meter: &Meter) -> Result<Terms, Stop> {
        let by_search =
            Candidate::new(SEARCH, self.search_cost(), move || self.count_by_search(meter));
        let mut least = self.search_cost().nanoseconds;
        let mut candidates = Vec::new();
        if let Some(cost) = self.detours_cost() {
            least = least.min(cost.nanoseconds);
            let run = move || values::count(&self.detours(meter)?, meter);
            candidates.push(Candidate::new(DETOURS, cost, run));
        }
        if !self.is_unrivalled(least) || meter.forced_method().is_some() || meter.is_recount() {
            if let Some(board) = Board::of(self.part, meter.is_recount(), meter)? {
                let cost = self.dense_cost(&board);
                least = least.min(cost.nanoseconds);
                candidates.push(Candidate::new(DENSE, cost, move || self.dense(&board, meter)));
            }
            let is_forced = meter.forced_method() == Some(FRONTIER);
            if let Some(ordered) = self.order(if is_forced { f64::MAX } else { least }, meter)? {
                let cost = self.frontier_cost(&ordered.order);
                let run = move || values::count(&self.frontier(&ordered, meter)?.1, meter);
                candidates.push(Candidate::new(FRONTIER, cost, run));
            }
        }
        let is_quick = self.search_cost().nanoseconds <= LONGEST_SEARCH;
        if is_quick || candidates.is_empty() || meter.forced_method() == Some(SEARCH) {
            candidates.push(by_search);
        }
        run_cheapest(meter, || self.subject(), candidates)
    }

    pub(super) fn subject(self) -> String {
        format!("a block of {} cells and {} cycles", self.part.len(), self.cycles)
    }

    pub(super) fn is_unrivalled(self, nanoseconds: f64) -> bool {
        nanoseconds <= UNRIVALLED * self.part.len() as f64
    }

    pub(super) fn wanted(self) -> Sizes<u32> {
        match self.query {
            Query::Total => Sizes::ALL,
            Query::Lengths(wanted) => wanted,
        }
    }

    /// How many steps away from the exit a wanted path can take.
    fn steps_back(self) -> u32 {
        (self.wanted().high - self.span.low) / 2
    }

    pub(super) fn search_cost(self) -> Cost {
        let visits = libm::exp2(self.cycles) * self.part.len() as f64 / 2.0;
        Cost { nanoseconds: visits * search::WORK_PER_VISIT as f64, bytes: 0.0 }
    }

    fn count_by_search(self, meter: &Meter) -> Result<Terms, Stop> {
        let terms = search::count(self.part, self.wanted(), meter)?;
        Ok(if self.query == Query::Total { Terms::from_pairs([(0, terms.total())]) } else { terms })
    }

    /// The cost of a diagram whose states hold `words` each on average.
    fn diagram_cost(states: f64, peak_states: f64, words: f64) -> Cost {
        Cost {
            nanoseconds: states * (2.0 * WORK_PER_STATE as f64 + words * NANOSECONDS_PER_WORD),
            // On the low side: running short is noticed, but a method ruled out is never tried.
            bytes: (states * BYTES_PER_STATE + peak_states * words * 16.0) / 4.0,
        }
    }

    pub(super) fn detours_cost(self) -> Option<Cost> {
        let (Query::Lengths(wanted), back) = (self.query, self.steps_back()) else { return None };
        let cells = self.part.len() as f64;
        let growth = 1.0 + DETOUR_GROWTH * self.cycles / cells;
        let states = cells * libm::pow(growth, back.into()).min(libm::exp2(self.cycles));
        let bits = f64::from(wanted.high).min(self.cycles);
        let digits = 1.0 + bits / 2.0 / values::DIGIT_BITS as f64;
        let mut cost = Piece::diagram_cost(states, states / f64::from(wanted.high), digits);
        cost.nanoseconds += states * NANOSECONDS_PER_TRAIL;
        (back <= MOST_STEPS_BACK).then_some(cost)
    }

    /// A recount walks from the exit to the entry.
    pub(super) fn detours(self, meter: &Meter) -> Result<Diagram, Stop> {
        let mut ends = [self.part.entry, self.part.exit];
        ends.rotate_left(meter.is_recount().into());
        unfold(&Detours::new(self.part, ends, self.wanted().high, meter)?, self.wanted(), meter)
    }

    pub(super) fn frontier_cost(self, order: &Order) -> Cost {
        let digits = 1.0 + self.cycles * BITS_PER_CYCLE / 2.0 / values::DIGIT_BITS as f64;
        let Query::Lengths(wanted) = self.query else {
            return Piece::diagram_cost(order.states, order.peak_states, digits);
        };
        let lengths = (self.span.high - wanted.low).min(wanted.high - self.span.low) / 2;
        // With few steps back, few of the frontier's nodes can be ends at once.
        let back = f64::from(self.steps_back());
        let possible = (1..=order.width).fold(1.0, |ways, i| ways * (back + i as f64) / i as f64);
        let states = order.states.min(possible * order.nodes.len() as f64);
        let words = digits * (1.0 + WINDOW_SHARE * f64::from(lengths));
        Piece::diagram_cost(states, order.peak_states.min(possible), words)
    }

    /// Searches for an order, for no longer than is worthwhile beside a `rival` method's time.
    /// A recount sweeps from the other end.
    pub(super) fn order(self, rival: f64, meter: &Meter) -> Result<Option<Ordered>, Stop> {
        let network = Network::of(self.part, meter)?;
        let work = |order: &Order| match self.frontier_cost(order).nanoseconds {
            own if own <= rival => own,
            _ => rival * OUTSIDER_SHARE,
        };
        let (graph, hints) = (&network.graph, network.hints(self.part));
        let order = match hints.find_order(graph, work, meter)? {
            Some(order) if meter.is_recount() => Some(hints.opposite_order(graph, order, meter)?),
            order => order,
        };
        Ok(order.map(|order| Ordered { network, order }))
    }

    pub(super) fn frontier(
        self,
        ordered: &Ordered,
        meter: &Meter,
    ) -> Result<(Sweep, Diagram), Stop> {
        let Ordered { network: Network { graph, .. }, order } = ordered;
        meter.explain(|| {
            let (nodes, width, states) = (graph.nodes(), order.width, order.states);
            format!("{nodes} junctions, at most {width} on the frontier, some {states:.0} states")
        });
        let measure = if self.query == Query::Total { Measure::Nothing } else { Measure::Steps };
        let sweep = Sweep::new(graph, &order.nodes, measure, meter)?;
        let diagram = unfold(&sweep, self.wanted(), meter)?;
        Ok((sweep, diagram))
    }

    fn dense_cost(self, board: &Board) -> Cost {
        let bits = (self.cycles * BITS_PER_CYCLE) as usize;
        let passes = match self.query {
            Query::Total => points::passes_needed(1, points::bound_in_bits(self.part)),
            Query::Lengths(wanted) => {
                1.0 + points::passes_needed(points::points_needed(self.span, wanted), bits)
            }
        };
        let pass = board.nanoseconds_per_pass() + board.rows() as f64 * NANOSECONDS_PER_ROW;
        Cost { nanoseconds: (passes + 1.0) * pass, bytes: board.bytes() }
    }

    /// The total comes first, since it is the tightest bound on the counts by length.
    fn dense(self, board: &Board, meter: &Meter) -> Result<Terms, Stop> {
        let dense = Dense::new(board, meter)?;
        let count = |span: Sizes<u32>, wanted: Sizes<u32>, bits: usize| {
            let plan = Interpolation::new(span, wanted, bits, meter)?;
            meter.explain(|| {
                format!("{} evaluations for counts of {bits} bits", plan.evaluations())
            });
            let passes = plan.points(0..plan.passes(), meter)?;
            plan.terms(0..plan.passes(), &dense.evaluate(&passes)?, meter)
        };
        let total = count(Sizes::only(0), Sizes::only(0), points::bound_in_bits(self.part))?;
        let Query::Lengths(wanted) = self.query else { return Ok(total) };
        let total: UBig = total.total();
        let terms = count(self.span, wanted, total.bit_len())?;
        if wanted == self.span && terms.total() != total {
            return Err(Stop::bug("the counts by length do not add up to the total"));
        }
        Ok(terms)
    }
}

fn unfold(model: &impl Model, wanted: Sizes<u32>, meter: &Meter) -> Result<Diagram, Stop> {
    let diagram = Diagram::build(model, wanted, u64::MAX, meter)?;
    let diagram = diagram.ok_or_else(|| Stop::bug("an unlimited sweep gave up"))?;
    meter.explain(|| format!("{} states in {} layers", diagram.states(), diagram.depth()));
    Ok(diagram)
}
