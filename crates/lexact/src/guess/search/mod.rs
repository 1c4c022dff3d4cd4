//! Finds strategies. It sees letter ids and feedback codes, never a string or a game's name.
//!
//! [`search`] shares out the memory and hands a [`model::Problem`] to the [`root`], which ranks the
//! openers. Below the root, [`cover`] searches position-match lists and [`general`] all else; the
//! root sees both through the traits in [`skeleton`]. [`pieces`] cuts a proof up for checkpoints and
//! clusters, and [`greedy`] gives a strategy where a search is stopped before it has one.

pub(crate) mod adversary;
pub(crate) mod boards;
mod bounds;
pub(crate) mod classes;
mod cover;
mod general;
mod greedy;
pub(crate) mod model;
pub(crate) mod pieces;
pub(crate) mod root;
mod runtime;
mod skeleton;
#[cfg(test)]
mod tests;

use crate::guess::scoring::kernel::TILE;
use crate::{Error, ErrorKind};
use bounds::root_bound;
use general::General;
use greedy::Fallback;
use model::{Guarantee, MAX_SECRETS, Outcome, Problem, RankedOpener, Rule, Score};
use pieces::Queue;
use root::{AnytimeSearch, Request};
use runtime::{Auditor, Cache, Cancelled, Monitor, Pool, STACK_BYTES, SearchContext, Switches, too_little_memory};
use skeleton::Search;

/// Raise this when a fault in a search is corrected. Nothing that an older search proved is then
/// believed: not in a checkpoint, not in the opening book, and not from a worker.
pub(crate) const SEARCH_VERSION: u32 = 1;

/// Pieces need threads, which wasm lacks. Saying so keeps their code out of the page's download.
pub(crate) const CAN_GO_IN_PIECES: bool = !cfg!(target_family = "wasm");

/// Searches for the best strategy.
///
/// Fails with `Impossible` when `Average` or `Worst` has no strategy within the cap, and with
/// `Limit` when the memory is too small to start. A search that is stopped always has a strategy,
/// though it may be one that loses secrets.
pub(crate) fn search(problem: &Problem, request: &Request) -> Result<Outcome, Error> {
    search_with(problem, request, Switches::standard(), None)
}

fn search_with(
    problem: &Problem,
    request: &Request,
    switches: Switches,
    auditor: Option<Auditor>,
) -> Result<Outcome, Error> {
    run(problem, request, switches, auditor, |context| {
        let fallback = &Fallback::new(context, request.first);
        let outcome = match search_for(context, request) {
            Ok(search) => AnytimeSearch { search: &*search, context, request, fallback }.run(),
            Err(Cancelled) => Ok(fallback.outcome(Vec::new(), Score::default(), request.rank)),
        };
        let failure = context.monitor.failure();
        if failure.as_ref().is_err_and(|error| matches!(error.kind(), ErrorKind::Input | ErrorKind::Internal)) {
            request.prover.inspect(|proof| proof.refute());
        }
        failure.and(outcome)
    })
}

/// Does the pieces of a proof that `next` gives, until it gives none.
pub(crate) fn serve(problem: &Problem, request: &Request, next: Queue) -> Result<(), Error> {
    serve_with(problem, request, Switches::standard(), next)
}

fn serve_with(problem: &Problem, request: &Request, switches: Switches, next: Queue) -> Result<(), Error> {
    run(problem, request, switches, None, |context| {
        let search = search_for(context, request).map_err(|Cancelled| context.monitor.why_cancelled())?;
        pieces::serve(context, &*search, next)
    })
}

/// The search that suits a problem.
fn search_for<'a>(context: &'a SearchContext<'a>, request: &Request) -> Result<Box<dyn Search + 'a>, Cancelled> {
    match cover::search_for(context) {
        Some(cover) => Ok(cover),
        None => Ok(Box::new(General::new(context, request.first.is_some())?)),
    }
}

/// The strategy that a one-step rule plays, ignoring weights. Secrets that it does not reach within the
/// cap are left out, whatever the goal. It is proven only if it meets the counting bound.
pub(crate) fn follow(problem: &Problem, rule: Rule, request: &Request) -> Result<Outcome, Error> {
    let unweighted = Problem { weights: Vec::new(), ..problem.clone() };
    let (plan, nodes) = run(&unweighted, request, Switches::standard(), None, |context| {
        let plan =
            General::unmerged(context, true).and_then(|general| general.follow(context.params(), rule, request.first));
        Ok((plan.map_err(|Cancelled| context.monitor.why_cancelled())?, context.monitor.nodes()))
    })?;
    let lower_bound = root_bound(problem);
    let guarantee =
        |opener| (plan.score(problem) == lower_bound).then_some(Guarantee { measure: problem.measure(), opener });
    let ranked = || RankedOpener { plan: plan.clone(), guarantee: guarantee(Some(plan.guess)) };
    let (ranking, guarantee) = (Vec::from_iter((request.rank > 0).then(ranked)), guarantee(request.first));
    Ok(Outcome { goal: problem.goal, plan, guarantee, lower_bound, nodes, ranking, ranking_proven: false })
}

/// The bytes that one thread needs outside the cache and the score tables.
fn working_bytes(problem: &Problem) -> u64 {
    (General::working_bytes(problem) + cover::working_bytes(problem)) as u64
}

/// The bytes for the strategies, the openers' bounds, and one thread's frames and scratch space.
fn least_memory(problem: &Problem, rank: usize) -> u64 {
    let strategies = 96 * problem.secrets as u64 * (2 + rank.min(problem.words()) as u64);
    strategies + 96 * problem.words() as u64 + 2 * working_bytes(problem) + cover::shared_bytes(problem) as u64
}

/// Shares out the memory, starts the threads and runs `work` on one of them.
fn run<T: Send>(
    problem: &Problem,
    request: &Request,
    switches: Switches,
    auditor: Option<Auditor>,
    work: impl for<'a> FnOnce(&'a SearchContext<'a>) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    if problem.secrets > MAX_SECRETS {
        return Err(Error::limit(format!(
            "{} secrets are more than the search can take, {MAX_SECRETS}",
            problem.secrets
        )));
    }
    let (record, pieces) = request.prover.map_or((0, 0), |prover| prover.memory(problem, request.rank));
    let (least, each) = (least_memory(problem, request.rank) + record + 2 * pieces, working_bytes(problem) + pieces);
    let Some(spare) = request.memory.checked_sub(least) else {
        return Err(too_little_memory(least - request.memory));
    };
    let threads = request.threads.clamp(1, (1 + spare / (8 * each)).min(1024) as usize);
    let spare = spare - 2 * each * (threads as u64 - 1);
    // An eighth is left for what the allocator holds on to.
    let whole_table = problem.secrets as u64 * problem.words().next_multiple_of(TILE) as u64;
    let (frames, tables) = (spare / 8, (spare / 2).min((whole_table + 4 * each) * (2 + threads as u64)));

    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    let threads = if pool.is_ok() { threads } else { 1 };
    let context = SearchContext {
        problem,
        letters: problem.letters.iter().copied().max().map_or(0, usize::from) + 1,
        switches,
        auditor: auditor.map(|auditor| auditor as _),
        threads,
        cache: Cache::new(spare - spare / 8 - frames - tables, threads),
        tables: Pool::new(tables),
        frames: Pool::new(frames + each * threads as u64),
        monitor: Monitor::new(&request.clock, request.progress.map(|progress| progress as _), switches.stress),
    };
    match pool {
        Ok(pool) => pool.install(|| work(&context)),
        // There are no threads on wasm.
        Err(_) => work(&context),
    }
}
