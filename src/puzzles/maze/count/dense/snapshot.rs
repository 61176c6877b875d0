//! Copies of blocks, end to end in one array.

use super::kernel::{BlockGroup, StateBlock, overwrite};
use super::states::StateArrays;
use crate::Stop;
use crate::base::budget::{Buffer, Meter};
use crate::base::number::lanes::Lanes;

const WORK_PER_BLOCK: u64 = 5;

pub(super) struct Snapshot {
    values: Buffer<Lanes>,
    /// Where each block ends.
    ends: Buffer<usize>,
}

impl Snapshot {
    pub(super) fn new(meter: &Meter) -> Snapshot {
        Snapshot { values: meter.buffer(), ends: meter.buffer() }
    }

    pub(super) fn clear(&mut self) {
        self.values.clear();
        self.ends.clear();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, block: &[Lanes]) -> Result<(), Stop> {
        self.values.extend_from_slice(block)?;
        self.ends.push(self.values.len())
    }

    /// The block that was pushed as number `index`.
    #[inline(always)]
    pub(super) fn block(&self, index: usize) -> &[Lanes] {
        &self.values[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    /// Becomes a copy of all the `states`, with `room` for so many values.
    pub(super) fn save(
        &mut self,
        states: &StateArrays,
        room: usize,
        meter: &Meter,
    ) -> Result<(), Stop> {
        self.clear();
        self.values.reserve(room)?;
        self.ends.reserve(states.open.len() + states.used.len())?;
        let mut ticker = meter.ticker();
        states.open.iter().chain(&states.used).try_for_each(|block| {
            ticker.tick(WORK_PER_BLOCK + block.len() as u64)?;
            self.push(block)
        })
    }

    /// Gives the `states` the values that were saved.
    pub(super) fn restore(&self, states: &mut StateArrays, meter: &Meter) -> Result<(), Stop> {
        let mut ticker = meter.ticker();
        states.open.iter_mut().chain(&mut states.used).enumerate().try_for_each(|(index, block)| {
            overwrite(block, self.block(index))?;
            ticker.tick(WORK_PER_BLOCK + block.len() as u64)
        })
    }

    /// Copies one group of the saved blocks into arrays that hold nothing else.
    #[inline(always)]
    pub(super) fn restore_group(
        &self,
        group: BlockGroup,
        [open, used]: [&mut [StateBlock]; 2],
    ) -> Result<(), Stop> {
        // There are half as many used blocks as open ones.
        let first_used = self.ends.len() / 3 * 2;
        for (set, block) in open[..1 << group.columns].iter_mut().enumerate() {
            overwrite(block, self.block(group.open(set)))?;
        }
        for (set, block) in used[..1 << (group.columns - 1)].iter_mut().enumerate() {
            overwrite(block, self.block(first_used + group.used(set)))?;
        }
        Ok(())
    }
}
