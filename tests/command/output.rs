//! `odds`, CSV, and explanations of many parts.

use serde_json::json;

use super::{output, run};

const BOARD: &str = "3 3\n##.\n##.\n###\n";
const MAZE: &str = "2 3 3\nS..\n..D\n";
const NO_ROOM: &str = "2 2\n#.\n#.\n";

#[test]
fn odds_leave_unused_cells_out_of_json_and_keep_them_in_csv() {
    let record = &run("odds --format json", BOARD).json()[0];
    assert_eq!([&record["exact"], &record["count"]], [&json!(true), &json!("2")]);
    let uses = record["uses"].as_array().unwrap();
    assert_eq!(uses.len(), 5);
    assert_eq!(uses[1], json!({ "cell": [0, 1], "count": "1", "odds": 0.5 }));
    let table = output("odds --format csv", BOARD);
    assert!(table.starts_with("case,answer,row,column,odds,count,reason\n1,yes,1,1,0.5,1,\n"));
    assert!(table.ends_with("1,yes,3,2,0.0,0,\n1,yes,3,3,1.0,2,\n"), "{table}");
}

#[test]
fn odds_without_a_solution_give_the_reason() {
    let record = &run("odds --format json", NO_ROOM).json()[0];
    assert_eq!(
        [&record["answer"], &record["count"], &record["reason"]["kind"]],
        ["no", "0", "cover"]
    );
    assert!(output("odds", NO_ROOM).starts_with("NO: every usable cell lies in column 1"));
    assert!(output("odds --format svg", NO_ROOM).contains(">NO<"));
}

#[test]
fn a_maze_has_a_heat_map_and_a_jigsaw_has_no_odds() {
    let svg = output("odds --format svg", MAZE);
    assert!(svg.contains("over all 3 paths") && svg.matches(">66.7<").count() == 2, "{svg}");
    let refusal = run("odds examples/jigsaw.txt", "");
    assert!(refusal.code == 2 && refusal.stderr.contains("mazes and rooks boards only"));
}

#[test]
fn csv_has_one_header_and_a_row_for_each_cell() {
    let table = output("list --format csv", &format!("2 2\n##\n##\n{NO_ROOM}2 0\n##\n##\n"));
    let rows = "1,yes,1,1,1,\n1,yes,1,2,2,\n1,yes,2,1,2,\n1,yes,2,2,1,\n2,no,,,,\n3,yes,1,,,\n";
    assert_eq!(table, format!("case,answer,solution,row,column,reason\n{rows}"));
    assert_eq!(
        output("sample --seed 1 --format csv", "1 2 1\nSD\n"),
        "case,answer,solution,step,row,column,reason\n1,yes,1,0,1,1,\n1,yes,1,1,1,2,\n"
    );
    assert_eq!(
        output("solve --format csv", "1 2\nFFFI\nFOFF\n"),
        "case,answer,solution,row,column,piece,turns,reason\n1,yes,1,1,1,2,0,\n1,yes,1,1,2,1,0,\n"
    );
}

#[test]
fn csv_of_several_files_has_the_columns_of_every_puzzle() {
    let table =
        output("solve --format csv examples/rooks.txt examples/maze.txt examples/jigsaw.txt", "");
    assert!(table.starts_with("file,case,answer,solution,step,row,column,piece,turns,reason\n"));
    assert!(table.contains("\nexamples/maze.txt,1,yes,1,0,1,1,,,\n"));
}

#[test]
fn a_limit_is_a_row_of_the_table() {
    let outcome = run("odds --format csv --time-limit 0.05", &super::dense_board(40));
    assert_eq!(outcome.code, 3);
    assert!(outcome.stdout.contains("\n1,unknown,,,,,"), "{}", outcome.stdout);
}

#[test]
fn explain_sums_up_parts_that_are_alike() {
    const BLOCKS: usize = 60;
    let block: Vec<String> = super::dense_board(12).lines().skip(1).map(str::to_owned).collect();
    let mut board = format!("{0} {0}\n", 12 * BLOCKS);
    for index in 0..BLOCKS {
        let [before, after] = [index, BLOCKS - 1 - index].map(|blocks| ".".repeat(12 * blocks));
        for (row, marks) in block.iter().enumerate() {
            // Each block has another cell added, so that none is a copy of the one before.
            let mut marks = marks.clone();
            if row == index % 12 {
                marks.replace_range(index / 12..=index / 12, "#");
            }
            board.extend([&before, &marks, &after, "\n"]);
        }
    }
    let explanation = run("count --explain", &board).stderr;
    assert!(explanation.lines().count() < 40, "{explanation}");
    assert!(explanation.contains("more lines like this"), "{explanation}");
}
