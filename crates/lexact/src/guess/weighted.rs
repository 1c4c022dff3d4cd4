//! The exact search for secrets of unequal weight.
//!
//! It minimises the weight that is lost and then the weighted total, as one whole number. Passes of
//! branch and bound try ever more guesses at each node, so there is a good strategy early on. The
//! first pass that leaves no promising guess untried is the proof.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

use super::engine::{Bounds, Goal, Legality, Outcome, Plan, Problem, Request, Runner};
use super::position::stays_legal;
use super::table::{HIT, Table};
use crate::Error;

type Cost = u128;
/// What a unit of weight costs if it is not found, on top of the guesses spent on it. Those are the
/// cap for every lost secret, so they never change which of two strategies is better.
const LOSS: Cost = 1 << 64;
const WIDTHS: [usize; 6] = [1, 2, 5, 15, 60, usize::MAX];
/// The search recurses once for each guess of a game.
const MAX_DEPTH: usize = 500;
/// Roughly what the memo spends on a secret of a set, its share of the strategy included.
const BYTES_PER_SECRET: u64 = 128;

/// A strategy for a set of secrets.
struct Line {
    guess: u32,
    hits: bool,
    cost: Cost,
    /// One secret of each part, and what to do with the part.
    branches: Vec<(u32, Rc<Line>)>,
}

/// The secrets, the guesses left and, where clues restrict them, the legal guesses.
type Key = (Vec<u32>, u32, Vec<u32>);

#[derive(Clone, Default)]
struct Known {
    best: Option<Rc<Line>>,
    /// This pass can find nothing cheaper.
    lower: Cost,
}

struct Search<'a> {
    problem: &'a Problem,
    request: &'a Request<'a>,
    weights: &'a [u64],
    table: Table,
    /// The guesses tried at a node in this pass, and whether that has left out one that might be better.
    width: usize,
    truncated: bool,
    memo: HashMap<Key, Known>,
    /// The bytes in the memo, and in the lists of guesses along the current line.
    memo_bytes: u64,
    line_bytes: u64,
    depth: usize,
    /// For each label, the last scan that met it.
    seen: Vec<u64>,
    scan: u64,
    nodes: u64,
    /// The best openers so far, in order, and a bound on them all.
    openers: Vec<Rc<Line>>,
    floor: Cost,
}

/// Solves for [`Goal::Average`] or [`Goal::Losses`], with a positive weight for each secret.
pub(super) fn search(problem: &Problem, weights: &[u64], request: &Request) -> Result<Outcome, Error> {
    let mut secrets: Vec<u32> = (0..problem.secrets as u32).collect();
    let table = Table::new(problem, &secrets, request.memory, &request.clock)?;
    // Every set keeps this order, so its first secret is its heaviest.
    secrets.sort_by_key(|&secret| Reverse(weights[secret as usize]));
    let mut search = Search {
        problem,
        request,
        weights,
        width: 0,
        truncated: true,
        memo: HashMap::new(),
        memo_bytes: 0,
        line_bytes: 0,
        depth: 0,
        seen: vec![0; table.labels],
        scan: 0,
        nodes: 0,
        openers: Vec::new(),
        floor: 0,
        table,
    };
    let ended = search.widen(&secrets);
    let Some(best) = search.openers.first() else {
        ended?;
        let cap = problem.cap.unwrap_or(0);
        return Err(Error::impossible(format!("no strategy finds every secret within {cap} guesses")));
    };
    let complete = ended.is_ok();
    let proven = complete || best.cost == search.floor;
    let runner = |line: &Rc<Line>| Runner { plan: search.plan(line), proven: complete };
    Ok(Outcome {
        plan: search.plan(best),
        proven,
        lower_bound: search.reported(if proven { best.cost } else { search.floor }),
        nodes: search.nodes,
        ranking: search.openers.iter().take(request.rank).map(runner).collect(),
        ranking_proven: complete,
    })
}

