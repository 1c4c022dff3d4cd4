//! Exit codes, messages, files and interruptions.

use std::collections::HashSet;

use serde_json::json;

use crate::Shell;

const RHYMES: &str = "wordle --words examples/rhymes.txt";

#[test]
fn bad_input_is_named_and_gets_its_exit_code() {
    let shell = Shell::new();
    shell.write("empty.txt", "# nothing\n");
    shell.write("mixed.txt", "light\nmight\nsit\n");
    shell.write("short.txt", "sit\n");
    shell.write("broken.json", "{\"format\": ");
    for (line, code, cause) in [
        ("solve match", 2, "--words"),
        ("solve chess", 2, "possible values"),
        ("solve wordle --words empty.txt", 2, "empty.txt: the list is empty"),
        ("solve wordle --words mixed.txt", 2, "mixed.txt: line 3: 'sit' has 3 letters"),
        ("solve wordle --words absent.txt", 2, "cannot read absent.txt"),
        ("solve wordle --words examples", 2, "cannot read examples"),
        ("solve wordle --words /dev/zero", 2, "larger than 64 MiB"),
        ("solve wordle --words - --guesses -", 2, "standard input"),
        ("solve RHYMES --guesses short.txt", 2, "short.txt: the words have 3 letters"),
        ("solve RHYMES --exclude examples/rhymes.txt", 2, "excludes every secret"),
        ("solve RHYMES --first sit", 2, "--first: 'sit' has 3 letters"),
        ("solve RHYMES --first crane", 2, "--first: 'crane' is not in examples/rhymes.txt"),
        ("solve RHYMES --weighted", 2, "no weights"),
        ("solve RHYMES --pegs 3", 2, "--pegs"),
        ("solve RHYMES --out s.png", 2, "--format"),
        ("solve RHYMES --out absent/s.json", 2, "cannot write absent/s.json"),
        ("solve RHYMES --format dot --json", 2, "--out"),
        ("solve RHYMES --max-guesses 1", 1, "within 1 guess"),
        ("solve RHYMES --memory 1M", 3, "--memory is too small"),
        ("solve mastermind --hard", 2, "--consistent"),
        ("solve mastermind --out s.tree", 2, "games with colours"),
        ("solve mastermind --pegs 20 --colors 35", 2, "which is the limit"),
        ("solve bulls --pegs 5 --colors 4", 2, "at least 5 colours"),
        ("next RHYMES sit=...", 2, "clue 'sit=...'"),
        ("next RHYMES light=.gggg might=..ggg", 1, "clue 2, might=..ggg, is the most likely"),
        ("next RHYMES light=.gggg --max-guesses 1", 1, "no guesses are left"),
        ("next RHYMES light=ggggg might=.gggg", 2, "after the secret was found"),
        ("next RHYMES --boards 2 light=.gggg", 2, "2 open boards"),
        ("next RHYMES --boards 0", 2, "1 to 10 boards"),
        ("review RHYMES --secret crane light", 2, "'crane' is not in"),
        ("check RHYMES broken.json", 2, "broken.json: the JSON is broken"),
        ("check RHYMES empty.txt", 2, "no strategy"),
        ("judge broken.json", 2, "broken.json: the JSON is broken"),
        ("generate --count 9 --length 3 --letters 2", 2, "only 8 words"),
    ] {
        assert_eq!(shell.run(&format!("lexact {}", line.replace("RHYMES", RHYMES))).fails(code, cause), "");
    }
}

#[test]
fn a_file_is_replaced_only_by_a_complete_one() {
    let shell = Shell::new();
    shell.write("s.paths", "precious");
    shell.run(&format!("lexact solve {RHYMES} --max-guesses 1 --out s.paths")).fails(1, "no strategy");
    shell.run("trap '' XFSZ; ulimit -f 1; lexact solve mastermind --pegs 3 --out s.paths").fails(2, "cannot write");
    assert_eq!(shell.read("s.paths"), "precious");
    shell.run(&format!("ln -s s.paths link.paths && lexact solve {RHYMES} --out link.paths")).ok();
    assert_eq!(shell.read("s.paths").lines().count(), 10);
    assert_eq!(shell.run("ls -A").ok(), "examples\nlink.paths\ns.paths\n");
}

