//! `solve --checkpoint`: kills, refusals, a full disk, and the files that earlier releases wrote.

use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::Shell;

/// It takes a second or two, all of it below the opener.
const SLOW: &str = "solve mastermind --colors 8 --first 1111 --no-book";
const QUICK: &str = "solve mastermind --pegs 3 --no-book";

fn start(shell: &Shell, args: &str) -> Child {
    shell.command(&format!("exec lexact {args}")).stdout(Stdio::null()).spawn().unwrap()
}

fn files(shell: &Shell) -> String {
    shell.run("ls -A").ok().replace('\n', " ")
}

#[test]
fn twenty_kills_change_nothing() {
    let (shell, mut random) = (Shell::new(), fastrand::Rng::with_seed(1));
    let whole = shell.json(&format!("{SLOW} --out whole.json"));
    let (mut saved, mut killed) = (String::new(), 0);
    for kill in 0..20 {
        let mut run =
            start(&shell, &format!("{SLOW} --threads {} --checkpoint c --checkpoint-every 0.02", 1 + kill % 2));
        // Each run gets as far as one save, however slow the machine.
        let now = || std::fs::read_to_string(shell.0.path().join("c")).unwrap_or_default();
        while now() == saved && run.try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(1));
        }
        sleep(Duration::from_micros(random.u64(..30_000)));
        run.kill().unwrap();
        let code = run.wait().unwrap().code();
        assert!(matches!(code, None | Some(0)));
        killed += u32::from(code.is_none());
        saved = now();
    }
    assert!(killed > 0 && saved.contains("\"spent\""), "no work was saved");
    let resumed = shell.json(&format!("{SLOW} --checkpoint c --out resumed.json"));
    assert!(resumed["proven"] == true && resumed["total"] == whole["total"]);
    assert_eq!(shell.read("resumed.json"), shell.read("whole.json"));
    assert_eq!(files(&shell), "c examples resumed.json whole.json ");
}

#[test]
fn limits_and_output_may_change_between_runs() {
    let shell = Shell::new();
    let puzzle = "solve mastermind --rank 3";
    let plain = shell.json(&format!("{puzzle} --out plain.paths"));
    shell.run(&format!("lexact {puzzle} --checkpoint c --time-limit 0.05 --threads 1"));
    let resumed = shell.json(&format!("{puzzle} --checkpoint c --threads 2 --memory 64M --out resumed.paths"));
    assert_eq!((&resumed["ranking"], &resumed["book"]), (&plain["ranking"], &false.into()));
    assert_eq!(shell.read("resumed.paths"), shell.read("plain.paths"));

    let (finished, again) = (shell.read("c"), shell.json(&format!("{puzzle} --checkpoint c")));
    assert!(again["ranking"] == plain["ranking"] && again["nodes"].as_u64() < Some(5));
    assert_eq!(shell.read("c"), finished);
}

#[test]
fn a_file_that_is_not_this_proofs_is_refused_and_untouched() {
    let shell = Shell::new();
    shell.json(&format!("{QUICK} --checkpoint good"));
    let good = shell.read("good");
    let refuses = |text: &str, args: &str, cause: &str| {
        shell.write("c", text);
        shell.run(&format!("lexact {args} --checkpoint c")).fails(2, cause);
        assert_eq!((shell.read("c"), files(&shell)), (text.into(), "c examples good ".into()));
    };
    refuses(&good, &format!("{QUICK} --colors 5"), "c: the checkpoint belongs to another puzzle");
    refuses(&good, &format!("{QUICK} --max-guesses 5"), "it has max_guesses none, not 5");
    refuses(&good, &format!("{QUICK} --first 112"), "it has first none, not \"112\"");
    refuses(&good, &format!("{QUICK} --rank 2"), "it has rank 1, not 2");
    refuses(&good, &format!("{QUICK} --consistent"), "it has mode");
    refuses(&good, &format!("{QUICK} --method entropy"), "for the exact search");
    refuses(&good, &format!("{QUICK} --out ./c --format json"), "--out would overwrite the checkpoint");
    refuses(&good.replacen("checkpoint 2", "checkpoint 3", 1), QUICK, "newer release");
    refuses(&good.replacen("\"bound\":8", "\"bound\":7", 1), QUICK, "checksum does not match");
    for cut in [18, 60, good.len() / 2, good.len() - 1] {
        refuses(&good[..cut], QUICK, "c: the checkpoint is damaged");
    }
    refuses("", QUICK, "empty");
    refuses("light\nmight\n", QUICK, "not a checkpoint");
    shell.run(&format!("lexact {QUICK} --checkpoint examples")).fails(2, "not a plain file");
    shell.run(&format!("lexact {QUICK} --checkpoint no/c")).fails(2, "no/c: cannot write the checkpoint");
    shell.run(&format!("lexact {QUICK} --checkpoint-every 5")).fails(2, "--checkpoint");

    shell.write("c", &good.replace('\n', "\r\n"));
    assert_eq!(shell.json(&format!("{QUICK} --checkpoint c"))["total"], 854);
}

