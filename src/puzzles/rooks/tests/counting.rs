//! The counting methods and reductions, against naive counts and against each other.

use dashu_int::ops::BitTest;

use super::*;
use crate::Puzzle;
use crate::base::budget::Meter;
use crate::base::number::terms::Sizes;
use crate::engine::{Planner, verified_tally};
use crate::puzzles::rooks::count::{bound, reduce_for};
use crate::puzzles::rooks::subboard::Subboard;
use crate::testing::{budget, forcing};

/// Checks the whole polynomial, and the given sizes one by one.
fn assert_counts(puzzle: &Rooks, budget: &Budget, expected: &Counts, sizes: &[usize]) {
    assert_eq!(puzzle.count_all(budget).as_ref(), Ok(expected), "on\n{puzzle}");
    assert_eq!(puzzle.count_total(budget), Ok(expected.total()), "on\n{puzzle}");
    for &k in sizes {
        let puzzle = puzzle.clone().with_k(k);
        assert_eq!(puzzle.count(budget), Ok(expected.get(k)), "on\n{puzzle}");
    }
}

fn most_pieces(counts: &Counts) -> usize {
    counts.iter().next_back().map_or(0, |(size, _)| size)
}

fn route(puzzle: &Rooks, budget: &Budget) -> Vec<String> {
    methods_run(budget, |budget| puzzle.count(budget))
}

#[test]
fn small_boards_match_brute_force_under_every_method() {
    let mut rng = Rng::new(1);
    for _ in 0..150 {
        let puzzle = random(rng.below(7), rng.below(7), rng.between(10, 100), &mut rng);
        let by_size = (0..8).map(|k| UBig::from(brute_force(&puzzle.clone().with_k(k)).len()));
        let expected = Counts::from_polynomial(by_size);
        assert_eq!(naive_counts(&puzzle), expected);
        let sizes = [0, 1, 2, 3, 4, 5, 6, 7, 9, usize::MAX];
        for budget in COUNTING_METHODS.map(forcing).into_iter().chain([budget()]) {
            assert_counts(&puzzle, &budget, &expected, &sizes);
        }
    }
}

