//! What each verb prints.

use serde_json::json;

use crate::{Outcome, command, dense_board, feed, output, run};

const MAZES: &str = "2 2 2\nS.\nXD\n2 2 3\nS.\n.D\n0 0 0\n";
const BOARD: &str = "3 2\n#..\n.##\n...\n-1 -1\n";
const HEAP: &str = "2 2\nFOOF\nOFFI\nFFII\nIOFF\n\n0 0\n";

fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    lines
}

fn check(options: &str, puzzles: &str, claims: &str) -> Outcome {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, puzzles).unwrap();
    let mut check = command(&format!("check {options}"));
    check.arg(file.path()).arg("-");
    feed(check, claims)
}

#[test]
fn judge_prints_the_judges_lines() {
    assert_eq!(output("judge", MAZES), "YES\nNO\n");
    assert_eq!(output("judge -", BOARD), "2\n");
    assert_eq!(output("judge", HEAP), "YES\n");
    assert_eq!(output("judge", "2 3 2\n###\n###\n1 0\n.\n1 5\n#\n"), "6\n1\n0\n");
    assert_eq!(output("judge --puzzle rooks", "1 2 0\n..\n"), "1\n");
}

#[test]
fn solve_prints_json() {
    let mazes = run("solve --format json", MAZES).json();
    assert_eq!(
        mazes[0],
        json!({"case": 1, "puzzle": "maze", "answer": "yes", "solution": [[0, 0], [0, 1], [1, 1]]})
    );
    assert_eq!(
        (&mazes[1]["answer"], &mazes[1]["reason"]["kind"]),
        (&json!("no"), &json!("parity"))
    );
    assert_eq!(run("solve --format json", HEAP).json()[0]["solution"], json!([[0, 2], [3, 1]]));
    assert!(run("solve --format json --turn", HEAP).json()[0]["turns"][1][1].is_u64());
}

#[test]
fn cases_are_numbered_in_each_file() {
    let records = run("judge --format json examples/maze.txt - examples/rooks.txt", HEAP).json();
    let places: Vec<_> = records
        .iter()
        .map(|record| (record["file"].as_str(), record["case"].as_u64().unwrap()))
        .collect();
    assert_eq!(
        places[2..5],
        [(Some("examples/maze.txt"), 3), (None, 1), (Some("examples/rooks.txt"), 1)]
    );
}

#[test]
fn count_prints_one_all_or_the_total() {
    assert_eq!(output("count", MAZES), "1\n0\n");
    assert_eq!(output("count --all", BOARD), "0:1 1:3 2:2\n");
    assert_eq!(output("count --total", BOARD), "6\n");
    assert_eq!(output("count --all", "1 3 2\nSXD\n"), "\n");
    let record = |arguments, input| run(arguments, input).json().pop().unwrap();
    assert_eq!(
        record("count --format json", MAZES),
        json!({"case": 2, "puzzle": "maze", "answer": "no", "count": "0"})
    );
    assert_eq!(
        record("count --all --format json", MAZES),
        json!({"case": 2, "puzzle": "maze", "answer": "yes", "counts": {"2": "2"}})
    );
    assert_eq!(record("count --all --format json", "1 3 2\nSXD\n")["counts"], json!({}));
}

#[test]
fn verify_names_its_routes() {
    let outcome = run("count --verify", &dense_board(16));
    assert_eq!((outcome.code, outcome.stdout), (0, output("count", &dense_board(16))));
    assert!(outcome.stderr.contains(", then by "), "{}", outcome.stderr);
}

#[test]
fn list_ends_with_the_number() {
    assert_eq!(sorted_lines(&output("list", BOARD)), ["1 1 2 2", "1 1 2 3", "2"]);
    assert_eq!(output("list", MAZES), "1 1 1 2 2 2\n1\n0\n");
    assert_eq!(output("list", HEAP), "1 3 4 2\n1\n");
    assert_eq!(output("list", "1 0\n#\n"), "-\n1\n");
    assert_eq!(output("list --turn", "1 1\nFFFF\n"), "1/0\n1\n");
    assert!(output("list --limit 1", BOARD).ends_with("\nat least 1\n"));
    for (arguments, count, complete) in
        [("list --format json", "2", true), ("list --format json --limit 1", "1", false)]
    {
        let last = run(arguments, BOARD).json().pop().unwrap();
        assert_eq!(
            last,
            json!({"case": 1, "puzzle": "rooks", "answer": "yes", "count": count, "complete": complete})
        );
    }
}

#[test]
fn sample_reports_a_seed_that_repeats_it() {
    let boards = dense_board(9).repeat(2);
    let first = run("sample --samples 3", &boards);
    let seed = first.stderr.split("--seed ").nth(1).unwrap().split(' ').next().unwrap();
    assert_eq!(
        output(&format!("sample --samples 3 --threads 1 --seed {seed}"), &boards),
        first.stdout
    );
    let (one, other) = first.stdout.trim_end().split_once("\n\n").unwrap();
    assert_eq!((one.lines().count(), other.lines().count()), (3, 3));
    assert_ne!(one, other, "equal cases get independent samples");
    assert_eq!(output("sample --seed 1", MAZES), "1 1 1 2 2 2\n\nNO\n");
}

