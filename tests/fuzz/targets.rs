//! What must hold of each reader for any bytes at all. The targets in `.fuzz` call these.

use std::io::{self, Read};
use std::time::Duration;

use gridwit::unstable::asking::{Question, Tally, puzzle_of};
use gridwit::unstable::contest::validate;
use gridwit::unstable::links::{read_link, write_link};
use gridwit::unstable::pictures::svg_of;
use gridwit::unstable::report::Claims;
use gridwit::unstable::shares::Merger;
use gridwit::{
    Budget, Case, Cell, Form, GiftRule, LoadOptions, Loader, NamedLines, Place, ReadError, Reader,
    Stop, StopKind,
};
use serde_json::Value;
use sha2::{Digest, Sha256};

/// Larger cases are read but not solved, to keep the fuzzer on the readers.
const MOST_CELLS_SOLVED: usize = 36;

/// However the input is cut into reads, it gives the same cases, and they print as themselves.
pub fn puzzles(bytes: &[u8]) {
    let results: Vec<_> = Reader::new(bytes).collect();
    assert_eq!(results, Reader::new(Trickle(bytes)).collect::<Vec<_>>());
    for result in &results {
        match result {
            Ok(case) => assert_prints_as_itself(case),
            Err(error) => assert_fit_to_show(error),
        }
    }
    results.iter().flatten().take(1).for_each(assert_answers_agree);

    let mut is_valid = true;
    validate(bytes, None, &mut |breach| {
        assert_fit_to_show(&breach);
        is_valid = false;
    });
    assert!(!is_valid || results.iter().all(Result::is_ok), "valid, yet it cannot be read");
}

/// A board in the given form, or in any. The first byte chooses the options.
pub fn board(form: Option<Form>, bytes: &[u8]) {
    let Some((&choices, bytes)) = bytes.split_first() else { return };
    let settings: [fn(LoadOptions) -> LoadOptions; 7] = [
        |options| options.pattern(true),
        |options| options.blocked("x"),
        |options| options.open(" "),
        |options| options.start(Place::Cell(Cell::new(0, 0))).door(Place::Cell(Cell::new(1, 1))),
        |options| options.turn(true),
        |options| options.names(NamedLines::Both),
        |options| options.gift_rule(GiftRule::OneChain),
    ];
    // The letter `@` chooses none, so that a seed can be a text file.
    let chosen = settings.iter().enumerate().filter(|(bit, _)| (choices ^ b'@') >> bit & 1 == 1);
    let options = form.into_iter().fold(LoadOptions::new(), LoadOptions::form);
    let options = chosen.fold(options, |options, (_, set)| set(options));

    let mut loader = Loader::new(bytes, options.clone());
    let results: Vec<_> = loader.by_ref().collect();
    loader.take_warnings().iter().for_each(|warning| assert_harmless(warning.message()));
    assert_eq!(results, Loader::new(Trickle(bytes), options.clone()).collect::<Vec<_>>());
    for result in &results {
        _ = result.as_ref().inspect_err(|error| assert_fit_to_show(error));
    }
    results.iter().flatten().take(1).for_each(assert_answers_agree);
    // A judge file keeps its meaning.
    if let (true, Ok(cases)) =
        (options == LoadOptions::new(), Reader::new(bytes).collect::<Result<Vec<_>, _>>())
    {
        assert!(cases.is_empty() || results.into_iter().eq(cases.into_iter().map(Ok)));
    }
}

/// The first line is a link, and the rest are claims. Only a solvable case has a valid claim.
pub fn solutions(bytes: &[u8]) {
    let (link, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap_or(0));
    let case = read_link(&String::from_utf8_lossy(link))
        .unwrap_or_else(|_| read_link("v1-maze-2x2-2-So-oD").unwrap());
    // Such a path is checked against its own length, and not against T.
    let may_ignore_steps = rest.windows(6).any(|word| word == b"proved") || rest.contains(&b'\\');
    let mut claims = Claims::new(rest);
    while let Ok(Some(claim)) = claims.read().inspect_err(assert_fit_to_show) {
        match claim.check(&case).inspect_err(assert_fit_to_show) {
            Ok(Some(Ok(()))) if !may_ignore_steps => {
                assert_ne!(settled(puzzle_of(&case).any_is_solvable(&budget())), Some(false));
            }
            Ok(Some(Err(reason))) => assert_harmless(reason.message()),
            _ => {}
        }
    }
}

