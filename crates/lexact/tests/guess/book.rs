//! The opening book.

use std::fs;
use std::time::Duration;

use lexact::Limits;
use lexact::guess::{Book, Case, Game, Mode, Position, Puzzle, Solver};
use lexact::words::WordList;

fn hurried(book: Book) -> Solver {
    Solver::new().limits(Limits::new().threads(1).time(Duration::from_millis(400))).book(book)
}

#[test]
fn the_built_in_book_opens_the_games_own_lists() {
    let games = [Game::Wordle, Game::Bulls, Game::Jotto, Game::Nerdle].map(Puzzle::builder);
    for builder in games.into_iter().chain([Puzzle::builder(Game::Wordle).mode(Mode::Hard)]) {
        let puzzle = builder.build().unwrap();
        let advice = hurried(Book::built_in()).rank(5).advise(&Position::new(&puzzle)).unwrap();
        assert!(advice.is_from_book(), "{}: run scripts/book.sh", puzzle.game());
    }
}

#[test]
fn a_list_is_slow_once_and_a_damaged_entry_is_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let solver = hurried(Book::in_folder(folder.path()));
    // Far too hard to prove, so that the search uses all its time and is worth keeping.
    let words: Vec<String> = Case::random(400, 6, 12, 10, 1).unwrap().words().map(Into::into).collect();
    let advise = |name, words: &[String], cap| {
        let puzzle = Puzzle::builder(Game::Match).secrets(WordList::new(name, words).unwrap()).max_guesses(cap);
        solver.advise(&Position::new(&puzzle.build().unwrap())).unwrap()
    };
    let first = advise("mine", &words, 0);
    let again = advise("renamed and reversed", &words.iter().rev().cloned().collect::<Vec<_>>(), 0);
    assert!(!first.is_from_book() && again.is_from_book() && !again.is_proven());
    assert_eq!(first.best(), again.best());

    let entry = fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path();
    let copied = hurried(Book::from_entries(fs::read_to_string(&entry).unwrap()));
    let puzzle = Puzzle::builder(Game::Match).secrets(WordList::new("mine", &words).unwrap()).build().unwrap();
    assert!(copied.advise(&Position::new(&puzzle)).unwrap().is_from_book());
    assert!(!advise("shorter", &words[1..], 0).is_from_book());
    assert!(!advise("capped", &words, 30).is_from_book());
    fs::write(&entry, fs::read_to_string(&entry).unwrap().replace("\"proven\":false", "\"proven\":true")).unwrap();
    let after_damage = advise("mine", &words, 0);
    assert!(!after_damage.is_from_book() && !after_damage.is_proven());
}
