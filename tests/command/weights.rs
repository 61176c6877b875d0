//! Boards with weights.

use serde_json::json;

use super::{output, run};

const WHOLE: &str = "2,1\n3,-5\n";
const REAL: &str = "0.5,0.25\n1.5,2\n";

#[test]
fn every_form_keeps_its_weights() {
    let mtx = |kind: &str, body: &str| format!("%%MatrixMarket matrix {kind}\n{body}");
    let boards = [
        ("", WHOLE.to_owned(), "-7"),
        ("", "2.0\t1\n3e0\t-5.00\n".to_owned(), "-7"),
        ("", "1e30,yes\n1,1e30\n".to_owned(), &format!("1{}1", "0".repeat(59))),
        ("", "0,5;0,25\n1,5;2\n".to_owned(), "1.375"),
        ("", "1+2i,2\n3,(0-1j)\n".to_owned(), "8-1i"),
        ("", "0.1,0.7\n0.3,-2.1\n".to_owned(), "0"),
        ("", "1.000000000000000000e+00,2.5\n2,0.2500\n".to_owned(), "5.25"),
        ("", "[[0.5, 0.25], [1.5, 2]]".to_owned(), "1.375"),
        ("", "[[18446744073709551617, 0], [true, -1]]".to_owned(), "-18446744073709551617"),
        ("--read pairs", "a x 2\na y\nb x 3\nb y -5\n".to_owned(), "-7"),
        ("", mtx("array integer general", "2 2\n2\n3\n1\n-5\n"), "-7"),
        ("", mtx("coordinate real skew-symmetric", "2 2 1\n2 1 1.0\n"), "-1"),
        ("", mtx("coordinate real symmetric", "2 2 1\n2 1 1.5\n"), "2.25"),
        ("", mtx("coordinate complex hermitian", "2 2 1\n2 1 3 4\n"), "25+0i"),
        ("--pattern", WHOLE.to_owned(), "2"),
        ("--blocked 2 --open 3", WHOLE.to_owned(), "1"),
    ];
    for (options, board, total) in boards {
        let found = output(&format!("count --verify {options}"), &board);
        assert_eq!(found.trim_end(), total, "{board}");
    }
}

#[test]
fn long_decimals_stand_for_their_doubles() {
    let board = "0.10000000000000001,0.29999999999999999\n-1,3\n";
    let value = run("count --format json", board).json()[0]["value"].as_f64();
    assert_eq!(value, Some(0.5f64.powi(55)));
}

#[test]
fn odds_say_that_they_go_by_weight() {
    for verb in ["odds", "odds --estimate --seed 1 --precision 0.2 --method huber-law"] {
        assert!(output(verb, "1,9\n9,1\n").contains("in percent, in proportion to weight"));
    }
}

#[test]
fn json_tells_exact_totals_from_rounded_ones() {
    let record =
        |options: &str, board| run(&format!("{options} --format json"), board).json().remove(0);
    let cancelled = json!({"case": 1, "puzzle": "rooks", "answer": "yes", "count": "0"});
    assert_eq!(record("count", "1,1\n1,-1\n"), cancelled);
    assert_eq!(record("count", "2,0\n3,0\n")["answer"], "no");
    assert_eq!(record("count --all", WHOLE)["counts"], json!({"0": "1", "1": "1", "2": "-7"}));
    let real = record("count", REAL);
    assert_eq!((&real["value"], real.get("count")), (&json!(1.375), None));
    assert!(real["error"].as_f64().is_some_and(|error| 0.0 < error && error < 1e-13));
    assert_eq!(record("count --all", REAL)["values"]["1"], 4.25);
    assert_eq!(record("count", "2i,0\n0,3\n")["value"], json!([0.0, 6.0]));
    assert_eq!(record("odds", "2,1\n3,5\n")["uses"][0]["count"], "10");
    assert_eq!(record("odds", REAL)["uses"][0].get("count"), None);
}

#[test]
fn shares_merge_into_signed_totals() {
    let row = |row: i32| {
        Vec::from_iter((0..12).map(|at| ((row + 2) * (at * at + 3) % 23 - 12).to_string()))
    };
    let dense: String = (0..12).map(|index| row(index).join(",") + "\n").collect();
    for board in [&dense, WHOLE, "1,1\n1,-1\n", "2,0\n3,0\n"] {
        for question in ["", "--all", "--total"] {
            let share = |part| output(&format!("count {question} --part {part}/3"), board);
            let shares: String = (1..=3).map(share).collect();
            let whole = output(&format!("count {question} --format json"), board);
            assert_eq!(output("merge --format json", &shares), whole);
        }
    }
    let mixed = output("count --part 1/2", WHOLE) + &output("count --part 2/2", "2,1\n3,5\n");
    assert_eq!(run("merge", &mixed).code, 2);
}

#[test]
fn what_would_lose_a_weight_is_refused() {
    let refusals = [
        ("count", "2,1\n3,nan\n", "2:3"),
        ("count", "2,1\n-inf,4\n", "2:1"),
        ("count", "2,1\n1e-999,4\n", "2:1"),
        ("count", "1.5e-200,0\n0,1e-200\n", "beyond a double's range"),
        ("count --part 1/2", REAL, "whole numbers"),
        ("count --estimate", REAL, "cannot be estimated"),
        ("count --piece queen", REAL, "queens"),
        ("sample --one-chain", REAL, "gifts"),
        ("odds", WHOLE, "negative"),
        ("fmt", WHOLE, "weights"),
    ];
    for (arguments, board, words) in refusals {
        let outcome = run(arguments, board);
        assert_eq!((outcome.code, outcome.stdout.as_str()), (2, ""), "{arguments} {board}");
        assert!(outcome.stderr.contains(words), "{arguments} {board}: {}", outcome.stderr);
    }
}
