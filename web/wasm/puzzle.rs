//! A case in the form in which the page edits it.

use gridwit::unstable::asking::puzzle_of;
use gridwit::unstable::gifts::{into_gift_draw, is_gift_draw};
use gridwit::{Case, Cell, GiftRule, Jigsaw, Maze, Piece, Rooks};
use serde::{Deserialize, Serialize};

use crate::Fallible;
use crate::reading::File;

/// `src/protocol.ts` explains the fields.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Puzzle {
    kind: String,
    rows: usize,
    columns: usize,
    lines: Vec<String>,
    target: usize,
    any_length: bool,
    variant: bool,
    rule: Option<String>,
    row_names: Option<Vec<String>>,
    column_names: Option<Vec<String>>,
    is_gift_draw: bool,
    weights: Option<File>,
}

impl Puzzle {
    /// `file` is where the case was read, which alone holds its weights.
    pub fn of(case: &Case, file: Option<&File>) -> Puzzle {
        let (rows, columns) = puzzle_of(case).size();
        let text = case.to_string();
        let lines = text.lines().skip(1).filter(|line| !line.is_empty());
        let plain = Puzzle {
            kind: case.kind().name().to_owned(),
            rows,
            columns,
            lines: lines.map(str::to_owned).collect(),
            variant: puzzle_of(case).variant().is_some(),
            ..Puzzle::default()
        };
        match case {
            Case::Maze(maze) if *maze.step_range().end() == usize::MAX && maze.steps() == 0 => {
                let (start, door) = (maze.start(), maze.door());
                let target = start.row.abs_diff(door.row) + start.column.abs_diff(door.column);
                Puzzle { target, any_length: true, ..plain }
            }
            Case::Maze(maze) => Puzzle { target: maze.steps(), ..plain },
            Case::Rooks(rooks) => Puzzle {
                target: rooks.k(),
                row_names: rooks.row_names().map(<[_]>::to_vec),
                column_names: rooks.column_names().map(<[_]>::to_vec),
                is_gift_draw: is_gift_draw(rooks),
                weights: file.filter(|_| rooks.has_weights()).cloned(),
                ..plain
            },
            _ => plain,
        }
    }

    pub fn case(&self) -> Fallible<Case> {
        Ok(match (self.without_rules()?, self.rule.as_deref()) {
            (Case::Maze(maze), _) if self.any_length => Case::Maze(maze.with_step_range(..)),
            (Case::Rooks(rooks), Some(name)) => {
                let rules = [GiftRule::NoMutual, GiftRule::OneChain];
                let rule = rules.into_iter().find(|rule| rule.name() == name);
                Case::Rooks(rooks.with_gift_rule(rule.ok_or("there is no such rule")?)?)
            }
            (case, _) => case,
        })
    }

    /// The case without what no file can say: a rule for gifts, and that any length will do.
    pub fn without_rules(&self) -> Fallible<Case> {
        let Puzzle { rows, columns, target, variant, ref lines, .. } = *self;
        Ok(match self.kind.as_str() {
            "maze" => Case::Maze(Maze::new(lines, target)?),
            "jigsaw" => Case::Jigsaw(Jigsaw::new(rows, columns, lines)?.with_turning(variant)),
            "rooks" => {
                let piece = if variant { Piece::Queen } else { Piece::Rook };
                Case::Rooks(self.board()?.with_k(target).with_piece(piece))
            }
            _ => return Err("there is no such puzzle".into()),
        })
    }

    fn board(&self) -> Fallible<Rooks> {
        if let Some(file) = &self.weights {
            return match file.loader()?.next().transpose()? {
                Some(Case::Rooks(weighted)) => Ok(weighted),
                _ => Err("the file with the weights holds no board".into()),
            };
        }
        let mark = |cell: Cell| self.lines.get(cell.row)?.as_bytes().get(cell.column);
        let mut placed = Vec::new();
        let is_usable = |cell| {
            placed.extend(matches!(mark(cell), Some(b'R' | b'Q')).then_some(cell));
            mark(cell) != Some(&b'.')
        };
        let board = Rooks::from_fn(self.rows, self.columns, 0, is_usable)?
            .with_placed(placed)?
            .with_names(self.row_names.clone(), self.column_names.clone())?;
        Ok(if self.is_gift_draw { into_gift_draw(board) } else { board })
    }
}
