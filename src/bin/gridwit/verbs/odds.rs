//! `odds`: for each cell, the share of the solutions that use it.

use gridwit::unstable::control::with_free_choice;
use gridwit::unstable::pictures::{Picture, Screen, SvgSheet, odds_heading};
use gridwit::unstable::report::{OddsTable, Record, Topic};
use gridwit::{PuzzleKind, Reason, Stop, StopKind};

use crate::console::Console;
use crate::estimating::{Estimating, Estimator};
use crate::exit::Failure;
use crate::options::{Solving, only_for};
use crate::output::{Output, PictureFormat};
use crate::screen;
use crate::session::{Job, for_each_case};
use crate::sheet::print_sheet;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    estimating: Estimating,
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    format: PictureFormat,
    #[command(flatten)]
    solving: Solving,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    let estimator = args.estimating.start(console)?;
    let topic = if estimator.is_some() { Topic::EstimatedOdds } else { Topic::Odds };
    let Some(output) = args.format.output(topic) else {
        return print_sheet(args.format, &args.solving, console, |sheet, job| {
            Finding::seek(estimator, job).map(|finding| finding.add_to(sheet, job))
        });
    };
    let screen = screen::detect();
    for_each_case(&args.solving, output, console, |job| match Finding::seek(estimator, job)? {
        finding if output == Output::Text => finding.show(job, screen),
        Finding::Odds(odds) => job.record(Record::odds(&*odds)),
        Finding::Refuted(odds, reason) => job.record(Record::odds(&*odds).because(reason.as_ref())),
        Finding::Unknown(stop) => job.record(Record::answer(None).because(stop.reason())),
    })
}

enum Finding {
    Odds(Box<dyn OddsTable>),
    /// The odds of a case without a solution, and why it has none unless a limit came first.
    Refuted(Box<dyn OddsTable>, Option<Reason>),
    Unknown(Stop),
}

impl Finding {
    /// Reports any limit that it meets.
    fn seek(estimator: Option<Estimator>, job: &Job<'_>) -> Result<Finding, Failure> {
        if job.puzzle.kind() == PuzzleKind::Jigsaw {
            return Err(only_for("odds", "mazes and rooks boards", job.case));
        }
        let odds: Result<Box<dyn OddsTable>, Stop> = match estimator {
            Some(estimator) => estimator.odds(job)?.map(|odds| Box::new(odds) as _),
            None => job.puzzle.any_odds(job.budget).map(|odds| Box::new(odds) as _),
        };
        let finding = odds.and_then(|odds| match odds.is_solvable() {
            true => Ok(Finding::Odds(odds)),
            false => Ok(Finding::Refuted(odds, why_not(job)?)),
        });
        finding.or_else(|stop| job.report_stop(&stop).map(|()| Finding::Unknown(stop)))
    }

    /// `NO: reason` or `UNKNOWN`, where there are no odds.
    fn verdict(&self) -> Option<String> {
        match self {
            Finding::Odds(_) => None,
            Finding::Refuted(_, Some(reason)) => Some(format!("NO: {reason}")),
            Finding::Refuted(_, None) => Some("NO".to_owned()),
            Finding::Unknown(_) => Some("UNKNOWN".to_owned()),
        }
    }

    fn heading(&self, job: &Job<'_>) -> String {
        let Finding::Odds(odds) = self else { return "Odds".to_owned() };
        odds_heading(job.case, &**odds)
    }

    fn picture<'a>(&'a self, job: &Job<'a>) -> Option<Picture<'a>> {
        match self {
            Finding::Odds(odds) => Some(Picture::odds(job.case, &**odds)),
            Finding::Refuted(_, reason) => Some(Picture::refuted(job.case, reason.as_ref()?)),
            Finding::Unknown(_) => None,
        }
    }

    fn show(&self, job: &Job<'_>, screen: Screen) -> Result<(), Failure> {
        let gap = if job.earlier > 0 { "\n" } else { "" };
        let line = self.verdict().unwrap_or_else(|| self.heading(job) + ":");
        job.console.print_line(format_args!("{gap}{line}"))?;
        self.picture(job).map_or(Ok(()), |picture| screen::show(&picture, screen, job.console))
    }

    fn add_to(&self, sheet: &mut SvgSheet, job: &Job<'_>) {
        let picture = self.picture(job).unwrap_or_else(|| Picture::blank(job.case));
        sheet.add(&picture, &self.heading(job), &self.verdict().unwrap_or_default());
    }
}

fn why_not(job: &Job<'_>) -> Result<Option<Reason>, Stop> {
    match job.puzzle.any_solve(&with_free_choice(job.budget)) {
        Ok(answer) => Ok(Some(answer.reason().expect("a count of 0 means NO").clone())),
        Err(stop) if matches!(stop.kind(), StopKind::TimeLimit | StopKind::MemoryLimit) => Ok(None),
        Err(stop) => Err(stop),
    }
}
