//! Why a request has no answer, in the page's words.

use serde::Serialize;

/// The library names the command's options. These are the page's controls for the same things.
const CONTROLS: &[(&str, &str)] = &[
    ("give one with --words", "paste one"),
    ("use --words", "bring a list of your own"),
    ("--length", "“Word length”"),
    ("--max-guesses", "“Guesses allowed”"),
    ("--first", "first guess"),
    ("--hard", "hard mode"),
    ("--consistent", "“Must fit every clue”"),
    ("--pegs and --colors", "pegs and colours"),
    ("without --words", "without a list"),
];

#[derive(Serialize)]
pub struct Fault(String);

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl From<lexact::Error> for Fault {
    fn from(error: lexact::Error) -> Self {
        Self(CONTROLS.iter().fold(error.to_string(), |message, (option, control)| message.replace(option, control)))
    }
}
