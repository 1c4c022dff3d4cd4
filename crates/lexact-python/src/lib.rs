//! `lexact._native`, the private half of the Python package. The public half, in `python/lexact`,
//! checks the arguments and turns the dictionaries that come back into its result classes.

mod answers;
mod certificate;
mod cluster;
mod delete;
mod errors;
mod judge;
mod puzzle;
mod search;
mod strategy;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `lexact` command, and returns its exit code.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| lexact_cli::run(arguments))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_FILE_BYTES", lexact::words::MAX_FILE_BYTES)?;
    module.add_class::<puzzle::NativeList>()?;
    module.add_class::<puzzle::NativePuzzle>()?;
    module.add_class::<strategy::NativeStrategy>()?;
    module.add_class::<judge::NativeCase>()?;
    module.add_class::<certificate::NativeCertifier>()?;
    module.add_class::<certificate::NativeSolution>()?;
    module.add_class::<cluster::NativeWorker>()?;
    module.add_function(wrap_pyfunction!(cluster::solve_with, module)?)?;
    module.add_function(wrap_pyfunction!(cluster::cluster_command, module)?)?;
    module.add_function(wrap_pyfunction!(answers::solve, module)?)?;
    module.add_function(wrap_pyfunction!(answers::advise, module)?)?;
    module.add_function(wrap_pyfunction!(answers::review, module)?)?;
    module.add_function(wrap_pyfunction!(answers::beat_adversary, module)?)?;
    module.add_function(wrap_pyfunction!(answers::survive, module)?)?;
    module.add_function(wrap_pyfunction!(answers::compare, module)?)?;
    module.add_function(wrap_pyfunction!(judge::judge, module)?)?;
    module.add_function(wrap_pyfunction!(delete::delete, module)?)?;
    module.add_function(wrap_pyfunction!(command, module)?)
}
