//! The daily Wordle, and what fits a player's day: past answers, share texts, dead ends and reviews.

use lexact::ErrorKind;
use lexact::guess::{Boards, Game, Position, Puzzle, Solver, Turn, share_text};
use lexact::words::WordList;

use crate::{after, list, with_secrets};

const FIVE: &str = "brain bread chair lemon plant";

fn chance(puzzle: &Puzzle, word: &str) -> f64 {
    Position::new(puzzle).likeliest().into_iter().find(|&(own, _)| own == word).unwrap().1
}

fn spelt(clues: &[lexact::guess::Clue]) -> String {
    clues.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_word_may_be_the_secret_and_the_editors_kind_are_likelier() {
    let daily = Puzzle::builder(Game::Daily).build().unwrap();
    assert!(daily.secrets().len() > 11_000 && daily.is_weighted());
    let chances = ["house", "etude", "loris", "birds"].map(|word| chance(&daily, word));
    assert!(chances.is_sorted_by(|a, b| a > b), "{chances:?}");
    assert!(chance(&daily, "baked") < chance(&daily, "bacon") / 10.0);
    // SCOWL has these, and the game refuses them.
    assert!(["aftie", "terma", "notre"].iter().all(|word| !daily.contains(word)));
    assert!(Puzzle::builder(Game::Daily).length(6).build().unwrap_err().to_string().contains("try wordle"));
}

#[test]
fn past_answers_are_unlikely_and_together_come_one_day_in_nine() {
    let daily = Puzzle::builder(Game::Daily).build().unwrap();
    let start = Position::new(&daily);
    let answers: Vec<_> = start.likeliest().into_iter().take(1800).map(|(word, _)| word).collect();
    let with =
        |words: &[&str]| Puzzle::builder(Game::Daily).past(WordList::new("past", words).unwrap()).build().unwrap();

    let all = with(&answers);
    assert!(all.secrets().eq(daily.secrets()));
    assert_eq!(all.list_name(), "the daily dictionary with 1800 past answers");
    let start = Position::new(&all);
    let repeats: f64 = start.likeliest().iter().filter(|(word, _)| answers.contains(word)).map(|pair| pair.1).sum();
    assert!((repeats - 1.0 / 9.0).abs() < 0.003, "{repeats}");

    // A short list does not get that whole share.
    assert!(chance(&with(&["house", "zzzzz"]), "house") < chance(&daily, "house") / 5.0);
}

#[test]
fn past_answers_discount_a_list_of_ones_own() {
    let puzzle = with_secrets(Game::Wordle, "cat cot cut").past(list("cat dog")).build().unwrap();
    assert_eq!(Position::new(&puzzle).likeliest(), [("cot", 20.0 / 41.0), ("cut", 20.0 / 41.0), ("cat", 1.0 / 41.0)]);
    assert!(with_secrets(Game::Wordle, "cat cot").past(list("crane")).build().is_err());
}

#[test]
fn a_secret_that_no_list_has_gets_its_pattern() {
    let daily = Puzzle::builder(Game::Daily).build().unwrap();
    let error = after(&daily, "cider=g..gg nymph=.g...").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Impossible);
    let text = error.to_string();
    assert!(text.starts_with("no known word fits the clues") && text.contains("pattern       c y _ e r"), "{text}");
    // Here the clues leave one string, so no letter is left to choose.
    let text = after(&daily, "caber=g.ggg tiger=...gg husky=....y").unwrap_err().to_string();
    assert!(text.contains("pattern       c y b e r") && !text.contains("letters left"), "{text}");

    let wordle = Puzzle::builder(Game::Wordle).build().unwrap();
    let text = after(&wordle, "cider=g..gg yummy=y.... blast=y....").unwrap_err().to_string();
    assert!(text.contains("it also has   b, in place 2 or 3") && text.ends_with("use the game daily."), "{text}");
    assert!(text.contains("letters left  b y\n") && text.contains("is the most likely to be mistyped"), "{text}");
    // No word at all has a green c and no c.
    let text = after(&wordle, "crane=g.... cloud=.....").unwrap_err().to_string();
    assert!(text.starts_with("no word of") && !text.contains("pattern"), "{text}");
}

#[test]
fn other_guesses_that_fit_are_named() {
    let puzzle = with_secrets(Game::Wordle, "cat dog").guesses(list("cot cut pig")).build().unwrap();
    assert_eq!(after(&puzzle, "cut=g.g").unwrap().other_fits(), ["cot"]);
}

