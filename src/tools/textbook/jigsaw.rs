//! The jigsaw: fill the frame row by row, trying every unused piece that fits.

use super::partial::{PartialSolution, Verdict};
use crate::puzzles::jigsaw::{Edge, Shape, Side};
use crate::tools::generate::effort::jigsaw::count_edges;
use crate::tools::pictures::{Move, Progress, Region};
use crate::tools::pruning::Pruning;
use crate::{Cell, Jigsaw};

/// A choice is a piece and one of its `orientations`: four if it may be turned, else one.
pub(super) struct PartialAssembly {
    jigsaw: Jigsaw,
    orientations: usize,
    is_used: Vec<bool>,
    /// The choice at each filled place.
    laid: Vec<usize>,
    /// For each piece, the last one before it that is identical. Empty unless those are skipped.
    earlier_twins: Vec<Option<usize>>,
}

impl PartialAssembly {
    pub(super) fn new(jigsaw: &Jigsaw, prunings: &[Pruning]) -> PartialAssembly {
        let orientations = if jigsaw.turning { 4 } else { 1 };
        let mut last_of_shape = [None; 256];
        let earlier_twin = |(piece, shape): (usize, &Shape)| {
            let class = (0..orientations).map(|turns| shape.turned(turns).0).fold(u8::MAX, u8::min);
            last_of_shape[usize::from(class)].replace(piece)
        };
        let earlier_twins = match prunings.contains(&Pruning::IdenticalPieces) {
            true => jigsaw.pieces.iter().enumerate().map(earlier_twin).collect(),
            false => Vec::new(),
        };
        PartialAssembly {
            jigsaw: jigsaw.clone(),
            orientations: orientations.into(),
            is_used: vec![false; jigsaw.pieces.len()],
            laid: Vec::new(),
            earlier_twins,
        }
    }

    fn shape(&self, choice: usize) -> Shape {
        self.jigsaw.pieces[choice / self.orientations].turned((choice % self.orientations) as u8)
    }

    fn cell(&self, place: usize) -> Cell {
        Cell::new(place / self.jigsaw.columns, place % self.jigsaw.columns)
    }

    /// Whether an earlier choice at this node lays the same shape. Twins are used in their order,
    /// so only the nearest need be looked at.
    fn is_skipped(&self, choice: usize) -> bool {
        let piece = choice / self.orientations;
        self.earlier_twins.get(piece).is_some_and(|twin| {
            twin.is_some_and(|twin| !self.is_used[twin])
                || (piece * self.orientations..choice)
                    .any(|turned_less| self.shape(turned_less) == self.shape(choice))
        })
    }

    /// Such as "piece 3", or "piece 3, turned by 90°,".
    fn name(&self, choice: usize) -> String {
        let number = choice / self.orientations + 1;
        match choice % self.orientations {
            _ if !self.jigsaw.turning => format!("piece {number}"),
            0 => format!("piece {number}, unturned,"),
            turns => format!("piece {number}, turned by {}°,", 90 * turns),
        }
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
            && !self.is_skipped(choice)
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
        let counts_sides = self.laid.is_empty() && prunings.contains(&Pruning::SideCounts);
        if self.laid.len() == self.is_used.len() {
            Verdict::Solved
        } else if counts_sides && self.miscount().is_some() {
            Verdict::Pruned(Pruning::SideCounts)
        } else {
            Verdict::Open
        }
    }

    fn progress(&self, _: Verdict) -> Progress {
        let to_move = |(place, &choice): (usize, &usize)| Move {
            cell: self.cell(place),
            piece: choice / self.orientations,
            turns: (choice % self.orientations) as u8,
        };
        let moves = self.laid.iter().enumerate().map(to_move).collect();
        Progress { moves, ..Progress::default() }
    }

    fn last_region(&self) -> Option<Region> {
        self.laid.len().checked_sub(1).map(|place| Region::Cell(self.cell(place)))
    }

    fn describe_choice(&self) -> String {
        match self.laid.last() {
            Some(&choice) => {
                format!("Lay {} at {}.", self.name(choice), self.cell(self.laid.len() - 1))
            }
            None => "Start with the empty frame.".to_owned(),
        }
    }

    fn describe_withdrawal(&self, choice: usize) -> (Region, String) {
        let cell = self.cell(self.laid.len());
        let has_twin = self.earlier_twins.contains(&Some(choice / self.orientations));
        let skipping = if has_twin { " Identical pieces are skipped here." } else { "" };
        (Region::Cell(cell), format!("Take {} out of {cell}.{skipping}", self.name(choice)))
    }

    fn describe_verdict(&self, verdict: Verdict) -> String {
        match verdict {
            Verdict::Solved => "The frame is full.".to_owned(),
            Verdict::Pruned(_) => self.miscount().unwrap_or_default(),
            Verdict::Failed | Verdict::Open => {
                format!("No unused piece fits at {}.", self.cell(self.laid.len()))
            }
        }
    }
}
