//! A proof's progress in a file.
//!
//! The file has three lines: `lexact-checkpoint VERSION CHECKSUM`, what it is a proof of, and the
//! [`Record`]. The last two are JSON, and the checksum is their SHA-256.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind::NotFound, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::Error;
use crate::base::{atomic, sha256};
use crate::guess::search::SEARCH_VERSION;
use crate::guess::search::pieces::{Proof, Record};

const MAGIC: &str = "lexact-checkpoint";
/// Version 2 added the record's `tie_broken`, so a file of version 1 reads as one without it.
const VERSION: u32 = 2;
const DEFAULT_INTERVAL: Duration = Duration::from_secs(60);
const SHORTEST_INTERVAL: Duration = Duration::from_millis(20);

type Notice = Arc<dyn Fn(&str) + Send + Sync>;

/// A file in which [`Solver::solve`](crate::guess::Solver::solve) saves its progress, and from which it resumes.
///
/// ```
/// use lexact::guess::{Checkpoint, Game, Puzzle, Solver};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("proof.checkpoint");
/// let puzzle = Puzzle::builder(Game::Mastermind).build()?;
/// let solver = Solver::new().checkpoint(Checkpoint::new(path));
/// let (first, again) = (solver.solve(&puzzle)?, solver.solve(&puzzle)?);
/// assert!(again.is_proven() && again.nodes() < first.nodes() / 100);
/// # Ok::<(), lexact::Error>(())
/// ```
#[derive(Clone)]
pub struct Checkpoint {
    path: PathBuf,
    interval: Duration,
    notice: Option<Notice>,
}

impl Checkpoint {
    /// A checkpoint at this path, which loses at most a minute's work. The file need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), interval: DEFAULT_INTERVAL, notice: None }
    }

    /// Saves so often that a crash loses at most this much of the proof's time.
    #[must_use]
    pub fn every(mut self, interval: Duration) -> Self {
        self.interval = interval.max(SHORTEST_INTERVAL);
        self
    }

    /// Calls `tell`, from any thread, with what the user should know: above all, that a save has
    /// failed. The search then goes on, the last good file stays, and saving is tried again.
    #[must_use]
    pub fn on_notice(mut self, tell: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.notice = Some(Arc::new(tell));
        self
    }

    /// Of each interval, a quarter is for work to reach the record, and the rest for the record to reach the file.
    pub(crate) fn lag(&self) -> Duration {
        self.interval / 4
    }

    fn tell(&self, message: &str) {
        self.notice.iter().for_each(|tell| tell(&format!("{}: {message}", self.path.display())));
    }

    /// Locks and opens the file for a proof of `subject`, which holds all options that the proof depends on.
    pub(crate) fn open(&self, subject: Map<String, Value>) -> Result<(Ledger<'_>, Record), Error> {
        let open = || {
            // A link is followed, not replaced.
            let path = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
            let lock = Lock::take(&path)?;
            let stored = read(&path).map_err(|error| format!("cannot read the checkpoint: {error}"))?;
            let head = Head { search: SEARCH_VERSION, subject };
            let loaded = stored.map(|bytes| parse(&bytes, &head)).transpose()?;
            let ledger = Ledger { checkpoint: self, path, head, _lock: lock };
            match loaded {
                Some((record, SEARCH_VERSION)) => Ok((ledger, record)),
                Some((mut record, _)) => {
                    self.tell(
                        "the search was corrected since this was saved; its strategies are kept and proved again",
                    );
                    record.doubt();
                    Ok((ledger, record))
                }
                None => match ledger.write(&ledger.text(&Record::default())) {
                    Ok(()) => Ok((ledger, Record::default())),
                    Err(error) => Err(format!("cannot write the checkpoint: {error}")),
                },
            }
        };
        open().map_err(|fault: String| Error::input(fault).about(self.path.display()))
    }
}

/// The second line of the file.
#[derive(Serialize, Deserialize)]
struct Head {
    search: u32,
    subject: Map<String, Value>,
}

/// The file's bytes if it exists; of a file that is plainly no checkpoint, only the first few.
fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == NotFound => return Ok(None),
        Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a plain file")),
        found => found?,
    };
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    (&mut file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == MAGIC.as_bytes() {
        file.read_to_end(&mut bytes)?;
    }
    Ok(Some(bytes))
}

