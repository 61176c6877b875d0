//! Dense boards: dynamic programming over sets of columns, in place.
//!
//! Idea: the entry of a set S is the number of placements in the rows so far that fill exactly S.
//! A row adds to it the entry of S - c for each of its usable columns c. Going from large indices
//! to small, every source still has its old value, so one table is enough. Three things save work:
//!
//! - Sets that are too large for the rows so far, or too small to reach a wanted size, are skipped.
//! - Of the columns that no later row uses, only the number of filled ones matters. The table then
//!   folds into one plane for each such number, and soon shrinks by half with every column.
//! - Rows never link sets that differ in a column that none of them uses. So a batch of rows splits
//!   the table into groups of pages, each of which is one thread's job and stays in its cache.
//!
//! Exact by [residues](super::residues). Cost: about rows × 2^columns / 2 entry updates for each
//! modulus, in 4 × 2^columns bytes.

mod kernel;
mod order;

use std::ops::Range;

use libm::exp2;

use super::residues::{Modular, Pass};
use crate::Stop;
use crate::grid::{BitGrid, ones};
use crate::rooks::terms::Sizes;
use kernel::{BLOCK, BLOCK_BITS, Block, Update};

pub(in crate::rooks) const NAME: &str = "subset";

const MOST_COLUMNS: usize = 40;
/// Pages of 16 KiB, and groups of pages that fit in a last-level cache.
const PAGE_BITS: usize = 12;
const GROUP_BITS: u32 = 9;
/// A table of fewer pages than this is not worth starting threads for.
const PAGES_WORTH_THREADS: usize = 1 << 9;

pub(super) struct Subset {
    rows: Vec<u64>,
    width: usize,
    batches: Vec<Batch>,
    sizes: Sizes,
}

/// Consecutive rows that are taken together, group by group.
struct Batch {
    rows: Range<usize>,
    /// The columns that are not folded yet.
    width: usize,
    /// The bits of a page's index that some row uses.
    page_columns: u64,
}

impl Subset {
    pub(super) fn plan(grid: &BitGrid, sizes: Sizes) -> Option<Subset> {
        if grid.columns() > MOST_COLUMNS {
            return None;
        }
        let (rows, width) = (order::arrange(grid), grid.columns().max(BLOCK_BITS));
        let mut batches: Vec<Batch> = Vec::new();
        let mut live = 0;
        for (index, row) in rows.iter().enumerate().rev() {
            live |= row;
            let width = (64 - live.leading_zeros() as usize).max(PAGE_BITS).min(width);
            let page_columns = row >> PAGE_BITS;
            let has_room = |batch: &&mut Batch| {
                batch.width == width
                    && (batch.page_columns | page_columns).count_ones() <= GROUP_BITS
            };
            if let Some(batch) = batches.last_mut().filter(has_room) {
                batch.rows.start = index;
                batch.page_columns |= page_columns;
            } else {
                batches.push(Batch { rows: index..index + 1, width, page_columns });
            }
        }
        batches.reverse();
        Some(Subset { rows, width, batches, sizes })
    }

    fn blocks_per_page(&self) -> usize {
        1 << (self.width.min(PAGE_BITS) - BLOCK_BITS)
    }

    /// The sizes of the sets that matter once `row` is taken.
    fn live_sizes(&self, row: usize) -> Sizes {
        self.sizes.helped_by(self.rows.len() - 1 - row).at_most(row + 1)
    }

    /// The pieces that a page's index stands for, in planes of `2^width` entries.
    fn size_of_page(page: usize, width: usize) -> usize {
        let bits = width.saturating_sub(PAGE_BITS);
        (page >> bits) + (page & ((1 << bits) - 1)).count_ones() as usize
    }

