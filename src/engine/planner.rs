//! The choice among methods whose cost can be estimated.
//!
//! Only the planner and the [portfolio](super::Portfolio) know whether a method is forced and
//! whether this is the second count of a verification. A method sees the [`Meter`], for its limits,
//! and a [`Variant`].

use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};

use super::method::{Cost, Method, Offer, Planning, Variant, refusal, show_seconds};
use super::shortage::Shortage;
use crate::base::budget::{Meter, show_bytes};
use crate::{Budget, Stop, StopKind};

/// From this estimate on, the user hears it without asking.
const SECONDS_WORTH_A_WARNING: f64 = 30.0;
/// A warning mentions an estimate if that takes at most this share of the time.
const SHARE_WORTH_A_SUGGESTION: f64 = 0.25;
/// A recount takes a second method if that is at most this many times slower than the first...
const RECOUNT_SLOWDOWN: f64 = 20.0;
/// ...or if it takes no longer than this.
const RECOUNT_SECONDS: f64 = 0.5;
/// A recount does without the reductions, and so checks them too, if it then takes less than this.
const UNREDUCED_RECOUNT_NANOSECONDS: f64 = 3e8;

/// The meter of one question, and the policy by which its methods are chosen.
#[derive(Clone)]
pub(crate) struct Planner {
    meter: Meter,
    forced: Option<Arc<str>>,
    /// Kept only for a verification.
    route: Option<Arc<Mutex<Route>>>,
    /// In a recount, the route of the first count.
    first_route: Option<Route>,
    /// A subject is refused unless some offer for it costs no more than this.
    ceiling: Option<Cost>,
    suggestion: Option<Arc<Suggestion>>,
}

/// The nanoseconds that an estimate would take in place of the exact answer, if there can be one.
type Suggestion = dyn Fn(&Planner) -> Option<f64> + Send + Sync;

/// The names of the methods and formulas that a count rests on, each once.
type Route = Vec<&'static str>;

impl Deref for Planner {
    type Target = Meter;

    fn deref(&self) -> &Meter {
        &self.meter
    }
}

impl Planner {
    pub(super) fn start(budget: &Budget) -> Planner {
        Planner {
            meter: Meter::start(budget),
            forced: budget.forced_method(),
            route: None,
            first_route: None,
            ceiling: None,
            suggestion: None,
        }
    }

    /// A planner that stops with [`StopKind::OutOfReach`] at a subject whose every offer takes more
    /// time or more memory than `ceiling`. That does not depend on the memory at hand.
    pub(super) fn within(&self, ceiling: Cost) -> Planner {
        Planner { ceiling: Some(ceiling), ..self.clone() }
    }

    /// Whether `work` was done with no subject that is forecast to take over so many `nanoseconds`.
    pub(crate) fn finishes_within<T>(
        &self,
        nanoseconds: f64,
        work: impl FnOnce(&Planner) -> Result<T, Stop>,
    ) -> Result<bool, Stop> {
        match work(&self.within(Cost { nanoseconds, bytes: f64::INFINITY })) {
            Err(stop) if stop.kind() == StopKind::OutOfReach => Ok(false),
            result => result.map(|_| true),
        }
    }

    /// A planner whose warning of a long run says how long an estimate would take.
    pub(super) fn suggesting(&self, suggestion: Arc<Suggestion>) -> Planner {
        Planner { suggestion: Some(suggestion), ..self.clone() }
    }

    /// For the first count of a verification, whose route is kept.
    pub(super) fn for_first_count(&self) -> Planner {
        Planner { route: Some(Arc::default()), ..self.clone() }
    }

    /// For the second count, within the same limits. No method is forced, or it could not differ.
    pub(super) fn for_recount(&self) -> Planner {
        Planner { forced: None, first_route: Some(self.route()), ..self.for_first_count() }
    }

    pub(super) fn forced_method(&self) -> Option<&str> {
        self.forced.as_deref()
    }

    fn is_recount(&self) -> bool {
        self.first_route.is_some()
    }

    pub(super) fn ran_in_first_count(&self, method: &str) -> bool {
        self.first_route.as_ref().is_some_and(|route| route.contains(&method))
    }

