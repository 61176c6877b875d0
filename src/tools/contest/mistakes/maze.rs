//! Wrong methods for the maze.

use rustc_hash::FxHashSet;

use super::mistake::{MOST_STEPS, Mistake, WrongProgram};
use crate::Maze;
use crate::tools::generate::{PaddedFloor, distance_to_door};

/// A bit of a version's number: the program answers NO if there are too few cells.
const COUNTS_CELLS: usize = 1;
/// For arriving by T, the other bit: the program checks parity.
const CHECKS_PARITY: usize = 2;
/// For entering a cell again, the other bit: the program never marks that cell.
const NEVER_MARKS: usize = 2;
const ORDERS_OF_DIRECTIONS: usize = 24;
const CODING_STYLES: usize = 8;
/// The styles that return early after marking, but for those that answer as another does.
const LEAKING_STYLES: [usize; 5] = [0b000, 0b001, 0b100, 0b101, 0b111];

pub(super) static MISTAKES: [Mistake; 7] = [
    Mistake {
        name: "breadth-first-search",
        advice: "breadth-first search. It finds only the shortest path, but a longer one may take \
                 exactly T steps. Search depth first, and unmark each cell on the way back.",
        versions: 1,
        method: WrongProgram::Maze(|maze, _| Some(distance_to_door(maze) == maze.steps)),
    },
    Mistake {
        name: "arriving-by-t",
        advice: "arriving by T. The door is open at step T only, and the dog can neither wait nor \
                 walk to and fro, so the path must have exactly T steps.",
        versions: 4,
        method: WrongProgram::Maze(|maze, version| {
            let parity_passes = version & CHECKS_PARITY == 0 || maze.parity_fits();
            Some(distance_to_door(maze) <= maze.steps && parity_passes && cells_pass(maze, version))
        }),
    },
    Mistake {
        name: "start-not-marked",
        advice: "the start is not marked, so a path can come back through it. Mark S as visited \
                 before the search begins.",
        versions: 4,
        method: WrongProgram::Maze(|maze, version| {
            let mut search = FaultySearch::new(maze);
            search.entries[search.start] = extra_entries(version);
            search.answer(maze).map(|found| found && cells_pass(maze, version))
        }),
    },
    Mistake {
        name: "door-twice",
        advice: "entering the door twice. A path that reaches D too early is over: go back, and \
                 never walk on from the door.",
        versions: 4,
        method: WrongProgram::Maze(|maze, version| {
            let mut search = FaultySearch::new(maze);
            search.entries[search.door] = extra_entries(version);
            search.answer(maze).map(|found| found && cells_pass(maze, version))
        }),
    },
    Mistake {
        name: "never-unmarking",
        advice: "cells stay marked after the search has gone back, so other paths cannot use \
                 them. Unmark each cell when its recursive call returns.",
        versions: ORDERS_OF_DIRECTIONS * CODING_STYLES,
        method: WrongProgram::Maze(|maze, version| {
            let style = CodingStyle::nth(version / ORDERS_OF_DIRECTIONS);
            FaultySearch::with(Marks::NeverRemoved, version, style, maze).answer(maze)
        }),
    },
    Mistake {
        name: "early-return",
        advice: "a cell is left marked by an early return, such as when time is up, or the door is \
                 reached or too far away. Make those tests before marking the cell, or unmark it on \
                 every way out.",
        versions: ORDERS_OF_DIRECTIONS * LEAKING_STYLES.len(),
        method: WrongProgram::Maze(|maze, version| {
            let style = CodingStyle::nth(LEAKING_STYLES[version / ORDERS_OF_DIRECTIONS]);
            FaultySearch::with(Marks::KeptOnEarlyReturn, version, style, maze).answer(maze)
        }),
    },
    Mistake {
        name: "remembering-failures",
        advice: "remembering that a cell failed with so many steps left. Whether the door can be \
                 reached also depends on the cells that the path has used, so another path may \
                 succeed from there. Remove the table of failures.",
        versions: ORDERS_OF_DIRECTIONS,
        method: WrongProgram::Maze(|maze, version| {
            let mut search =
                FaultySearch::with(Marks::Removed, version, CodingStyle::default(), maze);
            search.failures = Some(FxHashSet::default());
            search.answer(maze)
        }),
    },
];

