//! Keeps count of the memory that searches hold outside the cache.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A number of bytes that threads borrow from.
pub(super) struct Pool(AtomicU64);

/// Borrowed bytes, given back when this is dropped.
pub(super) struct Lease<'a> {
    pool: &'a Pool,
    bytes: u64,
}

impl Pool {
    pub fn new(bytes: u64) -> Self {
        Self(AtomicU64::new(bytes))
    }

    pub fn lease(&self, bytes: u64) -> Option<Lease<'_>> {
        self.0.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(bytes)).ok()?;
        Some(Lease { pool: self, bytes })
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.pool.0.fetch_add(self.bytes, Relaxed);
    }
}
