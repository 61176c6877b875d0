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
//! Exact because entries get as many [digits](pages) as they need. Cost: about rows × 2^columns / 3
//! entry updates, in some 6 × 2^columns bytes on a square board.

mod kernel;
mod order;
mod pages;
mod schedule;

use std::mem::take;

use dashu_int::UBig;

use super::counter::{Counter, Counters, Subject};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::grid::ones;
use crate::base::number::terms::Terms;
use crate::engine::{Cost, Planning};
use kernel::{BLOCK, BLOCK_BITS, EntryBlock, PAGE_BITS, Update};
use pages::{Page, Sheets};
use schedule::{RowBatch, RowSchedule};

pub(super) const NAME: &str = "subset";

const MOST_COLUMNS: usize = 40;
const PAGES_WORTH_THREADS: usize = 1 << 8;
/// The overhead of the lists that point to a page's sheets.
const BYTES_PER_PAGE: usize = 160;
const WORK_PER_SHEET: u64 = 1500;

pub(super) fn plan<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Counters<'a>, Stop> {
    if subject.board.shorter_side() == 0 {
        return Ok(Vec::new());
    }
    let mut counters: Counters = Vec::new();
    for grid in subject.board.wide_and_tall() {
        if grid.columns() <= MOST_COLUMNS {
            planning.meter.poll()?;
            let schedule = RowSchedule::new(grid, subject.sizes, planning.meter)?;
            // No entry exceeds the ways to give each column one of the rows, or none.
            let bits = grid.columns() * ((grid.rows() + 1).ilog2() as usize + 1);
            counters.push(Box::new(Subset { schedule, bits }));
        }
    }
    Ok(counters)
}

struct Subset {
    schedule: RowSchedule,
    /// Every entry is below 2 to this power.
    bits: usize,
}

impl Counter for Subset {
    fn cost(&self) -> Cost {
        self.schedule.cost()
    }

    fn count(&self, meter: &Meter) -> Result<Terms, Stop> {
        let schedule = &self.schedule;
        meter.explain(|| format!("{NAME} with {schedule}"));
        let pages = 1usize << schedule.width.saturating_sub(PAGE_BITS);
        let blocks = 1 << (schedule.width.min(PAGE_BITS) - BLOCK_BITS);
        let digit_bits = schedule.digit_bits;
        let digits = self.bits / digit_bits as usize + 1;
        let _charge = meter.charge(pages.saturating_mul(BYTES_PER_PAGE))?;
        let mut slabs = Vec::new();
        let sheets = Sheets::new(&mut slabs, (pages, blocks), (digits, digit_bits), meter);
        let pages = std::iter::repeat_with(Page::new).take(pages).collect();
        let mut table =
            SubsetTable { schedule, sheets: &sheets, pages, width: schedule.width, meter };

        sheets.widen(&mut table.pages[0], 1)?;
        table.pages[0][0][blocks - 1][0] = 1;
        let (mut done, total) = (0.0, schedule.all_updates());
        for batch in schedule.batches.iter() {
            while table.width > batch.width {
                table.fold()?;
            }
            table.take_batch(batch)?;
            done += schedule.updates(batch);
            meter.progress(NAME, Some(f64::min(done / total, 1.0)));
        }
        table.add_up()
    }
}

/// The table of counts, as the rows are added to it.
struct SubsetTable<'a, 'sheets> {
    schedule: &'a RowSchedule,
    sheets: &'a Sheets<'sheets>,
    /// Plane after plane, each for the sets of the `width` columns that are not folded yet.
    pages: Vec<Page<'sheets>>,
    width: usize,
    meter: &'a Meter,
}

