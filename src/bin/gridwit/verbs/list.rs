//! `list`: every solution once, then their number.

use gridwit::unstable::report::{LineWriter, Record};
use gridwit::{Count, Stop};

use crate::console::Console;
use crate::exit::Failure;
use crate::options::Solving;
use crate::output::{ListFormat, Output};
use crate::session::{Job, for_each_case};

#[derive(clap::Args)]
pub struct Args {
    /// Stop each case after this many solutions
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    format: ListFormat,
    #[command(flatten)]
    solving: Solving,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    for_each_case(&args.solving, args.format, console, |job| {
        let (found, ending) = print_solutions(job, None, args.limit.unwrap_or(u64::MAX))?;
        let complete = matches!(ending, Ending::Exhausted);
        let stop = if let Ending::Stopped(stop) = &ending { Some(stop) } else { None };
        stop.map_or(Ok(()), |stop| job.report_stop(stop))?;
        if let Output::Csv(_) = job.output {
            // The rows count themselves, so only their absence needs one of its own.
            return match stop {
                Some(stop) => job.record(Record::answer(None).because(stop.reason())),
                None if found == 0 => job.record(Record::answer(complete.then_some(false))),
                None => Ok(()),
            };
        }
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
    let lines = LineWriter::new(job.case);
    for printed in 0..most {
        match solutions.advance() {
            Ok(Some(solution)) if job.output == Output::Text => {
                job.console.write(|out| lines.write(out, &solution))?
            }
            Ok(Some(solution)) => job.record(Record::solved(&solution))?,
            Ok(None) => return Ok((printed, Ending::Exhausted)),
            Err(stop) => return Ok((printed, Ending::Stopped(stop))),
        }
    }
    Ok((most, Ending::Enough))
}
