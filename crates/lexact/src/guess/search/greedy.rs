//! A legal strategy for any problem, in little time and memory, so that no search ends empty-handed.
//!
//! Each set gets the best of a few guesses, as judged on a sample of its candidates. It needs no score
//! table and no recursion.

use std::rc::Rc;
use std::sync::Mutex;

use crate::guess::scoring::{Legality, Scorer};
use crate::guess::search::bounds::root_bound;
use crate::guess::search::model::{NO_CAP, Outcome, Plan, Problem, RankedOpener, Score, after};
use crate::guess::search::runtime::{SearchContext, WorkCounter, lock};

/// With more pairs of a secret and a guess, a search may take a second to have its first strategy.
const MANY_PAIRS: u64 = 1 << 28;

/// How many guesses are compared for a set, and on how many of its candidates.
#[derive(Clone, Copy)]
struct Effort {
    guesses: usize,
    sample: usize,
}

const HASTY: Effort = Effort { guesses: 8, sample: 128 };
const CAREFUL: Effort = Effort { guesses: 200, sample: 512 };

/// The best strategy that was found outside a search's own ranking. It may lose secrets.
pub(crate) struct Fallback<'a> {
    context: &'a SearchContext<'a>,
    first: Option<u32>,
    best: Mutex<Option<Plan>>,
}

impl<'a> Fallback<'a> {
    /// For a large problem with a time limit, it makes its strategies at once, so that they take none of the time after the limit.
    pub fn new(context: &'a SearchContext<'a>, first: Option<u32>) -> Self {
        let (fallback, problem) = (Self { context, first, best: Mutex::default() }, context.problem);
        if context.monitor.has_time_limit() && problem.secrets as u64 * problem.words() as u64 > MANY_PAIRS {
            fallback.offer(fallback.hasty());
            let counter = &mut WorkCounter::new(&context.monitor, None);
            greedy(problem, first, CAREFUL, |work| counter.spend(work))
                .into_iter()
                .for_each(|plan| fallback.offer(plan));
        }
        fallback
    }

    fn hasty(&self) -> Plan {
        let Ok(plan) = greedy(self.context.problem, self.first, HASTY, |_| Ok::<_, std::convert::Infallible>(()));
        plan
    }

    pub fn offer(&self, plan: Plan) {
        let (problem, mut best) = (self.context.problem, lock(&self.best));
        if best.as_ref().is_none_or(|best| plan.score(problem) < best.score(problem)) {
            *best = Some(plan);
        }
    }

    pub fn best(&self) -> Option<Plan> {
        lock(&self.best).clone()
    }

    /// The guesses that its strategy takes, or 0 if it has none yet.
    pub fn total(&self) -> u64 {
        lock(&self.best).as_ref().map_or(0, |plan| plan.score(self.context.problem).guesses)
    }

    /// The outcome of a search that was cut short with this ranking, which may be empty, and this lower bound.
    pub fn outcome(&self, mut ranking: Vec<RankedOpener>, lower_bound: Score, rank: usize) -> Outcome {
        let problem = self.context.problem;
        let own = lock(&self.best).take().or_else(|| ranking.is_empty().then(|| self.hasty()));
        if let Some(plan) =
            own.filter(|own| ranking.first().is_none_or(|best| own.score(problem) < best.plan.score(problem)))
        {
            ranking.retain(|other| other.plan.guess != plan.guess);
            ranking.insert(0, RankedOpener { plan, guarantee: None });
        }
        let plan = if rank == 0 { ranking.swap_remove(0).plan } else { ranking[0].plan.clone() };
        ranking.truncate(rank);
        let (lower_bound, nodes) = (lower_bound.max(root_bound(problem)), self.context.monitor.nodes());
        Outcome { goal: problem.goal, plan, guarantee: None, lower_bound, nodes, ranking, ranking_proven: false }
    }
}

