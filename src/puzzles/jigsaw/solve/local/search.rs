//! The order of work: attempts on the whole board, stage by stage, with patterns in between.

use super::board::FittedBoard;
use super::closest::Closest;
use super::fill::{CORNERS, fill};
use super::goal::Goal;
use super::moves::{Change, LONGEST_MOVE};
use super::pattern_search::PatternSearch;
use super::recipes::{FINISH, RECIPES, Recipe, STRIPS, Start};
use super::walk::{MetropolisWalk, WalkSettings};
use crate::Stop;
use crate::base::budget::{Charge, Meter};
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::arrangement::arrange;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::Kind;

/// The unit in which deciding and repairing count their work.
pub(crate) const NANOSECONDS_PER_WORK: u64 = 10;

/// The work of laying a whole board, for an attempt to start from.
const START_WORK_PER_CELL: u64 = 2;

/// Patterns are not tried before this much work, which is enough for a loose heap.
const PATTERN_DELAY: u64 = 30_000;
const PATTERN_DELAY_PER_CELL: u64 = 3;

/// A recipe's patience grows by its base value for each so many cells.
const CELLS_PER_PATIENCE: u64 = 10_000;
/// The work without progress after which reordering the border ends.
const STRIP_PATIENCE: u64 = 10_000;
const STRIP_PATIENCE_PER_PIECE: u64 = 100;

