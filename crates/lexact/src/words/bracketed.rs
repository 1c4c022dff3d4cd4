//! Words in an array: JSON, or a literal copied from LeetCode or from a program.

use serde_json::Value;

use super::loose::{names_words, tokens};
use super::table::names_weights;
use super::text::uncommented;
use super::{Entry, Found, MAX_WORDS, too_many_words, weights};

/// The text without its comments. Lines keep their numbers.
pub(crate) fn code(text: &str) -> String {
    text.split('\n').flat_map(|line| [uncommented(line), "\n"]).collect()
}

/// Refuses JSON that would fill the memory before its words were counted.
pub(crate) fn check_size(code: &str) -> Result<(), String> {
    if code.bytes().filter(|&byte| byte == b',').count() > 2 * MAX_WORDS { Err(too_many_words()) } else { Ok(()) }
}

/// Reads the text as an array or an object, if it is one.
pub(super) fn read<'a>(text: &str, weighted: bool) -> Result<Option<Found<'a>>, String> {
    if !text.contains('[') && !text.contains('{') {
        return Ok(None);
    }
    check_size(text)?;
    let code = code(text);
    let is_json = code.trim_start().starts_with(['[', '{']);
    let fault = match serde_json::from_str(text).or_else(|_| serde_json::from_str(&code)) {
        Ok(value) => return json(&value, weighted).map(Some),
        Err(fault) => fault,
    };
    // A title such as `[Wordle]` only looks like an array.
    if code.trim_start().starts_with('[')
        && code.rsplit_once(']').is_some_and(|(_, rest)| rest.contains(char::is_alphanumeric))
    {
        return Ok(None);
    }
    match literal(&code) {
        Ok(Some(words)) => {
            let entries = words.into_iter().map(|(word, line)| Entry::new(word.to_owned(), line)).collect();
            Ok(Some(Found { entries, ..Found::default() }))
        }
        _ if is_json => Err(describe(&fault)),
        other => other.map(|_| None),
    }
}

pub(crate) fn describe(fault: &serde_json::Error) -> String {
    if fault.to_string().starts_with("recursion limit") {
        format!("line {}: the JSON is nested more than 128 deep, which is the limit", fault.line())
    } else {
        format!("the JSON is broken: {fault}")
    }
}

/// The words of the one flat array in the text, or of the one called `words`, each with its line.
pub(crate) fn literal(code: &str) -> Result<Option<Vec<(&str, u32)>>, String> {
    let is_array = |&at: &usize| {
        let before = code[..at].trim_end();
        let is_quoted = code[at + 1..].trim_start().starts_with(['"', '\'', '“', '‘']);
        before.is_empty() || is_quoted || before.ends_with('=')
    };
    let is_named = |&at: &usize| {
        let name = code[..at].trim_end_matches(|c: char| c.is_whitespace() || "=:\"'".contains(c));
        name.ends_with("words") || name.ends_with("wordlist")
    };
    let arrays: Vec<_> = code.match_indices('[').map(|(at, _)| at).filter(is_array).take(100).collect();
    let named: Vec<_> = arrays.iter().copied().filter(is_named).collect();
    let start = match (&arrays[..], &named[..]) {
        ([], _) => return Ok(None),
        (&[start], _) | (_, &[start]) => start,
        _ => return Err("there are several arrays; keep only the one with the words".into()),
    };
    let first_line = 1 + code[..start].matches('\n').count() as u32;
    let inside =
        code[start + 1..].split_once(']').map(|(inside, _)| inside).filter(|inside| !inside.contains(['[', '{']));
    let inside =
        inside.ok_or_else(|| format!("line {first_line}: the array is not closed, or holds more than words"))?;
    let words =
        inside.split('\n').zip(first_line..).flat_map(|(text, line)| tokens(text).map(move |word| (word, line)));
    Ok(Some(words.take(MAX_WORDS + 1).collect()))
}

fn json<'a>(value: &Value, weighted: bool) -> Result<Found<'a>, String> {
    let pairs: Vec<(&str, Option<&Value>)> = match value {
        Value::Array(items) => items.iter().zip(1..).map(item).collect::<Result<_, _>>()?,
        Value::Object(fields) if fields.values().all(Value::is_number) => {
            fields.iter().map(|(word, weight)| (word.as_str(), Some(weight))).collect()
        }
        Value::Object(fields) => {
            let arrays: Vec<_> = fields.values().filter(|field| field.is_array()).collect();
            return match (fields.get("words"), &arrays[..]) {
                (Some(words), _) | (None, &[words]) => json(words, weighted),
                _ => Err("it is not clear which field holds the words; call it \"words\"".into()),
            };
        }
        _ => return Err("the JSON holds no array of words".into()),
    };
    let entries = pairs.iter().zip(1..).map(|((word, _), place)| Entry::new(word.to_string(), place)).collect();
    let mut found = Found { entries, itemised: true, ..Found::default() };
    if weighted && pairs.iter().any(|(_, weight)| weight.is_some()) {
        let text = |weight: &Value| weight.as_str().map_or_else(|| weight.to_string(), str::to_owned);
        let cells: Vec<_> = pairs.iter().map(|(_, weight)| weight.map(text).unwrap_or_default()).collect();
        weights::attach(&mut found, &cells.iter().map(String::as_str).collect::<Vec<_>>(), false)?;
    }
    Ok(found)
}

/// A word with its weight: `"word"`, `["word", 3]` or `{"word": "word", "weight": 3}`.
fn item((item, place): (&Value, usize)) -> Result<(&str, Option<&Value>), String> {
    let (word, weight) = match item {
        Value::Array(pair) if pair.len() == 2 && pair[1].is_number() => (pair.first(), pair.get(1)),
        Value::Object(fields) => {
            let field =
                |is_named: fn(&str) -> bool| fields.iter().find(|(key, _)| is_named(key)).map(|(_, field)| field);
            (field(names_words), field(names_weights))
        }
        word => (Some(word), None),
    };
    let word = word.and_then(Value::as_str).ok_or_else(|| format!("item {place} is not a word in quotes"))?;
    Ok((word, weight))
}
