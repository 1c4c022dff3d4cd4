//! The threads that do pieces: the driver's own, or those of a worker on another machine.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::driver::Driver;
use super::replay::Replay;
use super::work::{Piece, Report};
use crate::Error;
use crate::guess::search::model::NO_LIMIT;
use crate::guess::search::runtime::{
    CancelToken, Cancelled, Outbox, SearchContext, SearchParams, WorkCounter, absorb, lock, spawn,
};
use crate::guess::search::skeleton::Search;

/// Whoever does the pieces of a proof.
pub(crate) trait Executor: Sync {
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

impl Executor for Threads {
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

/// Drives a proof with this machine's threads, for one turn. No piece is out afterwards.
pub(super) fn drive_here(driver: &mut Driver, search: &dyn Search, params: SearchParams) -> Result<(), Cancelled> {
    let (monitor, count, token) = (&params.context.monitor, params.context.threads, CancelToken::inside(None));
    let ((pieces, queue), (post, reports)) = (channel::<Piece>(), channel());
    let queue = Mutex::new(queue);
    let serve = || {
        for piece in std::iter::from_fn(|| lock(&queue).recv().ok()) {
            let _ = post.send(piece.work(search, params, token.clone()));
        }
    };
    let (ended, reports) = std::thread::scope(|scope| {
        let (threads, mut counter) =
            (Threads { count, pieces, reports: Mutex::new(reports) }, WorkCounter::new(monitor, None));
        let started = (0..count).try_for_each(|_| spawn(scope, serve)).map_err(|error| monitor.end(error));
        let ended = started.and_then(|()| driver.drive(&threads, || counter.look()));
        token.cancel();
        let Threads { reports, .. } = threads;
        (ended, reports)
    });
    let last: Vec<Report> = lock(&reports).try_iter().collect();
    last.into_iter().try_for_each(|report| driver.merge(report)).and(ended)
}

/// A piece for a worker, and where its report goes.
pub(crate) type Job = (Piece, Sender<Result<Report, Error>>);

pub(crate) type Queue<'a> = &'a (dyn Fn() -> Option<Job> + Sync);

/// Does the jobs that `next` gives, on all threads and with one cache, until it gives none.
pub(crate) fn serve(context: &SearchContext, search: &dyn Search, next: Queue) -> Result<(), Error> {
    // Listing the openers also tells the search its branching factor.
    search.openers(context.params(), false).map_err(|Cancelled| context.monitor.why_cancelled())?;
    let outbox = Outbox::default();
    let serve = || {
        for (piece, post) in std::iter::from_fn(next) {
            let _ = post.send(work_for_another(piece, search, context, &outbox));
        }
    };
    std::thread::scope(|scope| {
        // Fewer threads than were asked for will do.
        let _ = (1..context.threads).try_for_each(|_| spawn(scope, serve));
        serve();
    });
    Ok(())
}

/// Does a piece that came from outside.
fn work_for_another(
    piece: Piece,
    search: &dyn Search,
    context: &SearchContext,
    outbox: &Outbox,
) -> Result<Report, Error> {
    let (branch, monitor) = (&piece.branch, &context.monitor);
    let is_whole = piece.wants.len() == branch.nodes.len() && piece.wants.iter().all(|want| want.limit <= 2 * NO_LIMIT);
    if !is_whole || !Replay::start(context, branch.cap).fits(&branch.path, &branch.nodes) {
        return Err(Error::input("the piece does not fit the puzzle"));
    }
    if !absorb(&context.cache, &piece.bounds) {
        monitor.contradict();
    }
    let (wanted, params) = (piece.bounds_wanted, SearchParams { outbox: Some(outbox), ..context.params() });
    let report = piece.work(search, params, Arc::default());
    monitor.failure()?;
    if monitor.is_out_of_memory() {
        return Err(Error::limit("a worker's memory limit is too small for this puzzle"));
    }
    Ok(Report { searched: monitor.take_nodes(), bounds: outbox.take(wanted), ..report })
}
