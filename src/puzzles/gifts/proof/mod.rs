//! Why there is no draw. People go by their rows, and [`words`] puts each proof into words.

mod words;

use super::connectivity::{components, cut_vertex, take_reached};
use super::model::{Block, undirected};
use crate::base::bitset::BitSet;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::puzzles::rooks;
use crate::puzzles::rooks::into_gift_draw;
use crate::{GiftRule, Rooks, Stop};

pub(super) enum Proof {
    /// There is no cycle cover. The flag says whether the board allows a gift to oneself.
    NoMatching { proof: rooks::proof::Proof, has_loops: bool },
    /// These people, who are not all, give only to each other.
    ClosedGroup { people: Vec<usize>, basis: Basis },
    /// The `group` and the others are linked through `person` alone, whom a ring passes only once.
    CutPerson { person: usize, group: Vec<usize>, basis: Basis },
    /// Every cycle cover has this cycle, which is too short.
    ForcedCycle { people: Vec<usize> },
    /// Every draw would have these gifts, and they cannot be completed.
    DeadEnd { gifts: Vec<(usize, usize)> },
    /// A complete method found no draw.
    Exhausted,
}

/// The gifts of which a statement is true.
#[derive(Clone, Copy)]
pub(super) enum Basis {
    Allowed,
    /// Those that lie in some cycle cover.
    Matchable,
}

/// The rooks' proof, for a board without a cycle cover.
pub(super) fn no_matching(puzzle: &Rooks, whole: &Block, meter: &Meter) -> Result<Proof, Stop> {
    let mut plain = into_gift_draw(puzzle.clone());
    for own in (0..whole.people()).map(|person| whole.cell(person, person)) {
        plain.usable.set(own.row, own.column, false);
    }
    let proof = rooks::solve::decide(&plain, meter)?.err();
    let proof = proof.ok_or_else(|| Stop::bug("two matchings of one board differ in size"))?;
    Ok(Proof::NoMatching { proof, has_loops: plain.usable != puzzle.usable })
}

/// A proof from the gifts that lie in some cycle cover, and from those that lie in all.
pub(super) fn from_structure(
    whole: &Block,
    matchable: &BitGrid,
    forced: &[(usize, usize)],
    meter: &Meter,
) -> Result<Option<Proof>, Stop> {
    let groups = components(matchable);
    let Some(smallest) = groups.iter().min_by_key(|group| group.len()) else { return Ok(None) };
    if whole.rule == GiftRule::NoMutual {
        return Ok((smallest.len() == 2).then(|| Proof::ForcedCycle { people: smallest.clone() }));
    }
    if groups.len() == 1 {
        return cut_person(whole, matchable, meter);
    }
    // A group that is closed as the board stands is the easiest to confirm.
    let reached = |group: &Vec<usize>| {
        meter.poll()?;
        Ok(take_reached(&whole.gifts, group[0], &mut BitSet::full(whole.people())))
    };
    let mut closed = Vec::from_iter(0..whole.people());
    for group in &groups {
        if closed.binary_search(&group[0]).is_ok() {
            closed = reached(group)?;
        }
    }
    let is_forced = |person: &usize| forced.iter().any(|gift| gift.0 == *person);
    Ok(Some(if closed.len() < whole.people() {
        Proof::ClosedGroup { people: closed, basis: Basis::Allowed }
    } else if smallest.iter().all(is_forced) {
        Proof::ForcedCycle { people: smallest.clone() }
    } else {
        Proof::ClosedGroup { people: smallest.clone(), basis: Basis::Matchable }
    }))
}

fn cut_person(whole: &Block, matchable: &BitGrid, meter: &Meter) -> Result<Option<Proof>, Stop> {
    let edges = undirected(matchable);
    let Some(person) = cut_vertex(&edges, meter)? else { return Ok(None) };
    let others = || {
        let mut others = BitSet::full(whole.people());
        others.remove(person);
        others
    };
    let start = usize::from(person == 0);
    let group = take_reached(&edges, start, &mut others());
    if group.len() + 1 == whole.people() {
        return Err(Stop::bug("the person who should cut a draw in two does not"));
    }
    let is_plain = take_reached(&undirected(&whole.gifts), start, &mut others()) == group;
    let basis = if is_plain { Basis::Allowed } else { Basis::Matchable };
    Ok(Some(Proof::CutPerson { person, group, basis }))
}
