//! Mostly wrong strategies: each must be refused, with the way to its fault.

use lexact_check::Rules;

const SECRETS: [&str; 4] = ["cat", "cot", "cut", "dog"];
const PATHS: &str = "cot\ncot,dog\ncot,cat\ncot,cat,cut\n";
const TREE: &str = "cot BGB1 dog GGG2\n    GBG1 cat GBG2 cut GGG3\n             GGG2\n    GGG1\n";
const JSON: &str = include_str!("version-1.json");

fn rules() -> Rules {
    Rules::new("wordle", SECRETS).unwrap().guesses(["aux"])
}

#[track_caller]
fn assert_wrong(rules: &Rules, strategy: &str, expected: &str) {
    let fault = rules.check(strategy).unwrap_err();
    assert!(!fault.is_unreadable() && fault.to_string().contains(expected), "{fault}");
}

#[test]
fn every_format_gives_the_same_report() {
    let report = rules().check(PATHS).unwrap();
    assert_eq!((report.total(), report.worst(), report.found()), (8, 3, 4));
    for other in [TREE, JSON, &PATHS.to_uppercase().replace('\n', "\r\n")] {
        assert_eq!(rules().check(other).unwrap(), report);
    }
}

#[test]
fn a_missing_secret_fails_unless_losses_are_allowed() {
    let short = PATHS.replace("cot,cat,cut\n", "");
    assert_wrong(&rules(), &short, "after cot=g.g cat=g.g: there is no guess, so 'cut' is not found");
    assert_eq!(rules().may_lose(true).check(&short).unwrap().found(), 3);
}

#[test]
fn a_strategy_cannot_peek_at_the_secret() {
    assert_wrong(&rules(), &PATHS.replace("cat,cut", "cut"), "line 4: after cot=g.g it guesses 'cut'");
    assert_wrong(&rules(), "cat\ncot\ncut\ndog", "line 2: at the start");
}

#[test]
fn guesses_must_be_legal() {
    let probing = "cot\ncot,dog\ncot,aux,cat\ncot,aux,cut";
    assert_eq!(rules().check(probing).unwrap().total(), 9);
    assert_wrong(&rules().hard(true), probing, "hard mode forbids 'aux', given cot=g.g");
    assert_wrong(&rules().consistent(true), probing, "'aux' does not fit cot=g.g");
    assert_wrong(&rules().guesses(["box"]), probing, "after cot=g.g: 'aux' is not in the lists");
    assert_wrong(&rules().max_guesses(2), PATHS, "'cut' is guess 3, and the cap is 2");
}

#[test]
fn hard_mode_counts_repeated_letters_and_lets_greys_return() {
    let rules = Rules::new("wordle", ["xxaa"]).unwrap().guesses(["aabb", "abbb", "aaby"]).hard(true);
    assert_wrong(&rules, "aabb,abbb,xxaa", "hard mode forbids 'abbb'");
    assert!(rules.check("aabb,aaby,xxaa").is_ok());
}

#[test]
fn lines_that_are_no_secrets_path_are_refused() {
    assert_wrong(&rules(), &format!("{PATHS}cot,dog"), "line 5: 'dog' already has a line");
    assert_wrong(&rules(), &format!("{PATHS}cot,aux"), "after cot=...: no secret is left");
    assert_wrong(&rules(), &format!("{PATHS}cot,cot,cot"), "after cot=ggg: no secret is left");
    assert_wrong(&rules(), &PATHS.replace("cot,cat\n", ""), "'cat' is guessed, but not listed");
    assert_wrong(&rules(), &TREE.replace("BGB1", "BYB1"), "'dog' is not found");
    assert_wrong(&rules(), &TREE.replace("dog GGG2", "dog GGB2"), "line 1: it does not end with all green");
}

#[test]
fn a_json_file_is_held_to_what_it_says() {
    for (from, to, expected) in [
        ("\"total\": 8", "\"total\": 7", "total is 7, but it is 8"),
        ("\"worst\": 3", "\"worst\": 2", "worst is 2"),
        ("\"found\": 4", "\"found\": 5", "found is 5"),
        ("\"given_up\": []", "\"given_up\": [\"cut\"]", "given_up"),
        ("\"max_guesses\":6", "\"max_guesses\":2", "the cap is 2"),
        ("\"wordle\"", "\"jotto\"", "for the game \"jotto\""),
        ("\"sha256\":\"", "\"sha256\":\"0", "puzzle/secrets/sha256"),
        ("\"guess\":\"dog\"", "\"guess\":\"aux\"", "'dog' is not found"),
    ] {
        assert_wrong(&rules(), &JSON.replacen(from, to, 1), expected);
    }
}

#[test]
fn a_wrong_or_misspelt_header_is_refused() {
    for (from, to, expected) in [
        (r#""length":3"#, r#""length":4"#, "puzzle/length is 4, but it is 3"),
        (r#""length":3"#, r#""length":"3""#, "puzzle/length is \"3\", but must be a whole number"),
        (r#""count":5"#, r#""count":6"#, "puzzle/guesses/count is 6, but it is 5"),
        ("93aee51c", "03aee51c", "puzzle/guesses/sha256"),
        (r#""count":5"#, r#""cuont":5"#, "puzzle/guesses has the unknown key \"cuont\""),
        (r#""max_guesses":6"#, r#""max_guess":2"#, "unknown key \"max_guess\""),
        (r#""max_guesses":6,"#, "", "lacks the key \"max_guesses\""),
        (r#""max_guesses":6"#, r#""max_guesses":"2""#, "puzzle/max_guesses is \"2\""),
        (r#""max_guesses":6"#, r#""max_guesses":2.5"#, "puzzle/max_guesses is 2.5"),
        (r#""free""#, r#""Hard""#, "must be one of free, hard, consistent"),
        (r#""average""#, r#""avg""#, "puzzle/minimize"),
        (r#""length":3"#, r#""length":3,"colors":2"#, "puzzle/colors is 2"),
        (r#""length":3"#, r#""length":3,"weights":7"#, "puzzle/weights is 7, but must be an object"),
        (r#""length":3"#, r#""length":3,"table":{}"#, "custom games only"),
        (r#""puzzle""#, r#""puzzel""#, "puzzle is null"),
    ] {
        assert_wrong(&rules(), &JSON.replacen(from, to, 1), expected);
    }
    assert_wrong(&rules().guesses(["box"]), JSON, "puzzle/guesses/sha256");
}

#[test]
fn a_strategy_for_the_secrets_alone_is_valid_with_further_guesses() {
    let mut file: serde_json::Value = serde_json::from_str(JSON).unwrap();
    file["puzzle"]["guesses"] = file["puzzle"]["secrets"].clone();
    assert_eq!(rules().check(&file.to_string()).unwrap().total(), 8);
}

#[test]
fn a_broken_file_is_told_from_a_wrong_one() {
    for (text, expected) in [
        ("", "no strategy"),
        ("cot\ncot,,dog", "line 2"),
        ("cot\n<html>", "line 2"),
        (&TREE.replace("GGG3", "GGG4"), "line 2"),
        ("BGB1 dog GGG2", "line 1"),
        (&JSON[..200], "the JSON is broken"),
        (&JSON.replace("\"version\": 1", "\"version\": 2"), "version is 2"),
        (&JSON.replace(":3}", ":0}"), "does not lead to a later node"),
        ("[1]", "not a strategy"),
    ] {
        let fault = rules().check(text).unwrap_err();
        assert!(fault.is_unreadable() && fault.to_string().contains(expected), "{fault}");
    }
}
