mod odds;
mod sampling;

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::frontier::FrontierPlan;
use super::methods::{DENSE, DETOURS, FRONTIER, SEARCH};
use super::*;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::random::Rng;
use crate::engine::{Planning, Share, ShareIndex, Variant, portion, tally, verified_tally};
use crate::puzzles::maze::reduce::trim;
use crate::puzzles::maze::tests::{braided, for_each_path, scattered, small};
use crate::testing::{assert_right_or_stopped, budget, forcing};
use crate::{Budget, Cell, Puzzle};

fn budgets() -> impl Iterator<Item = Budget> {
    methods::counting_names().into_iter().map(forcing).chain([budget()])
}

fn brute_force(maze: &Maze) -> Counts {
    let mut counts = BTreeMap::<usize, UBig>::new();
    for_each_path(maze, &mut |path| *counts.entry(path.len() - 1).or_default() += 1u8);
    Counts::from_terms(counts)
}

fn open(rows: usize, columns: usize, steps: usize) -> Maze {
    let floor = BitGrid::from_fn(rows, columns, |_, _| true);
    Maze::from_grid(floor, Cell::new(0, 0), Cell::new(rows - 1, columns - 1), steps)
}

/// Two routes in parallel, each a chain of small rooms.
fn rooms(steps: usize) -> Maze {
    let rows = ["S...X...X..", "..........X", ".XXXXXXXX.X", "....X.....X", "X........DX"];
    Maze::new(rows, steps).unwrap()
}

#[test]
fn every_method_matches_brute_force() {
    let mut rng = Rng::new(1);
    for maze in (0..400).map(|_| small(&mut rng)).collect::<Vec<_>>().into_iter().chain([rooms(0)])
    {
        let expected = brute_force(&maze);
        let longest = expected.iter().next_back().map_or(0, |(length, _)| length);
        for budget in budgets() {
            assert_eq!(maze.count_all(&budget).unwrap(), expected, "{maze}");
            assert_eq!(maze.count_total(&budget).unwrap(), expected.total(), "{maze}");
            for steps in [rng.below(longest + 3), longest, 0, usize::MAX, usize::MAX - 1] {
                let maze = maze.clone().with_steps(steps);
                assert_eq!(maze.count(&budget).unwrap(), expected.get(steps), "{maze}");
            }
        }
    }
}

#[test]
fn methods_agree_beyond_brute_force_however_the_maze_is_turned() {
    let mut rng = Rng::new(2);
    for trial in 0..24 {
        let maze = match trial % 4 {
            0 => scattered(&mut rng, 8, 8, 3),
            1 => scattered(&mut rng, 5, 40, 6),
            2 => scattered(&mut rng, 11, 11, 22),
            _ => braided(&mut rng, 9, 13, 8),
        };
        let expected = maze.count_all(&forcing(FRONTIER)).unwrap();
        let across = |cell: Cell| Cell::new(cell.column, cell.row);
        let (start, door) = (across(maze.door), across(maze.start));
        let turned = Maze::from_grid(maze.floor.transposed(), start, door, 0);
        assert_eq!(turned.count_all(&forcing(FRONTIER)).unwrap(), expected, "{maze}");
        assert_eq!(turned.count_total(&forcing(DENSE)).unwrap(), expected.total(), "{maze}");
        for (index, (steps, count)) in expected.iter().enumerate() {
            let methods: &[&str] = match index {
                0..=3 => &[DETOURS, FRONTIER],
                _ if index == 9 || index + 2 == expected.iter().len() => &[FRONTIER, DENSE],
                _ => &[],
            };
            for method in methods {
                let found = maze.clone().with_steps(steps).count(&forcing(method)).unwrap();
                assert_eq!(&found, count, "{method}, {steps} steps in {maze}");
            }
        }
    }
}

#[test]
fn open_boards_give_a007764() {
    let expected: [u128; 11] = [
        2,
        12,
        184,
        8512,
        1262816,
        575780564,
        789360053252,
        3266598486981642,
        41044208702632496804,
        1568758030464750013214100,
        182413291514248049241470885236,
    ];
    for (side, expected) in (2..).zip(expected) {
        let methods: &[&str] = if side <= 10 { &[DENSE, FRONTIER] } else { &[DENSE] };
        for method in methods {
            let total = open(side, side, 0).count_total(&forcing(method).threads(2)).unwrap();
            assert_eq!(total.to_u128(), Some(expected), "{method} on {side} x {side}");
        }
    }
}

