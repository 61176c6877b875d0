//! `solve --all`.

use serde_json::json;

use super::{output, run};

const MAZES: &str = "3 3 5\nS..\n...\n..D\n1 3 2\nSXD\n0 0 0\n";

#[test]
fn every_size_with_a_solution_is_on_one_line() {
    assert_eq!(output("solve --all", MAZES), "4 6 8\n\n");
    let records = run("solve --all --format json", MAZES).json();
    assert_eq!(
        records[0],
        json!({"case": 1, "puzzle": "maze", "answer": "yes", "sizes": [4, 6, 8]})
    );
    assert_eq!(records[1], json!({"case": 2, "puzzle": "maze", "answer": "no", "sizes": []}));
    let board = "3 1\n###\n###\n###\n-1 -1\n";
    assert_eq!(output("solve --all", board), "0 1 2 3\n");
    assert_eq!(output("solve --all --piece queen", board), "0 1 2\n");
}

#[test]
fn a_limit_leaves_sizes_undecided() {
    let floor = format!("{}\n", ".".repeat(40)).repeat(38);
    let maze = format!("40 40 1\nS{0}\n{floor}{0}D\n0 0 0\n", ".".repeat(39));
    let outcome = run("solve --all --memory-limit 150K --format json", &maze);
    let record = &outcome.json()[0];
    assert_eq!((outcome.code, &record["answer"]), (3, &json!("yes")), "{record}");
    assert_eq!((&record["sizes"][0], &record["undecided"][0]), (&json!(78), &json!(80)));
    assert_eq!(record["reason"]["kind"], "memory-limit");
    assert!(run("solve --all --memory-limit 150K", &maze).stdout.starts_with("78 UNKNOWN: 80 82 "));
}

#[test]
fn what_has_no_sizes_is_refused() {
    let others = ["--longest", "--format svg"].map(|option| (option, MAZES));
    for (options, input) in others.into_iter().chain([("", "1 1\nFFFF\n\n0 0\n")]) {
        let outcome = run(&format!("solve --all {options}"), input);
        assert_eq!((outcome.code, outcome.stdout.as_str()), (2, ""), "{options}");
    }
}
