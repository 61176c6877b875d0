//! Heaps of pieces: cut from an assembly, perhaps damaged, and shuffled.

use super::draft::{Draft, SOLVED_CELLS, WORK_PER_SOLVE};
use super::effort::jigsaw::RowByRowSearch;
use super::{CaseKind, effort};
use crate::base::random::Rng;
use crate::puzzles::jigsaw::{Edge, Shape, Side};
use crate::{Jigsaw, Puzzle, Stop};

const TOP: usize = Side::Top as usize;
const RIGHT: usize = Side::Right as usize;
const BOTTOM: usize = Side::Bottom as usize;
const LEFT: usize = Side::Left as usize;

/// A unique heap is varied by this many trial changes, each searched for this many steps.
const CHANGES: usize = 100;
const STEPS_PER_CHANGE: u64 = 30_000;
const MOST_VARIED_CELLS: usize = 400;

/// Pieces, row by row, at the places that they were cut from.
#[derive(Clone)]
struct Cut {
    rows: usize,
    columns: usize,
    pieces: Vec<[Edge; 4]>,
}

pub(super) fn attempt(kind: CaseKind, draft: &mut Draft<'_>) -> Result<Option<Jigsaw>, Stop> {
    let cut = match kind {
        CaseKind::Random => Some(perhaps_damaged(draft)),
        CaseKind::Yes => Some(Cut::random(draft)),
        CaseKind::No if draft.cells() <= SOLVED_CELLS => refuted_by_solver(draft)?,
        CaseKind::No => with_broken_strip(draft),
        CaseKind::Hard if draft.rng.percent(50) => with_broken_strip(draft),
        CaseKind::Hard => Some(with_reversed_edge(draft)),
        CaseKind::Unique => Some(unique(draft)?),
    };
    Ok(cut.map(|cut| {
        let mut jigsaw = cut.heap();
        draft.rng.shuffle(&mut jigsaw.pieces);
        jigsaw
    }))
}

fn jut_or_cavity(rng: &mut Rng, jut_percent: usize) -> Edge {
    if rng.percent(jut_percent) { Edge::Jut } else { Edge::Cavity }
}

impl Cut {
    /// `choose` is given a piece whose top and left are set and whose sides on the border are flat.
    /// It returns a right and a bottom, which are used where they face another piece.
    fn new(rows: usize, columns: usize, mut choose: impl FnMut(Shape) -> [Edge; 2]) -> Cut {
        let mut pieces: Vec<[Edge; 4]> = Vec::with_capacity(rows * columns);
        for place in 0..rows * columns {
            let (row, column) = (place / columns, place % columns);
            let inner = |is_inner, edge| if is_inner { edge } else { Edge::Flat };
            let above = (row > 0).then(|| pieces[place - columns][BOTTOM]);
            let before = (column > 0).then(|| pieces[place - 1][RIGHT]);
            let [top, left] = [above, before].map(|edge| edge.map_or(Edge::Flat, Edge::mate));
            let piece = |[right, bottom]: [Edge; 2]| {
                [top, inner(column + 1 < columns, right), inner(row + 1 < rows, bottom), left]
            };
            pieces.push(piece(choose(Shape::new(piece([Edge::Jut; 2])))));
        }
        Cut { rows, columns, pieces }
    }

    /// The chance of a jut is drawn too: the further it is from a half, the more pieces are alike.
    fn random(draft: &mut Draft<'_>) -> Cut {
        let rng = &mut *draft.rng;
        let jut_percents = [(); 2].map(|()| if rng.percent(60) { 50 } else { rng.between(10, 90) });
        Cut::new(draft.rows, draft.columns, |_| {
            jut_percents.map(|percent| jut_or_cavity(rng, percent))
        })
    }

    fn heap(&self) -> Jigsaw {
        let pieces = self.pieces.iter().copied().map(Shape::new).collect();
        Jigsaw { rows: self.rows, columns: self.columns, pieces, turning: false }
    }

    /// Changes the edge between a random piece and the one after or below it, so that they still fit.
    fn recut(&mut self, rng: &mut Rng, change: impl Fn(Edge) -> Edge) {
        let place = rng.below(self.pieces.len());
        let (side, facing, other) = if rng.percent(50) {
            (RIGHT, LEFT, place + 1)
        } else {
            (BOTTOM, TOP, place + self.columns)
        };
        if self.pieces[place][side] != Edge::Flat {
            self.pieces[place][side] = change(self.pieces[place][side]);
            self.pieces[other][facing] = self.pieces[place][side].mate();
        }
    }

    /// Two pieces trade their edges on one side, which leaves the side counts as they were.
    fn trade_edges(&mut self, rng: &mut Rng, flats_too: bool) {
        let side = rng.below(4);
        let [first, second] = [(); 2].map(|()| rng.below(self.pieces.len()));
        let edges = [self.pieces[first][side], self.pieces[second][side]];
        if flats_too || !edges.contains(&Edge::Flat) {
            [self.pieces[second][side], self.pieces[first][side]] = edges;
        }
    }

