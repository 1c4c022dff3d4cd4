//! The built-in English words, derived from SCOWL. Its notice is in `data/LICENSE-SCOWL`.

use super::OwnLists;
use crate::Error;
use crate::base::{Setting, message};
use crate::words::WordList;

pub(crate) const NAME: &str = "the built-in English list";
const SECRETS: &str = include_str!("../../../data/english-secrets.txt");
const GUESSES: &str = include_str!("../../../data/english-guesses.txt");

pub(super) fn lists(length: usize) -> Result<OwnLists, Error> {
    if !(4..=11).contains(&length) {
        let fault = format!("the built-in list has words of 4 to 11 letters, not {length}; use ");
        return Err(Error::input(message!(fault, Setting::Words)));
    }
    let list = |name: &str, text: &str| {
        WordList::built_in(name.into(), length, text.lines().filter(|word| word.len() == length))
    };
    Ok((list(NAME, SECRETS), Some(list("the built-in English guesses", GUESSES))))
}
