//! The steps of the dense sweep, on whole blocks of states.
//!
//! Rather than weigh each step by `x`, a state's value is kept divided by `x^(row + column)` for each
//! of its ends. An end that moves right or down then needs no multiplication, one that moves left
//! gains `x^2`, and only opening and joining depend on the place.

use std::ops::Range;

use multiversion::multiversion;

use super::patterns::Family;
use crate::maze::count::lanes::{Factor, Lanes, Moduli};
use crate::{Stop, StopKind};

/// The values of every pattern of one set of ends. Empty while they are all zero.
pub(super) type Block = Vec<Lanes>;

#[cold]
pub(super) fn refused() -> Stop {
    Stop::new(StopKind::MemoryLimit, "the system refused memory for the sweep's arrays")
}

/// The step from a cell to the next in its row.
pub(super) struct Crossing {
    pub(super) can_go_right: bool,
    pub(super) can_go_down: bool,
    /// For opening, joining and moving left; `None` where lengths are not told apart.
    pub(super) factors: Option<[Factor; 3]>,
}

/// The blocks that agree outside some columns, which the steps among those columns never leave.
pub(super) struct Group {
    /// By the set of ends within the columns. The current cell is an end or untouched.
    pub(super) open: Vec<Block>,
    /// By the set of ends in the other columns. The current cell is used up.
    pub(super) used: Vec<Block>,
    pub(super) ends_left: usize,
    pub(super) ends_outside: usize,
}

/// Takes the `crossings` from the group's first column on. If there is one for each column, the
/// last leaves the row.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn cross(
    group: &mut Group,
    crossings: &[Crossing],
    family: &Family,
    moduli: Moduli,
) -> Result<(), Stop> {
    let Group { open, used, ends_left, ends_outside } = group;
    for (column, crossing) in crossings.iter().enumerate() {
        let bit = 1 << column;
        if bit == used.len() {
            let (untouched, ends) = open.split_at_mut(bit);
            for (untouched, used) in untouched.iter_mut().zip(used.iter_mut()) {
                settle(untouched, used, moduli);
            }
            ends.iter_mut().filter(|_| !crossing.can_go_down).for_each(Vec::clear);
            break;
        }
        for others in 0..used.len() / 2 {
            let (left, right) = (others & (bit - 1), others & !(bit - 1));
            let ends = *ends_outside + others.count_ones() as usize;
            // The parity of the ends leaves only even or only odd blocks to the two columns.
            let odd = if family.size(ends) == 0 { bit } else { 0 };
            let base = left | right << 2;
            let used = &mut used[left | right << 1 | odd];
            let Ok([stay, other]) =
                open.get_disjoint_mut([base | odd << 1, base | (3 * bit) ^ odd << 1])
            else {
                continue;
            };
            // Since the step before, `used` has been filed under the next column's bit.
            if !crossing.can_go_right {
                settle(stay, used, moduli);
            } else if odd == 0 {
                let place = *ends_left + left.count_ones() as usize;
                open_or_join([stay, other, used], (ends, place), crossing, family, moduli)?;
            } else {
                move_end([stay, other, used], crossing, moduli)?;
            }
            if !crossing.can_go_down {
                other.clear();
                if odd != 0 {
                    used.clear();
                }
            }
        }
    }
    Ok(())
}

/// Once a cell is left behind, it no longer matters whether it was used up or untouched.
#[inline(always)]
fn settle(untouched: &mut Block, used: &mut Block, moduli: Moduli) {
    if untouched.is_empty() {
        std::mem::swap(untouched, used);
    }
    for (sum, term) in untouched.iter_mut().zip(used.iter()) {
        *sum = moduli.add(*sum, *term);
    }
    used.clear();
}

/// Exactly one of the two cells is an end, which the step would move to the other.
#[inline(always)]
fn move_end(blocks: [&mut Block; 3], crossing: &Crossing, moduli: Moduli) -> Result<(), Stop> {
    let [on_next, on_current, used] = blocks;
    let size = on_next.len().max(on_current.len()).max(used.len());
    for block in [&mut *on_next, &mut *on_current, &mut *used] {
        wake(block, size)?;
    }
    let states = on_next.iter_mut().zip(on_current.iter()).zip(used.iter_mut());
    if let Some([_, _, leftwards]) = &crossing.factors {
        for ((on_next, on_current), used) in states {
            let sum = moduli.add(moduli.add(*on_next, *on_current), *used);
            (*used, *on_next) = (moduli.scale(*on_next, leftwards), sum);
        }
    } else {
        for ((on_next, on_current), used) in states {
            let sum = moduli.add(moduli.add(*on_next, *on_current), *used);
            (*used, *on_next) = (*on_next, sum);
        }
    }
    Ok(())
}

/// Neither cell is an end and the step would open a fragment, or both are and it would join them.
#[inline(always)]
fn open_or_join(
    [neither, both, used]: [&mut Block; 3],
    (ends, place): (usize, usize),
    crossing: &Crossing,
    family: &Family,
    moduli: Moduli,
) -> Result<(), Stop> {
    if neither.is_empty() && both.is_empty() && used.is_empty() {
        return Ok(());
    }
    wake(neither, family.size(ends))?;
    wake(used, family.size(ends))?;
    wake(both, family.size(ends + 2))?;
    let (neither, both, used) = (&mut neither[..], &mut both[..], &mut used[..]);
    // `neither` is needed as it was for opening, and `both` as it was for joining. A fragment that
    // has just been opened would close a cycle, so the joins never read what opening writes.
    if let Some([opening, ..]) = &crossing.factors {
        for &[from, to] in family.open[ends][place].iter() {
            let term = moduli.scale(neither[from as usize], opening);
            both[to as usize] = moduli.add(both[to as usize], term);
        }
    } else {
        for &[from, to] in family.open[ends][place].iter() {
            both[to as usize] = moduli.add(both[to as usize], neither[from as usize]);
        }
    }
    for (neither, used) in neither.iter_mut().zip(used.iter_mut()) {
        *neither = moduli.add(*neither, std::mem::take(used));
    }
    if !both.is_empty() {
        for &[from, to] in family.join[ends + 2][place].iter() {
            used[to as usize] = moduli.add(used[to as usize], both[from as usize]);
        }
    }
    if let Some([_, joining, _]) = &crossing.factors {
        for value in used {
            *value = moduli.scale(*value, joining);
        }
    }
    Ok(())
}

/// Gives an empty block its zeros.
#[inline(always)]
pub(super) fn wake(block: &mut Block, size: usize) -> Result<(), Stop> {
    if block.is_empty() {
        block.try_reserve_exact(size).map_err(|_| refused())?;
        block.resize(size, Lanes::default());
    }
    Ok(())
}

/// Trades the blocks of a group's `columns` between `group` and the array of `all`.
pub(super) fn exchange(
    all: &mut [Block],
    group: &mut [Block],
    outside: usize,
    columns: Range<usize>,
) {
    let left = outside & ((1 << columns.start) - 1);
    let base = left | (outside ^ left) << columns.len();
    for (inside, block) in group.iter_mut().enumerate() {
        std::mem::swap(block, &mut all[base | inside << columns.start]);
    }
}
