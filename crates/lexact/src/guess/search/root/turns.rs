//! Shares the time between the proof, beam searches for good strategies, and raising the lower bound.

use std::time::Duration;

use web_time::Instant;

use super::prover::Prover;
use crate::guess::search::runtime::{Cancelled, SearchContext, WORK_IN_A_MICROSECOND, spawn};

/// The work of the proof's first turn: about a second. Each turn is twice the last.
const FIRST_TURN: u64 = 1 << 27;
/// A wider beam would cost about as much as the proof.
pub(super) const WIDEST_BEAM: usize = 64;
/// The driver of a cluster rests this many times as long as its beam searches take.
const REST_FACTOR: u32 = 24;

pub(super) struct Turns<'a> {
    pub context: &'a SearchContext<'a>,
    pub prover: Option<&'a dyn Prover>,
    pub has_strategy: &'a dyn Fn() -> bool,
}

impl Turns<'_> {
    /// Runs `prove` until it finishes or the search must end, and gives `beam` and `lift` their
    /// share of the time. `beam` gets a width, and says whether the answer is good enough. `lift` gets
    /// the quarters of the gap that each of its steps is to close.
    pub fn pursue(
        &self,
        mut prove: impl FnMut() -> Result<(), Cancelled> + Send,
        beam: impl FnMut(usize) -> Result<bool, Cancelled>,
        lift: impl Fn(u32) -> Result<(), Cancelled>,
    ) {
        if !self.prover.is_some_and(Prover::is_remote) {
            return self.take_turns(|_| prove(), beam, lift);
        }
        // Other machines must not wait for a beam search, so the proof is steered from a thread of its
        // own, and its turns here are rests.
        let monitor = &self.context.monitor;
        let steer = move || {
            while !monitor.is_over() {
                if prove().is_ok() {
                    monitor.pause(true);
                }
            }
        };
        let mut rested = Instant::now();
        let rest = |turn: u64| {
            monitor.start_turn(u64::MAX);
            // Workers may share this machine's cores, so the beam searches keep to their share by the clock.
            let searched = if monitor.has_time_limit() { Duration::ZERO } else { rested.elapsed() };
            let length = Duration::from_micros(turn / WORK_IN_A_MICROSECOND).max(searched * REST_FACTOR);
            let started = Instant::now();
            while !monitor.is_over() && started.elapsed() < length {
                std::thread::sleep(length.min(Duration::from_millis(20)));
            }
            rested = Instant::now();
            Err(Cancelled)
        };
        std::thread::scope(|scope| match spawn(scope, steer) {
            Ok(()) => self.take_turns(rest, beam, lift),
            Err(error) => drop(monitor.end(error)),
        });
        monitor.pause(false);
    }

    /// `prove` gets the length of its turn.
    fn take_turns(
        &self,
        mut prove: impl FnMut(u64) -> Result<(), Cancelled>,
        mut beam: impl FnMut(usize) -> Result<bool, Cancelled>,
        lift: impl Fn(u32) -> Result<(), Cancelled>,
    ) {
        let (monitor, timed) = (&self.context.monitor, self.context.monitor.has_time_limit());
        let mut turn = if self.context.switches.stress { 64 } else { FIRST_TURN >> (3 * u32::from(timed)) };
        let mut width = 1;
        if timed {
            if beam(width).unwrap_or(true) {
                return;
            }
            width = 2;
        }
        width = width.max(self.prover.map_or(0, Prover::beam_width));
        while !monitor.is_over() {
            monitor.start_turn(turn);
            if prove(turn).is_ok() {
                return;
            }
            // In a short search the gap is what a player sees, and lifts do much of the proof's work too.
            let is_early = timed && turn < FIRST_TURN / 2;
            let is_bold = || is_early && (self.has_strategy)();
            // Where the first beam missed the cap, the proof finds a win sooner than a wider beam does.
            let share = if !timed || is_bold() {
                8
            } else if is_early {
                4
            } else {
                1
            };
            monitor.start_turn(turn / share);
            while width <= WIDEST_BEAM {
                match beam(width) {
                    Ok(true) => return,
                    Ok(false) => width += width.div_ceil(2),
                    Err(Cancelled) => break,
                }
                self.prover.inspect(|prover| prover.keep_beam_width(width));
            }
            let (length, quarters) = if is_bold() { (16 * turn, 3) } else { (turn / if timed { 4 } else { 16 }, 1) };
            monitor.start_turn(length);
            let _ = lift(quarters);
            turn = turn.saturating_mul(2);
        }
    }
}
