//! `solve --certificate`, verified by `check` and by the second checker in `examples/`.

use serde_json::{Value, json};

use crate::Shell;

fn second_checker(shell: &Shell, args: &str) -> crate::Ran {
    shell.run(&format!("python3 examples/check_certificate.py {args}"))
}

/// Rewrites the lines of the certificate `proof.gz` with `sed`, into `edited.gz`.
fn edit(shell: &Shell, script: &str) {
    shell.run(&format!("gzip -dc proof.gz | sed -E '{script}' | gzip > edited.gz")).ok();
}

#[test]
fn both_checkers_accept_the_optimum_and_refuse_one_more() {
    let shell = Shell::new();
    let mut random = fastrand::Rng::with_seed(3);
    let mut list = |count: usize, letters: &str| -> std::collections::BTreeSet<String> {
        (0..count)
            .map(|_| (0..3).map(|_| random.choice(letters.chars().collect::<Vec<_>>()).unwrap()).collect())
            .collect()
    };
    let (words, others, codes) = (list(24, "abcdefghi"), list(12, "abcdefghi"), list(999, "abc"));
    shell.write("words.txt", &words.iter().map(|word| format!("{word}\n")).collect::<String>());
    shell.write("others.txt", &others.iter().map(|word| format!("{word}\n")).collect::<String>());
    shell.write("codes.txt", &codes.iter().map(|word| format!("{word}\n")).collect::<String>());
    shell.write(
        "words.csv",
        &words.iter().zip(1..).map(|(word, at)| format!("{word},{}\n", at % 7 + 1)).collect::<String>(),
    );
    for (game, lists, ours, mode) in [
        ("wordle", "--words words.txt", "", "free"),
        ("wordle", "--words words.txt --guesses others.txt", "--hard", "hard"),
        ("wordle", "--words words.csv --guesses others.txt", "--consistent --weighted", "consistent"),
        ("wordle", "--words words.csv", "--weighted --max-guesses 2 --minimize losses", "free"),
        ("mastermind", "--words codes.txt", "", "free"),
        ("mastermind", "--words codes.txt", "--consistent --first aab", "consistent"),
        ("black-only", "--words codes.txt", "", "free"),
        ("jotto", "--words words.txt", "", "free"),
        ("match", "--words words.txt", "--minimize worst", "free"),
        ("fallout", "--words words.txt", "", "free"),
    ] {
        let puzzle = format!("{game} {lists} {ours}");
        let solved = shell.json(&format!("solve {puzzle} --out best.json --certificate proof.gz"));
        let checked = shell.json(&format!("check {puzzle} best.json --certificate proof.gz"));
        assert_eq!((&checked["optimal"], &checked["lower_bound"]), (&json!(true), &solved["lower_bound"]), "{puzzle}");

        let second = second_checker(&shell, &format!("{game} proof.gz {lists} --mode {mode}")).ok();
        let bound: u128 = second.trim_end().trim_end_matches('}').rsplit(' ').next().unwrap().parse().unwrap();
        if !ours.contains("weighted") && !ours.contains("worst") && game != "fallout" {
            assert_eq!(Some(bound), solved["total"].as_u64().map(u128::from), "{puzzle}");
        }
        let too_much = if ours.contains("worst") { words.len() as u128 } else { bound + 1 };
        edit(&shell, &format!("2s/,0,{bound},/,0,{too_much},/"));
        shell.run(&format!("lexact check {puzzle} --certificate edited.gz")).fails(1, "line 2: ");
        second_checker(&shell, &format!("{game} edited.gz {lists} --mode {mode}")).fails(1, "line 2: ");
    }
}

#[test]
fn tables_languages_and_the_other_games_are_certified_and_no_more() {
    let shell = Shell::new();
    shell.write("es.txt", "niña piña viña riña caña maña cana lana rana calle valle talle llama llana pollo\n");
    shell.write("en.txt", "batch catch hatch latch match patch watch light might night right sight crane\n");
    let cell = |guess: i32, secret: i32| ["hit", "warm", "warm", "cold"][guess.abs_diff(secret).min(3) as usize];
    let row = |guess| format!("{guess},{}\n", (1..=9).map(|secret| cell(guess, secret)).collect::<Vec<_>>().join(","));
    shell.write("table.csv", &format!(",1,2,3,4,5,6,7,8,9\n{}", (1..=11).map(row).collect::<String>()));
    for puzzle in [
        "mastermind --black-only --pegs 3 --colors 4",
        "mastermind --pegs 3 --colors red,blue,green --first red,red,blue",
        "bulls --pegs 3 --colors 5",
        "nerdle --length 5",
        "custom --table table.csv",
        "daily --words en.txt --max-guesses 0 --hard",
        "wordle --words es.txt --language es --length 4",
        "wordle --words es.txt --letters ll,ñ --length 4 --hard --max-guesses 0",
        "wordle --words es.txt --fold-accents --length 4",
    ] {
        let solved = shell.json(&format!("solve {puzzle} --out best.json --certificate proof.gz"));
        let checked = shell.json(&format!("check {puzzle} best.json --certificate proof.gz"));
        assert_eq!((&checked["optimal"], &checked["lower_bound"]), (&json!(true), &solved["lower_bound"]), "{puzzle}");
        let bound: u128 = shell.run("gzip -dc proof.gz | sed -n 2p | cut -d, -f3").ok().trim().parse().unwrap();
        edit(&shell, &format!("2s/,0,{bound},/,0,{},/", bound + 1));
        shell.run(&format!("lexact check {puzzle} --certificate edited.gz")).fails(1, "line 2: ");
    }
}

