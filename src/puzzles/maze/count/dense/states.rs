//! The blocks of every frontier state, and how groups of them go to threads.

use std::ops::Range;

use super::kernel::{self, BlockGroup, Crossing, StateBlock};
use super::patterns::PatternTables;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::lanes::{Arithmetic, Factor, Lanes, Moduli, vectorised};

pub(super) struct StateArrays {
    /// By the set of columns with an end. The current cell is an end or untouched.
    pub(super) open: Vec<StateBlock>,
    /// By the set of the other columns with an end. The current cell is used up.
    pub(super) used: Vec<StateBlock>,
    is_vectorised: bool,
    use_threads: bool,
}

impl StateArrays {
    pub(super) fn new(
        columns: usize,
        is_vectorised: bool,
        use_threads: bool,
    ) -> Result<StateArrays, Stop> {
        let empty = |count: usize| {
            let mut blocks = Vec::new();
            blocks.try_reserve_exact(count).map_err(|_| kernel::refused())?;
            blocks.resize_with(count, StateBlock::new);
            Ok::<_, Stop>(blocks)
        };
        let (open, used) = (empty(1 << columns)?, empty(1 << (columns - 1))?);
        Ok(StateArrays { open, used, is_vectorised, use_threads })
    }

    pub(super) fn clear(&mut self) {
        self.open.iter_mut().chain(&mut self.used).for_each(StateBlock::clear);
    }

    /// The memory that the blocks hold.
    pub(super) fn bytes(&self) -> usize {
        let bytes = |block: &StateBlock| size_of_val(block) + block.capacity() * size_of::<Lanes>();
        self.open.iter().chain(&self.used).map(bytes).sum()
    }

    /// Starts a pass from the state without ends. The blocks keep their memory from one to the next.
    pub(super) fn start(&mut self, value: Lanes) {
        self.open[0].push(value);
    }

    /// Ends a pass, and gives the value of the state without ends.
    pub(super) fn finish(&mut self) -> Lanes {
        self.open[0].pop().unwrap_or(Lanes::ZERO)
    }

    /// Takes the `crossings`, which touch only `columns`, on each group of blocks in turn.
    pub(super) fn cross(
        &mut self,
        columns: Range<usize>,
        crossings: &[Crossing],
        (tables, moduli): (&PatternTables, Moduli),
        meter: &Meter,
    ) -> Result<(), Stop> {
        let is_vectorised = self.is_vectorised;
        self.for_each_group(columns, meter, |blocks, group, _| {
            if !is_vectorised {
                return kernel::cross(blocks, group, crossings, tables, moduli);
            }
            vectorised!(moduli => kernel::cross(blocks, group, crossings, tables, moduli))
        })
    }

    /// Gives `job` each group of the blocks that agree outside `columns`: two arrays, the group's
    /// place in them, and its place among all the blocks.
    pub(super) fn for_each_group(
        &mut self,
        columns: Range<usize>,
        meter: &Meter,
        job: impl Fn([&mut [StateBlock]; 2], BlockGroup, BlockGroup) -> Result<(), Stop> + Sync,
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
        let by_itself = |blocks: [&mut [StateBlock]; 2], group: BlockGroup| {
            meter.poll()?;
            job(blocks, group.by_itself(), group)
        };
        if columns.start == 0 {
            let open = self.open.chunks_mut(1 << columns.len());
            let jobs = open.zip(self.used.chunks_mut(1 << (columns.len() - 1))).zip(groups);
            let job = |((open, used), group)| by_itself([open, used], group);
            return meter.map(jobs.collect(), job).map(drop);
        }
        // The groups are interleaved, so each one's blocks are moved to small arrays of its own, and back.
        let mut loans = Vec::new();
        for group in groups.rev() {
            let mut loan = StateArrays::new(group.columns, self.is_vectorised, false)?;
            self.swap_group(group, &mut loan);
            loans.push((group, loan));
        }
        meter.map(loans.iter_mut().collect(), |(group, loan)| {
            by_itself([&mut loan.open, &mut loan.used], *group)
        })?;
        loans.iter_mut().for_each(|(group, loan)| self.swap_group(*group, loan));
        Ok(())
    }

    fn swap_group(&mut self, group: BlockGroup, loan: &mut StateArrays) {
        for (set, block) in loan.open.iter_mut().enumerate() {
            *block = std::mem::replace(&mut self.open[group.open(set)], std::mem::take(block));
        }
        for (set, block) in loan.used.iter_mut().enumerate() {
            *block = std::mem::replace(&mut self.used[group.used(set)], std::mem::take(block));
        }
    }

    /// Makes the current cell a terminal: if untouched it becomes an end, and if an end, used up.
    pub(super) fn add_terminal(
        &mut self,
        column: usize,
        (tables, moduli): (&PatternTables, Moduli),
        absorbing: &Factor,
        meter: &Meter,
    ) -> Result<(), Stop> {
        const WORK_PER_STATE: u64 = 5;
        let (bit, mut ticker) = (1 << column, meter.ticker());
        for (others, used) in self.used.iter_mut().enumerate() {
            let left = others & (bit - 1);
            let base = left | (others ^ left) << 1;
            let (ends, place) = (others.count_ones() as usize, left.count_ones() as usize);
            let Ok([untouched, end]) = self.open.get_disjoint_mut([base, base | bit]) else {
                continue;
            };
            ticker.tick(WORK_PER_STATE * (1 + untouched.len() + end.len()) as u64)?;
            used.clear();
            if !end.is_empty() {
                kernel::fill_if_empty(used, tables.size(ends))?;
                for &[from, to] in tables.absorb[ends + 1][place].iter() {
                    let term = moduli.scale(end[from as usize], absorbing);
                    used[to as usize] = moduli.add(used[to as usize], term);
                }
                end.clear();
            }
            if !untouched.is_empty() {
                kernel::fill_if_empty(end, tables.size(ends + 1))?;
                for &[from, to] in tables.start[ends][place].iter() {
                    end[to as usize] = untouched[from as usize];
                }
                untouched.clear();
            }
        }
        Ok(())
    }
}
