//! The JSON fields of every answer, built once for the command, the Python package and the page.
//!
//! The command prints these objects as they are, so their keys are released: add to them, but do not change them.

use serde_json::{Map, Value, json};

use super::{Advice, BoardAdvice, BoardChoice, BoardTurn, Comparison, Method, Mistake, Solution, SureWin, Turn};
use crate::guess::games::Objective;
use crate::guess::puzzle::{Boards, Clue, Position, Puzzle};
use crate::guess::strategy::{Choice, Stats, Strategy};

/// How many candidates are given with their chances.
const LIKELIEST: usize = 10;

/// One object with the fields of all `objects`. Where a key repeats, its last value counts.
pub fn joined(objects: impl IntoIterator<Item = Value>) -> Value {
    let fields = |object| if let Value::Object(fields) = object { fields } else { Map::new() };
    objects.into_iter().flat_map(fields).collect()
}

/// What became of the entries of each of the user's lists.
pub fn tallies(puzzle: &Puzzle) -> Value {
    puzzle.tallies().map(|(role, tally)| (role, json!(tally))).collect()
}

/// What a way of playing costs. Without weights, `weighted_average` equals `average`.
fn costs(stats: &Stats) -> Value {
    json!({
        "total": stats.total(),
        "average": stats.average(),
        "worst": stats.worst(),
        "found": stats.found(),
        "chance": stats.chance(),
        "weighted_average": stats.weighted_average(),
    })
}

/// A strategy's opener and statistics. Its tree is written by [`Strategy::render`].
pub fn strategy(strategy: &Strategy) -> Value {
    let stats = strategy.stats();
    let head = json!({ "secrets": stats.secrets(), "first": strategy.start().guess() });
    joined([head, costs(stats), json!({ "histogram": stats.histogram() })])
}

/// One row of a ranking.
pub fn choice(choice: &Choice) -> Value {
    joined([json!({ "guess": choice.guess() }), costs(choice.stats()), json!({ "proven": choice.is_proven() })])
}

/// The lower bound as a weighted average or as the share of games lost, if it counts weights.
pub fn weighted_lower_bound(solution: &Solution) -> Option<f64> {
    weighted_bound(solution.strategy().puzzle(), solution.lower_bound())
}

/// The same for any lower bound on a whole puzzle.
pub fn weighted_bound(puzzle: &Puzzle, bound: u64) -> Option<f64> {
    let counts_weights = puzzle.is_weighted() && puzzle.objective() != Objective::Worst;
    counts_weights.then(|| bound as f64 / puzzle.secret_ids().map(|id| puzzle.weight(id)).sum::<u64>() as f64)
}

/// The answer of [`Solver::solve`](super::Solver::solve) with this method.
pub fn solution(solution: &Solution, method: Method) -> Value {
    let search = json!({
        "proven": solution.is_proven(),
        "guarantee": solution.guarantee(),
        "lower_bound": weighted_lower_bound(solution).map_or(solution.lower_bound().into(), Value::from),
        "seconds": solution.elapsed().as_secs_f64(),
        "nodes": solution.nodes(),
        "method": method.name(),
        "book": solution.is_from_book(),
    });
    joined([strategy(solution.strategy()), search])
}

/// A strategy against the optimum, with its `most` dearest mistakes.
pub fn comparison(comparison: &Comparison, most: usize) -> Value {
    let mistake = |mistake: &Mistake| {
        json!({
            "clues": mistake.clues.iter().map(ToString::to_string).collect::<Value>(),
            "candidates": mistake.candidates,
            "guess": mistake.guess,
            "best": mistake.best,
            "extra_guesses": mistake.extra_guesses,
            "extra_losses": mistake.extra_losses,
            "proven": mistake.proven,
        })
    };
    json!({
        "optimal": comparison.is_optimal(),
        "best": solution(comparison.best(), Method::Exact),
        "mistakes": comparison.mistakes().iter().take(most).map(mistake).collect::<Value>(),
        "mistake_count": comparison.mistakes().len(),
    })
}

/// The best openers of a solution.
pub fn ranking(solution: &Solution) -> Value {
    json!({
        "ranking": solution.ranking().iter().map(choice).collect::<Value>(),
        "ranking_proven": solution.is_ranking_proven(),
    })
}

/// The best guess on one board, and the ranking that it heads.
pub fn advice(advice: &Advice) -> Value {
    let ranking: Value = advice.ranking().iter().map(choice).collect();
    let share = |bound: u64| {
        if advice.counts_weights() { json!(bound as f64 / advice.best().stats().weight as f64) } else { json!(bound) }
    };
    let search = json!({
        "proven": advice.is_proven(),
        "guarantee": advice.guarantee(),
        "lower_bound": advice.lower_bound().map(share),
        "gap": advice.gap(),
        "book": advice.is_from_book(),
        "ranking": ranking,
    });
    joined([choice(advice.best()), search])
}

/// The best guess on several boards, and the ranking that it heads.
pub fn board_advice(advice: &BoardAdvice) -> Value {
    let choice = |choice: &BoardChoice| {
        json!({
            "guess": choice.guess(),
            "average": choice.expected(),
            "chance": choice.chance(),
            "proven": choice.is_proven(),
        })
    };
    let ranking: Value = advice.ranking().iter().map(choice).collect();
    joined([choice(advice.best()), json!({ "proven": advice.is_proven(), "book": false, "ranking": ranking })])
}

