//! The commands, shares and links of the released version, in `tests/released`, keep working.

use gridwit::Budget;
use gridwit::unstable::asking::{Question, Tally, puzzle_of};
use gridwit::unstable::links::{read_link, write_link};
use serde_json::Value;

use crate::{command, feed};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

/// The rows below the heading of a tab-separated table.
fn rows<const COLUMNS: usize>(table: &str) -> Vec<[&str; COLUMNS]> {
    let fields = table.lines().skip(1).map(|line| Vec::from_iter(line.split('\t')));
    let rows: Vec<_> = fields.map(|fields| fields.try_into().unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}

/// The value at a path such as `solution.7`: a string as it is, and anything else as JSON.
fn field(record: &Value, path: &str) -> Option<String> {
    let value = record.pointer(&format!("/{}", path.replace('.', "/")))?;
    Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

/// `prints A | B` gives all the lines of the output, and `json a=1 b.0=2` fields of the first.
#[test]
fn commands_print_what_they_did() {
    for [name, arguments, _, _, expected] in rows(include_str!("../released/commands.tsv")) {
        let mut command = command(arguments);
        command.current_dir(SAMPLES);
        let outcome = feed(command, "");
        assert_eq!(outcome.code, 0, "{name}: {}", outcome.stderr);
        match expected.split_once(' ') {
            Some(("prints", lines)) => {
                assert_eq!(outcome.stdout, lines.replace(" | ", "\n") + "\n", "{name}");
            }
            Some(("json", claims)) => {
                let record = &outcome.json()[0];
                for claim in claims.split(' ') {
                    let (path, value) = claim.split_once('=').unwrap();
                    assert_eq!(field(record, path).as_deref(), Some(value), "{name}: {path}");
                }
            }
            _ => panic!("{name}: unknown expectation {expected}"),
        }
    }
}

#[test]
fn links_open_the_same_puzzles() {
    let budget = Budget::new();
    for [fragment, answer, count] in rows(include_str!("../released/links.tsv")) {
        let link = fragment.strip_prefix('#').unwrap();
        let case = read_link(link).unwrap();
        assert_eq!(read_link(&write_link(&case).unwrap()).unwrap(), case);
        let puzzle = puzzle_of(&case);
        let is_solvable = puzzle.any_solve(&budget).unwrap().solution().is_some();
        assert_eq!(if is_solvable { "YES" } else { "NO" }, answer, "{link}");
        let count = Tally::One(count.parse::<u64>().unwrap().into());
        assert_eq!(puzzle.tally(Question::Count, &budget).unwrap(), count, "{link}");
    }
}
