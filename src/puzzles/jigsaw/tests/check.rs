//! The checker accepts just what the rules do.

use super::*;
use crate::Puzzle;
use crate::testing::budget;

#[test]
fn each_broken_rule_is_named() {
    let fixed = jigsaw(2, 2, "FOOF OFFI FFII IOFF");
    let turning = fixed.clone().with_turning(true);
    let clashing = jigsaw(1, 2, "FOFF FFFO");
    let right = || Assembly::new(vec![0, 2, 3, 1]);
    assert_eq!(fixed.check(&right()), Ok(()));
    assert_eq!(fixed.check(&right().with_turns(vec![0; 4])), Ok(()));
    let cases = [
        (&fixed, Assembly::new(vec![0, 2, 3]), "shape"),
        (&turning, right().with_turns(vec![0; 5]), "shape"),
        (&fixed, Assembly::new(vec![0, 2, 3, 4]), "no-such-piece"),
        (&fixed, Assembly::new(vec![0, 2, 3, usize::MAX]), "no-such-piece"),
        (&fixed, Assembly::new(vec![0, 2, 3, 3]), "repeated-piece"),
        (&fixed, right().with_turns(vec![0, 0, 1, 0]), "turn"),
        (&turning, right().with_turns(vec![0, 4, 0, 0]), "turn"),
        (&fixed, Assembly::new(vec![2, 0, 3, 1]), "border"),
        (&clashing, Assembly::new(vec![0, 1]), "mismatch"),
    ];
    for (jigsaw, assembly, kind) in cases {
        assert_eq!(jigsaw.check(&assembly).unwrap_err().kind(), kind, "{assembly:?}");
    }
}

#[test]
fn altered_assemblies_are_judged_as_by_brute_force() {
    let mut rng = Rng::new(1);
    for jigsaw in small_heaps(3, 300) {
        let Some(solution) = jigsaw.solve(&budget()).unwrap().solution().cloned() else { continue };
        let pictures = brute_force(&jigsaw);
        for _ in 0..20 {
            let mut claim = solution.clone();
            let [a, b] = [(); 2].map(|()| rng.below(jigsaw.pieces.len()));
            claim.pieces.swap(a, b);
            if let Some(turns) = &mut claim.turns {
                turns[a] = rng.below(4) as u8;
            }
            assert_eq!(jigsaw.check(&claim).is_ok(), pictures.contains(&picture(&jigsaw, &claim)));
        }
    }
}
