//! The permanents of all minors, as the derivative of the sieved sum.
//!
//! Idea: the derivative of a term by cell (i, j) is the product of its factors other than column
//! j's if its subset has row i, and otherwise zero. So a term with two zero factors is still sieved
//! out, a term with one adds to that column only, and a term with none adds to every column.
//!
//! No term is added to each of its rows. The low rows get theirs at the end, from a sum for each
//! subset of either half of them; a sum for each position would not stay in the cache. A high row
//! gets the growth of a running sum for as long as it is in the subset.
//!
//! Most terms without a zero are [short](super::short_terms), and are added up in single words.
//!
//! Exact modulo `2^(64 N)`. Cost: several times as many terms as a count, most of them as cheap.

use super::block::{BLOCK, LOW_ROWS};
use super::kernel::{Kernel, MOST_WORDS, Words};
use super::lanes::{LANES, PARTS};
use super::short_terms::{MOST_SHORT_TERMS, SHORT, add_quotients, multiply_out};
use super::tables::{Factors, Level, LowSums, Positions, Tables};
use super::walk::{RowChoice, Tops, factor_at, is_empty, spared_by, toggle};
use crate::Stop;
use crate::base::budget::{Meter, Table};
use crate::base::number::wrapping::{self, Wrapping};
use crate::base::vector::{MOST_WIDTH, by_lane, widest};

/// On a board of up to this side, a bit set holds the rows, and an `i64` a bundle's product.
pub(in crate::puzzles::rooks) const LARGEST_SIDE: usize = 128;
/// The factors of a term without zeros are multiplied in bundles of this many columns.
const BUNDLE: usize = 8;
const MOST_BUNDLES: usize = LARGEST_SIDE / BUNDLE;

/// The low rows in the larger half, and the subsets of either half.
const HALF: usize = LOW_ROWS.div_ceil(2);
const HALF_SUBSETS: usize = (1 << HALF) + (1 << (LOW_ROWS - HALF));

const _: () = assert!(BLOCK <= MOST_SHORT_TERMS);
const BLOCKS_PER_CARRY: usize = MOST_SHORT_TERMS >> HALF;

const WORK_PER_NODE: u64 = 50;
const WORK_PER_PRODUCT: usize = 4;

pub(super) fn bytes(n: usize, bits: usize) -> usize {
    (BLOCK + (HALF_SUBSETS + 2 * n) * 8 * (wrapping::words(bits) + 1)) * n.next_multiple_of(BUNDLE)
}

/// What some subtrees add to each cell's derivative, with the rows in the order of the walk.
pub(super) fn fastest<const N: usize>(
    tables: &Tables,
    depth: usize,
    tops: Tops,
    meter: &Meter,
) -> Result<Vec<Wrapping<N>>, Stop> {
    widest!(kernel => walk(kernel, tables, depth, tops, meter))
}

/// The positions of a block with no zero factor so far, and those with at most one.
#[derive(Clone, Copy)]
struct Survivors {
    none: Positions,
    at_most_one: Positions,
}

/// As the [walk](super::walk) of a count.
#[inline(always)]
fn walk<K: Kernel, const N: usize>(
    kernel: K,
    tables: &Tables,
    split_depth: usize,
    tops: Tops,
    meter: &Meter,
) -> Result<Vec<Wrapping<N>>, Stop> {
    let (vectors, leaf_depth) = (tables.layout.vectors, tables.levels.len() - 1);
    let (high_rows, spared) = (&tables.high_rows[..], &tables.spared[..]);
    let (mut sums, mut ticker) = (Sums::new(tables, meter)?, meter.ticker());
    let all = Survivors { none: tables.positions, at_most_one: tables.positions };
    let mut inherited = vec![all; leaf_depth + 1];
    let mut choices = vec![RowChoice::default(); leaf_depth];
    let (mut factors, mut taken) = (tables.start.clone(), 0u128);
    for top in tops {
        for (row, choice) in choices[..split_depth].iter_mut().enumerate() {
            if choice.is_taken != (top >> row & 1 == 1) {
                toggle(choice, &high_rows[row * vectors..][..vectors], &mut factors);
                taken ^= 1 << row;
            }
        }
        let mut depth = 0;
        loop {
            ticker.tick(WORK_PER_NODE)?;
            let alive = sieve(kernel, &inherited[depth], &tables.levels[depth], &factors, spared);
            if !is_empty(kernel, &alive.at_most_one) {
                if depth < leaf_depth {
                    choices[depth].is_second = false;
                    depth += 1;
                    inherited[depth] = alive;
                    continue;
                }
                let products = sums.add_block(kernel, &factors, taken, &alive);
                ticker.tick((products * N * WORK_PER_PRODUCT) as u64)?;
            }
            while depth > split_depth && choices[depth - 1].is_second {
                depth -= 1;
            }
            if depth <= split_depth {
                break;
            }
            let row = depth - 1;
            choices[row].is_second = true;
            toggle(&mut choices[row], &high_rows[row * vectors..][..vectors], &mut factors);
            taken ^= 1 << row;
        }
    }
    Ok(sums.finish())
}

