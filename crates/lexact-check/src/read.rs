//! Every format, read into one kind of tree.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::score::Scorer;
use crate::{Fault, Rules, lines, nested};

const JSON_VERSION: u64 = 1;
const MAX_WORD_BYTES: usize = 1024;

/// A guess, with the branches that follow it.
pub struct Node {
    pub guess: String,
    /// Whether the file says that this guess can be the secret.
    pub hit: bool,
    /// The node to go to after each feedback.
    pub next: BTreeMap<String, usize>,
}

pub struct Strategy {
    /// The opener is first, and every other node has one parent before it.
    pub nodes: Vec<Node>,
    /// The rest of a JSON file: what it says about itself.
    pub claims: Option<Value>,
    /// Whether the file says of every guess if it can be the secret.
    pub lists_hits: bool,
}

pub fn read(rules: &Rules, text: &str) -> Result<Strategy, Fault> {
    // A word of a custom game may start with slashes.
    let is_custom = matches!(rules.scorer, Scorer::Custom(_));
    let is_comment = |line: &str| line.starts_with('#') || line.starts_with("```") || line.starts_with("//");
    let lines: Vec<_> = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()).collect();
    if lines.iter().find(|(_, line)| !is_comment(line)).is_some_and(|(_, line)| line.starts_with(['{', '['])) {
        // No line of JSON starts as a comment does. Blank lines in their place keep the numbers in messages right.
        let lines: Vec<_> = text.lines().map(|line| if is_comment(line.trim()) { "" } else { line }).collect();
        return json(rules, &lines.join("\n"));
    }
    if rules.commutative {
        return Err(Fault::unreadable("a strategy for commutative answers must be in JSON"));
    }
    let is_skipped = |line: &str| if is_custom { line.starts_with('#') } else { is_comment(line) };
    let lines: Vec<_> = lines.into_iter().filter(|(_, line)| !is_skipped(line)).collect();
    let Some((_, first)) = lines.first() else { return Err(Fault::unreadable("there is no strategy in the file")) };

    let mut nodes = Vec::new();
    let is_numbered =
        |token: &str| !rules.is_listed(token) && colours(token).is_ok_and(|(colours, _)| !colours.is_empty());
    if is_custom || !first.contains(char::is_whitespace) || !first.split_whitespace().take(2).any(is_numbered) {
        for (number, line) in lines {
            add(&mut nodes, &lines::path(rules, line, number)?, number)?;
        }
    } else if rules.scorer == Scorer::Colours {
        let mut path = Vec::new();
        for (number, line) in lines {
            tree_line(rules, &mut path, line).map_err(|fault| at_line(number, fault))?;
            add(&mut nodes, &path, number)?;
            let (secret, feedback) = &path[path.len() - 1];
            if *feedback != rules.score(secret, secret) {
                return Err(Fault::wrong(format!("line {number}: it does not end with all green")));
            }
        }
    } else {
        return Err(Fault::unreadable("it is not JSON or paths, and the tree format is for games with colours"));
    }
    if nodes.is_empty() {
        return Err(Fault::unreadable("there is no strategy in the file"));
    }
    Ok(Strategy { nodes, claims: None, lists_hits: true })
}

fn at_line(number: usize, fault: String) -> Fault {
    Fault::unreadable(format!("line {number}: {fault}"))
}

pub fn word(rules: &Rules, text: &str) -> Result<String, String> {
    let text = text.trim();
    if matches!(rules.scorer, Scorer::Custom(_)) && (1..=MAX_WORD_BYTES).contains(&text.len()) {
        return Ok(text.into());
    }
    let is_sign =
        |c: char| c.is_whitespace() || c.is_control() || (c.is_ascii_punctuation() && !"+-*/=()^!.".contains(c));
    if text.is_empty() || text.len() > MAX_WORD_BYTES || (text.contains(is_sign) && !rules.is_listed(text)) {
        return Err(format!("'{text:.40}' is not a word"));
    }
    Ok(rules.key(text))
}

/// Guesses, each with its feedback.
pub type Path = Vec<(String, String)>;

