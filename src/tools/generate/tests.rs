use super::effort::jigsaw::side_counts_hold;
use super::maze::distance_to_door;
use super::*;
use crate::puzzles::any::puzzle_of;
use crate::testing::{assert_right_or_stopped, budget};
use crate::{Cell, Maze, Puzzle, StopKind};

const SIZES: [(usize, usize); 9] =
    [(1, 9), (9, 1), (2, 2), (2, 12), (3, 3), (5, 4), (6, 6), (7, 9), (12, 12)];

fn cases(request: &Request, seed: u64, number: usize) -> Result<Vec<Case>, Stop> {
    let mut generator = Generator::new(request.clone(), seed, &budget())?;
    (0..number).map(|_| generator.next_case()).collect()
}

fn sized(puzzle: PuzzleKind, kind: CaseKind, size: (usize, usize)) -> Request {
    Request { size: Some(size), ..Request::new(puzzle, kind) }
}

fn one_maze(request: &Request, seed: u64) -> Maze {
    match cases(request, seed, 1).map(|mut cases| cases.remove(0)) {
        Ok(Case::Maze(maze)) => maze,
        other => panic!("{request:?} gave {other:?}"),
    }
}

/// By the solvers, which share nothing with the constructions.
fn solutions_up_to_two(case: &Case) -> usize {
    let mut solutions = puzzle_of(case).stream(None, &budget());
    (0..2).take_while(|_| solutions.advance().unwrap().is_some()).count()
}

fn passes_cheap_checks(case: &Case) -> bool {
    match case {
        Case::Jigsaw(heap) => side_counts_hold(heap),
        Case::Maze(maze) => {
            maze.parity_fits()
                && (distance_to_door(maze)..maze.floor.count_ones()).contains(&maze.steps)
        }
        Case::Rooks(rooks) => {
            [rooks.usable.clone(), rooks.usable.transposed()].iter().all(|grid| {
                (0..grid.rows()).filter(|&row| grid.ones_in_row(row).count() > 0).count() >= rooks.k
            })
        }
    }
}

fn assert_has_property(kind: CaseKind, case: &Case) {
    let is_solvable = || puzzle_of(case).any_is_solvable(&budget()).unwrap();
    let holds = match kind {
        CaseKind::Random => true,
        CaseKind::Yes => is_solvable(),
        CaseKind::No => !is_solvable() && passes_cheap_checks(case),
        CaseKind::Hard => {
            effort::steps(case, &Pruning::BEYOND_PLAIN_SEARCH, HARD_STEPS) == HARD_STEPS
        }
        CaseKind::Unique => solutions_up_to_two(case) == 1,
    };
    assert!(holds, "not of the kind {kind:?}:\n{case}");
}

#[test]
fn each_kind_has_its_property_within_the_limits() {
    for puzzle in PuzzleKind::ALL {
        for kind in CaseKind::ALL {
            let number = if matches!(kind, CaseKind::Hard | CaseKind::Unique) { 15 } else { 200 };
            for case in cases(&Request::new(puzzle, kind), 1, number).unwrap() {
                assert_has_property(kind, &case);
            }
        }
    }
}

#[test]
fn each_kind_has_its_property_at_other_sizes() {
    for puzzle in PuzzleKind::ALL {
        for (seed, size) in (0..).zip(SIZES) {
            for kind in [CaseKind::Yes, CaseKind::No, CaseKind::Unique] {
                let is_impossible = kind == CaseKind::No
                    && (puzzle == PuzzleKind::Rooks && size.0.min(size.1) < 3
                        || puzzle == PuzzleKind::Maze && size == (2, 2));
                let made = cases(&sized(puzzle, kind, size), seed, 3);
                assert_eq!(made.is_err(), is_impossible, "{puzzle} {kind:?} {size:?}: {made:?}");
                for case in made.unwrap_or_default() {
                    assert_eq!(puzzle_of(&case).size(), size);
                    assert_has_property(kind, &case);
                }
            }
        }
    }
}

#[test]
fn random_cases_have_both_answers_often() {
    for puzzle in PuzzleKind::ALL {
        let cases = cases(&Request::new(puzzle, CaseKind::Random), 2, 300).unwrap();
        let yes = cases.iter().filter(|case| puzzle_of(case).any_is_solvable(&budget()).unwrap());
        assert!((25..275).contains(&yes.count()), "{puzzle}");
    }
}