    fn take_batch(
        &self,
        batch: &Batch,
        table: &mut [u32],
        planes: usize,
        pass: &Pass,
    ) -> Result<(), Stop> {
        let blocks: &mut [Block] = table.as_chunks_mut().0;
        let _charge = pass.meter.charge(blocks.len() / self.blocks_per_page() * 64)?;
        let mut pages: Vec<_> = blocks.chunks_mut(self.blocks_per_page()).collect();
        let (within, most) =
            (batch.page_columns as usize, self.live_sizes(batch.rows.end - 1).high);
        let mut groups = Vec::new();
        for first in (0..page_count(planes, batch.width)).filter(|page| page & within == 0) {
            let size = Subset::size_of_page(first, batch.width);
            if size <= most {
                let members = subsets(within).map(|member| place(first | member));
                let mut group: Vec<_> = members.map(|at| std::mem::take(&mut pages[at])).collect();
                group.reverse();
                groups.push((group, size));
            }
        }
        let job = |(mut group, size): (Vec<_>, _)| self.update_group(batch, &mut group, size, pass);
        if pages.len() < PAGES_WORTH_THREADS {
            return groups.into_iter().try_for_each(job);
        }
        pass.meter.map(groups, job).map(drop)
    }

    /// The bits of an index into `group` stand for the batch's page columns. Its first page is for
    /// sets with `first_size` other columns.
    fn update_group(
        &self,
        batch: &Batch,
        group: &mut [&mut [Block]],
        first_size: usize,
        pass: &Pass,
    ) -> Result<(), Stop> {
        let mut ticker = pass.meter.ticker();
        pass.meter.poll()?;
        for row in batch.rows.clone() {
            let (columns, live) = (self.rows[row], self.live_sizes(row));
            let bits = ones(batch.page_columns).enumerate();
            let in_group: u64 = bits.map(|(bit, c)| (columns >> PAGE_BITS >> c & 1) << bit).sum();
            // Pages that the row links are taken in a run, while they are in the nearest caches.
            let (linked, apart) = (in_group as usize, !in_group as usize & (group.len() - 1));
            for index in subsets(apart).flat_map(|rest| subsets(linked).map(move |set| rest | set))
            {
                let size = first_size + index.count_ones() as usize;
                if size > live.high || size + PAGE_BITS < live.low {
                    continue;
                }
                ticker.tick(2000)?;
                let (earlier, page) = group.split_at_mut(index);
                let (mut sources, mut count): ([&[Block]; MOST_COLUMNS - PAGE_BITS], _) =
                    ([&[]; _], 0);
                for bit in ones(index as u64 & in_group) {
                    sources[count] = earlier[index ^ 1 << bit];
                    count += 1;
                }
                let in_page = |pieces: usize| pieces as isize - size as isize;
                let update = Update {
                    columns,
                    sources: &sources[..count],
                    block_sizes: in_page(live.low) - BLOCK_BITS as isize..=in_page(live.high),
                    modulus: pass.moduli[0],
                };
                kernel::update(page[0], &update);
            }
        }
        Ok(())
    }

    /// Forgets whether the highest column is filled, but for its share in the number of pieces.
    /// The upper half of each plane joins the lower half of the next. A half has `pages` pages.
    fn fold(table: &mut [u32], planes: usize, pages: usize, pass: &Pass) -> Result<(), Stop> {
        const PAGE: usize = 1 << PAGE_BITS;
        let start = |half: usize, page: usize| place(half * pages + page) * PAGE;
        let mut ticker = pass.meter.ticker();
        for plane in 1..=planes {
            for page in 0..pages {
                ticker.tick(PAGE as u64)?;
                let (target, upper) = (start(plane, page), start(2 * plane - 1, page));
                if upper != target {
                    table.copy_within(upper..upper + PAGE, target);
                }
                if plane < planes {
                    let lower = start(2 * plane, page);
                    let [sums, terms] = table
                        .get_disjoint_mut([target..target + PAGE, lower..lower + PAGE])
                        .map_err(Stop::bug)?;
                    kernel::store_sums(sums, terms, pass.moduli[0]);
                }
            }
        }
        Ok(())
    }

