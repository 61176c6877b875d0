//! The verbs `generate`, `validate`, `stress` and `package`, run as a user would.
#![cfg(feature = "cli")]

mod guides;
mod setting;
mod stress;
/// Compiled on its own by [`student`]. It is listed here to be formatted and linted.
#[expect(dead_code)]
#[path = "student/main.rs"]
mod student;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

struct Outcome {
    code: Option<i32>,
    output: String,
    errors: String,
}

fn gridwit(folder: &Path, arguments: &[&str]) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwit"));
    let ended = command.current_dir(folder).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: ended.status.code(), output: text(ended.stdout), errors: text(ended.stderr) }
}

/// The program with faults, compiled once for each version of its source.
fn student() -> &'static str {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        use std::hash::{DefaultHasher, Hash, Hasher};
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/contest/student");
        let mut version = DefaultHasher::new();
        for file in ["main.rs", "jigsaw.rs", "maze.rs", "rooks.rs"] {
            std::fs::read(source.join(file)).unwrap().hash(&mut version);
        }
        let name = format!("student{:x}{}", version.finish(), std::env::consts::EXE_SUFFIX);
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name);
        if !program.exists() {
            // Tests may run in several processes, so the file appears whole or not at all.
            let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
            let built = scratch.path().join(name);
            let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
            rustc.args(["--edition=2024", "-O", "-o"]).arg(&built).arg(source.join("main.rs"));
            assert!(rustc.status().unwrap().success());
            assert!(std::fs::hard_link(built, &program).is_ok() || program.exists());
        }
        program
    });
    PROGRAM.to_str().unwrap()
}
