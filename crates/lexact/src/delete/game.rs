//! A game in progress.

use super::positions::Positions;
use super::shortcuts::Survey;
use super::solver::{Solver, Want, refuse_if_over};
use super::sweep::Keep;
use super::watch::Watch;
use super::word::{Key, Word, rises, without};
use crate::Error;

/// A position that can be asked about, move after move. What was solved for one position serves the next.
///
/// A move is the place, from 0, of a letter in the current [`word`](Self::word). The questions fail with
/// [`Limit`](crate::ErrorKind::Limit) beyond the solver's limits, and the game is then unchanged.
///
/// ```
/// use lexact::Limits;
/// use lexact::delete::{Game, Solver, Word};
///
/// let mut game = Game::new(Word::from_letters("banana")?, Solver::new(&Limits::new()))?;
/// assert_eq!(game.winning_moves()?, [2, 4]);
/// game.delete(2)?;
/// assert_eq!(game.word().to_string(), "baana");
/// assert!(!game.mover_wins()?);
/// assert!(game.undo());
/// assert_eq!(game.best_line()?.len(), 5);
/// # Ok::<(), lexact::Error>(())
/// ```
#[derive(Debug)]
pub struct Game {
    solver: Solver,
    word: Word,
    /// Each move so far, with the letter that it deleted.
    history: Vec<(usize, Key)>,
}

impl Game {
    /// Starts a game. Nothing is solved until it is asked for.
    ///
    /// # Errors
    /// [`Input`](crate::ErrorKind::Input) if the word already rises.
    pub fn new(word: Word, mut solver: Solver) -> Result<Self, Error> {
        refuse_if_over(&word)?;
        solver.keep = Keep::All;
        Ok(Self { solver, word, history: Vec::new() })
    }

    /// What is left of the word. When it [rises](Word::rises), the player who moved last has won.
    pub fn word(&self) -> &Word {
        &self.word
    }

    /// How many moves have been made. The first player is to move when this is even.
    pub fn moves_made(&self) -> usize {
        self.history.len()
    }

    /// Makes a move.
    ///
    /// # Errors
    /// [`Input`](crate::ErrorKind::Input) if the game is over or the word has no such place.
    pub fn delete(&mut self, place: usize) -> Result<(), Error> {
        if self.word.rises() {
            return Err(Error::input("the game is over"));
        }
        let Some(&key) = self.word.keys().get(place) else {
            return Err(Error::input(format!("there is no place {place}: they run from 0 to {}", self.word.len() - 1)));
        };
        self.history.push((place, key));
        self.word = self.word.respelled(without(self.word.keys(), place));
        Ok(())
    }

    /// Takes back the last move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some((place, key)) = self.history.pop() else { return false };
        let mut keys = self.word.keys().to_vec();
        keys.insert(place, key);
        self.word = self.word.respelled(keys);
        true
    }

    /// Whether the player to move can force a win. False once the game is over.
    pub fn mover_wins(&mut self) -> Result<bool, Error> {
        Ok(!self.word.rises() && self.solver.wins(self.word.keys(), &self.solver.watch())?)
    }

    /// All winning moves, in rising order.
    pub fn winning_moves(&mut self) -> Result<Vec<usize>, Error> {
        if self.word.rises() {
            return Ok(Vec::new());
        }
        self.solver.moves(self.word.keys(), Want::All, &self.solver.watch())
    }

    /// A move of best play, or `None` once the game is over.
    ///
    /// It ends the game if one move can. Otherwise it wins if any move does, and failing that it does not let
    /// the other player end the game at once, unless every move does.
    pub fn best_move(&mut self) -> Result<Option<usize>, Error> {
        let watch = self.solver.watch();
        best_move(&mut self.solver, self.word.keys(), &watch)
    }

    /// The moves of best play for both sides, from here to the end. The game itself does not move.
    pub fn best_line(&mut self) -> Result<Vec<usize>, Error> {
        let (mut keys, mut line, watch) = (self.word.keys().to_vec(), Vec::new(), self.solver.watch());
        while let Some(place) = best_move(&mut self.solver, &keys, &watch)? {
            watch.check()?;
            keys.remove(place);
            line.push(place);
        }
        Ok(line)
    }

    /// Every distinct word that play can reach from here, this one first, with whether its mover wins.
    ///
    /// They are found one at a time, in little memory. The time limit covers them all, and an error is the
    /// last item.
    pub fn positions(&mut self) -> impl Iterator<Item = Result<(Word, bool), Error>> {
        Positions::new(&self.word, &mut self.solver)
    }
}

fn best_move(solver: &mut Solver, keys: &[Key], watch: &Watch) -> Result<Option<usize>, Error> {
    if rises(keys) {
        return Ok(None);
    }
    let mut survey = Survey::default();
    let shape = survey.take(keys);
    let moves = || (0..keys.len()).map(|letter| (letter, survey.after(shape, letter)));
    if let Some((letter, _)) = moves().find(|(_, after)| after.fall == 1) {
        return Ok(Some(letter));
    }
    let winning = solver.moves(keys, Want::One, watch)?.first().copied();
    let lasting = || moves().find(|(_, after)| !after.is_one_move_from_the_end()).map(|(letter, _)| letter);
    Ok(winning.or_else(lasting).or(Some(0)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::delete::Method;
    use crate::delete::testing::{Random, brute_moves, word_of};

    #[test]
    fn answers_stay_right_through_moves_and_undoing() {
        let mut random = Random::new(11);
        for method in [Method::Auto, Method::Sweep].repeat(40) {
            let mut game = Game::new(word_of(&random.word(11)), Solver::new(&Limits::new()).method(method)).unwrap();
            let mut seen = vec![game.word().clone()];
            for _ in 0..30 {
                let over = game.word().rises();
                let moves = if over { Vec::new() } else { brute_moves(game.word().keys()) };
                assert_eq!(game.mover_wins(), Ok(!moves.is_empty()));
                assert_eq!(game.best_move().unwrap().is_some_and(|best| moves.contains(&best)), !moves.is_empty());
                assert_eq!(game.best_line().unwrap().len() % 2 == 1, !moves.is_empty());
                assert_eq!(game.winning_moves(), Ok(moves));
                assert!(game.delete(game.word().len()).is_err());
                if random.below(3) == 0 {
                    assert_eq!(game.undo(), seen.len() > 1);
                    seen.truncate(game.moves_made() + 1);
                } else if game.delete(random.below(game.word().len())).is_ok() {
                    assert!(!over);
                    seen.push(game.word().clone());
                }
                assert_eq!(seen.last(), Some(game.word()));
            }
        }
    }

    #[test]
    fn a_word_is_swept_once_for_a_whole_game() {
        use std::sync::Arc;
        use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
        let reports = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&reports);
        let solver = Solver::new(&Limits::new().threads(1)).method(Method::Sweep).on_progress(move |_| {
            counter.fetch_add(1, Relaxed);
        });
        let mut game = Game::new(word_of(&Random::new(12).word(29)), solver).unwrap();
        game.mover_wins().unwrap();
        assert_ne!(reports.swap(0, Relaxed), 0);
        game.best_line().unwrap();
        game.delete(5).unwrap();
        game.winning_moves().unwrap();
        assert_eq!(reports.load(Relaxed), 0);
    }

    #[test]
    fn a_lost_game_is_not_thrown_away() {
        // Deleting a letter of "cba" would let the other player end the game.
        let mut game = Game::new(Word::from_letters("cbade").unwrap(), Solver::new(&Limits::new())).unwrap();
        assert_eq!((game.mover_wins(), game.best_move()), (Ok(false), Ok(Some(3))));
    }
}
