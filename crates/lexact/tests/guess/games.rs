//! Each game's rules, clues and positions, and the pictures.

use lexact::ErrorKind;
use lexact::guess::{Case, Format, Game, Mode, Position, Puzzle, Solver, Strategy};
use lexact::words::ListReader;

use crate::{after, list, with_secrets};

fn candidates(position: &Position) -> String {
    position.candidates().collect::<Vec<_>>().join(" ")
}

#[test]
fn nerdle_has_the_equations_of_the_game() {
    let of_length = |length| Puzzle::builder(Game::Nerdle).length(length).build().unwrap();
    let (mini, classic) = (of_length(6), of_length(8));
    assert_eq!((mini.secrets().len(), classic.secrets().len()), (206, 17_723));
    for equation in ["48-32=16", "3+2*5=13", "3-4+10=9", "5/2*8=20", "15-9-6=0", "2*52=104"] {
        assert!(classic.contains(equation), "{equation}");
    }
    for equation in ["3+2*5=25", "0+5+5=10", "01+2+1=4", "-1+12=11", "10-12=-2", "2*3=12/2"] {
        assert!(!classic.contains(equation), "{equation}");
    }
    assert_eq!(mini.clue("4*7=28=..🟪g..").unwrap(), mini.clue("4*7=28 ..yg..").unwrap());
}

#[test]
fn the_built_in_list_has_every_length_from_4_to_11() {
    for length in 4..=11 {
        let puzzle = Puzzle::builder(Game::Wordle).length(length).build().unwrap();
        assert!(puzzle.secrets().len() > 1000 && puzzle.guesses().len() > 2 * puzzle.secrets().len());
        assert!(puzzle.secrets().is_sorted() && puzzle.guesses().all(|word| word.len() == length as usize));
    }
    assert!(Puzzle::builder(Game::Wordle).length(12).build().is_err());
}

#[test]
fn jotto_counts_repeats_and_tells_an_anagram_from_the_secret() {
    let puzzle = with_secrets(Game::Jotto, "geese eerie least stale").build().unwrap();
    for (secret, clue) in [("geese", "eerie=3"), ("geese", "least=2"), ("stale", "least=5"), ("least", "least=hit")] {
        assert_eq!(puzzle.score(&clue[..5], secret), puzzle.clue(clue));
    }
}

#[test]
fn colours_may_be_written_in_many_ways() {
    let puzzle = with_secrets(Game::Wordle, "abide").build().unwrap();
    for clue in [
        "CRANE=BBYBG",
        "crane=--y-g",
        "crane=00102",
        "crane=⬛⬜\u{fe0f}🟨⬛🟩",
        "crane=⬛⬛🟦⬛🟧",
        "crane = ..y.g",
        "crane ..y.g",
    ] {
        assert_eq!(puzzle.clue(clue).unwrap().to_string(), "crane=..y.g");
    }
}