#[test]
fn steps_and_k_are_kept() {
    let kinds = [(CaseKind::Yes, 1..=35), (CaseKind::No, 3..=34), (CaseKind::Unique, 1..=27)];
    for (kind, possible) in kinds {
        for steps in possible {
            let request = Request { steps: Some(steps), ..Request::new(PuzzleKind::Maze, kind) };
            let maze = one_maze(&request, 3);
            assert_eq!(maze.steps, steps);
            assert_has_property(kind, &Case::Maze(maze));
        }
        for k in 3..=8 {
            let request = Request { k: Some(k), ..Request::new(PuzzleKind::Rooks, kind) };
            for case in cases(&request, 3, 5).unwrap() {
                assert!(matches!(&case, Case::Rooks(rooks) if rooks.k == k));
                assert_has_property(kind, &case);
            }
        }
    }
}

#[test]
fn a_unique_maze_is_not_solved_by_its_shortest_path() {
    for (seed, size) in
        (0..).zip([(2, 2), (2, 5), (3, 3), (4, 4), (6, 6), (6, 6), (2, 200), (10, 10), (32, 32)])
    {
        let maze = one_maze(&sized(PuzzleKind::Maze, CaseKind::Unique, size), seed);
        assert!(distance_to_door(&maze) < maze.steps, "{maze}");
        assert_eq!(maze.count(&budget()).unwrap(), 1, "{maze}");
    }
}

fn from_map(map: &Maze) -> Request {
    Request { map: Some(map.clone()), ..Request::new(PuzzleKind::Maze, CaseKind::Unique) }
}

fn assert_only_walls_added(map: &Maze, maze: &Maze) {
    assert_eq!((maze.start, maze.door), (map.start, map.door));
    assert!(map.steps == 0 || map.steps == maze.steps);
    let cells = (0..map.rows())
        .flat_map(|row| (0..map.columns()).map(move |column| Cell::new(row, column)));
    assert!(cells.into_iter().all(|cell| map.is_floor(cell) || !maze.is_floor(cell)));
    assert_eq!(maze.count(&budget()).unwrap(), 1, "{maze}");
}

#[test]
fn a_map_only_gains_walls() {
    for (seed, (side, steps)) in (0..).zip([(4, 7), (5, 12), (6, 15), (6, 20), (9, 30), (31, 150)])
    {
        let request =
            Request { steps: Some(steps), ..sized(PuzzleKind::Maze, CaseKind::Yes, (side, side)) };
        let map = one_maze(&request, seed);
        assert_only_walls_added(&map, &one_maze(&from_map(&map), seed));
    }
    let open_ended = Maze::new(["S....", ".X...", "...X.", "....D"], 0).unwrap();
    assert_only_walls_added(&open_ended, &one_maze(&from_map(&open_ended), 1));
    let already_unique = Maze::new(["S..D", "...."], 7).unwrap();
    assert_eq!(one_maze(&from_map(&already_unique), 1), already_unique);
}

#[test]
fn impossible_requests_are_refused() {
    use {CaseKind::*, PuzzleKind::*};
    let with_steps = |request, steps| Request { steps: Some(steps), ..request };
    let map = |steps| from_map(&crate::Maze::new(["S..", "...", "..D"], steps).unwrap());
    for (request, words) in [
        (with_steps(Request::new(Maze, Random), 50), "judge allows T"),
        (with_steps(Request::new(Maze, Yes), 36), "no path of more than 35"),
        (with_steps(Request::new(Maze, No), 2), "below 3 steps"),
        (with_steps(Request::new(Maze, Hard), 3), "found no maze"),
        (with_steps(Request::new(Rooks, Yes), 3), "only a maze"),
        (with_steps(Request::new(Maze, Unique), 35), "found no maze"),
        (Request { k: Some(5), ..sized(Rooks, Unique, (4, 9)) }, "4 rooks only"),
        (sized(Jigsaw, Hard, (2, 2)), "found no jigsaw"),
        (sized(Jigsaw, No, (1, 1)), "single piece"),
        (sized(Maze, Random, (1, 1)), "two cells"),
        (sized(Rooks, Random, (0, 3)), "needs a row"),
        (sized(Rooks, Random, (usize::MAX, 3)), "too large"),
        (map(5), "no path to keep"),
        (map(8), "found no walls"),
    ] {
        let stop = cases(&request, 1, 1).unwrap_err();
        assert_eq!(stop.kind(), StopKind::Unsupported);
        assert!(stop.to_string().contains(words), "{stop}");
    }
}

#[test]
fn a_limit_stops_the_work_and_changes_no_case() {
    let request = sized(PuzzleKind::Maze, CaseKind::Unique, (7, 7));
    assert_right_or_stopped(&budget(), |budget| {
        Generator::new(request.clone(), 5, budget)?.next_case()
    });
}

#[test]
fn the_seed_decides_the_cases() {
    let request = Request::new(PuzzleKind::Maze, CaseKind::Random);
    assert_eq!(cases(&request, 7, 5), cases(&request, 7, 5));
    assert_ne!(cases(&request, 7, 5), cases(&request, 8, 5));
}
