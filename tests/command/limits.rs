//! A limit stops one case and leaves the others.

use crate::{dense_board, run};

const EASY: &str = "1 1\n#\n";

#[test]
fn a_time_limit_gives_unknown_and_an_estimate() {
    let outcome = run("count --time-limit 0.2", &format!("{EASY}{}{EASY}", dense_board(60)));
    assert_eq!((outcome.code, outcome.stdout.as_str()), (3, "1\nUNKNOWN\n1\n"));
    assert!(
        outcome.stderr.contains("estimated") && outcome.stderr.contains("case 2: the time limit"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn a_memory_limit_gives_unknown() {
    let maze =
        format!("30 30 0\nS{}D\n", &format!("{}\n", ".".repeat(30)).repeat(30)[1..30 * 31 - 2]);
    let outcome = run("count --all --memory-limit 1M --format json", &maze);
    let record = &outcome.json()[0];
    assert_eq!(
        (outcome.code, record["answer"].as_str(), record["reason"]["kind"].as_str()),
        (3, Some("unknown"), Some("memory-limit"))
    );
}

#[test]
fn a_stopped_list_says_at_least() {
    let outcome = run("list --time-limit 0.05", &dense_board(60));
    let lines: Vec<_> = outcome.stdout.lines().collect();
    assert_eq!(
        (outcome.code, lines[lines.len() - 1].to_owned()),
        (3, format!("at least {}", lines.len() - 1))
    );
}

#[test]
fn bad_input_outranks_a_limit() {
    assert_eq!(run("count --time-limit 0.05", &format!("{}2 2\n#\n", dense_board(60))).code, 2);
}

#[test]
fn explain_names_the_method() {
    let outcome = run("count --explain", &dense_board(22));
    assert!(
        outcome.code == 0 && outcome.stderr.contains("running permanent"),
        "{}",
        outcome.stderr
    );
}
