//! A place in a game, as the page describes it, and the library's position for it.

use lexact::guess::{Boards, Clue, Position, Puzzle};
use serde::Deserialize;

use crate::fault::Fault;
use crate::setup::{Puzzles, Setup};

/// A limit is needed: each costs a pass over the list, and a link could hold any number.
const MOST_CLUES: usize = 200;
const MOST_STRUCK: usize = 500;

#[derive(Clone, Deserialize)]
pub struct Spot {
    pub setup: Setup,
    /// `GUESS=FEEDBACK`, with `/` between the feedback of several boards.
    pub clues: Vec<String>,
    without: Vec<String>,
    /// `N:WORD` for each dud that Fallout removed after N of the clues.
    duds: Vec<String>,
    /// `N` for each time that Fallout reset the attempts after N of the clues.
    resets: Vec<String>,
}

/// The number of clues before a dud or a reset, and the dud's word.
fn bonus(text: &str) -> Result<(usize, &str), Fault> {
    let (time, word) = text.split_once(':').unwrap_or((text, ""));
    let time = time.parse().ok().filter(|&time| time <= MOST_CLUES);
    Ok((time.ok_or_else(|| Fault::new(format!("“{text}” does not say after how many guesses it came")))?, word))
}

impl Spot {
    /// The words that are struck out. One that the lists lack is passed over, since it may be from an earlier list.
    pub fn struck(&self, puzzle: &Puzzle) -> Result<Vec<&str>, Fault> {
        if self.clues.len() > MOST_CLUES || self.without.len() + self.duds.len() > MOST_STRUCK {
            return Err(Fault::new(format!(
                "the page takes at most {MOST_CLUES} clues and {MOST_STRUCK} struck words"
            )));
        }
        let duds = self.duds.iter().map(|dud| Ok(bonus(dud)?.1)).collect::<Result<Vec<_>, Fault>>()?;
        Ok(self.without.iter().map(String::as_str).chain(duds).filter(|word| puzzle.contains(word)).collect())
    }

    /// One board before the player's clues, but after those in a Fallout screen's log.
    pub fn start(&self, puzzles: &mut Puzzles) -> Result<Position, Fault> {
        let puzzle = puzzles.get(&self.setup)?.puzzle.clone();
        let mut start = match self.setup.boards {
            0 | 1 => Position::resume(&puzzle)?,
            count => Boards::new(&puzzle, count)?.boards()[0].clone(),
        };
        let resets = self.resets.iter().map(|reset| Ok(bonus(reset)?.0)).collect::<Result<Vec<_>, Fault>>()?;
        if let (Some(&last), Some(attempts)) = (resets.iter().max(), puzzle.max_guesses()) {
            let cap = start.clues().len() + last.min(self.clues.len()) + attempts as usize;
            start = Position::resume(&puzzles.get(&self.setup.with_cap(cap))?.puzzle)?;
        }
        Ok(self.struck(&puzzle)?.into_iter().try_fold(start, |position, word| position.without(word))?)
    }

    /// What one of the clues says on one board.
    fn clue(&self, puzzle: &Puzzle, text: &str, board: usize) -> Result<Clue, Fault> {
        let Some((guess, parts)) = text.rsplit_once('=').filter(|_| self.setup.boards > 1) else {
            return Ok(puzzle.clue(text)?);
        };
        match parts.split('/').nth(board).unwrap_or_default() {
            "" => Err(Fault::new(format!("“{guess}” has no colours yet; tap its tiles"))),
            part => Ok(puzzle.clue(&format!("{guess}={part}"))?),
        }
    }

    /// The player's clues on one board, each as read or with its fault. The game goes on without a solved board.
    pub fn clues_on(&self, puzzle: &Puzzle, board: usize) -> Vec<Result<Clue, Fault>> {
        let mut clues: Vec<_> = self.clues.iter().map(|text| self.clue(puzzle, text, board)).collect();
        let hit = clues.iter().position(|clue| clue.as_ref().is_ok_and(|clue| clue.feedback().is_hit()));
        clues.truncate(hit.filter(|_| self.setup.boards > 1).map_or(usize::MAX, |at| at + 1));
        clues
    }

    pub fn position(&self, puzzles: &mut Puzzles) -> Result<Position, Fault> {
        let start = self.start(puzzles)?;
        let clues = self.clues.iter().map(|text| start.puzzle().clue(text)).collect::<Result<Vec<_>, _>>()?;
        Ok(start.after(clues)?)
    }

    pub fn boards(&self, puzzles: &mut Puzzles) -> Result<Boards, Fault> {
        let puzzle = &puzzles.get(&self.setup)?.puzzle;
        let start = Boards::new(puzzle, self.setup.boards)?;
        let start = self.struck(puzzle)?.into_iter().try_fold(start, |boards, word| boards.without(word))?;
        let clues = (0..self.setup.boards).map(|board| self.clues_on(puzzle, board).into_iter().collect());
        Ok(start.after_clues(clues.collect::<Result<_, Fault>>()?)?)
    }

    /// The game up to each dud or reset, without that bonus and the later ones, and then the whole game.
    /// A guess is judged in the first of these that has it, and so by what the player knew at the time.
    pub fn stages(&self) -> Result<Vec<Self>, Fault> {
        let times = self.duds.iter().chain(&self.resets).map(|text| Ok(bonus(text)?.0.min(self.clues.len())));
        let mut times = times.collect::<Result<Vec<_>, Fault>>()?;
        times.push(self.clues.len());
        times.sort_unstable();
        times.dedup();
        let stage = |time: usize| {
            let is_earlier = |text: &&String| bonus(text).is_ok_and(|(own, _)| own < time);
            Self {
                clues: self.clues[..time].to_vec(),
                duds: self.duds.iter().filter(is_earlier).cloned().collect(),
                resets: self.resets.iter().filter(is_earlier).cloned().collect(),
                ..self.clone()
            }
        };
        Ok(times.into_iter().map(stage).collect())
    }
}
