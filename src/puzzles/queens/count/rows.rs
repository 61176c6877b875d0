//! `queen-rows`: counting row by row on bit masks, a vector of placements at a time and without branches.
//!
//! Idea: a partial placement is the masks of its columns and diagonals, and of the squares still to
//! try in its row. Placements with as many queens and the same row wait in one pool. Each takes its
//! lowest square; the viable children are packed into the next pools, and the parents
//! that have squares left are packed back. The deepest full pool goes first, so pools stay small.
//!
//! A child is viable if enough later rows have a free square, and, where every column needs a
//! queen, every empty column has one. Sound because both are necessary, and because each placement
//! is reached once, by its queens from the top. Cost: a few nanoseconds for each such child.

use bytemuck::cast_slice;

use crate::Stop;
use crate::base::budget::{Meter, Table, Ticker};
use crate::base::grid::ones;
use crate::base::number::sizes::Sizes;
use crate::base::vector::{MOST_WIDTH, Vector};
use crate::puzzles::queens::model::{BoardShape, Square};

pub(super) const MOST_COLUMNS: usize = u32::BITS as usize;
/// There is a pool for each row and size, so this bounds their memory.
pub(super) const MOST_ROWS: usize = 64;
/// A pool is expanded once it holds this many placements.
const BATCH: usize = 256;
/// A pool just short of a batch may receive a whole one, and a vector is written past its end.
const CAPACITY: usize = 2 * BATCH + MOST_WIDTH;

/// A placement's masks: the taken columns, the taken falling and rising diagonals as they cross
/// its row, and (at index `OPEN`) the squares of that row that are still to try.
pub(crate) const FIELDS: usize = 4;
const OPEN: usize = 3;
type Pool<const F: usize> = [[u32; CAPACITY]; F];

/// To record its queens, a placement also has the complete placements found below it so far...
pub(super) const FOUND: usize = FIELDS;
/// ...and for each bit of a row's index, the columns whose queen stands in a row with that bit.
pub(super) const FIRST_PLANE: usize = FOUND + 1;

/// For a number of rows that is a power of two.
pub(crate) const fn fields_to_record(rows: usize) -> usize {
    FIRST_PLANE + rows.ilog2() as usize
}

/// What is told about the queens of the complete placements. Rows are known by their index.
pub(crate) trait Recorder {
    /// If not, it is told nothing, and a placement needs no more than [`FIELDS`].
    const IS_ON: bool;

    /// Each of the `squares` completes a placement.
    fn last_queens<V: Vector>(&mut self, _: V, _row: usize, _squares: V::Lanes) {}

    /// Each lane's queen is the last but one of so many `placements`.
    fn queens(&mut self, _row: usize, _queens: &[u32], _placements: &[u32]) {}

    /// The placements in a set of `lanes`, which lack two queens, have no child left.
    fn finished<V: Vector>(&mut self, _fields: &[V::Lanes], _lanes: u32) {}
}

impl Recorder for () {
    const IS_ON: bool = false;
}

pub(super) fn bytes<const F: usize>(shape: BoardShape, sizes: Sizes) -> usize {
    let spare_rows = shape.rows.max(shape.columns).saturating_sub(sizes.low);
    sizes.high * (spare_rows + 1) * size_of::<Pool<F>>()
}

#[derive(Clone, Copy)]
pub(crate) struct Row {
    /// How far it lies below the first row.
    depth: u32,
    squares: u32,
    /// The row of the board that it is, or the column if `is_transposed`.
    line: u8,
    is_transposed: bool,
}

impl Row {
    /// Each square's bit, and its place on the board.
    pub(super) fn squares(self) -> impl Iterator<Item = (usize, Square)> {
        ones(self.squares.into()).map(move |bit| {
            let square = Square::new(self.line.into(), bit);
            (bit, if self.is_transposed { square.transposed() } else { square })
        })
    }
}

/// The rows that are not empty, seen from the side where the search should be smallest, or if
/// `is_reversed` from the opposite side. The board must fit.
pub(crate) fn orient(shape: BoardShape, squares: &[Square], is_reversed: bool) -> Vec<Row> {
    let sides = [(false, shape.columns), (true, shape.rows)].into_iter();
    let views = sides.filter(|&(_, width)| width <= MOST_COLUMNS).flat_map(|(is_transposed, _)| {
        let mut masks = [0u32; MOST_ROWS];
        for &square in squares {
            let square = if is_transposed { square.transposed() } else { square };
            masks[square.row as usize] |= 1 << square.column;
        }
        let rows = (0..).zip(masks).filter(|&(_, squares)| squares != 0);
        let row =
            |(line, squares): (u8, _)| Row { depth: line.into(), squares, line, is_transposed };
        let rows: Vec<Row> = rows.map(row).collect();
        [reversed(&rows), rows]
    });
    // Few rows matter most, and then few squares in the first ones.
    let breadth = |rows: &Vec<Row>| {
        let first_half = rows.iter().take(rows.len() / 2).map(|row| row.squares.count_ones());
        (rows.len(), first_half.map(f64::from).product::<f64>().to_bits())
    };
    let best = views.min_by_key(breadth).unwrap_or_default();
    if is_reversed { reversed(&best) } else { best }
}

