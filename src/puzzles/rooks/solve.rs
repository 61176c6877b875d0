//! Placing k rooks. A placement is a matching of rows with columns, so one algorithm settles every
//! board and there is no method to choose. A matching that stops short of k gives a cover (Kőnig).

use super::check;
use super::model::Rooks;
use super::proof::Proof;
use crate::base::budget::Meter;
use crate::engine::{Planner, withhold_if_faulty};
use crate::graph::bipartite::Matching;
use crate::{Answer, Cell, Stop};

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

/// k rooks, or the proof that they do not fit. The puzzle's kind of piece is ignored.
pub(crate) fn decide(puzzle: &Rooks, meter: &Meter) -> Result<Result<Matching, Proof>, Stop> {
    let matching = Matching::up_to(puzzle.k, &puzzle.usable, meter)?;
    meter.explain(|| format!("a matching of rows with columns places {} rooks", matching.size));
    if matching.size == puzzle.k {
        return Ok(Ok(matching));
    }
    Proof::from_cover(puzzle, matching.cover(&puzzle.usable, meter)?).map(Err)
}
