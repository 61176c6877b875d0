//! The steps of the dense sweep, on whole blocks of states.
//!
//! Rather than weigh each step by `x`, a state's value is kept divided by `x^(row + column)` for each
//! of its ends. An end that moves right or down then needs no multiplication, one that moves left
//! gains `x^2`, and only opening and joining depend on the place.

use std::sync::LazyLock;

use super::patterns::PatternTables;
use crate::base::number::lanes::{Arithmetic, Factor, Lanes, Residues};
use crate::{Stop, StopKind};

/// No group has more columns than this.
pub(super) const MOST_GROUP_COLUMNS: usize = 10;

/// The subsets of each number of columns. Taken by size, they give runs of equally long blocks,
/// whose short loops the processor can predict.
static SETS_BY_SIZE: LazyLock<[Vec<usize>; MOST_GROUP_COLUMNS - 1]> = LazyLock::new(|| {
    std::array::from_fn(|columns| {
        let mut sets: Vec<usize> = (0..1 << columns).collect();
        sets.sort_by_key(|set| set.count_ones());
        sets
    })
});

/// The values of every pattern of one set of ends. Empty while they are all zero.
pub(super) type StateBlock<R = Lanes> = Vec<R>;

#[cold]
pub(super) fn refused() -> Stop {
    Stop::new(StopKind::MemoryLimit, "the system refused memory for the sweep's arrays")
}

/// The step from a cell to the next in its row.
pub(super) struct Crossing<R = Lanes> {
    pub(super) can_go_right: bool,
    pub(super) can_go_down: bool,
    /// For opening, joining and moving left; `None` where lengths are not told apart.
    pub(super) factors: Option<[Factor<R>; 3]>,
}

/// The blocks that agree outside some columns, which the steps among those columns never leave.
#[derive(Clone, Copy)]
pub(super) struct BlockGroup {
    pub(super) columns: usize,
    /// The blocks whose ends within the columns are `set` lie at `first + (set << shift)`.
    pub(super) first_open: usize,
    pub(super) first_used: usize,
    pub(super) shift: usize,
    pub(super) ends_left: usize,
    pub(super) ends_outside: usize,
}

impl BlockGroup {
    /// The same group in arrays that hold nothing else.
    pub(super) fn by_itself(self) -> BlockGroup {
        BlockGroup { first_open: 0, first_used: 0, shift: 0, ..self }
    }

    /// The sets of its columns other than those of one step.
    #[inline(always)]
    pub(super) fn others(self) -> &'static [usize] {
        &SETS_BY_SIZE[self.columns - 2]
    }

    #[inline(always)]
    pub(super) fn open(self, set: usize) -> usize {
        self.first_open + (set << self.shift)
    }

    #[inline(always)]
    pub(super) fn used(self, set: usize) -> usize {
        self.first_used + (set << self.shift)
    }
}

/// Takes the `crossings` from the group's first column on. If there is one for each column, the
/// last leaves the row.
#[inline(always)]
pub(super) fn cross<R: Residues>(
    [open, used]: [&mut [StateBlock<R>]; 2],
    group: BlockGroup,
    crossings: &[Crossing<R>],
    tables: &PatternTables,
    moduli: impl Arithmetic<R>,
) -> Result<(), Stop> {
    for (column, crossing) in crossings.iter().enumerate() {
        step([open, used], group, (column, crossing), tables, moduli)?;
    }
    Ok(())
}

/// The three blocks that agree but for the current cell and the next, which a step mixes.
pub(super) struct Triple<'a, R = Lanes> {
    /// As the current cell is untouched, an end, or used up.
    pub(super) blocks: [&'a mut StateBlock<R>; 3],
    /// Whether the two cells hold exactly one end.
    pub(super) is_single: bool,
    /// The number of ends in the other columns.
    pub(super) ends: usize,
    /// Those of them that lie to the left.
    pub(super) place: usize,
}

