//! The threads that do pieces: the driver's own, or those of a worker on another machine.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::super::pass::{Pass, Shared};
use super::super::site::{Search, UNBOUNDED};
use super::super::switches::Switches;
use super::super::watch::{Halt, Meter, Recall};
use super::super::{Problem, Request, goal, lock, run, search_for, spawn};
use super::driver::Driver;
use super::news::{self, Outbox};
use super::replay::Replay;
use super::work::{Piece, Report};
use crate::Error;

/// Whoever does the pieces of a proof.
pub(crate) trait Hands: Sync {
    /// How many pieces can be under way just now.
    fn count(&self) -> usize;

    fn start(&self, piece: Piece) -> Result<(), Error>;

    /// The reports that have come in, once there is one or `patience` is up.
    fn collect(&self, patience: Duration) -> Result<Vec<Report>, Error>;
}

struct Threads {
    count: usize,
    pieces: Sender<Piece>,
    reports: Mutex<Receiver<Report>>,
}

impl Hands for Threads {
    fn count(&self) -> usize {
        self.count
    }

    fn start(&self, piece: Piece) -> Result<(), Error> {
        self.pieces.send(piece).map_err(|_| Error::limit("the threads have ended"))
    }

    fn collect(&self, patience: Duration) -> Result<Vec<Report>, Error> {
        let reports = lock(&self.reports);
        Ok(reports.recv_timeout(patience).into_iter().chain(reports.try_iter()).collect())
    }
}

/// Drives a contest with this machine's threads, for one turn. No piece is out afterwards.
pub(super) fn drive_here(driver: &mut Driver, search: &dyn Search, pass: Pass) -> Result<(), Halt> {
    let (watch, count, recall) = (&pass.shared.watch, pass.shared.threads, Recall::inside(None));
    let ((pieces, queue), (post, reports)) = (channel::<Piece>(), channel());
    let queue = Mutex::new(queue);
    let serve = || {
        for piece in std::iter::from_fn(|| lock(&queue).recv().ok()) {
            let _ = post.send(piece.work(search, pass, recall.clone()));
        }
    };
    let (ended, reports) = std::thread::scope(|scope| {
        let (threads, mut meter) = (Threads { count, pieces, reports: Mutex::new(reports) }, Meter::new(watch, None));
        let started = (0..count).try_for_each(|_| spawn(scope, serve)).map_err(|error| watch.end(Err(error)));
        let ended = started.and_then(|()| driver.drive(&threads, || meter.look()));
        recall.call();
        let Threads { reports, .. } = threads;
        (ended, reports)
    });
    let last: Vec<Report> = lock(&reports).try_iter().collect();
    last.into_iter().try_for_each(|report| driver.merge(report)).and(ended)
}

/// A piece for a worker, and where its report goes.
pub(crate) type Job = (Piece, Sender<Result<Report, Error>>);

type Queue<'a> = &'a (dyn Fn() -> Option<Job> + Sync);

/// Does the jobs that `next` gives, on all threads and with one cache, until it gives none.
pub(crate) fn serve(problem: &Problem, request: &Request, next: Queue) -> Result<(), Error> {
    serve_with(problem, request, Switches::standard(), next)
}

pub(super) fn serve_with(problem: &Problem, request: &Request, switches: Switches, next: Queue) -> Result<(), Error> {
    run(problem, request, switches, None, |shared| {
        let search = search_for(shared, request)?;
        // This leaves the search knowing how widely a guess can cut.
        search.openers(goal::pass(shared), false).map_err(|Halt| goal::unanswered(shared))?;
        let outbox = Outbox::default();
        let serve = || {
            for (piece, post) in std::iter::from_fn(next) {
                let _ = post.send(work_for_another(piece, &*search, shared, &outbox));
            }
        };
        std::thread::scope(|scope| {
            // Fewer threads than were asked for will do.
            let _ = (1..shared.threads).try_for_each(|_| spawn(scope, serve));
            serve();
        });
        Ok(())
    })
}

/// Does a piece that came from outside.
fn work_for_another(piece: Piece, search: &dyn Search, shared: &Shared, outbox: &Outbox) -> Result<Report, Error> {
    let (branch, watch) = (&piece.branch, &shared.watch);
    let is_whole =
        piece.wants.len() == branch.nodes.len() && piece.wants.iter().all(|want| want.limit <= 2 * UNBOUNDED);
    if !is_whole || !Replay::start(shared, branch.cap).fits(&branch.path, &branch.nodes) {
        return Err(Error::input("the piece does not fit the puzzle"));
    }
    news::absorb(&shared.cache, &piece.news);
    let (wanted, pass) = (piece.news_wanted, Pass { outbox: Some(outbox), ..goal::pass(shared) });
    let report = piece.work(search, pass, Arc::default());
    watch.failure()?;
    if watch.is_starved() {
        return Err(Error::limit("a worker's memory limit is too small for this puzzle"));
    }
    Ok(Report { searched: watch.take_nodes(), news: outbox.take(wanted), ..report })
}
