//! What the front ends say of a solution's games: where each lost one went wrong, and a summary of them all.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::case::{Case, Master};
use crate::base::Clock;
use crate::guess::puzzle::{Clue, Position};
use crate::guess::search::model::Goal;
use crate::guess::solve::{Solution, Solver};
use crate::guess::strategy::Question;

const WON: &str = "You guessed the secret word correctly.";
const LOST: &str = "Either you took too many guesses, or you did not find the secret word.";

/// The games of one case.
pub struct Report<'a> {
    /// The case.
    pub case: &'a Case,
    /// Each game with its blunder, if it was lost by one.
    pub games: Vec<(Master<'a>, Option<Blunder>)>,
    /// The best play on its list, if there was time to find any.
    pub optimum: Option<Solution>,
}

/// The first guess of a game after which no sure win was left.
#[derive(Clone, Debug, Serialize)]
pub struct Blunder {
    /// Its number, from 1.
    pub turn: usize,
    /// The word.
    pub guess: String,
    /// A guess that would have kept a sure win.
    pub instead: String,
    /// Whether no sure win was left, as opposed to none being found in time.
    pub proven: bool,
}

/// The result of a search for a sure win.
#[derive(Clone)]
enum Outlook {
    Win { guess: String },
    NoWin { proven: bool },
}

impl<'a> Report<'a> {
    /// Analyses the games. `optimum` saves a search, where [`Case::solve_quickest`] has been called already.
    /// The time limit applies to that search, and again to the lost games together.
    pub fn new(case: &'a Case, games: Vec<Master<'a>>, optimum: Option<Solution>, solver: &Solver) -> Self {
        let solver = solver.exact();
        let optimum = optimum.or_else(|| case.solve_quickest(&solver).ok());
        let mut inquiry = Inquiry { clock: solver.limits.start(), solver, known: HashMap::new() };
        if let Some(best) = &optimum {
            let (strategy, proven) = (best.strategy(), best.is_proven());
            let is_sure = strategy.stats().lost_weight() == 0;
            let outlook = if is_sure {
                Outlook::Win { guess: strategy.start().guess().into() }
            } else {
                Outlook::NoWin { proven }
            };
            inquiry.known.insert(Vec::new(), outlook);
        }
        let games = games.into_iter().map(|game| {
            let blunder = (!game.is_won()).then(|| inquiry.blunder(case, &game)).flatten();
            (game, blunder)
        });
        Self { case, games: games.collect(), optimum }
    }

    /// Whether every game was won.
    pub fn is_won(&self) -> bool {
        self.games.iter().all(|(game, _)| game.is_won())
    }

    /// LeetCode's verdict.
    pub fn verdict(&self) -> &'static str {
        if self.is_won() { WON } else { LOST }
    }

    /// Whether some strategy wins for every secret, if that is known.
    pub fn is_winnable(&self) -> Option<bool> {
        let best = self.optimum.as_ref()?;
        let is_sure = best.strategy().stats().lost_weight() == 0;
        (is_sure || best.is_proven()).then_some(is_sure)
    }

    fn json(&self) -> Value {
        let game = |(game, blunder): &(Master, Option<Blunder>)| {
            let (guesses, scores): (Vec<_>, Vec<_>) = game.history().unzip();
            let (secret, won, error) = (game.secret(), game.is_won(), game.fault());
            json!({ "secret": secret, "won": won, "guesses": guesses, "scores": scores, "error": error, "blunder": blunder })
        };
        json!({
            "case": self.case.name(),
            "won": self.is_won(),
            "verdict": self.verdict(),
            "found": self.games.iter().filter(|(game, _)| game.is_won()).count(),
            "winnable": self.is_winnable(),
            "games": self.games.iter().map(game).collect::<Value>(),
        })
    }
}

struct Inquiry {
    solver: Solver,
    clock: Clock,
    /// Games of one solution mostly start alike, so positions are cached.
    known: HashMap<Vec<(String, i32)>, Outlook>,
}

