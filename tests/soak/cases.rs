//! Mid-size cases, and cases at the sizes where a word, a lane or a modulus fills up.

use gridwit::{Case, Cell, GiftRule, Jigsaw, Maze, Piece, Rooks, Weight};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;

pub struct Dice(Pcg64);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(Pcg64::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// From `low` to `high`, with each further step half as likely, as it costs twice the time.
    fn side(&mut self, low: usize, high: usize) -> usize {
        low + self.0.next_u64().trailing_zeros() as usize % (high - low + 1)
    }

    fn pick(&mut self, values: &[usize]) -> usize {
        values[self.below(values.len())]
    }

    /// Beside the width of a lane or a word.
    fn edge(&mut self) -> usize {
        self.pick(&[16, 21, 32, 35, 64, 128]) + self.below(3) - 1
    }

    fn order(&mut self, length: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..length).collect();
        (1..length).for_each(|last| order.swap(last, self.below(last + 1)));
        order
    }
}

/// The family's name, a case, and its transpose, which has the same answers.
pub fn draw(dice: &mut Dice) -> (&'static str, Case, Case) {
    let (family, make): (_, fn(&mut Dice) -> [Case; 2]) = match dice.below(100) {
        0..6 => ("weights", |dice| {
            let rows = dice.side(7, 18) + dice.below(3);
            let (columns, percent) = (rows + dice.pick(&[0, 0, 0, 1, 3]), 20 + dice.below(81));
            weighted(dice, (rows, columns), |dice, _, _| dice.below(100) < percent)
        }),
        6..8 => ("weights at the edges", |dice| {
            let (side, width) = (dice.edge().min(65), 1 + dice.below(2));
            weighted(dice, (side, side), |dice, row, column| {
                row.abs_diff(column) <= width && dice.below(8) > 0
            })
        }),
        8..11 => ("planar boards", |dice| {
            // Rows are the black squares of a rectangle and columns the white ones.
            let (width, missing) = (2 * (2 + dice.below(5)), dice.pick(&[0, 5, 20]));
            let lines = width * (3 + dice.below(12)) / 2;
            let square = |line: usize, colour: usize| {
                let row = 2 * line / width;
                (row, 2 * line % width + (row + colour) % 2)
            };
            let is_domino = |dice: &mut Dice, black, white| {
                let ((a, b), (c, d)) = (square(black, 0), square(white, 1));
                a.abs_diff(c) + b.abs_diff(d) == 1 && (black == white || dice.below(100) >= missing)
            };
            match dice.below(3) {
                0 => weighted(dice, (lines, lines), is_domino),
                _ => board(dice, (lines, lines), Piece::Rook, lines, is_domino),
            }
        }),
        11..14 => ("few rooks", |dice| {
            let (size, inverted) = ((20 + dice.below(30), 20 + dice.below(30)), dice.below(3) == 0);
            board(dice, size, Piece::Rook, 7, |dice, _, _| (dice.below(size.1) < 3) != inverted)
        }),
        14..30 => ("rooks", |dice| {
            let rows = dice.side(9, 22) + dice.below(4);
            let (columns, percent) = (rows + dice.pick(&[0, 0, 0, 1, 3]), 15 + dice.below(83));
            board(dice, (rows, columns), Piece::Rook, rows, |dice, _, _| dice.below(100) < percent)
        }),
        30..33 => ("rooks at the edges", |dice| {
            let (side, width, inverted) = (dice.edge(), 1 + dice.below(3), dice.below(3) == 0);
            board(dice, (side, side), Piece::Rook, side, |dice, row, column| {
                (row.abs_diff(column) <= width && dice.below(8) > 0) != inverted
            })
        }),
        33..36 => ("rooks on flat boards", |dice| {
            let (size, percent) = ((dice.side(4, 12), dice.edge()), 30 + dice.below(70));
            board(dice, size, Piece::Rook, size.0, |dice, _, _| dice.below(100) < percent)
        }),
        36..44 => ("queens", |dice| {
            let (rows, holes) = (dice.side(6, 10), dice.pick(&[0, 10, 40]));
            let size = (rows, rows + dice.below(2));
            board(dice, size, Piece::Queen, rows, |dice, _, _| dice.below(100) >= holes)
        }),
        44 => ("queens at the edges", |dice| {
            let size = (3, dice.edge());
            board(dice, size, Piece::Queen, 3, |dice, _, _| dice.below(2) == 0)
        }),
        45..53 => ("gift draws", gifts),
        53..77 => ("mazes", |dice| {
            let (size, walls) =
                ((dice.side(6, 11), dice.side(7, 12) + dice.below(2)), dice.below(30));
            maze(dice, size, walls)
        }),
        77..79 => ("mazes at the edges", |dice| {
            let (size, walls) = ((dice.side(2, 5), dice.edge()), dice.below(6));
            maze(dice, size, walls)
        }),
        79..95 => ("jigsaws", |dice| {
            let size = (dice.side(4, 6), dice.side(5, 7));
            jigsaw(dice, size, false)
        }),
        95 => ("jigsaws at the edges", |dice| {
            let size = (dice.side(1, 2), dice.pick(&[15, 16, 17, 63, 64, 65]));
            jigsaw(dice, size, false)
        }),
        _ => ("turning jigsaws", |dice| {
            let size = (dice.side(2, 4), 4);
            jigsaw(dice, size, true)
        }),
    };
    let [case, transposed] = make(dice);
    (family, case, transposed)
}

