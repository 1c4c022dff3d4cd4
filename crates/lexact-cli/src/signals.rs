//! Ctrl-C and SIGTERM. During a search they stop it, so that the command saves and answers. Otherwise they end it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use lexact::Stop;

/// The stop flag of the running search, if there is one.
static WATCHED: Mutex<Option<Stop>> = Mutex::new(None);
/// Whether SIGTERM has come. It is meant for the whole process, so it stops every later search too.
static TERMINATED: AtomicBool = AtomicBool::new(false);

fn watched() -> MutexGuard<'static, Option<Stop>> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A new stop flag that the next Ctrl-C or SIGTERM triggers. A second Ctrl-C ends the process.
pub fn on_ctrl_c() -> Stop {
    static HANDLERS: Once = Once::new();
    let stop = Stop::new();
    *watched() = Some(stop.clone());
    if TERMINATED.load(Ordering::SeqCst) {
        stop.trigger();
    }
    // If no handler can be set, the signals keep their usual meaning.
    HANDLERS.call_once(|| drop(set_handlers()));
    stop
}

/// Lets the signals end the process again, once a search is over.
pub fn release_ctrl_c() {
    *watched() = None;
}

/// Ends the process if a search was stopped by SIGTERM. This is for a command that would go on to wait for input.
pub fn exit_if_terminated() {
    if TERMINATED.load(Ordering::SeqCst) {
        std::process::exit(143);
    }
}

fn interrupt() {
    match &*watched() {
        Some(stop) if !stop.is_triggered() => stop.trigger(),
        _ => std::process::exit(130),
    }
}

/// A repeated SIGTERM must not cut the saving short: `timeout`, for one, sends it to the process and to its group.
#[cfg(unix)]
fn terminate() {
    TERMINATED.store(true, Ordering::SeqCst);
    match &*watched() {
        Some(stop) => stop.trigger(),
        None => exit_if_terminated(),
    }
}

/// SIGHUP is left alone, so that `nohup` works.
#[cfg(unix)]
fn set_handlers() -> std::io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let signals = signal_hook::iterator::Signals::new([0; 0])?;
    let handle = signals.handle();
    std::thread::Builder::new().spawn(move || {
        for signal in &mut { signals } {
            if signal == SIGINT { interrupt() } else { terminate() }
        }
    })?;
    // They are caught only once there is a thread to act on them.
    handle.add_signal(SIGINT).and(handle.add_signal(SIGTERM))
}

#[cfg(not(unix))]
fn set_handlers() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(interrupt)
}
