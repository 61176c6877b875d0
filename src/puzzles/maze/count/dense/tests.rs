use super::*;
use crate::base::number::lanes::{LanePair, Lanes};
use crate::base::random::Rng;
use crate::base::vector::same_on_every_instruction_set;
use crate::puzzles::maze::reduce::trim;
use crate::puzzles::maze::tests::scattered;

/// Covers both kinds of pass (at one, and at roots of unity), and rows of one group and of several.
#[test]
fn the_whole_sweep_is_the_same_in_vectors_of_any_width() {
    let (mut rng, meter) = (Rng::new(1), Meter::start(&crate::testing::budget()));
    let mut widest = 0;
    for (rows, columns, walls) in [(3, 9, 0), (6, 6, 10), (8, 9, 15), (11, 12, 8)] {
        let maze = scattered(&mut rng, rows, columns, walls);
        let chain = trim::split(&maze.floor, maze.start, maze.door, &meter).unwrap();
        for part in chain.parts.iter().filter(|part| !part.is_corridor()) {
            let layout = RowLayout::of(part, Variant::Usual, &meter).unwrap().unwrap();
            widest = widest.max(layout.columns);
            let sweep = DenseSweep::new(&layout, &meter).unwrap();
            for span in [Sizes::only(0), Sizes::between(0, 20)] {
                let plan = Interpolation::new(span, span, 200, Variant::Usual, &meter).unwrap();
                let passes = plan.points(0..plan.passes().min(2), &meter).unwrap();
                let words = |values: Result<Vec<Lanes>, Stop>| {
                    Vec::from_iter(values.unwrap().iter().map(|value| value.0))
                };
                let paired =
                    same_on_every_instruction_set(|| words(sweep.evaluate_in::<LanePair>(&passes)));
                let single = same_on_every_instruction_set(|| {
                    words(sweep.evaluate_in::<Lanes>(&passes[passes.len() - 1..]))
                });
                assert_eq!(paired.last(), single.last(), "{maze}");
                assert_ne!(paired[0][0], 0, "{maze}");
            }
        }
    }
    assert!(widest > kernel::MOST_GROUP_COLUMNS);
}
