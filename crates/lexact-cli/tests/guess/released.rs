//! Each release's recorded commands must keep their exit codes, JSON keys and values, and its files must still open.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{Shell, data, skip};

/// Replays the recorded commands for which `wanted(arguments)` holds, in a copy of each release's folder.
fn replay(wanted: impl Fn(&[&str]) -> bool) {
    let releases = data::folder().join("../released");
    let Ok(folders) = fs::read_dir(&releases) else {
        return skip(&format!("no files of earlier releases in {}", releases.display()));
    };
    let mut replayed = 0;
    for folder in folders.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let shell = shell_with_copy_of(&folder);
        for line in shell.read("released/copy/commands.jsonl").lines() {
            let record: Value = serde_json::from_str(line).unwrap();
            let arguments: Vec<_> = record["args"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
            if wanted(&arguments) {
                assert_replays(&shell, &arguments, &record);
                replayed += 1;
            }
        }
    }
    assert!(replayed > 0);
}

/// The commands rewrite their checkpoints, and name the reference data as `../../data`.
fn shell_with_copy_of(folder: &Path) -> Shell {
    let shell = Shell::new();
    let mut copy = shell.command(r#"mkdir released && cp -R "$1" released/copy && chmod -R u+w released"#);
    assert!(copy.arg("sh").arg(folder).status().unwrap().success());
    std::os::unix::fs::symlink(fs::canonicalize(data::folder()).unwrap(), shell.0.path().join("data")).unwrap();
    shell
}

fn assert_replays(shell: &Shell, arguments: &[&str], record: &Value) {
    // The records were made within the default time limit, but this build and this machine may be slower.
    let is_timed = ["next", "review"].contains(&arguments[0]) && !arguments.contains(&"--boards");
    let mut command = shell.command(r#"cd released/copy && lexact "$@" --json"#);
    command.arg("sh").args(arguments).args(is_timed.then_some("--time-limit=0"));
    let output = command.output().unwrap();
    let context = format!("lexact {}\n{}", arguments.join(" "), String::from_utf8_lossy(&output.stderr));

    assert_eq!(output.status.code().map(i64::from), record["exit"].as_i64(), "{context}");
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    for key in record["keys"].as_array().unwrap().iter().flat_map(Value::as_str) {
        assert!(answer.get(key).is_some(), "'{key}' is missing from {context}");
    }
    for (key, value) in record["values"].as_object().unwrap() {
        assert_eq!(&answer[key], value, "'{key}' of {context}");
    }
    if arguments.contains(&"--checkpoint") {
        // A checkpoint that is not taken over whole causes a notice.
        assert!(output.stderr.is_empty(), "{context}");
    }
}

#[test]
fn released_commands_and_strategies_give_the_same_answers() {
    replay(|arguments| !arguments.contains(&"--checkpoint"));
}

#[test]
fn released_checkpoints_resume_to_the_same_optimum() {
    replay(|arguments| arguments.contains(&"--checkpoint"));
}
