//! The uses of every cell, by each method and through the reductions.

use super::*;
use crate::testing::{assert_right_or_stopped, budget, forcing};
use crate::{Odds, Puzzle};

const METHODS: [&str; 12] = [
    "small-k",
    "twins",
    "subset",
    "ryser",
    "permanent",
    "planar",
    "walks",
    "frontier-full",
    "frontier",
    "classes",
    "holes",
    "complement",
];

pub(super) fn by_brute_force(puzzle: &Rooks) -> Odds {
    let (placements, mut uses) = (brute_force(puzzle), BTreeMap::<Cell, UBig>::new());
    placements.iter().flatten().for_each(|&cell| *uses.entry(cell).or_default() += 1u8);
    Odds::from_counts((puzzle.rows(), puzzle.columns()), placements.len().into(), uses)
}

/// Sets the total, and the uses of a few cells, against counts of the board and of their minors.
fn assert_matches_counts(puzzle: &Rooks, odds: &Odds, rng: &mut Rng) {
    assert_eq!(odds.count(), Some(&puzzle.count(&budget()).unwrap()), "on\n{puzzle}");
    for _ in 0..3 {
        let row = rng.below(puzzle.rows());
        let columns = Vec::from_iter(puzzle.usable.ones_in_row(row));
        let Some(&column) = columns.get(rng.below(columns.len().max(1))) else { continue };
        let is_usable = |r, c| r != row && c != column && puzzle.usable.get(r, c);
        let minor = board(puzzle.rows(), puzzle.columns(), is_usable).with_k(puzzle.k - 1);
        let uses = odds
            .get(Cell::new(row, column))
            .map_or(UBig::ZERO, |used| used.count().unwrap().0.clone());
        assert_eq!(uses, minor.count(&budget()).unwrap().0, "at {row}, {column} on\n{puzzle}");
    }
    if puzzle.k == puzzle.rows() {
        let mut by_row = vec![UBig::ZERO; puzzle.rows()];
        odds.iter().for_each(|used| by_row[used.cell().row] += &used.count().unwrap().0);
        assert!(by_row.iter().all(|sum| *sum == odds.count().unwrap().0), "on\n{puzzle}");
    }
}

#[test]
fn every_method_matches_brute_force() {
    assert_eq!(METHODS[..], super::super::odds::method_names());
    let mut rng = Rng::new(1);
    for method in METHODS {
        let mut runs = 0;
        for _ in 0..80 {
            let rows = rng.between(1, 7);
            let columns = if rng.percent(50) { rows } else { rng.between(1, 7) };
            let puzzle = structured(rows, columns, &mut rng);
            let k = if rng.percent(50) { puzzle.k } else { rng.below(puzzle.k + 2) };
            let puzzle = puzzle.with_k(k);
            let run = methods_run(&forcing(method), |budget| {
                assert_eq!(puzzle.odds(budget)?, by_brute_force(&puzzle), "{method} on\n{puzzle}");
                Ok(())
            });
            runs += usize::from(run.iter().any(|run| run == method));
        }
        assert!(runs >= 10, "{method} ran {runs} times");
    }
}

#[test]
fn the_reductions_match_a_method_on_the_whole_board() {
    let mut rng = Rng::new(2);
    for _ in 0..250 {
        let puzzle = structured(rng.between(5, 10), rng.between(9, 16), &mut rng);
        let k = if rng.percent(30) { puzzle.k } else { rng.between(5, puzzle.k) };
        let puzzle = puzzle.with_k(k);
        let expected = puzzle.odds(&forcing("subset")).unwrap();
        for budget in [budget(), forcing("complement")] {
            assert_eq!(puzzle.odds(&budget).unwrap(), expected, "on\n{puzzle}");
        }
    }
}

