//! The searches for one placement, in the order of their turns, and how long those are.

use super::branch_and_bound::{self, BranchAndBound};
use super::masks::{self, MaskSearch, mask_bits};
use super::min_conflicts::{self, MinConflicts};
use super::subtrees::{Outcome, Subtree, Subtrees};
use crate::Stop;
use crate::base::budget::Meter;
use crate::engine::{Entry, Method, Step};
use crate::puzzles::queens::incidence::Incidence;
use crate::puzzles::queens::model::Square;
use crate::puzzles::queens::proof::Proof;
use crate::puzzles::queens::relaxation::{Relaxation, Variable};

/// Up to so many queens, a complete search usually beats min-conflicts even to a YES.
const FEW_QUEENS: usize = 70;
/// A relaxation that comes this close to k queens is taken to allow them.
const TOLERANCE: f64 = 0.01;

/// A placement, or why there is none.
pub(crate) type Decision = Result<Vec<Square>, Proof>;
/// Searches on until the work of all its turns together reaches the given amount.
type Resume<'a> = Box<dyn FnMut(u64) -> Result<Step<Decision>, Stop> + 'a>;
/// If the method applies: how many times shorter than a full turn its own are, and its search.
type Started<'a> = Result<Option<(u64, Resume<'a>)>, Stop>;
pub(crate) type Start = for<'a> fn(Subject<'a>) -> Started<'a>;

#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(super) board: &'a Incidence,
    pub(super) k: usize,
    pub(super) meter: &'a Meter,
}

impl Subject<'_> {
    /// Whether every line of some direction must get a queen. Propagation is strong then, and
    /// otherwise only the relaxation is.
    fn is_full(self) -> bool {
        self.board.fewest_lines() == self.k
    }
}

/// Like min-conflicts, these cannot be forced: alone, they would not settle every board.
const INCOMPLETE: &[Method<Start>] = &[Method { name: "line-weights", plan: line_weights }];
pub(crate) const METHODS: &[Method<Start>] = &[
    Method { name: masks::NAME, plan: by_masks },
    Method { name: branch_and_bound::NAME, plan: by_bounds },
];

/// The searches of the portfolio. `local` goes on where it stopped.
pub(super) fn entries<'a>(
    subject: Subject<'a>,
    mut local: MinConflicts<'a>,
) -> Result<Vec<Entry<Resume<'a>>>, Stop> {
    let search: Resume<'a> = Box::new(move |until| {
        Ok(local.run(until)?.map_or(Step::Paused, |queens| Step::Done(Ok(queens))))
    });
    let divisor = if subject.k <= FEW_QUEENS { 8 } else { 1 };
    let mut entries = vec![Entry { method: min_conflicts::NAME, divisor, search }];
    for method in INCOMPLETE.iter().chain(METHODS) {
        if let Some((divisor, search)) = (method.plan)(subject)? {
            entries.push(Entry { method: method.name, divisor, search });
        }
    }
    Ok(entries)
}

/// The relaxation of the whole board, for as long as it may yet rule out k queens. Branch and bound
/// moves on long before that is clear on a large board.
fn line_weights(Subject { board, k, meter }: Subject<'_>) -> Started<'_> {
    let charge = meter.charge(board.line_count() * Relaxation::BYTES_PER_LINE)?;
    let (mut variables, mut relaxation) = (Variable::all(board, meter)?, Relaxation::new(board));
    let mut ticker = meter.ticker();
    let search = move |until| {
        let _held = &charge;
        while ticker.work() < until {
            relaxation.improve(&mut variables, &board.lengths, &mut ticker)?;
            if relaxation.bound(&variables, &board.lengths, &mut ticker)?.most_queens() < k {
                return Ok(Step::Done(Err(Proof::Exhausted)));
            }
            if relaxation.attained(&variables, &mut ticker)? > k as f64 - TOLERANCE {
                return Ok(Step::Retired);
            }
        }
        Ok(Step::Paused)
    };
    Ok(Some((4, Box::new(search))))
}

fn by_masks(subject: Subject<'_>) -> Started<'_> {
    let Subject { board, k, meter } = subject;
    let search = match mask_bits(board, k) {
        None => return Ok(None),
        Some(..=16) => on_all_threads(MaskSearch::<u16>::new(board, k, meter)?, meter),
        Some(..=32) => on_all_threads(MaskSearch::<u32>::new(board, k, meter)?, meter),
        Some(_) => on_all_threads(MaskSearch::<u64>::new(board, k, meter)?, meter),
    };
    Ok(Some((if subject.is_full() { 1 } else { 2 }, search)))
}

fn by_bounds(subject: Subject<'_>) -> Started<'_> {
    let Subject { board, k, meter } = subject;
    let search = on_all_threads(BranchAndBound::new(board, k, meter)?, meter);
    Ok(Some((if subject.is_full() { 8 } else { 1 }, search)))
}

fn on_all_threads<'a>(root: impl Subtree + 'a, meter: &'a Meter) -> Resume<'a> {
    let mut subtrees = Subtrees::new(root);
    Box::new(move |until| {
        Ok(match subtrees.run(until, meter)? {
            Outcome::Found(queens) => Step::Done(Ok(queens)),
            Outcome::Exhausted => Step::Done(Err(Proof::Exhausted)),
            Outcome::Paused => Step::Paused,
        })
    })
}
