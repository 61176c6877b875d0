//! `sample`: independent, exactly uniform solutions.

use gridwit::Answer;
use gridwit::unstable::control::with_free_choice;
use gridwit::unstable::report::{LineWriter, Record};

use super::list::{Ending, print_solutions};
use crate::console::Console;
use crate::exit::Failure;
use crate::options::{Solving, seed_or_fresh};
use crate::output::{ListFormat, Output};
use crate::session::{Job, for_each_case};

#[derive(clap::Args)]
pub struct Args {
    /// How many solutions to draw for each case
    #[arg(long, value_name = "N", default_value_t = 1)]
    samples: u64,
    /// Makes the draw repeatable [default: from the system, and reported]
    #[arg(long)]
    seed: Option<u64>,
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    format: ListFormat,
    #[command(flatten)]
    solving: Solving,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    let seed = seed_or_fresh(args.seed, console)?;
    for_each_case(&args.solving, args.format, console, |job| {
        if job.earlier > 0 && job.output == Output::Text {
            console.print_line("")?;
        }
        let seed = job.own_seed(seed);
        match print_solutions(job, Some(seed), args.samples)?.1 {
            Ending::Enough => Ok(()),
            Ending::Stopped(stop) => job.unknown(&stop),
            Ending::Exhausted => print_no(job),
        }
    })
}

/// In text the reason goes to standard error, and only where it can be given in the user's names.
fn print_no(job: &Job<'_>) -> Result<(), Failure> {
    let refute = || job.puzzle.any_solve(&with_free_choice(job.budget));
    if job.output != Output::Text {
        return match refute() {
            Ok(answer) => job.record(Record::answer(Some(false)).because(answer.reason())),
            Err(stop) => job.unknown(&stop),
        };
    }
    job.console.print_line("NO")?;
    if LineWriter::new(job.case).has_names()
        && let Ok(Answer::No(reason)) = refute()
    {
        job.remark("note", reason);
    }
    Ok(())
}
