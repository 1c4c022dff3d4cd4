//! `lexact delete`, as a user runs it.

#[path = "guess/data.rs"]
mod data;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// No shortcut settles this word, and the search needs many positions.
const HARD: &str = "\
    40 37 55 0 50 10 18 46 44 43 14 41 17 36 48 11 22 19 35 34 33 27 7 30 29 26 16 5 45 52 47 13 24 23 32 25 54 21 \
    20 51 42 12 2 15 53 9 39 8 6 31 38 28 49 4 3 1";

#[derive(Debug)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lexact"));
    command.arg("delete").args(args);
    command
}

fn run(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let output = assert_cmd::Command::from_std(command(args)).write_stdin(input.as_ref()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// The output of a run that must go without a message.
fn answer(args: &[&str], input: impl AsRef<[u8]>) -> String {
    let run = run(args, input);
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    run.out
}

fn objects(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn reference(name: &str) -> Option<String> {
    let path = data::folder().join("deletion").join(name);
    let text = std::fs::read_to_string(&path).ok();
    if text.is_none() {
        assert!(std::env::var_os("CI").is_none(), "{} is missing", path.display());
        eprintln!("skipped: {} is missing", path.display());
    }
    text
}

#[test]
fn agrees_with_the_reference_values() {
    let Some(table) = reference("values.tsv") else { return };
    let rows: Vec<_> = table.lines().skip(1).map(|row| row.split_once('\t').unwrap()).collect();
    assert!(rows.len() > 80);
    for (method, longest) in [("auto", 99), ("sweep", 28)] {
        let rows = || rows.iter().filter(|(word, _)| word.len() <= longest);
        let words: String = rows().map(|(word, _)| format!("{word}\n")).collect();
        let moves: String = rows().map(|(_, value)| format!("{value}\n")).collect();
        let winners: String = rows().map(|(_, value)| format!("{}\n", &value[..1])).collect();
        assert_eq!(answer(&["--moves", "--method", method], &words), moves);
        assert_eq!(answer(&["--method", method], &words), winners);
    }
}

#[test]
fn agrees_with_hackerrank() {
    let (Some(input), Some(output)) = (reference("hackerrank.in"), reference("hackerrank.out")) else { return };
    assert_eq!(answer(&["--hackerrank"], input), output);
}

#[test]
fn hackerrank_input_that_miscounts_is_refused() {
    for (input, out, err) in [
        ("2\n3\n2 1\n\n3\n3 2 1\n", "?\nBob\n", "line 3: \"2 1\": it has 2 numbers, but the line before says 3"),
        ("2\n2\n2 1\n", "Alice\n", "the input ends after 1 of its 2 cases"),
        ("1\n2\n2 1\n2\n2 1\n", "Alice\n", "line 4: the input goes on after the 1 cases"),
        ("2\n2 1\n2 1\n", "", "line 2: \"2 1\": expected the length of a case"),
        ("two\n", "", "line 1: \"two\": expected the number of cases"),
        ("", "", "the input is empty"),
    ] {
        let run = run(&["--hackerrank"], input);
        assert!(run.code == 2 && run.out == out && run.err.contains(err), "{run:?}");
    }
}

#[test]
fn numbers_come_as_arguments_or_lines() {
    assert_eq!(answer(&["--numbers", "--moves", "10,9,11", "3 2 1"], ""), "1\t0,1\n0\t\n");
    assert_eq!(answer(&["--numbers", "3", "-2", "-10"], ""), "0\n");
    assert_eq!(answer(&["--numbers"], "100 20 3\n2, 1\n"), "0\n1\n");
    assert!(run(&["3 1 2"], "").err.contains("add --numbers"));
}

#[test]
fn text_is_read_however_it_was_saved() {
    let utf16 = |order: fn(u16) -> [u8; 2]| "\u{feff}bad\r\n\r\nВБА\r\n".encode_utf16().flat_map(order).collect();
    let plain = ["bad\n\ncba", "\u{feff}BAD\r\n \r\n cBa\t\r\n", "bad\r\rγβα\r"].map(Vec::from);
    for input in plain.into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        assert_eq!(answer(&[], &input), "1\n\n0\n", "{input:?}");
    }
}

#[test]
fn a_bad_line_is_named_and_the_others_are_answered() {
    let input = b"bad\nabc\n\nit's\ncaf\xe9\ncba\n";
    let plain = run(&[], input);
    assert_eq!((plain.code, plain.out.as_str()), (2, "1\n?\n\n?\n?\n0\n"));
    for message in ["line 2: \"abc\": it already rises", "line 4: \"it's\": character 3", "line 5: ", "not UTF-8"] {
        assert!(plain.err.contains(message), "{plain:?}");
    }
    let json = objects(&run(&["--json", "--moves"], input).out);
    assert_eq!(json[0], json!({"word": "bad", "first_player_wins": true, "winning_moves": [0, 1]}));
    assert!(json[1]["word"] == "abc" && json[1]["error"].is_string() && json[1].get("first_player_wins").is_none());
    assert_eq!(json[4], json!({"word": "cba", "first_player_wins": false, "winning_moves": []}));
}

#[test]
fn empty_input_gets_a_notice() {
    let run = run(&[], "");
    assert!(run.code == 0 && run.out.is_empty() && run.err.contains("no words"), "{run:?}");
}

#[test]
fn a_word_beyond_the_limits_gets_no_guess() {
    let (long, sweep) = ("ba".repeat(17), "--method=sweep");
    for (args, word, cause) in [
        (&[sweep, "--memory=32M"][..], long.as_str(), "a sweep of 34 letters needs"),
        (&[sweep, "--memory=2G", "--time-limit=0.001"], &long, "time limit of 0.001 s"),
        (&[sweep], &long.repeat(3), "102 letters are too many for a sweep"),
        (&["--memory=13M"], &long.repeat(1000), "that --memory allows"),
        (&["--memory=13M", "--numbers"], HARD, "the search ran out of memory"),
        (&["--time-limit=0.01", "--numbers"], HARD, "time limit of 0.01 s"),
    ] {
        let easy = if args.contains(&"--numbers") { "2 1" } else { "ba" };
        let run = run(args, format!("{easy}\n{word}\n{easy}\n"));
        assert!(run.code == 3 && run.out == "1\n?\n1\n" && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn long_structured_words_need_no_table() {
    let row = |entry: &dyn Fn(usize) -> usize| (0..1000).map(|i| format!("{} ", entry(i))).collect::<String>() + "\n";
    let falling = row(&|i| 1000 - i);
    let mostly_falling = row(&|i| if i % 10 == 3 { i * 7919 % 1000 } else { 1000 - i });
    let two_runs = row(&|i| i + i % 2 * 5000);
    let mountain = row(&|i| i.min(999 - i));
    let input = [falling, mostly_falling, row(&|_| 7), mountain, two_runs].concat();
    let all = (0..1000).map(|place| place.to_string()).collect::<Vec<_>>().join(",");
    assert_eq!(answer(&["--numbers", "--moves", "--memory=13M"], input), format!("1\t{all}\n").repeat(4) + "0\t\n");
    assert_eq!(answer(&["--memory=13M", "pneumonoultramicroscopicsilicovolcanoconiosis"], ""), "1\n");
}

#[test]
fn each_answer_comes_before_the_next_line_is_read() {
    let mut child = command(&[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (word, answer) in [("\n", ""), ("bad\r", "1"), ("\ncba\n", "0")] {
        input.write_all(word.as_bytes()).unwrap();
        assert_eq!(output.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn explain_marks_the_winning_letters_and_plays_to_the_end() {
    let out = answer(&["--explain", "banana"], "");
    assert!(out.starts_with("ba[n]a[n]a: the first player wins") && out.contains("1. first   ba[n]ana\n"), "{out}");
    assert!(out.ends_with("so the first player has won.\n"), "{out}");
    let json = objects(&answer(&["--explain", "--json", "cba"], ""));
    assert_eq!(json, [json!({"word": "cba", "first_player_wins": false, "winning_moves": [], "best_line": [0, 0]})]);
}

#[test]
fn positions_are_distinct_and_streamed() {
    assert_eq!(answer(&["--positions", "bab"], ""), "bab\t1\nba\t1\nbb\t1\nb\t0\nab\t0\na\t0\n");
    assert_eq!(
        objects(&answer(&["--positions", "--json", "aa"], ""))[1],
        json!({"word": "a", "first_player_wins": false})
    );

    // Far too many to finish, so these lines were streamed. Then the closed pipe ends the command quietly.
    let endless = ["--positions", "pneumonoultramicroscopicsilicovolcanoconiosis"];
    let mut child = command(&endless).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(1000).count(), 1000);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    assert_eq!(run(&[&endless[..], &["--time-limit=0.02"]].concat(), "").code, 3);
}

#[test]
fn play_gives_hints_takes_moves_back_and_names_the_winner() {
    let out = answer(&["--play", "cbad"], "undo\nhint\n9\nx\nd\n");
    for line in ["no move to take back", "wins: cba[d]", "\"9\": type a number from 0 to 3", "\"x\": type a number"] {
        assert!(out.contains(line), "{out}");
    }
    assert!(answer(&["--play", "cbad"], "3\n0\n").ends_with("a rises: you win.\n"));
    assert!(answer(&["--play", "cbad"], "0\n").ends_with("rises: the solver wins.\n"));
    assert!(answer(&["--play", "--solver-first", "cbad"], "hint\n0\n").contains("No move wins"));

    let out = answer(&["--play", "banana"], "a\n0\nundo\nhint\nquit\n");
    assert!(out.contains("there are several") && out.contains("wins: ba[n]a[n]a"), "{out}");
    assert_eq!(run(&["--play", "abc"], "").code, 2);
}
