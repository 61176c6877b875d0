//! What a board's symbols mean, for every form alike.

use super::input::Input;
use super::model::{Board, Style, SymbolId};
use super::names;
use super::number::{Number, is_out_of_range, truth};
use crate::base::reason::quoted;
use crate::formats::text;
use crate::formats::text::plain;
use crate::{Piece, Place, PuzzleKind, ReadError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Open,
    Blocked,
    Start,
    Door,
    /// A piece that stands already.
    Placed(Piece),
}

/// A board's symbols, with the options that speak of them.
pub(super) struct Legend<'a> {
    board: &'a Board,
    input: &'a Input<'a>,
    /// A table whose cells are a grid's characters has a grid's style here.
    style: Style,
    /// The symbols that some cell holds.
    present: Vec<SymbolId>,
}

impl<'a> Legend<'a> {
    pub(super) fn new(board: &'a Board, input: &'a Input<'a>) -> Legend<'a> {
        let occurs = board.occurring();
        let is_present = |&id: &SymbolId| occurs[id as usize] && !board.symbols.is_absent(id);
        let present = board.symbols.ids().filter(is_present).collect();
        let mut legend = Legend { board, input, style: board.style, present };
        let is_character =
            |&id: &SymbolId| legend.character(id).is_some_and(|c| !c.is_ascii_digit());
        if board.style == Style::Table && legend.has('.') && legend.present.iter().all(is_character)
        {
            legend.style = Style::Grid;
        }
        legend
    }

    /// A maze if the board has a start and a door, or if an option says so.
    pub(super) fn puzzle(&self) -> PuzzleKind {
        let options = self.input.options;
        let has = |end| {
            self.present
                .iter()
                .any(|&id| self.declared(id).is_none() && self.marker(id) == Some(end))
        };
        let (has_start, has_door) = (has(Meaning::Start), has(Meaning::Door));
        let is_asked = options.start.is_some() || options.door.is_some() || options.steps.is_some();
        // A grid with only one of the two is more likely a maze with a fault than a rooks board.
        let has_floor = self.has('.') || self.has('#') || options.changes_symbols();
        let has_one = (has_start || has_door)
            && self.style == Style::Grid
            && has_floor
            && !options.asks_about_rooks();
        let is_maze = self.board.is_maze || is_asked || has_start && has_door || has_one;
        options.puzzle.unwrap_or(if is_maze { PuzzleKind::Maze } else { PuzzleKind::Rooks })
    }

    /// For each symbol. Those that no cell holds count as blocked.
    pub(super) fn meanings(&self, puzzle: PuzzleKind) -> Result<Vec<Meaning>, ReadError> {
        self.check_declarations()?;
        let mut meanings = vec![Meaning::Blocked; self.board.symbols.len()];
        let dot = self.dot(puzzle);
        for &id in &self.present {
            meanings[id as usize] =
                self.meaning(id, puzzle, dot).ok_or_else(|| self.unknown(id, puzzle))?;
        }
        Ok(meanings)
    }

    /// The number that is the weight of a usable cell with this symbol, unless that is 1. Where
    /// options say what the symbols mean, those that they cover have no weight.
    pub(super) fn weight(&self, id: SymbolId) -> Option<&'a Number> {
        let options = self.input.options;
        let is_covered = options.open.is_empty() != options.blocked.is_empty()
            || options.pattern
            || self.declared(id).is_some();
        self.board.symbols.number(id).filter(|number| !is_covered && !number.is_one())
    }

    /// Whether a cell with this symbol is a start or a door unless an option says otherwise.
    pub(super) fn marks_an_end(&self, id: SymbolId) -> bool {
        matches!(self.marker(id), Some(Meaning::Start | Meaning::Door))
    }

