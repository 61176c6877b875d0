//! A person's unfinished attempt, checked against the rules. Only a puzzle's checker says "solved".

use std::collections::{BTreeMap, BTreeSet};

use crate::base::reason::counted;
use crate::puzzles::jigsaw::{Edge, Shape, Side};
use crate::tools::pictures::Move;
use crate::{Assembly, Case, Cell, GiftRule, Jigsaw, Maze, Puzzle, Rooks};

/// How an attempt stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AttemptStatus {
    /// No rule is broken so far.
    Unfinished,
    /// The moves are a solution.
    Solved,
    /// The first rule that is broken, in words.
    Broken(String),
}

/// Judges the moves so far. In a maze the first is the start, pieces that stand already are no
/// moves, and jigsaw pieces may come in any order.
pub fn judge_attempt(case: &Case, moves: &[Move]) -> AttemptStatus {
    let cells: Vec<Cell> = moves.iter().map(|step| step.cell).collect();
    let outcome = match case {
        Case::Maze(maze) => judge_path(maze, cells),
        Case::Rooks(rooks) => judge_placement(rooks, cells),
        Case::Jigsaw(jigsaw) => judge_pieces(jigsaw, moves),
    };
    match outcome {
        Ok(true) => AttemptStatus::Solved,
        Ok(false) => AttemptStatus::Unfinished,
        Err(rule) => AttemptStatus::Broken(rule),
    }
}

fn judge_path(maze: &Maze, path: Vec<Cell>) -> Result<bool, String> {
    let most = maze.most_steps();
    match maze.check(&path) {
        Ok(()) => Ok(true),
        Err(fault) if fault.kind() != "wrong-end" => Err(fault.to_string()),
        Err(_) if path.len() <= most.max(1) => Ok(false),
        Err(_) if most == 0 => Err("no step may be taken, as T is 0".to_owned()),
        Err(_) => {
            Err(format!("step {most} must enter the door, as T is {}", maze.steps_in_words()))
        }
    }
}

fn judge_placement(rooks: &Rooks, mut cells: Vec<Cell>) -> Result<bool, String> {
    if let Some(cell) = cells.iter().find(|cell| rooks.placed.contains(cell)) {
        return Err(format!("the piece at {cell} is part of the puzzle"));
    }
    cells.extend(&rooks.placed);
    // The checker knows a rule for gifts only once everybody gives.
    let gift_rule = rooks.gift_rule.filter(|_| cells.len() == rooks.k);
    let so_far = Rooks { k: cells.len().min(rooks.k), gift_rule, ..rooks.clone() };
    so_far.check(&cells).map_err(|fault| match fault.kind() {
        "wrong-number" => format!("the puzzle asks for only {}", counted(rooks.k, "piece")),
        _ => fault.to_string(),
    })?;
    if let Some(rule) = rooks.gift_rule.filter(|_| cells.len() < rooks.k) {
        check_ring(rooks, rule, &cells)?;
    }
    Ok(cells.len() == rooks.k)
}

/// Refuses the last of some `gifts` if it closes a ring that is too short.
fn check_ring(rooks: &Rooks, rule: GiftRule, gifts: &[Cell]) -> Result<(), String> {
    let own_columns = rooks.own_columns(rule).map_err(|fault| fault.to_string())?;
    let passed_on = |gift: &&Cell| gifts.iter().find(|next| own_columns[next.row] == gift.column);
    let onward = std::iter::successors(gifts.last(), passed_on).skip(1).take(gifts.len());
    match (1..).zip(onward).find(|&(_, gift)| Some(gift) == gifts.last()) {
        Some((1, _)) => Err("nobody may give to themselves".to_owned()),
        Some((2, _)) => Err("these two would give to each other".to_owned()),
        Some((people, _)) if rule == GiftRule::OneChain => {
            Err(format!("these {people} would form a ring of their own"))
        }
        _ => Ok(()),
    }
}

fn judge_pieces(jigsaw: &Jigsaw, moves: &[Move]) -> Result<bool, String> {
    let (mut board, mut used) = (BTreeMap::new(), BTreeSet::new());
    for &Move { cell, piece, turns } in moves {
        let number = piece as u128 + 1;
        let shape =
            jigsaw.pieces.get(piece).ok_or_else(|| format!("there is no piece {number}"))?;
        if cell.row >= jigsaw.rows || cell.column >= jigsaw.columns {
            return Err(format!("{cell} is outside the frame"));
        } else if turns > if jigsaw.turning { 3 } else { 0 } {
            return Err(format!("piece {number} may not be turned like that"));
        } else if !used.insert(piece) {
            return Err(format!("piece {number} is in the frame already"));
        } else if board.insert(cell, shape.turned(turns)).is_some() {
            return Err(format!("{cell} holds a piece already"));
        }
        check_sides(jigsaw, &board, cell).map_err(|rule| format!("piece {number} {rule}"))?;
    }
    let mut in_order = moves.to_vec();
    in_order.sort_by_key(|step| step.cell);
    let assembly = Assembly::new(in_order.iter().map(|step| step.piece).collect())
        .with_turns(in_order.iter().map(|step| step.turns).collect());
    Ok(jigsaw.check(&assembly).is_ok())
}

/// Checks the piece at `cell` against the border and its neighbours.
fn check_sides(jigsaw: &Jigsaw, board: &BTreeMap<Cell, Shape>, cell: Cell) -> Result<(), String> {
    let Cell { row, column } = cell;
    let sides = [
        (Side::Top, "top", Cell::new(row.wrapping_sub(1), column), Side::Bottom),
        (Side::Right, "right", Cell::new(row, column + 1), Side::Left),
        (Side::Bottom, "bottom", Cell::new(row + 1, column), Side::Top),
        (Side::Left, "left", Cell::new(row, column.wrapping_sub(1)), Side::Right),
    ];
    for (side, name, beside, facing) in sides {
        let edge = board[&cell].edge(side);
        let is_border = beside.row >= jigsaw.rows || beside.column >= jigsaw.columns;
        let clashes = board.get(&beside).is_some_and(|other| other.edge(facing) != edge.mate());
        let rule = match edge {
            Edge::Flat if is_border => continue,
            Edge::Flat => "is flat, but only the border may be flat",
            _ if is_border => "is on the border, so it must be flat",
            Edge::Jut if clashes => "is a jut that meets another jut",
            Edge::Cavity if clashes => "is a cavity that meets another cavity",
            _ => continue,
        };
        return Err(format!("does not fit at {cell}: its {name} side {rule}"));
    }
    Ok(())
}
