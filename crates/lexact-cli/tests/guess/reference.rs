//! Published and independently computed values.

use std::fs;

use lexact::guess::{Game, Puzzle};
use lexact::words::WordList;
use serde_json::{Value, json};

use crate::{Shell, data};

const ORIGINAL: &str =
    "wordle --words $DATA/wordle/orig-answers-2315.txt --guesses $DATA/wordle/orig-guesses-12972.txt";

/// Proves a value. The checker must then accept the strategy, and reject it with a guess skipped or its
/// total misstated.
#[track_caller]
fn prove(shell: &Shell, puzzle: &str, field: &str, value: u64) -> Value {
    let answer = shell.json(&format!("solve {puzzle} --no-book --out s.json"));
    assert_eq!((&answer[field], &answer["proven"]), (&json!(value), &json!(true)), "{puzzle}");
    let checked = shell.json(&format!("check {puzzle} s.json --out s.paths"));
    assert!(checked["valid"] == true && ["total", "worst", "found"].iter().all(|&key| checked[key] == answer[key]));

    let paths = shell.read("s.paths");
    let (last, rest) = (paths.lines().last().unwrap(), paths.trim_end().rsplit_once('\n').unwrap().0);
    shell.write("peeking.paths", &format!("{rest}\n{}", last.split_once(',').unwrap().1));
    shell.write("boasting.json", &shell.read("s.json").replace("\"total\": ", "\"total\": 1"));
    for tampered in ["peeking.paths", "boasting.json"] {
        shell.run(&format!("lexact check {puzzle} {tampered}")).fails(1, "is not valid");
    }
    answer
}

fn rows(file: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(data::folder().join(file)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(Into::into).collect()).collect()
}

#[test]
fn mastermind_and_bulls() {
    let shell = Shell::new();
    for (puzzle, total) in [
        ("mastermind", 5625),
        ("mastermind --max-guesses 5", 5626),
        ("mastermind --consistent", 5660),
        ("mastermind --pegs 3", 854),
        ("mastermind --colors 4", 905),
        ("mastermind --colors 5", 2463),
        ("bulls --pegs 3", 3575),
        ("bulls --colors 7", 3639),
    ] {
        assert_eq!(prove(&shell, puzzle, "total", total)["lower_bound"], total);
    }
    assert_eq!(shell.json("solve mastermind --method minimax --out s.paths")["worst"], 5);
    assert_eq!(shell.json("check mastermind s.paths --max-guesses 5")["valid"], true);
}

#[test]
fn leetcode_lists() {
    let Some(shell) = Shell::with_data() else { return };
    for (list, worst, total) in [
        ("random-40.txt", 7, 177),
        ("random-60.txt", 8, 295),
        ("acckzz.json", 2, 7),
        ("xxxxxx.json", 3, 14),
        ("issue36785-acckzz.json", 3, 38),
        ("aaaaaa-26.json", 26, 351),
    ] {
        prove(&shell, &format!("match --words $DATA/match/{list} --minimize worst"), "worst", worst);
        prove(&shell, &format!("match --words $DATA/match/{list}"), "total", total);
    }
}

#[test]
fn the_judge_wins_all_that_can_be_won() {
    let Some(shell) = Shell::with_data() else { return };
    let winnable =
        "acckzz hamada xxxxxx issue36785-acckzz hbaczn ccoyyo ccoyyo-variant anqomr vftnkr cymplm aaaata aaaaaa-26";
    for case in winnable.split(' ') {
        assert_eq!(shell.json(&format!("judge $DATA/match/{case}.json --all-secrets --time-limit 1"))["won"], true);
    }
    assert_eq!(shell.json("judge $DATA/match/ccoyyo.json --all-secrets --time-limit 0")["summary"]["average"], 5.33);
    assert!(
        shell.run("lexact judge $DATA/match/azzzzz.json").ok().ends_with("You guessed the secret word correctly.\n")
    );
}

