use super::annealing::{Survey, anneal, misfit_of};
use super::palette::Palette;
use super::partition::Partition;
use super::texture::{LONGEST_PERIOD, Periods};
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::puzzles::jigsaw::solve::local::goal::Goal;
use crate::puzzles::jigsaw::solve::local::tests::{CUTS, Cut, distance};

#[test]
fn a_mosaic_is_laid_with_fitting_neighbours_and_the_misfit_that_it_claims() {
    let (mut rng, meter) = (Rng::new(1), Meter::unlimited());
    for round in 0..48 {
        let (rows, columns) = (rng.between(1, 16), rng.between(1, 16));
        let heap = CUTS[round % CUTS.len()].heap(rows, columns, round % 5 == 0, &mut rng);
        let goal = Goal::exact(&heap);
        let periods = Periods { rows: rng.between(1, LONGEST_PERIOD), columns: rng.between(1, 3) };
        let partition = match round % 4 {
            0 => Partition::Whole,
            1 => Partition::mesh(&heap, rng.between(2, 5), periods),
            _ => Partition::random_contours(&heap, &mut rng),
        };
        let survey = Survey::new(&heap, partition, periods, &meter).unwrap();
        let textures = Palette::new(&goal, periods, &mut rng).textures;
        let (mosaic, _) = anneal(&survey, textures, &goal, &mut rng, &meter).unwrap();
        let mut cells = meter.buffer();
        mosaic.lay(&heap, &mut cells, &meter).unwrap();
        // This asserts that neighbours fit.
        distance(&heap, &cells);
        assert_eq!(misfit_of(&cells, &goal), mosaic.misfit, "round {round}");
    }
}

#[test]
fn a_palette_covers_all_but_the_boundary_of_two_textures() {
    let mut rng = Rng::new(2);
    let goal = Goal::exact(&Cut::Block.heap(100, 100, false, &mut rng));
    let palette = Palette::new(&goal, Periods { rows: 1, columns: 1 }, &mut rng);
    let joints: Vec<_> = palette.textures.iter().map(|texture| texture.0[0]).collect();
    assert_eq!(joints, [0, 0b1111]);
    assert!((0.005..0.03).contains(&palette.uncovered), "{}", palette.uncovered);
}
