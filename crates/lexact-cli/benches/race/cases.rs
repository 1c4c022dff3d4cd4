//! The suites, and how each side is asked to solve each case.

use std::path::{Path, PathBuf};

const FIRST_RELEASE: &str = "lexact-4fb91c1";
const AVERAGE: &str = "weighted_average";

#[derive(Clone)]
pub struct Case {
    pub suite: &'static str,
    pub name: String,
    /// The data files that it needs.
    pub files: Vec<PathBuf>,
    /// Our arguments, and the field of our JSON that holds the value.
    pub ours: Vec<String>,
    pub field: &'static str,
    pub peers: Vec<Peer>,
}

#[derive(Clone)]
pub struct Peer {
    pub program: &'static str,
    /// What the table calls it.
    pub label: String,
    /// The cuts that our own program is to leave out.
    pub without: &'static str,
    pub args: Vec<String>,
    /// A list whose words go to its standard input.
    pub words: Option<PathBuf>,
    /// Its value is the first number after this text.
    pub marker: &'static str,
    pub task: Task,
}

#[derive(Clone, Copy)]
pub enum Task {
    /// The same as ours, so the values must agree.
    Same,
    /// A slightly different game, with this value.
    Other(f64),
    /// A sample of the work. The whole is estimated to take this many times as long.
    Sample(f64),
    /// The same as ours, but stopped by a time limit long before its proof.
    Stopped,
}

fn split(text: &str) -> Vec<String> {
    text.split_whitespace().map(Into::into).collect()
}

fn path(path: &Path) -> String {
    path.display().to_string()
}

pub fn all(data: &Path) -> Vec<Case> {
    let (answers, guesses) = ("orig-answers-2315", "orig-guesses-12972");
    let list = |name: &str| data.join(format!("wordle/{name}.txt"));
    let from = |opener: &str, hard| {
        wordle(&format!("{opener}, original lists"), &list(answers), &list(guesses), Some(opener), hard)
    };
    let own = |name: &str, hard| wordle(&format!("{name}, own guesses"), &list(name), &list(name), None, hard);
    let wide = |name: &str, hard| wordle(&format!("{name}, all guesses"), &list(name), &list(guesses), None, hard);
    let whole = proof(&list(answers), &list(guesses), &list("openers-200"));
    let mut cases = vec![
        from("salet", false),
        from("raise", false),
        from("adieu", false),
        from("salet", true),
        from("least", true),
        own("sample-800", false),
        own("sample-800", true),
        own("sample-1200", false),
        wide("sample-400", false),
        wide("sample-400", true),
        whole.clone(),
    ];
    cases.extend([(4, 6), (5, 4), (3, 9), (4, 7)].map(|(pegs, colors)| pegs_case("mastermind", pegs, colors)));
    cases.extend([pegs_case("bulls", 4, 8), consistent_bulls(), pegs_case("bulls", 4, 10)]);
    let worst = ["hbaczn.json", "cymplm.json", "anqomr.json", "ccoyyo.json", "vftnkr.json"];
    cases.extend(worst.map(|file| matching(data, file, "worst")));
    cases.extend(["ccoyyo.json", "vftnkr.json", "random-80.txt"].map(|file| matching(data, file, "average")));

    cases.extend(hard_shapes(data));

    let long = [whole, from("xylyl", false), pegs_case("mastermind", 4, 9)];
    cases.extend(long.map(two_threads));
    cases.extend([
        without("cache", pegs_case("mastermind", 4, 7)),
        without("closed_forms", own("sample-800", false)),
        without("counting", from("salet", false)),
        without("branching", pegs_case("mastermind", 4, 7)),
        without("even", own("sample-800", false)),
        without("neighbours", wide("sample-400", false)),
        without("grouping", listed(data, "english-6.txt", false, "")),
        without("early_exit", listed(data, "english-6.txt", false, "")),
        without("sorted_columns", listed(data, "english-7.txt", false, "")),
        without("wide_tables", listed(data, "english-7.txt", false, "")),
        without("families", capped(data)),
        without("families", worst_case(data)),
        without("cores", worst_case(data)),
        without("winning_first", capped(data)),
        without("light_tail", weighted_position(data, "divan=...y.")),
        without("threats", weighted_position(data, "audio=...y.")),
        without("uncapped", weighted_position(data, "revue=.....")),
        without("dense_codes", own("sample-1200", false)),
        without("merging", from("adieu", false)),
        without("symmetry", pegs_case("mastermind", 4, 7)),
        without("renaming", pegs_case("mastermind", 4, 7)),
        without("covering", matching(data, "random-80.txt", "average")),
        stopped(without("reach", matching(data, "hbaczn.json", "worst"))),
        without("pairs", matching(data, "hbaczn.json", "average")),
        without("sides", matching(data, "hbaczn.json", "average")),
        without("shares", matching(data, "hbaczn.json", "average")),
        without("shares", pegs_case("mastermind", 4, 7)),
        stopped(without("twins", matching(data, "aaaata.json", "average"))),
        without("avx512", own("sample-1200", false)),
    ]);
    cases
}

