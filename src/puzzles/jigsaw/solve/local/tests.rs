use super::board::FittedBoard;
use super::closest::Closest;
use super::fill::{CORNERS, fill};
use super::goal::Goal;
use super::recipes::{MOSAIC, RECIPES, STRIPS};
use super::tiling::tile;
use super::walk::{MetropolisWalk, WalkSettings};
use super::{LocalSearch, approximate};
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::{BOTTOM, Kind, LEFT, RIGHT, TOP};
use crate::testing::{assert_right_or_stopped, budget};

/// Ways to cut a board, from loose to rigid.
#[derive(Clone, Copy, Debug)]
pub(in crate::puzzles::jigsaw) enum Cut {
    /// Each joint is 1 with this chance in percent.
    Coins(usize),
    /// As many 1s leave each piece as enter it.
    Ice,
    /// The top and left of a piece determine its right and bottom.
    Automaton,
    /// The same, but for a free choice after two of the four.
    Sparse,
    Periodic,
    /// A rectangle of 1s among 0s.
    Block,
}

pub(in crate::puzzles::jigsaw) const CUTS: [Cut; 7] = [
    Cut::Coins(50),
    Cut::Coins(90),
    Cut::Ice,
    Cut::Automaton,
    Cut::Sparse,
    Cut::Periodic,
    Cut::Block,
];

/// The board on which `joints(row, column, top, left)` gives each piece's right and bottom.
pub(in crate::puzzles::jigsaw) fn lay(
    rows: usize,
    columns: usize,
    mut joints: impl FnMut(usize, usize, u8, u8) -> (u8, u8),
) -> Vec<Kind> {
    let frame = Heap::empty(rows, columns, false);
    let mut board: Vec<Kind> = Vec::new();
    for place in 0..rows * columns {
        let (row, column) = (place / columns, place % columns);
        let top = if row > 0 { board[place - columns].bit(BOTTOM) } else { 0 };
        let left = if column > 0 { board[place - 1].bit(RIGHT) } else { 0 };
        let (right, bottom) = joints(row, column, top, left);
        let bits = top << TOP | right << RIGHT | bottom << BOTTOM | left << LEFT;
        board.push(Kind::new(frame.flats_at(row, column), bits));
    }
    board
}

impl Cut {
    pub(in crate::puzzles::jigsaw) fn board(
        self,
        rows: usize,
        columns: usize,
        rng: &mut Rng,
    ) -> Vec<Kind> {
        let pair =
            |rng: &mut Rng, percent| (rng.percent(percent).into(), rng.percent(percent).into());
        let table: [(u8, u8); 12] = std::array::from_fn(|_| pair(rng, 50));
        let periods = (rng.between(2, 3), rng.between(2, 4));
        let [tall, wide] =
            [rows, columns].map(|side| side / 4 + 1..rng.between(side / 2, side * 3 / 4));
        lay(rows, columns, |row, column, top, left| {
            let entry = usize::from(top << 1 | left);
            match self {
                Cut::Coins(percent) => pair(rng, percent),
                Cut::Periodic => table[row % periods.0 * periods.1 + column % periods.1],
                Cut::Block => {
                    let inside = |row, column| tall.contains(&row) && wide.contains(&column);
                    let joint = |other| u8::from(inside(row, column) || other);
                    (joint(inside(row, column + 1)), joint(inside(row + 1, column)))
                }
                _ if row == 0 || column == 0 || row + 1 == rows || column + 1 == columns => {
                    pair(rng, 50)
                }
                Cut::Ice => [(top, left), (left, top)][rng.below(2)],
                Cut::Automaton => (top ^ left ^ table[0].0, left ^ table[0].1),
                Cut::Sparse => table[entry + 4 * usize::from(entry < 2 && rng.percent(50))],
            }
        })
    }

    pub(super) fn heap(self, rows: usize, columns: usize, turn: bool, rng: &mut Rng) -> Heap {
        heap_of(&Heap::empty(rows, columns, turn), &self.board(rows, columns, rng))
    }
}

fn heap_of(like: &Heap, board: &[Kind]) -> Heap {
    let mut heap = Heap::empty(like.rows, like.cols, like.turn);
    board.iter().for_each(|&kind| heap.add(kind));
    heap
}

/// The pieces of a well-fitting board that the heap cannot supply.
pub(in crate::puzzles::jigsaw) fn distance(heap: &Heap, board: &[Kind]) -> u32 {
    let joints = |row, column, _, _| {
        let kind: Kind = board[row * heap.cols + column];
        (kind.bit(RIGHT), kind.bit(BOTTOM))
    };
    assert_eq!(lay(heap.rows, heap.cols, joints), board, "neighbours fit");
    heap_of(heap, board).classes().map(|(kind, count)| count.saturating_sub(heap.count(kind))).sum()
}

