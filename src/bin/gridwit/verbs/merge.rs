//! `merge`: the count whose shares `count --part` printed.

use std::path::PathBuf;

use gridwit::unstable::report::Record;
use gridwit::unstable::shares::{Merged, Merger};

use crate::console::Console;
use crate::exit::Failure;
use crate::input::{Source, or_standard_input};
use crate::options::Format;

#[derive(clap::Args)]
pub struct Args {
    /// Files of shares, in any order; standard input where there is none, or for `-`
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    let mut merger = Merger::default();
    for path in or_standard_input(&args.files) {
        let source = Source::open(path, console)?;
        merger.read(&source.label(), source);
    }
    let refuse = |problems: Vec<String>| {
        Failure::Refused(format!("the shares cannot be merged\n{}", problems.join("\n")))
    };
    for Merged { origin, puzzle, tally } in merger.finish().map_err(refuse)? {
        match args.format {
            Format::Text => console.print_line(tally)?,
            Format::Json => {
                let (case, puzzle, file) = (origin.case, puzzle.name(), origin.file.as_deref());
                console.write(|out| {
                    Record { case, puzzle, file, ..Record::counted(&tally) }.write(out)
                })?
            }
        }
    }
    Ok(())
}