#[test]
fn the_judge_saves_the_most_words_where_it_cannot_win() {
    let Some(shell) = Shell::with_data() else { return };
    for (case, found, total) in [
        ("azzzzz", 11, 57),
        ("issue5823-azzzzz", 11, 57),
        ("issue32621-opqrst", 10, 55),
        ("issue4484-aaaacc", 10, 55),
        ("issue26969-iiiiii", 10, 55),
    ] {
        let out = shell
            .run(&format!("lexact judge $DATA/match/{case}.json --all-secrets"))
            .fails(1, "no strategy finds every word");
        assert!(out.contains(&format!("found {found} of")), "{out}");
        let puzzle = format!("match --words $DATA/match/{case}.json --max-guesses 10");
        assert_eq!(prove(&shell, &format!("{puzzle} --minimize losses"), "found", found)["total"], total);
        shell.run(&format!("lexact check {puzzle} s.paths")).fails(1, "is not found");
        shell.run(&format!("lexact solve {puzzle}")).fails(1, "within 10 guesses");
    }
}

#[test]
fn wordle_samples() {
    let Some(shell) = Shell::with_data() else { return };
    for (size, normal, hard) in [(100, 254, 254), (200, 555, 555), (400, 1166, 1169)] {
        prove(&shell, &format!("wordle --words $DATA/wordle/sample-{size}.txt"), "total", normal);
        prove(&shell, &format!("wordle --words $DATA/wordle/sample-{size}.txt --hard"), "total", hard);
    }
}

#[test]
fn salet() {
    let Some(shell) = Shell::with_data() else { return };
    for (mode, total) in [("", 7920), ("--hard", 8122), ("--consistent", 8125)] {
        prove(&shell, &format!("{ORIGINAL} --first salet {mode}"), "total", total);
    }
}

#[test]
fn the_published_trees_are_read_and_written_to_the_byte() {
    let Some(shell) = Shell::with_data() else { return };
    for (tree, mode, total) in [("normal", "", 7920), ("hard", "--hard", 8122)] {
        assert_eq!(
            shell.json(&format!("check {ORIGINAL} {mode} $DATA/wordle/salet-orig-{tree}.tree --out s.tree"))["total"],
            total
        );
        let text = shell.read("s.tree");
        assert!(text == fs::read_to_string(data::folder().join(format!("wordle/salet-orig-{tree}.tree"))).unwrap());
        for (from, to) in [("jiffy", "fizzy"), ("YGBBG4", "YGBBB4"), ("YGBBG4 jiffy GGGGG5", "")] {
            shell.write("tampered.tree", &text.replacen(from, to, 1));
            shell.run(&format!("lexact check {ORIGINAL} {mode} tampered.tree")).fails(1, "is not valid");
        }
    }
    shell
        .run(&format!("lexact check {ORIGINAL} --hard $DATA/wordle/salet-orig-normal.tree"))
        .fails(1, "hard mode forbids");
}

#[test]
fn fallout_sets_and_games() {
    let Some(shell) = Shell::with_data() else { return };
    let sets = rows("fallout/values.tsv");
    assert_eq!(sets.len(), 15);
    for row in sets {
        let puzzle = format!("fallout --words $DATA/fallout/sets/{}", row[0]);
        let (best, worst) =
            (shell.json(&format!("solve {puzzle}")), shell.json(&format!("solve {puzzle} --minimize worst")));
        assert_eq!([&best["secrets"], &best["found"], &best["total"], &worst["worst"]].map(Value::to_string), row[1..]);
    }
    let games: Value =
        serde_json::from_str(&shell.run("lexact judge $DATA/fallout/games.jsonl --all-secrets --json").out).unwrap();
    let found: Vec<_> = games["cases"].as_array().unwrap().iter().map(|case| case["found"].as_u64().unwrap()).collect();
    assert_eq!((found.len(), found.iter().sum()), (42, 461));
}

