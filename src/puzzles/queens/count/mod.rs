//! Counting: split the board into components, count each by the cheapest of the [`METHODS`], and
//! multiply their polynomials.

mod backtracking;
mod estimate;
mod job;
mod methods;
mod odds;
mod parts;
mod row_method;
pub(super) mod row_uses;
pub(super) mod rows;
pub(super) mod symmetry;
pub(super) mod tasks;

use dashu_int::UBig;
use job::Job;
pub(super) use methods::METHODS;
pub(super) use odds::odds;

use super::line_counts::LineCounter;
use super::model::QueenBoard;
use super::search::{self, QUEENS_BY_FORMULA};
use crate::base::number::sizes::Sizes;
use crate::base::number::terms::Terms;
use crate::engine::{Planner, Question, Share, ShareIndex, Tally};
use crate::{Counts, Rooks, Stop};

/// One share of a count, and a fingerprint of the split into shares.
type Counted = (Terms, u64);

pub(super) fn count(puzzle: &Rooks, question: Question, planner: &Planner) -> Result<Tally, Stop> {
    let board = || QueenBoard::new(&puzzle.usable, planner);
    if question == Question::Count {
        return Ok(Tally::one(match puzzle.k {
            0 => UBig::ONE,
            1 => puzzle.usable.count_ones().into(),
            k if k > puzzle.rows().min(puzzle.columns()) => UBig::ZERO,
            k => placements(board()?, k, planner)?,
        }));
    }
    let (terms, _) = count_board(board()?, Sizes::ALL, ShareIndex::WHOLE, planner)?;
    let counts = Counts::from_terms(terms.into_pairs());
    Ok(if question == Question::All { Tally::BySize(counts) } else { Tally::One(counts.total()) })
}

pub(super) fn share(
    puzzle: &Rooks,
    question: Question,
    share: ShareIndex,
    planner: &Planner,
) -> Result<Option<Share>, Stop> {
    let sizes = if question == Question::Count { Sizes::only(puzzle.k) } else { Sizes::ALL };
    let board = QueenBoard::new(&puzzle.usable, planner)?;
    let (terms, fingerprint) = count_board(board, sizes, share, planner)?;
    let terms = match question {
        Question::Count => vec![(0, terms.get(puzzle.k).into())],
        Question::Total => vec![(0, terms.total().into())],
        Question::All => terms.into_pairs().map(|(size, count)| (size, count.into())).collect(),
    };
    let plan = format!("queens 1: {fingerprint:x}");
    Ok(Some(Share { plan, modulus: None, divisor: UBig::ONE, terms }))
}

/// The number of placements of `k` queens.
pub(super) fn placements(board: QueenBoard, k: usize, planner: &Planner) -> Result<UBig, Stop> {
    Ok(count_board(board, Sizes::only(k), ShareIndex::WHOLE, planner)?.0.get(k))
}

/// Only the largest component is split into shares; every share counts the others in full.
fn count_board(
    board: QueenBoard,
    sizes: Sizes,
    share: ShareIndex,
    planner: &Planner,
) -> Result<Counted, Stop> {
    let summarise = |board: &QueenBoard| {
        LineCounter::new(board.shape, planner)?.summarise(&board.squares, &mut planner.ticker())
    };
    // What needs no tasks goes to the first share.
    let unsplit = |counts: &[u64]| {
        let counts = counts.iter().filter(|_| share.index == 0).map(|&count| count.into());
        (Terms { low: 0, counts: counts.collect() }, 0)
    };
    // The search ends with the same formula. Under its name, a recount takes the other method.
    let by_formula = || match sizes.high {
        ..=QUEENS_BY_FORMULA => Ok(Some([1, board.squares.len() as u64, summarise(&board)?.pairs])),
        _ => Ok(None),
    };
    if let Some(counts) = planner.shortcut(search::NAME, by_formula)? {
        return Ok(unsplit(&counts));
    }

    let Some((parts, sizes)) = parts::split(board, sizes, planner)? else {
        return Ok(unsplit(&[]));
    };
    let Some(largest) = parts.len().checked_sub(1) else {
        return Ok((Terms { low: 0, counts: vec![UBig::from(share.index == 0)] }, 0));
    };
    let (mut factors, mut fingerprint) = (Vec::new(), 0);
    for (index, part) in parts.into_iter().enumerate() {
        let share = if index == largest { share } else { ShareIndex::WHOLE };
        let factor;
        (factor, fingerprint) = count_component(part.board, part.sizes, share, planner)?;
        factors.push(factor);
    }
    Ok((Terms::product(factors, sizes, planner)?, fingerprint))
}

fn count_component(
    board: QueenBoard,
    sizes: Sizes,
    share: ShareIndex,
    planner: &Planner,
) -> Result<Counted, Stop> {
    let (shape, job) = (board.shape, Job::new(board, sizes, share, planner.variant(), planner)?);
    let (offers, quickest) = methods::offers(&job, planner)?;
    let subject = || format!("the queens on {} x {}", shape.rows, shape.columns);
    planner.run_cheapest(subject, offers, |plan| {
        let tasks = job.cut(quickest, planner)?;
        let fingerprint = if share == ShareIndex::WHOLE { 0 } else { tasks.fingerprint() };
        Ok((job.run(&tasks, &plan, planner)?, fingerprint))
    })
}
