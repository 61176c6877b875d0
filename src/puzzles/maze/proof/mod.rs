//! Why a maze has no path of T steps: the proofs, their wording and their audit.

mod audit;
mod kinds;
mod words;

pub(super) use kinds::{Nearby, Proof};

use super::Maze;
use crate::base::budget::Meter;
use crate::{Reason, Stop};

impl Proof {
    /// The proof in words, once it has passed its audit.
    pub fn into_reason(self, maze: &Maze, meter: &Meter) -> Result<Reason, Stop> {
        let reason = words::reason(&self, maze, meter)?;
        if audit::passes(&self, maze, meter)? {
            Ok(reason)
        } else {
            Err(Stop::bug(format_args!("a reason failed its check: {reason}")))
        }
    }
}
