//! Filling the board row by row with the pieces whose top and left fit.

use crate::Jigsaw;
use crate::puzzles::jigsaw::{Edge, Shape, Side};
use crate::tools::pruning::Pruning;

pub(super) fn steps(heap: &Jigsaw, uses: impl Fn(Pruning) -> bool, cap: u64) -> u64 {
    if uses(Pruning::SideCounts) && !side_counts_hold(heap) {
        return 0;
    }
    let wanted = if uses(Pruning::FirstSolution) { 1 } else { usize::MAX };
    RowByRowSearch {
        wanted,
        merges_identical: uses(Pruning::IdenticalPieces),
        ..RowByRowSearch::PLAIN
    }
    .run(heap, cap)
    .1
}

/// How many pieces have `edge` on `side`.
pub(crate) fn count_edges(heap: &Jigsaw, side: Side, edge: Edge) -> usize {
    heap.pieces.iter().filter(|piece| piece.edge(side) == edge).count()
}

/// Whether each side has as many flats as its border is long.
pub(crate) fn flats_match_border(heap: &Jigsaw) -> bool {
    let flats = Side::ALL.map(|side| count_edges(heap, side, Edge::Flat));
    flats == [heap.columns, heap.rows, heap.columns, heap.rows]
}

/// The cheap checks: the flats match the border, and juts balance cavities in both directions.
pub(crate) fn side_counts_hold(heap: &Jigsaw) -> bool {
    flats_match_border(heap)
        && count_edges(heap, Side::Right, Edge::Jut) == count_edges(heap, Side::Left, Edge::Cavity)
        && count_edges(heap, Side::Bottom, Edge::Jut) == count_edges(heap, Side::Top, Edge::Cavity)
}

/// The settings of the search.
#[derive(Clone, Copy)]
pub(crate) struct RowByRowSearch {
    /// The search ends once it has found this many assemblies.
    pub(crate) wanted: usize,
    pub(crate) merges_identical: bool,
    /// Against the rules, two flats may meet.
    pub(crate) allows_inner_flats: bool,
}

impl RowByRowSearch {
    pub(crate) const PLAIN: RowByRowSearch =
        RowByRowSearch { wanted: 1, merges_identical: true, allows_inner_flats: false };

    /// The assemblies found, and the steps taken, which are `cap` if the search was cut off.
    pub(crate) fn run(self, heap: &Jigsaw, cap: u64) -> (usize, u64) {
        let Jigsaw { rows, columns, .. } = *heap;
        let mut bins = self.sort_into_bins(heap);
        // Each piece laid, with its index in its bin.
        let mut laid: Vec<(Shape, usize)> = Vec::new();
        let (mut next, mut found, mut steps) = (0, 0, 0);
        while steps < cap && found < self.wanted {
            let (row, column) = (laid.len() / columns, laid.len() % columns);
            let facing = |back: usize, side| laid[laid.len() - back].0.edge(side).mate();
            let top = if row > 0 { facing(columns, Side::Bottom) } else { Edge::Flat };
            let left = if column > 0 { facing(1, Side::Right) } else { Edge::Flat };
            let bin = if row < rows { &mut bins[top as usize][left as usize][..] } else { &mut [] };
            let Some((shape, spare)) = bin.get_mut(next) else {
                let Some((shape, index)) = laid.pop() else { break };
                bin_of(&mut bins, shape)[index].1 += 1;
                next = index + 1;
                continue;
            };
            steps += 1;
            let suits = |side, on_border| match shape.edge(side) {
                Edge::Flat => on_border || self.allows_inner_flats,
                _ => !on_border,
            };
            if *spare > 0
                && suits(Side::Right, column + 1 == columns)
                && suits(Side::Bottom, row + 1 == rows)
            {
                *spare -= 1;
                laid.push((*shape, next));
                found += usize::from(laid.len() == rows * columns);
                next = 0;
            } else {
                next += 1;
            }
        }
        (found, steps)
    }

    fn sort_into_bins(self, heap: &Jigsaw) -> Bins {
        let mut bins = Bins::default();
        for &shape in &heap.pieces {
            let bin = bin_of(&mut bins, shape);
            let twin = self.merges_identical.then(|| bin.iter().position(|entry| entry.0 == shape));
            match twin.flatten() {
                Some(index) => bin[index].1 += 1,
                None => bin.push((shape, 1)),
            }
        }
        bins
    }
}

/// By top and left edge: shapes, and how many of each are not yet laid.
type Bins = [[Vec<(Shape, u32)>; 3]; 3];

fn bin_of(bins: &mut Bins, shape: Shape) -> &mut Vec<(Shape, u32)> {
    &mut bins[shape.edge(Side::Top) as usize][shape.edge(Side::Left) as usize]
}
