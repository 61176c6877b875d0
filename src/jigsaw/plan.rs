//! Decides a heap: the cheap proofs, and then the local search and the complete searches in turns.
//!
//! The local search is quick to find an assembly on any board but can never say NO. A complete
//! search can, but only on small or rigid heaps. Turns are measured in counted work, so
//! the outcome is the same everywhere, and costs a bounded multiple of the best method.

use dashu_int::UBig;

use super::find::Finder;
use super::heap::Heap;
use super::kind::Kind;
use super::line::Line;
use super::proofs::{self, Proof};
use super::search::{Attempt, Method, Progress, Search};
use super::view::View;
use crate::Stop;
use crate::budget::Meter;

/// Work is counted here in the units of the local search.
const NANOSECONDS_PER_UNIT: u64 = 10;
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
    if let Some(proof) = screen(heap, meter) {
        return Ok(Err(proof));
    }
    let mut contest = Contest::new(heap, meter);
    let decision = contest.run(u64::MAX)?;
    meter.explain(|| contest.report());
    match decision {
        Decision::Yes(arrangement) => Ok(Ok(arrangement)),
        Decision::No(proof) => Ok(Err(proof)),
        Decision::Open => Err(Stop::bug("a search without a limit gave up")),
    }
}

/// The same in silence, and with about `work` units of 10 ns at most.
pub(crate) fn decide_within(heap: &Heap, work: u64, meter: &Meter) -> Result<Decision, Stop> {
    match proofs::refute(heap) {
        Some(proof) => Ok(Decision::No(proof)),
        None => Contest::new(heap, meter).run(work),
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
    winner: &'static str,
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
        Contest { heap, meter, entrants, winner: "line" }
    }

    fn run(&mut self, mut work_left: u64) -> Result<Decision, Stop> {
        let Contest { heap, meter, .. } = *self;
        if Line::applies(heap) && meter.forced_method() != Some(Method::Rows.name()) {
            let line = Line::new(heap, View::tall(heap), meter);
            return Ok(Decision::Yes(arrange(heap, meter, |out| line.lay(out))?));
        }
        let first_turn = FIRST_TURN + FIRST_TURN_PER_CELL * heap.cells() as u64;
        let mut turn = first_turn;
        loop {
            // An outsider only starts when its turn is long enough to repay its tables.
            for entrant in
                self.entrants.iter_mut().filter(|entrant| turn / entrant.ratio >= first_turn)
            {
                let work = (turn / entrant.ratio).min(work_left);
                let decision = entrant.run(heap, work, meter)?;
                work_left -= work;
                if decision != Decision::Open || work_left == 0 {
                    self.winner = entrant.name();
                    return Ok(decision);
                }
            }
            if self.entrants.len() > 1 {
                self.entrants.retain(|entrant| !entrant.is_overgrown());
            }
            meter.progress("assembling", None);
            turn = (2 * turn).min(LONGEST_TURN.max(first_turn * OUTSIDER_RATIO * OUTSIDER_RATIO));
        }
    }

    fn report(&self) -> String {
        let started = self.entrants.iter().filter(|entrant| entrant.work > 0);
        let shares = started.map(|entrant| match &entrant.runner {
            Runner::Complete(Attempt { method, state: Some(search), .. }) => {
                format!("; {} laid {} pieces", method.name(), search.nodes())
            }
            _ => format!("; {} was given {} units of work", entrant.name(), entrant.work),
        });
        format!("decided by {}{}", self.winner, shares.collect::<String>())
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

    fn run(&mut self, heap: &Heap, work: u64, meter: &Meter) -> Result<Decision, Stop> {
        self.work += work;
        match &mut self.runner {
            Runner::Local(finder) => {
                let finder = match finder {
                    Some(finder) => finder,
                    None => finder.insert(Box::new(Finder::new(heap, meter)?)),
                };
                Ok(finder.run(work, meter)?.map_or(Decision::Open, Decision::Yes))
            }
            Runner::Complete(attempt) => {
                let work = work * NANOSECONDS_PER_UNIT;
                let search = attempt.resume(heap, work, meter, Method::search)?;
                Ok(match search.run(work)? {
                    Progress::Found => {
                        Decision::Yes(arrange(heap, meter, |out| search.lay(UBig::ZERO, out))?)
                    }
                    Progress::Exhausted => Decision::No(Proof::Exhausted),
                    Progress::Paused => Decision::Open,
                })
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
