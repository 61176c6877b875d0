//! New puzzles from a seed.

use gridwit::unstable::generate::{CaseKind, Generator, Request};
use gridwit::{Budget, PuzzleKind};
use serde::Deserialize;

use crate::Fallible;
use crate::puzzle::Puzzle;

#[derive(Deserialize)]
pub struct Order {
    kind: String,
    property: String,
    rows: usize,
    columns: usize,
    seed: String,
}

pub fn generate(order: &Order) -> Fallible<Puzzle> {
    let puzzle = PuzzleKind::from_name(&order.kind).ok_or("there is no such puzzle")?;
    let property = CaseKind::from_name(&order.property).ok_or("there is no such kind of case")?;
    let mut request = Request::new(puzzle, property);
    request.size = Some((order.rows, order.columns));
    let case = Generator::new(request, order.seed.parse()?, &Budget::new())?.next_case()?;
    Ok(Puzzle::of(&case, None))
}
