//! The lines that the search decides, their choices, and what each choice rules out.

use std::ops::BitAnd;

use bytemuck::Pod;

use crate::Stop;
use crate::base::budget::{Meter, Table};
use crate::puzzles::queens::incidence::Incidence;
use crate::puzzles::queens::model::{DIRECTIONS, Square};

/// A line's number fits in this many bits.
pub(super) const LINE_BITS: u32 = 9;
/// Building the table takes time by the square of this.
const MOST_SQUARES: usize = 2048;
/// A direction is decided too if it has at most this many lines more than the one with the fewest.
const MOST_EXTRA_LINES: usize = 2;
/// Masks are worked on in blocks of this many.
pub(super) const BLOCK: usize = 16;
/// The lowest bit of a mask says that its line is undecided. Each further bit is a choice.
pub(super) const UNDECIDED: u64 = 1;

/// The choices that one line has left.
pub(crate) trait Mask: Pod + BitAnd<Output = Self> + Into<u64> + Send + Sync {
    fn from_low_bits(bits: u64) -> Self;
    fn ones(self) -> u16;
}

macro_rules! impl_mask {
    ($($word:ty),*) => {$(
        impl Mask for $word {
            #[inline(always)]
            fn from_low_bits(bits: u64) -> Self {
                bits as $word
            }

            #[inline(always)]
            fn ones(self) -> u16 {
                self.count_ones() as u16
            }
        }
    )*};
}
impl_mask!(u16, u32, u64);

/// The directions whose lines the search decides.
fn directions(board: &Incidence) -> impl Iterator<Item = usize> {
    let most = board.fewest_lines() + MOST_EXTRA_LINES;
    (0..DIRECTIONS).filter(move |&direction| board.lines_of(direction).len() <= most)
}

/// How many bits a mask must have. `None` if the method does not apply.
pub(crate) fn mask_bits(board: &Incidence, k: usize) -> Option<u32> {
    let (mut lines, mut bits) = (0, 0);
    for own in directions(board).map(|direction| board.lines_of(direction)) {
        let may_stay_empty = own.len().checked_sub(k)? > 0;
        lines += own.len();
        bits = bits.max(board.lengths[own].iter().max()? + u32::from(may_stay_empty) + 1);
    }
    (lines <= 1 << LINE_BITS && board.squares.len() <= MOST_SQUARES && bits <= u64::BITS)
        .then_some(bits)
}

/// For each direction, how many more of its lines may stay empty.
pub(super) type Spares = [u16; DIRECTIONS];

/// A row has a mask for each line. A *choice* is the number of the row that it leaves: one for each
/// square, then one for each direction's last empty line. Two more rows follow:
/// [`everything`](Self::everything) and [`start`](Self::start).
pub(super) struct MaskTable<'a, M: Mask> {
    pub(super) squares: &'a [Square],
    pub(super) k: usize,
    pub(super) spares: Spares,
    /// The masks in a row: the lines, and padding to whole blocks.
    pub(super) width: usize,
    /// By line and bit.
    choices: Table<u16>,
    rows: Table<M>,
}

impl<'a, M: Mask> MaskTable<'a, M> {
    const BITS: usize = 8 * size_of::<M>();

    pub(super) fn new(board: &'a Incidence, k: usize, meter: &Meter) -> Result<Self, Stop> {
        let (squares, mut spares) = (&board.squares[..], [0; DIRECTIONS]);
        let lines: usize = directions(board).map(|direction| board.lines_of(direction).len()).sum();
        let width = lines.next_multiple_of(BLOCK);
        let mut choices = meter.table::<u16>(width * Self::BITS)?;
        let mut start = vec![0; width];
        start[..lines].fill(UNDECIDED);
        // For each choice, the lines that have it, and its bit there.
        let mut places = vec![Vec::new(); squares.len() + DIRECTIONS];
        let mut offer = |line: usize, choice: usize| {
            let bit = start[line].trailing_ones() as usize;
            start[line] |= 1 << bit;
            choices[line * Self::BITS + bit] = choice as u16;
            places[choice].push((line, 1u64 << bit));
        };
        // A line tries the squares with the fewest attackers first, and staying empty last.
        let crowd = |&square: &usize| board.lines[square].map(|line| board.lengths[line as usize]);
        let mut order: Vec<usize> = (0..squares.len()).collect();
        order.sort_by_key(|square| crowd(square).iter().sum::<u32>());
        let mut first = 0;
        for direction in directions(board) {
            let own = board.lines_of(direction);
            for &square in &order {
                offer(first + board.lines[square][direction] as usize - own.start, square);
            }
            spares[direction] = (own.len() - k) as u16;
            if spares[direction] > 0 {
                (first..first + own.len()).for_each(|line| offer(line, squares.len() + direction));
            }
            first += own.len();
        }

        let (mut rows, mut ticker) = (meter.table((places.len() + 2) * width)?, meter.ticker());
        rows.fill(M::from_low_bits(u64::MAX));
        for (choice, row) in rows.chunks_exact_mut(width).take(places.len()).enumerate() {
            ticker.tick(squares.len() as u64)?;
            let mut clear =
                |line: usize, bits: u64| row[line] = row[line] & M::from_low_bits(!bits);
            let Some(queen) = squares.get(choice) else {
                places[choice].iter().for_each(|&(line, bit)| clear(line, bit));
                continue;
            };
            for (_, places) in
                squares.iter().zip(&places).filter(|(other, _)| queen.attacks(**other))
            {
                places.iter().for_each(|&(line, bit)| clear(line, bit));
            }
            places[choice].iter().for_each(|&(line, _)| clear(line, u64::MAX));
        }
        let last = &mut rows[(places.len() + 1) * width..];
        last.iter_mut().zip(start).for_each(|(mask, bits)| *mask = M::from_low_bits(bits));
        Ok(MaskTable { squares, k, spares, width, choices, rows })
    }

    /// The choice of the lowest of `bits` on `line`.
    #[inline(always)]
    pub(super) fn choice(&self, line: usize, bits: u64) -> usize {
        self.choices[line * Self::BITS + bits.trailing_zeros() as usize].into()
    }

    #[inline(always)]
    pub(super) fn left_by(&self, choice: usize) -> &[M] {
        &self.rows[choice * self.width..][..self.width]
    }

    /// The row that rules out nothing.
    #[inline(always)]
    pub(super) fn everything(&self) -> &[M] {
        self.left_by(self.squares.len() + DIRECTIONS)
    }

    /// The masks before any choice.
    pub(super) fn start(&self) -> &[M] {
        self.left_by(self.squares.len() + DIRECTIONS + 1)
    }
}
