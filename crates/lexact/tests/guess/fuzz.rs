//! Every reader gets good input cut, spliced and sprinkled with trouble. None may panic, and what
//! one accepts must be sound. For a long run: `PROPTEST_CASES=1000000 cargo test -p lexact fuzz`.

use lexact::guess::{Boards, Case, Format, Game, Objective, Position, Puzzle, Solver, Strategy as Plan};
use lexact::words::{ListReader, WordList};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::lists::{SAVED, SCREEN, WEIGHTED};
use crate::{seeded, with_secrets};

const TROUBLE: &[&str] = &[
    "",
    "",
    "\n",
    "\r",
    "\t",
    " ",
    ",",
    ";",
    "|",
    "\"",
    "'",
    "[",
    "]",
    "{",
    "}",
    "=",
    "/",
    "#",
    ">",
    ":",
    ".",
    "-",
    "0",
    "7",
    "g",
    "G1",
    "é",
    "\u{301}",
    "İ",
    "ß",
    "\u{a0}",
    "\0",
    "🟩",
    "１",
    "word",
    "total",
    "sep=",
    "0x1000 ",
    "1e308",
    "1e-320",
    "4294967296",
    "null",
];

fn mangled(seeds: Vec<String>) -> impl Strategy<Value = Vec<u8>> {
    let patch = prop_oneof![9 => select(TROUBLE).prop_map(|text| text.as_bytes().to_vec()), 1 => prop::collection::vec(any::<u8>(), 0..3)];
    (select(seeds), prop::collection::vec((any::<Index>(), 0..8usize, patch), 1..5)).prop_map(|(seed, edits)| {
        let mut bytes = seed.into_bytes();
        for (at, cut, patch) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..(at + cut * cut / 8).min(bytes.len()), patch);
        }
        bytes
    })
}

fn owned(seeds: &[&str]) -> Vec<String> {
    seeds.iter().map(|&seed| seed.into()).collect()
}

fn small() -> Puzzle {
    with_secrets(Game::Wordle, "cat cot cut dog").objective(Objective::Losses).build().unwrap()
}

fn strategies() -> Vec<String> {
    let solution = Solver::new().solve(&small()).unwrap();
    [Format::Json, Format::Paths, Format::Tree].map(|format| solution.strategy().render(format).unwrap()).into()
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn lists(bytes in mangled(owned(&[SAVED, WEIGHTED, &[SCREEN; 5]].concat())), weighted: bool, fold: bool, pick: bool) {
        let reader = ListReader::new().weighted(weighted).fold_accents(fold);
        if let Ok(list) = if pick { reader.length(5) } else { reader }.read("list", &bytes) {
            prop_assert_eq!(WordList::new("again", list.words()).unwrap().len(), list.len());
            if let Ok(puzzle) = Puzzle::builder(Game::Fallout).secrets(list).build() {
                prop_assert!(puzzle.secrets().all(|word| puzzle.score(word, word).unwrap().feedback().is_hit()));
                prop_assert!(Position::resume(&puzzle).map_or(true, |position| position.clues().len() < 10));
            }
        }
    }

    /// A comment at the end keeps a list off the quick path for clean ones.
    #[test]
    fn clean_lists(bytes in mangled(owned(&["about\ncrane\nslate\n", "guess\nslate\n", "a\nb\n"])), pick: bool) {
        let reader = if pick { ListReader::new().length(5) } else { ListReader::new() };
        let read = |bytes: &[u8]| reader.read("list", bytes).map(|list| format!("{list:?}")).ok();
        if bytes.iter().all(|&byte| byte.is_ascii_lowercase() || byte == b'\n') {
            prop_assert_eq!(read(&bytes), read(&[&bytes[..], b"\n#"].concat()));
        }
    }

    #[test]
    fn cases(bytes in mangled(owned(&SAVED[15..17]))) {
        for case in Case::read("case", &bytes).unwrap_or_default() {
            prop_assert!(case.words().any(|word| word == case.secret()) && case.budget() > 0);
        }
    }

    #[test]
    fn clues(bytes in mangled(owned(&["cat=g.y", "cat=1,1", "cat 2/3", "cat=hit", "cot=g.g/.g."])), game in select(Game::ALL)) {
        let (puzzle, text) = (with_secrets(game, "cat cot cut dog").build().unwrap(), String::from_utf8_lossy(&bytes));
        if let Ok(clue) = puzzle.clue(&text) {
            prop_assert_eq!(puzzle.clue(&clue.to_string()), Ok(clue.clone()));
            prop_assert!(Position::new(&puzzle).after([clue]).map_or(true, |position| position.clues().len() == 1));
        }
        prop_assert!(Boards::new(&puzzle, 2).unwrap().after(&text).is_err() || text.contains(|c: char| c == '/' || c.is_whitespace()));
    }

    #[test]
    fn strategy_files(bytes in mangled(strategies())) {
        let puzzle = small();
        if let Ok(strategy) = Plan::check(&puzzle, bytes) {
            let again = Plan::check(&puzzle, strategy.render(Format::Json).unwrap()).unwrap();
            prop_assert_eq!(again.stats(), strategy.stats());
        }
    }
}
