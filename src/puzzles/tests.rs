//! Every method with a vector kernel gives the same counts, shares, odds and samples on every
//! instruction set. The cases are small enough to run under an emulator.

use std::fmt::Debug;

use crate::base::grid::BitGrid;
use crate::base::random::Rng;
use crate::base::vector::same_on_every_instruction_set;
use crate::engine::{Question, ShareIndex, portion, tally};
use crate::testing::forcing;
use crate::{Maze, Piece, Puzzle, Rooks};

fn board(
    side: usize,
    k: usize,
    mut is_usable: impl FnMut(usize, usize, &mut Rng) -> bool,
) -> Rooks {
    let mut rng = Rng::new(1);
    Rooks::from_grid(
        BitGrid::from_fn(side, side, |row, column| is_usable(row, column, &mut rng)),
        k,
    )
}

fn assert_same_counts(puzzle: &impl Puzzle, question: Question, method: &str) {
    let (budget, part) = (forcing(method), ShareIndex { index: 0, of: 2 });
    same_on_every_instruction_set(|| {
        let share = portion(puzzle, question, part, &budget).unwrap().share;
        (tally(puzzle, question, &budget).unwrap(), share)
    });
}

fn assert_same_odds<P: Puzzle>(puzzle: &P, method: &str) {
    same_on_every_instruction_set(|| crate::engine::odds(puzzle, &forcing(method)).unwrap());
}

fn assert_same_samples<P: Puzzle<Solution: PartialEq + Debug>>(puzzle: &P, method: &str) {
    same_on_every_instruction_set(|| {
        Vec::from_iter(puzzle.samples(1, &forcing(method)).take(3).map(Result::unwrap))
    });
}

#[test]
fn permanents_are_the_same_on_every_instruction_set() {
    // Two vectors of columns take 17, and their terms are then multiplied a chunk at a time.
    assert_same_counts(&board(17, 17, |_, _, rng| rng.percent(60)), Question::Count, "permanent");
    assert_same_odds(&board(12, 12, |_, _, rng| rng.percent(60)), "permanent");
}

#[test]
fn rook_tables_are_the_same_on_every_instruction_set() {
    let dense = board(9, 7, |_, _, rng| rng.percent(60));
    assert_same_counts(&board(14, 9, |_, _, rng| rng.percent(70)), Question::All, "subset");
    assert_same_counts(&dense.clone().with_k(4), Question::Count, "small-k");
    assert_same_counts(&board(8, 5, |_, _, rng| rng.percent(60)), Question::All, "word");
    let kinds = board(24, 20, |row, column, _| (row + column / 20) % 3 != 0 || column == row);
    assert_same_counts(&kinds, Question::All, "twins");
    let band = board(26, 26, |row, column, _| row.abs_diff(column) < 3);
    assert_same_counts(&band, Question::All, "frontier");
    assert_same_counts(&band, Question::Count, "frontier-full");
    for (board, method) in [(&dense, "subset"), (&band, "frontier"), (&band, "frontier-full")] {
        assert_same_odds(board, method);
        assert_same_samples(board, method);
    }
}

#[test]
fn queens_are_the_same_on_every_instruction_set() {
    for (side, k) in [(9, 9), (7, 5)] {
        let queens = board(side, k, |_, _, rng| rng.percent(90)).with_piece(Piece::Queen);
        assert_same_counts(&queens, Question::Count, "queen-rows");
        assert_same_odds(&queens, "queen-rows");
    }
}

#[test]
fn mazes_are_the_same_on_every_instruction_set() {
    let maze = Maze::new(["S.....", "......", "..X...", "......", ".....D"], 17).unwrap();
    for method in ["dense", "frontier"] {
        assert_same_counts(&maze, Question::All, method);
        assert_same_odds(&maze, method);
        assert_same_samples(&maze, method);
    }
}
