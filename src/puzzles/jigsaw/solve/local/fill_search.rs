//! Attempts that start from a greedy fill, under each recipe in turn and stage by stage.

use super::board::FittedBoard;
use super::closest::Closest;
use super::fill::{CORNERS, fill};
use super::goal::{Aim, Goal};
use super::recipes::{FINISH, RECIPES, Recipe, STRIPS};
use super::walk::{MetropolisWalk, WalkSettings};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::heap::Heap;

/// The work of laying a whole board, for an attempt to start from.
const START_WORK_PER_CELL: u64 = 2;

/// A recipe's patience grows by its base value for each so many cells.
const CELLS_PER_PATIENCE: u64 = 10_000;
/// The work without progress after which reordering the border ends.
const STRIP_PATIENCE: u64 = 10_000;
const STRIP_PATIENCE_PER_PIECE: u64 = 100;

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

pub(super) struct FillSearch {
    pub(super) board: FittedBoard,
    pub(super) closest: Closest,
    pub(super) work: u64,
    aim: Aim,
    relaxed: Goal,
    rng: Rng,
    attempt: Option<RecipeRun>,
    attempts_begun: usize,
    /// The best fill from each corner; none for a corner that has not been tried.
    fill_distances: [Option<u32>; CORNERS.len()],
    lowest_relaxed: Option<u32>,
}

impl FillSearch {
    pub(super) fn new(heap: &Heap, aim: Aim, board: FittedBoard, closest: Closest) -> FillSearch {
        FillSearch {
            board,
            closest,
            work: 0,
            aim,
            relaxed: Goal::relaxed(heap),
            rng: Rng::new(0),
            attempt: None,
            attempts_begun: 0,
            fill_distances: [None; CORNERS.len()],
            lowest_relaxed: None,
        }
    }

    /// What found the assembly.
    pub(super) fn means(&self) -> String {
        let recipe = self.attempt.as_ref().map_or("", |attempt| attempt.recipe.name);
        format!("attempt {} ({recipe})", self.attempts_begun)
    }

    /// The least distance of a fill so far.
    pub(super) fn best_fill(&self) -> u32 {
        self.fill_distances.into_iter().flatten().min().unwrap_or(u32::MAX)
    }

    fn cells(&self) -> u64 {
        (self.board.rows * self.board.columns) as u64
    }

    /// Does a little work.
    pub(super) fn step(&mut self, heap: &Heap, exact: &Goal, meter: &Meter) -> Result<(), Stop> {
        match &mut self.attempt {
            None => self.attempt = Some(self.begin_attempt(heap, exact, meter)?),
            Some(RecipeRun { walk, patience, stage, .. })
                if !walk.has_arrived() && walk.idle < *patience =>
            {
                let (goal, closest) = match stage {
                    Stage::Inside => (&self.relaxed, None),
                    Stage::Strips | Stage::Whole => (exact, Some(&mut self.closest)),
                };
                self.work += walk.round_of_moves(&mut self.board, goal, closest, &mut self.rng)?;
            }
            Some(RecipeRun { recipe, stage, walk, .. }) => {
                let (recipe, stage, lowest) = (*recipe, *stage, walk.lowest);
                self.attempt = self.next_stage(recipe, stage, lowest, exact, meter)?;
            }
        }
        Ok(())
    }

    fn begin_attempt(
        &mut self,
        heap: &Heap,
        exact: &Goal,
        meter: &Meter,
    ) -> Result<RecipeRun, Stop> {
        let recipe = &RECIPES[self.attempts_begun % RECIPES.len()];
        self.attempts_begun += 1;
        self.closest.detach(&self.board)?;
        self.fill_from_best_corner(heap, exact, meter)?;
        let stage = if recipe.inside_first { Stage::Inside } else { Stage::Whole };
        let is_first_cycle = self.attempts_begun <= RECIPES.len();
        let settings =
            if is_first_cycle { recipe.settings } else { recipe.settings.varied(&mut self.rng) };
        self.enter(recipe, stage, settings, exact, meter)
    }

    /// The first attempt starts at once. The second tries the other corners before it starts.
    fn fill_from_best_corner(
        &mut self,
        heap: &Heap,
        exact: &Goal,
        meter: &Meter,
    ) -> Result<(), Stop> {
        /// One attempt in this many takes any corner, in case the best fill misleads.
        const ANY_CORNER_EVERY: usize = 5;
        loop {
            let corners = 0..CORNERS.len();
            let best = corners.min_by_key(|&corner| self.fill_distances[corner]).unwrap_or(0);
            let is_survey = self.attempts_begun > 1 && self.fill_distances[best].is_none();
            let is_free =
                self.attempts_begun > RECIPES.len() && self.rng.below(ANY_CORNER_EVERY) == 0;
            let corner = if is_free { self.rng.below(CORNERS.len()) } else { best };
            let distance = fill(&mut self.board, heap, exact, corner, &mut self.rng, meter)?;
            self.work += START_WORK_PER_CELL * self.cells();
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
        exact: &Goal,
        meter: &Meter,
    ) -> Result<Option<RecipeRun>, Stop> {
        let next = match ended {
            Stage::Inside => {
                self.lowest_relaxed = Some(self.lowest_relaxed.map_or(lowest, |it| it.min(lowest)));
                let goes_on = lowest == 0 || self.aim != Aim::Assembly;
                goes_on.then_some((Stage::Strips, STRIPS))
            }
            Stage::Strips => Some((Stage::Whole, FINISH)),
            Stage::Whole => None,
        };
        next.map(|(stage, settings)| self.enter(recipe, stage, settings, exact, meter)).transpose()
    }

    fn enter(
        &mut self,
        recipe: &'static Recipe,
        stage: Stage,
        settings: WalkSettings,
        exact: &Goal,
        meter: &Meter,
    ) -> Result<RecipeRun, Stop> {
        let walk = if stage == Stage::Inside {
            let enough = self.relaxed_enough();
            MetropolisWalk::new(settings, &self.board, &self.relaxed, enough, meter)?
        } else {
            let walk = MetropolisWalk::new(settings, &self.board, exact, self.aim.enough(), meter)?;
            self.closest.offer_live(walk.lowest);
            walk
        };
        let cycle = self.attempts_begun.div_ceil(RECIPES.len()) as u64;
        let border = 2 * (self.board.rows + self.board.columns) as u64;
        let patience = if stage == Stage::Strips || stage == Stage::Whole && recipe.inside_first {
            STRIP_PATIENCE + STRIP_PATIENCE_PER_PIECE * border
        } else {
            recipe.patience + recipe.patience * self.cells() / CELLS_PER_PATIENCE
        };
        Ok(RecipeRun { recipe, stage, walk, patience: patience * cycle })
    }

    /// How close the relaxed goal can come is not known, so aim to equal or to beat the record.
    fn relaxed_enough(&mut self) -> u32 {
        match (self.aim, self.lowest_relaxed) {
            (Aim::Nearest { .. }, Some(record)) => record.saturating_sub(self.rng.below(2) as u32),
            _ => self.aim.enough(),
        }
    }
}
