//! `solve`: a solution drawn on its board, or the reason why there is none.

mod finding;
mod sizes;

use gridwit::unstable::pictures::{Picture, SvgSheet, question_of};
use gridwit::unstable::report::Topic;

use crate::console::Console;
use crate::exit::Failure;
use crate::options::Solving;
use crate::output::{Output, PictureFormat};
use crate::screen;
use crate::session::{Job, for_each_case};
use crate::sheet::print_sheet;
use finding::{Finding, Goal};

#[derive(clap::Args)]
pub struct Args {
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    format: PictureFormat,
    /// With --format svg or html: leave the answers out, to make a worksheet
    #[arg(long)]
    blank: bool,
    /// In a maze, find the longest path and ignore T
    #[arg(long, group = "goal")]
    longest: bool,
    /// In a maze, find the shortest path and ignore T
    #[arg(long, group = "goal")]
    shortest: bool,
    /// Print every T or k that has a solution
    #[arg(long, group = "goal", conflicts_with = "blank")]
    all: bool,
    /// If a jigsaw cannot be assembled, replace as few pieces as possible
    #[arg(long, group = "goal")]
    repair: bool,
    #[command(flatten)]
    solving: Solving,
}

impl Args {
    fn goal(&self) -> Goal {
        match self {
            Args { longest: true, .. } => Goal::Longest,
            Args { shortest: true, .. } => Goal::Shortest,
            Args { repair: true, .. } => Goal::Repair,
            _ => Goal::Solution,
        }
    }
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    if args.all {
        return sizes::run(args.format, &args.solving, console);
    }
    let topic = if args.repair { Topic::Repairs } else { Topic::Solutions };
    match args.format.output(topic) {
        None => print_sheet(args.format, &args.solving, console, |sheet, job| {
            add_case(sheet, args, job)
        }),
        _ if args.blank => Err(Failure::Refused("--blank needs --format svg or html".to_owned())),
        Some(Output::Text) => {
            let screen = screen::detect();
            for_each_case(&args.solving, Output::Text, console, |job| {
                let finding = Finding::seek(args.goal(), job)?;
                let gap = if job.earlier > 0 { "\n" } else { "" };
                console.print_line(format_args!("{gap}{}", finding.words(job.case)))?;
                let draw = |picture: Picture<'_>| screen::show(&picture, screen, console);
                finding.picture(job.case).map_or(Ok(()), draw)
            })
        }
        Some(output) => for_each_case(&args.solving, output, console, |job| {
            let finding = Finding::seek(args.goal(), job)?;
            job.record(finding.record(job))
        }),
    }
}

fn add_case(sheet: &mut SvgSheet, args: &Args, job: &Job<'_>) -> Result<(), Failure> {
    let goal = args.goal();
    goal.check_puzzle(job.case)?;
    let heading = match goal {
        Goal::Longest => "Which path from S to D is longest?".to_owned(),
        Goal::Shortest => "Which path from S to D is shortest?".to_owned(),
        Goal::Solution | Goal::Repair => question_of(job.case),
    };
    let blank = Picture::blank(job.case);
    if args.blank {
        sheet.add(&blank, &heading, "");
    } else {
        let finding = Finding::seek(goal, job)?;
        sheet.add(&finding.picture(job.case).unwrap_or(blank), &heading, &finding.words(job.case));
    }
    Ok(())
}
