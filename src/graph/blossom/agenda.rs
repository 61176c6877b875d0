//! The clock of the blossom method, and what is to happen when.

use std::collections::{BTreeMap, VecDeque};

/// Something that may be due. Events are never withdrawn, so each is examined again in its turn.
#[derive(Clone, Copy)]
pub(super) enum Event {
    EdgeTight(u32),
    /// A tight edge that closed a cycle in a tree, and was put off.
    CycleClosed(u32),
    BlossomSpent(u32),
}

#[derive(Default)]
pub(super) struct Agenda {
    pub now: i64,
    due: VecDeque<Event>,
    /// Due as well, but only once nothing else is.
    put_off: VecDeque<Event>,
    later: BTreeMap<i64, Vec<Event>>,
}

impl Agenda {
    /// Forgets all events, and sets the clock back.
    pub fn clear(&mut self) {
        self.now = 0;
        self.due.clear();
        self.put_off.clear();
        self.later.clear();
    }

    #[inline]
    pub fn add(&mut self, wait: i64, event: Event) {
        match wait {
            0 => self.due.push_back(event),
            _ => self.later.entry(self.now + wait).or_default().push(event),
        }
    }

    #[inline]
    pub fn put_off(&mut self, event: Event) {
        self.put_off.push_back(event);
    }

    /// The next event that is due now.
    #[inline]
    pub fn next(&mut self) -> Option<Event> {
        self.due.pop_front().or_else(|| self.put_off.pop_front())
    }

    /// Moves the clock on to the next events, but by `most` at most, and tells by how much.
    /// `None` if there are no events.
    pub fn advance(&mut self, most: i64) -> Option<i64> {
        let next = self.later.first_entry()?;
        let wait = *next.key() - self.now;
        if wait <= most {
            self.due = next.remove().into();
        }
        self.now += wait.min(most);
        Some(wait.min(most))
    }
}
