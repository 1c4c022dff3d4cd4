//! A certificate with the exact cost of every position, found by trying everything with the replay's own scoring.

use std::collections::BTreeMap;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use indexmap::IndexMap;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::certificate::cost::{Cost, Measure};
use crate::certificate::game::{Game, Position, Secret};
use crate::score::{Scorer, hard_mode_allows};
use crate::{Fault, Proof, Rules};

/// A line of the file: the guesses, the secret that answers them, the bound and the symmetries.
pub type Line = (Vec<usize>, Secret, Cost, Vec<Vec<usize>>);

/// The candidates, the legal guesses and the guesses left.
type State = (Vec<Secret>, Vec<usize>, Option<u32>);

#[derive(Clone)]
pub struct Certificate {
    pub header: Value,
    pub lines: Vec<Line>,
}

pub fn game(rules: &Rules) -> Game<'_> {
    Game::new(rules, |_| Ok(()), || Ok(())).unwrap()
}

pub fn gzip(text: &[u8]) -> Vec<u8> {
    let mut file = GzEncoder::new(Vec::new(), Compression::fast());
    file.write_all(text).unwrap();
    file.finish().unwrap()
}

pub fn check(rules: &Rules, file: &[u8]) -> Result<Proof, Fault> {
    rules.check_certificate(file, 1 << 30, |_, _| true)
}

struct Oracle<'a> {
    rules: &'a Rules,
    game: Game<'a>,
    measure: Measure,
    /// The checker's own idea of a position only keeps two lines from being about the same one.
    lines: IndexMap<Position, Line>,
    costs: BTreeMap<State, Cost>,
}

impl Oracle<'_> {
    fn feedback(&self, guess: usize, word: usize) -> String {
        self.rules.score(self.game.words[guess], self.game.words[word])
    }

    fn weight(&self, set: &[Secret]) -> Cost {
        set.iter().map(|&secret| Cost::from(self.rules.weight(self.game.words[usize::from(secret)]))).sum()
    }

    fn cost(&mut self, at: &Position, legal: &[usize], path: &[usize]) -> Cost {
        let key = (at.candidates.to_vec(), legal.to_vec(), at.left);
        if let Some(&cost) = self.costs.get(&key).filter(|_| self.lines.contains_key(at)) {
            return cost;
        }
        let cost = match at.left {
            Some(0) => self.measure.penalty * self.weight(&at.candidates),
            _ => legal.iter().filter_map(|&guess| self.cost_of(at, legal, path, guess, false)).min().unwrap(),
        };
        self.costs.insert(key, cost);
        let line = self.lines.entry(at.clone()).or_insert((path.into(), at.candidates[0], cost, Vec::new()));
        assert_eq!(line.2, cost, "two games reach one position, but differ in cost");
        cost
    }

    fn cost_of(&mut self, at: &Position, legal: &[usize], path: &[usize], guess: usize, forced: bool) -> Option<Cost> {
        let mut parts: BTreeMap<String, Vec<Secret>> = BTreeMap::new();
        for &secret in at.candidates.iter().filter(|&&secret| usize::from(secret) != guess) {
            parts.entry(self.feedback(guess, secret.into())).or_default().push(secret);
        }
        if !forced && parts.values().any(|part| part.len() == at.candidates.len()) {
            return None;
        }
        let mut cost = self.measure.step * self.weight(&at.candidates);
        for (feedback, part) in parts {
            let letters = |word: usize| self.rules.letters(self.game.words[word]);
            let is_legal = |&word: &usize| {
                (!self.rules.hard || hard_mode_allows(&letters(guess), &feedback, &letters(word)))
                    && (!self.rules.consistent || self.feedback(guess, word) == feedback)
            };
            let legal: Vec<usize> = legal.iter().copied().filter(is_legal).collect();
            cost += self.cost(&self.game.after(at, guess, part.into()), &legal, &[path, &[guess]].concat());
        }
        Some(cost)
    }
}

impl Certificate {
    /// Every line's bound is its position's cost.
    pub fn exact(rules: &Rules, measure: Measure, first: Option<usize>) -> Self {
        let mut oracle = Oracle { rules, game: game(rules), measure, lines: IndexMap::new(), costs: BTreeMap::new() };
        let (cap, legal) = (rules.cap.map(|cap| cap as u32), Vec::from_iter(0..oracle.game.words.len()));
        let start =
            Position { candidates: (0..rules.secrets.len() as Secret).collect(), demands: [].into(), left: cap };
        let openers = first.map_or(legal.clone(), |first| vec![first]);
        let cost = |guess| oracle.cost_of(&start, &legal, &[], guess, first.is_some());
        let root = (Vec::new(), 0, openers.into_iter().filter_map(cost).min().unwrap(), Vec::new());
        let header = json!({
            "format": "lexact-certificate",
            "version": 1,
            "puzzle": describe(rules),
            "measure": if measure == Measure::TOTAL { "total" } else { "lost" },
            "cap": cap,
            "first": first,
            "claims": null,
            "symmetries": [],
        });
        Self { header, lines: [root].into_iter().chain(oracle.lines.into_values()).collect() }
    }

    pub fn text(&self) -> String {
        let mut header = self.header.clone();
        header["claims"] = self.lines.len().into();
        let lines = self.lines.iter().map(|line| serde_json::to_string(line).unwrap());
        [header.to_string()].into_iter().chain(lines).map(|line| line + "\n").collect()
    }

    pub fn check(&self, rules: &Rules) -> Result<Proof, Fault> {
        check(rules, &gzip(self.text().as_bytes()))
    }
}

/// The header's `puzzle`.
pub fn describe(rules: &Rules) -> Value {
    let digest = |words: Vec<&String>| {
        let hash = Sha256::digest(words.iter().flat_map(|word| [word, "\n"]).collect::<String>());
        json!({ "count": words.len(), "sha256": hash.iter().map(|byte| format!("{byte:02x}")).collect::<String>() })
    };
    let mut puzzle = json!({
        "length": rules.secrets.first().unwrap().len(),
        "mode": if rules.consistent { "consistent" } else if rules.hard { "hard" } else { "free" },
        "max_guesses": rules.cap,
        "minimize": "average",
        "secrets": digest(rules.secrets.iter().collect()),
        "guesses": digest(rules.secrets.union(&rules.guesses).collect()),
        "weights": { "sum": rules.secrets.iter().map(|word| rules.weight(word)).sum::<u64>(), "sha256": "" },
    });
    let is_ours = |game: &&str| Scorer::of(game).as_ref() == Some(&rules.scorer);
    puzzle["game"] = ["wordle", "match", "mastermind", "jotto"].into_iter().find(is_ours).unwrap_or("custom").into();
    if let Scorer::Custom(custom) = &rules.scorer {
        puzzle["table"] = json!({ "feedbacks": 0, "sha256": custom.sha256 });
    }
    puzzle
}
