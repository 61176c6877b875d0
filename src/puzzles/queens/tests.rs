use std::collections::BTreeSet;

use super::board::Shape;
use super::symmetry::Group;
use super::tasks::Tasks;
use super::*;
use crate::base::random::Rng;
use crate::base::vector::Portable;
use crate::engine::Stream;
use crate::testing::{assert_right_or_stopped, assert_uniform, budget, forcing};
use crate::{Answer, Budget, Cell, Evidence};

fn full(rows: usize, columns: usize) -> BitGrid {
    BitGrid::from_fn(rows, columns, |_, _| true)
}

/// Random holes, copied by a random set of turns and reflections.
fn random_board(rows: usize, columns: usize, percent: usize, rng: &mut Rng) -> BitGrid {
    let mut board = BitGrid::from_fn(rows, columns, |_, _| rng.percent(percent));
    for _ in 0..rng.below(3) {
        let bits = rng.below(if rows == columns { 8 } else { 4 });
        for _ in 0..3 {
            board = BitGrid::from_fn(rows, columns, |row, column| {
                let down = if bits & 1 == 0 { row } else { rows - 1 - row };
                let across = if bits & 2 == 0 { column } else { columns - 1 - column };
                let image =
                    if bits & 4 == 0 { board.get(down, across) } else { board.get(across, down) };
                board.get(row, column) && image
            });
        }
    }
    board
}

fn small_board(rng: &mut Rng) -> BitGrid {
    let rows = rng.below(8);
    let columns = if rng.percent(60) { rows } else { rng.below(8) };
    random_board(rows, columns, rng.between(15, 110), rng)
}

fn are_apart(a: Cell, b: Cell) -> bool {
    a.row != b.row
        && a.column != b.column
        && a.row + b.column != b.row + a.column
        && a.row + a.column != b.row + b.column
}

/// Every placement of up to `most` queens.
fn brute_force(board: &BitGrid, most: usize) -> Vec<Vec<Cell>> {
    let mut placements = vec![Vec::new()];
    for row in 0..board.rows() {
        for index in 0..placements.len() {
            for cell in board.ones_in_row(row).map(|column| Cell::new(row, column)) {
                let queens: &Vec<Cell> = &placements[index];
                if queens.len() < most && queens.iter().all(|&queen| are_apart(queen, cell)) {
                    placements.push([queens, &[cell][..]].concat());
                }
            }
        }
    }
    placements
}

fn of_size(placements: &[Vec<Cell>], k: usize) -> BTreeSet<Vec<Cell>> {
    placements.iter().filter(|queens| queens.len() == k).cloned().collect()
}

fn assert_valid(board: &BitGrid, k: usize, queens: &[Cell]) {
    assert_eq!(queens.len(), k);
    assert!(queens.is_sorted() && queens.iter().all(|queen| board.get(queen.row, queen.column)));
    assert!((0..k).all(|i| queens[..i].iter().all(|&other| are_apart(other, queens[i]))));
}

fn take(mut stream: Box<dyn Stream<Vec<Cell>>>, most: usize) -> Result<Vec<Vec<Cell>>, Stop> {
    std::iter::from_fn(|| stream.advance().map(|cells| cells.cloned()).transpose())
        .take(most)
        .collect()
}

fn meters() -> Vec<Meter> {
    let forced = METHODS.map(|method| Meter::start(&forcing(method)));
    [&forced[..], &[Meter::unlimited(), Meter::unlimited().for_recount()]].concat()
}

#[test]
fn every_verb_matches_brute_force() {
    let (mut rng, meters) = (Rng::new(1), meters());
    for _ in 0..200 {
        let board = small_board(&mut rng);
        let placements = brute_force(&board, usize::MAX);
        for meter in &meters {
            let by_size = count_by_size(&board, meter).unwrap();
            for k in (0..=board.rows() + 1).chain([usize::MAX]) {
                let expected = of_size(&placements, k);
                assert_eq!(by_size.get(k), expected.len() as u64, "{board:?}, k = {k}");
                assert_eq!(
                    count(&board, k, meter),
                    Ok(expected.len().into()),
                    "{board:?}, k = {k}"
                );
                match find(&board, k, meter).unwrap() {
                    Answer::Yes(queens) => assert!(expected.contains(&queens)),
                    Answer::No(_) => assert!(expected.is_empty(), "{board:?}, k = {k}"),
                }
                let mut listed = take(enumerate(&board, k, meter).unwrap(), usize::MAX).unwrap();
                listed.sort();
                assert!(listed.iter().eq(&expected), "{board:?}, k = {k}");
            }
        }
    }
}