fn find(heap: &Heap, work: u64) -> Option<Vec<Kind>> {
    let meter = Meter::unlimited();
    let mut search = LocalSearch::new(heap, &meter).unwrap();
    (search.run(work, &meter).unwrap() == 0).then(|| search.closest(&meter).unwrap())
}

fn assert_assembled(cut: Cut, rows: usize, columns: usize, work: u64, rng: &mut Rng) {
    for turn in [false, true] {
        let heap = cut.heap(rows, columns, turn, rng);
        let distance = find(&heap, work).map(|board| distance(&heap, &board));
        assert_eq!(distance, Some(0), "{cut:?} {rows} x {columns}, turning {turn}");
    }
}

#[test]
fn assembles_every_cut_in_every_shape() {
    let mut rng = Rng::new(1);
    for (rows, columns) in [(1, 1), (1, 9), (2, 2), (7, 2), (5, 5), (3, 200), (90, 4), (24, 30)] {
        for cut in CUTS {
            assert_assembled(cut, rows, columns, 50_000_000, &mut rng);
        }
    }
}

#[test]
fn a_loose_heap_costs_little_more_than_its_fill() {
    let mut rng = Rng::new(2);
    for percent in [50, 90] {
        assert_assembled(Cut::Coins(percent), 300, 300, 5 * 300 * 300, &mut rng);
    }
}

#[test]
fn large_regular_boards_are_assembled() {
    let mut rng = Rng::new(3);
    for cut in [Cut::Block, Cut::Periodic] {
        assert_assembled(cut, 200, 150, 50_000_000, &mut rng);
    }
}

#[test]
fn finds_nothing_where_there_is_nothing() {
    // The two runs of 1s in each direction cross four times at most.
    let mut heap = heap_of(
        &Heap::empty(8, 8, false),
        &lay(8, 8, |row, column, _, _| (u8::from(row % 3 == 2), u8::from(column % 3 == 2))),
    );
    heap.remove(Kind::new(0, 0));
    heap.add(Kind::new(0, 0b1111));
    assert_eq!(find(&heap, 1_000_000), None);
}

#[test]
fn the_slicing_of_work_does_not_change_the_result() {
    let heap = Cut::Ice.heap(16, 16, false, &mut Rng::new(4));
    let meter = Meter::unlimited();
    let mut search = LocalSearch::new(&heap, &meter).unwrap();
    let slices = (1..10_000).find(|_| search.run(777, &meter).unwrap() == 0).unwrap();
    assert!(slices > 3);
    assert_eq!(search.closest(&meter).ok(), find(&heap, u64::MAX));
}

#[test]
fn every_walk_keeps_the_board_fitting_and_its_counts_right() {
    let (mut rng, meter) = (Rng::new(5), Meter::unlimited());
    for round in 0..60 {
        let (rows, columns) = (rng.between(1, 20), rng.between(1, 20));
        let mut heap = CUTS[round % CUTS.len()].heap(rows, columns, round % 4 == 0, &mut rng);
        let common = heap.classes().max_by_key(|&(_, count)| count).unwrap().0;
        heap.remove(common);
        heap.add(Kind::new(0b0111, 0));
        let goal = Goal::exact(&heap);
        let mut board = FittedBoard::new(rows, columns, &meter);
        for settings in RECIPES.iter().map(|recipe| recipe.settings).chain([STRIPS, MOSAIC]) {
            let corner = rng.below(CORNERS.len());
            let start = fill(&mut board, &heap, &goal, corner, &mut rng, &meter).unwrap();
            assert_eq!(start, distance(&heap, &board.cells));
            let mut closest = Closest::below(u32::MAX, &meter);
            closest.offer_live(start);
            let mut walk = MetropolisWalk::new(settings, &board, &goal, 0, &meter).unwrap();
            walk.tolerate([0.0, 0.3][round % 2], &goal);
            for _ in 0..rng.between(1, 6) {
                walk.round_of_moves(&mut board, &goal, Some(&mut closest), &mut rng).unwrap();
            }
            assert!(distance(&heap, &board.cells) >= walk.lowest);
            assert_eq!(distance(&heap, closest.detach(&board).unwrap()), walk.lowest);
        }
    }
}

