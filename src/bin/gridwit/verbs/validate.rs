//! `validate`: each breach of the judge's format and limits.

use std::path::PathBuf;

use gridwit::unstable::contest::{package_objections, validate};
use gridwit::{PuzzleKind, ReadError};

use crate::console::Console;
use crate::exit::{Failure, Status};
use crate::input::{or_standard_input, read_whole};
use crate::reading::puzzle_parser;

#[derive(clap::Args)]
pub struct Args {
    /// Judge files; standard input where there is none, or for `-`
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Read the input as this puzzle instead of recognising it
    #[arg(long, value_parser = puzzle_parser())]
    puzzle: Option<PuzzleKind>,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    for path in or_standard_input(&args.files) {
        let (label, bytes) = read_whole(path, console)?;
        let (mut printing, mut is_valid) = (Ok(()), true);
        validate(&bytes, args.puzzle, &mut |breach: ReadError| {
            is_valid = false;
            console.raise(Status::FaultFound);
            if printing.is_ok() {
                let (line, column, message) = (breach.line(), breach.column(), breach.message());
                printing = console.print_line(format_args!("{label}:{line}:{column}: {message}"));
            }
        });
        printing?;
        for objection in if is_valid { package_objections(&bytes) } else { Vec::new() } {
            console.say(format_args!("warning: {label} suits the judge, but {objection}"));
        }
    }
    Ok(())
}