#[test]
fn grouped_dense_steps_match_the_frontier_with_terminals_inside() {
    let mut rng = Rng::new(3);
    for threads in [1, 2, 1, 2] {
        let maze = scattered(&mut rng, 11, 12, 14);
        let expected = maze.count_total(&forcing(FRONTIER)).unwrap();
        assert_eq!(maze.count_total(&forcing(DENSE).threads(threads)).unwrap(), expected, "{maze}");
    }
}

#[test]
fn threads_change_no_count() {
    let maze = open(10, 10, 0);
    let expected = maze.count_all(&forcing(DENSE)).unwrap();
    for method in [DENSE, FRONTIER] {
        assert_eq!(maze.count_all(&forcing(method).threads(3)).unwrap(), expected, "{method}");
    }
}

#[test]
fn short_paths_are_counted_on_boards_too_wide_to_sweep() {
    let choose = |n: usize, k: usize| (0..k).fold(UBig::ONE, |ways, i| ways * (n - i) / (i + 1));
    let (side, shortest) = (100, 198);
    assert_eq!(open(side, side, shortest).count(&budget()).unwrap().0, choose(shortest, side - 1));
    // One step back is a step left between two steps down, or its mirror image, with a shortest path
    // before those three steps and another after them.
    let one_back = |side: usize| {
        let mut ways = UBig::ZERO;
        for row in 0..side - 2 {
            for column in 1..side {
                let (rows_left, columns_left) = (side - 3 - row, side - column);
                ways += choose(row + column, row) * choose(rows_left + columns_left, rows_left);
            }
        }
        ways * 2u8
    };
    assert_eq!(open(40, 40, 80).count(&budget()).unwrap().0, one_back(40));
}

#[test]
fn a_maze_too_hard_to_count_has_no_paths_if_none_exists() {
    let mut maze = open(40, 40, 1596);
    // The walls have one colour, so every path misses cells of the other.
    [(10, 11), (20, 21), (30, 31)].into_iter().for_each(|(r, c)| maze.floor.set(r, c, false));
    assert_eq!(maze.count(&budget()).unwrap(), 0);
    assert!(maze.samples(1, &budget()).next().is_none());

    let mut maze = open(19, 19, 356);
    [(5, 6), (9, 10), (13, 14)].into_iter().for_each(|(r, c)| maze.floor.set(r, c, false));
    assert_eq!(maze.count(&budget().memory_limit(1 << 20)).unwrap(), 0);
}

#[test]
fn counts_that_need_too_many_primes_or_passes_meet_the_memory_limit() {
    let meter = Meter::start(&budget().memory_limit(1 << 20));
    let plan = |high, bits| {
        let span = Sizes::between(0, high);
        interpolation::Interpolation::new(span, span, bits, Variant::Usual, &meter)
    };
    let many_passes = plan(20_000, 10_000).unwrap();
    for stop in
        [plan(1 << 24, 10_000).err(), many_passes.points(0..many_passes.passes(), &meter).err()]
    {
        assert_eq!(stop.map(|stop| stop.kind()), Some(crate::StopKind::MemoryLimit));
    }
}

/// The headers of so many small pieces take several times the memory of their cells.
#[test]
fn many_small_pieces_are_charged_for() {
    let squares = 5000;
    let rows = [format!("S{}D", "...".repeat(squares)), format!("X{}X", "..X".repeat(squares))];
    let maze = Maze::new(rows, 3 * squares + 3).unwrap();
    let within = |bytes_per_square| budget().memory_limit((bytes_per_square * squares) as u64);
    assert_eq!(maze.count_total(&within(2000)).unwrap().0, UBig::ONE << squares);
    assert!(maze.count_total(&within(800)).is_err());
    assert!(maze.samples(1, &within(2000)).next().unwrap().is_err());
    assert!(maze.samples(1, &within(8000)).next().unwrap().is_ok());
}

/// A ladder's path may take any rungs, as long as it ends on the door's side.
#[test]
fn a_long_ladder_is_counted_modulo_many_primes() {
    let total = open(2, 1500, 0).count_total(&forcing(DENSE)).unwrap();
    assert_eq!(total.0, UBig::ONE << 1499);
}

#[test]
fn a_recount_agrees_and_takes_another_route() {
    let mut rng = Rng::new(4);
    for maze in [open(3, 3, 6), open(8, 8, 30), open(40, 40, 80), scattered(&mut rng, 9, 9, 10)] {
        let questions = [Question::Count, Question::All, Question::Total];
        for &question in &questions[..if maze.rows() < 40 { 3 } else { 1 }] {
            let both = verified_tally(&maze, question, &budget()).unwrap();
            assert_eq!(both.first, both.second, "{maze}");
            assert!(maze.rows() != 8 || both.routes.contains("then by"), "{}", both.routes);
        }
    }
}

