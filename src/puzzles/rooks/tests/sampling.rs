//! The samplers, and the choice among them.

use super::*;
use crate::Puzzle;
use crate::testing::{assert_right_or_stopped, assert_uniform, budget, forcing};

fn samples(
    puzzle: &Rooks,
    seed: u64,
    amount: usize,
    budget: &Budget,
) -> Result<Vec<Vec<Cell>>, Stop> {
    puzzle.samples(seed, budget).take(amount).collect()
}

#[test]
fn every_sampler_is_uniform() {
    let mut rng = Rng::new(3);
    let puzzles = [
        Rooks::new(["##...", "###..", ".###.", "#.###", "..###"], 5).unwrap(),
        Rooks::new(["#....", "#####", "##...", ".....", "#..#."], 2).unwrap(),
        Rooks::new(["##....", "###...", "###...", "######"], 4).unwrap(),
        Rooks::new(["#####", "##...", "#.#..", "#..#.", "#...#"], 4).unwrap(),
        // Two blocks, a certain cell and cells between them that no placement uses.
        Rooks::new(["###...", "##.#..", "..#...", "...###", "...#.#", "...##."], 6).unwrap(),
        // Rows of more than one group of rates.
        board(2, 19, |row, column| row == 0 && column % 3 > 0 || column % 7 == 1),
        random(9, 4, 40, &mut rng).with_k(3),
    ];
    for puzzle in puzzles {
        let outcomes = brute_force(&puzzle).len();
        for method in ["rejection", "huber-law", "counting"] {
            let budget = forcing(method);
            assert_eq!(methods_run(&budget, |budget| samples(&puzzle, 7, 1, budget))[0], method);
            assert_uniform(samples(&puzzle, 7, 60 * outcomes, &budget).unwrap(), outcomes);
        }
    }
}

#[test]
fn sampling_falls_back_on_counting() {
    // A ring has two full placements, which rejection finds once in 2^99 attempts.
    let mut rng = Rng::new(4);
    let ring = shuffled(&board(100, 100, |row, column| (column + 100 - row) % 100 < 2), &mut rng);
    assert_uniform(ring.samples(1, &budget()).take(60).map(Result::unwrap), 2);
    let first = |threads| ring.samples(2, &budget().threads(threads)).take(9).collect::<Vec<_>>();
    assert_eq!(first(1), first(2));
}

#[test]
fn dense_boards_need_no_count_whatever_the_seed() {
    let mut rng = Rng::new(5);
    let puzzles = [
        random(60, 60, 50, &mut rng),
        random(60, 60, 50, &mut rng).with_k(57),
        random(40, 70, 30, &mut rng),
        // Without scaling, the bound of one large family is far too high.
        board(60, 60, |row, column| row != column && row.max(column) >= 28 && rng.percent(95)),
    ];
    for (puzzle, seed) in puzzles.iter().flat_map(|puzzle| (0..3).map(move |seed| (puzzle, seed))) {
        assert_eq!(
            methods_run(&budget(), |budget| samples(puzzle, seed, 20, budget)),
            ["huber-law"]
        );
    }
}

#[test]
fn sampling_keeps_to_its_limits() {
    let puzzle = random(40, 40, 50, &mut Rng::new(6));
    assert_right_or_stopped(&budget(), |budget| samples(&puzzle, 1, 5, budget));
}
