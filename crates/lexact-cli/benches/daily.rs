//! Replays a year of the daily Wordle through our advice and through one-step players. docs/daily.md has the commands.
//!
//! The dictionary must be fitted on earlier years only. A lost game counts as seven guesses.

mod players;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::error::Error;
use std::fs;
use std::path::PathBuf;

use clap::Parser;
use lexact::guess::{Advice, Game, Mode, Position, Puzzle};
use lexact::words::WordList;
use players::{OneStep, mean, with_solver};

type Outcome<T> = Result<T, Box<dyn Error>>;

const CAP: usize = 6;
/// The one-step player's opener, the bits that a sure hit is worth to it, and what it leaves of a past answer's weight.
const OPENER: &str = "slate";
const HIT: f64 = 2.0;
const REPEAT: f64 = 0.04;

#[derive(Parser)]
struct Args {
    /// A header, then a line of YYYY-MM-DD, a tab and the answer for each day
    answers: PathBuf,
    year: u32,
    /// What `scripts/daily_prior.py write --before YEAR` prints
    dictionary: PathBuf,
    /// Another prior for the one-step player: a header, then lines of word,weight
    #[arg(long)]
    baseline: Option<PathBuf>,
    /// Our opener, which the command takes from its book
    #[arg(long)]
    first: String,
    #[arg(long)]
    hard: bool,
    /// Know the earlier answers
    #[arg(long)]
    past: bool,
    /// The CPU time for a guess
    #[arg(long, default_value_t = 1.0)]
    seconds: f64,
    #[arg(long, hide = true)]
    bench: bool,
}

/// How a player did on each day whose answer it knows, and what it may expect on the last under our prior.
#[derive(Default)]
struct Record {
    guesses: BTreeMap<usize, f64>,
    bits: Vec<f64>,
    expected: f64,
    chance_to_lose: f64,
}

struct Replay {
    args: Args,
    dictionary: String,
    /// All answers up to the end of the year, and where the year starts.
    answers: Vec<String>,
    first_day: usize,
}

impl Replay {
    fn days(&self) -> std::ops::Range<usize> {
        self.first_day..self.answers.len()
    }

    fn past(&self, day: usize) -> &[String] {
        &self.answers[..if self.args.past { day } else { 0 }]
    }

    fn puzzle(&self, day: usize) -> Outcome<Puzzle> {
        let builder = Puzzle::builder(Game::Daily).daily_dictionary(self.dictionary.clone());
        let builder = if self.args.past { builder.past(WordList::new("past", self.past(day))?) } else { builder };
        Ok(builder.mode(if self.args.hard { Mode::Hard } else { Mode::Free }).build()?)
    }

    fn prior(&self, day: usize) -> Outcome<HashMap<String, f64>> {
        let start = Position::new(&self.puzzle(day)?);
        Ok(start.likeliest().into_iter().map(|(word, chance)| (word.into(), chance)).collect())
    }

    /// `known` holds the advice that was already given in this puzzle.
    fn advise(&self, position: &Position, known: &mut HashMap<String, Advice>) -> Outcome<Advice> {
        let key: String = position.clues().iter().map(ToString::to_string).collect();
        if !known.contains_key(&key) {
            known.insert(key.clone(), with_solver(self.args.seconds, |solver| solver.advise(position))?);
        }
        Ok(known[&key].clone())
    }

    fn ours(&self) -> Outcome<Record> {
        let (mut record, mut known) = (Record::default(), HashMap::new());
        for day in self.days() {
            let (puzzle, secret) = (self.puzzle(day)?, &self.answers[day]);
            if self.args.past {
                known.clear();
            }
            let start = Position::new(&puzzle);
            let Some((_, chance)) = start.likeliest().into_iter().find(|(word, _)| word == secret) else { continue };
            let mut position = start.after([puzzle.score(&self.args.first, secret)?])?;
            while position.solution().is_none() && position.clues().len() < CAP {
                position =
                    position.after([puzzle.score(self.advise(&position, &mut known)?.best().guess(), secret)?])?;
            }
            record.guesses.insert(day, position.solution().map_or(CAP + 1, |_| position.clues().len()) as f64);
            record.bits.push(-chance.log2());
        }

        // The advice after the opener comes with a whole strategy, and later advice does no worse than that.
        let puzzle = self.puzzle(self.answers.len() - 1)?;
        let (start, mut parts) = (Position::new(&puzzle), BTreeMap::<String, f64>::new());
        for (secret, chance) in start.likeliest() {
            *parts.entry(puzzle.score(&self.args.first, secret)?.to_string()).or_default() += chance;
        }
        record.expected = 1.0;
        for (clue, chance) in parts {
            let position = start.after([puzzle.clue(&clue)?])?;
            if position.solution().is_none() {
                let advice = self.advise(&position, &mut known)?;
                let (won, average) = (advice.best().stats().chance(), advice.best().stats().weighted_average());
                record.expected += chance * (won * average + (1.0 - won) * CAP as f64);
                record.chance_to_lose += chance * (1.0 - won);
            }
        }
        Ok(record)
    }

