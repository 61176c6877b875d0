use super::*;
use crate::base::random::Rng;
use crate::puzzles::maze::reduce::trim;
use crate::puzzles::maze::tests::scattered;

/// Covers both kinds of pass (at one, and at roots of unity), and rows of one group and of several.
#[test]
fn the_whole_sweep_is_the_same_with_and_without_vector_instructions() {
    let (mut rng, meter) = (Rng::new(1), Meter::unlimited());
    let mut widest = 0;
    for (rows, columns, walls) in [(3, 9, 0), (6, 6, 10), (8, 9, 15), (11, 11, 0), (11, 12, 8)] {
        let maze = scattered(&mut rng, rows, columns, walls);
        let chain = trim::split(&maze.floor, maze.start, maze.door, &meter).unwrap();
        for part in chain.parts.iter().filter(|part| !part.is_corridor()) {
            let layout = RowLayout::of(part, Variant::Usual, &meter).unwrap().unwrap();
            widest = widest.max(layout.columns);
            let mut sweep = DenseSweep::new(&layout, &meter).unwrap();
            for span in [Sizes::only(0), Sizes::between(0, 20)] {
                let plan = Interpolation::new(span, span, 200, Variant::Usual, &meter).unwrap();
                let passes = plan.points(0..1, &meter).unwrap();
                let [vector, portable] = [true, false].map(|is_vectorised| {
                    sweep.is_vectorised = is_vectorised;
                    sweep.evaluate(&passes).unwrap()[0].0
                });
                assert_eq!(vector, portable, "{maze}");
                assert_ne!(vector[0], 0, "{maze}");
            }
        }
    }
    assert!(widest > kernel::MOST_GROUP_COLUMNS);
}
