//! Counting by inclusion and exclusion over the *holes*, the gifts that are not allowed. It suits
//! hundreds of people in families, whose holes fall into small or regular components.
//!
//! Idea: sum, with the sign of its size, over each set of holes that form paths and cycles, the
//! draws on a full board that have those holes (Chung and Graham's cover polynomial). A path acts as
//! one person, so that number depends only on the number of paths, and for no-mutual also on how many
//! are single people. The sets are thus counted by a polynomial, which is a product over components.
//!
//! | piece of t people | one chain | no-mutual |
//! | --- | --- | --- |
//! | a path, times (-1)^(t-1) | x | y - 1, x - 1 and x for t = 1, 2 and more |
//! | a cycle, times (-1)^t | 1 if it holds everybody | 1 from t = 3 |
//!
//! The -1 takes out the draws in which the path closes too early. Then x^m stands for the (m - 1)!
//! rings of m paths, or y^s x^m for the permutations of s + m paths that exchange no two of the s.
//!
//! Cost: *twins*, who have the same holes, differ in nothing, so a component's states are the
//! numbers taken from each class of twins. It takes up to their square in products of polynomials.

use dashu_int::{IBig, UBig};

use crate::base::budget::{Meter, Ticker};
use crate::base::grid::BitGrid;
use crate::engine::Cost;
use crate::puzzles::gifts::connectivity::components;
use crate::puzzles::gifts::model::{Block, undirected};
use crate::{GiftRule, Stop};

pub(super) const NAME: &str = "holes";

/// A component with more states than this is out of reach.
const MOST_STATES: usize = 1 << 20;
/// Adding one product of coefficients, and more for each person, as the numbers grow with those.
const WORK_PER_TERM: u64 = 40;
const PEOPLE_PER_WORK: u64 = 6;

pub(super) struct Holes {
    rule: GiftRule,
    people: usize,
    components: Vec<Component>,
}

/// People whom holes link, as classes of twins.
struct Component {
    sizes: Vec<usize>,
    /// Whether there is a hole from one class to another, or within a class.
    holes: BitGrid,
    /// A state numbers its people in mixed radix. This is each class's unit, and then their number.
    units: Vec<usize>,
}

/// `None` if some component is too large.
pub(super) fn plan(block: &Block) -> Option<(Cost, Holes)> {
    let people = block.people();
    let holes = BitGrid::from_fn(people, people, |a, b| a != b && !block.gifts.get(a, b));
    let groups = components(&undirected(&holes));
    let components = groups.iter().map(|group| Component::new(group, &holes));
    let plan = Holes { rule: block.rule, people, components: components.collect::<Option<_>>()? };
    let terms = |people: usize| match block.rule {
        GiftRule::OneChain => people as f64,
        GiftRule::NoMutual => (people as f64 / 2.0 + 1.0).powi(2),
    };
    let (mut products, mut stored, mut before) = (terms(people), 0.0f64, 0);
    for (group, component) in groups.iter().zip(&plan.components) {
        let pairs = component.sizes.iter().map(|&size| ((size + 1) * (size + 2) / 2) as f64);
        let of_half = terms(group.len() / 2 + 1);
        products += pairs.product::<f64>() * of_half / 2.0 + terms(before) * terms(group.len());
        stored = stored.max(component.states() as f64 * (of_half + component.sizes.len() as f64));
        before += group.len();
    }
    let bytes = (stored + 2.0 * terms(people)) * (size_of::<IBig>() + people) as f64;
    Some((Cost { nanoseconds: products * work_per_term(people) as f64, bytes }, plan))
}

fn work_per_term(people: usize) -> u64 {
    WORK_PER_TERM + people as u64 / PEOPLE_PER_WORK
}

