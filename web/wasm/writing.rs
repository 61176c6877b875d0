//! The files that the page writes: puzzles that were changed on it, and gift draws.

use gridwit::unstable::gifts::is_gift_draw;
use gridwit::unstable::report::inert;
use gridwit::{Case, Cell, Rooks};

use crate::Fallible;
use crate::puzzle::Puzzle;
use crate::reading::{File, Options};

/// A judge file, or for a board with names a list of people or a table.
pub fn write(puzzles: &[Puzzle]) -> Fallible<File> {
    let (mut text, mut terminator) = (String::new(), "");
    for puzzle in puzzles {
        match puzzle.without_rules()? {
            Case::Rooks(board) if board.row_names().or(board.column_names()).is_some() => {
                return list_of_people(&board).map_or_else(|| table(&board), Ok);
            }
            case => {
                text += &case.to_string();
                terminator = case.kind().terminator();
            }
        }
    }
    Ok(File { text: format!("{text}{terminator}\n"), ..File::default() })
}

/// `None` if the list would be read as another board, as when a name holds a separator.
fn list_of_people(board: &Rooks) -> Option<File> {
    let people = board.row_names().filter(|_| is_gift_draw(board))?;
    let line = |giver: usize| {
        let is_excluded =
            |&other: &usize| other != giver && !board.is_usable(Cell::new(giver, other));
        let excluded = (0..people.len()).filter(is_excluded).map(|other| people[other].as_str());
        vec![people[giver].clone(), Vec::from_iter(excluded).join(";")]
    };
    let heading = vec!["name".to_owned(), "excluded".to_owned()];
    let text = csv_of([heading].into_iter().chain((0..people.len()).map(line))).ok()?;
    let file = File { text, ..File::default() };
    let read_back = file.loader().ok()?.next()?.ok()?;
    (read_back == Case::Rooks(board.clone())).then_some(file)
}

fn table(board: &Rooks) -> Fallible<File> {
    let (row_names, column_names) = (board.row_names(), board.column_names());
    let corner = row_names.map(|_| String::new());
    let heading = column_names.map(|names| corner.into_iter().chain(names.to_vec()).collect());
    let line = |row: usize| {
        let digit = |column| u8::from(board.is_usable(Cell::new(row, column))).to_string();
        let name = row_names.map(|names| names[row].clone());
        name.into_iter().chain((0..board.columns()).map(digit)).collect()
    };
    let names = match (row_names, column_names) {
        (Some(_), Some(_)) => "both",
        (Some(_), None) => "rows",
        (None, _) => "columns",
    };
    Ok(File {
        text: csv_of(heading.into_iter().chain((0..board.rows()).map(line)))?,
        options: Options {
            read: "table".to_owned(),
            names: names.to_owned(),
            ..Options::default()
        },
        ..File::default()
    })
}

/// Who gives to whom, for a spreadsheet.
pub fn gifts(board: &Rooks, gifts: &[Cell]) -> Fallible<String> {
    let name = |names: Option<&[String]>, line: usize| {
        names.map_or((line + 1).to_string(), |names| inert(&names[line]).into_owned())
    };
    let line = |gift: &Cell| {
        vec![name(board.row_names(), gift.row), name(board.column_names(), gift.column)]
    };
    csv_of(
        [vec!["giver".to_owned(), "receiver".to_owned()]].into_iter().chain(gifts.iter().map(line)),
    )
}

fn csv_of(records: impl Iterator<Item = Vec<String>>) -> Fallible<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in records {
        writer.write_record(record)?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
