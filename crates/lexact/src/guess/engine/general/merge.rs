//! Shortens the guess list: guesses that differ only in letters that tell nothing are one guess.

use super::super::Problem;
use super::super::random::mix;

/// The letters that every candidate has in the same places, which may be none.
///
/// Under every scoring, such a letter adds the same to a guess's feedback whichever candidate is
/// the secret, wherever the guess has it. So two guesses that agree but for these letters cut the
/// candidates, and every subset, alike, except that one of them may be a hit. This holds only
/// while a guess does not change which guesses are legal.
pub(super) struct Mute([bool; 256]);

impl Mute {
    pub fn of(problem: &Problem, mut secrets: impl Iterator<Item = u32>) -> Self {
        let mut mute = [true; 256];
        let first = secrets.next().map_or(&[][..], |id| problem.word(id));
        for secret in secrets {
            for (&letter, &other) in problem.word(secret).iter().zip(first) {
                mute[usize::from(letter)] &= letter == other;
                mute[usize::from(other)] &= letter == other;
            }
        }
        Self(mute)
    }

    pub fn count(&self) -> usize {
        self.0.iter().filter(|&&mute| mute).count()
    }

    /// The secrets, and of the other guesses the first of each kind. Both lists rise.
    pub fn merge(&self, problem: &Problem, secrets: &[u32], guesses: &[u32]) -> Vec<u32> {
        const FREE: u32 = u32::MAX;
        let shown: [u8; 256] = std::array::from_fn(|letter| if self.0[letter] { 0 } else { letter as u8 + 1 });
        let telling = |id| problem.word(id).iter().map(|&letter| shown[usize::from(letter)]);
        let mut slots = vec![FREE; (2 * guesses.len()).next_power_of_two()];
        let mut secrets = secrets.iter().peekable();
        let mut wanted = |guess: u32| {
            let hash = mix(telling(guess).fold(0, |hash: u64, letter| hash.rotate_left(7) ^ u64::from(letter)));
            let mut slot = hash as usize & (slots.len() - 1);
            while slots[slot] != FREE && !telling(slots[slot]).eq(telling(guess)) {
                slot = (slot + 1) & (slots.len() - 1);
            }
            let first = std::mem::replace(&mut slots[slot], guess) == FREE;
            secrets.next_if_eq(&&guess).is_some() || first
        };
        guesses.iter().copied().filter(|&guess| wanted(guess)).collect()
    }
}
