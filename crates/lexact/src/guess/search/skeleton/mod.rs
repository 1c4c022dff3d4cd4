//! What the searches have in common, and all that the code above them sees of one.

mod cursor;
mod extract;
mod order;
mod ties;

pub(crate) use cursor::{Branch, Branches, Cursor, Search, Visit};
pub(crate) use extract::first_attaining;
pub(crate) use order::group_by_letters;
pub(crate) use ties::TieBreaker;
