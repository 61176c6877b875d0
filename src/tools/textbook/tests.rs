use std::collections::BTreeSet;

use super::*;
use crate::base::random::Rng;
use crate::engine::{Question, Tally};
use crate::puzzles::any::puzzle_of;
use crate::testing::budget;
use crate::tools::pictures::tests::random_cases;
use crate::tools::pictures::{Move, Picture};
use crate::{Cell, GiftRule, Jigsaw, Maze, Rooks};

fn switch_settings(case: &Case) -> impl Iterator<Item = Vec<Pruning>> {
    let all = Pruning::of(case);
    (0..1 << all.len())
        .map(move |bits| (0..all.len()).filter(|i| bits >> i & 1 == 1).map(|i| all[i]).collect())
}

fn finished(case: &Case, prunings: &[Pruning]) -> Option<SteppedSearch> {
    let mut search = SteppedSearch::new(case, prunings);
    search.run(20_000).then_some(search)
}

#[test]
fn every_setting_of_the_switches_agrees_with_the_solvers() {
    let mut compared = 0;
    for case in random_cases(1000) {
        let Some(unpruned) = finished(&case, &[]) else { continue };
        let Ok(Tally::One(count)) = puzzle_of(&case).tally(Question::Count, &budget()) else {
            panic!("no count for {case}")
        };
        for prunings in switch_settings(&case) {
            let search = finished(&case, &prunings).expect("pruning adds no step");
            assert!(search.nodes() <= unpruned.nodes());
            if let Case::Rooks(_) = case {
                assert_eq!(count, search.solutions(), "{case}");
            } else if count.is_zero() {
                assert_eq!(search.solutions(), 0, "{case}");
            } else {
                assert_eq!(
                    judge_attempt(&case, &search.frame().progress.moves),
                    AttemptStatus::Solved,
                    "{case}"
                );
            }
        }
        compared += 1;
    }
    assert!(compared > 800);
}

#[test]
fn stepping_back_retraces_every_frame() {
    let mut rng = Rng::new(2);
    let moment =
        |s: &SteppedSearch| (s.frame(), s.steps(), s.nodes(), s.solutions(), s.is_finished());
    for case in random_cases(200) {
        for prunings in switch_settings(&case) {
            let mut search = SteppedSearch::new(&case, &prunings);
            let mut moments = vec![moment(&search)];
            for _ in 0..300 {
                if rng.percent(30) {
                    assert_eq!(search.step_back(), moments.len() > 1);
                    moments.truncate(moments.len().max(2) - 1);
                    assert_eq!(Some(&moment(&search)), moments.last(), "{case}");
                } else if search.step() {
                    moments.push(moment(&search));
                }
            }
        }
    }
}

#[test]
fn every_step_changes_the_picture_and_the_story() {
    for case in random_cases(100) {
        let mut search = SteppedSearch::new(&case, Pruning::of(&case));
        let mut before = (String::new(), String::new());
        for _ in 0..100 {
            let Frame { story, progress, .. } = search.frame();
            let figures = Picture::partial(&case, &progress).page_figures();
            let picture: String = figures.iter().map(|figure| figure.to_svg()).collect();
            assert!(picture != before.0 && story != before.1, "{story}\n{case}");
            before = (picture, story);
            if !search.step() {
                break;
            }
        }
    }
}

#[test]
fn skipping_twins_enters_each_row_of_shapes_once() {
    let mut compared = 0;
    for case in random_cases(600) {
        let Case::Jigsaw(jigsaw) = &case else { continue };
        let Some(skipping) = finished(&case, &[Pruning::IdenticalPieces]) else { continue };
        let (mut plain, mut rows) = (SteppedSearch::new(&case, &[]), BTreeSet::new());
        while plain.steps() < 20_000 {
            let shape = |laid: &Move| jigsaw.pieces[laid.piece].turned(laid.turns).0;
            rows.insert(Vec::from_iter(plain.frame().progress.moves.iter().map(shape)));
            if !plain.step() {
                assert_eq!(skipping.nodes(), rows.len() as u64, "{case}");
                compared += u32::from(skipping.nodes() < plain.nodes());
                break;
            }
        }
    }
    assert!(compared > 0);
}

