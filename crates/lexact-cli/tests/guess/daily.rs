//! A player's day: the game daily, past answers, share texts, dead ends, reviews and habits.

use serde_json::{Value, json};

use crate::Shell;

const RHYMES: &str = "wordle --words examples/rhymes.txt";
const SHARED: &str = "Wordle 1,234 3/6\n\n⬛🟩🟩🟩🟩\n⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩\n";

fn chance(answer: &Value, word: &str) -> f64 {
    answer["likeliest"].as_array().unwrap().iter().find(|pair| pair[0] == word).unwrap()[1].as_f64().unwrap()
}

#[test]
fn a_past_answer_is_unlikely_in_any_layout_of_the_file() {
    let shell = Shell::new();
    let next = |options: &str| shell.json(&format!("next daily catch=.gggg lowly=..... {options} --rank 1"));
    let plain = next("");
    shell.write("list.txt", "MATCH\npatch\ncyber\nmatch\n");
    shell.write("dated.tsv", "date\tword\n2025-01-01\tmatch\n2025-01-02\tpatch\n");
    shell.write("sheet.csv", "No;Answer;Date\r\n1;MATCH;1 March 2025\r\n\r\n2;PATCH;2 March 2025\r\n");
    let listed = next("--past list.txt");
    assert_eq!(
        (&listed["candidates"], &listed["list"]),
        (&plain["candidates"], &json!("the daily dictionary with 2 past answers"))
    );
    assert!(
        chance(&listed, "match") < chance(&plain, "match") / 3.0 && chance(&listed, "batch") > chance(&plain, "batch")
    );
    for file in ["dated.tsv", "sheet.csv"] {
        assert_eq!(next(&format!("--past {file}"))["puzzle"], listed["puzzle"], "{file}");
    }
    assert!(
        shell
            .run("lexact next daily catch=.gggg lowly=..... --time-limit 0")
            .ok()
            .contains("(proven best for this prior)")
    );
    shell.run("lexact solve daily --past list.txt --out list.txt --format json").fails(2, "the --past list");
}

#[test]
fn the_last_word_of_a_list_is_not_sold_as_certain() {
    let shell = Shell::new();
    let line = "next wordle crane=..y.. moist=..yy. --time-limit 0";
    let (text, answer) = (shell.run(&format!("lexact {line}")).ok(), shell.json(line));
    assert!(answer["other_fits"].as_array().unwrap().contains(&json!("aspis")));
    assert!(text.contains("not listed as") && text.contains("the game daily"), "{text}");
}

#[test]
fn play_goes_on_past_a_word_that_no_list_has_and_ends_with_a_review() {
    let shell = Shell::new();
    shell.write("words.txt", "cider\ncaper\ncover\nnymph\nbaker\n");
    let play = |lines| shell.run(&format!("printf '%s\\n' {lines} | lexact play wordle --words words.txt"));
    let ran = play("cider=g..gg nymph=.g... baker=y..gg cyber=ggggg");
    assert!(ran.err.contains("pattern       c y _ e r") && ran.err.contains("Go on with your own"), "{}", ran.err);
    let text = ran.ok();
    assert!(text.contains("Solved in 4 guesses: cyber") && text.contains("lexact wordle 4/6, par"), "{text}");
    // A slip is put right by typing the clue again, or by taking it back.
    for lines in
        ["cider=g..gg nymph=.g... nymph=...y. caper=ggggg", "cider=g..gg baker=y..gg undo nymph=...y. caper=ggggg"]
    {
        assert!(play(lines).ok().contains("Solved in 3 guesses: caper"), "{lines}");
    }
}

