//! Runs the `console` blocks of the manual. `LEXACT_BLESS=1` writes the real output into them.

use std::fs;

use crate::{Shell, root};

/// What a command prints, with each `> ` line typed at its prompt.
fn transcript(shell: &Shell, command: &str, typed: &[&str]) -> String {
    let (mut text, mut printed) = (format!("$ {command}\n"), 0);
    for count in 0..=typed.len() {
        shell.write("typed", &typed[..count].iter().flat_map(|line| [line, "\n"]).collect::<String>());
        let out = shell.run(&format!("({command}) < typed 2>&1")).out;
        text += &out[printed..];
        text.extend(typed.get(count).map(|line| format!("> {line}\n")));
        printed = out.len();
    }
    text
}

/// The page with every block run again, one after another in one folder.
fn rerun(page: &str) -> String {
    let shell = Shell::new();
    let mut pieces = page.split("```console\n");
    let mut fresh = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (block, rest) = piece.split_once("```").unwrap();
        fresh += "```console\n";
        for entry in format!("\n{block}").split("\n$ ").skip(1) {
            let typed: Vec<_> = entry.lines().filter_map(|line| line.strip_prefix("> ")).collect();
            fresh += &transcript(&shell, entry.lines().next().unwrap(), &typed);
        }
        fresh = fresh + "```" + rest;
    }
    fresh
}

#[test]
fn the_transcripts_are_real() {
    // Times differ from run to run, and with several threads so do node counts.
    let steady = |text: &str| -> Vec<String> {
        text.lines().filter(|line| !line.starts_with("Searched ")).map(Into::into).collect()
    };
    for name in
        ["README.md", "docs/guide.md", "docs/daily.md", "docs/formats.md", "docs/deletion.md", "docs/certificates.md"]
    {
        let page = fs::read_to_string(root().join(name)).unwrap();
        assert!(page.contains("```console\n$ "), "{name} has no transcript");
        let fresh = rerun(&page);
        if std::env::var_os("LEXACT_BLESS").is_some() {
            fs::write(root().join(name), fresh).unwrap();
        } else {
            let (written, real) = (steady(&page), steady(&fresh));
            let difference = written.iter().zip(&real).find(|(a, b)| a != b);
            assert!(written == real, "{name} is out of date, first at {difference:?}; LEXACT_BLESS=1 updates it");
        }
    }
}
