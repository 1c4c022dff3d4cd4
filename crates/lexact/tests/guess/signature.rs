//! The search's signature: the one-thread node counts of a fixed suite that covers every search.
//!
//! Moving or renaming code leaves it unchanged. A commit that changes it must say why.
//! `LEXACT_BLESS=1 cargo test -p lexact --test guess signature` writes it anew.

use lexact::Limits;
use lexact::guess::{Boards, Case, Checkpoint, FeedbackTable, Game, Method, Mode, Objective};
use lexact::guess::{Puzzle, PuzzleBuilder, Solution, Solver};
use lexact::words::{ListReader, WordList};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/guess/signature.txt");

fn solver() -> Solver {
    Solver::new().limits(Limits::new().threads(1))
}

/// Every `step`-th built-in secret of this length.
fn english(length: u32, step: usize) -> Vec<String> {
    let puzzle = Puzzle::builder(Game::Wordle).length(length).build().unwrap();
    puzzle.secrets().step_by(step).map(String::from).collect()
}

fn plain(game: Game, words: &[String]) -> PuzzleBuilder {
    Puzzle::builder(game).secrets(WordList::new("words", words).unwrap())
}

/// The words with weights that follow Zipf's law, in a scrambled order.
fn weighted(game: Game, words: &[String]) -> PuzzleBuilder {
    let row = |(at, word)| format!("{word},{}\n", 10_000 / (at * 37 % words.len() + 10));
    let rows: String = words.iter().enumerate().map(row).collect();
    Puzzle::builder(game).secrets(ListReader::new().weighted(true).read("words", rows.as_bytes()).unwrap())
}

fn remainders() -> PuzzleBuilder {
    let numbers: Vec<u32> = (2..60).collect();
    let score = |guess: &u32, secret: &u32| if guess == secret { 9 } else { guess * secret % 11 % 4 };
    Puzzle::custom(FeedbackTable::from_fn("remainders", &numbers, &[], score).unwrap())
}

fn line(name: &str, solution: &Solution) -> String {
    let stats = solution.strategy().stats();
    let (found, total, worst) = (stats.found(), stats.total(), stats.worst());
    format!("{name}: {} nodes (found {found}, total {total}, worst {worst})\n", solution.nodes())
}

fn signature() -> String {
    let (five, case) = (english(5, 6), Case::random(60, 6, 26, 8, 1).unwrap());
    let matches: Vec<String> = case.words().map(String::from).collect();
    let mastermind = || Puzzle::builder(Game::Mastermind).colors(5);
    let suite = [
        ("wordle", plain(Game::Wordle, &five), solver()),
        ("wordle, ranked", plain(Game::Wordle, &five), solver().rank(5)),
        ("wordle, fixed opener", Puzzle::builder(Game::Wordle), solver().first("crane")),
        ("wordle, hard", plain(Game::Wordle, &five).mode(Mode::Hard), solver()),
        ("wordle, worst", plain(Game::Wordle, &five).objective(Objective::Worst), solver()),
        ("wordle, losses", plain(Game::Wordle, &five).max_guesses(3).objective(Objective::Losses), solver()),
        ("wordle, binding cap", Puzzle::builder(Game::Wordle).max_guesses(5), solver().first("audio")),
        ("wordle, wide feedback", plain(Game::Wordle, &english(6, 6)), solver()),
        ("wordle, weighted", weighted(Game::Wordle, &five), solver()),
        ("wordle, weighted and hard", weighted(Game::Wordle, &five).mode(Mode::Hard), solver()),
        ("wordle, one-step rule", plain(Game::Wordle, &five), solver().method(Method::Entropy)),
        ("mastermind", mastermind(), solver()),
        ("bulls, consistent", Puzzle::builder(Game::Bulls).colors(7).mode(Mode::Consistent), solver()),
        ("jotto", plain(Game::Jotto, &english(5, 40)).max_guesses(0), solver()),
        ("table", remainders(), solver()),
        ("match", plain(Game::Match, &matches), solver()),
        ("match, worst", plain(Game::Match, &matches).objective(Objective::Worst), solver()),
    ];
    let solve = |(name, puzzle, solver): (&str, PuzzleBuilder, Solver)| {
        line(name, &solver.solve(&puzzle.build().unwrap()).unwrap())
    };
    let mut text: String = suite.into_iter().map(solve).collect();
    text += &line("match, judged", &case.solve(&solver()).unwrap());

    // Pieces are cut by the clock, so only the run that resumes a finished proof has a fixed count.
    let (folder, puzzle) = (tempfile::tempdir().unwrap(), mastermind().build().unwrap());
    let saving = solver().checkpoint(Checkpoint::new(folder.path().join("checkpoint")));
    saving.solve(&puzzle).unwrap();
    text += &line("mastermind, resumed", &saving.solve(&puzzle).unwrap());

    // The search on several boards reports no nodes, so its answer stands in for them.
    let boards = Boards::new(&plain(Game::Wordle, &five).build().unwrap(), 2).unwrap();
    let advice = solver().advise_boards(&boards.after("crane=....y/..y..").unwrap()).unwrap();
    text + &format!("two boards: {} ({:.4})\n", advice.best().guess(), advice.best().expected())
}

#[test]
fn the_signature_is_unchanged() {
    let signature = signature();
    if std::env::var_os("LEXACT_BLESS").is_some() {
        std::fs::write(FILE, &signature).unwrap();
    }
    let pinned = std::fs::read_to_string(FILE).unwrap().replace('\r', "");
    assert!(signature == pinned, "the signature is now:\n{signature}\nbut it was:\n{pinned}");
}
