//! Every length that a path has.

use super::decide::exists;
use crate::engine::Planner;
use crate::{Maze, SolvableSizes, Stop};

pub(crate) fn sizes(maze: &Maze, planner: &Planner) -> Result<SolvableSizes, Stop> {
    let lengths = maze.lengths_of_interest();
    let mut found = Vec::new();
    for steps in (0..maze.floor.count_ones()).filter(|steps| lengths.contains(steps)) {
        if exists(&maze.clone().with_steps(steps), planner)? {
            found.push(steps);
        }
    }
    Ok(SolvableSizes::complete(found))
}