    fn add_up(
        &self,
        table: &[u32],
        planes: usize,
        width: usize,
        pass: &Pass,
    ) -> Result<Vec<u64>, Stop> {
        let (modulus, mut ticker) = (pass.moduli[0].value, pass.meter.ticker());
        // Fewer than 2^32 blocks have the same size, so no total overflows.
        let mut totals = vec![[0; BLOCK]; self.width - BLOCK_BITS + 1];
        for index in 0..page_count(planes, width) {
            let page = &table.as_chunks().0[place(index) * self.blocks_per_page()..]
                [..self.blocks_per_page()];
            ticker.tick(2000)?;
            kernel::add_by_size(&mut totals[Subset::size_of_page(index, width)..], page);
        }
        let mut counts = vec![0; self.width + 1];
        for (size, lanes) in totals.iter().enumerate() {
            for (lane, total) in lanes.iter().enumerate() {
                counts[size + lane.count_ones() as usize] += total % modulus;
            }
        }
        Ok(counts[self.sizes.iter()].to_vec())
    }

    /// The entries that a batch updates, with the sizes of sets taken as normally distributed.
    fn updates(&self, batch: &Batch) -> f64 {
        let entries = (self.width - batch.width + 1) as f64 * exp2(batch.width as f64);
        let bits = (self.width - BLOCK_BITS) as f64;
        let below =
            |size: f64| libm::erfc((bits / 2.0 - size) / libm::sqrt(bits / 2.0 + 0.1)) / 2.0;
        let live = batch.rows.clone().map(|row| self.live_sizes(row));
        let shares = live.map(|s| below(s.high as f64 + 0.5) - below(s.low as f64 - 6.5));
        entries * shares.sum::<f64>()
    }
}

fn page_count(planes: usize, width: usize) -> usize {
    planes << width.saturating_sub(PAGE_BITS)
}

/// Where a page is stored. Pages that are read together have indices that differ in one bit, and
/// would evict each other from the cache unless the low bits of their places differed too.
fn place(page: usize) -> usize {
    page ^ (2..MOST_COLUMNS - PAGE_BITS).step_by(2).fold(0, |bits, at| bits ^ page >> at) & 3
}

/// The subsets of a set of bits, descending.
fn subsets(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}

impl Modular for Subset {
    const NAME: &'static str = NAME;

    fn sizes(&self) -> Sizes {
        self.sizes
    }

    fn terms_in_a_sum(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).fold(1, usize::max) + 1
    }

    fn table_length(&self) -> f64 {
        exp2(self.width as f64)
    }

    fn nanoseconds_per_pass(&self) -> f64 {
        let updates: f64 = self.batches.iter().map(|batch| self.updates(batch)).sum();
        (0.1 + 0.015 * self.terms_in_a_sum() as f64) * updates + 0.6 * self.table_length() + 3000.0
    }

    fn describe(&self) -> String {
        format!(
            "{} lines in {} batches over sets of {}",
            self.rows.len(),
            self.batches.len(),
            self.width
        )
    }

    fn pass(&self, pass: &Pass, table: &mut [u32]) -> Result<Vec<Vec<u64>>, Stop> {
        pass.clear(table)?;
        table[(self.blocks_per_page() - 1) * BLOCK] = 1;
        let updates: f64 = self.batches.iter().map(|batch| self.updates(batch)).sum();
        let (mut planes, mut width) = (1, self.width);
        for batch in &self.batches {
            while width > batch.width {
                width -= 1;
                Subset::fold(table, planes, 1 << (width - PAGE_BITS), pass)?;
                planes += 1;
            }
            self.take_batch(batch, table, planes, pass)?;
            pass.advance(self.updates(batch) / updates);
        }
        Ok(vec![self.add_up(table, planes, width, pass)?])
    }
}
