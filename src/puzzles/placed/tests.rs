//! Placed pieces and solvable sizes, against the list of all placements.

use std::collections::BTreeSet;

use crate::base::random::Rng;
use crate::engine::Question;
use crate::formats::shares::ShareLine;
use crate::testing::{assert_right_or_stopped, assert_uniform, budget, merged_shares};
use crate::{Answer, Case, Cell, Counts, GiftRule, Piece, Puzzle, Rooks};

fn cells(board: &Rooks) -> impl Iterator<Item = Cell> {
    let in_row = |row| board.usable.ones_in_row(row).map(move |column| Cell::new(row, column));
    (0..board.rows()).flat_map(in_row)
}

/// Every placement of any size that holds the placed pieces, sorted.
fn brute_force(board: &Rooks) -> Vec<Vec<Cell>> {
    let attack = |a: Cell, b: Cell| {
        let (down, across) = (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
        down == 0 || across == 0 || board.piece == Piece::Queen && down == across
    };
    let mut all: Vec<Vec<Cell>> = vec![Vec::new()];
    for cell in cells(board) {
        let fitting = all.iter().filter(|pieces| pieces.iter().all(|&other| !attack(cell, other)));
        let longer: Vec<_> = fitting.map(|pieces| [&pieces[..], &[cell]].concat()).collect();
        all.extend(longer);
    }
    all.retain(|pieces| board.placed.iter().all(|cell| pieces.contains(cell)));
    all.sort();
    all
}

fn with_some_placed(board: Rooks, rng: &mut Rng) -> Rooks {
    let usable: Vec<Cell> = cells(&board).collect();
    let amount = rng.below(4).min(usable.len());
    let placed: BTreeSet<Cell> = (0..amount).map(|_| usable[rng.below(usable.len())]).collect();
    board.with_placed(placed).unwrap()
}

fn assert_solutions(board: &Rooks, expected: &[Vec<Cell>]) -> Option<String> {
    let (budget, total) = (budget(), expected.len() as u64);
    assert_eq!(board.is_solvable(&budget), Ok(total > 0), "{board}");
    assert_eq!(board.count(&budget.clone().verifying()).unwrap(), total, "{board}");
    assert_eq!(merged_shares(board, Question::Count, 2).get(0), total, "{board}");
    let mut listed: Vec<_> = board.solutions(&budget).map(Result::unwrap).collect();
    listed.sort();
    assert_eq!(listed, expected, "{board}");
    assert_eq!(board.samples(1, &budget).take(3).flatten().count(), 3 * usize::from(total > 0));
    let odds = board.odds(&budget).unwrap();
    for cell in cells(board) {
        let uses = expected.iter().filter(|pieces| pieces.contains(&cell)).count() as u128;
        let found = odds.get(cell).and_then(|used| used.count()?.to_u128());
        assert_eq!(found, Some(uses).filter(|&uses| uses > 0), "{board}{cell}");
    }
    match board.solve(&budget).unwrap() {
        Answer::Yes(pieces) => {
            assert!(expected.contains(&pieces), "{board}");
            None
        }
        Answer::No(reason) => {
            assert_eq!(total, 0, "{board}{reason}");
            Some(reason.kind().to_owned())
        }
    }
}

#[test]
fn every_question_agrees_with_brute_force() {
    let (mut rng, mut kinds) = (Rng::new(1), BTreeSet::new());
    for round in 0..250 {
        let (rows, columns, k) = (rng.between(1, 6), rng.between(1, 6), rng.below(6));
        let board = Rooks::from_fn(rows, columns, k, |_| rng.percent(70)).unwrap();
        let board = board.with_piece([Piece::Rook, Piece::Queen][round % 2]);
        let board = with_some_placed(board, &mut rng);
        let mut all = brute_force(&board);
        let of_size = |k| (k, all.iter().filter(|pieces| pieces.len() == k).count().into());
        let counts = Counts::from_terms((0..=6).map(of_size));
        assert_eq!(board.count_all(&budget()).unwrap(), counts, "{board}");
        assert_eq!(board.count_total(&budget()).unwrap(), counts.total(), "{board}");
        assert_eq!(merged_shares(&board, Question::All, 2), counts, "{board}");
        let sizes: Vec<usize> = counts.iter().map(|(k, _)| k).collect();
        assert_eq!(board.sizes(&budget()).unwrap().sizes(), sizes, "{board}");
        let most = sizes.last().copied().unwrap_or(board.placed.len());
        assert_eq!(board.most_pieces(&budget()), Ok(most), "{board}");
        all.retain(|pieces| pieces.len() == k);
        kinds.extend(assert_solutions(&board, &all));
    }
    assert!(["attack", "too-many-placed", "cover"].iter().all(|&kind| kinds.contains(kind)));
}

#[test]
fn placed_gifts_keep_the_rule() {
    let mut rng = Rng::new(2);
    for round in 0..60 {
        let people = rng.between(3, 6);
        let board = Rooks::from_fn(people, people, people, |_| rng.percent(90)).unwrap();
        let rule = [GiftRule::NoMutual, GiftRule::OneChain][round % 2];
        let board = board.with_gift_rule(rule).unwrap();
        let mut draws: Vec<_> = board.solutions(&budget()).map(Result::unwrap).collect();
        let board = with_some_placed(board, &mut rng);
        draws.retain(|gifts| board.placed.iter().all(|cell| gifts.contains(cell)));
        draws.sort();
        assert_solutions(&board, &draws);
    }
}

#[test]
fn shares_of_a_count_that_splits_count_the_placed_pieces() {
    let mut rng = Rng::new(3);
    for (side, piece) in [(15, Piece::Rook), (10, Piece::Queen)] {
        let board = Rooks::from_fn(side, side, side, |cell| cell.row == 2 || rng.percent(70));
        let board = board.unwrap().with_piece(piece).with_placed([Cell::new(2, 3)]).unwrap();
        assert_eq!(merged_shares(&board, Question::All, 3), board.count_all(&budget()).unwrap());
    }
}

#[test]
fn samples_are_uniform_over_the_completions() {
    let board = Rooks::from_fn(4, 5, 3, |_| true).unwrap().with_placed([Cell::new(1, 2)]).unwrap();
    assert_uniform(board.samples(1, &budget()).take(1500).map(Result::unwrap), 36);
}

#[test]
fn a_reason_speaks_of_the_whole_board() {
    let names = |names: [&str; 3]| Some(names.map(str::to_owned).to_vec());
    let board = Rooks::new(["##.", "###", "#.."], 3).unwrap();
    let board = board.with_names(names(["Ada", "Ben", "Cy"]), names(["a", "b", "c"])).unwrap();
    let answer = board.with_placed([Cell::new(0, 0)]).unwrap().solve(&budget()).unwrap();
    let message = answer.reason().unwrap().message();
    assert!(message.contains("1 placed piece") && message.contains("row Cy"), "{message}");
}

#[test]
fn the_checker_and_the_fingerprint_see_placed_pieces() {
    let (open, corner, beside) =
        (Rooks::new(["##."], 1).unwrap(), Cell::new(0, 0), Cell::new(0, 1));
    let [one, other] = [corner, beside].map(|cell| open.clone().with_placed([cell]).unwrap());
    assert_eq!(one.check(&vec![corner]), Ok(()));
    assert_eq!(one.check(&vec![beside]).unwrap_err().kind(), "missing-placed");
    for cells in [vec![corner, corner], vec![Cell::new(0, 2)], vec![Cell::new(usize::MAX, 64)]] {
        assert!(open.clone().with_placed(cells).is_err());
    }
    let fingerprints = [open, one, other].map(|board| ShareLine::fingerprint(&Case::Rooks(board)));
    assert_eq!(BTreeSet::from(fingerprints).len(), 3);
}

#[test]
fn a_limit_brackets_the_most_queens() {
    let mut rng = Rng::new(4);
    let board = Rooks::from_fn(16, 16, 0, |_| rng.percent(25)).unwrap().with_piece(Piece::Queen);
    let most = board.most_pieces(&budget()).unwrap();
    assert_right_or_stopped(&budget(), |budget| {
        let found = board.sizes(budget)?;
        assert!(found.sizes().last() <= Some(&most));
        assert!(found.sizes().contains(&most) || found.undecided().contains(&most));
        found.stop().cloned().map_or(Ok(found), Err)
    });
}
