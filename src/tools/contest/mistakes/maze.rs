//! Wrong methods for the maze.

use super::{MOST_STEPS, Method, Mistake};
use crate::Maze;
use crate::tools::generate::{Board, distance_to_door};

/// The bits of a variant. `GOES_FURTHER` is a further choice that depends on the mistake.
const COUNTS_CELLS: usize = 1;
const GOES_FURTHER: usize = 2;
const ORDERS_OF_DIRECTIONS: usize = 24;
const HABITS: usize = 8;

pub(super) static MISTAKES: [Mistake; 5] = [
    Mistake {
        advice: "breadth-first search. It finds only the shortest path, but a longer one may take \
                 exactly T steps. Search depth first, and unmark each cell on the way back.",
        variants: 1,
        method: Method::Maze(|maze, _| Some(distance_to_door(maze) == maze.steps)),
    },
    Mistake {
        advice: "arriving by T. The door is open at step T only, and the dog can neither wait nor \
                 walk to and fro, so the path must have exactly T steps.",
        variants: 4,
        method: Method::Maze(|maze, variant| {
            let parity_passes = variant & GOES_FURTHER == 0 || maze.parity_fits();
            Some(distance_to_door(maze) <= maze.steps && parity_passes && cells_pass(maze, variant))
        }),
    },
    Mistake {
        advice: "the start is not marked, so a path can come back through it. Mark S as visited \
                 before the search begins.",
        variants: 4,
        method: Method::Maze(|maze, variant| {
            let mut walk = Walk::new(maze);
            walk.entries[walk.start] = extra_entries(variant);
            walk.answer(maze).map(|found| found && cells_pass(maze, variant))
        }),
    },
    Mistake {
        advice: "entering the door twice. A path that reaches D too early is over: go back, and \
                 never walk on from the door.",
        variants: 4,
        method: Method::Maze(|maze, variant| {
            let mut walk = Walk::new(maze);
            walk.entries[walk.door] = extra_entries(variant);
            walk.answer(maze).map(|found| found && cells_pass(maze, variant))
        }),
    },
    Mistake {
        advice: "cells stay marked after the search has gone back, so other paths cannot use \
                 them. Unmark each cell when its recursive call returns.",
        variants: ORDERS_OF_DIRECTIONS * HABITS,
        method: Method::Maze(|maze, variant| {
            let habits = Habits::nth(variant / ORDERS_OF_DIRECTIONS);
            Walk { unmarks: false, order: nth_order(variant), habits, ..Walk::new(maze) }
                .answer(maze)
        }),
    },
];

/// A sound pruning, but one that changes the answers of an unsound search.
fn cells_pass(maze: &Maze, variant: usize) -> bool {
    variant & COUNTS_CELLS == 0 || maze.steps < maze.floor.count_ones()
}

/// The cell is marked when it is entered again, or it never is.
fn extra_entries(variant: usize) -> u32 {
    if variant & GOES_FURTHER == 0 { 1 } else { u32::MAX }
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
struct Habits {
    minds_distance: bool,
    /// A cell from which the door is out of reach is turned down before it is marked.
    looks_first: bool,
    marks_door: bool,
}

impl Habits {
    fn nth(nth: usize) -> Habits {
        let [minds_distance, looks_first, marks_door] = [0, 1, 2].map(|bit| nth >> bit & 1 == 1);
        Habits { minds_distance, looks_first, marks_door }
    }
}

/// Depth-first search under rules that can be bent.
struct Walk {
    board: Board,
    start: usize,
    door: usize,
    /// How many more times the dog may pass through each place.
    entries: Vec<u32>,
    unmarks: bool,
    order: [usize; 4],
    habits: Habits,
    is_door_marked: bool,
    steps_spent: u64,
}

impl Walk {
    fn new(maze: &Maze) -> Walk {
        let board = Board::of(maze);
        let (start, door) = (board.place(maze.start), board.place(maze.door));
        let mut entries: Vec<u32> = board.open.iter().map(|&open| u32::from(open)).collect();
        (entries[start], entries[door]) = (0, 0);
        Walk {
            board,
            start,
            door,
            entries,
            unmarks: true,
            order: [0, 1, 2, 3],
            habits: Habits::default(),
            is_door_marked: false,
            steps_spent: 0,
        }
    }

    fn answer(mut self, maze: &Maze) -> Option<bool> {
        if maze.parity_fits() { self.arrives(self.start, maze.steps) } else { Some(false) }
    }

    fn fewest_steps_from(&self, place: usize) -> usize {
        let distance = || self.board.cell(place).distance(self.board.cell(self.door));
        if self.habits.minds_distance { distance() } else { 1 }
    }

    fn arrives(&mut self, here: usize, left: usize) -> Option<bool> {
        for next in self.order.map(|direction| self.board.neighbours(here)[direction]) {
            self.steps_spent += 1;
            if self.steps_spent > MOST_STEPS {
                return None;
            }
            if next == self.door && left == 1 && !self.is_door_marked {
                return Some(true);
            }
            self.is_door_marked |= next == self.door && self.habits.marks_door;
            let is_hopeful = || left > self.fewest_steps_from(next);
            if self.entries[next] > 0 && (!self.habits.looks_first || is_hopeful()) {
                let goes_on = is_hopeful();
                self.entries[next] -= 1;
                if goes_on && self.arrives(next, left - 1)? {
                    return Some(true);
                }
                self.entries[next] += u32::from(self.unmarks);
            }
        }
        Some(false)
    }
}
