//! Buffered standard output, kept in step with the messages and the progress bar.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::exit;
use crate::progress::Progress;

/// Clones share one buffer.
#[derive(Clone)]
pub struct Screen(Arc<Mutex<State>>);

struct State {
    out: BufWriter<Stdout>,
    /// The progress bar for the current word, once solving it is slow.
    bar: Option<Progress>,
}

impl Screen {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(State { out: BufWriter::new(io::stdout()), bar: None })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn line(&self, text: impl Display) -> io::Result<()> {
        let mut state = self.state();
        state.bar = None;
        writeln!(state.out, "{text}")
    }

    /// Asks for input on the same line.
    pub fn prompt(&self, text: &str) -> io::Result<()> {
        self.state().out.write_all(text.as_bytes())?;
        self.flush()
    }

    pub fn flush(&self) -> io::Result<()> {
        let mut state = self.state();
        state.bar = None;
        state.out.flush()
    }

    /// Writes a message to standard error, after the answers before it.
    pub fn tell(&self, message: impl Display) -> io::Result<()> {
        self.flush()?;
        exit::tell(message);
        Ok(())
    }

    pub fn show(&self, progress: lexact::delete::Progress) {
        let mut state = self.state();
        // Flush, so that a slow word does not hold back earlier answers. The next write reports any error.
        let _ = state.out.flush();
        let (bar, positions) = (state.bar.get_or_insert_with(Progress::start), progress.positions());
        match progress.total() {
            Some(total) => {
                let done = positions as f64 / total as f64;
                bar.show(done, || format!("swept {:.0}% of 2^{} positions", 100.0 * done, total.ilog2()));
            }
            // A search has no known total, so the bar restarts each time the number of positions doubles.
            None => bar.show((positions as f64).log2().fract(), || format!("searched {positions} positions")),
        }
    }
}
