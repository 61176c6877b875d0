//! The one model between the forms and the puzzles: a rectangle of symbols, with names.
//!
//! A form says which symbol stands where. What the symbols mean is decided once, for all forms, in
//! `symbols.rs`. A cell takes four bytes, and a sparse board holds only the cells that it lists.

use rustc_hash::FxHashMap;

use super::header::Header;
use super::number::Number;
use crate::base::grid::BitGrid;
use crate::{Cell, Jigsaw};

/// An index into [`Symbols`].
pub(super) type SymbolId = u32;

/// A table of weights has as many texts as cells, so only the recent ones are looked up.
const MOST_INTERNED: usize = 1 << 12;

/// What a form's reader finds in a file.
pub(super) enum Contents {
    Boards(Vec<Board>),
    Heap(Jigsaw),
}

impl From<Board> for Contents {
    fn from(board: Board) -> Contents {
        Contents::Boards(vec![board])
    }
}

pub(super) struct Board {
    pub(super) style: Style,
    /// The reader has checked the size with `Input::check_size`.
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) cells: Cells,
    pub(super) symbols: Symbols,
    pub(super) row_names: Option<Vec<String>>,
    pub(super) column_names: Option<Vec<String>>,
    /// Rows give and columns receive.
    pub(super) is_gift_draw: bool,
    /// Whether the form says so, whatever the symbols are.
    pub(super) is_maze: bool,
    pub(super) header: Option<Header>,
    /// The byte at which the board starts, for errors about the whole of it.
    pub(super) offset: usize,
}

/// Which symbols have a meaning without any option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// Single characters.
    Grid,
    /// Numbers, `true`, `false`, `yes`, `no` and the empty text.
    Table,
    /// The terrains of a Moving AI map.
    Map,
}

pub(super) enum Cells {
    /// Row by row.
    Dense(Vec<SymbolId>),
    /// No cell is listed twice, and every other cell holds `background`.
    Sparse { listed: Vec<(Cell, SymbolId)>, background: SymbolId },
}

impl Board {
    /// A board without names.
    pub(super) fn new(
        style: Style,
        (rows, columns): (usize, usize),
        cells: Cells,
        symbols: Symbols,
        offset: usize,
    ) -> Board {
        Board {
            style,
            rows,
            columns,
            cells,
            symbols,
            row_names: None,
            column_names: None,
            is_gift_draw: false,
            is_maze: false,
            header: None,
            offset,
        }
    }

    pub(super) fn at(&self, cell: Cell) -> SymbolId {
        match &self.cells {
            Cells::Dense(ids) => ids[cell.row * self.columns + cell.column],
            Cells::Sparse { listed, background } => {
                listed.iter().find(|(place, _)| *place == cell).map_or(*background, |&(_, id)| id)
            }
        }
    }

    /// The cells whose symbol is wanted, each with it, in any order.
    pub(super) fn symbols_where(
        &self,
        is_wanted: impl Fn(SymbolId) -> bool,
    ) -> Vec<(Cell, SymbolId)> {
        let cell = |index| Cell::new(index / self.columns, index % self.columns);
        match &self.cells {
            Cells::Dense(ids) => {
                let wanted = ids.iter().enumerate().filter(|(_, id)| is_wanted(**id));
                wanted.map(|(index, &id)| (cell(index), id)).collect()
            }
            Cells::Sparse { listed, background } => {
                debug_assert!(!is_wanted(*background), "the background has no weight");
                listed.iter().copied().filter(|&(_, id)| is_wanted(id)).collect()
            }
        }
    }

    /// For each symbol, whether some cell holds it.
    pub(super) fn occurring(&self) -> Vec<bool> {
        let mut occurs = vec![false; self.symbols.len()];
        match &self.cells {
            Cells::Dense(ids) => ids.iter().for_each(|&id| occurs[id as usize] = true),
            Cells::Sparse { listed, background } => {
                listed.iter().for_each(|&(_, id)| occurs[id as usize] = true);
                occurs[*background as usize] |= listed.len() < self.rows * self.columns;
            }
        }
        occurs
    }

