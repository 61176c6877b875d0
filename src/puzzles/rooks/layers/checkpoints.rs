//! Going back over layers that can only be computed forwards, with room for a few of them.
//!
//! Idea: keep some layers as checkpoints, and compute the others again from the nearest one. With c
//! checkpoints and each step taken at most t times, C(c + t, t) layers can be visited: Griewank's
//! binomial checkpointing. So the square root of twice the layers is enough for t = 2.

use crate::Stop;

/// One slot is for the first layer, and a step needs two more.
pub(in crate::puzzles::rooks) const FEWEST_SLOTS: usize = 3;
/// The slots that hold no checkpoint.
const WORKING_SLOTS: usize = FEWEST_SLOTS - 1;

/// The most layers that can be visited with these checkpoints, taking each step so many times.
fn reach(checkpoints: usize, repeats: usize) -> f64 {
    let (few, many) = (checkpoints.min(repeats), checkpoints.max(repeats));
    (1..=few).fold(1.0, |ways, chosen| ways * (many + chosen) as f64 / chosen as f64)
}

/// How often [`reverse`] takes a step at most.
pub(in crate::puzzles::rooks) fn repeats(layers: usize, slots: usize) -> usize {
    let is_enough = |&repeats: &usize| reach(slots - WORKING_SLOTS, repeats) >= layers as f64;
    (1..layers).find(is_enough).unwrap_or(1)
}

/// The fewest slots with which no step is taken more than `repeats` times.
pub(in crate::puzzles::rooks) fn slots(layers: usize, repeats: usize) -> usize {
    let is_enough = |&checkpoints: &usize| reach(checkpoints, repeats) >= layers as f64;
    (1..layers).find(is_enough).unwrap_or(1) + WORKING_SLOTS
}

/// Visits the layers from `last` down to 0. The first of the `free` slots holds layer 0, and
/// `advance` takes a step from one slot into another.
pub(in crate::puzzles::rooks) fn reverse<T>(
    mut free: Vec<&mut [T]>,
    last: usize,
    mut advance: impl FnMut(usize, &[T], &mut [T]) -> Result<(), Stop>,
    mut visit: impl FnMut(usize, &[T]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    free.reverse();
    let mut kept = Vec::from_iter(free.pop().map(|first| (0, first)));
    for wanted in (0..=last).rev() {
        while let Some((layer, values)) = kept.last().filter(|(layer, _)| *layer < wanted) {
            let next = layer + stride(wanted - layer, free.len());
            let [.., spare, latest] = &mut free[..] else {
                return Err(Stop::bug("there are too few slots for a step"));
            };
            advance(*layer, values, latest)?;
            for step in layer + 1..next {
                advance(step, latest, spare)?;
                std::mem::swap(latest, spare);
            }
            kept.extend(free.pop().map(|values| (next, values)));
        }
        if let Some((layer, values)) = kept.pop() {
            visit(layer, values)?;
            free.push(values);
        }
    }
    Ok(())
}

/// How many of the `steps` up to the wanted layer to take before the next checkpoint.
fn stride(steps: usize, free_slots: usize) -> usize {
    let further = free_slots.saturating_sub(WORKING_SLOTS);
    if further == 0 {
        return steps;
    }
    let repeats = repeats(steps + 1, free_slots + 1);
    let before = repeats.checked_sub(2).map_or(0.0, |fewer| reach(further + 1, fewer));
    let stride = before.max((steps + 1) as f64 - reach(further, repeats));
    (stride as usize).clamp(1, steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layer_is_visited_in_reverse_within_the_promised_repeats() {
        for layers in [1, 2, 3, 7, 40, 211] {
            for slots in [3, 4, 5, 9, 22, 300] {
                let (mut table, mut taken, mut seen) =
                    (vec![0; slots], vec![0; layers], Vec::new());
                let advance = |step: usize, old: &[usize], new: &mut [usize]| {
                    assert_eq!(old[0], step);
                    (new[0], taken[step]) = (step + 1, taken[step] + 1);
                    Ok(())
                };
                let visit = |layer, values: &[usize]| {
                    seen.push((layer, values[0]));
                    Ok(())
                };
                reverse(table.chunks_mut(1).collect(), layers - 1, advance, visit).unwrap();
                assert!(seen.into_iter().eq((0..layers).rev().map(|layer| (layer, layer))));
                assert!(taken.iter().all(|&times| times <= repeats(layers, slots)));
            }
            assert!((1..5).all(|most| repeats(layers, slots(layers, most)) <= most));
        }
    }
}
