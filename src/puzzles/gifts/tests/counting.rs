use dashu_int::UBig;

use super::super::count::{Goal, METHODS, method_names};
use super::super::model::Block;
use super::{RULES, blocks, board, brute_force, random_board, random_boards};
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::engine::{Planning, Question, Variant, names, verified_tally};
use crate::testing::{assert_right_or_stopped, budget, forcing};
use crate::{Cell, GiftRule, Puzzle, Rooks};

#[test]
fn every_method_counts_as_brute_force_does() {
    for puzzle in random_boards(300, 7, 1) {
        let expected = brute_force(&puzzle).len() as u64;
        for budget in method_names().into_iter().map(forcing).chain([budget()]) {
            assert_eq!(puzzle.count(&budget).unwrap(), expected, "{budget:?}\n{puzzle:?}");
        }
        let both = verified_tally(&puzzle, Question::Count, &budget()).unwrap();
        assert_eq!(both.mismatch(), None);
    }
}

#[test]
fn every_method_finds_the_uses_of_brute_force() {
    for puzzle in random_boards(200, 7, 2) {
        let (draws, people) = (brute_force(&puzzle), puzzle.rows());
        for method in names(METHODS) {
            let odds = puzzle.odds(&forcing(method)).unwrap();
            assert_eq!(*odds.count().unwrap(), draws.len() as u64);
            for cell in (0..people * people).map(|at| Cell::new(at / people, at % people)) {
                let expected = draws.iter().filter(|draw| draw[cell.row] == cell).count();
                let uses = odds.get(cell).map_or(Some(0), |used| used.count().unwrap().to_u128());
                assert_eq!(uses, Some(expected as u128), "{method} at {cell}\n{puzzle}");
            }
        }
    }
}

#[test]
fn every_method_ranks_each_draw_once() {
    let meter = &Meter::unlimited();
    let planning = Planning { meter, rival: f64::INFINITY, variant: Variant::Usual };
    for block in random_boards(100, 6, 3).flat_map(|puzzle| blocks(&puzzle)) {
        let puzzle = board(block.people(), block.rule, |a, b| block.gifts.get(a, b));
        let receivers = |draw: Vec<Cell>| Vec::from_iter(draw.iter().map(|gift| gift.column));
        let expected = Vec::from_iter(brute_force(&puzzle).into_iter().map(receivers));
        for method in METHODS {
            let (_, counter) = (method.plan)(&block, Goal::Ranks, planning).unwrap().unwrap();
            let mut ranking = counter.ranking(meter).unwrap();
            assert_eq!(ranking.count(), expected.len().into());
            let mut draws = Vec::from_iter(
                (0..expected.len()).map(|rank| ranking.unrank(rank.into()).unwrap()),
            );
            draws.sort();
            assert_eq!(draws, expected, "{}", method.name);
        }
    }
}

#[test]
fn the_methods_agree_beyond_brute_force() {
    let mut rng = Rng::new(4);
    for rule in RULES.repeat(6) {
        let family = Vec::from_iter((0..13).map(|_| rng.below(6)));
        let families = board(13, rule, |a, b| family[a] != family[b] && rng.percent(98));
        assert_eq!(families.count(&forcing("holes")), families.count(&forcing("subset")));
        let band = board(13, rule, |a, b| a.abs_diff(b) <= 4 && rng.percent(75));
        assert_eq!(band.odds(&forcing("frontier")), band.odds(&forcing("subset")));
        let sparse = board(26, rule, |a, b| (a + 1) % 26 == b || rng.percent(7));
        assert_eq!(sparse.odds(&forcing("frontier")), sparse.odds(&forcing("backtrack")));
        let any = random_board(11, rule, &mut rng);
        assert_eq!(verified_tally(&any, Question::Count, &budget()).unwrap().mismatch(), None);
    }
}

#[test]
fn large_families_have_their_known_counts() {
    let factorial = |last: usize| (1..=last).map(UBig::from).product::<UBig>();
    let count = |puzzle: Rooks| puzzle.count(&budget()).unwrap().0;
    assert_eq!(count(board(60, GiftRule::OneChain, |_, _| true)), factorial(59));
    let two_families = board(60, GiftRule::OneChain, |a, b| a % 2 != b % 2);
    assert_eq!(count(two_families), factorial(30) * factorial(29));
    // A permutation without short cycles: its last person joins a cycle, or makes one of three.
    let mut known = vec![UBig::ONE, UBig::ZERO, UBig::ZERO];
    (3..=60usize).for_each(|n| known.push((&known[n - 1] + &known[n - 3] * (n - 2)) * (n - 1)));
    assert_eq!(count(board(60, GiftRule::NoMutual, |_, _| true)), known[60]);
}

#[test]
fn wide_words_hold_what_narrow_ones_do() {
    let meter = &Meter::unlimited();
    for rule in RULES {
        let block = Block::whole(&board(10, rule, |a, b| (a * b + a) % 5 != 1), meter).unwrap();
        let [narrow, wide] = [false, true]
            .map(|is_wide| super::super::count::subset_counter(&block, is_wide, false).uses(meter));
        assert_eq!(narrow, wide);
    }
}

#[test]
fn counts_and_odds_are_right_or_stopped() {
    for rule in RULES {
        let puzzle = board(9, rule, |a, b| a / 3 != b / 3 && a + b != 7);
        for method in method_names() {
            assert_right_or_stopped(&forcing(method), |budget| {
                if method == "holes" {
                    return Ok((puzzle.count(budget)?, None));
                }
                let odds = puzzle.odds(budget)?;
                Ok((odds.count().unwrap().clone(), Some(odds)))
            });
        }
    }
}
