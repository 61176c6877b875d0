//! Decides a heap: the cheap proofs, and then the local search and the complete searches in turns.
//!
//! The local search is quick to find an assembly on any board but can never say NO. A complete
//! search can, but only on small or rigid heaps. Turns are measured in counted work, so
//! the outcome is the same everywhere, and costs a bounded multiple of the best method.

use dashu_int::UBig;

use super::find::{Finder, NANOSECONDS_PER_WORK};
use super::heap::Heap;
use super::kind::Kind;
use super::line::Line;
use super::proofs::{self, Proof};
use super::search::{Attempt, Method, Progress, Search};
use super::view::View;
use crate::Stop;
use crate::base::budget::Meter;

const FIRST_TURN: u64 = 4096;
const FIRST_TURN_PER_CELL: u64 = 16;
/// Turns stop growing here, unless the board is so large that an outsider needs more.
const LONGEST_TURN: u64 = 1 << 21;
/// Up to this size the leading complete search usually wins, and goes first.
const SMALL_CELLS: usize = 49;
/// Beyond this size a complete search seldom wins.
const MEDIUM_CELLS: usize = 400;
/// A method that is not expected to win gets turns this many times shorter.
const OUTSIDER_RATIO: u64 = 4;
/// A search whose tables outgrow this leaves the field to those with bounded memory.
const MOST_GROWN_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    Yes(Vec<Kind>),
    No(Proof),
    /// The work ran out.
    Open,
}

/// Applies the cheap proofs, and says so.
pub(super) fn screen(heap: &Heap, meter: &Meter) -> Option<Proof> {
    let proof = proofs::refute(heap);
    meter.explain(|| {
        let (pieces, kinds) = (heap.cells(), heap.classes().count());
        let verdict =
            if proof.is_some() { "rule out any assembly" } else { "pass the cheap proofs" };
        format!("pieces: {pieces}; kinds: {kinds}; their counts {verdict}")
    });
    proof
}

/// An arrangement, or the proof that there is none.
pub(super) fn decide(heap: &Heap, meter: &Meter) -> Result<Result<Vec<Kind>, Proof>, Stop> {
    match settle(heap, meter)? {
        Ok(witness) => witness.arrangement(heap, meter).map(Ok),
        Err(proof) => Ok(Err(proof)),
    }
}

/// The same, without the work of writing the arrangement.
pub(super) fn settle(heap: &Heap, meter: &Meter) -> Result<Result<Witness, Proof>, Stop> {
    if let Some(proof) = screen(heap, meter) {
        return Ok(Err(proof));
    }
    if is_for_line(heap, meter) {
        meter.explain(|| "decided by line".to_owned());
        return Ok(Ok(Witness::Line));
    }
    let mut contest = Contest::new(heap, meter);
    let (winner, progress) = contest.run(u64::MAX)?;
    meter.explain(|| contest.report(winner));
    match progress {
        Progress::Found => contest.into_witness(winner).map(Ok),
        Progress::Exhausted => Ok(Err(Proof::Exhausted)),
        Progress::Paused => Err(Stop::bug("a search without a limit gave up")),
    }
}

/// As `decide`, but in silence, and with about `work` units of 10 ns at most.
pub(crate) fn decide_within(heap: &Heap, work: u64, meter: &Meter) -> Result<Decision, Stop> {
    if let Some(proof) = proofs::refute(heap) {
        return Ok(Decision::No(proof));
    }
    if is_for_line(heap, meter) {
        return Witness::Line.arrangement(heap, meter).map(Decision::Yes);
    }
    let mut contest = Contest::new(heap, meter);
    Ok(match contest.run(work)? {
        (winner, Progress::Found) => {
            Decision::Yes(contest.into_witness(winner)?.arrangement(heap, meter)?)
        }
        (_, Progress::Exhausted) => Decision::No(Proof::Exhausted),
        (_, Progress::Paused) => Decision::Open,
    })
}

fn is_for_line(heap: &Heap, meter: &Meter) -> bool {
    Line::applies(heap) && meter.forced_method() != Some(Method::Rows.name())
}

/// What shows that a heap has an arrangement, and can write it.
pub(super) enum Witness {
    /// The cheap proofs refute every line without one.
    Line,
    Local(Box<Finder>),
    /// It stands at a leaf.
    Complete(Box<dyn Search>),
}

impl Witness {
    pub(super) fn is_heuristic(&self) -> bool {
        matches!(self, Witness::Local(_))
    }

    pub(super) fn arrangement(self, heap: &Heap, meter: &Meter) -> Result<Vec<Kind>, Stop> {
        match self {
            Witness::Line => {
                arrange(heap, meter, |out| Line::new(heap, View::tall(heap), meter).lay(out))
            }
            Witness::Local(mut finder) => finder.arrangement(meter),
            Witness::Complete(search) => arrange(heap, meter, |out| search.lay(UBig::ZERO, out)),
        }
    }
}

/// A method with its state, which is made at its first turn.
enum Runner {
    Local(Option<Box<Finder>>),
    Complete(Attempt<Box<dyn Search>>),
}

