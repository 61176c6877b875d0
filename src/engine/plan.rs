//! The choice among counting methods. They all give the same number, so the choice may depend on
//! the memory at hand without changing any output.

use crate::budget::{Meter, show_bytes};
use crate::{Stop, StopKind};

/// From this estimate on, the user hears it without asking.
const SECONDS_WORTH_A_WARNING: f64 = 30.0;
/// A recount takes a second method if that is at most this many times slower than the first...
const RECOUNT_SLOWDOWN: f64 = 20.0;
/// ...or if it is quick anyway.
const RECOUNT_SECONDS: f64 = 0.5;

/// An estimate for one thread of a current processor. Only its order of magnitude matters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub(crate) nanoseconds: f64,
    pub(crate) bytes: f64,
}

impl Cost {
    fn seconds(self) -> f64 {
        self.nanoseconds / 1e9
    }
}

/// A method that applies to the part at hand.
pub(crate) struct Candidate<'a, T> {
    name: &'static str,
    cost: Cost,
    run: Box<dyn FnOnce() -> Result<T, Stop> + 'a>,
}

impl<'a, T> Candidate<'a, T> {
    pub(crate) fn new(
        name: &'static str,
        cost: Cost,
        run: impl FnOnce() -> Result<T, Stop> + 'a,
    ) -> Self {
        Candidate { name, cost, run: Box::new(run) }
    }
}

/// Runs the quickest candidate that fits in memory, and the next one if it runs out after all.
///
/// A forced method is taken wherever it is a candidate, and a recount avoids the methods of the
/// first count where it can afford to. `subject` names the part, such as "a 12 x 12 block".
pub(crate) fn run_cheapest<T>(
    meter: &Meter,
    subject: impl Fn() -> String,
    mut candidates: Vec<Candidate<'_, T>>,
) -> Result<T, Stop> {
    if candidates.iter().any(|candidate| Some(candidate.name) == meter.forced_method()) {
        candidates.retain(|candidate| meter.allows(candidate.name));
    }
    candidates.sort_by(|a, b| a.cost.nanoseconds.total_cmp(&b.cost.nanoseconds));
    meter.explain(|| {
        let offers: Vec<_> =
            candidates.iter().map(|c| format!("{} ({})", c.name, show_cost(c.cost))).collect();
        format!("{}: the estimates are {}", subject(), offers.join(", "))
    });

    let mut stop = None;
    let (mut fitting, too_large): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(|candidate| meter.affords(candidate.cost.bytes));
    if let Some(quickest) = fitting.first().filter(|_| meter.is_recount()) {
        let patience = (quickest.cost.seconds() * RECOUNT_SLOWDOWN).max(RECOUNT_SECONDS);
        fitting.sort_by_key(|c| meter.ran_in_first_count(c.name) || c.cost.seconds() > patience);
    }
    for Candidate { name, cost, run } in fitting {
        announce(meter, &subject, name, cost);
        match run() {
            Err(short) if short.kind() == StopKind::MemoryLimit => stop = Some(short),
            result => return result.inspect(|_| meter.record(name)),
        }
    }
    let leanest = too_large.iter().min_by(|a, b| a.cost.bytes.total_cmp(&b.cost.bytes));
    Err(match (stop, leanest) {
        (Some(stop), _) => stop,
        (None, Some(leanest)) => {
            warn_if_long(meter, &subject, leanest.name, leanest.cost);
            meter.out_of_memory(leanest.cost.bytes)
        }
        (None, None) => Stop::bug(format_args!("no method applies to {}", subject())),
    })
}

/// Tells that `method` is about to run.
pub(crate) fn announce(meter: &Meter, subject: impl Fn() -> String, method: &str, cost: Cost) {
    meter.explain(|| format!("{}: running {method}", subject()));
    warn_if_long(meter, subject, method, cost);
}

fn warn_if_long(meter: &Meter, subject: impl Fn() -> String, method: &str, cost: Cost) {
    if cost.seconds() >= SECONDS_WORTH_A_WARNING {
        meter.warn(&format!(
            "estimated for {} by the {method} method on one thread: {}",
            subject(),
            show_cost(cost)
        ));
    }
}

fn show_cost(cost: Cost) -> String {
    format!("{}, {}", show_seconds(cost.seconds()), show_bytes(cost.bytes))
}

fn show_seconds(seconds: f64) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    const UNITS: [(f64, &str); 6] = [
        (YEAR, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
        (1.0, "s"),
        (1e-3, "ms"),
    ];
    match UNITS.iter().find(|(length, _)| seconds >= 2.0 * length) {
        _ if !seconds.is_finite() => "over 1e300 years".to_owned(),
        _ if seconds > 1e6 * YEAR => format!("{:.0e} years", seconds / YEAR),
        Some((length, unit)) => format!("{:.0} {unit}", seconds / length),
        None => format!("{:.0} µs", (seconds * 1e6).ceil()),
    }
}
