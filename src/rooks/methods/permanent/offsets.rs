//! The search for offsets that leave few terms without a zero factor.
//!
//! A column vanishes most often at half its cells. But the column sums rise and fall together, so
//! offsets that are spread out kill more terms between them. A local search finds the spread on a
//! random sample of subsets, 64 to a word. Any offsets give the right sum; poor ones only cost time.

use multiversion::multiversion;

use crate::Stop;
use crate::budget::{Meter, Table};
use crate::grid::BitGrid;
use crate::random::Rng;

/// How far from half a column's cells its offset may lie.
const REACH: usize = 5;
const CHOICES: usize = 2 * REACH + 1;
/// How far one move takes an offset.
const STRIDE: usize = 2;
/// Enough for the sums of the largest planned board.
const SUM_BITS: usize = 9;
/// For each word of the sample and each column: to draw the sample, and for one pass over it.
const DRAW_NANOSECONDS: f64 = 45.0;
const PASS_NANOSECONDS: f64 = 3.0;
const FEWEST_PASSES: usize = 4;
const MOST_PASSES: usize = 600;
const MOST_WORDS: usize = 4096;
/// The number of offsets that are moved at random to leave a local optimum.
const KICK: usize = 4;

/// Half of each column's cells.
pub(super) fn central(board: &BitGrid, meter: &Meter) -> Result<Vec<usize>, Stop> {
    let mut degrees = vec![0; board.columns()];
    let mut ticker = meter.ticker();
    for row in 0..board.rows() {
        ticker.tick(board.columns() as u64)?;
        board.ones_in_row(row).for_each(|column| degrees[column] += 1);
    }
    Ok(degrees.into_iter().map(|degree: usize| degree / 2).collect())
}

/// Searches for about `effort` nanoseconds. No offset exceeds its column's number of cells.
pub(super) fn search(
    board: &BitGrid,
    low_rows: &[usize],
    effort: f64,
    rng: &mut Rng,
    meter: &Meter,
) -> Result<Vec<usize>, Stop> {
    let n = board.rows();
    let columns = board.transposed();
    let effort_per_column = effort / n.max(1) as f64;
    let words = ((effort_per_column / 2.0 / DRAW_NANOSECONDS) as usize).clamp(1, MOST_WORDS);
    let passes = (effort_per_column / 2.0 / PASS_NANOSECONDS / words as f64) as usize;
    let ranges = (0..n).map(|column| {
        let degree = columns.ones_in_row(column).count();
        // A column that misses the low rows prunes the tree, which it does best from the centre.
        let reach = if low_rows.iter().any(|&row| board.get(row, column)) { REACH } else { 0 };
        let lowest = (degree / 2).saturating_sub(reach);
        let highest = (degree.div_ceil(2) + reach).min(degree).min(lowest + CHOICES - 1);
        (lowest, highest)
    });
    let mut sample = Sample::draw(&columns, ranges.collect(), words, rng, meter)?;

    let centre = |&(lowest, highest): &(usize, usize)| (lowest + highest + rng.below(2)) / 2;
    let mut offsets: Vec<usize> = sample.ranges.iter().map(centre).collect();
    let (mut best, mut most_killed) = (offsets.clone(), 0);
    for _ in 0..passes.clamp(FEWEST_PASSES, MOST_PASSES) {
        meter.poll()?;
        let (killed, moved) = sample.improve(&mut offsets);
        if killed > most_killed {
            (best, most_killed) = (offsets.clone(), killed);
        }
        // A sample without survivors has nothing more to tell.
        if killed == words * 64 || n == 0 {
            break;
        }
        if !moved {
            offsets.copy_from_slice(&best);
            for _ in 0..KICK {
                let column = rng.below(n);
                let moves = sample.moves(column, offsets[column]);
                offsets[column] = rng.between(*moves.start(), *moves.end());
            }
        }
    }
    meter.explain(|| {
        let percent = 100.0 * most_killed as f64 / (words * 64) as f64;
        format!("the offsets make {percent:.2}% of {} sampled terms zero", words * 64)
    });
    Ok(best)
}

struct Sample {
    words: usize,
    /// The lowest and highest offset of each column.
    ranges: Vec<(usize, usize)>,
    /// For each column and each offset in its range, the subsets that it kills.
    kills: Table<u64>,
    /// Scratch: for each column, the subsets that the later columns kill.
    killed_later: Table<u64>,
}

