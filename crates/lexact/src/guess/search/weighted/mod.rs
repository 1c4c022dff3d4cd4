//! The search for secrets of unequal weight: plain branch and bound, with no vectors.
//!
//! A guess costs the weight of the candidates that are still in play, and lost weight costs
//! [`LOSS`] times more. The counting bounds of the other searches assume equal weights.

mod cursor;
mod search;

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};

use crate::Error;
use crate::base::Clock;
use crate::guess::search::boards::Table;
use crate::guess::search::model::{Bound, Wide};
use crate::guess::search::runtime::{
    CancelToken, Cancelled, SearchContext, SearchParams, WorkCounter, lock, too_little_memory,
};
use crate::guess::search::skeleton::{Branch, Search, Visit};
use search::{Memo, Weigher};

/// What a unit of weight costs if it is not found, on top of the guesses spent on it. Those are the
/// cap for every lost secret, so they never change which of two strategies is better.
const LOSS: Wide = 1 << 64;

/// What all sets of a puzzle share.
pub(crate) struct Weighted {
    table: Table,
    /// The heaviest first. Every set keeps this order.
    secrets: Vec<u32>,
    guesses: Vec<u32>,
    /// One for each thread, kept between its visits.
    memos: Mutex<Vec<Memo>>,
    memo_bytes: u64,
}

impl Weighted {
    pub fn new(context: &SearchContext, clock: &Clock) -> Result<Self, Error> {
        let mut secrets: Vec<u32> = (0..context.problem.secrets as u32).collect();
        // This search uses neither the shared cache nor the stored tables, so it takes their room.
        let bytes = Table::bytes_for(context.problem, secrets.len());
        if bytes > context.spare {
            // That room is three quarters of what is added to the limit, or with more threads a little less.
            return Err(too_little_memory((bytes - context.spare) * 3 / 2));
        }
        let table = Table::new(context.problem, &secrets, context.spare, clock)?;
        secrets.sort_by_key(|&secret| Reverse(context.weights[secret as usize]));
        let memo_bytes = (context.spare - bytes) / context.threads as u64;
        let guesses = (0..context.problem.words() as u32).collect();
        Ok(Self { table, secrets, guesses, memos: Mutex::default(), memo_bytes })
    }

    fn with_weigher<T>(
        &self,
        params: SearchParams,
        token: Option<Arc<CancelToken>>,
        work: impl FnOnce(&mut Weigher) -> T,
    ) -> T {
        let memo = lock(&self.memos).pop().unwrap_or_else(|| Memo::new(self.table.labels));
        let mut weigher =
            Weigher { root: self, params, counter: WorkCounter::new(&params.context.monitor, token), memo };
        let result = work(&mut weigher);
        lock(&self.memos).push(weigher.memo);
        result
    }
}

impl Search for Weighted {
    fn penalty(&self, _: SearchParams) -> Wide {
        LOSS
    }

    fn floor(&self, params: SearchParams) -> Wide {
        self.with_weigher(params, None, |weigher| weigher.floor(&self.secrets, params.cap))
    }

    fn openers(&self, params: SearchParams, _: bool) -> Result<(Vec<Branch>, Wide), Cancelled> {
        let (mut order, _) =
            self.with_weigher(params, None, |weigher| weigher.rate(&self.secrets, &self.guesses, params.cap));
        // The last guess can only find a secret by being one.
        order.retain(|&(_, guess)| params.cap > 1 || (guess as usize) < self.secrets.len());
        let floor = order.first().map_or(0, |&(bound, _)| bound);
        Ok((order.into_iter().map(|(least, guess)| (guess, Bound { least, exact: false })).collect(), floor))
    }

    fn start(&self, params: SearchParams, token: Arc<CancelToken>, visit: Visit) -> Result<(), Cancelled> {
        self.with_weigher(params, Some(token), |weigher| {
            visit(&mut cursor::WeightedCursor { weigher, set: &self.secrets, legal: &self.guesses, left: params.cap })
        })
    }
}