#[test]
fn out_never_overwrites_an_input() {
    let shell = Shell::new();
    let list = "light\nmight\nnight\n";
    shell.write("list", list);
    shell.run("ln -s list symbolic && ln list hard && ln -s . here").ok();
    for out in ["list", "./examples/../list", "symbolic", "hard", "here/list", "\"$PWD/list\""] {
        for (options, input) in [
            ("--words list", "the --words list"),
            ("--words symbolic", "the --words list"),
            ("--words - < list", "the --words list"),
            ("--words /dev/stdin < list", "the --words list"),
            ("--words examples/rhymes.txt --guesses list", "the --guesses list"),
            ("--words examples/rhymes.txt --exclude list", "the --exclude list"),
        ] {
            let line = format!("lexact solve wordle {options} --format paths --out {out}");
            shell.run(&line).fails(2, &format!("--out would overwrite {input}"));
        }
    }
    shell.run("lexact solve wordle --words list --out s.json").ok();
    let strategy = shell.read("s.json");
    shell.run("lexact check wordle s.json --words list --out list --format paths").fails(2, "the --words list");
    shell.run("lexact check wordle s.json --words list --out s.json --format svg").fails(2, "is being checked");
    assert_eq!((shell.read("list").as_str(), shell.read("s.json")), (list, strategy));
}

#[test]
fn the_strategy_depends_on_neither_order_nor_threads() {
    let shell = Shell::new();
    let solve = |order, threads| {
        shell.run(&format!("lexact generate --count 80 --letters 6 | {order} | lexact solve wordle --words - --threads {threads} --format json")).ok()
    };
    assert_eq!(solve("cat", 1), solve("sort -r", 3));
}

#[test]
fn a_time_limit_and_ctrl_c_give_the_best_strategy_so_far() {
    let shell = Shell::new();
    shell.run("lexact generate --count 400 --letters 12 > hard.txt").ok();
    let solve = "lexact solve match --words hard.txt --no-book --json --out s.json";
    for line in [format!("{solve} --time-limit 2"), format!("(sleep 2; kill -INT $$) & exec {solve}")] {
        let answer: serde_json::Value = serde_json::from_str(&shell.run(&line).ok()).unwrap();
        assert!(answer["proven"] == false && answer["lower_bound"].as_u64() < answer["total"].as_u64());
        assert_eq!(shell.json("check match --words hard.txt s.json")["total"], answer["total"]);
    }
}

#[test]
fn a_cap_that_is_not_met_in_time_leaves_the_best_attempt() {
    let shell = Shell::new();
    let ran = shell.run("lexact solve wordle --max-guesses 4 --time-limit 0.000001 --no-book --json --out s.json");
    let attempt: serde_json::Value = serde_json::from_str(&ran.fails(3, "the best attempt loses")).unwrap();
    assert!(attempt["guarantee"].is_null() && attempt["found"].as_u64() < attempt["secrets"].as_u64());
    assert_eq!(shell.json("check wordle --max-guesses 4 --minimize losses s.json")["found"], attempt["found"]);
}

#[test]
fn advice_says_what_is_proven_or_how_far_from_the_best_it_may_be() {
    let shell = Shell::new();
    let fixed = "next mastermind --pegs 3 --colors 4 --first 111 --time-limit 0";
    assert!(shell.run(&format!("lexact {fixed}")).ok().contains("the play after 111 is proven best"));
    assert_eq!(shell.json(fixed)["guarantee"]["first"], "111");

    let hurried = "next mastermind --pegs 5 --time-limit 0.2 --no-book";
    assert!(shell.run(&format!("lexact {hurried}")).ok().contains("not proven best; at most"));
    let advice = shell.json(hurried);
    let figure = |key: &str| advice[key].as_f64().unwrap();
    assert!((figure("gap") - (figure("total") - figure("lower_bound")) / 7776.0).abs() < 1e-9 && figure("gap") > 0.0);
}

#[test]
fn sigterm_ends_a_game_that_would_wait_for_input() {
    let line = "mkfifo keys; (sleep 1; kill -TERM $$) & exec lexact play mastermind --pegs 5 --colors 7 --time-limit 0 <> keys";
    // A very slow machine may get the signal before the search starts, and it then ends the process in the usual way.
    assert!(matches!(Shell::new().run(line).code, Some(143) | None));
}

