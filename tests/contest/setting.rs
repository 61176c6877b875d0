use std::fs;

use tempfile::tempdir;

use super::gridwit;

#[test]
fn a_fresh_seed_is_reported_and_repeats_the_file() {
    let folder = tempdir().unwrap();
    let first = gridwit(folder.path(), &["generate", "maze", "--cases", "20"]);
    let seed = first.errors.split(' ').skip_while(|&word| word != "--seed").nth(1).unwrap();
    let again = gridwit(folder.path(), &["generate", "maze", "--cases", "20", "--seed", seed]);
    assert_eq!((again.output, again.errors), (first.output, String::new()));
}

#[test]
fn a_refused_request_prints_no_file() {
    let folder = tempdir().unwrap();
    let refused = gridwit(folder.path(), &["generate", "rooks", "--kind", "no", "--k", "2"]);
    assert_eq!((refused.code, refused.output.as_str()), (Some(2), ""));
}

#[test]
fn a_map_without_a_header_is_read_as_people_have_it() {
    let folder = tempdir().unwrap();
    let utf_16 = "\u{feff}S..D\r\n....\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for map in [b"S . . D\n\n. . . .\n".to_vec(), b"s..d\r....".to_vec(), utf_16] {
        fs::write(folder.path().join("map"), map).unwrap();
        let made = gridwit(folder.path(), &["generate", "maze", "--from", "map", "--steps", "7"]);
        assert_eq!(made.output, "2 4 7\nS..D\n....\n0 0 0\n", "{}", made.errors);
    }
}

#[test]
fn validate_exits_with_1_for_a_breach_and_2_for_no_file() {
    let folder = tempdir().unwrap();
    let large = gridwit(folder.path(), &["generate", "rooks", "--size", "9x9", "--seed", "1"]);
    fs::write(folder.path().join("large.in"), large.output).unwrap();
    let breach = gridwit(folder.path(), &["validate", "large.in"]);
    assert_eq!(breach.output, "large.in:1:1: n is 9; the judge allows from 1 to 8\n");
    assert_eq!(breach.code, Some(1));
    assert_eq!(gridwit(folder.path(), &["validate", "missing.in"]).code, Some(2));
}

#[test]
fn the_seed_decides_the_secret_tests_only() {
    let folder = tempdir().unwrap();
    for (name, seed) in [("one", "1"), ("same", "1"), ("other", "2")] {
        assert_eq!(
            gridwit(folder.path(), &["package", "rooks", name, "--seed", seed]).code,
            Some(0)
        );
    }
    let read = |name: &str, file: &str| {
        fs::read(folder.path().join(name).join("data").join(file)).unwrap()
    };
    assert_eq!(read("one", "secret/03-random.in"), read("same", "secret/03-random.in"));
    assert_ne!(read("one", "secret/03-random.in"), read("other", "secret/03-random.in"));
    assert_eq!(read("one", "sample/1.in"), read("other", "sample/1.in"));
}

#[test]
fn a_folder_that_has_files_is_left_alone() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(".notes"), "mine").unwrap();
    for target in [".", ".notes", "new/.."] {
        let refused = gridwit(folder.path(), &["package", "rooks", target, "--seed", "1"]);
        assert_eq!(refused.code, Some(2), "{target}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_package_has_what_domjudge_reads() {
    for (layout, settings, time_limit) in [
        ("kattis", "domjudge-problem.ini", "timelimit = 1.0\n"),
        ("2025-09", "problem.yaml", "limits:\n  time_limit: 1.0\n"),
    ] {
        let folder = tempdir().unwrap();
        gridwit(folder.path(), &["package", "rooks", "p", "--layout", layout, "--seed", "1"]);
        let read = |file: &str| fs::read_to_string(folder.path().join("p").join(file)).unwrap();
        assert!(read(settings).ends_with(time_limit));
        let statement = read("problem.txt");
        assert!(
            statement.contains(&read("data/sample/1.in")) && statement.contains("'#' is a sound")
        );
        let title = statement.lines().next().unwrap();
        assert!(read("problem.yaml").contains(&format!("name: {title}\n")), "{title}");
    }
}

#[test]
fn validate_warns_of_what_only_a_package_refuses() {
    let folder = tempdir().unwrap();
    for (text, warning) in [
        ("1 1\n#\n".repeat(1001) + "-1 -1\n", "1001 cases"),
        ("1 1\nFFFF\n0 0\n".to_owned(), "empty line after the last case"),
        ("1 1\n#\n".repeat(1000) + "-1 -1\n", ""),
        ("1 1\nFFFF\n\n0 0\n".to_owned(), ""),
    ] {
        fs::write(folder.path().join("test.in"), text).unwrap();
        let outcome = gridwit(folder.path(), &["validate", "test.in"]);
        assert_eq!((outcome.code, outcome.errors.is_empty()), (Some(0), warning.is_empty()));
        assert!(outcome.errors.contains(warning), "{}", outcome.errors);
    }
}