#[test]
fn mixtures_of_textures_are_assembled() {
    type Joints<'a> = &'a dyn Fn(usize, usize, usize) -> usize;
    const SIDE: usize = 80;
    let from_centre = |y: usize, x: usize| [y, x].map(|line| line.abs_diff(SIDE / 2));
    let disc = |y, x| from_centre(y, x).iter().map(|line| line * line).sum::<usize>() < 700;
    let is_flawed = |y: usize, x: usize, down: usize| {
        (y * y * 31 + x * x * 17 + y * x + down).is_multiple_of(101)
    };
    let cuts: [(&str, Joints); 5] = [
        ("flaws", &|y, x, down| y + x + down + usize::from(is_flawed(y, x, down))),
        ("rings", &|y, x, _| y.min(x).min(SIDE - 1 - y.max(x)) / 2),
        ("disc", &|y, x, _| disc(y, x).into()),
        ("diamond", &|y, x, _| (from_centre(y, x).iter().sum::<usize>() < 30).into()),
        ("two textures", &|y, x, down| if disc(y, x) { y + x + down } else { down }),
    ];
    for (name, cut) in cuts {
        let board = lay(SIDE, SIDE, |y, x, _, _| (cut(y, x, 0) as u8 & 1, cut(y, x, 1) as u8 & 1));
        let heap = heap_of(&Heap::empty(SIDE, SIDE, false), &board);
        assert_eq!(find(&heap, 30_000_000).map(|board| distance(&heap, &board)), Some(0), "{name}");
    }
}

#[test]
fn two_moves_that_are_each_too_costly_are_made_together() {
    // Of two rectangles of 1s, one must lose a column and the other gain one.
    let boxes = |widths: [usize; 2]| {
        lay(24, 24, |y, x, _, _| {
            let is_in =
                |rows: std::ops::Range<usize>, width| rows.contains(&y) && (3..width).contains(&x);
            let bit = u8::from(is_in(2..7, widths[0]) || is_in(10..21, widths[1]));
            (bit, bit)
        })
    };
    let (mut rng, meter) = (Rng::new(6), Meter::unlimited());
    let heap = heap_of(&Heap::empty(24, 24, false), &boxes([11, 13]));
    let (goal, mut board) = (Goal::exact(&heap), FittedBoard::new(24, 24, &meter));
    board.cells.extend_from_slice(&boxes([12, 12])).unwrap();
    board.index(&meter).unwrap();
    let before = distance(&heap, &board.cells);
    let frozen =
        WalkSettings { inside_weight: 99.0, border_weight: 99.0, price_step: 0.0, ..MOSAIC };
    let mut walk = MetropolisWalk::new(frozen, &board, &goal, 0, &meter).unwrap();
    for _ in 0..500 {
        walk.round_of_moves(&mut board, &goal, None, &mut rng).unwrap();
    }
    assert_eq!((before, distance(&heap, &board.cells)), (6, 0));
}

#[test]
fn approximating_gives_a_board_however_little_work_it_gets() {
    let heap = Cut::Automaton.heap(20, 20, false, &mut Rng::new(7));
    for work in [0, 5_000, 100_000] {
        let mut board = None;
        let claimed = approximate(&heap, 0, work, &mut board, &Meter::unlimited()).unwrap();
        let board = board.unwrap();
        assert_eq!(distance(&heap, &board), claimed);
    }
}

#[test]
fn a_stop_never_changes_the_result() {
    let heap = Cut::Block.heap(20, 20, false, &mut Rng::new(8));
    assert_right_or_stopped(&budget(), |budget| {
        let meter = Meter::start(budget);
        let mut search = LocalSearch::new(&heap, &meter)?;
        search.run(u64::MAX, &meter)?;
        search.closest(&meter)
    });
}

#[test]
fn a_periodic_cut_is_tiled_and_what_is_tiled_is_an_assembly() {
    let (mut rng, meter) = (Rng::new(9), Meter::unlimited());
    for round in 0..100 {
        let (rows, columns) = (rng.between(1, 40), rng.between(1, 40));
        let periods = [rng.between(1, 3), rng.between(1, 2)];
        let joints: [[u8; 2]; 3] = rng.bits().to_le_bytes().as_chunks().0[..3].try_into().unwrap();
        let board = lay(rows, columns, |row, column, _, _| {
            let bits = joints[row % periods[0]][column % periods[1]];
            (bits & 1, bits >> 1 & 1)
        });
        let heap = heap_of(&Heap::empty(rows, columns, false), &board);
        let mut cells = meter.buffer();
        let (pattern, _) = tile(&heap, &Goal::exact(&heap), periods);
        pattern.unwrap_or_else(|| panic!("round {round}")).unfold(&mut cells, &meter).unwrap();
        assert_eq!(distance(&heap, &cells), 0);
    }
}
