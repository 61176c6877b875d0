//! Where puzzles come from and go to: judge files and the generator.

use gridwit::unstable::generate::{CaseKind, Generator, Request};
use gridwit::{Budget, PuzzleKind, Reader};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Reply;
use crate::puzzle::Puzzle;

/// The cases up to the first error, with that error and any warnings.
pub fn read(text: &str) -> Value {
    let mut reader = Reader::new(text.trim_start_matches('\u{feff}').as_bytes());
    let (mut puzzles, mut error) = (Vec::new(), Value::Null);
    for case in reader.by_ref() {
        match case {
            Ok(case) => puzzles.push(Puzzle::of(&case)),
            Err(fault) => {
                let (line, column) = (fault.line(), fault.column());
                let (message, excerpt) = (fault.message(), fault.excerpt());
                error = json!({ "line": line, "column": column, "message": message, "excerpt": excerpt });
            }
        }
    }
    let warnings: Vec<String> = reader.take_warnings().iter().map(ToString::to_string).collect();
    json!({ "puzzles": puzzles, "error": error, "warnings": warnings })
}

pub fn write(puzzles: &[Puzzle]) -> Reply {
    let (mut text, mut terminator) = (String::new(), "");
    for puzzle in puzzles {
        let case = puzzle.case()?;
        text += &case.to_string();
        terminator = case.kind().terminator();
    }
    Ok(json!(format!("{text}{terminator}\n")))
}

#[derive(Deserialize)]
pub struct Order {
    kind: String,
    property: String,
    rows: usize,
    columns: usize,
    seed: u64,
}

pub fn generate(order: &Order) -> Reply {
    let puzzle = PuzzleKind::from_name(&order.kind).ok_or("there is no such puzzle")?;
    let property = CaseKind::from_name(&order.property).ok_or("there is no such kind of case")?;
    let mut request = Request::new(puzzle, property);
    request.size = Some((order.rows, order.columns));
    let case = Generator::new(request, order.seed, &Budget::new())?.next_case()?;
    Ok(json!(Puzzle::of(&case)))
}
