//! `--estimate`, which `count` and `odds` share.

use gridwit::{Case, Estimate, OddsEstimate, Stop};

use crate::console::Console;
use crate::exit::Failure;
use crate::options::{only_for, seed_or_fresh};
use crate::session::Job;

#[derive(clap::Args)]
pub struct Estimating {
    /// Estimate from exactly uniform draws, with an interval of 99% confidence, unless the exact
    /// answer is quicker
    #[arg(long)]
    estimate: bool,
    /// Half the width of the interval: a share of a count, or an absolute amount of odds
    #[arg(long, value_name = "SHARE", default_value_t = 0.01, requires = "estimate", value_parser = parse_precision)]
    precision: f64,
    /// Makes the estimate repeatable [default: from the system, and reported]
    #[arg(long, requires = "estimate")]
    seed: Option<u64>,
}

impl Estimating {
    /// `None` if no estimate is asked for.
    pub fn start(&self, console: &Console) -> Result<Option<Estimator>, Failure> {
        let start = || {
            Ok(Estimator { precision: self.precision, seed: seed_or_fresh(self.seed, console)? })
        };
        self.estimate.then(start).transpose()
    }
}

#[derive(Clone, Copy)]
pub struct Estimator {
    precision: f64,
    seed: u64,
}

impl Estimator {
    pub fn count(self, job: &Job<'_>) -> Result<Result<Estimate, Stop>, Failure> {
        let seed = job.own_seed(self.seed);
        match job.case {
            Case::Maze(maze) => Ok(maze.estimate_count(self.precision, seed, job.budget)),
            Case::Rooks(rooks) => Ok(rooks.estimate_count(self.precision, seed, job.budget)),
            _ => Err(refusal(job)),
        }
    }

    pub fn odds(self, job: &Job<'_>) -> Result<Result<OddsEstimate, Stop>, Failure> {
        let seed = job.own_seed(self.seed);
        match job.case {
            Case::Maze(maze) => Ok(maze.estimate_odds(self.precision, seed, job.budget)),
            Case::Rooks(rooks) => Ok(rooks.estimate_odds(self.precision, seed, job.budget)),
            _ => Err(refusal(job)),
        }
    }
}

fn refusal(job: &Job<'_>) -> Failure {
    only_for("--estimate", "mazes and rooks boards", job.case)
}

fn parse_precision(text: &str) -> Result<f64, &'static str> {
    let precision = text.parse().ok().filter(|&precision| 0.0 < precision && precision < 1.0);
    precision.ok_or("expected a number above 0 and below 1, such as 0.01")
}
