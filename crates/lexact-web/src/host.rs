//! A search's link to the page: it reports progress, and asks whether to stop.

use std::time::Duration;

use lexact::guess::{Book, Objective, Position, Progress, Solver};
use lexact::{Limits, Stop};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The worker's hook. It says whether the search should stop.
    #[wasm_bindgen(js_name = lexactProgress)]
    fn progress(json: &str) -> bool;
}

/// The limits and the opening book of one request.
pub struct Means<'a> {
    pub memory: u64,
    /// The time limit of each search.
    pub milliseconds: Option<u64>,
    /// The opening book's entries for the game.
    pub book: &'a str,
}

impl Means<'_> {
    /// The limits, and the function that reports progress under them.
    pub fn limits(&self) -> (Limits, impl Fn(Value) + Send + Sync + use<>) {
        let stop = Stop::new();
        let mut limits = Limits::new().threads(1).memory(self.memory).stop_on(stop.clone());
        if let Some(milliseconds) = self.milliseconds {
            limits = limits.time(Duration::from_millis(milliseconds));
        }
        (limits, move |news: Value| {
            if progress(&news.to_string()) {
                stop.trigger();
            }
        })
    }

    /// A solver that reports its progress and, given their scale, its bounds.
    pub fn solver(&self, scale: Option<Scale>) -> Solver {
        let (limits, report) = self.limits();
        Solver::new().limits(limits).book(Book::from_entries(self.book)).on_progress(move |progress: Progress| {
            let bounds = scale.map(|scale| scale.bounds(progress.lower, progress.upper));
            report(json!({ "nodes": progress.nodes, "bounds": bounds }));
        })
    }
}

/// What the bounds of a position's search count.
#[derive(Clone, Copy)]
pub struct Scale {
    objective: Objective,
    weighted: bool,
    candidates: u64,
}

impl Scale {
    pub fn of(position: &Position) -> Self {
        let puzzle = position.puzzle();
        let candidates = position.candidates().len() as u64;
        Self { objective: puzzle.objective(), weighted: puzzle.is_weighted(), candidates }
    }

    pub fn bounds(self, lower: u64, upper: Option<u64>) -> Value {
        // With no sure win, advice goes on to count losses. A total is never below the number of candidates.
        let counts_losses = self.objective == Objective::Losses || upper.unwrap_or(lower) < self.candidates;
        let (unit, divisor) = match self.objective {
            Objective::Worst => ("worst", 1),
            _ if self.weighted => ("weight", 1),
            _ if counts_losses => ("lost", 1),
            _ => ("average", self.candidates),
        };
        let scaled = |bound: u64| bound as f64 / divisor as f64;
        json!({ "unit": unit, "lower": scaled(lower), "upper": upper.map(scaled) })
    }
}
