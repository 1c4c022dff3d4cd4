//! When no word fits the clues, which clue is most likely at fault.

use std::collections::BTreeMap;

use super::position::Position;

/// The odds of each slip in typing feedback, and of a secret from outside the list of secrets.
const UNLIKELY: f64 = 0.05;

/// Says which clue to look at. Each word that fits all clues but one votes for what that clue
/// should have been, and the fewer slips that takes, the more its vote counts.
pub(crate) fn explain(position: &Position) -> String {
    let Position { puzzle, clues, guessed, .. } = position;
    let mut votes: BTreeMap<(usize, u32), f64> = BTreeMap::new();
    let mut first_without_words = 0;
    for id in puzzle.scored_ids().filter(|id| !position.struck.contains(id)) {
        let real = guessed.iter().map(|guess| puzzle.feedback(guess, id)).enumerate();
        let mut broken = real.filter(|(at, feedback)| *feedback != clues[*at].feedback);
        let Some((at, feedback)) = broken.next() else { continue };
        first_without_words = first_without_words.max(at);
        // A player who had hit the secret would not have gone on.
        if broken.next().is_none() && !feedback.is_hit() {
            let slips = feedback.distance(&clues[at].feedback) + u32::from(!puzzle.secret_ids().contains(&id));
            *votes.entry((at, feedback.code)).or_default() += UNLIKELY.powi(slips as i32);
        }
    }
    let name = puzzle.list_name();
    let Some(((at, code), _)) = votes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)) else {
        let (number, clue) = (first_without_words + 1, &clues[first_without_words]);
        return format!("no word of {name} fits the clues: none is left after clue {number}, {clue}");
    };
    let (clue, meant) = (&clues[at], puzzle.decode(code));
    format!(
        "no word of {name} fits the clues; clue {}, {clue}, is the most likely to be mistyped (perhaps {}={meant})",
        at + 1,
        clue.guess
    )
}