#[test]
fn check_accepts_all_that_we_print() {
    for (variant, puzzle) in [
        ("", BOARD),
        ("", HEAP),
        ("--turn", HEAP),
        ("", "1 1\nFFFF\n"),
        ("", "1 0\n#\n"),
        ("", "2 2 2\nS.\n.D\n"),
    ] {
        let solutions = output(&format!("count {variant}"), puzzle).trim().parse().unwrap();
        for (verb, claims) in [
            ("list", solutions),
            ("list --format json", solutions),
            ("solve --format json", 1),
            ("sample --samples 3", 3),
        ] {
            let outcome = check(variant, puzzle, &output(&format!("{verb} {variant}"), puzzle));
            assert_eq!(
                (outcome.code, outcome.stdout),
                (0, "case 1: valid\n".repeat(claims)),
                "{verb} of {puzzle}"
            );
        }
    }
}

#[test]
fn check_pairs_by_case_and_names_the_fault() {
    let claims = r#"{"case":2,"solution":[[0,0],[0,1],[1,1]]}
{"case":1,"file":"a.txt","solution":[[0,0],[0,1],[1,1]]}
{"case":1,"solution":[[0,0],[-1,0],[1,1]]}"#;
    let outcome = check("--format json", MAZES, claims);
    let verdicts: Vec<_> = outcome
        .json()
        .iter()
        .map(|v| (v["case"].as_u64().unwrap(), v["valid"] == true, v["reason"].is_object()))
        .collect();
    assert_eq!(
        (outcome.code, verdicts),
        (1, vec![(2, false, true), (1, true, false), (1, false, true)])
    );
}

#[test]
fn check_quotes_an_impossible_turn_as_it_was_written() {
    for quarters in ["-1", "4", "256"] {
        let outcome = check("--turn", HEAP, &format!("1/{quarters} 3 4 2\n"));
        assert_eq!(outcome.code, 1);
        assert!(outcome.stdout.contains(&format!(" {quarters} ")), "{}", outcome.stdout);
    }
}

#[test]
fn check_refuses_what_it_cannot_pair_or_read() {
    let two_files = r#"{"case":1,"file":"a.txt","solution":[]}
{"case":1,"file":"b.txt","solution":[]}"#;
    let faults = [
        (MAZES, "1 1 1 2 2 2\n", "several cases"),
        (MAZES, r#"{"case":3,"solution":[]}"#, "no case 3"),
        (MAZES, r#"{"case":1,"puzzle":"rooks","solution":[]}"#, "expected \"maze\""),
        (MAZES, r#"{"case":1,"solution":[[0,"#, "<stdin>:1:"),
        (MAZES, two_files, "several files"),
        (BOARD, "1 1 2\n", "pairs"),
        (BOARD, "1\n1 1 2 2\n", "pairs"),
        (BOARD, "\n1 1 two 2\n", "<stdin>:2:5"),
        (BOARD, "", "empty"),
        (BOARD, &"1 ".repeat(1 << 20), "far too long"),
    ];
    for (puzzles, claims, words) in faults {
        let outcome = check("", puzzles, claims);
        assert!(
            outcome.code == 2 && outcome.stderr.contains(words),
            "{claims}: {}",
            outcome.stderr
        );
    }
}

#[test]
fn shares_merge_into_what_count_prints() {
    let boards = dense_board(20) + BOARD;
    let shares: Vec<_> =
        (1..=3).map(|part| output(&format!("count --part {part}/3"), &boards)).collect();
    for format in ["text", "json"] {
        assert_eq!(
            output(&format!("merge --format {format}"), &shares.concat()),
            output(&format!("count --format {format}"), &boards)
        );
    }
    let outcome = run("merge", &shares[1..].concat());
    assert!(
        outcome.code == 2 && outcome.stdout.is_empty() && outcome.stderr.contains("missing: 1")
    );
}

#[test]
fn fmt_cleans_a_pasted_file() {
    assert_eq!(output("fmt", "Input\r\n2 2 foof offi ffii ioff"), HEAP);
    assert_eq!(output("fmt", "3 2\n#..\n. ##\n…\n"), BOARD);
}

#[test]
fn bad_input_keeps_the_earlier_answers() {
    let outcome = run("judge", "2 2 2\nS.\nXD\n2 3 3\nS..\n.D\n");
    assert_eq!((outcome.code, outcome.stdout.as_str()), (2, "YES\n"));
    assert_eq!(
        outcome.stderr,
        "error: <stdin>:6:3: row 2 has 2 characters; expected 3\n6 | .D\n  |   ^\n"
    );
}

#[test]
fn bad_usage_exits_2() {
    let misuses = [
        ("count --all", HEAP),
        ("count --total", HEAP),
        ("count --all --total", BOARD),
        ("count --part 0/3", BOARD),
        ("judge --turn", BOARD),
        ("judge --piece queen", MAZES),
        ("judge --puzzle jigsaw", BOARD),
        ("judge --method nonesuch", BOARD),
        ("judge --memory-limit lots", BOARD),
        ("judge --time-limit nan", BOARD),
        ("judge --threads 0", BOARD),
        ("judge no-such-file", ""),
        ("judge examples", ""),
        ("judge", ""),
        ("judge", "1000000000 1000000000 5\n"),
    ];
    for (arguments, input) in misuses {
        let outcome = run(arguments, input);
        assert!(
            outcome.code == 2 && outcome.stdout.is_empty() && outcome.stderr.starts_with("error: "),
            "{arguments}: {}",
            outcome.stderr
        );
    }
}

#[test]
fn completions_and_the_manual_page_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(output(&format!("completions {shell}"), "").contains("time-limit"));
    }
    let page = output("man", "");
    assert!(page.contains(".SH \"GRIDWIT COUNT\"") && page.contains("verify"));
}
