//! Counts that follow from other counts: full rectangles, full lines and complements.
//!
//! Each formula is linear in the counts that it is given, so it also works on one share of them.
//! Cost: at most one small multiplication for each pair of a line and a size.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use crate::Stop;
use crate::base::budget::{Charge, Meter, Ticker};
use crate::base::number::modular;
use crate::base::number::terms::{Sizes, Terms};

/// Up to this many sizes, a sum for each is quicker than the whole polynomial of a complement.
const FEW_SIZES: usize = 4;

/// A full rectangle has C(rows, k) C(columns, k) k! placements of k pieces.
pub(in crate::puzzles::rooks) fn rectangle(
    rows: usize,
    columns: usize,
    sizes: Sizes,
    meter: &Meter,
) -> Result<Terms, Stop> {
    let _charge = charge_counts(sizes, rows.max(columns), meter)?;
    let mut ticker = meter.ticker();
    let (mut count, mut counts) = (UBig::ONE, Vec::new());
    for size in 0..=sizes.high {
        if size > 0 {
            ticker.tick(work(&count))?;
            count = count * ((rows + 1 - size) as u64 * (columns + 1 - size) as u64) / size;
        }
        if size >= sizes.low {
            counts.push(count.clone());
        }
    }
    Ok(Terms { low: sizes.low, counts })
}

/// The counts once full lines of the given lengths have been added to a board, one after another.
pub(super) fn add_full_lines(
    rest: Terms,
    lengths: &[usize],
    sizes: Sizes,
    meter: &Meter,
) -> Result<Terms, Stop> {
    let _charge = charge_counts(sizes, lengths.iter().copied().max().unwrap_or(0), meter)?;
    let mut ticker = meter.ticker();
    let mut counts = vec![IBig::ZERO; rest.low];
    counts.extend(rest.counts.into_iter().map(IBig::from));
    for (index, &length) in lengths.iter().enumerate() {
        let needed = sizes.helped_by(lengths.len() - 1 - index);
        add_full_line(&mut counts, length, needed, &mut ticker)?;
        if let Some(spent) = needed.low.checked_sub(1).and_then(|size| counts.get_mut(size)) {
            *spent = IBig::ZERO;
        }
    }
    into_terms(counts, sizes, None)
}

/// The counts once one full line has been added, where those before it must be kept.
pub(in crate::puzzles::rooks) fn with_full_line(
    rest: &Terms,
    length: usize,
    sizes: Sizes,
) -> Terms {
    Terms::from_fn(sizes, |size| {
        let others = size.checked_sub(1).and_then(|others| rest.stored(others));
        let with_piece = others.map_or(UBig::ZERO, |ways| ways * (length + 1).saturating_sub(size));
        with_piece + rest.stored(size).unwrap_or(&UBig::ZERO)
    })
}

/// A full line stays empty, or has a piece in one of the cells that the other pieces leave it.
fn add_full_line(
    counts: &mut Vec<IBig>,
    length: usize,
    sizes: Sizes,
    ticker: &mut Ticker,
) -> Result<(), Stop> {
    let high = sizes.high.min(length).min(counts.len());
    if high == counts.len() {
        counts.push(IBig::ZERO);
    }
    for size in (sizes.low.max(1)..=high).rev() {
        let with_piece = &counts[size - 1] * (length - (size - 1));
        ticker.tick(work(&with_piece))?;
        counts[size] += with_piece;
    }
    Ok(())
}

/// The counts of a `rows` x `columns` board from those of its holes, which start at size 0.
///
/// By inclusion and exclusion, each way to put j pieces on holes adds (-1)^j times the ways to put
/// the others anywhere in the rectangle that they leave. A share of the counts has a `modulus`.
pub(in crate::puzzles::rooks) fn from_complement(
    holes: &Terms,
    (rows, columns): (usize, usize),
    sizes: Sizes,
    modulus: Option<&UBig>,
    meter: &Meter,
) -> Result<Terms, Stop> {
    let (short, long) = (rows.min(columns), rows.max(columns));
    let signed =
        |size: usize| IBig::from(holes.get(size)) * if size.is_multiple_of(2) { 1 } else { -1 };
    let mut ticker = meter.ticker();
    let mut counts = vec![IBig::ZERO; sizes.high + 1];
    if sizes.len() <= FEW_SIZES {
        for size in sizes.iter() {
            let mut others = UBig::ONE;
            for on_holes in (0..=size).rev() {
                let term = signed(on_holes) * &others;
                ticker.tick(16 * (work(&term) + work(&others)))?;
                counts[size] += term;
                let cells = (short - on_holes + 1) as u64 * (long - on_holes + 1) as u64;
                others = others * cells / (size - on_holes + 1);
            }
        }
    } else {
        // Horner's scheme: the term of size j is joined by `short - j` full lines.
        let _charge = charge_counts(sizes.and_below(), long, meter)?;
        for lines in 0..=short {
            add_full_line(&mut counts, long, sizes.and_below().at_most(lines), &mut ticker)?;
            if let Some(count) = counts.get_mut(lines) {
                *count += signed(lines);
            }
        }
    }
    into_terms(counts, sizes, modulus)
}

fn into_terms(counts: Vec<IBig>, sizes: Sizes, modulus: Option<&UBig>) -> Result<Terms, Stop> {
    let wanted = counts.into_iter().skip(sizes.low).take(sizes.len());
    let counts = wanted.map(|count| natural(count, modulus)).collect::<Result<_, _>>()?;
    Ok(Terms { low: sizes.low, counts })
}

/// A count that came out of a signed sum, or the residue of a share of one.
pub(in crate::puzzles::rooks) fn natural(sum: IBig, modulus: Option<&UBig>) -> Result<UBig, Stop> {
    modular::natural(sum, modulus).ok_or_else(|| Stop::bug("a count came out negative"))
}

/// Room for the counts of a board whose longer side is `long`, at their average length.
fn charge_counts(sizes: Sizes, long: usize, meter: &Meter) -> Result<Charge, Stop> {
    let bits_per_piece = (long + 1).ilog2() as usize + 3;
    let bytes = (sizes.low + sizes.high) / 2 * bits_per_piece / 8 + size_of::<UBig>();
    meter.charge(sizes.len().saturating_mul(bytes))
}

fn work(number: &impl BitTest) -> u64 {
    30 + number.bit_len() as u64 / 32
}
