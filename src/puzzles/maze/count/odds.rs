//! For each cell, the number of paths that use it.
//!
//! Idea: the count is a sum of products of the pieces' counts, and this is its derivative. Going
//! down the circuit, each part gets a *weight* for each of its lengths: the ways in which the rest of
//! the maze completes a path of that length to a wanted one. Branches in parallel have their
//! parent's weights, and each half of a series has them combined with the other half's counts. One
//! of the [`methods`] then weighs the paths through each cell of a block, and gives its counts too.
//!
//! Sound because the parts of a series choose their paths independently. The larger half of a series
//! goes first, so the largest block needs no count beforehand, and each other block needs one.

use dashu_int::UBig;

use super::cell_tally::CellTally;
use super::query::BlockQuery;
use super::terms::Terms;
use super::uses::UsesQuery;
use super::{methods, prepare};
use crate::base::budget::{Charge, Meter};
use crate::base::number::sizes::Sizes;
use crate::engine::{Odds, Planner};
use crate::puzzles::maze::reduce::part::MazePart;
use crate::puzzles::maze::sweep::{Circuit, Fold};
use crate::{CellOdds, Count, Maze, Stop};

pub(crate) fn odds(maze: &Maze, planner: &Planner) -> Result<Odds, Stop> {
    let Some((wanted, circuit, _charge)) = prepare::own_lengths_and_circuit(maze, planner)? else {
        return Ok(Odds::none((maze.rows(), maze.columns())));
    };
    if !prepare::is_all_but_the_shorter(wanted, circuit.span) {
        return odds_within(maze, circuit, wanted, planner);
    }
    let all = odds_within(maze, circuit, Sizes::TOTAL, planner)?;
    let shorter = odds(&maze.clone().with_step_range(..maze.steps), planner)?;
    let number = |count: Option<&Count>| count.map_or(UBig::ZERO, |count| count.0.clone());
    let longer = |used: CellOdds| {
        let shorter = shorter.get(used.cell()).and_then(CellOdds::count);
        (used.cell(), number(used.count()) - number(shorter))
    };
    let total = number(all.count()) - number(shorter.count());
    Ok(Odds::from_counts((all.rows(), all.columns()), total, all.iter().map(longer)))
}

fn odds_within(
    maze: &Maze,
    circuit: Circuit,
    wanted: Sizes<u32>,
    planner: &Planner,
) -> Result<Odds, Stop> {
    let root = circuit.fold(&mut Outline(planner), wanted, planner)?;
    let lengths = circuit.narrow(wanted).map(Sizes::as_stored);
    drop(circuit);
    let lengths = lengths.into_iter().flat_map(|lengths| (lengths.low..=lengths.high).step_by(2));
    let weights = Terms::from_pairs(lengths.map(|length| (length, UBig::ONE)));
    let mut tally = CellTally::new(planner)?;
    let total = root.weigh(&weights, &mut tally, planner)?.weighted_total(&weights);
    tally.add_entry(maze.door, &total)?;
    Ok(tally.into_odds((maze.rows(), maze.columns()), total))
}

/// A part of the circuit, with the lengths that are wanted of it.
struct Node {
    shape: Shape,
    wanted: Sizes<u32>,
    /// The cells of its largest block.
    largest: usize,
    /// Its counts, from when they are first needed.
    counted: Option<(Terms, Charge)>,
    _charge: Charge,
}

enum Shape {
    /// With its span.
    Piece(MazePart, Sizes<u32>),
    /// The half with the largest block comes first.
    Series(Box<[Node; 2]>),
    Parallel(Vec<Node>),
}

/// Makes the nodes of a circuit, and counts nothing.
struct Outline<'a>(&'a Meter);

impl Outline<'_> {
    fn node(&self, shape: Shape, wanted: Sizes<u32>, largest: usize) -> Result<Node, Stop> {
        let cells = match &shape {
            Shape::Piece(part, _) => {
                size_of_val(&part.cells[..]) + size_of_val(&part.neighbours[..])
            }
            _ => 0,
        };
        let _charge = self.0.charge(size_of::<Node>() + cells)?;
        Ok(Node { shape, wanted, largest, counted: None, _charge })
    }
}

impl Fold for Outline<'_> {
    type Value = Node;
    type Error = Stop;

    fn piece(
        &mut self,
        part: &MazePart,
        span: Sizes<u32>,
        wanted: Sizes<u32>,
    ) -> Result<Node, Stop> {
        let largest = if part.is_corridor() { 0 } else { part.len() };
        self.node(Shape::Piece(part.clone(), span), wanted, largest)
    }

    fn series(&mut self, mut halves: [Node; 2], wanted: Sizes<u32>) -> Result<Node, Stop> {
        halves.sort_by_key(|half| std::cmp::Reverse(half.largest));
        let largest = halves[0].largest;
        self.node(Shape::Series(Box::new(halves)), wanted, largest)
    }

    fn parallel(&mut self, mut branches: Vec<Node>) -> Result<Node, Stop> {
        branches
            .retain(|branch| !matches!(&branch.shape, Shape::Parallel(none) if none.is_empty()));
        let largest = branches.iter().map(|branch| branch.largest).fold(0, usize::max);
        let wanted = branches.iter().map(|branch| branch.wanted).reduce(|a, b| Sizes {
            low: a.low.min(b.low),
            high: a.high.max(b.high),
            ..a
        });
        self.node(Shape::Parallel(branches), wanted.unwrap_or(Sizes::only(0)), largest)
    }
}

