//! Exactly uniform paths.
//!
//! Idea: number the paths, draw a number below their count, and build the path that has it. In
//! parallel, the numbers of one branch follow those of the last. In series, they are grouped by the
//! length of the first half, and within a group the quotient and remainder number the two halves.
//! Each piece then finds its own path in its [`Ranking`].
//!
//! Uniform because numbers and paths correspond one to one. The first sample costs about a count.

use dashu_int::UBig;
use dashu_int::ops::DivRem;

use super::Maze;
use super::count::{self, Ranking, Request, Terms};
use super::sweep::{Circuit, Shape};
use crate::base::budget::{Charge, Meter, Ticker};
use crate::base::number::sizes::Sizes;
use crate::base::random::Rng;
use crate::engine::{Empty, Planner, Stream};
use crate::{Cell, Stop};

/// The cells of all the paths of one batch.
const MOST_BATCH_CELLS: usize = 1 << 18;
/// A piece's ranking and its requests, which count where there are very many pieces.
const BYTES_PER_PIECE: usize = 600;
const WORK_PER_PIECE: u64 = 1000;
const BYTES_PER_BATCH_CELL: usize = 3 * size_of::<Cell>();

pub(super) fn sample(
    maze: &Maze,
    rng: Rng,
    meter: &Planner,
) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
    let Some((circuit, charge)) = count::circuit_for_steps(maze, meter)? else {
        return Ok(Box::new(Empty));
    };
    let steps = maze.steps as u32;
    let mut pieces = Vec::new();
    let root = Numbering::of(circuit, Sizes::only(steps), &mut pieces, meter)?;
    let Some(total) = root.terms.stored(steps).filter(|total| !total.is_zero()).cloned() else {
        return Ok(Box::new(Empty));
    };
    let likes_batches = pieces.iter().any(Ranking::likes_batches);
    let batch = if likes_batches { MOST_BATCH_CELLS.div_ceil(maze.steps) } else { 1 };
    let _charges = [charge, meter.charge(batch * maze.steps * BYTES_PER_BATCH_CELL)?];
    let (ready, meter) = (Vec::new(), Meter::clone(meter));
    Ok(Box::new(Samples { root, pieces, steps, total, batch, ready, rng, meter, _charges }))
}

struct Samples {
    root: Numbering,
    pieces: Vec<Ranking>,
    steps: u32,
    total: UBig,
    /// Ranks are drawn in turn, so the size of a batch does not change the samples.
    batch: usize,
    /// The last is the current sample.
    ready: Vec<Vec<Cell>>,
    rng: Rng,
    meter: Meter,
    _charges: [Charge; 2],
}

impl Stream<Vec<Cell>> for Samples {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        self.ready.pop();
        if self.ready.is_empty() {
            self.ready = self.draw_batch()?;
            self.ready.reverse();
        }
        Ok(self.ready.last())
    }
}

impl Samples {
    fn draw_batch(&mut self) -> Result<Vec<Vec<Cell>>, Stop> {
        // For each piece, the samples that cross it and what they ask of it.
        let mut visits: Vec<(Vec<usize>, Vec<Request>)> = Vec::new();
        visits.resize_with(self.pieces.len(), Default::default);
        let mut ticker = self.meter.ticker();
        for sample in 0..self.batch {
            self.meter.poll()?;
            let request = Request { length: self.steps, rank: self.rng.below_big(&self.total) };
            self.root.hand_down(request, &mut ticker, &mut |piece, request| {
                visits[piece].0.push(sample);
                visits[piece].1.push(request);
            })?;
        }
        // A path crosses its pieces in the order of the list.
        let mut paths = vec![Vec::new(); self.batch];
        for (piece, (samples, requests)) in self.pieces.iter().zip(visits) {
            if !samples.is_empty() {
                ticker.tick(WORK_PER_PIECE)?;
                for (sample, cells) in samples.into_iter().zip(piece.paths(requests, &self.meter)?)
                {
                    paths[sample].pop();
                    paths[sample].extend(cells);
                }
            }
        }
        Ok(paths)
    }
}

