//! How a file is to be read, and which question it is to ask.

use std::ops::{Bound, RangeBounds};
use std::path::Path;

use crate::formats::text;
use crate::{Case, Cell, GiftRule, Piece, PuzzleKind};

/// The form in which a file holds its cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// Any number of cases, each under a header of numbers.
    Judge,
    /// Rows of characters, or a heap of jigsaw pieces.
    Grid,
    /// Cells separated by commas, semicolons, tabs or spaces, perhaps with names.
    Table,
    /// A JSON array of arrays, or of strings.
    Json,
    /// Matrix Market.
    MatrixMarket,
    /// A Moving AI map.
    Map,
    /// A row's name and a column's name on each line.
    Pairs,
    /// A table of people with their groups and exclusions.
    People,
}

impl Form {
    /// Every form.
    pub const ALL: &[Form] = &[
        Form::Judge,
        Form::Grid,
        Form::Table,
        Form::Json,
        Form::MatrixMarket,
        Form::Map,
        Form::Pairs,
        Form::People,
    ];

    /// The name that `--read` takes.
    pub fn name(self) -> &'static str {
        match self {
            Form::Judge => "judge",
            Form::Grid => "grid",
            Form::Table => "table",
            Form::Json => "json",
            Form::MatrixMarket => "mtx",
            Form::Map => "map",
            Form::Pairs => "pairs",
            Form::People => "people",
        }
    }

    /// The form with this [`name`](Form::name).
    pub fn from_name(name: &str) -> Option<Form> {
        Form::ALL.iter().copied().find(|form| form.name() == name)
    }
}

/// Which lines of a table have names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NamedLines {
    /// The first row and the first column hold names.
    Both,
    /// The first column holds the rows' names.
    Rows,
    /// The first row holds the columns' names.
    Columns,
    /// Every cell is data.
    None,
}

impl NamedLines {
    /// The choice for which `--names` takes this word.
    pub fn from_name(name: &str) -> Option<NamedLines> {
        match name {
            "both" => Some(NamedLines::Both),
            "rows" => Some(NamedLines::Rows),
            "columns" => Some(NamedLines::Columns),
            "none" => Some(NamedLines::None),
            _ => None,
        }
    }
}

/// Where a maze's start or door is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// At this cell.
    Cell(Cell),
    /// At the only cell that holds this symbol.
    Symbol(String),
}

/// The place that `--start` and `--door` take this text for.
pub fn parse_place(text: &str) -> Result<Place, &'static str> {
    let index = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
    match text.split_once(',').filter(|_| text != ",") {
        Some((row, column)) => (index(row).zip(index(column)))
            .map(|(row, column)| Place::Cell(Cell::new(row, column)))
            .ok_or("expected ROW,COLUMN, both counted from 1"),
        None => Ok(Place::Symbol(text.to_owned())),
    }
}

/// The paths that are asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Steps {
    Exactly(usize),
    Within(Bound<usize>, Bound<usize>),
    ThroughEveryCell,
}

/// The options of a [`Loader`](crate::Loader). Each is named after the command's option, which is
/// how errors refer to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct LoadOptions {
    pub(crate) form: Option<Form>,
    /// Of the file's name, in lower case.
    pub(super) extension: Option<String>,
    pub(crate) puzzle: Option<PuzzleKind>,
    pub(super) open: Vec<String>,
    pub(super) blocked: Vec<String>,
    pub(super) start: Option<Place>,
    pub(super) door: Option<Place>,
    pub(super) steps: Option<Steps>,
    pub(super) k: Option<usize>,
    pub(super) names: Option<NamedLines>,
    pub(super) pattern: bool,
    pub(super) piece: Option<Piece>,
    pub(super) turn: bool,
    gift_rule: Option<GiftRule>,
}

impl LoadOptions {
    /// Leaves everything to the file.
    pub fn new() -> LoadOptions {
        LoadOptions::default()
    }

    /// Reads this form instead of recognising it, as `--read` does.
    pub fn form(self, form: Form) -> LoadOptions {
        LoadOptions { form: Some(form), ..self }
    }

    /// The file's name, whose extension helps to recognise the form.
    pub fn file_name(self, name: impl AsRef<Path>) -> LoadOptions {
        let extension = name.as_ref().extension().map(|end| end.to_string_lossy().to_lowercase());
        LoadOptions { extension, ..self }
    }

    /// Reads this puzzle instead of recognising it.
    pub fn puzzle(self, puzzle: PuzzleKind) -> LoadOptions {
        LoadOptions { puzzle: Some(puzzle), ..self }
    }

    /// Adds symbols of open cells: in a grid each character, and in a table one value.
    pub fn open(mut self, symbols: impl Into<String>) -> LoadOptions {
        self.open.push(symbols.into());
        self
    }

    /// Adds symbols of blocked cells: in a grid each character, and in a table one value.
    pub fn blocked(mut self, symbols: impl Into<String>) -> LoadOptions {
        self.blocked.push(symbols.into());
        self
    }

    /// Where a maze starts.
    pub fn start(self, place: Place) -> LoadOptions {
        LoadOptions { start: Some(place), ..self }
    }

    /// Where a maze's door is.
    pub fn door(self, place: Place) -> LoadOptions {
        LoadOptions { door: Some(place), ..self }
    }

