use std::collections::BTreeSet;

use super::super::connectivity::{components, cut_vertex};
use super::super::model::undirected;
use super::super::solve::searches;
use super::{RULES, blocks, board, brute_force, from_text, random_boards};
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::random::Rng;
use crate::engine::Step;
use crate::testing::{budget, forcing};
use crate::{Cell, GiftRule, Puzzle, Rooks};

#[test]
fn solving_and_listing_agree_with_brute_force() {
    for puzzle in random_boards(400, 7, 1) {
        let expected = brute_force(&puzzle);
        for budget in [budget(), forcing("backtrack")] {
            let answer = puzzle.solve(&budget).unwrap();
            assert_eq!(answer.solution().is_some(), !expected.is_empty(), "{puzzle:?}");
            assert!(answer.solution().is_none_or(|draw| expected.contains(draw)));
        }
        let mut listed = Vec::from_iter(puzzle.solutions(&budget()).map(Result::unwrap));
        listed.sort();
        assert_eq!(listed, expected);
    }
}

#[test]
fn every_search_alone_finds_a_draw_or_none() {
    let (meter, mut rng) = (&Meter::unlimited(), Rng::new(2));
    let mut refuted = 0;
    for rule in RULES.repeat(150) {
        let coins = BitGrid::from_fn(10, 10, |_, _| rng.percent(35));
        for block in blocks(&board(10, rule, |a, b| coins.get(a.min(b), a.max(b)))) {
            let puzzle = board(block.people(), rule, |a, b| block.gifts.get(a, b));
            let is_solvable = !puzzle.count(&forcing("subset")).unwrap().is_zero();
            refuted += usize::from(!is_solvable);
            for method in searches() {
                let work = if is_solvable || method.name != "patching" { 1 << 30 } else { 1 << 14 };
                match (method.plan)(&block, meter).unwrap()(work).unwrap() {
                    Step::Done(Some(draw)) => {
                        let gifts = draw.iter().enumerate().map(|(a, &b)| Cell::new(a, b));
                        puzzle.check(&gifts.collect()).unwrap();
                    }
                    Step::Done(None) => assert!(!is_solvable),
                    _ => assert!(!is_solvable && method.name == "patching", "{}", method.name),
                }
            }
        }
    }
    assert!(refuted > 0, "the reductions left no board without a draw");
}

#[test]
fn hundreds_of_people_are_solved() {
    let mut rng = Rng::new(3);
    for rule in RULES {
        let mut ring = Vec::from_iter(0..200);
        rng.shuffle(&mut ring);
        let boards = [
            board(200, rule, |a, b| a / 4 != b / 4),
            board(200, rule, |a, b| (a / 4).min(24) != (b / 4).min(24)),
            board(200, rule, |_, _| rng.percent(50)),
            board(200, rule, |a, b| (ring[a] + 1) % 200 == ring[b] || rng.percent(1)),
            board(144, rule, |a, b| {
                Cell::new(a / 12, a % 12).distance(Cell::new(b / 12, b % 12)) == 1
            }),
        ];
        for (index, puzzle) in boards.iter().enumerate() {
            // In the second, a family of 104 has too few others to give to.
            assert_eq!(puzzle.is_solvable(&budget()), Ok(index != 1));
        }
    }
}

#[test]
fn a_cut_vertex_is_found_where_there_is_one() {
    let mut rng = Rng::new(4);
    for _ in 0..500 {
        let nodes = rng.between(2, 8);
        let edges = undirected(&BitGrid::from_fn(nodes, nodes, |a, b| a != b && rng.percent(25)));
        let without =
            |cut| BitGrid::from_fn(nodes, nodes, |a, b| edges.get(a, b) && a != cut && b != cut);
        let cuts = Vec::from_iter((0..nodes).filter(|&cut| components(&without(cut)).len() > 2));
        if components(&edges).len() == 1 {
            let found = cut_vertex(&edges, &Meter::unlimited()).unwrap();
            assert!(found.map_or(cuts.is_empty(), |cut| cuts.contains(&cut)), "{edges:?}");
        }
    }
}

#[test]
fn a_no_speaks_of_people() {
    let reason = |rows: &[&str], rule| {
        let names = ["Ada", "Ben", "Cy", "Di", "Ed"].map(String::from)[..rows.len()].to_vec();
        let puzzle: Rooks =
            from_text(rows, rule).with_names(Some(names.clone()), Some(names)).unwrap();
        let reason = puzzle.solve(&budget()).unwrap().reason().unwrap().clone();
        format!("{}: {reason}", reason.kind())
    };
    let (chain, proviso) = (GiftRule::OneChain, "if everybody is to give and receive,");
    assert_eq!(
        reason(&["#..", "#.#", "##."], chain),
        "cover: Ada can give to nobody; a gift to oneself does not count"
    );
    assert_eq!(
        reason(&[".###", "#.##", "...#", "..#."], chain),
        "closed-group: Cy and Di can give only to each other, so no ring joins them to the others"
    );
    assert_eq!(
        reason(&[".##..", "#.#..", "##.##", "..#.#", "..##."], chain),
        "cut-person: only Cy links Ada and Ben to the others, and a ring passes each person once"
    );
    assert_eq!(
        reason(&[".#", "#."], GiftRule::NoMutual),
        format!("forced-cycle: {proviso} Ada and Ben must give to each other")
    );
}

#[test]
fn every_kind_of_reason_occurs() {
    let (mut rng, mut kinds) = (Rng::new(5), BTreeSet::new());
    for rule in RULES.repeat(1000) {
        let coins = BitGrid::from_fn(8, 8, |_, _| rng.percent(38));
        let puzzle = board(8, rule, |a, b| coins.get(a.min(b), a.max(b)) ^ rng.percent(4));
        if let Some(reason) = puzzle.solve(&budget()).unwrap().reason() {
            assert!(brute_force(&puzzle).is_empty());
            kinds.insert(reason.kind().to_owned());
        }
    }
    let expected = ["closed-group", "cover", "cut-person", "dead-end", "exhausted", "forced-cycle"];
    assert_eq!(Vec::from_iter(kinds), expected);
}
