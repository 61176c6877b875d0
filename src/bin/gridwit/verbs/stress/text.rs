//! The report of a stress test, for a person.

use gridwit::unstable::asking::puzzle_of;
use gridwit::unstable::contest::{Counterexample, Report, Spacing, Verdict};
use gridwit::unstable::pictures::Picture;
use gridwit::{Answer, Case};

use crate::console::Console;
use crate::exit::Failure;
use crate::screen;
use crate::verbs::generate::{budget, failure_of};

/// Enough for two of the largest cases.
pub const MOST_INPUT_LINES: usize = 80;
const MOST_OUTPUT_LINES: usize = 20;
const LONGEST_LINE: usize = 200;
const PROSE_WIDTH: usize = 80;

/// The first line is the verdict.
pub fn print(report: &Report, console: &Console) -> Result<(), Failure> {
    let Report { cases_passed, runs, notes, findings } = report;
    let passed = format!("{cases_passed} cases of clean input, in {runs} runs");
    if report.verdict() == Verdict::Passed {
        console.print_line(format_args!("PASSED: {passed}"))?;
        console.print_line("It also copes with trailing spaces and CRLF in the input.")?;
    }
    for (index, finding) in findings.iter().enumerate() {
        let (also, fault) = (if index == 0 { "" } else { "\nALSO " }, finding.fault);
        console.print_line(match finding.spacing {
            Spacing::Clean => format!("{also}FAILED: {fault}"),
            Spacing::TrailingSpaces => {
                format!("{also}FRAGILE: {fault} on input with trailing spaces")
            }
            Spacing::Crlf => format!("{also}FRAGILE: {fault} on input with CRLF line ends"),
        })?;
        if report.verdict() == Verdict::Fragile {
            print_prose(&format!("Some judges' files have them. It passed {passed}."), console)?;
        }
        finding.remark.iter().try_for_each(|remark| print_prose(remark, console))?;
        print_finding(finding, console)?;
        if let Some(cause) = &finding.cause {
            console.print_line("")?;
            print_prose(&cause.advice, console)?;
        }
    }
    notes.iter().try_for_each(|note| print_prose(note, console))
}

fn print_finding(finding: &Counterexample, console: &Console) -> Result<(), Failure> {
    let (first, number) = (finding.cases.first(), finding.cases.len());
    let repeated =
        first.filter(|&first| number > 2 && finding.cases.iter().all(|case| case == first));
    if let Some(case) = repeated {
        let title = format!("Input (this case {number} times)");
        print_section(&title, case.to_string().trim_end(), MOST_INPUT_LINES, console)?;
        let each = finding.expected.lines().next().unwrap_or_default();
        print_section("Expected, each time", each, MOST_OUTPUT_LINES, console)?;
    } else {
        print_section("Input", &finding.input, MOST_INPUT_LINES, console)?;
        print_section("Expected", &finding.expected, MOST_OUTPUT_LINES, console)?;
    }
    print_section("Got", &finding.output.replace("\r\n", "\n"), MOST_OUTPUT_LINES, console)?;
    if !finding.errors.is_empty() {
        let errors = finding.errors.replace("\r\n", "\n").replace('\t', "    ");
        print_section("Standard error", &errors, MOST_OUTPUT_LINES, console)?;
    }
    let culprit = finding.culprit.and_then(|index| Some((index, finding.cases.get(index)?)));
    let Some((index, case)) = culprit else { return Ok(()) };
    let is_only = number == 1 || repeated.is_some();
    print_answer(
        &if is_only { "This case".to_owned() } else { format!("Case {}", index + 1) },
        case,
        console,
    )
}

fn print_answer(which: &str, case: &Case, console: &Console) -> Result<(), Failure> {
    let answer = puzzle_of(case).any_solve(&budget(console));
    console.print_line("")?;
    match &answer.map_err(|stop| failure_of(&stop, console))? {
        Answer::Yes(solution) => {
            console.print_line(format_args!("{which} has this solution:"))?;
            screen::show(&Picture::solved(case, solution), screen::detect(), console)
        }
        answer => answer.reason().into_iter().try_for_each(|reason| {
            print_prose(&format!("{which} has no solution: {reason}."), console)?;
            screen::show(&Picture::refuted(case, reason), screen::detect(), console)
        }),
    }
}

/// The start of `text`, indented, with nothing invisible and nothing that could steer a terminal.
fn print_section(
    title: &str,
    text: &str,
    most_lines: usize,
    console: &Console,
) -> Result<(), Failure> {
    console
        .print_line(format_args!("\n{title}:{}", if text.is_empty() { " nothing" } else { "" }))?;
    let mut lines = text.split_terminator('\n');
    for line in lines.by_ref().take(most_lines) {
        let (words, spaces) = line.split_at(line.trim_end_matches(' ').len());
        let visible = |mark: char| match mark {
            '"' | '\'' | '\\' => mark.to_string(),
            _ => mark.escape_debug().to_string(),
        };
        let mut marks = words.chars().map(visible).chain(spaces.chars().map(|_| "·".to_owned()));
        let shown: String = marks.by_ref().take(LONGEST_LINE).collect();
        let rest = if marks.next().is_some() { "[...]" } else { "" };
        console.print_line(format!("    {shown}{rest}").trim_end())?;
    }
    lines.next().map_or(Ok(()), |_| console.print_line("    [...]"))
}

fn print_prose(text: &str, console: &Console) -> Result<(), Failure> {
    let mut line = String::new();
    for word in text.split(' ') {
        if !line.is_empty() && line.len() + word.len() > PROSE_WIDTH {
            console.print_line(std::mem::take(&mut line).trim_end())?;
        }
        line.extend([word, " "]);
    }
    console.print_line(line.trim_end())
}
