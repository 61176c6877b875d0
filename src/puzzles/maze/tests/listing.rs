use super::*;
use crate::testing::{assert_right_or_stopped, budget, forcing};
use crate::{Budget, Puzzle, Stop};

fn listed(maze: &Maze, budget: &Budget, limit: usize) -> Result<Vec<Vec<Cell>>, Stop> {
    maze.solutions(budget).take(limit).collect()
}

#[test]
fn lists_each_path_once() {
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let maze = small(&mut rng);
        let mut paths = Vec::new();
        for_each_path(&maze, &mut |path| paths.push(path.to_vec()));
        paths.sort();
        let some_length = paths.get(rng.below(paths.len() + 1)).map_or(0, |path| path.len() - 1);
        for steps in [some_length, rng.below(30)] {
            let maze = maze.clone().with_steps(steps);
            let expected: Vec<_> =
                paths.iter().filter(|path| path.len() == steps + 1).cloned().collect();
            for budget in [budget(), forcing(BACKTRACK)] {
                let mut found = listed(&maze, &budget, usize::MAX).unwrap();
                found.sort();
                assert_eq!(found, expected, "{maze}");
            }
        }
    }
}

/// Nearly every branch is fruitless here, so the paths come from the decision methods.
#[test]
fn deciding_fruitless_branches_loses_no_path() {
    let mut rng = Rng::new(2);
    let mut total = 0;
    for _ in 0..6 {
        let mut maze = scattered(&mut rng, 7, 7, 10);
        let solvable =
            |&steps: &usize| maze.clone().with_steps(steps).is_solvable(&budget()).unwrap();
        maze.steps = (0..49).rev().find(solvable).unwrap_or(0);
        let floor = BitGrid::from_fn(7, 10, |row, column| maze.floor.get(row, column));
        let too_wide_for_a_word = Maze { floor, ..maze.clone() };
        let [mut found, mut expected] =
            [&too_wide_for_a_word, &maze].map(|maze| listed(maze, &budget(), usize::MAX).unwrap());
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{maze}");
        total += found.len();
    }
    assert!(total > 100);
}

#[test]
fn a_large_maze_keeps_yielding_paths() {
    let mut maze = scattered(&mut Rng::new(3), 40, 40, 15);
    maze.steps = 900 + maze.start.distance(maze.door) % 2;
    let paths: BTreeSet<_> = listed(&maze, &budget(), 300).unwrap().into_iter().collect();
    assert_eq!(paths.len(), 300);
    assert_right_or_stopped(&budget(), |budget| listed(&maze, budget, 50));
}
