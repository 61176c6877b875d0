//! Every verb against brute force and published counts, and the methods against each other.

mod odds;

use std::collections::BTreeSet;

use dashu_int::UBig;

use super::count::symmetry::SymmetryGroup;
use super::count::tasks::TaskList;
use super::count::{METHODS, rows};
use super::model::{BoardShape, QueenBoard};
use super::sample;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::number::sizes::Sizes;
use crate::base::random::Rng;
use crate::base::vector::{same_on_every_instruction_set, widest};
use crate::engine::{Planner, Question, Share, ShareIndex, Tally, portion, verified_tally};
use crate::testing::{assert_right_or_stopped, assert_uniform, budget, forcing};
use crate::{Answer, Budget, Cell, Counts, Evidence, Piece, Puzzle, Rooks, Stop, StopKind};

fn queens(usable: &BitGrid, k: usize) -> Rooks {
    Rooks::from_grid(usable.clone(), k).with_piece(Piece::Queen)
}

fn count(usable: &BitGrid, k: usize, budget: &Budget) -> Result<UBig, Stop> {
    Ok(queens(usable, k).count(budget)?.0)
}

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

fn take(
    solutions: impl Iterator<Item = Result<Vec<Cell>, Stop>>,
    most: usize,
) -> Result<Vec<Vec<Cell>>, Stop> {
    solutions.take(most).collect()
}

/// The answers of each method when forced, of the planner's own choice and of a recount.
fn every_tally(puzzle: &Rooks, question: Question) -> Vec<Tally> {
    let forced = |name| crate::engine::tally(puzzle, question, &forcing(name)).unwrap();
    let verified = verified_tally(puzzle, question, &budget()).unwrap();
    METHODS
        .iter()
        .map(|method| forced(method.name))
        .chain([verified.first, verified.second])
        .collect()
}

#[test]
fn every_verb_matches_brute_force() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let board = small_board(&mut rng);
        let placements = brute_force(&board, usize::MAX);
        let by_size = every_tally(&queens(&board, 0), Question::All);
        for k in (0..=board.rows() + 1).chain([usize::MAX]) {
            let (puzzle, expected) = (queens(&board, k), of_size(&placements, k));
            let by_size = by_size.iter().map(|tally| tally.clone().into_counts().get(k));
            let alone = every_tally(&puzzle, Question::Count).into_iter().map(Tally::into_count);
            for count in by_size.chain(alone) {
                assert_eq!(count, expected.len() as u64, "{puzzle}");
            }
            for budget in [budget(), forcing("queen-masks"), forcing("queen-bounds")] {
                assert_eq!(puzzle.is_solvable(&budget), Ok(!expected.is_empty()), "{puzzle}");
                match puzzle.solve(&budget).unwrap() {
                    Answer::Yes(queens) => assert!(expected.contains(&queens)),
                    Answer::No(_) => assert!(expected.is_empty(), "{puzzle}"),
                }
                let mut listed = take(puzzle.solutions(&budget), usize::MAX).unwrap();
                listed.sort();
                assert!(listed.iter().eq(&expected), "{puzzle}");
            }
        }
    }
}

#[test]
fn methods_that_cannot_take_effect_are_refused() {
    let puzzle = queens(&full(3, 3), 3);
    for method in ["queen-rows", "min-conflicts", "line-weights", "permanent"] {
        assert_eq!(puzzle.solve(&forcing(method)).unwrap_err().kind(), StopKind::Unsupported);
    }
    assert_eq!(puzzle.count(&forcing("permanent")).unwrap_err().kind(), StopKind::Unsupported);
}

/// Small boards are not cut up when counted, so the cuts are made by hand.
#[test]
fn tasks_cover_each_placement_once() {
    let (mut rng, meter) = (Rng::new(2), Meter::unlimited());
    let (mut ticker, mut orders) = (meter.ticker(), BTreeSet::new());
    for _ in 0..400 {
        let usable = small_board(&mut rng);
        let board = QueenBoard::new(&usable, &meter).unwrap();
        let most = rng.below(usable.rows() + 1);
        let sizes = Sizes::between(rng.below(most + 1), most);
        let group = SymmetryGroup::of(&board, &meter).unwrap();
        orders.insert(group.order());
        let mut tasks = TaskList::by_orbit(&board, &group, sizes, &meter).unwrap();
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
        for (k, &count) in counts.iter().enumerate().skip(sizes.low) {
            assert_eq!(count, of_size(&placements, k).len(), "{usable:?}, {sizes:?}");
        }
    }
    assert_eq!(orders, [1, 2, 4, 8].into());
}

#[test]
fn published_counts() {
    // OEIS A000170.
    let classic = [1u32, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596];
    for (n, expected) in classic.into_iter().enumerate() {
        assert_eq!(count(&full(n, n), n, &budget()), Ok(expected.into()));
    }
    let chessboard = "0:1 1:64 2:1288 3:10320 4:34568 5:46736 6:22708 7:3192 8:92";
    assert_eq!(queens(&full(8, 8), 0).count_all(&budget()).unwrap().to_string(), chessboard);
    // OEIS A036464.
    let n = 700;
    let pairs = n as u64 * (n as u64 - 1) * (n as u64 - 2) * (3 * n as u64 - 1) / 6;
    assert_eq!(count(&full(n, n), 2, &budget()), Ok(pairs.into()));
}

