//! Test cases within the judge's limits, chosen by their size, their cost or what they expose.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::mistakes::Mistake;
use super::{file, mistakes, slowness};
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::tools::generate::effort;
use crate::tools::generate::{CaseKind, Generator, Request, limits};
use crate::tools::pruning::Pruning;
use crate::{Budget, Case, InvalidPuzzle, Maze, PuzzleKind, Rooks, Stop};

/// A case of at most this many cells can be followed by hand.
pub(super) const SMALL: usize = 12;
pub(super) const ANY_SIZE: RangeInclusive<usize> = 1..=usize::MAX;
/// Kinds in the proportions of an ordinary test.
pub(super) const MIXED: [CaseKind; 5] =
    [CaseKind::Random, CaseKind::Random, CaseKind::Random, CaseKind::Yes, CaseKind::No];

const DRAWS_PER_CASE: usize = 6;
const DRAWS_TO_EXPOSE: usize = 1000;
/// A search is taken for slow once it has run for this many steps.
const SLOW_STEPS: u64 = 300_000;

/// The most steps that the textbook search may need on the cases, in any order of trying.
#[derive(Clone, Copy)]
pub(super) struct StepLimits {
    pub(super) per_case: u64,
    pub(super) per_file: u64,
}

pub(super) struct Supply {
    puzzle: PuzzleKind,
    rng: Rng,
    budget: Budget,
}

impl Supply {
    pub(super) fn new(puzzle: PuzzleKind, seed: u64, budget: &Budget) -> Supply {
        Supply { puzzle, rng: Rng::new(seed), budget: budget.clone() }
    }

    /// The number of cells of the largest board.
    pub(super) fn largest(&self) -> RangeInclusive<usize> {
        let cells = limits::sides(self.puzzle).end().pow(2);
        cells..=cells
    }

    /// Up to `number` cases: fewer if they are rarely drawn, or if the steps of `load` are used up.
    pub(super) fn cases(
        &mut self,
        kinds: &[CaseKind],
        cells: RangeInclusive<usize>,
        number: usize,
        load: Option<StepLimits>,
    ) -> Result<Vec<Case>, Stop> {
        let sizes = self.sizes(cells);
        let requests: Vec<Request> = sizes
            .iter()
            .flat_map(|&size| kinds.iter().map(move |&kind| (kind, size)))
            .map(|(kind, size)| self.request(kind, size))
            .collect();
        self.select(&requests, number, load, |_| true)
    }

    /// Small cases, among which each version of each known mistake gets a few wrong.
    pub(super) fn exposing_all_mistakes(&mut self) -> Result<Vec<Case>, Stop> {
        const PER_MISTAKE: usize = 8;
        let (mut cases, mut answers) = (Vec::new(), Vec::new());
        for mistake in mistakes::of(self.puzzle) {
            for version in 0..mistake.versions {
                // Where there are many versions, the cases found so far already defeat most.
                if version < PER_MISTAKE || !mistake.differs(version, &cases, &answers) {
                    let number = PER_MISTAKE.div_ceil(mistake.versions);
                    let found = self.exposing(mistake, version, number)?;
                    answers.extend(file::answers(&found, &self.budget)?);
                    cases.extend(found);
                }
            }
        }
        Ok(cases)
    }

    fn exposing(
        &mut self,
        mistake: &Mistake,
        version: usize,
        number: usize,
    ) -> Result<Vec<Case>, Stop> {
        let mut found = Vec::new();
        for _ in 0..DRAWS_TO_EXPOSE {
            // Some mistakes show only in the case after another.
            let pair = self.cases(&MIXED, 1..=SMALL, 2, None)?;
            if mistake.differs(version, &pair, &file::answers(&pair, &self.budget)?) {
                found.extend(pair);
            }
            if found.len() >= 2 * number {
                break;
            }
        }
        Ok(found)
    }

    /// Cases on which the textbook search is slow without `pruning`.
    pub(super) fn slow_without(
        &mut self,
        pruning: Pruning,
        number: usize,
        load: Option<StepLimits>,
    ) -> Result<Vec<Case>, Stop> {
        let side = *limits::sides(self.puzzle).end();
        let request = match pruning {
            Pruning::RowOrder => {
                Request { k: Some(side), ..self.request(CaseKind::Yes, (side, side)) }
            }
            Pruning::IdenticalPieces => self.request(CaseKind::Hard, (side - 1, side - 1)),
            _ => self.request(CaseKind::Hard, (side, side)),
        };
        self.select(&[request], number, load, |case| {
            let [with, without] = slowness::effect(pruning, case, SLOW_STEPS);
            with < SLOW_STEPS / 2 && without == SLOW_STEPS
        })
    }

