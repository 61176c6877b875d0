//! Boards in the forms that people already have.
//!
//! A form is one file whose `read` gives the model of `model.rs`. `recognise.rs` tells the forms
//! apart, `symbols.rs` says what the cells mean, and `puzzle.rs` makes a case of them.

mod grid;
mod header;
mod heap;
mod input;
mod json;
mod map;
mod model;
mod mtx;
mod names;
mod number;
mod options;
mod pairs;
mod people;
mod puzzle;
mod recognise;
mod records;
mod symbols;
mod table;
mod titles;

use crate::{Case, ReadError, Warning};
use input::Input;
use model::Contents;
pub use options::{Form, LoadOptions, NamedLines, Place, parse_place};

/// The form of a text that the judge's reader has not taken.
pub(crate) fn form_of(text: &str, options: &LoadOptions) -> Form {
    options.form.unwrap_or_else(|| recognise::form(&Input::new(text, options)))
}

/// Whether a text in which the judge's reader found only a terminator is a table.
pub(crate) fn is_table_after_all(text: &str, options: &LoadOptions) -> bool {
    recognise::starts_like_a_terminator(&Input::new(text, options))
}

/// A case and the line on which it starts.
type NumberedCase = (u64, Case);

/// The cases of `text`, and the warnings about it. `form` is not `Judge`.
pub(crate) fn read(
    text: &str,
    form: Form,
    options: &LoadOptions,
) -> (Result<Vec<NumberedCase>, ReadError>, Vec<Warning>) {
    if let Some(table) = (form == Form::Json).then(|| json::numpy_as_table(text)).flatten() {
        return read(&table, Form::Table, options);
    }
    let mut input = Input::new(text, options);
    input.has_space_cells |= form == Form::Grid && grid::has_spaces_for_floor(&input);
    let input = &input;
    let cases = contents(input, form).and_then(|contents| match contents {
        Contents::Heap(jigsaw) => Ok(vec![(1, Case::Jigsaw(jigsaw))]),
        Contents::Boards(boards) => {
            let (mut line, mut counted) = (1, 0);
            let case = |board: &model::Board| {
                line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..board.offset]).count()
                    as u64;
                counted = board.offset;
                Ok((line, puzzle::case_of(board, input)?))
            };
            boards.iter().map(case).collect()
        }
    });
    let is_guessed = options.form.is_none() && matches!(form, Form::Table | Form::Grid);
    if cases.is_err()
        && is_guessed
        && let Some(message) = recognise::mistaken_form(input, form)
    {
        return (Err(input.error(0, message)), Vec::new());
    }
    (cases, input.take_warnings())
}

fn contents(input: &Input<'_>, form: Form) -> Result<Contents, ReadError> {
    match form {
        Form::Grid if recognise::is_heap(input) => heap::read(input).map(Contents::Heap),
        Form::Judge | Form::Grid => grid::read(input).map(Contents::Boards),
        Form::Table => table::read(input).map(Contents::from),
        Form::Json => json::read(input),
        Form::MatrixMarket => mtx::read(input).map(Contents::from),
        Form::Map => map::read(input).map(Contents::from),
        Form::Pairs => pairs::read(input).map(Contents::from),
        Form::People => people::read(input).map(Contents::from),
    }
}
