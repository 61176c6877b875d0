//! `solve` in text and SVG, and its other goals.

use serde_json::json;

use super::{command, feed, output, run};

const MAZE: &str = "2 4 6\nS..D\n....\n";
const SPOILT_JIGSAW: &str = "2 2\nFOOF\nOFFI\nFFII\nOOOO\n";

#[test]
fn colour_is_off_in_a_pipe_and_no_color_beats_forcing() {
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut solve = command("solve");
        solve.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(variables.iter().copied());
        feed(solve, MAZE).stdout.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_worksheet_gives_nothing_away() {
    let files = "examples/maze.txt examples/rooks.txt examples/jigsaw.txt";
    let key = output(&format!("solve --format svg {files}"), "");
    let worksheet = output(&format!("solve --format svg --blank {files}"), "");
    assert_eq!(key.lines().next(), worksheet.lines().next());
    for telltale in [">YES<", ">NO<", "Shaded", "Marked"] {
        assert!(key.contains(telltale) && !worksheet.contains(telltale), "{telltale}");
    }
}

#[test]
fn a_sheet_holds_the_cases_before_a_bad_one() {
    let outcome = run("solve --format svg", &format!("{MAZE}2 2 1\nS\n"));
    assert_eq!(outcome.code, 2);
    assert!(outcome.stdout.contains(">NO<") && outcome.stdout.ends_with("</svg>\n"));
}

#[test]
fn the_longest_and_shortest_paths_ignore_t() {
    for (goal, steps) in [("longest", 7), ("shortest", 3)] {
        let record = &run(&format!("solve --{goal} --format json"), MAZE).json()[0];
        let facts = [&record["steps"], &record["bound"], &record["proved"]];
        assert_eq!(facts, [&json!(steps), &json!(steps), &json!(true)]);
        let words = format!("The {goal} path has {steps} steps.");
        assert!(output(&format!("solve --{goal}"), MAZE).starts_with(&format!("YES\n{words}\n")));
        assert!(output(&format!("solve --{goal} --format svg"), MAZE).contains(&words));
    }
}

#[test]
fn a_repair_is_still_a_no() {
    let record = &run("solve --repair --format json", SPOILT_JIGSAW).json()[0];
    assert_eq!(record["answer"], "no");
    assert_eq!(record["replace"], json!([{ "piece": 3, "with": "IOFF" }]));
    assert_eq!(record["repaired"], json!([[0, 2], [3, 1]]));
    assert!(output("solve --repair", SPOILT_JIGSAW).contains("(proved least): piece 4 by IOFF."));
}

#[test]
fn a_goal_for_another_puzzle_is_bad_usage() {
    for (options, input) in [("--repair", MAZE), ("--longest", SPOILT_JIGSAW), ("--blank", MAZE)] {
        let outcome = run(&format!("solve {options}"), input);
        assert_eq!((outcome.code, outcome.stdout.as_str()), (2, ""), "{options}");
    }
}