#[test]
fn a_review_takes_guesses_clues_or_a_share_text() {
    let shell = Shell::new();
    shell.write("shared.txt", SHARED);
    shell.write("windows.txt", &format!("\u{feff}{}LIGHT, MIGHT, SIGHT", SHARED.replace('\n', "\r\n")));
    let wanted = shell.json(&format!("review {RHYMES} --secret sight light might sight"));
    for played in [
        "light=.gggg might=.gggg sight=ggggg",
        "\"$(cat shared.txt)\" light might sight",
        "light might sight - --secret sight < shared.txt",
        "- < windows.txt",
    ] {
        assert_eq!(shell.json(&format!("review {RHYMES} {played}")), wanted, "{played}");
    }
    let shared = wanted["share_text"].as_str().unwrap();
    assert!(shared.starts_with("lexact wordle 3/6, par 2.20") && !shared.contains("ight"));
    assert_eq!(shell.json(&format!("next {RHYMES} - light might sight < shared.txt"))["solved"], true);

    for (line, cause) in [
        ("review RHYMES light might", "needs --secret"),
        ("review RHYMES light=.gggg --secret mines", "gives light=.g..., and not light=.gggg"),
        ("review RHYMES - light might < shared.txt", "each of its 3 rows, but there are 2"),
        ("review RHYMES - < /dev/null", "no guesses"),
        ("review RHYMES light --boards 2 --secret light", "each of the 2 boards"),
        ("next RHYMES - light might sight films=.g..y < shared.txt", "not with the clue"),
        ("next RHYMES - - < shared.txt", "standard input"),
        ("next RHYMES ligt=⬛🟩🟩🟩🟩", "has 4 letters"),
    ] {
        shell.run(&format!("lexact {}", line.replace("RHYMES", RHYMES))).fails(2, cause);
    }
}

#[test]
fn several_boards_are_reviewed_and_their_share_text_reads_back() {
    let shell = Shell::new();
    let wanted = shell.json(&format!("review {RHYMES} --secret night,forms forms light night"));
    assert_eq!((&wanted["won"], &wanted["turns"][1]["feedback"]), (&json!(true), &json!([".gggg", null])));
    assert_eq!(wanted["puzzle"]["max_guesses"], 7);
    shell.write("shared.txt", wanted["share_text"].as_str().unwrap());
    for options in ["--boards 2", "--secret night,forms"] {
        assert_eq!(shell.json(&format!("review {RHYMES} {options} - forms light night < shared.txt")), wanted);
    }
}

#[test]
fn the_adversary_gives_in_to_the_line_that_solve_finds() {
    let shell = Shell::new();
    let win = shell.json(&format!("solve {RHYMES} --adversary"));
    assert_eq!((&win["guesses"], &win["proven"]), (&json!(4), &json!(true)));
    let guesses: Vec<_> = win["turns"].as_array().unwrap().iter().map(|turn| turn["guess"].as_str().unwrap()).collect();
    let played = shell.run(&format!("printf '%s\\n' {} | lexact play {RHYMES} --host --adversary", guesses.join(" ")));
    assert!(played.ok().contains("Solved in 4 guesses"));
    shell.run(&format!("lexact solve {RHYMES} --adversary --max-guesses 3")).fails(1, "one takes 4");
}

#[test]
fn a_habit_is_priced_checked_and_advised() {
    let shell = Shell::new();
    let habit = shell.json(&format!("solve {RHYMES} --first light,forms --out habit.json"));
    assert_eq!((&habit["total"], &habit["guarantee"]["first"]), (&json!(26), &json!("light,forms")));
    shell.run(&format!("lexact check {RHYMES} habit.json --first 'LIGHT, forms'")).ok();
    shell
        .run(&format!("lexact check {RHYMES} habit.json --first light,films"))
        .fails(1, "it plays 'forms', not 'films'");
    assert_eq!(shell.json(&format!("next {RHYMES} --first light,mines light=.gggg"))["guess"], "mines");
    shell.run(&format!("lexact solve {RHYMES} --first light,light")).fails(2, "comes twice");
    shell.run(&format!("lexact solve {RHYMES} --first light,forms --checkpoint c")).fails(2, "one word");
    shell.run(&format!("lexact solve {RHYMES} --first light,might --max-guesses 3")).fails(1, "with this opening");
}

#[test]
fn openers_of_ones_own_are_ranked() {
    let shell = Shell::new();
    shell.write("mine.txt", "Light\nmines\nforms\n");
    let answer = shell.json(&format!("solve {RHYMES} --openers mine.txt"));
    let total = |word| shell.json(&format!("solve {RHYMES} --first {word}"))["total"].clone();
    let ranking: Vec<_> =
        answer["ranking"].as_array().unwrap().iter().map(|row| (row["guess"].clone(), row["total"].clone())).collect();
    assert_eq!(ranking, ["forms", "mines", "light"].map(|word| (json!(word), total(word))));
    assert_eq!((&answer["first"], &answer["proven"]), (&json!("forms"), &json!(true)));
    assert!(shell.run(&format!("lexact solve {RHYMES} --openers mine.txt")).ok().contains("with one of these openers"));
    shell.write("mine.txt", "light\ncrane\n");
    shell.run(&format!("lexact solve {RHYMES} --openers mine.txt")).fails(2, "--openers: 'crane' is not in");
}
