//! The tree that lays every piece itself, on a board of any size, turned or not.
//!
//! A joint is *open* while just one of its two pieces is down. Each open joint has a slot in a set
//! of bits, and gives it up when it closes. The future depends only on those bits and on the pieces
//! left, whatever the order of the places. A step costs a few operations, and the tables 24 bytes a
//! place.

use dashu_int::UBig;

use super::tree::{JointPattern, JointPatterns, SearchTree, StateKey, WITH_JOINT};
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Ticker};
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::{CLASSES, KINDS, Kind, opposite};
use crate::puzzles::jigsaw::reduce::view::View;

/// The nanoseconds to assign the slots of one place.
const WORK_PER_PLACE: u64 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlaceOrder {
    Rows,
    /// Clockwise round the border, then the inside row by row.
    BorderFirst,
    /// The inside first, which pays where few kinds make it rigid.
    BorderLast,
}

impl PlaceOrder {
    /// Every place once. Only `Rows` takes a board without an inside.
    fn places(self, rows: usize, cols: usize) -> Box<dyn Iterator<Item = (usize, usize)>> {
        let within = |margin: usize| {
            (margin..rows - margin)
                .flat_map(move |row| (margin..cols - margin).map(move |col| (row, col)))
        };
        let border = (0..cols - 1)
            .map(|col| (0, col))
            .chain((0..rows - 1).map(move |row| (row, cols - 1)))
            .chain((1..cols).rev().map(move |col| (rows - 1, col)))
            .chain((1..rows).rev().map(|row| (row, 0)));
        match self {
            PlaceOrder::Rows => Box::new(within(0)),
            PlaceOrder::BorderFirst => Box::new(border.chain(within(1))),
            PlaceOrder::BorderLast => Box::new(within(1).chain(border)),
        }
    }
}

#[derive(Clone, Copy)]
struct PlaceSlots {
    /// By side. A flat side has the joint 0, so its slot does not matter.
    slots: [u32; 4],
    flats: u8,
    /// The sides whose joints are open before this step.
    known: u8,
}

pub(super) struct WholeTree {
    view: View,
    order: PlaceOrder,
    rows: usize,
    cols: usize,
    /// The ways in which a piece may lie: 1 or 4.
    poses: usize,
    steps: Buffer<PlaceSlots>,
    open: Vec<u64>,
    /// By kind: the number of its class among those of the heap.
    digits: [u8; KINDS],
    /// By digit.
    counts: [u32; CLASSES],
    /// By flats.
    at_hand: [JointPatterns; 16],
    /// The pieces laid, as a number with a digit for each class.
    used: u128,
    digit_values: [u128; CLASSES],
    keys_fit: bool,
}

impl WholeTree {
    /// The heap has passed the cheap proofs, so each of its classes has a place.
    pub(super) fn new(
        heap: &Heap,
        view: View,
        order: PlaceOrder,
        meter: &Meter,
    ) -> Result<WholeTree, Stop> {
        let heap = view.heap(heap);
        let (steps, slots) = assign_slots(&heap, order, meter)?;
        let mut board = WholeTree {
            view,
            order,
            rows: heap.rows,
            cols: heap.cols,
            poses: if heap.turn { 4 } else { 1 },
            steps,
            open: vec![0; slots.div_ceil(64).max(1) as usize],
            digits: [0; KINDS],
            counts: [0; CLASSES],
            at_hand: [0; 16],
            used: 0,
            digit_values: [0; CLASSES],
            keys_fit: false,
        };
        let mut stocks = 1u128;
        for (digit, (class, count)) in heap.classes().enumerate() {
            let mut kind = class;
            for _ in 0..board.poses {
                board.digits[kind.index()] = digit as u8;
                kind = kind.turned();
            }
            board.counts[digit] = count;
            board.digit_values[digit] = stocks;
            stocks = stocks.saturating_mul(u128::from(count) + 1);
            board.set_at_hand(class, true);
        }
        board.keys_fit = stocks < u128::MAX && slots <= u64::BITS;
        Ok(board)
    }

    #[inline]
    fn kind(&self, step: usize, pattern: JointPattern) -> Kind {
        Kind::new(self.steps[step].flats, pattern)
    }

    #[inline]
    fn digit(&self, kind: Kind) -> usize {
        usize::from(self.digits[kind.index()]) % CLASSES
    }

    #[inline]
    fn set_at_hand(&mut self, mut kind: Kind, at_hand: bool) {
        for _ in 0..self.poses {
            let patterns = &mut self.at_hand[usize::from(kind.flats())];
            *patterns =
                *patterns & !(1 << kind.bits()) | JointPatterns::from(at_hand) << kind.bits();
            kind = kind.turned();
        }
    }

