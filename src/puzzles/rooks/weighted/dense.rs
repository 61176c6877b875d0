//! Dense boards with nearly as many pieces as lines: [Glynn's formula](super::glynn) on the
//! [padded](crate::puzzles::rooks::count::padded) square, whose added cells weigh 1.
//!
//! The uses of a cell are its weight times its minor's permanent. Cost: `n 2^(n - 1)` operations
//! for each size k, where n is `rows + columns - k`.

use dashu_int::{IBig, UBig};

use super::decimal::Decimal;
use super::glynn::{self, Rounded};
use super::subject::{Core, Goal, Planned, Subject};
use super::value::Amount;
use crate::base::budget::Meter;
use crate::base::number::ball::Ball;
use crate::engine::{Cost, Planning, Share, ShareIndex, Variant};
use crate::puzzles::rooks::count::padded;
use crate::puzzles::rooks::weights::Kind;
use crate::{Stop, Weight};

/// The square, its tables of sums, and its minors.
const BYTES_PER_ENTRY: f64 = 200.0;

pub(super) fn plan<'a>(subject: &Subject<'a>, planning: Planning<'_>) -> Planned<'a> {
    let (core, goal, variant) = (subject.core, subject.goal, planning.variant);
    let Some(cost) = cost(core, goal) else { return Ok(None) };
    let work = move |meter: &Meter| {
        let _charge = meter.charge(cost.bytes as usize)?;
        match goal {
            Goal::Totals => squares(core).map(|square| square.total(variant, meter)).collect(),
            Goal::Uses(factors) => uses(core, factors, variant, meter),
        }
    };
    Ok(Some((cost, Box::new(work))))
}

/// `None` if some square is too large.
pub(super) fn cost(core: &Core, goal: Goal) -> Option<Cost> {
    let largest = squares(core).next().map(Square::side).filter(|&n| n <= glynn::LARGEST)?;
    let nanoseconds = |square: Square| match (core.weights.kind, goal, square.side()) {
        _ if square.size == 0 => 0.0,
        (Kind::Whole, Goal::Totals, n) => glynn::whole_nanoseconds(n, &square.wholes()),
        (Kind::Whole, Goal::Uses(_), n) => glynn::whole_minors_nanoseconds(n, &square.wholes()),
        (Kind::Real, Goal::Totals, n) => glynn::real_nanoseconds(n),
        (Kind::Complex, Goal::Totals, n) => glynn::complex_nanoseconds(n),
        (_, Goal::Uses(_), n) => glynn::real_minors_nanoseconds(n),
    };
    let bytes = BYTES_PER_ENTRY * (largest * largest) as f64;
    Some(Cost { nanoseconds: squares(core).map(nanoseconds).sum(), bytes })
}

/// For whole weights: a term for each of the core's sizes. Over all parts, the terms add up to the
/// totals times the divisor.
pub(super) fn share(core: &Core, part: ShareIndex, meter: &Meter) -> Result<Share, Stop> {
    // That of the least size is a multiple of the others.
    let divisor_of = |square: Square| square.repeats() << (square.side() - 1);
    let divisor = divisor_of(Square { core, size: core.sizes.low });
    let (mut plan, mut terms) = (String::new(), Vec::new());
    for square in squares(core) {
        let term = if square.size == 0 {
            if part.index == 0 { divisor.clone().into() } else { IBig::ZERO }
        } else {
            let mut share = glynn::whole_share(square.side(), &square.wholes(), part, meter)?;
            plan += &share.plan;
            share.terms.swap_remove(0).1 * (&divisor / divisor_of(square))
        };
        terms.push((square.size, term));
    }
    Ok(Share { plan, modulus: None, divisor, terms })
}

fn uses(
    core: &Core,
    factors: &[Amount],
    variant: Variant,
    meter: &Meter,
) -> Result<Vec<Amount>, Stop> {
    let entries = &core.weights.entries;
    let mut sums = vec![Amount::ZERO; entries.len()];
    for (square, factor) in squares(core).zip(factors).filter(|(square, _)| square.size > 0) {
        let (minors, repeats) = (square.minors(variant, meter)?, square.repeats().into());
        let term = |(sum, (cell, weight)): (Amount, &(crate::Cell, Weight))| {
            let minor = minors[cell.row * square.side() + cell.column].clone().over(&repeats);
            sum.plus(&minor.times(&weight.into()).times(factor))
        };
        sums = sums.into_iter().zip(entries).map(term).collect();
    }
    Ok(sums)
}

