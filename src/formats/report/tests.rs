use serde_json::{Value, json};

use super::*;
use crate::base::random::Rng;
use crate::puzzles::any::{Solution, puzzle_of};
use crate::puzzles::rooks::into_gift_draw;
use crate::testing::{AWKWARD_NAMES, assert_inert, awkward_case, budget};
use crate::{Case, Cell, Count, ReadError, Reason, Rooks};

fn names(list: &[&str]) -> Option<Vec<String>> {
    Some(list.iter().map(|&name| name.to_owned()).collect())
}

fn solution_of(case: &Case) -> Solution<'static> {
    puzzle_of(case).any_solve(&budget()).unwrap().solution().unwrap().clone()
}

fn line_of(case: &Case) -> String {
    let mut line = Vec::new();
    LineWriter::new(case).write(&mut line, &solution_of(case));
    String::from_utf8(line).unwrap()
}

fn verdict(case: &Case, line: &str) -> Result<Result<(), Reason>, ReadError> {
    let claim = Claims::new(line.as_bytes()).read()?.expect("the line is a claim");
    Ok(claim.check(case)?.expect("the line is no count"))
}

fn csv_of(case: &Case, topic: Topic, record: Record<'_>) -> String {
    let mut out = Vec::new();
    CsvTable::new(topic, false).write(case, &record.about(case, 1, None), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn json_of(case: &Case, record: Record<'_>) -> String {
    let mut out = Vec::new();
    record.about(case, 1, None).write(&mut out);
    String::from_utf8(out).unwrap()
}

fn three_people() -> Case {
    let board = Rooks::new([".##", "#.#", "##."], 3).unwrap();
    let people = names(&["Ada", "Ben", "Cy"]);
    Case::Rooks(into_gift_draw(board.with_names(people.clone(), people).unwrap()))
}

#[test]
fn a_side_without_names_has_numbers() {
    let board = Rooks::new([".#", "#."], 2).unwrap();
    let named = |rows, columns| Case::Rooks(board.clone().with_names(rows, columns).unwrap());
    for (case, line) in [
        (named(names(&["Ada", "Ben"]), names(&["Cy", "Di"])), "Ada -> Di, Ben -> Cy\n"),
        (named(names(&["Ada", "Ben"]), None), "Ada -> 2, Ben -> 1\n"),
        (named(None, names(&["2", "1"])), "1 -> 1, 2 -> 2\n"),
    ] {
        assert_eq!(line_of(&case), line);
        assert_eq!(verdict(&case, line).unwrap(), Ok(()));
    }
}

#[test]
fn a_line_is_read_back_whatever_the_names_hold() {
    let mut cases = vec![awkward_case()];
    let pieces =
        ["-", ">", ",", " ", "\"", "\\", "a", "A", "{", "\n", "\u{a0}", "\u{feff}", "NO", "1"];
    let mut rng = Rng::new(1);
    for _ in 0..2000 {
        let mut name = || (0..rng.below(4)).map(|_| pieces[rng.below(pieces.len())]).collect();
        let (rows, columns) = (vec![name(), name()], vec![name(), name()]);
        let board = Rooks::new([".#", "#."], 2).unwrap().with_names(Some(rows), Some(columns));
        cases.extend(board.map(Case::Rooks));
    }
    assert!(cases.len() > 1000);
    for case in cases {
        let line = line_of(&case);
        assert_inert(&line);
        assert_eq!(verdict(&case, &line).unwrap(), Ok(()), "{line}");
    }
}

#[test]
fn faults_are_told_by_name() {
    let fault = |line| verdict(&three_people(), line).unwrap().unwrap_err().to_string();
    assert_eq!(fault("Ada -> Ada, Ben -> Cy, Cy -> Ben"), "Ada -> Ada is not allowed");
    assert_eq!(fault("Ada->Cy,ben->CY,Cy->Ada"), "Cy receives twice: Ada -> Cy and Ben -> Cy");
    assert_eq!(fault("Ada -> Ben, Cy -> Ada"), "it has 2 pieces, but k is 3; Ben is missing");
    assert_eq!(fault("Ada -> Ben, Bne -> Cy, Cy -> Ada"), "no row is named \"Bne\"");
    for (line, column) in [("Ada -> Ben, Cy", 15), ("Ada -> Ben -> Cy", 12), ("Ada -> \"Ben", 8)] {
        assert_eq!(verdict(&three_people(), line).unwrap_err().column(), column, "{line}");
    }
}

#[test]
fn json_keeps_names_exactly() {
    let case = awkward_case();
    let line = json_of(&case, Record::solved(&solution_of(&case)));
    assert_inert(&line);
    let record: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(record["row_names"], json!(AWKWARD_NAMES));
    assert_eq!(record["column_names"], json!(AWKWARD_NAMES));
    assert_eq!(record["solution"][0], json!([0, 1]));
    assert_eq!(verdict(&case, &line).unwrap(), Ok(()));
}

#[test]
fn no_name_is_a_formula_in_csv() {
    let case = awkward_case();
    let table = csv_of(&case, Topic::Solutions, Record::solved(&solution_of(&case)));
    assert_inert(&table);
    let fields = |delimiter| -> Vec<::csv::StringRecord> {
        let mut reader = ::csv::ReaderBuilder::new();
        let reader = reader.delimiter(delimiter).flexible(true).from_reader(table.as_bytes());
        reader.into_records().map(Result::unwrap).collect()
    };
    let givers: Vec<_> = fields(b',').iter().map(|row| row[3].to_owned()).collect();
    let expected = ["Smith, Ann", "say \"hi\"", "<script>&", "'=1+1", "'+41 22", "'-2", "'@home"];
    assert_eq!(givers[..7], expected);
    assert_eq!(givers[7..11], [" \\t=SUM(A1)", "a;'=b", "Zoë", "王小明"]);
    assert_eq!(givers.len(), AWKWARD_NAMES.len());
    for field in [b',', b';', b'\t'].map(fields).iter().flatten().flatten() {
        assert!(!field.trim_start().starts_with(['=', '+', '-', '@']), "{field}");
    }
}

#[test]
fn a_reason_that_starts_with_a_name_is_no_formula_either() {
    let board = Rooks::new(["..", "##"], 2).unwrap().with_names(names(&["=A1", "B"]), None);
    let case = Case::Rooks(into_gift_draw(board.unwrap()));
    let answer = puzzle_of(&case).any_solve(&budget()).unwrap();
    let table =
        csv_of(&case, Topic::Solutions, Record::answer(Some(false)).because(answer.reason()));
    assert_eq!(table, "case,answer,solution,row,column,reason\n1,no,,,,'=A1 can give to nobody\n");
}

/// An estimate in which only the first cell can be used.
struct Estimate;

impl OddsTable for Estimate {
    fn is_solvable(&self) -> bool {
        true
    }

    fn total(&self) -> Option<&Count> {
        None
    }

    fn confidence(&self) -> Option<f64> {
        Some(0.99)
    }

    fn share_of(&self, cell: Cell) -> Option<CellShare<'_>> {
        self.shares().find(|share| share.cell == cell)
    }

    fn shares(&self) -> Box<dyn Iterator<Item = CellShare<'_>> + '_> {
        let (cell, interval) = (Cell::new(0, 0), Some((0.25, 0.75)));
        Box::new([CellShare { cell, count: None, share: 0.5, interval }].into_iter())
    }
}

#[test]
fn an_estimate_has_intervals_and_no_count() {
    let case = Case::Rooks(Rooks::new(["#.#"], 1).unwrap());
    let record: Value = serde_json::from_str(&json_of(&case, Record::odds(&Estimate))).unwrap();
    let uses = json!([{ "cell": [0, 0], "odds": 0.5, "low": 0.25, "high": 0.75 }]);
    let expected = json!({
        "case": 1, "puzzle": "rooks", "answer": "yes", "exact": false, "confidence": 0.99, "uses": uses,
    });
    assert_eq!(record, expected);
    assert_eq!(
        csv_of(&case, Topic::EstimatedOdds, Record::odds(&Estimate)),
        "case,answer,row,column,odds,low,high,reason\n\
         1,yes,1,1,0.5,0.25,0.75,\n\
         1,yes,1,3,0.0,0.0,0.0,\n"
    );
}
