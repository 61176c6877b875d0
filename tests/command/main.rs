//! The command, as a script sees it: output, messages and exit codes.

mod contract;
mod estimates;
mod instructions;
mod limits;
mod manual;
mod output;
mod pictures;
mod released;
mod sizes;
mod streams;
mod weights;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

struct Outcome {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Outcome {
    fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwit"));
    command.args(arguments.split_whitespace()).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(child: Child) -> Outcome {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let code = output.status.code().expect("the command was killed");
    Outcome { code, stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn feed(mut command: Command, input: &str) -> Outcome {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The command may rightly end before it has read everything.
        scope.spawn(move || drop(stdin.write_all(input.as_bytes())));
        finish(child)
    })
}

fn run(arguments: &str, input: &str) -> Outcome {
    feed(command(arguments), input)
}

/// The output of a run that must succeed.
fn output(arguments: &str, input: &str) -> String {
    let outcome = run(arguments, input);
    assert_eq!(outcome.code, 0, "gridwit {arguments}: {}", outcome.stderr);
    outcome.stdout
}

/// A half-full board without structure. At 60 x 60 nothing can count it.
fn dense_board(side: usize) -> String {
    let mut state = 1u64;
    let mut mark = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        if state >> 63 == 1 { '#' } else { '.' }
    };
    let rows: String =
        (0..side).map(|_| (0..side).map(|_| mark()).collect::<String>() + "\n").collect();
    format!("{side} {side}\n{rows}")
}
