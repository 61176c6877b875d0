//! Counting: split the board, plan the tasks of each part, and run them by the cheaper method.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dashu_int::UBig;

use super::board::{Board, Square};
use super::census::Census;
use super::estimate::{self, Method};
use super::search::Search;
use super::symmetry::Group;
use super::tasks::{Task, Tasks};
use super::{ROWS, SEARCH, rows};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::polynomial;
use crate::base::reason::counted;
use crate::engine::{Candidate, Cost, Part, run_cheapest};

/// Under this, a count is over before tasks would be planned.
const PLANNING_NANOSECONDS: f64 = 1e5;
/// A task should take about this long, as far as these bounds on their number allow.
const TASK_NANOSECONDS: f64 = 4e5;
const FEWEST_TASKS_PER_SHARE: f64 = 32.0;
const MOST_TASKS_PER_SHARE: f64 = 4096.0;
const MOST_TASKS: usize = 1 << 21;
/// Every share plans all tasks, which may take this part of its time.
const PLANNING_EFFORT: f64 = 0.02;
const NANOSECONDS_TO_PLAN_A_TASK: f64 = 500.0;
/// Where the rows apply, the search seldom wins, so its estimate gets this part of the effort.
const RIVAL_WORTH: f64 = 0.25;
const ROWS_SETUP_NANOSECONDS: f64 = 5e3;

pub(super) const WHOLE: Part = Part { index: 0, of: 1 };

/// The numbers of queens that a question is about.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sizes {
    pub(super) least: usize,
    pub(super) most: usize,
}

impl Sizes {
    pub(super) const ALL: Sizes = Sizes { least: 0, most: usize::MAX };

    pub(super) fn exactly(k: usize) -> Sizes {
        Sizes { least: k, most: k }
    }

    fn after(self, placed: usize) -> Sizes {
        Sizes { least: self.least.saturating_sub(placed), most: self.most - placed }
    }
}

pub(super) struct Counted {
    /// By size, as far as any may be nonzero. Those below the least size mean nothing.
    pub(super) counts: Vec<UBig>,
    /// A fingerprint of the split into shares.
    pub(super) plan: u64,
}

impl Counted {
    pub(super) fn of_size(&self, size: usize) -> UBig {
        self.counts.get(size).cloned().unwrap_or_default()
    }
}

/// One share of the count. Only the largest component is split; every share counts the others.
pub(super) fn count(
    board: Board,
    sizes: Sizes,
    part: Part,
    meter: &Meter,
) -> Result<Counted, Stop> {
    let mut ticker = meter.ticker();
    if sizes.most <= 2 && meter.forced_method().is_none() && !meter.is_recount() {
        // The search ends with the same formula, so a recount should avoid it.
        meter.record(SEARCH);
        let pairs = Census::new(board.shape, meter)?.take(&board.squares, &mut ticker)?.pairs;
        let counts = [1, board.squares.len() as u64, pairs].into_iter().filter(|_| part.index == 0);
        return Ok(Counted { counts: counts.map(UBig::from).collect(), plan: 0 });
    }
    // With more squares some part is out of reach too, and the estimate should not have to wait.
    let is_vast = board.squares.len() > MOST_TASKS;
    let mut components = if is_vast { vec![board] } else { board.into_components(meter)? };
    components.sort_by_key(|component| component.squares.len());
    let room = |board: &Board| {
        Ok(Census::new(board.shape, meter)?.take(&board.squares, &mut ticker)?.room)
    };
    let rooms = components.iter().map(room).collect::<Result<Vec<usize>, Stop>>()?;
    let total_room: usize = rooms.iter().sum();
    let mut plan = 0;
    if total_room < sizes.least {
        return Ok(Counted { counts: Vec::new(), plan });
    }
    if components.len() > 1 {
        meter.explain(|| format!("the queens fall into {} independent parts", components.len()));
    }
    let last = components.len().checked_sub(1);
    let mut factors = vec![vec![UBig::from(last.is_some() || part.index == 0)]];
    for (index, (component, room)) in components.into_iter().zip(rooms).enumerate() {
        let least = sizes.least.saturating_sub(total_room - room);
        let sizes = Sizes { least, most: sizes.most.min(room) };
        let part = if Some(index) == last { part } else { WHOLE };
        let factor = count_component(&component, sizes, part, meter)?;
        factors.push(factor.counts);
        plan = factor.plan;
    }
    let counts = polynomial::product(factors, sizes.most.min(total_room) + 1, meter)?;
    Ok(Counted { counts, plan })
}

