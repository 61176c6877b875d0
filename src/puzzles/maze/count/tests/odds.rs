use super::*;
use crate::Odds;

fn budgets() -> impl Iterator<Item = Budget> {
    methods::odds_names().into_iter().map(forcing).chain([budget()])
}

fn brute_force(maze: &Maze) -> Odds {
    let (mut total, mut uses) = (UBig::ZERO, BTreeMap::<Cell, UBig>::new());
    for_each_path(maze, &mut |path| {
        if maze.step_range().contains(&(path.len() - 1)) {
            total += 1u8;
            path.iter().for_each(|&cell| *uses.entry(cell).or_default() += 1u8);
        }
    });
    Odds::from_counts((maze.rows(), maze.columns()), total, uses)
}

/// Checks a few cells against the count of the maze in which they are walls.
fn assert_agrees_with_counts(maze: &Maze, odds: &Odds, rng: &mut Rng) {
    let total = maze.count(&budget()).unwrap();
    assert_eq!(odds.count(), Some(&total), "{maze}");
    assert!(!total.is_zero(), "{maze}");
    let inner: Vec<_> =
        odds.iter().filter(|used| ![maze.start, maze.door].contains(&used.cell())).collect();
    for used in [(); 2].map(|()| inner[rng.below(inner.len())]) {
        let mut walled = maze.clone();
        walled.floor.set(used.cell().row, used.cell().column, false);
        assert_eq!(
            walled.count(&budget()).unwrap().0 + &used.count().unwrap().0,
            total.0,
            "{maze}"
        );
    }
}

#[test]
fn every_method_matches_brute_force() {
    let mut rng = Rng::new(1);
    let mazes: Vec<_> = (0..50).map(|_| small(&mut rng)).collect();
    for maze in mazes.into_iter().chain([(); 3].map(|()| rooms(0))) {
        let [low, high] = [(); 2].map(|()| maze.start.distance(maze.door) + rng.below(12));
        let ranges = [low..=high, low..=usize::MAX, 0..=high, 0..=usize::MAX];
        let ranged = ranges.map(|range| maze.clone().with_step_range(range));
        for maze in ranged.into_iter().chain([low, low + 1].map(|t| maze.clone().with_steps(t))) {
            let expected = brute_force(&maze);
            budgets()
                .for_each(|budget| assert_eq!(maze.odds(&budget).unwrap(), expected, "{maze}"));
        }
    }
}

/// The weights that the other rooms give each have several words.
#[test]
fn rooms_in_series_weigh_each_other() {
    let (rooms, side) = (12, 4);
    let is_floor = |row, column| column % (side + 1) < side || row == column / (side + 1) % side;
    let floor = BitGrid::from_fn(side, rooms * (side + 1) - 1, is_floor);
    let maze = Maze { floor, ..open(side, rooms * (side + 1) - 1, 0) };
    for range in [131..=131, 120..=136, 0..=usize::MAX] {
        let maze = maze.clone().with_step_range(range);
        let expected = maze.odds(&forcing(SEARCH)).unwrap();
        assert_agrees_with_counts(&maze, &expected, &mut Rng::new(2));
        budgets().for_each(|budget| assert_eq!(maze.odds(&budget).unwrap(), expected, "{maze}"));
    }
}

#[test]
fn the_sweeps_agree_on_rows_of_several_groups_and_on_long_numbers() {
    let mut rng = Rng::new(3);
    for (threads, rows, columns, walls) in
        [(1, 11, 12, 16), (2, 11, 11, 14), (2, 4, 70, 0), (1, 8, 8, 0)]
    {
        let maze = scattered(&mut rng, rows, columns, walls);
        let steps = maze.start.distance(maze.door) + rows * columns / 8 * 2;
        let maze = if rows > 8 { maze.with_step_range(..) } else { maze.with_steps(steps) };
        let expected = maze.odds(&forcing(FRONTIER).threads(threads)).unwrap();
        assert_agrees_with_counts(&maze, &expected, &mut rng);
        assert_eq!(maze.odds(&forcing(DENSE).threads(threads)).unwrap(), expected, "{maze}");
    }
}

#[test]
fn short_paths_have_odds_on_boards_too_wide_to_sweep() {
    let maze = open(34, 34, 0).with_step_range(..=68);
    assert_agrees_with_counts(&maze, &maze.odds(&budget()).unwrap(), &mut Rng::new(4));
}

#[test]
fn layers_are_computed_again_under_a_tight_memory_limit() {
    for (method, maze) in [
        (FRONTIER, open(5, 36, 121)),
        (DENSE, open(40, 7, 0).with_step_range(..)),
        (DETOURS, open(5, 100, 0).with_step_range(..=107)),
    ] {
        let peak = |budget: &Budget| {
            crate::engine::ask(&maze, crate::engine::Verb::Odds, budget, |planner| {
                Ok((odds(&maze, planner)?, planner.peak_bytes()))
            })
        };
        let (expected, ample) = peak(&forcing(method)).unwrap();
        assert_eq!(peak(&forcing(method).memory_limit(ample * 7 / 8)).expect(method).0, expected);
    }
}

#[test]
fn every_method_is_right_or_stopped() {
    let mazes = [open(5, 5, 16), open(9, 9, 22), open(6, 7, 25), open(6, 7, 25)];
    for (method, maze) in [SEARCH, DETOURS, FRONTIER, DENSE].into_iter().zip(mazes) {
        assert_right_or_stopped(&forcing(method), |budget| maze.odds(budget));
    }
}
