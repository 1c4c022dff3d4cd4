//! A strategy as the searches build it.

use super::cost::Cost;
use super::problem::{Goal, Problem};

/// A strategy, as ids. It can be as deep as there are secrets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub guess: u32,
    /// Whether the guess is a candidate here.
    pub hits: bool,
    /// What to do after each other feedback, by rising code. Feedback after which no secret is
    /// found within the cap has no entry.
    pub branches: Vec<(u32, Plan)>,
}

/// A strategy with its cost.
pub(crate) struct CostedPlan {
    pub plan: Plan,
    pub cost: Cost,
}

/// How a strategy does, compared in this order: the weight that it loses, and then its weighted total
/// for the rest or, under [`Goal::Worst`], its worst case. A lower bound has the same form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score {
    pub lost: u64,
    pub guesses: u64,
}

impl Score {
    /// What the goal minimises first. `Average` and `Worst` allow no loss.
    pub fn leading(self, goal: Goal) -> u64 {
        if goal.allows_losses() { self.lost } else { self.guesses }
    }
}

impl Plan {
    /// Each secret that the strategy finds, with the guesses that it takes.
    pub fn finds(&self) -> impl Iterator<Item = (u32, u32)> {
        let mut pending = vec![(self, 1)];
        std::iter::from_fn(move || {
            loop {
                let (plan, depth) = pending.pop()?;
                pending.extend(plan.branches.iter().map(|(_, rest)| (rest, depth + 1)));
                if plan.hits {
                    return Some((plan.guess, depth));
                }
            }
        })
    }

    /// The guesses for the unluckiest secret that it finds.
    pub fn depth(&self) -> u32 {
        self.finds().map(|(_, depth)| depth).max().unwrap_or(1)
    }

    /// The weighted total for the secrets that it finds.
    pub fn total(&self, problem: &Problem) -> u64 {
        self.finds().map(|(secret, depth)| problem.weight(secret) * u64::from(depth)).sum()
    }

    /// How it does as a strategy for the whole problem.
    pub fn score(&self, problem: &Problem) -> Score {
        let lost = problem.total_weight() - self.finds().map(|(secret, _)| problem.weight(secret)).sum::<u64>();
        let guesses = match problem.goal {
            Goal::Average | Goal::Losses => self.total(problem),
            Goal::Worst => self.depth().into(),
            Goal::Survival => 0,
        };
        Score { lost, guesses }
    }
}

/// Takes the tree apart level by level, so that no depth overflows the stack.
impl Drop for Plan {
    fn drop(&mut self) {
        while let Some((_, mut rest)) = self.branches.pop() {
            self.branches.append(&mut rest.branches);
        }
    }
}
