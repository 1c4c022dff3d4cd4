//! The cases of LeetCode 843: a secret, a list of words and a number of guesses.

use super::layout::{Binding, Value, bindings};
use super::text;
use crate::base::Message;

/// The fields of one case, in the order of the site's test box.
#[derive(Default)]
pub(crate) struct Fields([Option<Value>; 3]);

/// Which field has this name, today or before the site renamed them.
fn place_of(name: &str) -> Option<usize> {
    let name = name.to_lowercase().replace('_', "");
    let names: [&[&str]; 3] = [&["secret"], &["words", "wordlist"], &["allowedguesses", "numguesses"]];
    names.iter().position(|names| names.contains(&&*name))
}

/// The cases of a file. A field that comes again starts the next case.
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Fields>, Message> {
    let text = text::decode(bytes)?;
    if text.trim().is_empty() {
        return Err("the file is empty".into());
    }
    let mut cases = Vec::new();
    let mut loose = Fields::default();
    for Binding { name, value } in bindings(&text)? {
        let place = match &value {
            Value::Map(_) => {
                cases.push(Fields::of(value));
                continue;
            }
            Value::List(items) if matches!(items.first(), Some(Value::Map(_))) => {
                cases.extend(items.iter().cloned().map(Fields::of));
                continue;
            }
            _ if place_of(&name).is_some() => place_of(&name),
            // The test box names nothing, and an array in a program may have any name.
            Value::List(_) if name.is_empty() || loose.0[1].is_none() => Some(1),
            Value::Text(_) if name.is_empty() => Some(0),
            Value::Number(_) if name.is_empty() => Some(2),
            _ => None,
        };
        let Some(place) = place else { continue };
        if loose.0[place].is_some() {
            cases.push(std::mem::take(&mut loose));
        }
        loose.0[place] = Some(value);
    }
    if cases.is_empty() || loose.0.iter().any(Option::is_some) {
        cases.push(loose);
    }
    Ok(cases)
}

impl Fields {
    fn of(object: Value) -> Self {
        Self([0, 1, 2].map(|place| object.field(|name| place_of(name) == Some(place)).cloned()))
    }

    /// The number of guesses, if it is there and is a whole number.
    pub fn budget(&self) -> Option<u32> {
        let budget = match self.0[2].as_ref()? {
            Value::Number(budget) => *budget,
            budget => budget.text()?.trim().parse().ok()?,
        };
        (budget == f64::from(budget as u32)).then_some(budget as u32)
    }

    /// The words, the secret and the number of guesses.
    pub fn parts(&self) -> Result<(Vec<&str>, &str, u32), &'static str> {
        let [secret, words, _] = &self.0;
        let words = match words {
            Some(Value::List(words)) => words.iter().map(Value::text).collect(),
            _ => None,
        };
        Ok((
            words.ok_or("\"words\" is missing, or is not an array of words in quotes")?,
            secret.as_ref().and_then(Value::text).ok_or("\"secret\" is missing, or is not a word in quotes")?,
            self.budget().ok_or("\"allowedGuesses\" is missing, or is not a whole number")?,
        ))
    }
}
