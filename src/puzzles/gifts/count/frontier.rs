//! Counting by a sweep over the pairs of people, for sparse boards of any size that are narrow.
//!
//! Idea: take the people in an order with a small *frontier*, those who are linked to somebody taken
//! and are not yet taken themselves. For each linked pair choose no gift, or a gift one way or the
//! other. Never both, so no gifts are mutual. A state says who on the frontier has given and who has
//! received. For one chain it also pairs the two ends of each path, as in Knuth's Simpath, and a path
//! may close only if it holds everybody. The states make a [`Diagram`].
//!
//! Sound because each draw is one sequence of choices, and the rest of it depends only on the state.
//! Cost: for each pair, about 3^w states at width w, and for one chain more, by a factor that grows
//! as w! unless the graph is planar.

use dashu_int::UBig;

use super::counter::{Counter, Goal, Planned, Ranking, Uses};
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::diagram::{BYTES_PER_STATE, CHOICES, WORK_PER_STATE};
use crate::diagram::{Completions, Diagram, ExactCounts, Labelling, Model, PathRank};
use crate::engine::{Cost, Planning, Variant};
use crate::graph::adjacency::Adjacency;
use crate::graph::order::{FrontierCost, unguided};
use crate::puzzles::gifts::model::{Block, Draw, degrees, undirected};
use crate::{GiftRule, Stop};

pub(super) const NAME: &str = "frontier";

/// A state has so many slots, for the frontier and for the person whose turn it is.
const SLOTS: usize = 32;
/// For one chain, only so many, as each then has four bits for the other end of its path.
const SLOTS_WITH_MATES: usize = 16;
/// Adding one word of a count along an arc. A word lasts for about so many people.
const NANOSECONDS_PER_WORD: f64 = 3.0;
const PEOPLE_PER_WORD: f64 = 40.0;
/// The time of the passes for uses, in single passes.
const PASSES_FOR_USES: f64 = 6.0;
/// The counts that sampling keeps, beyond which it computes them again for each draw.
const MOST_BYTES_OF_COUNTS: usize = 1 << 30;

/// The choices other than no gift: the first of a pair gives, or the second does.
const GIFTS: [u8; 2] = [1, 2];

struct StatesOf<const HAS_MATES: bool>;

impl<const HAS_MATES: bool> FrontierCost for StatesOf<HAS_MATES> {
    const MAX_WIDTH: usize = if HAS_MATES { SLOTS_WITH_MATES - 1 } else { SLOTS - 1 };

    /// Fitted to bands, grids and random sparse boards.
    fn states(&self, width: u8) -> f64 {
        let growth = |slot: u8| if HAS_MATES { 2.4 + 0.2 * f64::from(slot) } else { 2.6 };
        (0..width).map(growth).product()
    }
}

pub(super) fn plan<'a>(
    block: &'a Block,
    goal: Goal,
    planning: Planning<'_>,
) -> Result<Planned<'a>, Stop> {
    let (people, edges) = (block.people(), undirected(&block.gifts));
    let pairs = edges.count_ones() / 2;
    // A narrow order gives each person fewer later neighbours than there are slots.
    if pairs > people * SLOTS || degrees(&edges).all(|degree| degree >= SLOTS) {
        return Ok(None);
    }
    let mut graph = Adjacency::with_capacity(people, 2 * pairs);
    (0..people).for_each(|person| graph.push(edges.ones_in_row(person).map(|other| other as u32)));
    let (layers, words) = (pairs as f64 / people as f64, 1.0 + people as f64 / PEOPLE_PER_WORD);
    let passes = if goal == Goal::Uses { PASSES_FOR_USES } else { 1.0 };
    let each = layers * (WORK_PER_STATE as f64 + passes * words * NANOSECONDS_PER_WORD);
    let Planning { meter, rival, variant } = planning;
    let seed = u64::from(variant == Variant::Alternative);
    let order = match block.rule {
        GiftRule::OneChain => unguided::search(&graph, &StatesOf::<true>, each, rival, seed, meter),
        _ => unguided::search(&graph, &StatesOf::<false>, each, rival, seed, meter),
    };
    Ok(order?.map(|order| {
        let counts = if goal == Goal::Count { 0.0 } else { words * size_of::<u32>() as f64 };
        let bytes = order.states * layers * (BYTES_PER_STATE + counts);
        let sweep: Box<dyn Counter> = Box::new(Sweep::new(block, &graph, &order.nodes));
        (Cost { nanoseconds: order.states * each, bytes }, sweep)
    }))
}

