//! A progress bar on standard error, drawn only on a terminal and only once the wait is noticeable.

use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(250);
const STEPS: u64 = 1000;

/// A progress bar that any thread may update. Dropping it clears the line.
pub struct Progress {
    bar: Option<ProgressBar>,
    started: Instant,
}

impl Progress {
    pub fn start() -> Self {
        let bar = stderr().is_terminal().then(|| {
            let style = ProgressStyle::with_template("{elapsed:>4} [{bar:24}] {wide_msg}");
            ProgressBar::new(STEPS).with_style(style.expect("the template is valid").progress_chars("=> "))
        });
        Self { bar, started: Instant::now() }
    }

    /// Shows the share of the work that is done, from 0 to 1, with a message.
    pub fn show(&self, done: f64, message: impl FnOnce() -> String) {
        if let Some(bar) = self.bar.as_ref().filter(|_| self.started.elapsed() >= PATIENCE) {
            bar.set_position((done.clamp(0.0, 1.0) * STEPS as f64) as u64);
            bar.set_message(message());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
