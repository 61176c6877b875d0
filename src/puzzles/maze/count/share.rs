//! Shares of a count: each evaluates the polynomial of the lengths at some points, modulo some primes.
//!
//! A value does not depend on the method that finds it, so the plan is only the points and primes,
//! and machines with different memory may sweep in different ways.

use dashu_int::UBig;

use super::dense::DenseSweep;
use super::interpolation::{self, Interpolation, Points};
use super::methods::{EVALUATION_METHODS, EvaluationPlan};
use super::query::BlockQuery;
use super::terms::Terms;
use super::{detours, prepare};
use crate::base::budget::Meter;
use crate::base::number::lanes::{Arithmetic, Lanes, Moduli};
use crate::base::number::sizes::Sizes;
use crate::engine::{Planner, Planning, Question, Share, ShareIndex, Variant};
use crate::puzzles::maze::reduce::part::MazePart;
use crate::puzzles::maze::sweep::{Circuit, Fold};
use crate::{Maze, Stop};

/// Beyond this many passes, a count is of a long thin maze and far quicker whole.
const MOST_PASSES: f64 = 1e5;

pub(in crate::puzzles::maze) fn share(
    maze: &Maze,
    question: Question,
    index: ShareIndex,
    meter: &Planner,
) -> Result<Option<Share>, Stop> {
    let own = |own: Sizes<u32>| prepare::circuit(maze, own.high, meter);
    let Some((wanted, circuit, _charge)) = prepare::wanted_and_circuit(maze, question, own, meter)?
    else {
        return Ok(None);
    };
    let is_short = !wanted.is_summed && wanted.high < Sizes::<u32>::ALL.high;
    let (span, wanted) = match circuit.narrow(wanted) {
        _ if wanted.is_summed => (Sizes::only(0), Sizes::only(0)),
        Some(wanted) => (circuit.span, wanted),
        None => return Ok(None),
    };
    let bits = circuit.fold(&mut BoundInBits, Sizes::TOTAL, meter)?;
    let passes = interpolation::passes_needed(interpolation::points_needed(span, wanted), bits);
    let steps_back = is_short.then(|| (wanted.high - span.low) / 2);
    if passes > MOST_PASSES || !is_worth_splitting(&circuit, passes, steps_back, meter)? {
        return Ok(None);
    }
    let plan = Interpolation::new(span, wanted, bits, Variant::Usual, meter)?;
    let passes = index.portion(plan.passes());
    let points = plan.points(passes.clone(), meter)?;
    let mut evaluation = Evaluation { passes: &points, planner: meter };
    let values = match points.is_empty() {
        true => Vec::new(),
        false => circuit.fold(&mut evaluation, Sizes::TOTAL, meter)?,
    };
    let mut terms = plan.terms(passes, &values, meter)?;
    if question != Question::All && terms.iter().next().is_some() {
        terms = Terms::from_pairs([(0, terms.total() % &plan.modulus)]);
    }
    Ok(Some(Share {
        plan: format!("maze paths by evaluation: {plan}"),
        modulus: Some(plan.modulus),
        divisor: UBig::ONE,
        terms: terms.into_pairs().map(|(length, term)| (length as usize, term.into())).collect(),
    }))
}

/// A circuit has at most two to this power paths.
struct BoundInBits;

impl Fold for BoundInBits {
    type Value = usize;
    type Error = Stop;

    fn piece(&mut self, part: &MazePart, _: Sizes<u32>, _: Sizes<u32>) -> Result<usize, Stop> {
        Ok(interpolation::bound_in_bits(part))
    }

    fn series(&mut self, [first, second]: [usize; 2], _: Sizes<u32>) -> Result<usize, Stop> {
        Ok(first + second)
    }

    fn parallel(&mut self, branches: Vec<usize>) -> Result<usize, Stop> {
        /// At most four branches leave a cell.
        const BITS_OF_BRANCHING: usize = 2;
        Ok(branches.into_iter().fold(0, usize::max) + BITS_OF_BRANCHING)
    }
}

