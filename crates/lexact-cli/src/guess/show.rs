//! Text for people. It may hold colours, so it is printed through `anstream`, which drops them for
//! a pipe and under `NO_COLOR`.

use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use lexact::guess::{Choice, Clue, Colour, Game, Mode, Objective, Puzzle, json};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

pub const BOLD: Style = Style::new().bold();
const WIDTH: usize = 78;

pub fn print(text: &str) -> io::Result<()> {
    anstream::stdout().write_all(text.as_bytes())
}

/// `12,972`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 word`, `2 words`, `2 guesses`.
pub fn count(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(number as u64))
}

/// A chance as a percentage. Nothing short of certainty is rounded up to 100%.
pub fn percent(chance: f64) -> String {
    if chance >= 1.0 { "100%".into() } else { format!("{:.1}%", (100.0 * chance).min(99.9)) }
}

pub fn yes_or_no(yes: bool) -> String {
    if yes { "yes" } else { "no" }.into()
}

/// The list and the rules that an answer is for.
pub fn puzzle(puzzle: &Puzzle) -> String {
    let (secrets, guesses) = (puzzle.secrets().len(), puzzle.guesses().len());
    let mut text = format!("{} ({}", puzzle.list_name(), count(secrets, "secret"));
    if guesses > secrets {
        text += &format!(", {}", count(guesses, "guess"));
    }
    if puzzle.mode() != Mode::Free {
        text += &format!(", {} mode", puzzle.mode().name());
    }
    if puzzle.is_commutative() {
        text += ", commutative answers";
    }
    text += &puzzle.max_guesses().map_or(String::new(), |cap| format!(", cap {cap}"));
    text + if puzzle.is_weighted() { ", weighted)" } else { ")" }
}

/// What to add to a claim of proof, since it holds for the puzzle's odds alone.
pub fn for_odds(puzzle: &Puzzle) -> &'static str {
    match puzzle.game() {
        _ if !puzzle.is_weighted() || puzzle.objective() == Objective::Worst => "",
        Game::Daily => " for this prior",
        _ => " for these weights",
    }
}

/// A clue, with its feedback spelt out.
pub fn clue(clue: &Clue) -> String {
    format!("{} {}", tiles(clue).as_deref().unwrap_or(clue.guess()), clue.feedback())
}

/// A clue as tiles, if the game and the terminal have colours. They are Wordle's high-contrast ones, which
/// do not rely on telling red from green.
pub fn tiles(clue: &Clue) -> Option<String> {
    let has_colours = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let tile = |(letter, colour): (&str, Colour)| {
        let (ink, ground) = match colour {
            Colour::Green => (16, 208),
            Colour::Yellow => (16, 117),
            _ => (231, 240),
        };
        let style = Ansi256Color(ink).on(Ansi256Color(ground)).bold();
        format!("{style} {letter} {style:#}")
    };
    let tiles: String = clue.tiles().filter(|_| has_colours).map(tile).collect();
    (!tiles.is_empty()).then_some(tiles)
}

/// Words in wrapped lines, up to `most` of them.
pub fn words<'a>(words: impl Iterator<Item = &'a str>, most: usize) -> String {
    let words: Vec<_> = words.collect();
    let per_line = WIDTH / words.first().map_or(1, |word| word.width() + 1);
    let lines = words[..words.len().min(most)].chunks(per_line.max(1));
    let text: String = lines.map(|line| format!("  {}\n", line.join(" "))).collect();
    if words.len() > most { format!("{text}  and {} more\n", grouped((words.len() - most) as u64)) } else { text }
}

/// The columns that a text takes on a terminal.
pub fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(UnicodeWidthStr::width).sum()
}

/// Columns under a heading: the first to the left, the others to the right.
pub fn table(heading: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<String>> = [heading.iter().map(|&cell| cell.into()).collect()].into_iter().chain(rows).collect();
    let widths: Vec<_> =
        (0..heading.len()).map(|at| rows.iter().map(|row| width(&row[at])).max().unwrap_or(0)).collect();
    let cell = |(at, cell): (usize, &String)| {
        let padding = " ".repeat(widths[at] - width(cell));
        if at == 0 { format!("  {cell}{padding}") } else { format!("  {padding}{cell}") }
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<String>() + "\n").collect()
}

/// Guesses with what each costs.
pub fn ranking(choices: &[Choice]) -> String {
    let row = |choice: &Choice| {
        let stats = choice.stats();
        let (total, average) = (stats.total().to_string(), format!("{:.4}", stats.weighted_average()));
        vec![
            choice.guess().into(),
            total,
            average,
            stats.worst().to_string(),
            percent(stats.chance()),
            yes_or_no(choice.is_proven()),
        ]
    };
    table(&["guess", "total", "average", "worst", "win", "proven"], choices.iter().map(row))
}

/// A line of JSON: these fields, then our version and the puzzle.
pub fn answer_json(puzzle: &Puzzle, objects: impl IntoIterator<Item = Value>) -> String {
    let (version, read) = (env!("CARGO_PKG_VERSION"), json::tallies(puzzle));
    let about = json!({ "read": read, "version": version, "list": puzzle.list_name(), "puzzle": puzzle });
    let mut answer = json::joined(objects.into_iter().chain([about]));
    if !puzzle.is_weighted() {
        drop_weighted_average(&mut answer);
    }
    format!("{answer}\n")
}

/// The command prints `weighted_average` with `--weighted` only, in an answer and in its ranking.
fn drop_weighted_average(answer: &mut Value) {
    let Some(fields) = answer.as_object_mut() else { return };
    fields.retain(|key, _| key != "weighted_average");
    fields.get_mut("ranking").and_then(Value::as_array_mut).into_iter().flatten().for_each(drop_weighted_average);
}
