//! The choice of a method to count, and to sample from what it has stored.
//!
//! What a search gains from its memo cannot be foreseen, so the searches race each other in turns
//! of counted work. The cost of `blocks` can be foreseen: it takes over once the searches have used
//! up a share of that.

use dashu_int::UBig;

use super::blocks::{self, Blocks};
use super::heap::Heap;
use super::kind::Kind;
use super::line::Line;
use super::plan;
use super::search::{Attempt, Method};
use super::view::View;
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::engine::{Candidate, Cost, run_cheapest};
use crate::{Stop, StopKind};

/// Like all times here, in nanoseconds of counted work.
const FIRST_TURN: u64 = 200_000;
const LONGEST_TURN: u64 = 50_000_000;
/// For this long, a recount gives all or nearly all of its time to the other methods.
const RECOUNT_TRIAL: u64 = 500_000_000;
/// A count that has run this long gets a warning, if it looks long or hopeless.
const TIME_BEFORE_WARNING: u64 = 500_000_000;
const MINUTE: f64 = 60e9;
/// Over a day. A search is estimated too roughly to say more than that.
const HOPELESS_TIME: f64 = 1e14;
/// A search that is not expected to win gets turns this many times shorter.
const OUTSIDER_RATIO: u64 = 8;
/// A recount falls back on the method of the first count if the others are this much slower.
const REPEAT_RATIO: u64 = 32;
/// The searches get this share of the time for `blocks`, unless one is expected to be quicker.
const TRIAL_SHARE: f64 = 1.0 / 32.0;

/// A method that counts, and can then sample.
pub(super) trait Census: Send {
    /// Goes on counting, and may pause after `work` nanoseconds. Not called again after the count.
    fn count(&mut self, work: u64) -> Result<Option<UBig>, Stop>;

    /// Writes an exactly uniform arrangement, after `count` has found that there is one.
    fn draw(&mut self, rng: &mut Rng, out: &mut [Kind]) -> Result<(), Stop>;
}

type Counted = (UBig, Box<dyn Census>);

pub(super) fn count(heap: &Heap, meter: &Meter) -> Result<UBig, Stop> {
    Ok(take_census(heap, false, meter)?.map_or(UBig::ZERO, |(count, _)| count))
}

/// A method that is ready to draw samples, or `None` if there is no assembly.
pub(super) fn sampler(heap: &Heap, meter: &Meter) -> Result<Option<Box<dyn Census>>, Stop> {
    let counted = take_census(heap, true, meter)?;
    Ok(counted.filter(|(count, _)| !count.is_zero()).map(|(_, census)| census))
}

fn take_census(heap: &Heap, for_sampling: bool, meter: &Meter) -> Result<Option<Counted>, Stop> {
    if plan::screen(heap, meter).is_some() {
        return Ok(None);
    }
    let mut race = Race::new(heap, for_sampling, meter);
    let mut turn = FIRST_TURN;
    loop {
        if let Some(counted) = race.round(turn)? {
            return Ok(Some(counted));
        }
        if (race.clock - turn..race.clock).contains(&TIME_BEFORE_WARNING) {
            race.warn_if_long()?;
        }
        turn = (turn + turn / 2).min(LONGEST_TURN);
    }
}

enum Runner {
    Line,
    Search(Attempt<Box<dyn Census>>),
    Blocks(Cost),
}

impl Runner {
    fn name(&self) -> &'static str {
        match self {
            Runner::Line => "line",
            Runner::Search(attempt) => attempt.method.name(),
            Runner::Blocks(_) => "blocks",
        }
    }
}

struct Race<'a> {
    heap: &'a Heap,
    meter: &'a Meter,
    for_sampling: bool,
    /// Each with how many times shorter its turns are than a full one.
    runners: Vec<(Runner, u64)>,
    /// The sum of the full turns so far.
    clock: u64,
}