impl Search<'_> {
    fn widen(&mut self, secrets: &[u32]) -> Result<(), Error> {
        let left = self.problem.cap.unwrap_or(u32::MAX);
        let all: Vec<u32> = (0..self.problem.words() as u32).collect();
        let (mut order, useful) = self.rate(secrets, &all, left);
        // The last guess can only find a secret by being one.
        order.retain(|&(_, guess)| left > 1 || (guess as usize) < secrets.len());
        if let Some(first) = self.request.first {
            order = vec![(self.bound(secrets, first, left).0, first)];
        }
        self.floor = order.first().map_or(0, |&(bound, _)| bound);
        let wanted = self.request.rank.max(1);
        let ceiling = if self.problem.goal == Goal::Average { LOSS } else { Cost::MAX };

        for width in WIDTHS {
            (self.width, self.truncated) = (width, false);
            self.memo.values_mut().for_each(|known| known.lower = 0);
            for (tried, &(bound, guess)) in order.iter().enumerate() {
                let last = self.openers.get(wanted - 1).map_or(ceiling, |line| line.cost);
                if bound >= last || self.is_too_wide(tried.saturating_sub(wanted - 1)) {
                    break;
                }
                let own = self.openers.iter().find(|line| line.guess == guess).map_or(last, |line| line.cost);
                if let Some(line) = self.play(secrets, &useful, left, guess, own)? {
                    self.openers.retain(|other| other.guess != guess);
                    self.openers.insert(self.openers.partition_point(|other| other.cost <= line.cost), line);
                    self.openers.truncate(wanted);
                }
            }
            if !self.truncated {
                break;
            }
        }
        Ok(())
    }

    fn is_too_wide(&mut self, tried: usize) -> bool {
        self.truncated |= tried >= self.width;
        tried >= self.width
    }

    /// The cheapest strategy that this pass finds for a set, if it costs less than `limit`.
    fn solve(&mut self, set: &[u32], legal: &[u32], left: u32, limit: Cost) -> Result<Option<Rc<Line>>, Error> {
        // With one guess left or two secrets, guessing the heaviest meets the bound of `floor_of`.
        if left == 1 || set.len() <= 2 {
            return self.play(set, &[], left, set[0], limit);
        }
        // A guess that is no candidate costs at least twice the weight, and a candidate that tells all
        // apart costs less. So if that one has the lowest bound of the candidates, nothing beats it.
        let (order, _) = self.rate(set, set, left);
        if self.bound(set, order[0].1, left).1 == set.len() {
            return self.play(set, &[], left, order[0].1, limit);
        }

        // Each useful guess rules out a secret, so a cap beyond the size of the set never binds.
        let restricted = if self.problem.legality == Legality::Free { Vec::new() } else { legal.to_vec() };
        let key = (set.to_vec(), left.min(set.len() as u32), restricted);
        let Known { mut best, lower } = self.memo.get(&key).cloned().unwrap_or_default();
        let to_beat = |best: &Option<Rc<Line>>| best.as_ref().map_or(limit, |line| line.cost.min(limit));
        if lower < to_beat(&best) {
            let held = 64 * legal.len() as u64;
            self.enter(held)?;
            let (order, useful) = self.rate(set, legal, left);
            for (tried, &(bound, guess)) in order.iter().enumerate() {
                if bound >= to_beat(&best) || self.is_too_wide(tried) {
                    break;
                }
                best = self.play(set, &useful, left, guess, to_beat(&best))?.or(best);
            }
            (self.depth, self.line_bytes) = (self.depth - 1, self.line_bytes - held);
            self.memo_bytes += BYTES_PER_SECRET * (key.0.len() as u64 + 2) + 4 * key.2.len() as u64;
            self.memo.insert(key, Known { lower: to_beat(&best), best: best.clone() });
        }
        Ok(best.filter(|line| line.cost < limit))
    }

    /// Counts a node, keeps to the limits, and reports.
    fn enter(&mut self, held: u64) -> Result<(), Error> {
        (self.nodes, self.depth, self.line_bytes) = (self.nodes + 1, self.depth + 1, self.line_bytes + held);
        let needed = self.table.bytes() + self.line_bytes;
        if needed + self.memo_bytes > self.request.memory {
            (self.memo, self.memo_bytes) = (HashMap::new(), 0);
        }
        if let Some(report) = self.request.progress.filter(|_| self.nodes.is_multiple_of(256)) {
            let upper = self.openers.first().map(|line| self.reported(line.cost));
            report(Bounds { lower: self.reported(self.floor), upper, nodes: self.nodes });
        }
        if needed > self.request.memory {
            Err(Error::limit("--memory is too small for the weighted search"))
        } else if self.depth > MAX_DEPTH {
            Err(Error::limit(format!("the weighted search follows games of up to {MAX_DEPTH} guesses")))
        } else if self.request.clock.is_up() {
            Err(Error::limit("time ran out before any strategy was found"))
        } else {
            Ok(())
        }
    }

    /// As [`solve`](Self::solve), with the first guess given.
    fn play(
        &mut self,
        set: &[u32],
        legal: &[u32],
        left: u32,
        guess: u32,
        limit: Cost,
    ) -> Result<Option<Rc<Line>>, Error> {
        let mut sorted = set.to_vec();
        sorted.sort_by_key(|&secret| self.table.label(secret, guess));
        let hits = self.table.label(sorted[0], guess) == HIT;
        let rest = &sorted[usize::from(hits)..];
        let mut parts: Vec<_> =
            rest.chunk_by(|&a, &b| self.table.label(a, guess) == self.table.label(b, guess)).collect();
        // The largest parts are the likeliest to exceed their bounds, and so to end the attempt.
        parts.sort_by_key(|part| Reverse(part.len()));

        let mut cost = self.weight(set) + parts.iter().map(|part| self.floor_of(part, left - 1)).sum::<Cost>();
        let mut branches = Vec::new();
        for part in parts.into_iter().filter(|_| left > 1) {
            if cost >= limit {
                return Ok(None);
            }
            cost -= self.floor_of(part, left - 1);
            let narrowed =
                (self.problem.legality != Legality::Free && part.len() > 2).then(|| self.narrow(legal, guess, part[0]));
            let Some(line) = self.solve(part, narrowed.as_deref().unwrap_or(legal), left - 1, limit - cost)? else {
                return Ok(None);
            };
            cost += line.cost;
            branches.push((part[0], line));
        }
        Ok((cost < limit).then(|| Rc::new(Line { guess, hits, cost, branches })))
    }

    /// The guesses that stay legal after `guess`, if the secret is `secret`.
    fn narrow(&self, legal: &[u32], guess: u32, secret: u32) -> Vec<u32> {
        let (problem, word) = (self.problem, self.problem.word(guess));
        let code = problem.scoring.score(word, problem.word(secret));
        legal
            .iter()
            .copied()
            .filter(|&next| stays_legal(&problem.scoring, problem.legality, word, code, problem.word(next)))
            .collect()
    }

    fn weight(&self, set: &[u32]) -> Cost {
        set.iter().map(|&secret| Cost::from(self.weights[secret as usize])).sum()
    }

    /// A bound for any set: one guess finds one secret at most, at best the heaviest, and the others
    /// take a second guess or are lost.
    fn floor_of(&self, set: &[u32], left: u32) -> Cost {
        match left {
            0 => LOSS * self.weight(set),
            1 => self.weight(set) + LOSS * self.weight(&set[1..]),
            _ => self.weight(set) + self.weight(&set[1..]),
        }
    }

    /// One guess plus [`floor_of`](Self::floor_of) each part, without building the parts; and their number.
    fn bound(&mut self, set: &[u32], guess: u32, left: u32) -> (Cost, usize) {
        self.scan += 1;
        let (mut all, mut hit, mut heaviest, mut parts) = (0, 0, 0, 0);
        for &secret in set {
            let (label, weight) = (self.table.label(secret, guess), self.weights[secret as usize]);
            let is_first = std::mem::replace(&mut self.seen[usize::from(label)], self.scan) != self.scan;
            all += weight;
            hit += weight * u64::from(label == HIT);
            heaviest += weight * u64::from(is_first);
            parts += usize::from(is_first);
        }
        let (missed, lighter) = (Cost::from(all - hit), Cost::from(all - heaviest));
        let later = match left {
            1 => LOSS * missed,
            2 => missed + LOSS * lighter,
            _ => missed + lighter,
        };
        (Cost::from(all) + later, parts)
    }

    /// The guesses that split the set, by rising bound and again in their own order. One that does not
    /// split it splits no subset either, and makes no other guess legal, so it is dropped for good.
    fn rate(&mut self, set: &[u32], guesses: &[u32], left: u32) -> (Vec<(Cost, u32)>, Vec<u32>) {
        let rated = guesses.iter().map(|&guess| (self.bound(set, guess, left), guess));
        let mut order: Vec<_> =
            rated.filter(|&((_, parts), _)| parts > 1).map(|((bound, _), guess)| (bound, guess)).collect();
        let useful = order.iter().map(|&(_, guess)| guess).collect();
        order.sort_unstable();
        (order, useful)
    }

    /// A cost in the goal's first quantity.
    fn reported(&self, cost: Cost) -> u64 {
        (if self.problem.goal == Goal::Average { cost } else { cost / LOSS }) as u64
    }

    fn plan(&self, line: &Line) -> Plan {
        let code = |secret| self.problem.scoring.score(self.problem.word(line.guess), self.problem.word(secret));
        let mut branches: Vec<_> =
            line.branches.iter().map(|(secret, line)| (code(*secret), self.plan(line))).collect();
        branches.sort_by_key(|&(code, _)| code);
        Plan { guess: line.guess, hits: line.hits, branches }
    }
}
