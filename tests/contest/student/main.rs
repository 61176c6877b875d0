//! A student's program for all three puzzles, with a choice of faults.
//!
//! Run it as `student PUZZLE FAULT`, or copy it to a file named `PUZZLE-FAULT`. An unknown fault is
//! none. It shares no code with gridwit, and the tests compile it with `rustc` alone.

mod jigsaw;
mod maze;
mod rooks;

use std::io::{Read, Write};
use std::time::Duration;

struct Input {
    bytes: std::iter::Peekable<std::vec::IntoIter<u8>>,
    /// Drops one byte before each row, as `getchar()` does, instead of all white space.
    is_fragile: bool,
}

impl Input {
    fn skip_space(&mut self) {
        while self.bytes.next_if(u8::is_ascii_whitespace).is_some() {}
    }

    fn number(&mut self) -> usize {
        self.skip_space();
        let word = std::iter::from_fn(|| self.bytes.next_if(|byte| !byte.is_ascii_whitespace()));
        word.map(char::from).collect::<String>().parse().unwrap_or(0)
    }

    fn row(&mut self, width: usize) -> Vec<u8> {
        if self.is_fragile {
            self.bytes.next();
        } else {
            self.skip_space();
        }
        (0..width).map(|_| self.bytes.next().unwrap_or(b' ')).collect()
    }
}

pub fn main() {
    let mut words: Vec<String> = std::env::args().skip(1).collect();
    if words.is_empty() {
        let path = std::env::current_exe().unwrap();
        let name = path.file_stem().unwrap().to_str().unwrap();
        words = name.splitn(2, '-').map(str::to_owned).collect();
    }
    let (puzzle, fault) = (words[0].as_str(), words.get(1).map_or("", String::as_str));
    misbehave(fault, words.get(2));

    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).unwrap();
    let input = &mut Input { bytes: bytes.into_iter().peekable(), is_fragile: fault == "getchar" };
    let (mut mazes, mut count) = (maze::Solver::default(), 0);
    let spell = |yes| match fault {
        "lower-case" => if yes { "Yes" } else { "No" }.to_owned(),
        _ => if yes { "YES" } else { "NO" }.to_owned(),
    };
    while let rows @ 1.. = input.number() {
        let second = input.number();
        if fault == "small-array" && rows == 6 {
            eprintln!("index 6 is out of bounds");
            std::process::exit(7);
        }
        if fault == "hangs-on-three-rows" && rows == 3 {
            loop {
                std::hint::spin_loop();
            }
        }
        let (rows, second) = if fault == "swapped" { (second, rows) } else { (rows, second) };
        if fault == "slow-on-every-case" {
            _ = std::hint::black_box((0..30_000_000u64).map(std::hint::black_box).max());
        }
        let answer = match puzzle {
            "jigsaw" => spell(jigsaw::solve(rows, second, input, fault)),
            "maze" => spell(mazes.solve(rows, second, input, fault)),
            _ => {
                count = rooks::solve(rows, second, input, fault)
                    + if fault == "no-reset" { count } else { 0 };
                count.to_string()
            }
        };
        match fault {
            "crlf" => print!("{answer}\r\n"),
            "one-line" => print!("{answer}"),
            _ => println!("{answer}"),
        }
        if fault == "one-case" {
            break;
        }
    }
    if fault == "answers-terminator" {
        println!("NO");
    }
}

/// The faults that need no input.
fn misbehave(fault: &str, file: Option<&String>) {
    match fault {
        "aborts" => std::process::abort(),
        "endless" => while std::io::stdout().write_all(&b"NO\n".repeat(1000)).is_ok() {},
        "writes-file" => {
            std::fs::write(file.unwrap(), "mine").unwrap();
            std::process::exit(1);
        }
        "waits" => std::thread::sleep(Duration::from_millis(600)),
        "sleeps" => {
            let _ = std::io::stdin().read_to_end(&mut Vec::new());
            std::thread::sleep(Duration::MAX);
        }
        "mute" => {
            let _ = std::io::stdin().read_to_end(&mut Vec::new());
            std::process::exit(0);
        }
        "deaf" => {
            println!("NO");
            std::process::exit(0);
        }
        "in-child" => {
            let mut child = std::process::Command::new(std::env::current_exe().unwrap());
            child.args(["maze", "hangs-on-three-rows"]).status().unwrap();
            std::process::exit(0);
        }
        "leaves-child" => {
            let file = file.unwrap();
            let _ = std::fs::remove_file(format!("{file}.locked"));
            let mut child = std::process::Command::new(std::env::current_exe().unwrap());
            let _child = child.args(["maze", "holds-lock", file]).spawn().unwrap();
            while !std::fs::exists(format!("{file}.locked")).unwrap() {
                std::thread::yield_now();
            }
            std::process::exit(1);
        }
        "holds-lock" => {
            let lock = std::fs::File::create(file.unwrap()).unwrap();
            lock.lock().unwrap();
            std::fs::write(format!("{}.locked", file.unwrap()), "").unwrap();
            std::thread::sleep(Duration::from_secs(60));
        }
        _ => {}
    }
}