#[test]
fn sigterm_saves_and_answers_even_if_it_comes_twice() {
    // A slow machine needs longer before there is any work to save.
    let saves_after = |seconds: u32| {
        let shell = Shell::new();
        // The first file is written once the signals are caught, and the next save would be a minute later.
        let wait = format!("until [ -e c ]; do sleep 0.01; done; cp c first; sleep {seconds}");
        let solve = "lexact solve mastermind --pegs 5 --checkpoint c --no-book --json";
        let ran = shell.run(&format!("({wait}; kill -TERM $$; sleep 0.01; kill -TERM $$) & exec {solve}"));
        assert!(matches!(ran.code, Some(0 | 3)), "{:?} {}", ran.code, ran.err);
        assert_eq!(files(&shell), "c examples first ");
        ran.out.contains("\"proven\":false") && shell.read("c") != shell.read("first")
    };
    assert!([1, 5, 25].into_iter().any(saves_after));
}

/// A limit on the size of files fails a write as a full disk does.
#[test]
fn a_full_disk_keeps_the_last_good_file() {
    let shell = Shell::new();
    let solve =
        |blocks: u32| shell.run(&format!("trap '' XFSZ; ulimit -f {blocks}; lexact {QUICK} --rank 99 --checkpoint c"));
    solve(0).fails(2, "c: cannot write the checkpoint: ");
    assert_eq!(files(&shell), "examples ");
    assert!(solve(2).fails(0, "the last good one is kept").contains("Proven"));
    assert_eq!(files(&shell), "c examples ");
    assert_eq!(shell.json(&format!("{QUICK} --rank 99 --checkpoint c"))["total"], 854);
}

/// Unfinished proofs that released versions wrote, with their options and what they minimise. They
/// must open for ever: add to them, and change none. `lexact generate` made their lists.
const SAVED: [(&str, &str, &str, u64); 6] = [
    ("1-mastermind", "mastermind --first 1111", "total", 6318),
    ("1-match", "match --words words.csv", "total", 616),
    ("1-wordle", "wordle --words letters.txt --hard --first aaal", "total", 6086),
    ("1-worst", "bulls --colors 9 --consistent --minimize worst", "worst", 7),
    ("1-weighted", "jotto --words words.csv --weighted --minimize losses --max-guesses 4", "found", 77),
    ("2-mastermind", "mastermind --first 1111", "total", 6318),
];

#[test]
fn checkpoints_of_every_version_resume() {
    let shell = Shell::new();
    shell.run("cp \"$ROOT\"/crates/lexact-cli/tests/checkpoints/* .").ok();
    for (name, puzzle, quantity, best) in SAVED {
        assert!(shell.read(name).contains("\"below\""), "{name} holds no unfinished work");
        let resumed = shell.json(&format!("solve {puzzle} --threads 1 --checkpoint {name}"));
        let fresh = shell.json(&format!("solve {puzzle} --threads 1 --no-book"));
        assert_eq!((&resumed["proven"], &resumed[quantity]), (&true.into(), &best.into()), "{name}");
        assert_eq!(resumed["lower_bound"], fresh["lower_bound"], "{name}");
        assert!(resumed["nodes"].as_u64() < fresh["nodes"].as_u64(), "{name} saved no work");
    }
}

#[test]
fn what_an_older_search_proved_is_proved_again() {
    let shell = Shell::new();
    let fresh = shell.json(&format!("{QUICK} --checkpoint c"));
    // As a faulty search might have it: every opener is refuted.
    let body = shell.read("c").split_once('\n').unwrap().1.replace("\"search\":1", "\"search\":0");
    shell.write("body", &body.replace("\"bound\":", "\"bound\":9"));
    shell.run("(echo lexact-checkpoint 1 $( (sha256sum || shasum -a 256) < body | cut -c -64); cat body) > c").ok();
    let ran = shell.run(&format!("lexact {QUICK} --checkpoint c --json"));
    let again: serde_json::Value = serde_json::from_str(&ran.fails(0, "proved again")).unwrap();
    assert_eq!((&again["total"], &again["proven"]), (&fresh["total"], &true.into()));
    assert!(shell.read("c").contains("\"search\":1"));
}
