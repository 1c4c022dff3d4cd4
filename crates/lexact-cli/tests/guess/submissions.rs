//! The judge against a `class Solution`, and its search for a list that breaks one.

use serde_json::{Value, json};

use crate::{Shell, skip};

/// The same solution in each language: guess the last word that fits, and print something on the way.
const SOLUTIONS: [(&str, &str, &str); 4] = [
    (
        "python3",
        "solution.py",
        r#"class Solution:
    def findSecretWord(self, words: List[str], master: 'Master') -> None:
        print("thinking", Counter(words[0]))
        while (score := master.guess(guess := words[-1])) != len(guess):
            words = [word for word in words if sum(map(eq, word, guess)) == score]"#,
    ),
    (
        "c++",
        "solution.cpp",
        r#"class Solution {
public:
    void findSecretWord(vector<string>& words, Master& master) {
        cout << "thinking";
        for (;;) {
            string guess = words.back();
            int score = master.guess(guess);
            if (score == guess.size()) return;
            erase_if(words, [&](auto& w) { return inner_product(w.begin(), w.end(), guess.begin(), 0, plus{}, equal_to{}) != score; });
        }
    }
};"#,
    ),
    (
        "javac",
        "mine.java",
        r#"class Solution {
    public void findSecretWord(String[] words, Master master) {
        System.out.print("thinking");
        List<String> left = new ArrayList<>(Arrays.asList(words));
        while (true) {
            String guess = left.get(left.size() - 1);
            int score = master.guess(guess);
            if (score == guess.length()) return;
            left.removeIf(w -> IntStream.range(0, w.length()).filter(i -> w.charAt(i) == guess.charAt(i)).count() != score);
        }
    }
}"#,
    ),
    (
        "rustc",
        "solution.rs",
        r#"impl Solution {
    pub fn find_secret_word(mut words: Vec<String>, master: &Master) {
        print!("thinking");
        while let Some(guess) = words.pop() {
            let score = master.guess(guess.clone()) as usize;
            words.retain(|w| w.bytes().zip(guess.bytes()).filter(|(a, b)| a == b).count() == score);
        }
    }
}"#,
    ),
];

fn with_case(tool: &str) -> Option<Shell> {
    let shell = Shell::new();
    shell.write("case.json", r#"{"secret": "aa", "words": ["aa", "bb", "ab"], "allowedGuesses": 2}"#);
    if shell.run(&format!("{tool} --version")).code != Some(0) {
        skip(&format!("no {tool} to run a solution with"));
        return None;
    }
    Some(shell)
}

#[test]
fn a_class_solution_plays_in_each_language_and_its_blunder_is_named() {
    for (tool, file, source) in SOLUTIONS {
        let Some(shell) = with_case(tool) else { continue };
        shell.write(file, source);
        let out = shell
            .run(&format!("lexact judge case.json --all-secrets --timeout 60 --json -- {file}"))
            .fails(1, "thinking");
        let answer: Value = serde_json::from_str(&out).unwrap();
        let games = answer["cases"][0]["games"].as_array().unwrap();
        let guesses: Value = games.iter().map(|game| game["guesses"].clone()).collect();
        assert_eq!(guesses, json!([["ab", "bb"], ["ab", "bb"], ["ab"]]), "{file}");
        let blunder = &games[0]["blunder"];
        assert!(blunder["turn"] == 1 && blunder["proven"] == true && blunder["instead"] != "ab", "{blunder}");
        let summary = &answer["summary"];
        assert_eq!([&summary["win_rate"], &summary["average"], &summary["optimum"]], [2.0 / 3.0, 1.5, 5.0 / 3.0]);
    }
}

#[test]
fn a_solution_is_held_to_its_budget_until_it_returns() {
    let Some(shell) = with_case("python3") else { return };
    for (body, code, cause) in [
        ("master.guess('aa'); master.guess('bb')", 0, "won 1 of 1"),
        ("[master.guess('aa') for _ in range(3)]", 1, "won 0 of 1"),
        ("[master.guess('no word') for _ in count()]", 1, "won 0 of 1"),
        ("master.guess('aa') / 0", 1, "before findSecretWord returned"),
        ("return (", 2, "does not compile"),
    ] {
        shell.write("s.py", &format!("class Solution:\n  def findSecretWord(self, words, master):\n    {body}\n"));
        shell.run("lexact judge case.json --timeout 60 --solution s.py").fails(code, cause);
    }
}

#[test]
fn a_list_that_breaks_a_solution_is_winnable_and_is_lost_again() {
    let Some(shell) = with_case("python3") else { return };
    for player in ["--method minimax", "--timeout 60 --solution examples/leetcode_843.py"] {
        shell.run(&format!("lexact judge --break --time-limit 0 {player} > found.json")).fails(1, "lost 10 of 10");
        assert!(shell.run(&format!("lexact judge found.json {player}")).fails(1, "").contains("would have kept one"));
        shell.run("lexact judge found.json --all-secrets").ok();
        let case: Value = serde_json::from_str(&shell.read("found.json")).unwrap();
        assert!(case["words"].as_array().unwrap().len() < 30 && case["allowedGuesses"] == 10);
    }
    shell.run("lexact judge --break --time-limit 0 --method random").fails(1, "can always be won");
    assert_eq!(shell.json("judge --break --max-guesses 3 --time-limit 0.2")["broken"], false);
}

#[test]
fn our_solver_plays_the_optimum_and_a_random_one_draws_anew() {
    let shell = Shell::new();
    shell.run("lexact generate --count 40 --seed 3 --case > case.json").ok();
    let summary = &shell.json("judge case.json --all-secrets --time-limit 0")["summary"];
    assert_eq!(summary["average"], shell.json("solve match --words case.json --max-guesses 10")["average"]);
    let out = shell.run("lexact judge case.json --method random --repeat 5 --json").out;
    let games = serde_json::from_str::<Value>(&out).unwrap()["cases"][0]["games"].take();
    assert!(games[4].is_object() && games[0]["guesses"] != games[4]["guesses"]);
}
