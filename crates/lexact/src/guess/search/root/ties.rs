//! Breaks the ties of a proven ranking, with a limited amount of work.

use std::collections::HashMap;
use std::sync::Arc;

use super::request::Request;
use crate::guess::search::model::{Cost, Costs, Goal, Plan, Problem};
use crate::guess::search::runtime::{SearchContext, SearchParams};
use crate::guess::search::skeleton::{Search, TieBreaker};

/// The work that breaking ties may take, a few hundredths of a second, besides a tenth of what the proof took.
const WORK: u64 = 1 << 23;

/// What orders strategies that the goal finds equally good.
fn second_measure(problem: &Problem, plan: &Plan) -> u64 {
    if problem.goal == Goal::Worst { plan.total(problem) } else { plan.depth().into() }
}

/// Replaces each of `plans`, which are proven and ranked, by the best one found among its equals.
/// `bounds` has a lower bound on the cost of some openers.
pub(super) fn break_ties(
    search: &dyn Search,
    context: &SearchContext,
    request: &Request,
    bounds: &HashMap<u32, Cost>,
    plans: &mut Vec<Plan>,
) {
    let (problem, monitor, params) = (context.problem, &context.monitor, context.params());
    let scores = |plans: &[Plan]| Vec::from_iter(plans.iter().map(|plan| plan.score(problem)));
    let proven = scores(plans);
    if let Some(Ok(recorded)) = request.prover.map(|prover| prover.tie_broken(params))
        && !recorded.is_empty()
    {
        if scores(&recorded) != proven {
            monitor.contradict();
        }
        return *plans = recorded;
    }

    monitor.start_turn(WORK + monitor.work() / 10);
    let mut breaker = TieBreaker::new(problem, search.quick_size());
    let may_tie = |guess: u32, cost: Cost| bounds.get(&guess).is_none_or(|&bound| bound <= cost);
    let mut improve = |plan: &mut Plan, any_opener: bool| {
        if problem.goal == Goal::Worst {
            let params = SearchParams { costs: Costs::TOTAL, cap: plan.depth(), ..params };
            search.start(params, Arc::default(), &mut |cursor| breaker.lower_total(cursor, plan, !any_opener))
        } else {
            search.start(params, Arc::default(), &mut |cursor| {
                breaker.lower_worst_case(cursor, plan, any_opener.then_some(&may_tie))
            })
        }
    };
    let (places, any_opener) = (plans.len(), request.first.is_none());
    // Each step leaves valid strategies, so it does not matter whether it was cancelled.
    let _ = plans
        .iter_mut()
        .filter(|plan| plan.score(problem).lost == 0)
        .try_for_each(|plan| improve(plan, any_opener && places == 1));
    if any_opener && places > 1 && proven[0].lost == 0 {
        let mut best = plans[0].clone();
        let _ = improve(&mut best, true);
        plans.retain(|plan| plan.guess != best.guess);
        plans.insert(0, best);
    }
    plans.sort_by_cached_key(|plan| (plan.score(problem), second_measure(problem, plan)));
    plans.truncate(places);

    if scores(plans) != proven {
        monitor.fail("breaking a tie changed a proven cost");
    } else if !monitor.is_over() {
        request.prover.inspect(|prover| prover.keep_tie_broken(plans));
    }
}
