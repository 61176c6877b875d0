use super::*;
use crate::base::random::Rng;
use crate::engine::{Question, Tally};
use crate::puzzles::any::puzzle_of;
use crate::testing::budget;
use crate::{Case, Jigsaw, Maze, Piece, Rooks};

fn shares(case: &Case, question: Question, parts: u64) -> Vec<String> {
    let origin = Origin { case: 1, file: None, position: 1 };
    let line = |part| {
        ShareLine::compute(case, origin.clone(), question, (part, parts), &budget())
            .unwrap()
            .to_string()
    };
    (1..=parts).map(line).collect()
}

fn merge(lines: &[String]) -> Result<Tally, String> {
    let mut merger = Merger::default();
    merger.read("f", lines.join("\n").as_bytes());
    merger.finish().map(|mut merged| merged.remove(0).tally).map_err(|problems| problems.join("\n"))
}

fn board(side: usize, percent: usize, seed: u64) -> Rooks {
    let mut rng = Rng::new(seed);
    Rooks::from_fn(side, side, side, |_| rng.percent(percent)).unwrap()
}

#[test]
fn shares_merge_to_the_count_in_any_order() {
    let maze = Maze::new(
        [
            "S.......", "........", "..X.....", "........", "........", ".....X..", "........",
            ".......D",
        ],
        30,
    );
    let cases = [
        Case::Rooks(board(20, 50, 1)),
        Case::Rooks(board(9, 90, 2).with_piece(Piece::Queen)),
        Case::Maze(maze.unwrap()),
    ];
    let heap = Case::Jigsaw(Jigsaw::new(2, 2, ["FOOF", "OFFI", "FFII", "IOFF"]).unwrap());
    let questions = cases.iter().flat_map(|case| {
        [Question::Count, Question::All, Question::Total].map(|question| (case, question))
    });
    for (case, question) in questions.chain([(&heap, Question::Count)]) {
        let whole = puzzle_of(case).tally(question, &budget()).unwrap();
        for parts in [1, 2, 7] {
            let mut lines = shares(case, question, parts);
            Rng::new(parts).shuffle(&mut lines);
            assert_eq!(
                merge(&lines),
                Ok(whole.clone()),
                "{question:?} in {parts} parts of\n{case}"
            );
        }
    }
}

/// These lines stand for shares on users' disks. They must merge for good: never regenerate them.
#[test]
fn stored_shares_of_version_1_merge() {
    let lines: Vec<_> = include_str!("version-1.jsonl").lines().map(str::to_owned).collect();
    let counts: Vec<_> = lines.chunks(3).map(|set| merge(set).unwrap().to_string()).collect();
    let known = [
        // By terms: the ménage number for 16 couples.
        "2649391469058",
        // By modulus: the permanent of a tridiagonal matrix of side 120, a Fibonacci number.
        "8670007398507948658051921",
        // By first placements: 13 queens.
        "73712",
        // By evaluation point: the paths between opposite corners of a 4 x 4 board.
        "6:20 8:36 10:48 12:48 14:32",
        // Not split: a jigsaw of 2 x 2.
        "1",
    ];
    assert_eq!(counts, known);
}

#[test]
fn a_share_may_be_longer_than_a_line_of_a_puzzle() {
    let line = shares(&Case::Rooks(board(2, 100, 1)), Question::Count, 1).remove(0);
    assert_eq!(merge(&[line + &" ".repeat(33 << 20)]).unwrap().to_string(), "2");
}

#[test]
fn every_fault_is_named() {
    let case = Case::Rooks(board(18, 50, 3));
    let good = shares(&case, Question::Count, 5);
    let with_second = |line: &str| [&good[..1], &[line.to_owned()], &good[2..]].concat();
    let faults = [
        (vec![good[0].clone(), good[3].clone()], "these are missing: 2-3, 5"),
        ([&good[..], &good[2..3]].concat(), "f:6: share 3/5 is repeated; it is also at f:3"),
        (with_second(&good[1][..good[1].len() - 9]), "f:2:1: the share is cut short"),
        (
            with_second(&good[1].replace("\"divisor\":\"", "\"divisor\":\"1")),
            "f:2:1: the share is damaged",
        ),
        (with_second(&good[1].replace("\"version\":1", "\"version\":9")), "newer gridwit"),
        (
            with_second(&shares(&Case::Rooks(board(18, 50, 4)), Question::Count, 5)[1]),
            "f:2: share 2/5 is from another puzzle",
        ),
        (with_second(&shares(&case, Question::All, 5)[1]), "another question"),
        (with_second(&shares(&case, Question::Count, 4)[1]), "another number of parts"),
        (with_second(r#"{"case":1,"answer":"unknown"}"#), "a limit stopped this share"),
        (with_second("17"), "f:2:"),
        (
            good.iter().map(|line| line.replace("\"position\":1", "\"position\":2")).collect(),
            "these cases is missing: 1",
        ),
        (vec![], "the file is empty"),
    ];
    for (lines, words) in faults {
        let problems = merge(&lines).unwrap_err();
        assert!(problems.contains(words), "{problems}");
    }
}
