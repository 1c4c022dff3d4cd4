//! The best guess now, and the review of the guesses so far.

use lexact::guess::{Choice, Objective, Position, Stats, Turn};
use serde_json::{Value, json};

use crate::board;
use crate::fault::Fault;
use crate::host::{Means, Scale};

pub fn stats(stats: &Stats) -> Value {
    json!({
        "secrets": stats.secrets(),
        "found": stats.found(),
        "total": stats.total(),
        "average": stats.weighted_average(),
        "worst": stats.worst(),
        "chance": stats.chance(),
        "histogram": stats.histogram(),
    })
}

pub fn advise(position: &Position, rank: usize, means: &Means) -> Result<Value, Fault> {
    let advice = means.solver(Some(Scale::of(position))).rank(rank).advise(position)?;
    let is_for_worst = position.puzzle().objective() == Objective::Worst;
    let choice = |choice: &Choice| {
        let own = choice.stats();
        json!({
            "guess": choice.guess(),
            "stats": stats(own),
            "proven": choice.is_proven(),
            "possible": position.candidates().any(|word| word == choice.guess()),
            "cost": [1.0 - own.chance(), if is_for_worst { own.worst() as f64 } else { own.weighted_average() }],
        })
    };
    Ok(json!({ "proven": advice.is_proven(), "ranking": advice.ranking().iter().map(choice).collect::<Vec<_>>() }))
}

pub fn review(position: &Position, means: &Means) -> Result<Value, Fault> {
    // Every candidate gives the same clues, so any of them serves as the secret.
    let secret = position.solution().or_else(|| position.candidates().next()).unwrap_or_default();
    let guesses: Vec<_> = position.clues().iter().map(|clue| clue.guess()).collect();
    // Its searches are of different positions, so their bounds would say nothing.
    let turns = means.solver(None).review(position.puzzle(), secret, &guesses)?;
    let turn = |turn: &Turn| {
        json!({
            "clue": board::clue(turn.clue()),
            "before": turn.before(),
            "after": turn.after(),
            "best": turn.best().guess(),
            "lost": turn.lost(),
            "luck": turn.luck(),
            "chance": turn.played().stats().chance(),
            "bestChance": turn.best().stats().chance(),
            "proven": turn.is_proven(),
        })
    };
    Ok(json!({
        "turns": turns.iter().map(turn).collect::<Vec<_>>(),
        "par": turns.first().map_or(0.0, Turn::par),
        "lost": turns.iter().map(Turn::lost).sum::<f64>(),
        "luck": turns.iter().map(Turn::luck).sum::<f64>(),
        "proven": turns.iter().all(Turn::is_proven),
    }))
}