/// The board with the fewest pieces from outside the heap that `work` units can find, and their
/// number. The search ends early at `enough` of them.
pub(crate) fn approximate(
    heap: &Heap,
    enough: u32,
    work: u64,
    meter: &Meter,
) -> Result<(u32, Vec<Kind>), Stop> {
    let mut search = LocalSearch::with_aim(heap, Aim::Nearest { enough }, meter)?;
    let distance = search.run(work.max(1), meter)?;
    Ok((distance, search.closest(meter)?))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    Assembly,
    /// There is no assembly, so keep the closest board, and stop if it is `enough` away.
    Nearest {
        enough: u32,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Towards the relaxed goal.
    Inside,
    /// Reordering the border strips alone.
    Strips,
    /// Towards the exact goal, with moves anywhere.
    Whole,
}

struct RecipeRun {
    recipe: &'static Recipe,
    stage: Stage,
    walk: MetropolisWalk,
    patience: u64,
}

/// A search that can be paused and resumed.
pub(crate) struct LocalSearch {
    heap: Heap,
    aim: Aim,
    exact: Goal,
    relaxed: Goal,
    rng: Rng,
    board: FittedBoard,
    closest: Closest,
    attempt: Option<RecipeRun>,
    attempts_begun: usize,
    /// The best fill from each corner; none for a corner that has not been tried.
    fill_distances: [Option<u32>; CORNERS.len()],
    lowest_relaxed: Option<u32>,
    patterns: PatternSearch,
    /// The work on the board at which patterns have their next turn.
    patterns_due: u64,
    board_work: u64,
    pattern_work: u64,
    granted_work: u64,
    _longest_move: Charge,
}

impl LocalSearch {
    /// A search for an assembly.
    pub(crate) fn new(heap: &Heap, meter: &Meter) -> Result<LocalSearch, Stop> {
        LocalSearch::with_aim(heap, Aim::Assembly, meter)
    }

    fn with_aim(heap: &Heap, aim: Aim, meter: &Meter) -> Result<LocalSearch, Stop> {
        let longest_move = heap.cells().min(LONGEST_MOVE);
        Ok(LocalSearch {
            heap: heap.clone(),
            aim,
            exact: Goal::exact(heap),
            relaxed: Goal::relaxed(heap),
            rng: Rng::new(0),
            board: FittedBoard::new(heap.rows, heap.cols, meter),
            closest: Closest::below(if aim == Aim::Assembly { 1 } else { u32::MAX }, meter),
            attempt: None,
            attempts_begun: 0,
            fill_distances: [None; CORNERS.len()],
            lowest_relaxed: None,
            patterns: PatternSearch::default(),
            patterns_due: PATTERN_DELAY + PATTERN_DELAY_PER_CELL * heap.cells() as u64,
            board_work: 0,
            pattern_work: 0,
            granted_work: 0,
            _longest_move: meter.charge(longest_move * size_of::<Change>())?,
        })
    }

    /// Gives the distance of the closest board, which is 0 only for an assembly. Work beyond
    /// `work` is taken out of the next call, so the result does not depend on how it is sliced.
    pub(crate) fn run(&mut self, work: u64, meter: &Meter) -> Result<u32, Stop> {
        self.granted_work = self.granted_work.saturating_add(work);
        let mut ticker = meter.ticker();
        while self.work() < self.granted_work && self.closest.distance > self.enough() {
            let before = self.work();
            if self.patterns_due < self.board_work {
                self.try_pattern(meter)?;
            } else {
                self.advance_attempt(meter)?;
            }
            ticker.tick((self.work() - before) * NANOSECONDS_PER_WORK)?;
        }
        if self.closest.distance == 0 {
            meter.explain(|| self.explanation());
        }
        Ok(self.closest.distance)
    }

    fn explanation(&self) -> String {
        let means = match (self.patterns.best(), &self.attempt) {
            (Some(pattern), _) if pattern.distance == 0 => "a repeating pattern".to_owned(),
            (_, attempt) => {
                let recipe = attempt.as_ref().map_or("", |attempt| attempt.recipe.name);
                format!("attempt {} ({recipe})", self.attempts_begun)
            }
        };
        format!("local search: assembled by {means} after {} units of work", self.work())
    }

    fn work(&self) -> u64 {
        self.board_work + self.pattern_work
    }

    /// The closest board that suits the aim, once there is one.
    pub(crate) fn closest(&mut self, meter: &Meter) -> Result<Vec<Kind>, Stop> {
        let kinds = self.closest.detach(&self.board)?;
        if kinds.is_empty() {
            return Err(Stop::bug("the local search has laid no board"));
        }
        arrange(&self.heap, meter, |out| out.copy_from_slice(kinds))
    }

    fn cells(&self) -> u64 {
        self.heap.cells() as u64
    }

    fn enough(&self) -> u32 {
        match self.aim {
            Aim::Assembly => 0,
            Aim::Nearest { enough } => enough,
        }
    }

    fn best_fill(&self) -> u32 {
        self.fill_distances.into_iter().flatten().min().unwrap_or(u32::MAX)
    }

    fn try_pattern(&mut self, meter: &Meter) -> Result<(), Stop> {
        let work = self.patterns.step(&self.heap, &self.exact, &mut self.rng);
        self.pattern_work += work;
        self.patterns_due += self.patterns.pause_after(work, self.best_fill());
        match self.patterns.best() {
            Some(pattern) if pattern.distance < self.closest.distance => {
                pattern.unfold(self.closest.replace(pattern.distance), meter)
            }
            _ => Ok(()),
        }
    }

    fn advance_attempt(&mut self, meter: &Meter) -> Result<(), Stop> {
        match &mut self.attempt {
            None => self.attempt = self.begin_attempt(meter)?,
            Some(RecipeRun { walk, patience, stage, .. })
                if !walk.has_arrived() && walk.idle < *patience =>
            {
                let (goal, closest) = match stage {
                    Stage::Inside => (&self.relaxed, None),
                    Stage::Strips | Stage::Whole => (&self.exact, Some(&mut self.closest)),
                };
                // After a long chain a round may make no move, but work must always advance.
                self.board_work +=
                    walk.round_of_moves(&mut self.board, goal, closest, &mut self.rng)?.max(1);
            }
            Some(RecipeRun { recipe, stage, walk, .. }) => {
                let (recipe, stage, lowest) = (*recipe, *stage, walk.lowest);
                self.attempt = self.next_stage(recipe, stage, lowest);
            }
        }
        Ok(())
    }

    fn begin_attempt(&mut self, meter: &Meter) -> Result<Option<RecipeRun>, Stop> {
        let recipe = &RECIPES[self.attempts_begun % RECIPES.len()];
        self.attempts_begun += 1;
        self.closest.detach(&self.board)?;
        match recipe.start {
            Start::Fill => self.fill_from_best_corner(meter)?,
            Start::Pattern => {
                let Some(pattern) = self.patterns.fresh_below(self.best_fill()) else {
                    return Ok(None);
                };
                pattern.unfold(&mut self.board.cells, meter)?;
                self.board.index(meter)?;
                self.board_work += START_WORK_PER_CELL * self.cells();
            }
        }
        let stage = if recipe.inside_first { Stage::Inside } else { Stage::Whole };
        let is_first_cycle = self.attempts_begun <= RECIPES.len();
        let settings =
            if is_first_cycle { recipe.settings } else { recipe.settings.varied(&mut self.rng) };
        Ok(Some(self.enter(recipe, stage, settings)))
    }

    /// The first attempt starts at once. The second tries the other corners before it starts.
    fn fill_from_best_corner(&mut self, meter: &Meter) -> Result<(), Stop> {
        /// One attempt in this many takes any corner, in case the best fill misleads.
        const ANY_CORNER_EVERY: usize = 5;
        loop {
            let corners = 0..CORNERS.len();
            let best = corners.min_by_key(|&corner| self.fill_distances[corner]).unwrap_or(0);
            let is_survey = self.attempts_begun > 1 && self.fill_distances[best].is_none();
            let is_free =
                self.attempts_begun > RECIPES.len() && self.rng.below(ANY_CORNER_EVERY) == 0;
            let corner = if is_free { self.rng.below(CORNERS.len()) } else { best };
            let distance =
                fill(&mut self.board, &self.heap, &self.exact, corner, &mut self.rng, meter)?;
            self.board_work += START_WORK_PER_CELL * self.cells();
            let record = &mut self.fill_distances[corner];
            *record = Some(record.map_or(distance, |record| record.min(distance)));
            self.closest.offer_live(distance);
            self.closest.detach(&self.board)?;
            if !is_survey {
                return Ok(());
            }
        }
    }

    fn next_stage(
        &mut self,
        recipe: &'static Recipe,
        ended: Stage,
        lowest: u32,
    ) -> Option<RecipeRun> {
        match ended {
            Stage::Inside => {
                self.lowest_relaxed = Some(self.lowest_relaxed.map_or(lowest, |it| it.min(lowest)));
                let goes_on = lowest == 0 || self.aim != Aim::Assembly;
                goes_on.then(|| self.enter(recipe, Stage::Strips, STRIPS))
            }
            Stage::Strips => Some(self.enter(recipe, Stage::Whole, FINISH)),
            Stage::Whole => None,
        }
    }

    fn enter(
        &mut self,
        recipe: &'static Recipe,
        stage: Stage,
        settings: WalkSettings,
    ) -> RecipeRun {
        let walk = if stage == Stage::Inside {
            let enough = self.relaxed_enough();
            MetropolisWalk::new(settings, &self.board, &self.relaxed, enough)
        } else {
            let walk = MetropolisWalk::new(settings, &self.board, &self.exact, self.enough());
            self.closest.offer_live(walk.lowest);
            walk
        };
        let cycle = self.attempts_begun.div_ceil(RECIPES.len()) as u64;
        let border = 2 * (self.heap.rows + self.heap.cols) as u64;
        let patience = if stage == Stage::Strips || stage == Stage::Whole && recipe.inside_first {
            STRIP_PATIENCE + STRIP_PATIENCE_PER_PIECE * border
        } else {
            recipe.patience + recipe.patience * self.cells() / CELLS_PER_PATIENCE
        };
        RecipeRun { recipe, stage, walk, patience: patience * cycle }
    }

    /// How close the relaxed goal can come is not known, so aim to equal or to beat the record.
    fn relaxed_enough(&mut self) -> u32 {
        match (self.aim, self.lowest_relaxed) {
            (Aim::Nearest { .. }, Some(record)) => record.saturating_sub(self.rng.below(2) as u32),
            _ => self.enough(),
        }
    }
}
