//! `generate`: a complete judge file from a seed.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridwit::unstable::control::with_observer;
use gridwit::unstable::generate::{CaseKind, Generator, Request};
use gridwit::{Budget, Case, LoadOptions, Maze, PuzzleKind, Stop, StopKind};

use crate::console::Console;
use crate::exit::{Failure, Status};
use crate::input::Cases;
use crate::options::seed_or_fresh;
use crate::reading::puzzle_parser;

#[derive(clap::Args)]
pub struct Args {
    /// The puzzle to make cases of
    #[arg(value_parser = puzzle_parser())]
    puzzle: PuzzleKind,
    /// The property of every case [default: random, or unique with --from]
    #[arg(long, value_parser = kind_parser())]
    kind: Option<CaseKind>,
    /// How many cases to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    cases: u64,
    /// Rows and columns, such as 6x6 [default: any within the judge's limits]
    #[arg(long, value_name = "RxC", value_parser = parse_size)]
    size: Option<(usize, usize)>,
    /// Fix a maze's number of steps
    #[arg(long, value_name = "T")]
    steps: Option<usize>,
    /// Fix the number of rooks
    #[arg(long)]
    k: Option<usize>,
    /// Make this maze unique by adding walls only; a judge file of one case, or just its rows
    #[arg(long, value_name = "MAP")]
    from: Option<PathBuf>,
    /// Makes the file repeatable [default: from the system, and reported]
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    let Args { puzzle, size, steps, k, .. } = *args;
    let map = args.from.as_deref().map(|path| read_map(path, console)).transpose()?;
    let kind = args.kind.unwrap_or(if map.is_some() { CaseKind::Unique } else { CaseKind::Random });
    let request = Request { puzzle, kind, size, steps, k, map };
    let seed = seed_or_fresh(args.seed, console)?;
    let stopped = |stop| failure_of(&stop, console);
    let mut generator = Generator::new(request, seed, &budget(console)).map_err(stopped)?;
    for _ in 0..args.cases {
        console.print_long(generator.next_case().map_err(stopped)?)?;
    }
    console.print_line(puzzle.terminator())
}

/// No limits, but Ctrl-C is heard.
pub fn budget(console: &Console) -> Budget {
    with_observer(Budget::new(), console.observer(false))
}

/// Ends a verb that cannot go on after a stop.
pub fn failure_of(stop: &Stop, console: &Console) -> Failure {
    match stop.kind() {
        StopKind::Cancelled => return Failure::Halted,
        StopKind::Bug => console.raise(Status::Bug),
        _ => {}
    }
    Failure::Refused(stop.to_string())
}

fn read_map(path: &Path, console: &Console) -> Result<Maze, Failure> {
    let mut cases = Cases::open(path, LoadOptions::new().puzzle(PuzzleKind::Maze), console)?;
    match (cases.read()?, cases.read()?) {
        (Some(Case::Maze(maze)), None) => Ok(maze),
        _ => Err(Failure::Refused(format!("{} must hold exactly one maze", cases.label))),
    }
}

fn kind_parser() -> impl TypedValueParser<Value = CaseKind> {
    let help = |kind| match kind {
        CaseKind::Random => "Some with a solution and some without",
        CaseKind::Yes => "With a solution",
        CaseKind::No => "Without one, yet passing the cheap checks",
        CaseKind::Hard => "Slow for a search without pruning",
        CaseKind::Unique => "With exactly one solution",
    };
    PossibleValuesParser::new(
        CaseKind::ALL.map(|kind| PossibleValue::new(kind.name()).help(help(kind))),
    )
    .try_map(|name| CaseKind::from_name(&name).ok_or("no such kind"))
}

/// `RxC`, or one number for a square.
fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let size = rows.trim().parse().ok().zip(columns.trim().parse().ok());
    size.ok_or("expected rows and columns, such as 6x6")
}
