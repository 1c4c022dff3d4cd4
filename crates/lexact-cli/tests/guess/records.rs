//! Replays the strategies in `records`, and holds each to its row of `docs/results.md`.

use std::collections::BTreeSet;
use std::fs;

use crate::{Shell, root};

#[test]
fn each_kept_strategy_has_the_value_in_its_row() {
    let (shell, page) = (Shell::new(), fs::read_to_string(root().join("docs/results.md")).unwrap());
    let mut replayed = BTreeSet::new();
    for row in page.lines().filter(|line| line.starts_with('|') && line.contains("](../records/")) {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let options = cells[2].trim_matches('`').split(" --time-limit").next().unwrap();
        let (value, file) = cells[3].trim_matches(['[', ')']).split_once("](../records/").unwrap();
        if let Some((count, _)) = options.split_once("random-").and_then(|(_, name)| name.split_once('.')) {
            shell.run(&format!("lexact generate --count {count} --seed 1 > random-{count}.txt")).ok();
        }
        let checked = shell.json(&format!("check {options} \"$ROOT/records/{file}\""));
        let measure = if options.contains("--minimize worst") { "worst" } else { "total" };
        assert_eq!(checked[measure], value.replace(',', "").parse::<u64>().unwrap(), "{row}");
        replayed.insert(file.to_owned());
    }
    let kept = fs::read_dir(root().join("records")).unwrap().map(|file| file.unwrap().file_name());
    assert_eq!(replayed, kept.map(|name| name.into_string().unwrap()).collect());
    assert!(!replayed.is_empty());
}
