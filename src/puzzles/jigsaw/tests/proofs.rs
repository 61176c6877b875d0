//! The cheap proofs are sound, and say what is true.

use super::*;
use crate::puzzles::jigsaw::proof::refute;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::{Evidence, Reason};

fn reason(jigsaw: &Jigsaw) -> Option<Reason> {
    refute(&Heap::of(jigsaw)).map(|proof| proof.reason(jigsaw))
}

#[test]
fn no_proof_refutes_a_cut() {
    let mut rng = Rng::new(1);
    for _ in 0..6000 {
        let longest = [3, 6, 30][rng.below(3)];
        let jigsaw = any_cut(rng.between(1, longest), rng.between(1, longest), &mut rng);
        let jigsaw = scrambled(jigsaw, rng.percent(50), &mut rng);
        assert_eq!(reason(&jigsaw), None, "{jigsaw}");
    }
}

#[test]
fn every_proof_agrees_with_brute_force() {
    let mut kinds = BTreeSet::new();
    for jigsaw in small_heaps(2, 12_000) {
        let Some(reason) = reason(&jigsaw) else { continue };
        assert!(brute_force(&jigsaw).is_empty(), "{reason}\n{jigsaw}");
        kinds.insert(reason.kind().to_owned());
    }
    let all = "balance crossing flats places ring-balance ring-corners ring-split \
               strip-balance strip-split";
    assert!(kinds.iter().eq(all.split(' ')), "only these were met: {kinds:?}");
}

#[test]
fn reasons_are_in_plain_words() {
    let cases = [
        (jigsaw(1, 2, "FOFF OFFI"), "1 piece has a flat top side, but a board of 1 x 2 needs 2"),
        (
            jigsaw(1, 2, "FOFF FFFO"),
            "1 piece has a jut on the right but no piece has a cavity on the left, and juts and \
             cavities must pair up",
        ),
        (
            jigsaw(1, 3, "FFFF FOFI FOFI"),
            "1 piece has four flat sides, but a board of 1 x 3 needs 0",
        ),
        (
            jigsaw(2, 2, "FOOF FFOO IIFF IFFI"),
            "of the pieces for the top row, 1 piece has a jut on the right but no piece has a \
             cavity on the left, and juts and cavities must pair up",
        ),
        (
            jigsaw(1, 3, "FIFF FOFI FFFO"),
            "of the pieces for the only row, 1 piece has a cavity on the left and a jut on the \
             right; no other has a jut on the right, so nothing fits before the first such piece",
        ),
        (
            jigsaw(1, 2, "FOFF FOFF").with_turning(true),
            "the pieces have 2 juts but 0 cavities, and juts and cavities must pair up",
        ),
    ];
    for (jigsaw, message) in cases {
        assert_eq!(reason(&jigsaw).unwrap().message(), message);
    }
}

#[test]
fn one_crossing_too_many_is_seen_on_a_large_board() {
    let mut jigsaw = cut(40, 50, |row, column, side| match side {
        Side::Right => (5..8).contains(&row) && (9..14).contains(&column),
        _ => (4..8).contains(&row) && (10..14).contains(&column),
    });
    assert_eq!(reason(&jigsaw), None);
    jigsaw.pieces[30 * 50 + 30] = jigsaw.pieces[6 * 50 + 12];
    let reason = reason(&jigsaw).unwrap();
    assert_eq!(reason.kind(), "crossing");
    for (name, value) in [("horizontal_runs", 3), ("vertical_runs", 4), ("found", 13)] {
        assert_eq!(reason.get(name), Some(&Evidence::Number(value)));
    }
}
