//! Time, memory, threads, cancellation and progress.
//!
//! A [`Budget`] is the user's settings. Each question starts a [`Meter`] from it, which the methods
//! poll and charge their tables to.

mod memory;
mod meter;
mod observer;
mod settings;
mod system;
mod threads;
mod workers;

pub use memory::parse_bytes;
pub(crate) use memory::{Buffer, Charge, Table, show_bytes};
pub(crate) use meter::{Meter, Ticker};
pub(crate) use threads::NANOSECONDS_WORTH_THREADS;

pub use observer::{Observer, Progress};
pub use settings::{
    Budget, Canceller, with_clock_running, with_free_choice, with_method, with_observer,
};