/// What stands in for advice once every board is solved. Its guess is the last secret that was hit.
pub fn solved(boards: &[Position]) -> Value {
    json!({ "guess": longest(boards).and_then(Position::solution), "total": 0, "proven": true, "ranking": [] })
}

/// Where a game on one board stands.
pub fn position(position: &Position) -> Value {
    state(std::slice::from_ref(position), |of_board| of_board(position))
}

/// Where a game on several boards stands.
pub fn boards(boards: &Boards) -> Value {
    state(boards.boards(), |of_board| boards.boards().iter().map(of_board).collect())
}

/// `gather` makes a field from each board's value.
fn state(boards: &[Position], gather: impl Fn(fn(&Position) -> Value) -> Value) -> Value {
    json!({
        "candidates": gather(|board| board.candidates().collect()),
        "likeliest": gather(|board| board.likeliest().into_iter().take(LIKELIEST).map(|pair| json!(pair)).collect()),
        "other_fits": gather(|board| if board.clues().is_empty() { json!([]) } else { board.other_fits().into() }),
        "outside_secrets": boards.iter().any(Position::is_outside_secrets),
        "guesses_left": longest(boards).and_then(Position::guesses_left),
        "solved": boards.iter().all(|board| board.solution().is_some()),
    })
}

/// A solved board gets no more clues, so the one with the most has seen every guess.
fn longest(boards: &[Position]) -> Option<&Position> {
    boards.iter().max_by_key(|board| board.clues().len())
}

/// The review of a game: its turns, and their sums.
pub fn review(turns: &[Turn]) -> Value {
    let turn = |turn: &Turn| {
        json!({
            "guess": turn.clue().guess(),
            "feedback": turn.clue().feedback().to_string(),
            "before": turn.before(),
            "after": turn.after(),
            "best": turn.best().guess(),
            "par": turn.par(),
            "lost": turn.lost(),
            "luck": turn.luck(),
            "chance": turn.played().stats().chance(),
            "best_chance": turn.best().stats().chance(),
            "proven": turn.is_proven(),
        })
    };
    ReviewTotals::of(turns).with(turns.iter().map(turn).collect())
}

/// The same for several boards. A turn's `feedback`, `before` and `after` have an entry for each board.
pub fn board_review(turns: &[BoardTurn]) -> Value {
    let feedback = |clue: &Option<Clue>| clue.as_ref().map(|clue| clue.feedback().to_string());
    let turn = |turn: &BoardTurn| {
        json!({
            "guess": turn.played().guess(),
            "feedback": turn.clues().iter().map(feedback).collect::<Value>(),
            "before": turn.before(),
            "after": turn.after(),
            "best": turn.best().guess(),
            "par": turn.par(),
            "lost": turn.lost(),
            "luck": turn.luck(),
            "chance": turn.played().chance(),
            "best_chance": turn.best().chance(),
            "proven": turn.is_proven(),
        })
    };
    ReviewTotals::of_boards(turns).with(turns.iter().map(turn).collect())
}

/// The shortest win against the adversary.
pub fn sure_win(win: &SureWin) -> Value {
    let turn = |(clue, left): (&Clue, &usize)| json!({ "guess": clue.guess(), "feedback": clue.feedback().to_string(), "after": left });
    json!({
        "turns": win.clues().iter().zip(win.left()).map(turn).collect::<Value>(),
        "guesses": win.clues().len(),
        "proven": win.is_proven(),
        "lower_bound": win.lower_bound(),
        "seconds": win.elapsed().as_secs_f64(),
    })
}

/// The figures of a whole game in a [`review`].
pub struct ReviewTotals {
    /// Whether the secret was guessed.
    pub won: bool,
    /// The guesses that perfect play expects from the start.
    pub par: f64,
    /// The guesses that the player's choices cost beyond that.
    pub lost: f64,
    /// The guesses that the feedback saved.
    pub luck: f64,
    /// Whether every turn's figures are proven.
    pub proven: bool,
}

impl ReviewTotals {
    /// Sums up a game's turns.
    pub fn of(turns: &[Turn]) -> Self {
        Self {
            won: turns.iter().any(|turn| turn.clue().feedback().is_hit()),
            par: turns.first().map_or(0.0, Turn::par),
            lost: turns.iter().map(Turn::lost).sum(),
            luck: turns.iter().map(Turn::luck).sum(),
            proven: turns.iter().all(Turn::is_proven),
        }
    }

    /// Sums up a game on several boards.
    pub fn of_boards(turns: &[BoardTurn]) -> Self {
        Self {
            won: turns.last().is_some_and(|turn| turn.after().iter().all(|&left| left == 0)),
            par: turns.first().map_or(0.0, BoardTurn::par),
            lost: turns.iter().map(BoardTurn::lost).sum(),
            luck: turns.iter().map(BoardTurn::luck).sum(),
            proven: turns.iter().all(BoardTurn::is_proven),
        }
    }

    fn with(self, turns: Value) -> Value {
        let Self { won, par, lost, luck, proven } = self;
        json!({ "turns": turns, "won": won, "par": par, "lost": lost, "luck": luck, "proven": proven })
    }
}
