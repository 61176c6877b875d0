//! `stress`: a small input on which a program fails.

mod text;
mod watch;

use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use gridwit::unstable::contest::{Program, Report, Stress, Verdict};
use gridwit::unstable::control::with_observer;
use gridwit::unstable::report::printable;
use gridwit::{Budget, Case, PuzzleKind, Reader, StopKind};

use super::generate::failure_of;
use crate::console::Console;
use crate::exit::{Failure, Status};
use crate::input::{read_whole, shown};
use crate::options::{Format, parse_seconds, seed_or_fresh};
use crate::reading::puzzle_parser;
use watch::Watch;

#[derive(clap::Args)]
pub struct Args {
    /// The problem that the program solves
    #[arg(value_parser = puzzle_parser())]
    puzzle: PuzzleKind,
    /// The CPU time for one run of the program, with its start-up
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_timeout)]
    timeout: Duration,
    /// Write the failing input to this new file, byte for byte
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Try this file first
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Exit with 1 also if only trailing spaces or CRLF in the input make the program fail
    #[arg(long)]
    strict: bool,
    /// Makes the test repeatable [default: from the system, and reported]
    #[arg(long)]
    seed: Option<u64>,
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The program and its arguments, which are run without a shell
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    args.save.as_deref().map_or(Ok(()), refuse_if_taken)?;
    let (name, arguments) = (args.command[0].clone(), args.command[1..].to_vec());
    let stress = Stress {
        puzzle: args.puzzle,
        program: Program { name, arguments, timeout: args.timeout },
        start: args
            .input
            .as_deref()
            .map(|path| read_start(path, args.puzzle, console))
            .transpose()?,
        seed: seed_or_fresh(args.seed, console)?,
    };
    let watch = Arc::new(Watch::new(console));
    let outcome = stress.run(&with_observer(Budget::new(), watch.clone()));
    watch.obey_signal();
    let print_json = |report: &Report| {
        let command = args.command.iter().map(|word| word.to_string_lossy().into_owned());
        let json = report.to_json(args.puzzle, &Vec::from_iter(command), stress.seed);
        console.print_line(printable(&json.to_string()))
    };
    let report = outcome.or_else(|stop| {
        // A loop over a class must not lose the student whose program did not compile.
        if args.format == Format::Json && stop.kind() == StopKind::Unsupported {
            print_json(&Report { notes: vec![stop.to_string()], ..Report::default() })?;
        }
        Err(failure_of(&stop, console))
    })?;

    if report.verdict() == Verdict::Failed || report.verdict() == Verdict::Fragile && args.strict {
        console.raise(Status::FaultFound);
    }
    // The input is saved even if the output is a closed pipe, and shown even if it cannot be saved.
    let input = report.findings.first().map(|gravest| &gravest.input);
    let save = |path, input: &str| File::create_new(path)?.write_all(input.as_bytes());
    let saved =
        args.save.as_deref().zip(input).map(|(path, input)| (shown(path), save(path, input)));
    if args.format == Format::Json {
        print_json(&report)?;
    } else {
        text::print(&report, console)?;
    }
    let is_cut_short = input.is_some_and(|input| input.lines().count() > text::MOST_INPUT_LINES);
    match saved {
        Some((path, Err(error))) => return Err(Failure::io("write", path, &error)),
        Some((path, Ok(()))) => console.say(format_args!("note: the input is saved as {path}")),
        None if is_cut_short && args.format == Format::Text => {
            console.say("note: --save FILE keeps the whole input");
        }
        None => {}
    }
    Ok(())
}

/// Says so before the test, which takes a while. A slip of the hand may have named the source code.
fn refuse_if_taken(path: &Path) -> Result<(), Failure> {
    if path.symlink_metadata().is_err() {
        return Ok(());
    }
    Err(Failure::Refused(format!(
        "{} exists, and --save replaces nothing; remove it, or give another name",
        shown(path)
    )))
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    Some(parse_seconds(text)?).filter(|time| !time.is_zero()).ok_or("expected more than 0 seconds")
}

fn read_start(
    path: &Path,
    puzzle: PuzzleKind,
    console: &Console,
) -> Result<(Vec<Case>, Vec<u8>), Failure> {
    let (label, bytes) = read_whole(path, console)?;
    let cases: Result<_, _> = Reader::new(&bytes[..]).expecting(puzzle).collect();
    Ok((cases.map_err(|error| Failure::unreadable(&label, &error))?, bytes))
}
