//! Opening files and standard input, and reading cases from them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use gridwit::unstable::control::with_observer;
use gridwit::unstable::reading::expecting_empty_boards;
use gridwit::unstable::report::printable;
use gridwit::{Budget, Case, LoadOptions, Loader, PuzzleKind, StopKind};

use crate::console::Console;
use crate::exit::Failure;
use crate::reading::Reading;

/// A file or standard input. Answers are written out before each read, which may have to wait.
pub struct Source {
    input: Box<dyn Read>,
    console: Console,
    /// `None` for standard input.
    pub name: Option<String>,
}

impl Source {
    pub fn open(path: &Path, console: &Console) -> Result<Source, Failure> {
        if is_standard_input(path) {
            return Ok(Source {
                input: Box::new(io::stdin()),
                console: console.clone(),
                name: None,
            });
        }
        let cannot_open = |error| Failure::io("open", shown(path), &error);
        let file = console.wait_for(|| File::open(path)).map_err(cannot_open)?;
        if file.metadata().is_ok_and(|metadata| metadata.is_dir()) {
            return Err(cannot_open(io::ErrorKind::IsADirectory.into()));
        }
        Ok(Source {
            input: Box::new(file),
            console: console.clone(),
            name: Some(path.display().to_string()),
        })
    }

    /// What messages call this source.
    pub fn label(&self) -> String {
        shown(Path::new(self.name.as_deref().unwrap_or("<stdin>")))
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.console.wait_for(|| self.input.read(buffer))
    }
}

/// What messages call the file, and its bytes, for the verbs that need them exactly.
pub fn read_whole(path: &Path, console: &Console) -> Result<(String, Vec<u8>), Failure> {
    const MOST_BYTES: usize = 1 << 30;
    /// A stretch of this length with a zero byte or without a line end is not worth reading on.
    const STRETCH: usize = 32 << 20;
    let mut source = Source::open(path, console)?;
    let (label, mut bytes) = (source.label(), Vec::new());
    while bytes.len() < MOST_BYTES {
        let start = bytes.len();
        let read = source.by_ref().take(STRETCH as u64).read_to_end(&mut bytes);
        if read.map_err(|error| Failure::io("read", &label, &error))? < STRETCH {
            return Ok((label, bytes));
        }
        let (place, fault) = if memchr::memchr2(b'\n', b'\r', &bytes[start..]).is_none() {
            (start, "the line is longer than 32 MiB; expected a line end")
        } else if let Some(zero) = memchr::memchr(0, &bytes[start..]) {
            (start + zero, "the line holds a zero byte; expected ASCII text")
        } else {
            continue;
        };
        let line = memchr::memchr_iter(b'\n', &bytes[..place]).count() + 1;
        return Err(Failure::Refused(format!("{label}:{line}:1: {fault}")));
    }
    Err(Failure::Refused(format!("{label} is too large: the limit is 1 GiB")))
}

/// A path for a message. A file's name may hold anything, even commands for a terminal.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// The given files, or standard input if there are none.
pub fn or_standard_input(files: &[PathBuf]) -> impl Iterator<Item = &Path> {
    files.iter().map(PathBuf::as_path).chain(files.is_empty().then_some(Path::new("-")))
}

/// The cases of one file, with the question that the options ask.
pub struct Cases<'a> {
    loader: Loader<Source>,
    console: &'a Console,
    pub name: Option<String>,
    pub label: String,
    /// How many cases have been read.
    pub number: u64,
}

impl<'a> Cases<'a> {
    pub fn open(
        path: &Path,
        options: LoadOptions,
        console: &'a Console,
    ) -> Result<Cases<'a>, Failure> {
        let source = Source::open(path, console)?;
        let (name, label) = (source.name.clone(), source.label());
        let mut loader = Loader::new(source, options.file_name(path));
        if name.is_none() && io::stdin().is_terminal() {
            loader = loader.stopping_at_terminator();
        }
        Ok(Cases { loader, console, name, label, number: 0 })
    }

    /// Gives no warning of a board without a usable cell.
    pub fn expecting_empty_boards(self) -> Cases<'a> {
        Cases { loader: expecting_empty_boards(self.loader), ..self }
    }

    #[inline]
    pub fn read(&mut self) -> Result<Option<Case>, Failure> {
        let case = self.loader.next().transpose();
        for warning in self.loader.take_warnings() {
            let (label, line, message) = (&self.label, warning.line(), warning.message());
            self.console.say(format_args!("warning: {label}:{line}: {message}"));
        }
        let case = case.map_err(|error| Failure::unreadable(&self.label, &error))?;
        self.number += u64::from(case.is_some());
        Ok(case)
    }

    /// The next case with its whole question, for the verbs that take no limits.
    pub fn read_with_k_resolved(&mut self, reading: &Reading) -> Result<Option<Case>, Failure> {
        let Some(mut case) = self.read()? else { return Ok(None) };
        let budget = with_observer(Budget::new(), self.console.observer(false));
        reading.resolve_k_max(&mut case, &budget).map_err(|stop| match stop.kind() {
            StopKind::Cancelled => Failure::Halted,
            _ => Failure::Refused(stop.to_string()),
        })?;
        Ok(Some(case))
    }

    pub fn puzzle(&self) -> Option<PuzzleKind> {
        self.loader.puzzle()
    }
}
