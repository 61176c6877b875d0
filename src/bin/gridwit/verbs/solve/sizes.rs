//! `solve --all`: every T or k that has a solution.

use gridwit::unstable::report::{Record, Topic};
use gridwit::{PuzzleKind, SolvableSizes};

use crate::console::Console;
use crate::exit::Failure;
use crate::options::{Solving, only_for};
use crate::output::PictureFormat;
use crate::session::for_each_case;

pub fn run(format: PictureFormat, solving: &Solving, console: &Console) -> Result<(), Failure> {
    let refusal = || Failure::Refused("--all needs --format text, json or csv".to_owned());
    let output = format.output(Topic::Sizes).ok_or_else(refusal)?;
    for_each_case(solving, output, console, |job| {
        if job.puzzle.kind() == PuzzleKind::Jigsaw {
            return Err(only_for("--all", "mazes and rooks boards", job.case));
        }
        match job.puzzle.any_sizes(job.budget) {
            Ok(found) => {
                job.report_early_end(found.stop())?;
                job.print(line(&found), || Record::sized(&found))
            }
            Err(stop) => job.unknown(&stop),
        }
    })
}

/// Such as `4 6 8`, or after a limit `4 6 UNKNOWN: 8 10`.
fn line(found: &SolvableSizes) -> String {
    let mut words: Vec<String> = found.sizes().iter().map(usize::to_string).collect();
    words.extend(found.stop().map(|_| "UNKNOWN:".to_owned()));
    words.extend(found.undecided().iter().map(usize::to_string));
    words.join(" ")
}
