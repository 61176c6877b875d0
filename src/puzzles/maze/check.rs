//! The rules of a path, checked one step at a time. Nothing here is shared with the solvers.

use super::Maze;
use crate::base::grid::BitGrid;
use crate::base::reason::counted;
use crate::{Cell, Reason};

/// The first rule that `path` breaks.
pub(super) fn fault(maze: &Maze, path: &[Cell]) -> Option<Reason> {
    fault_of_any_length(maze, path).or_else(|| {
        let taken = path.len() - 1;
        (!maze.step_range().contains(&taken)).then(|| {
            let asked = maze.steps_in_words();
            let message = format!("the path has {}, but T is {asked}", counted(taken, "step"));
            let nearest = if taken < maze.steps { maze.steps } else { maze.most_steps() };
            Reason::new("wrong-length", message).with("steps", taken).with("expected", nearest)
        })
    })
}

/// The first rule that `path` breaks, where T does not matter.
pub(super) fn fault_of_any_length(maze: &Maze, path: &[Cell]) -> Option<Reason> {
    let (Some(&first), Some(&last)) = (path.first(), path.last()) else {
        return Some(Reason::new("wrong-start", "the path is empty, but it must begin at S"));
    };
    if first != maze.start {
        let message = format!("the path begins at {first}, but S is at {}", maze.start);
        return Some(Reason::new("wrong-start", message).with("cells", vec![first]));
    }
    let mut entered = BitGrid::new(maze.rows(), maze.columns());
    entered.set(first.row, first.column, true);
    for (step, pair) in (1_usize..).zip(path.windows(2)) {
        let (from, to) = (pair[0], pair[1]);
        let (kind, what) = if from == maze.door {
            ("past-door", "goes on past the door to")
        } else if to.row >= maze.rows() || to.column >= maze.columns() {
            ("off-board", "leaves the board for")
        } else if from.distance(to) != 1 {
            ("not-adjacent", "is not one cell up, down, left or right: it goes to")
        } else if !maze.is_floor(to) {
            ("wall", "enters the wall at")
        } else if entered.get(to.row, to.column) {
            ("revisit", "returns to")
        } else {
            entered.set(to.row, to.column, true);
            continue;
        };
        let message = format!("step {step} {what} {to}");
        return Some(Reason::new(kind, message).with("step", step).with("cells", vec![from, to]));
    }
    (last != maze.door).then(|| {
        let message = format!("the path ends at {last}, but D is at {}", maze.door);
        Reason::new("wrong-end", message).with("cells", vec![last])
    })
}
