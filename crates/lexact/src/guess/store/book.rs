//! The opening book: answers that were slow to find, kept under a hash of all that they depend on.
//!
//! An entry is one line: `lexact-book VERSION KEY CHECKSUM JSON`. One that is damaged, or of another
//! version, is ignored.

use std::borrow::Cow;
use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, fs};

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::base::{atomic, sha256};
use crate::guess::games::Mode;
use crate::guess::search::SEARCH_VERSION;
use crate::guess::search::model::Score;
use crate::guess::strategy::{Answer, Choice, Node, Question, Stats, Tree};

const HEAD: &str = "lexact-book";
/// Add one to this when the entry changes.
const VERSION: u32 = SEARCH_VERSION;
const BUILT_IN: &str = concat!(include_str!("../../../data/book.txt"), include_str!("../../../data/book-daily.txt"));
/// Quicker answers are not worth a file.
const WORTH_KEEPING: Duration = Duration::from_millis(250);
/// Later positions are too many, and rarely come again.
const MOST_CLUES: usize = 1;

/// Openings that a [`Solver`](crate::guess::Solver) need not search for again.
#[derive(Clone)]
pub struct Book {
    entries: Cow<'static, str>,
    folder: Option<PathBuf>,
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("folder", &self.folder).finish_non_exhaustive()
    }
}

#[derive(Serialize, Deserialize)]
struct Entry {
    /// Only for people who read the file.
    about: String,
    proven: bool,
    lower_bound: u64,
    /// Where `lower_bound` counts losses: the fewest guesses with no more losses than that.
    #[serde(default)]
    least_guesses: u64,
    milliseconds: u64,
    rank: usize,
    ranking_proven: bool,
    /// Whether openers that tell nothing were ranked too, as they must be where clues restrict guesses.
    #[serde(default)]
    ranks_all: bool,
    /// Each guess, the secrets found by each turn, their weights, and whether it is proven.
    ranking: Vec<(String, Vec<u64>, Vec<u64>, bool)>,
    /// Each node's guess, feedback, depth, and 1 if it can hit.
    nodes: Vec<[u32; 4]>,
}

impl Book {
    /// The openings that come with the library, for the games' own lists.
    pub fn built_in() -> Self {
        Self { entries: BUILT_IN.into(), folder: None }
    }

    /// These entries and no others: lines of the built-in book, or of files in a book's folder. A program
    /// that makes its books only so does not carry the built-in one, which matters for a download.
    pub fn from_entries(text: impl Into<String>) -> Self {
        Self { entries: text.into().into(), folder: None }
    }

    /// The built-in openings, and a folder for new ones. The folder is a cache: it may be deleted at
    /// any time, and if it cannot be read or written, the solver searches instead.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::built_in() }
    }

    pub(crate) fn recall(&self, question: Question) -> Option<Answer> {
        self.find(&key(question)?, question)
    }

    fn find(&self, key: &str, question: Question) -> Option<Answer> {
        let stored = self.folder.as_ref().and_then(|folder| fs::read_to_string(folder.join(key)).ok());
        let start = format!("{HEAD} {VERSION} {key} ");
        let lines = self.entries.lines().chain(stored.iter().flat_map(|text| text.lines()));
        lines.filter_map(|line| decode(line.strip_prefix(&start)?, question)).max_by_key(worth)
    }

    pub(crate) fn keep(&self, question: Question, answer: &Answer) {
        let Some(folder) = self.folder.as_ref().filter(|_| answer.effort >= WORTH_KEEPING) else { return };
        let question = Question { goal: answer.goal, ..question };
        let Some(key) = key(question) else { return };
        if self.find(&key, question).is_some_and(|known| worth(&known) >= worth(answer)) {
            return;
        }
        // A cache that cannot be written costs only time.
        let line = format!("{HEAD} {VERSION} {key} {}\n", encode(question, answer));
        let _ = fs::create_dir_all(folder).and_then(|()| atomic::write(&folder.join(&key), line.as_bytes()));
    }
}

/// Ranks answers to one question: the greater is kept.
fn worth(answer: &Answer) -> (bool, usize, bool, Duration) {
    let settled = if answer.settles(answer.rank) { answer.rank } else { 0 };
    (answer.is_proven(), settled, answer.is_proven() && answer.rank > 0, answer.effort)
}

fn key(Question { position, goal, first, .. }: Question) -> Option<String> {
    // An entry records one secret for each hit, which is too few with commutative answers.
    (position.clues.len() <= MOST_CLUES && position.struck.is_empty() && !position.puzzle.commutative).then(|| {
        let mut puzzle = json!(position.puzzle);
        puzzle["minimize"] = format!("{goal:?}").into();
        let clues: Vec<_> = position.clues.iter().map(ToString::to_string).collect();
        sha256(json!([puzzle, clues, first]).to_string())
    })
}

fn encode(question: Question, answer: &Answer) -> String {
    let runner = |Choice { guess, stats, proven }: &Choice| {
        (guess.clone(), stats.histogram.clone(), stats.weights.clone(), *proven)
    };
    let (puzzle, best) = (&question.position.puzzle, answer.best(question));
    let entry = Entry {
        about: format!(
            "{}, {} secrets: {} for a total of {}",
            puzzle.game,
            best.stats.secrets(),
            best.guess,
            best.stats.total()
        ),
        proven: answer.is_proven(),
        lower_bound: answer.lower_bound.leading(question.goal),
        least_guesses: answer.lower_bound.guesses,
        milliseconds: answer.effort.as_millis() as u64 + 1,
        rank: answer.rank,
        ranking_proven: answer.ranking_proven,
        ranks_all: true,
        ranking: answer.ranking.iter().map(runner).collect(),
        nodes: answer.tree.nodes.iter().map(|node| [node.guess, node.feedback, node.depth, node.hits.into()]).collect(),
    };
    let body = json!(entry).to_string();
    format!("{} {body}", sha256(&body))
}

fn decode(text: &str, question: Question) -> Option<Answer> {
    let (_, body) = text.split_once(' ').filter(|(checksum, body)| *checksum == sha256(body))?;
    let entry: Entry = serde_json::from_str(body).ok()?;
    let nodes: Vec<_> = entry
        .nodes
        .iter()
        .map(|&[guess, feedback, depth, hits]| Node { guess, feedback, depth, hits: hits == 1 })
        .collect();
    let is_tree =
        nodes.first()?.depth == 0 && nodes.windows(2).all(|pair| (1..=pair[0].depth + 1).contains(&pair[1].depth));
    if !is_tree || !nodes.iter().all(|node| question.position.puzzle.ids().contains(&node.guess)) {
        return None;
    }
    let runner = |(guess, histogram, weights, proven)| Choice {
        guess,
        stats: Stats::with(question.position, histogram, weights),
        proven,
    };
    let plain = Answer::of(question, Tree::new(nodes), entry.proven);
    let (lost, guesses) =
        if question.goal.allows_losses() { (entry.lower_bound, entry.least_guesses) } else { (0, entry.lower_bound) };
    Some(Answer {
        lower_bound: plain.lower_bound.max(Score { lost, guesses }),
        ranking: entry.ranking.into_iter().map(runner).collect(),
        rank: entry.rank,
        ranking_proven: entry.ranking_proven
            && (entry.ranks_all || entry.rank <= 1 || question.position.puzzle.mode == Mode::Free),
        effort: Duration::from_millis(entry.milliseconds),
        from_book: true,
        ..plain
    })
}