fn board(
    dice: &mut Dice,
    (rows, columns): (usize, usize),
    piece: Piece,
    most: usize,
    usable: impl Fn(&mut Dice, usize, usize) -> bool,
) -> [Case; 2] {
    let (down, across) = match piece {
        Piece::Rook => (dice.order(rows), dice.order(columns)),
        _ => ((0..rows).collect(), (0..columns).collect()),
    };
    let cells: Vec<bool> = (0..rows * columns)
        .map(|place| usable(dice, down[place / columns], across[place % columns]))
        .collect();
    let k = if dice.below(2) == 0 { most } else { 1 + dice.below(most) };
    [
        Rooks::from_fn(rows, columns, k, |cell| cells[cell.row * columns + cell.column]),
        Rooks::from_fn(columns, rows, k, |cell| cells[cell.column * columns + cell.row]),
    ]
    .map(|rooks| Case::Rooks(rooks.unwrap().with_piece(piece)))
}

/// Whole, real or complex weights, with or without signs, and perhaps with equal rows.
fn weighted(
    dice: &mut Dice,
    (rows, columns): (usize, usize),
    usable: impl Fn(&mut Dice, usize, usize) -> bool,
) -> [Case; 2] {
    let (kind, signs, bits) = (dice.below(3), dice.pick(&[1, 2]), dice.pick(&[1, 4, 24, 48, 62]));
    let weight = |dice: &mut Dice| {
        let [whole, other] = [(); 2]
            .map(|()| (1 + (dice.0.next_u64() >> (64 - bits)) as i64) * [1, -1][dice.below(signs)]);
        let unit = 0.9 / (1u64 << bits) as f64;
        match kind {
            0 => Weight::from(whole),
            1 => (whole as f64 * unit).into(),
            _ => (whole as f64 * unit, other as f64 * unit).into(),
        }
    };
    let period = dice.pick(&[rows, rows, 1, 3]) * columns;
    let weights: Vec<Weight> = (0..period).map(|_| weight(dice)).collect();
    let entries: Vec<_> = (0..rows * columns)
        .filter(|place| usable(dice, place / columns, place % columns))
        .map(|place| (Cell::new(place / columns, place % columns), weights[place % period].clone()))
        .collect();
    let turned = entries.iter().map(|(cell, w)| (Cell::new(cell.column, cell.row), w.clone()));
    let k = if dice.below(2) == 0 { rows } else { 1 + dice.below(rows) };
    let turned = Rooks::from_entries(columns, rows, k, turned);
    [Rooks::from_entries(rows, columns, k, entries), turned].map(|r| Case::Rooks(r.unwrap()))
}

