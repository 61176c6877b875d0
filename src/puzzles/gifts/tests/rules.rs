use super::{RULES, board, brute_force, from_text, random_boards};
use crate::base::random::Rng;
use crate::formats::shares::ShareLine;
use crate::testing::budget;
use crate::{Case, Cell, GiftRule, Piece, Puzzle, Rooks, StopKind};

fn names(people: impl IntoIterator<Item = usize>) -> Option<Vec<String>> {
    Some(people.into_iter().map(|person| format!("P{person}")).collect())
}

#[test]
fn the_checker_accepts_exactly_the_draws() {
    for puzzle in random_boards(60, 6, 1) {
        let (draws, people) = (brute_force(&puzzle), puzzle.rows());
        let full = Rooks::from_fn(people, people, people, |_| true).unwrap();
        for mut gifts in full.solutions(&budget()).map(Result::unwrap) {
            let is_draw = draws.contains(&gifts);
            gifts.reverse();
            assert_eq!(puzzle.check(&gifts).is_ok(), is_draw);
        }
    }
}

#[test]
fn a_fault_names_the_people() {
    let fault = |rule, receivers: [usize; 4]| {
        let gifts = receivers.iter().enumerate().map(|(a, &b)| Cell::new(a, b)).collect();
        let reason = board(4, rule, |_, _| true).check(&gifts).unwrap_err();
        format!("{}: {reason}", reason.kind())
    };
    assert_eq!(fault(RULES[0], [1, 2, 0, 3]), "self-gift: person 4 gives to themselves");
    assert_eq!(fault(RULES[0], [2, 3, 0, 1]), "mutual: people 1 and 3 give to each other");
    assert_eq!(
        fault(RULES[1], [1, 0, 3, 2]),
        "short-ring: people 1 and 2 form a ring of their own"
    );
}

#[test]
fn rows_and_columns_are_paired_by_name() {
    let mut rng = Rng::new(2);
    for puzzle in random_boards(100, 6, 2) {
        let people = puzzle.rows();
        let mut person_in = Vec::from_iter(0..people);
        rng.shuffle(&mut person_in);
        let original = |cell: Cell| Cell::new(cell.row, person_in[cell.column]);
        let shuffled = board(people, puzzle.gift_rule().unwrap(), |a, b| {
            puzzle.is_usable(original(Cell::new(a, b)))
        });
        let shuffled = shuffled.with_names(names(0..people), names(person_in.clone())).unwrap();
        let draws =
            shuffled.solutions(&budget()).map(|draw| draw.unwrap().into_iter().map(original));
        let mut draws = Vec::from_iter(draws.map(Vec::from_iter));
        draws.sort();
        assert_eq!(draws, brute_force(&puzzle));
        let odds = puzzle.odds(&budget()).unwrap();
        for used in shuffled.odds(&budget()).unwrap().iter() {
            assert_eq!(used.share(), odds.share(original(used.cell())));
        }
    }
}

#[test]
fn a_placed_piece_is_a_fixed_gift() {
    let mut rng = Rng::new(3);
    for puzzle in random_boards(300, 7, 3) {
        let people = puzzle.rows();
        let mut placed = Vec::from_iter((0..people).map(|row| Cell::new(row, rng.below(people))));
        placed.retain(|&cell| puzzle.is_usable(cell) && rng.percent(30));
        let mut expected = brute_force(&puzzle);
        expected.retain(|draw| placed.iter().all(|cell| draw.contains(cell)));
        let puzzle = puzzle.with_placed(placed).unwrap();
        let mut listed = Vec::from_iter(puzzle.solutions(&budget()).map(Result::unwrap));
        listed.sort();
        assert_eq!(listed, expected);
        assert_eq!(puzzle.count(&budget()).unwrap(), expected.len() as u64);
        assert_eq!(puzzle.solve(&budget()).unwrap().solution().is_none(), expected.is_empty());
        assert_eq!(puzzle.samples(1, &budget()).next().is_none(), expected.is_empty());
    }
}

#[test]
fn unsuitable_boards_are_refused() {
    let full = |rows, columns, k| Rooks::from_fn(rows, columns, k, |_| true).unwrap();
    let refusal = |puzzle: Rooks| puzzle.with_gift_rule(RULES[1]).unwrap_err().to_string();
    assert!(refusal(full(3, 4, 3)).contains("square"));
    assert!(refusal(full(3, 3, 2)).contains("k must be 3"));
    assert!(refusal(full(3, 3, 3).with_piece(Piece::Queen)).contains("queens"));
    let odd = refusal(full(3, 3, 3).with_names(names(0..3), names(1..4)).unwrap());
    assert!(odd.contains("\"P0\" has only a row, and \"P3\" only a column"), "{odd}");

    let (plain, budget) = (board(4, GiftRule::NoMutual, |_, _| true), &budget());
    assert!(plain.clone().with_names(names(0..4), names(1..5)).is_err());
    let placed = |cells: &[(usize, usize)]| {
        plain.clone().with_placed(cells.iter().map(|&(a, b)| Cell::new(a, b))).unwrap()
    };
    for puzzle in [placed(&[]), placed(&[(0, 1)])] {
        assert_eq!(puzzle.count_all(budget).unwrap_err().kind(), StopKind::Unsupported);
        assert_eq!(puzzle.sizes(budget).unwrap_err().kind(), StopKind::Unsupported);
        for puzzle in [puzzle.clone().with_k(0), puzzle.with_piece(Piece::Queen)] {
            let stops = [
                puzzle.solve(budget).err(),
                puzzle.is_solvable(budget).err(),
                puzzle.count(budget).err(),
                puzzle.odds(budget).err(),
                puzzle.estimate_odds(0.1, 1, budget).err(),
                puzzle.solutions(budget).find_map(Result::err),
                puzzle.samples(1, budget).take(1).find_map(Result::err),
            ];
            assert_eq!(stops.map(|stop| stop.map(|s| s.kind())), [Some(StopKind::Unsupported); 7]);
            assert_eq!(puzzle.check(&Vec::new()).unwrap_err().kind(), "unsupported");
        }
    }
}

#[test]
fn shares_tell_rules_and_pairings_apart() {
    let rows = [".##", "#.#", "##."];
    let turned = from_text(&rows, RULES[1]).with_names(names(0..3), names([1, 2, 0])).unwrap();
    let boards = [
        Rooks::new(rows, 3).unwrap(),
        from_text(&rows, RULES[0]),
        from_text(&rows, RULES[1]),
        turned,
    ];
    let prints = boards.map(|board| ShareLine::fingerprint(&Case::Rooks(board)));
    assert_eq!(std::collections::BTreeSet::from(prints).len(), 4);
}