/// Some candidates, the heaviest first, as places in a list of words that is laid out for scoring.
struct Set {
    words: Rc<(Vec<u32>, Scorer)>,
    members: Vec<u32>,
    left: u32,
    /// The index of the step that leads here, and the feedback to it.
    parent: (usize, u32),
}

fn lay_out(problem: &Problem, ids: &[u32]) -> Scorer {
    Scorer::new(&problem.scoring, problem.length, ids.iter().map(|&id| problem.word(id)))
}

/// Up to `count` of `length` places, evenly spread, starting with the first.
fn spread(length: usize, count: usize) -> impl Iterator<Item = usize> {
    let count = count.min(length) as u64;
    (0..count).map(move |index| (index * length as u64 / count) as usize)
}

fn greedy<E>(
    problem: &Problem,
    first: Option<u32>,
    effort: Effort,
    mut spend: impl FnMut(usize) -> Result<(), E>,
) -> Result<Plan, E> {
    let whole = |ids: Vec<u32>, left, parent| {
        let (members, scorer) = ((0..ids.len() as u32).collect(), lay_out(problem, &ids));
        Set { words: Rc::new((ids, scorer)), members, left, parent }
    };
    let mut pending = vec![whole(problem.secrets_by_weight(), problem.cap.unwrap_or(NO_CAP), (0, 0))];
    let (mut steps, mut codes): (Vec<(Plan, (usize, u32))>, _) = (Vec::new(), Vec::new());
    while let Some(mut set) = pending.pop() {
        if 2 * set.members.len() < set.words.0.len() {
            set = whole(set.members.iter().map(|&member| set.words.0[member as usize]).collect(), set.left, set.parent);
        }
        spend(set.members.len() / 4 + effort.guesses * set.members.len().min(effort.sample))?;
        let guess = first.filter(|_| steps.is_empty()).unwrap_or_else(|| pick(problem, &set, effort));
        set.words.1.score_guess(problem.word(guess), &mut codes);
        let (size, hit) = (set.members.len(), problem.codes() - 1);
        set.members.retain(|&member| codes[member as usize] != hit);
        steps.push((Plan { guess, hits: set.members.len() < size, branches: Vec::new() }, set.parent));
        if after(set.left) > 0 {
            set.members.sort_by_key(|&member| codes[member as usize]);
            for part in set.members.chunk_by(|&a, &b| codes[a as usize] == codes[b as usize]) {
                let parent = (steps.len() - 1, codes[part[0] as usize]);
                pending.push(Set { words: set.words.clone(), members: part.to_vec(), left: after(set.left), parent });
            }
        }
    }
    // A step comes after its parent, and after its siblings of higher codes.
    let mut later = steps.split_off(1);
    while let Some((plan, (parent, code))) = later.pop() {
        let owner = if parent == 0 { &mut steps[0] } else { &mut later[parent - 1] };
        owner.0.branches.push((code, plan));
    }
    Ok(steps.swap_remove(0).0)
}

/// The guess that leaves the sample the fewest pairs in one part, and among equals a heavy candidate.
fn pick(problem: &Problem, set: &Set, effort: Effort) -> u32 {
    let (size, id) = (set.members.len(), |index: usize| set.words.0[set.members[index] as usize]);
    if size <= 2 || set.left == 1 {
        return id(0);
    }
    let sample = lay_out(problem, &Vec::from_iter(spread(size, effort.sample).map(id)));
    // Candidates are legal in every mode.
    let others = if problem.legality == Legality::Free { effort.guesses.min(4 * size) } else { 0 };
    let guesses = spread(size, effort.guesses).map(id).chain(spread(problem.words(), others).map(|word| word as u32));
    let mut codes = Vec::new();
    let pairs = |&guess: &u32| {
        sample.score_guess(problem.word(guess), &mut codes);
        codes.sort_unstable();
        codes.chunk_by(|a, b| a == b).map(|part| part.len() * (part.len() - 1)).sum::<usize>()
    };
    guesses.min_by_key(pairs).unwrap_or(id(0))
}
