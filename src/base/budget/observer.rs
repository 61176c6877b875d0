//! Watching running work.

/// A front end's view of running work. Any worker thread may call it.
pub trait Observer: Send + Sync {
    /// Called at every poll. Returning false cancels the question.
    fn keep_going(&self) -> bool {
        true
    }

    /// Whether to compose lines for [`explain`](Observer::explain).
    fn wants_explanations(&self) -> bool {
        false
    }

    /// A line about a reduction, a choice of method or the work done.
    fn explain(&self, _line: &str) {}

    /// A line that the user should see at once, such as the estimate for a very long run.
    fn warn(&self, _line: &str) {}

    /// The routes by which a count has just been verified.
    fn verified(&self, _routes: &str) {}

    /// The current task, and how much of it is done if that is known.
    fn progress(&self, _task: &'static str, _fraction: Option<f64>) {}
}

/// What a function given to [`Budget::on_progress`](crate::Budget::on_progress) hears. The wording
/// may change between versions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// The work goes on.
    #[non_exhaustive]
    Working {
        /// What is being done, such as "permanent".
        task: &'a str,
        /// How much of the task is done, from 0 to 1, if that is known.
        fraction: Option<f64>,
    },
    /// The estimate for a count that will take long, given before it starts.
    LongRun(&'a str),
    /// A count has been [verified](crate::Budget::verifying), by these routes.
    Verified(&'a str),
}

pub(super) struct Callback<F>(pub(super) F);

impl<F: Fn(Progress<'_>) + Send + Sync> Observer for Callback<F> {
    fn warn(&self, line: &str) {
        self.0(Progress::LongRun(line));
    }

    fn verified(&self, routes: &str) {
        self.0(Progress::Verified(routes));
    }

    fn progress(&self, task: &'static str, fraction: Option<f64>) {
        self.0(Progress::Working { task, fraction });
    }
}
