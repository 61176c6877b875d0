//! The jigsaw: fill the frame row by row, trying every unused piece that fits.

use super::partial::{PartialSolution, Verdict};
use crate::puzzles::jigsaw::{Edge, Shape, Side};
use crate::tools::generate::effort::jigsaw::count_edges;
use crate::tools::pictures::Move;
use crate::tools::pruning::Pruning;
use crate::{Cell, Jigsaw};

/// A choice is a piece and one of its `orientations`: four if it may be turned, else one.
pub(super) struct PartialAssembly {
    jigsaw: Jigsaw,
    orientations: usize,
    is_used: Vec<bool>,
    /// The choice at each filled place.
    laid: Vec<usize>,
}

impl PartialAssembly {
    pub(super) fn new(jigsaw: &Jigsaw) -> PartialAssembly {
        let (orientations, is_used) =
            (if jigsaw.turning { 4 } else { 1 }, vec![false; jigsaw.pieces.len()]);
        PartialAssembly { jigsaw: jigsaw.clone(), orientations, is_used, laid: Vec::new() }
    }

    fn shape(&self, choice: usize) -> Shape {
        self.jigsaw.pieces[choice / self.orientations].turned((choice % self.orientations) as u8)
    }

    fn cell(&self, place: usize) -> Cell {
        Cell::new(place / self.jigsaw.columns, place % self.jigsaw.columns)
    }

    /// A choice of the same shape as the last one that was tried before it in the same place.
    fn identical_choice(&self) -> Option<usize> {
        let &last = self.laid.last()?;
        let was_free = |piece: usize| !self.is_used[piece] || piece == last / self.orientations;
        (0..last).find(|&other| {
            was_free(other / self.orientations) && self.shape(other) == self.shape(last)
        })
    }

    /// The first count of sides that does not add up, in words.
    fn miscount(&self) -> Option<String> {
        let Jigsaw { rows, columns, turning, .. } = self.jigsaw;
        let count = |sides: &[Side], edge: Edge| -> usize {
            sides.iter().map(|&side| count_edges(&self.jigsaw, side, edge)).sum()
        };
        let groups: &[(&[Side], &[Side], usize, &str)] = match turning {
            true => &[(&Side::ALL, &Side::ALL, 2 * (rows + columns), "")],
            false => &[
                (&[Side::Top], &[Side::Bottom], columns, " at the top"),
                (&[Side::Right], &[Side::Left], rows, " on the right"),
                (&[Side::Bottom], &[Side::Top], columns, " at the bottom"),
                (&[Side::Left], &[Side::Right], rows, " on the left"),
            ],
        };
        groups.iter().find_map(|&(sides, facing, border, place)| {
            let (flats, juts) = (count(sides, Edge::Flat), count(sides, Edge::Jut));
            let cavities = count(facing, Edge::Cavity);
            if flats != border {
                return Some(format!("The flats{place} number {flats}, not {border}."));
            }
            (juts != cavities).then(|| {
                format!("The juts{place} number {juts}, the cavities for them {cavities}.")
            })
        })
    }
}

impl PartialSolution for PartialAssembly {
    fn choices(&self) -> usize {
        self.is_used.len() * self.orientations
    }

    fn allows(&self, choice: usize) -> bool {
        if self.is_used[choice / self.orientations] {
            return false;
        }
        let Jigsaw { rows, columns, .. } = self.jigsaw;
        let (shape, place) = (self.shape(choice), self.laid.len());
        let Cell { row, column } = self.cell(place);
        let is_flat = |side| shape.edge(side) == Edge::Flat;
        let fits = |side, neighbour: Option<usize>, facing| {
            let mate = |other: usize| self.shape(self.laid[other]).edge(facing).mate();
            shape.edge(side) == neighbour.map_or(Edge::Flat, mate)
        };
        is_flat(Side::Right) == (column + 1 == columns)
            && is_flat(Side::Bottom) == (row + 1 == rows)
            && fits(Side::Top, place.checked_sub(columns), Side::Bottom)
            && fits(Side::Left, (column > 0).then(|| place - 1), Side::Right)
    }

    fn enter(&mut self, choice: usize) {
        self.is_used[choice / self.orientations] = true;
        self.laid.push(choice);
    }

    fn leave(&mut self) {
        let choice = self.laid.pop().expect("a piece was laid");
        self.is_used[choice / self.orientations] = false;
    }

    fn verdict(&self, prunings: &[Pruning]) -> Verdict {
        let is_on = |pruning| prunings.contains(&pruning);
        if self.laid.len() == self.is_used.len() {
            Verdict::Solved
        } else if self.laid.is_empty() && is_on(Pruning::SideCounts) && self.miscount().is_some() {
            Verdict::Pruned(Pruning::SideCounts)
        } else if is_on(Pruning::IdenticalPieces) && self.identical_choice().is_some() {
            Verdict::Pruned(Pruning::IdenticalPieces)
        } else {
            Verdict::Open
        }
    }

    fn moves(&self) -> Vec<Move> {
        let to_move = |(place, &choice): (usize, &usize)| Move {
            cell: self.cell(place),
            piece: choice / self.orientations,
            turns: (choice % self.orientations) as u8,
        };
        self.laid.iter().enumerate().map(to_move).collect()
    }

    fn focus(&self) -> Option<Cell> {
        self.laid.len().checked_sub(1).map(|place| self.cell(place))
    }

    fn describe_choice(&self) -> String {
        match self.laid.last().zip(self.focus()) {
            Some((choice, cell)) => {
                format!("Lay piece {} at {cell}.", choice / self.orientations + 1)
            }
            None => "Start with the empty frame.".to_owned(),
        }
    }

    fn describe_verdict(&self, verdict: Verdict) -> String {
        match verdict {
            Verdict::Solved => "The frame is full.".to_owned(),
            Verdict::Pruned(Pruning::SideCounts) => self.miscount().unwrap_or_default(),
            Verdict::Pruned(_) => {
                let twin = self.identical_choice().unwrap_or_default() / self.orientations + 1;
                format!("Piece {twin} lay here in this very shape, and led nowhere.")
            }
            Verdict::Failed | Verdict::Open => {
                format!("No unused piece fits at {}.", self.cell(self.laid.len()))
            }
        }
    }
}
