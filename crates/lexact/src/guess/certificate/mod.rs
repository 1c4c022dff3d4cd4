//! Certificates: proofs that no strategy is better, which the independent checker verifies.
//!
//! The solver's own proof is not written down. A second search, which knows only the checker's rules, proves the
//! solver's bound again. So a certificate can follow any solve, and confirms it by other code.

mod certifier;
mod file;
mod measure;
mod node;
mod prover;
mod scan;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;

pub use certifier::{Certificate, Certifier, Verdict};

use crate::Error;
use crate::base::{Setting, message};

fn out_of_memory(what: &str) -> Error {
    Error::limit(message!(format!("{what}; raise "), Setting::Memory))
}
