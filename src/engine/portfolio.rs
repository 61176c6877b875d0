//! Searches whose cost cannot be foreseen take turns until one of them has the answer.
//!
//! Turns are measured in counted work, so the outcome is the same on every machine. They grow
//! geometrically, so the whole costs a bounded multiple of what the best search needs alone.
//!
//! In a recount, the method that gave the first count is a *repeat*. It gets short turns, so that
//! another method gives the second count if any can.

use super::method::{Method, Variant};
use super::planner::Planner;
use crate::{Stop, StopKind};

/// For this many nanoseconds of full turns, a recount all but leaves out a repeat.
const RECOUNT_TRIAL: u64 = 500_000_000;
/// During that trial, a repeat's turns are this many times shorter than a full one.
const REPEAT_DIVISOR: u64 = 32;
/// Afterwards they are longer, as nothing tells a slow rival from one that will never end.
const LATE_REPEAT_DIVISOR: u64 = 8;

/// The lengths of a full turn, in the searches' own unit of work.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) first_turn: u64,
    pub(crate) longest_turn: u64,
    /// Each round's turn is this many percent of the one before.
    pub(crate) growth_percent: u64,
}

impl Schedule {
    pub(crate) fn doubling(first_turn: u64) -> Schedule {
        Schedule { first_turn, longest_turn: u64::MAX, growth_percent: 200 }
    }
}

/// A search in a portfolio.
pub(crate) struct Entry<S> {
    pub(crate) method: &'static str,
    /// Its turns are this many times shorter than a full one.
    pub(crate) divisor: u64,
    pub(crate) search: S,
}

/// A method's part in a portfolio, where that depends on the subject.
pub(crate) struct Ranked<S> {
    /// Turns go by rank, the lowest first, and within a rank by the order of the table.
    pub(crate) rank: usize,
    /// As in [`Entry`].
    pub(crate) divisor: u64,
    pub(crate) search: S,
}

/// The entries of those `methods` to which `plan` gives a part, in the order of their turns.
pub(crate) fn ranked_entries<F, S>(
    methods: &[Method<F>],
    plan: impl Fn(&F) -> Option<Ranked<S>>,
) -> Vec<Entry<S>> {
    let mut ranked: Vec<_> =
        methods.iter().filter_map(|method| Some((method.name, plan(&method.plan)?))).collect();
    ranked.sort_by_key(|(_, ranked)| ranked.rank);
    let entry = |(method, Ranked { divisor, search, .. })| Entry { method, divisor, search };
    ranked.into_iter().map(entry).collect()
}

/// What a search is told when its turn comes.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub(crate) method: &'static str,
    /// How much it may do before it pauses.
    pub(crate) work: u64,
    /// No other search is left, or this one was forced: it must not wait or retire.
    pub(crate) is_alone: bool,
    /// [`Variant::Alternative`] if it gave the first count of a verification.
    pub(crate) variant: Variant,
    divisor: u64,
    /// The sum of the full turns, this round's included.
    elapsed: u64,
}

impl Turn {
    /// What its turns add up to, this one included, whether or not it has used them.
    pub(crate) fn earned(self) -> u64 {
        self.elapsed / self.divisor
    }

    /// How long another method may take, and still be preferred to this one at `nanoseconds`.
    pub(crate) fn break_even(self, nanoseconds: f64) -> f64 {
        if self.is_repeat() { nanoseconds * REPEAT_DIVISOR as f64 } else { nanoseconds }
    }

    /// Whether a method that cannot pause may start, if the others are to have `trial` first.
    pub(crate) fn has_waited(self, trial: f64) -> bool {
        let least = if self.is_repeat() { RECOUNT_TRIAL } else { 0 };
        self.is_alone || self.elapsed >= least && self.elapsed as f64 >= trial
    }

    fn is_repeat(self) -> bool {
        self.variant == Variant::Alternative
    }
}

/// How a turn ended.
pub(crate) enum Step<T> {
    Done(T),
    Paused,
    /// The search can do no more, and leaves the portfolio.
    Retired,
    /// What the search found calls for other searches. The turns start again at their first length.
    Restart,
}

