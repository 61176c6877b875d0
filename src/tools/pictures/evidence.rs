//! From the reason for a NO to marks on a maze or a rooks board. Each function gives the legend.

use std::collections::VecDeque;

use super::scene::{Line, MazeScene, RooksScene, Slant};
use crate::base::reason::counted;
use crate::{Cell, Evidence, Maze, Reason};

pub(super) fn numbers<'r>(reason: &'r Reason, name: &str) -> impl Iterator<Item = usize> + use<'r> {
    let numbers = match reason.get(name) {
        Some(Evidence::Numbers(numbers)) => numbers.as_slice(),
        _ => &[],
    };
    numbers.iter().filter_map(|&number| usize::try_from(number).ok())
}

fn cells_of<'r>(reason: &'r Reason, name: &str) -> &'r [Cell] {
    if let Some(Evidence::Cells(cells)) = reason.get(name) { cells } else { &[] }
}

fn floor_cells(reason: &Reason, name: &str, maze: &Maze) -> Option<Vec<Cell>> {
    let Evidence::Cells(cells) = reason.get(name)? else { return None };
    Some(cells.iter().copied().filter(|&cell| maze.is_floor(cell)).collect())
}

pub(super) fn mark_maze(scene: &mut MazeScene<'_>, reason: &Reason) -> Option<String> {
    let maze = scene.maze;
    let cells = floor_cells(reason, "cells", maze).unwrap_or_default();
    let like_start = |cell: &Cell| cell.distance(maze.start).is_multiple_of(2);
    let floor = (0..maze.rows())
        .flat_map(|row| maze.floor.ones_in_row(row).map(move |column| Cell::new(row, column)));
    match reason.kind() {
        "parity" => {
            scene.shaded = floor.filter(like_start).collect();
            Some("Shaded: the cells that have the colour of S.".to_owned())
        }
        "colours" => {
            let usable = floor_cells(reason, "usable_cells", maze);
            let which = if usable.is_some() { "usable cells" } else { "cells" };
            scene.shaded = usable.unwrap_or_else(|| floor.collect());
            scene.shaded.retain(like_start);
            let cuts = if cells.is_empty() { "" } else { " Dots: where one area meets the next." };
            scene.marked = cells;
            Some(format!("Shaded: the {which} that have the colour of S.{cuts}"))
        }
        "too-far" | "one-length" | "modulus" => {
            scene.path = shortest_way(maze)?.into();
            scene.path_is_evidence = true;
            Some(format!("Drawn: a shortest way, of {}.", counted(scene.path.len() - 1, "step")))
        }
        // A dot on S or D would be hidden, and a legend must not speak of what cannot be seen.
        _ if cells.iter().all(|cell| [maze.start, maze.door].contains(cell)) => None,
        kind => {
            scene.marked = cells;
            let meaning = match kind {
                "unreachable" => "the region that is shut in",
                "too-few-cells" => "the usable cells, besides S and D",
                _ => "the cells that the reason names",
            };
            Some(format!("Dots: {meaning}."))
        }
    }
}

/// By breadth-first search from the door, so that following the links leads there.
fn shortest_way(maze: &Maze) -> Option<Vec<Cell>> {
    const UNSEEN: u8 = u8::MAX;
    const STEPS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
    let index = |cell: Cell| cell.row * maze.columns() + cell.column;
    let moved = |cell: Cell, (down, right): (isize, isize)| {
        Cell::new(cell.row.wrapping_add_signed(down), cell.column.wrapping_add_signed(right))
    };
    let mut entered_by = vec![UNSEEN; maze.rows() * maze.columns()];
    let mut queue = VecDeque::from([maze.door]);
    while let Some(cell) = queue.pop_front().filter(|&cell| cell != maze.start) {
        for (direction, step) in (0..).zip(STEPS) {
            let next = moved(cell, step);
            if maze.is_floor(next) && next != maze.door && entered_by[index(next)] == UNSEEN {
                entered_by[index(next)] = direction;
                queue.push_back(next);
            }
        }
    }
    let toward_door = |&cell: &Cell| {
        let &(down, right) = STEPS.get(usize::from(entered_by[index(cell)]))?;
        Some(moved(cell, (-down, -right)))
    };
    let way: Vec<Cell> = std::iter::successors(Some(maze.start), toward_door).collect();
    (way.len() > 1).then_some(way)
}

pub(super) fn mark_rooks(scene: &mut RooksScene<'_>, reason: &Reason) -> Option<String> {
    let legend = mark_lines(scene, reason)?;
    Some(match scene.rooks.placed() {
        [] => legend,
        _ => legend + " A cell that a placed piece attacks does not count as usable.",
    })
}

fn mark_lines(scene: &mut RooksScene<'_>, reason: &Reason) -> Option<String> {
    if let Some(Evidence::Text(side)) = reason.get("side") {
        return Some(mark_crowd(scene, reason, side == "rows"));
    }
    let rows = numbers(reason, "rows").map(|row| (Cell::new(row, 0), Slant::Horizontal));
    let columns = numbers(reason, "columns").map(|column| (Cell::new(0, column), Slant::Vertical));
    let diagonals = |name, slant| cells_of(reason, name).iter().map(move |&top| (top, slant));
    scene.lines = (rows.chain(columns))
        .chain(diagonals("diagonals_down_right", Slant::Falling))
        .chain(diagonals("diagonals_down_left", Slant::Rising))
        .filter_map(|(first, slant)| Line::across(scene.rooks, first, slant))
        .collect();
    match scene.lines.len() {
        0 => None,
        1 => Some("This one line covers every usable cell.".to_owned()),
        lines => Some(format!("These {lines} lines cover every usable cell.")),
    }
}

fn mark_crowd(scene: &mut RooksScene<'_>, reason: &Reason, is_of_rows: bool) -> String {
    let line = |index| match is_of_rows {
        true => Line::across(scene.rooks, Cell::new(index, 0), Slant::Horizontal),
        false => Line::across(scene.rooks, Cell::new(0, index), Slant::Vertical),
    };
    scene.lines = numbers(reason, "crowd").filter_map(line).collect();
    let (side, other_side) = if is_of_rows { ("row", "column") } else { ("column", "row") };
    let crowd = counted(scene.lines.len(), side);
    match numbers(reason, "choices").count() {
        0 => format!("Marked: {crowd} without a usable cell."),
        choices => {
            format!("Marked: {crowd} with usable cells in only {}.", counted(choices, other_side))
        }
    }
}
