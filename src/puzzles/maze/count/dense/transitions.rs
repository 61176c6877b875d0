//! The dense sweep as a diagram that is never stored: where each state leads, one cell at a time.

use super::layout::RowLayout;
use super::patterns::PatternTables;
use crate::base::budget::{Buffer, Meter, Table};
use crate::{Cell, Stop};

/// One cell's step, or its becoming a terminal.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) cell: Cell,
    pub(super) is_terminal: bool,
    /// The terminals that were swept before it.
    phase: u8,
}

/// The states that differ only in their pattern.
#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    /// The columns with a loose end.
    pub(super) ends: u32,
    /// Whether the current cell has all its steps.
    is_used: bool,
}

/// What a step can do to a block.
pub(super) struct Transition<'a> {
    pub(super) to: Block,
    /// The ranks of the patterns before and after, ascending. `None` if all stay as they are.
    pub(super) moves: Option<&'a [[u32; 2]]>,
    /// Whether the path leaves the cell out.
    pub(super) is_absence: bool,
}

pub(super) struct Transitions {
    pub(super) layout: RowLayout,
    pub(super) steps: Buffer<Step>,
    tables: Vec<PatternTables>,
    /// For each phase, where each block starts in a layer: first the open ones, then the used.
    starts: Vec<Table<usize>>,
    /// No layer has more.
    pub(super) most_states: usize,
}

impl Transitions {
    pub(super) fn new(
        layout: RowLayout,
        tables: Vec<PatternTables>,
        meter: &Meter,
    ) -> Result<Transitions, Stop> {
        let (mut steps, mut phase) = (meter.buffer(), 0);
        for index in 0..layout.rows() * layout.columns {
            let cell = Cell::new(index / layout.columns, index % layout.columns);
            if layout.terminals.iter().any(|terminal| terminal.cell == cell) {
                steps.push(Step { cell, is_terminal: true, phase })?;
                phase += 1;
            }
            steps.push(Step { cell, is_terminal: false, phase })?;
        }
        let (sets, mut starts) = (1usize << layout.columns, Vec::new());
        for tables in &tables {
            meter.poll()?;
            let (mut table, mut states) = (meter.table(sets + sets / 2)?, 0usize);
            for (start, set) in table.iter_mut().zip((0..sets).chain(0..sets / 2)) {
                *start = states;
                states = states.saturating_add(tables.size(set.count_ones() as usize));
            }
            starts.push(table);
        }
        let most_states = tables.iter().map(|t| t.states(layout.columns)).fold(0, usize::max);
        Ok(Transitions { layout, steps, tables, starts, most_states })
    }

    /// The blocks that may be reached before a step, each with its number of patterns.
    pub(super) fn blocks(&self, step: Step) -> impl Iterator<Item = (Block, usize)> {
        let (Cell { row, column }, down) = (step.cell, &self.layout.down);
        let (bit, above) = (1u32 << column, row.checked_sub(1).map_or(0, |row| down[row]));
        let others = down[row] & (bit - 1) | above & !(2 * bit - 1);
        let subsets =
            std::iter::successors(Some(others), move |&set| Some(set.checked_sub(1)? & others));
        let tables = &self.tables[usize::from(step.phase)];
        let cases = move |ends: u32| {
            [(ends, false), (ends, true), (ends | bit, false)].map(|(ends, is_used)| {
                (Block { ends, is_used }, tables.size(ends.count_ones() as usize))
            })
        };
        subsets.flat_map(cases).filter(|&(_, size)| size > 0)
    }

    /// Where a block starts in the layer before `step`.
    #[inline]
    pub(super) fn start_before(&self, step: Step, block: Block) -> usize {
        self.start(step.phase, step.cell.column, block)
    }

    /// Where a block starts in the layer after `step`.
    #[inline]
    pub(super) fn start_after(&self, step: Step, block: Block) -> usize {
        let column = step.cell.column + usize::from(!step.is_terminal);
        self.start(step.phase + u8::from(step.is_terminal), column, block)
    }

    #[inline]
    fn start(&self, phase: u8, column: usize, block: Block) -> usize {
        let ends = block.ends as usize;
        let left = ends & ((1 << column) - 1);
        let index =
            if block.is_used { 1 << self.layout.columns | left | (ends ^ left) >> 1 } else { ends };
        self.starts[usize::from(phase)][index]
    }

    /// Where a block that has patterns leads without the step to the right, and with it. A terminal
    /// has only the second.
    #[inline]
    pub(super) fn of(&self, step: Step, block: Block) -> [Option<Transition<'_>>; 2] {
        let (Cell { row, column }, Block { ends, is_used }) = (step.cell, block);
        let tables = &self.tables[usize::from(step.phase + u8::from(step.is_terminal))];
        let (bit, both) = (1 << column, 3 << column);
        let (count, place) = (ends.count_ones() as usize, (ends & (bit - 1)).count_ones() as usize);
        let to = |ends, is_used, moves| Transition {
            to: Block { ends, is_used },
            moves,
            is_absence: false,
        };
        let is_end = ends & bit != 0;
        if step.is_terminal {
            let moves = if is_end { &tables.absorb } else { &tables.start };
            return [
                None,
                (!is_used).then(|| to(ends ^ bit, is_end, Some(&moves[count][place][..]))),
            ];
        }
        let [can_go_right, can_go_down] =
            [self.layout.right[row], self.layout.down[row]].map(|columns| columns & bit != 0);
        let without = (!is_end || can_go_down)
            .then(|| Transition { is_absence: !is_end && !is_used, ..to(ends, false, None) });
        let with = (can_go_right && !is_used && (is_end || can_go_down)).then(|| {
            let meets_end = ends & (2 * bit) != 0;
            let moves = if is_end { &tables.join } else { &tables.open };
            to(ends ^ both, meets_end, (is_end == meets_end).then(|| &moves[count][place][..]))
        });
        [without, with]
    }
}