/// Whether every piece can be swept, and none is far better served by the detours of a short path.
fn is_worth_splitting(
    circuit: &Circuit,
    passes: f64,
    steps_back: Option<u32>,
    meter: &Meter,
) -> Result<bool, Stop> {
    /// A split that takes less is harmless, however quick the whole count would be.
    const NEGLIGIBLE_NANOSECONDS: f64 = 1e9;
    for (part, span) in circuit.pieces().into_iter().filter(|(part, _)| !part.is_corridor()) {
        let query = BlockQuery::new(part, span, Sizes::TOTAL);
        let Some(pass) = nanoseconds_per_pass(query, passes, meter)? else { return Ok(false) };
        let detours = steps_back.and_then(|back| {
            let wanted = Sizes { high: span.low + 2 * back, ..span };
            detours::cost(BlockQuery { wanted, ..query })
        });
        let is_outrun = detours.is_some_and(|cost| cost.nanoseconds < pass);
        if is_outrun && pass * passes >= NEGLIGIBLE_NANOSECONDS {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The quickest pass over a block, if it can be swept. Every share must reach the same decision, so
/// a forced method has no say in it.
fn nanoseconds_per_pass(
    query: BlockQuery,
    passes: f64,
    meter: &Meter,
) -> Result<Option<f64>, Stop> {
    let (mut rival, mut quickest) = (f64::INFINITY, f64::INFINITY);
    for method in EVALUATION_METHODS {
        let planning = Planning { meter, rival, variant: Variant::Usual };
        if let Some((cost, plan)) = (method.plan)(query, passes, planning)? {
            rival = rival.min(cost.nanoseconds);
            quickest = quickest.min(plan.nanoseconds_per_pass());
        }
    }
    Ok(quickest.is_finite().then_some(quickest))
}

/// The polynomial of all lengths, at the points of each pass.
struct Evaluation<'a> {
    passes: &'a [Points],
    planner: &'a Planner,
}

impl Evaluation<'_> {
    fn combine(
        &self,
        [first, second]: [Vec<Lanes>; 2],
        operation: fn(Moduli, Lanes, Lanes) -> Lanes,
    ) -> Vec<Lanes> {
        let pairs = first.into_iter().zip(second).zip(self.passes);
        pairs.map(|((a, b), pass)| operation(pass.moduli, a, b)).collect()
    }
}

impl Fold for Evaluation<'_> {
    type Value = Vec<Lanes>;
    type Error = Stop;

    fn piece(
        &mut self,
        part: &MazePart,
        span: Sizes<u32>,
        _: Sizes<u32>,
    ) -> Result<Vec<Lanes>, Stop> {
        self.planner.poll()?;
        if part.is_corridor() {
            return Ok(self
                .passes
                .iter()
                .map(|pass| pass.moduli.power(pass.x, span.low))
                .collect());
        }
        evaluate_block(part, span, self.passes, self.planner)
    }

    fn series(&mut self, halves: [Vec<Lanes>; 2], _: Sizes<u32>) -> Result<Vec<Lanes>, Stop> {
        self.planner.poll()?;
        Ok(self.combine(halves, Moduli::multiply))
    }

    fn parallel(&mut self, branches: Vec<Vec<Lanes>>) -> Result<Vec<Lanes>, Stop> {
        let zeros = vec![Lanes::ZERO; self.passes.len()];
        Ok(branches.into_iter().fold(zeros, |sum, branch| self.combine([sum, branch], Moduli::add)))
    }

    fn uncharged_bytes(values: &Vec<Lanes>) -> usize {
        size_of_val(&values[..])
    }
}

fn evaluate_block(
    part: &MazePart,
    span: Sizes<u32>,
    passes: &[Points],
    planner: &Planner,
) -> Result<Vec<Lanes>, Stop> {
    let (query, count) = (BlockQuery::new(part, span, Sizes::TOTAL), passes.len() as f64);
    let offers = planner.offers(
        EVALUATION_METHODS,
        |_| false,
        |plan, planning| plan(query, count, planning),
    )?;
    let run = |plan| match plan {
        EvaluationPlan::Dense(layout) => DenseSweep::new(&layout, planner)?.evaluate(passes),
        EvaluationPlan::Frontier(plan) => {
            let (_, diagram) = plan.build(BlockQuery { wanted: span, ..query }, planner)?;
            planner.map(passes.to_vec(), |Points { moduli, x }| {
                diagram.polynomial_at(x, moduli, planner)
            })
        }
    };
    planner.run_cheapest(|| query.to_string(), offers, run)
}