/// Weights, wide feedback and caps that bind, against our first release.
fn hard_shapes(data: &Path) -> Vec<Case> {
    let weights = [
        ("zipf-800.csv", false, "--weighted"),
        ("zipf-1200.csv", false, "--weighted"),
        ("zipf-2315.csv", true, "--weighted --first salet"),
        ("zipf-2315.csv", true, "--weighted --first salet --hard"),
        ("prior-2500.csv", true, "--weighted --first slate"),
    ];
    let weights = weights.map(|(file, all_guesses, options)| listed(data, file, all_guesses, options));
    let [six, seven] = ["english-6.txt", "english-7.txt"].map(|file| listed(data, file, false, ""));
    let ours = split("solve nerdle --threads 1 --length 7");
    let nerdle = Case { name: "nerdle --length 7".into(), files: Vec::new(), ours, ..six.clone() };

    let mut cases = Vec::from(weights.map(|case| against_first_release(Case { field: AVERAGE, ..case }, "weights")));
    cases.extend([six, seven, nerdle].map(|case| against_first_release(case, "wide")));
    cases.extend([against_first_release(capped(data), "caps"), Case { suite: "caps", ..worst_case(data) }]);
    cases
}

/// All 12,972 original words as secrets, which six guesses only just find.
fn capped(data: &Path) -> Case {
    listed(data, "orig-guesses-12972.txt", false, "--first lants")
}

/// A proof of the second guess, on a long list with a light tail.
fn weighted_position(data: &Path, clue: &str) -> Case {
    let mut case = listed(data, "prior-all.csv", false, &format!("--weighted --rank 1 --time-limit 120 {clue}"));
    case.ours[0] = "next".into();
    Case { field: AVERAGE, ..case }
}

fn worst_case(data: &Path) -> Case {
    Case { field: "worst", ..listed(data, "orig-answers-2315.txt", true, "--minimize worst") }
}

/// Wordle on one of the reference lists, with no peer.
fn listed(data: &Path, file: &str, all_guesses: bool, options: &str) -> Case {
    let (secrets, guesses) = (data.join("wordle").join(file), data.join("wordle/orig-guesses-12972.txt"));
    let mut ours = [split("solve wordle --threads 1 --words"), vec![path(&secrets)], split(options)].concat();
    if all_guesses {
        ours.extend(["--guesses".into(), path(&guesses)]);
    }
    let name = format!("{file}{} {options}", if all_guesses { ", all guesses" } else { "" });
    Case { suite: "wordle", name, files: vec![secrets, guesses], ours, field: "total", peers: Vec::new() }
}

pub fn against_first_release(case: Case, suite: &'static str) -> Case {
    let mut case = against_itself(case, suite, FIRST_RELEASE.into());
    case.peers[0].program = FIRST_RELEASE;
    case
}

/// A case of another suite, in which the peer is our own program.
fn against_itself(case: Case, suite: &'static str, label: String) -> Case {
    let args = [case.ours.clone(), split("--no-book --json")].concat();
    let marker = match case.field {
        "worst" => "\"worst\":",
        AVERAGE => "\"weighted_average\":",
        _ => "\"total\":",
    };
    Case { suite, peers: vec![Peer { label, marker, ..peer(env!("CARGO_BIN_EXE_lexact"), args) }], ..case }
}

