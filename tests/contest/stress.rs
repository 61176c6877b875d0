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
fn a_slow_first_start_is_no_time_out() {
    assert_fails(&[], &["maze", "stalls-once", "started"], &["FAILED: crash with exit code 5"]);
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
        ("maze", "hangs-on-three-rows", "endless loop"),
    ] {
        assert_fails(&["--timeout", "0.5"], &[puzzle, fault], &["FAILED: time-out", advice]);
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
fn untidy_input_is_the_closing_verdict_and_can_be_replayed() {
    let folder = tempdir().unwrap();
    let (program, saved) = (["rooks", "getchar"], folder.path().join("saved.in"));
    let Outcome { code, output, .. } = stress_in(folder.path(), &PATIENT, &program);
    assert_eq!(code, Some(0), "{output}");
    assert!(output.starts_with("PASSED") && output.contains("trailing spaces, which"), "{output}");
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
    // The child would hold the lock for a minute, and the system frees it only a little after its end.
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
