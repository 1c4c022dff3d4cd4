//! When no word fits the clues: what they say of the secret, and which of them is most likely at fault.

use std::collections::BTreeMap;

use super::pattern::Pattern;
use super::position::Position;

/// The odds of each slip in typing feedback, and of a secret from outside the list of secrets.
const UNLIKELY: f64 = 0.05;

/// Says why no word fits. The player is blamed only if no secret at all could have given these clues.
pub(super) fn explain(position: &Position) -> String {
    let (puzzle, slip) = (&position.puzzle, likeliest_slip(position));
    let name = puzzle.list_name();
    let Some(pattern) = Pattern::of(position).filter(|_| puzzle.game.rules().open_lists) else {
        return match slip {
            Ok(slip) => format!("no word of {name} fits the clues; {slip}"),
            Err(at) => {
                let (number, clue) = (at + 1, &position.clues[at]);
                format!("no word of {name} fits the clues: none is left after clue {number}, {clue}")
            }
        };
    };
    let mut text = format!("no known word fits the clues, so the secret may be one that {name} lacks:");
    text += &pattern.describe(|letter| puzzle.lists.alphabet.letter(letter));
    if let Ok(slip) = slip {
        text += &format!("\nIf not, {slip}.");
    }
    if let Some(game) = puzzle.wider_game() {
        text += &format!("\nFor the real daily Wordle, use the game {game}.");
    }
    text
}

/// Says which clue to look at. Each word that fits all clues but one votes for what that clue should have been, and
/// the likelier the word and the fewer the slips, the more its vote counts. If there is no such word, the error is the
/// place of the first clue that leaves none.
fn likeliest_slip(position: &Position) -> Result<String, usize> {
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
            *votes.entry((at, feedback.code)).or_default() += puzzle.weight(id) as f64 * UNLIKELY.powi(slips as i32);
        }
    }
    let ((at, code), _) = votes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).ok_or(first_without_words)?;
    let (clue, meant) = (&clues[at], puzzle.decode(code));
    Ok(format!("clue {}, {clue}, is the most likely to be mistyped (perhaps {}={meant})", at + 1, clue.guess))
}
