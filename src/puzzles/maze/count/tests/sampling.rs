use super::*;
use crate::base::number::sizes::Sizes;
use crate::engine::Planner;
use crate::puzzles::maze::count::methods::SamplingPlan;
use crate::puzzles::maze::count::query::BlockQuery;
use crate::puzzles::maze::reduce::trim;
use crate::testing::assert_uniform;

fn draw(maze: &Maze, samples: usize, budget: &Budget) -> Result<Vec<Vec<Cell>>, Stop> {
    maze.samples(8, budget).take(samples).collect()
}

#[test]
fn every_method_is_uniform() {
    let inland = Maze::new([".....", ".S...", "...D.", "....."], 9).unwrap();
    let ranged = [
        open(3, 4, 0).with_step_range(..),
        open(4, 4, 0).with_step_range(11..),
        rooms(0).with_step_range(..=15),
        Maze::new(["S..X..", "......", "...X.D"], 0).unwrap().with_step_range(..),
    ];
    for maze in [open(4, 4, 10), inland, rooms(15)].into_iter().chain(ranged) {
        let counts = brute_force(&maze);
        let wanted = counts.iter().filter(|(length, _)| maze.step_range().contains(length));
        let outcomes = wanted.map(|(_, count)| count.to_u128().unwrap() as usize).sum();
        for method in methods::sampling_names() {
            assert_uniform(draw(&maze, 25 * outcomes, &forcing(method)).unwrap(), outcomes);
        }
    }
    assert!(open(4, 4, 7).samples(7, &budget()).next().is_none());
}

#[test]
fn open_ground_is_sampled_by_the_dense_sweep() {
    let maze = open(13, 13, 100);
    let choose = |planner: &Planner| {
        let part = trim::split(&maze.floor, maze.start, maze.door, planner)?.parts.remove(0);
        let query = BlockQuery::new(&part, Sizes::between(24, 168), Sizes::only(100));
        Ok(matches!(methods::plan_sampling(query, None, planner)?, SamplingPlan::Dense(_)))
    };
    assert_eq!(choose(&Planner::unlimited()), Ok::<_, Stop>(true));
}

/// The engine checks each path.
#[test]
fn the_dense_sampler_reaches_every_length() {
    let mut rng = Rng::new(1);
    for maze in (0..25).map(|_| small(&mut rng)).chain([open(7, 7, 0)]) {
        for (steps, _) in maze.count_all(&budget()).unwrap().iter() {
            let maze = maze.clone().with_steps(steps);
            assert_eq!(draw(&maze, 1, &forcing(DENSE)).unwrap().len(), 1, "{maze}");
        }
    }
}

#[test]
fn samples_do_not_depend_on_how_many_layers_are_kept() {
    for (method, maze, limit) in
        [(FRONTIER, open(10, 10, 60), 64 << 20), (DENSE, open(9, 9, 40), 400 << 10)]
    {
        let expected = draw(&maze, 20, &forcing(method)).unwrap();
        assert_eq!(draw(&maze, 20, &forcing(method).memory_limit(limit)).unwrap(), expected);
    }
}

#[test]
fn the_dense_sampler_is_right_or_stopped() {
    assert_right_or_stopped(&forcing(DENSE), |budget| draw(&open(6, 6, 20), 3, budget));
}