    fn transposed(&self) -> Cut {
        let piece = |place: usize| {
            let [top, right, bottom, left] =
                self.pieces[place % self.rows * self.columns + place / self.rows];
            [left, bottom, right, top]
        };
        let pieces = (0..self.pieces.len()).map(piece).collect();
        Cut { rows: self.columns, columns: self.rows, pieces }
    }
}

fn perhaps_damaged(draft: &mut Draft<'_>) -> Cut {
    let mut cut = Cut::random(draft);
    let rng = &mut *draft.rng;
    let place = rng.below(cut.pieces.len());
    let any_edge = |rng: &mut Rng| [Edge::Flat, Edge::Jut, Edge::Cavity][rng.below(3)];
    match rng.below(10) {
        0 => cut.pieces[place] = [(); 4].map(|()| any_edge(rng)),
        1 => cut.pieces[place][rng.below(4)] = any_edge(rng),
        2 => cut.pieces[place].rotate_right(rng.between(1, 3)),
        3 => (0..2).for_each(|_| cut.recut(rng, |_| Edge::Flat)),
        4 => cut.trade_edges(rng, true),
        5 | 6 => (0..4).for_each(|_| cut.trade_edges(rng, false)),
        _ => {}
    }
    cut
}

fn refuted_by_solver(draft: &mut Draft<'_>) -> Result<Option<Cut>, Stop> {
    let mut cut = Cut::random(draft);
    let flats_too = draft.rng.percent(10);
    (0..draft.rng.between(1, 6)).for_each(|_| cut.trade_edges(draft.rng, flats_too));
    draft.ticker.tick(WORK_PER_SOLVE)?;
    Ok((!cut.heap().is_solvable(draft.budget)?).then_some(cut))
}

/// The side counts hold, but the pieces of the bottom row or of the right column cannot be lined
/// up. A search from the top left meets them last.
fn with_broken_strip(draft: &mut Draft<'_>) -> Option<Cut> {
    let cut = Cut::random(draft);
    if draft.columns == 1 || draft.rows > 1 && draft.rng.percent(25) {
        Some(break_bottom_row(cut.transposed(), draft.rng)?.transposed())
    } else {
        break_bottom_row(cut, draft.rng)
    }
}

fn break_bottom_row(mut cut: Cut, rng: &mut Rng) -> Option<Cut> {
    let Cut { rows, columns, .. } = cut;
    let bottom_row = (rows - 1) * columns;
    if columns >= 3 && (rows == 1 || rng.percent(30)) {
        // Along the row every edge points one way, except both edges of one piece.
        let (usual, odd_one) = (jut_or_cavity(rng, 50), rng.between(1, columns - 2));
        for (column, piece) in cut.pieces[bottom_row..].iter_mut().enumerate() {
            let right = if column == odd_one { usual.mate() } else { usual };
            for (side, edge) in [(RIGHT, right), (LEFT, right.mate())] {
                if piece[side] != Edge::Flat {
                    piece[side] = edge;
                }
            }
        }
        return Some(cut);
    }
    if rows == 1 {
        return None;
    }
    // One edge is traded with another row, so that neither row's juts and cavities balance.
    let inside = bottom_row + rng.between(1, columns - 1);
    let outside = rng.below(rows - 1) * columns + rng.between(1, columns - 1);
    let traded = cut.pieces[inside][LEFT].mate();
    cut.pieces[outside][LEFT] = cut.pieces[inside][LEFT];
    cut.pieces[outside - 1][RIGHT] = cut.pieces[inside][LEFT];
    cut.pieces[inside][LEFT] = traded;
    Some(cut)
}

/// One jut of the bottom row becomes a cavity or the reverse. Counting sides shows it at once.
fn with_reversed_edge(draft: &mut Draft<'_>) -> Cut {
    let mut cut = Cut::random(draft);
    let last = cut.pieces.len() - 1;
    let side = if draft.columns > 1 { LEFT } else { TOP };
    cut.pieces[last][side] = cut.pieces[last][side].mate();
    cut
}

/// If each piece's right and bottom follow from its top, its left and its flats, then at every place
/// only one shape fits. That gives few shapes, so edges are then reversed at random while an
/// exhaustive search still finds no second assembly.
fn unique(draft: &mut Draft<'_>) -> Result<Cut, Stop> {
    let rule = [(); 256].map(|()| [(); 2].map(|()| jut_or_cavity(draft.rng, 50)));
    let mut cut = Cut::new(draft.rows, draft.columns, |shape| rule[usize::from(shape.0)]);
    let changes = if draft.cells() <= MOST_VARIED_CELLS { CHANGES } else { 0 };
    for _ in 0..changes {
        let mut changed = cut.clone();
        changed.recut(draft.rng, Edge::mate);
        let (found, steps) = RowByRowSearch { wanted: 2, ..RowByRowSearch::PLAIN }
            .run(&changed.heap(), STEPS_PER_CHANGE);
        draft.ticker.tick(steps * effort::WORK_PER_STEP)?;
        if found == 1 && steps < STEPS_PER_CHANGE {
            cut = changed;
        }
    }
    Ok(cut)
}