/// The record, and the version of the search that made it.
fn parse(bytes: &[u8], wanted: &Head) -> Result<(Record, u32), String> {
    const DAMAGED: &str = "the checkpoint is damaged";
    const NEWER: &str = "the checkpoint is from a newer release of lexact";
    if bytes.is_empty() {
        return Err("the file is empty, and so no checkpoint; remove it to start afresh".into());
    }
    let rest = bytes.strip_prefix(MAGIC.as_bytes()).ok_or("this is not a checkpoint of lexact")?;
    // A copy between systems may have changed the line ends, and nothing else has a carriage return.
    let text = str::from_utf8(rest).map_err(|_| DAMAGED)?.replace('\r', "");
    let (first, body) = text.split_once('\n').ok_or(DAMAGED)?;
    let (version, checksum) = first.trim_start().split_once(' ').ok_or(DAMAGED)?;
    match version.parse() {
        Ok(1..=VERSION) => {}
        Ok(later) if later > VERSION => return Err(format!("{NEWER}: its format is version {later}")),
        _ => return Err(DAMAGED.into()),
    }
    if sha256(body) != checksum {
        return Err(format!("{DAMAGED}: its checksum does not match"));
    }
    let (head, record) = body.split_once('\n').ok_or(DAMAGED)?;
    let head: Head = serde_json::from_str(head).map_err(|error| format!("{DAMAGED}: {error}"))?;
    if head.search > wanted.search {
        return Err(NEWER.into());
    }
    let differs = |key: &&String| head.subject.get(*key) != wanted.subject.get(*key);
    if let Some(key) = wanted.subject.keys().chain(head.subject.keys()).find(differs) {
        let detail = match [&head, wanted].map(|head| head.subject.get(key).unwrap_or(&Value::Null)) {
            [Value::Object(_), _] | [_, Value::Object(_)] => format!("its {key} are not the same"),
            values => {
                let [there, here] = values.map(|value| if value.is_null() { "none".into() } else { value.to_string() });
                format!("it has {key} {there}, not {here}")
            }
        };
        return Err(format!("the checkpoint belongs to another puzzle or other options: {detail}"));
    }
    Ok((serde_json::from_str(record).map_err(|error| format!("{DAMAGED}: {error}"))?, head.search))
}

/// Keeps a second run away from the file. The system frees it when a process is killed.
struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    fn take(checkpoint: &Path) -> Result<Self, String> {
        let path = atomic::with_suffix(checkpoint, ".lock");
        // Windows cannot lock a file that is open for appending only.
        let file = File::options().read(true).append(true).create(true).open(&path);
        let file = file.map_err(|error| format!("cannot write the checkpoint: {error}"))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err("another run is using this checkpoint".into()),
            // Some network file systems have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path, _file: file }),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if fs::metadata(&self.path).is_ok_and(|lock| lock.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// A checkpoint that this run has locked.
pub(crate) struct Ledger<'a> {
    checkpoint: &'a Checkpoint,
    path: PathBuf,
    head: Head,
    _lock: Lock,
}

impl Ledger<'_> {
    /// The second and third line.
    fn text(&self, record: &Record) -> serde_json::Result<String> {
        Ok(format!("{}\n{}\n", serde_json::to_string(&self.head)?, serde_json::to_string(record)?))
    }

    /// Replaces the file by a complete one that has reached the disk, or leaves it as it is.
    fn write(&self, body: &serde_json::Result<String>) -> io::Result<()> {
        let body = body.as_ref().map_err(|error| io::Error::other(error.to_string()))?;
        atomic::write_locked(&self.path, format!("{MAGIC} {VERSION} {}\n{body}", sha256(body)).as_bytes())
    }

    /// Runs `search`, and saves its proof meanwhile and afterwards.
    pub fn keep<T>(&self, proof: &Proof, search: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let (checkpoint, (running, ended)) = (self.checkpoint, channel::<()>());
        let save = move || {
            let (mut saved, mut failing, mut is_last) = (0, false, false);
            // The time that a save takes counts against the interval.
            let mut took = Duration::ZERO;
            while !is_last {
                let pause = (checkpoint.interval - checkpoint.lag()).saturating_sub(2 * took);
                is_last = ended.recv_timeout(pause.max(took)) != Err(RecvTimeoutError::Timeout);
                let started = web_time::Instant::now();
                let unsaved =
                    |record: &Record| (record.changes() != saved).then(|| (record.changes(), self.text(record)));
                let Some((changes, body)) = proof.read(unsaved).filter(|_| !proof.is_refuted()) else { continue };
                let written = self.write(&body);
                match &written {
                    Ok(()) if failing => checkpoint.tell("the checkpoint is being saved again"),
                    Err(error) if is_last || !failing => {
                        let sequel = if is_last { "" } else { ", and the search goes on" };
                        checkpoint
                            .tell(&format!("cannot save the checkpoint: {error}; the last good one is kept{sequel}"));
                    }
                    _ => {}
                }
                (failing, took) = (written.is_err(), started.elapsed());
                saved = if failing { saved } else { changes };
            }
        };
        std::thread::scope(|scope| {
            let saver = std::thread::Builder::new().spawn_scoped(scope, save);
            saver.map_err(|error| Error::limit(format!("cannot start a thread: {error}")))?;
            let _running = running;
            search().map_err(|error| if proof.is_refuted() { error.about(checkpoint.path.display()) } else { error })
        })
    }
}
