//! A file in any form that the command reads.

use gridwit::unstable::reading::parse_place;
use gridwit::{Form, LoadOptions, Loader, NamedLines, PuzzleKind, ReadError, Reader};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Fallible;
use crate::puzzle::Puzzle;

/// A text, and the command's options for reading it. An empty option is not given.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct File {
    pub text: String,
    pub name: String,
    pub options: Options,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Options {
    pub read: String,
    pub puzzle: String,
    pub open: String,
    pub blocked: String,
    pub start: String,
    pub door: String,
    pub names: String,
    pub pattern: bool,
    pub turn: bool,
}

impl File {
    pub fn loader(&self) -> Fallible<Loader<&[u8]>> {
        let given = &self.options;
        let place = |text: &str| (!text.is_empty()).then(|| parse_place(text)).transpose();
        let mut options = LoadOptions::new().file_name(&self.name);
        options = options.pattern(given.pattern).turn(given.turn);
        options = Form::from_name(&given.read).into_iter().fold(options, LoadOptions::form);
        options =
            PuzzleKind::from_name(&given.puzzle).into_iter().fold(options, LoadOptions::puzzle);
        options = NamedLines::from_name(&given.names).into_iter().fold(options, LoadOptions::names);
        options = symbols(&given.open).into_iter().fold(options, LoadOptions::open);
        options = symbols(&given.blocked).into_iter().fold(options, LoadOptions::blocked);
        options = place(&given.start)?.into_iter().fold(options, LoadOptions::start);
        options = place(&given.door)?.into_iter().fold(options, LoadOptions::door);
        Ok(Loader::new(self.bytes(), options))
    }

    fn bytes(&self) -> &[u8] {
        self.text.trim_start_matches('\u{feff}').as_bytes()
    }
}

/// One field stands for a repeated option, with commas between the values.
fn symbols(field: &str) -> Vec<&str> {
    let values: Vec<&str> = field.split(',').map(str::trim).collect();
    match values.len() > 1 && !values.contains(&"") {
        true => values,
        false => Vec::from_iter((!field.is_empty()).then_some(field)),
    }
}

/// The cases up to the first error, with that error and any warnings.
pub fn read(file: &File) -> Value {
    let mut loader = match file.loader() {
        Ok(loader) => loader,
        Err(fault) => {
            let message = format!("--start or --door is no place: {fault}");
            let error = json!({ "message": message, "place": null });
            return json!({ "puzzles": [], "error": error, "warnings": [], "isJudgeFile": false });
        }
    };
    let (mut puzzles, mut error) = (Vec::new(), Value::Null);
    for case in loader.by_ref() {
        match case {
            Ok(case) => puzzles.push(Puzzle::of(&case, Some(file))),
            Err(fault) => error = describe(&fault),
        }
    }
    let warnings: Vec<String> = loader.take_warnings().iter().map(ToString::to_string).collect();
    let is_judge_file = matches!(Reader::new(file.bytes()).next(), Some(Ok(_)));
    json!({ "puzzles": puzzles, "error": error, "warnings": warnings, "isJudgeFile": is_judge_file })
}

fn describe(fault: &ReadError) -> Value {
    let place =
        json!({ "line": fault.line(), "column": fault.column(), "excerpt": fault.excerpt() });
    json!({ "message": fault.message(), "place": place })
}
