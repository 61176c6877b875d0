use std::collections::BTreeMap;

use super::*;
use crate::Odds;
use crate::base::vector::Portable;
use crate::puzzles::queens::count::row_uses::RowTallier;
use crate::puzzles::queens::uses::{SquareNumbers, SquareUses};

fn budgets() -> impl Iterator<Item = Budget> {
    METHODS.iter().map(|method| forcing(method.name)).chain([budget().threads(2)])
}

fn assert_matches_brute_force(board: &BitGrid, most: usize) {
    let placements = brute_force(board, most);
    for k in 0..=most {
        let (mut total, mut uses) = (0u64, BTreeMap::<Cell, UBig>::new());
        for placement in placements.iter().filter(|placement| placement.len() == k) {
            total += 1;
            placement.iter().for_each(|&cell| *uses.entry(cell).or_default() += 1u8);
        }
        let expected = Odds::from_counts((board.rows(), board.columns()), total.into(), uses);
        for budget in budgets() {
            assert_eq!(queens(board, k).odds(&budget).unwrap(), expected, "{board:?}, k = {k}");
        }
    }
}

#[test]
fn every_method_matches_brute_force() {
    let mut rng = Rng::new(1);
    (0..60).for_each(|_| assert_matches_brute_force(&small_board(&mut rng), 8));
    assert_matches_brute_force(&full(8, 8), 9);
}

#[test]
fn independent_parts_weigh_each_other() {
    let mut rng = Rng::new(2);
    for _ in 0..8 {
        // Patches that are too far apart, in every direction, for a line to join two.
        let is_patch = |row: usize, column: usize| column / 9 == row / 3 && column % 9 < 3;
        let board = BitGrid::from_fn(12, 36, |r, c| is_patch(r, c) && rng.percent(60));
        assert_matches_brute_force(&board, 9);
    }
}

/// These are cut into tasks, by symmetry where they have any.
#[test]
fn methods_and_kernels_agree_past_brute_force() {
    let (mut rng, meter) = (Rng::new(3), &Meter::unlimited());
    let cases = [
        (11, 11, 100, 11),
        (10, 12, 90, 9),
        (9, 9, 95, 5),
        (32, 20, 60, 3),
        (30, 64, 8, 4),
        (40, 4, 60, 4),
    ];
    for (rows, columns, percent, k) in cases {
        let usable = random_board(rows, columns, percent, &mut rng);
        let board = QueenBoard::new(&usable, meter).unwrap();
        let numbers = SquareNumbers::new(&board, meter).unwrap();
        let mut uses = SquareUses::new(&numbers, meter).unwrap();
        let tallier =
            RowTallier::<{ rows::fields_to_record(64) }>::new(board.shape, Sizes::only(k), meter);
        let lines = rows::orient(board.shape, &board.squares, true);
        let total = tallier.unwrap().tally_with(Portable, &lines, k, &mut uses).unwrap();
        assert_eq!(count(&usable, k, &budget()), Ok(total.into()));
        let uses = board.squares.iter().zip(uses.counts.iter());
        let uses = uses.map(|(square, &count)| (square.cell(), count.into()));
        let expected = Odds::from_counts((rows, columns), total.into(), uses);
        for budget in budgets() {
            assert_eq!(queens(&usable, k).odds(&budget).unwrap(), expected, "{usable:?}, k = {k}");
        }
    }
}

#[test]
fn every_method_is_right_or_stopped() {
    for method in METHODS {
        assert_right_or_stopped(&forcing(method.name), |budget| {
            queens(&full(8, 8), 7).odds(budget)
        });
    }
}
