//! Depth-first search that unmarks cells on the way back.

use crate::Maze;
use crate::tools::generate::PaddedFloor;
use crate::tools::pruning::Pruning;

pub(super) fn steps(maze: &Maze, uses: impl Fn(Pruning) -> bool, cap: u64) -> u64 {
    if uses(Pruning::Parity) && !maze.parity_fits()
        || uses(Pruning::CellCount) && maze.steps >= maze.floor.count_ones()
    {
        return 0;
    }
    let mut board = PaddedFloor::of(maze);
    let (start, door) = (board.place(maze.start), board.place(maze.door));
    let minds_distance = uses(Pruning::Distance);
    board.open[start] = false;
    // Each cell of the path, with the number of directions tried from it.
    let mut path = vec![(start, 0)];
    let mut steps = 0;
    while steps < cap {
        let taken = path.len();
        let Some((here, tried)) = path.last_mut() else { break };
        let Some(&next) = board.neighbours(*here).get(*tried) else {
            board.open[*here] = true;
            path.pop();
            continue;
        };
        *tried += 1;
        steps += 1;
        if next == door && taken == maze.steps && uses(Pruning::FirstSolution) {
            break;
        }
        if board.open[next] && next != door {
            let needed = if minds_distance { board.cell(next).distance(maze.door) } else { 1 };
            if taken + needed <= maze.steps {
                board.open[next] = false;
                path.push((next, 0));
            }
        }
    }
    steps
}
