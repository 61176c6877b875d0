//! `solve`: a solution, or the reason why there is none.

use gridwit::Answer;
use gridwit::unstable::write_line;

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

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    for_each_case(&args.solving, args.format, console, |job| {
        match job.puzzle.any_solve(job.budget) {
            Ok(Answer::Yes(solution)) if job.format == Format::Text => console.write(|out| {
                out.extend_from_slice(b"YES\n");
                write_line(out, &solution);
            }),
            Ok(Answer::Yes(solution)) => {
                job.record(|record| record.answer(Some(true)).solution(&solution))
            }
            Ok(answer) => {
                let reason = answer.reason().expect("an answer without a solution has a reason");
                job.print(format_args!("NO: {reason}"), |record| {
                    record.answer(Some(false)).reason(reason)
                })
            }
            Err(stop) => job.unknown(&stop),
        }
    })
}