#[test]
fn a_review_counts_the_secret_among_the_possible_words() {
    let puzzle = with_secrets(Game::Wordle, "basic crane moist lemon").guesses(list("aspic")).build().unwrap();
    for secret in ["aspic", "ASPIC", "lasic"] {
        let turns = Solver::new().review(&puzzle, secret, &["crane", "moist", secret]).unwrap();
        let last = &turns[2];
        assert_eq!((turns[0].before(), last.before(), last.lost(), last.par(), last.luck()), (5, 2, 0.0, 1.5, 0.5));
        assert!(last.is_proven());
        let end = Position::new(&puzzle).after(turns.iter().map(|turn| turn.clue().clone())).unwrap();
        let again = Solver::new().review_position(&end).unwrap();
        assert!(again.iter().map(Turn::lost).eq(turns.iter().map(Turn::lost)));
    }
    assert!(Solver::new().review(&puzzle, "zzzzz", &["crane"]).unwrap_err().to_string().contains("a letter that no"));
    assert!(Solver::new().review(&with_secrets(Game::Match, "cat dog").build().unwrap(), "cog", &["cat"]).is_err());
}

#[test]
fn a_share_text_is_read_with_its_words_wherever_they_stand() {
    let puzzle = with_secrets(Game::Wordle, FIVE).build().unwrap();
    let slack = ":large_green_square::large_green_square::large_yellow_square::black_large_square::white_large_square:";
    assert_eq!(puzzle.clue(&format!("brain={slack}")).unwrap().to_string(), "brain=ggy..");
    for text in [
        "Wordle 1,234 2/6*\n\n🟩🟩🟨⬛⬛\n🟩🟩🟩🟩🟩\nbrain bread",
        "BRAIN, Bread\r\nWordle 1.234 2/6\r\n\r\n🟧🟧🟦⬜\u{fe0f}⬜\u{fe0f}\r\n🟧🟧🟧🟧🟧\r\nhttps://example.org/games/wordle",
        "> 🟩🟩🟨⬛⬛ ||brain|| 12\n> 🟩🟩🟩🟩🟩 ||bread||",
        "brain\nbread\nWordle 1,234 2/6 🟩🟩🟨⬛⬛ 🟩🟩🟩🟩🟩",
        &format!("Wordle 900 2/6\n{slack}\n{}\nbrain bread", ":green_square:".repeat(5)),
    ] {
        assert_eq!(spelt(&puzzle.shared_clues(text).unwrap()), "brain=ggy.. bread=ggggg", "{text}");
    }
    for (text, fault) in [
        ("🟩🟩🟨⬛⬛\n🟩🟩🟩🟩🟩\nbrain", "each of its 2 rows, but there are 1: brain"),
        ("🟩🟩🟨⬛\nbrain", "a row has 4 squares"),
        ("brain", "no coloured squares"),
    ] {
        assert!(puzzle.shared_clues(text).unwrap_err().to_string().contains(fault), "{text}");
    }
}

#[test]
fn a_reviews_share_text_has_no_word_and_reads_back() {
    let puzzle = with_secrets(Game::Wordle, FIVE).build().unwrap();
    let turns = Solver::new().review(&puzzle, "bread", &["brain", "bread"]).unwrap();
    let text = share_text(&puzzle, &turns).unwrap();
    assert_eq!(text, "lexact wordle 2/6, par 1.80 (lost, luck)\n🟩🟩🟨⬛⬛ 0.00 -0.20\n🟩🟩🟩🟩🟩 0.00 +0.00\n");
    assert_eq!(spelt(&puzzle.shared_clues(&(text + "brain bread")).unwrap()), "brain=ggy.. bread=ggggg");
}

#[test]
fn quordles_share_text_has_its_boards_in_blocks() {
    let puzzle = with_secrets(Game::Wordle, FIVE).build().unwrap();
    let left =
        |game: Boards| -> Vec<String> { game.boards().iter().map(|board| board.candidates().collect()).collect() };
    assert_eq!(
        left(Boards::new(&puzzle, 2).unwrap().after("brain=🟩🟩🟨⬜⬜ ⬜🟨🟩🟩⬜").unwrap()),
        ["bread", "chair"]
    );
    let text = "🙂 Daily Quordle 1234\n1️⃣2️⃣\n🟥🟥\nm-w.com/games/quordle/\n🟩🟩🟩🟩🟩 🟩🟩🟨⬜⬜\n⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩\n\n\
        ⬜🟨🟩🟩⬜ ⬜⬜⬜⬜🟩\n⬜🟨⬜🟨⬜ ⬜⬜🟨⬜⬜\n⬜⬜⬜⬜⬜ 🟩🟩🟩🟩🟩\nbrain bread lemon";
    let game = Boards::new(&puzzle, 4).unwrap().after_share_text(text).unwrap();
    assert_eq!(game.boards().iter().map(|board| board.clues().len()).collect::<Vec<_>>(), [1, 2, 3, 3]);
    assert_eq!(left(game), ["brain", "bread", "chair", "lemon"]);
    assert!(Boards::new(&puzzle, 2).unwrap().after_share_text(text).unwrap_err().to_string().contains("4 boards"));
}
