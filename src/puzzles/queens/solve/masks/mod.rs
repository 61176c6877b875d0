//! `queen-masks`: backtracking with unit propagation, for boards of up to 2,048 squares on which
//! nearly every line of some direction must get a queen.
//!
//! Idea: each such line has a bit mask of the choices that it has left: its free squares, and
//! staying empty while its direction has lines to spare. A choice is made on all lines at once, by
//! one vector AND with a row of a [table], and the same pass finds the line with the fewest
//! choices. With none the search backtracks, and a single one is made at once. Otherwise it
//! branches on a line that has few choices and has often run out of them (dom/wdeg).
//!
//! Sound because the choices of a line leave nothing out. A choice costs a pass over the masks.

mod table;

use std::sync::Arc;

use table::{BLOCK, LINE_BITS, MaskTable, Spares, UNDECIDED};
pub(super) use table::{Mask, mask_bits};

use super::subtrees::{Outcome, Subtree};
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Ticker};
use crate::base::vector::vectorised;
use crate::puzzles::queens::incidence::Incidence;
use crate::puzzles::queens::model::Square;

pub(super) const NAME: &str = "queen-masks";
const LINE_MASK: usize = (1 << LINE_BITS) - 1;
/// After so many branchings, the failures so far count half.
const HALF_LIFE: u32 = 512;

/// A line that the search has branched on.
#[derive(Clone, Copy)]
struct Frame {
    line: usize,
    untried: u64,
    spares: Spares,
    placed: usize,
}

/// Where unit propagation has ended.
enum Fixpoint {
    Failed { line: usize },
    Open,
    AllDecided,
}

pub(super) struct MaskSearch<'a, M: Mask> {
    table: Arc<MaskTable<'a, M>>,
    frames: Vec<Frame>,
    /// A row of masks for each frame, and the row that is being worked on.
    masks: Buffer<M>,
    queens: Vec<Square>,
    /// For each line, one more than the times that it lately ran out of choices.
    failures: Vec<f32>,
    branchings: u32,
    ticker: Ticker,
}

impl<'a, M: Mask> MaskSearch<'a, M> {
    /// `M` has [`mask_bits`] at least.
    pub(super) fn new(board: &'a Incidence, k: usize, meter: &Meter) -> Result<Self, Stop> {
        let table = Arc::new(MaskTable::<M>::new(board, k, meter)?);
        let (start, failures) = (table.start(), vec![1.0; table.width]);
        let line = most_urgent(start, &failures);
        let untried = start[line].into() & !UNDECIDED;
        let frame = Frame { line, untried, spares: table.spares, placed: 0 };
        MaskSearch::at(&table, frame, start, &[], failures, meter)
    }

    fn at(
        table: &Arc<MaskTable<'a, M>>,
        frame: Frame,
        start: &[M],
        queens: &[Square],
        failures: Vec<f32>,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let (mut masks, ticker) = (meter.buffer(), meter.ticker());
        masks.extend_from_slice(start)?;
        let (table, frames, queens) = (table.clone(), vec![frame], queens.to_vec());
        Ok(MaskSearch { table, frames, masks, queens, failures, branchings: 0, ticker })
    }

    #[inline(always)]
    fn search(&mut self, until: u64) -> Result<Outcome, Stop> {
        let width = self.table.width;
        while let Some(frame) = self.frames.last_mut() {
            let Frame { line, untried, mut spares, placed } = *frame;
            if untried == 0 {
                self.frames.pop();
                continue;
            }
            frame.untried &= untried - 1;
            self.queens.truncate(placed);
            let own = self.frames.len() * width;
            if self.masks.len() == own {
                self.masks.resize(own + width, M::zeroed())?;
            }
            self.masks.copy_within(own - width..own, own);
            match self.propagate(own, line, untried, &mut spares)? {
                Fixpoint::Failed { line } => self.failures[line] += 1.0,
                Fixpoint::Open => self.branch(own, spares),
                Fixpoint::AllDecided => {
                    return Ok(Outcome::Found(self.queens[..self.table.k].to_vec()));
                }
            }
            if self.work() >= until {
                return Ok(Outcome::Paused);
            }
        }
        Ok(Outcome::Exhausted)
    }