impl<'a, R> Triple<'a, R> {
    /// For the current cell in `column`, and ends in the set of `others`.
    #[inline(always)]
    pub(super) fn of(
        [open, used]: [&'a mut [StateBlock<R>]; 2],
        group: BlockGroup,
        (column, others): (usize, usize),
        tables: &PatternTables,
    ) -> Option<Self> {
        let bit = 1 << column;
        let (left, right) = (others & (bit - 1), others & !(bit - 1));
        let ends = group.ends_outside + others.count_ones() as usize;
        // The parity of all the ends says whether these two columns hold exactly one.
        let is_single = tables.size(ends) == 0;
        let (pair, used_bit) = if is_single { ([2 * bit, bit], bit) } else { ([0, 3 * bit], 0) };
        let used = &mut used[group.used(left | right << 1 | used_bit)];
        let base = left | right << 2;
        let pair = [group.open(base | pair[0]), group.open(base | pair[1])];
        let [untouched, end] = open.get_disjoint_mut(pair).ok()?;
        let place = group.ends_left + left.count_ones() as usize;
        Some(Triple { blocks: [untouched, end, used], is_single, ends, place })
    }
}

/// Takes the crossing from one column of the group.
#[inline(always)]
pub(super) fn step<R: Residues>(
    [open, used]: [&mut [StateBlock<R>]; 2],
    group: BlockGroup,
    (column, crossing): (usize, &Crossing<R>),
    tables: &PatternTables,
    moduli: impl Arithmetic<R>,
) -> Result<(), Stop> {
    if column + 1 == group.columns {
        for set in 0..1 << column {
            merge_used(&mut open[group.open(set)], &mut used[group.used(set)], moduli);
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
        if !crossing.can_go_right {
            merge_used(untouched, used, moduli);
        } else if is_single {
            move_end([untouched, end, used], crossing, moduli)?;
        } else {
            open_or_join([untouched, end, used], (ends, place), crossing, tables, moduli)?;
        }
        if !crossing.can_go_down {
            end.clear();
            if is_single {
                used.clear();
            }
        }
    }
    Ok(())
}

/// Makes the cell in one column of the group a terminal: if untouched it becomes an end, and if an
/// end, used up.
#[inline(always)]
pub(super) fn add_terminal<R: Residues>(
    [open, used]: [&mut [StateBlock<R>]; 2],
    group: BlockGroup,
    (column, absorbing): (usize, &Factor<R>),
    tables: &PatternTables,
    moduli: impl Arithmetic<R>,
) -> Result<(), Stop> {
    let bit = 1 << column;
    for others in 0..1usize << (group.columns - 1) {
        let left = others & (bit - 1);
        let base = left | (others ^ left) << 1;
        let ends = group.ends_outside + others.count_ones() as usize;
        let place = group.ends_left + left.count_ones() as usize;
        let pair = [group.open(base), group.open(base | bit)];
        let Ok([untouched, end]) = open.get_disjoint_mut(pair) else { continue };
        let used = &mut used[group.used(others)];
        used.clear();
        if !end.is_empty() {
            fill_if_empty(used, tables.size(ends))?;
            for &[from, to] in tables.absorb[ends + 1][place].iter() {
                let term = moduli.scale(end[from as usize], absorbing);
                used[to as usize] = moduli.add(used[to as usize], term);
            }
            end.clear();
        }
        if !untouched.is_empty() {
            fill_if_empty(end, tables.size(ends + 1))?;
            for &[from, to] in tables.start[ends][place].iter() {
                end[to as usize] = untouched[from as usize];
            }
            untouched.clear();
        }
    }
    Ok(())
}

/// Once a cell is left behind, it no longer matters whether it was used up or untouched.
#[inline(always)]
fn merge_used<R: Residues>(
    untouched: &mut StateBlock<R>,
    used: &mut StateBlock<R>,
    moduli: impl Arithmetic<R>,
) {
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
fn move_end<R: Residues>(
    blocks: [&mut StateBlock<R>; 3],
    crossing: &Crossing<R>,
    moduli: impl Arithmetic<R>,
) -> Result<(), Stop> {
    let [on_next, on_current, used] = blocks;
    let size = on_next.len().max(on_current.len()).max(used.len());
    for block in [&mut *on_next, &mut *on_current, &mut *used] {
        fill_if_empty(block, size)?;
    }
    let (on_next, on_current, used) =
        (&mut on_next[..size], &on_current[..size], &mut used[..size]);
    let leftwards = crossing.factors.map(|[_, _, leftwards]| leftwards);
    for pattern in 0..size {
        let moving = on_next[pattern];
        on_next[pattern] = moduli.add(moduli.add(moving, on_current[pattern]), used[pattern]);
        used[pattern] = weighted(moving, &leftwards, moduli);
    }
    Ok(())
}

/// Neither cell is an end and the step would open a fragment, or both are and it would join them.
#[inline(always)]
fn open_or_join<R: Residues>(
    [neither, both, used]: [&mut StateBlock<R>; 3],
    (ends, place): (usize, usize),
    crossing: &Crossing<R>,
    tables: &PatternTables,
    moduli: impl Arithmetic<R>,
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
    // `neither` is needed as it was for opening, and `both` as it was for joining. A fragment that
    // has just been opened would close a cycle, so the joins never read what opening writes.
    for &[from, to] in tables.open[ends][place].iter() {
        let term = weighted(neither[from as usize], &opening, moduli);
        both[to as usize] = moduli.add(both[to as usize], term);
    }
    for pattern in 0..size {
        neither[pattern] = moduli.add(neither[pattern], used[pattern]);
        used[pattern] = R::zeroed();
    }
    if !both.is_empty() {
        for &[from, to] in tables.join[ends + 2][place].iter() {
            used[to as usize] = moduli.add(used[to as usize], both[from as usize]);
        }
    }
    if let Some(joining) = &joining {
        for value in used {
            *value = moduli.scale(*value, joining);
        }
    }
    Ok(())
}

#[inline(always)]
pub(super) fn weighted<R: Residues>(
    value: R,
    factor: &Option<Factor<R>>,
    moduli: impl Arithmetic<R>,
) -> R {
    match factor {
        Some(factor) => moduli.scale(value, factor),
        None => value,
    }
}

/// Gives an empty block its zeros.
#[inline(always)]
pub(super) fn fill_if_empty<R: Residues>(
    block: &mut StateBlock<R>,
    size: usize,
) -> Result<(), Stop> {
    if block.is_empty() && size > 0 {
        if block.capacity() < size {
            block.try_reserve_exact(size).map_err(|_| refused())?;
        }
        block.extend(std::iter::repeat_n(R::zeroed(), size));
    }
    Ok(())
}

/// Makes a block a copy of `values`.
#[inline(always)]
pub(super) fn overwrite<R: Residues>(block: &mut StateBlock<R>, values: &[R]) -> Result<(), Stop> {
    block.clear();
    if block.capacity() < values.len() {
        block.try_reserve_exact(values.len()).map_err(|_| refused())?;
    }
    block.extend_from_slice(values);
    Ok(())
}
