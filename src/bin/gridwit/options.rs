//! Options that several verbs share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use gridwit::unstable::control::{with_method, with_observer};
use gridwit::{Budget, Case};

use crate::console::Console;
use crate::exit::Failure;
use crate::reading::Reading;

/// Everything that the solving verbs take but `--format`, whose values differ.
#[derive(Args)]
pub struct Solving {
    /// Judge files or boards; standard input where there is none, or for `-`
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub limits: Limits,
    /// Whether the verb is `judge`.
    #[arg(skip)]
    pub is_judging: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    /// One object a line
    Json,
}

pub fn only_for(option: &str, puzzles: &str, case: &Case) -> Failure {
    Failure::Refused(format!(
        "{option} is for {puzzles} only, but the input is a {} file",
        case.kind()
    ))
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Give up on a case after this long [default: never]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Memory for tables, such as 500M or 4G [default: three quarters of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    memory_limit: Option<u64>,
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    threads: Option<u32>,
    /// Tell on standard error what was reduced, which method ran and why
    #[arg(long)]
    pub explain: bool,
    /// Force a method, for tests and comparisons (unstable: names may change)
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
}

impl Limits {
    pub fn budget(&self, console: &Console) -> Budget {
        let mut budget = Budget::new().threads(self.threads.unwrap_or(0) as usize);
        if let Some(limit) = self.time_limit {
            budget = budget.time_limit(limit);
        }
        if let Some(bytes) = self.memory_limit {
            budget = budget.memory_limit(bytes);
        }
        if let Some(method) = &self.method {
            budget = with_method(budget, method);
        }
        with_observer(budget, console.observer(self.explain))
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 10 or 0.5")
}

fn parse_bytes(text: &str) -> Result<u64, &'static str> {
    gridwit::unstable::control::parse_bytes(text).ok_or("expected a size such as 500M or 4G")
}

/// The given seed, or one from the system, which is reported so that the run can be repeated.
pub fn seed_or_fresh(seed: Option<u64>, console: &Console) -> Result<u64, Failure> {
    if let Some(seed) = seed {
        return Ok(seed);
    }
    let fresh = getrandom::u64().map_err(|error| {
        Failure::Refused(format!("the system gave no seed ({error}); pass --seed"))
    })?;
    console.say(format_args!("note: the seed is {fresh}; --seed {fresh} repeats this run"));
    Ok(fresh)
}