/// One layer. A state's lowest [`SLOTS`] bits say who has given, and the next who has received.
#[derive(Clone)]
struct Pair {
    people: [usize; 2],
    slots: [usize; 2],
    may_give: [bool; 2],
    /// The bits that must be set afterwards, as no later pair can set them.
    due: u64,
    /// Both bits of the slots that are then set free.
    leaving: u64,
    /// Both bits of the slots in use, if everybody has entered the frontier by now.
    everybody: Option<u64>,
}

#[derive(Clone)]
struct Sweep {
    rule: GiftRule,
    people: usize,
    pairs: Vec<Pair>,
}

const fn given(slot: usize) -> u64 {
    1 << slot
}

const fn received(slot: usize) -> u64 {
    1 << (SLOTS + slot)
}

impl Sweep {
    fn new(block: &Block, graph: &Adjacency, order: &[u32]) -> Sweep {
        let (mut turn, mut linked) = (vec![0; order.len()], Vec::new());
        order.iter().enumerate().for_each(|(index, &person)| turn[person as usize] = index);
        for &person in order {
            let mut later = Vec::from_iter(graph.of(person).iter().map(|&other| other as usize));
            later.retain(|&other| turn[other] > turn[person as usize]);
            later.sort_unstable_by_key(|&other| turn[other]);
            linked.extend(later.into_iter().map(|other| [person as usize, other]));
        }
        let mut to_give = Vec::from_iter(degrees(&block.gifts));
        let mut to_receive = Vec::from_iter(degrees(&block.gifts.transposed()));
        let (mut slot_of, mut in_use, mut outside) = (vec![None; order.len()], 0u64, order.len());
        let pair = |people: [usize; 2]| {
            let slots = people.map(|person| {
                *slot_of[person].get_or_insert_with(|| {
                    let slot = in_use.trailing_ones() as usize;
                    (in_use, outside) = (in_use | given(slot) | received(slot), outside - 1);
                    slot
                })
            });
            let may_give = [0, 1].map(|side| block.gifts.get(people[side], people[1 - side]));
            let (everybody, mut due, mut leaving) = ((outside == 0).then_some(in_use), 0, 0);
            for (side, (person, slot)) in people.into_iter().zip(slots).enumerate() {
                to_give[person] -= usize::from(may_give[side]);
                to_receive[person] -= usize::from(may_give[1 - side]);
                due |= if to_give[person] == 0 { given(slot) } else { 0 };
                due |= if to_receive[person] == 0 { received(slot) } else { 0 };
                if to_give[person] + to_receive[person] == 0 {
                    leaving |= given(slot) | received(slot);
                }
            }
            in_use ^= leaving;
            Pair { people, slots, may_give, due, leaving, everybody }
        };
        Sweep {
            rule: block.rule,
            people: order.len(),
            pairs: linked.into_iter().map(pair).collect(),
        }
    }

    /// The giver and the receiver that a choice of [`GIFTS`] stands for.
    fn gift(&self, layer: usize, choice: usize) -> (usize, usize) {
        let people = self.pairs[layer].people;
        (people[choice - 1], people[2 - choice])
    }

    fn diagram(&self, meter: &Meter) -> Result<Diagram, Stop> {
        let diagram = Diagram::build(self, Sizes::only(0), u64::MAX, meter)?;
        let diagram = diagram.ok_or_else(|| Stop::bug("a sweep without a limit was cut short"))?;
        meter.explain(|| format!("the sweep has {} states", diagram.states()));
        Ok(diagram)
    }
}