    pub(super) fn route(&self) -> Route {
        let copy =
            |route: &Mutex<Route>| route.lock().unwrap_or_else(PoisonError::into_inner).clone();
        self.route.as_deref().map(copy).unwrap_or_default()
    }

    #[cfg(test)]
    pub(crate) fn unlimited() -> Planner {
        Planner::start(&Budget::new().threads(1))
    }

    /// [`Variant::Alternative`] in the second count of a verification.
    pub(crate) fn variant(&self) -> Variant {
        if self.is_recount() { Variant::Alternative } else { Variant::Usual }
    }

    /// Whether nothing restricts the choice: no method is forced and this is no recount.
    fn is_free(&self) -> bool {
        self.forced_method().is_none() && !self.is_recount()
    }

    /// Runs a method that beats all planning where it applies, as on a board that fits in a word.
    /// `None` if it does not apply, or if the choice of method is restricted.
    #[inline]
    pub(crate) fn shortcut<T>(
        &self,
        method: &'static str,
        run: impl FnOnce() -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let result = if self.is_free() { run()? } else { None };
        Ok(result.inspect(|_| {
            self.explain(|| format!("the case is small: running {method}"));
            self.note_route(method);
        }))
    }

    /// The offers of `methods`, each of which `plan` asks in turn.
    ///
    /// A forced method that makes an offer is the only one to be asked. Otherwise the asking ends
    /// early at an offer that `is_unbeatable`, except in a recount, which needs a second method.
    pub(crate) fn offers<F, P, I: IntoIterator<Item = (Cost, P)>>(
        &self,
        methods: &[Method<F>],
        is_unbeatable: impl Fn(&Offer<P>) -> bool,
        mut plan: impl FnMut(&F, Planning<'_>) -> Result<I, Stop>,
    ) -> Result<Vec<Offer<P>>, Stop> {
        let is_forced = |method: &&Method<F>| Some(method.name) == self.forced_method();
        let others = methods.iter().filter(|method| !is_forced(method));
        let mut offers: Vec<Offer<P>> = Vec::new();
        for method in methods.iter().filter(is_forced).chain(others) {
            let planning =
                Planning { meter: self, rival: quickest(&offers), variant: self.variant() };
            let offer = |(cost, plan)| Offer { method: method.name, cost, plan };
            offers.extend(plan(&method.plan, planning)?.into_iter().map(offer));
            if is_forced(&method) && !offers.is_empty()
                || !self.is_recount() && offers.iter().any(&is_unbeatable)
            {
                break;
            }
        }
        Ok(offers)
    }

    /// Whether a subject should go to its methods as it is, without the reductions: so that a
    /// forced method sees all of it, or so that a recount checks the reductions too. `offers` is
    /// only called if that is in question.
    pub(crate) fn skips_reductions<P>(
        &self,
        offers: impl FnOnce() -> Result<Vec<Offer<P>>, Stop>,
    ) -> Result<bool, Stop> {
        let is_wanted = |offer: &Offer<P>| match self.forced_method() {
            Some(forced) => offer.method == forced,
            None => {
                !self.ran_in_first_count(offer.method)
                    && offer.cost.nanoseconds < UNREDUCED_RECOUNT_NANOSECONDS
            }
        };
        Ok(!self.is_free() && offers()?.iter().any(is_wanted))
    }

    /// The offers to show to [`skips_reductions`](Planner::skips_reductions), planned with no more
    /// effort than its decision needs.
    pub(crate) fn unreduced_offers<F, I: IntoIterator<Item = Cost>>(
        &self,
        methods: &[Method<F>],
        mut costs: impl FnMut(&F, Planning<'_>) -> Result<I, Stop>,
    ) -> Result<Vec<Offer<()>>, Stop> {
        let limit = if self.is_recount() { UNREDUCED_RECOUNT_NANOSECONDS } else { f64::INFINITY };
        self.offers(
            methods,
            |_| true,
            |plan, planning| {
                let costs = costs(plan, Planning { rival: planning.rival.min(limit), ..planning })?;
                Ok(costs.into_iter().filter(|cost| cost.nanoseconds < limit).map(|cost| (cost, ())))
            },
        )
    }

    /// The plan of one of `methods`, which never compete on cost: one is taken only if it is forced,
    /// or if it gives a recount a quick second route.
    pub(crate) fn on_demand<F, P>(
        &self,
        methods: &[Method<F>],
        mut plan: impl FnMut(&F) -> Result<(Cost, P), Stop>,
    ) -> Result<Option<P>, Stop> {
        for method in methods {
            let is_forced = Some(method.name) == self.forced_method();
            if is_forced || self.is_recount() && !self.ran_in_first_count(method.name) {
                let (cost, plan) = plan(&method.plan)?;
                if is_forced || cost.nanoseconds < UNREDUCED_RECOUNT_NANOSECONDS {
                    return Ok(Some(plan));
                }
            }
        }
        Ok(None)
    }

    /// Runs the quickest offer that fits in memory, and the next one if it runs out after all. All
    /// offers must give the same result, as the memory at hand may not change any output.
    ///
    /// A forced method is taken wherever it makes an offer, and a recount avoids the methods of the
    /// first count where it can afford to. `subject` names the part, such as "a 12 x 12 block".
    pub(crate) fn run_cheapest<P, T>(
        &self,
        subject: impl Fn() -> String,
        mut offers: Vec<Offer<P>>,
        mut run: impl FnMut(P) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.rank(&subject, &mut offers)?;
        let mut stop = None;
        let (mut fitting, mut shortage) = Shortage::sort_out(offers, self);
        if let Some(quickest) = fitting.first().filter(|_| self.is_recount()) {
            let longest = (quickest.cost.seconds() * RECOUNT_SLOWDOWN).max(RECOUNT_SECONDS);
            fitting
                .sort_by_key(|o| self.ran_in_first_count(o.method) || o.cost.seconds() > longest);
        }
        for Offer { method, cost, plan } in fitting {
            self.announce(&subject, method, cost, shortage.remedy(cost.nanoseconds, self));
            match run(plan) {
                Err(short) if short.kind() == StopKind::MemoryLimit => stop = Some(short),
                result => return result.inspect(|_| self.note_route(method)),
            }
            shortage.add(method, cost);
        }
        let Some(leanest) = shortage.least_bytes() else {
            return Err(Stop::bug(format_args!("no method applies to {}", subject())));
        };
        let stop = stop.unwrap_or_else(|| self.out_of_memory(leanest));
        let remedy = shortage.remedy(f64::INFINITY, self);
        Err(Stop::new(StopKind::MemoryLimit, format!("{}{remedy}", stop.reason().message())))
    }

    /// The plan of the quickest offer, whatever memory it needs. This is for methods whose results
    /// differ, as samples do, so that the memory at hand changes no output.
    pub(crate) fn choose_quickest<P>(
        &self,
        subject: impl Fn() -> String,
        mut offers: Vec<Offer<P>>,
    ) -> Result<P, Stop> {
        self.rank(&subject, &mut offers)?;
        let best = offers.into_iter().next();
        let best =
            best.ok_or_else(|| Stop::bug(format_args!("no method applies to {}", subject())))?;
        if !self.affords(best.cost.bytes) {
            // A sampler keeps tables of its own beside those that were estimated.
            let (method, least) = (best.method, show_bytes(best.cost.bytes));
            self.warn(&format!(
                "the {method} method is estimated to need at least {least} of memory for {}",
                subject()
            ));
        }
        self.announce(subject, best.method, best.cost, String::new());
        Ok(best.plan)
    }

    /// Whether a check called `route` settles the question before any method runs. It is not tried
    /// if a method is forced, since that method must run.
    pub(crate) fn precheck(
        &self,
        route: &'static str,
        settles: impl FnOnce() -> Result<bool, Stop>,
    ) -> Result<bool, Stop> {
        let is_settled = self.forced_method().is_none() && settles()?;
        if is_settled {
            self.note_route(route);
        }
        Ok(is_settled)
    }

    /// Notes a method or a formula that a count rests on, for the report of a verification.
    pub(crate) fn note_route(&self, name: &'static str) {
        let Some(route) = &self.route else { return };
        let mut route = route.lock().unwrap_or_else(PoisonError::into_inner);
        if !route.contains(&name) {
            route.push(name);
        }
    }

    /// Refuses a forced method that is not among those that can find what is `sought`.
    pub(crate) fn refuse_other_methods(&self, methods: &[&str], sought: &str) -> Result<(), Stop> {
        let Some(name) = self.forced_method().filter(|name| !methods.contains(name)) else {
            return Ok(());
        };
        Err(refusal(&format!("the method {name} does not find {sought}"), "that", methods))
    }

    /// The forced method if it is among `choices`, and otherwise the first.
    pub(crate) fn forced_or_first<C>(
        &self,
        choices: impl IntoIterator<Item = C>,
        name: impl Fn(&C) -> &'static str,
    ) -> Option<C> {
        choices.into_iter().min_by_key(|choice| Some(name(choice)) != self.forced_method())
    }

    /// If the forced method is among `choices`, drops the others and says true.
    pub(super) fn keep_forced<C>(
        &self,
        choices: &mut Vec<C>,
        name: impl Fn(&C) -> &'static str,
    ) -> bool {
        let is_forced = |choice: &C| Some(name(choice)) == self.forced_method();
        let is_among = choices.iter().any(is_forced);
        if is_among {
            choices.retain(is_forced);
        }
        is_among
    }

    /// Keeps the offers that may run, the quickest first. Refuses a subject above the ceiling.
    fn rank<P>(
        &self,
        subject: impl Fn() -> String,
        offers: &mut Vec<Offer<P>>,
    ) -> Result<(), Stop> {
        self.keep_forced(offers, |offer| offer.method);
        offers.sort_by(|a, b| a.cost.nanoseconds.total_cmp(&b.cost.nanoseconds));
        self.explain(|| {
            let costs: Vec<_> =
                offers.iter().map(|o| format!("{} ({})", o.method, o.cost)).collect();
            format!("{}: the estimates are {}", subject(), costs.join(", "))
        });
        let is_allowed =
            |offer: &Offer<P>| self.ceiling.is_none_or(|most| offer.cost.is_within(most));
        match offers.first() {
            Some(Offer { method, cost, .. }) if !offers.iter().any(is_allowed) => {
                let message =
                    format!("out of reach of the {method} method ({cost}): {}", subject());
                Err(Stop::new(StopKind::OutOfReach, message))
            }
            _ => Ok(()),
        }
    }

    /// Tells that `method` is about to run, and warns if that is long. `remedy` ends either line.
    fn announce(&self, subject: impl Fn() -> String, method: &str, cost: Cost, remedy: String) {
        self.explain(|| format!("{}: running {method}{remedy}", subject()));
        if cost.seconds() >= SECONDS_WORTH_A_WARNING {
            let (subject, suggestion) =
                (subject(), self.suggestion_against(cost).unwrap_or_default());
            self.warn(&format!(
                "estimated for {subject} by the {method} method on one thread: {cost}{remedy}{suggestion}"
            ));
        }
    }

    fn suggestion_against(&self, exact: Cost) -> Option<String> {
        let aside = Planner { suggestion: None, route: None, first_route: None, ..self.clone() };
        let nanoseconds = self.suggestion.as_ref()?(&aside)?;
        (nanoseconds <= exact.nanoseconds * SHARE_WORTH_A_SUGGESTION).then(|| {
            let time = show_seconds(nanoseconds / 1e9);
            format!("; an estimate with a proved confidence (--estimate) would take {time}")
        })
    }

    /// Warns of other work than a method's, if it is long.
    pub(super) fn warn_of_time(&self, work: &str, nanoseconds: f64) {
        let seconds = nanoseconds / 1e9;
        if seconds >= SECONDS_WORTH_A_WARNING {
            self.warn(&format!("estimated for {work} on one thread: {}", show_seconds(seconds)));
        }
    }
}

/// The nanoseconds of the quickest offer; infinite if there is none.
pub(crate) fn quickest<P>(offers: &[Offer<P>]) -> f64 {
    offers.iter().map(|offer| offer.cost.nanoseconds).fold(f64::INFINITY, f64::min)
}
