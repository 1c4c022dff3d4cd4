//! Keeps count of the memory that searches hold outside the cache.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Error;

/// A number of bytes that threads borrow from.
pub(crate) struct Pool(AtomicU64);

/// Borrowed bytes, given back when this is dropped.
pub(crate) struct Lease<'a> {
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

pub(crate) fn too_little_memory(short: u64) -> Error {
    Error::limit(format!(
        "the memory limit is too small for this puzzle: it needs {} MiB more",
        short.div_ceil(1 << 20)
    ))
}