impl Inquiry {
    fn blunder(&mut self, case: &Case, game: &Master) -> Option<Blunder> {
        let mut position = Position::new(case.puzzle());
        let (mut history, mut outlook) = (Vec::new(), self.outlook(&[], &position)?);
        for (guess, score) in game.history() {
            let Outlook::Win { guess: instead } = outlook else { return None };
            match u32::try_from(score) {
                Ok(code) => {
                    let clue = Clue { guess: guess.into(), feedback: case.puzzle().decode(code) };
                    position = position.after([clue]).ok().filter(|next| next.solution().is_none())?;
                }
                // A word outside the list tells nothing, and costs a guess.
                Err(_) => position.puzzle.cap = position.puzzle.cap.map(|cap| cap.saturating_sub(1)),
            }
            history.push((guess.to_owned(), score));
            outlook = self.outlook(&history, &position)?;
            if let Outlook::NoWin { proven } = outlook {
                return Some(Blunder { turn: history.len(), guess: guess.into(), instead, proven });
            }
        }
        None
    }

    /// There is none once the time is up.
    fn outlook(&mut self, history: &[(String, i32)], position: &Position) -> Option<Outlook> {
        if position.guesses_left() == Some(0) {
            return Some(Outlook::NoWin { proven: true });
        }
        if !self.known.contains_key(history) && !self.clock.is_up() {
            let question = Question { position, goal: Goal::Survival, first: None, rank: 0 };
            let best = self.solver.search(question, &self.clock).ok()?.best(question);
            let outlook = match best.stats().lost_weight() {
                0 => Outlook::Win { guess: best.guess().into() },
                _ => Outlook::NoWin { proven: best.is_proven() },
            };
            self.known.insert(history.into(), outlook);
        }
        self.known.get(history).cloned()
    }
}

/// The figures of all games.
#[derive(Debug, Serialize)]
pub struct Summary {
    /// The games played.
    pub games: usize,
    /// The games won.
    pub wins: usize,
    /// Their share.
    pub win_rate: f64,
    /// Wilson's 95% interval for it, as if the games were drawn independently.
    pub win_rate_interval: (f64, f64),
    /// The guesses in a game that was won.
    pub average: Option<f64>,
    /// The same for the best play, over all secrets of each list. A list counts once for each of its games.
    pub optimum: Option<f64>,
    /// Whether no play does better on any of the lists.
    pub optimum_proven: bool,
}

impl Summary {
    /// Sums up the cases.
    pub fn of(reports: &[Report]) -> Self {
        let all = || reports.iter().flat_map(|report| &report.games).map(|(game, _)| game);
        let (games, wins) = (all().count(), all().filter(|game| game.is_won()).count());
        let guesses: usize = all().filter(|game| game.is_won()).map(|game| game.history().len()).sum();
        let best =
            |report: &Report| Some(report.optimum.as_ref()?.strategy().stats().average() * report.games.len() as f64);
        Self {
            games,
            wins,
            win_rate: wins as f64 / games.max(1) as f64,
            win_rate_interval: wilson(wins as f64, games as f64),
            average: (wins > 0).then(|| guesses as f64 / wins as f64),
            optimum: reports.iter().map(best).sum::<Option<f64>>().map(|sum| sum / games.max(1) as f64),
            optimum_proven: reports.iter().all(|report| report.optimum.as_ref().is_some_and(Solution::is_proven)),
        }
    }
}

fn wilson(wins: f64, games: f64) -> (f64, f64) {
    const Z: f64 = 1.959_964;
    let centre = (wins + Z * Z / 2.0) / (games + Z * Z);
    let margin = Z * (wins * (games - wins) / games.max(1.0) + Z * Z / 4.0).sqrt() / (games + Z * Z);
    (if wins == 0.0 { 0.0 } else { centre - margin }, if wins == games { 1.0 } else { centre + margin })
}

/// The answer of `judge`.
pub fn json(reports: &[Report]) -> Value {
    let cases: Value = reports.iter().map(Report::json).collect();
    json!({ "won": reports.iter().all(Report::is_won), "cases": cases, "summary": Summary::of(reports) })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_interval_is_wilsons() {
        let (low, high) = super::wilson(95.0, 100.0);
        assert!((low - 0.8882).abs() < 1e-4 && (high - 0.9785).abs() < 1e-4, "{low} {high}");
    }
}
