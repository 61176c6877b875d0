use std::fs;
use std::path::Path;

use gridwit::unstable::asking::puzzle_of;
use gridwit::{Case, Reader};
use tempfile::tempdir;

use super::{Outcome, gridwit, student};

/// So long that only a program that never ends runs out of it, however busy the machine is.
const PATIENT: [&str; 2] = ["--timeout", "120"];

fn stress_in(folder: &Path, options: &[&str], program: &[&str]) -> Outcome {
    let fixed = ["stress", program[0], "--seed", "1", "--save", "saved.in"];
    let mut outcome = gridwit(folder, &[&fixed, options, &["--", student()], program].concat());
    // Prose is wrapped, so a phrase may span lines.
    outcome.output = outcome.output.split_whitespace().collect::<Vec<_>>().join(" ");
    outcome
}

/// Returns the cases of the failing input, which is valid.
fn assert_fails(options: &[&str], program: &[&str], phrases: &[&str]) -> Vec<Case> {
    let folder = tempdir().unwrap();
    let Outcome { code, output, errors } = stress_in(folder.path(), options, program);
    assert_eq!(code, Some(1), "{program:?}: {output}{errors}");
    for phrase in phrases {
        assert!(output.contains(phrase), "{program:?} lacks {phrase:?}: {output}");
    }
    assert_eq!(output.contains("Likely"), phrases.concat().contains("Likely"), "{output}");
    assert_eq!(gridwit(folder.path(), &["validate", "saved.in"]).code, Some(0));
    let saved = fs::read(folder.path().join("saved.in")).unwrap();
    Reader::new(&saved[..]).collect::<Result<_, _>>().unwrap()
}

fn cells(case: &Case) -> usize {
    let (rows, columns) = puzzle_of(case).size();
    rows * columns
}

fn assert_small(cases: &[Case], number: usize) {
    assert!(cases.len() == number && cases.iter().all(|case| cells(case) <= 12), "{cases:?}");
}

#[test]
fn each_known_mistake_is_found_shrunk_and_named() {
    for (puzzle, fault, name, number) in [
        ("maze", "bfs", "breadth-first search", 1),
        ("maze", "by-t", "arriving by T", 1),
        ("maze", "start-unmarked", "the start is not marked", 1),
        ("maze", "door-twice", "entering the door twice", 1),
        ("maze", "no-unmark", "cells stay marked", 1),
        ("maze", "no-unmark-pruned", "cells stay marked", 1),
        ("maze", "early-return", "a cell is left marked by an early return", 1),
        ("maze", "memo", "remembering that a cell failed", 1),
        ("rooks", "no-empty-row", "never leaving a row empty", 1),
        ("rooks", "no-columns", "columns are not checked", 1),
        ("rooks", "no-reset", "the count is not reset", 2),
        ("rooks", "ordered", "each placement is counted in every order", 1),
        ("jigsaw", "counts-only", "side counts only", 1),
        ("jigsaw", "inner-flats", "flats are allowed inside", 1),
    ] {
        let phrases = ["FAILED: wrong answer", &format!("Likely mistake: {name}")];
        assert_small(&assert_fails(&PATIENT, &[puzzle, fault], &phrases), number);
    }
}

#[test]
fn rows_left_from_a_larger_board_need_two_cases() {
    let phrases = ["FAILED: wrong answer", "passes alone", "Case 2 has no solution"];
    assert_small(&assert_fails(&PATIENT, &["maze", "rows-left"], &phrases), 2);
}

#[test]
fn kinds_of_failure_are_told_apart() {
    for (fault, heading, number) in [
        ("lower-case", "FAILED: wrong form Input", 1),
        ("one-case", "FAILED: wrong form (too few answers)", 2),
        ("answers-terminator", "FAILED: wrong form (too many answers)", 1),
        ("endless", "FAILED: endless output", 1),
        (
            "aborts",
            if cfg!(unix) { "FAILED: crash with signal 6 (SIGABRT)" } else { "FAILED: crash" },
            1,
        ),
    ] {
        assert_small(&assert_fails(&PATIENT, &["maze", fault], &[heading]), number);
    }
}

