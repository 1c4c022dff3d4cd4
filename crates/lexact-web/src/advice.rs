//! The best guess now, and the review of the guesses so far.

use lexact::guess::{
    BoardChoice, Choice, Guarantee, Objective, Position, Puzzle, Stats, board_share_text, json, share_text,
};
use serde_json::{Value, json};

use crate::clues;
use crate::fault::Fault;
use crate::host::{Means, Scale};
use crate::setup::Puzzles;
use crate::spot::Spot;

/// What the page compares the answers of two searches by: the chance of losing, and then the guesses.
pub fn cost(puzzle: &Puzzle, stats: &Stats) -> Value {
    let is_for_worst = puzzle.objective() == Objective::Worst;
    json!([1.0 - stats.chance(), if is_for_worst { stats.worst() as f64 } else { stats.weighted_average() }])
}

/// What "best" means: what is proven or, without a proof, what the puzzle asks for.
pub fn claim(puzzle: &Puzzle, guarantee: Option<&Guarantee>) -> Value {
    let aim = puzzle.objective();
    let weighted = puzzle.is_weighted() && aim != Objective::Worst;
    guarantee.map_or(json!({ "minimize": aim.name(), "weighted": weighted, "first": null }), |proven| json!(proven))
}

pub fn advise(puzzles: &mut Puzzles, spot: &Spot, rank: usize, means: &Means) -> Result<Value, Fault> {
    if spot.setup.boards > 1 {
        return advise_boards(puzzles, spot, rank, means);
    }
    let position = spot.position(puzzles)?;
    let advice = means.solver(Some(Scale::of(&position))).rank(rank).advise(&position)?;
    let row = |choice: &Choice| {
        let possible = position.candidates().any(|word| word == choice.guess());
        let extras = json!({ "possible": possible, "cost": cost(position.puzzle(), choice.stats()) });
        json::joined([json::choice(choice), extras])
    };
    let extras = json!({
        "ranking": advice.ranking().iter().map(row).collect::<Value>(),
        "claim": claim(position.puzzle(), advice.guarantee()),
    });
    Ok(json::joined([json::advice(&advice), extras]))
}

fn advise_boards(puzzles: &mut Puzzles, spot: &Spot, rank: usize, means: &Means) -> Result<Value, Fault> {
    let game = spot.boards(puzzles)?;
    let advice = means.solver(None).rank(rank).advise_boards(&game)?;
    let weighted = game.boards()[0].puzzle().is_weighted();
    let open = || game.boards().iter().filter(|board| board.solution().is_none());
    let row = |choice: &BoardChoice| {
        json!({
            "guess": choice.guess(),
            "weighted_average": choice.expected(),
            "worst": null,
            "chance": choice.chance(),
            "proven": choice.is_proven(),
            "possible": open().flat_map(Position::candidates).any(|word| word == choice.guess()),
            // An estimate ranks below every exact figure.
            "cost": [choice.chance().map_or(2.0, |chance| 1.0 - chance), choice.expected()],
        })
    };
    Ok(json!({
        "proven": advice.is_proven(),
        "ranking": advice.ranking().iter().map(row).collect::<Value>(),
        "claim": { "minimize": Objective::Losses.name(), "weighted": weighted, "first": null },
        "gap": null,
    }))
}

pub fn review(puzzles: &mut Puzzles, spot: &Spot, means: &Means) -> Result<Value, Fault> {
    // It searches several positions, so their bounds would be meaningless as progress.
    let (solver, mut turns) = (means.solver(None), Vec::new());
    if spot.setup.boards > 1 {
        let game = spot.boards(puzzles)?;
        let turns = solver.review_board_position(&game)?;
        let mut review = json::board_review(&turns);
        review["share"] = board_share_text(game.boards()[0].puzzle(), &turns).into();
        for (at, turn) in turns.iter().enumerate() {
            review["turns"][at]["clues"] = turn.clues().iter().flatten().map(clues::describe).collect();
        }
        return Ok(review);
    }
    for stage in spot.stages()? {
        let end = stage.position(puzzles)?;
        if end.clues().len() > turns.len() {
            turns.extend(solver.review_position(&end)?.split_off(turns.len()));
        }
    }
    let mut review = json::review(&turns);
    for (at, turn) in turns.iter().enumerate() {
        review["turns"][at]["clues"] = json!([clues::describe(turn.clue())]);
    }
    review["share"] = share_text(&puzzles.get(&spot.setup)?.puzzle, &turns).into();
    Ok(review)
}
