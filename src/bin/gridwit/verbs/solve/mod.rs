//! `solve`: a solution drawn on its board, or the reason why there is none.

mod finding;
pub mod screen;

use clap::ValueEnum;
use gridwit::unstable::pictures::{Picture, Sheet, question_of};

use crate::console::Console;
use crate::exit::Failure;
use crate::options::{Format, Solving};
use crate::session::{Job, for_each_case};
use finding::{Finding, Goal};

#[derive(clap::Args)]
pub struct Args {
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    format: Form,
    /// With --format svg: leave the answers out, to make a worksheet
    #[arg(long)]
    blank: bool,
    /// In a maze, find the longest path and ignore T
    #[arg(long, group = "goal")]
    longest: bool,
    /// In a maze, find the shortest path and ignore T
    #[arg(long, group = "goal")]
    shortest: bool,
    /// If a jigsaw cannot be assembled, replace as few pieces as possible
    #[arg(long, group = "goal")]
    repair: bool,
    #[command(flatten)]
    solving: Solving,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Form {
    #[default]
    Text,
    /// One object a line
    Json,
    /// One sheet of pictures for all the cases
    Svg,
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
    match args.format {
        Form::Svg => print_sheet(args, console),
        _ if args.blank => Err(Failure::Refused("--blank needs --format svg".to_owned())),
        Form::Json => for_each_case(&args.solving, Format::Json, console, |job| {
            let finding = Finding::seek(args.goal(), job)?;
            job.record(finding.record(job))
        }),
        Form::Text => {
            let screen = screen::detect();
            for_each_case(&args.solving, Format::Text, console, |job| {
                let finding = Finding::seek(args.goal(), job)?;
                let gap = if job.earlier > 0 { "\n" } else { "" };
                console.print_line(format_args!("{gap}{}", finding.words()))?;
                let draw = |picture: Picture<'_>| screen::show(&picture, screen, console);
                finding.picture(job.case).map_or(Ok(()), draw)
            })
        }
    }
}

fn print_sheet(args: &Args, console: &Console) -> Result<(), Failure> {
    let mut sheet = Sheet::default();
    let mut is_empty = true;
    let outcome = for_each_case(&args.solving, Format::Text, console, |job| {
        add_case(&mut sheet, args, job)?;
        is_empty = false;
        Ok(())
    });
    // As in the other formats, the cases before a bad one are printed.
    if outcome.is_ok() || !is_empty {
        console.print(sheet.to_svg())?;
    }
    outcome
}

fn add_case(sheet: &mut Sheet, args: &Args, job: &Job<'_>) -> Result<(), Failure> {
    let goal = args.goal();
    goal.check_puzzle(job.case)?;
    let heading = match goal {
        Goal::Longest => "Which path from S to D is longest?".to_owned(),
        Goal::Shortest => "Which path from S to D is shortest?".to_owned(),
        Goal::Solution | Goal::Repair => question_of(job.case),
    };
    let blank = Picture::blank(job.case);
    if !blank.fits_svg() {
        job.remark("warning", "the board is too large for SVG, so its picture is left out");
    }
    if args.blank {
        sheet.add(&blank, &heading, "");
    } else {
        let finding = Finding::seek(goal, job)?;
        sheet.add(&finding.picture(job.case).unwrap_or(blank), &heading, &finding.words());
    }
    Ok(())
}