#[test]
fn answers_without_line_ends_are_a_wrong_form() {
    for puzzle in ["maze", "rooks"] {
        let phrases = ["FAILED: wrong form Input", "on one line for each case"];
        assert_small(&assert_fails(&PATIENT, &[puzzle, "one-line"], &phrases), 2);
    }
}

#[test]
fn swapped_rows_and_columns_are_named_however_they_fail() {
    for puzzle in ["maze", "jigsaw"] {
        assert_fails(
            &PATIENT,
            &[puzzle, "swapped"],
            &["Likely mistake: rows and columns are swapped"],
        );
    }
}

#[test]
fn a_mistake_that_only_resembles_a_known_one_is_not_named() {
    assert_fails(&PATIENT, &["maze", "unmarks-all-but-one-row"], &["FAILED: wrong answer"]);
}

#[test]
fn mistakes_that_agree_on_small_mazes_are_told_apart_under_any_seed() {
    let folder = tempdir().unwrap();
    for (fault, name) in [("memo", "remembering"), ("no-unmark-pruned", "cells stay marked")] {
        for seed in ["2", "3", "4", "5"] {
            let options = ["stress", "maze", "--seed", seed, "--timeout", "120", "--"];
            let Outcome { output, .. } =
                gridwit(folder.path(), &[&options[..], &[student(), "maze", fault]].concat());
            assert!(output.contains(&format!("Likely mistake: {name}")), "{seed}: {output}");
        }
    }
}

#[test]
fn a_program_that_never_reads_or_never_prints_is_told_so() {
    assert_fails(&PATIENT, &["maze", "deaf"], &["never read its standard input"]);
    assert_fails(&PATIENT, &["maze", "aborts"], &["crashed before it read"]);
    assert_fails(&PATIENT, &["maze", "mute"], &["printed nothing"]);
}

#[test]
fn an_early_return_is_named_even_where_it_answers_like_never_unmarking() {
    let phrases = ["Likely mistake", "a cell is left marked by an early return"];
    assert_fails(&PATIENT, &["maze", "early-return-pruned"], &phrases);
}

#[test]
fn boards_without_blank_lines_are_preferred() {
    for fault in ["no-empty-row", "no-columns", "no-reset"] {
        for case in assert_fails(&PATIENT, &["rooks", fault], &["Likely mistake"]) {
            let text = case.to_string();
            let rows: Vec<&[u8]> = text.lines().skip(1).map(str::as_bytes).collect();
            let is_filled = |line: usize| {
                rows[line].contains(&b'#') && rows.iter().any(|row| row[line] == b'#')
            };
            assert!((0..rows.len()).all(is_filled), "{fault}: {text}");
        }
    }
    assert_fails(&PATIENT, &["rooks", "needs-filled-rows"], &["no superfluous blank rows"]);
}

#[test]
fn waiting_is_not_counted_until_the_wall_limit() {
    let folder = tempdir().unwrap();
    let patient = stress_in(folder.path(), &["--timeout", "0.5"], &["rooks", "waits"]);
    assert!(patient.code == Some(0) && patient.output.starts_with("PASSED"), "{}", patient.output);
    let phrases = ["FAILED: time-out", "had not ended after 5.5 s", "waits for something"];
    assert_fails(&["--timeout", "0.1"], &["maze", "sleeps"], &phrases);
}

#[test]
fn a_time_out_does_not_hide_a_wrong_answer_in_a_later_round() {
    let phrases =
        ["FAILED: wrong answer", "ALSO FAILED: time-out", "Likely missing pruning: parity"];
    assert_fails(&["--timeout", "0.3"], &["maze", "slow-and-wrong"], &phrases);
}

