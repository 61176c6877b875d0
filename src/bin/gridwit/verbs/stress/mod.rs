//! `stress`: the smallest input found on which a program fails.

use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use gridwit::unstable::asking::puzzle_of;
use gridwit::unstable::contest::{Counterexample, Program, Report, Spacing, Stress};
use gridwit::unstable::control::{Observer, with_observer};
use gridwit::unstable::pictures::Picture;
use gridwit::{Answer, Budget, Case, PuzzleKind, Reader};

use super::generate::{budget, failure_of};
use crate::console::Console;
use crate::exit::{Failure, Status};
use crate::input::read_whole;
use crate::options::{parse_seconds, seed_or_fresh};
use crate::reading::puzzle_parser;
use crate::screen;

/// Enough for two of the largest cases.
const MOST_INPUT_LINES: usize = 80;
const MOST_OUTPUT_LINES: usize = 20;
const LONGEST_LINE: usize = 200;
const PROSE_WIDTH: usize = 80;

#[derive(clap::Args)]
pub struct Args {
    /// The problem that the program solves
    #[arg(value_parser = puzzle_parser())]
    puzzle: PuzzleKind,
    /// The time for one run of the program, with its start-up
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
    let report = outcome.map_err(|stop| failure_of(&stop, console))?;

    let Some(finding) = &report.finding else {
        print_passed(&report, console)?;
        return console.print_line("It also copes with trailing spaces and CRLF in the input.");
    };
    let untidiness = match finding.spacing {
        Spacing::Clean => None,
        Spacing::TrailingSpaces => Some("trailing spaces"),
        Spacing::Crlf => Some("CRLF line ends"),
    };
    if untidiness.is_none() || args.strict {
        console.raise(Status::FaultFound);
    }
    // The input is saved even if the output is a closed pipe, and shown even if it cannot be saved.
    let save = |path| File::create_new(path)?.write_all(finding.input.as_bytes());
    let saved = args.save.as_ref().map(|path| (path.display(), save(path)));
    match untidiness {
        None => console.print_line(format_args!("FAILED: {}", finding.fault))?,
        Some(_) => print_passed(&report, console)?,
    }
    print_finding(finding, console)?;
    if let Some(untidiness) = untidiness {
        let verdict = format!(
            "FRAGILE: {} on input with {untidiness}, which some judges' files have.",
            finding.fault
        );
        print_prose(&verdict, console)?;
    }
    finding.advice.iter().try_for_each(|advice| print_prose(advice, console))?;
    match saved {
        Some((path, Err(error))) => return Err(Failure::io("write", path, &error)),
        Some((path, Ok(()))) => console.say(format_args!("note: the input is saved as {path}")),
        None if finding.input.lines().count() > MOST_INPUT_LINES => {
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
        path.display()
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

fn print_passed(report: &Report, console: &Console) -> Result<(), Failure> {
    let Report { cases_passed, runs, note, .. } = report;
    console
        .print_line(format_args!("PASSED: {cases_passed} cases of clean input, in {runs} runs"))?;
    note.iter().try_for_each(|note| print_prose(note, console))
}

fn print_finding(finding: &Counterexample, console: &Console) -> Result<(), Failure> {
    match &finding.cases[..] {
        [first, _, _, ..] if finding.cases.iter().all(|case| case == first) => {
            let title = format!("Input (this case {} times)", finding.cases.len());
            print_section(&title, first.to_string().trim_end(), MOST_INPUT_LINES, console)?;
        }
        _ => print_section("Input", &finding.input, MOST_INPUT_LINES, console)?,
    }
    print_section("Expected", &finding.expected, MOST_OUTPUT_LINES, console)?;
    print_section("Got", &finding.output.replace("\r\n", "\n"), MOST_OUTPUT_LINES, console)?;
    if !finding.errors.is_empty() {
        let errors = finding.errors.replace("\r\n", "\n").replace('\t', "    ");
        print_section("Standard error", &errors, MOST_OUTPUT_LINES, console)?;
    }
    if let Some(case) = finding.cases.get(finding.culprit) {
        let several = finding.cases.len() > 1;
        let which =
            if several { format!("Case {}", finding.culprit + 1) } else { "This case".to_owned() };
        print_answer(&which, case, console)?;
    }
    console.print_line("")
}

fn print_answer(which: &str, case: &Case, console: &Console) -> Result<(), Failure> {
    let answer = puzzle_of(case).any_solve(&budget(console));
    console.print_line("")?;
    match &answer.map_err(|stop| failure_of(&stop, console))? {
        Answer::Yes(solution) => {
            console.print_line(format_args!("{which} has this solution:"))?;
            screen::show(&Picture::solved(case, solution), screen::detect(), console)
        }
        answer => answer.reason().into_iter().try_for_each(|reason| {
            print_prose(&format!("{which} has no solution: {reason}."), console)?;
            screen::show(&Picture::refuted(case, reason), screen::detect(), console)
        }),
    }
}

/// The start of `text`, indented, with nothing invisible and nothing that could steer a terminal.
fn print_section(
    title: &str,
    text: &str,
    most_lines: usize,
    console: &Console,
) -> Result<(), Failure> {
    console
        .print_line(format_args!("\n{title}:{}", if text.is_empty() { " nothing" } else { "" }))?;
    let mut lines = text.split_terminator('\n');
    for line in lines.by_ref().take(most_lines) {
        let (words, spaces) = line.split_at(line.trim_end_matches(' ').len());
        let visible = |mark: char| match mark {
            '"' | '\'' | '\\' => mark.to_string(),
            _ => mark.escape_debug().to_string(),
        };
        let mut marks = words.chars().map(visible).chain(spaces.chars().map(|_| "·".to_owned()));
        let shown: String = marks.by_ref().take(LONGEST_LINE).collect();
        let rest = if marks.next().is_some() { "[...]" } else { "" };
        console.print_line(format!("    {shown}{rest}").trim_end())?;
    }
    lines.next().map_or(Ok(()), |_| console.print_line("    [...]"))
}

fn print_prose(text: &str, console: &Console) -> Result<(), Failure> {
    let mut line = String::new();
    for word in text.split(' ') {
        if !line.is_empty() && line.len() + word.len() > PROSE_WIDTH {
            console.print_line(std::mem::take(&mut line).trim_end())?;
        }
        line.extend([word, " "]);
    }
    console.print_line(line.trim_end())
}

/// The program has a process group of its own, which no signal meant for us reaches. So a signal
/// that would end us first ends the test, and with it the program.
struct Watch {
    console: Console,
    signal: Arc<AtomicUsize>,
}

impl Watch {
    fn new(console: &Console) -> Watch {
        use signal_hook::consts::signal::*;
        #[cfg(unix)]
        const ENDING: [i32; 3] = [SIGTERM, SIGHUP, SIGQUIT];
        #[cfg(not(unix))]
        const ENDING: [i32; 1] = [SIGTERM];
        let signal = Arc::<AtomicUsize>::default();
        for number in ENDING {
            // Without the handler the signal still ends us, only less tidily.
            let _ = signal_hook::flag::register_usize(number, signal.clone(), number as usize);
        }
        Watch { console: console.clone(), signal }
    }

    fn obey_signal(&self) {
        if let number @ 1.. = self.signal.load(SeqCst) {
            let _ = signal_hook::low_level::emulate_default_handler(number as i32);
        }
    }
}

impl Observer for Watch {
    fn keep_going(&self) -> bool {
        self.signal.load(SeqCst) == 0 && self.console.keep_going()
    }

    fn progress(&self, task: &'static str, fraction: Option<f64>) {
        self.console.progress(task, fraction);
    }
}