#[test]
fn each_pruning_saves_nodes_where_it_should() {
    let maze = |steps| Case::Maze(Maze::new(["S..", "...", "..D"], steps).unwrap());
    let rooks = Case::Rooks(Rooks::new(["###"; 3], 3).unwrap());
    let twins = Case::Jigsaw(Jigsaw::new(1, 5, ["FOFF", "FOFI", "FOFI", "FOFI", "FFFO"]).unwrap());
    let cases = [
        (maze(5), Pruning::Parity, 1),
        (maze(2), Pruning::Distance, 1),
        (rooks, Pruning::RowsLeft, 26),
        (twins.clone(), Pruning::SideCounts, 1),
        (twins, Pruning::IdenticalPieces, 5),
    ];
    for (case, pruning, nodes) in cases {
        assert_eq!(finished(&case, &[pruning]).unwrap().nodes(), nodes, "{pruning:?}");
        assert!(finished(&case, &[]).unwrap().nodes() > nodes, "{pruning:?}");
    }
}

#[test]
fn an_attempt_is_told_the_rule_that_it_breaks() {
    let judge = |case: &Case, moves: &[(usize, usize, usize)]| {
        let to_move =
            |&(row, column, piece)| Move { cell: Cell::new(row, column), piece, turns: 0 };
        format!("{:?}", judge_attempt(case, &moves.iter().map(to_move).collect::<Vec<_>>()))
    };
    let maze = Case::Maze(Maze::new(["S.D", ".X."], 2).unwrap());
    assert_eq!(judge(&maze, &[(0, 0, 0), (0, 1, 0)]), "Unfinished");
    assert!(judge(&maze, &[(0, 0, 0), (0, 1, 0), (1, 1, 0)]).contains("wall"));
    assert_eq!(judge(&maze, &[(0, 0, 0), (0, 1, 0), (0, 2, 0)]), "Solved");
    let no_time = Case::Maze(Maze::new(["S.D"], 0).unwrap());
    assert_eq!(judge(&no_time, &[(0, 0, 0)]), "Unfinished");
    assert!(judge(&no_time, &[(0, 0, 0), (0, 1, 0)]).contains("no step may be taken"));
    let any_length = Case::Maze(Maze::new(["S.D"], 0).unwrap().with_step_range(..));
    assert_eq!(judge(&any_length, &[(0, 0, 0), (0, 1, 0)]), "Unfinished");
    assert_eq!(judge(&any_length, &[(0, 0, 0), (0, 1, 0), (0, 2, 0)]), "Solved");

    let pair = Rooks::new(["##", "##"], 2).unwrap();
    let placed = Case::Rooks(pair.with_placed([Cell::new(0, 0)]).unwrap());
    assert!(judge(&placed, &[(0, 0, 0)]).contains("part of the puzzle"));
    assert!(judge(&placed, &[(0, 1, 0)]).contains("share a row"));
    assert_eq!(judge(&placed, &[(1, 1, 0)]), "Solved");
    let [no_mutual, one_chain] = [GiftRule::NoMutual, GiftRule::OneChain].map(|rule| {
        Case::Rooks(Rooks::new(["######"; 6], 6).unwrap().with_gift_rule(rule).unwrap())
    });
    let ring = [(0, 1, 0), (1, 2, 0), (2, 0, 0)];
    assert!(judge(&no_mutual, &[(0, 1, 0), (1, 0, 0)]).contains("give to each other"));
    assert_eq!(judge(&no_mutual, &ring), "Unfinished");
    assert!(judge(&one_chain, &ring).contains("these 3 would form a ring"));

    let jigsaw = Case::Jigsaw(Jigsaw::new(1, 3, ["FOFF", "FOFO", "FFFI"]).unwrap());
    assert_eq!(judge(&jigsaw, &[(0, 2, 2), (0, 1, 1)]), "Unfinished");
    assert!(judge(&jigsaw, &[(0, 0, 0), (0, 1, 1)]).contains("left side is a jut that meets"));
    assert!(judge(&jigsaw, &[(0, 1, 0)]).contains("only the border may be flat"));
    assert!(judge(&jigsaw, &[(0, 0, 1)]).contains("must be flat"));
    assert!(judge(&jigsaw, &[(0, 0, 0), (0, 1, 0)]).contains("in the frame already"));
}
