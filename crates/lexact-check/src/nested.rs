//! Strategies as other programs write them in JSON: a guess, with a subtree for each feedback.
//!
//! `{"guess": "bat", "map": {"000": "log", "202": {"guess": "bet", "map": {"202": "bit"}}}}` is one. The guess may
//! also be the key, as in `{"bat": {"000": "log"}}`, and the subtrees may be an array in which each has its feedback.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::read::{Node, Strategy, word};
use crate::replay::place;
use crate::score::Scorer;
use crate::{Fault, Rules, feedback};

const GUESS: [&str; 6] = ["guess", "word", "bestguess", "nextguess", "move", "g"];
const SUBTREES: [&str; 12] = [
    "map",
    "children",
    "next",
    "branches",
    "responses",
    "results",
    "outcomes",
    "patterns",
    "subtrees",
    "edges",
    "clues",
    "feedback",
];
const FEEDBACK: [&str; 8] = ["feedback", "pattern", "result", "response", "colours", "colors", "clue", "hint"];
const WRAPPERS: [&str; 4] = ["tree", "root", "strategy", "node"];

/// The first field with one of these names whose value suits. Case and underscores do not matter.
fn field<'a>(fields: &'a Map<String, Value>, names: &[&str], suits: fn(&Value) -> bool) -> Option<&'a Value> {
    let is_named = |key: &str, name: &str| key.replace('_', "").eq_ignore_ascii_case(name);
    let named = |name: &&str| fields.iter().find(|(key, value)| is_named(key, name) && suits(value));
    names.iter().find_map(named).map(|(_, value)| value)
}

pub fn read(rules: &Rules, file: &Value) -> Result<Strategy, Fault> {
    let mut nodes = Vec::new();
    add(rules, file, &mut Vec::new(), &mut nodes)?;
    Ok(Strategy { nodes, claims: None, lists_hits: false })
}

/// Adds a node and all below it. The JSON parser has limited the depth.
fn add(rules: &Rules, tree: &Value, clues: &mut Vec<(String, String)>, nodes: &mut Vec<Node>) -> Result<(), Fault> {
    let at_fault = |clues: &[(String, String)], fault: String| match clues {
        [] => Fault::unreadable(format!("the JSON is not a strategy: {fault}")),
        _ => Fault::unreadable(format!("{}: {fault}", place(clues))),
    };
    let (guess, subtrees) = parts(rules, tree).map_err(|fault| at_fault(clues, fault))?;
    let (at, hit) = (nodes.len(), rules.score(&guess, &guess));
    nodes.push(Node { guess: guess.clone(), hit: false, next: BTreeMap::new() });
    for (text, subtree) in subtrees {
        let feedback = read_feedback(rules, &text, &guess).ok_or_else(|| {
            at_fault(clues, format!("'{text:.40}' is not feedback to '{guess}', written as {hit} is for a hit"))
        })?;
        if feedback == hit {
            nodes[at].hit = true;
        } else if !is_empty(subtree) {
            let child = nodes.len();
            if nodes[at].next.insert(feedback.clone(), child).is_some() {
                return Err(at_fault(clues, format!("'{guess}' has two subtrees for {feedback}")));
            }
            clues.push((guess.clone(), feedback));
            add(rules, subtree, clues, nodes)?;
            clues.pop();
        }
    }
    Ok(())
}

fn is_empty(tree: &Value) -> bool {
    tree.is_null() || tree.as_object().is_some_and(Map::is_empty) || tree.as_array().is_some_and(Vec::is_empty)
}

fn read_feedback(rules: &Rules, text: &str, guess: &str) -> Option<String> {
    match rules.scorer {
        Scorer::Custom(_) => Some(text.into()),
        _ => feedback::read(&rules.scorer, text, rules.letters(guess).len()),
    }
}

/// Each feedback as the file has it, with its subtree.
type Subtrees<'a> = Vec<(String, &'a Value)>;

/// The guess of a tree, and its subtrees.
fn parts<'a>(rules: &Rules, tree: &'a Value) -> Result<(String, Subtrees<'a>), String> {
    let no_guess = || "there is no \"guess\"".to_owned();
    let fields = match tree {
        Value::String(guess) => return Ok((word(rules, guess)?, Vec::new())),
        Value::Array(items) => match &items[..] {
            [only] => return parts(rules, only),
            [Value::String(guess), below] => return Ok((word(rules, guess)?, subtrees(below)?)),
            _ => return Err(no_guess()),
        },
        Value::Object(fields) => fields,
        _ => return Err(no_guess()),
    };
    if let Some(guess) = field(fields, &GUESS, Value::is_string).and_then(Value::as_str) {
        let guess = word(rules, guess)?;
        let below = match field(fields, &SUBTREES, |value| value.is_object() || value.is_array()) {
            Some(below) => subtrees(below)?,
            // The feedback may stand beside the guess, among such fields as a count.
            None => {
                let is_feedback = |text: &str| {
                    !matches!(rules.scorer, Scorer::Custom(_)) && read_feedback(rules, text, &guess).is_some()
                };
                fields.iter().filter(|(key, _)| is_feedback(key)).map(|(key, value)| (key.clone(), value)).collect()
            }
        };
        return Ok((guess, below));
    }
    match (field(fields, &WRAPPERS, Value::is_object), fields.iter().next()) {
        (Some(wrapped), Some((key, _))) if fields.len() > 1 || !rules.is_listed(key) => parts(rules, wrapped),
        (_, Some((guess, below))) if fields.len() == 1 => Ok((word(rules, guess)?, subtrees(below)?)),
        _ => Err(no_guess()),
    }
}

fn subtrees(below: &Value) -> Result<Subtrees<'_>, String> {
    let text = |feedback: &Value| feedback.as_str().map_or_else(|| feedback.to_string(), str::to_owned);
    match below {
        Value::Null => Ok(Vec::new()),
        Value::Object(fields) => Ok(fields.iter().map(|(feedback, subtree)| (feedback.clone(), subtree)).collect()),
        Value::Array(items) => {
            let labelled = |item| {
                let feedback =
                    Value::as_object(item).and_then(|fields| field(fields, &FEEDBACK, |value| !value.is_object()));
                Ok((text(feedback.ok_or("a subtree in the array has no \"feedback\"")?), item))
            };
            items.iter().map(labelled).collect()
        }
        _ => Err("what follows the guess is neither an object nor an array".into()),
    }
}
