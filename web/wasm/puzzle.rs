//! A case in the form in which the page edits it.

use std::error::Error;

use gridwit::unstable::asking::puzzle_of;
use gridwit::{Case, Jigsaw, Maze, Piece, Rooks};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Puzzle {
    kind: String,
    rows: usize,
    columns: usize,
    /// T or k.
    target: usize,
    /// Queens instead of rooks, or pieces that may be turned.
    variant: bool,
    /// The rows of a board or the pieces of a heap, as in a judge file.
    lines: Vec<String>,
}

impl Puzzle {
    pub fn of(case: &Case) -> Puzzle {
        let (rows, columns) = puzzle_of(case).size();
        let (target, variant) = match case {
            Case::Maze(maze) => (maze.steps(), false),
            Case::Rooks(rooks) => (rooks.k(), rooks.piece() == Piece::Queen),
            Case::Jigsaw(jigsaw) => (0, jigsaw.is_turning()),
            _ => (0, false),
        };
        let text = case.to_string();
        let lines =
            text.lines().skip(1).filter(|line| !line.is_empty()).map(str::to_owned).collect();
        Puzzle { kind: case.kind().name().to_owned(), rows, columns, target, variant, lines }
    }

    pub fn case(&self) -> Result<Case, Box<dyn Error>> {
        let Puzzle { rows, columns, target, variant, ref lines, .. } = *self;
        Ok(match self.kind.as_str() {
            "maze" => Case::Maze(Maze::new(lines, target)?),
            "jigsaw" => Case::Jigsaw(Jigsaw::new(rows, columns, lines)?.with_turning(variant)),
            "rooks" => {
                let piece = if variant { Piece::Queen } else { Piece::Rook };
                Case::Rooks(Rooks::new(lines, target)?.with_piece(piece))
            }
            _ => return Err("there is no such puzzle".into()),
        })
    }
}
