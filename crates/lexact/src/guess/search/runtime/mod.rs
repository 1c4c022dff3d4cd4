//! What every search runs on: the cache, memory accounting, threads, cancellation, switches and the audit.

mod audit;
mod cache;
mod context;
mod memory;
mod monitor;
mod outbox;
mod switches;
pub(crate) mod threads;

pub(crate) use audit::{Auditor, Claim};
pub(crate) use cache::{Cache, Fact, Key};
pub(crate) use context::{EVERY_GUESS, SearchContext, SearchParams};
pub(crate) use memory::{Lease, Pool, too_little_memory};
pub(crate) use monitor::{CancelToken, Cancelled, Monitor, WORK_IN_A_MICROSECOND, WorkCounter};
pub(crate) use outbox::{MOST_KEPT, Outbox, SharedBound, absorb, keep_most_valuable};
pub(crate) use switches::Switches;
pub(crate) use threads::{Flow, STACK_BYTES, SharedCost, Window, Worker, lock, spawn};
