//! The map from the cores back to the user's rows and columns.

use super::*;
use crate::base::grid::BitGrid;
use crate::base::number::terms::Sizes;
use crate::engine::Planner;
use crate::puzzles::rooks::count::reduce_for;
use crate::puzzles::rooks::subboard::Subboard;
use crate::testing::budget;

#[test]
fn every_core_can_be_rebuilt_from_the_users_board() {
    let (mut rng, planner) = (Rng::new(1), Planner::unlimited());
    let mut kinds = std::collections::HashSet::new();
    for trial in 0..300 {
        let puzzle = structured(rng.between(10, 40), rng.between(10, 40), &mut rng);
        let sizes = if trial % 3 == 0 { Sizes::only(puzzle.k) } else { Sizes::ALL };
        let start = if trial % 2 == 0 { Subboard::whole } else { Subboard::scrambled };
        let tree = reduce_for(start(&puzzle.usable, &planner).unwrap(), sizes, &planner).unwrap();
        for Subboard { by_row, origin, .. } in tree.cores.iter().map(|core| &core.board) {
            let rebuilt = BitGrid::from_fn(by_row.rows(), by_row.columns(), |row, column| {
                let lines = origin.lines.as_ref();
                let (a, b) = lines.map_or((row, column), |l| (l.rows[row], l.columns[column]));
                let (row, column) = if origin.is_transposed { (b, a) } else { (a, b) };
                puzzle.usable.get(row, column) != origin.is_complement
            });
            assert_eq!(&rebuilt, by_row, "{origin} of\n{puzzle}");
            kinds.insert((origin.is_transposed, origin.is_complement));
        }
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn explanations_name_the_users_lines() {
    // Two bands, on the even lines and on the odd ones but the last column.
    let puzzle = board(12, 13, |row, column| column < 12 && [0, 2].contains(&row.abs_diff(column)));
    let lines = explanations(&budget(), |budget| puzzle.count_all(budget));
    for expected in [
        "rows {1-12} and columns {1-12}: 2 independent parts",
        "rows {2, 4, 6, 8, 10, 12} and columns {2, 4, 6, 8, 10, 12}: a core",
    ] {
        assert!(lines.iter().any(|line| line.starts_with(expected)), "{lines:#?}");
    }
}