#[test]
fn judge_size_boards_match_the_naive_table() {
    let mut rng = Rng::new(2);
    for trial in 0..300 {
        let puzzle = random(8, 8, 100 - trial % 60, &mut rng);
        assert_counts(&puzzle, &budget(), &naive_counts(&puzzle), &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    }
}

#[test]
fn reductions_keep_every_count() {
    let mut rng = Rng::new(3);
    for _ in 0..500 {
        let columns = rng.between(5, 11);
        let puzzle = structured(rng.between(9, 14), columns, &mut rng);
        assert_counts(&puzzle, &budget(), &naive_counts(&puzzle), &Vec::from_iter(0..=12));
    }
}

#[test]
fn every_method_matches_the_naive_table() {
    let mut rng = Rng::new(4);
    for _ in 0..40 {
        let columns = rng.between(7, 12);
        let rows = if rng.percent(50) { columns } else { rng.between(7, 15) };
        let puzzle = structured(rows, columns, &mut rng);
        let expected = naive_counts(&puzzle);
        let sizes = [4, rng.below(columns), most_pieces(&expected)];
        for method in COUNTING_METHODS {
            assert_counts(&puzzle, &forcing(method), &expected, &sizes);
        }
    }
}

#[test]
fn a_forced_method_is_the_one_that_runs() {
    let twin_columns = board(4, 4, |row, column| row != column.max(1));
    for method in COUNTING_METHODS {
        assert!(route(&twin_columns, &forcing(method)).contains(&method.to_owned()), "{method}");
    }
}

#[test]
fn counts_past_128_bits_are_exact() {
    let mut rng = Rng::new(5);
    let puzzle = random(3000, 12, 90, &mut rng);
    let expected = puzzle.count_all(&forcing("subset")).unwrap();
    assert!(expected.get(12).to_u128().is_none());
    assert_counts(&puzzle, &forcing("complement"), &expected, &[12]);
    let puzzle = random(200, 9, 90, &mut rng);
    assert_counts(&puzzle, &forcing("subset"), &naive_counts(&puzzle), &[8]);
    let kinds = random(40, 3, 80, &mut rng);
    let puzzle = board(40, 36, |row, column| kinds.usable.get(row, column % 3));
    assert_counts(
        &puzzle,
        &forcing("twins"),
        &puzzle.count_all(&forcing("complement")).unwrap(),
        &[],
    );
}

#[test]
fn the_methods_agree_beyond_naive_counting() {
    let mut rng = Rng::new(6);
    let mut agree = |puzzle: Rooks, methods: &[&str]| {
        let expected = puzzle.count_all(&budget()).unwrap();
        let most = most_pieces(&expected);
        let sizes = [most / 2, most - 1, most];
        for method in methods {
            let puzzle = shuffled(&puzzle, &mut rng);
            assert_counts(&puzzle, &forcing(method).threads(2), &expected, &sizes);
        }
    };
    let mut rng = Rng::new(7);
    agree(random(17, 17, 50, &mut rng), &["subset", "frontier", "frontier-full", "permanent"]);
    agree(random(14, 14, 60, &mut rng), &["subset", "ryser", "complement"]);
    agree(random(21, 21, 20, &mut rng), &["subset", "frontier"]);
    agree(band(250, 2, &mut rng), &["frontier"]);
    agree(random(19, 19, 90, &mut rng), &["subset", "permanent"]);
    agree(band(70, 3, &mut rng), &["frontier", "frontier-full"]);
    let kinds = random(30, 5, 60, &mut rng);
    agree(board(30, 15, |row, column| kinds.usable.get(row, column % 5)), &["twins", "subset"]);
}

#[test]
fn few_pieces_on_large_boards_match_a_table_method() {
    let mut rng = Rng::new(8);
    let puzzle = shuffled(&band(150, 3, &mut rng), &mut rng);
    let holes = board(150, 150, |row, column| !puzzle.usable.get(row, column));
    for puzzle in [puzzle, holes] {
        let expected = puzzle.count_all(&budget()).unwrap();
        for k in 0..=4 {
            let puzzle = puzzle.clone().with_k(k);
            assert_eq!(route(&puzzle, &budget()), ["small-k"]);
            assert_eq!(puzzle.count(&budget()), Ok(expected.get(k)));
        }
    }
}

#[test]
fn structure_is_found_on_shuffled_boards() {
    let mut rng = Rng::new(9);
    let mut longest_core = |puzzle: Rooks, sizes| {
        let planner = Planner::unlimited();
        let board = Subboard::whole(&shuffled(&puzzle, &mut rng).usable, &planner).unwrap();
        let cores = reduce_for(board, sizes, &planner).unwrap().cores;
        cores.iter().map(|core| core.board.shorter_side()).max().unwrap_or(0)
    };
    let is_in_ring = |row: usize, column: usize| (row + 10 - column % 10) % 10 < 3;
    let ferrers = board(90, 70, |row, column| column * column < 50 * row);
    let blocks = board(80, 80, |r, c| r / 10 == c / 10 && is_in_ring(r, c));
    let holes = board(80, 80, |r, c| r / 10 != c / 10 || is_in_ring(r, c));
    let triangular = board(80, 80, |r, c| r / 10 <= c / 10 && is_in_ring(r, c));
    assert_eq!(longest_core(ferrers, Sizes::ALL), 0);
    assert_eq!(longest_core(blocks, Sizes::ALL), 10);
    assert_eq!(longest_core(holes, Sizes::ALL), 10);
    assert_eq!(longest_core(triangular.clone(), Sizes::ALL), 80);
    assert_eq!(longest_core(triangular, Sizes::only(80)), 10);
}

#[test]
fn reductions_nest_as_deep_as_the_board_is_long() {
    // Each pair of lines is a block of its own or of the complement, by turns.
    let nested = |side| board(side, side, |r, c| r == c || r / 2 != c / 2 && r.max(c) / 2 % 2 == 0);
    assert_eq!(nested(14).count_all(&budget()), Ok(naive_counts(&nested(14))));
    let counts = nested(160).count_all(&budget()).unwrap();
    assert_eq!(nested(160).with_k(4).count(&budget()), Ok(counts.get(4)));
}

#[test]
fn bounds_hold_for_every_size() {
    let mut rng = Rng::new(10);
    for _ in 0..300 {
        let puzzle = structured(rng.between(1, 20), rng.between(1, 9), &mut rng);
        let board = Subboard::whole(&puzzle.usable, &Meter::unlimited()).unwrap();
        for (size, count) in naive_counts(&puzzle).iter() {
            assert!(count.0.bit_len() <= bound::bits(&board, Sizes::only(size)), "on\n{puzzle}");
        }
    }
}

#[test]
fn a_recount_agrees_and_takes_another_route() {
    let mut rng = Rng::new(12);
    let large = [
        board(60, 60, |row, column| column <= row + 3),
        board(60, 60, |row, column| row != column),
        random(100, 100, 50, &mut rng).with_k(4),
        random(15, 15, 50, &mut rng),
        random(8, 8, 80, &mut rng),
    ];
    for puzzle in large {
        let verification = verified_tally(&puzzle, Question::Count, &budget()).unwrap();
        assert_eq!(verification.first, verification.second);
        assert!(verification.routes.contains("then by"), "{}", verification.routes);
    }
    for _ in 0..100 {
        let puzzle = structured(rng.below(15), rng.below(15), &mut rng).with_k(rng.below(12));
        for question in [Question::Count, Question::All, Question::Total] {
            let verification = verified_tally(&puzzle, question, &budget()).unwrap();
            assert_eq!(verification.first, verification.second, "on\n{puzzle}");
        }
    }
}

/// Returns how many of the three questions split.
fn assert_shares_add_up(puzzle: &Rooks, splitting: &Budget, of: u64) -> usize {
    let counts = puzzle.count_all(&budget()).unwrap();
    let one = |count: crate::Count| Counts::from_polynomial([count.0]);
    let expectations = [
        (Question::Count, one(counts.get(puzzle.k))),
        (Question::Total, one(counts.total())),
        (Question::All, counts),
    ];
    let splits = |(question, expected): &(Question, Counts)| {
        let share = |index| {
            let budget = splitting.clone().threads(1 + index as usize % 2);
            share(puzzle, *question, ShareIndex { index, of }, &budget).unwrap()
        };
        let Some(shares) = (0..of).map(share).collect::<Option<Vec<_>>>() else { return false };
        assert!(shares.iter().all(|share| share.plan == shares[0].plan));
        let merged = Share::merge(&shares).map(Counts::from_terms);
        assert_eq!(merged.as_ref(), Some(expected), "{question:?} on\n{puzzle}");
        true
    };
    expectations.iter().filter(|expectation| splits(expectation)).count()
}

#[test]
fn shares_add_up_under_every_method() {
    let mut rng = Rng::new(13);
    let kinds = random(12, 6, 70, &mut rng);
    let puzzle = board(12, 12, |row, column| kinds.usable.get(row, column / 2));
    for method in ["twins", "frontier", "frontier-full", "permanent", "ryser"] {
        let fewer = if method == "frontier-full" { 12 } else { 10 };
        for (k, of) in [(12, 1), (12, 5), (fewer, 3)] {
            let splits = assert_shares_add_up(&puzzle.clone().with_k(k), &forcing(method), of);
            assert!(splits > 0, "{method} did not split k = {k}");
        }
    }
    assert_eq!(assert_shares_add_up(&band(80, 2, &mut rng), &budget(), 3), 3);
}

#[test]
fn shares_pass_through_the_reductions() {
    let mut rng = Rng::new(14);
    let mut splits = 0;
    for _ in 0..60 {
        let side = rng.between(12, 18);
        let puzzle = structured(side, side + rng.below(2), &mut rng).with_k(side - rng.below(3));
        splits += assert_shares_add_up(&puzzle, &budget(), rng.between(1, 4) as u64);
    }
    assert!(splits > 20, "only {splits} counts were split");
}

#[test]
fn many_shares_do_not_go_to_a_method_with_few_moduli() {
    let puzzle = random(20, 20, 50, &mut Rng::new(15));
    let part = ShareIndex { index: 0, of: 10_000 };
    let run = methods_run(&budget(), |budget| share(&puzzle, Question::All, part, budget));
    assert_eq!(run, ["ryser"]);
}
