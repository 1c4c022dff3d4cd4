//! From a game, lists and options to a [`Puzzle`]. All validation happens here, once.

use std::sync::Arc;

use super::alphabet::Alphabet;
use super::custom::{Content, FeedbackTable};
use super::palette::Palette;
use super::{Lists, Puzzle};
use crate::Error;
use crate::base::{Setting, message};
use crate::guess::games::{Game, Mode, Objective, Words, daily};
use crate::guess::scoring::{FeedbackMatrix, Scoring};
use crate::words::{WordList, spelling};

/// Gathers what a [`Puzzle`] is made of. Whatever is not set has the game's default.
#[derive(Clone, Debug)]
#[must_use]
pub struct PuzzleBuilder {
    game: Game,
    table: Option<FeedbackTable>,
    secrets: Option<WordList>,
    guesses: Option<WordList>,
    excluded: Option<WordList>,
    past: Option<WordList>,
    dictionary: Option<String>,
    length: Option<u32>,
    pegs: Option<u32>,
    colors: Option<u32>,
    color_names: Option<String>,
    mode: Mode,
    commutative: bool,
    cap: Option<u32>,
    objective: Option<Objective>,
}

impl PuzzleBuilder {
    pub(crate) fn new(game: Game) -> Self {
        let (secrets, guesses, excluded) = (None, None, None);
        Self {
            game,
            table: None,
            secrets,
            guesses,
            excluded,
            past: None,
            dictionary: None,
            length: None,
            pegs: None,
            colors: None,
            color_names: None,
            mode: Mode::Free,
            commutative: false,
            cap: None,
            objective: None,
        }
    }

    pub(crate) fn custom(table: FeedbackTable) -> Self {
        Self { table: Some(table), ..Self::new(Game::Custom) }
    }

    /// The possible secrets, in place of the game's own words. They may all be guessed.
    pub fn secrets(mut self, list: WordList) -> Self {
        self.secrets = Some(list);
        self
    }

    /// Further words that may be guessed.
    pub fn guesses(mut self, list: WordList) -> Self {
        self.guesses = Some(list);
        self
    }

    /// Words that cannot be the secret. They stay guesses.
    pub fn exclude(mut self, list: WordList) -> Self {
        self.excluded = Some(list);
        self
    }

    /// Earlier answers of a daily game. They become unlikely but stay possible, so the puzzle has weights.
    /// Words that are not among the secrets are passed over.
    pub fn past(mut self, list: WordList) -> Self {
        self.past = Some(list);
        self
    }

    /// Another fit of [`Game::Daily`]'s dictionary. This is for the benchmark, and is not a public interface.
    #[doc(hidden)]
    pub fn daily_dictionary(mut self, text: String) -> Self {
        self.dictionary = Some(text);
        self
    }

    /// The length of the game's own words.
    pub fn length(mut self, length: u32) -> Self {
        self.length = Some(length);
        self
    }

    /// The length of a code, in Mastermind and in Bulls and Cows.
    pub fn pegs(mut self, pegs: u32) -> Self {
        self.pegs = Some(pegs);
        self
    }

    /// The number of colours or digits, in Mastermind and in Bulls and Cows.
    pub fn colors(mut self, colors: u32) -> Self {
        self.colors = Some(colors);
        self
    }

    /// Names the colours of a code, and so sets their number: `red,blue,green` or initials such as `RBG`. A guess may
    /// then be typed in names or initials too. Codes are still written in digits, which stand for the names in order.
    pub fn color_names(mut self, names: &str) -> Self {
        self.color_names = Some(names.into());
        self
    }

    /// How clues restrict later guesses.
    pub fn mode(mut self, mode: Mode) -> Self {
        self.mode = mode;
        self
    }

    /// Nerdle's commutative answers: a guess also wins if it differs from the secret only in the order of its terms,
    /// and of the factors within a term. The feedback is then all green. It is off by default.
    pub fn commutative(mut self, commutative: bool) -> Self {
        self.commutative = commutative;
        self
    }

    /// The most guesses in a game; 0 for no cap.
    pub fn max_guesses(mut self, cap: u32) -> Self {
        self.cap = Some(cap);
        self
    }

    /// What is minimised.
    pub fn objective(mut self, objective: Objective) -> Self {
        self.objective = Some(objective);
        self
    }

