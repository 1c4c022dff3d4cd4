//! The options that say which puzzle is meant.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use lexact::guess::{FeedbackTable, Game, Mode, Objective, Puzzle};
use lexact::words::{Letters, ListReader, Tiles, WordList};
use lexact::{Encoding, Setting};

use super::files;
use crate::budget::Budget;
use crate::exit::{Failure, tell};

/// Reading a list takes up to this many times its size in memory.
const MEMORY_PER_BYTE: u64 = 24;

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| [Game::ALL, &[Game::Custom]].concat());

/// A parser for an option that takes the name of one of the values in `all`.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let value = move |chosen: String| all.iter().copied().find(|&value| name(value) == chosen).ok_or("unknown name");
    PossibleValuesParser::new(all.iter().map(move |&value| name(value))).try_map(value)
}

#[derive(clap::Args, Clone)]
pub struct PuzzleArgs {
    /// The game
    #[arg(value_parser = one_of(&GAMES, Game::name))]
    pub game: Game,

    /// The game custom, as CSV: a column for each secret, a row for each guess, and the feedback in the cells
    #[arg(long, value_name = "FILE", help_heading = "Words", group = "secrets", required_if_eq("game", "custom"))]
    #[arg(conflicts_with_all = ["fold_accents", "length", "pegs", "colors", "guesses", "exclude", "past"])]
    table: Option<PathBuf>,

    /// The possible secrets: a list, CSV, JSON, source code, a dictionary or a Fallout screen; - is standard input
    #[arg(long, value_name = "FILE", help_heading = "Words", group = "secrets")]
    words: Option<PathBuf>,

    /// Further words that may be guessed
    #[arg(long, value_name = "FILE", help_heading = "Words")]
    guesses: Option<PathBuf>,

    /// Earlier answers, as a list or a dated table; they become unlikely, but stay possible
    #[arg(long, value_name = "FILE", help_heading = "Words")]
    past: Option<PathBuf>,

    /// Words that cannot be the secret; they stay guesses
    #[arg(long, value_name = "FILE", help_heading = "Words")]
    exclude: Option<PathBuf>,

    /// Take the words of this length [default: 5 of the built-in list, 8 for nerdle]
    #[arg(long, value_name = "N", help_heading = "Words")]
    length: Option<u32>,

    /// The array, section or column of --words to read, if it has several
    #[arg(long, visible_alias = "column", value_name = "NAME", requires = "words", help_heading = "Words")]
    key: Option<String>,

    /// The same for --guesses
    #[arg(long, visible_alias = "guesses-column", value_name = "NAME", requires = "guesses", help_heading = "Words")]
    guesses_key: Option<String>,

    /// The same for --exclude
    #[arg(long, visible_alias = "exclude-column", value_name = "NAME", requires = "exclude", help_heading = "Words")]
    exclude_key: Option<String>,

    /// The same for --past
    #[arg(long, visible_alias = "past-column", value_name = "NAME", requires = "past", help_heading = "Words")]
    past_key: Option<String>,

    /// The encoding of lists that are not UTF-8, such as latin1 or cp1251
    #[arg(long, value_name = "NAME", help_heading = "Words")]
    encoding: Option<Encoding>,

    /// Play in this language's own letters, such as es, ru, cy or ko
    #[arg(long, value_name = "CODE", requires = "words", help_heading = "Words")]
    language: Option<String>,

    /// Letters that take one tile and are never folded, and signs that count as others, as in ll,ñ,ё=е
    #[arg(long, value_name = "RULES", requires = "words", help_heading = "Words")]
    letters: Option<String>,

    /// What a tile is [default: letters]
    #[arg(long, value_name = "WHAT", value_parser = one_of(Tiles::ALL, Tiles::name), requires = "words", help_heading = "Words")]
    tiles: Option<Tiles>,

    /// Read é as e
    #[arg(long, help_heading = "Words")]
    fold_accents: bool,

    /// Read a weight beside each secret, and minimise the weighted average
    #[arg(long, requires = "secrets", help_heading = "Words")]
    weighted: bool,

    /// The length of a code in mastermind and bulls [default: 4]
    #[arg(long, value_name = "N", help_heading = "Words")]
    pegs: Option<u32>,

    /// The number of colours in mastermind, or digits in bulls; or their names, as in red,blue,green or RBG
    /// [default: 6, 10]
    #[arg(long, alias = "colours", value_name = "N|NAMES", help_heading = "Words")]
    colors: Option<String>,

    /// Mastermind with black pegs only, which is also the game black-only
    #[arg(long, help_heading = "Rules")]
    black_only: bool,

    /// Hard mode: greens stay in place, and revealed letters are used again
    #[arg(long, help_heading = "Rules")]
    hard: bool,

    /// A guess must fit every clue so far
    #[arg(long, conflicts_with = "hard", help_heading = "Rules")]
    consistent: bool,

    /// In nerdle, a rearrangement of the secret wins too, as 20+10=30 does for 10+20=30
    #[arg(long, help_heading = "Rules")]
    commutative: bool,

    /// The most guesses in a game; 0 for no cap [default: 6 for wordle, daily and nerdle, 4 for fallout]
    #[arg(long, value_name = "N", help_heading = "Rules")]
    pub max_guesses: Option<u32>,

    /// The fewest guesses in total, for the unluckiest secret, or the fewest secrets lost [default:
    /// average; losses for daily and fallout]
    #[arg(long, value_name = "WHAT", value_parser = one_of(Objective::ALL, Objective::name), help_heading = "Rules")]
    minimize: Option<Objective>,
}

