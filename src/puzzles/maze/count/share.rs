//! Shares of a count: each evaluates the polynomial of the lengths at some points, modulo some primes.
//!
//! A value does not depend on the method that finds it, so the plan is only the points and primes,
//! and machines with different memory may sweep in different ways.

use dashu_int::UBig;

use super::dense::{Board, Dense};
use super::lanes::{Arithmetic, Factor, Lanes, Moduli, vectorised};
use super::piece::{Ordered, Piece};
use super::points::{self, Interpolation, Points};
use super::{DENSE, FRONTIER, Query};
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::engine::{self, Candidate, Cost, Question, Share, run_cheapest};
use crate::puzzles::maze::reduce::part::MazePart;
use crate::puzzles::maze::sweep::diagram::{CHOICES, Layer};
use crate::puzzles::maze::sweep::{Circuit, Diagram, Shape};
use crate::{Maze, Stop};

/// Beyond this many passes, a count is of a long thin maze and far quicker whole.
const MOST_PASSES: f64 = 1e5;
const NANOSECONDS_PER_STATE: f64 = 6.0;

pub(in crate::puzzles::maze) fn share(
    maze: &Maze,
    question: Question,
    part: engine::Part,
    meter: &Meter,
) -> Result<Option<Share>, Stop> {
    let wanted = match question {
        Question::Count => super::possible_steps(maze).map(Sizes::only),
        Question::All | Question::Total => Some(Sizes::ALL),
    };
    let Some(wanted) = wanted else { return Ok(None) };
    let Some((circuit, _charge)) = super::circuit(maze, wanted.high, meter)? else {
        return Ok(None);
    };
    let (span, wanted) = match circuit.narrow(wanted) {
        _ if question == Question::Total => (Sizes::only(0), Sizes::only(0)),
        Some(wanted) => (circuit.span, wanted),
        None => return Ok(None),
    };
    let bits = bound_in_bits(&circuit);
    let passes = points::passes_needed(points::points_needed(span, wanted), bits);
    let steps_back = (question == Question::Count).then(|| (wanted.high - span.low) / 2);
    if passes > MOST_PASSES || !is_worth_splitting(&circuit, passes, steps_back, meter)? {
        return Ok(None);
    }
    let plan = Interpolation::new(span, wanted, bits, meter)?;
    let passes = part.portion(plan.passes());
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
        Shape::Piece(part) => points::bound_in_bits(part),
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
            let Some(pass) = Rivals::of(part, circuit.span, passes, meter)?.nanoseconds_per_pass()
            else {
                return Ok(false);
            };
            let detours = steps_back.and_then(|back| {
                let wanted = Sizes { high: circuit.span.low + 2 * back, ..circuit.span };
                Piece::new(part, circuit.span, Query::Lengths(wanted)).detours_cost()
            });
            let is_outrun = detours.is_some_and(|cost| cost.nanoseconds < pass);
            Ok(!is_outrun || pass * passes < NEGLIGIBLE_NANOSECONDS)
        }
        Shape::Series(all) | Shape::Parallel(all) => all.iter().try_fold(true, |so_far, one| {
            Ok(so_far && is_worth_splitting(one, passes, steps_back, meter)?)
        }),
    }
}

/// The two sweeps that can evaluate a block's polynomial, where they apply.
struct Rivals {
    board: Option<Board>,
    ordered: Option<Ordered>,
}

impl Rivals {
    fn of(part: &MazePart, span: Sizes<u32>, passes: f64, meter: &Meter) -> Result<Rivals, Stop> {
        let board = Board::of(part, false, meter)?;
        let dense = board.as_ref().map_or(f64::MAX, |board| passes * board.nanoseconds_per_pass());
        Ok(Rivals { board, ordered: Piece::new(part, span, Query::Total).order(dense, meter)? })
    }

    fn nanoseconds_per_pass(&self) -> Option<f64> {
        let dense = self.board.iter().map(Board::nanoseconds_per_pass);
        let frontier = self.ordered.iter().map(|o| o.order.states * NANOSECONDS_PER_STATE);
        dense.chain(frontier).reduce(f64::min)
    }
}

fn evaluate(circuit: &Circuit, passes: &[Points], meter: &Meter) -> Result<Vec<Lanes>, Stop> {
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
    meter: &Meter,
) -> Result<Vec<Lanes>, Stop> {
    let count = passes.len() as f64;
    let Rivals { board, ordered } = Rivals::of(part, span, count, meter)?;
    let mut candidates = Vec::new();
    if let Some(board) = board {
        let cost = Cost { nanoseconds: count * board.nanoseconds_per_pass(), bytes: board.bytes() };
        let run = move || Dense::new(&board, meter)?.evaluate(passes);
        candidates.push(Candidate::new(DENSE, cost, run));
    }
    if let Some(ordered) = ordered {
        let mut cost = Piece::new(part, span, Query::Total).frontier_cost(&ordered.order);
        cost.nanoseconds += count * ordered.order.states * NANOSECONDS_PER_STATE;
        candidates.push(Candidate::new(FRONTIER, cost, move || {
            let (_, diagram) =
                Piece::new(part, span, Query::Lengths(span)).frontier(&ordered, meter)?;
            meter.map(passes.to_vec(), |points| evaluate_diagram(&diagram, points, meter))
        }));
    }
    run_cheapest(meter, || format!("a block of {} cells", part.len()), candidates)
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