/// Small boards are not cut up when counted, so the cuts are made by hand.
#[test]
fn tasks_cover_each_placement_once() {
    let (mut rng, meter) = (Rng::new(2), Meter::unlimited());
    let (mut ticker, mut orders) = (meter.ticker(), BTreeSet::new());
    for _ in 0..400 {
        let usable = small_board(&mut rng);
        let board = Board::new(&usable, &meter).unwrap();
        let most = rng.below(usable.rows() + 1);
        let sizes = Sizes { least: rng.below(most + 1), most };
        let group = Group::of(&board, &meter).unwrap();
        orders.insert(group.order());
        let mut tasks = Tasks::by_orbit(&board, &group, sizes, &meter).unwrap();
        tasks.refine(rng.below(300), sizes, &meter).unwrap();
        let mut counts = vec![0; most + 1];
        for task in &tasks.list {
            let mut rest = BitGrid::new(usable.rows(), usable.columns());
            for square in tasks.board(task, &mut ticker, &meter).unwrap().squares.iter() {
                rest.set(square.row as usize, square.column as usize, true);
            }
            for queens in brute_force(&rest, most - task.queens.len()) {
                counts[task.queens.len() + queens.len()] += task.weight;
            }
        }
        let placements = brute_force(&usable, most);
        for (k, &count) in counts.iter().enumerate().skip(sizes.least) {
            assert_eq!(count, of_size(&placements, k).len(), "{usable:?}, {sizes:?}");
        }
    }
    assert_eq!(orders, [1, 2, 4, 8].into());
}

#[test]
fn published_counts() {
    let meter = Meter::unlimited();
    // OEIS A000170.
    let classic = [1u32, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596];
    for (n, expected) in classic.into_iter().enumerate() {
        assert_eq!(count(&full(n, n), n, &meter), Ok(expected.into()));
    }
    let chessboard = "0:1 1:64 2:1288 3:10320 4:34568 5:46736 6:22708 7:3192 8:92";
    assert_eq!(count_by_size(&full(8, 8), &meter).unwrap().to_string(), chessboard);
    // OEIS A036464.
    let n = 700;
    let pairs = n as u64 * (n as u64 - 1) * (n as u64 - 2) * (3 * n as u64 - 1) / 6;
    assert_eq!(count(&full(n, n), 2, &meter), Ok(pairs.into()));
}

#[test]
fn methods_and_kernels_agree_past_brute_force() {
    let (mut rng, meters) = (Rng::new(3), meters());
    let cases = [
        (12, 12, 90, 12),
        (12, 12, 90, 11),
        (10, 13, 80, 10),
        (13, 10, 80, 9),
        (10, 10, 95, 6),
        (32, 32, 90, 3),
        (32, 64, 15, 4),
        (64, 5, 60, 5),
        (4, 33, 90, 4),
        (32, 32, 4, 12),
        (20, 20, 30, 20),
    ];
    for (rows, columns, percent, k) in cases.into_iter().cycle().take(2 * cases.len()) {
        let usable = random_board(rows, columns, percent, &mut rng);
        let (shape, sizes, meter) = (Shape::of(&usable), Sizes::exactly(k), &meters[0]);
        let lines = rows::orient(shape, &Board::new(&usable, meter).unwrap().squares, false);
        let (mut counter, mut counts) =
            (rows::Counter::new(shape, sizes, meter).unwrap(), vec![0; k + 1]);
        counter.count_with(Portable, &lines, sizes, &mut counts).unwrap();
        for meter in &meters {
            assert_eq!(count(&usable, k, meter), Ok(counts[k].into()), "{usable:?}, k = {k}");
        }
    }
}

#[test]
fn independent_parts_multiply_past_128_bits() {
    // Dominoes a knight's move apart, stretched so that no line joins two of them.
    let board = BitGrid::from_fn(140 * 3, 140 * 7, |row, column| {
        row % 3 == 0 && column / 7 == row / 3 && column % 7 < 2
    });
    assert_eq!(count(&board, 140, &Meter::unlimited()), Ok(UBig::ONE << 140));
}