impl PuzzleArgs {
    /// The files that the lists are read from, each with its name for a message.
    pub fn inputs(&self) -> impl Iterator<Item = (&str, &Path)> {
        let lists = [
            ("the --words list", &self.words),
            ("the --table", &self.table),
            ("the --guesses list", &self.guesses),
            ("the --exclude list", &self.exclude),
            ("the --past list", &self.past),
        ];
        lists.into_iter().filter_map(|(name, path)| Some((name, path.as_deref()?)))
    }

    /// How many of the lists come from standard input.
    pub fn piped_lists(&self) -> usize {
        self.inputs().filter(|(_, path)| files::is_standard(path)).count()
    }

    /// The arguments that give a game's clues or guesses, with the text of standard input in place of `-`.
    pub fn with_piped_text(&self, arguments: &[String]) -> Result<Vec<String>, Failure> {
        let is_piped = |argument: &&String| files::is_standard(Path::new(argument));
        if arguments.iter().filter(is_piped).count() + self.piped_lists().min(1) > 1 {
            return Err(Failure::input("only one text or list can come from standard input"));
        }
        let mut texts = Vec::new();
        for argument in arguments {
            if is_piped(&argument) {
                texts.extend(files::read_lines(Path::new(argument))?);
            } else {
                texts.push(argument.clone());
            }
        }
        Ok(texts)
    }

    fn reader(&self) -> Result<ListReader, lexact::Error> {
        let letters = self.language.as_deref().map_or(Ok(Letters::new()), Letters::language)?;
        let letters = self.tiles.into_iter().fold(letters, Letters::tiles);
        let reader = ListReader::new()
            .letters(letters.rules(self.letters.as_deref().unwrap_or_default())?)
            .encoding(self.encoding.unwrap_or_default())
            .fold_accents(self.fold_accents);
        Ok(self.length.into_iter().fold(reader, |reader, length| reader.length(length as usize)))
    }

    /// Reads a list in the puzzle's spelling, within the budget's memory, and prints its notices. `prefix` starts the
    /// flag of its key, and the secrets have none.
    pub fn read_list(
        &self,
        path: &Path,
        key: &Option<String>,
        prefix: &str,
        budget: &Budget,
    ) -> Result<WordList, Failure> {
        let reader = key.iter().fold(self.reader()?, |reader, key| reader.key(key));
        let reader = reader.weighted(self.weighted && prefix.is_empty());
        let (name, bytes) = (files::name(path), files::read(path)?);
        let text = reader.decode(&name, &bytes)?;
        budget.afford(text.len() as u64 * MEMORY_PER_BYTE)?;
        let list = reader.read_text(&name, &text).map_err(|error| refusal(&error, prefix))?;
        list.report().iter().for_each(tell);
        Ok(list)
    }

    /// Reads the lists, and builds the puzzle.
    pub fn load(&self, budget: &Budget) -> Result<Puzzle, Failure> {
        if self.piped_lists() > 1 {
            return Err(Failure::input("only one list can come from standard input"));
        }
        if self.black_only && !matches!(self.game, Game::Mastermind | Game::BlackOnly) {
            return Err(Failure::input("--black-only is for mastermind"));
        }
        let read = |path: &Path, key, prefix| self.read_list(path, key, prefix, budget);
        let mode = match (self.hard, self.consistent) {
            (true, _) => Mode::Hard,
            (_, true) => Mode::Consistent,
            _ => Mode::Free,
        };
        let builder = match &self.table {
            Some(_) if self.game != Game::Custom => return Err(Failure::input("--table is for the game custom")),
            Some(path) => {
                let bytes = files::read(path)?;
                budget.afford(bytes.len() as u64 * MEMORY_PER_BYTE)?;
                Puzzle::custom(FeedbackTable::read(
                    &files::name(path),
                    &bytes,
                    &self.reader()?.weighted(self.weighted),
                )?)
            }
            None if self.black_only => Puzzle::builder(Game::BlackOnly),
            None => Puzzle::builder(self.game),
        };
        let mut builder = builder.mode(mode).commutative(self.commutative);
        if let Some(path) = &self.words {
            builder = builder.secrets(read(path, &self.key, "")?);
        }
        if let Some(path) = &self.guesses {
            builder = builder.guesses(read(path, &self.guesses_key, "guesses-")?);
        }
        if let Some(path) = &self.exclude {
            builder = builder.exclude(read(path, &self.exclude_key, "exclude-")?);
        }
        if let Some(path) = &self.past {
            builder = builder.past(read(path, &self.past_key, "past-")?);
        }
        builder = self.length.into_iter().fold(builder, |builder, length| builder.length(length));
        builder = self.pegs.into_iter().fold(builder, |builder, pegs| builder.pegs(pegs));
        builder = self.colors.iter().fold(builder, |builder, colors| match colors.parse() {
            Ok(count) => builder.colors(count),
            Err(_) => builder.color_names(colors),
        });
        builder = self.max_guesses.into_iter().fold(builder, |builder, cap| builder.max_guesses(cap));
        builder = self.minimize.into_iter().fold(builder, |builder, objective| builder.objective(objective));
        Ok(builder.build()?)
    }
}

/// Why a list was refused. Each list has a key of its own, whose flag starts with `prefix`.
fn refusal(error: &lexact::Error, prefix: &str) -> Failure {
    Failure::input(error.message_with(|setting, value| {
        let prefix = if matches!(setting, Setting::Key | Setting::Column) { prefix } else { "" };
        format!("--{prefix}{}{}", setting.name(), value.map_or(String::new(), |value| format!(" {value}")))
    }))
}