impl<'sheets> SubsetTable<'_, 'sheets> {
    /// The number of filled columns that a page's index stands for.
    fn size_of_page(&self, page: usize) -> usize {
        let bits = self.width.saturating_sub(PAGE_BITS);
        (page >> bits) + (page & ((1 << bits) - 1)).count_ones() as usize
    }

    fn run<I: Send, T: Send>(
        &self,
        items: Vec<I>,
        job: impl Fn(I) -> Result<T, Stop> + Send + Sync,
    ) -> Result<Vec<T>, Stop> {
        let job = |item| self.meter.poll().and_then(|()| job(item));
        if self.pages.len() < PAGES_WORTH_THREADS {
            return items.into_iter().map(job).collect();
        }
        self.meter.map(items, job)
    }

    fn take_batch(&mut self, batch: &RowBatch) -> Result<(), Stop> {
        let within = batch.page_columns as usize;
        let firsts = Vec::from_iter((0..self.pages.len()).filter(|page| page & within == 0));
        let members = |first: usize| subsets(within).map(move |member| first | member);
        let mut group = |first| members(first).map(|page| take(&mut self.pages[page])).collect();
        let groups: Vec<(usize, Vec<_>)> =
            firsts.iter().map(|&first| (first, group(first))).collect();
        let groups = self.run(groups, |(first, mut group)| {
            group.reverse();
            self.update_group(batch, &mut group, self.size_of_page(first)).map(|()| group)
        })?;
        for (first, group) in firsts.into_iter().zip(groups) {
            for (index, page) in members(first).zip(group.into_iter().rev()) {
                self.pages[index] = page;
            }
        }
        Ok(())
    }

    /// The bits of an index into `group` stand for the batch's page columns. Its first page is for
    /// sets with `first_size` other columns.
    fn update_group(
        &self,
        batch: &RowBatch,
        group: &mut [Page<'sheets>],
        first_size: usize,
    ) -> Result<(), Stop> {
        let mut ticker = self.meter.ticker();
        for row in batch.rows.clone() {
            let (columns, live) = (self.schedule.rows[row], self.schedule.live_sizes(row));
            let bits = ones(batch.page_columns).enumerate();
            let linked: u64 = bits.map(|(bit, c)| (columns >> PAGE_BITS >> c & 1) << bit).sum();
            // Pages that the row links are taken in a run, while they are in the nearest caches.
            let apart = subsets(!linked as usize & (group.len() - 1));
            for index in apart.flat_map(|rest| subsets(linked as usize).map(move |set| rest | set))
            {
                let size = first_size + index.count_ones() as usize;
                if size > live.high || size + PAGE_BITS < live.low {
                    continue;
                }
                let (earlier, page) = group.split_at_mut(index);
                let sources = || ones(index as u64 & linked).map(|bit| &earlier[index ^ 1 << bit]);
                self.sheets.widen(&mut page[0], sources().map(Vec::len).max().unwrap_or(0))?;
                ticker.tick(WORK_PER_SHEET * page[0].len() as u64 + 10)?;
                let in_page = |pieces: usize| pieces as isize - size as isize;
                self.sheets.add_to(&mut page[0], |digit, sheet| {
                    let mut sheets: [&[EntryBlock]; MOST_COLUMNS - PAGE_BITS] = [&[]; _];
                    let mut count = 0;
                    for source in sources().filter_map(|source| source.get(digit)) {
                        sheets[count] = source;
                        count += 1;
                    }
                    let block_sizes = in_page(live.low) - BLOCK_BITS as isize..=in_page(live.high);
                    kernel::update(
                        sheet,
                        &Update { columns, sources: &sheets[..count], block_sizes },
                    )
                })?;
            }
        }
        Ok(())
    }

    /// Forgets whether the highest column is filled, but for its share in the number of pieces:
    /// the upper half of each plane joins the lower half of the next.
    fn fold(&mut self) -> Result<(), Stop> {
        const PAGES_PER_JOB: usize = 64;
        self.width -= 1;
        let half = 1 << (self.width - PAGE_BITS);
        let mut pairs = Vec::new();
        for plane in 0..=self.pages.len() / (2 * half) {
            for lower in 2 * plane * half..(2 * plane + 1) * half {
                let pair = [lower, lower.wrapping_sub(half)];
                pairs.push(pair.map(|page| self.pages.get_mut(page).map(take).unwrap_or_default()));
            }
        }
        self.run(pairs.chunks_mut(PAGES_PER_JOB).collect(), |pairs| {
            pairs.iter_mut().try_for_each(|[page, other]| self.sheets.merge(page, take(other)))
        })?;
        self.pages = pairs.into_iter().map(|[page, _]| page).collect();
        Ok(())
    }

    fn add_up(&self) -> Result<Terms, Stop> {
        let mut counts = vec![UBig::ZERO; self.schedule.width + 1];
        let mut ticker = self.meter.ticker();
        for digit in (0..self.pages.iter().map(Vec::len).max().unwrap_or(0)).rev() {
            // Fewer than 2^32 blocks have the same size, so no total overflows.
            let mut totals = vec![[0; BLOCK]; self.schedule.width - BLOCK_BITS + 1];
            for (index, page) in self.pages.iter().enumerate() {
                ticker.tick(WORK_PER_SHEET)?;
                if let Some(sheet) = page.get(digit) {
                    kernel::add_by_size(&mut totals[self.size_of_page(index)..], sheet);
                }
            }
            counts.iter_mut().for_each(|count| *count <<= self.sheets.digit_bits as usize);
            for (size, lanes) in totals.iter().enumerate() {
                for (lane, &total) in lanes.iter().enumerate() {
                    counts[size + lane.count_ones() as usize] += total;
                }
            }
        }
        Ok(Terms::from_fn(self.schedule.sizes, |size| take(&mut counts[size])))
    }
}

/// The subsets of a set of bits, descending.
fn subsets(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}
