//! A game under way: the clues so far, and the words that fit them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::feedback::Clue;
use super::{Puzzle, mistyped};
use crate::Error;
use crate::base::Random;
use crate::guess::games::Mode;
use crate::guess::scoring::{Legality, Scoring, stays_legal};
use crate::guess::search::model::{Goal, Problem};
use crate::words::spelling::shown;

/// The id of any guess that is outside the lists.
pub(crate) const UNLISTED: u32 = u32::MAX;

/// A game under way. It never changes: each step gives a new position, so undoing is keeping the old one.
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) puzzle: Puzzle,
    pub(crate) clues: Vec<Clue>,
    /// The letters of each clue's guess.
    pub(crate) guessed: Vec<Vec<u8>>,
    pub(crate) struck: Vec<u32>,
    /// Empty only after a hit on a word outside the lists.
    pub(crate) candidates: Vec<u32>,
}

/// A position as the engine sees it.
pub(crate) struct Posed {
    pub problem: Problem,
    /// The puzzle's id for each of the problem's words.
    pub ids: Vec<u32>,
    pub first: Option<u32>,
}

impl Position {
    /// The start of a game.
    pub fn new(puzzle: &Puzzle) -> Self {
        let candidates = puzzle.secret_ids().collect();
        Self { puzzle: puzzle.clone(), clues: Vec::new(), guessed: Vec::new(), struck: Vec::new(), candidates }
    }

    /// The start of a game or, if the secrets came from a Fallout screen, the game as its log has it.
    /// The screen's attempts left then set the cap, unless the puzzle was given one.
    pub fn resume(puzzle: &Puzzle) -> Result<Self, Error> {
        let Some(log) = &puzzle.lists.log else { return Ok(Self::new(puzzle)) };
        let mut puzzle = puzzle.clone();
        if let Some(left) = log.attempts_left.filter(|_| puzzle.cap_is_default) {
            puzzle.cap = Some(log.clues.len() as u32 + left);
        }
        if *puzzle.scoring() != Scoring::Matches || log.clues.iter().any(|&(_, code)| code as usize > puzzle.length()) {
            return Err(Error::input(format!(
                "{}: the screen's log does not suit {}",
                puzzle.list_name(),
                puzzle.game
            )));
        }
        let clue = |(guess, code): &(String, u32)| Clue {
            guess: puzzle.read_word(guess).unwrap_or_else(|_| guess.clone()),
            feedback: puzzle.decode(*code),
        };
        Self::new(&puzzle).after(log.clues.iter().map(clue))
    }

    /// The position after further clues. If they fit no secret, the other guesses that fit become
    /// the candidates. If no word fits, the error names the clue that is most likely mistyped.
    pub fn after(&self, clues: impl IntoIterator<Item = Clue>) -> Result<Self, Error> {
        let mut next = self.clone();
        for clue in clues {
            let letters = self.puzzle.encode(&clue.guess);
            if clue.feedback != self.puzzle.decode(clue.feedback.code) || letters.len() != self.puzzle.width() {
                return Err(Error::input(format!("the clue {clue} is from another puzzle")));
            }
            if next.solution().is_some() {
                return Err(Error::input(format!("the clue {clue} comes after the secret was found")));
            }
            next.guessed.push(letters);
            next.clues.push(clue);
        }
        next.filter().ok_or_else(|| Error::impossible(mistyped::explain(&next)))?;
        Ok(next)
    }

    /// The position with a word struck out, as a secret and as a guess: a dud that was removed, or a
    /// word that the game refused.
    pub fn without(&self, word: &str) -> Result<Self, Error> {
        let mut next = self.clone();
        next.struck.push(self.puzzle.listed(word).map_err(Error::input)?);
        next.filter().ok_or_else(|| Error::impossible(format!("{} is the only word that fits", shown(word))))?;
        Ok(next)
    }

