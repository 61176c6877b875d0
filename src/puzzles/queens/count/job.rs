//! The count of one component: what a method is told of it, and how its tasks are cut and run.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::estimate::{self, CostModel};
use super::symmetry::SymmetryGroup;
use super::tasks::{QueenTask, TaskList};
use crate::Stop;
use crate::base::budget::{Meter, Table};
use crate::base::number::sizes::Sizes;
use crate::base::number::terms::Terms;
use crate::base::reason::counted;
use crate::engine::{Cost, ShareIndex, Variant};
use crate::puzzles::queens::model::QueenBoard;
use crate::puzzles::queens::search::QUEENS_BY_FORMULA;
use crate::puzzles::queens::uses::{SquareNumbers, SquareUses};

/// A count shorter than this is over before it could be cut into tasks.
const SHORTEST_CUT_NANOSECONDS: f64 = 1e5;
/// A task should take about this long, as far as the bounds on their number allow.
const TASK_NANOSECONDS: f64 = 4e5;
const FEWEST_TASKS_PER_SHARE: f64 = 32.0;
const MOST_TASKS_PER_SHARE: f64 = 4096.0;
const MOST_TASKS: usize = 1 << 21;
/// Every share plans all tasks, which may take this fraction of its time.
const PLANNING_EFFORT: f64 = 0.02;
const NANOSECONDS_TO_PLAN_A_TASK: f64 = 500.0;
/// A count shorter than this stays on one thread.
const SHORTEST_PARALLEL_NANOSECONDS: f64 = 4.0 * TASK_NANOSECONDS;
/// Cutting by symmetry makes about a task for each square, so a larger board stays in one piece.
pub(super) const MOST_SQUARES_TO_CUT: usize = MOST_TASKS;

/// Adds the number of placements of each size on a task's board to the slice. Those below the
/// lowest size are ignored. One thread uses it for many tasks.
pub(super) type TaskCounter = Box<dyn FnMut(QueenBoard, Sizes, &mut [u128]) -> Result<(), Stop>>;

/// Adds each placement of so many queens, at least two, on a task's board to the uses of its
/// squares, and gives their number.
pub(super) type TaskTallier =
    Box<dyn FnMut(QueenBoard, usize, &mut SquareUses) -> Result<u128, Stop>>;

/// How a method would count the tasks of a job.
pub(crate) struct TaskPlan {
    pub(super) cost: Cost,
    /// The time without setting up: the part that more tasks and threads can divide.
    pub(super) tree_nanoseconds: f64,
    pub(super) new_counter: fn(&Job, Variant, &Meter) -> Result<TaskCounter, Stop>,
    pub(super) odds_cost: Cost,
    pub(super) new_tallier: fn(&Job, &Meter) -> Result<TaskTallier, Stop>,
}

/// One share of the count of a component.
pub(crate) struct Job {
    pub(super) board: QueenBoard,
    pub(super) sizes: Sizes,
    share: ShareIndex,
    variant: Variant,
    can_be_cut: bool,
    group: SymmetryGroup,
}

impl Job {
    /// The alternative variant uses no symmetry, and so checks it.
    pub(super) fn new(
        board: QueenBoard,
        sizes: Sizes,
        share: ShareIndex,
        variant: Variant,
        meter: &Meter,
    ) -> Result<Job, Stop> {
        let can_be_cut =
            sizes.high > QUEENS_BY_FORMULA && board.squares.len() <= MOST_SQUARES_TO_CUT;
        let group = if can_be_cut && variant == Variant::Usual {
            SymmetryGroup::of(&board, meter)?
        } else {
            SymmetryGroup::trivial(board.shape)
        };
        Ok(Job { board, sizes, share, variant, can_be_cut, group })
    }

    /// The nanoseconds of this share under `model`. The effort to find out is a fraction of the
    /// result, or of `most_at_stake` if that is less.
    pub(super) fn estimate(
        &self,
        model: &CostModel,
        most_at_stake: f64,
        meter: &Meter,
    ) -> Result<f64, Stop> {
        let per_share = |whole: f64| whole / self.group.order() as f64 / self.share.of as f64;
        let at_stake = |whole| per_share(whole).min(most_at_stake);
        estimate::nanoseconds(&self.board, self.sizes, model, at_stake, meter).map(per_share)
    }

    /// The tasks of all shares, if each share takes about `nanoseconds`.
    pub(super) fn cut(&self, nanoseconds: f64, meter: &Meter) -> Result<TaskList, Stop> {
        let Job { board, sizes, group, .. } = self;
        let shares = self.share.of as f64;
        let is_long = nanoseconds * shares * group.order() as f64 > SHORTEST_CUT_NANOSECONDS;
        if !(self.can_be_cut && is_long) {
            return TaskList::whole(board, meter);
        }
        let has_spare_lines = sizes.low < board.shape.rows.min(board.shape.columns);
        let mut tasks = if group.order() > 1 || has_spare_lines {
            TaskList::by_orbit(board, group, *sizes, meter)?
        } else {
            TaskList::whole(board, meter)?
        };
        tasks.refine(tasks_wanted(nanoseconds, shares), *sizes, meter)?;
        meter.explain(|| {
            let tasks = counted(tasks.list.len(), "task");
            format!("{tasks}, by a group of symmetries of order {}", group.order())
        });
        Ok(tasks)
    }

