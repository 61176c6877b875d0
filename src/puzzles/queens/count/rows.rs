//! `queen-rows`: counting row by row on bit masks, eight placements at a time and without branches.
//!
//! Idea: a partial placement is the masks of its columns and diagonals, and of the squares still to
//! try in its row. Placements with as many queens and the same row wait in one pool. Each takes its
//! lowest square; the viable children are packed into the next pools, and the parents
//! that have squares left are packed back. The deepest full pool goes first, so pools stay small.
//!
//! A child is viable if enough later rows have a free square, and, where every column needs a
//! queen, every empty column has one. Sound because both are necessary, and because each placement
//! is reached once, by its queens from the top. Cost: a few nanoseconds for each such child.

use bytemuck::cast;

use super::estimate::CostModel;
use super::job::{Job, TaskCounter, TaskPlan};
use crate::Stop;
use crate::base::budget::{Meter, Table, Ticker};
use crate::base::number::sizes::Sizes;
use crate::base::vector::{Vector, WIDTH, vectorised};
use crate::engine::{Cost, Planning, Variant};
use crate::puzzles::queens::model::{BoardShape, Square};

const MOST_COLUMNS: usize = u32::BITS as usize;
/// There is a pool for each row and size, so this bounds their memory.
const MOST_ROWS: usize = 64;
/// A pool is expanded once it holds this many placements.
const BATCH: usize = 256;
/// A pool just short of a batch may receive a whole one, and a vector is written past its end.
const CAPACITY: usize = 2 * BATCH + WIDTH;

/// A placement's masks: the taken columns, the taken falling and rising diagonals as they cross
/// its row, and (at index `OPEN`) the squares of that row that are still to try.
const FIELDS: usize = 4;
const OPEN: usize = 3;
type Pool = [[u32; CAPACITY]; FIELDS];

/// Setting up the pools.
const SETUP_NANOSECONDS: f64 = 5e3;
const COST_MODEL: CostModel = CostModel {
    node_nanoseconds: 1.0,
    square_nanoseconds: 0.0,
    row_nanoseconds: 0.15,
    candidate_row_nanoseconds: 0.5,
    queens_not_placed: 1,
    branches_on_scarcest_line: false,
};

pub(super) fn plan(job: &Job, planning: Planning) -> Result<Option<TaskPlan>, Stop> {
    let BoardShape { rows, columns } = job.board.shape;
    if rows.min(columns) > MOST_COLUMNS || rows.max(columns) > MOST_ROWS {
        return Ok(None);
    }
    let tree_nanoseconds = job.estimate(&COST_MODEL, planning.rival, planning.meter)?;
    let bytes = bytes(job.board.shape, job.sizes) as f64;
    let cost = Cost { nanoseconds: tree_nanoseconds + SETUP_NANOSECONDS, bytes };
    Ok(Some(TaskPlan { cost, tree_nanoseconds, new_counter }))
}

fn new_counter(job: &Job, variant: Variant, meter: &Meter) -> Result<TaskCounter, Stop> {
    let mut counter = RowCounter::new(job.board.shape, job.sizes, meter)?;
    Ok(Box::new(move |board, sizes, counts| {
        let rows = orient(board.shape, &board.squares, variant == Variant::Alternative);
        counter.count(&rows, sizes, counts)
    }))
}

fn bytes(shape: BoardShape, sizes: Sizes) -> usize {
    let spare_rows = shape.rows.max(shape.columns).saturating_sub(sizes.low);
    sizes.high * (spare_rows + 1) * size_of::<Pool>()
}

#[derive(Clone, Copy)]
pub(crate) struct Row {
    /// How far it lies below the first row.
    depth: u32,
    squares: u32,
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
        let rows: Vec<Row> = rows.map(|(depth, squares)| Row { depth, squares }).collect();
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

/// The pools, which one thread uses for many boards.
pub(crate) struct RowCounter {
    /// For each number of queens placed, and each number of rows left empty.
    pools: Table<u32>,
    ticker: Ticker,
}

impl RowCounter {
    pub(crate) fn new(shape: BoardShape, sizes: Sizes, meter: &Meter) -> Result<RowCounter, Stop> {
        let pools = meter.table(bytes(shape, sizes) / size_of::<u32>())?;
        Ok(RowCounter { pools, ticker: meter.ticker() })
    }