#[test]
fn json_has_the_verdict_the_input_and_the_cause() {
    let folder = tempdir().unwrap();
    let report = |program: [&str; 2]| {
        let options =
            ["stress", program[0], "--format", "json", "--seed", "1", "--timeout", "120", "--"];
        let outcome = gridwit(folder.path(), &[&options[..], &[student()], &program].concat());
        assert_eq!(outcome.output.lines().count(), 1);
        (outcome.code, serde_json::from_str::<serde_json::Value>(&outcome.output).unwrap())
    };
    let (code, failed) = report(["maze", "bfs"]);
    let finding = &failed["findings"][0];
    assert!(code == Some(1) && failed["verdict"] == "failed" && failed["command"][2] == "bfs");
    assert!(finding["cause"] == "breadth-first-search" && finding["fault"] == "wrong-answer");
    assert!(finding["expected"] == "YES\n" && finding["output"] == "NO\n");
    assert!(finding["input"].as_str().unwrap().ends_with("\n0 0 0\n"));
    let (code, fragile) = report(["rooks", "getchar"]);
    assert!(code == Some(0) && fragile["verdict"] == "fragile");
    let missing = gridwit(folder.path(), &["stress", "maze", "--format", "json", "--", "./none"]);
    assert!(missing.code == Some(2) && missing.output.contains(r#""verdict":"not-run""#));
}

#[test]
fn saving_replaces_no_file() {
    let folder = tempdir().unwrap();
    let saved = folder.path().join("saved.in");
    // The first time the program makes the file during the test, and the second time it is there.
    for is_tested in [true, false] {
        let outcome = stress_in(folder.path(), &PATIENT, &["maze", "writes-file", "saved.in"]);
        assert_eq!((outcome.code, outcome.output.contains("FAILED")), (Some(2), is_tested));
        assert_eq!(fs::read_to_string(&saved).unwrap(), "mine");
    }
}

#[test]
fn a_crash_keeps_what_causes_it() {
    let phrases = ["FAILED: crash with exit code 7", "Standard error: index 6 is out of bounds"];
    for (puzzle, size) in [("maze", (6, 2)), ("jigsaw", (6, 1)), ("rooks", (6, 6))] {
        let cases = assert_fails(&PATIENT, &[puzzle, "small-array"], &phrases);
        assert_eq!(cases.iter().map(|case| puzzle_of(case).size()).collect::<Vec<_>>(), [size]);
    }
}

#[test]
fn a_time_out_names_the_missing_pruning() {
    for (puzzle, fault, advice) in [
        ("maze", "no-parity", "Likely missing pruning: parity"),
        ("rooks", "any-order", "Likely missing pruning: row order"),
        ("jigsaw", "every-piece", "Likely missing pruning: identical pieces"),
        ("jigsaw", "no-counts", "Likely missing pruning: side counts"),
        ("maze", "in-child", "endless loop"),
        ("jigsaw", "slow-on-every-case", "repeated in every case"),
    ] {
        let phrases =
            ["FAILED: time-out", "0.3 s of CPU time, the limit that --timeout", "kinder", advice];
        let cases = assert_fails(&["--timeout", "0.3"], &[puzzle, fault], &phrases);
        assert!(cases.iter().all(|case| *case == cases[0]), "{fault}: one case is to blame");
    }
}

#[test]
fn a_correct_program_passes_even_with_crlf_in_its_output() {
    for puzzle in ["jigsaw", "maze", "rooks"] {
        let folder = tempdir().unwrap();
        let Outcome { code, output, .. } =
            stress_in(folder.path(), &[&PATIENT[..], &["--strict"]].concat(), &[puzzle, "crlf"]);
        assert_eq!(code, Some(0), "{output}");
        let passed: usize =
            output.strip_prefix("PASSED: ").unwrap().split(' ').next().unwrap().parse().unwrap();
        assert!(passed > 1000, "{output}");
        assert!(!folder.path().join("saved.in").exists());
    }
}

#[test]
fn untidy_input_is_the_opening_verdict_and_can_be_replayed() {
    let folder = tempdir().unwrap();
    let (program, saved) = (["rooks", "getchar"], folder.path().join("saved.in"));
    let Outcome { code, output, .. } = stress_in(folder.path(), &PATIENT, &program);
    assert_eq!(code, Some(0), "{output}");
    assert!(output.starts_with("FRAGILE") && output.contains("with trailing spaces"), "{output}");
    assert!(output.contains("scanf(\" %c\")"), "{output}");
    assert!(fs::read_to_string(&saved).unwrap().ends_with(" \n-1 -1 \n"));

    fs::remove_file(&saved).unwrap();
    fs::write(folder.path().join("crlf.in"), "1 1\r\n#\r\n-1 -1\r\n").unwrap();
    let Outcome { code, output, .. } = stress_in(
        folder.path(),
        &[&PATIENT[..], &["--strict", "--input", "crlf.in"]].concat(),
        &program,
    );
    assert!(code == Some(1) && output.contains("input with CRLF"), "{output}");
    assert_eq!(fs::read_to_string(&saved).unwrap(), "1 1\r\n#\r\n-1 -1\r\n");
}

#[test]
fn a_large_saved_input_is_shrunk() {
    for (program, kind, size) in [
        (["maze", "bfs"], "yes", "6x6"),
        (["rooks", "no-columns"], "yes", "7x7"),
        (["jigsaw", "counts-only"], "no", "6x6"),
    ] {
        let folder = tempdir().unwrap();
        let request =
            ["generate", program[0], "--kind", kind, "--size", size, "--cases", "9", "--seed", "4"];
        let start = folder.path().join("start.in");
        fs::write(&start, gridwit(folder.path(), &request).output).unwrap();
        let options = [&PATIENT[..], &["--input", start.to_str().unwrap()]].concat();
        assert_small(&assert_fails(&options, &program, &["Likely mistake"]), 1);
    }
}

#[test]
fn children_end_with_the_program() {
    let folder = tempdir().unwrap();
    let lock = folder.path().join("lock");
    assert_fails(&PATIENT, &["maze", "leaves-child", lock.to_str().unwrap()], &["exit code 1"]);
    assert_is_freed(&lock);
}

#[test]
fn the_program_ends_with_the_command() {
    let folder = tempdir().unwrap();
    let lock = folder.path().join("lock");
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_gridwit"));
    command
        .args(["stress", "maze", "--seed", "1", "--", student(), "maze", "holds-lock"])
        .arg(&lock);
    let mut child = command.spawn().unwrap();
    while !lock.with_extension("locked").exists() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    // Windows ends a process without warning. Elsewhere only SIGKILL does, which nothing can answer.
    if cfg!(windows) {
        child.kill().unwrap();
    } else {
        std::process::Command::new("sh")
            .args(["-c", &format!("kill {}", child.id())])
            .status()
            .unwrap();
    }
    child.wait().unwrap();
    assert_is_freed(&lock);
}

/// Its holder would keep the lock for a minute, and the system frees it only a little after its end.
fn assert_is_freed(lock: &Path) {
    let file = fs::File::open(lock).unwrap();
    let is_free = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        file.try_lock().is_ok()
    };
    assert!((0..500).any(is_free));
}

#[test]
fn what_cannot_be_tested_is_refused() {
    let folder = tempdir().unwrap();
    let missing = gridwit(folder.path(), &["stress", "maze", "--", "./no-such-program"]);
    assert!(missing.code == Some(2) && missing.errors.contains("cannot run"), "{}", missing.errors);

    fs::write(folder.path().join("big.in"), "2 2 50\nSD\n..\n0 0 0\n").unwrap();
    let beyond = stress_in(folder.path(), &["--input", "big.in"], &["maze"]);
    assert!(beyond.code == Some(2) && beyond.errors.contains("T is 50"), "{}", beyond.errors);
}