    /// The positions that a guess leads to unless it hits, each with its feedback's code, by rising code.
    pub(crate) fn parts(&self, guess: u32) -> Vec<(u32, Self)> {
        let (letters, mut parts) = (self.puzzle.letters(guess), BTreeMap::<u32, Vec<u32>>::new());
        for &id in self.candidates.iter().filter(|&&id| id != guess) {
            parts.entry(self.puzzle.feedback(letters, id).code).or_default().push(id);
        }
        let mut after = Self { candidates: Vec::new(), ..self.clone() };
        after.guessed.push(letters.into());
        let position = |(code, candidates)| {
            let mut position = Self { candidates, ..after.clone() };
            position.clues.push(Clue { guess: self.puzzle.word(guess).into(), feedback: self.puzzle.decode(code) });
            (code, position)
        };
        parts.into_iter().map(position).collect()
    }

    /// Works out the candidates, and fails if there are none.
    fn filter(&mut self) -> Option<()> {
        let fitting = |ids: std::ops::Range<u32>| -> Vec<u32> {
            ids.filter(|&id| self.fits(self.puzzle.letters(id)) && !self.struck.contains(&id)).collect()
        };
        let secrets = fitting(self.puzzle.secret_ids());
        self.candidates = if secrets.is_empty() { fitting(self.puzzle.scored_ids()) } else { secrets };
        let unlisted_hit = self.solution().is_some_and(|word| self.puzzle.id(word).is_none());
        (!self.candidates.is_empty() || unlisted_hit).then_some(())
    }

    pub(super) fn fits(&self, word: &[u8]) -> bool {
        self.clues.iter().zip(&self.guessed).all(|(clue, guess)| self.puzzle.code(guess, word) == clue.feedback.code)
    }

    fn broken_clue(&self, legality: Legality, word: &[u8]) -> Option<&Clue> {
        let breaks = |(clue, guess): &(&Clue, &Vec<u8>)| {
            !stays_legal(&clue.feedback.scoring, legality, guess, clue.feedback.code, word)
        };
        self.clues.iter().zip(&self.guessed).find(breaks).map(|(clue, _)| clue)
    }

    fn legality(&self) -> Legality {
        match self.puzzle.mode {
            Mode::Free => Legality::Free,
            Mode::Hard => Legality::Hard,
            Mode::Consistent => Legality::Consistent,
        }
    }

    /// The puzzle that is being played.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The clues so far.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The words that may be the secret, in order.
    pub fn candidates(&self) -> impl ExactSizeIterator<Item = &str> {
        self.candidates.iter().map(|&id| self.puzzle.word(id))
    }

    /// Whether no secret fits the clues, so that the candidates come from the other guesses.
    pub fn is_outside_secrets(&self) -> bool {
        self.candidates.first().is_none_or(|id| !self.puzzle.secret_ids().contains(id))
    }

    /// The secret, once a clue has hit it.
    pub fn solution(&self) -> Option<&str> {
        self.clues.last().filter(|clue| clue.feedback.is_hit()).map(Clue::guess)
    }

    /// The guesses that the cap still allows.
    pub fn guesses_left(&self) -> Option<u32> {
        self.puzzle.cap.map(|cap| cap.saturating_sub(self.clues.len() as u32))
    }

    /// Succeeds if the word is in the lists and the mode allows it now.
    pub fn allows(&self, guess: &str) -> Result<(), Error> {
        self.legal(self.puzzle.word(self.puzzle.listed(guess).map_err(Error::input)?)).map(drop)
    }

    /// The letters of a word, listed or not, if the mode allows it now.
    pub(crate) fn legal(&self, guess: &str) -> Result<Vec<u8>, Error> {
        let letters = self.puzzle.encode(guess);
        match self.broken_clue(self.legality(), &letters) {
            Some(clue) => {
                Err(Error::input(format!("{} mode forbids {} after {clue}", self.puzzle.mode.name(), shown(guess))))
            }
            None => Ok(letters),
        }
    }

