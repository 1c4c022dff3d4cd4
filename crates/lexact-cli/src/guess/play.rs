//! `lexact play`: an assistant at the player's side, or a host who keeps the secret.

use std::hash::{BuildHasher, RandomState};

use lexact::guess::{Clue, Position, Puzzle};
use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

use super::options::PuzzleArgs;
use super::reviewed::Reviewed;
use super::search::{INTERACTIVE_TIME_LIMIT, MethodArgs, SearchArgs};
use super::show::{self, BOLD, count};
use super::state::{State, StateArgs};
use crate::exit::{Exit, Failure, Outcome, tell};
use crate::signals::{exit_if_terminated, release_ctrl_c};

/// Play with an assistant at your side, or against a host who keeps the secret
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lexact play daily
  lexact play daily --past answers.txt --first crane,moist
  lexact play daily --boards 4
  lexact play fallout --words -        (then paste the screen)
  lexact play mastermind --host
  lexact play wordle --host --adversary")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Keep a secret for you to guess
    #[arg(long)]
    host: bool,

    /// As the host, dodge every guess for as long as the clues allow; there is no cap by default
    #[arg(long, requires = "host", conflicts_with_all = ["boards", "secret"])]
    adversary: bool,

    /// As the host, keep this secret, or one for each board
    #[arg(long, value_name = "WORD", requires = "host", value_delimiter = ',')]
    secret: Vec<String>,

    #[command(flatten)]
    state: StateArgs,

    #[command(flatten)]
    method: MethodArgs,

    #[command(flatten)]
    search: SearchArgs,
}

const COMMANDS: &str = "  undo            take back the last step
  list            show all the words that are left
  help, quit
";

/// Who gives the feedback.
enum Referee {
    /// A game elsewhere, whose feedback the player types.
    Player,
    Host(Vec<String>),
    Adversary,
}

struct Session<'a> {
    args: &'a Args,
    referee: Referee,
    state: State,
    /// The earlier states, for undo.
    earlier: Vec<State>,
    /// The guess that was last advised in this state.
    advised: Option<String>,
    /// The clues after `state`, which no known word fits. They count once the secret is found.
    unfit: Vec<Clue>,
}

pub fn run(mut args: Args) -> Outcome {
    if args.adversary {
        args.puzzle.max_guesses.get_or_insert(0);
    }
    let state = args.state.start(&args.puzzle.load(&args.search.budget)?)?;
    let referee = match (args.host, args.adversary) {
        (false, _) => Referee::Player,
        (true, false) => Referee::Host(secrets(&args, &state)?),
        (true, true) => Referee::Adversary,
    };
    // If a list came from standard input, read the player's lines from the terminal.
    let behavior = if args.puzzle.piped_lists() > 0 { Behavior::PreferTerm } else { Behavior::Stdio };
    let config = Config::builder().behavior(behavior).auto_add_history(true).build();
    let mut editor = DefaultEditor::with_config(config).map_err(Failure::input)?;

    let mut session = Session { args: &args, referee, state, earlier: Vec::new(), advised: None, unfit: Vec::new() };
    let puzzle = session.state.puzzle();
    show::print(&format!("{} on {}\n{}", puzzle.game(), show::puzzle(puzzle), session.help()))?;
    let mut ended = session.report()?;
    while ended.is_none() {
        ended = match editor.readline("> ") {
            Ok(line) => match session.handle(line.trim()) {
                Err(Failure::Message(_, message)) => {
                    tell(message);
                    None
                }
                other => other?,
            },
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Some(Exit::Answered),
            Err(error) => return Err(Failure::input(format!("cannot read the input: {error}"))),
        };
    }
    Ok(ended.unwrap_or(Exit::Answered))
}

/// The host's secrets, a different one for each board.
fn secrets(args: &Args, state: &State) -> Result<Vec<String>, Failure> {
    let (board, wanted) = (&state.boards()[0], state.boards().len());
    let mut secrets = Vec::new();
    for word in &args.secret {
        let secret = board.puzzle().score(word, word)?.guess().to_owned();
        if secrets.contains(&secret) || args.secret.len() != wanted {
            return Err(Failure::input(format!(
                "--secret needs {}, one for each board",
                count(wanted, "different word")
            )));
        }
        secrets.push(secret);
    }
    let seed = args.method.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    if secrets.is_empty() {
        secrets.extend(board.draw(wanted, seed).into_iter().map(str::to_owned));
    }
    if secrets.len() < wanted { Err(Failure::input("there are fewer words than boards")) } else { Ok(secrets) }
}

