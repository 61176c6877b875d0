use super::*;
use crate::testing::budget;
use crate::tools::generate::{CaseKind, Generator, Request};
use crate::tools::pruning::Pruning;
use crate::{Case, PuzzleKind, Reader};

fn breaches(text: impl AsRef<[u8]>) -> Vec<String> {
    let mut found = Vec::new();
    validate(text.as_ref(), None, &mut |breach| {
        found.push(format!("{}:{}: {}", breach.line(), breach.column(), breach.message()));
    });
    found
}

fn read(text: &str) -> Vec<Case> {
    Reader::new(text.as_bytes()).collect::<Result<_, _>>().unwrap()
}

#[test]
fn all_that_is_generated_within_the_limits_is_valid() {
    for puzzle in PuzzleKind::ALL {
        for kind in CaseKind::ALL {
            let mut generator = Generator::new(Request::new(puzzle, kind), 9, &budget()).unwrap();
            let number = if matches!(kind, CaseKind::Hard | CaseKind::Unique) { 10 } else { 500 };
            let cases: Vec<Case> = (0..number).map(|_| generator.next_case().unwrap()).collect();
            assert_eq!(breaches(file::input(puzzle, &cases, Spacing::Clean)), [""; 0]);
        }
    }
}

#[test]
fn the_judges_own_forms_are_valid() {
    for text in
        ["0 0\n", "0 0 0\n", "-1 -1\n", "1 1\nFFFF\n0 0\n", "1 1\nFFFF\n\n0 0\n", "1 1\n.\n-1 -1\n"]
    {
        assert_eq!(breaches(text), [""; 0], "{text:?}");
    }
}

#[test]
fn each_breach_is_named_once_with_its_place() {
    for (text, expected) in [
        ("", "1:1: expected the header"),
        ("\u{feff}0 0\n", "1:1: a byte-order mark"),
        ("2 2 1\nSD\n..\n", "4:1: the terminator `0 0 0` is missing"),
        ("2 2 1\nSD\n..\n0 0 0", "4:6: the last line"),
        ("2 2 1\nSD\n..\n0 0 0\n\n", "5:1: expected the end of the file"),
        ("2 2 1\nSD\n..\n\n0 0 0\n", "4:1: an empty line"),
        ("2 2 1\nSD\n\n..\n0 0 0\n", "3:1: an empty line; expected row 2 of 2"),
        ("2 2 1\nSD\r\n..\n0 0 0\n", "2:3: a carriage return"),
        ("2 2 1\nSD \n..\n0 0 0\n", "2:3: white space at the end"),
        ("2 2 1\n SD\n..\n0 0 0\n", "2:1: white space at the start"),
        ("2 2 1\nS D\n..\n0 0 0\n", "2:2: white space inside"),
        ("2  2 1\nSD\n..\n0 0 0\n", "1:2: expected exactly one space"),
        ("2 2 01\nSD\n..\n0 0 0\n", "1:5: T has a sign or a leading zero"),
        ("2 2 50\nSD\n..\n0 0 0\n", "1:5: T is 50; the judge allows from 1 to 49"),
        ("1 2 1\nSD\n0 0 0\n", "1:1: N is 1"),
        ("2 2 1\nsD\n..\n0 0 0\n", "2:1: a foreign character"),
        ("2 2 1\nSD\n.\u{2026}\n0 0 0\n", "3:2: a foreign character"),
        ("2 2 1\nSD\n.D\n0 0 0\n", "3:2: a second D"),
        ("2 2 1\nS.\n..\n0 0 0\n", "1:1: this maze has no D"),
        ("2 2 1\nSD\n.\n0 0 0\n", "3:2: this row has 1 character; expected 2"),
        ("2 2 1\nSD\n....\n0 0 0\n", "3:3: this row has 4 characters"),
        ("2 2 1\nSD\n0 0 0\n", "3:1: the case ends too soon"),
        ("2 3\n##\n##\n-1 -1\n", "1:3: k is 3; the judge allows from 1 to 2"),
        ("1 2 1\n##\n-1 -1\n", "1:5: expected `n k`"),
        ("99999999999999999999 1\n#\n-1 -1\n", "1:1: expected n"),
        ("1 1\nFFFF\n1 1\nFFFF\n0 0\n", "3:1: expected an empty line"),
        ("1 2\nFFFF\n\n0 0\n", "3:1: an empty line; expected piece 2 of 2"),
    ] {
        let found = breaches(text);
        assert!(found.len() == 1 && found[0].starts_with(expected), "{text:?}: {found:?}");
    }
    assert_eq!(breaches("2 2 0\r\nSD \n.x\n").len(), 5);
}

