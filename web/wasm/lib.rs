//! The library behind one call: a request in JSON, and its reply. `src/protocol.ts` has the same
//! shapes in TypeScript.

mod generating;
mod puzzle;
mod reading;
mod showing;
mod solving;
mod stepping;
mod writing;

use gridwit::Case;
use gridwit::unstable::links::read_link;
use gridwit::unstable::textbook::{Pruning, SteppedSearch};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use puzzle::Puzzle;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", rename_all_fields = "camelCase")]
enum Request {
    Read(reading::File),
    Write { puzzles: Vec<Puzzle> },
    Open { link: String },
    Generate(generating::Order),
    Describe { puzzle: Puzzle },
    Solve { puzzle: Puzzle },
    Count { puzzle: Puzzle },
    Chart { puzzle: Puzzle },
    Odds { puzzle: Puzzle },
    Sample { puzzle: Puzzle, seed: String },
    Start { puzzle: Puzzle, prunings: Vec<Pruning> },
    Step { by: i32, stops_at_solution: bool },
    Measure { puzzle: Puzzle, prunings: Vec<Pruning> },
    Attempt { puzzle: Puzzle, moves: Vec<stepping::HandMove>, held: Option<(usize, u8)> },
}

/// Answers requests, and keeps the search that is being stepped through.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    stepped: Option<(Case, SteppedSearch)>,
}

#[wasm_bindgen]
impl Engine {
    /// An engine with no search yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Engine {
        Engine::default()
    }

    /// Gives `{"value": ...}`, or `{"refusal": ...}` with a sentence for the user.
    pub fn call(&mut self, request: &str) -> String {
        match self.answer(request) {
            Ok(value) => json!({ "value": value }),
            Err(refusal) => json!({ "refusal": refusal.to_string() }),
        }
        .to_string()
    }

    fn answer(&mut self, request: &str) -> Fallible<Value> {
        match serde_json::from_str(request)? {
            Request::Read(file) => Ok(reading::read(&file)),
            Request::Write { puzzles } => Ok(json!(writing::write(&puzzles)?)),
            Request::Open { link } => Ok(json!(Puzzle::of(&read_link(&link)?, None))),
            Request::Generate(order) => Ok(json!(generating::generate(&order)?)),
            Request::Describe { puzzle } => Ok(showing::describe(&puzzle.case()?)),
            Request::Solve { puzzle } => solving::solve(&puzzle.case()?),
            Request::Count { puzzle } => solving::count(&puzzle.case()?),
            Request::Chart { puzzle } => solving::chart(&puzzle.case()?),
            Request::Odds { puzzle } => solving::odds(&puzzle.case()?),
            Request::Sample { puzzle, seed } => solving::sample(&puzzle.case()?, seed.parse()?),
            Request::Start { puzzle, prunings } => {
                let case = puzzle.case()?;
                let search = SteppedSearch::new(&case, &prunings);
                let (case, search) = self.stepped.insert((case, search));
                Ok(stepping::step(case, search, 0, false))
            }
            Request::Step { by, stops_at_solution } => {
                let (case, search) = self.stepped.as_mut().ok_or("no search has been started")?;
                Ok(stepping::step(case, search, by, stops_at_solution))
            }
            Request::Measure { puzzle, prunings } => {
                Ok(stepping::measure(&puzzle.case()?, &prunings))
            }
            Request::Attempt { puzzle, moves, held } => {
                Ok(stepping::attempt(&puzzle.case()?, &moves, held))
            }
        }
    }
}
