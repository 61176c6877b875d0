//! `count`: the number of solutions.

use gridwit::PuzzleKind;
use gridwit::unstable::asking::{Question, Verification};
use gridwit::unstable::report::Record;
use gridwit::unstable::shares::ShareLine;

use crate::console::Console;
use crate::estimating::Estimating;
use crate::exit::{Failure, Status};
use crate::options::{Format, Solving, only_for};
use crate::session::{Job, for_each_case};

#[derive(clap::Args)]
#[command(mut_arg("estimate", |flag| flag.conflicts_with_all(["all", "total", "verify", "part"])))]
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
    /// Print share I of N of each count, as a JSON line for `merge`
    #[arg(long, value_name = "I/N", value_parser = parse_part, conflicts_with = "verify")]
    part: Option<(u64, u64)>,
    #[command(flatten)]
    estimating: Estimating,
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
    let format = if args.part.is_some() { Format::Json } else { args.format };
    let estimator = args.estimating.start(console)?;
    for_each_case(&args.solving, format, console, |job| {
        if question != Question::Count && job.puzzle.kind() == PuzzleKind::Jigsaw {
            return Err(only_for(
                if args.all { "--all" } else { "--total" },
                "mazes and rooks boards",
                job.case,
            ));
        }
        let printed = if let Some(part) = args.part {
            ShareLine::compute(job.case, job.origin(), question, part, job.budget)
                .map(|share| print_share(job, &share))
        } else if let Some(estimator) = estimator {
            estimator.count(job)?.map(|count| job.print(&count, || Record::estimated(&count)))
        } else if args.verify {
            job.puzzle.verified_tally(question, job.budget).map(|both| print_verified(job, &both))
        } else {
            job.puzzle
                .tally(question, job.budget)
                .map(|tally| job.print(&tally, || Record::counted(&tally)))
        };
        printed.unwrap_or_else(|stop| job.unknown(&stop))
    })
}

/// Of two counts that differ, neither is printed as the answer.
fn print_verified(job: &Job<'_>, both: &Verification) -> Result<(), Failure> {
    match both.mismatch() {
        None => {
            job.remark("verified", &both.routes);
            job.print(&both.first, || Record {
                verified: Some(true),
                ..Record::counted(&both.first)
            })
        }
        Some(reason) => {
            job.remark("error", &reason);
            job.console.raise(Status::FaultFound);
            job.print("UNKNOWN", || {
                Record { verified: Some(false), ..Record::answer(None) }.because(&reason)
            })
        }
    }
}

fn print_share(job: &Job<'_>, share: &ShareLine) -> Result<(), Failure> {
    if !share.is_split() {
        job.remark(
            "note",
            "this count does not split, so share 1 holds all of it and the others are empty",
        );
    }
    job.console.print_line(share)
}

fn parse_part(text: &str) -> Result<(u64, u64), &'static str> {
    let numbers =
        text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse().ok()));
    numbers
        .filter(|&(part, parts)| (1..=parts).contains(&part))
        .ok_or("expected I/N with I from 1 to N, such as 3/64")
}
