//! `package`: a problem package for a contest system.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::ValueEnum;
use gridwit::PuzzleKind;
use gridwit::unstable::contest::{Package, PackageLayout};

use super::generate::{budget, failure_of};
use crate::console::Console;
use crate::exit::Failure;
use crate::input::shown;
use crate::options::seed_or_fresh;
use crate::reading::puzzle_parser;

#[derive(clap::Args)]
pub struct Args {
    /// The puzzle to set
    #[arg(value_parser = puzzle_parser())]
    puzzle: PuzzleKind,
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// How the folder is arranged
    #[arg(long, value_enum, default_value_t)]
    layout: Layout,
    /// Decides the secret tests [default: from the system, and reported]
    #[arg(long)]
    seed: Option<u64>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Layout {
    /// The legacy problem package format, for Kattis and DOMjudge
    #[default]
    Kattis,
    /// Version 2025-09 of that format, for BAPCtools
    #[value(name = "2025-09")]
    Kattis2025,
    /// Tests as test/NAME.in and .out, for online-judge-tools
    Oj,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    let folder = shown(&args.folder);
    let cannot_write = |error| Failure::io("write a package into", &folder, &error);
    Package::check_folder(&args.folder).map_err(cannot_write)?;
    let layout = match args.layout {
        Layout::Kattis => PackageLayout::Kattis,
        Layout::Kattis2025 => PackageLayout::Kattis2025,
        Layout::Oj => PackageLayout::Oj,
    };
    let seed = seed_or_fresh(args.seed, console)?;
    let package = Package::new(args.puzzle, layout, seed, &budget(console))
        .map_err(|stop| failure_of(&stop, console))?;
    package.write(&args.folder).map_err(cannot_write)?;
    if layout != PackageLayout::Oj && !args.folder.file_name().is_none_or(is_short_name) {
        console
            .say("warning: Kattis takes only lower-case letters and digits in the folder's name");
    }
    console.print_line(format_args!("wrote {} files into {folder}", package.files.len()))
}

fn is_short_name(name: &OsStr) -> bool {
    name.as_encoded_bytes().iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}
