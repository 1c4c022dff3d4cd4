//! Games that come as a table. `exact.rs` holds small ones to brute force.

use lexact::guess::{Boards, Case, FeedbackTable, Format, Game, Mode, Objective, Position, Puzzle, Solver, Strategy};
use lexact::words::{ListReader, WordList};
use lexact::{Error, ErrorKind};
use serde_json::json;

use crate::after;

fn higher_or_lower(numbers: &[u32], others: &[u32]) -> FeedbackTable {
    let score = |guess: &u32, secret: &u32| ["<", "=", ">"][(secret.cmp(guess) as i8 + 1) as usize];
    FeedbackTable::from_fn("numbers", numbers, others, score).unwrap()
}

fn puzzle(table: FeedbackTable) -> Puzzle {
    Puzzle::custom(table).build().unwrap()
}

fn fault<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input, "{error}");
    error.to_string()
}

/// Too large for brute force, and with more secrets or more kinds of feedback than a byte counts.
#[test]
fn our_own_games_cost_the_same_as_tables() {
    for (game, count, length, letters) in
        [(Game::Wordle, 300, 5, 12), (Game::Wordle, 280, 7, 6), (Game::Mastermind, 60, 4, 5), (Game::Match, 30, 4, 5)]
    {
        let case = Case::random(count + 20, length, letters, 10, 7).unwrap();
        let words: Vec<_> = case.words().collect();
        let (secrets, others) = words.split_at(count);
        let list = |words| WordList::new("list", words).unwrap();
        let ours = Puzzle::builder(game).secrets(list(secrets)).guesses(list(others)).max_guesses(0).build().unwrap();
        let score = |guess: &&str, secret: &&str| ours.score(guess, secret).unwrap().feedback().to_string();
        let table = puzzle(FeedbackTable::from_fn("table", secrets, others, score).unwrap());
        assert_eq!(json!(table)["table"]["feedbacks"].as_u64().unwrap() > 256, length == 7);

        let [expected, solution] = [&ours, &table].map(|puzzle| Solver::new().solve(puzzle).unwrap());
        assert!(solution.is_proven());
        assert_eq!(solution.lower_bound(), expected.lower_bound(), "{game}");
        let checked = Strategy::check(&ours, solution.strategy().render(Format::Paths).unwrap()).unwrap();
        assert_eq!(checked.stats().total(), expected.lower_bound());
    }
}

#[test]
fn a_guess_may_tell_apart_any_number_of_secrets() {
    for count in [1, 2, 242, 243, 244, 245, 254, 255, 256, 257, 258, 600] {
        let numbers: Vec<i64> = (0..count).collect();
        // Only the last number, at one end, is at a different distance from each.
        let table = FeedbackTable::from_fn("distance", &numbers, &[], |guess, secret| match guess {
            0 if count > 2 => i64::from(*secret != 0),
            _ => (guess - secret).abs(),
        });
        let solution = Solver::new().solve(&puzzle(table.unwrap())).unwrap();
        assert_eq!((solution.strategy().stats().total(), solution.is_proven()), (2 * count as u64 - 1, true));
    }
}

/// With 245 feedbacks a code takes two bytes, and the search renames each to the number of a row, up to 253.
#[test]
fn there_may_be_a_few_more_secrets_than_feedbacks() {
    let numbers: Vec<i64> = (0..254).collect();
    let table = FeedbackTable::from_fn("offset", &numbers, &[], |guess, secret| (secret - guess).clamp(-122, 122));
    let solution = Solver::new().rank(2).solve(&puzzle(table.unwrap())).unwrap();
    // The opener finds one secret and makes 244 parts, in each of which one guess tells all apart.
    assert_eq!(solution.strategy().stats().histogram(), [1, 244, 9]);
}

#[test]
fn a_puzzle_is_known_by_its_table_in_any_order() {
    let identity = |table| json!(puzzle(table));
    let plain = identity(higher_or_lower(&[1, 2, 10], &[0, 5]));
    assert_eq!(plain, identity(higher_or_lower(&[10, 1, 2], &[5, 2, 0])));
    let flipped = FeedbackTable::from_fn("numbers", &[1, 2, 10], &[0, 5], |guess: &u32, secret| {
        ["<", "=", ">"][(guess.cmp(secret) as i8 + 1) as usize]
    });
    assert_ne!(plain["table"], identity(flipped.clone().unwrap())["table"]);
    assert_eq!(plain["guesses"], identity(flipped.clone().unwrap())["guesses"]);

    let ours = puzzle(higher_or_lower(&[1, 2, 10], &[0, 5]));
    assert_eq!(ours.guesses().collect::<Vec<_>>(), ["1", "2", "10", "0", "5"]);
    let file = Solver::new().solve(&ours).unwrap().strategy().render(Format::Json).unwrap();
    let error = Strategy::check(&puzzle(flipped.unwrap()), &file).unwrap_err();
    assert_eq!(
        (error.kind(), &*error.to_string()),
        (ErrorKind::Impossible, "the file is for another table of feedback")
    );
    assert_eq!(json!(Puzzle::from_snapshot(&ours.snapshot()).unwrap()), plain);
}

