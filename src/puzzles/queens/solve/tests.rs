//! The complete searches against plain backtracking, at the k where YES turns into NO.

use super::branch_and_bound::BranchAndBound;
use super::masks::{MaskSearch, mask_bits};
use super::subtrees::shredded;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::number::sizes::Sizes;
use crate::base::random::Rng;
use crate::base::vector::on_every_instruction_set;
use crate::puzzles::queens::incidence::Incidence;
use crate::puzzles::queens::model::{QueenBoard, Square};
use crate::puzzles::queens::search::QueenSearch;
use crate::testing::{assert_right_or_stopped, budget, forcing};
use crate::{Piece, Puzzle, Rooks};

fn queens(usable: &BitGrid, k: usize) -> Rooks {
    Rooks::from_grid(usable.clone(), k).with_piece(Piece::Queen)
}

/// About `tenths / 10` usable cells in a row.
fn scattered(rows: usize, columns: usize, tenths: usize, rng: &mut Rng) -> BitGrid {
    BitGrid::from_fn(rows, columns, |_, _| rng.below(10 * columns) < tenths)
}

fn fits(usable: &BitGrid, k: usize, meter: &Meter) -> bool {
    let board = QueenBoard::new(usable, meter).unwrap();
    let mut search = QueenSearch::new(board, Sizes::only(k), meter).unwrap();
    while search.queens().len() < k && search.step().unwrap() {}
    search.queens().len() == k
}

fn is_placement(queens: &[Square], usable: &BitGrid, k: usize) -> bool {
    let is_sound = |(index, queen): (usize, &Square)| {
        usable.get(queen.row as usize, queen.column as usize)
            && queens[..index].iter().all(|&other| !queen.attacks(other))
    };
    queens.len() == k && queens.iter().enumerate().all(is_sound)
}

#[test]
fn split_searches_agree_with_backtracking() {
    let (mut rng, meter) = (Rng::new(1), &Meter::unlimited());
    let mut refuted_by_masks = 0;
    for _ in 0..150 {
        let (rows, columns) = (rng.between(6, 16), rng.between(6, 16));
        let usable = scattered(rows, columns, rng.between(10, 55), &mut rng);
        let board = Incidence::new(QueenBoard::new(&usable, meter).unwrap(), meter).unwrap();
        let most = (1..).take_while(|&k| fits(&usable, k, meter)).count();
        for k in [most / 2, most, most + 1] {
            let check = |found: Option<Vec<Square>>| {
                assert_eq!(found.is_some(), k <= most, "{usable:?}, k = {k}");
                assert!(found.is_none_or(|queens| is_placement(&queens, &usable, k)));
            };
            check(shredded(BranchAndBound::new(&board, k, meter).unwrap(), meter));
            if mask_bits(&board, k).is_some_and(|bits| bits <= 16) {
                refuted_by_masks += usize::from(k > most);
                on_every_instruction_set(|| {
                    check(shredded(MaskSearch::<u16>::new(&board, k, meter).unwrap(), meter));
                });
                check(shredded(MaskSearch::<u32>::new(&board, k, meter).unwrap(), meter));
                check(shredded(MaskSearch::<u64>::new(&board, k, meter).unwrap(), meter));
            }
        }
    }
    assert!(refuted_by_masks > 50, "{refuted_by_masks}");
}

#[test]
fn lines_of_every_length_fit_their_masks() {
    for columns in 1..70 {
        let usable = BitGrid::from_fn(3, columns, |_, _| true);
        for k in 1..=3 {
            let expected = fits(&usable, k, &Meter::unlimited());
            assert_eq!(queens(&usable, k).is_solvable(&forcing("queen-masks")), Ok(expected));
        }
    }
}

/// Backtracking cannot refute this. The limit of (2n + 1) / 3 is that of the relaxation.
#[test]
fn the_relaxation_settles_a_triangle() {
    let n = 45;
    let (usable, most) = (BitGrid::from_fn(n, n, |row, column| column <= row), (2 * n + 1) / 3);
    assert_eq!(queens(&usable, most).is_solvable(&budget()), Ok(true));
    assert_eq!(queens(&usable, most + 1).is_solvable(&budget()), Ok(false));
}

/// The board has many placements, and takes long enough to be split.
#[test]
fn threads_change_no_placement() {
    let puzzle = queens(&scattered(64, 64, 85, &mut Rng::new(2)), 64);
    let solve = |threads| puzzle.solve(&forcing("queen-masks").threads(threads)).unwrap();
    let alone = solve(1);
    assert!(alone.solution().is_some());
    assert_eq!(solve(3).solution(), alone.solution());
}

#[test]
fn stops_anywhere() {
    let puzzle = queens(&scattered(20, 20, 65, &mut Rng::new(3)), 20);
    for method in super::METHODS {
        assert_right_or_stopped(&forcing(method.name), |budget| puzzle.is_solvable(budget));
    }
}
