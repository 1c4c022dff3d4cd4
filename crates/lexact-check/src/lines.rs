//! Formats with one line for each secret: its guesses in order, with or without their feedback.
//!
//! `cot,cat,cut`, `cot GBG cat GBG cut GGG` and `cot:202 -> cat:202 -> cut` say the same.

use crate::read::{Path, word};
use crate::score::Scorer;
use crate::{Fault, Rules, feedback};

/// The guesses of a line, each with its feedback against the last.
pub fn path(rules: &Rules, line: &str, number: usize) -> Result<Path, Fault> {
    let steps = steps(rules, line).map_err(|fault| Fault::unreadable(format!("line {number}: {fault}")))?;
    let Some((secret, _)) = steps.last() else { return Ok(Vec::new()) };
    let step = |(guess, claimed): &(String, Option<String>)| {
        let real = rules.score(guess, secret);
        match claimed.as_ref().filter(|&claimed| *claimed != real) {
            None => Ok((guess.clone(), real)),
            Some(_) if guess == secret => Err(Fault::wrong(format!("line {number}: it does not end with a hit"))),
            Some(claimed) => {
                Err(Fault::wrong(format!("line {number}: '{guess}' gets {real} from '{secret}', and not {claimed}")))
            }
        }
    };
    steps.iter().map(step).collect()
}

/// The guesses of a line, each with the feedback that is written after it.
fn steps(rules: &Rules, line: &str) -> Result<Vec<(String, Option<String>)>, String> {
    if matches!(rules.scorer, Scorer::Custom(_)) {
        return line.split(',').map(|cell| Ok((word(rules, unescaped(cell.trim()))?, None))).collect();
    }
    // A spreadsheet pads its short rows with commas.
    let line = line.trim_end_matches([',', ';', ' ']).replace("->", " ").replace(" > ", " ").replace('→', " ");
    if line.split(',').any(|cell| cell.trim().is_empty()) && !line.is_empty() {
        return Err("a guess is missing between two commas".into());
    }
    let tokens = line.split(|c: char| c.is_whitespace() || ",;|:\"".contains(c)).filter(|token| !token.is_empty());
    let mut steps: Vec<(String, Option<String>)> = Vec::new();
    for token in tokens.map(unescaped) {
        let feedback_to = |guess: &str, text: &str| feedback::read(&rules.scorer, text, rules.letters(guess).len());
        let is_listed = rules.is_listed(token);
        let joined = token.rsplit_once('=').filter(|_| !is_listed).and_then(|(guess, text)| {
            let guess = word(rules, guess).ok()?;
            Some((guess.clone(), Some(feedback_to(&guess, text)?)))
        });
        match steps.last_mut() {
            Some((guess, claimed @ None)) if !is_listed && feedback_to(guess, token).is_some() => {
                *claimed = feedback_to(guess, token);
            }
            _ => steps.push(joined.map_or_else(|| word(rules, token).map(|guess| (guess, None)), Ok)?),
        }
    }
    // Some programs put the secret first, as in `cut: cot, cat, cut`.
    let is_labelled = steps.len() > 1 && steps[0].1.is_none() && steps[0].0 == steps[steps.len() - 1].0;
    Ok(steps.split_off(usize::from(is_labelled)))
}

/// A cell without the apostrophe that keeps a spreadsheet from taking it for a formula.
fn unescaped(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| rest.trim_start_matches('\'').starts_with(['=', '+', '-', '@']))
        .unwrap_or(cell)
}
