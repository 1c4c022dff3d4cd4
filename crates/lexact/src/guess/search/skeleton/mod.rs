//! What the searches have in common, and all that the code above them sees of one.

mod cursor;

pub(crate) use cursor::{Branch, Branches, Cursor, Found, Search, Visit};
