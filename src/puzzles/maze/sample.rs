//! Exactly uniform paths.
//!
//! Idea: number the paths by length and within each length, draw a number below their count, and
//! build the path that has it. In parallel, the numbers of one branch follow those of the last. In
//! series, they are grouped by the length of the first half, and within a group the quotient and
//! remainder number the two halves. Each piece then gets its own path from its [`PieceSampler`].
//!
//! Uniform because numbers and paths correspond one to one. The first sample costs about a count.

use dashu_int::UBig;
use dashu_int::ops::DivRem;

use super::Maze;
use super::count::{self, PieceSampler, Terms};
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
/// A piece's sampler and its requests, which count where there are very many pieces.
const BYTES_PER_PIECE: usize = 600;
const WORK_PER_PIECE: u64 = 1000;
const BYTES_PER_BATCH_CELL: usize = 3 * size_of::<Cell>();

pub(super) fn sample(
    maze: &Maze,
    mut rng: Rng,
    planner: &Planner,
) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
    let Some((wanted, circuit, charge)) = count::own_lengths_and_circuit(maze, planner)? else {
        return Ok(Box::new(Empty));
    };
    let mut fold = NumberingFold { pieces: Vec::new(), rng: &mut rng, planner };
    let root = circuit.fold(&mut fold, wanted, planner)?;
    let (pieces, total) = (fold.pieces, root.terms.total());
    if total.is_zero() {
        return Ok(Box::new(Empty));
    }
    let (longest, ready) = (wanted.high.min(circuit.span.high) as usize, Vec::new());
    let (charge, _pieces_charge, planner) = (planner.charge(0)?, charge, planner.clone());
    Ok(Box::new(Samples {
        root,
        pieces,
        total,
        longest,
        ready,
        rng,
        planner,
        charge,
        _pieces_charge,
    }))
}

struct Samples {
    root: Numbering,
    pieces: Vec<PieceSampler>,
    total: UBig,
    /// No path has more steps.
    longest: usize,
    /// The last is the current sample.
    ready: Vec<Vec<Cell>>,
    rng: Rng,
    planner: Planner,
    /// For a batch.
    charge: Charge,
    _pieces_charge: Charge,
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
    /// A length and a rank within it, such that all wanted paths are equally likely.
    fn draw_request(&mut self) -> Result<PathRank, Stop> {
        let mut rank = self.rng.below_big(&self.total);
        for (length, count) in self.root.terms.iter() {
            if rank < *count {
                return Ok(PathRank { length, rank });
            }
            rank -= count;
        }
        Err(Stop::bug("a rank exceeds its count"))
    }

    /// Ranks are drawn in turn, so the size of a batch does not change the samples.
    fn draw_batch(&mut self) -> Result<Vec<Vec<Cell>>, Stop> {
        let gains_from_batches = self.pieces.iter().any(PieceSampler::gains_from_batches);
        let batch = if gains_from_batches { MOST_BATCH_CELLS.div_ceil(self.longest) } else { 1 };
        self.charge.resize(batch * self.longest * BYTES_PER_BATCH_CELL)?;
        // For each piece, the samples that cross it and what they ask of it.
        let mut visits: Vec<(Vec<usize>, Vec<PathRank>)> = Vec::new();
        visits.resize_with(self.pieces.len(), Default::default);
        let mut ticker = self.planner.ticker();
        for sample in 0..batch {
            self.planner.poll()?;
            let request = self.draw_request()?;
            self.root.distribute(request, &mut ticker, &mut |piece, request| {
                visits[piece].0.push(sample);
                visits[piece].1.push(request);
            })?;
        }
        // A path crosses its pieces in the order of the list.
        let mut paths = vec![Vec::new(); batch];
        for (piece, (samples, requests)) in self.pieces.iter_mut().zip(visits) {
            if !samples.is_empty() {
                ticker.tick(WORK_PER_PIECE)?;
                for (sample, cells) in
                    samples.into_iter().zip(piece.paths(requests, &self.planner)?)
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
    /// The index of its sampler.
    Piece(usize),
    Series(Box<[Numbering; 2]>),
    Parallel(Vec<Numbering>),
}

/// Numbers a circuit's paths, and collects its pieces' samplers.
struct NumberingFold<'a> {
    pieces: Vec<PieceSampler>,
    rng: &'a mut Rng,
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
        let (terms, sampler) =
            PieceSampler::new(part.clone(), span, wanted, self.rng, self.planner)?;
        self.pieces.push(sampler);
        Numbering::new(terms, Split::Piece(self.pieces.len() - 1), self.planner)
    }

    fn series(&mut self, halves: [Numbering; 2], wanted: Sizes<u32>) -> Result<Numbering, Stop> {
        let terms = halves[0].terms.times(&halves[1].terms, wanted.as_stored(), self.planner)?;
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
