//! The two sides of the benchmarks that play whole games: our advice, and a player who looks one step ahead.

mod one_step;

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use cpu_time::ProcessTime;
use lexact::guess::Solver;
use lexact::{Limits, Stop};

pub use one_step::OneStep;

/// Runs `work` with a solver that has one thread, no book, and this many seconds of CPU time. Unlike a limit by the
/// clock, that gives the same play on a busy machine.
pub fn with_solver<T>(seconds: f64, work: impl FnOnce(&Solver) -> T) -> T {
    let (stop, started) = (Stop::new(), ProcessTime::now());
    // A search that has a time limit looks for good strategies sooner, so it gets one that it never reaches.
    let limits = Limits::new().threads(1).time(Duration::from_secs(3600)).stop_on(stop.clone());
    let (running, ended) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(10)) == Err(RecvTimeoutError::Timeout) {
                if started.elapsed().as_secs_f64() >= seconds {
                    stop.trigger();
                }
            }
        });
        let _running = running;
        work(&Solver::new().limits(limits))
    })
}

/// The mean, and its standard error.
pub fn mean(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, (variance / count).sqrt())
}
