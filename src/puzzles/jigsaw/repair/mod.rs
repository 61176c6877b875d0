//! Which pieces came from another puzzle: an assembly with as few pieces replaced as can be found.

mod bound;
mod fewest;
mod inventory;
#[cfg(test)]
mod tests;
mod trades;

use super::check::fault;
use super::model::shape::{Shape, Side};
use super::model::{Assembly, Jigsaw};
use super::reduce::heap::Heap;
use super::reduce::kind::{KINDS, Kind};
use super::reduce::numbering::number;
use super::solve::local::approximate;
use crate::base::budget::Meter;
use crate::engine::{Verb, ask, withhold_if_faulty};
use crate::{Budget, Stop};
use fewest::Fewest;

/// Pieces to replace so that a jigsaw can be assembled, and an assembly of the result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    replacements: Vec<(usize, Shape)>,
    repaired: Jigsaw,
    assembly: Assembly,
    lower_bound: usize,
}

impl Repair {
    /// Each piece that goes, numbered from 0 and ascending, with the four letters of the piece
    /// that takes its number.
    pub fn replacements(&self) -> impl ExactSizeIterator<Item = (usize, String)> + '_ {
        self.replacements.iter().map(|(piece, shape)| (*piece, shape.to_string()))
    }

    /// The jigsaw after the replacements.
    pub fn jigsaw(&self) -> &Jigsaw {
        &self.repaired
    }

    /// An assembly of [`jigsaw`](Repair::jigsaw), which has passed the checker.
    pub fn assembly(&self) -> &Assembly {
        &self.assembly
    }

    /// It is proved that no repair replaces fewer pieces than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether it is proved that no repair replaces fewer pieces than this one.
    pub fn is_least(&self) -> bool {
        self.replacements.len() == self.lower_bound
    }
}

impl Jigsaw {
    /// Replaces as few pieces as it can so that the heap can be assembled: none, if it already can.
    ///
    /// This takes as long as solving, and then a bounded amount of work. Up to 6 x 6 the number is
    /// proved least whenever one or two pieces suffice, and on larger boards it often is.
    ///
    /// ```
    /// use gridwit::{Budget, Jigsaw};
    ///
    /// let jigsaw = Jigsaw::new(2, 2, ["FOOF", "OFFI", "FFII", "OOOO"])?;
    /// let repair = jigsaw.repair(&Budget::new())?;
    /// assert_eq!(repair.replacements().collect::<Vec<_>>(), [(3, "IOFF".to_owned())]);
    /// assert!(repair.is_least());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn repair(&self, budget: &Budget) -> Result<Repair, Stop> {
        ask(self, Verb::Solve, budget, |planner| {
            let (heap, mut known) = (Heap::of(self), Fewest::default());
            fewest::search(&heap, &mut known, planner)?;
            complete(self, &heap, known, planner)
        })
    }
}

/// As [`Jigsaw::repair`], but a time limit or a cancellation gives the best repair so far, with
/// that stop.
pub fn repair_so_far(jigsaw: &Jigsaw, budget: &Budget) -> Result<(Repair, Option<Stop>), Stop> {
    /// Up to here, laying a first board takes too little time to notice.
    const QUICKLY_LAID: usize = 1 << 16;
    ask(jigsaw, Verb::Solve, budget, |planner| {
        let (heap, mut known) = (Heap::of(jigsaw), Fewest::default());
        let Err(stop) = fewest::search(&heap, &mut known, planner) else {
            return Ok((complete(jigsaw, &heap, known, planner)?, None));
        };
        let meter = &planner.uninterruptible();
        match known.kinds {
            _ if !stop.is_interruption() => return Err(stop),
            None if heap.cells() > QUICKLY_LAID => return Err(stop),
            None => _ = approximate(&heap, known.bound, 1, &mut known.kinds, meter)?,
            Some(_) => {}
        }
        Ok((complete(jigsaw, &heap, known, meter)?, Some(stop)))
    })
}

/// The checked repair that turns the heap into the best board known.
fn complete(jigsaw: &Jigsaw, heap: &Heap, known: Fewest, meter: &Meter) -> Result<Repair, Stop> {
    let kinds = known.kinds.ok_or_else(|| Stop::bug("a repair has no board"))?;
    let _copies = meter.charge(heap.cells() * (size_of::<Kind>() + size_of::<Shape>()))?;
    let replacements = choose_replacements(jigsaw, heap, &kinds, meter)?;
    let _list = meter.charge(size_of_val(replacements.as_slice()))?;
    let mut repaired = jigsaw.clone();
    replacements.iter().for_each(|&(piece, shape)| repaired.pieces[piece] = shape);
    let assembly = number(&repaired, &kinds, meter)?;
    withhold_if_faulty(fault(&repaired, &assembly))?;
    let lower_bound = known.bound as usize;
    if replacements.len() < lower_bound {
        return Err(Stop::bug("a repair is smaller than its lower bound"));
    }
    Ok(Repair { replacements, repaired, assembly, lower_bound })
}

/// Pairs the pieces that the board leaves over with those that it lacks, most alike first.
fn choose_replacements(
    jigsaw: &Jigsaw,
    heap: &Heap,
    board: &[Kind],
    meter: &Meter,
) -> Result<Vec<(usize, Shape)>, Stop> {
    let mut ticker = meter.ticker();
    let mut lacking = [0i64; KINDS];
    for row in board.chunks(heap.cols) {
        row.iter().for_each(|&kind| lacking[heap.class(kind).index()] += 1);
        ticker.tick(row.len() as u64)?;
    }
    heap.classes().for_each(|(class, count)| lacking[class.index()] -= i64::from(count));
    let amount = lacking.iter().map(|&pieces| pieces.max(0) as usize).sum();

    let having = |sign| Kind::all().filter(move |kind| lacking[kind.index()].signum() == sign);
    let mut pairs: Vec<_> =
        having(-1).flat_map(|old| having(1).map(move |new| (old, new))).collect();
    pairs.sort_by_key(|&(old, new)| most_alike(old.shape(), new, heap.turn).0);
    let mut successors = vec![Vec::new(); KINDS];
    for (old, new) in pairs {
        let pieces = lacking[new.index()].min(-lacking[old.index()]);
        if pieces > 0 {
            lacking[new.index()] -= pieces;
            lacking[old.index()] += pieces;
            successors[old.index()].push((new, pieces));
        }
    }

    let _list = meter.charge(amount * size_of::<(usize, Shape)>())?;
    let mut replacements = Vec::with_capacity(amount);
    for (piece, &shape) in jigsaw.pieces.iter().enumerate() {
        let successors = &mut successors[heap.class(Kind::of(shape)).index()];
        if let Some((new, pieces)) = successors.last_mut() {
            replacements.push((piece, most_alike(shape, *new, heap.turn).1));
            *pieces -= 1;
            successors.pop_if(|(_, pieces)| *pieces == 0);
        }
        ticker.tick(2)?;
    }
    Ok(replacements)
}

/// The way to write `new` that differs from `old` in the fewest sides, and their number.
fn most_alike(old: Shape, new: Kind, turn: bool) -> (usize, Shape) {
    let written = |quarter_turns| {
        let shape = new.shape().turned(quarter_turns);
        (Side::ALL.into_iter().filter(|&side| shape.edge(side) != old.edge(side)).count(), shape)
    };
    (1..if turn { 4 } else { 1 }).map(written).fold(written(0), Ord::min)
}
