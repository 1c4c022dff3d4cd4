//! What colours say of a secret that need not be in any list.

use super::feedback::Colour;
use super::position::Position;
use crate::guess::scoring::Scoring;

/// The rules that a string of letters must keep to fit the clues.
pub(super) struct Pattern {
    /// For each place, whether each letter may stand there.
    allowed: Vec<Vec<bool>>,
    /// For each letter, the fewest and the most copies.
    least: Vec<usize>,
    most: Vec<usize>,
}

impl Pattern {
    /// The pattern of a game with colours. There is none if the clues contradict each other, so that not even a
    /// made-up word fits them.
    pub fn of(position: &Position) -> Option<Self> {
        let (length, letters) = (position.puzzle.length(), position.puzzle.lists.alphabet.len());
        if *position.puzzle.scoring() != Scoring::Colours {
            return None;
        }
        // The extra id stands for the letters that no list has, and the secret has none of those.
        let mut pattern = Self {
            allowed: vec![vec![true; letters + 1]; length],
            least: vec![0; letters + 1],
            most: vec![length; letters],
        };
        pattern.most.push(0);
        for (clue, guess) in position.clues.iter().zip(&position.guessed) {
            pattern.learn(guess, &clue.feedback.colours().collect::<Vec<_>>())?;
        }
        pattern.can_be_met().then_some(pattern)
    }

    fn learn(&mut self, guess: &[u8], colours: &[Colour]) -> Option<()> {
        for (place, (&own, &colour)) in guess.iter().zip(colours).enumerate() {
            let letter = usize::from(own);
            let copies = || (0..guess.len()).filter(|&other| guess[other] == own);
            let shown = copies().filter(|&other| colours[other] != Colour::Grey).count();
            self.least[letter] = self.least[letter].max(shown);
            match colour {
                Colour::Green => self.fix(place, letter),
                _ => self.allowed[place][letter] = false,
            }
            if colour == Colour::Grey {
                self.most[letter] = self.most[letter].min(shown);
                // Yellows are given from the left.
                if copies().any(|other| other > place && colours[other] == Colour::Yellow) {
                    return None;
                }
            }
        }
        Some(())
    }

    fn fix(&mut self, place: usize, letter: usize) {
        self.allowed[place].iter_mut().enumerate().for_each(|(other, allowed)| *allowed &= other == letter);
    }

    /// Whether some string keeps every rule. This matches copies of letters to places, the required copies first;
    /// an augmenting path never unmatches a copy.
    fn can_be_met(&self) -> bool {
        let mut holders = vec![None; self.allowed.len()];
        let mut add = |letter| self.augment(letter, &mut holders, &mut vec![false; self.allowed.len()]);
        let letters = 0..self.least.len();
        if !letters
            .clone()
            .all(|letter| self.least[letter] <= self.most[letter] && (0..self.least[letter]).all(|_| add(letter)))
        {
            return false;
        }
        for letter in letters {
            let _ = (self.least[letter]..self.most[letter]).all(|_| add(letter));
        }
        holders.iter().all(Option::is_some)
    }

    /// Finds a place for one more copy of a letter, moving others if need be.
    fn augment(&self, letter: usize, holders: &mut [Option<usize>], visited: &mut [bool]) -> bool {
        for place in (0..holders.len()).filter(|&place| self.allowed[place][letter]) {
            if !std::mem::replace(&mut visited[place], true)
                && holders[place].is_none_or(|holder| self.augment(holder, holders, visited))
            {
                holders[place] = Some(letter);
                return true;
            }
        }
        false
    }

    /// The letters that stand at a place in some string that fits.
    fn choices(&self, place: usize) -> Vec<usize> {
        let fits = |&letter: &usize| {
            let mut fixed = Self { allowed: self.allowed.clone(), least: self.least.clone(), most: self.most.clone() };
            fixed.fix(place, letter);
            fixed.can_be_met()
        };
        (0..self.least.len()).filter(|&letter| self.allowed[place][letter]).filter(fits).collect()
    }

    /// Indented lines: the known places, the known letters that have no place yet, and all that may fill the gaps.
    pub fn describe<'a>(&self, spell: impl Fn(usize) -> &'a str) -> String {
        let choices: Vec<_> = (0..self.allowed.len()).map(|place| self.choices(place)).collect();
        let gaps = || choices.iter().zip(1..).filter(|(letters, _)| letters.len() > 1);
        let places: Vec<_> =
            choices.iter().map(|letters| if let [only] = letters[..] { spell(only) } else { "_" }).collect();
        let mut text = format!("\n  pattern       {}", places.join(" "));
        for (letter, &least) in self.least.iter().enumerate() {
            let unplaced = least.saturating_sub(choices.iter().filter(|letters| letters[..] == [letter]).count());
            if unplaced > 0 {
                let open = gaps()
                    .filter(|(letters, _)| letters.contains(&letter))
                    .map(|(_, number): (_, usize)| number.to_string());
                let (copies, open) =
                    (vec![spell(letter); unplaced].join(" and "), open.collect::<Vec<_>>().join(" or "));
                text += &format!("\n  it also has   {copies}, in place {open}");
            }
        }
        let left = (0..self.least.len()).filter(|letter| gaps().any(|(letters, _)| letters.contains(letter)));
        let left: Vec<_> = left.map(&spell).collect();
        if !left.is_empty() {
            text += &format!("\n  letters left  {}", left.join(" "));
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::guess::puzzle::Clue;
    use crate::guess::{Game, Puzzle};
    use crate::words::WordList;

    #[test]
    fn the_pattern_agrees_with_trying_every_string() {
        let puzzle = Puzzle::builder(Game::Wordle).secrets(WordList::new("list", ["abca"]).unwrap()).build().unwrap();
        let strings: Vec<Vec<u8>> = (0..81).map(|number| [1, 3, 9, 27].map(|unit| number / unit % 3).into()).collect();
        let (mut random, mut met) = (fastrand::Rng::with_seed(12), 0);
        for _ in 0..1000 {
            let (mut position, secret) = (Position::new(&puzzle), &strings[random.usize(..81)]);
            for _ in 0..random.usize(1..4) {
                let guess = &strings[random.usize(..81)];
                let code = if random.bool() { random.u32(..81) } else { Scoring::Colours.score(guess, secret) };
                position.clues.push(Clue { guess: String::new(), feedback: puzzle.decode(code) });
                position.guessed.push(guess.clone());
            }
            let clues = || position.clues.iter().zip(&position.guessed);
            let fits = |word: &&Vec<u8>| {
                clues().all(|(clue, guess)| Scoring::Colours.score(guess, word) == clue.feedback.code)
            };
            let fitting: Vec<_> = strings.iter().filter(fits).collect();
            let pattern = Pattern::of(&position);
            assert_eq!(pattern.is_some(), !fitting.is_empty());
            for (pattern, place) in pattern.iter().flat_map(|pattern| (0..4).map(move |place| (pattern, place))) {
                let seen = (0..3).filter(|&letter| fitting.iter().any(|word| usize::from(word[place]) == letter));
                assert_eq!(pattern.choices(place), seen.collect::<Vec<_>>());
                met += 1;
            }
        }
        assert!(met > 1000);
    }
}
