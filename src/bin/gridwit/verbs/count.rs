//! `count`: the exact number of solutions.

use gridwit::PuzzleKind;
use gridwit::unstable::{Question, Verification};

use crate::console::Console;
use crate::exit::{Failure, Status};
use crate::options::{Format, Solving, only_for};
use crate::session::{Job, for_each_case};

#[derive(clap::Args)]
pub struct Args {
    /// Count for every T or k, as size:count pairs
    #[arg(long)]
    all: bool,
    /// Count the solutions of any T or k together
    #[arg(long, conflicts_with = "all")]
    total: bool,
    /// Count again by another route, and exit 1 if the two differ
    #[arg(long)]
    verify: bool,
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    solving: Solving,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    let question = match (args.all, args.total) {
        (true, _) => Question::All,
        (_, true) => Question::Total,
        _ => Question::Count,
    };
    for_each_case(&args.solving, args.format, console, |job| {
        if question != Question::Count && job.puzzle.kind() == PuzzleKind::Jigsaw {
            return Err(only_for(
                if args.all { "--all" } else { "--total" },
                "mazes and rooks boards",
                job.case,
            ));
        }
        let printed = if args.verify {
            job.puzzle.verified_tally(question, job.budget).map(|both| print_verified(job, &both))
        } else {
            job.puzzle
                .tally(question, job.budget)
                .map(|tally| job.print(&tally, |record| record.tally(&tally)))
        };
        printed.unwrap_or_else(|stop| job.unknown(&stop))
    })
}

/// Of two counts that differ, neither is printed as the answer.
fn print_verified(job: &Job<'_>, both: &Verification) -> Result<(), Failure> {
    match both.mismatch() {
        None => {
            job.remark("verified", &both.routes);
            job.print(&both.first, |record| record.tally(&both.first).field("verified", true))
        }
        Some(reason) => {
            job.remark("error", &reason);
            job.console.raise(Status::FaultFound);
            job.print("UNKNOWN", |record| {
                record.answer(None).field("verified", false).reason(&reason)
            })
        }
    }
}
