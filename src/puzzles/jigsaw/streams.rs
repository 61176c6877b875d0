//! Assemblies one after another: all of them, or samples.

use dashu_int::UBig;

use super::heap::Heap;
use super::kind::Kind;
use super::line::Line;
use super::numbering::Numbering;
use super::search::{Method, Progress};
use super::view::View;
use super::{Assembly, Jigsaw, counting, plan};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::engine::{Empty, Stream};

type Assemblies = Box<dyn Stream<Assembly>>;

/// Numbers the arrangements that `next` writes, until that gives false.
struct Numbered<F> {
    next: F,
    arrangement: Vec<Kind>,
    numbering: Numbering,
}

impl<F: FnMut(&mut [Kind]) -> Result<bool, Stop> + Send> Stream<Assembly> for Numbered<F> {
    fn advance(&mut self) -> Result<Option<&Assembly>, Stop> {
        (self.next)(&mut self.arrangement)?
            .then(|| self.numbering.number(&self.arrangement))
            .transpose()
    }
}

fn numbered(
    jigsaw: &Jigsaw,
    heap: &Heap,
    meter: &Meter,
    next: impl FnMut(&mut [Kind]) -> Result<bool, Stop> + Send + 'static,
) -> Result<Assemblies, Stop> {
    let numbering = Numbering::new(jigsaw, heap, meter)?;
    Ok(Box::new(Numbered { next, arrangement: plan::arrange(heap, meter, |_| {})?, numbering }))
}

/// A complete search starts at the assembly that the plan finds, so the first ones come quickly
/// even on a board where that search alone would never reach any.
pub(super) fn all(jigsaw: &Jigsaw, meter: &Meter) -> Result<Assemblies, Stop> {
    let heap = Heap::of(jigsaw);
    let Ok(first) = plan::decide(&heap, meter)? else { return Ok(Box::new(Empty)) };
    let methods = Method::suited_to(&heap);
    let forced = methods.iter().find(|method| Some(method.name()) == meter.forced_method());
    if Line::applies(&heap) && forced.is_none() {
        let (mut line, mut is_first) = (Line::new(&heap, View::tall(&heap), meter), true);
        return numbered(jigsaw, &heap, meter, move |out| {
            let has_next = std::mem::take(&mut is_first) || line.step();
            Ok(has_next.then(|| line.lay(out)).is_some())
        });
    }

    let method = forced.unwrap_or(&methods[0]);
    meter.explain(|| format!("listing by {}, from that assembly on", method.name()));
    let mut search = method.search(&heap, View::tall(&heap), meter)?;
    search.start_at(&first)?;
    let mut variants_left = search.variants();
    numbered(jigsaw, &heap, meter, move |out| {
        if variants_left.is_zero() {
            if search.run(u64::MAX)? != Progress::Found {
                return Ok(false);
            }
            variants_left = search.variants();
        }
        variants_left -= UBig::ONE;
        search.lay(variants_left.clone(), out);
        Ok(true)
    })
}

pub(super) fn samples(jigsaw: &Jigsaw, mut rng: Rng, meter: &Meter) -> Result<Assemblies, Stop> {
    let heap = Heap::of(jigsaw);
    let Some(mut census) = counting::sampler(&heap, meter)? else { return Ok(Box::new(Empty)) };
    numbered(jigsaw, &heap, meter, move |out| census.draw(&mut rng, out).map(|()| true))
}
