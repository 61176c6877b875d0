//! Pieces that stand already, for every kind of piece and every question.
//!
//! Idea: take away the placed pieces and every cell that they attack. The solutions of the board
//! that is left, with as many pieces fewer, are the puzzle's own less the placed pieces. Each
//! question is put to that board, and its answer is mapped back. The board keeps its size and its
//! names, so cells need no translation.
//!
//! A rule for gifts must see the whole draw, so under one the pieces' own cells stay. Every row has
//! a piece then, and each of those cells is the only one in its row.
//!
//! Cost: a pass over the board, and a step for each cell on a diagonal of a placed queen.

#[cfg(test)]
mod tests;

use super::{gifts, rooks};
use crate::base::bitset::BitSet;
use crate::base::grid::BitGrid;
use crate::base::reason::counted;
use crate::engine::{
    BoxedStream, Empty, Estimation, Factors, Forecast, HasSolver, Odds, Planner, Question, Share,
    ShareIndex, SolvableSizes, Solver, Stream, Tally,
};
use crate::{Answer, Cell, Counts, Piece, Reason, Rooks, Stop};

type Placements = BoxedStream<Vec<Cell>>;

/// The solver for boards with placed pieces that would otherwise go to `plain`.
pub(super) const fn solver(plain: &Solver<Rooks, Vec<Cell>>) -> Solver<Rooks, Vec<Cell>> {
    Solver {
        methods: plain.methods,
        check: fault,
        solve,
        exists: |puzzle, planner| match Rest::of(puzzle, Question::Count) {
            Ok(Rest { board, .. }) => (board.solver().exists)(&board, planner),
            Err(_) => Ok(false),
        },
        sizes,
        count,
        share,
        list: |puzzle, planner| stream(puzzle, |board| (board.solver().list)(board, planner)),
        sample: |puzzle, rng, planner| {
            stream(puzzle, |board| (board.solver().sample)(board, rng, planner))
        },
        odds,
        estimation: Estimation {
            factors: if plain.estimation.factors.is_some() { Some(factors) } else { None },
            forecast: if plain.estimation.forecast.is_some() { Some(forecast) } else { None },
        },
    }
}

/// A board without placed pieces, each of whose solutions makes one of the puzzle with `removed`.
pub(super) struct Rest<'a> {
    pub(super) board: Rooks,
    pub(super) removed: &'a [Cell],
}

impl Rest<'_> {
    /// Or else why the placed pieces belong to no solution. k matters only to [`Question::Count`].
    pub(super) fn of(puzzle: &Rooks, question: Question) -> Result<Rest<'_>, Reason> {
        let (placed, k) = (&puzzle.placed[..], puzzle.k);
        if let Some(attack) = rooks::check::first_attack(puzzle, placed) {
            return Err(attack.and("both are placed already"));
        }
        if question == Question::Count && placed.len() > k {
            let message = format!("the board has {}, but k is {k}", placed_pieces(puzzle));
            return Err(Reason::new("too-many-placed", message).with("placed", placed.len()));
        }
        let mut board = Rooks { placed: Vec::new(), ..puzzle.clone() };
        clear_attacked(&mut board.usable, placed, puzzle.piece);
        board.k = k.saturating_sub(placed.len());
        let rest = Rest { board, removed: placed };
        Ok(if puzzle.gift_rule.is_some() {
            Rest { board: rest.restored(k), removed: &[] }
        } else {
            rest
        })
    }

    /// The board for `k` pieces, with the removed pieces' own cells put back.
    fn restored(mut self, k: usize) -> Rooks {
        self.removed.iter().for_each(|cell| self.board.usable.set(cell.row, cell.column, true));
        self.board.with_k(k)
    }
}

/// Clears the cells of `pieces`, and all that they attack.
fn clear_attacked(usable: &mut BitGrid, pieces: &[Cell], piece: Piece) {
    let (rows, columns) = (usable.rows(), usable.columns());
    let mut free_columns = BitSet::full(columns);
    for &Cell { row, column } in pieces {
        free_columns.remove(column);
        usable.row_mut(row).fill(0);
        if piece == Piece::Queen {
            for other in row.saturating_sub(columns)..rows.min(row + columns) {
                let away = other.abs_diff(row);
                let attacked = [column.wrapping_sub(away), column + away].into_iter();
                attacked.filter(|&c| c < columns).for_each(|c| usable.set(other, c, false));
            }
        }
    }
    for row in 0..rows {
        let words = usable.row_mut(row).iter_mut();
        words.zip(free_columns.words()).for_each(|(word, free)| *word &= free);
    }
}

fn placed_pieces(puzzle: &Rooks) -> String {
    counted(puzzle.placed.len(), "placed piece")
}

fn fault(puzzle: &Rooks, pieces: &Vec<Cell>) -> Option<Reason> {
    let plain = if puzzle.gift_rule.is_some() { &gifts::SOLVER } else { &rooks::SOLVER };
    (plain.check)(puzzle, pieces).or_else(|| {
        let mut sorted = pieces.clone();
        sorted.sort_unstable();
        let &cell = puzzle.placed.iter().find(|cell| sorted.binary_search(cell).is_err())?;
        let place = rooks::names::cell_name(puzzle.names.as_deref(), cell);
        let message = format!("it lacks the piece that is placed at {place}");
        Some(Reason::new("missing-placed", message).with("cells", vec![cell]))
    })
}

