//! Names, `odds`, CSV, and explanations of many parts.

use std::io::Write;

use serde_json::json;

use super::{command, feed, output, run};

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

#[test]
fn sizes_are_rows_of_a_table() {
    let table = output("solve --all --format csv", NO_ROOM);
    assert_eq!(table, "case,answer,size,reason\n1,yes,0,\n1,yes,1,\n");
}

#[test]
fn a_draw_in_awkward_names_passes_its_check() {
    let people =
        "name,group\n\"Smith, Ann\",a\n=1+1,a\n<Zoë>,b\n王小明,b\n\"x\x1b[2J \"\"y\"\"\",\n";
    let mut file = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
    file.write_all(people.as_bytes()).unwrap();
    let on_file = |arguments: &str, last: &[&str], input: &str| {
        let mut command = command(arguments);
        command.arg(file.path()).args(last);
        let outcome = feed(command, input);
        assert_eq!(outcome.code, 0, "{arguments}: {}", outcome.stderr);
        outcome.stdout
    };
    for verb in ["sample --seed 1 --samples 3", "list --limit 3", "list --limit 3 --format json"] {
        let draws = on_file(verb, &[], "");
        assert_eq!(on_file("check", &["-"], &draws), "case 1: valid\n".repeat(3), "{draws}");
    }
    for verb in ["solve", "odds"] {
        for (format, spellings) in [
            ("text", ["Smith, Ann", "=1+1", "<Zoë>"]),
            ("json", ["\"Smith, Ann\"", "\"=1+1\"", "\"<Zoë>\""]),
            ("csv", [",\"Smith, Ann\",", ",'=1+1,", ",<Zoë>,"]),
            ("svg", [">Smith, Ann<", ">=1+1<", ">&lt;Zoë&gt;<"]),
        ] {
            let text = on_file(&format!("{verb} --format {format}"), &[], "");
            assert!(spellings.iter().all(|name| text.contains(name)), "{text}");
            assert!(text.contains("王小明") && text.contains("x\\u001b[2J"), "{text}");
            assert!(!text.contains('\x1b'));
        }
    }
}

#[test]
fn a_draw_that_cannot_be_made_names_the_crowd() {
    let people = "name,group\nAda,\nBen,x\nCy,x\nDi,x\nEd,\n";
    let words = "Ben, Cy and Di can give only to Ada and Ed";
    assert!(output("solve", people).starts_with(&format!("NO: {words}")));
    let sample = run("sample --seed 1", people);
    assert!(sample.stdout == "NO\n" && sample.stderr.contains(words), "{}", sample.stderr);
    let reason = &run("solve --format json", people).json()[0]["reason"];
    assert_eq!([&reason["crowd"], &reason["choices"]], [&json!([1, 2, 3]), &json!([0, 4])]);
}
