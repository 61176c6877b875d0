//! Lets the methods for large boards take turns until one of them settles the maze.

use super::Maze;
use super::backtrack::{self, Backtracker};
use super::bitboard::Turn;
use super::decide::{BACKTRACK, Decision, FLIPS, may_run};
use super::flips::{Heat, Route, Steering};
use super::limits::Survey;
use super::proofs::{Nearby, Proof};
use crate::Stop;
use crate::budget::Meter;

pub(super) fn settle(maze: &Maze, survey: Survey, meter: &Meter) -> Result<Decision, Stop> {
    let parts = survey.chain.parts.iter().zip(&survey.shortest_paths);
    let mut routes =
        parts.map(|(part, path)| Route::new(part, path, meter)).collect::<Result<Vec<_>, _>>()?;
    let mut search = Backtracker::new(maze, &survey.chain, meter)?;
    let (mut steering, mut ticker) = (Steering::new(), meter.ticker());
    let mut passes = 8;
    loop {
        let mut all: Vec<_> = routes.iter_mut().collect();
        if may_run(FLIPS, meter)
            && steering.steer(&mut all, maze.steps, (passes, Heat::HOT), &mut ticker)?
        {
            meter.explain(|| format!("{passes} passes"));
            return Ok(Ok(survey.chain.join(routes.iter().map(Route::path))));
        }
        meter.explain(|| {
            format!("{passes} passes: {:?} {}", steering.least_shortfall, ticker.work())
        });
        for _ in 0..if may_run(BACKTRACK, meter) { passes } else { 0 } {
            ticker.tick(1000 * backtrack::WORK_PER_VISIT)?;
            match search.advance(1000) {
                Turn::Found => return Ok(Ok(search.path().clone())),
                Turn::Exhausted => return Ok(Err(Proof::Exhausted(Nearby::default()))),
                Turn::Paused => {}
            }
        }
        passes *= 2;
    }
}