    /// Adds the number of placements of each size to `counts`. Below `sizes.low`, some are missed.
    fn count(&mut self, rows: &[Row], sizes: Sizes, counts: &mut [u128]) -> Result<(), Stop> {
        vectorised!(vector => self.count_with(vector, rows, sizes, counts))
    }

    #[inline(always)]
    pub(crate) fn count_with<V: Vector>(
        &mut self,
        vector: V,
        rows: &[Row],
        sizes: Sizes,
        counts: &mut [u128],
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
        let pools: &mut [Pool] = self.pools.as_chunks_mut().0.as_chunks_mut().0;
        let mut lengths = vec![0; most * span];
        for skipped in 0..span {
            for (field, value) in pools[skipped].iter_mut().zip([0, 0, 0, rows[skipped].squares]) {
                field[0] = value;
            }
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
            let expansion = Expansion { vector, ahead: &ahead, needed, required };
            let (pools, next_pools) = pools.split_at_mut(pool + 1);
            let (lengths, next_lengths) = lengths.split_at_mut(pool + 1);
            let parents = (&mut pools[pool], &mut lengths[pool]);
            let children = if placed + 2 < most {
                let next = (&mut next_pools[span - 1..], &mut next_lengths[span - 1..]);
                expansion.expand::<false>(parents, next).0
            } else {
                let (children, grandchildren) =
                    expansion.expand::<true>(parents, (&mut [], &mut []));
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
    fn expand<const IS_LAST: bool>(
        &self,
        (pool, length): (&mut Pool, &mut usize),
        (next_pools, next_lengths): (&mut [Pool], &mut [usize]),
    ) -> (usize, usize) {
        let v = self.vector;
        let (start, end) = (length.saturating_sub(BATCH), *length);
        let (targets, beyond) =
            self.ahead.split_at(self.ahead.len() - self.needed.saturating_sub(1));
        v.write(v.splat(0), &mut pool[OPEN], end);
        let (mut kept, mut grandchildren) = (start, v.splat(0));
        for index in 0..(end - start).div_ceil(WIDTH) {
            let at = start + index * WIDTH;
            let (columns, open) = (v.read(&pool[0], at), v.read(&pool[OPEN], at));
            let (falling, rising) = (v.read(&pool[1], at), v.read(&pool[2], at));
            let queen = v.lowest_bit(open);
            let rest = v.without(open, queen);
            kept += push(v, [columns, falling, rising, rest], v.is_zero(rest), pool, kept);

            // The lanes past the end get every column taken, so nothing comes of them.
            let columns = v.or(v.or(columns, queen), v.is_zero(open));
            let (falling, rising) = (v.or(falling, queen), v.or(rising, queen));
            if IS_LAST {
                for &row in self.ahead {
                    let open = enter(v, [columns, falling, rising], row)[OPEN];
                    grandchildren = v.add(grandchildren, count_ones(v, open));
                }
                continue;
            }
            // `spare` is the number of rows with a free square, less the queens needed.
            let (mut reached, mut spare) =
                (columns, v.splat(beyond.len().wrapping_sub(self.needed) as u32));
            for &row in beyond {
                let open = enter(v, [columns, falling, rising], row)[OPEN];
                (reached, spare) = (v.or(reached, open), v.add(spare, v.is_zero(open)));
            }
            for target in (0..targets.len()).rev() {
                let child = enter(v, [columns, falling, rising], targets[target]);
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
        (end - start, cast::<_, [u32; WIDTH]>(grandchildren).iter().sum::<u32>() as usize)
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
fn push<V: Vector>(
    v: V,
    fields: [V::Lanes; FIELDS],
    is_dead: V::Lanes,
    pool: &mut Pool,
    at: usize,
) -> usize {
    let (packing, alive) = v.packing_without(is_dead);
    for field in 0..FIELDS {
        v.write(v.pack(fields[field], packing), &mut pool[field], at);
    }
    alive
}

/// Adds neighbouring bits, then pairs, and so on.
#[inline(always)]
fn count_ones<V: Vector>(v: V, mut sums: V::Lanes) -> V::Lanes {
    for (places, mask) in [(1, 0x5555_5555), (2, 0x3333_3333), (4, 0x0f0f_0f0f)] {
        let upper = v.shift_right(sums, v.splat(places));
        sums = v.add(v.and(sums, v.splat(mask)), v.and(upper, v.splat(mask)));
    }
    sums = v.add(sums, v.shift_right(sums, v.splat(8)));
    v.and(v.add(sums, v.shift_right(sums, v.splat(16))), v.splat(0xff))
}
