//! The choice of a method to count, and samples from what it has stored.

use dashu_int::UBig;

use super::blocks::Blocks;
use super::heap::Heap;
use super::kind::Kind;
use super::line::Line;
use super::plan;
use super::search::Method;
use super::view::View;
use crate::Stop;
use crate::budget::Meter;
use crate::engine::{Candidate, Cost, run_cheapest};
use crate::random::Rng;

/// A method that counts, and can then sample.
pub(super) trait Census: Send {
    /// Called once.
    fn count(&mut self) -> Result<UBig, Stop>;

    /// Writes an exactly uniform arrangement, after `count` has found that there is one.
    fn draw(&mut self, rng: &mut Rng, out: &mut [Kind]) -> Result<(), Stop>;
}

#[derive(Clone, Copy)]
enum Route {
    Line,
    Search(Method),
    Blocks,
}

struct Offer {
    route: Route,
    view: View,
    cost: Cost,
}

impl Offer {
    fn name(&self) -> &'static str {
        match self.route {
            Route::Line => "line",
            Route::Search(method) => method.name(),
            Route::Blocks => "blocks",
        }
    }

    fn start(
        &self,
        heap: &Heap,
        for_sampling: bool,
        meter: &Meter,
    ) -> Result<Box<dyn Census>, Stop> {
        let view =
            if meter.ran_in_first_count(self.name()) { self.view.reversed() } else { self.view };
        match self.route {
            Route::Line => Ok(Box::new(Line::new(heap, meter))),
            Route::Search(method) => method.census(heap, view, meter),
            Route::Blocks => Ok(Box::new(Blocks::new(heap, view, for_sampling, meter)?)),
        }
    }
}

fn offers(heap: &Heap, for_sampling: bool, meter: &Meter) -> Result<Vec<Offer>, Stop> {
    /// Below this estimate, weighing further methods would take longer than counting.
    const TRIFLING_NANOSECONDS: f64 = 200_000.0;
    // How much a search will remember is not known beforehand, so it is always given a try.
    let lean = |nanoseconds| Cost { nanoseconds, bytes: 0.0 };
    let has_free_choice = meter.forced_method().is_none() && !meter.is_recount();
    let mut offers = Vec::new();
    if Line::applies(heap) {
        offers.push(Offer { route: Route::Line, view: View::tall(heap), cost: lean(0.0) });
    }
    for &method in Method::suited_to(heap) {
        if has_free_choice
            && offers.iter().any(|offer| offer.cost.nanoseconds < TRIFLING_NANOSECONDS)
        {
            return Ok(offers);
        }
        let (view, nanoseconds) = method.best_view(heap, meter)?;
        offers.push(Offer { route: Route::Search(method), view, cost: lean(nanoseconds) });
    }
    if let Some(cost) = Blocks::cost(heap, for_sampling) {
        offers.push(Offer { route: Route::Blocks, view: View::tall(heap), cost });
    }
    Ok(offers)
}

fn subject(heap: &Heap) -> String {
    format!("the {} x {} jigsaw", heap.rows, heap.cols)
}

pub(super) fn count(heap: &Heap, meter: &Meter) -> Result<UBig, Stop> {
    if plan::screen(heap, meter).is_some() {
        return Ok(UBig::ZERO);
    }
    let candidates = offers(heap, false, meter)?.into_iter().map(|offer| {
        Candidate::new(offer.name(), offer.cost, move || offer.start(heap, false, meter)?.count())
    });
    run_cheapest(meter, || subject(heap), candidates.collect())
}

/// A method that is ready to draw samples, or `None` if there is no assembly.
pub(super) fn sampler(heap: &Heap, meter: &Meter) -> Result<Option<Box<dyn Census>>, Stop> {
    if plan::screen(heap, meter).is_some() {
        return Ok(None);
    }
    // Each method draws its own samples from a seed, so the memory at hand has no say in the choice.
    let rank = |offer: &Offer| (!meter.allows(offer.name()), offer.cost.nanoseconds.to_bits());
    let offer = offers(heap, true, meter)?.into_iter().min_by_key(rank);
    let candidate = offer.map(|offer| {
        Candidate::new(offer.name(), offer.cost, move || {
            let mut census = offer.start(heap, true, meter)?;
            Ok((!census.count()?.is_zero()).then_some(census))
        })
    });
    run_cheapest(meter, || subject(heap), candidate.into_iter().collect())
}
