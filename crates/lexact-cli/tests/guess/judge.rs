//! The judge against users' programs, good and bad.

use crate::Shell;

const LOST: &str = "Either you took too many guesses, or you did not find the secret word.\n";

fn with_case() -> Shell {
    let shell = Shell::new();
    shell.write("case.json", r#"{"secret": "acckzz", "words": ["ccbazz", "acckzz", "eiowzz"], "allowedGuesses": 3}"#);
    shell
}

#[test]
fn a_program_sees_the_list_and_the_scores() {
    let shell = with_case();
    shell.write("player.sh", "take() { read -r line; echo \"$line\" >> seen; }\ntake; take; take; take\nfor word in aaaaaa eiowzz acckzz; do echo $word; take; done");
    assert!(
        shell.run("lexact judge case.json -- sh player.sh").ok().ends_with("You guessed the secret word correctly.\n")
    );
    assert!(shell.read("seen").starts_with("3 3\nccbazz\nacckzz\neiowzz\n-1\n2\n"));
}

#[test]
fn a_program_that_hangs_crashes_or_babbles_loses_with_a_message() {
    let shell = with_case();
    for (program, cause) in [
        ("--timeout 0.2 -- sh -c 'sleep 600; true'", "gave no guess within 0.2 s"),
        ("-- sh -c 'exit 7'", "before it found the secret"),
        ("-- echo 'Enter the words:'", "\"Enter the words:\", which is not a guess"),
        ("-- cat /dev/zero", "which is not a guess"),
        ("-- yes eiowzz", ""),
    ] {
        let out = shell.run(&format!("lexact judge case.json case.json {program}")).fails(1, cause);
        assert!(out.ends_with(LOST) && out.matches(LOST).count() == 2, "{out}");
    }
    shell.run("lexact judge case.json -- ./absent").fails(2, "cannot start ./absent");
}

#[test]
fn the_example_player_wins_a_small_case() {
    if Shell::new().run("python3 --version").code != Some(0) {
        return crate::skip("no python3 to run the example with");
    }
    let out = Shell::new().run("lexact generate --count 12 --letters 6 --case | lexact judge - --all-secrets --timeout 60 -- python3 examples/player.py").ok();
    assert!(out.contains("found 12 of 12"), "{out}");
}

#[test]
fn a_seed_gives_the_same_case_in_every_release() {
    assert_eq!(
        Shell::new().run("lexact generate --count 3 --seed 1 --case").ok(),
        "{\"secret\":\"lnleqv\",\"words\":[\"otzllt\",\"wnhukp\",\"lnleqv\"],\"allowedGuesses\":10}\n"
    );
}
