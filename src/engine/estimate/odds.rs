//! Estimating odds: how often each cell is used among exactly uniform samples.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::odds_interval::{CellEstimate, OddsEstimate};
use super::policy::{Precision, QUICK_NANOSECONDS, REACH, USUAL_PRECISION};
use super::policy::{Request, exact_within, in_reach};
use super::proportion::Proportions;
use crate::base::grid::BitGrid;
use crate::base::random::Rng;
use crate::engine::estimation::Forecast;
use crate::engine::odds::Odds;
use crate::engine::planner::Planner;
use crate::engine::solver::{HasSolver, withhold_if_faulty};
use crate::{Cell, Stop, StopKind};

/// The share of the most samples that is forecast, as the odds of most boards are far from a half.
const USUAL_SAMPLE_SHARE: f64 = 0.25;
/// The cells of a board in a forecast. The samples grow only with their logarithm.
const USUAL_CELLS: usize = 1000;
/// Checking and tallying one cell of a sample.
const WORK_PER_USE: u64 = 20;

/// `open` holds every cell that a solution could use.
pub(in crate::engine) fn odds<P: HasSolver<Vec<Cell>> + 'static>(
    puzzle: &P,
    open: &BitGrid,
    Request { precision, rng, must_sample }: Request,
    planner: &Planner,
) -> Result<OddsEstimate, Stop> {
    let solver = puzzle.solver();
    let exact = |nanoseconds| match must_sample {
        true => Ok(None),
        false => exact_within(nanoseconds, planner, |within| (solver.odds)(puzzle, within)),
    };
    if solver.estimation.forecast.is_some()
        && let Some(odds) = exact(QUICK_NANOSECONDS)?
    {
        return Ok(OddsEstimate::from_odds(odds));
    }
    let Forecast { nanoseconds, possible, certain } = forecast(puzzle, precision, planner)?;
    if let Some(odds) = exact(nanoseconds)? {
        return Ok(OddsEstimate::from_odds(odds));
    }
    if solver.estimation.forecast.is_some() {
        let refusal = "the forced sampler could not draw enough samples in weeks";
        in_reach(nanoseconds).ok_or_else(|| Stop::new(StopKind::OutOfReach, refusal))?;
        planner.warn_of_time("the samples", nanoseconds);
    }
    let possible = possible.as_ref().unwrap_or(open);
    from_samples(puzzle, possible, &certain, precision, rng, &planner.within(REACH))
}

/// A planner whose warning of long exact odds says how long an estimate would take.
pub(in crate::engine) fn suggest_for_odds<'a, P, S: 'static>(
    puzzle: &P,
    planner: &'a Planner,
) -> Cow<'a, Planner>
where
    P: HasSolver<S> + Clone + Send + Sync + 'static,
{
    if puzzle.solver().estimation.forecast.is_none() {
        return Cow::Borrowed(planner);
    }
    let puzzle = puzzle.clone();
    Cow::Owned(planner.suggesting(Arc::new(move |planner| {
        in_reach(forecast(&puzzle, USUAL_PRECISION, planner).ok()?.nanoseconds)
    })))
}

fn forecast<P: HasSolver<S> + 'static, S: 'static>(
    puzzle: &P,
    precision: Precision,
    planner: &Planner,
) -> Result<Forecast, Stop> {
    let Some(forecast) = puzzle.solver().estimation.forecast else {
        return Ok(Forecast::taking(f64::INFINITY));
    };
    let samples = Proportions::new(USUAL_CELLS, precision).most_samples() * USUAL_SAMPLE_SHARE;
    let forecast = forecast(puzzle, samples, planner)?;
    let nanoseconds = forecast.nanoseconds + samples * WORK_PER_USE as f64;
    Ok(Forecast { nanoseconds, ..forecast })
}

fn from_samples<P: HasSolver<Vec<Cell>> + 'static>(
    puzzle: &P,
    possible: &BitGrid,
    certain: &[Cell],
    precision: Precision,
    rng: Rng,
    planner: &Planner,
) -> Result<OddsEstimate, Stop> {
    let (solver, size) = (puzzle.solver(), (possible.rows(), possible.columns()));
    let _charge = planner.charge(possible.count_ones() * size_of::<CellEstimate>())?;
    let mut uses = planner.table::<u64>(size.0 * size.1)?;
    let place = |cell: Cell| cell.row * size.1 + cell.column;
    let cells = || {
        let of_row = |row| possible.ones_in_row(row).map(move |column| Cell::new(row, column));
        (0..size.0).flat_map(of_row)
    };
    let proportions = Proportions::new(possible.count_ones(), precision);
    let (mut stream, mut samples) = ((solver.sample)(puzzle, rng, planner)?, 0);
    let mut ticker = planner.ticker();
    for look in proportions.looks() {
        planner.progress("sampling", None);
        while samples < look {
            let Some(solution) = stream.advance()? else {
                return Ok(OddsEstimate::from_odds(Odds::none(size)));
            };
            ticker.tick(WORK_PER_USE * (1 + solution.len() as u64))?;
            withhold_if_faulty((solver.check)(puzzle, solution))?;
            solution.iter().for_each(|&cell| uses[place(cell)] += 1);
            samples += 1;
        }
        planner.poll()?;
        let mut seen = FxHashSet::default();
        let mut distinct = cells().map(|cell| uses[place(cell)]).filter(|&uses| seen.insert(uses));
        if distinct.all(|uses| proportions.is_narrow(uses, samples)) {
            break;
        }
    }
    planner.explain(|| format!("the odds are those among {samples} samples"));
    let (certain, mut intervals) = (FxHashSet::from_iter(certain), FxHashMap::default());
    let estimate = |cell| {
        let uses = uses[place(cell)];
        let (low, high) = match certain.contains(&cell) {
            true => (1.0, 1.0),
            false => *intervals.entry(uses).or_insert_with(|| proportions.interval(uses, samples)),
        };
        CellEstimate { cell, share: uses as f64 / samples as f64, low, high }
    };
    Ok(OddsEstimate::from_cells(ticker.gather(cells().map(estimate))?))
}
