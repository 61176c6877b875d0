//! From a board of symbols to a maze or a rooks board.

use super::input::Input;
use super::model::{Board, Style, SymbolId};
use super::number::{Number, is_short_decimal};
use super::symbols::{Legend, Meaning};
use crate::base::grid::BitGrid;
use crate::base::reason::quoted;
use crate::puzzles::rooks::into_gift_draw;
use crate::{Case, Cell, InvalidPuzzle, Maze, Piece, Place, PuzzleKind, ReadError, Rooks, Weight};

/// The question is that of the header, or else the usual one. The options change it later.
pub(super) fn case_of(board: &Board, input: &Input<'_>) -> Result<Case, ReadError> {
    let legend = Legend::new(board, input);
    let puzzle = legend.puzzle();
    if puzzle == PuzzleKind::Jigsaw {
        return Err(
            input.error(board.offset, "expected jigsaw pieces of four letters `F`, `O` and `I`")
        );
    }
    let meanings = legend.meanings(puzzle)?;
    let amount = board.header.and_then(|header| header.amount(puzzle, board.columns));
    let reading = Reading { board, input, legend, meanings };
    match puzzle {
        PuzzleKind::Maze => reading.maze(amount).map(Case::Maze),
        _ => reading.rooks(amount).map(Case::Rooks),
    }
}

struct Reading<'a> {
    board: &'a Board,
    input: &'a Input<'a>,
    legend: Legend<'a>,
    meanings: Vec<Meaning>,
}

impl Reading<'_> {
    fn maze(&self, steps: Option<usize>) -> Result<Maze, ReadError> {
        let options = self.input.options;
        let mut floor = self.open_cells();
        let start = self.end(Meaning::Start, options.start.as_ref(), ("start", "`S`"))?;
        let door = self.end(Meaning::Door, options.door.as_ref(), ("door", "`D`, `E` or `G`"))?;
        if start == door {
            return Err(self.error(format!(
                "the start and the door are both {start}; expected two different cells"
            )));
        }
        for end in [start, door] {
            floor.set(end.row, end.column, true);
        }
        let maze = Maze::from_grid(floor, start, door, steps.unwrap_or(0));
        Ok(if steps.is_some() { maze } else { maze.with_step_range(..) })
    }

    fn end(
        &self,
        end: Meaning,
        place: Option<&Place>,
        (name, usual): (&str, &str),
    ) -> Result<Cell, ReadError> {
        let Board { rows, columns, .. } = *self.board;
        let option = format!("--{name} ROW,COLUMN");
        let fault = match (place, &self.cells_of(end)[..]) {
            (Some(&Place::Cell(cell)), _) if cell.row >= rows || cell.column >= columns => {
                format!(
                    "the {name}, {cell}, lies outside the {rows} x {columns} board; {option} counts from 1"
                )
            }
            (Some(&Place::Cell(cell)), _) => {
                let id = self.board.at(cell);
                if self.meanings[id as usize] != Meaning::Blocked || self.legend.marks_an_end(id) {
                    return Ok(cell);
                }
                let symbol = quoted(self.board.symbols.text(id));
                format!(
                    "the {name}, {cell}, holds {symbol}, which is a wall; {option} counts from 1, and --open {symbol} would make that the floor"
                )
            }
            (_, &[cell]) => return Ok(cell),
            (_, &[first, second, ..]) => {
                format!(
                    "{first} and {second} both mark the {name}; expected exactly one, or {option}"
                )
            }
            (Some(Place::Symbol(symbol)), []) => {
                format!("no cell holds {}, which --{name} gives", quoted(symbol))
            }
            (None, []) if self.board.style == Style::Grid => {
                format!("the maze has no {name}; mark it with {usual}, or give it with {option}")
            }
            (None, []) => format!("the maze has no {name}; give it with {option}"),
        };
        Err(self.error(fault))
    }

    fn rooks(&self, k: Option<usize>) -> Result<Rooks, ReadError> {
        let board = self.board;
        let invalid = |fault: InvalidPuzzle| self.error(fault.to_string());
        let [rooks, queens] =
            [Piece::Rook, Piece::Queen].map(|piece| self.cells_of(Meaning::Placed(piece)));
        if !queens.is_empty()
            && (!rooks.is_empty() || self.input.options.piece == Some(Piece::Rook))
        {
            return Err(self.error(format!(
                "{} holds a queen, but the other pieces are rooks; expected one kind of piece",
                queens[0]
            )));
        }
        let piece = if queens.is_empty() { Piece::Rook } else { Piece::Queen };
        let puzzle = self
            .weighted(k.unwrap_or(board.rows.min(board.columns)))
            .map_err(invalid)?
            .with_piece(piece)
            .with_names(board.row_names.clone(), board.column_names.clone())
            .and_then(|puzzle| puzzle.with_placed(rooks.into_iter().chain(queens)))
            .map_err(invalid)?;
        Ok(if board.is_gift_draw { into_gift_draw(puzzle) } else { puzzle })
    }

    /// The usable cells with their weights, which are whole numbers if all texts spell such.
    fn weighted(&self, k: usize) -> Result<Rooks, InvalidPuzzle> {
        let Board { rows, columns, ref symbols, .. } = *self.board;
        let is_open = |id: SymbolId| self.meanings[id as usize] != Meaning::Blocked;
        let number = |id| is_open(id).then(|| self.legend.weight(id)).flatten();
        if symbols.ids().all(|id| number(id).is_none()) {
            return Ok(Rooks::from_grid(self.open_cells(), k));
        }
        let whole = |id| number(id).map_or(Some(1.into()), |n| n.to_whole(symbols.text(id)));
        let wholes: Option<Vec<_>> = symbols.ids().map(|id| whole(id).map(Weight::whole)).collect();
        let weights = wholes.unwrap_or_else(|| {
            symbols.ids().map(|id| number(id).map_or(1.into(), Number::to_weight)).collect()
        });
        let mut entries = self.board.symbols_where(|id| number(id).is_some());
        entries.sort_unstable();
        let (usable, mut entries) = (self.open_cells(), entries.into_iter().peekable());
        let cells = (0..rows)
            .flat_map(|row| usable.ones_in_row(row).map(move |column| Cell::new(row, column)));
        let entry = |cell| {
            let symbol = entries.next_if(|entry| entry.0 == cell);
            (cell, symbol.map_or(1.into(), |(_, id)| weights[id as usize].clone()))
        };
        let puzzle = Rooks::from_entries::<Weight>(rows, columns, k, cells.map(entry))?;
        let is_short = |id| symbols.number(id).is_none() || is_short_decimal(symbols.text(id));
        Ok(if symbols.ids().all(is_short) { puzzle.read_from_text() } else { puzzle })
    }

    fn open_cells(&self) -> BitGrid {
        self.board.select(|id| self.meanings[id as usize] != Meaning::Blocked)
    }

    fn cells_of(&self, meaning: Meaning) -> Vec<Cell> {
        if !self.meanings.contains(&meaning) {
            return Vec::new();
        }
        let grid = self.board.select(|id| self.meanings[id as usize] == meaning);
        (0..grid.rows())
            .flat_map(|row| grid.ones_in_row(row).map(move |column| Cell::new(row, column)))
            .collect()
    }

    fn error(&self, message: String) -> ReadError {
        self.input.error(self.board.offset, message)
    }
}