    /// Of many large cases with a solution, those in which the textbook search takes longest. They
    /// catch a slow search that gives up and prints NO.
    pub(super) fn solved_late(
        &mut self,
        number: usize,
        load: StepLimits,
    ) -> Result<Vec<Case>, Stop> {
        const DRAWS: usize = 1500;
        let mut cases = self.cases(&[CaseKind::Yes], self.largest(), DRAWS, None)?;
        let steps = |case: &Case| effort::steps(case, &[], load.per_case);
        cases.sort_by_cached_key(|case| Reverse(steps(case)));
        let mut spare = load.per_file;
        let fits = |case: &Case| {
            let cap = load.per_case.min(spare);
            let steps = effort::steps(case, &[Pruning::FirstSolution], cap);
            spare -= if steps < cap { steps } else { 0 };
            steps < cap
        };
        Ok(cases.into_iter().filter(fits).take(number).collect())
    }

    /// The largest answers and the ends of the judge's ranges, which random cases seldom reach.
    pub(super) fn extremes(&mut self) -> Result<Vec<Case>, Stop> {
        let side = *limits::sides(self.puzzle).end();
        let cases: Result<Vec<Case>, InvalidPuzzle> = match self.puzzle {
            PuzzleKind::Jigsaw => return self.cases(&MIXED, side..=side, 40, None),
            PuzzleKind::Maze => {
                let mut rows = vec![".".repeat(side); side];
                rows[0].replace_range(..2, "SD");
                let steps = [*limits::STEPS.start(), side * side - 1, *limits::STEPS.end()];
                steps.into_iter().map(|steps| Maze::new(&rows, steps).map(Case::Maze)).collect()
            }
            PuzzleKind::Rooks => {
                let board =
                    |k, is_full| Rooks::from_fn(side, side, k, |_| is_full).map(Case::Rooks);
                (1..=side).flat_map(|k| [board(k, true), board(k, false)]).collect()
            }
        };
        cases.map_err(Stop::bug)
    }

    fn select(
        &mut self,
        requests: &[Request],
        number: usize,
        mut load: Option<StepLimits>,
        is_wanted: impl Fn(&Case) -> bool,
    ) -> Result<Vec<Case>, Stop> {
        const FEWEST_DRAWS: usize = 100;
        let at_worst = [&slowness::OPTIONAL[..], &[Pruning::FirstSolution]].concat();
        let ticker = &mut Meter::start(&self.budget).ticker();
        let mut cases = Vec::new();
        for _ in 0..(number * DRAWS_PER_CASE).max(FEWEST_DRAWS) {
            if cases.len() == number || requests.is_empty() {
                break;
            }
            let request = requests[self.rng.below(requests.len())].clone();
            // Some kinds do not exist at some sizes.
            let Ok(mut generator) = Generator::new(request, self.rng.bits(), &self.budget) else {
                continue;
            };
            let Some(case) = generator.attempt(ticker)? else { continue };
            let cap = load.map(|load| load.per_case.min(load.per_file) + 1);
            let steps = cap.map(|cap| effort::steps(&case, &at_worst, cap));
            if (cap.is_none() || steps < cap) && is_wanted(&case) {
                load.iter_mut().zip(steps).for_each(|(load, steps)| load.per_file -= steps);
                cases.push(case);
            }
        }
        Ok(cases)
    }

    fn request(&self, kind: CaseKind, size: (usize, usize)) -> Request {
        Request { size: Some(size), ..Request::new(self.puzzle, kind) }
    }

    fn sizes(&self, cells: RangeInclusive<usize>) -> Vec<(usize, usize)> {
        let sides = limits::sides(self.puzzle);
        let sizes =
            sides.clone().flat_map(|rows| sides.clone().map(move |columns| (rows, columns)));
        let is_wanted = |&(rows, columns): &(usize, usize)| {
            limits::allows_size(self.puzzle, rows, columns) && cells.contains(&(rows * columns))
        };
        sizes.filter(is_wanted).collect()
    }
}
