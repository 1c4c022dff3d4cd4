//! Finds strategies. It sees letter ids and feedback codes, never a string or a game's name.
//!
//! A [`goal`] is pursued in passes. In each, the openers hold a [`contest`], whose entries are
//! searched by [`cover`] for the position-match game, by [`weighted`] where some secrets are likelier
//! than others, and by [`general`] for all else. A [`proof`] cuts that work into pieces.

mod audit;
mod cache;
mod contest;
mod cost;
mod cover;
mod general;
mod goal;
mod grid;
mod kernel;
mod memory;
mod pass;
mod problem;
mod proof;
mod random;
mod scoring;
mod share;
mod site;
mod standings;
mod switches;
#[cfg(test)]
mod tests;
mod watch;
mod weighted;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use grid::Grid;
pub(crate) use kernel::score::Scorer;
pub(crate) use problem::{Bounds, Goal, Legality, Outcome, Plan, Problem, Request, Rule, Runner};
pub(crate) use proof::{Hands, Job, Piece, Proof, Record, Report, serve};
pub(crate) use random::Random;
pub(crate) use scoring::Scoring;

use crate::{Error, ErrorKind};
use audit::Auditor;
use cost::{Costs, MAX_SECRETS};
use general::General;
use goal::Pursuit;
use memory::Pool;
use pass::{Pass, Shared};
use site::Search;
use switches::Switches;
use watch::Halt;

/// Raise this when a fault in a search is corrected. Nothing that an older search proved is then
/// believed: not in a checkpoint, not in the opening book, and not from a worker.
pub(crate) const SEARCH_VERSION: u32 = 1;

/// Pieces need threads, which wasm lacks. Saying so keeps their code out of the page's download.
pub(crate) const CAN_GO_IN_PIECES: bool = !cfg!(target_family = "wasm");

const MIB: u64 = 1 << 20;
/// A strategy can be thousands of guesses deep. Only the pages that are used are ever held.
const STACK_BYTES: usize = 128 << 20;

/// Searches for the best strategy.
///
/// Fails with `Impossible` when `Average` or `Worst` has no strategy within the cap, and with
/// `Limit` when the memory is too small or time ends before any strategy is known.
pub(crate) fn search(problem: &Problem, request: &Request) -> Result<Outcome, Error> {
    search_with(problem, request, Switches::standard(), None)
}

fn search_with(
    problem: &Problem,
    request: &Request,
    switches: Switches,
    auditor: Option<Auditor>,
) -> Result<Outcome, Error> {
    run(problem, request, switches, auditor, |shared| {
        let outcome = Pursuit { search: &*search_for(shared, request)?, shared, request }.run();
        let failure = shared.watch.failure();
        if failure.as_ref().is_err_and(|error| error.kind() == ErrorKind::Input) {
            request.proof.inspect(|proof| proof.refute());
        }
        failure.and(outcome)
    })
}

/// The search that suits a problem.
fn search_for<'a>(shared: &'a Shared<'a>, request: &Request) -> Result<Box<dyn Search + 'a>, Error> {
    if !shared.weights.is_empty() {
        return Ok(Box::new(weighted::Weighted::new(shared, request)?));
    }
    match cover::search_for(shared) {
        Some(cover) => Ok(cover),
        None => Ok(Box::new(General::new(shared, request.first.is_some()).map_err(|Halt| goal::unanswered(shared))?)),
    }
}