/// Turns the path of the line above into this line's. A line such as `BYBBB3 fizzy GGGGG4` keeps
/// the first three guesses, and gives the third other colours.
fn tree_line(rules: &Rules, path: &mut Path, line: &str) -> Result<(), String> {
    let mut tokens: Vec<&str> = line.split_whitespace().collect();
    let mut kept = None;
    if tokens.len() % 2 == 1 {
        let (_, depth) = colours(tokens[0])?;
        if !(1..=path.len()).contains(&depth) {
            return Err(format!("the lines above have no guess {depth}"));
        }
        path.truncate(depth);
        kept = path.pop();
    } else {
        path.clear();
    }
    if let Some((guess, _)) = &kept {
        tokens.insert(0, guess);
    }
    for pair in tokens.chunks(2) {
        let (guess, (feedback, depth)) = (word(rules, pair[0])?, colours(pair[1])?);
        if depth != path.len() + 1 || feedback.len() != rules.letters(&guess).len() {
            return Err(format!("'{:.40}' does not suit '{guess}', which is guess {}", pair[1], path.len() + 1));
        }
        path.push((guess, feedback));
    }
    Ok(())
}

/// The feedback and the guess number in `BYBBG3`.
fn colours(token: &str) -> Result<(String, usize), String> {
    let lower = token.to_ascii_lowercase();
    let digits = lower.trim_start_matches(['b', 'y', 'g']);
    let depth = digits.parse().map_err(|_| format!("'{token:.40}' is not colours and a number, such as BYBBG2"))?;
    Ok((lower[..lower.len() - digits.len()].replace('b', "."), depth))
}

/// Adds the path to one secret. It must agree with the paths before it.
fn add(nodes: &mut Vec<Node>, path: &Path, line: usize) -> Result<(), Fault> {
    let mut at = 0;
    for (i, (guess, feedback)) in path.iter().enumerate() {
        if at == nodes.len() {
            nodes.push(Node { guess: guess.clone(), hit: false, next: BTreeMap::new() });
        }
        let (fresh, node) = (nodes.len(), &mut nodes[at]);
        if node.guess != *guess {
            let (place, other) = (crate::replay::place(&path[..i]), &node.guess);
            return Err(Fault::wrong(format!(
                "line {line}: {place} it guesses '{guess}', but an earlier line guesses '{other}'"
            )));
        }
        if i + 1 < path.len() {
            at = *node.next.entry(feedback.clone()).or_insert(fresh);
        } else if std::mem::replace(&mut node.hit, true) {
            return Err(Fault::wrong(format!("line {line}: '{guess}' already has a line")));
        }
    }
    Ok(())
}

fn json(rules: &Rules, text: &str) -> Result<Strategy, Fault> {
    let mut file: Value =
        serde_json::from_str(text).map_err(|fault| Fault::unreadable(format!("the JSON is broken: {fault}")))?;
    if file["format"] != "lexact-strategy" && file.get("nodes").is_none() {
        return nested::read(rules, &file);
    }
    if file["format"] != "lexact-strategy" {
        return Err(Fault::unreadable("the JSON is not a strategy: its \"format\" is not \"lexact-strategy\""));
    }
    if file["version"] != JSON_VERSION {
        let version = &file["version"];
        return Err(Fault::unreadable(format!("the format's version is {version}, and only {JSON_VERSION} is known")));
    }
    let items = file["nodes"].take();
    let items = items.as_array().filter(|items| !items.is_empty());
    let items = items.ok_or_else(|| Fault::unreadable("\"nodes\" is not an array with the opener in it"))?;
    let mut has_parent = vec![false; items.len()];
    let mut nodes = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let broken = |fault: &str| Fault::unreadable(format!("node {index}: {fault}"));
        let guess = word(rules, item["guess"].as_str().ok_or_else(|| broken("it has no \"guess\""))?)
            .map_err(|f| broken(&f))?;
        let hit = item["hit"].as_bool().ok_or_else(|| broken("\"hit\" is not true or false"))?;
        let mut next = BTreeMap::new();
        for (feedback, child) in item["next"].as_object().ok_or_else(|| broken("\"next\" is not an object"))? {
            let child = child.as_u64().and_then(|child| usize::try_from(child).ok());
            let child = child.filter(|&child| index < child && child < items.len() && !has_parent[child]);
            let child =
                child.ok_or_else(|| broken(&format!("'{feedback:.40}' does not lead to a later node of its own")))?;
            has_parent[child] = true;
            next.insert(feedback.clone(), child);
        }
        nodes.push(Node { guess, hit, next });
    }
    Ok(Strategy { nodes, claims: Some(file), lists_hits: true })
}
