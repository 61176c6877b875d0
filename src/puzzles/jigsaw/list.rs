//! Every assembly once.
//!
//! A complete search starts at the assembly that solving finds, so the first ones come quickly even
//! on a board where that search alone would never reach any.

use dashu_int::UBig;

use super::line::LineAssembly;
use super::model::{Assembly, Jigsaw};
use super::reduce::heap::Heap;
use super::reduce::numbering::numbered;
use super::reduce::view::View;
use super::search::depth_first::SearchOutcome;
use super::solve::decide::decide;
use super::solve::methods::{Decider, entries};
use crate::Stop;
use crate::engine::{BoxedStream, Empty, Entry, Planner};

pub(super) fn list(jigsaw: &Jigsaw, planner: &Planner) -> Result<BoxedStream<Assembly>, Stop> {
    let heap = Heap::of(jigsaw);
    let Ok(witness) = decide(&heap, planner)? else { return Ok(Box::new(Empty)) };
    let first = witness.arrangement(&heap, planner)?;
    let complete =
        entries(&heap).into_iter().filter(|entry| !matches!(entry.search, Decider::Local(_)));
    let chosen = planner.forced_or_first(complete, |entry| entry.method);
    let Some(Entry { method, search: Decider::Complete(search), .. }) = chosen else {
        let (mut line, mut is_first) = (LineAssembly::new(&heap, View::tall(&heap), planner), true);
        return numbered(jigsaw, &heap, planner, move |out| {
            let has_next = std::mem::take(&mut is_first) || line.step();
            Ok(has_next.then(|| line.lay(out)).is_some())
        });
    };

    planner.explain(|| format!("listing by {method}, from that assembly on"));
    let mut search = search.layout.leaf_search(&heap, View::tall(&heap), planner)?;
    search.start_at(&first)?;
    let mut completions_left = search.completions();
    numbered(jigsaw, &heap, planner, move |out| {
        if completions_left.is_zero() {
            if search.run(u64::MAX)? != SearchOutcome::Found {
                return Ok(false);
            }
            completions_left = search.completions();
        }
        completions_left -= UBig::ONE;
        search.lay(completions_left.clone(), out);
        Ok(true)
    })
}
