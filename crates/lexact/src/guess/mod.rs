//! The guessing games.

mod engine;
