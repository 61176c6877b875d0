//! `judge`: exactly the judge's line.

use gridwit::PuzzleKind;
use gridwit::unstable::asking::Question;
use gridwit::unstable::report::Record;

use crate::console::Console;
use crate::exit::Failure;
use crate::options::{Format, Solving};
use crate::session::for_each_case;

#[derive(clap::Args)]
pub struct Args {
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    solving: Solving,
}

pub fn run(args: Args, console: &Console) -> Result<(), Failure> {
    for_each_case(&Solving { is_judging: true, ..args.solving }, args.format, console, |job| {
        let printed = if job.puzzle.kind() == PuzzleKind::Rooks {
            let tally = job.puzzle.tally(Question::Count, job.budget);
            tally.map(|tally| job.print(&tally, || Record::counted(&tally)))
        } else {
            let answer = job.puzzle.any_is_solvable(job.budget);
            answer
                .map(|yes| job.print(if yes { "YES" } else { "NO" }, || Record::answer(Some(yes))))
        };
        printed.unwrap_or_else(|stop| job.unknown(&stop))
    })
}