    fn meaning(&self, id: SymbolId, puzzle: PuzzleKind, dot: Option<Meaning>) -> Option<Meaning> {
        let options = self.input.options;
        let is_maze = puzzle == PuzzleKind::Maze;
        for (place, end) in [(&options.start, Meaning::Start), (&options.door, Meaning::Door)] {
            if matches!(place, Some(Place::Symbol(symbol)) if self.is(id, symbol, false)) {
                return Some(end);
            }
        }
        let marker = self.marker(id).filter(|marker| match marker {
            Meaning::Start => is_maze && options.start.is_none(),
            Meaning::Door => is_maze && options.door.is_none(),
            _ => !is_maze,
        });
        let other = match (options.open.is_empty(), options.blocked.is_empty()) {
            (true, false) => Some(Meaning::Open),
            (false, true) => Some(Meaning::Blocked),
            _ => None,
        };
        let former_end = (is_maze && self.marks_an_end(id)).then_some(Meaning::Open);
        self.declared(id)
            .or(marker)
            .or(other)
            .or(former_end)
            .or_else(|| self.usual(id, is_maze, dot))
    }

    /// The meaning without any option.
    fn usual(&self, id: SymbolId, is_maze: bool, dot: Option<Meaning>) -> Option<Meaning> {
        let open_if = |is_open| if is_open { Meaning::Open } else { Meaning::Blocked };
        let (text, options) = (self.board.symbols.text(id), self.input.options);
        if let Some(number) = self.board.symbols.number(id) {
            // Mazes are drawn with 0 for the floor as often as with 1. A start on a wall shows it.
            let is_settled = self.style == Style::Table && options.start.is_some()
                || !is_maze
                || matches!(options.start, Some(Place::Cell(_)));
            let is_plain = number.is_zero() || number.is_one() || options.pattern;
            let is_weight = self.style == Style::Table && !is_maze;
            return (is_settled && is_plain || is_weight).then(|| open_if(!number.is_zero()));
        }
        match (self.style, self.character(id).map(|c| c.to_ascii_uppercase())) {
            (Style::Table, _) => truth(text).or(text.is_empty().then_some(false)).map(open_if),
            (Style::Map, Some('.' | 'G' | 'S')) => Some(Meaning::Open),
            (Style::Map, Some('@' | 'O' | 'T' | 'W')) => Some(Meaning::Blocked),
            (Style::Grid, Some('.')) => dot,
            (Style::Grid, Some('X' | '*')) => Some(Meaning::Blocked),
            (Style::Grid, Some('#' | '@' | '█')) if is_maze => Some(Meaning::Blocked),
            (Style::Grid, Some('#')) if self.is_judges() => Some(Meaning::Open),
            _ => None,
        }
    }

    /// What `.` means in a grid, which depends on the symbols beside it.
    fn dot(&self, puzzle: PuzzleKind) -> Option<Meaning> {
        match puzzle {
            PuzzleKind::Maze => Some(Meaning::Open),
            _ if self.is_judges() => Some(Meaning::Blocked),
            _ if ['#', '0', '1'].into_iter().any(|symbol| self.has(symbol)) => None,
            _ => Some(Meaning::Open),
        }
    }

    /// Whether this is a judge's rooks board, in which `#` is open, perhaps with pieces on it.
    fn is_judges(&self) -> bool {
        let is_of = |symbols: &str| {
            self.present.iter().all(|&id| self.character(id).is_some_and(|c| symbols.contains(c)))
        };
        self.board
            .header
            .is_some_and(|header| header.amount(PuzzleKind::Rooks, self.board.columns).is_some())
            && (is_of("#.") || is_of("#.RQrq") && self.has('#'))
    }

    fn marker(&self, id: SymbolId) -> Option<Meaning> {
        match self.character(id).filter(|_| self.style != Style::Map)?.to_ascii_uppercase() {
            'S' => Some(Meaning::Start),
            'D' | 'E' | 'G' => Some(Meaning::Door),
            'R' => Some(Meaning::Placed(Piece::Rook)),
            'Q' => Some(Meaning::Placed(Piece::Queen)),
            _ => None,
        }
    }