#[test]
fn fallout_screens() {
    let Some(shell) = Shell::with_data() else { return };
    let screen = |name| format!("fallout --words $DATA/fallout/screens/{name}.txt");
    for name in ["dangers", "manned", "troubles"] {
        let set = shell.json(&format!("solve fallout --words $DATA/fallout/sets/screen-{name}.txt"));
        assert_eq!(shell.json(&format!("solve {}", screen(name)))["puzzle"], set["puzzle"]);
    }
    let next = |name, more| shell.json(&format!("next {} {more}", screen(name)))["candidates"].take();
    assert_eq!(next("dangers", ""), json!(["banning", "sending"]));
    assert_eq!(next("dangers", "--dud BANNING"), json!(["sending"]));
    assert_eq!(next("manned", ""), json!(["picked"]));
}

#[test]
fn scores_that_others_get_wrong() {
    let Some(shell) = Shell::with_data() else { return };
    let cases = rows("clues.tsv");
    assert_eq!(cases.len(), 16);
    for row in cases {
        let [game, secret, guess, feedback] = &row[..] else { panic!("{row:?}") };
        let words = WordList::new("list", [secret, guess]).unwrap();
        let puzzle = Puzzle::builder(game.parse::<Game>().unwrap()).secrets(words).build().unwrap();
        assert_eq!(puzzle.score(guess, secret).unwrap().feedback().to_string(), *feedback);
        // The file spells the feedback out, so the checker's scorer must agree too.
        shell.write("words.txt", &format!("{secret} {guess}"));
        shell.json(&format!("solve {game} --words words.txt --first {guess} --out s.json"));
        assert!(shell.read("s.json").contains(&format!("\"{feedback}\":1")));
        assert_eq!(shell.json(&format!("check {game} --words words.txt s.json"))["valid"], true);
    }
}

#[test]
fn hundred_word_lists() {
    let Some(shell) = Shell::with_data() else { return };
    for (list, worst) in [("hbaczn", 9), ("ccoyyo", 8), ("anqomr", 8), ("vftnkr", 8), ("cymplm", 8), ("aaaata", 27)] {
        prove(&shell, &format!("match --words $DATA/match/{list}.json --minimize worst"), "worst", worst);
    }
    for (list, total) in [("ccoyyo", 533), ("vftnkr", 536), ("aaaata", 1448)] {
        prove(&shell, &format!("match --words $DATA/match/{list}.json"), "total", total);
    }
}

/// Each opener of a published table, with its total.
fn opener_totals(table: &str) -> Vec<(String, u64)> {
    let text = fs::read_to_string(data::folder().join(format!("wordle/openers-{table}.tsv"))).unwrap();
    let row = |line: &str| line.split_once('\t').map(|(opener, total)| (opener.into(), total.parse().unwrap()));
    text.lines().map(|line| row(line).unwrap()).collect()
}

#[test]
fn some_published_openers() {
    let Some(shell) = Shell::with_data() else { return };
    for (table, mode) in [("orig-normal", ""), ("orig-hard", "--hard")] {
        for (opener, total) in opener_totals(table).into_iter().skip(1).step_by(30).take(3) {
            prove(&shell, &format!("{ORIGINAL} --first {opener} {mode}"), "total", total);
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn whole_proofs_and_published_rankings() {
    let shell = Shell::with_data().expect("the reference data is needed");
    let later =
        "wordle --words $DATA/wordle/nyt20220830-answers-2309.txt --guesses $DATA/wordle/nyt20220830-guesses-14855.txt";
    assert_eq!(prove(&shell, later, "total", 7883)["first"], "tarse");
    assert_eq!(prove(&shell, &format!("{ORIGINAL} --hard"), "total", 8122)["first"], "salet");

    let (published, answer) =
        (opener_totals("orig-normal"), shell.json(&format!("solve {ORIGINAL} --no-book --rank 220")));
    let ranking = answer["ranking"].as_array().unwrap();
    assert!(answer["ranking_proven"] == true && ranking.len() == 220);
    for (ours, (_, total)) in ranking.iter().zip(&published) {
        assert!(
            ours["total"] == *total && published.contains(&(ours["guess"].as_str().unwrap().into(), *total)),
            "{ours}"
        );
    }
    for (opener, total) in opener_totals("orig-hard") {
        assert_eq!(
            shell.json(&format!("solve {ORIGINAL} --no-book --hard --first {opener}"))["total"],
            total,
            "{opener}"
        );
    }
}
