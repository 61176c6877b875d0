use crate::base::random::Rng;
use crate::puzzles::rooks::into_gift_draw;
use crate::testing::budget;
use crate::{Cell, Evidence, Puzzle, Reason, Rooks};

fn named(board: Rooks, name: impl Fn(usize) -> String) -> Rooks {
    let [rows, columns] = [board.rows(), board.columns()].map(|all| (0..all).map(&name).collect());
    board.with_names(Some(rows), Some(columns)).unwrap()
}

fn reason_of(board: &Rooks) -> Option<Reason> {
    board.solve(&budget()).unwrap().reason().cloned()
}

fn lines(reason: &Reason, name: &str) -> Vec<usize> {
    let Some(Evidence::Numbers(lines)) = reason.get(name) else { panic!("{reason}: no {name}") };
    lines.iter().map(|&line| line as usize).collect()
}

#[test]
fn a_crowd_is_named_with_its_choices() {
    const PEOPLE: [&str; 9] = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"];
    let may_give = |Cell { row, column }| {
        row != column && (![1, 3, 4, 6].contains(&row) || [0, 2, 5].contains(&column))
    };
    let board = |rule: &dyn Fn(Cell) -> bool| {
        named(Rooks::from_fn(9, 9, 9, rule).unwrap(), |person| PEOPLE[person].to_owned())
    };
    let starts = |board: Rooks, words| {
        let reason = reason_of(&board).unwrap();
        assert!(reason.message().starts_with(words), "{reason}");
    };
    let may_receive = |cell: Cell| may_give(Cell::new(cell.column, cell.row));
    starts(
        into_gift_draw(board(&may_give)),
        "Ben, Di, Ed and Gus can give only to Ada, Cy and Flo",
    );
    starts(
        into_gift_draw(board(&may_receive)),
        "Ben, Di, Ed and Gus can receive only from Ada, Cy",
    );
    starts(board(&may_give), "Ben, Di, Ed and Gus can be paired only with Ada, Cy and Flo");
}

#[test]
fn a_family_of_more_than_half_is_the_reason() {
    let mut people: Vec<usize> = (0..40).collect();
    Rng::new(1).shuffle(&mut people);
    let mut family = people[..21].to_vec();
    family.sort_unstable();
    let are_kin = |cell: Cell| family.contains(&cell.row) && family.contains(&cell.column);
    let board =
        Rooks::from_fn(40, 40, 40, |cell| cell.row != cell.column && !are_kin(cell)).unwrap();
    assert_eq!(lines(&reason_of(&board).unwrap(), "crowd"), family);
    let reason = reason_of(&named(board, |person| format!("P{person}"))).unwrap();
    let (subject, _) = reason.message().split_once(" can ").unwrap();
    let listed: Vec<usize> = subject.split(['P', ',', ' ']).flat_map(str::parse).collect();
    assert_eq!(listed, family);
}

#[test]
fn the_crowd_and_the_cover_each_prove_the_no() {
    let (mut rng, mut crowds) = (Rng::new(2), 0);
    for _ in 0..1500 {
        let (rows, columns) = (rng.between(1, 9), rng.between(1, 9));
        let k = rows.min(columns).saturating_sub(rng.below(3));
        let board = Rooks::from_fn(rows, columns, k, |_| rng.percent(22)).unwrap();
        let Some(reason) = reason_of(&named(board.clone(), |line| line.to_string())) else {
            continue;
        };
        let [cover_rows, cover_columns, crowd, choices] =
            ["rows", "columns", "crowd", "choices"].map(|name| lines(&reason, name));
        let is_of_rows = reason.get("side") == Some(&Evidence::Text("rows".to_owned()));
        let cells = (0..rows * columns).map(|at| Cell::new(at / columns, at % columns));
        for Cell { row, column } in cells.filter(|&cell| board.is_usable(cell)) {
            assert!(cover_rows.contains(&row) || cover_columns.contains(&column), "{board}");
            let (line, choice) = if is_of_rows { (row, column) } else { (column, row) };
            assert!(!crowd.contains(&line) || choices.contains(&choice), "{board}");
        }
        let others = if is_of_rows { rows } else { columns } - crowd.len();
        assert!(
            others + choices.len() < k && cover_rows.len() + cover_columns.len() < k,
            "{board}"
        );
        crowds += 1;
    }
    assert!(crowds > 300);
}