/// Gives one turn to a search that is usually done before a portfolio could be set up.
///
/// It is passed over if another method is forced, and gets turn after turn if it is forced itself.
#[inline]
pub(crate) fn head_start<T>(
    planner: &Planner,
    method: &'static str,
    mut take_turn: impl FnMut() -> Step<T>,
) -> Result<Option<T>, Stop> {
    let forced = planner.forced_method();
    while forced.is_none_or(|forced| forced == method) {
        match take_turn() {
            Step::Done(result) => return Ok(Some(result)),
            Step::Paused if forced.is_some() => planner.poll()?,
            _ => break,
        }
    }
    Ok(None)
}

/// The searches other than the one whose turn it is.
pub(crate) struct Rivals<'a, S>([&'a mut [Entry<S>]; 2]);

impl<S> Rivals<'_, S> {
    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut S> {
        self.0.iter_mut().flat_map(|entries| entries.iter_mut()).map(|entry| &mut entry.search)
    }
}

pub(crate) struct Portfolio<'a, S> {
    planner: &'a Planner,
    schedule: Schedule,
    entries: Vec<Entry<S>>,
    full_turn: u64,
    elapsed: u64,
    shortest_turn: u64,
    work_left: Option<u64>,
    is_silent: bool,
    notes_route: bool,
    retires_on_memory_limit: bool,
}

impl<'a, S> Portfolio<'a, S> {
    /// If one of the entries is the forced method, it runs alone.
    pub(crate) fn new(
        planner: &'a Planner,
        schedule: Schedule,
        mut entries: Vec<Entry<S>>,
    ) -> Self {
        planner.keep_forced(&mut entries, |entry| entry.method);
        // The turns that a repeat gives up go to the search after it.
        for next in 1..entries.len() {
            if planner.ran_in_first_count(entries[next - 1].method) {
                entries[next].divisor = entries[next].divisor.min(entries[next - 1].divisor);
            }
        }
        Portfolio {
            planner,
            schedule,
            entries,
            full_turn: schedule.first_turn,
            elapsed: 0,
            shortest_turn: 0,
            work_left: None,
            is_silent: false,
            notes_route: false,
            retires_on_memory_limit: false,
        }
    }

    /// A search misses its turns until they are this long, and so repay the cost of its start.
    pub(crate) fn with_shortest_turn(self, shortest_turn: u64) -> Self {
        Portfolio { shortest_turn, ..self }
    }

    /// Explains nothing, for a question that is put many times over.
    pub(crate) fn silent(self) -> Self {
        Portfolio { is_silent: true, ..self }
    }

    /// For a count: the winner is noted for a verification. Work must then be in nanoseconds.
    pub(crate) fn noting_route(self) -> Self {
        Portfolio { notes_route: true, ..self }
    }

    /// A search that runs out of memory leaves the others to go on. This is only right where they
    /// all give the same result, as the memory at hand may not change any output.
    pub(crate) fn retiring_on_memory_limit(self, retires_on_memory_limit: bool) -> Self {
        Portfolio { retires_on_memory_limit, ..self }
    }

    /// The searches that have not retired.
    pub(crate) fn entries(&self) -> &[Entry<S>] {
        &self.entries
    }

    /// The sum of the full turns so far.
    pub(crate) fn elapsed(&self) -> u64 {
        self.elapsed
    }

    /// Gives rounds of turns until a search is done.
    pub(crate) fn run<T>(
        &mut self,
        mut take_turn: impl FnMut(&mut S, Turn) -> Result<Step<T>, Stop>,
    ) -> Result<T, Stop> {
        loop {
            if let Some(result) = self.round(&mut take_turn)? {
                return Ok(result);
            }
        }
    }

    /// The same, but `None` once the turns add up to `work`.
    pub(crate) fn run_within<T>(
        mut self,
        work: u64,
        mut take_turn: impl FnMut(&mut S, Turn) -> Result<Step<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.work_left = Some(work);
        loop {
            let result = self.round(&mut take_turn)?;
            if result.is_some() || self.work_left == Some(0) {
                return Ok(result);
            }
        }
    }

    /// Gives each search one turn, in order, and lengthens the turns.
    pub(crate) fn round<T>(
        &mut self,
        mut take_turn: impl FnMut(&mut S, Turn) -> Result<Step<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.round_among_rivals(|search, turn, _| take_turn(search, turn))
    }

