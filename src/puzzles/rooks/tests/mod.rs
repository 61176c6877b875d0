//! Seeded boards, and the naive counts that every method is set against.

mod counting;
mod estimating;
mod few;
mod limits;
mod odds;
mod origins;
mod placing;
mod planar;
mod sampling;
mod sequences;
mod walks;
mod weights;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use dashu_int::UBig;

use crate::base::budget::{Observer, with_observer};
use crate::base::random::Rng;
use crate::engine::{Question, Share, ShareIndex, Verb, ask};
use crate::{Budget, Cell, Counts, Rooks, Stop};

const COUNTING_METHODS: [&str; 9] = [
    "word",
    "small-k",
    "twins",
    "subset",
    "frontier",
    "frontier-full",
    "permanent",
    "ryser",
    "complement",
];

struct Explanations(Mutex<Vec<String>>);

impl Observer for Explanations {
    fn wants_explanations(&self) -> bool {
        true
    }
    fn explain(&self, line: &str) {
        self.0.lock().unwrap().push(line.to_owned());
    }
}

/// The lines that `--explain` would show for a question.
fn explanations<T>(
    budget: &Budget,
    question: impl FnOnce(&Budget) -> Result<T, Stop>,
) -> Vec<String> {
    let observer = Arc::new(Explanations(Mutex::default()));
    question(&with_observer(budget.clone(), observer.clone())).unwrap();
    observer.0.lock().unwrap().clone()
}

/// The methods that a question runs, in order.
fn methods_run<T>(
    budget: &Budget,
    question: impl FnOnce(&Budget) -> Result<T, Stop>,
) -> Vec<String> {
    let lines = explanations(budget, question);
    let method = |line: &str| Some(line.split_once(": running ")?.1.split(';').next()?.to_owned());
    lines.iter().filter_map(|line| method(line)).collect()
}

fn share(
    puzzle: &Rooks,
    question: Question,
    part: ShareIndex,
    budget: &Budget,
) -> Result<Option<Share>, Stop> {
    ask(puzzle, Verb::Count, budget, |planner| super::count::share(puzzle, question, part, planner))
}

fn board(rows: usize, columns: usize, mut is_usable: impl FnMut(usize, usize) -> bool) -> Rooks {
    Rooks::from_fn(rows, columns, rows.min(columns), |cell| is_usable(cell.row, cell.column))
        .unwrap()
}

fn random(rows: usize, columns: usize, percent: usize, rng: &mut Rng) -> Rooks {
    board(rows, columns, |_, _| rng.percent(percent))
}

fn band(side: usize, reach: usize, rng: &mut Rng) -> Rooks {
    board(side, side, |row, column| {
        row == column || row.abs_diff(column) <= reach && rng.percent(75)
    })
}

fn shuffled(puzzle: &Rooks, rng: &mut Rng) -> Rooks {
    let [rows, columns] = [puzzle.rows(), puzzle.columns()].map(|count| {
        let mut lines = Vec::from_iter(0..count);
        rng.shuffle(&mut lines);
        lines
    });
    board(rows.len(), columns.len(), |row, column| puzzle.usable.get(rows[row], columns[column]))
        .with_k(puzzle.k)
}

/// A board that is put together, recursively, from everything that the reductions look for.
fn structured(rows: usize, columns: usize, rng: &mut Rng) -> Rooks {
    let puzzle = match rng.below(if rows.min(columns) < 2 { 1 } else { 8 }) {
        0 | 1 => random(rows, columns, rng.between(5, 95), rng),
        2 => {
            let lengths: Vec<_> = (0..rows).map(|_| rng.between(0, columns)).collect();
            board(rows, columns, |row, column| column < lengths[row])
        }
        3 => {
            let kinds = structured(rows, columns.div_ceil(2), rng);
            let kind_of: Vec<_> = (0..columns).map(|_| rng.below(kinds.columns())).collect();
            board(rows, columns, |row, column| kinds.usable.get(row, kind_of[column]))
        }
        _ => {
            let (top, left) = (rng.between(1, rows - 1), rng.between(1, columns - 1));
            let first = structured(top, left, rng);
            let second = structured(rows - top, columns - left, rng);
            let [above, below] = [[0, 0], [0, 0], [100, 100], [50, 0], [100, 0]][rng.below(5)];
            board(rows, columns, |row, column| match (row < top, column < left) {
                (true, true) => first.usable.get(row, column),
                (false, false) => second.usable.get(row - top, column - left),
                (true, false) => rng.percent(above),
                (false, true) => rng.percent(below),
            })
        }
    };
    shuffled(&puzzle, rng)
}

/// Every placement in lexicographic order, by plain backtracking.
fn brute_force(puzzle: &Rooks) -> Vec<Vec<Cell>> {
    fn extend(puzzle: &Rooks, pieces: &mut Vec<Cell>, found: &mut Vec<Vec<Cell>>) {
        if pieces.len() == puzzle.k {
            return found.push(pieces.clone());
        }
        for row in pieces.last().map_or(0, |last| last.row + 1)..puzzle.rows() {
            for column in puzzle.usable.ones_in_row(row) {
                if pieces.iter().all(|piece| piece.column != column) {
                    pieces.push(Cell::new(row, column));
                    extend(puzzle, pieces, found);
                    pieces.pop();
                }
            }
        }
    }
    let mut found = Vec::new();
    extend(puzzle, &mut Vec::new(), &mut found);
    found
}

/// The counts of a board with few columns, by a plain table of the sets of filled columns.
fn naive_counts(puzzle: &Rooks) -> Counts {
    let mut ways = vec![UBig::ZERO; 1 << puzzle.columns()];
    ways[0] = UBig::ONE;
    for row in 0..puzzle.rows() {
        for set in (0..ways.len()).rev() {
            let filled = puzzle.usable.ones_in_row(row).filter(|column| set >> column & 1 == 1);
            let more: UBig = filled.map(|column| &ways[set ^ 1 << column]).sum();
            ways[set] += more;
        }
    }
    let mut counts = BTreeMap::<usize, UBig>::new();
    for (set, ways) in ways.iter().enumerate() {
        *counts.entry(set.count_ones() as usize).or_default() += ways;
    }
    Counts::from_terms(counts)
}
