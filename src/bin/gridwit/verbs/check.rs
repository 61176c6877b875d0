//! `check`: whether claimed solutions are valid.

use std::path::{Path, PathBuf};

use gridwit::Case;
use gridwit::unstable::report::{Claim, Claims, Record};

use crate::console::Console;
use crate::exit::{Failure, Status};
use crate::input::{Cases, Source, is_standard_input};
use crate::options::Format;
use crate::reading::Reading;

#[derive(clap::Args)]
pub struct Args {
    /// The judge file or board, or `-` for standard input
    file: PathBuf,
    /// JSON lines from gridwit or, for a file of one case, the text that `list` prints; or `-`
    solutions: PathBuf,
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    if is_standard_input(&args.file) && is_standard_input(&args.solutions) {
        return Err(Failure::Refused(
            "FILE and SOLUTIONS cannot both be standard input".to_owned(),
        ));
    }
    let mut shelf = Shelf::open(&args.file, &args.reading, console)?;
    let source = Source::open(&args.solutions, console)?;
    let label = source.label();
    let unreadable = |error| Failure::unreadable(&label, &error);
    let mut claims = Claims::new(source);
    let (mut checked, mut first_file) = (0u64, None);
    while let Some(claim) = claims.read().map_err(unreadable)? {
        if let Some(file) = &claim.file
            && first_file.get_or_insert_with(|| file.clone()) != file
        {
            return Err(unreadable(claim.error(
                "these solutions are for several files; expected those of one".to_owned(),
            )));
        }
        let name = shelf.cases.name.clone();
        let (number, case) =
            shelf.case_for(&claim)?.map_err(|problem| unreadable(claim.error(problem)))?;
        let Some(verdict) = claim.check(case).map_err(unreadable)? else { continue };
        checked += 1;
        if verdict.is_err() {
            console.raise(Status::FaultFound);
        }
        match (args.format, verdict) {
            (Format::Text, Ok(())) => console.print_line(format_args!("case {number}: valid"))?,
            (Format::Text, Err(reason)) => {
                console.print_line(format_args!("case {number}: invalid: {reason}"))?
            }
            (Format::Json, verdict) => {
                let record = Record { valid: Some(verdict.is_ok()), ..Record::default() };
                let record = record.about(case, number, name.as_deref());
                console.write(|out| record.because(verdict.as_ref().err()).write(out))?
            }
        }
    }
    if checked == 0 {
        console.say(format_args!("warning: {label} claims no solution, so nothing was checked"));
    }
    // A fault further on in the puzzles is still a fault.
    while shelf.cases.read()?.is_some() {}
    Ok(())
}

/// The cases by number. While claims come in order, only the current case is kept.
struct Shelf<'a> {
    cases: Cases<'a>,
    /// The last cases read.
    kept: Vec<Case>,
    keeps_all: bool,
    path: &'a Path,
    reading: &'a Reading,
    console: &'a Console,
}

impl<'a> Shelf<'a> {
    fn open(
        path: &'a Path,
        reading: &'a Reading,
        console: &'a Console,
    ) -> Result<Shelf<'a>, Failure> {
        let can_reopen = !is_standard_input(path) && path.is_file();
        Ok(Shelf {
            cases: Cases::open(path, reading.options(), console)?,
            kept: Vec::new(),
            keeps_all: !can_reopen,
            path,
            reading,
            console,
        })
    }

    /// The claim's case and its number, or what stands in the way of pairing them.
    fn case_for(&mut self, claim: &Claim) -> Result<Result<(u64, &Case), String>, Failure> {
        let label = self.cases.label.clone();
        if claim.case.is_none() && self.get(2)?.is_some() {
            return Ok(Err(format!(
                "{label} has several cases; expected JSON lines, which name their case"
            )));
        }
        let number = claim.case.unwrap_or(1);
        Ok(self.get(number)?.map(|case| (number, case)).ok_or_else(|| {
            format!("{label} has no case {number}; expected one of its cases, numbered from 1")
        }))
    }

    fn get(&mut self, number: u64) -> Result<Option<&Case>, Failure> {
        if number == 0 {
            return Ok(None);
        }
        if number <= self.cases.number - self.kept.len() as u64 {
            *self =
                Shelf { keeps_all: true, ..Shelf::open(self.path, self.reading, self.console)? };
        }
        while self.cases.number < number {
            let Some(case) = self.cases.read_with_k_resolved(self.reading)? else {
                return Ok(None);
            };
            if !self.keeps_all {
                self.kept.clear();
            }
            self.kept.push(case);
        }
        Ok(self.kept.iter().rev().nth((self.cases.number - number) as usize))
    }
}