    /// The same, for searches that consult each other.
    pub(crate) fn round_among_rivals<T>(
        &mut self,
        mut take_turn: impl FnMut(&mut S, Turn, Rivals<'_, S>) -> Result<Step<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        if self.entries.is_empty() {
            return Err(Stop::bug("every search gave up"));
        }
        self.elapsed = self.elapsed.saturating_add(self.full_turn);
        let mut index = 0;
        while index < self.entries.len() && self.work_left != Some(0) {
            let Some(turn) = self.grant_turn(index) else {
                index += 1;
                continue;
            };
            let (before, rest) = self.entries.split_at_mut(index);
            let (own, after) = rest.split_at_mut(1);
            let may_retire = self.retires_on_memory_limit && !turn.is_alone;
            match take_turn(&mut own[0].search, turn, Rivals([before, after])) {
                Ok(Step::Done(result)) => {
                    self.explain(|| format!("settled by {}", turn.method));
                    if self.notes_route {
                        self.planner.note_route(turn.method);
                    }
                    return Ok(Some(result));
                }
                Ok(Step::Paused) => index += 1,
                Ok(Step::Restart) => {
                    self.full_turn = self.schedule.first_turn;
                    return Ok(None);
                }
                Ok(Step::Retired) => drop(self.entries.remove(index)),
                Err(stop) if may_retire && stop.kind() == StopKind::MemoryLimit => {
                    self.explain(|| format!("{} gives up: {stop}", turn.method));
                    self.entries.remove(index);
                }
                Err(stop) => return Err(stop),
            }
        }
        let Schedule { longest_turn, growth_percent, .. } = self.schedule;
        let grown = u128::from(self.full_turn) * u128::from(growth_percent) / 100;
        self.full_turn = grown.min(longest_turn.into()) as u64;
        Ok(None)
    }

    /// An entry's turn in this round, taken out of the work left. `None` if it would be too short.
    fn grant_turn(&mut self, index: usize) -> Option<Turn> {
        let Entry { method, divisor, .. } = self.entries[index];
        let (is_alone, elapsed) = (self.entries.len() == 1, self.elapsed);
        let is_repeat = self.planner.ran_in_first_count(method);
        let divisor = match is_repeat {
            _ if is_alone => 1,
            true if elapsed < RECOUNT_TRIAL => REPEAT_DIVISOR,
            true => LATE_REPEAT_DIVISOR,
            false => divisor,
        };
        let mut work = Some(self.full_turn / divisor).filter(|&work| work >= self.shortest_turn)?;
        if let Some(work_left) = &mut self.work_left {
            work = work.min(*work_left);
            *work_left -= work;
        }
        let variant = if is_repeat { Variant::Alternative } else { Variant::Usual };
        Some(Turn { method, work, is_alone, variant, divisor, elapsed })
    }

    fn explain(&self, line: impl FnOnce() -> String) {
        if !self.is_silent {
            self.planner.explain(line);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two searches, each of which is its own name. The second has turns a quarter as long.
    fn pair(planner: &Planner) -> Portfolio<'_, &'static str> {
        let entry = |method, divisor| Entry { method, divisor, search: method };
        Portfolio::new(planner, Schedule::doubling(8), vec![entry("long", 1), entry("short", 4)])
    }

    #[test]
    fn short_turns_are_missed_and_the_last_is_cut_to_the_limit() {
        let (planner, mut turns) = (Planner::unlimited(), Vec::new());
        let result = pair(&planner).with_shortest_turn(8).run_within(70, |name, turn| {
            turns.push((*name, turn.work));
            Ok(Step::<()>::Paused)
        });
        assert_eq!(result, Ok(None));
        assert_eq!(turns, [("long", 8), ("long", 16), ("long", 32), ("short", 8), ("long", 6)]);
    }

    #[test]
    fn a_memory_limit_retires_a_search_only_if_asked_and_never_the_last() {
        let planner = Planner::unlimited();
        let run = |retires, hungry: &[&str]| {
            let result = pair(&planner).retiring_on_memory_limit(retires).run(|name, _| {
                if hungry.contains(name) {
                    return Err(planner.out_of_memory(1e9));
                }
                Ok(Step::Done(*name))
            });
            result.map_err(|stop| stop.kind())
        };
        assert_eq!(run(true, &["long"]), Ok("short"));
        assert_eq!(run(false, &["long"]), Err(StopKind::MemoryLimit));
        assert_eq!(run(true, &["long", "short"]), Err(StopKind::MemoryLimit));
    }
}
