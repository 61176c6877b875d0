//! How the command ends.

use std::io;
use std::process::ExitCode;

use gridwit::ReadError;

pub const CODES: &str = "\
Exit codes:
    0  every case was answered, whether yes or no
    1  check, validate, stress or count --verify found a fault
    2  bad usage, input that cannot be read, or output that cannot be written
    3  a time or memory limit stopped a case, or no estimate could finish
   70  a bug in gridwit
  130  interrupted";

/// In rising order of precedence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Answered,
    Limited,
    FaultFound,
    Refused,
    Bug,
    Interrupted,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Status::Answered => 0,
            Status::Limited => 3,
            Status::FaultFound => 1,
            Status::Refused => 2,
            Status::Bug => 70,
            Status::Interrupted => 130,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        status.code().into()
    }
}

/// What ends a run early.
#[derive(Debug)]
pub enum Failure {
    /// Bad usage or bad input, with the message.
    Refused(String),
    /// Ctrl-C, or output that cannot be written. The console knows which.
    Halted,
}

impl Failure {
    pub fn unreadable(source: &str, error: &ReadError) -> Failure {
        let place = format!("{source}:{}:{}: {}", error.line(), error.column(), error.message());
        Failure::Refused(format!("{place}\n{}", error.excerpt()).trim_end().to_owned())
    }

    pub fn io(action: &str, name: impl std::fmt::Display, error: &io::Error) -> Failure {
        Failure::Refused(format!("cannot {action} {name}: {error}"))
    }
}
