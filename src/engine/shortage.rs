//! The offers that the memory limit rules out, and what the user is told of them.

use super::method::{Cost, Offer, show_seconds};
use crate::base::budget::{Meter, show_bytes};

/// An estimate of memory may be this many times too high.
const MEMORY_TOLERANCE: f64 = 2.0;
/// A limit that is suggested leaves this much room over the estimate.
const HEADROOM: f64 = 1.25;
/// A method is much quicker than one that takes this many times as long.
const MUCH_QUICKER: f64 = 4.0;

/// Methods that do not fit in memory, by their estimates or as it turned out.
pub(super) struct Shortage(Vec<(&'static str, Cost)>);

impl Shortage {
    /// Parts the `offers` that are worth running from the rest. One that may just fit is worth it
    /// if it is much quicker than all that do fit: running short costs less than passing it over.
    pub(super) fn sort_out<P>(mut offers: Vec<Offer<P>>, meter: &Meter) -> (Vec<Offer<P>>, Self) {
        let fitting = offers.iter().filter(|offer| meter.affords(offer.cost.bytes));
        let quickest = fitting.map(|offer| offer.cost.nanoseconds).fold(f64::INFINITY, f64::min);
        let is_ruled_out = |offer: &mut Offer<P>| {
            let Cost { nanoseconds, bytes } = offer.cost;
            let may_be_tried = nanoseconds * MUCH_QUICKER <= quickest;
            !meter.affords(if may_be_tried { bytes / MEMORY_TOLERANCE } else { bytes })
        };
        let ruled_out = offers.extract_if(.., is_ruled_out).map(|o| (o.method, o.cost)).collect();
        (offers, Shortage(ruled_out))
    }

    pub(super) fn add(&mut self, method: &'static str, cost: Cost) {
        self.0.push((method, cost));
    }

    pub(super) fn least_bytes(&self) -> Option<f64> {
        self.0.iter().map(|(_, cost)| cost.bytes).reduce(f64::min)
    }

    /// A clause on the memory that would allow a method much quicker than so many `nanoseconds`.
    /// Among methods of much the same speed it names the leanest. Empty if there is none.
    pub(super) fn remedy(&self, nanoseconds: f64, meter: &Meter) -> String {
        let quickest =
            self.0.iter().map(|(_, cost)| cost.nanoseconds).fold(f64::INFINITY, f64::min);
        let longest = (quickest * MUCH_QUICKER).min(nanoseconds / MUCH_QUICKER);
        let quick = self.0.iter().filter(|(_, cost)| cost.nanoseconds <= longest);
        let Some((method, cost)) = quick.min_by(|a, b| a.1.bytes.total_cmp(&b.1.bytes)) else {
            return String::new();
        };
        let limit = if meter.affords(cost.bytes) {
            // It ran out, so its estimate was too low to be quoted.
            "a higher memory limit".to_owned()
        } else {
            let bytes = (meter.held_bytes() as f64 + cost.bytes) * HEADROOM;
            format!("a memory limit of about {}", show_bytes(bytes))
        };
        format!("; with {limit}, the {method} method would take {}", show_seconds(cost.seconds()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::engine::Planner;

    const MIB: f64 = (1 << 20) as f64;

    fn offers(costs: &[(&'static str, f64, f64)]) -> Vec<Offer<&'static str>> {
        let offer = |&(method, seconds, mebibytes): &(_, f64, f64)| {
            let cost = Cost { nanoseconds: seconds * 1e9, bytes: mebibytes * MIB };
            Offer { method, cost, plan: method }
        };
        costs.iter().map(offer).collect()
    }

    fn planner() -> Planner {
        Planner::start(&Budget::new().threads(1).memory_limit(100 << 20))
    }

    #[test]
    fn a_method_that_may_just_fit_is_tried_only_if_much_quicker() {
        let chosen = |costs| planner().run_cheapest(String::new, offers(costs), Ok).unwrap();
        assert_eq!(chosen(&[("large", 1.0, 150.0), ("lean", 10.0, 1.0)]), "large");
        assert_eq!(chosen(&[("large", 1.0, 150.0), ("lean", 2.0, 1.0)]), "lean");
        assert_eq!(chosen(&[("large", 1.0, 250.0), ("lean", 10.0, 1.0)]), "lean");
    }

    #[test]
    fn the_remedy_names_the_leanest_of_the_quick_methods() {
        let costs = [("vast", 2.0, 900.0), ("large", 3.0, 500.0), ("slow", 50.0, 300.0)];
        let remedy = "; with a memory limit of about 625 MiB, the large method would take 3 s";
        let (_, shortage) = Shortage::sort_out(offers(&costs), &planner());
        assert_eq!(shortage.remedy(1e12, &planner()), remedy);
        assert_eq!(shortage.remedy(4e9, &planner()), "");
        let refusal = planner().run_cheapest(String::new, offers(&costs), Ok).unwrap_err();
        assert!(refusal.reason().message().ends_with(&format!("needs 300 MiB or more{remedy}")));
    }
}
