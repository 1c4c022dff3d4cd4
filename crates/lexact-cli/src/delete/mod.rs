//! `lexact delete`: the deletion game.

mod answer;
mod input;
mod play;
mod screen;

use lexact::Limits;
use lexact::delete::{Method, Solver, Word};

use self::input::{Entries, Entry};
use self::screen::Screen;
use crate::budget::Budget;
use crate::exit::{Exit, Failure, Outcome};
use crate::signals::release_ctrl_c;

/// Say who wins the deletion game
///
/// Two players take turns to delete a letter, and whoever leaves a strictly rising word wins. For each word
/// this prints 1 if the first player can force a win, 0 if the second can, and ? if there is no answer.
/// Case is ignored, and letters are ordered by Unicode code point.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lexact delete banana mississippi
  lexact delete --explain banana
  lexact delete --numbers --moves '5 3 2 1 4'
  lexact delete --json < words.txt")]
pub struct Args {
    /// The words [default: one a line from standard input]
    #[arg(value_name = "WORD", allow_negative_numbers = true)]
    words: Vec<String>,

    /// Read each word as whole numbers, with spaces or commas between them
    #[arg(long)]
    numbers: bool,

    /// Read the input of HackerRank's Permutation Game, and print Alice or Bob
    #[arg(long, conflicts_with_all = ["words", "play", "positions"])]
    hackerrank: bool,

    /// Add the places of the letters whose deletion wins, counted from 0
    #[arg(long)]
    moves: bool,

    /// Mark the winning letters, and show a line of best play to the end
    #[arg(long)]
    explain: bool,

    /// List every distinct word that play can reach, with its outcome
    #[arg(long, conflicts_with_all = ["moves", "explain"])]
    positions: bool,

    /// Play one word against the solver, with hints and undo
    #[arg(long, requires = "words", conflicts_with_all = ["moves", "explain", "positions", "json"])]
    play: bool,

    /// With --play, let the solver move first
    #[arg(long, requires = "play")]
    solver_first: bool,

    /// Print a JSON object a line
    #[arg(long)]
    json: bool,

    /// How to find the answers, which are the same either way
    #[arg(long, value_enum, default_value = "auto")]
    method: MethodName,

    #[command(flatten)]
    budget: Budget,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MethodName {
    /// Whichever is quickest for the word
    Auto,
    /// Solve every subset of the letters; each letter doubles the time and the memory
    Sweep,
}

/// The options, with the limits and the output that they set up.
struct Session<'a> {
    args: &'a Args,
    limits: Limits,
    screen: Screen,
}

impl Session<'_> {
    fn reads_numbers(&self) -> bool {
        self.args.numbers || self.args.hackerrank
    }

    fn solver(&self) -> Solver {
        let method = match self.args.method {
            MethodName::Auto => Method::Auto,
            MethodName::Sweep => Method::Sweep,
        };
        let screen = self.screen.clone();
        Solver::new(&self.limits).method(method).on_progress(move |progress| screen.show(progress))
    }

    fn word(&self, text: &str) -> Result<Word, Failure> {
        if self.reads_numbers() {
            return Ok(Word::from_numbers(text)?);
        }
        Word::from_letters(text).map_err(|error| match Word::from_numbers(text) {
            Ok(_) => Failure::input(format!("{error}; for a row of numbers, add --numbers")),
            Err(_) => error.into(),
        })
    }

    /// The word with the letters at `places`, which are in rising order, in brackets.
    fn marked(&self, word: &Word, places: &[usize]) -> String {
        let mark = |(place, letter)| if places.binary_search(&place).is_ok() { format!("[{letter}]") } else { letter };
        word.letters().enumerate().map(mark).collect::<Vec<_>>().join(if self.reads_numbers() { " " } else { "" })
    }
}

pub fn run(args: &Args) -> Outcome {
    let session = Session { args, limits: args.budget.limits(0, None)?, screen: Screen::new() };
    // The deletion game has no partial answer to return, so Ctrl-C just ends the process.
    release_ctrl_c();

    let mut words = args.words.clone();
    // A single number is not a playable word, so `--numbers 3 1 2` can only mean one word.
    if args.numbers && words.len() > 1 && words.iter().all(|word| Word::from_numbers(word).is_ok_and(|w| w.len() == 1))
    {
        words = vec![words.join(" ")];
    }
    let outcome = if args.play {
        match &words[..] {
            [word] => play::run(&session, word),
            _ => Err(Failure::input("--play takes one word")),
        }
    } else if words.is_empty() {
        let entries = Entries::from_stdin(args.hackerrank, session.solver().max_letters(), session.screen.clone());
        batch(&session, entries)
    } else {
        batch(&session, words.into_iter().map(|text| Ok(Entry { line: None, text, fault: None })))
    };
    session.screen.flush()?;
    outcome
}

/// Answers each entry in turn. One that has no answer does not stop the others.
fn batch(session: &Session, entries: impl Iterator<Item = Result<Entry, Failure>>) -> Outcome {
    let (mut solver, mut exit) = (session.solver(), Exit::Answered);
    let mut entries = entries.peekable();
    if entries.peek().is_none() {
        session.screen.tell("the input has no words")?;
    }
    for entry in entries {
        let Entry { line, text, fault } = entry?;
        let text = input::trim(&text);
        let answered = match fault {
            Some(fault) => Err(fault),
            None if text.is_empty() && line.is_some() => answer::blank(session),
            None => session.word(text).and_then(|word| answer::word(session, &mut solver, text, word)),
        };
        match answered {
            Ok(()) => {}
            Err(Failure::Message(why, message)) => {
                answer::refusal(session, text, &message)?;
                let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
                session.screen.tell(format_args!("{place}{}{message}", quoted(text)))?;
                exit = exit.max(why);
            }
            Err(failure) => return Err(failure),
        }
    }
    Ok(exit)
}

/// The start of a word, quoted for an error message.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{:?}...: ", &text[..cut]),
        None if text.is_empty() => String::new(),
        None => format!("{text:?}: "),
    }
}