impl Holes {
    pub(super) fn count(&self, cost: Cost, meter: &Meter) -> Result<UBig, Stop> {
        let (_charge, mut ticker) = (meter.charge(cost.bytes as usize)?, meter.ticker());
        let mut product = Polynomial::one();
        for component in &self.components {
            let (factor, mut next) =
                (self.polynomial(component, &mut ticker)?, Polynomial::default());
            for (powers, coefficient) in factor.terms() {
                self.add_multiple(&mut next, &product, powers, coefficient, &mut ticker)?;
            }
            product = next;
        }
        let mut count = IBig::ZERO;
        // For each power of y in turn, and the one before, what it stands for with each power of x.
        let (mut values, mut earlier) =
            (factorials(self.people), vec![IBig::ZERO; self.people + 1]);
        if self.rule == GiftRule::OneChain {
            values.insert(0, IBig::ONE);
        }
        for (singles, line) in product.0.iter().enumerate() {
            ticker.tick(values.len() as u64 * work_per_term(self.people))?;
            count += line.iter().zip(&values).map(|(a, b)| a * b).sum::<IBig>();
            // One more single is a path like any other, unless it is exchanged with another single.
            let next = values[1..].iter().zip(&earlier).map(|(free, rest)| free - rest * singles);
            let next = next.collect();
            earlier = std::mem::replace(&mut values, next);
        }
        count.try_into().map_err(|_| Stop::bug("a count by holes is negative"))
    }

    /// The sum over the ways to split a component into pieces.
    fn polynomial(&self, component: &Component, ticker: &mut Ticker) -> Result<Polynomial, Stop> {
        let paths = component.sequences(false, ticker)?;
        let cycles = component.sequences(true, ticker)?;
        let factorials = factorials(component.sizes.iter().copied().max().unwrap_or(0));
        let mut covers = vec![Polynomial::one()];
        for state in 1..component.states() {
            let (sizes, mut cover) = (component.digits(state), Polynomial::default());
            let lowest = sizes.iter().take_while(|&&size| size == 0).count();
            // The pieces that hold one given person of the lowest class.
            let mut taken = vec![0; sizes.len()];
            taken[lowest] = 1;
            loop {
                ticker.tick(4 * sizes.len() as u64)?;
                let piece: usize = taken.iter().zip(&component.units).map(|(a, b)| a * b).sum();
                if !paths[piece].is_zero() {
                    // The ways to put people in the places of a sequence, but for that person's place.
                    let ordered = sizes.iter().zip(&taken).filter(|(_, taken)| **taken > 0);
                    let ordered =
                        ordered.map(|(&all, taken)| &factorials[all] / &factorials[all - taken]);
                    let ways = ordered.product::<IBig>() / sizes[lowest];
                    let (paths, cycles) =
                        (&paths[piece] * &ways * taken[lowest], &cycles[piece] * ways);
                    for (powers, weight) in self.weights(taken.iter().sum(), paths, cycles) {
                        let rest = &covers[state - piece];
                        self.add_multiple(&mut cover, rest, powers, &weight, ticker)?;
                    }
                }
                let Some(class) = (lowest..sizes.len()).find(|&c| taken[c] < sizes[c]) else {
                    break;
                };
                taken[..class].fill(0);
                taken[class] += 1;
                taken[lowest] = taken[lowest].max(1);
            }
            covers.push(cover);
        }
        Ok(covers.pop().unwrap_or_default())
    }

    /// The terms, by their powers of y and x, for so many paths and cycles through some `people`.
    fn weights(&self, people: usize, paths: IBig, cycles: IBig) -> [((usize, usize), IBig); 2] {
        let (paths, cycles) = if people % 2 == 1 { (paths, -cycles) } else { (-paths, cycles) };
        let (powers, closed) = match (self.rule, people) {
            (GiftRule::NoMutual, 1) => ((1, 0), -&paths),
            (GiftRule::NoMutual, 2) => ((0, 1), -&paths),
            (GiftRule::OneChain, _) if people < self.people => ((0, 1), IBig::ZERO),
            _ => ((0, 1), cycles),
        };
        [(powers, paths), ((0, 0), closed)]
    }

