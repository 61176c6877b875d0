//! Shares out work to a heuristic whose steps cannot be paused, and may take more than a turn.

/// Each turn in which a heuristic gains nothing halves its work, but only so often.
const MOST_HALVINGS: u32 = 3;

#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// What it must wait for before its next step.
    debt: u64,
    halvings: u32,
}

impl Allowance {
    pub fn new(debt: u64, halvings: u32) -> Allowance {
        Allowance { debt, halvings }
    }

    /// Its share of a turn of `work`.
    pub fn share(self, work: u64) -> u64 {
        work >> self.halvings
    }

    /// What is left of that share once the debt is paid.
    pub fn credit(self, work: u64) -> u64 {
        self.share(work).saturating_sub(self.debt)
    }

    /// Ends a turn of `work`, in which the heuristic has `spent` so much.
    pub fn settle(&mut self, work: u64, spent: u64, has_gained: bool) {
        self.debt = self.debt.saturating_add(spent).saturating_sub(self.share(work));
        if spent > 0 {
            self.halvings = if has_gained { 0 } else { MOST_HALVINGS.min(self.halvings + 1) };
        }
    }
}
