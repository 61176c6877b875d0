//! The cap on the vector instructions.

use super::*;

fn capped(cap: &str, arguments: &str, input: &str) -> Outcome {
    let mut command = command(arguments);
    command.env("GRIDWIT_INSTRUCTIONS", cap);
    feed(command, input)
}

#[test]
fn shares_from_different_instruction_sets_merge() {
    let board = dense_board(20);
    let shares = ["avx512", "AVX2", "neon", "portable"].into_iter().zip(1..).map(|(cap, part)| {
        capped(cap, &format!("count --method permanent --part {part}/4"), &board).stdout
    });
    assert_eq!(output("merge", &String::from_iter(shares)), output("count", &board));
}

#[test]
fn an_unknown_cap_is_refused() {
    let Outcome { code, stdout, stderr } = capped("sse", "count", &dense_board(4));
    assert_eq!((code, stdout.as_str()), (2, ""));
    assert!(stderr.contains("GRIDWIT_INSTRUCTIONS is \"sse\"; use avx512"), "{stderr}");
}