fn reversed(rows: &[Row]) -> Vec<Row> {
    rows.iter().rev().map(|row| Row { depth: MOST_ROWS as u32 - row.depth, ..*row }).collect()
}

/// The pools, which one thread uses for many boards. A placement has `F` fields.
pub(crate) struct RowCounter<const F: usize> {
    /// For each number of queens placed, and each number of rows left empty.
    pools: Table<u32>,
    ticker: Ticker,
}

impl<const F: usize> RowCounter<F> {
    pub(crate) fn new(shape: BoardShape, sizes: Sizes, meter: &Meter) -> Result<Self, Stop> {
        let pools = meter.padded_table(bytes::<F>(shape, sizes) / size_of::<u32>())?;
        Ok(RowCounter { pools, ticker: meter.ticker() })
    }

    /// Adds the number of placements of each size to `counts`. Below `sizes.low`, some are missed.
    /// The `recorder` is told about those of the highest size.
    #[inline(always)]
    pub(crate) fn count_with<V: Vector, R: Recorder + ?Sized>(
        &mut self,
        vector: V,
        rows: &[Row],
        sizes: Sizes,
        counts: &mut [u128],
        recorder: &mut R,
    ) -> Result<(), Stop> {
        counts[0] += 1;
        let columns = rows.iter().fold(0, |columns, row| columns | row.squares);
        let most = sizes.high.min(rows.len()).min(columns.count_ones() as usize);
        if most < sizes.low.max(1) {
            return Ok(());
        }
        let required = if sizes.low == columns.count_ones() as usize { columns } else { 0 };
        // The pools for each number of queens: one for each number of rows that may be skipped.
        let span = rows.len() + 1 - sizes.low.max(1);
        let pools: &mut [Pool<F>] = self.pools.aligned().as_chunks_mut().0.as_chunks_mut().0;
        let mut lengths = vec![0; most * span];
        for skipped in 0..span {
            pools[skipped].iter_mut().for_each(|field| field[0] = 0);
            pools[skipped][OPEN][0] = rows[skipped].squares;
            lengths[skipped] = 1;
        }

        // All pools with fewer than `drained` queens are empty for good.
        let (mut placed, mut drained, mut ahead) = (0, 0, Vec::new());
        while drained < most {
            let enough = if placed == drained { 1 } else { BATCH };
            let Some(skipped) = lengths[placed * span..][..span].iter().position(|&l| l >= enough)
            else {
                (placed, drained) = if placed == drained {
                    (placed + 1, placed + 1)
                } else {
                    (placed - 1, drained)
                };
                continue;
            };
            let (pool, row) = (placed * span + skipped, placed + skipped);
            let later_rows = if placed + 1 < most { &rows[row + 1..] } else { &[] };
            ahead.clear();
            for later in later_rows {
                ahead.push([
                    vector.splat(later.depth - rows[row].depth),
                    vector.splat(later.squares),
                ]);
            }
            let needed = sizes.low.saturating_sub(placed + 1);
            let expansion = Expansion { vector, row, ahead: &ahead, needed, required };
            let (pools, next_pools) = pools.split_at_mut(pool + 1);
            let (lengths, next_lengths) = lengths.split_at_mut(pool + 1);
            let parents = (&mut pools[pool], &mut lengths[pool]);
            let children = if placed + 2 < most {
                let next = (&mut next_pools[span - 1..], &mut next_lengths[span - 1..]);
                expansion.expand::<false, F, R>(parents, next, recorder).0
            } else {
                let (children, grandchildren) =
                    expansion.expand::<true, F, R>(parents, (&mut [], &mut []), recorder);
                counts[most] += grandchildren as u128;
                children
            };
            counts[placed + 1] += children as u128;
            self.ticker.tick(50 + 2 * children as u64)?;
            placed += usize::from(placed + 2 < most);
        }
        Ok(())
    }
}

/// What a batch of placements in one pool have in common.
struct Expansion<'a, V: Vector> {
    vector: V,
    /// The index of their row.
    row: usize,
    /// For each later row, its depth below this one and its squares, in every lane.
    ahead: &'a [[V::Lanes; 2]],
    /// The queens that must follow the one in this row.
    needed: usize,
    /// The columns that must get a queen.
    required: u32,
}

