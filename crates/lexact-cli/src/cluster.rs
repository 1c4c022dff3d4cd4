//! `lexact-cluster`: `lexact solve` on a Dask cluster. The Python package provides the executable and the [`Crew`].

use std::ffi::OsString;
use std::io;
use std::num::NonZero;

use clap::{ArgGroup, CommandFactory, Parser};
use lexact::guess::{Crew, Puzzle};

use crate::exit::Failure;
use crate::guess::solve;
use crate::memory::default_memory;

/// Proves optimal strategies on a Dask cluster.
#[derive(Parser)]
#[command(name = "lexact-cluster", version, max_term_width = 110)]
enum Command {
    /// Find the optimal strategy for a whole puzzle, as `lexact solve` does
    ///
    /// Anyone who can reach a Dask scheduler can run code on its workers, so keep it on a trusted network.
    #[command(group(ArgGroup::new("cluster").required(true)))]
    Solve {
        /// Use the cluster that has this scheduler, such as tcp://head:8786
        #[arg(long, value_name = "ADDRESS", group = "cluster", help_heading = "Cluster")]
        scheduler: Option<String>,

        /// Start this many workers on this machine; --threads and --memory are then for each
        #[arg(long, value_name = "N", group = "cluster", help_heading = "Cluster")]
        #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
        workers: Option<u16>,

        #[command(flatten)]
        solve: solve::Args,
    },
}

const EXAMPLES: &str = "Examples:
  lexact-cluster solve mastermind --colors 8 --workers 2
  lexact-cluster solve wordle --rank 100 --scheduler tcp://head:8786 --checkpoint ranking.checkpoint";

/// Where the workers are. Memory is in bytes, for each of them.
pub enum Cluster {
    /// A cluster that the user has started.
    Running {
        /// Its scheduler's address.
        scheduler: String,
        /// Each worker's memory limit, if the user gave one.
        memory: Option<u64>,
    },
    /// A cluster to start on this machine.
    Local {
        /// How many processes.
        workers: usize,
        /// Each worker's threads.
        threads: usize,
        /// Each worker's memory limit.
        memory: u64,
    },
}

/// Runs the command and returns its exit code, as [`crate::run`] does.
pub fn run(
    arguments: impl IntoIterator<Item = OsString>,
    connect: impl FnOnce(&Puzzle, Cluster) -> io::Result<Box<dyn Crew>>,
) -> u8 {
    let command = Command::command().after_help(EXAMPLES).mut_subcommand("solve", |solve| solve.after_help(EXAMPLES));
    crate::execute(command, arguments, |Command::Solve { scheduler, workers, mut solve }| {
        let budget = &mut solve.search.budget;
        let cluster = if let Some(scheduler) = scheduler {
            budget.threads.get_or_insert(1);
            Cluster::Running { scheduler, memory: budget.memory }
        } else {
            // The workers share this machine, with each other and with the driver.
            let (workers, cores) = (usize::from(workers.unwrap_or(1)), std::thread::available_parallelism());
            let threads = budget.threads.replace(1).filter(|&threads| threads > 0).map(usize::from);
            let threads = threads.unwrap_or((cores.map_or(1, NonZero::get) / workers).max(1));
            let memory = *budget.memory.get_or_insert_with(|| default_memory() / (workers as u64 + 1));
            Cluster::Local { workers, threads, memory }
        };
        solve::run_with(&solve, |puzzle| connect(puzzle, cluster).map(Some).map_err(Failure::input))
    })
}
