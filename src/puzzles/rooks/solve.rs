//! Placing k rooks. A placement is a matching of rows with columns, so one algorithm settles every
//! board and there is no method to choose. A matching that stops short of k gives a cover (Kőnig).

use super::check;
use super::model::Rooks;
use super::proof::Proof;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::engine::{Planner, withhold_if_faulty};
use crate::graph::bipartite::Matching;
use crate::{Answer, Cell, SolvableSizes, Stop};

pub(super) fn solve(puzzle: &Rooks, planner: &Planner) -> Result<Answer<Vec<Cell>>, Stop> {
    Ok(match decide(puzzle, planner)? {
        Ok(rooks) => Answer::Yes(rooks.cells()),
        Err(proof) => Answer::No(proof.into()),
    })
}

pub(super) fn exists(puzzle: &Rooks, planner: &Planner) -> Result<bool, Stop> {
    let Ok(rooks) = decide(puzzle, planner)? else { return Ok(false) };
    withhold_if_faulty(check::fault(puzzle, &rooks.cells())).map(|()| true)
}

/// Any pieces may be left out of a placement, so every k up to the greatest has one.
pub(super) fn sizes(puzzle: &Rooks, planner: &Planner) -> Result<SolvableSizes, Stop> {
    Ok(SolvableSizes::complete(0..=most_rooks(&puzzle.usable, planner)?))
}

/// The size of a maximum matching, checked against its placement and a cover of as many lines.
pub(crate) fn most_rooks(usable: &BitGrid, meter: &Meter) -> Result<usize, Stop> {
    let matching = Matching::up_to(usize::MAX, usable, meter)?;
    let board = Rooks::from_grid(usable.clone(), matching.size);
    withhold_if_faulty(check::fault(&board, &matching.cells()))?;
    let cover = matching.cover(usable, meter)?;
    if cover.size() != matching.size || !cover.covers(usable) {
        return Err(Stop::bug("the rows and columns that should bound k failed their check"));
    }
    Ok(matching.size)
}

/// k rooks, or the proof that they do not fit. The puzzle's kind of piece is ignored.
pub(crate) fn decide(puzzle: &Rooks, meter: &Meter) -> Result<Result<Matching, Proof>, Stop> {
    let matching = Matching::up_to(puzzle.k, &puzzle.usable, meter)?;
    meter.explain(|| format!("a matching of rows with columns places {} rooks", matching.size));
    if matching.size == puzzle.k {
        return Ok(Ok(matching));
    }
    Proof::new(puzzle, &matching, meter).map(Err)
}
