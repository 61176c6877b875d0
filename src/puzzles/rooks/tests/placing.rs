//! Solving, checking and listing.

use super::*;
use crate::testing::{budget, forcing};
use crate::{Answer, Evidence, Piece, Puzzle, Reason};

fn lines(reason: &Reason, name: &str) -> Vec<usize> {
    let Some(Evidence::Numbers(lines)) = reason.get(name) else { panic!("no {name} in {reason}") };
    lines.iter().map(|&line| line as usize).collect()
}

/// Whether there is a solution, with either answer proved by its evidence.
fn is_solved(puzzle: &Rooks) -> bool {
    let Answer::No(reason) = puzzle.solve(&budget()).unwrap() else { return true };
    let (rows, columns) = (lines(&reason, "rows"), lines(&reason, "columns"));
    assert!(rows.len() + columns.len() < puzzle.k);
    for row in (0..puzzle.rows()).filter(|row| !rows.contains(row)) {
        assert!(puzzle.usable.ones_in_row(row).all(|column| columns.contains(&column)));
    }
    false
}

#[test]
fn solving_and_listing_match_brute_force() {
    let mut rng = Rng::new(1);
    for _ in 0..3000 {
        let puzzle = structured(rng.below(8), rng.below(8), &mut rng).with_k(rng.below(8));
        let expected = brute_force(&puzzle);
        assert_eq!(is_solved(&puzzle), !expected.is_empty(), "on\n{puzzle}");
        assert_eq!(puzzle.is_solvable(&budget()), Ok(!expected.is_empty()));
        assert_eq!(
            puzzle.samples(1, &budget()).take(2).flatten().count(),
            2 * expected.len().min(1)
        );
        let listed: Result<Vec<_>, _> = puzzle.solutions(&budget()).collect();
        assert_eq!(listed, Ok(expected), "on\n{puzzle}");
    }
}

#[test]
fn boards_of_several_words_are_solved_and_listed() {
    let mut rng = Rng::new(2);
    for _ in 0..40 {
        let puzzle = random(rng.between(60, 200), rng.between(60, 200), 1, &mut rng);
        let too_many = (0..).find(|&k| !is_solved(&puzzle.clone().with_k(k))).unwrap();
        let puzzle = puzzle.with_k(too_many - 1);
        let listed: Vec<_> = puzzle.solutions(&budget()).take(200).map(Result::unwrap).collect();
        assert!(listed.is_sorted_by(|a, b| a < b));
        let count = puzzle.count(&budget()).unwrap().to_u128();
        assert_eq!(listed.len() as u128, count.map_or(200, |count| count.min(200)));
    }
}

#[test]
fn listing_does_not_wander_into_dead_ends() {
    // Backtracking meets 2^299 dead ends here.
    let triangle = board(300, 300, |row, column| row + column < 300);
    assert_eq!(triangle.solutions(&budget()).flatten().count(), 1);
}

#[test]
fn a_no_names_the_covering_lines() {
    let puzzle = Rooks::new(["####", "#...", "#...", "#..."], 3).unwrap();
    assert_eq!(
        puzzle.solve(&budget()).unwrap().reason().unwrap().message(),
        "every usable cell lies in row 1 or in column 1; a row or column holds one piece at most, \
         so there is no room for more than 2 pieces, and k is 3"
    );
}

#[test]
fn the_checker_names_the_first_broken_rule() {
    let rooks = board(70, 70, |row, column| (row, column) != (1, 1)).with_k(2);
    let queens = rooks.clone().with_piece(Piece::Queen);
    let fault = |puzzle: &Rooks, cells: &[(usize, usize)]| {
        let cells = cells.iter().map(|&(row, column)| Cell::new(row, column)).collect();
        puzzle.check(&cells).err().map(|reason| reason.kind().to_owned())
    };
    let cases: [(&Rooks, &[(usize, usize)], _); 11] = [
        (&rooks, &[(0, 0), (64, 64)], None),
        (&rooks, &[(5, 0), (2, 3)], None),
        (&queens, &[(0, 0), (66, 2)], None),
        (&rooks, &[(0, 0)], Some("wrong-number")),
        (&rooks, &[(0, 0), (1, 1)], Some("unusable-cell")),
        (&rooks, &[(0, 0), (usize::MAX, 1)], Some("off-board")),
        (&rooks, &[(0, 0), (0, 0)], Some("attack")),
        (&rooks, &[(3, 0), (3, 69)], Some("attack")),
        (&rooks, &[(0, 65), (9, 65)], Some("attack")),
        (&queens, &[(0, 0), (64, 64)], Some("attack")),
        (&queens, &[(5, 0), (2, 3)], Some("attack")),
    ];
    for (puzzle, cells, expected) in cases {
        assert_eq!(fault(puzzle, cells).as_deref(), expected, "{cells:?}");
    }

    let small = Rooks::new(["##.", "###", ".##"], 2).unwrap();
    let cells =
        || [0, 1, 2, 3, 64, 65].into_iter().flat_map(|c| (0..4).map(move |r| Cell::new(r, c)));
    let valid = brute_force(&small);
    for (first, second) in cells().flat_map(|first| cells().map(move |second| (first, second))) {
        let is_valid = valid.contains(&vec![first.min(second), first.max(second)]);
        assert_eq!(small.check(&vec![first, second]).is_ok(), is_valid, "{first}; {second}");
    }
}

#[test]
fn a_method_that_does_not_serve_the_verb_is_refused() {
    let puzzle = board(4, 4, |_, _| true);
    assert!(puzzle.count(&forcing("rejection")).unwrap_err().to_string().contains("only sample"));
    assert!(puzzle.solve(&forcing("subset")).unwrap_err().to_string().contains("count and sample"));
    assert!(puzzle.count(&forcing("queen-rows")).is_err());
}
