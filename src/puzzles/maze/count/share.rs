//! Shares of a count: each evaluates the polynomial of the lengths at some points, modulo some primes.
//!
//! A value does not depend on the method that finds it, so the plan is only the points and primes,
//! and machines with different memory may sweep in different ways.

use dashu_int::UBig;

use super::dense::DenseSweep;
use super::interpolation::{self, Interpolation, Points};
use super::lanes::{Arithmetic, Factor, Lanes, Moduli, vectorised};
use super::methods::{EVALUATION_METHODS, EvaluationPlan};
use super::query::BlockQuery;
use super::{detours, prepare};
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::engine::{Planner, Planning, Question, Share, ShareIndex, Variant};
use crate::puzzles::maze::reduce::part::MazePart;
use crate::puzzles::maze::sweep::diagram::{CHOICES, Layer};
use crate::puzzles::maze::sweep::{Circuit, Diagram, Shape};
use crate::{Maze, Stop};

/// Beyond this many passes, a count is of a long thin maze and far quicker whole.
const MOST_PASSES: f64 = 1e5;

pub(in crate::puzzles::maze) fn share(
    maze: &Maze,
    question: Question,
    index: ShareIndex,
    meter: &Planner,
) -> Result<Option<Share>, Stop> {
    let wanted = match question {
        Question::Count => prepare::possible_steps(maze).map(Sizes::only),
        Question::All | Question::Total => Some(Sizes::ALL),
    };
    let Some(wanted) = wanted else { return Ok(None) };
    let Some((circuit, _charge)) = prepare::circuit(maze, wanted.high, meter)? else {
        return Ok(None);
    };
    let (span, wanted) = match circuit.narrow(wanted) {
        _ if question == Question::Total => (Sizes::only(0), Sizes::only(0)),
        Some(wanted) => (circuit.span, wanted),
        None => return Ok(None),
    };
    let bits = bound_in_bits(&circuit);
    let passes = interpolation::passes_needed(interpolation::points_needed(span, wanted), bits);
    let steps_back = (question == Question::Count).then(|| (wanted.high - span.low) / 2);
    if passes > MOST_PASSES || !is_worth_splitting(&circuit, passes, steps_back, meter)? {
        return Ok(None);
    }
    let plan = Interpolation::new(span, wanted, bits, Variant::Usual, meter)?;
    let passes = index.portion(plan.passes());
    let points = plan.points(passes.clone(), meter)?;
    let values = if points.is_empty() { Vec::new() } else { evaluate(&circuit, &points, meter)? };
    let size = |length: u32| if question == Question::All { length as usize } else { 0 };
    let terms = plan.terms(passes, &values, meter)?;
    Ok(Some(Share {
        plan: format!("maze paths by evaluation: {plan}"),
        modulus: Some(plan.modulus),
        divisor: UBig::ONE,
        terms: terms.iter().map(|(length, term)| (size(length), term.clone().into())).collect(),
    }))
}

fn bound_in_bits(circuit: &Circuit) -> usize {
    /// At most four branches leave a cell.
    const BITS_OF_BRANCHING: usize = 2;
    match &circuit.shape {
        Shape::Piece(part) => interpolation::bound_in_bits(part),
        Shape::Series(stages) => stages.iter().map(bound_in_bits).sum(),
        Shape::Parallel(all) => {
            all.iter().map(bound_in_bits).fold(0, usize::max) + BITS_OF_BRANCHING
        }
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
    match &circuit.shape {
        Shape::Piece(part) if part.is_corridor() => Ok(true),
        Shape::Piece(part) => {
            let query = BlockQuery::new(part, circuit.span, Sizes::TOTAL);
            let Some(pass) = nanoseconds_per_pass(query, passes, meter)? else {
                return Ok(false);
            };
            let detours = steps_back.and_then(|back| {
                let wanted = Sizes { high: circuit.span.low + 2 * back, ..circuit.span };
                detours::cost(BlockQuery { wanted, ..query })
            });
            let is_outrun = detours.is_some_and(|cost| cost.nanoseconds < pass);
            Ok(!is_outrun || pass * passes < NEGLIGIBLE_NANOSECONDS)
        }
        Shape::Series(all) | Shape::Parallel(all) => all.iter().try_fold(true, |so_far, one| {
            Ok(so_far && is_worth_splitting(one, passes, steps_back, meter)?)
        }),
    }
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

fn evaluate(circuit: &Circuit, passes: &[Points], meter: &Planner) -> Result<Vec<Lanes>, Stop> {
    let fold = |all: &[Circuit], start: Lanes, combine: fn(Moduli, Lanes, Lanes) -> Lanes| {
        all.iter().try_fold(vec![start; passes.len()], |so_far, one| {
            meter.poll()?;
            let pairs = so_far.into_iter().zip(evaluate(one, passes, meter)?);
            Ok(pairs.zip(passes).map(|((a, b), pass)| combine(pass.moduli, a, b)).collect())
        })
    };
    match &circuit.shape {
        Shape::Piece(part) if part.is_corridor() => {
            Ok(passes.iter().map(|pass| pass.moduli.power(pass.x, circuit.span.low)).collect())
        }
        Shape::Piece(part) => evaluate_block(part, circuit.span, passes, meter),
        Shape::Series(stages) => fold(stages, Lanes::ONE, Moduli::multiply),
        Shape::Parallel(branches) => fold(branches, Lanes::ZERO, Moduli::add),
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
            planner.map(passes.to_vec(), |points| evaluate_diagram(&diagram, points, planner))
        }
    };
    planner.run_cheapest(|| query.to_string(), offers, run)
}

fn evaluate_diagram(diagram: &Diagram, points: Points, meter: &Meter) -> Result<Lanes, Stop> {
    const STATES_PER_POLL: usize = 1 << 14;
    let Points { moduli, x } = points;
    let most_states = diagram.layers.iter().map(Layer::states).fold(1, usize::max);
    let (mut values, mut below) = (meter.table(most_states)?, meter.table(most_states)?);
    below[0] = Lanes::ONE;
    let mut factors = rustc_hash::FxHashMap::default();
    for layer in diagram.layers[..diagram.depth()].iter().rev() {
        let factor = |length| moduli.factor(moduli.power(x, length));
        let factors = layer.lengths.map(|l| *factors.entry(l).or_insert_with(|| factor(l)));
        let chunks = values[..layer.states()].chunks_mut(STATES_PER_POLL);
        for (first, chunk) in (0..).step_by(STATES_PER_POLL).zip(chunks) {
            meter.poll()?;
            vectorised!(moduli => add_children(layer, first, &factors, moduli, &below, chunk));
        }
        std::mem::swap(&mut values, &mut below);
    }
    Ok(below[0])
}

#[inline(always)]
fn add_children(
    layer: &Layer,
    first: usize,
    factors: &[Factor; CHOICES],
    moduli: impl Arithmetic,
    below: &[Lanes],
    values: &mut [Lanes],
) {
    for (state, value) in (first..).zip(values) {
        *value = Lanes::ZERO;
        for &arc in layer.arcs(state) {
            let term = moduli.scale(below[arc.child()], &factors[usize::from(arc.choice())]);
            *value = moduli.add(*value, term);
        }
    }
}
