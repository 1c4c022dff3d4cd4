//! Measures the pieces of a proof. The driver and the workers are real; they take turns on one
//! core, and reports are held back until the time at which they would have come.

use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use lexact::Limits;
use lexact::guess::{Crew, Puzzle, Solver, Worker};

use crate::process::Fallible;

/// A piece as it was measured.
#[derive(Clone, Copy)]
pub struct Piece {
    pub seconds: f64,
    /// The piece whose report let it start.
    pub after: Option<usize>,
}

#[derive(Default)]
struct State {
    pieces: Vec<Piece>,
    /// For each worker that is busy: when it will be done, its piece, and its report.
    busy: Vec<Option<(f64, usize, Vec<u8>)>>,
    now: f64,
    last: Option<usize>,
}

/// Workers with a cache each, which they keep from one opener to the next.
pub struct Tracer {
    workers: Vec<Worker>,
    state: Mutex<State>,
}

impl Tracer {
    pub fn new(puzzle: &Puzzle, count: usize) -> Fallible<Self> {
        let hire = |_| Worker::new(puzzle, Limits::new().threads(1).memory(512 << 20));
        Ok(Self { workers: (0..count).map(hire).collect::<Result<_, _>>()?, state: Mutex::default() })
    }

    /// The pieces of the proof of one opener.
    pub fn trace(&self, puzzle: &Puzzle, opener: &str) -> Fallible<Vec<Piece>> {
        *self.state.lock().unwrap() = State { busy: vec![None; self.workers.len()], ..State::default() };
        Solver::new().limits(Limits::new().threads(1)).first(opener).solve_with(puzzle, self)?;
        Ok(std::mem::take(&mut self.state.lock().unwrap().pieces))
    }
}

impl Crew for Tracer {
    fn size(&self) -> usize {
        self.workers.len()
    }

    fn start(&self, piece: Vec<u8>) -> io::Result<()> {
        let state = &mut *self.state.lock().unwrap();
        let idle = state.busy.iter().position(Option::is_none).ok_or_else(|| io::Error::other("no worker is idle"))?;
        let started = Instant::now();
        let report = self.workers[idle].work(&piece).map_err(io::Error::other)?;
        let seconds = started.elapsed().as_secs_f64();
        state.busy[idle] = Some((state.now + seconds, state.pieces.len(), report));
        state.pieces.push(Piece { seconds, after: state.last });
        Ok(())
    }

    fn collect(&self, _: Duration) -> io::Result<Vec<Vec<u8>>> {
        let state = &mut *self.state.lock().unwrap();
        let done = |job: &Option<(f64, usize, Vec<u8>)>| job.as_ref().map_or(f64::INFINITY, |job| job.0);
        let first = state.busy.iter_mut().min_by(|a, b| done(a).total_cmp(&done(b))).and_then(Option::take);
        let Some((now, piece, report)) = first else { return Ok(Vec::new()) };
        (state.now, state.last) = (now, Some(piece));
        Ok(vec![report])
    }
}