fn without(cut: &'static str, case: Case) -> Case {
    let mut case = against_itself(case, "ablation", format!("without `{cut}`:"));
    case.peers[0].without = cut;
    case
}

fn stopped(mut case: Case) -> Case {
    case.peers[0].args.extend(split("--time-limit 5"));
    case.peers[0].task = Task::Stopped;
    case
}

fn two_threads(case: Case) -> Case {
    let mut case = against_itself(case, "threads", "one thread:".into());
    (case.ours[3], case.peers[0].args[3]) = ("2".into(), "1".into());
    case
}

fn peer(program: &'static str, args: Vec<String>) -> Peer {
    Peer { program, label: program.into(), without: "", args, words: None, marker: "", task: Task::Same }
}

fn wordle(name: &str, secrets: &Path, guesses: &Path, opener: Option<&str>, hard: bool) -> Case {
    let mut ours = split("solve wordle --threads 1 --words");
    ours.extend([path(secrets), "--guesses".into(), path(guesses)]);
    let mut selby = vec!["-a".into(), path(guesses), "-h".into(), path(secrets)];
    if let Some(opener) = opener {
        ours.extend(["--first".into(), opener.into()]);
        selby.extend(["-w".into(), opener.into()]);
    }
    if hard {
        ours.push("--hard".into());
        selby.push("-H".into());
    }
    let mut peers = vec![Peer { marker: "Best first guess score =", ..peer("peer-wordle", selby) }];
    // The best-first solver has neither a fixed opener nor a hard mode.
    peers.extend((opener.is_none() && !hard).then(|| peer("peer-bestfirst", vec![path(secrets), path(guesses)])));
    let name = format!("{name}{}", if hard { ", hard" } else { "" });
    Case { suite: "wordle", name, files: vec![secrets.into(), guesses.into()], ours, field: "total", peers }
}

/// The whole proof on two threads. The peer would take hours, so it refutes 200 of the 12,972 openers.
fn proof(secrets: &Path, guesses: &Path, openers: &Path) -> Case {
    let mut case = wordle("all openers, original lists", secrets, guesses, None, false);
    case.suite = "proof";
    case.ours.splice(2..4, split("--threads 2 --memory 4G"));
    case.files.push(openers.into());
    case.peers.truncate(1);
    case.peers[0].args.extend(["-t".into(), path(openers), "-b".into(), "7921".into()]);
    case.peers[0].task = Task::Sample(12_972.0 / 200.0);
    case
}

fn pegs_case(game: &str, pegs: u32, colors: u32) -> Case {
    let repeats = if game == "bulls" { 'n' } else { 'r' };
    Case {
        suite: "mastermind",
        name: format!("{game} {pegs}x{colors}"),
        files: Vec::new(),
        ours: split(&format!("solve {game} --threads 1 --pegs {pegs} --colors {colors}")),
        field: "total",
        peers: vec![peer("peer-mastermind", split(&format!("-r p{pegs}c{colors}{repeats} -s optimal -S -q")))],
    }
}

/// The peer's `-po` lets a guess ignore the latest clue, so its optimum is lower than ours.
fn consistent_bulls() -> Case {
    let mut case = pegs_case("bulls", 4, 10);
    case.name += ", consistent (the peer's rule is looser)";
    case.ours.push("--consistent".into());
    case.peers[0].args.push("-po".into());
    case.peers[0].task = Task::Other(26_374.0);
    case
}

fn matching(data: &Path, file: &str, objective: &'static str) -> Case {
    let words = data.join("match").join(file);
    let mut ours = split(&format!("solve match --threads 1 --minimize {objective} --words"));
    ours.push(path(&words));
    Case {
        suite: "match",
        name: format!("{}, {objective}", file.split('.').next().unwrap_or(file)),
        files: vec![words.clone()],
        ours,
        field: if objective == "worst" { "worst" } else { "total" },
        peers: vec![Peer { words: Some(words), ..peer("match_search", split(objective)) }],
    }
}