/// The mates once a gift has joined two paths. `None` if it closes one, unless it `may_close`.
///
/// The end of a path has the other end's slot, exclusive or its own. So everybody else has 0.
#[inline]
fn joined(mates: u64, [giver, receiver]: [usize; 2], may_close: bool) -> Option<u64> {
    let mate = |slot: usize| slot ^ (mates >> (4 * slot) & 15) as usize;
    let (first, last) = (mate(giver), mate(receiver));
    let others =
        [giver, receiver, first, last].iter().fold(mates, |m, slot| m & !(15 << (4 * slot)));
    let link = (first ^ last) as u64;
    match first == receiver {
        true => may_close.then_some(others),
        false => Some(others | link << (4 * first) | link << (4 * last)),
    }
}

impl Model for Sweep {
    fn layers(&self) -> usize {
        self.pairs.len()
    }

    fn root(&self) -> u128 {
        0
    }

    fn lengths(&self, _: usize) -> [u32; CHOICES] {
        [0; CHOICES]
    }

    fn is_promising(&self, _: usize, _: u128, _: Sizes<u32>, _: Sizes<u32>) -> bool {
        true
    }

    #[inline]
    fn successors(&self, layer: usize, state: u128, mut emit: impl FnMut(u128, u8)) {
        let (pair, done, mates) = (&self.pairs[layer], state as u64, (state >> 64) as u64);
        let mut offer = |done: u64, mates: u64, choice| {
            if done & pair.due == pair.due {
                emit(u128::from(mates) << 64 | u128::from(done ^ pair.leaving), choice);
            }
        };
        offer(done, mates, 0);
        for (side, choice) in GIFTS.into_iter().enumerate() {
            let ends = [pair.slots[side], pair.slots[1 - side]];
            let gift = given(ends[0]) | received(ends[1]);
            if !pair.may_give[side] || done & gift != 0 {
                continue;
            }
            let mates = match self.rule {
                GiftRule::OneChain => joined(mates, ends, pair.everybody == Some(done | gift)),
                GiftRule::NoMutual => Some(0),
            };
            if let Some(mates) = mates {
                offer(done | gift, mates, choice);
            }
        }
    }
}

/// All paths of the diagram have length 0.
fn total(counts: impl IntoIterator<Item = (u32, UBig)>) -> UBig {
    counts.into_iter().map(|(_, count)| count).sum()
}

impl Counter for Sweep {
    fn count(&self, meter: &Meter) -> Result<UBig, Stop> {
        Ok(total(self.diagram(meter)?.counts(meter)?))
    }

    fn uses(&self, meter: &Meter) -> Result<Uses, Stop> {
        let mut gifts = Gifts { sweep: self, uses: Vec::new() };
        let counts = self.diagram(meter)?.marginals(|_| UBig::ONE, &mut gifts, meter)?;
        Ok((total(counts), gifts.uses))
    }

    fn ranking(&self, meter: &Meter) -> Result<Box<dyn Ranking>, Stop> {
        let counts =
            Completions::new(self.diagram(meter)?, ExactCounts, MOST_BYTES_OF_COUNTS, meter)?;
        Ok(Box::new((self.clone(), counts)))
    }
}

/// Labels each arc that makes a gift with its choice.
struct Gifts<'a> {
    sweep: &'a Sweep,
    uses: Vec<((usize, usize), UBig)>,
}

impl Labelling for Gifts<'_> {
    fn labels(&self) -> usize {
        1 + GIFTS.len()
    }

    fn label(&self, _: u32, choice: u8) -> Option<u32> {
        GIFTS.contains(&choice).then_some(choice.into())
    }

    fn credit(&mut self, depth: usize, label: u32, weight: UBig) -> Result<(), Stop> {
        self.uses.push((self.sweep.gift(depth, label as usize), weight));
        Ok(())
    }
}

impl Ranking for (Sweep, Completions<ExactCounts>) {
    fn count(&self) -> UBig {
        total(self.1.counts())
    }

    fn unrank(&mut self, rank: UBig) -> Result<Draw, Stop> {
        let (sweep, counts) = self;
        let (mut draw, paths) =
            (vec![0; sweep.people], counts.unrank(vec![PathRank { length: 0, rank }])?);
        for (layer, &choice) in paths.iter().flatten().enumerate() {
            if GIFTS.contains(&choice) {
                let (giver, receiver) = sweep.gift(layer, choice.into());
                draw[giver] = receiver;
            }
        }
        Ok(draw)
    }
}
