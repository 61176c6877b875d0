//! A problem package: statement, tests, input validator and submissions.

mod objections;
mod sources;
mod statement;
mod suite;

pub use objections::package_objections;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::{Spacing, file};
use crate::{Budget, PuzzleKind, Stop};

/// In seconds. The slow submissions miss it many times over.
const TIME_LIMIT: &str = "1.0";
const COMPARISON: &str = "case_sensitive";

/// How a package's folder is arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackageLayout {
    /// The legacy version of the Kattis problem package format.
    Kattis,
    /// Version 2025-09 of that format.
    Kattis2025,
    /// The legacy version, but with the tests as `test/NAME.in` and `.out`, for online-judge-tools.
    Oj,
}

/// The files of a package, in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Package {
    /// Each path, with `/` between its parts, and its text.
    pub files: Vec<(String, String)>,
}

impl Package {
    /// The seed decides the secret tests and the package's identifier.
    pub fn new(
        puzzle: PuzzleKind,
        layout: PackageLayout,
        seed: u64,
        budget: &Budget,
    ) -> Result<Package, Stop> {
        let sources = sources::of(puzzle);
        let folder =
            if layout == PackageLayout::Kattis2025 { "statement" } else { "problem_statement" };
        let mut files = vec![
            (format!("{folder}/problem.en.tex"), sources.statement.to_owned()),
            ("input_validators/validate.cpp".to_owned(), sources.validator.to_owned()),
        ];
        if layout == PackageLayout::Kattis2025 {
            // BAPCtools fails a package without one.
            let text = sources::answer_validator(puzzle);
            files.push(("answer_validators/validate.cpp".to_owned(), text));
        }
        files.extend(sources.submissions.iter().map(sources::Submission::file));
        let sample = suite::sample(puzzle)?;
        if layout != PackageLayout::Oj {
            let input = file::input(puzzle, &sample, Spacing::Clean);
            let output = file::output(puzzle, &file::answers(&sample, budget)?);
            // DOMjudge imports no LaTeX.
            let text = ("problem.txt", statement::plain_text(sources.statement, &input, &output));
            let all = metadata(puzzle, layout, seed).into_iter().chain([text]);
            files.extend(all.map(|(path, text)| (path.to_owned(), text)));
        }

        let sample = [("1".to_owned(), sample)];
        let secret = suite::secret(puzzle, seed, budget)?;
        for (group, tests) in [("sample", &sample[..]), ("secret", &secret)] {
            for (name, cases) in tests {
                let (stem, extension) = match layout {
                    PackageLayout::Oj => (format!("test/{group}-{name}"), "out"),
                    _ => (format!("data/{group}/{name}"), "ans"),
                };
                let answers = file::answers(cases, budget)?;
                files.push((format!("{stem}.in"), file::input(puzzle, cases, Spacing::Clean)));
                files.push((format!("{stem}.{extension}"), file::output(puzzle, &answers)));
            }
        }
        Ok(Package { files })
    }

    /// Fails unless `folder` is empty or does not exist.
    pub fn check_folder(folder: &Path) -> io::Result<()> {
        // Creating the missing part of `missing/..` would lead back to a folder that was not checked.
        for step_back in folder.ancestors().filter(|part| part.ends_with("..")) {
            fs::metadata(step_back)?;
        }
        // Joined to a dot, an empty path is the current folder here as it is when writing.
        match fs::read_dir(Path::new(".").join(folder)).map(|mut entries| entries.next()) {
            Ok(Some(_)) => {
                Err(io::Error::new(io::ErrorKind::DirectoryNotEmpty, "the folder is not empty"))
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    }

    /// Writes the files into a new or empty folder, and replaces nothing.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        Package::check_folder(folder)?;
        for (name, text) in &self.files {
            let path = folder.join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            File::create_new(path)?.write_all(text.as_bytes())?;
        }
        Ok(())
    }
}

fn metadata(puzzle: PuzzleKind, layout: PackageLayout, seed: u64) -> Vec<(&'static str, String)> {
    let common = format!(
        "name: {}\nuuid: {}\nlicense: permission\nrights_owner: The gridwit authors\n",
        sources::of(puzzle).title,
        uuid(puzzle, seed)
    );
    if layout == PackageLayout::Kattis {
        // This version has no field for the time limit.
        return vec![
            ("problem.yaml", format!("{common}validator_flags: {COMPARISON}\n")),
            ("domjudge-problem.ini", format!("timelimit = {TIME_LIMIT}\n")),
        ];
    }
    let problem =
        format!("problem_format_version: 2025-09\n{common}limits:\n  time_limit: {TIME_LIMIT}\n");
    let group = format!("output_validator_args: [{COMPARISON}]\n");
    vec![
        ("problem.yaml", problem),
        ("data/sample/test_group.yaml", group.clone()),
        ("data/secret/test_group.yaml", group),
    ]
}

/// In the form of version 4. It is a digest, so that it does not give away a well-chosen seed.
fn uuid(puzzle: PuzzleKind, seed: u64) -> String {
    let mut bytes: [u8; 16] =
        Sha256::digest(format!("gridwit {puzzle} {seed}"))[..16].try_into().unwrap_or_default();
    bytes[6] = bytes[6] & 0x0f | 0x40;
    bytes[8] = bytes[8] & 0x3f | 0x80;
    let hex = format!("{:032x}", u128::from_be_bytes(bytes));
    [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-")
}