/// Families with some further exclusions, or neighbours in a row. The transpose reverses each gift.
fn gifts(dice: &mut Dice) -> [Case; 2] {
    let (is_row, size) = (dice.below(3) == 0, 1 + dice.below(4));
    let people = dice.side(7, 15) + if is_row { dice.below(30) } else { 0 };
    let (percent, order) = (dice.pick(&[40, 70, 90, 100]), dice.order(people));
    let may_give = |place: usize| {
        let (giver, receiver) = (order[place / people], order[place % people]);
        let is_near = giver.abs_diff(receiver) <= size + 1;
        (if is_row { is_near } else { giver / size != receiver / size })
            && dice.below(100) < percent
    };
    let cells = Vec::from_iter((0..people * people).map(may_give));
    let rule = [GiftRule::NoMutual, GiftRule::OneChain][dice.below(2)];
    [
        Rooks::from_fn(people, people, people, |cell| cells[cell.row * people + cell.column]),
        Rooks::from_fn(people, people, people, |cell| cells[cell.column * people + cell.row]),
    ]
    .map(|rooks| Case::Rooks(rooks.unwrap().with_gift_rule(rule).unwrap()))
}

/// The transpose also has its start and door swapped.
fn maze(dice: &mut Dice, (rows, columns): (usize, usize), walls: usize) -> [Case; 2] {
    let mut marks: Vec<char> =
        (0..rows * columns).map(|_| if dice.below(100) < walls { 'X' } else { '.' }).collect();
    let order = dice.order(marks.len());
    let (start, door) =
        if dice.below(3) == 0 { (0, marks.len() - 1) } else { (order[0], order[1]) };
    (marks[start], marks[door]) = ('S', 'D');
    let floor = marks.iter().filter(|&&mark| mark != 'X').count();
    // Half of the lengths lie near the longest, where proofs are hardest.
    let range = dice.pick(&[floor, floor / 4 + 1]);
    let rough = floor - dice.below(range);
    let parity = (start / columns + start % columns + door / columns + door % columns) % 2;
    let steps = rough / 2 * 2 + parity;
    let upright = marks.chunks(columns).map(String::from_iter);
    let swap = |mark| match mark {
        'S' => 'D',
        'D' => 'S',
        other => other,
    };
    let turned = (0..columns).map(|column| {
        marks[column..].iter().step_by(columns).copied().map(swap).collect::<String>()
    });
    [Maze::new(upright, steps), Maze::new(turned, steps)].map(|maze| Case::Maze(maze.unwrap()))
}

/// Cut from a board, and then spoiled by sides exchanged between pieces, which keeps the side counts.
fn jigsaw(dice: &mut Dice, (rows, columns): (usize, usize), turning: bool) -> [Case; 2] {
    let mut pieces = vec![['F'; 4]; rows * columns];
    let juts = dice.pick(&[50, 50, 75, 90]);
    for place in 0..pieces.len() {
        let neighbours =
            [(place % columns + 1 < columns, 1, 1), (place / columns + 1 < rows, 2, columns)];
        for (_, side, step) in neighbours.into_iter().filter(|neighbour| neighbour.0) {
            (pieces[place][side], pieces[place + step][side ^ 2]) =
                if dice.below(100) < juts { ('O', 'I') } else { ('I', 'O') };
        }
    }
    for _ in 0..dice.below(4) {
        let (one, other, side) =
            (dice.below(pieces.len()), dice.below(pieces.len()), dice.below(4));
        if pieces[one].map(|edge| edge == 'F') == pieces[other].map(|edge| edge == 'F') {
            (pieces[one][side], pieces[other][side]) = (pieces[other][side], pieces[one][side]);
        }
    }
    let mirrored = pieces.iter().map(|piece| piece.iter().rev().collect::<String>());
    [
        Jigsaw::new(rows, columns, pieces.iter().map(String::from_iter)),
        Jigsaw::new(columns, rows, mirrored),
    ]
    .map(|jigsaw| Case::Jigsaw(jigsaw.unwrap().with_turning(turning)))
}