/// A sound pruning, but one that changes the answers of an unsound search.
fn cells_pass(maze: &Maze, version: usize) -> bool {
    version & COUNTS_CELLS == 0 || maze.steps < maze.floor.count_ones()
}

/// How often a path may pass through the cell that it should not enter.
fn extra_entries(version: usize) -> u32 {
    if version & NEVER_MARKS == 0 { 1 } else { u32::MAX }
}

fn nth_order(mut nth: usize) -> [usize; 4] {
    let mut order = [0, 1, 2, 3];
    for first in 0..3 {
        order.swap(first, first + nth % (4 - first));
        nth /= 4 - first;
    }
    order
}

/// Ways to write the search that change its answers only if it does not unmark.
#[derive(Default)]
struct CodingStyle {
    minds_distance: bool,
    /// A cell from which the door is out of reach is rejected before it is marked.
    prunes_before_marking: bool,
    marks_door: bool,
}

impl CodingStyle {
    fn nth(nth: usize) -> CodingStyle {
        let [minds_distance, prunes_before_marking, marks_door] =
            [0, 1, 2].map(|bit| nth >> bit & 1 == 1);
        CodingStyle { minds_distance, prunes_before_marking, marks_door }
    }
}

/// What becomes of a cell's mark when the search goes back.
#[derive(PartialEq, Eq)]
enum Marks {
    Removed,
    /// It stays where the search went back without trying a neighbour.
    KeptOnEarlyReturn,
    NeverRemoved,
}

/// Depth-first search, with a switch for each mistake.
struct FaultySearch {
    board: PaddedFloor,
    start: usize,
    door: usize,
    /// How many more times the dog may pass through each place.
    entries: Vec<u32>,
    marks: Marks,
    /// Each place that has failed with so many steps left, if the search remembers them.
    failures: Option<FxHashSet<(usize, usize)>>,
    order: [usize; 4],
    style: CodingStyle,
    is_door_marked: bool,
    steps_spent: u64,
}

impl FaultySearch {
    fn new(maze: &Maze) -> FaultySearch {
        let board = PaddedFloor::of(maze);
        let (start, door) = (board.place(maze.start), board.place(maze.door));
        let mut entries: Vec<u32> = board.open.iter().map(|&open| u32::from(open)).collect();
        (entries[start], entries[door]) = (0, 0);
        FaultySearch {
            board,
            start,
            door,
            entries,
            marks: Marks::Removed,
            failures: None,
            order: [0, 1, 2, 3],
            style: CodingStyle::default(),
            is_door_marked: false,
            steps_spent: 0,
        }
    }

    fn with(marks: Marks, version: usize, style: CodingStyle, maze: &Maze) -> FaultySearch {
        FaultySearch { marks, order: nth_order(version), style, ..FaultySearch::new(maze) }
    }

    fn answer(mut self, maze: &Maze) -> Option<bool> {
        if maze.parity_fits() { self.arrives(self.start, maze.steps) } else { Some(false) }
    }

    fn fewest_steps_from(&self, place: usize) -> usize {
        let distance = || self.board.cell(place).distance(self.board.cell(self.door));
        if self.style.minds_distance { distance() } else { 1 }
    }

    fn arrives(&mut self, here: usize, left: usize) -> Option<bool> {
        if self.failures.as_mut().is_some_and(|failures| !failures.insert((here, left))) {
            return Some(false);
        }
        for next in self.order.map(|direction| self.board.neighbours(here)[direction]) {
            self.steps_spent += 1;
            if self.steps_spent > MOST_STEPS {
                return None;
            }
            if next == self.door && left == 1 && !self.is_door_marked {
                return Some(true);
            }
            self.is_door_marked |= next == self.door && self.style.marks_door;
            let can_reach_door = || left > self.fewest_steps_from(next);
            if self.entries[next] > 0 && (!self.style.prunes_before_marking || can_reach_door()) {
                let goes_on = can_reach_door();
                self.entries[next] -= 1;
                if goes_on && self.arrives(next, left - 1)? {
                    return Some(true);
                }
                let unmarks = self.marks == Marks::Removed
                    || self.marks == Marks::KeptOnEarlyReturn && goes_on;
                self.entries[next] += u32::from(unmarks);
            }
        }
        Some(false)
    }
}
