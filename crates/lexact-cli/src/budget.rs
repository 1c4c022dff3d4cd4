//! `--threads`, `--memory` and `--time-limit`, which become [`Limits`].

use std::sync::LazyLock;
use std::time::Duration;

use lexact::Limits;

use crate::exit::Failure;
use crate::memory::default_memory;
use crate::signals::on_ctrl_c;

const MIB: u64 = 1 << 20;
/// The memory that the process needs before any search: code, stacks and buffers.
const PROCESS: u64 = 12 * MIB;
/// No search is started with less than this for its tables.
const LEAST_FOR_TABLES: u64 = MIB;

/// The limits on a command's threads, memory and time.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Limits")]
pub struct Budget {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=1024))]
    pub threads: Option<u16>,

    /// The most memory for the process, such as 512M or 4G [default: half of what it may use]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub memory: Option<u64>,

    /// Stop searching after this long, as Ctrl-C does; 0 for no limit
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
}

impl Budget {
    /// The limits for a search. From this call on, Ctrl-C and SIGTERM stop that search.
    ///
    /// `held` is how many bytes the command itself keeps beside the search's tables. `default_time`
    /// applies where the user gave no `--time-limit`.
    pub fn limits(&self, held: u64, default_time: Option<Duration>) -> Result<Limits, Failure> {
        let limits =
            Limits::new().threads(self.threads.unwrap_or(0).into()).memory(self.afford(held)?).stop_on(on_ctrl_c());
        Ok(match self.time_limit.or(default_time) {
            Some(time) if !time.is_zero() => limits.time(time),
            _ => limits,
        })
    }

    /// The memory that is left for a search once the command itself holds `held` bytes.
    pub fn afford(&self, held: u64) -> Result<u64, Failure> {
        static DEFAULT: LazyLock<u64> = LazyLock::new(default_memory);
        let (memory, own) = (self.memory.unwrap_or_else(|| *DEFAULT), PROCESS.saturating_add(held));
        let least = own.saturating_add(LEAST_FOR_TABLES);
        if memory < least {
            let least = least.div_ceil(MIB);
            let default =
                if self.memory.is_none() { ", and the default is half of what the process may use" } else { "" };
            return Err(Failure::limit(format!(
                "--memory is too small: this needs at least {least}M before any search{default}"
            )));
        }
        Ok(memory - own)
    }

    /// The same threads and memory, with no time limit.
    pub fn untimed(&self) -> Self {
        Self { time_limit: None, ..self.clone() }
    }

    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }
}

/// Reads a number of bytes, such as 512M or 4G.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(text.len()));
    let shift = match unit {
        "" | "b" => Some(0),
        "k" | "kb" | "kib" => Some(10),
        "m" | "mb" | "mib" => Some(20),
        "g" | "gb" | "gib" => Some(30),
        "t" | "tb" | "tib" => Some(40),
        _ => None,
    };
    match (number.trim().parse::<f64>(), shift) {
        (Ok(number), Some(shift)) if number >= 0.0 => Ok((number * (1u64 << shift) as f64) as u64),
        _ => Err("write a size such as 512M or 4G".into()),
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "write a number of seconds, such as 2 or 0.5".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_binary_in_any_spelling() {
        for (text, bytes) in [("512M", 512 * MIB), ("1.5 GiB", 1536 * MIB), ("64kb", 65536), ("100", 100)] {
            assert_eq!(parse_size(text), Ok(bytes));
        }
        for text in ["", "G", "-1G", "4X", "nan", "1e3"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn seconds_are_finite_and_not_negative() {
        assert_eq!(parse_seconds("0.5"), Ok(Duration::from_millis(500)));
        for text in ["-1", "inf", "nan", "1e99", "soon"] {
            assert!(parse_seconds(text).is_err(), "{text}");
        }
    }
}