/// How the paths of a circuit are numbered within each length.
struct Numbering {
    terms: Terms,
    split: Split,
    _charge: Charge,
}

enum Split {
    /// The index of its ranking.
    Piece(usize),
    Series(Box<[Numbering; 2]>),
    Parallel(Vec<Numbering>),
}

impl Numbering {
    fn new(terms: Terms, split: Split, meter: &Meter) -> Result<Numbering, Stop> {
        let piece = if matches!(split, Split::Piece(_)) { BYTES_PER_PIECE } else { 0 };
        let _charge = meter.charge(size_of::<Numbering>() + piece + terms.bytes())?;
        Ok(Numbering { terms, split, _charge })
    }

    fn of(
        circuit: Circuit,
        wanted: Sizes<u32>,
        pieces: &mut Vec<Ranking>,
        meter: &Planner,
    ) -> Result<Numbering, Stop> {
        let Some(wanted) = circuit.narrow(wanted) else {
            return Numbering::new(Terms::default(), Split::Parallel(Vec::new()), meter);
        };
        match circuit.shape {
            Shape::Piece(part) => {
                let ranking = Ranking::new(part, circuit.span, wanted, meter)?;
                let terms = ranking.terms.clone();
                pieces.push(ranking);
                Numbering::new(terms, Split::Piece(pieces.len() - 1), meter)
            }
            Shape::Series(stages) => Numbering::of_stages(stages, wanted, pieces, meter),
            Shape::Parallel(branches) => {
                let number = |branch| Numbering::of(branch, wanted, pieces, meter);
                let branches = branches.into_iter().map(number).collect::<Result<Vec<_>, _>>()?;
                let terms = branches.iter().fold(Terms::default(), |sum, one| sum.plus(&one.terms));
                Numbering::new(terms, Split::Parallel(branches), meter)
            }
        }
    }

    fn of_stages(
        mut stages: Vec<Circuit>,
        wanted: Sizes<u32>,
        pieces: &mut Vec<Ranking>,
        meter: &Planner,
    ) -> Result<Numbering, Stop> {
        if stages.len() == 1 {
            return Numbering::of(stages.remove(0), wanted, pieces, meter);
        }
        meter.poll()?;
        let shares = Circuit::share_out(&stages, wanted);
        let later = stages.split_off(stages.len() / 2);
        let first = Numbering::of_stages(stages, shares[0], pieces, meter)?;
        let second = Numbering::of_stages(later, shares[1], pieces, meter)?;
        let terms = first.terms.times(&second.terms, wanted, meter)?;
        Numbering::new(terms, Split::Series(Box::new([first, second])), meter)
    }

    /// Turns a request into one for each piece that its path crosses.
    fn hand_down(
        &self,
        request: Request,
        ticker: &mut Ticker,
        ask: &mut impl FnMut(usize, Request),
    ) -> Result<(), Stop> {
        let Request { length, mut rank } = request;
        match &self.split {
            Split::Piece(piece) => {
                ask(*piece, Request { length, rank });
                return Ok(());
            }
            Split::Parallel(branches) => {
                for branch in branches {
                    let Some(count) = branch.terms.stored(length) else { continue };
                    if rank < *count {
                        return branch.hand_down(Request { length, rank }, ticker, ask);
                    }
                    rank -= count;
                }
            }
            Split::Series(halves) => {
                let [first, second] = &**halves;
                for (head, heads) in first.terms.iter().take_while(|&(head, _)| head <= length) {
                    let tail = length - head;
                    let Some(tails) = second.terms.stored(tail) else { continue };
                    ticker.tick(heads.as_words().len() as u64 * tails.as_words().len() as u64)?;
                    let count = heads * tails;
                    if rank < count {
                        let (head_rank, tail_rank) = rank.div_rem(tails);
                        first.hand_down(Request { length: head, rank: head_rank }, ticker, ask)?;
                        return second.hand_down(
                            Request { length: tail, rank: tail_rank },
                            ticker,
                            ask,
                        );
                    }
                    rank -= count;
                }
            }
        }
        Err(Stop::bug("a rank exceeds its count"))
    }
}
