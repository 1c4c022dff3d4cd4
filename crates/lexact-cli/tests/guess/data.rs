//! Where the reference data is. It is not part of the repository.

use std::path::{Path, PathBuf};

/// `LEXACT_DATA`, or `../shared/data` beside the checkout.
pub fn folder() -> PathBuf {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    std::env::var_os("LEXACT_DATA").map_or_else(beside, PathBuf::from)
}