#[test]
#[cfg(target_os = "linux")]
fn the_default_memory_keeps_to_the_limit_of_the_process() {
    Shell::new().run("ulimit -d 20000; lexact solve mastermind --pegs 3").fails(3, "half of what the process may use");
}

#[test]
fn the_picture_of_a_whole_wordle_tree_fits_a_viewer() {
    let svg = Shell::new().run("lexact solve wordle --format svg").ok();
    let number = |tag: &str, name: &str| -> usize {
        tag.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap().parse().unwrap()
    };
    let (width, height) = (number(&svg, "width"), number(&svg, "height"));
    assert!(width.max(height) <= 8192 && svg.contains(&format!("viewBox=\"0 0 {width} {height}\"")));

    // Every secret is drawn inside the picture, in a place of its own.
    let (mut places, mut secrets) = (HashSet::new(), HashSet::new());
    for tag in svg.split("<text class=\"hit\"").skip(1) {
        let (x, y) = (number(tag, "x"), number(tag, "y"));
        assert!(x + 45 < width && y < height && places.insert((x, y)));
        secrets.insert(tag.split(['>', '<']).nth(1).unwrap());
    }
    assert_eq!(secrets.len(), 2080);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let ran = Shell::new().run("(lexact generate --count 100000; echo $? >&2) | head -n 1");
    assert_eq!((ran.out.lines().count(), &*ran.err), (1, "0\n"));
}

#[test]
fn next_saves_the_most_words_when_no_win_is_sure() {
    let answer = Shell::new().json(&format!("next {RHYMES} --hard --max-guesses 3 light=.gggg"));
    assert_eq!((&answer["found"], &answer["total"], &answer["proven"]), (&json!(2), &json!(3), &json!(true)));
    assert_eq!(answer["candidates"], json!(["fight", "might", "night", "right", "sight", "tight"]));
    assert_eq!(answer["ranking"][0]["guess"], answer["guess"]);
}

#[test]
fn next_says_when_it_leaves_the_lists() {
    let ran = Shell::new().run("lexact next wordle qajaq=..... cooks=.gggg hooks=.gggg looks=.gggg");
    assert!(ran.err.contains("'qajaq' is not in the lists") && ran.err.contains("falling back"), "{}", ran.err);
    assert!(ran.ok().contains("books"));
}

#[test]
fn the_random_method_repeats_by_its_seed() {
    let shell = Shell::new();
    let play = |seed| {
        shell.run(&format!("lexact solve mastermind --pegs 3 --method random --seed {seed} --format paths")).ok()
    };
    assert!(play(1) == play(1) && play(1) != play(2));
}

#[test]
fn colours_are_for_terminals_and_respect_no_color() {
    let shell = Shell::new();
    let is_coloured =
        |settings| shell.run(&format!("{settings} lexact next {RHYMES} light=.gggg")).ok().contains('\x1b');
    assert_eq!(["", "CLICOLOR_FORCE=1", "CLICOLOR_FORCE=1 NO_COLOR=1"].map(is_coloured), [false, true, false]);
}

#[test]
fn the_host_keeps_a_secret_and_the_adversary_dodges() {
    let shell = Shell::new();
    let host =
        |options, guesses| shell.run(&format!("printf '%s\\n' {guesses} | lexact play {RHYMES} --host {options}"));
    assert!(host("--secret night", "crane light undo hint night").ok().contains("Solved in 1 guess"));
    assert!(
        host("--secret night --hard --max-guesses 2", "light mines might").fails(1, "forbids").contains("was night")
    );
    assert!(host("--secret night,forms --boards 2", "forms night").ok().contains("Solved in 2 guesses"));
    assert!(host("--adversary", "fight light might night right sight tight").ok().contains("Solved in 7 guesses"));
    assert_eq!(host("--seed 5", "mines films").ok(), host("--seed 5", "mines films").ok());
}

#[test]
fn every_command_has_help_with_examples_and_completions() {
    let shell = Shell::new();
    let completions = shell.run("lexact completions bash").ok();
    for command in ["solve", "next", "play", "review", "check", "judge", "generate"] {
        assert!(shell.run(&format!("lexact {command} --help")).ok().contains("Examples:\n  lexact "));
        assert!(completions.contains(&format!("lexact,{command})")));
    }
}
