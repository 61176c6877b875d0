//! A table's cells before it is known which are titles, names or data.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::formats::boards::model::{SymbolId, Symbols};
use crate::formats::boards::number::{Number, is_out_of_range, truth};
use crate::formats::boards::options::LoadOptions;
use crate::formats::boards::records::SAMPLE;

pub(in crate::formats::boards) struct Row {
    /// The byte of the input at which it starts.
    pub(in crate::formats::boards) offset: usize,
    /// Whether an empty line stands above it.
    pub(in crate::formats::boards) follows_gap: bool,
    pub(in crate::formats::boards) cells: Vec<SymbolId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Empty,
    /// 0, 1, a truth value, a declared symbol, or a text that stands in several rows, like a tick.
    Mark,
    /// Any other number.
    Number,
    /// Perhaps a name.
    Text,
}

pub(in crate::formats::boards) struct Sheet {
    pub(super) rows: Vec<Row>,
    pub(super) symbols: Symbols,
    /// The empty cell.
    pub(super) empty: SymbolId,
    kinds: Vec<Kind>,
}

impl Sheet {
    pub(in crate::formats::boards) fn new(
        rows: Vec<Row>,
        mut symbols: Symbols,
        options: &LoadOptions,
    ) -> Sheet {
        let empty = symbols.intern("", 0, |_| None);
        // For each text beyond the first column: its first row, and whether another has it too.
        let mut seen = FxHashMap::<&str, (usize, bool)>::default();
        for (index, row) in rows.iter().take(SAMPLE).enumerate() {
            for &id in row.cells.iter().skip(1).filter(|&&id| symbols.number(id).is_none()) {
                let (first, recurs) = seen.entry(symbols.text(id)).or_insert((index, false));
                *recurs |= *first != index;
            }
        }
        // Nor does a name stand twice in the first column and then again beside it.
        let mut first_cells = FxHashSet::default();
        for &id in rows.iter().take(SAMPLE).filter_map(|row| row.cells.first()) {
            if !first_cells.insert(id) {
                seen.entry(symbols.text(id)).and_modify(|(row, recurs)| *recurs |= *row > 0);
            }
        }
        let kind = |id| match (symbols.text(id), symbols.number(id)) {
            ("", _) => Kind::Empty,
            (_, Some(number)) if number.is_zero() || number.is_one() => Kind::Mark,
            (_, Some(_)) => Kind::Number,
            (text, None) if is_out_of_range(text) && !options.mentions(text) => Kind::Number,
            (text, None) => {
                let recurs = seen.get(text).is_some_and(|&(_, recurs)| recurs);
                let is_mark = recurs || truth(text).is_some() || options.mentions(text);
                if is_mark || matches!(text, "." | "#" | "*") { Kind::Mark } else { Kind::Text }
            }
        };
        let kinds = symbols.ids().map(kind).collect();
        Sheet { rows, symbols, empty, kinds }
    }

    pub(super) fn kind(&self, id: SymbolId) -> Kind {
        self.kinds[id as usize]
    }

    pub(super) fn has(&self, cells: &[SymbolId], kind: Kind) -> bool {
        cells.iter().any(|&id| self.kind(id) == kind)
    }

    pub(super) fn is_blank(&self, cells: &[SymbolId]) -> bool {
        cells.iter().all(|&id| self.kind(id) == Kind::Empty)
    }

    /// Whether more than half of the cells could only be names.
    pub(super) fn is_mostly_text(&self, cells: &[SymbolId]) -> bool {
        2 * cells.iter().filter(|&&id| self.kind(id) == Kind::Text).count() > cells.len()
    }

    /// The first and the last number of cells that count upwards in steps of 1.
    pub(super) fn counting(&self, cells: &[SymbolId]) -> Option<(u64, u64)> {
        let whole = |&id: &SymbolId| match self.symbols.number(id)? {
            Number::Whole(whole) => u64::try_from(whole).ok(),
            _ => None,
        };
        let first = whole(cells.first()?)?;
        let last = first.checked_add(cells.len() as u64 - 1)?;
        cells.iter().map(whole).eq((first..=last).map(Some)).then_some((first, last))
    }

    /// The first cell of each row from `top` on.
    pub(super) fn first_column(&self, top: usize) -> Vec<SymbolId> {
        self.rows[top..].iter().filter_map(|row| row.cells.first().copied()).collect()
    }
}
