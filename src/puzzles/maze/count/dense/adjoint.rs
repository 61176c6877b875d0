//! The steps of the dense sweep, backwards: each is the transpose of one in [`kernel`](super::kernel).
//!
//! A block then holds the ways to complete its states, and is likewise updated in place.

use super::kernel::{BlockGroup, Crossing, StateBlock, Triple, fill_if_empty, overwrite, weighted};
use super::patterns::PatternTables;
use super::states::StateArrays;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::lanes::{Arithmetic, Factor, Moduli};

/// Goes back over the crossing from one column of the group.
#[inline(always)]
pub(super) fn step(
    [open, used]: [&mut [StateBlock]; 2],
    group: BlockGroup,
    (column, crossing): (usize, &Crossing),
    tables: &PatternTables,
    moduli: impl Arithmetic,
) -> Result<(), Stop> {
    if column + 1 == group.columns {
        for set in 0..1 << column {
            overwrite(&mut used[group.used(set)], &open[group.open(set)])?;
            if !crossing.can_go_down {
                open[group.open(set | 1 << column)].clear();
            }
        }
        return Ok(());
    }
    for &others in group.others() {
        let Some(triple) = Triple::of([open, used], group, (column, others), tables) else {
            continue;
        };
        let Triple { blocks: [untouched, end, used], is_single, ends, place } = triple;
        if !crossing.can_go_down {
            end.clear();
            if is_single {
                used.clear();
            }
        }
        if !crossing.can_go_right {
            overwrite(used, untouched)?;
        } else if is_single {
            move_end([untouched, end, used], crossing, moduli)?;
        } else {
            open_or_join([untouched, end, used], (ends, place), crossing, tables, moduli)?;
        }
    }
    Ok(())
}

#[inline(always)]
fn move_end(
    [on_next, on_current, used]: [&mut StateBlock; 3],
    crossing: &Crossing,
    moduli: impl Arithmetic,
) -> Result<(), Stop> {
    let size = on_next.len().max(on_current.len()).max(used.len());
    for block in [&mut *on_next, &mut *on_current, &mut *used] {
        fill_if_empty(block, size)?;
    }
    let (on_next, on_current, used) =
        (&mut on_next[..size], &mut on_current[..size], &mut used[..size]);
    let leftwards = crossing.factors.map(|[_, _, leftwards]| leftwards);
    for pattern in 0..size {
        let staying = on_next[pattern];
        on_next[pattern] = moduli.add(staying, weighted(used[pattern], &leftwards, moduli));
        on_current[pattern] = moduli.add(on_current[pattern], staying);
        used[pattern] = staying;
    }
    Ok(())
}

#[inline(always)]
fn open_or_join(
    [neither, both, used]: [&mut StateBlock; 3],
    (ends, place): (usize, usize),
    crossing: &Crossing,
    tables: &PatternTables,
    moduli: impl Arithmetic,
) -> Result<(), Stop> {
    if neither.is_empty() && both.is_empty() && used.is_empty() {
        return Ok(());
    }
    let size = tables.size(ends);
    fill_if_empty(neither, size)?;
    fill_if_empty(used, size)?;
    fill_if_empty(both, tables.size(ends + 2))?;
    let (neither, both, used) = (&mut neither[..size], &mut both[..], &mut used[..size]);
    let opening = crossing.factors.map(|[opening, _, _]| opening);
    let joining = crossing.factors.map(|[_, joining, _]| joining);
    if !both.is_empty() {
        for &[from, to] in tables.join[ends + 2][place].iter() {
            let term = weighted(used[to as usize], &joining, moduli);
            both[from as usize] = moduli.add(both[from as usize], term);
        }
    }
    used[..size].copy_from_slice(&neither[..size]);
    // No pattern that opening makes can be joined, so these values of `both` are as they were.
    for &[from, to] in tables.open[ends][place].iter() {
        let term = weighted(both[to as usize], &opening, moduli);
        neither[from as usize] = moduli.add(neither[from as usize], term);
    }
    Ok(())
}

/// Goes back over the terminal in `column`, into the phase of the tables `before`.
pub(super) fn remove_terminal(
    states: &mut StateArrays,
    column: usize,
    [before, after]: [&PatternTables; 2],
    (absorbing, moduli): (&Factor, Moduli),
    meter: &Meter,
) -> Result<(), Stop> {
    const WORK_PER_STATE: u64 = 5;
    let (bit, mut ticker) = (1 << column, meter.ticker());
    for (others, used) in states.used.iter_mut().enumerate() {
        let left = others & (bit - 1);
        let base = left | (others ^ left) << 1;
        let (ends, place) = (others.count_ones() as usize, left.count_ones() as usize);
        let Ok([untouched, end]) = states.open.get_disjoint_mut([base, base | bit]) else {
            continue;
        };
        ticker.tick(WORK_PER_STATE * (1 + end.len() + used.len()) as u64)?;
        untouched.clear();
        if !end.is_empty() && before.size(ends) > 0 {
            fill_if_empty(untouched, before.size(ends))?;
            for &[from, to] in after.start[ends][place].iter() {
                untouched[from as usize] = end[to as usize];
            }
        }
        end.clear();
        if !used.is_empty() && before.size(ends + 1) > 0 {
            fill_if_empty(end, before.size(ends + 1))?;
            for &[from, to] in after.absorb[ends + 1][place].iter() {
                end[from as usize] = moduli.scale(used[to as usize], absorbing);
            }
        }
        used.clear();
    }
    Ok(())
}