    /// Closes the piece's known joints and opens the others, or undoes that.
    #[inline]
    fn toggle_joints(&mut self, step: usize, pattern: JointPattern) {
        for (side, slot) in self.steps[step].slots.into_iter().enumerate() {
            self.open[slot as usize / 64] ^= u64::from(pattern >> side & 1) << (slot % 64);
        }
    }
}

/// The steps, and the number of slots that they use.
fn assign_slots(
    heap: &Heap,
    order: PlaceOrder,
    meter: &Meter,
) -> Result<(Buffer<PlaceSlots>, u32), Stop> {
    let (mut steps, mut ticker) = (meter.buffer::<PlaceSlots>(), meter.ticker());
    steps.reserve(heap.cells())?;
    // Counted from 1, so that 0 is a place that is still empty.
    let mut step_at = meter.table::<u32>(heap.cells())?;
    let (mut slots, mut free) = (0, Vec::new());
    for (row, col) in order.places(heap.rows, heap.cols) {
        ticker.tick(WORK_PER_PLACE)?;
        let place = row * heap.cols + col;
        let neighbours =
            [place.wrapping_sub(heap.cols), place + 1, place + heap.cols, place.wrapping_sub(1)];
        let mut step = PlaceSlots { slots: [0; 4], flats: heap.flats_at(row, col), known: 0 };
        for side in 0..4 {
            if step.flats >> side & 1 == 0 && step_at[neighbours[side]] > 0 {
                step.known |= 1 << side;
                step.slots[side] =
                    steps[step_at[neighbours[side]] as usize - 1].slots[opposite(side)];
                free.push(step.slots[side]);
            }
        }
        for side in 0..4 {
            if (step.flats | step.known) >> side & 1 == 0 {
                step.slots[side] = free.pop().unwrap_or(slots);
                slots = slots.max(step.slots[side] + 1);
            }
        }
        steps.push(step)?;
        step_at[place] = steps.len() as u32;
    }
    Ok((steps, slots))
}

impl SearchTree for WholeTree {
    const WORK_PER_NODE: u64 = 40;

    #[inline]
    fn steps(&self) -> usize {
        self.steps.len()
    }

    #[inline]
    fn options(&mut self, step: usize, _: &mut Ticker) -> Result<JointPatterns, Stop> {
        let PlaceSlots { slots, flats, known } = self.steps[step];
        let mut options = self.at_hand[usize::from(flats & 15)];
        for (side, slot) in slots.into_iter().enumerate() {
            let joint = self.open[slot as usize / 64] >> (slot % 64) & 1;
            options &= if known >> side & 1 == 1 { WITH_JOINT[side][joint as usize] } else { !0 };
        }
        Ok(options)
    }

    #[inline]
    fn pieces_left(&self, step: usize, pattern: JointPattern) -> u32 {
        self.counts[self.digit(self.kind(step, pattern))]
    }

    #[inline]
    fn place(&mut self, step: usize, pattern: JointPattern) {
        let kind = self.kind(step, pattern);
        let digit = self.digit(kind);
        self.counts[digit] -= 1;
        if self.counts[digit] == 0 {
            self.set_at_hand(kind, false);
        }
        self.used = self.used.wrapping_add(self.digit_values[digit]);
        self.toggle_joints(step, pattern);
    }

    #[inline]
    fn lift(&mut self, step: usize, pattern: JointPattern) {
        let kind = self.kind(step, pattern);
        let digit = self.digit(kind);
        if self.counts[digit] == 0 {
            self.set_at_hand(kind, true);
        }
        self.counts[digit] += 1;
        self.used = self.used.wrapping_sub(self.digit_values[digit]);
        self.toggle_joints(step, pattern);
    }

    #[inline]
    fn key(&self, _step: usize) -> Option<StateKey> {
        self.keys_fit.then(|| [self.used as u64, (self.used >> 64) as u64, self.open[0]])
    }

    fn path_to(&self, arrangement: &[Kind]) -> Vec<JointPattern> {
        let places = self.order.places(self.rows, self.cols);
        places.map(|(row, col)| self.view.read(arrangement, row, col).bits()).collect()
    }

    fn lay(&self, path: impl Iterator<Item = JointPattern>, _completion: UBig, out: &mut [Kind]) {
        let places = self.order.places(self.rows, self.cols);
        for (step, ((row, col), pattern)) in places.zip(path).enumerate() {
            self.view.write(out, row, col, self.kind(step, pattern));
        }
    }
}