/// The strategy that a one-step rule plays. Secrets that it does not reach within the cap are
/// left out, whatever the goal. It is `proven` only if it meets its own lower bound.
pub(crate) fn follow(problem: &Problem, rule: Rule, request: &Request) -> Result<Outcome, Error> {
    run(problem, request, Switches::standard(), None, |shared| {
        let pass = Pass { costs: Costs::TOTAL, ..goal::pass(shared) };
        let halted = |Halt| goal::unanswered(shared);
        let general = General::new(shared, true).map_err(halted)?;
        let best = general.follow(pass, rule, request.first).map_err(halted)?;
        let (floor, lost) = (general.least(pass), |cost| cost / Costs::TOTAL.penalty);
        let (lower_bound, proven) = match problem.goal {
            Goal::Average => {
                let floor = general.least(Pass { cap: cost::NO_CAP, ..pass });
                (floor, best.cost == floor)
            }
            Goal::Losses => (lost(floor), best.cost == floor),
            Goal::Survival => (lost(floor), lost(best.cost) == lost(floor)),
            Goal::Worst => {
                let least = (1..).find(|&cap| lost(general.least(Pass { cap, ..pass })) == 0).unwrap_or(1);
                (least.into(), lost(best.cost) == 0 && goal::depth(&best.plan) == least)
            }
        };
        let ranking = Vec::from_iter((request.rank > 0).then(|| Runner { plan: best.plan.clone(), proven }));
        Ok(Outcome {
            plan: best.plan,
            proven,
            lower_bound,
            nodes: shared.watch.nodes(),
            ranking,
            ranking_proven: false,
        })
    })
}

/// The bytes that one thread needs outside the cache and the score tables.
fn working_bytes(problem: &Problem) -> u64 {
    (General::working_bytes(problem) + cover::working_bytes(problem)) as u64
}

/// The bytes for the strategies, the openers' bounds, and one thread's frames and scratch space.
fn least_memory(problem: &Problem, rank: usize) -> u64 {
    let strategies = 96 * problem.secrets as u64 * (2 + rank.min(problem.words()) as u64);
    strategies + 96 * problem.words() as u64 + 2 * working_bytes(problem)
}

fn too_little_memory(short: u64) -> Error {
    Error::limit(format!("the memory limit is too small for this puzzle: it needs {} MiB more", short.div_ceil(MIB)))
}

/// Shares out the memory, starts the threads and runs `work` on one of them.
fn run<T: Send>(
    problem: &Problem,
    request: &Request,
    switches: Switches,
    auditor: Option<Auditor>,
    work: impl for<'a> FnOnce(&'a Shared<'a>) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    if problem.secrets > MAX_SECRETS {
        return Err(Error::limit(format!(
            "{} secrets are more than the search can take, {MAX_SECRETS}",
            problem.secrets
        )));
    }
    let (record, pieces) = request.proof.map_or((0, 0), |_| proof::memory(problem, request.rank));
    let (least, each) = (least_memory(problem, request.rank) + record + 2 * pieces, working_bytes(problem) + pieces);
    let Some(spare) = request.memory.checked_sub(least) else {
        return Err(too_little_memory(least - request.memory));
    };
    let threads = request.threads.clamp(1, (1 + spare / (8 * each)).min(1024) as usize);
    let spare = spare - 2 * each * (threads as u64 - 1);
    // An eighth is left for what the allocator holds on to.
    let whole_table = problem.secrets as u64 * problem.words().next_multiple_of(kernel::TILE) as u64;
    let (frames, tables) = (spare / 8, (spare / 2).min((whole_table + 4 * each) * (2 + threads as u64)));

    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    let threads = if pool.is_ok() { threads } else { 1 };
    let shared = Shared {
        problem,
        weights: request.weights,
        letters: problem.letters.iter().copied().max().map_or(0, usize::from) + 1,
        switches,
        auditor: auditor.map(|auditor| auditor as _),
        threads,
        spare: spare - spare / 8 - frames,
        cache: cache::Cache::new(spare - spare / 8 - frames - tables, threads),
        tables: Pool::new(tables),
        frames: Pool::new(frames + each * threads as u64),
        watch: watch::Watch::new(&request.clock, request.progress.map(|progress| progress as _), switches.restless),
    };
    match pool {
        Ok(pool) => pool.install(|| work(&shared)),
        // There are no threads on wasm.
        Err(_) => work(&shared),
    }
}

/// Starts a thread with room for a deep search.
fn spawn<'s>(scope: &'s std::thread::Scope<'s, '_>, work: impl FnOnce() + Send + 's) -> Result<(), Error> {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
    thread.map(drop).map_err(|error| Error::limit(format!("cannot start a thread: {error}")))
}

/// No lock here guards anything that a panic could leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
