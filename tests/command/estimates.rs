//! `--estimate`.

use crate::{dense_board, output, run};

const DERANGEMENTS: &str = "4 4\n.###\n#.##\n##.#\n###.\n";

#[test]
fn an_estimated_count_comes_with_its_interval_and_never_as_a_count() {
    let (arguments, board) = ("count --estimate --precision 0.3 --seed 1", dense_board(60));
    let record = run(&format!("{arguments} --format json"), &board).json().remove(0);
    assert_eq!((&record["exact"], &record["confidence"]), (&false.into(), &0.99.into()));
    assert!(record.get("count").is_none());
    let [low, value, high] = ["low", "estimate", "high"].map(|name| record[name].as_str().unwrap());
    assert!([low, value, high].map(|end| end.parse::<f64>().unwrap()).is_sorted_by(|a, b| a < b));
    let line = format!("about {value}, from {low} to {high} with 99% confidence\n");
    assert_eq!(output(arguments, &board), line);
}

#[test]
fn a_quicker_exact_answer_has_an_interval_of_no_width() {
    assert_eq!(output("count --estimate", DERANGEMENTS), "9\n");
    let count = run("count --estimate --format json", DERANGEMENTS).json().remove(0);
    assert!(count["exact"] == true && count.get("confidence").is_none());
    assert!(["count", "estimate", "low", "high"].iter().all(|name| count[name] == "9"));
    let odds = run("odds --estimate --format json", DERANGEMENTS).json().remove(0);
    assert!(odds["exact"] == true && odds["uses"][0]["count"] == "3");
    assert!(["odds", "low", "high"].iter().all(|name| odds["uses"][0][name] == 1.0 / 3.0));
}

#[test]
fn estimated_odds_show_their_interval_in_every_format() {
    let arguments = |format| {
        format!("odds --estimate --precision 0.1 --seed 1 --method huber-law --format {format}")
    };
    for format in ["text", "svg"] {
        assert!(output(&arguments(format), DERANGEMENTS).contains("99% confidence"), "{format}");
    }
    let table = output(&arguments("csv"), DERANGEMENTS);
    assert!(table.lines().next().unwrap().contains("odds,low,high"), "{table}");
    let record = run(&arguments("json"), DERANGEMENTS).json().remove(0);
    assert!(record["exact"] == false && record.get("count").is_none());
    for cell in record["uses"].as_array().unwrap() {
        assert!((cell["low"].as_f64()..cell["high"].as_f64()).contains(&Some(1.0 / 3.0)));
    }
}

#[test]
fn an_estimate_that_cannot_finish_is_unknown() {
    let outcome = run("count --estimate --precision 1e-9 --format json", &dense_board(70));
    assert_eq!(outcome.code, 3);
    assert_eq!(outcome.json()[0]["reason"]["kind"], "out-of-reach");
}

#[test]
fn what_cannot_be_estimated_is_refused() {
    let conflicts =
        ["--all", "--total", "--verify", "--part 1/2", "--precision 0", "--precision nan"];
    let conflicts = conflicts.map(|option| format!("count --estimate {option}"));
    let others = ["count --seed 1", "odds --precision 0.1"];
    for arguments in conflicts.iter().map(String::as_str).chain(others) {
        assert_eq!(run(arguments, DERANGEMENTS).code, 2, "{arguments}");
    }
    assert_eq!(run("count --estimate", "1 1\nFFFF\n").code, 2);
}

#[test]
fn the_most_that_fit_are_found_whatever_method_is_forced() {
    for verb in ["odds --method holes", "count --method subset", "sample --seed 1 --method twins"] {
        let [most, two] =
            ["max", "2"].map(|k| output(&format!("{verb} --k {k}"), "110\n110\n110\n"));
        assert_eq!(most, two, "{verb}");
    }
}