    /// `weights` gives a day's weight for each of the words.
    fn one_step(&self, words: &[String], weights: impl Fn(usize) -> Outcome<Vec<f64>>) -> Outcome<Record> {
        let player = OneStep::new(words.to_vec(), words.len());
        let opener = player.id(OPENER).ok_or("the one-step player's opener is not among its words")?;
        let mut games =
            Games { player: &player, opener, hard: self.args.hard, weights: Vec::new(), known: HashMap::new() };
        let mut record = Record::default();
        for day in self.days() {
            if self.args.past || day == self.first_day {
                (games.weights, games.known) = (weights(day)?, HashMap::new());
            }
            let Some(secret) = player.id(&self.answers[day]) else { continue };
            record.guesses.insert(day, games.play(secret) as f64);
            record.bits.push((games.weights.iter().sum::<f64>() / games.weights[secret]).log2());
        }
        let (prior, mut sum) = (self.prior(self.answers.len() - 1)?, 0.0);
        for (secret, chance) in words.iter().enumerate().filter_map(|(id, word)| Some((id, prior.get(word)?))) {
            let guesses = games.play(secret);
            sum += chance;
            record.expected += chance * guesses as f64;
            record.chance_to_lose += if guesses > CAP { *chance } else { 0.0 };
        }
        Ok(Record { expected: record.expected / sum, chance_to_lose: record.chance_to_lose / sum, ..record })
    }
}

/// The one-step player's games under one day's weights.
struct Games<'a> {
    player: &'a OneStep,
    opener: usize,
    hard: bool,
    weights: Vec<f64>,
    /// For each run of feedback that was met: the guess, the candidates and, in hard mode, the legal guesses.
    known: HashMap<Vec<u8>, (usize, Vec<usize>, Vec<usize>)>,
}

impl Games<'_> {
    fn play(&mut self, secret: usize) -> usize {
        let (player, mut codes) = (self.player, Vec::new());
        self.known.entry(Vec::new()).or_insert_with(|| (self.opener, player.guesses(), player.guesses()));
        while codes.len() < CAP {
            let (guess, candidates, legal) = &self.known[&codes];
            if *guess == secret {
                return codes.len() + 1;
            }
            codes.push(player.code(*guess, secret));
            if !self.known.contains_key(&codes) {
                let fits = |&word: &usize| player.code(*guess, word) == player.code(*guess, secret);
                let left = [candidates.iter().copied().filter(fits).collect::<Vec<_>>()];
                let legal = if self.hard { player.still_legal(legal, *guess, secret) } else { Vec::new() };
                let allowed = if self.hard { &legal } else { &self.known[&Vec::new()].2 };
                let (next, [left]) = (player.choose(&left, &self.weights, allowed, HIT), left);
                self.known.insert(codes.clone(), (next, left, legal));
            }
        }
        CAP + 1
    }
}

/// The first two columns of a table with a header.
fn columns(path: &PathBuf, separator: char) -> Outcome<Vec<(String, String)>> {
    let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(text.lines().skip(1).filter_map(|line| line.split_once(separator)).map(|(a, b)| (a.into(), b.into())).collect())
}

fn main() -> Outcome<()> {
    // `cargo bench` with no name runs every benchmark, and this one needs its files.
    if std::env::args().len() <= 2 {
        println!("Skipped: docs/daily.md gives the arguments.");
        return Ok(());
    }
    let args = Args::parse();
    let mut days = columns(&args.answers, '\t')?;
    days.retain(|(date, _)| *date < (args.year + 1).to_string());
    let first_day = days.partition_point(|(date, _)| *date < args.year.to_string());
    if first_day == days.len() {
        return Err(format!("there are no answers of {}", args.year).into());
    }
    let answers = days.into_iter().map(|(_, answer)| answer).collect();
    let replay = Replay { dictionary: fs::read_to_string(&args.dictionary)?, args, answers, first_day };

    let mut records = vec![("lexact", replay.ours()?)];
    let words: Vec<String> = replay.puzzle(first_day)?.secrets().map(Into::into).collect();
    let weights = |day| replay.prior(day).map(|prior| words.iter().map(|word| prior[word]).collect());
    records.push(("one step, our prior", replay.one_step(&words, weights)?));
    if let Some(path) = &replay.args.baseline {
        let (words, plain): (Vec<_>, Vec<_>) = columns(path, ',')?.into_iter().unzip();
        let weights = |day| {
            let past: HashSet<_> = replay.past(day).iter().collect();
            let weight = |(word, weight): (_, &String)| {
                Ok(weight.parse::<f64>()? * if past.contains(word) { REPEAT } else { 1.0 })
            };
            words.iter().zip(&plain).map(weight).collect()
        };
        records.push(("one step, plain prior", replay.one_step(&words, weights)?));
    }

    println!("| player | average | more than lexact | lost | unknown | log-loss | expected | chance to lose |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (name, Record { guesses, bits, expected, chance_to_lose }) in &records {
        let gaps: Vec<_> = guesses.iter().filter_map(|(day, own)| Some(own - records[0].1.guesses.get(day)?)).collect();
        let (average, (more, error)) = (mean(&Vec::from_iter(guesses.values().copied())).0, mean(&gaps));
        let (lost, unknown) =
            (guesses.values().filter(|&&count| count > CAP as f64).count(), replay.days().len() - guesses.len());
        let (bits, percent) = (mean(bits).0, 100.0 * chance_to_lose);
        println!(
            "| {name} | {average:.3} | {more:.3} ± {error:.3} | {lost} | {unknown} | {bits:.2} | {expected:.3} | {percent:.4}% |"
        );
    }
    Ok(())
}