#[test]
fn a_bad_clue_is_named() {
    let wordle = with_secrets(Game::Wordle, "abide").build().unwrap();
    let (matching, pegs) =
        (with_secrets(Game::Match, "abide").build().unwrap(), Puzzle::builder(Game::Mastermind).build().unwrap());
    for (puzzle, clue, cause) in [
        (&wordle, "crane", "GUESS=FEEDBACK"),
        (&wordle, "cranes=.....", "has 6 letters"),
        (&wordle, "crane=....", "has 4 colours"),
        (&wordle, "crane=..r..", "'r' is not a colour"),
        (&matching, "crane=1", "'crane' is not in list"),
        (&matching, "abide=6", "from 0 to 5"),
        (&pegs, "1127=1,0", "unknown colour"),
        (&pegs, "1122=3,2", "at most 4"),
    ] {
        let error = puzzle.clue(clue).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Input && error.to_string().contains(clue) && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn the_mistyped_clue_is_named_even_if_it_is_not_the_last() {
    let puzzle = Puzzle::builder(Game::Wordle).build().unwrap();
    assert_eq!(candidates(&after(&puzzle, "crane=..y.g slide=..ggg about=gg...").unwrap()), "abide");
    let error = after(&puzzle, "crane=....g slide=..ggg about=gg...").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Impossible);
    assert!(
        error.to_string().contains("clue 1, crane=....g, is the most likely to be mistyped (perhaps crane=..y.g)"),
        "{error}"
    );
}

#[test]
fn excluded_words_stay_guesses_and_are_the_fallback() {
    let puzzle =
        with_secrets(Game::Wordle, "cat cot dog").guesses(list("cut")).exclude(list("cot zoo")).build().unwrap();
    assert_eq!(puzzle.guesses().collect::<Vec<_>>(), ["cat", "dog", "cot", "cut"]);
    let position = after(&puzzle, "cat=g.g").unwrap();
    assert!(position.is_outside_secrets());
    assert_eq!(candidates(&position), "cot cut");
    assert_eq!(Solver::new().advise(&position.without("cot").unwrap()).unwrap().best().guess(), "cut");
}

#[test]
fn a_struck_word_is_never_advised() {
    let puzzle = with_secrets(Game::Wordle, "light might night").guesses(list("mines")).max_guesses(2).build().unwrap();
    let advise = |position| Solver::new().advise(&position).unwrap().best().clone();
    assert_eq!(advise(Position::new(&puzzle)).guess(), "mines");
    assert_eq!(advise(Position::new(&puzzle).without("mines").unwrap()).stats().found(), 2);
}

#[test]
fn a_word_outside_the_lists_can_be_a_clue_and_be_reviewed() {
    let puzzle = with_secrets(Game::Wordle, "light might night sight").build().unwrap();
    assert_eq!(after(&puzzle, "zzzzz=..... eight=ggggg").unwrap().solution(), Some("eight"));
    let turns = Solver::new().review(&puzzle, "sight", &["limns", "sight"]).unwrap();
    assert_eq!((turns[0].best().guess(), turns[0].par(), turns[0].is_proven()), ("limns", 2.0, false));
}

#[test]
fn hard_mode_binds_the_player_too() {
    let puzzle = with_secrets(Game::Wordle, "light might mines").mode(Mode::Hard).build().unwrap();
    let position = after(&puzzle, "light=.gggg").unwrap();
    assert!(position.allows("light").is_ok());
    assert_eq!(position.allows("mines").unwrap_err().to_string(), "hard mode forbids 'mines' after light=.gggg");
}

#[test]
fn the_adversary_keeps_the_largest_part_and_gives_in_last() {
    let puzzle = with_secrets(Game::Wordle, "light might night forms").build().unwrap();
    assert_eq!(Position::new(&puzzle).dodge("light").unwrap().to_string(), "light=.gggg");
    assert_eq!(after(&puzzle, "light=.gggg").unwrap().dodge("might").unwrap().to_string(), "might=.gggg");
    assert!(after(&puzzle, "might=.gggg night=.gggg").unwrap().dodge("light").unwrap().feedback().is_hit());
}

#[test]
fn any_alphabet_works_and_clues_are_spelt_as_the_list_is() {
    for (words, fold, clue, left) in [
        ("ЛОДКА ВОДКА ЗЕБРА", false, "Лодка=.gggg", "водка"),
        ("ΛΟΓΟΣ λόγος νόμος", true, "λογος=.g.gg", "νομος"),
        ("KIRIK KİRİK", false, "KIRIK=g.g.g", "kirik"),
        ("élève elite", false, "e\u{301}le\u{300}ve=.g..g", "elite"),
        ("élève elite", true, "ÉLITE=gg..g", "eleve"),
    ] {
        let secrets = ListReader::new().fold_accents(fold).read("list", words.as_bytes()).unwrap();
        let puzzle = Puzzle::builder(Game::Wordle).secrets(secrets).build().unwrap();
        assert_eq!(candidates(&after(&puzzle, clue).unwrap()), left);
        let file = Solver::new().solve(&puzzle).unwrap().strategy().render(Format::Tree).unwrap();
        assert_eq!(Strategy::check(&puzzle, file).unwrap().stats().found(), puzzle.secrets().len());
    }
}

#[test]
fn a_strategy_as_deep_as_its_list_survives_every_format() {
    let words: Vec<String> = ('一'..).take(254).map(|letter| format!("{letter}{letter}")).collect();
    let puzzle = with_secrets(Game::Wordle, &words.join(" ")).max_guesses(0).build().unwrap();
    let solution = Solver::new().method(lexact::guess::Method::Random).solve(&puzzle).unwrap();
    for &format in Format::ALL {
        let text = solution.strategy().render(format).unwrap();
        assert!(words.iter().all(|word| text.contains(word)));
        if format == Format::Json {
            assert_eq!(Strategy::check(&puzzle, text).unwrap().stats().worst(), 254);
        }
    }
    let error = with_secrets(Game::Wordle, &(words.join(" ") + " aa")).build().unwrap_err();
    assert!(error.to_string().contains("255 different letters"));
}

#[test]
fn a_lists_name_stays_text_in_a_page() {
    let secrets = ListReader::new().read("<script>alert(\"&\")</script>", b"cat cot").unwrap();
    let solution = Solver::new().solve(&Puzzle::builder(Game::Wordle).secrets(secrets).build().unwrap()).unwrap();
    let page = solution.strategy().render(Format::Html).unwrap();
    assert!(page.contains("&lt;script&gt;alert(&quot;&amp;&quot;)&lt;/script&gt;") && !page.contains("http"));
}

#[test]
fn the_master_counts_every_guess() {
    let text = br#"secret = "acckzz", words = ["acckzz","ccbazz","eiowzz","abcczz"], allowedGuesses = 3"#;
    let case = &Case::read("case", text).unwrap()[0];
    assert_eq!(Case::read("again", case.to_json().as_bytes()).unwrap()[0].to_json(), case.to_json());
    let mut master = case.master();
    assert_eq!(["aaaaaa", "abcczz", "acckzz"].map(|word| master.guess(word)), [-1, 4, 6]);
    assert!(master.is_won());
    master.guess("acckzz");
    assert!(!master.is_won());
}