    /// What `--open` and `--blocked` say. The same letter case counts before another.
    fn declared(&self, id: SymbolId) -> Option<Meaning> {
        let options = self.input.options;
        let sides = [(&options.open, Meaning::Open), (&options.blocked, Meaning::Blocked)];
        [false, true].into_iter().find_map(|ignores_case| {
            let lists = |symbols: &[String]| {
                symbols.iter().any(|symbols| self.is_among(id, symbols, ignores_case))
            };
            sides.iter().find(|(symbols, _)| lists(symbols)).map(|&(_, meaning)| meaning)
        })
    }

    fn is_among(&self, id: SymbolId, symbols: &str, ignores_case: bool) -> bool {
        match self.style {
            Style::Table => self.is(id, symbols.trim(), ignores_case),
            _ => symbols
                .chars()
                .any(|c| self.is(id, plain(c).encode_utf8(&mut [0; 4]), ignores_case)),
        }
    }

    fn is(&self, id: SymbolId, symbol: &str, ignores_case: bool) -> bool {
        let text = self.board.symbols.text(id);
        match self.board.symbols.number(id) {
            _ if text == symbol => true,
            Some(number) => {
                Number::parse(symbol).is_some_and(|other| other.parts() == number.parts())
            }
            None => {
                ignores_case && text != " " && symbol != " " && text::key(text) == text::key(symbol)
            }
        }
    }

    fn character(&self, id: SymbolId) -> Option<char> {
        let mut characters = self.board.symbols.text(id).chars();
        characters.next().filter(|_| characters.next().is_none()).map(plain)
    }

    fn has(&self, character: char) -> bool {
        self.present.iter().any(|&id| self.character(id) == Some(character))
    }

    /// Refuses a symbol that is declared twice, and warns of a declaration that nothing matches.
    fn check_declarations(&self) -> Result<(), ReadError> {
        let (options, symbols) = (self.input.options, &self.board.symbols);
        let lists =
            |list: &[String], id| list.iter().any(|symbols| self.is_among(id, symbols, false));
        if let Some(&id) =
            self.present.iter().find(|&&id| lists(&options.open, id) && lists(&options.blocked, id))
        {
            let message =
                format!("{} is given to both --open and --blocked", quoted(symbols.text(id)));
            return Err(self.input.error(symbols.offset(id), message));
        }
        for declared in options.declared() {
            if !self.present.iter().any(|&id| self.is_among(id, declared, true)) {
                self.input.warn(
                    self.board.offset,
                    &format!("no cell of this board holds {}", quoted(declared)),
                );
            }
        }
        Ok(())
    }

    fn unknown(&self, id: SymbolId, puzzle: PuzzleKind) -> ReadError {
        let (text, offset) = (self.board.symbols.text(id), self.board.symbols.offset(id));
        if let Err(error) = names::check_encoding(self.input, offset, text) {
            return error;
        }
        let (found, is_maze) = (quoted(text), puzzle == PuzzleKind::Maze);
        let declare = format!("say what it means with --open {found} or --blocked {found}");
        let message = match self.style {
            Style::Table if is_out_of_range(text) => format!("found {found}; expected a finite number, of a size from 1e-307 to 1e308 unless it is whole; {declare}"),
            Style::Table if !is_maze => format!("found {found}; expected a finite number, true, false, yes, no or an empty cell; {declare}"),
            Style::Table if matches!(text, "0" | "1") => format!("found {found}, which could be a floor or a wall; {declare}"),
            Style::Table => format!("found {found}; expected 1, 0, true, false, yes, no or an empty cell; {declare}"),
            Style::Grid if !is_maze && matches!(text, "#" | ".") && self.has('#') => {
                "`#` is a usable cell in the judge's files, and a blocked one in most others; say which with --open \"#\" or --blocked \"#\"".to_owned()
            }
            Style::Map => format!("found {found}, which is no terrain of a Moving AI map; {declare}"),
            Style::Grid if is_maze => format!("found {found}, which is no floor, wall, start or door that is known; {declare}"),
            Style::Grid => format!("found {found}, which could be a usable or a blocked cell; {declare}"),
        };
        self.input.error(offset, message)
    }
}
