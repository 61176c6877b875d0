//! Every verb and method against brute force, and the methods against each other beyond its reach.

use dashu_int::UBig;

use super::*;
use crate::engine::{Planner, Question, Verb, verified_tally};
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::solve::decide::{Decision, decide_within};
use crate::testing::{assert_uniform, budget, forcing};
use crate::{Budget, Puzzle};

fn complete_methods(verb: Verb) -> impl Iterator<Item = Budget> {
    crate::puzzles::jigsaw::methods(verb)
        .into_iter()
        .filter(|&name| name != "local")
        .map(forcing)
        .chain([budget()])
}

#[test]
fn every_verb_agrees_with_brute_force() {
    let mut exhausted = 0;
    for jigsaw in small_heaps(1, 2000) {
        let expected = brute_force(&jigsaw);
        let case = format!("turning: {}\n{jigsaw}", jigsaw.turning);
        let pictured = |assembly: Result<_, _>| picture(&jigsaw, &assembly.unwrap());
        for budget in complete_methods(Verb::Solve) {
            assert_eq!(jigsaw.is_solvable(&budget), Ok(!expected.is_empty()), "{case}");
            match jigsaw.solve(&budget).unwrap().solution() {
                Some(assembly) => assert!(expected.contains(&picture(&jigsaw, assembly)), "{case}"),
                None => assert!(expected.is_empty(), "{case}"),
            }
            let mut listed: Vec<_> = jigsaw.solutions(&budget).map(pictured).collect();
            listed.sort();
            assert!(listed.iter().eq(&expected), "{case}");
        }
        for budget in complete_methods(Verb::Count) {
            assert_eq!(jigsaw.count(&budget).unwrap(), expected.len() as u64, "{case}");
            let samples: Vec<_> = jigsaw.samples(7, &budget).take(3).map(pictured).collect();
            assert_eq!(samples.is_empty(), expected.is_empty(), "{case}");
            assert!(samples.iter().all(|sample| expected.contains(sample)), "{case}");
        }
        let answer = jigsaw.solve(&budget()).unwrap();
        exhausted +=
            usize::from(answer.reason().is_some_and(|reason| reason.kind() == "exhausted"));
    }
    assert!(exhausted >= 20, "only {exhausted} heaps needed a search to say NO");
}

#[test]
fn a_method_that_does_not_serve_the_verb_is_refused() {
    let jigsaw = jigsaw(2, 2, "FOOF OFFI FFII IOFF");
    let stops = [
        jigsaw.count(&forcing("local")).unwrap_err(),
        jigsaw.samples(1, &forcing("local")).next().unwrap().unwrap_err(),
        jigsaw.solve(&forcing("blocks")).unwrap_err(),
        jigsaw.solutions(&forcing("blocks")).next().unwrap().unwrap_err(),
    ];
    assert_eq!(stops.map(|stop| stop.kind()), [crate::StopKind::Unsupported; 4]);
}

#[test]
fn counting_methods_agree_on_larger_boards() {
    let mut rng = Rng::new(2);
    for _ in 0..25 {
        let jigsaw = any_heap(rng.between(4, 6), rng.between(5, 7), false, &mut rng);
        let [inner, rows, blocks] =
            ["inner", "rows", "blocks"].map(|name| jigsaw.count(&forcing(name)).unwrap());
        assert!(inner == rows && inner == blocks, "{inner}, {rows}, {blocks} for {jigsaw}");
        assert_eq!(jigsaw.is_solvable(&budget()), Ok(!inner.is_zero()), "{jigsaw}");
    }
}

#[test]
fn counts_carry_from_one_limb_to_the_next() {
    // Only the joints along the rows vary, and each row holds just one run of juts.
    let jigsaw = cut(13, 13, |row, column, side| side == Side::Right && column < 1 + row * 5 % 9);
    let count = jigsaw.count(&forcing("blocks")).unwrap();
    assert!(count.to_u128().unwrap() > 1 << 32, "{count} is too small for the test");
    assert_eq!(count, jigsaw.count(&forcing("inner")).unwrap());
    assert_eq!(jigsaw.samples(1, &forcing("blocks")).take(20).flatten().count(), 20);
}

#[test]
fn threads_do_not_change_a_count() {
    let jigsaw = coin_cut(7, 7, 50, &mut Rng::new(3));
    assert_eq!(jigsaw.count(&forcing("blocks").threads(3)), jigsaw.count(&forcing("blocks")));
}

#[test]
fn counts_of_long_lines_outgrow_machine_words() {
    let jigsaw = coin_cut(1, 170, 50, &mut Rng::new(4));
    for jigsaw in [jigsaw.clone(), jigsaw.with_turning(true)] {
        let count = jigsaw.count(&budget()).unwrap();
        assert!(count.0 > UBig::from(u128::MAX));
        assert_eq!(count, jigsaw.count(&forcing("rows")).unwrap());
    }
}

