//! `fmt`: a pasted file or a board in the judge's clean format.

use std::path::PathBuf;

use gridwit::unstable::asking::{lost_in_judge_file, puzzle_of};
use gridwit::{LoadOptions, PuzzleKind};

use crate::console::Console;
use crate::exit::Failure;
use crate::input::{Cases, or_standard_input};
use crate::reading::Reading;

#[derive(clap::Args)]
pub struct Args {
    /// Files of one puzzle, which are joined; standard input where there is none, or for `-`
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    let mut puzzle = args.reading.puzzle();
    for path in or_standard_input(&args.files) {
        let options = puzzle.into_iter().fold(args.reading.options(), LoadOptions::puzzle);
        let mut cases = Cases::open(path, options, console)?;
        let label = cases.label.clone();
        let mut read = || match (cases.read_with_k_resolved(&args.reading), puzzle) {
            (Err(Failure::Refused(error)), Some(earlier)) if args.reading.puzzle().is_none() => {
                let note = format!("the files are joined, so all are read as {}", earlier.name());
                Err(Failure::Refused(format!("{error}\nnote: {note}")))
            }
            (result, _) => result,
        };
        while let Some(case) = read()? {
            let variant = puzzle_of(&case)
                .variant()
                .map(|name| if name == "turn" { "pieces that turn" } else { "queens" });
            if let Some(lost) = lost_in_judge_file(&case).or(variant) {
                let mend =
                    if case.kind() == PuzzleKind::Maze { "; give one T with --steps" } else { "" };
                return Err(Failure::Refused(format!(
                    "{label}: a judge file cannot hold {lost}{mend}"
                )));
            }
            console.print_long(case)?;
        }
        puzzle = cases.puzzle();
    }
    puzzle.map_or(Ok(()), |puzzle| console.print_line(puzzle.terminator()))
}