    /// Up to `count` different candidates drawn at random, the likelier ones more often.
    pub fn draw(&self, count: usize, seed: u64) -> Vec<&str> {
        let (mut random, mut pool, mut drawn) = (Random::new(seed), self.candidates.clone(), Vec::new());
        while drawn.len() < count && !pool.is_empty() {
            let weights = || pool.iter().map(|&id| self.puzzle.weight(id));
            let (ticket, mut passed) = (random.below(weights().sum()), 0);
            let holder = weights().position(|weight| {
                passed += weight;
                passed > ticket
            });
            drawn.push(self.puzzle.word(pool.remove(holder.unwrap_or(0))));
        }
        drawn
    }

    /// The clue that an adversary gives: the one that leaves the most candidates and, of those,
    /// the least encouraging.
    pub fn dodge(&self, guess: &str) -> Result<Clue, Error> {
        let guess = self.puzzle.read_guess(guess).map_err(Error::input)?;
        let letters = self.puzzle.encode(&guess);
        let mut parts = BTreeMap::new();
        for &id in &self.candidates {
            *parts.entry(self.puzzle.feedback(&letters, id).code).or_insert(0) += 1;
        }
        let parts = parts.into_iter().map(|(code, size)| (self.puzzle.decode(code), size));
        let worst = parts.min_by_key(|(feedback, size)| (Reverse(*size), feedback.warmth()));
        worst.map(|(feedback, _)| Clue { guess, feedback }).ok_or_else(|| Error::input("the secret was already found"))
    }

    /// Fails if there is nothing left to guess for, or no guess left.
    pub(crate) fn ensure_open(&self) -> Result<(), Error> {
        match (self.solution(), self.guesses_left()) {
            (Some(secret), _) => Err(Error::input(format!("the secret {} was already found", shown(secret)))),
            (None, Some(0)) => {
                let words: Vec<_> = self.candidates().take(20).collect();
                let more = if self.candidates.len() > words.len() { " ..." } else { "" };
                Err(Error::impossible(format!("no guesses are left; the secret could be: {}{more}", words.join(" "))))
            }
            (None, _) => Ok(()),
        }
    }

    /// The candidates, then the other guesses that are legal now.
    pub(crate) fn legal_ids(&self) -> Vec<u32> {
        let is_other = |id: &u32| self.candidates.binary_search(id).is_err() && !self.struck.contains(id);
        let is_legal = |&id: &u32| self.broken_clue(self.legality(), self.puzzle.letters(id)).is_none();
        self.candidates.iter().copied().chain(self.puzzle.ids().filter(is_other).filter(is_legal)).collect()
    }

    /// The candidates' weights, if the goal counts them and they differ; otherwise none.
    pub(crate) fn uneven_weights(&self, goal: Goal) -> Vec<u64> {
        let weights: Vec<u64> = self.candidates.iter().map(|&id| self.puzzle.weight(id)).collect();
        if goal.counts_total() && weights.iter().any(|&weight| weight != weights[0]) { weights } else { Vec::new() }
    }

    /// The problem of playing on from here. `first` is in our spelling, and may be outside the lists.
    pub(crate) fn pose(&self, goal: Goal, first: Option<&str>) -> Result<Posed, Error> {
        let mut ids = self.legal_ids();
        let mut letters = Vec::with_capacity((ids.len() + 1) * self.puzzle.width());
        ids.iter().for_each(|&id| letters.extend_from_slice(self.puzzle.letters(id)));
        let mut place = |word: &str| {
            let own = self.legal(word)?;
            let id = self.puzzle.id(word).unwrap_or(UNLISTED);
            Ok::<_, Error>(ids.iter().position(|&other| other == id).unwrap_or_else(|| {
                letters.extend(own);
                ids.push(id);
                ids.len() - 1
            }) as u32)
        };
        let first = first.map(&mut place).transpose()?;
        let problem = Problem {
            scoring: self.puzzle.scoring().clone(),
            length: self.puzzle.width(),
            letters,
            secrets: self.candidates.len(),
            weights: self.uneven_weights(goal),
            legality: self.legality(),
            cap: self.guesses_left(),
            goal,
        };
        Ok(Posed { problem, ids, first })
    }
}