impl<'a> Race<'a> {
    fn new(heap: &'a Heap, for_sampling: bool, meter: &'a Meter) -> Race<'a> {
        let search = |&method: &Method| {
            Runner::Search(Attempt::new(method, view(heap, method.name(), meter)))
        };
        let mut runners: Vec<_> = Line::applies(heap)
            .then_some(Runner::Line)
            .into_iter()
            .chain(Method::suited_to(heap).iter().map(search))
            .chain(blocks::cost(heap, for_sampling).map(Runner::Blocks))
            .collect();
        if runners.iter().any(|runner| Some(runner.name()) == meter.forced_method()) {
            runners.retain(|runner| meter.allows(runner.name()));
        }
        let mut has_leader = false;
        let with_ratio = |runner: Runner| match runner {
            _ if meter.ran_in_first_count(runner.name()) => (runner, REPEAT_RATIO),
            Runner::Search(_) if std::mem::replace(&mut has_leader, true) => {
                (runner, OUTSIDER_RATIO)
            }
            _ => (runner, 1),
        };
        Race {
            heap,
            meter,
            for_sampling,
            runners: runners.into_iter().map(with_ratio).collect(),
            clock: 0,
        }
    }

    fn round(&mut self, turn: u64) -> Result<Option<Counted>, Stop> {
        self.clock = self.clock.saturating_add(turn);
        for index in 0..self.runners.len() {
            let name = self.runners[index].0.name();
            match self.take_turn(index, turn) {
                Ok(None) => {}
                Ok(Some(counted)) => {
                    self.meter.explain(|| format!("counted by {name}"));
                    self.meter.record(name);
                    return Ok(Some(counted));
                }
                // Each method draws its own samples from a seed, so there memory has no say.
                Err(stop)
                    if stop.kind() == StopKind::MemoryLimit
                        && !self.for_sampling
                        && self.runners.len() > 1 =>
                {
                    self.meter.explain(|| format!("{name} gives up: {stop}"));
                    self.runners.remove(index);
                    break;
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(None)
    }

    fn take_turn(&mut self, index: usize, turn: u64) -> Result<Option<Counted>, Stop> {
        let Race { heap, meter, clock, .. } = *self;
        let is_alone = self.runners.len() == 1;
        let (runner, ratio) = &mut self.runners[index];
        // Nothing tells a slow rival from a hopeless one, so after the trial a repeat waits less.
        if clock >= RECOUNT_TRIAL && matches!(runner, Runner::Search(_)) {
            *ratio = OUTSIDER_RATIO.min(*ratio);
        }
        let (work, own_clock) = (turn / *ratio, clock / *ratio);
        match runner {
            // Nothing else is as quick, so a recount comes back to it only after a fair trial.
            Runner::Line if clock < least_wait("line", meter) && !is_alone => Ok(None),
            Runner::Line => finish(Line::new(heap, view(heap, "line", meter), meter)).map(Some),
            Runner::Search(_) if own_clock < FIRST_TURN => Ok(None),
            Runner::Search(attempt) => {
                let count = attempt.resume(heap, work, meter, Method::census)?.count(work)?;
                Ok(count.and_then(|count| Some((count, attempt.state.take()?))))
            }
            &mut Runner::Blocks(cost) => {
                let patience = cost.nanoseconds * *ratio as f64;
                let is_due = is_alone || clock as f64 >= self.trial_before(patience);
                is_due.then(|| self.run_blocks(cost)).transpose()
            }
        }
    }

    /// How long the searches may try before `blocks` starts, if one that took up to `patience`
    /// nanoseconds would be preferred.
    fn trial_before(&self, patience: f64) -> f64 {
        let looks_in_reach = self.estimates().any(|estimate| estimate < patience);
        let trial = if looks_in_reach { patience } else { patience * TRIAL_SHARE };
        trial.max(least_wait("blocks", self.meter) as f64)
    }

    /// For the searches that have been probed.
    fn estimates(&self) -> impl Iterator<Item = f64> {
        self.runners.iter().filter_map(|(runner, _)| match runner {
            Runner::Search(attempt) => attempt.estimate,
            _ => None,
        })
    }

    fn warn_if_long(&self) -> Result<(), Stop> {
        let (mut by_search, mut by_blocks) = (f64::INFINITY, None);
        for (runner, _) in &self.runners {
            match runner {
                Runner::Line => return Ok(()),
                Runner::Blocks(cost) => by_blocks = Some(cost.nanoseconds),
                Runner::Search(attempt) => match attempt.time_to_count(self.heap, self.meter) {
                    Ok(nanoseconds) => by_search = by_search.min(nanoseconds),
                    // A warning is not worth the count.
                    Err(stop) if stop.kind() == StopKind::MemoryLimit => return Ok(()),
                    Err(stop) => return Err(stop),
                },
            }
        }
        match by_blocks {
            // A quicker one starts soon, and gives its own warning.
            Some(nanoseconds) if nanoseconds.min(by_search) > 2.0 * MINUTE => {
                self.meter.warn(&format!(
                    "unless a search ends first, this count is estimated at {:.0} minutes by the \
                     blocks method on one thread",
                    nanoseconds / MINUTE
                ));
            }
            None if by_search > HOPELESS_TIME => self.meter.warn(
                "this jigsaw has so many partial assemblies that only a limit may end the count",
            ),
            _ => {}
        }
        Ok(())
    }

    fn run_blocks(&mut self, cost: Cost) -> Result<Counted, Stop> {
        let Race { heap, meter, for_sampling, .. } = *self;
        if meter.affords(cost.bytes) {
            for (runner, _) in &mut self.runners {
                if let Runner::Search(attempt) = runner {
                    attempt.state = None;
                }
            }
        }
        let run = || finish(Blocks::new(heap, view(heap, "blocks", meter), for_sampling, meter)?);
        let subject = || format!("the {} x {} jigsaw", heap.rows, heap.cols);
        run_cheapest(meter, subject, vec![Candidate::new("blocks", cost, run)])
    }
}

/// How long a method that cannot pause leaves the field to the others.
fn least_wait(method: &str, meter: &Meter) -> u64 {
    if meter.ran_in_first_count(method) { RECOUNT_TRIAL } else { 0 }
}

fn view(heap: &Heap, method: &str, meter: &Meter) -> View {
    if meter.ran_in_first_count(method) { View::tall(heap).reversed() } else { View::tall(heap) }
}

fn finish(mut census: impl Census + 'static) -> Result<Counted, Stop> {
    let count =
        census.count(u64::MAX)?.ok_or_else(|| Stop::bug("a count without a limit paused"))?;
    Ok((count, Box::new(census)))
}