/// Whatever passes is exactly what `fmt` would print for it.
#[test]
fn no_changed_byte_goes_unnoticed() {
    for clean in
        ["2 2 3\nSD\n.X\n0 0 0\n", "2 1\n#.\n.#\n-1 -1\n", "1 2\nFOFF\nFFFI\n\n1 1\nFFFF\n\n0 0\n"]
    {
        for place in 0..clean.len() {
            for byte in 0..=u8::MAX {
                for replaced in [place..place, place..place + 1] {
                    let mut bytes = clean.as_bytes().to_vec();
                    bytes.splice(replaced, [byte]);
                    if breaches(&bytes).is_empty() {
                        let text = String::from_utf8(bytes).unwrap();
                        let cases = read(&text);
                        assert_eq!(file::input(cases[0].kind(), &cases, Spacing::Clean), text);
                    }
                }
            }
        }
    }
}

#[test]
fn a_slow_input_names_its_pruning() {
    let open_maze = |steps| format!("6 6 {steps} S..... {} .....D", "...... ".repeat(4));
    let alike_pieces = "4 5 FOOF FOOI FOOI FOOI FFOI IOOF IOOI IOOI IOOI IFOI \
                        IOOF IOOI IOOI IOOI IFOI IOFF IOFI IOFI IIFO IFFI";
    for (text, pruning) in [
        (open_maze(31), Some(Pruning::Parity)),
        (open_maze(41), Some(Pruning::Parity)),
        (open_maze(40), Some(Pruning::CellCount)),
        (format!("6 6 {}", "###### ".repeat(6)), Some(Pruning::RowOrder)),
        (alike_pieces.to_owned(), Some(Pruning::IdenticalPieces)),
        ("2 2 1 SD ..".to_owned(), None),
    ] {
        let cases = read(&text);
        assert_eq!(
            slowness::exposed(slowness::prunings(cases[0].kind()), &cases).first().copied(),
            pruning,
            "{text}"
        );
    }
}

#[test]
fn a_package_has_valid_tests_that_defeat_every_known_mistake() {
    for puzzle in PuzzleKind::ALL {
        let package = Package::new(puzzle, PackageLayout::Kattis, 1, &budget()).unwrap();
        let (_, statement) = package.files.iter().find(|file| file.0 == "problem.txt").unwrap();
        assert!(!statement.contains(['\\', '{', '}', '$']), "{statement}");
        let inputs = package.files.iter().filter(|(path, _)| path.ends_with(".in"));
        let tests: Vec<Vec<Case>> = inputs
            .map(|(path, text)| {
                assert_eq!(breaches(text), [""; 0], "{path}");
                assert!((1..=1000).contains(&read(text).len()), "{path}");
                read(text)
            })
            .collect();
        if puzzle == PuzzleKind::Rooks {
            let answers = file::answers(&tests.concat(), &budget()).unwrap();
            assert_eq!(answers.into_iter().max(), Some(28 * 28 * 720), "6 rooks on a full board");
        }
        let first_secret = &tests[1];
        let answers = file::answers(first_secret, &budget()).unwrap();
        for mistake in mistakes::of(puzzle) {
            let is_defeated = |version| mistake.differs(version, first_secret, &answers);
            assert!((0..mistake.versions).all(is_defeated), "{}", mistake.advice);
        }
    }
}