/// Solves with the placed pieces' cells put back and with the whole k, so that a reason holds of
/// the user's own rows, columns and k. No other cell shares a line with those, so any k pieces
/// there include enough for the rest.
fn solve(puzzle: &Rooks, planner: &Planner) -> Result<Answer<Vec<Cell>>, Stop> {
    let board = match Rest::of(puzzle, Question::Count) {
        Ok(rest) => rest.restored(puzzle.k),
        Err(reason) => return Ok(Answer::No(reason)),
    };
    Ok(match (board.solver().solve)(&board, planner)? {
        Answer::Yes(mut pieces) => {
            pieces.retain(|cell| puzzle.placed.binary_search(cell).is_err());
            pieces.truncate(puzzle.k - puzzle.placed.len());
            pieces.extend(&puzzle.placed);
            pieces.sort_unstable();
            Answer::Yes(pieces)
        }
        Answer::No(reason) => Answer::No(
            reason.given(format_args!("without the cells attacked by {}", placed_pieces(puzzle))),
        ),
    })
}

fn sizes(puzzle: &Rooks, planner: &Planner) -> Result<SolvableSizes, Stop> {
    let Ok(Rest { board, removed }) = Rest::of(puzzle, Question::All) else {
        return Ok(SolvableSizes::default());
    };
    Ok((board.solver().sizes)(&board, planner)?.raised_by(removed.len()))
}

fn count(puzzle: &Rooks, question: Question, planner: &Planner) -> Result<Tally, Stop> {
    let Ok(Rest { board, removed }) = Rest::of(puzzle, question) else {
        return Ok(Tally::zero(question));
    };
    Ok(match (board.solver().count)(&board, question, planner)? {
        Tally::BySize(counts) => Tally::BySize(Counts::from_terms(
            counts.iter().map(|(k, count)| (k + removed.len(), count.0.clone())),
        )),
        one => one,
    })
}

fn share(
    puzzle: &Rooks,
    question: Question,
    index: ShareIndex,
    planner: &Planner,
) -> Result<Option<Share>, Stop> {
    let Ok(Rest { board, removed }) = Rest::of(puzzle, question) else { return Ok(None) };
    let mut share = (board.solver().share)(&board, question, index, planner)?;
    if let (Some(share), Question::All) = (&mut share, question) {
        share.terms.iter_mut().for_each(|(k, _)| *k += removed.len());
    }
    Ok(share)
}

fn odds(puzzle: &Rooks, planner: &Planner) -> Result<Odds, Stop> {
    let Ok(Rest { board, removed }) = Rest::of(puzzle, Question::Count) else {
        return Ok(Odds::none((puzzle.rows(), puzzle.columns())));
    };
    Ok((board.solver().odds)(&board, planner)?.with_certain(removed))
}

fn factors(puzzle: &Rooks, planner: &Planner) -> Result<Option<Factors>, Stop> {
    let Ok(Rest { board, .. }) = Rest::of(puzzle, Question::Count) else { return Ok(None) };
    board.solver().estimation.factors.map_or(Ok(None), |factors| factors(&board, planner))
}

pub(super) fn forecast(puzzle: &Rooks, samples: f64, planner: &Planner) -> Result<Forecast, Stop> {
    let rest = Rest::of(puzzle, Question::Count).ok();
    let known = rest.and_then(|rest| Some((rest.board.solver().estimation.forecast?, rest)));
    let Some((forecast, Rest { board, removed })) = known else {
        return Ok(Forecast::taking(f64::INFINITY));
    };
    let Forecast { nanoseconds, possible, mut certain } = forecast(&board, samples, planner)?;
    let mut possible = possible.unwrap_or(board.usable);
    removed.iter().for_each(|cell| possible.set(cell.row, cell.column, true));
    certain.extend(removed);
    certain.sort_unstable();
    Ok(Forecast { nanoseconds, possible: Some(possible), certain })
}

/// The placements that `start` gives for the board that is left, each with the removed pieces.
fn stream(
    puzzle: &Rooks,
    start: impl FnOnce(&Rooks) -> Result<Placements, Stop>,
) -> Result<Placements, Stop> {
    let Ok(Rest { board, removed }) = Rest::of(puzzle, Question::Count) else {
        return Ok(Box::new(Empty));
    };
    Ok(Completed::boxed(start(&board)?, removed))
}

pub(super) struct Completed {
    rest: Placements,
    removed: Vec<Cell>,
    whole: Vec<Cell>,
}

impl Completed {
    pub(super) fn boxed(rest: Placements, removed: &[Cell]) -> Placements {
        Box::new(Completed { rest, removed: removed.to_vec(), whole: Vec::new() })
    }
}

impl Stream<Vec<Cell>> for Completed {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        let Some(rest) = self.rest.advance()? else { return Ok(None) };
        self.whole.clone_from(rest);
        self.whole.extend(&self.removed);
        // A stable sort merges the two sorted runs in linear time.
        self.whole.sort();
        Ok(Some(&self.whole))
    }
}