#[inline(always)]
fn sieve<K: Kernel>(
    kernel: K,
    inherited: &Survivors,
    level: &Level,
    factors: &[Factors],
    spared: &[Positions],
) -> Survivors {
    let Survivors { mut none, mut at_most_one } = *inherited;
    for &place in &level.settled {
        if factor_at(factors, place) == 0 {
            (at_most_one, none) = (none, Positions::NONE);
        }
    }
    for sieve in &level.sieves {
        let spared = spared_by(sieve, factors, spared);
        at_most_one = Positions::from_vectors(
            kernel,
            #[inline(always)]
            |at| {
                let kept = kernel.and(at_most_one.vector(kernel, at), spared.vector(kernel, at));
                kernel.or(kept, none.vector(kernel, at))
            },
        );
        none = none.and(kernel, spared);
    }
    Survivors { none, at_most_one }
}

/// The derivatives of the terms so far. Each list has `width` entries, one for each column.
struct Sums<'a, const N: usize> {
    tables: &'a Tables,
    /// The columns, padded to whole bundles with factors of 1.
    width: usize,
    column_at: Vec<usize>,
    /// A list for each position: the column sums of its low rows.
    low_sums: Table<i8>,
    /// A list for each subset of either half of the low rows, as [`halves`] numbers them.
    by_half: Table<Wrapping<N>>,
    running: Vec<Wrapping<N>>,
    /// The short terms that are not yet in `by_half`, and the blocks that they come from.
    short_by_half: Table<i64>,
    short_blocks: usize,
    /// A list for each high row. While the row is `taken`, it lacks the running sum.
    by_high_row: Vec<Wrapping<N>>,
    taken: u128,
    words: Box<Words>,
    positions: Vec<u32>,
}

impl<'a, const N: usize> Sums<'a, N> {
    fn new(tables: &'a Tables, meter: &Meter) -> Result<Self, Stop> {
        let (places, vectors) = (&tables.layout.places, tables.layout.vectors);
        let width = places.len().next_multiple_of(BUNDLE);
        let positions = 1 << places.len().min(LOW_ROWS);
        let mut column_at = vec![0; vectors * LANES];
        places.iter().enumerate().for_each(|(column, &place)| column_at[place] = column);
        let mut low_sums = meter.table(positions * width)?;
        for (sums, by_place) in low_sums.chunks_mut(width).zip(tables.low_sums.chunks(vectors)) {
            sums.iter_mut().zip(places).for_each(|(sum, &at)| *sum = by_place.as_flattened()[at]);
        }
        Ok(Sums {
            tables,
            width,
            column_at,
            low_sums,
            by_half: meter.table(HALF_SUBSETS * width)?,
            short_by_half: meter.table(HALF_SUBSETS * width)?,
            short_blocks: 0,
            running: vec![Wrapping::ZERO; width],
            by_high_row: vec![Wrapping::ZERO; (tables.levels.len() - 1) * width],
            taken: 0,
            words: Box::new(Words { bits: [0; MOST_WORDS], firsts: [0; MOST_WORDS], length: 0 }),
            positions: vec![0; BLOCK + MOST_WIDTH],
        })
    }

    /// Returns the number of products that it added.
    #[inline(always)]
    fn add_block<K: Kernel>(
        &mut self,
        kernel: K,
        high: &[Factors],
        taken: u128,
        alive: &Survivors,
    ) -> usize {
        self.take_rows(taken);
        let sign = taken.count_ones() + u32::from(self.tables.start_is_negative);
        let Survivors { none, at_most_one } = alive;
        let one = Positions::from_vectors(
            kernel,
            #[inline(always)]
            |at| kernel.without(at_most_one.vector(kernel, at), none.vector(kernel, at)),
        );

        kernel.gather(&one, 0, &mut self.words);
        let with_a_zero = kernel.unpack(&mut self.words, &mut self.positions);
        match &self.tables.layout.groups[..] {
            [group] if group[..] == [2] => {
                self.add_terms_with_a_zero::<K, 2>(kernel, high, sign, with_a_zero)
            }
            [group] if group[..] == [3] => {
                self.add_terms_with_a_zero::<K, 3>(kernel, high, sign, with_a_zero)
            }
            _ => self.add_terms_with_a_zero::<K, 0>(kernel, high, sign, with_a_zero),
        }
        kernel.gather(none, 0, &mut self.words);
        let without = kernel.unpack(&mut self.words, &mut self.positions);
        if without > 0 {
            self.add_terms_without_zeros(high, sign, without);
        }
        with_a_zero + without * self.width
    }