#[test]
fn shares_add_up_on_any_number_of_threads() {
    let mut rng = Rng::new(4);
    let (one, three) = (Meter::unlimited(), Meter::start(&Budget::new().threads(3)));
    let mut cases =
        vec![(full(0, 0), 0), (full(13, 13), 13), (random_board(9, 9, 90, &mut rng), 7)];
    cases.extend((0..20).map(|_| (small_board(&mut rng), rng.below(5))));
    for (board, k) in cases {
        let of = rng.between(2, 7) as u64;
        let merged = |question| {
            let shares = |meter| -> Vec<Share> {
                let share = |index| share(&board, k, question, Part { index, of }, meter);
                (0..of).map(|index| share(index).unwrap().unwrap()).collect()
            };
            let all = shares(&one);
            assert_eq!(all, shares(&three));
            assert!(all.iter().all(|share| share.plan == all[0].plan));
            Share::merge(&all).unwrap()
        };
        assert_eq!(merged(Question::Count), [(0, count(&board, k, &one).unwrap())]);
        if board.rows() < 10 {
            let by_size = count_by_size(&board, &one).unwrap();
            assert_eq!(merged(Question::Total), [(0, by_size.total().0)]);
            assert_eq!(Counts::from_terms(merged(Question::All)), by_size);
        }
    }
}

#[test]
fn large_boards_are_solved_and_listed() {
    let (mut rng, meter) = (Rng::new(5), Meter::unlimited());
    for (rows, columns, percent) in
        [(300, 300, 100), (200, 200, 40), (40, 3000, 10), (3000, 40, 10)]
    {
        let board = BitGrid::from_fn(rows, columns, |_, _| rng.percent(percent));
        let k = rows.min(columns);
        assert_valid(&board, k, find(&board, k, &meter).unwrap().solution().unwrap());
        let listed = take(enumerate(&board, k, &meter).unwrap(), 5).unwrap();
        listed.iter().for_each(|queens| assert_valid(&board, k, queens));
        assert_eq!(BTreeSet::from_iter(listed).len(), 5);
    }
}

#[test]
fn diagonals_explain_a_no() {
    let board = BitGrid::from_fn(9, 9, |row, column| row == column + 1 || row + column == 10);
    let answer = find(&board, 3, &Meter::unlimited()).unwrap();
    let reason = answer.reason().unwrap();
    assert_eq!(reason.get("diagonals_down_right"), Some(&Evidence::Cells(vec![Cell::new(1, 0)])));
    assert_eq!(reason.get("diagonals_down_left"), Some(&Evidence::Cells(vec![Cell::new(2, 8)])));
    let answer = find(&full(3, 3), 3, &Meter::unlimited()).unwrap();
    assert_eq!(answer.reason().unwrap().kind(), "exhausted");
}

#[test]
fn samples_are_uniform() {
    let meter = Meter::unlimited();
    let holes = BitGrid::from_fn(5, 6, |row, column| (row * column + row) % 5 != 3);
    for (board, k) in [(full(8, 8), 8), (holes.clone(), 2), (holes, 4)] {
        let expected = of_size(&brute_force(&board, k), k);
        let counting =
            draw::by_counting(Board::new(&board, &meter).unwrap(), k, Rng::new(6), &meter);
        for stream in [draw(&board, k, Rng::new(6), &meter), counting] {
            let samples = take(stream.unwrap(), 30 * expected.len()).unwrap();
            assert!(samples.iter().all(|sample| expected.contains(sample)));
            assert_uniform(samples, expected.len());
        }
    }
    assert_eq!(take(draw(&full(3, 3), 3, Rng::new(6), &meter).unwrap(), 1), Ok(Vec::new()));
}

#[test]
fn stops_anywhere() {
    fn check<T: PartialEq + std::fmt::Debug>(
        budget: Budget,
        ask: impl Fn(&Meter) -> Result<T, Stop>,
    ) {
        assert_right_or_stopped(&budget, |budget| ask(&Meter::start(budget)));
    }
    for method in METHODS {
        check(forcing(method).threads(2), |meter| count(&full(11, 11), 11, meter));
    }
    check(budget(), |meter| count_by_size(&full(9, 9), meter));
    check(budget(), |meter| find(&full(200, 200), 200, meter));
    check(budget(), |meter| take(enumerate(&full(9, 9), 9, meter)?, usize::MAX));
    check(budget(), |meter| take(draw(&full(10, 10), 10, Rng::new(7), meter)?, 3));
}