impl<V: Vector> Expansion<'_, V> {
    /// Gives up to a batch of parents one child each. `next` has a pool for each row ahead; if
    /// `IS_LAST`, the grandchildren are only counted. Returns the children and those grandchildren.
    #[inline(always)]
    fn expand<const IS_LAST: bool, const F: usize, R: Recorder + ?Sized>(
        &self,
        (pool, length): (&mut Pool<F>, &mut usize),
        (next_pools, next_lengths): (&mut [Pool<F>], &mut [usize]),
        recorder: &mut R,
    ) -> (usize, usize) {
        let v = self.vector;
        // From a cache line on, so that no vector is read from two.
        let (start, end) = (length.saturating_sub(BATCH).next_multiple_of(MOST_WIDTH), *length);
        let (targets, beyond) =
            self.ahead.split_at(self.ahead.len() - self.needed.saturating_sub(1));
        v.write(v.splat(0), &mut pool[OPEN], end);
        let (mut kept, mut grandchildren) = (start, v.splat(0));
        for index in 0..(end - start).div_ceil(V::WIDTH) {
            let at = start + index * V::WIDTH;
            let mut parent = [v.splat(0); F];
            for field in 0..F {
                parent[field] = v.read(&pool[field], at);
            }
            let (open, queen) = (parent[OPEN], v.lowest_bit(parent[OPEN]));
            parent[OPEN] = v.without(open, queen);

            // The lanes past the end get every column taken, so nothing comes of them.
            let columns = v.or(v.or(parent[0], queen), v.is_zero(open));
            let (falling, rising) = (v.or(parent[1], queen), v.or(parent[2], queen));
            if IS_LAST {
                let mut found = v.splat(0);
                for (index, &row) in (self.row + 1..).zip(self.ahead) {
                    let open = enter(v, [columns, falling, rising], row)[OPEN];
                    found = v.add(found, v.count_ones(open));
                    recorder.last_queens(v, index, open);
                }
                grandchildren = v.add(grandchildren, found);
                if R::IS_ON {
                    recorder.queens(self.row, cast_slice(&[queen]), cast_slice(&[found]));
                    parent[FOUND] = v.without(v.add(parent[FOUND], found), v.is_zero(open));
                    let finished = v.without(v.is_zero(parent[OPEN]), v.is_zero(parent[FOUND]));
                    let fields = parent;
                    recorder.finished::<V>(&fields, v.top_bits(finished));
                }
            }
            kept += push(v, parent, v.is_zero(parent[OPEN]), pool, kept);
            if IS_LAST {
                continue;
            }
            let mut child = parent;
            for (bit, plane) in child.iter_mut().skip(FIRST_PLANE).enumerate() {
                *plane = v.or(*plane, if self.row >> bit & 1 == 1 { queen } else { *plane });
            }
            // `spare` is the number of rows with a free square, less the queens needed.
            let (mut reached, mut spare) =
                (columns, v.splat(beyond.len().wrapping_sub(self.needed) as u32));
            for &row in beyond {
                let open = enter(v, [columns, falling, rising], row)[OPEN];
                (reached, spare) = (v.or(reached, open), v.add(spare, v.is_zero(open)));
            }
            for target in (0..targets.len()).rev() {
                [child[0], child[1], child[2], child[OPEN]] =
                    enter(v, [columns, falling, rising], targets[target]);
                let is_blocked = v.is_zero(child[OPEN]);
                reached = v.or(reached, child[OPEN]);
                spare = v.add(v.add(spare, v.splat(1)), is_blocked);
                let is_covered = v.is_zero(v.without(v.splat(self.required), reached));
                // Only the top bit counts, which `spare` has if it is negative.
                let is_dead =
                    v.or(v.or(is_blocked, spare), v.without(v.splat(u32::MAX), is_covered));
                let length = &mut next_lengths[target];
                *length += push(v, child, is_dead, &mut next_pools[target], *length);
            }
        }
        *length = kept;
        (end - start, cast_slice::<_, u32>(&[grandchildren]).iter().sum::<u32>() as usize)
    }
}

/// The fields of a placement once it has moved down to a later row.
#[inline(always)]
fn enter<V: Vector>(
    v: V,
    [columns, falling, rising]: [V::Lanes; 3],
    [depth, squares]: [V::Lanes; 2],
) -> [V::Lanes; FIELDS] {
    let (falling, rising) = (v.shift_left(falling, depth), v.shift_right(rising, depth));
    let open = v.without(squares, v.or(columns, v.or(falling, rising)));
    [columns, falling, rising, open]
}

/// Writes the lanes that are not dead at `at`, and returns their number.
#[inline(always)]
fn push<V: Vector, const F: usize>(
    v: V,
    fields: [V::Lanes; F],
    is_dead: V::Lanes,
    pool: &mut Pool<F>,
    at: usize,
) -> usize {
    let (selection, alive) = v.select_without(is_dead);
    for field in 0..F {
        v.write(v.compress(fields[field], selection), &mut pool[field], at);
    }
    alive
}