    #[inline(always)]
    fn take_rows(&mut self, taken: u128) {
        while self.taken != taken {
            let row = (self.taken ^ taken).trailing_zeros() as usize;
            self.taken ^= 1 << row;
            let sums = &mut self.by_high_row[row * self.width..][..self.width];
            let (running, is_taken) = (&self.running[..self.width], taken >> row & 1 == 1);
            for column in 0..sums.len() {
                match is_taken {
                    true => sums[column].subtract(running[column]),
                    false => sums[column].add(running[column]),
                }
            }
        }
    }

    /// For the first `count` of `self.positions`. A term is negative if `sign + position` is odd.
    /// `VECTORS` is the number of vectors if they form one stack, and otherwise 0.
    #[inline(always)]
    fn add_terms_with_a_zero<K: Kernel, const VECTORS: usize>(
        &mut self,
        kernel: K,
        high: &[Factors],
        sign: u32,
        count: usize,
    ) {
        let (low_sums, groups) = (&self.tables.low_sums[..], &self.tables.layout.groups[..]);
        let (by_half, running) = (&mut self.by_half[..], &mut self.running[..]);
        let (column_at, width) = (&self.column_at[..], self.width);
        let high = if VECTORS > 0 { &high[..VECTORS] } else { high };
        let (first, later) =
            if VECTORS > 0 { (&[VECTORS][..], &[][..]) } else { (&groups[0][..], &groups[1..]) };
        for &position in &self.positions[..count] {
            let low = &low_sums[position as usize * high.len()..][..high.len()];
            let mut term = TermWithAZero { high, low, vector: 0, place: 0 };
            let [a, b, c, d] = term.next_group(kernel, first);
            let mut product = Wrapping::new(a * unit(sign + position)).times(b).times(c).times(d);
            for stacks in later {
                let [a, b, c, d] = term.next_group(kernel, stacks);
                product = product.times(a).times(b).times(c).times(d);
            }
            let column = column_at[term.place];
            let [first, second] = halves(position);
            by_half[first * width + column].add(product);
            by_half[second * width + column].add(product);
            running[column].add(product);
        }
    }

    #[inline(always)]
    fn add_terms_without_zeros(&mut self, high: &[Factors], sign: u32, count: usize) {
        let mut by_column = [[1i16; BUNDLE]; MOST_BUNDLES];
        for (factor, &place) in
            by_column.as_flattened_mut().iter_mut().zip(&self.tables.layout.places)
        {
            *factor = high.as_flattened()[place];
        }
        let by_column = &by_column[..self.width / BUNDLE];
        let long = self.add_short_terms(by_column, sign, count);
        if long > 0 {
            self.add_long_terms(by_column, sign, long);
        }
    }

    /// Leaves the positions of the other terms, and returns their number.
    #[inline(always)]
    fn add_short_terms(&mut self, by_column: &[[i16; BUNDLE]], sign: u32, count: usize) -> usize {
        let by_column = by_column.as_flattened();
        let (width, mut long) = (by_column.len(), 0);
        let (mut factors, mut running) = ([1.0; LARGEST_SIDE], [0; LARGEST_SIDE]);
        let (factors, running) = (&mut factors[..width], &mut running[..width]);
        for index in 0..count {
            let position = self.positions[index];
            let low = &self.low_sums[position as usize * width..][..width];
            let product = multiply_out(by_column, low, factors) * unit(sign + position) as f64;
            if product.abs() >= SHORT {
                self.positions[long] = position;
                long += 1;
                continue;
            }
            let [first, second] = halves(position);
            let (before, after) = self.short_by_half.split_at_mut(second * width);
            add_quotients(product, factors, &mut before[first * width..], after, running);
        }
        for (column, &short) in running.iter().enumerate() {
            self.running[column].add(Wrapping::new(short));
        }
        self.short_blocks += 1;
        if self.short_blocks == BLOCKS_PER_CARRY {
            self.carry_short_terms();
        }
        long
    }

    fn carry_short_terms(&mut self) {
        self.short_blocks = 0;
        for (sum, short) in self.by_half.iter_mut().zip(self.short_by_half.iter_mut()) {
            sum.add(Wrapping::new(std::mem::take(short)));
        }
    }

