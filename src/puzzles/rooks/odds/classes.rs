//! Odds by one count for each class of alike cells, which applies to every board.
//!
//! Idea: the placements that use a cell are those of one piece fewer on its minor, the board without
//! its row and column. Cells in equal rows and equal columns have equal minors.
//!
//! Cost: a count for each pair of a kind of row and a kind of column that cross at a usable cell.

use super::adjoint::Adjoint;
use super::differentiator::{Differentiator, Differentiators, Subject, Uses};
use crate::Stop;
use crate::base::budget::Meter;
use crate::engine::{Cost, Planner, Planning};
use crate::puzzles::rooks::count;
use crate::puzzles::rooks::subboard::{Subboard, equal_rows};

pub(super) const NAME: &str = "classes";

/// For cutting out, reducing and planning a minor: in any case, and for each of its cells.
const NANOSECONDS_PER_MINOR: f64 = 3000.0;
const NANOSECONDS_PER_CELL: f64 = 3.0;

pub(super) fn plan<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Differentiators<'a>, Stop> {
    let Subject { board, adjoint, planner, .. } = *subject;
    let (rows, columns) = (equal_rows(&board.by_row), equal_rows(&board.by_column));
    let crossings =
        |rows: &Vec<usize>| columns.iter().filter(|c| board.by_row.get(rows[0], c[0])).count();
    let classes = rows.iter().map(crossings).sum::<usize>() as f64;
    let overhead =
        NANOSECONDS_PER_MINOR + NANOSECONDS_PER_CELL * (board.rows() * board.columns()) as f64;
    if classes * overhead > planning.rival {
        return Ok(Vec::new());
    }
    // A minor tends to be as hard as its board, unless the board has very few kinds of line.
    let sizes = adjoint.beside_a_piece().sizes();
    let example = (0..board.rows()).find_map(|r| Some((r, board.by_row.ones_in_row(r).next()?)));
    let (row, column) = example.unwrap_or_default();
    let minor = board.without([Some(row), Some(column)], planner)?;
    let nanoseconds = classes * (overhead + count::nanoseconds(&minor.by_row, sizes, planner)?);
    let cost = Cost { nanoseconds, bytes: subject.bytes(classes) };
    Ok(vec![Box::new(Classes { board, adjoint, planner, rows, columns, cost })])
}

struct Classes<'a> {
    board: &'a Subboard,
    adjoint: &'a Adjoint,
    planner: &'a Planner,
    /// The groups of equal rows, and of equal columns.
    rows: Vec<Vec<usize>>,
    columns: Vec<Vec<usize>>,
    cost: Cost,
}

impl Differentiator for Classes<'_> {
    fn cost(&self) -> Cost {
        self.cost
    }

    fn uses(self: Box<Self>, meter: &Meter) -> Result<Uses, Stop> {
        let Classes { board, adjoint, planner, rows, columns, cost } = *self;
        let _charge = meter.charge(cost.bytes as usize)?;
        let (adjoint, mut ticker, mut values) =
            (adjoint.beside_a_piece(), meter.ticker(), Vec::new());
        for (index, row) in rows.iter().map(|rows| rows[0]).enumerate() {
            for columns in columns.iter().filter(|columns| board.by_row.get(row, columns[0])) {
                let minor = board.without([Some(row), Some(columns[0])], meter)?;
                let counts = count::count_board(minor, adjoint.sizes(), planner)?;
                values.push(adjoint.dot(&counts, 0, &mut ticker)?);
            }
            meter.progress(NAME, Some((index + 1) as f64 / rows.len() as f64));
        }
        Ok(Uses::of_classes(board, [&rows, &columns], values))
    }
}
