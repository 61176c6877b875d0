use super::*;
use crate::base::budget::Meter;
use crate::puzzles::maze::proof::Proof;
use crate::puzzles::maze::reduce::limits::LengthLimits;
use crate::puzzles::maze::reduce::trim::{self, Chain};
use crate::testing::{budget, forcing};
use crate::{Evidence, Puzzle, Reason, StopKind};

fn reason(rows: &[&str], steps: usize) -> Reason {
    let answer = Maze::new(rows, steps).unwrap().solve(&budget()).unwrap();
    answer.reason().expect("a NO").clone()
}

fn assert_reason(rows: &[&str], steps: usize, kind: &str, numbers: &[(&str, u64)]) {
    let reason = reason(rows, steps);
    assert_eq!(reason.kind(), kind, "{reason}");
    for &(name, value) in numbers {
        assert_eq!(reason.get(name), Some(&Evidence::Number(value)), "{name} of {reason}");
    }
}

#[test]
fn each_no_gets_the_plainest_reason() {
    assert_reason(&["S.XD"], 3, "unreachable", &[]);
    assert_reason(&["SXD", "..."], 2, "too-far", &[("shortest", 4)]);
    assert_reason(&["SD"], 0, "too-far", &[("shortest", 1)]);
    assert_reason(&["S..D", "...."], 6, "parity", &[]);
    assert_reason(&["S.D", "X.X", "..."], 4, "too-few-cells", &[("usable", 3)]);
    assert_reason(&[".S.", "...", ".D."], 8, "colours", &[("bound", 6)]);
    assert_reason(&["S...D", ".X.X.", "....."], 6, "modulus", &[("modulus", 4), ("remainder", 0)]);
    assert_reason(&["S..", ".X.", "..D"], 6, "one-length", &[("steps", 4)]);
}

#[test]
fn the_evidence_of_every_kind_agrees_with_brute_force() {
    let mut rng = Rng::new(1);
    let mut kinds = BTreeSet::new();
    let ring = Maze::new(["S..", ".X.", "..D"], 0).unwrap();
    for maze in (0..600).map(|_| small(&mut rng)).chain([ring]) {
        let lengths = lengths(&maze);
        for steps in (0..=maze.floor.count_ones()).filter(|steps| !lengths.contains(steps)) {
            let maze = maze.clone().with_steps(steps);
            let reason = maze.solve(&forcing(COVER)).unwrap().reason().unwrap().clone();
            for (name, evidence) in reason.evidence() {
                let &Evidence::Number(number) = evidence else { continue };
                let number = number as usize;
                let holds = match name {
                    "shortest" => lengths.first() == Some(&number),
                    "shorter" | "longer" | "steps" => lengths.contains(&number),
                    "bound" | "usable" => lengths.iter().all(|&length| length <= number),
                    "modulus" => lengths.iter().all(|length| length % number != steps % number),
                    _ => true,
                };
                assert!(holds, "{name} of {reason}\n{maze}");
            }
            kinds.insert(reason.kind().to_owned());
        }
    }
    let expected =
        "colours cover-bound exhausted modulus one-length parity too-far too-few-cells unreachable";
    assert_eq!(Vec::from_iter(kinds).join(" "), expected);
}

#[test]
fn an_unreachable_door_shows_the_smaller_region() {
    let reason = reason(&["S..X.", "...XD"], 5);
    assert_eq!(reason.get("cells"), Some(&Evidence::Cells(vec![Cell::new(0, 4), Cell::new(1, 4)])));
}

#[test]
fn the_audit_withholds_false_proofs() {
    let meter = Meter::unlimited();
    let maze = Maze::new(["S..D", "...."], 5).unwrap();
    let chain_of = |rows: [&str; 2]| -> Chain {
        let other = Maze::new(rows, 0).unwrap();
        trim::split(&other.floor, other.start, other.door, &meter).unwrap()
    };
    let limits = LengthLimits { shortest: 3, bound: 7, modulus: 4 };
    let false_proofs = [
        Proof::Unreachable,
        Proof::TooFar { shortest: 7 },
        Proof::Parity,
        Proof::TooFewCells(chain_of(["S..D", "...."])),
        Proof::TooFewCells(chain_of(["S..D", "XXXX"])),
        Proof::Colours { chain: chain_of(["S..D", "...."]), bound: 3 },
        Proof::Modulus { chain: chain_of(["S..D", "...."]), limits },
    ];
    for proof in false_proofs {
        assert_eq!(proof.into_reason(&maze, &meter).unwrap_err().kind(), StopKind::Bug);
    }
}
