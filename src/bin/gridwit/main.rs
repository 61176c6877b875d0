//! The `gridwit` command: arguments and printing only. Each verb has a file under `verbs`.

mod console;
mod estimating;
mod exit;
mod ignored_signals;
mod input;
mod interrupt;
mod options;
mod output;
mod progress;
mod reading;
mod repeats;
mod screen;
mod session;
mod sheet;
mod verbs;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use gridwit::unstable::report::printable;

use console::Console;
use exit::{Failure, Status};

/// Exact solver for three grid puzzles: the jigsaw (UVa 519), the timed maze (HDU 1010) and
/// non-attacking rooks (POJ 1321)
#[derive(Parser)]
#[command(name = "gridwit", version, after_help = exit::CODES)]
struct Command {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
enum Verb {
    /// Print exactly the judge's line for each case
    Judge(verbs::judge::Args),
    /// Show a solution, or say why there is none
    Solve(verbs::solve::Args),
    /// Count the solutions exactly
    Count(verbs::count::Args),
    /// Print every solution, one a line, then their number
    List(verbs::list::Args),
    /// Draw independent, exactly uniform solutions
    Sample(verbs::sample::Args),
    /// For each cell, the share of the solutions that use it
    Odds(verbs::odds::Args),
    /// Say whether claimed solutions are valid
    Check(verbs::check::Args),
    /// Combine the shares that `count --part` printed
    Merge(verbs::merge::Args),
    /// Make a judge file from a seed
    Generate(verbs::generate::Args),
    /// Check a file against the judge's format and limits, byte for byte
    Validate(verbs::validate::Args),
    /// Find a small input on which a program fails, and name the likely mistake
    Stress(verbs::stress::Args),
    /// Write a problem package, with tests that defeat the known wrong and slow methods
    Package(verbs::package::Args),
    /// Rewrite a pasted file or a board in the judge's clean format
    Fmt(verbs::fmt::Args),
    /// Print a completion script for a shell
    Completions(verbs::manual::CompletionArgs),
    /// Print the manual page, in roff
    Man,
}

fn run(verb: Verb, console: &Console) -> Result<(), Failure> {
    gridwit::unstable::control::check_instruction_cap().map_err(Failure::Refused)?;
    match verb {
        Verb::Judge(args) => verbs::judge::run(args, console),
        Verb::Solve(args) => verbs::solve::run(&args, console),
        Verb::Count(args) => verbs::count::run(&args, console),
        Verb::List(args) => verbs::list::run(&args, console),
        Verb::Sample(args) => verbs::sample::run(&args, console),
        Verb::Odds(args) => verbs::odds::run(&args, console),
        Verb::Check(args) => verbs::check::run(&args, console),
        Verb::Merge(args) => verbs::merge::run(&args, console),
        Verb::Generate(args) => verbs::generate::run(&args, console),
        Verb::Validate(args) => verbs::validate::run(&args, console),
        Verb::Stress(args) => verbs::stress::run(&args, console),
        Verb::Package(args) => verbs::package::run(&args, console),
        Verb::Fmt(args) => verbs::fmt::run(&args, console),
        Verb::Completions(args) => verbs::manual::completions(&args, console),
        Verb::Man => verbs::manual::page(console),
    }
}

/// An error quotes the argument at fault, which may be a file's name.
fn escaped(error: clap::Error) -> clap::Error {
    let escape = |word: OsString| printable(&word.to_string_lossy()).into_owned();
    Command::try_parse_from(std::env::args_os().map(escape)).err().unwrap_or(error)
}

/// Help that cannot be written is a failure like any other output.
fn show(help_or_error: &clap::Error) -> Status {
    let is_lost = help_or_error.print().is_err_and(|error| error.kind() != ErrorKind::BrokenPipe);
    if is_lost || help_or_error.use_stderr() { Status::Refused } else { Status::Answered }
}

fn main() -> ExitCode {
    let verb = match Command::try_parse() {
        Ok(command) => command.verb,
        Err(help_or_error) => return show(&escaped(help_or_error)).into(),
    };
    let console = Console::new();
    let outcome =
        panic::catch_unwind(AssertUnwindSafe(|| run(verb, &console))).unwrap_or_else(|_| {
            console.say(
                "error: this is a bug in gridwit; please report it with the input and the command",
            );
            console.raise(Status::Bug);
            Ok(())
        });
    console.finish(outcome).into()
}
