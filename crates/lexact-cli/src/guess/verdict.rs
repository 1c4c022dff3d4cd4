//! The judge's reports, as text.

use lexact::guess::Master;
use lexact::guess::report::{Blunder, Report, Summary};

use super::show::{self, count, grouped, percent};

const BLUNDERS_SHOWN: usize = 3;

/// One case. The last line is LeetCode's verdict.
pub fn case(report: &Report, all_secrets: bool, repeat: u32) -> String {
    let case = report.case;
    let budget = count(case.budget() as usize, "guess");
    let mut text = format!("{}: {}, {budget} allowed\n", case.name(), count(case.words().len(), "word"));
    let games = || report.games.iter().map(|(game, _)| game);
    if all_secrets || repeat > 1 {
        let (won, lost): (Vec<_>, Vec<_>) = games().partition(|game| game.is_won());
        text += &match repeat {
            1 => format!("  found {} of {}", won.len(), count(case.words().len(), "secret")),
            _ => format!("  won {} of {}", grouped(won.len() as u64), count(report.games.len(), "game")),
        };
        let guesses = || won.iter().map(|game| game.history().len());
        if let Some(worst) = guesses().max() {
            let average = guesses().sum::<usize>() as f64 / won.len() as f64;
            text += &format!(", in {average:.2} guesses on average and {worst} at most");
        }
        text += "\n";
        if !lost.is_empty() {
            let secrets: std::collections::HashSet<_> = lost.iter().map(|game| game.secret()).collect();
            text += &format!("  lost:\n{}", show::words(case.words().filter(|word| secrets.contains(word)), 30));
        }
    } else {
        let history = games().flat_map(Master::history).zip(1..);
        let line =
            |((guess, score), turn): ((&str, i32), u32)| format!("  {turn:>2}. {} scores {score}\n", plain(guess));
        text.extend(history.map(line));
    }

    let mut blunders: Vec<String> = Vec::new();
    for line in report.games.iter().filter_map(|(_, blunder)| blunder.as_ref()).map(blunder) {
        if blunders.len() < BLUNDERS_SHOWN && !blunders.contains(&line) {
            blunders.push(line);
        }
    }
    if !report.is_won() && report.is_winnable() == Some(false) {
        text += "  no strategy is sure to win this list\n";
    }
    format!("{text}{}{}\n", blunders.concat(), report.verdict())
}

/// A solution may guess any text.
fn plain(guess: &str) -> String {
    guess.replace(char::is_control, "?")
}

fn blunder(Blunder { turn, guess, instead, proven }: &Blunder) -> String {
    let was = if *proven { "was left" } else { "was found" };
    format!("  after guess {turn}, {}, no sure win {was}; {instead} would have kept one\n", plain(guess))
}

/// One line on all games.
pub fn summary(reports: &[Report]) -> String {
    let Summary { games, wins, win_rate, win_rate_interval: (low, high), average, optimum, optimum_proven } =
        Summary::of(reports);
    let mut text = format!("won {} of {}", grouped(wins as u64), count(games, "game"));
    if games > 1 {
        text += &format!(": {} (95% interval {} to {})", percent(win_rate), percent(low), percent(high));
    }
    text.extend(average.map(|average| format!(", in {average:.2} guesses on average")));
    let best = if optimum_proven { "the optimum" } else { "the best play found" };
    text.extend(optimum.map(|optimum| format!("; {best} averages {optimum:.2} over all secrets")));
    text
}