/// The largest first.
fn squares(core: &Core) -> impl Iterator<Item = Square<'_>> {
    core.sizes.iter().map(move |size| Square { core, size })
}

/// A core that is padded for placements of one size.
#[derive(Clone, Copy)]
struct Square<'a> {
    core: &'a Core,
    size: usize,
}

impl Square<'_> {
    fn side(self) -> usize {
        self.core.board.rows() + self.core.board.columns() - self.size
    }

    fn repeats(self) -> UBig {
        padded::repeats(&self.core.board.by_row, self.size)
    }

    /// Row by row: the `weights` of the usable cells, and `one` where an added line crosses a line.
    fn entries<T: Clone>(self, [zero, one]: [T; 2], weights: impl Iterator<Item = T>) -> Vec<T> {
        let (board, n) = (&self.core.board, self.side());
        let is_added = |at: usize| (at / n < board.rows()) != (at % n < board.columns());
        let mut entries: Vec<T> =
            (0..n * n).map(|at| if is_added(at) { one.clone() } else { zero.clone() }).collect();
        for ((cell, _), weight) in self.core.weights.entries.iter().zip(weights) {
            entries[cell.row * n + cell.column] = weight;
        }
        entries
    }

    fn wholes(self) -> Vec<IBig> {
        let weights = self.core.weights.values().filter_map(Weight::as_whole);
        self.entries([IBig::ZERO, IBig::ONE], weights.cloned())
    }

    /// The entries as doubles, and the share of each that it lacks of its decimal, if there are any.
    fn doubles<const PARTS: usize>(self) -> [Vec<[f64; PARTS]>; 2] {
        let narrow = |parts: [f64; 2]| std::array::from_fn(|part| parts[part]);
        let (weights, zero) = (&self.core.weights, [0.0; PARTS]);
        let doubles = weights.values().map(|weight| narrow(weight.parts()));
        let remainders = Decimal::of_all(weights).map(|decimals| {
            let remainders = decimals.into_iter().map(|parts| parts.map(Decimal::remainder));
            self.entries([zero; 2], remainders.map(narrow))
        });
        [self.entries([zero, narrow([1.0, 0.0])], doubles), remainders.unwrap_or_default()]
    }

    fn total(self, variant: Variant, meter: &Meter) -> Result<Amount, Stop> {
        let n = self.side();
        let permanent = match self.core.weights.kind {
            _ if self.size == 0 => return Ok(Amount::ONE),
            Kind::Whole => Amount::Whole(glynn::whole(n, &self.wholes(), variant, meter)?),
            Kind::Real => {
                let [entries, remainders] = self.doubles::<1>();
                real(glynn::real(n, entries.as_flattened(), remainders.as_flattened(), meter)?)
            }
            Kind::Complex => {
                let [entries, remainders] = self.doubles();
                let Rounded { value, error, exponent } =
                    glynn::complex(n, &entries, &remainders, meter)?;
                Amount::Rounded(Ball::new(value, error, exponent))
            }
        };
        Ok(permanent.over(&self.repeats().into()))
    }

    /// No weight has an imaginary part.
    fn minors(self, variant: Variant, meter: &Meter) -> Result<Vec<Amount>, Stop> {
        if self.core.weights.kind == Kind::Whole {
            let minors = glynn::whole_minors(self.side(), &self.wholes(), variant, meter)?;
            return Ok(minors.into_iter().map(Amount::Whole).collect());
        }
        let doubles = self.doubles::<1>();
        let [entries, remainders] = doubles.each_ref().map(|doubles| doubles.as_flattened());
        let minors = glynn::real_minors(self.side(), entries, remainders, meter)?;
        Ok(minors.into_iter().map(real).collect())
    }
}

fn real(Rounded { value, error, exponent }: Rounded<f64>) -> Amount {
    Amount::Rounded(Ball::new([value, 0.0], error, exponent))
}
