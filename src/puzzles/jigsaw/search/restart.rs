//! A search that runs in turns, and starts again from another corner if that looks much better.

use super::layout::Layout;
use super::probe::{self, MOST_PLACES_PROBED};
use crate::Stop;
use crate::base::budget::Meter;
use crate::engine::Variant;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::view::View;

/// The views are compared, with a beam of each width in turn, once the search has had this many
/// nanoseconds for each place and each path of that beam. So comparing costs less than searching.
const WORK_PER_PLACE_AND_PATH: u64 = 1500;
const BEAM_WIDTHS: [usize; 3] = [6, 48, 384];
/// A fresh start must promise a tree this many times smaller.
const GAIN_WORTH_A_RESTART: f64 = 1.5;

pub(crate) struct RestartingSearch<S> {
    pub(crate) layout: Layout,
    view: View,
    /// Made at the first turn.
    pub(crate) state: Option<S>,
    work: u64,
    /// The nanoseconds for the whole tree, once they have been estimated.
    pub(crate) estimate: Option<f64>,
}

impl<S> RestartingSearch<S> {
    pub(crate) fn new(layout: Layout, heap: &Heap) -> RestartingSearch<S> {
        RestartingSearch { layout, view: View::tall(heap), state: None, work: 0, estimate: None }
    }

    /// The state for a turn of `work` nanoseconds.
    pub(crate) fn resume(
        &mut self,
        heap: &Heap,
        work: u64,
        variant: Variant,
        meter: &Meter,
        start: fn(Layout, &Heap, View, &Meter) -> Result<S, Stop>,
    ) -> Result<&mut S, Stop> {
        let turn = self.work..self.work.saturating_add(work);
        self.work = turn.end;
        let due = |&width: &usize| {
            turn.contains(&(WORK_PER_PLACE_AND_PATH * heap.cells() as u64 * width as u64))
        };
        // Pieces that may be turned look alike from every corner, and the alternative view must
        // stay apart from the usual ones.
        let may_restart = !heap.turn && variant == Variant::Usual;
        if !may_restart {
            self.view = View::for_variant(heap, variant);
        }
        if let Some(width) = BEAM_WIDTHS.into_iter().find(due)
            && may_restart
            && self.state.is_some()
            && heap.cells() <= MOST_PLACES_PROBED
        {
            self.choose_view(heap, width, meter)?;
        }
        let state =
            self.state.take().map_or_else(|| start(self.layout, heap, self.view, meter), Ok)?;
        Ok(self.state.insert(state))
    }

    /// The nanoseconds that a count may take, very roughly, on a board of any size.
    pub(crate) fn time_to_count(&self, heap: &Heap, meter: &Meter) -> Result<f64, Stop> {
        let probe = || self.layout.probe(heap, self.view, BEAM_WIDTHS[1], meter);
        Ok(self.estimate.map_or_else(probe, Ok)?.min(probe::work_with_memo(heap)))
    }

    fn choose_view(&mut self, heap: &Heap, width: usize, meter: &Meter) -> Result<(), Stop> {
        let current = self.view;
        let mut to_beat = self.layout.probe(heap, current, width, meter)?;
        self.estimate = Some(to_beat);
        to_beat /= GAIN_WORTH_A_RESTART;
        for view in View::all_tall(heap).filter(|&view| view != current) {
            let estimate = self.layout.probe(heap, view, width, meter)?;
            if estimate < to_beat {
                (self.view, self.state, self.estimate, to_beat) =
                    (view, None, Some(estimate), estimate);
            }
        }
        Ok(())
    }
}
