//! Strategies as other programs write them.

use lexact_check::{Rules, Spelling};

const PATHS: &str = "cot\ncot,dog\ncot,cat\ncot,cat,cut\n";
const NESTED: &str = r#"{"guess": "cot", "map": {"020": "dog", "202": {"guess": "cat", "map": {"202": "cut"}}}}"#;

fn rules() -> Rules {
    Rules::new("wordle", ["cat", "cot", "cut", "dog"]).unwrap().guesses(["aux"])
}

#[test]
fn every_way_to_write_a_tree_gives_the_same_report() {
    let report = rules().check(PATHS).unwrap();
    for other in [
        NESTED,
        &format!("// opens with cot\n```json\n{NESTED}\n```"),
        &format!("# mine\n{}", include_str!("version-1.json")),
        &format!(r#"{{"name": "mine", "tree": {NESTED}}}"#),
        r#"{"COT": {"BGB": {"DOG": {"GGG": {}}}, "GBG": {"CAT": {"GBG": "CUT", "GGG": null}}, "GGG": "COT"}}"#,
        r#"{"word": "cot", "size": 4, "⬛🟩⬛": {"word": "dog"}, "🟩⬛🟩": {"word": "cat", "🟩⬛🟩": ["cut"]}}"#,
        r#"["cot", {"(0, 2, 0)": "dog", "(2, 0, 2)": ["cat", {"(2, 0, 2)": "cut"}]}]"#,
        r#"{"best_guess": "cot", "children": [{"pattern": ".g.", "guess": "dog", "children": []},
            {"pattern": [2, 0, 2], "node": {"guess": "cat", "next": {"g.g": "cut"}}}]}"#,
        "cot GGG\ncot BGB dog GGG\ncot GBG cat GGG\ncot GBG cat GBG cut GGG",
        "cot,222\ncot,020,dog,222\ncot,202,cat\ncot,202,cat,202,cut,222",
        "cot=ggg\ncot=.g. dog\ncot=g.g cat\ncot=g.g cat=g.g cut",
        "cot\ncot:-G- -> dog\ncot:G-G -> cat\ncot:G-G -> cat:G-G -> cut",
        "cot: cot\ndog: cot, dog\ncat: cot, cat\ncut: cot, cat, cut",
        "cot;;\n\"cot\";\"dog\";\ncot\tcat\ncot cat cut\n,,\n",
    ] {
        assert_eq!(rules().check(other).as_ref(), Ok(&report), "{other}");
    }
}

#[test]
fn a_wrong_tree_of_another_program_is_refused_with_its_place() {
    for (text, is_unreadable, expected) in [
        (&*NESTED.replace(r#""020": "dog", "#, ""), false, "after cot=.g.: there is no guess, so 'dog' is not found"),
        (&NESTED.replace(r#""020": "dog""#, r#""020": "dog", "000": "cut""#), false, "no secret is left"),
        (&NESTED.replace(r#""202": "cut""#, r#""20": "cut""#), true, "after cot=g.g: '20' is not feedback to 'cat'"),
        (&NESTED.replace(r#""020": "dog""#, r#""020": "dog", "BGB": "dog""#), true, "two subtrees for .g."),
        (r#"{"opener": "cot", "size": 4}"#, true, "not a strategy: there is no \"guess\""),
        ("cot GGG\ncot BYB dog GGG", false, "line 2: 'cot' gets .g. from 'dog', and not .y."),
        ("cot GGG\ncot BGB dog GGB", false, "line 2: it does not end with a hit"),
    ] {
        let fault = rules().check(text).unwrap_err();
        assert!(fault.is_unreadable() == is_unreadable && fault.to_string().contains(expected), "{fault}");
    }
}

#[test]
fn pegs_and_counts_are_feedback_too() {
    let mastermind = Rules::new("mastermind", ["11", "12", "21"]).unwrap();
    assert_eq!(mastermind.check(r#"{"guess": "12", "next": {"1A0B": "11", "(0, 2)": "21"}}"#).unwrap().total(), 5);
    let matching = Rules::new("match", ["ab", "ac", "dd"]).unwrap();
    assert_eq!(matching.check("ab 2\nab 1 ac 2\nab 0 dd").unwrap().total(), 5);
}

#[test]
fn the_callers_letters_decide_the_feedback() {
    struct Pairs;
    impl Spelling for Pairs {
        fn key(&self, word: &str) -> String {
            word.replace('á', "a")
        }
        fn letters<'a>(&self, word: &'a str) -> Vec<&'a str> {
            (0..word.len()).step_by(2).filter_map(|at| word.get(at..at + 2)).collect()
        }
    }
    let (rules, strategy) = (Rules::new("wordle", ["aabb", "bbab"]).unwrap(), "áabb GG\náabb BY bbab GG");
    assert!(rules.check(strategy).is_err());
    assert_eq!(rules.spelling(Pairs).check(strategy).unwrap().total(), 3);
}
