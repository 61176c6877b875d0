use super::super::sample::{ESTIMATION, Splice, method_names};
use super::{RULES, blocks, board, brute_force, from_text};
use crate::base::grid::BitGrid;
use crate::base::number::magnitude::Magnitude;
use crate::base::random::Rng;
use crate::engine::Planner;
use crate::testing::{assert_uniform, budget, forcing};
use crate::{Cell, GiftRule, Puzzle, Rooks};

/// Uneven, with a family, with a forced gift, and in two groups that one chain must join.
fn small_boards(rule: GiftRule) -> [Rooks; 4] {
    [
        from_text(&[".#####", "#.#..#", "##.#..", "#.#.##", ".#.#.#", "###.#."], rule),
        board(6, rule, |a, b| a.min(b) < 3 && a + b != 1),
        board(6, rule, |a, b| a != 0 || b == 3),
        board(7, rule, |a, b| (a < 3) == (b < 3) || rule == RULES[1] && (a + b) % 4 == 0),
    ]
}

#[test]
fn every_sampler_is_uniform() {
    for puzzle in RULES.into_iter().flat_map(small_boards) {
        let outcomes = brute_force(&puzzle).len();
        for method in method_names() {
            let samples = puzzle.samples(1, &forcing(method)).take(40 * outcomes);
            assert_uniform(samples.map(Result::unwrap), outcomes);
        }
    }
}

#[test]
fn splicing_is_uniform_for_any_hubs() {
    let mut rng = Rng::new(2);
    let puzzle = &small_boards(GiftRule::OneChain)[0];
    let (block, outcomes) = (&blocks(puzzle)[0], brute_force(puzzle).len());
    for hubs in [vec![4], vec![1, 2], vec![0, 3, 5], vec![0, 1, 2, 3, 4, 5]] {
        let mut splice = Splice::new(block, hubs);
        let covers = Rooks::from_grid(splice.widened(), 6).samples(3, &budget());
        let rings = covers.filter_map(|cover| {
            (splice.apply(&cover.unwrap(), &mut rng) == 0).then(|| splice.draw.clone())
        });
        assert_uniform(rings.take(60 * outcomes), outcomes);
    }
}

#[test]
fn hubs_are_a_family_or_gain_more() {
    let gain = |puzzle: Rooks| Splice::candidates(&blocks(&puzzle)[0])[0].gain();
    assert_eq!(gain(board(100, GiftRule::OneChain, |a, b| a / 25 != b / 25)), 25.0);
    let excluding = |a: usize, b: usize| a / 25 != b / 25 && b != (a + 37) % 100;
    assert_eq!(gain(board(100, GiftRule::OneChain, excluding)), 25.0);
}

#[test]
fn the_total_times_the_mean_chance_is_the_count() {
    const ATTEMPTS: usize = 10_000;
    let (planner, mut rng) = (&Planner::unlimited(), Rng::new(4));
    let mut ticker = planner.ticker();
    for puzzle in RULES.into_iter().flat_map(small_boards) {
        for factor in ESTIMATION.factors.unwrap()(&puzzle, planner).unwrap().unwrap() {
            let count = Magnitude::from(&factor.count(planner).unwrap());
            for method in factor.proposals(planner).unwrap() {
                let (expected, mut attempt) =
                    ((count / method.plan.total()).to_f64(), method.plan.attempts());
                let chances =
                    (0..ATTEMPTS).map(|_| attempt(&mut rng, &mut ticker, &mut Vec::new()));
                let mean = chances.map(Result::unwrap).sum::<f64>() / ATTEMPTS as f64;
                let deviation = (expected * (1.0 - expected) / ATTEMPTS as f64).sqrt();
                assert!((mean - expected).abs() <= 5.0 * deviation, "{}: {mean}", method.name);
            }
        }
    }
}

#[test]
fn estimated_odds_bracket_the_exact_ones() {
    for rule in RULES {
        let puzzle = board(9, rule, |a, b| a / 3 != b / 3 && a + b != 7);
        let puzzle = puzzle.with_placed([Cell::new(0, 4)]).unwrap();
        let exact = puzzle.odds(&budget()).unwrap();
        let estimate = puzzle.estimate_odds(0.04, 1, &forcing("cycle-covers")).unwrap();
        assert!(estimate.exact().is_none());
        for used in exact.iter() {
            let found = estimate.get(used.cell()).unwrap();
            assert!((found.low..=found.high).contains(&used.share()), "{}", used.cell());
        }
    }
}

#[test]
fn hundreds_of_people_are_sampled() {
    let coins = {
        let mut rng = Rng::new(5);
        BitGrid::from_fn(120, 120, |_, _| rng.percent(70))
    };
    for rule in RULES {
        let boards = [
            board(200, rule, |a, b| a / 4 != b / 4),
            board(200, rule, |a, b| a / 50 != b / 50),
            board(120, rule, |a, b| coins.get(a, b)),
            board(200, rule, |a, b| a.abs_diff(b) <= 3),
        ];
        for puzzle in boards {
            let samples = Vec::from_iter(puzzle.samples(1, &budget()).take(2).map(Result::unwrap));
            assert_ne!(samples[0], samples[1]);
        }
    }
}

#[test]
fn a_board_without_a_draw_has_no_samples() {
    // Petersen's graph has cycle covers but no ring, which no reduction shows.
    let pairs = Vec::from_iter((0..32u32).filter(|pair| pair.count_ones() == 2));
    let petersen = board(10, GiftRule::OneChain, |a, b| pairs[a] & pairs[b] == 0);
    for method in method_names() {
        assert!(petersen.samples(1, &forcing(method)).next().is_none());
    }
}
