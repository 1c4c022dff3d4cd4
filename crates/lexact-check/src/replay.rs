//! Plays every secret through a strategy.

use serde_json::{Value, json};

use crate::header::{check_claim, check_lists, rules_with_header};
use crate::read::Strategy;
use crate::score::{Scorer, hard_mode_allows};
use crate::{Fault, Report, Rules};

/// Where in a game these clues are, for a message.
pub fn place(clues: &[(String, String)]) -> String {
    let clues: Vec<_> = clues.iter().map(|(guess, feedback)| format!("{guess}={feedback}")).collect();
    if clues.is_empty() { "at the start".into() } else { format!("after {}", clues.join(" ")) }
}

pub fn replay(rules: &Rules, strategy: &Strategy) -> Result<Report, Fault> {
    // A file that says it keeps to a mode or a cap is held to that too.
    let tightened = strategy.claims.as_ref().map(|claims| rules_with_header(rules, &claims["puzzle"])).transpose()?;
    let rules = tightened.as_ref().unwrap_or(rules);

    let nodes = &strategy.nodes;
    let (mut reached, mut hit) = (vec![false; nodes.len()], vec![false; nodes.len()]);
    let (mut paths, mut secrets, mut lost) = (Vec::new(), Vec::new(), Vec::new());
    for secret in &rules.secrets {
        let mut clues = Vec::new();
        let mut at = 0;
        loop {
            let node = &nodes[at];
            // Every secret that reaches a node brings the same clues, so one look at its guess is enough.
            if !std::mem::replace(&mut reached[at], true) {
                legal(rules, &clues, &node.guess)
                    .map_err(|fault| Fault::wrong(format!("{}: {fault}", place(&clues))))?;
            }
            if rules.wins(&node.guess, secret) {
                if strategy.lists_hits && !node.hit {
                    return Err(Fault::wrong(format!(
                        "{}: the secret '{secret}' is guessed, but not listed",
                        place(&clues)
                    )));
                }
                hit[at] = true;
                paths.push(clues.into_iter().map(|(guess, _)| guess).chain([node.guess.clone()]).collect());
                secrets.push(secret.clone());
                break;
            }
            let feedback = rules.score(&node.guess, secret);
            let next = node.next.get(&feedback);
            clues.push((node.guess.clone(), feedback));
            match next {
                Some(&next) => at = next,
                None if rules.may_lose => {
                    lost.push(secret);
                    break;
                }
                None => {
                    return Err(Fault::wrong(format!(
                        "{}: there is no guess, so '{secret}' is not found",
                        place(&clues)
                    )));
                }
            }
        }
    }
    for (at, node) in nodes.iter().enumerate() {
        if !reached[at] {
            return Err(Fault::wrong(format!(
                "{}: no secret is left to guess '{}' for",
                place_of(strategy, at),
                node.guess
            )));
        }
        if node.hit && !hit[at] {
            return Err(Fault::wrong(format!("{}: '{}' cannot be the secret", place_of(strategy, at), node.guess)));
        }
    }

    let report = Report { paths, secrets };
    if let Some(claims) = &strategy.claims {
        check_claims(rules, claims, &report, &lost)?;
    }
    Ok(report)
}

fn legal(rules: &Rules, clues: &[(String, String)], next: &str) -> Result<(), String> {
    if !rules.secrets.contains(next) && !rules.guesses.contains(next) {
        return Err(format!("'{next}' is not in the lists"));
    }
    if let Some(cap) = rules.cap.filter(|&cap| clues.len() >= cap) {
        return Err(format!("'{next}' is guess {}, and the cap is {cap}", clues.len() + 1));
    }
    for (guess, feedback) in clues {
        if rules.hard
            && rules.scorer == Scorer::Colours
            && !hard_mode_allows(&rules.letters(guess), feedback, &rules.letters(next))
        {
            return Err(format!("hard mode forbids '{next}', given {guess}={feedback}"));
        }
        if rules.consistent && rules.score(guess, next) != *feedback {
            return Err(format!("'{next}' does not fit {guess}={feedback}"));
        }
    }
    Ok(())
}

/// The clues that lead to a node.
fn place_of(strategy: &Strategy, node: usize) -> String {
    let (mut clues, mut child) = (Vec::new(), node);
    for (at, parent) in strategy.nodes[..node].iter().enumerate().rev() {
        if let Some((feedback, _)) = parent.next.iter().find(|&(_, &next)| next == child) {
            clues.push((parent.guess.clone(), feedback.clone()));
            child = at;
        }
    }
    clues.reverse();
    if child == 0 { place(&clues) } else { format!("node {child}, which nothing leads to") }
}

fn check_claims(rules: &Rules, claims: &Value, report: &Report, lost: &[&String]) -> Result<(), Fault> {
    let facts = [("total", json!(report.total())), ("worst", json!(report.worst())), ("found", json!(report.found()))];
    facts.iter().try_for_each(|(field, actual)| check_claim(field, &claims[field], actual))?;
    // The file shows words as the list spells them.
    let key = |word: &Value| word.as_str().map_or_else(|| word.clone(), |word| rules.key(word).into());
    let given_up = claims["given_up"].as_array().map(|words| words.iter().map(key).collect());
    check_claim("given_up", &given_up.unwrap_or_else(|| claims["given_up"].clone()), &json!(lost))?;
    check_lists(rules, &claims["puzzle"])
}
