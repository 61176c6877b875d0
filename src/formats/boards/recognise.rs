//! Tells a file's form from its name and its first lines.

use rustc_hash::FxHashSet;

use super::header::{Header, terminated_puzzle};
use super::input::Input;
use super::number::{Number, truth};
use super::records::{SAMPLE, Separator};
use super::titles::{is_prose, skip_titles};
use super::{grid, heap, map, mtx, people, table};
use crate::formats::text::{MOST_TITLE_LINES, plain, trimmed};
use crate::{Form, PuzzleKind};

/// The form that the input most resembles. It is never `Pairs`, which look like too much else.
pub(super) fn form(input: &Input<'_>) -> Form {
    let extension = input.options.extension.as_deref();
    if mtx::banner(input).is_some() || extension == Some("mtx") {
        Form::MatrixMarket
    } else if map::header(input).is_some() {
        Form::Map
    } else if extension == Some("json") || is_json(input) {
        Form::Json
    } else if people::is_list(input) {
        Form::People
    } else if is_judge_file(input) {
        Form::Judge
    } else if !is_heap(input) && is_table(input) {
        Form::Table
    } else {
        Form::Grid
    }
}

fn is_json(input: &Input<'_>) -> bool {
    let mut lines = input.filled_lines().take(MOST_TITLE_LINES).map(trimmed);
    let opening = lines.find(|line| line.starts_with(['[', '{']) || !is_prose(input, line, None));
    let rest =
        opening.and_then(|line| input.text[input.offset_of(line)..].strip_prefix(['[', '{']));
    rest.is_some_and(|rest| rest.trim_start().starts_with(['[', '{', '"', '\'', ']']))
}

/// Whether a header is followed by what only a judge's file has, however damaged it is.
fn is_judge_file(input: &Input<'_>) -> bool {
    let mut lines = skip_titles(input, false);
    let Some(first) = lines.next() else { return true };
    let is_number =
        |word: &str| word.len() <= 30 && matches!(Number::parse(word), Some(Number::Whole(_)));
    let has_header = first
        .split(|c| plain(c) == ' ')
        .filter(|word| !word.is_empty())
        .take(2)
        .filter(|word| is_number(word))
        .count()
        == 2;
    let is_numbers = |line: &str| heap::words(line).all(|word| Number::parse(word).is_some());
    let is_followed_by_numbers =
        lines.clone().take(1).any(|line| is_numbers(line) && terminated_puzzle(line).is_none());
    if input.options.changes_symbols() || !has_header || is_followed_by_numbers {
        return false;
    }
    let body = lines.clone().take_while(|line| terminated_puzzle(line).is_none());
    let mut symbols = [false; 128];
    let mut note =
        |c: char| symbols[if c.is_ascii() { c.to_ascii_uppercase() as usize } else { 0 }] = true;
    // Headers are words of digits, and a case may share its line with one.
    let words = [first]
        .into_iter()
        .chain(body)
        .flat_map(|line| line.split("//").take(1))
        .flat_map(heap::words);
    words
        .filter(|word| !is_number(word))
        .flat_map(str::chars)
        .map(plain)
        .filter(|&c| c != '…')
        .for_each(&mut note);
    let is_within = |alphabet: &str| {
        (0..128u8).all(|byte| !symbols[usize::from(byte)] || alphabet.contains(char::from(byte)))
    };
    let has_end = symbols[usize::from(b'S')] || symbols[usize::from(b'D')];
    let has_steps = !matches!(Header::parse(first), Some(Header::Pair(..)));
    // A file that was cut off after its header must not pass for a matrix of one row.
    let is_lone_header = Header::parse(first).is_some() && lines.clone().next().is_none();
    let is_all_numbers = is_within("");
    is_lone_header
        || !is_all_numbers
            && (is_within(".#") || is_within("FOI") || is_within(".XSD") && has_end && has_steps)
}

/// Whether the input holds jigsaw pieces, or is meant to.
pub(super) fn is_heap(input: &Input<'_>) -> bool {
    let options = input.options;
    if options.turn || options.puzzle == Some(PuzzleKind::Jigsaw) {
        return true;
    }
    let words: Vec<&str> = skip_titles(input, false).flat_map(heap::words).take(SAMPLE).collect();
    let pieces = words.iter().filter(|word| heap::piece(word).is_some()).count();
    let is_tile = |word: &&str| word.len() == 4 && word.chars().all(char::is_alphabetic);
    let announced = skip_titles(input, false).next().and_then(Header::parse);
    let are_tiles = |places: usize| {
        words.iter().skip(2).take_while(|word| is_tile(word)).count() == places.min(SAMPLE - 2)
    };
    let is_coloured = matches!(announced, Some(Header::Pair(rows, columns @ 2..)) if are_tiles(rows.saturating_mul(columns)));
    !options.changes_symbols()
        && options.puzzle.is_none()
        && (2 * pieces > words.len() || is_coloured)
}

