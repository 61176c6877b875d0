//! Gift draws: a rook in every row of a square board, under a [`GiftRule`](crate::GiftRule).

mod check;

use super::rooks;
use crate::engine::{
    BoxedStream, Empty, Estimation, Planner, Question, Solver, Stream, Tally, odds_by_listing,
};
use crate::{Answer, Cell, Reason, Rooks, Stop};

pub(super) static SOLVER: Solver<Rooks, Vec<Cell>> = Solver {
    methods: |_| Vec::new(),
    check: |puzzle, gifts| check::fault(puzzle, gifts),
    solve: |puzzle, planner| {
        let first = list(puzzle, planner)?.advance()?.cloned();
        Ok(first.map_or(Answer::No(Reason::exhausted()), Answer::Yes))
    },
    exists,
    sizes: |_, _| refuse_sizes(Question::All).map(|()| Default::default()),
    count,
    share: |puzzle, question, _, _| refuse_sizes(question).and(plain(puzzle)).map(|_| None),
    list,
    sample: |puzzle, rng, planner| match exists(puzzle, planner)? {
        true => {
            keeping_rule(puzzle, (rooks::SOLVER.sample)(&plain(puzzle)?, rng, planner)?, planner)
        }
        false => Ok(Box::new(Empty)),
    },
    odds: |puzzle, planner| odds_by_listing(puzzle, (puzzle.rows(), puzzle.columns()), planner),
    estimation: Estimation::EXACT,
};

type Draws = BoxedStream<Vec<Cell>>;

/// The board without its rule, and without gifts to oneself.
fn plain(puzzle: &Rooks) -> Result<Rooks, Stop> {
    let own_columns = puzzle.gift_rule().map(|rule| puzzle.own_columns(rule)).transpose();
    let own_columns = own_columns.map_err(|why| Stop::unsupported(why.to_string()))?;
    let mut usable = puzzle.usable.clone();
    own_columns.into_iter().flatten().zip(0..).for_each(|(own, row)| usable.set(row, own, false));
    Ok(Rooks::from_grid(usable, puzzle.k))
}

fn refuse_sizes(question: Question) -> Result<(), Stop> {
    let refusal = || Stop::unsupported("under a rule for gifts everybody gives, so k cannot vary");
    (question == Question::Count).then_some(()).ok_or_else(refusal)
}

fn exists(puzzle: &Rooks, planner: &Planner) -> Result<bool, Stop> {
    Ok(list(puzzle, planner)?.advance()?.is_some())
}

fn count(puzzle: &Rooks, question: Question, planner: &Planner) -> Result<Tally, Stop> {
    refuse_sizes(question)?;
    let (mut draws, mut count) = (list(puzzle, planner)?, 0u64);
    while draws.advance()?.is_some() {
        count += 1;
    }
    Ok(Tally::one(count.into()))
}

fn list(puzzle: &Rooks, planner: &Planner) -> Result<Draws, Stop> {
    keeping_rule(puzzle, (rooks::SOLVER.list)(&plain(puzzle)?, planner)?, planner)
}

fn keeping_rule(puzzle: &Rooks, placements: Draws, planner: &Planner) -> Result<Draws, Stop> {
    Ok(Box::new(Kept {
        puzzle: puzzle.clone(),
        placements,
        planner: planner.clone(),
        last: Vec::new(),
    }))
}

/// Those placements that keep the rule.
struct Kept {
    puzzle: Rooks,
    placements: Draws,
    planner: Planner,
    last: Vec<Cell>,
}

impl Stream<Vec<Cell>> for Kept {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        while let Some(gifts) = self.placements.advance()? {
            self.planner.poll()?;
            if check::fault(&self.puzzle, gifts).is_none() {
                self.last.clone_from(gifts);
                return Ok(Some(&self.last));
            }
        }
        Ok(None)
    }
}
