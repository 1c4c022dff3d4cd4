//! What a strategy costs.

use super::tree::Tree;
use crate::guess::puzzle::Position;

/// What a strategy costs. Totals and averages cover the secrets that are found, and count the hit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stats {
    pub(crate) secrets: usize,
    /// The weight of all secrets. Without weights, each weighs 1.
    pub(crate) weight: u64,
    /// The secrets found by each guess, and their weight.
    pub(crate) histogram: Vec<u64>,
    pub(crate) weights: Vec<u64>,
}

fn total(by_guess: &[u64]) -> u64 {
    by_guess.iter().zip(1..).map(|(count, guesses)| count * guesses).sum()
}

impl Stats {
    pub(crate) fn of(tree: &Tree, position: &Position) -> Self {
        let finds = || tree.finds_below(0).iter().map(|&(at, secret)| (tree.nodes[at as usize].depth as usize, secret));
        let worst = finds().map(|(depth, _)| depth + 1).max().unwrap_or(0);
        let (mut histogram, mut weights) = (vec![0; worst], vec![0; worst]);
        for (depth, secret) in finds() {
            histogram[depth] += 1;
            weights[depth] += position.puzzle.weight(secret);
        }
        Self::with(position, histogram, weights)
    }

    pub(crate) fn with(position: &Position, histogram: Vec<u64>, weights: Vec<u64>) -> Self {
        let weight = position.candidates.iter().map(|&id| position.puzzle.weight(id)).sum();
        Self { secrets: position.candidates.len(), weight, histogram, weights }
    }

    /// The number of secrets, found or not.
    pub fn secrets(&self) -> usize {
        self.secrets
    }

    /// The number of secrets found within the cap.
    pub fn found(&self) -> usize {
        self.histogram.iter().sum::<u64>() as usize
    }

    /// The guesses summed over the secrets.
    pub fn total(&self) -> u64 {
        total(&self.histogram)
    }

    /// The guesses for a secret on average, with every secret as likely as any other.
    pub fn average(&self) -> f64 {
        self.total() as f64 / self.found().max(1) as f64
    }

    /// The guesses for a secret on average, by the list's weights. Without any, it is the plain average.
    pub fn weighted_average(&self) -> f64 {
        self.weighted_total() as f64 / (self.weight - self.lost_weight()).max(1) as f64
    }

    /// The guesses for the unluckiest secret.
    pub fn worst(&self) -> usize {
        self.histogram.len()
    }

    /// Entry `i` is the number of secrets found by guess `i + 1`.
    pub fn histogram(&self) -> &[u64] {
        &self.histogram
    }

    /// The chance of winning within the cap, by the list's weights.
    pub fn chance(&self) -> f64 {
        (self.weight - self.lost_weight()) as f64 / self.weight as f64
    }

    pub(crate) fn weighted_total(&self) -> u64 {
        total(&self.weights)
    }

    pub(crate) fn lost_weight(&self) -> u64 {
        self.weight.saturating_sub(self.weights.iter().sum())
    }
}
