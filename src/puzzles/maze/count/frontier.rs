//! Counting by a frontier sweep with hashed states, for walls, rooms and strips.
//!
//! Idea: contract the corridors, and take the junctions in an order that leaves few of them between
//! the swept region and the rest. Partial paths that link that frontier alike are one state of a
//! diagram, along which the counts are added up.
//!
//! Sound because the ways to complete a partial path depend only on its state. The cost is about
//! `3^w` states for each junction, on a frontier of `w` junctions.

use dashu_int::UBig;

use super::layered;
use super::query::{BlockQuery, Planned, PlannedCount};
use super::uses::{BlockUses, Sums, UsesJob, UsesQuery};
use crate::Stop;
use crate::base::budget::Meter;
use crate::diagram::{CHOICES, Diagram, Labelling};
use crate::engine::{Cost, Planning, Variant};
use crate::puzzles::maze::sweep::{Measure, Network, Order, Sweep};

/// While the sweep looks slower than a rival method, its order is searched for only as long as for
/// a sweep that takes this fraction of the rival's time.
const EFFORT_WHEN_BEHIND: f64 = 0.15;
/// The lengths that a state keeps on average, as a fraction of those that the block could need.
const KEPT_LENGTHS_FRACTION: f64 = 0.35;
/// The first sample takes as long as this many counts, as it stores the layers or repeats them.
const COUNTS_PER_SAMPLER: f64 = 3.0;
/// Evaluating one state at the eight points of a pass.
const NANOSECONDS_PER_STATE_AND_PASS: f64 = 6.0;

pub(super) fn plan<'a>(query: BlockQuery<'a>, planning: Planning) -> Planned<PlannedCount<'a>> {
    let Some(plan) = FrontierPlan::find(query, planning)? else { return Ok(None) };
    let cost = plan.cost(query);
    Ok(Some((cost, Box::new(move |meter| layered::count(&plan.build(query, meter)?.1, meter)))))
}

pub(super) fn plan_uses<'a>(query: UsesQuery<'a>, planning: Planning) -> Planned<UsesJob<'a>> {
    let planning = Planning { rival: planning.rival / layered::COUNTS_PER_ODDS, ..planning };
    let Some(plan) = FrontierPlan::find(query.block, planning)? else { return Ok(None) };
    let cost = layered::cost_of_uses(query, plan.cost(query.block));
    Ok(Some((cost, Box::new(move |meter| plan.uses(query, meter)))))
}

pub(super) fn plan_sampler(query: BlockQuery, planning: Planning) -> Planned<FrontierPlan> {
    let planning = Planning { rival: planning.rival / COUNTS_PER_SAMPLER, ..planning };
    Ok(FrontierPlan::find(query, planning)?.map(|plan| {
        let count = plan.cost(query);
        (Cost { nanoseconds: count.nanoseconds * COUNTS_PER_SAMPLER, ..count }, plan)
    }))
}

/// Labels each arc with its choice, and adds up the weight of the paths along each link.
struct LinkUses<'a> {
    sweep: &'a Sweep,
    by_link: Sums,
}

impl Labelling for LinkUses<'_> {
    fn labels(&self) -> usize {
        CHOICES
    }

    #[inline]
    fn label(&self, _: u32, choice: u8) -> Option<u32> {
        (choice != 0).then_some(choice.into())
    }

    fn credit(&mut self, depth: usize, choice: u32, weight: UBig) -> Result<(), Stop> {
        self.sweep
            .links_of(depth, choice as u8)
            .try_for_each(|link| self.by_link.add(link, &weight))
    }
}

/// A contracted block with the order of its junctions.
pub(super) struct FrontierPlan {
    pub(super) network: Network,
    pub(super) order: Order,
}

impl FrontierPlan {
    /// `None` if the block is too wide. The alternative variant sweeps from the other end.
    pub(super) fn find(query: BlockQuery, planning: Planning) -> Result<Option<Self>, Stop> {
        let Planning { meter, rival, variant } = planning;
        let network = Network::of(query.part, meter)?;
        let work = |order: &Order| match cost(query, order).nanoseconds {
            own if own <= rival => own,
            _ => rival * EFFORT_WHEN_BEHIND,
        };
        let (graph, hints) = (&network.graph, network.hints(query.part));
        let order = match hints.find_order(graph, work, meter)? {
            Some(order) if variant == Variant::Alternative => {
                Some(hints.opposite_order(graph, order, meter)?)
            }
            order => order,
        };
        Ok(order.map(|order| FrontierPlan { network, order }))
    }

    pub(super) fn cost(&self, query: BlockQuery) -> Cost {
        cost(query, &self.order)
    }

    /// The time to evaluate the built diagram at the points of one pass.
    pub(super) fn nanoseconds_per_pass(&self) -> f64 {
        self.order.states * NANOSECONDS_PER_STATE_AND_PASS
    }

    pub(super) fn build(&self, query: BlockQuery, meter: &Meter) -> Result<(Sweep, Diagram), Stop> {
        let FrontierPlan { network: Network { graph, .. }, order } = self;
        meter.explain(|| {
            let (nodes, width, states) = (graph.nodes(), order.width, order.states);
            format!("{nodes} junctions, at most {width} on the frontier, some {states:.0} states")
        });
        let measure = if query.wanted.is_summed { Measure::Nothing } else { Measure::Steps };
        let sweep = Sweep::new(graph, &order.nodes, measure, meter)?;
        let diagram = layered::build(&sweep, query.wanted, meter)?;
        Ok((sweep, diagram))
    }

    fn uses(&self, query: UsesQuery, meter: &Meter) -> Result<BlockUses, Stop> {
        const WORK_PER_CELL: u64 = 50;
        let (network, part) = (&self.network, query.block.part);
        let (sweep, diagram) = self.build(query.block, meter)?;
        let by_link = Sums::new(network.graph.links().len(), meter)?;
        let mut links = LinkUses { sweep: &sweep, by_link };
        let terms = layered::marginals(&diagram, query, &mut links, meter)?;
        drop(diagram);
        let (mut cells, mut ticker) = (Sums::new(part.len(), meter)?, meter.ticker());
        for (link, weight) in (0..).zip(&links.by_link.values) {
            for cell in network.walk(part, link) {
                ticker.tick(WORK_PER_CELL)?;
                cells.add(cell, weight)?;
            }
        }
        // A path takes two of the links at each junction that it passes.
        let junctions =
            (0..network.graph.nodes() as u32).filter(|&n| !network.graph.is_terminal(n));
        junctions.for_each(|node| cells.values[network.cell(node) as usize] >>= 1);
        Ok(BlockUses { terms, by_cell: cells.values })
    }
}

fn cost(query: BlockQuery, order: &Order) -> Cost {
    let (BlockQuery { span, wanted, .. }, words) =
        (query, layered::mean_words(query.likely_bits()));
    if wanted.is_summed {
        return layered::cost(order.states, order.peak_states, words);
    }
    let lengths = (span.high - wanted.low).min(wanted.high - span.low) / 2;
    // With few steps back, few frontier nodes can be loose ends at once: a layer has about
    // `back + width` choose `width` states at most.
    let back = f64::from(query.steps_back());
    let possible = (1..=order.width).fold(1.0, |ways, i| ways * (back + i as f64) / i as f64);
    let states = order.states.min(possible * order.nodes.len() as f64);
    let words = words * (1.0 + KEPT_LENGTHS_FRACTION * f64::from(lengths));
    layered::cost(states, order.peak_states.min(possible), words)
}