    #[inline(always)]
    fn add_long_terms(&mut self, by_column: &[[i16; BUNDLE]], sign: u32, count: usize) {
        let bundles = by_column.len();
        let low_sums = self.low_sums.as_chunks::<BUNDLE>().0;
        let by_half = self.by_half.as_chunks_mut::<BUNDLE>().0;
        let running = &mut self.running.as_chunks_mut::<BUNDLE>().0[..bundles];
        let (mut products, mut others) = ([1; MOST_BUNDLES], [[0; BUNDLE]; MOST_BUNDLES]);
        let (products, others) = (&mut products[..bundles], &mut others[..bundles]);
        for &position in &self.positions[..count] {
            let low = &low_sums[position as usize * bundles..][..bundles];
            let [first, second] = halves(position);
            let (before, after) = by_half.split_at_mut(second * bundles);
            let (first, second) =
                (&mut before[first * bundles..][..bundles], &mut after[..bundles]);
            for at in 0..bundles {
                let factors =
                    by_lane(|lane| i64::from(by_column[at][lane] + i16::from(low[at][lane])));
                (products[at], others[at]) = all_and_all_but_one(factors);
            }
            let mut earlier = Wrapping::new(unit(sign + position));
            for at in 0..bundles {
                let mut outside = earlier;
                for &later in &products[at + 1..] {
                    outside = outside.times(later);
                }
                for lane in 0..BUNDLE {
                    let term = outside.times(others[at][lane]);
                    first[at][lane].add(term);
                    second[at][lane].add(term);
                    running[at][lane].add(term);
                }
                earlier = earlier.times(products[at]);
            }
        }
    }

    fn finish(mut self) -> Vec<Wrapping<N>> {
        self.take_rows(0);
        self.carry_short_terms();
        let (n, width) = (self.tables.layout.places.len(), self.width);
        let mut by_low_row = vec![Wrapping::ZERO; n.min(LOW_ROWS) * width];
        for (row, totals) in by_low_row.chunks_mut(width).enumerate() {
            let (half, bit) = match row.checked_sub(HALF) {
                None => (&self.by_half[..width << HALF], row),
                Some(bit) => (&self.by_half[width << HALF..], bit),
            };
            for (_, sums) in half.chunks(width).enumerate().filter(|(set, _)| set >> bit & 1 == 1) {
                totals.iter_mut().zip(sums).for_each(|(total, &sum)| total.add(sum));
            }
        }
        let rows = self.by_high_row.chunks(width).chain(by_low_row.chunks(width));
        rows.flat_map(|sums| &sums[..n]).copied().collect()
    }
}

/// Multiplies out the factors of a term but its one zero, and finds the place of that.
struct TermWithAZero<'a> {
    high: &'a [Factors],
    low: &'a [LowSums],
    vector: usize,
    place: usize,
}

impl TermWithAZero<'_> {
    #[inline(always)]
    fn next_group<K: Kernel>(&mut self, kernel: K, stacks: &[usize]) -> [i64; PARTS] {
        let mut group = kernel.pair_stack(self.next_stack(kernel, stacks[0]));
        for &vectors in &stacks[1..] {
            group = kernel.group(group, kernel.pair_stack(self.next_stack(kernel, vectors)));
        }
        kernel.store(kernel.pair_group(group))
    }

    #[inline(always)]
    fn next_stack<K: Kernel>(&mut self, kernel: K, vectors: usize) -> K::Stack {
        let mut stack = self.next_vector(kernel);
        for _ in 1..vectors {
            stack = kernel.stack(stack, self.next_vector(kernel));
        }
        stack
    }

    #[inline(always)]
    fn next_vector<K: Kernel>(&mut self, kernel: K) -> K::Stack {
        let factors = kernel.factors(&self.high[self.vector], &self.low[self.vector]);
        let (factors, zeros) = kernel.without_zeros(factors);
        let place = self.vector * LANES + zeros.trailing_zeros() as usize / 2;
        self.place = std::hint::select_unpredictable(zeros == 0, self.place, place);
        self.vector += 1;
        factors
    }
}

/// The lists of a position: for its rows in the first half, and in the second. Positions follow a
/// Gray code.
#[inline(always)]
fn halves(position: u32) -> [usize; 2] {
    let rows = (position ^ position >> 1) as usize;
    [rows % (1 << HALF), (1 << HALF) + (rows >> HALF)]
}

/// -1 to the `power`.
#[inline(always)]
fn unit(power: u32) -> i64 {
    1 - 2 * i64::from(power % 2)
}

/// The product of a bundle, and for each factor the product of the others.
#[inline(always)]
fn all_and_all_but_one(factors: [i64; BUNDLE]) -> (i64, [i64; BUNDLE]) {
    let pairs: [i64; 4] = by_lane(|pair| factors[2 * pair] * factors[2 * pair + 1]);
    let halves = [pairs[0] * pairs[1], pairs[2] * pairs[3]];
    let beside_pair: [i64; 4] = by_lane(|pair| pairs[pair ^ 1] * halves[1 - pair / 2]);
    (halves[0] * halves[1], by_lane(|lane| factors[lane ^ 1] * beside_pair[lane / 2]))
}
