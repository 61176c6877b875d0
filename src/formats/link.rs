//! A case as the text of a link, such as `v1-maze-2x4-7-SooD-oooo`.
//!
//! The fields are the version, the puzzle, the size, T or k where there is one, and then each row
//! or piece. Only letters, digits and hyphens occur, so nothing that passes links along alters it.

use std::fmt::Write;

use crate::base::grid::check_size;
use crate::puzzles::case::lost_in_judge_file;
use crate::{Case, Cell, InvalidPuzzle, Jigsaw, Maze, Piece, Rooks};

const VERSION: &str = "v1";

/// The text that [`read_link`] turns back into `case`. A link holds no more of a question than a
/// judge file does, so some cases have none.
pub fn write_link(case: &Case) -> Option<String> {
    lost_in_judge_file(case).is_none().then(|| link_of(case))
}

fn link_of(case: &Case) -> String {
    let (rows, columns) = crate::puzzles::any::puzzle_of(case).size();
    let grid = |name: &str, number: usize, mark: &dyn Fn(Cell) -> char| {
        let mut link = format!("{VERSION}-{name}-{rows}x{columns}-{number}");
        for row in 0..rows {
            link.push('-');
            link.extend((0..columns).map(|column| mark(Cell::new(row, column))));
        }
        link
    };
    match case {
        Case::Maze(maze) => grid("maze", maze.steps, &|cell| match maze.mark(cell) {
            '.' => 'o',
            mark => mark,
        }),
        Case::Rooks(rooks) => {
            let name = if rooks.piece == Piece::Queen { "queens" } else { "rooks" };
            grid(name, rooks.k, &|cell| if rooks.is_usable(cell) { '1' } else { '0' })
        }
        Case::Jigsaw(jigsaw) => {
            let name = if jigsaw.turning { "turning" } else { "jigsaw" };
            let mut link = format!("{VERSION}-{name}-{rows}x{columns}");
            for piece in &jigsaw.pieces {
                write!(link, "-{piece}").expect("a string can be written");
            }
            link
        }
    }
}

/// The case that a link holds. Nothing is reserved on the word of its size alone.
pub fn read_link(link: &str) -> Result<Case, InvalidPuzzle> {
    let refuse = |why: &str| InvalidPuzzle(why.to_owned());
    let mut fields = link.split('-');
    let version = fields.next().unwrap_or_default();
    if version != VERSION {
        return Err(refuse(match version.strip_prefix('v').and_then(number) {
            Some(_) => "the link is from another version of gridwit",
            None => "the link holds no puzzle",
        }));
    }
    let name = fields.next().unwrap_or_default();
    let size = fields.next().and_then(|size| size.split_once('x'));
    let (rows, columns) = size
        .and_then(|(rows, columns)| number(rows).zip(number(columns)))
        .ok_or_else(|| refuse("the link gives no size, such as 4x5"))?;
    check_size(rows, columns)?;
    if let "jigsaw" | "turning" = name {
        return Ok(Case::Jigsaw(
            Jigsaw::new(rows, columns, fields)?.with_turning(name == "turning"),
        ));
    }

    let amount =
        fields.next().and_then(number).ok_or_else(|| refuse("the link gives no T or k"))?;
    let lines: Vec<&str> = fields.collect();
    if lines.len() != rows || lines.iter().any(|line| line.len() != columns) {
        return Err(refuse(
            "the rows of the link do not match its size; it may have been cut short",
        ));
    }
    let holds_only = |marks: &[u8]| lines.iter().all(|row| row.bytes().all(|b| marks.contains(&b)));
    match name {
        "maze" if holds_only(b"oXSD") => {
            Ok(Case::Maze(Maze::new(lines.iter().map(|line| line.replace('o', ".")), amount)?))
        }
        "rooks" | "queens" if holds_only(b"01") => {
            let is_usable = |cell: Cell| lines[cell.row].as_bytes()[cell.column] == b'1';
            let piece = if name == "queens" { Piece::Queen } else { Piece::Rook };
            Ok(Case::Rooks(Rooks::from_fn(rows, columns, amount, is_usable)?.with_piece(piece)))
        }
        "maze" | "rooks" | "queens" => Err(refuse("a row of the link holds a foreign character")),
        _ => Err(refuse("the link names no known puzzle")),
    }
}

fn number(text: &str) -> Option<usize> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;
    use crate::tools::pictures::tests::random_cases;

    #[test]
    fn links_of_version_one_keep_their_meaning() {
        let cases = [
            ("v1-maze-2x4-7-SooD-oXoo", Case::Maze(Maze::new(["S..D", ".X.."], 7).unwrap())),
            ("v1-rooks-2x2-1-10-11", Case::Rooks(Rooks::new(["#.", "##"], 1).unwrap())),
            ("v1-jigsaw-1x2-FOFF-FFFI", Case::Jigsaw(Jigsaw::new(1, 2, ["FOFF", "FFFI"]).unwrap())),
        ];
        for (link, case) in cases {
            assert_eq!((write_link(&case).unwrap().as_str(), read_link(link)), (link, Ok(case)));
        }
        assert!(read_link("v2-maze").unwrap_err().to_string().contains("another version"));
    }

    #[test]
    fn a_question_that_a_link_would_change_has_none() {
        let ranged = Maze::new(["S.D"], 2).unwrap().with_step_range(2..);
        let placed = Rooks::new(["##"], 1).unwrap().with_placed([Cell::new(0, 0)]).unwrap();
        assert_eq!(
            [Case::Maze(ranged), Case::Rooks(placed)].each_ref().map(write_link),
            [None, None]
        );
    }

    #[test]
    fn a_link_gives_its_case_back_and_a_damaged_one_never_panics() {
        let mut rng = Rng::new(1);
        for case in random_cases(2000) {
            let mut link = write_link(&case).unwrap();
            assert_eq!(read_link(&link).as_ref(), Ok(&case));
            let at = rng.below(link.len());
            assert_ne!(read_link(&link[..at]).as_ref(), Ok(&case));
            link.replace_range(at..=at, ["-", "x", "é", "", "99999999999", "<", "0"][rng.below(7)]);
            if let Ok(other) = read_link(&link) {
                assert_eq!(read_link(&write_link(&other).unwrap()), Ok(other));
            }
        }
    }
}
