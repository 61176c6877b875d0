//! Boards as people save them, read through the public `Loader`.

mod examples;
mod refusals;
mod round_trips;

use gridwit::{Case, LoadOptions, Loader, ReadError};

fn load(bytes: impl AsRef<[u8]>, options: LoadOptions) -> Result<Vec<Case>, ReadError> {
    Loader::new(bytes.as_ref(), options).collect()
}

/// The cases in the judge's format on one line, and then the names of their rows and columns.
fn summary(cases: &[Case]) -> String {
    let describe = |case: &Case| {
        let mut text = case.to_string().trim_end().replace('\n', "/");
        if let Case::Rooks(rooks) = case {
            for (label, names) in [("rows", rooks.row_names()), ("columns", rooks.column_names())] {
                text.extend(names.map(|names| format!(" {label} {}", names.join("|"))));
            }
        }
        text
    };
    cases.iter().map(describe).collect::<Vec<_>>().join(" + ")
}

/// Options in the command's words, as in `blocked=x pattern`.
fn options(words: &str) -> LoadOptions {
    let place = |text: &str| match text.split_once(',') {
        Some((row, column)) => {
            let index = |number: &str| number.parse::<usize>().unwrap() - 1;
            gridwit::Place::Cell(gridwit::Cell::new(index(row), index(column)))
        }
        None => gridwit::Place::Symbol(text.to_owned()),
    };
    words.split_whitespace().fold(LoadOptions::new(), |options, word| {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        let value = value.replace("SPACE", " ");
        match name {
            "read" => options.form(gridwit::Form::from_name(&value).unwrap()),
            "names" => options.names(gridwit::NamedLines::from_name(&value).unwrap()),
            "open" => options.open(value),
            "blocked" => options.blocked(value),
            "start" => options.start(place(&value)),
            "door" => options.door(place(&value)),
            "steps" => options.steps(value.parse().unwrap()),
            "k" => options.k(value.parse().unwrap()),
            "rook" => options.piece(gridwit::Piece::Rook),
            "pattern" => options.pattern(true),
            "turn" => options.turn(true),
            _ => panic!("no option {name}"),
        }
    })
}