#[test]
fn clues_are_read_by_the_table() {
    let puzzle = puzzle(higher_or_lower(&[1, 2, 3, 4, 10], &[7]));
    let left = |clues| after(&puzzle, clues).map(|position| position.candidates().collect::<Vec<_>>().join(" "));
    assert_eq!(left("2=> 7=<").unwrap(), "3 4");
    assert_eq!(after(&puzzle, "3==").unwrap().solution(), Some("3"));
    assert!(left("4=> 10=<").unwrap_err().to_string().contains("most likely to be mistyped"));
    assert_eq!(left("7==").unwrap_err().kind(), ErrorKind::Impossible);
    assert_eq!(fault(puzzle.clue("2=up")), "clue '2=up': the feedback must be one of '<', '>', '='");
    assert_eq!(fault(puzzle.clue("8=<")), "clue '8=<': '8' is not in numbers");
    assert_eq!(fault(puzzle.score("1", "7")), "'7' is a guess of numbers, but no secret");

    let other = Puzzle::builder(Game::Mastermind).pegs(3).build().unwrap();
    assert!(fault(Position::new(&puzzle).after([other.clue("111=1,0").unwrap()])).contains("another puzzle"));
    let last = ["1", "2", "3", "4"].iter().try_fold(Position::new(&puzzle), |position, word| position.without(word));
    assert_eq!(last.unwrap().without("10").unwrap_err().kind(), ErrorKind::Impossible);

    let boards = Boards::new(&puzzle, 2).unwrap().after("2=</>").unwrap();
    assert!(Solver::new().advise_boards(&boards).unwrap().is_proven());
}

#[test]
fn a_table_may_stand_in_a_code_block_and_mix_the_forms_of_an_accent() {
    let read = |text: &str| json!(puzzle(FeedbackTable::read("t", text.as_bytes(), &ListReader::new()).unwrap()));
    assert_eq!(read("```csv\n,é,b\ne\u{301},hit,ré\nb,re\u{301},hit\n```"), read(",é,b\né,hit,ré\nb,ré,hit"));
}

#[test]
fn any_text_stays_text() {
    let words = ["<b>&\"", "a=b", "A=b", "x, y", "e\u{301}"];
    let score =
        |guess: &&str, secret: &&str| if guess == secret { "=".into() } else { format!(" <i>{}", secret.len()) };
    let puzzle = puzzle(FeedbackTable::from_fn("<odd>", &words, &[], score).unwrap());
    assert_eq!(puzzle.clue("A=b==").unwrap(), puzzle.score("A=b", "A=b").unwrap());
    assert_eq!(puzzle.clue("é= <i>4").unwrap().feedback().to_string(), " <i>4");

    let solution = Solver::new().solve(&puzzle).unwrap();
    let strategy = solution.strategy();
    assert_eq!(Strategy::check(&puzzle, strategy.render(Format::Json).unwrap()).unwrap().stats(), strategy.stats());
    assert_eq!(fault(strategy.render(Format::Paths)), "the paths format cannot hold the word 'x, y'; try json");
    for format in [Format::Html, Format::Svg] {
        let text = strategy.render(format).unwrap();
        assert!(
            text.contains("&lt;i&gt;4")
                && !text.contains("<i>4")
                && !text.contains("<b>&\"")
                && !text.contains("<odd>")
        );
    }
}

#[test]
fn a_bad_table_says_what_is_wrong() {
    let table = |guesses: &[&str], secrets: &[&str], cells: &[u16]| {
        FeedbackTable::new("t", guesses, secrets, &["hit", "no", "near"], cells)
    };
    let ab = ["a", "b"];
    for (result, message) in [
        (table(&ab, &[], &[]), "there are no secrets"),
        (table(&ab, &ab, &[0, 1, 1]), "there are 3 cells, but 2 guesses by 2 secrets need 4"),
        (table(&ab, &ab, &[0, 3, 1, 0]), "a cell is 3, but there are only 3 feedbacks"),
        (table(&["a", "c"], &ab, &[0, 1, 1, 1]), "the secret 'b' is not among the guesses"),
        (table(&["a", "a"], &["a"], &[0, 0]), "the guess 'a' is there twice"),
        (table(&["a\nb"], &["a\nb"], &[0]), "has a line end"),
        (table(&[" a"], &[" a"], &[0]), "has space around it"),
        (table(&ab, &ab, &[0, 1, 1, 2]), "against itself 'a' gets 'hit' and 'b' gets 'near'"),
        (
            table(&ab, &ab, &[0, 1, 0, 0]),
            "the guess 'b' gets 'hit' from the secret 'a', which cannot be told from a hit",
        ),
        (table(&ab, &["a"], &[0, 0]), "cannot be told from a hit"),
    ] {
        let error = fault(result);
        assert!(error.starts_with("t: ") && error.contains(message), "{error}");
    }
    let numbers: Vec<u32> = (0..250).collect();
    let distinct = |guess: &u32, secret: &u32| if guess == secret { 0 } else { 1 + guess * 250 + secret };
    assert!(
        fault(FeedbackTable::from_fn("t", &numbers, &[], distinct)).contains("more than 59049 different feedbacks")
    );

    let good = || table(&ab, &["a"], &[0, 1]).unwrap();
    assert_eq!(fault(good().weights([("a", f64::NAN)])), "t: 'a' has the weight NaN, not a number of zero or more");
    assert_eq!(fault(good().weights([("b", 1.0)])), "t: 'b' has a weight, but is no secret");
    assert_eq!(fault(good().weights::<&str>([])), "t: 'a' has no weight");
    assert!(fault(Puzzle::custom(good()).mode(Mode::Consistent).build()).contains("needs every guess to be a secret"));
    assert!(fault(Puzzle::custom(good()).mode(Mode::Hard).build()).contains("for games with colours"));
    assert!(fault(Puzzle::custom(good()).length(1).build()).contains("from its table alone"));
    assert!(fault(Puzzle::builder(Game::Custom).objective(Objective::Worst).build()).contains("needs its table"));
}
