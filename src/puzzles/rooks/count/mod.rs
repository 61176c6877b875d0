//! The counting methods, and which of them apply to a board. A new method is one file, one line in
//! [`offers`], and its name in the engine's list.

pub(super) mod bound;
pub(super) mod frontier;
mod padded;
pub(super) mod permanent;
mod residues;
pub(super) mod ryser;
pub(super) mod small_k;
pub(super) mod subset;
pub(super) mod twins;
pub(super) mod word;

use dashu_int::UBig;

use super::board::Board;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::terms::{Sizes, Terms};
use crate::engine::{Cost, Part};
use residues::ByResidues;

/// A method, planned for one board and some sizes.
pub(super) trait Method {
    fn name(&self) -> &'static str;

    /// The same on every machine.
    fn cost(&self) -> Cost;

    fn count(&self, meter: &Meter) -> Result<Terms, Stop>;

    /// The most machines that [`share`](Method::share) keeps busy, or `None` if it gives no shares.
    fn most_shares(&self) -> Option<u64> {
        None
    }

    /// One share of the counts, or `None` if the method does not split. The share's modulus is at
    /// least `2^bits` times its divisor.
    fn share(&self, _bits: usize, _part: Part, _meter: &Meter) -> Result<Option<Portion>, Stop> {
        Ok(None)
    }
}

/// One share of some counts. Modulo `modulus`, all shares add up to `divisor` times the counts.
pub(super) struct Portion {
    pub(super) plan: String,
    pub(super) modulus: UBig,
    pub(super) divisor: UBig,
    pub(super) terms: Terms,
}

pub(super) type Offers<'a> = Vec<Box<dyn Method + 'a>>;

/// The methods that apply and are quick to plan. The sizes are not empty and not above the
/// shorter side.
pub(super) fn offers<'a>(
    board: &'a Board,
    sizes: Sizes,
    meter: &Meter,
) -> Result<Offers<'a>, Stop> {
    let mut offers: Offers = Vec::new();
    if word::fits(&board.by_row) {
        offers.push(Box::new(word::Word { grid: &board.by_row, sizes }));
    }
    if sizes.high <= small_k::LARGEST {
        offers.push(Box::new(small_k::SmallK { board, sizes }));
    }
    if is_settled(board, sizes, meter) {
        return Ok(offers);
    }

    let bits = bound::bits(board, sizes);
    let [wide, tall] = board.wide_and_tall();
    for grid in [wide, tall] {
        meter.poll()?;
        if let Some(method) = twins::Twins::plan(grid, sizes) {
            offers.push(Box::new(ByResidues { method, bits }));
        }
        meter.poll()?;
        if let Some(method) = subset::Subset::plan(grid, sizes, meter)? {
            offers.push(Box::new(method));
        }
    }
    meter.poll()?;
    if let Some(method) = padded::Padded::plan(&board.by_row, sizes) {
        offers.push(Box::new(method));
    }
    offers.push(Box::new(ryser::Ryser { grid: tall, sizes, bits }));
    Ok(offers)
}

/// The methods whose plan takes a search, which is cut short where it would not pay beside a count
/// of `rival` nanoseconds.
pub(super) fn searched_offers(
    board: &Board,
    sizes: Sizes,
    rival: f64,
    meter: &Meter,
) -> Result<Offers<'static>, Stop> {
    if is_settled(board, sizes, meter) {
        return Ok(Vec::new());
    }
    frontier::offers(board, sizes, rival, meter)
}

/// Whether one of the two formulas is sure to be taken, so that nothing else needs planning.
fn is_settled(board: &Board, sizes: Sizes, meter: &Meter) -> bool {
    let has_formula = word::fits(&board.by_row) || sizes.high <= small_k::LARGEST;
    let is_free_to_choose = meter.forced_method().is_none() && !meter.is_recount();
    has_formula && is_free_to_choose || board.shorter_side() == 0
}

/// The nanoseconds of the quickest offer that may run.
pub(super) fn quickest(offers: &Offers, meter: &Meter) -> f64 {
    let allowed = offers.iter().filter(|offer| meter.allows(offer.name()));
    allowed.map(|offer| offer.cost().nanoseconds).fold(f64::INFINITY, f64::min)
}
