//! The best guess now, and the review of the guesses so far.

use lexact::guess::{Choice, Objective, Position, json};
use serde_json::{Value, json};

use crate::board;
use crate::fault::Fault;
use crate::host::{Means, Scale};

pub fn advise(position: &Position, rank: usize, means: &Means) -> Result<Value, Fault> {
    let advice = means.solver(Some(Scale::of(position))).rank(rank).advise(position)?;
    let is_for_worst = position.puzzle().objective() == Objective::Worst;
    let row = |choice: &Choice| {
        let stats = choice.stats();
        let extras = json!({
            "possible": position.candidates().any(|word| word == choice.guess()),
            "cost": [1.0 - stats.chance(), if is_for_worst { stats.worst() as f64 } else { stats.weighted_average() }],
        });
        json::joined([json::choice(choice), extras])
    };
    Ok(json::joined([json::advice(&advice), json!({ "ranking": advice.ranking().iter().map(row).collect::<Value>() })]))
}

pub fn review(position: &Position, means: &Means) -> Result<Value, Fault> {
    // Every candidate gives the same clues, so any of them serves as the secret.
    let secret = position.solution().or_else(|| position.candidates().next()).unwrap_or_default();
    let guesses: Vec<_> = position.clues().iter().map(|clue| clue.guess()).collect();
    // Its searches are of different positions, so their bounds would say nothing.
    let turns = means.solver(None).review(position.puzzle(), secret, &guesses)?;
    let mut review = json::review(&turns);
    for (at, turn) in turns.iter().enumerate() {
        review["turns"][at]["clue"] = board::clue(turn.clue());
    }
    Ok(review)
}
