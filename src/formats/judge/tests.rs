use std::io::{self, Read};

use super::*;
use crate::base::random::Rng;

const MAZES: &str = "2 4 7\nS..D\n....\n3 3 2\n.X.\n...\nDXS\n0 0 0\n";
const BOARDS: &str = "4 2\n#...\n.##.\n...#\n#..#\n2 3 1\n...\n#.#\n-1 -1\n";
const HEAPS: &str = "2 2\nFOOF\nOFFI\nFFII\nIOFF\n\n1 1\nFFFF\n\n0 0\n";

/// The clean text of what was read, and the error that ended it.
fn read(input: impl Read) -> (String, Option<ReadError>) {
    let mut reader = Reader::new(input);
    let mut clean = String::new();
    for case in reader.by_ref() {
        match case {
            Ok(case) => clean += &case.to_string(),
            Err(error) => return (clean, Some(error)),
        }
    }
    (clean + reader.puzzle().unwrap().terminator() + "\n", None)
}

/// Gives one byte at a time, so that every line end and character is cut somewhere.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(1);
        self.0.read(&mut buffer[..length])
    }
}

fn damaged(clean: &str) -> Vec<Vec<u8>> {
    let each_line = |change: &dyn Fn(&str) -> String| {
        clean.lines().map(|line| change(line) + "\n").collect::<String>()
    };
    let is_row = |line: &str| !line.contains(' ');
    let full_width =
        |c: char| if c.is_ascii_graphic() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
    let without_terminator = &clean[..clean.trim_end().rfind('\n').unwrap()];
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replacen('\n', "\r", 2).replacen('\n', "\r\n", 2),
        format!("\u{feff}{clean}"),
        clean.trim_end().to_owned(),
        without_terminator.to_owned(),
        clean.replace('\n', "\n\n \t\n"),
        each_line(&|line| format!("\u{a0}\t\u{200e}{line}\u{3000} ")),
        each_line(&|line| {
            if is_row(line) {
                line.chars().flat_map(|c| [c, ' ']).collect()
            } else {
                line.to_owned()
            }
        }),
        clean.to_lowercase(),
        clean.chars().map(full_width).collect(),
        clean.replace('-', "\u{2212}"),
        clean.replace("...", "…"),
        format!("## Sample Input 1\n```text\n{clean}```\nSample Output\n2\n1\n3 4\nYES\n"),
        format!("```{}```", clean.trim_end()),
        format!(" ~~~~{}~~~~ // pasted", clean.replace('\n', " ")),
        format!("{clean}{}", "0 -1 ".repeat(1000)),
        format!("1010 Tempter of the Bone\n{clean}{}", clean.lines().last().unwrap()),
        each_line(&|line| format!("{line} // 注释\n//YES")),
        clean.replace('\n', " "),
        clean.replace('\n', " ").replace("...", "…"),
    ];
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").replace('\n', "\r\n").encode_utf16().flat_map(order).collect()
    };
    let title_in_gbk = [b"\xd1\xf9\xc0\xfd\n", clean.as_bytes()].concat();
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), title_in_gbk])
        .collect()
}