    /// Adds up this share's tasks.
    pub(super) fn run(
        &self,
        tasks: &TaskList,
        plan: &TaskPlan,
        meter: &Meter,
    ) -> Result<Terms, Stop> {
        let sizes = self.sizes;
        let totals = self.deal(tasks, plan, meter, |dealt| {
            let mut ticker = meter.ticker();
            let mut count = (plan.new_counter)(self, self.variant, meter)?;
            // A count grows by under 2^52 for each 2^26 steps, so no feasible run overflows.
            let (mut totals, mut counts) = (vec![0u128; sizes.high + 1], Vec::new());
            for task in dealt {
                let placed = task.queens.len();
                let rest = Sizes::between(sizes.low.saturating_sub(placed), sizes.high - placed);
                counts.clear();
                counts.resize(rest.high + 1, 0);
                count(tasks.board(task, &mut ticker, meter)?, rest, &mut counts)?;
                for (total, count) in totals[placed..].iter_mut().zip(&counts) {
                    *total += count * task.weight as u128;
                }
            }
            Ok(totals)
        })?;
        Ok(Terms::from_fn(sizes, |size| {
            totals.iter().map(|totals| totals[size]).sum::<u128>().into()
        }))
    }

    /// For a job of one size, the number of placements, and of those that use each square of its board.
    ///
    /// A task stands for its images too, whose queens lie elsewhere but in the same orbits. So the
    /// sum over each orbit is right, and its squares have equal parts of it.
    pub(super) fn tally(
        &self,
        tasks: &TaskList,
        plan: &TaskPlan,
        meter: &Meter,
    ) -> Result<(u128, Table<u128>), Stop> {
        const WORK_PER_ORBIT: u64 = 100;
        let numbers = SquareNumbers::new(&self.board, meter)?;
        let tallies = self.deal(tasks, plan, meter, |dealt| {
            let (mut tally, mut ticker) = ((plan.new_tallier)(self, meter)?, meter.ticker());
            let (mut total, mut uses) = (0, SquareUses::new(&numbers, meter)?);
            for task in dealt {
                let board = tasks.board(task, &mut ticker, meter)?;
                uses.weight = task.weight as u64;
                let count = match self.sizes.high - task.queens.len() {
                    0 => 1,
                    1 => {
                        board.squares.iter().for_each(|&square| uses.add(square, 1));
                        board.squares.len() as u128
                    }
                    rest => tally(board, rest, &mut uses)?,
                };
                task.queens.iter().for_each(|&queen| uses.add(queen, count));
                total += count * task.weight as u128;
            }
            Ok((total, uses.counts))
        })?;
        let (mut uses, mut ticker) = (meter.table(self.board.squares.len())?, meter.ticker());
        let tallied =
            |square| tallies.iter().map(|(_, uses)| uses[numbers.of(square)]).sum::<u128>();
        for (uses, &square) in uses.iter_mut().zip(self.board.squares.iter()) {
            ticker.tick(WORK_PER_ORBIT)?;
            let sum: u128 = self.group.images(square).map(tallied).sum();
            *uses = sum / self.group.order() as u128;
        }
        Ok((tallies.iter().map(|(total, _)| total).sum(), uses))
    }

    /// Gives this share's tasks to `work`, on all threads if that pays.
    fn deal<T: Send>(
        &self,
        tasks: &TaskList,
        plan: &TaskPlan,
        meter: &Meter,
        work: impl Fn(&mut dyn Iterator<Item = &QueenTask>) -> Result<T, Stop> + Sync,
    ) -> Result<Vec<T>, Stop> {
        let share = self.share;
        // Dealing the tasks in turn evens out the shares, as the list goes from large to small.
        let dealt = (0..).zip(&tasks.list).filter(|(index, _)| index % share.of == share.index);
        let mine: Vec<&QueenTask> = dealt.map(|(_, task)| task).collect();
        let is_long = plan.tree_nanoseconds > SHORTEST_PARALLEL_NANOSECONDS;
        let workers = if is_long { meter.threads() } else { 1 }.min(mine.len());
        let next = AtomicUsize::new(0);
        let next_task = || {
            let index = next.fetch_add(1, Relaxed);
            // Each worker's first task follows none that is done.
            let done = (index + 1).saturating_sub(workers).min(mine.len());
            meter.progress("queens", Some(done as f64 / mine.len() as f64));
            mine.get(index).copied()
        };
        // A worker that is stopped leaves no tasks for the others.
        let worker = |()| {
            work(&mut std::iter::from_fn(next_task))
                .inspect_err(|_| next.store(mine.len(), Relaxed))
        };
        meter.map(vec![(); workers], worker)
    }
}

fn tasks_wanted(nanoseconds_per_share: f64, shares: f64) -> usize {
    let affordable = nanoseconds_per_share * PLANNING_EFFORT / NANOSECONDS_TO_PLAN_A_TASK / shares;
    let fewest = if shares > 1.0 { FEWEST_TASKS_PER_SHARE } else { 1.0 };
    let per_share = (nanoseconds_per_share / TASK_NANOSECONDS).min(affordable);
    ((per_share.clamp(fewest, MOST_TASKS_PER_SHARE) * shares) as usize).min(MOST_TASKS)
}
