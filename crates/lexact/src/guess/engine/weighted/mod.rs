//! The search for secrets of unequal weight: plain branch and bound, with no vectors.
//!
//! A guess costs the weight of the candidates that are still in play, and lost weight costs
//! [`LOSS`] times more. The counting bounds of the other searches assume equal weights.

mod search;
mod site;

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};

use super::super::table::Table;
use super::pass::{Pass, Shared};
use super::site::{Bound, Branch, Search, Visit, Wide};
use super::watch::{Halt, Meter, Recall};
use super::{Request, lock, too_little_memory};
use crate::Error;
use search::{Memo, Weigher};

/// What a unit of weight costs if it is not found, on top of the guesses spent on it. Those are the
/// cap for every lost secret, so they never change which of two strategies is better.
const LOSS: Wide = 1 << 64;

/// What all sets of a puzzle share.
pub(super) struct Weighted {
    table: Table,
    /// The heaviest first. Every set keeps this order.
    secrets: Vec<u32>,
    guesses: Vec<u32>,
    /// One for each thread, kept between its visits.
    memos: Mutex<Vec<Memo>>,
    memo_bytes: u64,
}

impl Weighted {
    pub fn new(shared: &Shared, request: &Request) -> Result<Self, Error> {
        let mut secrets: Vec<u32> = (0..shared.problem.secrets as u32).collect();
        // This search uses neither the shared cache nor the stored tables, so it takes their room.
        let bytes = Table::bytes_for(shared.problem, secrets.len());
        if bytes > shared.spare {
            // That room is three quarters of what is added to the limit, or with more threads a little less.
            return Err(too_little_memory((bytes - shared.spare) * 3 / 2));
        }
        let table = Table::new(shared.problem, &secrets, shared.spare, &request.clock)?;
        secrets.sort_by_key(|&secret| Reverse(shared.weights[secret as usize]));
        let memo_bytes = (shared.spare - bytes) / shared.threads as u64;
        let guesses = (0..shared.problem.words() as u32).collect();
        Ok(Self { table, secrets, guesses, memos: Mutex::default(), memo_bytes })
    }

    fn with_weigher<T>(&self, pass: Pass, recall: Option<Arc<Recall>>, work: impl FnOnce(&mut Weigher) -> T) -> T {
        let memo = lock(&self.memos).pop().unwrap_or_else(|| Memo::new(self.table.labels));
        let mut weigher = Weigher { root: self, pass, meter: Meter::new(&pass.shared.watch, recall), memo };
        let result = work(&mut weigher);
        lock(&self.memos).push(weigher.memo);
        result
    }
}

impl Search for Weighted {
    fn penalty(&self, _: Pass) -> Wide {
        LOSS
    }

    fn floor(&self, pass: Pass) -> Wide {
        self.with_weigher(pass, None, |weigher| weigher.floor(&self.secrets, pass.cap))
    }

    fn openers(&self, pass: Pass, _: bool) -> Result<(Vec<Branch>, Wide), Halt> {
        let (mut order, _) =
            self.with_weigher(pass, None, |weigher| weigher.rate(&self.secrets, &self.guesses, pass.cap));
        // The last guess can only find a secret by being one.
        order.retain(|&(_, guess)| pass.cap > 1 || (guess as usize) < self.secrets.len());
        let floor = order.first().map_or(0, |&(bound, _)| bound);
        Ok((order.into_iter().map(|(least, guess)| (guess, Bound { least, exact: false })).collect(), floor))
    }

    fn start(&self, pass: Pass, recall: Arc<Recall>, visit: Visit) -> Result<(), Halt> {
        self.with_weigher(pass, Some(recall), |weigher| {
            visit(&mut site::Stand { weigher, set: &self.secrets, legal: &self.guesses, left: pass.cap })
        })
    }
}