    /// Adds to `sum` the product of `other` and one term.
    fn add_multiple(
        &self,
        sum: &mut Polynomial,
        other: &Polynomial,
        (y, x): (usize, usize),
        factor: &IBig,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        if factor.is_zero() {
            return Ok(());
        }
        sum.0.resize(sum.0.len().max(y + other.0.len()), Vec::new());
        for (sums, line) in sum.0[y..].iter_mut().zip(&other.0) {
            ticker.tick(line.len() as u64 * work_per_term(self.people))?;
            sums.resize(sums.len().max(x + line.len()), IBig::ZERO);
            sums[x..].iter_mut().zip(line).for_each(|(sum, term)| *sum += term * factor);
        }
        Ok(())
    }
}

impl Component {
    fn new(group: &[usize], holes: &BitGrid) -> Option<Component> {
        let are_twins = |a: usize, b: usize| {
            let agree = |&c: &usize| {
                c == a
                    || c == b
                    || holes.get(a, c) == holes.get(b, c) && holes.get(c, a) == holes.get(c, b)
            };
            holes.get(a, b) == holes.get(b, a) && group.iter().all(agree)
        };
        let mut classes: Vec<Vec<usize>> = Vec::new();
        for &person in group {
            match classes.iter().position(|class| are_twins(class[0], person)) {
                Some(class) => classes[class].push(person),
                None if 1 << classes.len() >= MOST_STATES => return None,
                None => classes.push(vec![person]),
            }
        }
        let mut units = vec![1usize];
        for (index, class) in classes.iter().enumerate() {
            units.push(units[index].checked_mul(class.len() + 1).filter(|&n| n <= MOST_STATES)?);
        }
        let is_hole =
            |a: usize, b: usize| holes.get(classes[a][0], classes[b][classes[b].len() - 1]);
        let holes = BitGrid::from_fn(classes.len(), classes.len(), is_hole);
        Some(Component { sizes: classes.iter().map(Vec::len).collect(), holes, units })
    }

    fn states(&self) -> usize {
        self.units[self.sizes.len()]
    }

    /// The number of people from each class.
    fn digits(&self, state: usize) -> Vec<usize> {
        self.sizes.iter().zip(&self.units).map(|(size, unit)| state / unit % (size + 1)).collect()
    }

    /// For each state, the orders of its classes in which a hole leads from each to the next. If
    /// they `are_closed`, they start with the lowest class, and a hole leads back to that.
    fn sequences(&self, are_closed: bool, ticker: &mut Ticker) -> Result<Vec<IBig>, Stop> {
        let classes = self.sizes.len();
        let mut by_end = vec![IBig::ZERO; self.states() * classes];
        (0..classes).for_each(|class| by_end[self.units[class] * classes + class] = IBig::ONE);
        let mut totals = vec![IBig::ZERO; self.states()];
        for (state, total) in totals.iter_mut().enumerate().skip(1) {
            ticker.tick(WORK_PER_TERM * (classes * classes) as u64)?;
            let digits = self.digits(state);
            let lowest = digits.iter().take_while(|&&digit| digit == 0).count();
            for end in 0..classes {
                let ways = std::mem::take(&mut by_end[state * classes + end]);
                for next in self.holes.ones_in_row(end) {
                    if digits[next] < self.sizes[next] && (!are_closed || next >= lowest) {
                        by_end[(state + self.units[next]) * classes + next] += &ways;
                    }
                }
                if !are_closed || self.holes.get(end, lowest) {
                    *total += ways;
                }
            }
        }
        Ok(totals)
    }
}

/// Coefficients by the power of y, and then of x.
#[derive(Default)]
struct Polynomial(Vec<Vec<IBig>>);

impl Polynomial {
    fn one() -> Polynomial {
        Polynomial(vec![vec![IBig::ONE]])
    }

    fn terms(&self) -> impl Iterator<Item = ((usize, usize), &IBig)> {
        let lines = self.0.iter().enumerate();
        lines.flat_map(|(y, line)| line.iter().enumerate().map(move |(x, term)| ((y, x), term)))
    }
}

/// 0! to `last`!.
fn factorials(last: usize) -> Vec<IBig> {
    let mut factorials = vec![IBig::ONE];
    (1..=last).for_each(|number| factorials.push(&factorials[number - 1] * number));
    factorials
}
