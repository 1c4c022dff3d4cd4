//! What each operating system does in its own way. These tests need no shell, so they run on Windows too.

use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::mpsc::channel;
use std::thread::{sleep, spawn};
use std::time::Duration;

fn lexact(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lexact"));
    command.args(arguments.split(' '));
    command
}

#[test]
fn one_run_at_a_time_uses_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |more: &str| {
        let mut command = lexact(&format!("solve mastermind --pegs 5 --colors 7 --threads 1 --checkpoint c{more}"));
        command.current_dir(&folder).stdout(Stdio::null());
        command
    };
    let mut first = solve("").spawn().unwrap();
    while !folder.path().join("c").exists() && first.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(1));
    }
    let second = solve(" --time-limit 1").output().unwrap();
    first.kill().unwrap();
    first.wait().unwrap();
    let complaint = String::from_utf8_lossy(&second.stderr);
    assert!(second.status.code() == Some(2) && complaint.contains("another run is using"), "{complaint}");
}

#[test]
fn a_strategy_replaces_an_existing_file_and_passes_the_check() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("s.json"), "old").unwrap();
    let solve = "solve mastermind --pegs 3 --no-book --checkpoint c --out s.json";
    for arguments in [solve, solve, "check mastermind s.json --pegs 3"] {
        let output = lexact(arguments).current_dir(&folder).output().unwrap();
        assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("854"), "{output:?}");
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_judged_programs_children_end_with_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("case.json"), lexact("generate --count 3 --case").output().unwrap().stdout)
        .unwrap();
    // The shell starts a search that takes hours, and never guesses.
    let shell: &[_] = if cfg!(windows) { &["cmd", "/c"] } else { &["sh", "-c", "\"$@\"; true", "sh"] };
    let mut judge = lexact("judge case.json --timeout 1 --");
    judge.args(shell).arg(env!("CARGO_BIN_EXE_lexact"));
    judge.args("solve mastermind --pegs 5 --colors 8 --threads 1 --no-book --time-limit 90".split(' '));
    let mut judge = judge.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();

    // Every descendant inherits this pipe, so it closes only when the last of them has ended.
    let (mut pipe, (closed, closing)) = (judge.stderr.take().unwrap(), channel());
    spawn(move || {
        let mut complaint = String::new();
        closed.send(pipe.read_to_string(&mut complaint).map(|_| complaint))
    });
    assert_eq!(judge.wait().unwrap().code(), Some(1));
    let complaint = closing.recv_timeout(Duration::from_secs(30)).expect("a child is still running").unwrap();
    assert!(complaint.contains("gave no guess"), "{complaint}");
}