struct Entrant {
    runner: Runner,
    /// Its turns are this many times shorter than a full one.
    ratio: u64,
    work: u64,
}

struct Contest<'a> {
    heap: &'a Heap,
    meter: &'a Meter,
    entrants: Vec<Entrant>,
}

impl<'a> Contest<'a> {
    fn new(heap: &'a Heap, meter: &'a Meter) -> Contest<'a> {
        let entrant = |runner, ratio| Entrant { runner, ratio, work: 0 };
        let lead_ratio = if heap.cells() > MEDIUM_CELLS { OUTSIDER_RATIO } else { 1 };
        let mut entrants = Vec::with_capacity(4);
        for (rank, &method) in Method::suited_to(heap).iter().enumerate() {
            // With turning, each order refutes heaps on which the others stall.
            let ratio = if rank == 0 || heap.turn && heap.cells() <= SMALL_CELLS {
                lead_ratio
            } else {
                lead_ratio * OUTSIDER_RATIO
            };
            entrants.push(entrant(Runner::Complete(Attempt::new(method, View::tall(heap))), ratio));
        }
        if heap.cells() <= SMALL_CELLS {
            entrants.insert(1, entrant(Runner::Local(None), OUTSIDER_RATIO));
        } else {
            entrants.insert(0, entrant(Runner::Local(None), 1));
        }
        if entrants.iter().any(|entrant| Some(entrant.name()) == meter.forced_method()) {
            entrants.retain(|entrant| meter.allows(entrant.name()));
        }
        Contest { heap, meter, entrants }
    }

    /// The index of the entrant that had the last turn, and what came of it.
    fn run(&mut self, mut work_left: u64) -> Result<(usize, Progress), Stop> {
        let Contest { heap, meter, .. } = *self;
        let first_turn = FIRST_TURN + FIRST_TURN_PER_CELL * heap.cells() as u64;
        let mut turn = first_turn;
        loop {
            for (index, entrant) in self.entrants.iter_mut().enumerate() {
                // An outsider only starts when its turn is long enough to repay its tables.
                if turn / entrant.ratio < first_turn {
                    continue;
                }
                let work = (turn / entrant.ratio).min(work_left);
                let progress = entrant.run(heap, work, meter)?;
                work_left -= work;
                if progress != Progress::Paused || work_left == 0 {
                    return Ok((index, progress));
                }
            }
            if self.entrants.len() > 1 {
                self.entrants.retain(|entrant| !entrant.is_overgrown());
            }
            meter.progress("assembling", None);
            turn = (2 * turn).min(LONGEST_TURN.max(first_turn * OUTSIDER_RATIO * OUTSIDER_RATIO));
        }
    }

    fn into_witness(mut self, winner: usize) -> Result<Witness, Stop> {
        let witness = match self.entrants.swap_remove(winner).runner {
            Runner::Local(finder) => finder.map(Witness::Local),
            Runner::Complete(attempt) => attempt.state.map(Witness::Complete),
        };
        witness.ok_or_else(|| Stop::bug("a method won without a turn"))
    }

    fn report(&self, winner: usize) -> String {
        let started = self.entrants.iter().filter(|entrant| entrant.work > 0);
        let shares = started.map(|entrant| match &entrant.runner {
            Runner::Complete(Attempt { method, state: Some(search), .. }) => {
                format!("; {} laid {} pieces", method.name(), search.nodes())
            }
            _ => format!("; {} was given {} units of work", entrant.name(), entrant.work),
        });
        format!("decided by {}{}", self.entrants[winner].name(), shares.collect::<String>())
    }
}

impl Entrant {
    fn name(&self) -> &'static str {
        match &self.runner {
            Runner::Local(_) => "local",
            Runner::Complete(attempt) => attempt.method.name(),
        }
    }

    fn is_overgrown(&self) -> bool {
        let Runner::Complete(Attempt { state: Some(search), .. }) = &self.runner else {
            return false;
        };
        search.grown_bytes() > MOST_GROWN_BYTES
    }

    fn run(&mut self, heap: &Heap, work: u64, meter: &Meter) -> Result<Progress, Stop> {
        self.work += work;
        match &mut self.runner {
            Runner::Local(finder) => {
                let finder = match finder {
                    Some(finder) => finder,
                    None => finder.insert(Box::new(Finder::new(heap, meter)?)),
                };
                Ok(if finder.run(work, meter)? { Progress::Found } else { Progress::Paused })
            }
            Runner::Complete(attempt) => {
                let work = work * NANOSECONDS_PER_WORK;
                attempt.resume(heap, work, meter, Method::search)?.run(work)
            }
        }
    }
}

/// A new arrangement, which `lay` fills.
pub(super) fn arrange(
    heap: &Heap,
    meter: &Meter,
    lay: impl FnOnce(&mut [Kind]),
) -> Result<Vec<Kind>, Stop> {
    let mut arrangement = Vec::new();
    arrangement
        .try_reserve_exact(heap.cells())
        .map_err(|_| meter.out_of_memory(heap.cells() as f64))?;
    arrangement.resize(heap.cells(), Kind::default());
    lay(&mut arrangement);
    Ok(arrangement)
}
