//! `fmt`: a pasted file in the judge's clean format.

use std::path::PathBuf;

use gridwit::PuzzleKind;

use crate::console::Console;
use crate::exit::Failure;
use crate::input::{Cases, or_standard_input};
use crate::options::{Rules, puzzle_parser};

#[derive(clap::Args)]
pub struct Args {
    /// Files of one puzzle, which are joined; standard input where there is none, or for `-`
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Read the input as this puzzle instead of recognising it
    #[arg(long, value_parser = puzzle_parser())]
    puzzle: Option<PuzzleKind>,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    let mut puzzle = args.puzzle;
    for path in or_standard_input(&args.files) {
        let rules = Rules::plain(puzzle);
        let mut cases = Cases::open(path, &rules, console)?;
        let mut read = || match (cases.read(), puzzle) {
            (Err(Failure::Refused(error)), Some(earlier)) if args.puzzle.is_none() => {
                let note = format!("the files are joined, so all are read as {}", earlier.name());
                Err(Failure::Refused(format!("{error}\nnote: {note}")))
            }
            (result, _) => result,
        };
        while let Some(case) = read()? {
            console.print(case)?;
        }
        puzzle = cases.puzzle();
    }
    puzzle.map_or(Ok(()), |puzzle| console.print_line(puzzle.terminator()))
}
