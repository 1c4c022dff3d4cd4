//! A quick choice for boards that are too open to search: look one guess ahead, and estimate the rest.

use super::Field;
use super::table::{HIT, Table};
use crate::Error;
use crate::base::Clock;

/// With more pairs of a guess and a candidate than this, a sample of the candidates stands for them all.
const MOST_PAIRS: u64 = 32_000_000;

/// Roughly the guesses beyond its hit that one board of this many candidates takes: 0.5 for two,
/// and about 2.4 for the whole of Wordle.
fn searching(candidates: f64) -> f64 {
    if candidates < 1.5 { 0.0 } else { 0.3 + 0.32 * candidates.ln() }
}

/// The `wanted` best guesses, each with an estimate of the guesses until every board is solved.
pub(crate) fn rank(field: &Field, wanted: usize, memory: u64) -> Result<Vec<(u32, f64)>, Error> {
    let problem = &field.problem;
    let boards = field.boards.len() as f64;
    let mut distinct: Vec<_> = field.boards.iter().collect();
    distinct.sort();
    distinct.dedup();
    let most = (MOST_PAIRS.min(memory / 4) as usize / problem.words() / distinct.len()).max(2);

    let mut costs = vec![1.0 + boards; problem.words()];
    for set in distinct {
        let copies = field.boards.iter().filter(|&other| other == set).count() as f64;
        set.iter().for_each(|&word| costs[word as usize] -= copies / set.len() as f64);

        let sample: Vec<u32> = set.iter().copied().step_by(set.len().div_ceil(most)).collect();
        let table = Table::new(problem, &sample, memory, &Clock::endless())?;
        let (size, scale) = (sample.len() as f64, set.len() as f64 / sample.len() as f64);
        // A guess made for one board tells of the others too, so their searching mostly overlaps.
        let share = copies / boards.powf(0.85) / size;
        let of_part: Vec<f64> =
            (0..=sample.len()).map(|part| share * part as f64 * searching(1.0 + (part as f64 - 1.0) * scale)).collect();
        let mut parts = vec![0; table.labels];
        for (guess, cost) in costs.iter_mut().enumerate() {
            let labels =
                || (0..sample.len() as u32).map(|row| table.label(row, guess as u32)).filter(|&label| label != HIT);
            labels().for_each(|label| parts[usize::from(label)] += 1);
            *cost += labels().map(|label| of_part[std::mem::take(&mut parts[usize::from(label)])]).sum::<f64>();
        }
    }
    // A known secret has to be played some time, and never tells more than now.
    let is_known = |guess: u32| field.boards.iter().any(|set| set[..] == [guess]);
    let mut ranking: Vec<_> = (0..).zip(costs).collect();
    ranking.sort_by(|a, b| is_known(b.0).cmp(&is_known(a.0)).then(a.1.total_cmp(&b.1)));
    ranking.truncate(wanted);
    Ok(ranking)
}