fn count_component(
    board: &Board,
    sizes: Sizes,
    part: Part,
    meter: &Meter,
) -> Result<Counted, Stop> {
    let (shape, shares) = (board.shape, part.of as f64);
    let can_be_cut = sizes.most > 2 && board.squares.len() <= MOST_TASKS;
    let group = if can_be_cut && !meter.is_recount() {
        Group::of(board, meter)?
    } else {
        Group::trivial(shape)
    };
    let estimate = |method, at_stake: f64| {
        let per_share = |nanoseconds: f64| nanoseconds / group.order() as f64 / shares;
        let worth = |nanoseconds| per_share(nanoseconds).min(at_stake);
        estimate::nanoseconds(board, sizes, method, worth, meter).map(per_share)
    };
    let by_rows = rows::fits(shape).then(|| estimate(Method::Rows, f64::INFINITY)).transpose()?;
    let by_search =
        estimate(Method::Search, by_rows.map_or(f64::INFINITY, |time| time * RIVAL_WORTH))?;
    // The tasks do not depend on the method, whose choice may depend on the memory at hand.
    let quickest = by_search.min(by_rows.unwrap_or(f64::INFINITY));
    let is_cut = can_be_cut && quickest * shares * group.order() as f64 > PLANNING_NANOSECONDS;

    let run = |method, nanoseconds| {
        let has_spare_lines = sizes.least < shape.rows.min(shape.columns);
        let mut tasks = if is_cut && (group.order() > 1 || has_spare_lines) {
            Tasks::by_orbit(board, &group, sizes, meter)?
        } else {
            Tasks::whole(board, meter)?
        };
        if is_cut {
            tasks.refine(tasks_wanted(quickest, shares), sizes, meter)?;
            meter.explain(|| {
                let tasks = counted(tasks.list.len(), "task");
                format!("{tasks}, by a group of symmetries of order {}", group.order())
            });
        }
        let counts = run_tasks(&tasks, sizes, part, (method, nanoseconds), meter)?;
        Ok(Counted { counts, plan: if part == WHOLE { 0 } else { tasks.fingerprint() } })
    };
    let cost = Cost { nanoseconds: by_search, bytes: 2.0 * size_of_val(&board.squares[..]) as f64 };
    let mut candidates = vec![Candidate::new(SEARCH, cost, || run(Method::Search, by_search))];
    if let Some(by_rows) = by_rows {
        let nanoseconds = by_rows + ROWS_SETUP_NANOSECONDS;
        let cost = Cost { nanoseconds, bytes: rows::bytes(shape, sizes) as f64 };
        candidates.push(Candidate::new(ROWS, cost, move || run(Method::Rows, by_rows)));
    }
    run_cheapest(meter, || format!("the queens on {} x {}", shape.rows, shape.columns), candidates)
}

fn tasks_wanted(nanoseconds_per_share: f64, shares: f64) -> usize {
    let affordable = nanoseconds_per_share * PLANNING_EFFORT / NANOSECONDS_TO_PLAN_A_TASK / shares;
    let fewest = if shares > 1.0 { FEWEST_TASKS_PER_SHARE } else { 1.0 };
    let per_share = (nanoseconds_per_share / TASK_NANOSECONDS).min(affordable);
    ((per_share.clamp(fewest, MOST_TASKS_PER_SHARE) * shares) as usize).min(MOST_TASKS)
}

fn run_tasks(
    tasks: &Tasks,
    sizes: Sizes,
    part: Part,
    (method, nanoseconds): (Method, f64),
    meter: &Meter,
) -> Result<Vec<UBig>, Stop> {
    let shape = tasks.shape;
    // Dealing the tasks in turn evens out the shares, as the list goes from large to small.
    let dealt = (0..).zip(&tasks.list).filter(|(index, _)| index % part.of == part.index);
    let mine: Vec<&Task> = dealt.map(|(_, task)| task).collect();
    let workers = if nanoseconds > 4.0 * TASK_NANOSECONDS { meter.threads() } else { 1 };
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let work = |()| {
        let mut ticker = meter.ticker();
        let new_counter = || rows::Counter::new(shape, sizes, meter);
        let mut counter = (method == Method::Rows).then(new_counter).transpose()?;
        // A count grows by under 2^52 for each 2^26 steps, so it could not overflow in any lifetime.
        let (mut totals, mut counts) = (vec![0u128; sizes.most + 1], Vec::new());
        while let Some(task) = mine.get(next.fetch_add(1, Relaxed)) {
            let board = tasks.board(task, &mut ticker, meter)?;
            let sizes = sizes.after(task.queens.len());
            counts.clear();
            counts.resize(sizes.most + 1, 0);
            match &mut counter {
                Some(counter) => {
                    let rows = rows::orient(shape, &board.squares, meter.is_recount());
                    counter.count(&rows, sizes, &mut counts)?;
                }
                None if meter.is_recount() => {
                    Search::new(half_turned(board), sizes, meter)?.count(&mut counts)?
                }
                None => Search::new(board, sizes, meter)?.count(&mut counts)?,
            }
            for (total, count) in totals[task.queens.len()..].iter_mut().zip(&counts) {
                *total += count * task.weight as u128;
            }
            meter.progress(
                "queens",
                Some((done.fetch_add(1, Relaxed) + 1) as f64 / mine.len() as f64),
            );
        }
        Ok(totals)
    };
    let job = |()| work(()).inspect_err(|_| next.store(mine.len(), Relaxed));
    let totals = meter.map(vec![(); workers.min(mine.len())], job)?;
    let total = |size: usize| {
        let counts = totals.iter().filter(|_| size >= sizes.least).map(|totals| totals[size]);
        UBig::from(counts.sum::<u128>())
    };
    Ok((0..=sizes.most).map(total).collect())
}

/// The board after half a turn, on which the search breaks its ties the other way.
fn half_turned(mut board: Board) -> Board {
    let (rows, columns) = (board.shape.rows as u32, board.shape.columns as u32);
    for square in board.squares.iter_mut() {
        *square = Square { row: rows - 1 - square.row, column: columns - 1 - square.column };
    }
    board
}