/// Shares merge or are refused, in any order alike. A fuzzer cannot guess a checksum, so the lines
/// are also tried with theirs made right.
pub fn shares(bytes: &[u8]) {
    let merge = |text: &[u8]| {
        let mut merger = Merger::default();
        merger.read("shares", text);
        let problems_shown = |problems: &Vec<String>| {
            assert!(!problems.is_empty());
            problems.iter().for_each(|problem| assert_harmless(problem));
        };
        let merged = merger.finish().inspect_err(problems_shown).ok()?;
        Some(merged.into_iter().map(|merged| merged.tally).collect::<Vec<_>>())
    };
    merge(bytes);
    let mut lines: Vec<String> = bytes.split(|&byte| byte == b'\n').filter_map(signed).collect();
    let forwards = merge(lines.join("\n").as_bytes());
    lines.reverse();
    assert_eq!(forwards, merge(lines.join("\n").as_bytes()));
}

/// A link that is accepted holds a case like any other.
pub fn links(bytes: &[u8]) {
    match read_link(&String::from_utf8_lossy(bytes)) {
        Ok(case) => {
            assert_eq!(read_link(&write_link(&case).unwrap()).as_ref(), Ok(&case));
            assert!(svg_of(&case, None).trim_end().ends_with("</svg>"));
            assert_answers_agree(&case);
        }
        Err(error) => assert_harmless(&error.to_string()),
    }
}

/// Gives one byte at a time, as a terminal or a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

fn assert_prints_as_itself(case: &Case) {
    let text = format!("{case}{}\n", case.kind().terminator());
    assert_eq!(Reader::new(text.as_bytes()).collect::<Vec<_>>(), [Ok(case.clone())]);
}

fn assert_fit_to_show(error: &ReadError) {
    assert!(error.line() >= 1 && error.column() >= 1);
    assert_harmless(error.message());
    error.excerpt().lines().for_each(assert_harmless);
}

/// Input must not be able to flood or steer the terminal through a message.
fn assert_harmless(message: &str) {
    assert!(message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
}

fn assert_answers_agree(case: &Case) {
    let (puzzle, budget) = (puzzle_of(case), budget());
    let (rows, columns) = puzzle.size();
    if rows * columns > MOST_CELLS_SOLVED {
        return;
    }
    // Weights may cancel, and some cannot be sampled or go with no rule.
    if let Case::Rooks(rooks) = case
        && rooks.has_weights()
    {
        let stop = rooks.total_weight(&budget).err();
        assert!(stop.is_none_or(|stop| stop.kind() != StopKind::Bug));
        return assert_answers_agree(&Case::Rooks(rooks.clone().without_weights()));
    }
    let answers = [
        puzzle.any_is_solvable(&budget),
        puzzle.any_solve(&budget).map(|answer| answer.solution().is_some()),
        puzzle.tally(Question::Count, &budget).map(|tally| tally != Tally::One(0.into())),
        puzzle.stream(None, &budget).advance().map(|first| first.is_some()),
        puzzle.stream(Some(1), &budget).advance().map(|sample| sample.is_some()),
    ];
    let answers: Vec<bool> = answers.into_iter().filter_map(settled).collect();
    assert!(answers.windows(2).all(|pair| pair[0] == pair[1]), "{answers:?} for\n{case}");
}

fn budget() -> Budget {
    Budget::new().threads(1).time_limit(Duration::from_millis(20))
}

fn settled(answer: Result<bool, Stop>) -> Option<bool> {
    answer.inspect_err(|stop| assert_eq!(stop.kind(), StopKind::TimeLimit, "{stop}")).ok()
}

/// The share on this line with the checksum of version 1.
pub fn signed(line: &[u8]) -> Option<String> {
    let mut share: serde_json::Map<String, Value> = serde_json::from_slice(line).ok()?;
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let terms = share.get("terms")?.as_object()?.iter();
    let mut terms: Vec<(u32, String)> =
        terms.map(|(size, term)| Some((size.parse().ok()?, text(term)))).collect::<Option<_>>()?;
    terms.sort();

    let mut hasher = Sha256::new();
    for field in ["puzzle", "question", "part", "parts", "input", "plan", "modulus", "divisor"] {
        hasher.update(share.get(field).map(text).unwrap_or_default() + "\0");
    }
    terms.iter().for_each(|(size, term)| hasher.update(format!("{size}:{term} ")));
    hasher.update("\0");
    let checksum = hasher.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect();
    share.insert("checksum".to_owned(), Value::String(checksum));
    Some(Value::Object(share).to_string())
}
