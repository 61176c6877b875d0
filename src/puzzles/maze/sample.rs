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
use super::count::{self, Ranking, Terms};
use super::reduce::part::MazePart;
use super::sweep::Fold;
use crate::base::budget::{Charge, Meter, Ticker};
use crate::base::number::sizes::Sizes;
use crate::base::random::Rng;
use crate::diagram::PathRank;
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
    let mut fold = NumberingFold { pieces: Vec::new(), planner: meter };
    let root = circuit.fold(&mut fold, Sizes::only(steps), meter)?;
    drop(circuit);
    let pieces = fold.pieces;
    let Some(total) = root.terms.stored(steps).filter(|total| !total.is_zero()).cloned() else {
        return Ok(Box::new(Empty));
    };
    let gains_from_batches = pieces.iter().any(Ranking::gains_from_batches);
    let batch = if gains_from_batches { MOST_BATCH_CELLS.div_ceil(maze.steps) } else { 1 };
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
        let mut visits: Vec<(Vec<usize>, Vec<PathRank>)> = Vec::new();
        visits.resize_with(self.pieces.len(), Default::default);
        let mut ticker = self.meter.ticker();
        for sample in 0..self.batch {
            self.meter.poll()?;
            let request = PathRank { length: self.steps, rank: self.rng.below_big(&self.total) };
            self.root.distribute(request, &mut ticker, &mut |piece, request| {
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

/// Numbers a circuit's paths, and collects its pieces' rankings.
struct NumberingFold<'a> {
    pieces: Vec<Ranking>,
    planner: &'a Planner,
}

impl Fold for NumberingFold<'_> {
    type Value = Numbering;
    type Error = Stop;

    fn piece(
        &mut self,
        part: &MazePart,
        span: Sizes<u32>,
        wanted: Sizes<u32>,
    ) -> Result<Numbering, Stop> {
        let ranking = Ranking::new(part.clone(), span, wanted, self.planner)?;
        let terms = ranking.terms.clone();
        self.pieces.push(ranking);
        Numbering::new(terms, Split::Piece(self.pieces.len() - 1), self.planner)
    }

    fn series(&mut self, halves: [Numbering; 2], wanted: Sizes<u32>) -> Result<Numbering, Stop> {
        let terms = halves[0].terms.times(&halves[1].terms, wanted, self.planner)?;
        Numbering::new(terms, Split::Series(Box::new(halves)), self.planner)
    }

    fn parallel(&mut self, branches: Vec<Numbering>) -> Result<Numbering, Stop> {
        let terms = branches.iter().fold(Terms::default(), |sum, one| sum.plus(&one.terms));
        Numbering::new(terms, Split::Parallel(branches), self.planner)
    }
}

impl Numbering {
    fn new(terms: Terms, split: Split, meter: &Meter) -> Result<Numbering, Stop> {
        let piece = if matches!(split, Split::Piece(_)) { BYTES_PER_PIECE } else { 0 };
        let _charge = meter.charge(size_of::<Numbering>() + piece + terms.bytes())?;
        Ok(Numbering { terms, split, _charge })
    }

    /// Turns a request into one for each piece that its path crosses.
    fn distribute(
        &self,
        request: PathRank,
        ticker: &mut Ticker,
        ask: &mut impl FnMut(usize, PathRank),
    ) -> Result<(), Stop> {
        let PathRank { length, mut rank } = request;
        match &self.split {
            Split::Piece(piece) => {
                ask(*piece, PathRank { length, rank });
                return Ok(());
            }
            Split::Parallel(branches) => {
                for branch in branches {
                    let Some(count) = branch.terms.stored(length) else { continue };
                    if rank < *count {
                        return branch.distribute(PathRank { length, rank }, ticker, ask);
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
                        first.distribute(
                            PathRank { length: head, rank: head_rank },
                            ticker,
                            ask,
                        )?;
                        return second.distribute(
                            PathRank { length: tail, rank: tail_rank },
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