impl Sample {
    fn draw(
        columns: &BitGrid,
        ranges: Vec<(usize, usize)>,
        words: usize,
        rng: &mut Rng,
        meter: &Meter,
    ) -> Result<Sample, Stop> {
        let n = columns.rows();
        let mut has_row = meter.table::<u64>(n * words)?;
        has_row.fill_with(|| rng.bits());
        let mut kills = meter.table::<u64>(n * CHOICES * words)?;
        for (column, kills) in kills.chunks_mut(CHOICES * words).enumerate() {
            meter.poll()?;
            let rows: Vec<&[u64]> =
                columns.ones_in_row(column).map(|row| &has_row[row * words..][..words]).collect();
            mark_sums(&rows, ranges[column], words, kills);
        }
        Ok(Sample { words, ranges, kills, killed_later: has_row })
    }

    fn moves(&self, column: usize, offset: usize) -> std::ops::RangeInclusive<usize> {
        let (lowest, highest) = self.ranges[column];
        offset.saturating_sub(STRIDE).max(lowest)..=(offset + STRIDE).min(highest)
    }

    /// Gives each column in turn the offset that kills most of what the others leave. Returns the
    /// number of subsets killed, and whether any offset moved.
    fn improve(&mut self, offsets: &mut [usize]) -> (usize, bool) {
        let words = self.words;
        let kills = |column: usize, offset: usize| {
            &self.kills[(column * CHOICES + offset - self.ranges[column].0) * words..][..words]
        };
        let mut killed = vec![0; words];
        for (column, later) in self.killed_later.chunks_mut(words).enumerate().rev() {
            later.copy_from_slice(&killed);
            unite(&mut killed, kills(column, offsets[column]));
        }
        killed.fill(0);
        let (mut by_others, mut moved) = (vec![0; words], false);
        for (column, offset) in offsets.iter_mut().enumerate() {
            by_others.copy_from_slice(&self.killed_later[column * words..][..words]);
            unite(&mut by_others, &killed);
            let merit = |&other: &usize| {
                (count_outside(kills(column, other), &by_others), other == *offset)
            };
            let best = self.moves(column, *offset).max_by_key(merit).unwrap_or(*offset);
            moved |= best != *offset;
            *offset = best;
            unite(&mut killed, kills(column, best));
        }
        (killed.iter().map(|word| word.count_ones() as usize).sum(), moved)
    }
}

/// Adds up `rows` bit by bit, and marks where the sum has each value of the range.
#[multiversion(targets("x86_64+avx2"))]
fn mark_sums(rows: &[&[u64]], (lowest, highest): (usize, usize), words: usize, marks: &mut [u64]) {
    /// Words at a time, few enough that the planes stay in the first cache.
    const RUN: usize = 128;
    let bits = |value: usize| (usize::BITS - value.leading_zeros()) as usize;
    for start in (0..words).step_by(RUN) {
        let length = RUN.min(words - start);
        let (mut planes, mut carries) = ([[0; RUN]; SUM_BITS], [0; RUN]);
        for (added, row) in rows.iter().enumerate() {
            carries[..length].copy_from_slice(&row[start..][..length]);
            for plane in &mut planes[..bits(added + 1)] {
                for (bit, carry) in plane.iter_mut().zip(&mut carries[..length]) {
                    (*bit, *carry) = (*bit ^ *carry, *bit & *carry);
                }
            }
        }
        for (value, marks) in (lowest..=highest).zip(marks.chunks_mut(words)) {
            let marks = &mut marks[start..][..length];
            marks.fill(u64::MAX);
            for (place, plane) in planes[..bits(rows.len())].iter().enumerate() {
                let flip = if value >> place & 1 == 1 { 0 } else { u64::MAX };
                marks.iter_mut().zip(plane).for_each(|(mark, bit)| *mark &= bit ^ flip);
            }
        }
    }
}

fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

#[multiversion(targets("x86_64+avx2+popcnt"))]
fn count_outside(set: &[u64], other: &[u64]) -> u64 {
    set.iter().zip(other).map(|(word, other)| u64::from((word & !other).count_ones())).sum()
}
