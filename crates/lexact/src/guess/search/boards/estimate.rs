//! A quick choice for boards that are too open to search: look one guess ahead, and estimate the rest.
//!
//! Each open board takes one guess for its hit. The estimate is for the guesses beyond those, from two figures of
//! each board: the chance that its likeliest candidate is not the secret, and the entropy of its candidates.

use std::cmp::Reverse;

use super::{Field, Splitter};

/// With more pairs of a guess and a candidate than this, a sample of the candidates stands for them all.
const MOST_PAIRS: u64 = 32_000_000;

// `cargo bench -p lexact-cli --bench boards -- fit --games 300 --seconds 0.05` fits these four constants to played
// games. The games depend on the constants and on the clock, so a new fit differs a little.
/// The guesses for the chance that every board's likeliest candidate misses.
const ALL_MISS: f64 = 0.15;
/// The guesses for each board's own chance of a miss, and for each nat of its entropy.
const MISS: f64 = 1.26;
const ENTROPY: f64 = 0.06;
/// A guess made for one board tells of the others too, so the boards' terms are divided by their number to this power.
const OVERLAP: f64 = 0.8;

/// What a guess leaves of one board, on average over its feedback.
#[derive(Clone, Copy)]
struct Outlook {
    miss: f64,
    entropy: f64,
}

/// Every guess with an estimate of the guesses until every board is solved, the best first.
pub(crate) fn rank(field: &Field, memory: u64) -> Vec<(u32, f64)> {
    let problem = &field.problem;
    let boards = field.boards.len() as f64;
    let mut distinct: Vec<_> = field.boards.iter().collect();
    distinct.sort();
    distinct.dedup();
    let most = (MOST_PAIRS.min(memory / 4) as usize / problem.words() / distinct.len()).max(2);

    let (mut costs, mut all_miss) = (vec![1.0 + boards; problem.words()], vec![1.0; problem.words()]);
    for set in distinct {
        let copies = field.boards.iter().filter(|&other| other == set).count();
        let share = copies as f64 / boards.powf(OVERLAP);
        let weight: u64 = set.iter().map(|&word| field.weights[word as usize]).sum();
        let mut hits = vec![0.0; problem.words()];
        set.iter().for_each(|&word| hits[word as usize] = field.weights[word as usize] as f64 / weight as f64);
        for (guess, Outlook { miss, entropy }) in outlooks(field, set, most).into_iter().enumerate() {
            costs[guess] += share * (MISS * miss + ENTROPY * entropy) - copies as f64 * hits[guess];
            // A board that this guess solves has no candidate to offer next, which is as good as a miss.
            all_miss[guess] *= (miss + hits[guess]).min(1.0).powi(copies as i32);
        }
    }
    // A known secret has to be played some time, and never tells more than now.
    let is_known = |guess: u32| field.boards.iter().any(|set| set[..] == [guess]);
    let mut ranking: Vec<_> = (0..).zip(costs.iter().zip(all_miss).map(|(cost, all)| cost + ALL_MISS * all)).collect();
    ranking.sort_by(|a, b| is_known(b.0).cmp(&is_known(a.0)).then(a.1.total_cmp(&b.1)));
    ranking
}

/// The outlook of one board after each guess, from a sample of at most `most` of its candidates.
fn outlooks(field: &Field, set: &[u32], most: usize) -> Vec<Outlook> {
    let chances = chances(field, set);
    let (places, shares) = sample(&chances, most);
    let (words, own): (Vec<u32>, Vec<f64>) = places.into_iter().map(|at| chances[at]).unzip();
    // The entropy that is left is the set's own less that of the feedback, and a sample is good for the latter.
    let whole: f64 = chances.iter().map(|&(_, chance)| -chance * chance.ln()).sum();

    let mut splitter = Splitter::new(&field.problem, &words);
    let (mut parts, mut seen) = (vec![0.0; splitter.span()], Vec::new());
    let outlook = |guess: u32| {
        let mut outlook = Outlook { miss: 1.0, entropy: whole };
        for ((&label, share), own) in splitter.labels(guess).iter().zip(&shares).zip(&own) {
            let part = &mut parts[label as usize];
            // The words come by falling chance, so the first of each part is its likeliest.
            if *part == 0.0 {
                seen.push(label);
                outlook.miss -= own;
            }
            *part += share;
        }
        for part in seen.drain(..).map(|label| std::mem::take(&mut parts[label as usize])) {
            outlook.entropy += part * part.ln();
        }
        Outlook { miss: outlook.miss.max(0.0), entropy: outlook.entropy.max(0.0) }
    };
    (0..field.problem.words() as u32).map(outlook).collect()
}

/// The candidates with their chances, the likeliest first.
fn chances(field: &Field, set: &[u32]) -> Vec<(u32, f64)> {
    let (weight, mut set) = (|word: u32| field.weights[word as usize], set.to_vec());
    set.sort_by_key(|&word| Reverse(weight(word)));
    let sum = set.iter().map(|&word| weight(word)).sum::<u64>() as f64;
    set.into_iter().map(|word| (word, weight(word) as f64 / sum)).collect()
}

/// The places of about `most` words at even steps of chance, each with its own chance and that of the words skipped before it.
fn sample(chances: &[(u32, f64)], most: usize) -> (Vec<usize>, Vec<f64>) {
    let step = if chances.len() <= most { 0.0 } else { 1.0 / most as f64 };
    let (mut sample, mut passed) = (Vec::new(), 0.0);
    for (at, &(_, chance)) in chances.iter().enumerate() {
        passed += chance;
        if passed >= step || at + 1 == chances.len() {
            sample.push((at, std::mem::take(&mut passed)));
        }
    }
    sample.into_iter().unzip()
}
