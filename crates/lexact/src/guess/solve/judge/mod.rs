//! LeetCode 843 as its judge plays it, and what can be said of a solution's games.

mod case;
mod counterexample;
pub mod report;

pub use case::{Case, Master};