impl Node {
    fn counts(&mut self, planner: &Planner) -> Result<&Terms, Stop> {
        let counted = match self.counted.take() {
            Some(counted) => counted,
            None => {
                let terms = self.count(planner)?;
                let charge = planner.charge(terms.bytes())?;
                (terms, charge)
            }
        };
        Ok(&self.counted.insert(counted).0)
    }

    fn count(&mut self, planner: &Planner) -> Result<Terms, Stop> {
        match &mut self.shape {
            Shape::Piece(part, span) => {
                methods::count(BlockQuery::new(part, *span, self.wanted), planner)
            }
            Shape::Series(halves) => {
                let [first, second] = &mut **halves;
                let sizes = self.wanted.as_stored();
                first.counts(planner)?.times(second.counts(planner)?, sizes, planner)
            }
            Shape::Parallel(branches) => branches
                .iter_mut()
                .try_fold(Terms::default(), |sum, branch| Ok(sum.plus(branch.counts(planner)?))),
        }
    }

    /// Adds to the `tally` the weight of the paths through each cell but its exit. Returns its
    /// counts, of which only those of lengths with a weight are right.
    fn weigh(
        self,
        weights: &Terms,
        tally: &mut CellTally,
        planner: &Planner,
    ) -> Result<Terms, Stop> {
        planner.poll()?;
        let _weights = planner.charge(weights.bytes())?;
        let sizes = self.wanted.as_stored();
        let terms = match self.shape {
            _ if weights.counts.is_empty() => Terms::default(),
            Shape::Piece(part, span) => {
                weigh_piece(BlockQuery::new(&part, span, self.wanted), weights, tally, planner)?
            }
            Shape::Series(halves) => {
                let [larger, mut smaller] = *halves;
                let beside = |other: &Terms, wanted: Sizes<u32>| {
                    weights.weights_beside(other, wanted.as_stored(), planner)
                };
                let larger_weights = beside(smaller.counts(planner)?, larger.wanted)?;
                let larger = larger.weigh(&larger_weights, tally, planner)?;
                drop(larger_weights);
                let _larger = planner.charge(larger.bytes())?;
                let smaller_weights = beside(&larger, smaller.wanted)?;
                let smaller = smaller.weigh(&smaller_weights, tally, planner)?;
                match self.counted {
                    Some((terms, _)) => return Ok(terms),
                    None => larger.times(&smaller, sizes, planner)?,
                }
            }
            Shape::Parallel(branches) => {
                branches.into_iter().try_fold(Terms::default(), |sum, branch| {
                    Ok::<_, Stop>(sum.plus(&branch.weigh(weights, tally, planner)?))
                })?
            }
        };
        Ok(self.counted.map_or(terms, |(terms, _)| terms))
    }
}

/// As [`Node::weigh`]. A method is asked only for the lengths that have a weight, and gets small
/// numbers where all have the same.
fn weigh_piece(
    query: BlockQuery,
    weights: &Terms,
    tally: &mut CellTally,
    planner: &Planner,
) -> Result<Terms, Stop> {
    let (part, sizes) = (query.part, query.wanted.as_stored());
    let weights = weights.iter().filter(|(length, _)| (sizes.low..=sizes.high).contains(length));
    let weights: Vec<(u32, &UBig)> = weights.collect();
    let (Some(&(low, first)), Some(&(high, _))) = (weights.first(), weights.last()) else {
        return Ok(Terms::default());
    };
    if part.is_corridor() {
        tally.add_piece(part, |_| first, &UBig::ONE, planner)?;
        return Ok(Terms::from_pairs([(low, UBig::ONE)]));
    }
    let is_even = weights.iter().all(|&(_, weight)| weight == first);
    let reduced = |&(length, weight): &(u32, &UBig)| {
        (length, if is_even { UBig::ONE } else { weight.clone() })
    };
    let weights = &Terms::from_pairs(weights.iter().map(reduced));
    let wanted = if query.wanted.is_summed { query.wanted } else { Sizes::between(low, high) };
    let uses =
        methods::uses(UsesQuery { block: BlockQuery { wanted, ..query }, weights }, planner)?;
    let factor = if is_even { first } else { &UBig::ONE };
    tally.add_piece(part, |cell| &uses.by_cell[cell as usize], factor, planner)?;
    Ok(uses.terms)
}
