//! Uniform assemblies, drawn from what a count has stored.

use super::count::schedule::count_heap;
use super::model::{Assembly, Jigsaw};
use super::reduce::arrangement::Counted;
use super::reduce::heap::Heap;
use super::reduce::numbering::numbered;
use crate::Stop;
use crate::base::random::Rng;
use crate::engine::{BoxedStream, Empty, Planner};

pub(super) fn sample(
    jigsaw: &Jigsaw,
    mut rng: Rng,
    planner: &Planner,
) -> Result<BoxedStream<Assembly>, Stop> {
    let heap = Heap::of(jigsaw);
    match count_heap(&heap, true, planner)? {
        Some(Counted { count, mut sampler }) if !count.is_zero() => {
            numbered(jigsaw, &heap, planner, move |out| sampler.draw(&mut rng, out).map(|()| true))
        }
        _ => Ok(Box::new(Empty)),
    }
}
