//! What a picture of each puzzle holds. Every cell in a scene is on its board.

use std::borrow::Cow;

use crate::puzzles::jigsaw::{Shape, Side};
use crate::{Assembly, Cell, Jigsaw, Maze, Rooks};

/// One step of a path, one piece on a board, or one jigsaw piece in its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// Where the move goes.
    pub cell: Cell,
    /// In a jigsaw, the piece that is laid there.
    pub piece: usize,
    /// In a jigsaw, its clockwise quarter turns.
    pub turns: u8,
}

impl Move {
    /// A move in a maze or on a rooks board.
    pub fn to(cell: Cell) -> Move {
        Move { cell, ..Move::default() }
    }
}

/// The part of a board that a choice is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    /// One cell.
    Cell(Cell),
    /// A whole row.
    Row(usize),
}

/// An unfinished solution, and what has just happened to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The moves so far.
    pub moves: Vec<Move>,
    /// Where a move went wrong, or a branch ended.
    pub fault: Option<Region>,
    /// Where a choice has just been taken back.
    pub taken_back: Option<Region>,
    /// The rows that were left without a piece.
    pub empty_rows: Vec<usize>,
    /// The row that is decided next.
    pub current_row: Option<usize>,
    /// A loose jigsaw piece that is in the hand, and its clockwise quarter turns.
    pub held: Option<(usize, u8)>,
}

pub(super) enum Scene<'a> {
    Maze(MazeScene<'a>),
    Rooks(RooksScene<'a>),
    Jigsaw(JigsawScene<'a>),
}

pub(super) struct MazeScene<'a> {
    pub maze: &'a Maze,
    pub path: Cow<'a, [Cell]>,
    /// The path is shown as evidence, not as a solution.
    pub path_is_evidence: bool,
    /// The cells to shade: those of a chessboard that have the colour of the start.
    pub shaded: Vec<Cell>,
    pub marked: Vec<Cell>,
}

impl<'a> MazeScene<'a> {
    pub fn new(maze: &'a Maze) -> MazeScene<'a> {
        let (path, shaded, marked) = Default::default();
        MazeScene { maze, path, path_is_evidence: false, shaded, marked }
    }
}

pub(super) struct RooksScene<'a> {
    pub rooks: &'a Rooks,
    pub pieces: Cow<'a, [Cell]>,
    /// The covering lines.
    pub lines: Vec<Line>,
}

/// A row, column or diagonal. It has its slant even if it is one cell long, as in a corner.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub first: Cell,
    pub slant: Slant,
    pub steps: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slant {
    Horizontal,
    Vertical,
    Falling,
    Rising,
}

impl Slant {
    /// How far a step along a line goes down, and to the right.
    pub fn step(self) -> (isize, isize) {
        match self {
            Slant::Horizontal => (0, 1),
            Slant::Vertical => (1, 0),
            Slant::Falling => (1, 1),
            Slant::Rising => (1, -1),
        }
    }
}

impl Line {
    /// From `first` to the edge of the board; `None` if `first` is not on it.
    pub fn across(rooks: &Rooks, first: Cell, slant: Slant) -> Option<Line> {
        let below = rooks.rows().checked_sub(first.row)?.checked_sub(1)?;
        let beside = rooks.columns().checked_sub(first.column)?.checked_sub(1)?;
        let steps = match slant {
            Slant::Horizontal => beside,
            Slant::Vertical => below,
            Slant::Falling => below.min(beside),
            Slant::Rising => below.min(first.column),
        };
        Some(Line { first, slant, steps })
    }

    pub fn last(self) -> Cell {
        self.after(self.steps)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..=self.steps).map(move |steps| self.after(steps))
    }

    fn after(self, steps: usize) -> Cell {
        let (down, right) = self.slant.step();
        let moved = |from: usize, by: isize| from.wrapping_add_signed(by * steps as isize);
        Cell::new(moved(self.first.row, down), moved(self.first.column, right))
    }
}

impl<'a> RooksScene<'a> {
    pub fn new(rooks: &'a Rooks) -> RooksScene<'a> {
        RooksScene { rooks, pieces: Cow::default(), lines: Vec::new() }
    }

    /// The pieces that were not placed already.
    pub fn added_pieces(&self) -> impl Iterator<Item = Cell> {
        self.pieces.iter().copied().filter(|cell| self.rooks.placed.binary_search(cell).is_err())
    }
}

pub(super) struct JigsawScene<'a> {
    pub jigsaw: &'a Jigsaw,
    /// Row by row; empty if nothing is laid.
    pub places: Vec<Option<Laid>>,
    /// For each piece; empty if nothing is marked.
    pub marks: Vec<Marks>,
    /// The pieces on the board were taken out of the heap, rather than copied from it.
    pub in_progress: bool,
    /// A loose piece, and the turns with which it is drawn.
    pub held: Option<(usize, u8)>,
}

#[derive(Clone, Copy)]
pub(super) struct Laid {
    pub piece: u32,
    /// As it lies, so after its turns.
    pub shape: Shape,
    pub turns: u8,
}

impl<'a> JigsawScene<'a> {
    pub fn new(jigsaw: &'a Jigsaw) -> JigsawScene<'a> {
        JigsawScene {
            jigsaw,
            places: Vec::new(),
            marks: Vec::new(),
            in_progress: false,
            held: None,
        }
    }

    /// `source` is this jigsaw or its repair.
    pub fn assemble(&mut self, source: &Jigsaw, assembly: &Assembly) {
        let turns = |place: usize| assembly.turns().and_then(|turns| turns.get(place).copied());
        let at = |place| Laid::new(source, *assembly.pieces.get(place)?, turns(place).unwrap_or(0));
        self.places = (0..self.jigsaw.pieces.len()).map(at).collect();
    }

    pub fn lay(&mut self, Progress { moves, held, .. }: &Progress) {
        let Jigsaw { rows, columns, .. } = *self.jigsaw;
        self.places = vec![None; rows * columns];
        (self.in_progress, self.held) = (true, *held);
        for &Move { cell, piece, turns } in moves {
            if cell.row < rows && cell.column < columns {
                self.places[cell.row * columns + cell.column] =
                    Laid::new(self.jigsaw, piece, turns);
            }
        }
    }

    pub fn marks_of(&self, piece: usize) -> Marks {
        self.marks.get(piece).copied().unwrap_or_default()
    }
}

impl Laid {
    #[inline]
    fn new(jigsaw: &Jigsaw, piece: usize, turns: u8) -> Option<Laid> {
        let turns = turns % 4;
        Some(Laid { piece: piece as u32, shape: jigsaw.pieces.get(piece)?.turned(turns), turns })
    }
}

/// The marked sides of a piece, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Marks(u8);

impl Marks {
    pub const WHOLE: Marks = Marks(0b1111);

    pub fn of(is_marked: impl Fn(Side) -> bool) -> Marks {
        Marks(Side::ALL.into_iter().map(|side| u8::from(is_marked(side)) << side as u8).sum())
    }

    pub fn has(self, side: Side) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}
