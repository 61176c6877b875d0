//! Sampling from the tables of the counting methods.

use super::*;
use crate::Puzzle;
use crate::testing::{assert_right_or_stopped, assert_uniform, forcing};

fn samples(puzzle: &Rooks, count: usize, budget: &Budget) -> Result<Vec<Vec<Cell>>, Stop> {
    puzzle.samples(7, budget).take(count).collect()
}

#[test]
fn walks_are_uniform() {
    let square = ["##...", "####.", "##.##", "#####", "..###"];
    let uneven = ["#....#", "######", "##...#", "......", "#..#.#"];
    let cases = [(&square, 5), (&square, 2), (&uneven, 4), (&uneven, 3)];
    for (index, (rows, k)) in cases.into_iter().enumerate() {
        let puzzle = Rooks::new(rows, k).unwrap();
        let outcomes = brute_force(&puzzle).len();
        for method in &["frontier-full", "frontier", "subset", "twins"][index.min(1)..] {
            let run = methods_run(&forcing(method), |budget| {
                assert_uniform(samples(&puzzle, 40 * outcomes, budget)?, outcomes);
                Ok(())
            });
            assert_eq!(run, [*method]);
        }
    }
}

#[test]
fn a_long_band_is_drawn_by_walks_with_its_odds() {
    let puzzle = band(120, 2, &mut Rng::new(1)).with_k(100);
    let (odds, mut seen) = (puzzle.odds(&forcing("frontier")).unwrap(), BTreeMap::new());
    for cell in samples(&puzzle, 400, &forcing("frontier")).unwrap().into_iter().flatten() {
        *seen.entry(cell).or_insert(0.0) += 1.0;
    }
    for used in odds.iter() {
        let (expected, seen) = (400.0 * used.share(), seen.get(&used.cell()).unwrap_or(&0.0));
        assert!((seen - expected).abs() < 5.0 * expected.sqrt(), "at {:?}", used.cell());
    }
}

#[test]
fn checkpoints_change_no_sample() {
    let mut rng = Rng::new(2);
    let cases =
        [("frontier", band(60, 4, &mut rng).with_k(35)), ("subset", random(60, 10, 50, &mut rng))];
    for (method, puzzle) in cases {
        let (ample, short) = (forcing(method), forcing(method).memory_limit(400_000));
        for (budget, keeps_all) in [(&ample, true), (&short, false)] {
            let lines = explanations(budget, |budget| samples(&puzzle, 1, budget));
            assert_eq!(lines.iter().any(|line| line.ends_with("keeping every layer")), keeps_all);
        }
        assert_eq!(samples(&puzzle, 150, &short).unwrap(), samples(&puzzle, 150, &ample).unwrap());
    }
}

#[test]
fn walks_are_right_or_stopped() {
    let puzzle = band(30, 3, &mut Rng::new(3));
    for method in ["frontier", "frontier-full"] {
        assert_right_or_stopped(&forcing(method), |budget| samples(&puzzle, 5, budget));
    }
}
