//! Random paths, in proportion to a weight for each cell that they leave out.
//!
//! Idea: a backward pass gives each state a [`Bound`] on the weight of its completions. A walk goes
//! forwards, and takes each transition with the share that it has of its state's bound.
//!
//! Exact because the bounds cancel: a walk makes a given path with the probability of its weight
//! divided by the first bound. What rounding has added is the chance that the walk fails, about one
//! in `10^8` for each cell. All walks of a batch share two passes, with one number for each state.

use super::bounds::{Bound, Weight};
use super::transitions::{Block, Step, Transition, Transitions};
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Table};
use crate::base::random::Rng;
use crate::diagram::{Checkpoints, affordable_slots};

/// Bounding one state.
pub(super) const WORK_PER_STATE: u64 = 4;
/// Taking one walk over one cell.
pub(super) const WORK_PER_MOVE: u64 = 30;
/// A pass works on this many layers beside its checkpoints.
const WORKING_LAYERS: f64 = 2.0;

/// The columns of a row from which a path steps right, and those from which it steps down.
pub(super) type RowSteps = [u32; 2];

struct Walk {
    block: Block,
    pattern: u32,
    bound: Bound,
    /// Where its rows start in the table of all walks.
    first_row: usize,
}

/// Starts so many `walks`, and shows `visit` the rows of each that does not fail.
pub(super) fn draw(
    transitions: &Transitions,
    absence: Weight,
    walks: usize,
    (rng, meter): (&mut Rng, &Meter),
    mut visit: impl FnMut(&[RowSteps]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let (steps, rows) = (&transitions.steps, transitions.layout.rows());
    let mut taken = meter.table::<RowSteps>(walks.saturating_mul(rows))?;
    let mut alive: Buffer<Walk> = meter.buffer();
    alive.reserve(walks)?;
    let mut layers = Layers::new(transitions, absence, meter)?;
    let bound = layers.next()?[0];
    for first_row in (0..walks).map(|walk| walk * rows) {
        alive.push(Walk { block: Block::default(), pattern: 0, bound, first_row })?;
    }
    let mut ticker = meter.ticker();
    for (done, &step) in steps.iter().enumerate() {
        meter.progress("drawing paths", Some(done as f64 / steps.len() as f64));
        let (after, taken) = (layers.next()?, &mut taken[..]);
        for index in (0..alive.len()).rev() {
            ticker.tick(WORK_PER_MOVE)?;
            let walk = &mut alive[index];
            match walk.advance(transitions, (step, absence), after, rng) {
                Some(goes_right) => {
                    let [right, down] = &mut taken[walk.first_row + step.cell.row];
                    *right |= u32::from(goes_right) << step.cell.column;
                    *down = walk.block.ends;
                }
                None => {
                    let last = alive.len() - 1;
                    alive.swap(index, last);
                    alive.pop();
                }
            }
        }
    }
    drop(layers);
    alive.iter().try_for_each(|walk| visit(&taken[walk.first_row..][..rows]))
}

impl Walk {
    /// Whether it steps to the right, or `None` if it fails.
    #[inline]
    fn advance(
        &mut self,
        transitions: &Transitions,
        (step, absence): (Step, Weight),
        after: &[Bound],
        rng: &mut Rng,
    ) -> Option<bool> {
        let follow = |transition: Option<Transition>| {
            let Transition { to, moves, is_absence } = transition?;
            let pattern = moves.map_or(Some(self.pattern), |moves| {
                Some(moves[moves.binary_search_by_key(&self.pattern, |&[from, _]| from).ok()?][1])
            })?;
            let bound = after[transitions.start_after(step, to) + pattern as usize];
            Some((to, pattern, bound, if is_absence { absence } else { Weight::ONE }))
        };
        let next = transitions.of(step, self.block).map(follow);
        let terms = next.map(|next| match next {
            Some((_, _, bound, weight)) => bound.times(weight),
            None => Bound::ZERO.times(Weight::ONE),
        });
        let choice = self.bound.draw(terms, rng)?;
        (self.block, self.pattern, self.bound, _) = next[choice]?;
        Some(choice == 1 && !step.is_terminal)
    }
}

/// The layers of the backward pass, in the order of a walk.
struct Layers<'a> {
    transitions: &'a Transitions,
    absence: Weight,
    checkpoints: Checkpoints<Table<Bound>>,
    /// The last is the layer that was given out last.
    spare: Vec<Table<Bound>>,
    meter: &'a Meter,
}

impl<'a> Layers<'a> {
    fn new(transitions: &'a Transitions, absence: Weight, meter: &'a Meter) -> Result<Self, Stop> {
        let mut last = meter.table(transitions.most_states)?;
        // After the last row no other state is reached.
        last[0] = Bound::ONE;
        let (layers, bytes) = (transitions.steps.len() + 1, size_of_val(&last[..]) as f64);
        let slots = affordable_slots(layers, false, bytes, WORKING_LAYERS * bytes, meter);
        let checkpoints = Checkpoints::new(last, layers, slots);
        Ok(Layers { transitions, absence, checkpoints, spare: Vec::new(), meter })
    }

    fn next(&mut self) -> Result<&[Bound], Stop> {
        let Layers { transitions, absence, checkpoints, spare, meter } = self;
        let layer = checkpoints.pop(|checkpoint, done| {
            let go_back = |done: usize, after: &[Bound], table: Option<Table<Bound>>| {
                let mut before = table.map_or_else(|| meter.table(after.len()), Ok)?;
                let step = transitions.steps[transitions.steps.len() - 1 - done];
                bound_layer(transitions, (step, *absence), after, &mut before, meter)?;
                Ok::<_, Stop>(before)
            };
            let mut layer = go_back(done.start, checkpoint, spare.pop())?;
            for done in done.skip(1) {
                let before = go_back(done, &layer, spare.pop())?;
                spare.push(std::mem::replace(&mut layer, before));
            }
            Ok(layer)
        })?;
        spare.push(layer);
        Ok(&spare[spare.len() - 1])
    }
}

/// Writes the bounds of the states that may be reached before a step.
fn bound_layer(
    transitions: &Transitions,
    (step, absence): (Step, Weight),
    after: &[Bound],
    before: &mut [Bound],
    meter: &Meter,
) -> Result<(), Stop> {
    let mut ticker = meter.ticker();
    transitions.blocks(step).try_for_each(|(block, size)| {
        let bounds = &mut before[transitions.start_before(step, block)..][..size];
        let terms = |to: Block| &after[transitions.start_after(step, to)..];
        let [without, with] = transitions.of(step, block);
        match with {
            Some(Transition { to, moves: None, .. }) => bounds.copy_from_slice(&terms(to)[..size]),
            Some(Transition { to, moves: Some(moves), .. }) => {
                bounds.fill(Bound::ZERO);
                let terms = terms(to);
                moves.iter().for_each(|&[from, to]| bounds[from as usize] = terms[to as usize]);
            }
            None => match without {
                Some(Transition { to, is_absence: false, .. }) => {
                    bounds.copy_from_slice(&terms(to)[..size]);
                    return ticker.tick(size as u64);
                }
                _ => bounds.fill(Bound::ZERO),
            },
        }
        if let Some(Transition { to, is_absence, .. }) = without {
            let weight = if is_absence { absence } else { Weight::ONE };
            for (bound, term) in bounds.iter_mut().zip(terms(to)) {
                *bound = Bound::of_sum([term.times(weight), bound.times(Weight::ONE)]);
            }
        }
        ticker.tick(WORK_PER_MOVE + WORK_PER_STATE * size as u64)
    })
}
