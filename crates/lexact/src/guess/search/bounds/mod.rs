//! Lower bounds that any search can use.

mod counting;

pub(crate) use counting::BranchingFactor;
