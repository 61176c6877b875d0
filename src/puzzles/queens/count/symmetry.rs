//! The rotations and reflections that map a board onto itself, and how they shorten a count.
//!
//! Idea: list the squares orbit by orbit. Every placement has a first orbit that it meets, and
//! meets it in some set of squares. Sets that are images of each other have equally many
//! completions, because the later orbits are symmetric too. So one set of each class is completed,
//! and weighted by the size of its class. This holds for any group, holes and number of queens,
//! and divides the time by up to the order of the group.

use crate::Stop;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::puzzles::queens::model::{BoardShape, QueenBoard, Square};

/// Bit 0 flips the rows, bit 1 flips the columns, and bit 2 then swaps them.
#[derive(Clone, Copy)]
struct Symmetry(u8);

pub(crate) struct SymmetryGroup {
    shape: BoardShape,
    members: Vec<Symmetry>,
}

impl SymmetryGroup {
    pub(super) fn trivial(shape: BoardShape) -> SymmetryGroup {
        SymmetryGroup { shape, members: vec![Symmetry(0)] }
    }

    pub(crate) fn of(board: &QueenBoard, meter: &Meter) -> Result<SymmetryGroup, Stop> {
        let (BoardShape { rows, columns }, mut ticker) = (board.shape, meter.ticker());
        let _charge = meter.charge(rows * columns.div_ceil(64) * size_of::<u64>())?;
        let mut usable = BitGrid::new(rows, columns);
        for square in board.squares.iter() {
            ticker.tick(2)?;
            usable.set(square.row as usize, square.column as usize, true);
        }
        let mut group = SymmetryGroup::trivial(board.shape);
        let candidates = if rows == columns { 8 } else { 4 };
        'candidates: for symmetry in (1..candidates).map(Symmetry) {
            for &square in board.squares.iter() {
                ticker.tick(3)?;
                let image = group.image(symmetry, square).cell();
                if !usable.get(image.row, image.column) {
                    continue 'candidates;
                }
            }
            group.members.push(symmetry);
        }
        Ok(group)
    }

    pub(crate) fn order(&self) -> usize {
        self.members.len()
    }

    fn image(&self, Symmetry(bits): Symmetry, square: Square) -> Square {
        let flip = |bit: u8, index: u32, length: usize| {
            if bits >> bit & 1 == 1 { length - 1 - index as usize } else { index as usize }
        };
        let flipped = Square::new(
            flip(0, square.row, self.shape.rows),
            flip(1, square.column, self.shape.columns),
        );
        if bits >> 2 & 1 == 1 { flipped.transposed() } else { flipped }
    }

    /// One for each member, so every square of the orbit comes equally often.
    pub(super) fn images(&self, square: Square) -> impl Iterator<Item = Square> {
        self.members.iter().map(move |&member| self.image(member, square))
    }

    /// The orbit of `square`, in order.
    pub(super) fn orbit(&self, square: Square) -> Vec<Square> {
        let mut orbit: Vec<_> = self.images(square).collect();
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }

    /// One placement of 1 to `most` queens on `orbit` for each class, with the size of the class.
    pub(super) fn classes(&self, orbit: &[Square], most: usize) -> Vec<(Vec<Square>, usize)> {
        let mut placements = vec![Vec::new()];
        for &square in orbit {
            for index in 0..placements.len() {
                let queens: &Vec<Square> = &placements[index];
                if queens.len() < most && queens.iter().all(|queen| !queen.attacks(square)) {
                    placements.push([queens, &[square][..]].concat());
                }
            }
        }
        let class = |queens: Vec<Square>| {
            let mut fixing = 0;
            for &member in &self.members {
                let mut image: Vec<_> =
                    queens.iter().map(|&queen| self.image(member, queen)).collect();
                image.sort_unstable();
                if image < queens {
                    return None;
                }
                fixing += usize::from(image == queens);
            }
            Some((queens, self.order() / fixing))
        };
        placements.into_iter().skip(1).filter_map(class).collect()
    }
}