#[test]
fn a_worse_strategy_or_another_puzzle_is_refused() {
    let shell = Shell::new();
    shell.json("solve mastermind --pegs 3 --colors 4 --out best.json --certificate proof.gz");
    shell.json("solve mastermind --pegs 3 --colors 4 --first 111 --out worse.json --certificate opener.gz");
    let check = |args: &str| shell.run(&format!("lexact check mastermind --pegs 3 --colors 4 {args} --json"));
    let answer = |out: String| {
        let fields: Value = serde_json::from_str(&out).unwrap();
        json!([fields["valid"], fields["optimal"], fields["lower_bound"]])
    };
    assert_eq!(answer(check("best.json").ok()), json!([true, null, null]));
    assert_eq!(answer(check("best.json --certificate - < proof.gz").ok()), json!([true, true, 206]));
    assert_eq!(answer(check("--certificate proof.gz").ok()), json!([true, false, 206]));
    let worse = check("worse.json --certificate proof.gz").fails(1, "the strategy does not meet its bound");
    assert_eq!(answer(worse), json!([true, false, 206]));
    check("worse.json --certificate opener.gz --first 111").ok();
    let opener = check("worse.json --certificate opener.gz").fails(1, "speaks only for the opener '111'");
    assert_eq!(answer(opener), json!([false, false, null]));
    check("--certificate opener.gz --first 112").fails(1, "speaks only for the opener '111'");
    for other in ["--consistent", "--max-guesses 5"] {
        check(&format!("--certificate proof.gz {other}")).fails(1, "line 1: it is for another puzzle");
    }

    shell.run("head -c 300 proof.gz > short.gz").ok();
    check("best.json --certificate short.gz").fails(2, "not a whole gzip file");
    check("--certificate best.json").fails(2, "best.json: line 1: this is not a whole gzip file");
    check("--certificate missing.gz").fails(2, "cannot read missing.gz");
    check("best.json --certificate proof.gz --compare").fails(2, "cannot be used with");
    check("- --certificate -").fails(2, "cannot both come from standard input");
    check("--certificate proof.gz --out copy.json").fails(2, "need a strategy");
    check("best.json --certificate proof.gz --out proof.gz --format json").fails(2, "would overwrite the certificate");
}

#[test]
fn no_strategy_an_unproven_answer_and_a_resumed_proof_are_certified() {
    let (shell, puzzle) = (Shell::new(), "mastermind --pegs 3 --colors 5");
    shell.run(&format!("lexact solve {puzzle} --max-guesses 4 --certificate none.gz")).fails(1, "wrote a certificate");
    assert_eq!(shell.json(&format!("check {puzzle} --max-guesses 4 --certificate none.gz"))["impossible"], true);
    assert_eq!(shell.json(&format!("check {puzzle} --max-guesses 5 --certificate none.gz"))["impossible"], false);

    let unproven = shell.json(&format!("solve {puzzle} --method random --certificate low.gz"));
    assert_eq!(unproven["proven"], false);
    assert_eq!(shell.json(&format!("check {puzzle} --certificate low.gz"))["lower_bound"], unproven["lower_bound"]);

    shell.json(&format!("solve {puzzle} --checkpoint saved"));
    shell.json(&format!("solve {puzzle} --checkpoint saved --out best.json --certificate proof.gz"));
    assert_eq!(shell.json(&format!("check {puzzle} best.json --certificate proof.gz"))["optimal"], true);
}

#[test]
fn a_certificate_that_cannot_be_made_is_refused_before_the_search() {
    let shell = Shell::new();
    let solve = |args: &str| shell.run(&format!("lexact solve {args}"));
    solve("wordle --certificate -").fails(2, "needs a file");
    solve("wordle --certificate no/folder.gz").fails(2, "cannot write no/folder.gz");
    solve("wordle --certificate a.json --out a.json").fails(2, "would overwrite the certificate");
    solve("wordle --certificate saved --checkpoint saved").fails(2, "would overwrite the checkpoint");
    solve("wordle --words examples/rhymes.txt --certificate examples/rhymes.txt").fails(2, "would overwrite");
    solve("wordle --certificate proof.gz --memory 30M").fails(3, "raise --memory");
    solve("nerdle --length 5 --commutative --certificate proof.gz").fails(2, "does not go with certificates");
    solve("mastermind --first 1122,3456 --certificate proof.gz").fails(2, "speaks for one opener");
    solve("mastermind --pegs 6 --colors 7 --certificate proof.gz").fails(2, "at most 65535 secrets");
}

#[test]
fn the_judges_list_that_cannot_be_won_is_certified() {
    let Some(shell) = Shell::with_data() else { return };
    let puzzle = "match --words \"$DATA/match/issue26969-iiiiii.json\" --max-guesses 10 --certificate proof.gz";
    shell.run(&format!("lexact solve {puzzle}")).fails(1, "wrote a certificate");
    assert_eq!(shell.json(&format!("check {puzzle}"))["impossible"], true);
}

/// Files that released versions wrote. They must check for ever: add to them, and change none.
#[test]
fn certificates_of_every_version_check() {
    let shell = Shell::new();
    shell
        .run(
            "cp \"$ROOT\"/crates/lexact-cli/tests/certificates/* \"$ROOT\"/crates/lexact-cli/tests/checkpoints/*.csv .",
        )
        .ok();
    for (file, puzzle) in [
        ("1-mastermind.gz", "mastermind --pegs 3"),
        ("1-weighted.gz", "wordle --words words.csv --weighted --hard"),
        ("1-worst.gz", "bulls --pegs 3 --colors 6 --consistent --minimize worst"),
    ] {
        shell.json(&format!("solve {puzzle} --out strategy.json"));
        assert_eq!(
            shell.json(&format!("check {puzzle} strategy.json --certificate {file}"))["optimal"],
            true,
            "{file}"
        );
    }
}