#[test]
fn a_count_that_is_refuted_is_refuted_again_from_the_other_end() {
    let maze = scattered(&mut Rng::new(2), 18, 18, 20);
    let longest = maze.longest(&budget()).unwrap().solution().unwrap().steps();
    let maze = maze.with_steps(longest + 2);
    let both = verified_tally(&maze, Question::Count, &budget()).unwrap();
    assert_eq!([both.first, both.second], [0, 0].map(|zero| Tally::One(zero.into())));
    assert!(both.routes.contains("twice by refutation"), "{}", both.routes);
    assert_ne!(maze.mirrored(), maze);
    assert_eq!(maze.mirrored().with_steps(longest).is_solvable(&budget()), Ok(true));
}

#[test]
fn a_count_goes_on_where_deciding_runs_out_of_memory() {
    let is_floor = |row, column| row * column % 2 == 0 || (column * column + row) % 7 >= 3;
    let pillars = Maze { floor: BitGrid::from_fn(5, 300, is_floor), ..open(5, 300, 1285) };
    let lean = budget().memory_limit(1 << 20);
    assert!(pillars.is_solvable(&lean).is_err());
    assert_eq!(pillars.count(&lean).unwrap(), pillars.count(&forcing(FRONTIER)).unwrap());
}

#[test]
fn a_recount_by_the_frontier_takes_another_order_of_like_cost() {
    let (mut rng, meter) = (Rng::new(10), Meter::unlimited());
    for _ in 0..10 {
        let maze = scattered(&mut rng, 17, 17, 20);
        let chain = trim::split(&maze.floor, maze.start, maze.door, &meter).unwrap();
        for part in chain.parts.iter().filter(|part| part.len() > 100) {
            let query = BlockQuery::new(part, Sizes::ALL, Sizes::TOTAL);
            let [first, second] = [Variant::Usual, Variant::Alternative].map(|variant| {
                let planning = Planning { meter: &meter, rival: f64::INFINITY, variant };
                FrontierPlan::find(query, planning).unwrap().unwrap().order
            });
            assert_ne!(first.nodes, second.nodes, "{maze}");
            assert!(second.states < 10.0 * first.states, "{maze}");
        }
    }
}

#[test]
fn shares_add_up_whatever_method_made_each() {
    let (mut rng, mut splits) = (Rng::new(5), 0);
    let mut mazes = vec![open(8, 8, 30), rooms(21)];
    for _ in 0..20 {
        let maze = scattered(&mut rng, 7, 8, 15);
        let steps = maze.start.distance(maze.door) + 2 * rng.below(12);
        mazes.push(maze.with_steps(steps));
    }
    for maze in mazes {
        for question in [Question::Count, Question::All, Question::Total] {
            let of = rng.between(1, 5) as u64;
            let share = |index: u64| {
                let budget = forcing([DENSE, FRONTIER][index as usize % 2]);
                let portion = portion(&maze, question, ShareIndex { index, of }, &budget).unwrap();
                portion.split.then_some(portion.share)
            };
            let Some(shares) = (0..of).map(share).collect::<Option<Vec<_>>>() else { continue };
            assert!(shares.iter().all(|share| share.plan == shares[0].plan));
            let merged = Counts::from_terms(Share::merge(&shares).unwrap());
            let merged = if question == Question::All {
                merged.to_string()
            } else {
                merged.total().to_string()
            };
            assert_eq!(merged, tally(&maze, question, &budget()).unwrap().to_string(), "{maze}");
            splits += 1;
        }
    }
    assert!(splits > 50, "only {splits} counts were split");
}

#[test]
fn every_method_is_right_or_stopped() {
    for (method, maze) in [(SEARCH, open(5, 5, 16)), (DETOURS, open(12, 12, 28))] {
        assert_right_or_stopped(&forcing(method), |budget| maze.count(budget));
    }
    let maze = open(7, 8, 31);
    for method in [FRONTIER, DENSE] {
        assert_right_or_stopped(&forcing(method), |budget| maze.count_all(budget));
        assert_right_or_stopped(&forcing(method), |budget| maze.count_total(budget));
        assert_right_or_stopped(&forcing(method), |budget| {
            let index = ShareIndex { index: 1, of: 2 };
            portion(&maze, Question::Count, index, budget).map(|portion| portion.share)
        });
    }
    let draw = |budget: &Budget| maze.samples(9, budget).take(3).collect::<Result<Vec<_>, _>>();
    assert_right_or_stopped(&budget(), draw);
}
