//! The progress bar, which shows on a terminal once a case has taken a second.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);
const STEPS: u64 = 10_000;

pub struct Progress {
    /// `None` where standard error is no terminal.
    started: Option<Instant>,
    shares_screen_with_output: bool,
    next_frame: Duration,
    task: &'static str,
    fraction: Option<f64>,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new() -> Progress {
        Progress {
            started: io::stderr().is_terminal().then(Instant::now),
            shares_screen_with_output: io::stdout().is_terminal(),
            next_frame: PATIENCE,
            task: "working",
            fraction: None,
            bar: None,
        }
    }

    pub fn restart(&mut self) {
        if self.started.is_some() {
            self.hide();
            (self.started, self.next_frame) = (Some(Instant::now()), PATIENCE);
            self.report("working", None);
        }
    }

    pub fn report(&mut self, task: &'static str, fraction: Option<f64>) {
        (self.task, self.fraction) = (task, fraction);
    }

    /// Draws a frame if one is due.
    pub fn tick(&mut self) {
        let Some(elapsed) = self.started.map(|started| started.elapsed()) else { return };
        if elapsed < self.next_frame {
            return;
        }
        self.next_frame = elapsed + FRAME;
        let template = match self.fraction {
            Some(_) => "{msg} [{bar:30}] {percent}% {elapsed}",
            None => "{msg} {spinner} {elapsed}",
        };
        let style = ProgressStyle::with_template(template)
            .expect("the templates are valid")
            .progress_chars("=> ");
        let bar = self.bar.get_or_insert_with(|| ProgressBar::new(STEPS).with_elapsed(elapsed));
        bar.set_style(style);
        bar.set_message(self.task);
        bar.set_position((self.fraction.unwrap_or(0.0) * STEPS as f64) as u64);
        bar.tick();
    }

    /// Output that streams onto the screen is its own sign of life.
    pub fn make_way_for_output(&mut self) {
        if let Some(started) = self.started.filter(|_| self.shares_screen_with_output) {
            self.hide();
            self.next_frame = started.elapsed() + PATIENCE;
        }
    }

    pub fn hide(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