#[test]
fn pasted_files_read_like_clean_ones() {
    for clean in [MAZES, BOARDS, HEAPS] {
        for bytes in damaged(clean) {
            let expected = (clean.to_owned(), None);
            assert_eq!(read(&bytes[..]), expected, "{}", String::from_utf8_lossy(&bytes));
            assert_eq!(read(Trickle(&bytes)), expected, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn a_header_may_span_lines() {
    assert_eq!(read(&b"1\n2\n1\nSD\n0\n0\n0"[..]), ("1 2 1\nSD\n0 0 0\n".to_owned(), None));
}

#[test]
fn a_terminator_alone_is_a_file() {
    for terminator in ["0 0\n", "0 0 0\n", "-1 -1\n"] {
        assert_eq!(read(terminator.as_bytes()), (terminator.to_owned(), None));
    }
}

#[test]
fn what_follows_decides_a_board_of_dots() {
    for clean in ["1 2 0\n..\n-1 -1\n", "1 2 0\n..\n1 3 1\n...\n1 2 1\n.#\n-1 -1\n"] {
        assert_eq!(read(clean.as_bytes()), (clean.to_owned(), None));
    }
}

#[test]
fn ambiguous_input_is_refused_at_its_place() {
    let faults = [
        ("", (1, 1), "holds no case"),
        ("Sample Input\n", (1, 13), "holds no case"),
        ("2 3 1\nSD\n....\n", (2, 3), "row 1 has 2 characters; expected 3"),
        ("2 2 1\nSD\n...\n", (3, 3), "row 2 has 3 characters; expected 2"),
        ("2 2 1\nSD\n.. ..\n", (3, 4), "after the last row"),
        ("2 2 1 S D . .\n", (1, 8), "shares its line"),
        ("2 2 1\nSD\n0 0 0\n", (3, 1), "expected row 2 of 2"),
        ("2 2 1\nSD\n\n", (2, 3), "the input ends"),
        ("2 2 1\nSD\n.é\n", (3, 2), "`é` (U+00E9)"),
        ("2 2 1\nSD\n.#\n", (3, 2), "found `#`"),
        ("2 2 1\nSD\n. s\n", (3, 3), "a second `S`"),
        ("2 2 1\nDD\n.S\n", (2, 2), "a second `D`"),
        ("2 2 1\nS.\n..\n", (3, 3), "no `D`"),
        ("2 2 1\n..\n..\n0 0 0\n", (3, 3), "no `S`"),
        ("2 2 1\n..\n..\n", (3, 3), "no `S`"),
        ("2 2\nSD\n..\n", (2, 1), "`rows columns T`"),
        ("2 2 -1\nSD\n..\n", (1, 5), "negative"),
        ("2 -1\n##\n##\n", (1, 3), "expected"),
        ("2 0 1\n", (1, 3), "at least one column"),
        ("0 5\n", (1, 1), "at least one row"),
        ("2 x2 1\nSD\n..\n1 2 1\nSD\n", (2, 1), "expected a header"),
        ("case 1 2 1 SD\n1 2 1\nSD\n", (1, 1), "expected a header"),
        ("4 1\n……\n", (2, 2), "three dots"),
        ("1 2\nFOFF\n\n0 0\n", (4, 1), "expected piece 2 of 2"),
        ("1 2\nFOF\nFFFFI\n", (2, 4), "piece 1 has 3 characters"),
        ("1 1\nFF0F\n", (2, 3), "found `0`"),
        ("1000000000 1000000000 5\n", (1, 1), "too large"),
        ("100000 100000\n", (1, 8), "too large"),
        ("1 2 99999999999999999999\nSD\n", (1, 5), "too large"),
        ("2\0 \x002\0", (1, 2), "zero byte"),
    ];
    for (text, place, words) in faults {
        let (clean, error) = read(text.as_bytes());
        let error = error.unwrap_or_else(|| panic!("{text:?} was accepted"));
        assert_eq!(
            (clean.as_str(), (error.line(), error.column())),
            ("", place),
            "{text:?}: {error}"
        );
        assert!(error.message().contains(words), "{text:?}: {error}");
    }
}

#[test]
fn joined_files_are_refused_after_the_first() {
    for first in [MAZES, BOARDS, HEAPS] {
        for (between, second) in [
            ("", MAZES),
            ("Output\n2\n1\n", BOARDS),
            ("7\n", MAZES),
            ("\u{feff}", HEAPS),
            ("0 0 0 ", MAZES),
            ("-1 -1 ", BOARDS),
            ("```", HEAPS),
        ] {
            let (clean, error) = read(format!("{first}{between}{second}").as_bytes());
            assert!(first.starts_with(&clean) && !clean.is_empty());
            let line = (first.lines().count() + between.matches('\n').count() + 1) as u64;
            assert_eq!(error.map(|error| error.line()), Some(line), "{first}{between}{second}");
        }
    }
}

#[test]
fn a_case_is_given_before_any_further_input() {
    struct Stall;
    impl Read for Stall {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the reader waited for more")
        }
    }
    for text in ["1 2 1\nSD\n", "1 1\r#\r", "1 1\nFFFF\n"] {
        assert!(Reader::new(text.as_bytes().chain(Stall)).next().unwrap().is_ok());
    }
    assert_eq!(Reader::new(MAZES.as_bytes().chain(Stall)).stopping_at_terminator().count(), 2);
}

#[test]
fn the_first_end_of_input_is_final() {
    /// Like a terminal, which can be read again after Ctrl-D.
    struct Resuming(bool);
    impl Read for Resuming {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            assert!(!std::mem::replace(&mut self.0, true), "the reader waited for a second end");
            Ok(0)
        }
    }
    for text in ["", "1\n", "1 2 1\nSD\n."] {
        assert!(read(text.as_bytes().chain(Resuming(false))).1.is_some());
    }
}

#[test]
fn endless_input_without_a_line_end_is_refused() {
    assert!(read(io::repeat(b'7')).1.unwrap().message().contains("longer than"));
}

#[test]
fn skipped_text_is_reported_but_not_without_end() {
    let text = format!("Title\n{}{MAZES}bye\n", "// note\nTitle\n".repeat(40));
    let mut reader = Reader::new(text.as_bytes());
    assert_eq!(reader.by_ref().flatten().count(), 2);
    let lines: Vec<u64> = reader.take_warnings().iter().map(Warning::line).collect();
    assert_eq!(lines, (1..=10).collect::<Vec<u64>>());
}

#[test]
fn titles_alone_are_refused_however_many_they_are() {
    for lines in 0..2 * MOST_TITLE_LINES {
        assert!(Reader::new("Title\n".repeat(lines).as_bytes()).next().unwrap().is_err());
    }
}

#[test]
fn a_run_of_skipped_lines_is_one_warning() {
    let text = format!("{}{MAZES}", "Title\n\n".repeat(20));
    let mut reader = Reader::new(text.as_bytes());
    assert_eq!(reader.by_ref().flatten().count(), 2);
    let warnings: Vec<String> = reader.take_warnings().iter().map(Warning::to_string).collect();
    assert_eq!(warnings, ["line 1: skipped text before the first case, down to line 39"]);
}

#[test]
fn the_excerpt_marks_the_place_and_cannot_steer_a_terminal() {
    let error = read("1 4 1\nＳ.\x1bD\n".as_bytes()).1.unwrap();
    assert_eq!(error.excerpt(), "2 | Ｓ.\u{fffd}D\n  |    ^");
}

#[test]
fn mutated_files_are_read_consistently_or_refused() {
    let mut rng = Rng::new(3);
    let mut accepted = 0;
    for round in 0..20_000 {
        let mut bytes = [MAZES, BOARDS, HEAPS][round % 3].as_bytes().to_vec();
        for _ in 0..rng.between(1, 3) {
            let (place, marks) = (rng.below(bytes.len()), b" \n\r019-.#SDXFO/`\xe2");
            let mark = marks[rng.below(marks.len())];
            match rng.below(3) {
                0 => bytes[place] = mark,
                1 => bytes.insert(place, mark),
                _ => drop(bytes.remove(place)),
            }
        }
        if let (clean, None) = read(&bytes[..]) {
            assert_eq!(read(clean.as_bytes()), (clean.clone(), None));
            accepted += 1;
        }
    }
    assert!(accepted > 100);
}
