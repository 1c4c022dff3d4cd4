//! The guessing commands, as a user runs them.
#![cfg(unix)]

mod certificates;
mod checkpoint;
mod commands;
mod daily;
mod data;
mod judge;
mod lists;
mod manual;
mod records;
mod reference;
mod released;
mod study;
mod submissions;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder to run commands in. It has a book of its own, and the examples.
struct Shell(TempDir);

struct Ran {
    code: Option<i32>,
    out: String,
    err: String,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Written directly, since the test harness hides what a passing test prints.
fn skip(reason: &str) {
    std::io::stderr().write_all(format!("skipped: {reason}\n").as_bytes()).unwrap();
}

impl Shell {
    fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.run("cp -r \"$ROOT/examples\" .").ok();
        shell
    }

    /// A shell with the reference data in `$DATA`, or nothing if there is none.
    fn with_data() -> Option<Self> {
        if !data::folder().is_dir() {
            skip(&format!("no reference data in {}", data::folder().display()));
            return None;
        }
        Some(Self::new())
    }

    fn command(&self, line: &str) -> Command {
        let ours = Path::new(env!("CARGO_BIN_EXE_lexact")).parent().unwrap().to_owned();
        let path =
            std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())));
        let mut command = Command::new("sh");
        command
            .args(["-c", line])
            .current_dir(&self.0)
            .env("PATH", path.unwrap())
            .env("LEXACT_BOOK", self.0.path().join("book"));
        command.env("ROOT", root()).env("DATA", data::folder()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The answer of `lexact ARGS --json`, which must succeed.
    #[track_caller]
    fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.run(&format!("lexact {args} --json")).ok()).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

impl Ran {
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    fn fails(self, code: i32, cause: &str) -> String {
        assert!(
            self.code == Some(code) && self.err.contains(cause),
            "wanted {code} and '{cause}', got {:?}: {}",
            self.code,
            self.err
        );
        self.out
    }
}