impl Session<'_> {
    fn is_assistant(&self) -> bool {
        matches!(self.referee, Referee::Player)
    }

    fn help(&self) -> String {
        if !self.is_assistant() {
            return format!("I have a secret. Type a guess, or:\n  hint            show the best guess\n{COMMANDS}");
        }
        let (guess, feedback) = example(self.state.puzzle());
        let feedback = vec![feedback; self.state.boards().len()].join("/");
        let colours = if feedback.contains(['g', 'y', '.']) { " (g green, y yellow, . grey)" } else { "" };
        format!(
            "Type the feedback to my guess, as in {feedback}{colours},\nor to your own, as in {guess}={feedback}. Or:
  refused [WORD]  the game refused this word, or my guess
  dud WORD        strike out a dud\n{COMMANDS}"
        )
    }

    /// Handles one line of input. Returns the exit code if the game is over.
    fn handle(&mut self, line: &str) -> Result<Option<Exit>, Failure> {
        // `list` and `undo` can be guesses too. The guess takes precedence, and `:list` is always the command.
        let next = match self.clue(line) {
            Ok(next) => next,
            Err(failure) => {
                let lower = line.strip_prefix([':', '/']).unwrap_or(line).to_lowercase();
                match lower.split_whitespace().collect::<Vec<_>>()[..] {
                    [] => return Ok(None),
                    ["quit" | "exit" | "q"] => return Ok(Some(Exit::Answered)),
                    ["help" | "?"] => return self.say(&self.help()),
                    ["list" | "left"] => return self.say(&self.state.candidates(true)),
                    ["hint"] => return self.advise().map(|()| None),
                    ["undo"] if self.unfit.pop().is_some() => return self.report(),
                    ["undo"] => {
                        self.state = self.earlier.pop().ok_or_else(|| Failure::input("there is nothing to undo"))?;
                        return self.report();
                    }
                    ["refused" | "dud" | "strike", word] if self.is_assistant() => self.state.without(word)?,
                    ["refused"] if self.is_assistant() => self.state.without(self.advised()?)?,
                    _ => return Err(self.keep_unfit(line, failure)),
                }
            }
        };
        self.unfit.clear();
        self.earlier.push(std::mem::replace(&mut self.state, next));
        self.report()
    }

    /// The clues that no known word fits, with the one on this line. A guess that comes again is being corrected.
    fn unfit_with(&self, line: &str) -> Option<Vec<Clue>> {
        let puzzle = self.state.puzzle();
        let bare = || puzzle.clue(&format!("{}={line}", self.advised.as_ref()?)).ok();
        let clue = puzzle.clue(line).ok().or_else(bare).filter(|clue| clue.tiles().next().is_some())?;
        let earlier = self.unfit.iter().filter(|earlier| earlier.guess() != clue.guess()).cloned();
        (self.is_assistant() && self.state.boards().len() == 1).then(|| earlier.chain([clue.clone()]).collect())
    }

    /// Keeps a clue that no word fits, since the secret may be one that no list has.
    fn keep_unfit(&mut self, line: &str, failure: Failure) -> Failure {
        let (Failure::Message(Exit::No, message), Some(unfit)) = (&failure, self.unfit_with(line)) else {
            return failure;
        };
        self.unfit = unfit;
        let next = "Go on with your own guesses, as WORD=FEEDBACK. To correct a clue, type it again, or type undo.";
        Failure::Message(Exit::No, format!("{message}\n{next}"))
    }

    fn say(&self, text: &str) -> Result<Option<Exit>, Failure> {
        show::print(text)?;
        Ok(None)
    }

    fn advised(&self) -> Result<&str, Failure> {
        self.advised.as_deref().ok_or_else(|| Failure::input("no guess was advised; type undo or quit"))
    }

    /// The state after a line that is a clue or, for a host, a guess.
    fn clue(&self, line: &str) -> Result<State, Failure> {
        let (state, puzzle) = (&self.state, self.state.puzzle());
        let feedback: Vec<String> = match &self.referee {
            Referee::Player => {
                if let Some(clues) = self.unfit_with(line) {
                    return Ok(state.after(&clues.iter().map(Clue::to_string).collect::<Vec<_>>())?);
                }
                let whole = state.after(&[line.into()]);
                let bare = self.advised.as_ref().filter(|_| whole.is_err() && !line.contains('='));
                return Ok(match bare.map(|guess| state.after(&[format!("{guess}={line}")])) {
                    Some(next) if next.is_ok() || !line.contains(' ') => next?,
                    _ => whole?,
                });
            }
            Referee::Host(secrets) => {
                state.longest().allows(line)?;
                secrets
                    .iter()
                    .map(|secret| Ok(puzzle.score(line, secret)?.feedback().to_string()))
                    .collect::<Result<_, Failure>>()?
            }
            Referee::Adversary => {
                state.longest().allows(line)?;
                vec![state.longest().dodge(line)?.feedback().to_string()]
            }
        };
        Ok(state.after(&[format!("{line}={}", feedback.join("/"))])?)
    }

    /// Prints the position. Returns the exit code if the game is over.
    fn report(&mut self) -> Result<Option<Exit>, Failure> {
        self.advised = None;
        show::print(&format!("\n{}", self.state.history()))?;
        if self.state.is_solved() {
            show::print(&self.state.solved_text())?;
            self.review()?;
            return Ok(Some(Exit::Answered));
        }
        let board = self.state.longest();
        match (&self.referee, board.guesses_left()) {
            (Referee::Player, Some(0)) => {
                show::print(&self.state.candidates(false))?;
                self.review()?;
                show::print("\nNo guesses are left. Type undo or quit.\n")?;
            }
            (Referee::Player, _) => {
                show::print(&self.state.candidates(false))?;
                self.advise()?;
            }
            (referee, Some(0)) => {
                let secret = match referee {
                    Referee::Host(secrets) => secrets.join(" "),
                    _ => board.candidates().take(1).collect(),
                };
                show::print(&format!("No guesses are left. The answer was {BOLD}{secret}{BOLD:#}.\n"))?;
                self.review()?;
                return Ok(Some(Exit::No));
            }
            (_, Some(left)) => show::print(&format!("{} left\n", count(left as usize, "guess")))?,
            (_, None) => {}
        }
        Ok(None)
    }

    /// Prints the review of the game so far. A review that fails, as after a break of hard mode, is not an error.
    fn review(&self) -> Result<(), Failure> {
        let solver = self.args.search.solver(self.state.puzzle(), Some(INTERACTIVE_TIME_LIMIT))?;
        let reviewed = match &self.state {
            State::One(position) => solver.review_position(position).map(Reviewed::One),
            State::Many(boards) => solver.review_board_position(boards).map(Reviewed::Many),
        };
        drop(solver);
        release_ctrl_c();
        match reviewed {
            Ok(reviewed) => show::print(&format!("\n{}", reviewed.text(self.state.puzzle())))?,
            Err(error) => tell(format!("there is no review: {error}")),
        }
        Ok(())
    }

    fn advise(&mut self) -> Result<(), Failure> {
        let Args { method, search, state, .. } = self.args;
        let hint = self
            .state
            .advise(&method.apply(search.solver(self.state.puzzle(), Some(INTERACTIVE_TIME_LIMIT))?).rank(state.rank));
        release_ctrl_c();
        exit_if_terminated();
        let hint = hint?;
        self.advised = Some(hint.guess().into());
        Ok(show::print(&hint.text(&self.state))?)
    }
}

/// A sample guess and feedback for this game, for the help text.
fn example(puzzle: &Puzzle) -> (String, String) {
    let start = Position::new(puzzle);
    let words = start.draw(12, 0);
    let clues = words.iter().skip(1).chain(&words[..1]).filter_map(|secret| puzzle.score(words[0], secret).ok());
    let variety = |feedback: &String| ['g', 'y', '.'].iter().filter(|&&colour| feedback.contains(colour)).count();
    let feedback = clues.map(|clue| clue.feedback().to_string()).rev().max_by_key(variety);
    (words[0].into(), feedback.unwrap_or_default())
}