#[test]
fn methods_and_kernels_agree_past_brute_force() {
    let (mut rng, meter) = (Rng::new(3), &Meter::unlimited());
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
        let (shape, sizes) = (BoardShape::of(&usable), Sizes::only(k));
        let lines = rows::orient(shape, &QueenBoard::new(&usable, meter).unwrap().squares, false);
        let mut counter = rows::RowCounter::<{ rows::FIELDS }>::new(shape, sizes, meter).unwrap();
        let counts = same_on_every_instruction_set(|| {
            let mut counts = vec![0; k + 1];
            widest!(v => counter.count_with(v, &lines, sizes, &mut counts, &mut ())).unwrap();
            counts
        });
        for tally in every_tally(&queens(&usable, k), Question::Count) {
            assert_eq!(tally, Tally::one(counts[k].into()), "{usable:?}, k = {k}");
        }
    }
}

#[test]
fn independent_parts_multiply_past_128_bits() {
    // Dominoes a knight's move apart, stretched so that no line joins two of them.
    let board = BitGrid::from_fn(140 * 3, 140 * 7, |row, column| {
        row % 3 == 0 && column / 7 == row / 3 && column % 7 < 2
    });
    assert_eq!(count(&board, 140, &budget()), Ok(UBig::ONE << 140));
}

#[test]
fn shares_add_up_on_any_number_of_threads() {
    let mut rng = Rng::new(4);
    let (one, others) = (budget(), [Budget::new().threads(3), forcing("queen-search")]);
    let mut cases =
        vec![(full(0, 0), 0), (full(13, 13), 13), (random_board(9, 9, 90, &mut rng), 7)];
    cases.extend((0..20).map(|_| (small_board(&mut rng), rng.below(5))));
    for (board, k) in cases {
        let of = rng.between(2, 7) as u64;
        let merged = |question| {
            let shares = |budget| -> Vec<Share> {
                let share =
                    |index| portion(&queens(&board, k), question, ShareIndex { index, of }, budget);
                let portions = (0..of).map(|index| share(index).unwrap());
                portions
                    .inspect(|portion| assert!(portion.split))
                    .map(|portion| portion.share)
                    .collect()
            };
            let all = shares(&one);
            assert_eq!(all, shares(&others[0]));
            // Up to two queens, only a forced method makes tasks at all.
            if k > 2 && board.rows() < 10 {
                assert_eq!(all, shares(&others[1]));
            }
            assert!(all.iter().all(|share| share.plan == all[0].plan));
            Share::merge(&all).unwrap()
        };
        assert_eq!(merged(Question::Count), [(0, count(&board, k, &one).unwrap())]);
        if board.rows() < 10 {
            let by_size = queens(&board, k).count_all(&one).unwrap();
            assert_eq!(merged(Question::Total), [(0, by_size.total().0)]);
            assert_eq!(Counts::from_terms(merged(Question::All)), by_size);
        }
    }
}

#[test]
fn large_boards_are_solved_and_listed() {
    let mut rng = Rng::new(5);
    for (rows, columns, percent) in
        [(300, 300, 100), (200, 200, 40), (40, 3000, 10), (3000, 40, 10)]
    {
        let board = BitGrid::from_fn(rows, columns, |_, _| rng.percent(percent));
        let k = rows.min(columns);
        assert_valid(&board, k, queens(&board, k).solve(&budget()).unwrap().solution().unwrap());
        let listed = take(queens(&board, k).solutions(&budget()), 5).unwrap();
        listed.iter().for_each(|queens| assert_valid(&board, k, queens));
        assert_eq!(BTreeSet::from_iter(listed).len(), 5);
    }
}

#[test]
fn diagonals_explain_a_no() {
    let board = BitGrid::from_fn(9, 9, |row, column| row == column + 1 || row + column == 10);
    let answer = queens(&board, 3).solve(&budget()).unwrap();
    let reason = answer.reason().unwrap();
    assert_eq!(reason.get("diagonals_down_right"), Some(&Evidence::Cells(vec![Cell::new(1, 0)])));
    assert_eq!(reason.get("diagonals_down_left"), Some(&Evidence::Cells(vec![Cell::new(2, 8)])));
    let answer = queens(&full(3, 3), 3).solve(&budget()).unwrap();
    assert_eq!(answer.reason().unwrap().kind(), "exhausted");
}

#[test]
fn samples_are_uniform() {
    let planner = Planner::unlimited();
    let holes = BitGrid::from_fn(5, 6, |row, column| (row * column + row) % 5 != 3);
    for (board, k) in [(full(8, 8), 8), (holes.clone(), 2), (holes, 4)] {
        let expected = of_size(&brute_force(&board, k), k);
        let (squares, draws) = (QueenBoard::new(&board, &planner).unwrap(), 30 * expected.len());
        let mut counting = sample::by_counting(squares, k, Rng::new(6), &planner).unwrap();
        let counting =
            std::iter::from_fn(|| counting.advance().map(|cells| cells.cloned()).transpose());
        for samples in [take(queens(&board, k).samples(6, &budget()), draws), take(counting, draws)]
        {
            let samples = samples.unwrap();
            assert!(samples.iter().all(|sample| expected.contains(sample)));
            assert_uniform(samples, expected.len());
        }
    }
    assert_eq!(take(queens(&full(3, 3), 3).samples(6, &budget()), 1), Ok(Vec::new()));
}

#[test]
fn stops_anywhere() {
    for method in METHODS {
        assert_right_or_stopped(&forcing(method.name).threads(2), |budget| {
            count(&full(11, 11), 11, budget)
        });
    }
    let classic = |n| queens(&full(n, n), n);
    assert_right_or_stopped(&budget(), |budget| classic(9).count_all(budget));
    assert_right_or_stopped(&budget(), |budget| classic(200).solve(budget));
    assert_right_or_stopped(&budget(), |budget| take(classic(9).solutions(budget), usize::MAX));
    assert_right_or_stopped(&budget(), |budget| take(classic(10).samples(7, budget), 3));
}
