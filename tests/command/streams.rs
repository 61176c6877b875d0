//! Pipes and signals. Each test waits for an answer that a faulty command would withhold.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use crate::{Outcome, command, dense_board, finish};

/// Sends `input`, leaves standard input open, and waits for one line of output.
fn ask(child: &mut Child, input: &str) -> String {
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    let mut line = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    line
}

#[test]
fn each_case_is_answered_as_it_arrives() {
    let mut child = command("judge").spawn().unwrap();
    assert_eq!(ask(&mut child, "1 2 1\nSD\n"), "YES\n");
    assert_eq!(ask(&mut child, "1 2 2\nSD\n"), "NO\n");
    assert_eq!(finish(child).code, 0);
}

#[test]
fn a_closed_pipe_ends_a_list_quietly() {
    let mut child = command("list").spawn().unwrap();
    assert!(ask(&mut child, &dense_board(60)).starts_with("1 "));
    drop(child.stdout.take());
    let outcome = finish(child);
    assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let mut judge = command("judge examples/maze.txt");
    let outcome =
        finish(judge.stdout(std::fs::File::create("/dev/full").unwrap()).spawn().unwrap());
    assert!(
        outcome.code == 2 && outcome.stderr.contains("cannot write the output"),
        "{}",
        outcome.stderr
    );
    let help = command("--help").stdout(std::fs::File::create("/dev/full").unwrap()).spawn();
    assert_eq!(finish(help.unwrap()).code, 2);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_hard_case_and_a_wait_for_input() {
    for next in [dense_board(60), String::new()] {
        let mut child = command("count").spawn().unwrap();
        assert_eq!(ask(&mut child, &format!("1 1\n#\n{next}")), "1\n");
        let _held_open = child.stdin.take();
        interrupt(&child);
        let outcome = finish(child);
        assert_eq!((outcome.code, outcome.stdout.as_str()), (130, ""));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_write_that_nobody_reads() {
    // The one line of output is far more than a pipe holds.
    let corridor = format!("1 1000000 999999\nS{}D\n", ".".repeat(999_998));
    let mut child = command("list").spawn().unwrap();
    child.stdin.take().unwrap().write_all(corridor.as_bytes()).unwrap();
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    interrupt(&child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_leaves_only_whole_lines_in_a_full_pipe() {
    let mut child = command("list").spawn().unwrap();
    ask(&mut child, &format!("11 11 {}\n", "########### ".repeat(11)));
    interrupt(&child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let rest = std::io::read_to_string(child.stdout.take().unwrap()).unwrap();
    assert!(rest.lines().all(|line| line.split_whitespace().count() == 22) && rest.ends_with('\n'));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_best_path_or_repair_so_far() {
    // Walls at random leave a wide gap between the longest path and its bound.
    let [one, other] = [100, 101].map(dense_board);
    let cell = |marks| if marks == ('#', '#') { 'X' } else { '.' };
    let row = |(a, b): (&str, &str)| String::from_iter(a.chars().zip(b.chars()).map(cell)) + "\n";
    let rows: String = one.lines().zip(other.lines()).skip(2).map(row).collect();
    let open = ".".repeat(99);
    let maze = format!("101 100 0\nS{open}\n{rows}{open}D\n");
    let heap = format!("200 200 {}\n", "OOII IIOO OIOI IOOI ".repeat(10_000));
    for (goal, input, sign, field) in
        [("longest", maze, "face flips", "bound"), ("repair", heap, "repair:", "lower_bound")]
    {
        let mut child =
            command(&format!("solve --{goal} --explain --format json")).spawn().unwrap();
        let mut held_open = child.stdin.take().unwrap();
        held_open.write_all(input.as_bytes()).unwrap();
        let mut explanation = BufReader::new(child.stderr.take().unwrap()).lines();
        explanation.find(|line| line.as_ref().unwrap().contains(sign)).unwrap().unwrap();
        interrupt(&child);
        std::thread::spawn(move || explanation.count());
        let outcome = finish(child);
        assert_eq!(outcome.code, 130);
        assert!(outcome.json().iter().any(|record| record[field].is_u64()), "{goal}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_vast_generated_case() {
    let mut child =
        command("generate jigsaw --kind yes --size 1000x1000 --seed 1").spawn().unwrap();
    let mut stdout = child.stdout.take().unwrap();
    std::io::Read::read_exact(&mut stdout, &mut [0]).unwrap();
    interrupt(&child);
    let rest = std::io::copy(&mut stdout, &mut std::io::sink()).unwrap();
    assert!(rest < 500_000, "{rest} of 5,000,000 bytes");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[cfg(unix)]
#[test]
fn an_ignored_signal_stays_ignored() {
    let piped = std::process::Stdio::piped;
    let ignoring = |signal: &str, arguments: &str| {
        let mut shell = std::process::Command::new("sh");
        let script = format!("trap '' {signal}; exec \"$0\" {arguments}");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_gridwit")]);
        shell.stdin(piped()).stdout(piped()).spawn().unwrap()
    };
    let mut child = ignoring("INT", "judge");
    assert_eq!(ask(&mut child, "1 2 1\nSD\n"), "YES\n");
    interrupt(&child);
    assert_eq!(ask(&mut child, "1 2 2\nSD\n"), "NO\n");
    assert_eq!(finish(child).code, 0);

    let hanging_up = finish(ignoring("HUP", "stress maze --seed 1 -- sh -c 'kill -HUP $PPID'"));
    assert!(hanging_up.code == 1 && hanging_up.stdout.starts_with("FAILED"));
}

#[cfg(unix)]
#[test]
fn file_names_are_escaped_in_every_message() {
    let folder = tempfile::tempdir().unwrap();
    let name = "a\x1b[2J\nerror: forged";
    std::fs::write(folder.path().join(name), "title\n2 2 1\nSD\n.?\n").unwrap();
    let (missing, dashed) = (format!("{name}/none"), format!("--{name}"));
    for arguments in [
        &["judge", name][..],
        &["judge", &missing],
        &["judge", &dashed],
        &["validate", name],
        &["merge", name],
        &["fmt", name],
        &["check", name, name],
        &["package", "maze", name],
        &["generate", "maze", "--from", name],
        &["stress", "maze", "--save", name, "--", "true"],
        &["stress", "maze", "--input", name, "--", "true"],
        &["stress", "maze", "--", name],
    ] {
        let outcome = finish(command("").args(arguments).current_dir(&folder).spawn().unwrap());
        let printed = outcome.stdout + &outcome.stderr;
        assert!(printed.contains(r"a\u001b[2J\nerror"), "{arguments:?}: {printed:?}");
        assert!(!printed.contains('\x1b'), "{arguments:?}: {printed:?}");
    }
}

#[cfg(unix)]
fn interrupt(child: &Child) {
    let kill = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn every_reader_refuses_an_endless_line_and_endless_junk() {
    let junk = (0..=u8::MAX).cycle().take(1 << 20).collect();
    for (mebibyte, complaint) in
        [(vec![b'1'; 1 << 20], ":1:1: the line is longer"), (junk, ":1:1:")]
    {
        for verb in ["judge", "validate", "merge", "check examples/maze.txt -"] {
            let mut child = command(verb).spawn().unwrap();
            let mut stdin = child.stdin.take().unwrap();
            let taken = (0..).take_while(|_| stdin.write_all(&mebibyte).is_ok());
            assert!(taken.count() < 40, "{verb}");
            let Outcome { code, stderr, .. } = finish(child);
            assert!(code == 2 && stderr.contains(complaint), "{verb}: {stderr}");
        }
    }
}