    /// The puzzle, or what is wrong with its parts.
    pub fn build(mut self) -> Result<Puzzle, Error> {
        let (game, rules) = (self.game, self.game.rules());
        if self.mode == Mode::Hard && rules.scoring != Some(Scoring::Colours) {
            let fault = format!(" is for games with colours; for {game}, try ");
            return Err(Error::input(message!(Setting::Hard, fault, Setting::Consistent)));
        }
        let palette = self.color_names.as_deref().map_or_else(|| Ok(Palette::default()), Palette::read);
        let palette = palette.map_err(|fault| Error::input(message!(Setting::Colors, format!(": {fault}"))))?;
        if !palette.names().is_empty() {
            self.colors = Some(palette.names().len() as u32);
        }
        let given =
            [("words", &self.secrets), ("guesses", &self.guesses), ("exclude", &self.excluded), ("past", &self.past)];
        let tallies = given.iter().filter_map(|(role, list)| Some((*role, list.as_ref()?.tally().clone()))).collect();
        let (lists, colors) = match (self.table.take(), &rules.scoring) {
            (Some(table), _) => (self.table_lists(table)?, None),
            (None, Some(scoring)) => self.word_lists(scoring)?,
            (None, None) => return Err(Error::input("a game of your own needs its table; see Puzzle::custom")),
        };
        let puzzle = Puzzle {
            game,
            lists: Arc::new(lists),
            colors,
            palette,
            tallies,
            mode: self.mode,
            commutative: self.commutative,
            cap: self.cap.map_or(rules.cap, |cap| (cap > 0).then_some(cap)),
            cap_is_default: self.cap.is_none(),
            objective: self.objective.unwrap_or(rules.objective),
        };
        puzzle.validate_commutative()?;
        Ok(puzzle)
    }

    /// The lists of one of our games, and the number of colours if its codes were generated.
    fn word_lists(&mut self, scoring: &Scoring) -> Result<(Lists, Option<u32>), Error> {
        let (game, rules) = (self.game, self.game.rules());
        let is_generated = self.secrets.is_none() && matches!(rules.words, Words::Codes(..));
        if !is_generated && (self.pegs.is_some() || self.colors.is_some()) {
            let options = message!(Setting::Pegs, " and ", Setting::Colors);
            return Err(Error::input(message!(options, " are for mastermind and bulls, without ", Setting::Words)));
        }
        let is_daily = self.secrets.is_none() && matches!(rules.words, Words::Daily);
        let mut colors = None;
        let (mut secrets, own_guesses) = match (self.secrets.take(), &rules.words) {
            (Some(secrets), _) => (secrets, None),
            (None, Words::None) => {
                let fault = format!("{game} has no list of its own; give one with ");
                return Err(Error::input(message!(fault, Setting::Words)));
            }
            (None, Words::ByLength(default, make)) => make(self.length.unwrap_or(*default) as usize)?,
            (None, Words::Daily) => {
                daily::lists(self.dictionary.as_deref().unwrap_or(daily::DICTIONARY), self.length, self.past.as_ref())?
            }
            (None, Words::Codes(default, make)) => {
                let pegs = self.pegs.or(self.length).unwrap_or(default.0);
                (make(pegs as usize, *colors.insert(self.colors.unwrap_or(default.1)) as usize)?, None)
            }
        };
        let guesses: Vec<_> = own_guesses.iter().chain(&self.guesses).collect();
        self.validate(&secrets, &guesses, scoring.max_length())?;
        if let Some(past) = self.past.as_ref().filter(|_| !is_daily) {
            secrets = daily::discounted(secrets, past);
        }
        let mut lists = merge(&secrets, &guesses, self.excluded.as_ref(), scoring)?;
        if let Some(past) = &self.past {
            lists.name = daily::name_with_past(&secrets, past);
        }
        Ok((lists, colors))
    }