    /// Asks for paths of exactly this length. Without a header, any length will do by default.
    pub fn steps(self, steps: usize) -> LoadOptions {
        LoadOptions { steps: Some(Steps::Exactly(steps)), ..self }
    }

    /// Asks for paths of any length in a range.
    pub fn step_range(self, range: impl RangeBounds<usize>) -> LoadOptions {
        let steps = Steps::Within(range.start_bound().cloned(), range.end_bound().cloned());
        LoadOptions { steps: Some(steps), ..self }
    }

    /// Asks for paths through every open cell.
    pub fn through_every_cell(self) -> LoadOptions {
        LoadOptions { steps: Some(Steps::ThroughEveryCell), ..self }
    }

    /// The number of pieces. Without a header, it is the board's shorter side by default.
    pub fn k(self, k: usize) -> LoadOptions {
        LoadOptions { k: Some(k), ..self }
    }

    /// Says which lines of a table have names, instead of recognising that.
    pub fn names(self, names: NamedLines) -> LoadOptions {
        LoadOptions { names: Some(names), ..self }
    }

    /// Whether every number but zero is a usable cell without a weight.
    pub fn pattern(self, pattern: bool) -> LoadOptions {
        LoadOptions { pattern, ..self }
    }

    /// The piece to place on a rooks board.
    pub fn piece(self, piece: Piece) -> LoadOptions {
        LoadOptions { piece: Some(piece), ..self }
    }

    /// Whether jigsaw pieces may be given quarter turns.
    pub fn turn(self, turn: bool) -> LoadOptions {
        LoadOptions { turn, ..self }
    }

    /// A rule for a square rooks board that says who gives to whom.
    pub fn gift_rule(self, rule: GiftRule) -> LoadOptions {
        LoadOptions { gift_rule: Some(rule), ..self }
    }

    /// The case with the question that the options ask, or why they do not suit it.
    #[inline]
    pub(crate) fn apply(&self, case: Case) -> Result<Case, String> {
        let uses = [
            ("--steps", self.steps.is_some(), PuzzleKind::Maze),
            ("--start", self.start.is_some(), PuzzleKind::Maze),
            ("--door", self.door.is_some(), PuzzleKind::Maze),
            ("--turn", self.turn, PuzzleKind::Jigsaw),
            ("--k", self.k.is_some(), PuzzleKind::Rooks),
            ("--piece", self.piece.is_some(), PuzzleKind::Rooks),
            ("--no-mutual", self.gift_rule == Some(GiftRule::NoMutual), PuzzleKind::Rooks),
            ("--one-chain", self.gift_rule == Some(GiftRule::OneChain), PuzzleKind::Rooks),
        ];
        let kind = case.kind();
        if let Some((option, _, puzzle)) =
            uses.iter().find(|(_, is_given, puzzle)| *is_given && *puzzle != kind)
        {
            let puzzles = if *puzzle == PuzzleKind::Rooks { " boards" } else { "s" };
            return Err(format!(
                "{option} is for {puzzle}{puzzles} only, but the input is a {kind} file"
            ));
        }
        Ok(match case {
            Case::Jigsaw(jigsaw) => Case::Jigsaw(jigsaw.with_turning(self.turn)),
            Case::Maze(maze) => Case::Maze(match self.steps {
                None => maze,
                Some(Steps::Exactly(steps)) => maze.with_steps(steps),
                Some(Steps::Within(low, high)) => maze.with_step_range((low, high)),
                Some(Steps::ThroughEveryCell) => maze.through_every_cell(),
            }),
            Case::Rooks(rooks) => {
                let (k, piece) = (self.k.unwrap_or(rooks.k()), self.piece.unwrap_or(rooks.piece()));
                let rooks = rooks.with_k(k).with_piece(piece);
                Case::Rooks(match self.gift_rule {
                    Some(rule) => rooks.with_gift_rule(rule).map_err(|fault| fault.to_string())?,
                    None => rooks,
                })
            }
        })
    }

    pub(super) fn asks_about_rooks(&self) -> bool {
        self.k.is_some() || self.piece.is_some() || self.gift_rule.is_some()
    }

    /// Whether a table's cell holds a value that some option names.
    pub(super) fn mentions(&self, text: &str) -> bool {
        self.symbols().any(|symbol| symbol == text || text::key(symbol) == text::key(text))
    }

    fn symbols(&self) -> impl Iterator<Item = &str> {
        let ends = [&self.start, &self.door].into_iter().filter_map(|place| match place {
            Some(Place::Symbol(symbol)) => Some(symbol.as_str()),
            _ => None,
        });
        self.declared().chain(ends)
    }

    /// What `--open` and `--blocked` were given.
    pub(super) fn declared(&self) -> impl Iterator<Item = &str> {
        self.open.iter().chain(&self.blocked).map(String::as_str)
    }

    /// Whether a grid's character has been given a meaning.
    pub(super) fn declares(&self, character: char) -> bool {
        self.symbols().any(|symbols| symbols.contains(character))
    }

    /// Whether the judge's meaning of the symbols is overridden.
    pub(crate) fn changes_symbols(&self) -> bool {
        self.declared().next().is_some() || self.start.is_some() || self.door.is_some()
    }
}
