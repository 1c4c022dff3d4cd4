//! Lower bounds that any search can use.

mod counting;
mod families;

pub(crate) use counting::{BranchingFactor, root_bound};
pub(crate) use families::{Families, Losses, Members, Twins};