    fn table_lists(&self, table: FeedbackTable) -> Result<Lists, Error> {
        let Content { name, words, secrets, matrix, .. } = &*table.content;
        if [&self.secrets, &self.guesses, &self.excluded, &self.past].iter().any(|list| list.is_some())
            || self.length.or(self.pegs).or(self.colors).is_some()
        {
            return Err(Error::input(format!("{name}: a game of your own takes its words from its table alone")));
        }
        if self.mode == Mode::Consistent && words.len() > *secrets {
            let fault = " needs every guess to be a secret, since the table cannot say whether another fits a clue";
            return Err(Error::input(message!(Setting::Consistent, fault)).about(name));
        }
        let ends = words.iter().scan(0, |end, word| {
            *end += word.len() as u32;
            Some(*end)
        });
        Ok(Lists {
            name: name.clone(),
            length: words.iter().map(|word| spelling::count(word)).max().unwrap_or(0),
            secrets: *secrets,
            text: words.concat(),
            starts: [0].into_iter().chain(ends).collect(),
            letters: (0..words.len() as u32).flat_map(FeedbackMatrix::spell).collect(),
            weights: table.weights.clone(),
            alphabet: Alphabet::of(&[], &Arc::default())?,
            spelling: Arc::default(),
            log: None,
            scoring: Scoring::Table(Arc::clone(matrix)),
            table: Some(table),
        })
    }

    fn validate(&self, secrets: &WordList, guesses: &[&WordList], most: usize) -> Result<(), Error> {
        let fault = |list: &WordList, fault: String| Err(Error::input(format!("{}: {fault}", list.name())));
        let length = secrets.length;
        for list in [secrets].iter().chain(guesses) {
            if list.is_empty() {
                return fault(list, "the list is empty: there are no words in it".into());
            }
        }
        for list in guesses.iter().copied().chain(&self.excluded).chain(&self.past) {
            if !list.is_empty() && !list.spelling.scores_like(&secrets.spelling) {
                return fault(list, "it was read with other letters or tiles than the secrets".into());
            }
            if !list.is_empty() && list.length != length {
                return fault(list, format!("the words have {} letters, but the secrets have {length}", list.length));
            }
        }
        match self.length {
            Some(wanted) if wanted as usize != length => {
                fault(secrets, format!("the words have {length} letters, not {wanted}"))
            }
            _ if length > most => {
                fault(secrets, format!("the words have {length} letters, and {} allows {most}", self.game))
            }
            _ => Ok(()),
        }
    }
}

/// Whether `word` is among the `sorted` ones. Words must be asked for in order.
fn comes_up<'a>(sorted: &mut std::iter::Peekable<impl Iterator<Item = &'a str>>, word: &str) -> bool {
    while sorted.next_if(|&other| other < word).is_some() {}
    sorted.peek() == Some(&word)
}

/// Numbers the words: the secrets in order, then the other guesses in order.
fn merge(
    secrets: &WordList,
    guesses: &[&WordList],
    excluded: Option<&WordList>,
    scoring: &Scoring,
) -> Result<Lists, Error> {
    let mut excluded_words = excluded.into_iter().flat_map(WordList::keys).peekable();
    let (mut words, mut others, mut weights) = (Vec::new(), Vec::new(), Vec::new());
    for (at, (key, word)) in secrets.entries().enumerate() {
        if comes_up(&mut excluded_words, key) {
            others.push((key, word));
        } else {
            words.push(word);
            weights.extend(secrets.weights.as_ref().map(|weights| weights[at]));
        }
    }
    if let Some(excluded) = excluded.filter(|_| words.is_empty()) {
        return Err(Error::input(format!("{}: it excludes every secret", excluded.name())));
    }
    for list in guesses {
        let mut listed = secrets.keys().peekable();
        others.extend(list.entries().filter(|(key, _)| !comes_up(&mut listed, key)));
    }
    others.sort_by_key(|&(key, _)| key);
    others.dedup_by_key(|&mut (key, _)| key);

    let spelling = Arc::new(secrets.spelling.clone());
    let alphabet = Alphabet::of(&[&[secrets], guesses].concat(), &spelling)?;
    let count = words.len() + others.len();
    let mut lists = Lists {
        name: secrets.name().into(),
        length: secrets.length,
        secrets: words.len(),
        text: String::with_capacity(count * secrets.length),
        starts: Vec::with_capacity(count + 1),
        letters: Vec::with_capacity(count * secrets.length),
        weights: secrets.weights.is_some().then_some(weights),
        alphabet,
        spelling,
        log: secrets.log.clone(),
        scoring: scoring.clone(),
        table: None,
    };
    lists.starts.push(0);
    for word in words.into_iter().chain(others.into_iter().map(|(_, word)| word)) {
        lists.text.push_str(word);
        lists.starts.push(lists.text.len() as u32);
        lists.alphabet.encode_into(word, &mut lists.letters);
    }
    Ok(lists)
}
