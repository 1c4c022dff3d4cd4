//! The library as the page's workers see it: a request in JSON, and a reply in JSON.
//!
//! `page/engine/protocol.ts` has the shapes of both. They are private to the page, and may change.
#![cfg(target_arch = "wasm32")]

mod advice;
mod board;
mod clues;
mod deletion;
mod explorer;
mod fault;
mod host;
mod setup;
mod spot;

use lexact::guess::Case;
use lexact::words::Letters;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use fault::Fault;
use host::Means;
use setup::Setup;
use spot::Spot;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Board { spot: Spot },
    Clue { setup: Setup, text: String },
    Outcomes { spot: Spot, guess: String },
    Shared { setup: Setup, text: String },
    Replay { setup: Setup, guesses: Vec<String>, secrets: Vec<String> },
    Compare { before: Box<Setup>, after: Setup },
    Decode { name: String, encoding: String },
    Languages {},
    Advise { spot: Spot, rank: usize, milliseconds: Option<u64> },
    Review { spot: Spot, milliseconds: Option<u64> },
    Recall { setup: Setup, first: String },
    Solve { setup: Setup, first: String, milliseconds: Option<u64> },
    Check { setup: Setup, file: String },
    Explore { setup: Setup, file: String, path: Vec<String> },
    Find { setup: Setup, file: String, word: String },
    Render { setup: Setup, file: String, format: String },
    Random { seed: u64 },
    Letters { play: deletion::Play },
    Judge { play: deletion::Play, milliseconds: Option<u64> },
}

/// Answers requests. Each is self-contained, so the state kept between them is only a cache.
#[wasm_bindgen]
pub struct Engine {
    memory: u64,
    puzzles: setup::Puzzles,
    strategies: explorer::Strategies,
}

#[wasm_bindgen]
impl Engine {
    /// An engine whose searches keep within this many MiB.
    #[wasm_bindgen(constructor)]
    pub fn new(mebibytes: u32) -> Self {
        Self { memory: u64::from(mebibytes) << 20, puzzles: Default::default(), strategies: Default::default() }
    }

    /// `{"value": ...}`, or `{"fault": "why there is none"}`. `book` holds lines of the opening book, and
    /// `file` the bytes of a file to decode.
    pub fn ask(&mut self, request: &str, book: &str, file: &[u8]) -> String {
        let request = serde_json::from_str(request).map_err(|error| Fault::new(format!("bad request: {error}")));
        match request.and_then(|request| self.reply(request, book, file)) {
            Ok(value) => json!({ "value": value }),
            Err(fault) => json!({ "fault": fault }),
        }
        .to_string()
    }
}

impl Engine {
    fn reply(&mut self, request: Request, book: &str, file: &[u8]) -> Result<Value, Fault> {
        let Self { memory, puzzles, strategies } = self;
        let means = |milliseconds| Means { memory: *memory, milliseconds, book };
        match request {
            Request::Board { spot } => board::describe(puzzles, &spot),
            Request::Clue { setup, text } => clues::typed(&puzzles.get(&setup)?.puzzle, setup.boards, &text),
            Request::Outcomes { spot, guess } => board::outcomes(puzzles, &spot, &guess),
            Request::Shared { setup, text } => clues::shared(&puzzles.get(&setup)?.puzzle, setup.boards, &text),
            Request::Replay { setup, guesses, secrets } => {
                clues::replay(&puzzles.get(&setup)?.puzzle, setup.boards, &guesses, &secrets)
            }
            Request::Compare { before, after } => Ok(puzzles.compare(&before, &after)),
            Request::Decode { name, encoding } => Ok(setup::decode(&name, &encoding, file)?.into()),
            Request::Languages {} => Ok(json!(Letters::languages().collect::<Vec<_>>())),
            Request::Advise { spot, rank, milliseconds } => advice::advise(puzzles, &spot, rank, &means(milliseconds)),
            Request::Review { spot, milliseconds } => advice::review(puzzles, &spot, &means(milliseconds)),
            Request::Recall { setup, first } => explorer::recall(&puzzles.get(&setup)?.puzzle, &first, &means(None)),
            Request::Solve { setup, first, milliseconds } => {
                explorer::solve(&puzzles.get(&setup)?.puzzle, &first, &means(milliseconds))
            }
            Request::Check { setup, file } => explorer::check(&puzzles.get(&setup)?.puzzle, &file),
            Request::Explore { setup, file, path } => explorer::explore(strategies.get(puzzles, setup, file)?, &path),
            Request::Find { setup, file, word } => explorer::find(strategies.get(puzzles, setup, file)?, &word),
            Request::Render { setup, file, format } => explorer::render(strategies.get(puzzles, setup, file)?, &format),
            Request::Random { seed } => Ok(Case::random(100, 6, 26, 10, seed)?.words().collect()),
            Request::Letters { play } => play.letters(),
            Request::Judge { play, milliseconds } => play.judge(&means(milliseconds)),
        }
    }
}
