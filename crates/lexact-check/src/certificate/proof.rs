//! What follows from a verified certificate's first claim.

use super::cost::{Cost, Measure};
use crate::{Fault, Rules};

/// What strategies are compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// The weighted total, with every secret found.
    Average,
    /// The guesses for the unluckiest secret, with every secret found.
    Worst,
    /// The weight of the secrets that are not found, then the weighted total of the others.
    Losses,
}

/// What a verified certificate shows of every strategy, or of every one with its [opener](Self::first).
#[derive(Clone, Debug)]
pub struct Proof {
    pub(super) rules: Rules,
    pub(super) measure: Measure,
    /// The certificate's own cap. With the measure `total`, it is the puzzle's.
    pub(super) cap: Option<u32>,
    pub(super) first: Option<String>,
    pub(super) bound: Cost,
    pub(super) claims: usize,
}

impl Proof {
    /// The opener, if it speaks only of strategies that start with one.
    pub fn first(&self) -> Option<&str> {
        self.first.as_deref()
    }

    /// The number of claims that were verified.
    pub fn claims(&self) -> usize {
        self.claims
    }

    /// Whether no strategy finds every secret within the cap.
    pub fn is_impossible(&self) -> bool {
        self.lower_bound(Objective::Losses) > 0
    }

    /// No strategy does better in what the objective minimises first: the total, the worst case or the weight lost.
    pub fn lower_bound(&self, objective: Objective) -> u64 {
        let lost = (self.bound / self.measure.penalty) as u64;
        match (objective, self.cap) {
            (Objective::Average, _) if self.measure == Measure::TOTAL && lost == 0 => self.bound as u64,
            (Objective::Worst, Some(cap)) if lost > 0 => u64::from(cap) + 1,
            // A lower cap loses no less.
            (Objective::Losses, Some(cap)) if self.rules.cap.is_some_and(|own| own <= cap as usize) => lost,
            _ => 0,
        }
    }

    /// [Checks](Rules::check) a strategy by the rules that the certificate was verified for, and tells whether no
    /// strategy is better.
    pub fn is_optimal(&self, objective: Objective, strategy: &str) -> Result<bool, Fault> {
        let (rules, strategy) = (&self.rules, self.rules.check(strategy)?);
        let weight = |path: &[String]| path.last().map_or(0, |secret| Cost::from(rules.weight(secret)));
        let total: Cost = strategy.paths().map(|path| weight(path) * path.len() as Cost).sum();
        let all: Cost = rules.secrets.iter().map(|secret| Cost::from(rules.weight(secret))).sum();
        let lost = all - strategy.paths().map(weight).sum::<Cost>();
        let opens_so = self.first.as_ref().is_none_or(|first| strategy.paths().all(|path| path.first() == Some(first)));
        let finds_all = strategy.found() == rules.secrets.len();
        let meets_bound = match objective {
            Objective::Average => finds_all && total <= self.lower_bound(objective).into(),
            Objective::Worst => finds_all && strategy.worst() as u64 <= self.lower_bound(objective),
            Objective::Losses => {
                let unfound = Cost::from(self.cap.unwrap_or(0)) + Measure::TOTAL.penalty;
                self.measure == Measure::TOTAL && total + lost * unfound <= self.bound
            }
        };
        Ok(opens_so && meets_bound)
    }
}