#[test]
fn verification_takes_a_second_route() {
    let mut rng = Rng::new(5);
    for (rows, columns, turning) in [(1, 9, false), (2, 7, false), (5, 6, false), (4, 4, true)] {
        let jigsaw = coin_cut(rows, columns, 50, &mut rng).with_turning(turning);
        let verification = verified_tally(&jigsaw, Question::Count, &budget()).unwrap();
        assert_eq!(verification.first, verification.second);
        assert_eq!(verification.routes.contains("then by"), rows != 2, "{}", verification.routes);
    }
}

#[test]
fn samples_are_uniform() {
    let mut rng = Rng::new(6);
    let cases = [
        (5, 6, false, "inner"),
        (6, 5, false, "blocks"),
        (4, 7, false, "blocks"),
        (4, 6, false, "rows"),
        (1, 12, false, "line"),
        (9, 1, true, "line"),
        (2, 5, true, "rows"),
        (3, 4, true, "border-first"),
    ];
    for (rows, columns, turning, method) in cases {
        let fitting = (0..1000).find_map(|_| {
            let jigsaw = coin_cut(rows, columns, 60, &mut rng).with_turning(turning);
            let outcomes = jigsaw.count(&budget()).unwrap().to_u128().unwrap() as usize;
            (20..=200).contains(&outcomes).then_some((jigsaw, outcomes))
        });
        let (jigsaw, outcomes) = fitting.expect("a heap with a handy number of assemblies");
        let samples = jigsaw.samples(8, &forcing(method)).take(40 * outcomes);
        assert_uniform(samples.map(|sample| picture(&jigsaw, &sample.unwrap())), outcomes);
    }
}

#[test]
fn large_boards_are_listed_from_the_first_assembly_on() {
    let mut rng = Rng::new(7);
    for (rows, columns, turning) in
        [(30, 30, false), (90, 70, false), (40, 40, true), (1, 5000, false)]
    {
        let jigsaw = scrambled(coin_cut(rows, columns, 50, &mut rng), turning, &mut rng);
        let listed = jigsaw.solutions(&budget()).take(3);
        let pictures: BTreeSet<_> = listed.map(|found| picture(&jigsaw, &found.unwrap())).collect();
        assert_eq!(pictures.len(), 3);
    }
}

#[test]
fn the_longest_strips_and_widest_fronts_fit_their_words() {
    for side in [62, 63, 64, 65, 66] {
        // A single run of juts, which can lie in any of the inner rows.
        let jigsaw = cut(side, side, |row, _, side| side == Side::Right && row == 1);
        for method in ["inner", "rows"] {
            assert_eq!(jigsaw.count(&forcing(method)).unwrap(), side as u64 - 2);
        }
    }
}

#[test]
fn stubborn_small_heaps_are_refuted_with_little_work() {
    let stuck_in_a_far_corner = "FOOF FIII FOOO FOOI FOII FFII OIOF IOOI OOII OIII IOIO OFOO IOOF IIOI OIOI IOII OIOO IFOO \
         IIOF IOIO IIOO IOOO OOII OFIO IOIF IOII OOOI IOOI OIOI OFII IIFF OIFI IOFO IOFI OIFO IFFO";
    let rigid_inside = "FIIF FIOO FIIO FIOO FOOO FFIO IIIF IIIO IIII IOIO OIOI IFIO OOIF IIII IIII OOOO OOOO OFIO \
         OOOF OOOO IOIO OOOO IOIO IFIO OOOF OIOI IIII IIII IIOI IFOO OOFF OOFI IOFO OIFI IIFO IFFO";
    let corners_fit_in_no_order = "FOOF FIOO FOIO FIIO FOII FFII OOOF OIOO OIOO IOII IOII OFII OOIF OOIO OIOI IOII IOII IFOO \
         OOIF OIII IIOO IIOI IOOI IFOO OIIF OIIO IOOO OOIO OIOO IFIO IOFF IIFI IIFO OIFO IIFO OFFI";
    let cases = [
        (stuck_in_a_far_corner, false, 100_000),
        (rigid_inside, true, 1_000_000),
        (corners_fit_in_no_order, true, 0),
    ];
    for (pieces, turning, work) in cases {
        let heap = Heap::of(&jigsaw(6, 6, pieces).with_turning(turning));
        let decision = decide_within(&heap, work, &Planner::unlimited()).unwrap();
        assert!(matches!(decision, Decision::No(_)), "{decision:?} for {pieces}");
    }
}
