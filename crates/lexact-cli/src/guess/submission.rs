//! Runs a `class Solution` as it would be submitted to LeetCode.
//!
//! A harness in the solution's language supplies the `Master`. As on the site, one process plays all games, with a
//! new `Solution` for each, and a game lasts until `findSecretWord` returns.
//!
//! The harness reads the word count and then the words, a line each. Its own lines start with the byte 1: `?WORD` asks
//! for a score, and `!` ends the game. Any other line is the solution's, and goes to standard error.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use lexact::Stop;
use lexact::guess::{Case, Master};
use lexact::words::ListReader;
use tempfile::TempDir;

use super::files;
use super::program::Program;
use crate::exit::Failure;

/// The line of a harness that the solution replaces.
const PLACE: &str = "// SOLUTION";
/// What LeetCode imports for every solution. It is one line with the solution's first, so that line numbers hold.
const JAVA_PRELUDE: &str = "import java.util.*; import java.util.concurrent.*; import java.util.function.*; \
    import java.util.stream.*; import java.math.*; ";

#[derive(Clone, Copy)]
enum Language {
    Python,
    Cpp,
    Java,
    Rust,
}

impl Language {
    fn of(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_lowercase() {
            "py" => Some(Self::Python),
            "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }
}

/// Whether this is source code that cannot be started as a program.
pub fn is_source(path: &Path) -> bool {
    #[cfg(unix)]
    let is_program = |about: fs::Metadata| std::os::unix::fs::MetadataExt::mode(&about) & 0o111 != 0;
    #[cfg(not(unix))]
    let is_program = |_| false;
    match Language::of(path) {
        Some(Language::Python) => fs::metadata(path).is_ok_and(|about| !is_program(about)),
        language => language.is_some(),
    }
}

/// A solution that is ready to play.
pub struct Submission {
    command: Vec<OsString>,
    running: Option<Program>,
    /// It holds what was compiled, and is removed after the process has ended.
    _folder: TempDir,
}

impl Submission {
    /// Compiles a solution. The compiler's messages go to standard error.
    pub fn build(path: &Path) -> Result<Self, Failure> {
        let name = files::name(path);
        let fault = |fault: &str| Failure::input(fault).about(&name);
        let language =
            Language::of(path).ok_or_else(|| fault("a solution's file must end in .py, .cpp, .java or .rs"))?;
        let bytes = files::read(path)?;
        let source = ListReader::new().decode(&name, &bytes).map_err(|_| fault("save the solution as UTF-8"))?;
        let method = if matches!(language, Language::Rust) { "find_secret_word" } else { "findSecretWord" };
        if !source.contains(method) || !source.contains("Solution") {
            return Err(fault(&format!("there is no Solution with a method {method}")));
        }

        let folder = tempfile::Builder::new().prefix("lexact-judge").tempdir()?;
        let write = |file: &str, text: &str| {
            let path = folder.path().join(file);
            fs::write(&path, text).map(|()| OsString::from(path))
        };
        let binary = OsString::from(folder.path().join(format!("solution{}", std::env::consts::EXE_SUFFIX)));
        let run = |tools: &[&str], options: &[&str], files: &[&OsString]| {
            run_tool(tools, options, files)?.ok_or_else(|| fault("it does not compile"))
        };
        let command = match language {
            Language::Python => {
                let (solution, harness) = (write("solution.py", &source)?, include_str!("harness/harness.py"));
                let python = run(&["python3", "python"], &["-m", "py_compile"], &[&solution])?;
                vec![python, write("harness.py", harness)?, solution]
            }
            Language::Cpp => {
                let whole = include_str!("harness/harness.cpp").replace(PLACE, &format!("#line 1 {name:?}\n{source}"));
                run(
                    &["c++", "g++", "clang++"],
                    &["-std=c++20", "-O2", "-o"],
                    &[&binary, &write("solution.cpp", &whole)?],
                )?;
                vec![binary]
            }
            Language::Rust => {
                let whole = write("solution.rs", &include_str!("harness/harness.rs.in").replace(PLACE, &source))?;
                run(&["rustc"], &["--edition=2021", "-O", "-Awarnings", "-o"], &[&binary, &whole])?;
                vec![binary]
            }
            Language::Java => {
                let solution = write("Solution.java", &format!("{JAVA_PRELUDE}{source}"))?;
                let harness = write("Harness.java", include_str!("harness/Harness.java"))?;
                run(&["javac"], &["-encoding", "UTF-8", "-nowarn"], &[&solution, &harness])?;
                vec!["java".into(), "-cp".into(), folder.path().into(), "Harness".into()]
            }
        };
        Ok(Self { command, running: None, _folder: folder })
    }

    /// Plays one game. A solution that fails forfeits it, and is started anew for the next.
    pub fn play(&mut self, timeout: Duration, stop: &Stop, case: &Case, master: &mut Master) -> Result<(), Failure> {
        let mut program = self.running.take().map_or_else(|| Program::start(&self.command), Ok)?;
        let words: String = case.words().flat_map(|word| [word, "\n"]).collect();
        program.send(format!("{}\n{words}", case.words().len()));

        // A solution is not told its budget. Once it has lost, a copy of the Master lets it play on to its end.
        let (mut overtime, mut asked) = (None::<Master>, Instant::now());
        loop {
            let line = match program.line(asked, timeout, stop) {
                Ok(line) => line,
                Err(_) if overtime.is_some() => return Ok(()),
                Err(silence) => {
                    master.forfeit(&silence.describe("the solution", "findSecretWord returned", ""));
                    return Ok(());
                }
            };
            match line.trim_ascii_end() {
                [] => {}
                [1, b'!'] => break,
                [1, b'?', word @ ..] => {
                    let scorer = overtime.as_mut().unwrap_or(&mut *master);
                    program.send(format!("{}\n", scorer.guess(&String::from_utf8_lossy(word))));
                    if scorer.history().len() > case.words().len() + case.budget() as usize {
                        return Ok(());
                    }
                    if overtime.is_none() && master.is_over() && !master.is_won() {
                        overtime = Some(master.clone());
                    }
                    asked = Instant::now();
                }
                _ => drop(io::stderr().write_all(&line)),
            }
        }
        self.running = Some(program);
        Ok(())
    }
}

/// Runs the first of `tools` that is on the PATH, and returns its name if it succeeds.
fn run_tool(tools: &[&str], options: &[&str], files: &[&OsString]) -> Result<Option<OsString>, Failure> {
    for tool in tools {
        match Command::new(tool).args(options).args(files).stdin(Stdio::null()).stdout(io::stderr()).status() {
            Ok(status) => return Ok(status.success().then(|| tool.into())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(Failure::input(format!("cannot start {tool}: {error}"))),
        }
    }
    Err(Failure::input(format!("this solution needs {} on the PATH", tools.join(" or "))))
}
