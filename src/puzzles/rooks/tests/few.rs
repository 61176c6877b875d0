//! Few rooks on large boards, by self-avoiding walks.

use super::*;
use crate::Puzzle;
use crate::engine::verified_tally;
use crate::testing::{assert_right_or_stopped, budget, forcing};

fn holes_of(puzzle: &Rooks) -> Rooks {
    board(puzzle.rows(), puzzle.columns(), |row, column| !puzzle.usable.get(row, column))
        .with_k(puzzle.k)
}

#[test]
fn small_boards_match_the_naive_table() {
    let mut rng = Rng::new(1);
    for _ in 0..100 {
        let puzzle = random(rng.below(9), rng.below(8), rng.between(10, 70), &mut rng);
        let (expected, k) = (naive_counts(&puzzle), rng.below(8));
        assert_eq!(puzzle.count_total(&forcing("walks")), Ok(expected.total()), "on\n{puzzle}");
        assert_eq!(puzzle.clone().with_k(k).count(&forcing("walks")), Ok(expected.get(k)));
        assert_eq!(puzzle.count_all(&forcing("walks")), Ok(expected), "on\n{puzzle}");
    }
}

#[test]
fn long_bands_match_the_frontier_method() {
    let mut rng = Rng::new(2);
    // The series of the last are too long for 128 bits.
    let ring = board(40, 40, |row, column| (column + 40 - row) % 40 < 2).with_k(32);
    for puzzle in [band(40, 3, &mut rng).with_k(5), band(40, 2, &mut rng).with_k(7), ring] {
        let puzzle = shuffled(&puzzle, &mut rng);
        let [found, expected] = [forcing("walks").threads(2), forcing("frontier")];
        assert_eq!(puzzle.count(&found), puzzle.count(&expected));
        assert_eq!(puzzle.odds(&found), puzzle.odds(&expected));
    }
}

#[test]
fn a_sparse_board_and_a_nearly_full_one_take_it_unasked() {
    let sparse = random(150, 150, 3, &mut Rng::new(3)).with_k(5);
    for puzzle in [holes_of(&sparse), sparse.clone()] {
        let route = methods_run(&budget(), |budget| puzzle.count(budget));
        assert!(route.contains(&"walks".to_owned()), "{route:?}");
        let verification = verified_tally(&puzzle, Question::Count, &budget()).unwrap();
        assert_eq!(verification.first, verification.second);
        let puzzle = puzzle.with_k(4);
        let verification = verified_tally(&puzzle, Question::Count, &budget()).unwrap();
        assert_eq!(verification.first, verification.second);
    }
    assert!(methods_run(&budget(), |budget| sparse.odds(budget)).contains(&"walks".to_owned()));
}

#[test]
fn it_is_right_or_stopped() {
    let puzzle = random(60, 60, 6, &mut Rng::new(4)).with_k(6);
    assert_right_or_stopped(&forcing("walks"), |budget| puzzle.count(budget));
    assert_right_or_stopped(&forcing("walks"), |budget| puzzle.odds(budget));
}
