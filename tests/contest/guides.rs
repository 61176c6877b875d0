//! Runs the `console` blocks of the two guides, each guide in a folder of its own.
//!
//! A command is `$ gridwit ...`, perhaps with `> FILE`, or `$ cat FILE`, which here creates a file
//! that is not there. What follows is its standard output and then its standard error, where a line
//! `...` stands for any lines. A program `./PUZZLE-FAULT` is the student's.

use std::fs;
use std::path::Path;

use super::{gridwit, student};

fn run_guide(name: &str) {
    let guide = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name));
    let guide = guide.unwrap().replace("\r\n", "\n");
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let blocks = guide.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let printed = run_command(folder.path(), command, shown);
        let [shown, lines] = [shown, &printed].map(|text| text.lines().collect::<Vec<_>>());
        assert!(matches(&shown, &lines), "{name}: `{command}` printed:\n{printed}");
    }
}

fn run_command(folder: &Path, command: &str, shown: &str) -> String {
    let (command, redirect) =
        command.split_once(" > ").map_or((command, None), |(command, file)| (command, Some(file)));
    match &command.split(' ').collect::<Vec<_>>()[..] {
        ["cat", file] => {
            if !folder.join(file).exists() {
                fs::write(folder.join(file), format!("{}\n", shown.trim_end())).unwrap();
            }
            fs::read_to_string(folder.join(file)).unwrap()
        }
        ["gridwit", arguments @ ..] => {
            if let [.., "--", program] = arguments {
                let link = folder.join(format!("{program}{}", std::env::consts::EXE_SUFFIX));
                assert!(link.exists() || fs::hard_link(student(), link).is_ok());
            }
            let mut outcome = gridwit(folder, arguments);
            if let Some(file) = redirect {
                fs::write(folder.join(file), std::mem::take(&mut outcome.output)).unwrap();
            }
            outcome.output + &outcome.errors
        }
        _ => panic!("cannot run `{command}`"),
    }
}

fn matches(shown: &[&str], lines: &[&str]) -> bool {
    match shown {
        [] => lines.is_empty(),
        ["...", rest @ ..] => (0..=lines.len()).any(|skipped| matches(rest, &lines[skipped..])),
        [first, rest @ ..] => lines.first() == Some(first) && matches(rest, &lines[1..]),
    }
}

#[test]
fn the_students_guide_is_true() {
    run_guide("students.md");
}

#[test]
fn the_setters_guide_is_true() {
    run_guide("setters.md");
}
