//! The `puzzle` header of a JSON strategy, which says what the strategy is for.
//!
//! A misspelt key would otherwise read as "no cap" or "no mode", so every key must be known and well formed.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::score::Scorer;
use crate::{Fault, Rules};

const REQUIRED: &[&str] = &["game", "length", "mode", "max_guesses", "minimize", "secrets", "guesses"];
const OPTIONAL: &[&str] = &["colors", "commutative", "tiles", "letters", "table", "weights"];

/// Checks the header's form and its game. Returns `rules`, tightened by the mode and the cap that the header names.
pub fn rules_with_header(rules: &Rules, header: &Value) -> Result<Rules, Fault> {
    check_keys("puzzle", header, REQUIRED, OPTIONAL)?;
    check_game(&rules.scorer, header)?;
    check_claim("puzzle/commutative", header.get("commutative").unwrap_or(&json!(false)), &json!(rules.commutative))?;
    let modes: &[&str] =
        if rules.scorer == Scorer::Colours { &["free", "hard", "consistent"] } else { &["free", "consistent"] };
    let mode = one_of(header, "mode", modes)?;
    one_of(header, "minimize", &["average", "worst", "losses"])?;
    whole_number("puzzle/length", &header["length"], 0)?;
    for (key, number) in [("secrets", "count"), ("guesses", "count"), ("table", "feedbacks"), ("weights", "sum")] {
        if let Some(digest) = header.get(key) {
            check_digest(&format!("puzzle/{key}"), digest, number)?;
        }
    }
    let cap = Some(&header["max_guesses"]).filter(|cap| !cap.is_null());
    let cap = cap.map(|cap| whole_number("puzzle/max_guesses", cap, 1)).transpose()?;
    Ok(Rules {
        hard: rules.hard || mode == "hard",
        consistent: rules.consistent || mode == "consistent",
        cap: rules.cap.into_iter().chain(cap.map(|cap| usize::try_from(cap).unwrap_or(usize::MAX))).min(),
        ..rules.clone()
    })
}

/// Checks that the header describes the word lists of `rules`.
pub fn check_lists(rules: &Rules, header: &Value) -> Result<(), Fault> {
    let secrets = digest(rules.secrets.iter());
    let every_word = || rules.secrets.union(&rules.guesses);
    // A strategy that was made with no further guesses stays valid when more are allowed.
    let guesses = if header["guesses"] == secrets { secrets.clone() } else { digest(every_word()) };
    for (list, actual) in [("secrets", secrets), ("guesses", guesses)] {
        for key in ["count", "sha256"] {
            check_claim(&format!("puzzle/{list}/{key}"), &header[list][key], &actual[key])?;
        }
    }
    // The words of a custom game are labels, and have no letters to count.
    if let (Some(secret), false) = (rules.secrets.first(), matches!(rules.scorer, Scorer::Custom(_))) {
        check_claim("puzzle/length", &header["length"], &json!(rules.letters(secret).len()))?;
    }
    if let Some(colors) = header.get("colors") {
        // Generated codes use every colour. But excluding secrets may drop one, and further guesses may add one.
        let (least, most) = (distinct_letters(rules, rules.secrets.iter()), distinct_letters(rules, every_word()));
        let claimed = whole_number("puzzle/colors", colors, 1)?;
        check_claim("puzzle/colors", colors, &json!(claimed.clamp(least, most)))?;
    }
    Ok(())
}

/// Checks that the file's `claim` for a field is its `actual` value.
pub fn check_claim(field: &str, claim: &Value, actual: &Value) -> Result<(), Fault> {
    if claim == actual {
        return Ok(());
    }
    let (claim, actual) = (claim.to_string(), actual.to_string());
    Err(Fault::wrong(format!("the file says that {field} is {claim:.80}, but it is {actual:.80}")))
}

fn distinct_letters<'a>(rules: &Rules, words: impl Iterator<Item = &'a String>) -> u64 {
    words.flat_map(|word| rules.letters(word)).collect::<BTreeSet<_>>().len() as u64
}

/// The count and the hash of a list, whose words must come in byte order.
fn digest<'a>(words: impl Iterator<Item = &'a String>) -> Value {
    let (mut hasher, mut count) = (Sha256::new(), 0_usize);
    for word in words {
        hasher.update(word);
        hasher.update("\n");
        count += 1;
    }
    let hash: String = hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    json!({ "count": count, "sha256": hash })
}

fn check_game(scorer: &Scorer, header: &Value) -> Result<(), Fault> {
    let game = &header["game"];
    match scorer {
        Scorer::Custom(custom) if game == "custom" && header["table"]["sha256"] == custom.sha256 => Ok(()),
        Scorer::Custom(_) if game == "custom" => Err(Fault::wrong("the file is for another table of feedback")),
        _ if game.as_str().and_then(Scorer::of).as_ref() != Some(scorer) => {
            Err(Fault::wrong(format!("the file is for the game {:.40}", game.to_string())))
        }
        _ if header.get("table").is_some() => Err(Fault::wrong("puzzle/table is for custom games only")),
        _ => Ok(()),
    }
}

fn check_keys(field: &str, value: &Value, required: &[&str], optional: &[&str]) -> Result<(), Fault> {
    let object = value.as_object().ok_or_else(|| malformed(field, value, "an object"))?;
    let is_known = |key: &str| required.contains(&key) || optional.contains(&key);
    if let Some(key) = object.keys().find(|key| !is_known(key)) {
        let known = [required, optional].concat().join(", ");
        return Err(Fault::wrong(format!("{field} has the unknown key \"{key:.40}\"; its keys are {known}")));
    }
    match required.iter().find(|&&key| !object.contains_key(key)) {
        Some(key) => Err(Fault::wrong(format!("{field} lacks the key \"{key}\""))),
        None => Ok(()),
    }
}

/// Checks the form of an object that holds a SHA-256 and one number, whose key is `number`.
fn check_digest(field: &str, digest: &Value, number: &str) -> Result<(), Fault> {
    check_keys(field, digest, &[number, "sha256"], &[])?;
    whole_number(&format!("{field}/{number}"), &digest[number], 0)?;
    match &digest["sha256"] {
        Value::String(_) => Ok(()),
        other => Err(malformed(&format!("{field}/sha256"), other, "a string")),
    }
}

fn one_of<'a>(header: &'a Value, key: &str, names: &[&str]) -> Result<&'a str, Fault> {
    let name = header[key].as_str().filter(|name| names.contains(name));
    name.ok_or_else(|| malformed(&format!("puzzle/{key}"), &header[key], &format!("one of {}", names.join(", "))))
}

fn whole_number(field: &str, value: &Value, least: u64) -> Result<u64, Fault> {
    let number = value.as_u64().filter(|&number| number >= least);
    number.ok_or_else(|| malformed(field, value, &format!("a whole number of {least} or more")))
}

fn malformed(field: &str, value: &Value, expected: &str) -> Fault {
    Fault::wrong(format!("{field} is {:.40}, but must be {expected}", value.to_string()))
}
