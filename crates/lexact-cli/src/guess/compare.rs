//! What `check --compare` prints.

use lexact::guess::{Comparison, Mistake};

use super::show::{self, BOLD, count};

pub const MISTAKES_SHOWN: usize = 3;

pub fn text(comparison: &Comparison, has_opener: bool) -> String {
    let (best, opener) = (comparison.best(), if has_opener { " with this opener" } else { "" });
    let (strategy, stats) = (best.strategy(), best.strategy().stats());
    let mut costs = format!("a total of {} and {} at most", stats.total(), count(stats.worst(), "guess"));
    if strategy.puzzle().is_weighted() {
        costs += &format!(", a weighted average of {:.4}", stats.weighted_average());
    }
    if stats.found() < stats.secrets() {
        costs += &format!(", and finds {}", count(stats.found(), "secret"));
    }
    let (name, first) = (if best.is_proven() { "The optimum" } else { "The best found" }, strategy.start().guess());
    let mut text = match comparison.is_optimal() {
        Some(true) => format!("{BOLD}Optimal{BOLD:#}: no strategy{opener} does better.\n"),
        Some(false) => format!("{BOLD}Not optimal{BOLD:#}. {name}{opener} opens with {first}, and has {costs}.\n"),
        None => format!("{BOLD}Not proven{BOLD:#}: the search was cut short, and found no better strategy{opener}.\n"),
    };
    let mistakes = comparison.mistakes();
    if !mistakes.is_empty() {
        let has_losses = mistakes.iter().any(|mistake| mistake.extra_losses != 0.0);
        let mut heading = vec!["after", "words", "plays", "best", "extra guesses", "proven"];
        heading.extend(has_losses.then_some("extra losses"));
        let rows = mistakes.iter().take(MISTAKES_SHOWN).map(|mistake| row(mistake)[..heading.len()].to_vec());
        text += &format!("{} could be better. It loses most here:\n", count(mistakes.len(), "guess"));
        text += &show::table(&heading, rows);
    }
    text
}

fn row(mistake: &Mistake) -> Vec<String> {
    let clues: Vec<_> = mistake.clues.iter().map(ToString::to_string).collect();
    let number = |value: f64| ((value * 1e4).round() / 1e4).to_string();
    vec![
        if clues.is_empty() { "the start".into() } else { clues.join(" ") },
        mistake.candidates.to_string(),
        mistake.guess.clone(),
        mistake.best.clone(),
        number(mistake.extra_guesses),
        show::yes_or_no(mistake.proven),
        number(mistake.extra_losses),
    ]
}
