use super::bound::LowerBound;
use super::inventory::Inventory;
use super::{Repair, repair_so_far};
use crate::base::budget::with_observer;
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::{Kind, RIGHT};
use crate::puzzles::jigsaw::solve::local::tests::{CUTS, Cut, distance, lay};
use crate::testing::{CancelAfter, assert_right_or_stopped, budget};
use crate::{Jigsaw, Puzzle};

/// A cut board in which `foreign` pieces were exchanged, most for others of the same region.
fn spoiled(cut: Cut, size: (usize, usize), foreign: usize, turn: bool, rng: &mut Rng) -> Jigsaw {
    let mut kinds = cut.board(size.0, size.1, rng);
    rng.shuffle(&mut kinds);
    for kind in kinds.iter_mut().take(foreign) {
        let flats = if rng.percent(80) { kind.flats() } else { rng.below(16) as u8 };
        *kind = Kind::new(flats, rng.below(16) as u8);
    }
    let turned = |kind: &Kind| kind.shape().turned(if turn { rng.below(4) as u8 } else { 0 });
    let pieces = kinds.iter().map(turned).collect();
    Jigsaw { rows: size.0, columns: size.1, pieces, turning: turn }
}

/// A repair, checked through the public interface alone.
fn checked_repair(jigsaw: &Jigsaw) -> Repair {
    let repair = jigsaw.repair(&budget()).unwrap();
    let mut pieces: Vec<String> = jigsaw.pieces().collect();
    for (piece, new) in repair.replacements() {
        assert_ne!(pieces[piece], new);
        pieces[piece] = new;
    }
    let repaired = Jigsaw::new(jigsaw.rows(), jigsaw.columns(), pieces).unwrap();
    assert_eq!(&repaired.with_turning(jigsaw.is_turning()), repair.jigsaw());
    assert_eq!(repair.jigsaw().check(repair.assembly()), Ok(()));
    repair
}

/// By laying every board.
fn fewest_by_brute_force(heap: &Heap) -> usize {
    let joints = 2 * heap.cells() - heap.rows - heap.cols;
    let board = |mut bits: u32| {
        let mut next = |is_joint: bool| {
            let bit = bits as u8 & 1;
            bits >>= u32::from(is_joint);
            bit
        };
        lay(heap.rows, heap.cols, |row, col, _, _| {
            (next(col + 1 < heap.cols), next(row + 1 < heap.rows))
        })
    };
    (0..1 << joints).map(|bits| distance(heap, &board(bits))).min().unwrap() as usize
}

#[test]
fn agrees_with_brute_force() {
    let mut rng = Rng::new(1);
    let sizes = [(1, 1), (1, 2), (1, 8), (6, 1), (2, 2), (2, 3), (4, 2), (3, 3)];
    for round in 0..400 {
        let (size, foreign) = (sizes[round % sizes.len()], rng.below(7));
        let jigsaw = spoiled(Cut::Coins(50), size, foreign, rng.percent(40), &mut rng);
        let fewest = fewest_by_brute_force(&Heap::of(&jigsaw));
        let repair = checked_repair(&jigsaw);
        assert!(repair.lower_bound() <= fewest, "{jigsaw}");
        assert_eq!(repair.replacements().len(), fewest, "{jigsaw}");
        assert!(repair.is_least() || fewest > 2, "{jigsaw}");
    }
}

#[test]
fn one_or_two_pieces_are_proved_least_on_a_judges_board() {
    let mut rng = Rng::new(2);
    for round in 0..280 {
        let (size, foreign) = ((rng.between(3, 6), rng.between(3, 6)), rng.between(1, 2));
        let jigsaw = spoiled(CUTS[round % CUTS.len()], size, foreign, rng.percent(30), &mut rng);
        let repair = checked_repair(&jigsaw);
        assert!(repair.is_least() && repair.replacements().len() <= foreign, "{jigsaw}");
        assert_eq!(jigsaw.is_solvable(&budget()), Ok(repair.replacements().len() == 0));
    }
}

#[test]
fn the_bound_never_exceeds_the_pieces_that_were_exchanged() {
    let mut rng = Rng::new(3);
    for round in 0..1000 {
        let (size, foreign) = ((rng.between(1, 12), rng.between(1, 12)), rng.below(10));
        let jigsaw = spoiled(CUTS[round % CUTS.len()], size, foreign, rng.percent(40), &mut rng);
        assert!(
            LowerBound::of(&Inventory::of(&Heap::of(&jigsaw))).fewest() as usize <= foreign,
            "{jigsaw}"
        );
    }
}

#[test]
fn a_heap_of_one_shape_is_repaired_to_its_bound() {
    let jigsaw = Jigsaw::new(12, 12, ["OOOO"; 144]).unwrap();
    for jigsaw in [jigsaw.clone(), jigsaw.with_turning(true)] {
        // Like squares of one colour on a chessboard, half of the inside can stay.
        let repair = checked_repair(&jigsaw);
        assert_eq!(repair.replacements().len(), 144 - 50);
        assert!(repair.lower_bound() > 44);
    }
}

#[test]
fn large_boards_need_no_more_than_was_exchanged() {
    let mut rng = Rng::new(4);
    for cut in CUTS {
        let jigsaw = spoiled(cut, (14, 16), 2, false, &mut rng);
        assert!(checked_repair(&jigsaw).replacements().len() <= 2, "{cut:?}");
    }
    for turn in [false, true] {
        let repair = checked_repair(&spoiled(Cut::Coins(50), (80, 80), 40, turn, &mut rng));
        assert!(repair.is_least() && (1..=40).contains(&repair.replacements().len()));
    }
}

#[test]
fn a_stop_never_changes_the_repair() {
    let jigsaw = spoiled(Cut::Sparse, (8, 8), 6, false, &mut Rng::new(5));
    assert_right_or_stopped(&budget(), |budget| jigsaw.repair(budget));
}

#[test]
fn a_cancellation_at_any_poll_leaves_a_valid_repair_and_a_true_bound() {
    let mut rng = Rng::new(6);
    for (cut, side) in CUTS.into_iter().zip([6, 20].into_iter().cycle()) {
        let jigsaw = spoiled(cut, (side, side), 3 * side, false, &mut rng);
        let whole = checked_repair(&jigsaw);
        for polls in [0, 1, 2, 3, 5, 8, 13, 21, 34] {
            let budget = with_observer(budget(), CancelAfter::polls(polls));
            let (repair, stop) = repair_so_far(&jigsaw, &budget).unwrap();
            assert_eq!(repair.jigsaw().check(repair.assembly()), Ok(()));
            assert!(repair.lower_bound() <= whole.replacements().len());
            assert!(stop.is_some() || repair == whole);
        }
    }
}

#[test]
fn the_bound_knows_that_a_piece_lies_in_one_region() {
    // Each fault is half of what one replacement can mend, but no piece mends two of them.
    let mut kinds = lay(8, 8, |_, _, _, _| (0, 0));
    for place in [3, 8 * 3 + 3, 8 * 7 + 3] {
        kinds[place] = Kind::new(kinds[place].flats(), 1 << RIGHT);
    }
    let mut heap = Heap::empty(8, 8, false);
    kinds.into_iter().for_each(|kind| heap.add(kind));
    assert_eq!(LowerBound::of(&Inventory::of(&heap)).fewest(), 3);
}