    /// On the row at `own`, makes the lowest choice of `bits` on `line`, and all that it forces.
    #[inline(always)]
    fn propagate(
        &mut self,
        own: usize,
        mut line: usize,
        mut bits: u64,
        spares: &mut Spares,
    ) -> Result<Fixpoint, Stop> {
        let table = &*self.table;
        let masks = &mut self.masks[own..][..table.width];
        let work = 15 + size_of_val(masks) as u64 / 16;
        loop {
            self.ticker.tick(work)?;
            let choice = table.choice(line, bits);
            let mut left = table.left_by(choice);
            if let Some(&queen) = table.squares.get(choice) {
                self.queens.push(queen);
            } else {
                masks[line] = M::zeroed();
                let spare = &mut spares[choice - table.squares.len()];
                *spare -= 1;
                if *spare > 0 {
                    left = table.everything();
                }
            }
            let choices;
            (choices, line) = restrict(masks, left);
            match choices {
                0 => return Ok(Fixpoint::Failed { line }),
                1 => bits = masks[line].into() & !UNDECIDED,
                2..64 => return Ok(Fixpoint::Open),
                _ => return Ok(Fixpoint::AllDecided),
            }
        }
    }

    #[inline(always)]
    fn branch(&mut self, own: usize, spares: Spares) {
        self.branchings = (self.branchings + 1) % HALF_LIFE;
        if self.branchings == 0 {
            self.failures.iter_mut().for_each(|failures| *failures = (*failures + 1.0) / 2.0);
        }
        let masks = &self.masks[own..][..self.table.width];
        let line = most_urgent(masks, &self.failures);
        let untried = masks[line].into() & !UNDECIDED;
        self.frames.push(Frame { line, untried, spares, placed: self.queens.len() });
    }
}

/// Keeps of `masks` what is `left`. Gives the fewest choices of an undecided line, and that line.
#[inline(always)]
fn restrict<M: Mask>(masks: &mut [M], left: &[M]) -> (u16, usize) {
    let mut least = [u16::MAX; BLOCK];
    let mut lines: [u16; BLOCK] = std::array::from_fn(|lane| lane as u16);
    for (masks, &left) in
        masks.as_chunks_mut::<BLOCK>().0.iter_mut().zip(left.as_chunks::<BLOCK>().0)
    {
        for lane in 0..BLOCK {
            masks[lane] = masks[lane] & left[lane];
            // A decided line wraps round to the greatest number.
            let key = masks[lane].ones().wrapping_sub(1) << LINE_BITS | lines[lane];
            least[lane] = least[lane].min(key);
            lines[lane] += BLOCK as u16;
        }
    }
    let least = least.into_iter().fold(u16::MAX, u16::min);
    (least >> LINE_BITS, usize::from(least) & LINE_MASK)
}

/// The undecided line with the most failures for the cube of its choices.
#[inline(always)]
fn most_urgent<M: Mask>(masks: &[M], failures: &[f32]) -> usize {
    let mut greatest = 0;
    for (line, (mask, &failures)) in masks.iter().zip(failures).enumerate() {
        // A decided line has -1 choices. Positive floats are ordered as their bits are.
        let choices = f32::from(mask.ones()) - 1.0;
        let urgency = (failures / (choices * choices * choices)).to_bits() as i32;
        greatest = greatest.max(urgency & !(LINE_MASK as i32) | line as i32);
    }
    greatest as usize & LINE_MASK
}

impl<M: Mask> Subtree for MaskSearch<'_, M> {
    fn run(&mut self, until: u64) -> Result<Outcome, Stop> {
        vectorised!(_ => self.search(until))
    }

    fn work(&self) -> u64 {
        self.ticker.work()
    }

    /// Propagation decides most lines, so the frames are far fewer than the lines.
    fn bytes(&self) -> usize {
        self.table.width / 4 * size_of_val(self.table.start())
    }

    fn split(&mut self, meter: &Meter) -> Result<Option<Self>, Stop> {
        let mut open = (0..self.frames.len()).filter(|&depth| self.frames[depth].untried != 0);
        let (Some(depth), Some(_)) = (open.next(), open.next()) else { return Ok(None) };
        let (frame, width) = (self.frames[depth], self.table.width);
        self.frames[depth].untried = 0;
        let (masks, queens) = (&self.masks[depth * width..][..width], &self.queens[..frame.placed]);
        MaskSearch::at(&self.table, frame, masks, queens, self.failures.clone(), meter).map(Some)
    }
}
