//! The checker. It reads the pieces' edges as the rules describe them, and knows nothing of the
//! solvers' kinds and joints.

use super::model::shape::{Edge, Shape, Side};
use super::model::{Assembly, Jigsaw};
use crate::base::reason::counted;
use crate::{Cell, Reason};

/// The first rule that `assembly` breaks.
pub(super) fn fault(jigsaw: &Jigsaw, assembly: &Assembly) -> Option<Reason> {
    check_length(jigsaw, assembly)
        .and_then(|()| check_each_piece_once(jigsaw, assembly))
        .and_then(|()| check_turns(jigsaw, assembly))
        .and_then(|()| check_edges(jigsaw, assembly))
        .err()
}

fn check_length(jigsaw: &Jigsaw, assembly: &Assembly) -> Result<(), Reason> {
    let needed = jigsaw.pieces.len();
    let lengths =
        [("piece", Some(assembly.pieces.len())), ("turn", assembly.turns().map(<[u8]>::len))];
    for (noun, found) in lengths {
        if let Some(found) = found.filter(|&found| found != needed) {
            let (given, places) = (counted(found, noun), counted(needed, "place"));
            let message = format!("the assembly gives {given}, but the board has {places}");
            return Err(Reason::new("shape", message).with("found", found).with("needed", needed));
        }
    }
    Ok(())
}

fn check_each_piece_once(jigsaw: &Jigsaw, assembly: &Assembly) -> Result<(), Reason> {
    let total = jigsaw.pieces.len();
    let mut used = vec![0u64; total.div_ceil(64)];
    for (place, &piece) in assembly.pieces.iter().enumerate() {
        if piece >= total {
            let number = piece as u128 + 1;
            let message = format!("there is no piece {number}; the last is {total}");
            let cells = vec![cell_at(jigsaw, place)];
            return Err(Reason::new("no-such-piece", message).with("cells", cells));
        }
        let (word, bit) = (&mut used[piece / 64], 1 << (piece % 64));
        if *word & bit != 0 {
            let earlier = assembly.pieces.iter().position(|&other| other == piece).unwrap_or(place);
            let cells = vec![cell_at(jigsaw, earlier), cell_at(jigsaw, place)];
            let (first, second) = (show(cells[0]), show(cells[1]));
            let message = format!("piece {} lies both at {first} and at {second}", piece + 1);
            let reason = Reason::new("repeated-piece", message);
            return Err(reason.with("pieces", vec![piece]).with("cells", cells));
        }
        *word |= bit;
    }
    Ok(())
}

fn check_turns(jigsaw: &Jigsaw, assembly: &Assembly) -> Result<(), Reason> {
    let (most, rule) = if jigsaw.turning {
        (3, "a piece takes from 0 to 3")
    } else {
        (0, "these pieces may not be turned")
    };
    let turns = assembly.turns().unwrap_or_default();
    let Some(place) = turns.iter().position(|&quarters| quarters > most) else { return Ok(()) };
    let (piece, given) = (assembly.pieces[place], counted(turns[place].into(), "quarter turn"));
    let reason = Reason::new("turn", format!("piece {} is given {given}, but {rule}", piece + 1));
    Err(reason.with("pieces", vec![piece]).with("cells", vec![cell_at(jigsaw, place)]))
}

fn check_edges(jigsaw: &Jigsaw, assembly: &Assembly) -> Result<(), Reason> {
    let (rows, columns) = (jigsaw.rows, jigsaw.columns);
    // Left of the current place this holds the current row, and from there on the row above.
    let mut laid = vec![Shape(0); columns];
    for row in 0..rows {
        for column in 0..columns {
            let (cell, place) = (Cell::new(row, column), row * columns + column);
            let quarters = assembly.turns().map_or(0, |turns| turns[place]);
            let shape = jigsaw.pieces[assembly.pieces[place]].turned(quarters);
            let on_border = [row == 0, column + 1 == columns, row + 1 == rows, column == 0];
            for (side, on_border) in Side::ALL.into_iter().zip(on_border) {
                if (shape.edge(side) == Edge::Flat) != on_border {
                    return Err(misplaced(assembly.pieces[place], cell, side, shape.edge(side)));
                }
            }
            // No inner side is flat by now, so two that differ are a jut and a cavity.
            let clash = |other: usize, side: Side| {
                let cells = vec![cell_at(jigsaw, other), cell];
                mismatch([assembly.pieces[other], assembly.pieces[place]], cells, shape.edge(side))
            };
            if row > 0 && laid[column].edge(Side::Bottom) == shape.edge(Side::Top) {
                return Err(clash(place - columns, Side::Top));
            }
            if column > 0 && laid[column - 1].edge(Side::Right) == shape.edge(Side::Left) {
                return Err(clash(place - 1, Side::Left));
            }
            laid[column] = shape;
        }
    }
    Ok(())
}

#[cold]
fn misplaced(piece: usize, cell: Cell, side: Side, edge: Edge) -> Reason {
    let side = format!("{side:?}").to_lowercase();
    let what = match edge {
        Edge::Flat => "is flat, but not on the border",
        _ => "is on the border, but not flat",
    };
    let message = format!("the {side} of piece {} at {} {what}", piece + 1, show(cell));
    let reason = Reason::new("border", message).with("side", side.as_str());
    reason.with("pieces", vec![piece]).with("cells", vec![cell])
}

#[cold]
fn mismatch(pieces: [usize; 2], cells: Vec<Cell>, edge: Edge) -> Reason {
    let edges = if edge == Edge::Jut { "juts" } else { "cavities" };
    let [first, second] = [0, 1].map(|n| format!("piece {} at {}", pieces[n] + 1, show(cells[n])));
    let reason = Reason::new("mismatch", format!("{first} and {second} meet with two {edges}"));
    reason.with("pieces", pieces.to_vec()).with("cells", cells)
}

fn cell_at(jigsaw: &Jigsaw, place: usize) -> Cell {
    Cell::new(place / jigsaw.columns, place % jigsaw.columns)
}

fn show(cell: Cell) -> String {
    format!("row {}, column {}", cell.row + 1, cell.column + 1)
}