fn is_table(input: &Input<'_>) -> bool {
    let (separator, likeness) = table::separator(input);
    let lines = || input.filled_lines().take(SAMPLE);
    let is_unseparated = |line: &&str| match separator {
        Separator::Byte(byte) => !line.contains(char::from(byte)),
        Separator::Spaces => {
            let is_value =
                |word: &str| word.len() > 1 || word.starts_with(|c: char| c.is_ascii_digit());
            let words: Vec<_> = line
                .split(|c| plain(c) == ' ')
                .filter(|word| !word.is_empty())
                .take(SAMPLE)
                .collect();
            words.len() == 1 || !words.iter().any(|word| is_value(word))
        }
    };
    let rows_of_a_grid =
        lines().filter(is_unseparated).filter(|line| !is_prose(input, line, None)).count();
    // Lines such as `8 8` and `0 0 0` are rows of values too, but those of a grid lie between them.
    let has_header = || {
        let mut lines = skip_titles(input, false);
        let header = lines.next().and_then(|first| grid::header_of(first, lines.clone()));
        header.is_some() && lines.next().is_some_and(|row| is_unseparated(&row))
    };
    match separator {
        Separator::Byte(byte) if input.options.declares(char::from(byte)) => false,
        Separator::Spaces if input.options.declares(' ') => false,
        _ => likeness.rows_of_values.max(likeness.separated) > rows_of_a_grid && !has_header(),
    }
}

/// Whether what a judge would take for a terminator is the first of several rows of numbers.
pub(super) fn starts_like_a_terminator(input: &Input<'_>) -> bool {
    let numbers = |line: &str| {
        heap::words(line)
            .map(Number::parse_with_comma)
            .try_fold(0, |count, number| number.map(|_| count + 1))
    };
    let mut lines = input.filled_lines().skip_while(|line| numbers(line).is_none()).take(SAMPLE);
    let width = lines.next().and_then(numbers);
    lines.map_while(numbers).any(|count| Some(count) == width)
}

/// What to say of an input that could not be read as `form`, if it looks meant as something else.
pub(super) fn mistaken_form(input: &Input<'_>, form: Form) -> Option<&'static str> {
    let mut lines = input.filled_lines().take(SAMPLE).map(trimmed).peekable();
    let first_width = lines.peek()?.chars().count();
    let is_ragged = lines.clone().any(|line| line.chars().count() != first_width);
    let is_name = |line: &str| {
        let is_capitalised =
            line.starts_with(char::is_uppercase) && line.contains(char::is_lowercase);
        (is_capitalised || is_ragged && !line.contains('.'))
            && line.chars().all(|c| c.is_alphabetic() || " .-'’".contains(c))
    };
    let is_row = |line: &str| {
        let mut words = line.split_whitespace().rev();
        words.by_ref().take(2).filter(|word| table::is_value(word, input.options)).count() == 2
            && words.next_back().is_some_and(|word| word.starts_with(char::is_alphabetic))
    };
    if resembles_pairs(input) && !people::has_heading(input) {
        Some(
            "this looks like a list of pairs, which is never guessed; pass --read pairs, or if they are people, put headings such as `name,notes` above them",
        )
    } else if form != Form::Grid {
        None
    } else if lines.clone().all(is_name) && !is_heap(input) {
        Some("this looks like a list of people; put a line `name` above it, or pass --read people")
    } else if lines.clone().count() > 1 && lines.skip(1).all(is_row) {
        Some("this looks like a table whose names hold spaces; separate its cells by commas")
    } else {
        None
    }
}

/// Whether each of several lines holds two or three cells, of which the second is mostly a name.
fn resembles_pairs(input: &Input<'_>) -> bool {
    let (_, resembles) = Separator::best(input, |separator, records| {
        let is_name = |text: &str| text.contains(char::is_alphabetic) && truth(text).is_none();
        let names = records.iter().filter_map(|cells| cells.get(1)).filter(|text| is_name(text));
        let names: FxHashSet<&String> = names.collect();
        let owners: FxHashSet<&String> = records.iter().filter_map(|cells| cells.first()).collect();
        let owners_recur = owners.len() < records.len() && owners.iter().all(|text| is_name(text));
        // Without that, two words on each line are more likely people's full names.
        let is_clear = owners_recur || separator != Separator::Spaces && names.len() >= 3;
        records.iter().all(|cells| (2..=3).contains(&cells.len())) && names.len() >= 2 && is_clear
    });
    resembles
}
