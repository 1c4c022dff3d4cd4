//! The commands of the guessing games, one file each, and what they share.

mod adversary;
mod candidates;
mod certificate;
pub mod check;
mod compare;
pub mod files;
pub mod generate;
pub mod judge;
pub mod next;
mod options;
pub mod play;
mod program;
pub mod review;
mod reviewed;
pub mod search;
mod show;
pub mod solve;
mod state;
mod submission;
mod verdict;
