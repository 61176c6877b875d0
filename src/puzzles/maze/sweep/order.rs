//! The search for an order of the nodes that keeps the frontier narrow.
//!
//! Idea: a beam search grows the swept region node by node and keeps the regions with the fewest
//! estimated states. Left alone it is short-sighted on open ground, so most runs stay within a band
//! behind a *guide*: a straight sweep across the board, or the best order so far, backwards. Runs
//! get wider until the search has cost a set share of the sweep that it plans.
//!
//! Any order gives the right answer; only the time depends on it. The search counts work and uses
//! only exactly rounded arithmetic, so it finds the same order everywhere.

use std::sync::LazyLock;

use super::beam::{Beam, Course, MAX_WEIGHT, PLAIN_WEIGHT};
use super::graph::Graph;
use crate::Stop;
use crate::base::budget::Meter;

/// The search ends once it has cost this share of the planned sweep.
const SEARCH_SHARE: f64 = 0.15;
/// No sweep is worth a longer search than this, in units of work.
const MOST_SEARCH_WORK: u64 = 1_500_000_000;
/// The bands of successive runs, in multiples of the frontier's width.
const BANDS: [usize; 3] = [3, 6, 1 << 16];
const FIRST_BREADTH: usize = 2;
const BREADTH_GROWTH: usize = 4;

/// The estimated states of a frontier of each weight: `2.4 * 3^w / (w + 1)^1.5` at width `w`, after
/// the Motzkin numbers.
pub(super) static STATES: LazyLock<[f64; MAX_WEIGHT + 1]> = LazyLock::new(|| {
    let growth = 3f64.sqrt().sqrt();
    let mut power = 2.4 / growth;
    std::array::from_fn(|weight| {
        power *= growth;
        let width = 1.0 + weight as f64 / f64::from(PLAIN_WEIGHT);
        power / (width * width.sqrt())
    })
});

/// What the drawing of a graph tells about good orders.
pub(crate) struct Hints {
    /// Straight sweeps, each an order of all the nodes. They are tried backwards too.
    pub(crate) guides: [Vec<u32>; 2],
    /// The terminals that are not on the outer face. Fragments can wind round those.
    pub(crate) inland: Vec<u32>,
}

/// An order of all the nodes whose frontier is never too wide for a [`State`](super::State).
#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub(crate) nodes: Vec<u32>,
    /// The estimated states of all the layers together.
    pub(crate) states: f64,
    /// The estimated states of the largest layer.
    pub(crate) peak_states: f64,
    /// The most nodes on the frontier.
    pub(crate) width: usize,
}

impl Order {
    /// A good order, or `None` if no narrow enough one is found. `work` tells what the caller would
    /// spend with a given order, in units of roughly a nanosecond, which bounds the search.
    pub(crate) fn search(
        graph: &Graph,
        hints: &Hints,
        work: impl Fn(&Order) -> f64,
        meter: &Meter,
    ) -> Result<Option<Order>, Stop> {
        let backwards = |nodes: &Vec<u32>| nodes.iter().rev().copied().collect::<Vec<u32>>();
        let reversed = hints.guides.each_ref().map(backwards);
        let guides: Vec<&Vec<u32>> = hints.guides.iter().chain(&reversed).collect();

        let mut search = Search { beam: Beam::new(graph, &hints.inland, meter)?, best: None };
        let is_enough = |search: &Search| {
            let allowed = search.best.as_ref().map(|best| SEARCH_SHARE * work(best));
            let spent = search.beam.work();
            spent >= MOST_SEARCH_WORK || allowed.is_some_and(|allowed| spent as f64 >= allowed)
        };
        for guide in &guides {
            search.attempt(Course { guide, band: 1, breadth: 1 })?;
            if is_enough(&search) {
                return Ok(search.best);
            }
        }
        let mut breadth = FIRST_BREADTH;
        loop {
            let before = search.beam.work();
            for band in BANDS {
                let width = search.best.as_ref().map_or(super::MAX_WIDTH, |best| best.width);
                let band = band * width;
                for guide in &guides {
                    search.attempt(Course { guide, band, breadth })?;
                    if is_enough(&search) {
                        return Ok(search.best);
                    }
                }
                while let Some(guide) = search.best.as_ref().map(|best| backwards(&best.nodes)) {
                    let improved = search.attempt(Course { guide: &guide, band, breadth })?;
                    if is_enough(&search) {
                        return Ok(search.best);
                    } else if !improved {
                        break;
                    }
                }
            }
            let spent = search.beam.work();
            let is_hopeless = search.best.is_none() && breadth > FIRST_BREADTH;
            if is_hopeless || spent - before < before / 2 {
                return Ok(search.best);
            }
            breadth *= BREADTH_GROWTH;
        }
    }

    /// A good order that starts where this one ends. The plain reverse can be far worse, since its
    /// frontier is the other side of each cut.
    pub(crate) fn opposite(
        self,
        graph: &Graph,
        hints: &Hints,
        meter: &Meter,
    ) -> Result<Order, Stop> {
        const BREADTH: usize = 32;
        let guide: Vec<u32> = self.nodes.iter().rev().copied().collect();
        let mut search = Search { beam: Beam::new(graph, &hints.inland, meter)?, best: None };
        for band in [1, self.width].into_iter().chain(BANDS.map(|band| band * self.width)) {
            search.attempt(Course { guide: &guide, band, breadth: BREADTH })?;
        }
        Ok(search.best.unwrap_or(self))
    }
}

struct Search<'a> {
    beam: Beam<'a>,
    best: Option<Order>,
}

impl Search<'_> {
    /// Runs the beam once, and tells whether that gave a better order.
    fn attempt(&mut self, course: Course) -> Result<bool, Stop> {
        let record = self.best.as_ref().map_or(f64::INFINITY, |best| best.states);
        let Some(order) = self.beam.run(course, record)? else { return Ok(false) };
        self.best = Some(order);
        Ok(true)
    }
}