    /// The cells whose symbol is wanted.
    pub(super) fn select(&self, is_wanted: impl Fn(SymbolId) -> bool) -> BitGrid {
        match &self.cells {
            Cells::Dense(ids) => {
                let pack = |ids: &[SymbolId]| {
                    ids.iter().rev().fold(0, |word, &id| word << 1 | u64::from(is_wanted(id)))
                };
                let words =
                    ids.chunks(self.columns.max(1)).flat_map(|row| row.chunks(64).map(pack));
                BitGrid::from_words(self.rows, self.columns, words.collect())
            }
            Cells::Sparse { listed, background } => {
                let mut grid = if is_wanted(*background) {
                    BitGrid::from_fn(self.rows, self.columns, |_, _| true)
                } else {
                    BitGrid::new(self.rows, self.columns)
                };
                listed
                    .iter()
                    .for_each(|&(cell, id)| grid.set(cell.row, cell.column, is_wanted(id)));
                grid
            }
        }
    }
}

/// The texts of a board's cells. Two symbols may have the same text.
pub(super) struct Symbols {
    /// All texts, end to end.
    texts: String,
    entries: Vec<Entry>,
    by_text: FxHashMap<Box<str>, SymbolId>,
    /// The symbols of one ASCII character, which are nearly all.
    by_byte: [Option<SymbolId>; 128],
    absent: Option<SymbolId>,
}

struct Entry {
    text_end: usize,
    offset: usize,
    number: Option<Number>,
}

impl Default for Symbols {
    fn default() -> Symbols {
        let (texts, entries, by_text) = Default::default();
        Symbols { texts, entries, by_text, by_byte: [None; 128], absent: None }
    }
}

impl Symbols {
    /// The symbol for `text`, which has no outer spaces unless it is a grid's space, and stands at
    /// byte `offset` of the input. `number` gives its value, and is called only for a new symbol.
    #[inline]
    pub(super) fn intern(
        &mut self,
        text: &str,
        offset: usize,
        number: impl FnOnce(&str) -> Option<Number>,
    ) -> SymbolId {
        let known = match text.as_bytes() {
            &[byte] => self.by_byte[usize::from(byte)],
            _ => self.by_text.get(text).copied(),
        };
        known.unwrap_or_else(|| {
            let id = self.push(text, offset, number(text));
            match text.as_bytes() {
                &[byte] => self.by_byte[usize::from(byte)] = Some(id),
                _ if self.by_text.len() == MOST_INTERNED => self.by_text.clear(),
                _ => _ = self.by_text.insert(text.into(), id),
            }
            id
        })
    }

    /// A new symbol, for a value that its text does not determine, such as a mirrored entry.
    pub(super) fn push(&mut self, text: &str, offset: usize, number: Option<Number>) -> SymbolId {
        self.texts.push_str(text);
        self.entries.push(Entry { text_end: self.texts.len(), offset, number });
        (self.entries.len() - 1) as SymbolId
    }

    /// The symbol of the cells that a list leaves out, which no option can make usable.
    pub(super) fn push_absent(&mut self, offset: usize) -> SymbolId {
        let id = self.push("0", offset, Number::parse("0"));
        *self.absent.insert(id)
    }

    pub(super) fn is_absent(&self, id: SymbolId) -> bool {
        self.absent == Some(id)
    }

    pub(super) fn ids(&self) -> std::ops::Range<SymbolId> {
        0..self.len() as SymbolId
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn text(&self, id: SymbolId) -> &str {
        let start = id.checked_sub(1).map_or(0, |last| self.entries[last as usize].text_end);
        &self.texts[start..self.entries[id as usize].text_end]
    }

    /// Where the symbol first stands in the input.
    pub(super) fn offset(&self, id: SymbolId) -> usize {
        self.entries[id as usize].offset
    }

    pub(super) fn number(&self, id: SymbolId) -> Option<&Number> {
        self.entries[id as usize].number.as_ref()
    }
}
