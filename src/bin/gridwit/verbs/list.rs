//! `list`: every solution once, then their number.

use gridwit::unstable::report::{Record, write_line};
use gridwit::{Count, Stop};

use crate::console::Console;
use crate::exit::Failure;
use crate::options::{Format, Solving};
use crate::session::{Job, for_each_case};

#[derive(clap::Args)]
pub struct Args {
    /// Stop each case after this many solutions
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    solving: Solving,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    for_each_case(&args.solving, args.format, console, |job| {
        let (found, ending) = print_solutions(job, None, args.limit.unwrap_or(u64::MAX))?;
        let complete = matches!(ending, Ending::Exhausted);
        let stop = if let Ending::Stopped(stop) = &ending { Some(stop) } else { None };
        stop.map_or(Ok(()), |stop| job.note_stop(stop))?;
        let (answer, count) = ((found > 0 || complete).then_some(found > 0), Count::from(found));
        job.print(format_args!("{}{found}", if complete { "" } else { "at least " }), || {
            let record = Record { complete: Some(complete), ..Record::answer(answer) };
            record.with_count(&count).because(stop.map(Stop::reason))
        })
    })
}

pub enum Ending {
    Exhausted,
    Enough,
    Stopped(Stop),
}

/// Prints up to `most` solutions, which are samples if there is a seed, and tells how many it did.
pub fn print_solutions(
    job: &Job<'_>,
    seed: Option<u64>,
    most: u64,
) -> Result<(u64, Ending), Failure> {
    let mut solutions = job.puzzle.stream(seed, job.budget);
    for printed in 0..most {
        match solutions.advance() {
            Ok(Some(solution)) if job.format == Format::Text => {
                job.console.write(|out| write_line(out, &solution))?
            }
            Ok(Some(solution)) => job.record(Record::solved(&solution))?,
            Ok(None) => return Ok((printed, Ending::Exhausted)),
            Err(stop) => return Ok((printed, Ending::Stopped(stop))),
        }
    }
    Ok((most, Ending::Enough))
}