#[test]
fn large_structured_boards_match_the_counts_of_minors() {
    let mut rng = Rng::new(3);
    let mut puzzles = vec![
        board(60, 60, |row, column| row != column),
        board(24, 24, |row, column| (column + 24 - row) % 24 > 1),
        board(40, 40, |row, column| row / 4 != column / 4 && column != (row + 20) % 40),
        board(40, 45, |row, column| column <= row + 5).with_k(30),
        band(70, 3, &mut rng),
        band(70, 3, &mut rng).with_k(40),
    ];
    puzzles.extend((0..8).map(|_| structured(12, 24, &mut rng).with_k(rng.between(5, 12))));
    for puzzle in puzzles {
        assert_matches_counts(&puzzle, &puzzle.odds(&budget()).unwrap(), &mut rng);
    }
}

#[test]
fn long_results_match_the_counts_of_minors() {
    let mut rng = Rng::new(4);
    let kinds = random(60, 3, 70, &mut rng);
    let cases = [
        ("small-k", random(70, 90, 50, &mut rng).with_k(4)),
        ("twins", board(60, 36, |row, column| kinds.usable.get(row, column % 3)).with_k(30)),
        ("subset", random(11, 200, 50, &mut rng).with_k(10)),
        ("ryser", random(9, 400, 60, &mut rng)),
        ("permanent", random(18, 18, 70, &mut rng)),
        ("permanent", random(13, 14, 50, &mut rng).with_k(11)),
        ("permanent", board(34, 34, |row, column| (column + 34 - row) % 34 < 3)),
        ("frontier-full", band(60, 7, &mut rng)),
        // Some terms are too long for a double.
        ("permanent", random(19, 19, 90, &mut rng)),
        // Entries of one to seven vectors.
        ("frontier", band(110, 2, &mut rng).with_k(54)),
    ];
    for (method, puzzle) in cases {
        assert!(
            methods_run(&forcing(method), |budget| {
                assert_matches_counts(&puzzle, &puzzle.odds(budget)?, &mut rng);
                Ok(())
            })
            .ends_with(&[method.to_owned()])
        );
    }
}

#[test]
fn the_backward_pass_holds_any_number_of_grades() {
    let puzzle = band(36, 2, &mut Rng::new(7));
    for k in 1..36 {
        let puzzle = puzzle.clone().with_k(k);
        let odds = puzzle.odds(&forcing("frontier")).unwrap();
        assert_matches_counts(&puzzle, &odds, &mut Rng::new(k as u64));
        let uses: UBig = odds.iter().map(|used| &used.count().unwrap().0).sum();
        assert_eq!(uses, &odds.count().unwrap().0 * k);
    }
}

#[test]
fn layers_are_recomputed_where_memory_is_short() {
    let puzzle = band(60, 4, &mut Rng::new(5)).with_k(35);
    let kept = |budget: &Budget| {
        let lines = explanations(budget, |budget| puzzle.odds(budget));
        let line = lines.iter().rev().find_map(|line| line.split_once("keeping ")).unwrap().1;
        line.split(' ').next().unwrap().parse::<usize>().unwrap()
    };
    let (ample, short) = (forcing("frontier"), forcing("frontier").memory_limit(600_000));
    assert!(kept(&short) < kept(&ample).min(20));
    assert_eq!(puzzle.odds(&short).unwrap(), puzzle.odds(&ample).unwrap());
}

#[test]
fn methods_are_right_or_stopped() {
    let mut rng = Rng::new(6);
    let cases = [
        ("subset", random(11, 11, 50, &mut rng).with_k(8)),
        ("frontier", band(20, 3, &mut rng).with_k(12)),
        ("permanent", random(13, 13, 60, &mut rng)),
        ("ryser", random(9, 9, 50, &mut rng).with_k(7)),
        ("holes", random(9, 9, 85, &mut rng)),
        ("complement", board(20, 20, |row, column| row / 2 != column / 2)),
    ];
    for (method, puzzle) in cases {
        assert_right_or_stopped(&forcing(method).threads(2), |budget| puzzle.odds(budget));
    }
}
