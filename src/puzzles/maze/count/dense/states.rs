//! The blocks of every frontier state, and how groups of them go to threads.

use std::ops::Range;

use super::kernel::{self, BlockGroup, Crossing, MOST_GROUP_COLUMNS, StateBlock};
use super::patterns::PatternTables;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::lanes::{Factor, LANES, Lanes, Moduli, Residues};
use crate::base::vector::{MOST_WIDTH, vectorised, widest};

pub(super) struct StateArrays<R = Lanes> {
    /// By the set of columns with an end. The current cell is an end or untouched.
    pub(super) open: Vec<StateBlock<R>>,
    /// By the set of the other columns with an end. The current cell is used up.
    pub(super) used: Vec<StateBlock<R>>,
    use_threads: bool,
}

impl<R: Residues> StateArrays<R> {
    pub(super) fn new(columns: usize, use_threads: bool) -> Result<Self, Stop> {
        let empty = |count: usize| {
            let mut blocks = Vec::new();
            blocks.try_reserve_exact(count).map_err(|_| kernel::refused())?;
            blocks.resize_with(count, StateBlock::new);
            Ok::<_, Stop>(blocks)
        };
        let (open, used) = (empty(1 << columns)?, empty(1 << (columns - 1))?);
        Ok(StateArrays { open, used, use_threads })
    }

    pub(super) fn clear(&mut self) {
        self.open.iter_mut().chain(&mut self.used).for_each(StateBlock::clear);
    }

    /// The memory that the blocks hold.
    pub(super) fn bytes(&self) -> usize {
        let bytes = |block: &StateBlock<R>| size_of_val(block) + block.capacity() * size_of::<R>();
        self.open.iter().chain(&self.used).map(bytes).sum()
    }

    /// Starts a pass from the state without ends. The blocks keep their memory from one to the next.
    pub(super) fn start(&mut self, value: R) {
        self.open[0].push(value);
    }

    /// Ends a pass, and gives the value of the state without ends.
    pub(super) fn finish(&mut self) -> R {
        self.open[0].pop().unwrap_or(R::zeroed())
    }

    /// Takes the `crossings`, which touch only `columns`, on each group of blocks in turn.
    pub(super) fn cross(
        &mut self,
        columns: Range<usize>,
        crossings: &[Crossing<R>],
        (tables, moduli): (&PatternTables, Moduli<R>),
        meter: &Meter,
    ) -> Result<(), Stop> {
        self.for_each_group(columns, meter, |blocks, group, _| {
            if const { R::PARTS * LANES >= MOST_WIDTH } {
                widest!(v => kernel::cross(blocks, group, crossings, tables, moduli.held_in(v)))
            } else {
                vectorised!(v => kernel::cross(blocks, group, crossings, tables, moduli.held_in(v)))
            }
        })
    }

    /// Gives `job` each group of the blocks that agree outside `columns`: two arrays, the group's
    /// place in them, and its place among all the blocks.
    pub(super) fn for_each_group(
        &mut self,
        columns: Range<usize>,
        meter: &Meter,
        job: impl Fn([&mut [StateBlock<R>]; 2], BlockGroup, BlockGroup) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let group = |outside: usize| {
            let left = outside & ((1 << columns.start) - 1);
            BlockGroup {
                columns: columns.len(),
                first_open: left | (outside ^ left) << columns.len(),
                first_used: left | (outside ^ left) << (columns.len() - 1),
                shift: columns.start,
                ends_left: left.count_ones() as usize,
                ends_outside: outside.count_ones() as usize,
            }
        };
        let mut groups = (0..self.open.len() >> columns.len()).map(group);
        if !self.use_threads {
            return groups.try_for_each(|group| {
                meter.poll()?;
                job([&mut self.open, &mut self.used], group, group)
            });
        }
        let by_itself = |blocks: [&mut [StateBlock<R>]; 2], group: BlockGroup| {
            meter.poll()?;
            job(blocks, group.by_itself(), group)
        };
        if columns.start == 0 {
            let open = self.open.chunks_mut(1 << columns.len());
            let jobs = open.zip(self.used.chunks_mut(1 << (columns.len() - 1))).zip(groups);
            let job = |((open, used), group)| by_itself([open, used], group);
            return meter.map(jobs.collect(), job).map(drop);
        }
        // The groups are interleaved, so a job moves its blocks to small arrays of its own, and back.
        let open = deal(&mut self.open, columns.start, columns.len());
        let used = deal(&mut self.used, columns.start, columns.len() - 1);
        let jobs = open.into_iter().zip(used).zip(groups).rev().collect();
        let job = |((mut open, mut used), group): ((Members<R>, Members<R>), _)| {
            let take = |blocks: &mut Members<R>| {
                Vec::from_iter(blocks.iter_mut().map(|block| std::mem::take(*block)))
            };
            let (mut own_open, mut own_used) = (take(&mut open), take(&mut used));
            by_itself([&mut own_open, &mut own_used], group)?;
            let blocks = own_open.into_iter().chain(own_used);
            open.into_iter().chain(used).zip(blocks).for_each(|(home, block)| *home = block);
            Ok(())
        };
        meter.map(jobs, job).map(drop)
    }

    /// Makes the current cell a terminal.
    pub(super) fn add_terminal(
        &mut self,
        column: usize,
        (tables, moduli): (&PatternTables, Moduli<R>),
        absorbing: &Factor<R>,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let first = (column + 1).saturating_sub(MOST_GROUP_COLUMNS - 2);
        let end = (first + MOST_GROUP_COLUMNS - 2).min(self.open.len().ilog2() as usize);
        self.for_each_group(first..end, meter, |blocks, group, _| {
            let terminal = (column - first, absorbing);
            vectorised!(v => kernel::add_terminal(blocks, group, terminal, tables, moduli.held_in(v)))
        })
    }
}

/// The blocks of one group.
type Members<'a, R> = Vec<&'a mut StateBlock<R>>;

/// Sorts blocks into groups that agree but for so many `bits` of their index, from `shift` on.
fn deal<R>(blocks: &mut [StateBlock<R>], shift: usize, bits: usize) -> Vec<Members<'_, R>> {
    let mut groups = Vec::new();
    groups.resize_with(blocks.len() >> bits, || Vec::with_capacity(1 << bits));
    for (blocks, groups) in
        blocks.chunks_mut(1 << (shift + bits)).zip(groups.chunks_mut(1 << shift))
    {
        for row in blocks.chunks_mut(1 << shift) {
            groups.iter_mut().zip(row).for_each(|(group, block)| group.push(block));
        }
    }
    groups
}
