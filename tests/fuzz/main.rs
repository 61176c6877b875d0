//! Replays the fuzzer's seeds and findings, which lie under `inputs`, and every start of each.

mod targets;

use std::fs;

fn replay(name: &str, target: fn(&[u8])) {
    let folder = format!("{}/tests/fuzz/inputs/{name}", env!("CARGO_MANIFEST_DIR"));
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let bytes = fs::read(&path).unwrap();
        for length in 0..=bytes.len() {
            let outcome = std::panic::catch_unwind(|| target(&bytes[..length]));
            assert!(outcome.is_ok(), "the first {length} bytes of {}", path.display());
        }
    }
}

#[test]
fn puzzles() {
    replay("puzzles", targets::puzzles);
}

#[test]
fn boards() {
    replay("boards", |bytes| {
        targets::board(None, bytes);
        gridwit::Form::ALL.iter().for_each(|&form| targets::board(Some(form), bytes));
    });
}

#[test]
fn solutions() {
    replay("solutions", targets::solutions);
}

#[test]
fn shares() {
    replay("shares", targets::shares);
}

#[test]
fn links() {
    replay("links", targets::links);
}

/// With a wrong checksum, the fuzzer would never get as far as the arithmetic.
#[test]
fn the_target_signs_shares_as_the_product_does() {
    let parse = |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap();
    for line in include_str!("../../src/formats/shares/version-1.jsonl").lines() {
        assert_eq!(parse(&targets::signed(line.as_bytes()).unwrap()), parse(line));
    }
}
