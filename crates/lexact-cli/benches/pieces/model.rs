//! A simulation of a ranking of all Wordle openers on many workers, from the pieces of a sample.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use lexact::guess::{Game, Position, Puzzle};
use lexact::words::ListReader;

use crate::process::Fallible;
use crate::trace::{Piece, Tracer};

/// The workers that share each opener of the sample, which is the most that share one in the model.
const TRACERS: usize = 16;
/// The most openers that one of the sample stands for.
const WIDEST_STRATUM: usize = 256;
/// The seconds that the driver and Dask's scheduler take for a task, one task at a time.
const TASK_SECONDS: f64 = 0.004;
/// The seconds that the driver takes to replay and sum up the strategy of an opener.
const OPENER_SECONDS: f64 = 0.0009;

/// The driver's choices that matter on a large cluster. The first is what it does.
#[derive(Clone, Copy)]
struct Policy {
    name: &'static str,
    /// The shortest slice is this many seconds for each worker, but at least 0.1.
    slice_for_a_worker: f64,
    hardest_first: bool,
}

const POLICIES: [Policy; 3] = [
    Policy { name: "as built", slice_for_a_worker: 0.004, hardest_first: true },
    Policy {
        name: "if the shortest slice did not grow with the cluster",
        slice_for_a_worker: 0.0,
        hardest_first: true,
    },
    Policy { name: "if the best openers went first", slice_for_a_worker: 0.004, hardest_first: false },
];

/// One opener of the sample.
struct Sample {
    pieces: Vec<Piece>,
    /// For each piece, those that its report lets start.
    next: Vec<Vec<usize>>,
    stands_for: usize,
}

/// Sorts the openers by their largest parts and takes one of each stratum, the hardest first. Strata
/// are narrow at the hard end, where times differ most.
fn sample(puzzle: &Puzzle) -> Fallible<Vec<Sample>> {
    let start = Position::new(puzzle);
    let largest_part = |guess| Ok((Reverse(start.after([start.dodge(guess)?])?.candidates().count()), guess));
    let mut openers = puzzle.guesses().map(largest_part).collect::<Result<Vec<_>, lexact::Error>>()?;
    openers.sort();
    let (tracer, mut samples, mut rest) = (Tracer::new(puzzle, TRACERS)?, Vec::new(), &openers[..]);
    // The workers build their tables during this one.
    tracer.trace(puzzle, openers[openers.len() / 50].1)?;
    while !rest.is_empty() {
        let stratum =
            rest.split_off(..(1 << samples.len().min(16)).min(WIDEST_STRATUM).min(rest.len())).unwrap_or_default();
        let pieces = tracer.trace(puzzle, stratum[stratum.len() / 2].1)?;
        let mut next = vec![Vec::new(); pieces.len()];
        (0..).zip(&pieces).for_each(|(index, piece)| piece.after.into_iter().for_each(|after| next[after].push(index)));
        samples.push(Sample { pieces, next, stands_for: stratum.len() });
    }
    Ok(samples)
}

/// The seconds until the last report is in, and the tasks that it took. A task does pieces that are
/// ready, or that its own make ready, until its slice is up; their results come back together.
fn simulate(samples: &[Sample], workers: usize, policy: Policy) -> (f64, usize) {
    let mut openers: Vec<&Sample> = samples.iter().flat_map(|sample| vec![sample; sample.stands_for]).collect();
    if !policy.hardest_first {
        openers.reverse();
    }
    let roots = |(turn, opener): (usize, &&Sample)| {
        Vec::from_iter(
            (0..opener.pieces.len()).filter(|&piece| opener.pieces[piece].after.is_none()).map(|piece| (turn, piece)),
        )
    };
    let mut ready: BTreeSet<(usize, usize)> = openers.iter().enumerate().flat_map(roots).collect();
    let (shortest, longest) = ((policy.slice_for_a_worker * workers as f64).max(0.1), (0.02 * workers as f64).max(4.0));
    // Tasks under way, by the microsecond at which they end, with the pieces that they will make ready.
    let mut running = BinaryHeap::new();
    let mut undone: Vec<usize> = openers.iter().map(|opener| opener.pieces.len()).collect();
    let (mut now, mut spent, mut tasks) = (0.0, 0.0, 0);
    loop {
        while running.len() < workers && !ready.is_empty() {
            let slice = if ready.len() < workers {
                shortest
            } else {
                (spent / (8.0 * workers as f64)).clamp(shortest, longest)
            };
            let (mut own, mut took, mut finished) = (BTreeSet::new(), 0.0, 0);
            while let Some((turn, piece)) =
                (took < slice).then(|| own.pop_first().or_else(|| ready.pop_first())).flatten()
            {
                took += openers[turn].pieces[piece].seconds;
                undone[turn] -= 1;
                finished += u32::from(undone[turn] == 0);
                own.extend(openers[turn].next[piece].iter().map(|&next| (turn, next)));
            }
            (now, tasks) = (now + TASK_SECONDS, tasks + 1);
            running.push(Reverse((((now + took) * 1e6) as u64, (took * 1e6) as u64, finished, own)));
        }
        let Some(Reverse((ends, took, finished, freed))) = running.pop() else { return (now, tasks) };
        (now, spent) = (f64::max(now, ends as f64 / 1e6), spent + took as f64 / 1e6);
        now += f64::from(finished) * OPENER_SECONDS;
        ready.extend(freed);
    }
}

pub fn simulation() -> Fallible<()> {
    let [secrets, guesses] = crate::wordle_lists().map(std::fs::read);
    let [secrets, guesses] = [secrets?, guesses?].map(|list| ListReader::new().read("the list", &list));
    let samples = sample(&Puzzle::builder(Game::Wordle).secrets(secrets?).guesses(guesses?).build()?)?;
    let seconds = |sample: &Sample| sample.pieces.iter().map(|piece| piece.seconds).sum::<f64>();
    let work: f64 = samples.iter().map(|sample| seconds(sample) * sample.stands_for as f64).sum();
    let mut times: Vec<f64> = samples.iter().flat_map(|sample| vec![seconds(sample); sample.stands_for]).collect();
    times.sort_by(f64::total_cmp);
    let pieces: usize = samples.iter().map(|sample| sample.pieces.len()).sum();
    println!("{} openers were measured, in {pieces} pieces. All would take {work:.0} s of work:", samples.len());
    println!(
        "{:.2} s for the median opener, and {:.0} s for the hardest.\n",
        times[times.len() / 2],
        times[times.len() - 1]
    );

    println!("| driver | workers | time | workers busy | tasks |\n|---|--:|--:|--:|--:|");
    for policy in POLICIES {
        for workers in [10, 100, 1000] {
            let (time, tasks) = simulate(&samples, workers, policy);
            println!(
                "| {} | {workers} | {time:.0} s | {:.0}% | {tasks} |",
                policy.name,
                100.0 * work / time / workers as f64
            );
        }
    }
    Ok(())
}
