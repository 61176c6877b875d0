//! The clock of the blossom method, and what is to happen when.

use std::collections::{BTreeMap, VecDeque};

/// Something that may be due. Events are never withdrawn, so each is examined again in its turn.
#[derive(Clone, Copy)]
pub(super) enum Event {
    EdgeTight(u32),
    BlossomSpent(u32),
}

#[derive(Default)]
pub(super) struct Agenda {
    pub now: i64,
    due: VecDeque<Event>,
    later: BTreeMap<i64, Vec<Event>>,
}

impl Agenda {
    #[inline]
    pub fn add(&mut self, wait: i64, event: Event) {
        match wait {
            0 => self.due.push_back(event),
            _ => self.later.entry(self.now + wait).or_default().push(event),
        }
    }

    #[inline]
    pub fn next(&mut self) -> Option<Event> {
        if self.due.is_empty() {
            let (time, events) = self.later.pop_first()?;
            (self.now, self.due) = (time, events.into());
        }
        self.due.pop_front()
    }
}
