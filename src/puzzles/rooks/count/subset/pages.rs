//! Pages of exact counts, which take memory only for the digits that they need.
//!
//! A page holds each digit of its entries in a sheet of its own, lowest first, and a page of zeros
//! has no sheet. Digits are narrower than their 32 bits, so that a row can add up all of an entry's
//! sources before anything is carried. Entries grow as the table shrinks, so sheets are recycled.

use std::slice::IterMut;
use std::sync::{Mutex, PoisonError};

use super::kernel::{self, BLOCK, EntryBlock};
use crate::Stop;
use crate::base::budget::{Meter, Table};

pub(super) type PageEntries<'a> = &'a mut [EntryBlock];
pub(super) type Page<'a> = Vec<PageEntries<'a>>;

/// Where the sheets live: tables that are allocated when they are first needed.
pub(super) type Slabs = Vec<Option<Table<u32>>>;

pub(super) struct Sheets<'a> {
    pub(super) digit_bits: u32,
    blocks_per_sheet: usize,
    sheets_per_slab: usize,
    supply: Mutex<Supply<'a>>,
    meter: &'a Meter,
}

struct Supply<'a> {
    zeroed: Vec<PageEntries<'a>>,
    used: Vec<PageEntries<'a>>,
    slabs: IterMut<'a, Option<Table<u32>>>,
}

impl<'a> Sheets<'a> {
    /// A supply for a table of `pages` pages, whose entries have at most `digits` digits.
    pub(super) fn new(
        slabs: &'a mut Slabs,
        (pages, blocks_per_sheet): (usize, usize),
        (digits, digit_bits): (usize, u32),
        meter: &'a Meter,
    ) -> Sheets<'a> {
        const SLABS_PER_TABLE: usize = 16;
        const LEAST_FOR_HUGE_PAGES: usize = 256;
        let sheets_per_slab = (pages / SLABS_PER_TABLE).max(LEAST_FOR_HUGE_PAGES).min(pages);
        slabs.resize_with(digits * pages.div_ceil(sheets_per_slab), || None);
        let supply = Supply { zeroed: Vec::new(), used: Vec::new(), slabs: slabs.iter_mut() };
        Sheets { digit_bits, blocks_per_sheet, sheets_per_slab, supply: Mutex::new(supply), meter }
    }

    /// Gives the page leading zeros until it has `digits` digits.
    pub(super) fn widen(&self, page: &mut Page<'a>, digits: usize) -> Result<(), Stop> {
        while page.len() < digits {
            page.push(self.take()?);
        }
        Ok(())
    }

    fn take(&self) -> Result<PageEntries<'a>, Stop> {
        let mut supply = self.supply.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(sheet) = supply.used.pop() {
            drop(supply);
            sheet.as_flattened_mut().fill(0);
            return Ok(sheet);
        }
        loop {
            if let Some(sheet) = supply.zeroed.pop() {
                return Ok(sheet);
            }
            let slab = supply.slabs.next().ok_or_else(|| Stop::bug("a count outgrew its bound"))?;
            let length = self.sheets_per_slab * self.blocks_per_sheet * BLOCK;
            let slab = slab.insert(self.meter.padded_table(length)?);
            let blocks = slab.aligned()[..length].as_chunks_mut().0;
            supply.zeroed.extend(blocks.chunks_mut(self.blocks_per_sheet).rev());
        }
    }

    /// Lets `add` add to each digit's sheet, and carries what overflows. `add` returns the
    /// bitwise or of the sums.
    #[inline]
    pub(super) fn add_to(
        &self,
        page: &mut Page<'a>,
        mut add: impl FnMut(usize, &mut [EntryBlock]) -> u32,
    ) -> Result<(), Stop> {
        let mut lowest_overflow = None;
        let mut top_bits = 0;
        for (digit, sheet) in page.iter_mut().enumerate() {
            top_bits = add(digit, sheet);
            lowest_overflow =
                lowest_overflow.or((top_bits >> self.digit_bits != 0).then_some(digit));
        }
        let Some(mut digit) = lowest_overflow else { return Ok(()) };
        while digit + 1 < page.len() || top_bits >> self.digit_bits != 0 {
            self.widen(page, digit + 2)?;
            let (lower, higher) = page.split_at_mut(digit + 1);
            let (lower, higher) = (lower[digit].as_flattened_mut(), higher[0].as_flattened_mut());
            top_bits = kernel::carry(lower, higher, self.digit_bits);
            digit += 1;
        }
        Ok(())
    }

    /// Adds `other` to `page` and takes back its sheets.
    pub(super) fn merge(&self, page: &mut Page<'a>, mut other: Page<'a>) -> Result<(), Stop> {
        if other.len() > page.len() {
            std::mem::swap(page, &mut other);
        }
        self.add_to(page, |digit, sheet| {
            let terms = other.get(digit).map(|terms| terms.as_flattened());
            terms.map_or(0, |terms| kernel::add_sheet(sheet.as_flattened_mut(), terms))
        })?;
        self.supply.lock().unwrap_or_else(PoisonError::into_inner).used.extend(other);
        Ok(())
    }
}
