//! A game of the user's own, as the feedback of every guess against every secret.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};
use std::hash::Hash;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use crate::Error;
use crate::base::hex;
use crate::guess::scoring::FeedbackMatrix;
use crate::words::spelling::{composed, shown};
use crate::words::{ListReader, MAX_WORDS, grid, weights};

/// The most cells, at two bytes each.
const MAX_CELLS: usize = 1 << 30;
const MAX_CHARACTERS: usize = 200;

/// A game of your own: the feedback that each guess gets from each secret. [`Puzzle::custom`](crate::guess::Puzzle::custom)
/// makes a puzzle of it. Clones share the table.
///
/// Words and feedback are any text of one line, and case matters. Their order does not. A game ends when the
/// secret itself is guessed, so every hit must have the same feedback, and nothing else may have it.
///
/// ```
/// use lexact::guess::{FeedbackTable, Puzzle, Solver};
///
/// let numbers: Vec<u32> = (1..=100).collect();
/// let table = FeedbackTable::from_fn("higher or lower", &numbers, &[], |guess, secret| secret.cmp(guess) as i8)?;
/// let solution = Solver::new().solve(&Puzzle::custom(table).build()?)?;
/// let stats = solution.strategy().stats();
/// assert_eq!((stats.total(), stats.worst(), solution.is_proven()), (580, 7, true));
/// # Ok::<(), lexact::Error>(())
/// ```
#[derive(Clone)]
pub struct FeedbackTable {
    pub(crate) content: Arc<Content>,
    /// One for each secret.
    pub(crate) weights: Option<Vec<u64>>,
}

/// A table in the one order that does not depend on how it was given.
pub(crate) struct Content {
    pub name: String,
    /// The secrets in [order](natural), then the other guesses in order.
    pub words: Vec<String>,
    pub secrets: usize,
    /// The feedback of each code, in order, and then that of the hit.
    pub feedback: Vec<Arc<str>>,
    pub matrix: Arc<FeedbackMatrix>,
    pub sha256: String,
}

impl fmt::Debug for FeedbackTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Content { name, sha256, .. } = &*self.content;
        f.debug_struct("FeedbackTable").field("name", name).field("sha256", sha256).finish_non_exhaustive()
    }
}

/// Whole numbers by their value, then all else by its bytes.
pub(crate) fn natural(a: &str, b: &str) -> Ordering {
    let key = |text| (str::parse::<i128>(text).map_err(drop), text);
    key(a).cmp(&key(b))
}

impl FeedbackTable {
    /// The table of a function `score(guess, secret)`. The `secrets` may all be guessed, and so may the further
    /// `guesses`. Words and feedback are known by their text, and `name` stands for the table in messages.
    pub fn from_fn<W: Display, F: Display + Eq + Hash>(
        name: &str,
        secrets: &[W],
        guesses: &[W],
        mut score: impl FnMut(&W, &W) -> F,
    ) -> Result<Self, Error> {
        let secret_names: Vec<_> = secrets.iter().map(W::to_string).collect();
        let known: HashSet<_> = secret_names.iter().collect();
        let rows: Vec<_> =
            secrets.iter().chain(guesses.iter().filter(|word| !known.contains(&word.to_string()))).collect();
        let about = |fault| Error::input(fault).about(name);
        let mut cells = room(rows.len(), secrets.len()).map_err(about)?;
        let (mut codes, mut feedback) = (HashMap::new(), Vec::new());
        for (guess, secret) in rows.iter().flat_map(|guess| secrets.iter().map(move |secret| (guess, secret))) {
            let code = *codes.entry(score(guess, secret)).or_insert_with_key(|new| {
                feedback.push(new.to_string());
                feedback.len() - 1
            });
            cells.push(u16::try_from(code).map_err(|_| about(too_much_feedback()))?);
        }
        Self::new(name, &rows.iter().map(ToString::to_string).collect::<Vec<_>>(), &secret_names, &feedback, &cells)
    }

    /// The table with a row for each of the `guesses`, which include the secrets, and a column for each of the
    /// `secrets`. `cells` has the rows one after another, and each cell is a place in `feedback`.
    pub fn new(
        name: &str,
        guesses: &[impl AsRef<str>],
        secrets: &[impl AsRef<str>],
        feedback: &[impl AsRef<str>],
        cells: &[u16],
    ) -> Result<Self, Error> {
        let content = || {
            let (guesses, secrets) = (names("guess", guesses)?, names("secret", secrets)?);
            Given { guesses, secrets, feedback: names("feedback", feedback)?, cells }.arrange(name)
        };
        let content = content().map_err(|fault| Error::input(fault).about(name))?;
        Ok(Self { content: Arc::new(content), weights: None })
    }

    /// Reads a CSV file whose first row names the secrets, and whose further rows each have a guess and its feedback;
    /// or one with the three columns `guess`, `secret` and the feedback. `reader` gives the encoding, and says whether
    /// to read weights from a row that starts with `weight`.
    ///
    /// ```
    /// use lexact::guess::{FeedbackTable, Puzzle};
    /// use lexact::words::ListReader;
    ///
    /// let table = FeedbackTable::read("table", b",1,2\n1,hit,higher\n2,lower,hit", &ListReader::new())?;
    /// assert_eq!(Puzzle::custom(table).build()?.score("1", "2")?.to_string(), "1=higher");
    /// # Ok::<(), lexact::Error>(())
    /// ```
    pub fn read(name: &str, bytes: &[u8], reader: &ListReader) -> Result<Self, Error> {
        let grid::Grid { guesses, secrets, feedback, cells, weights, .. } = reader.read_grid(name, bytes)?;
        let table = Self::new(name, &guesses, &secrets, &feedback, &cells)?;
        match weights {
            Some(weights) => table.weights(secrets.iter().zip(weights)),
            None => Ok(table),
        }
    }

    /// Gives each secret a weight, so that a puzzle is solved for the weighted average. Only their proportions
    /// matter. They become whole numbers, to twelve digits of their sum, with none below one.
    pub fn weights<W: Display>(mut self, weights: impl IntoIterator<Item = (W, f64)>) -> Result<Self, Error> {
        let Content { name, words, secrets, .. } = &*self.content;
        let fault = |word: &str, fault: &str| Error::input(format!("{name}: {} {fault}", shown(word)));
        let mut values = vec![None; *secrets];
        for (word, weight) in weights {
            let word = word.to_string();
            let place = words[..*secrets].binary_search_by(|secret| natural(secret, &composed(&word)));
            let place = place.map_err(|_| fault(&word, "has a weight, but is no secret"))?;
            if !weights::RANGE.contains(&weight) {
                return Err(fault(&word, &format!("has the weight {weight:?}, not a number of zero or more")));
            }
            if values[place].replace(weight).is_some() {
                return Err(fault(&word, "has two weights"));
            }
        }
        let values =
            values.into_iter().zip(words).map(|(value, word)| value.ok_or_else(|| fault(word, "has no weight")));
        let whole = weights::whole(&values.collect::<Result<Vec<_>, _>>()?);
        self.weights = Some(whole.map_err(|fault| Error::input(fault).about(name))?.0);
        Ok(self)
    }
}

impl Content {
    pub fn label(&self, code: u32) -> Option<&Arc<str>> {
        let (hit, misses) = self.feedback.split_last()?;
        if code == self.matrix.hit() { Some(hit) } else { misses.get(code as usize) }
    }

    /// The code of typed feedback. Space around it counts only where the table's own has some.
    pub fn code(&self, text: &str) -> Result<u32, String> {
        const SHOWN: usize = 12;
        let text = composed(text);
        let place = |text: &str| self.feedback.iter().position(|feedback| **feedback == *text);
        match place(&text).or_else(|| place(text.trim())) {
            Some(place) if place + 1 == self.feedback.len() => Ok(self.matrix.hit()),
            Some(place) => Ok(place as u32),
            None => {
                let known: Vec<_> = self.feedback.iter().take(SHOWN).map(|feedback| shown(feedback)).collect();
                let more = if self.feedback.len() > SHOWN { ", ..." } else { "" };
                Err(format!("the feedback must be one of {}{more}", known.join(", ")))
            }
        }
    }
}

fn too_much_feedback() -> String {
    format!("there are more than {} different feedbacks, which is the limit", FeedbackMatrix::MAX_MISSES + 1)
}

/// An empty vector with room for a table's cells.
fn room(guesses: usize, secrets: usize) -> Result<Vec<u16>, String> {
    if secrets == 0 {
        return Err("there are no secrets".into());
    }
    let (count, mut cells) = (guesses.saturating_mul(secrets), Vec::new());
    if guesses > MAX_WORDS || count > MAX_CELLS {
        let limits = format!("{MAX_WORDS} guesses and {MAX_CELLS} cells");
        return Err(format!("{guesses} guesses by {secrets} secrets are beyond the limits, {limits}"));
    }
    cells.try_reserve_exact(count).map_err(|_| format!("there is no memory for {count} cells"))?;
    Ok(cells)
}

/// The texts in composed form, if they are distinct and can stand in a clue, a file and a picture.
fn names(kind: &str, texts: &[impl AsRef<str>]) -> Result<Vec<String>, String> {
    let is_unwritable = |c: char| c.is_control() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    let names: Vec<String> = texts.iter().map(|text| composed(text.as_ref()).into()).collect();
    let mut seen = HashSet::new();
    for name in &names {
        let fault = if name.contains(is_unwritable) {
            "has a line end or an invisible character in it".into()
        } else if name.chars().count() > MAX_CHARACTERS {
            format!("is longer than {MAX_CHARACTERS} characters")
        } else if kind != "feedback" && (name.is_empty() || name.trim() != name) {
            "is empty, or has space around it".into()
        } else if !seen.insert(name) {
            "is there twice; each needs a text of its own".into()
        } else {
            continue;
        };
        return Err(format!("the {kind} {} {fault}", shown(name)));
    }
    Ok(names)
}

/// A table in the user's order.
struct Given<'a> {
    guesses: Vec<String>,
    secrets: Vec<String>,
    feedback: Vec<String>,
    cells: &'a [u16],
}

/// The places of the texts, in [natural] order.
fn in_order(texts: &[String], places: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut places: Vec<_> = places.collect();
    places.sort_by(|&a, &b| natural(&texts[a], &texts[b]));
    places
}

impl Given<'_> {
    fn cell(&self, row: usize, column: usize) -> usize {
        self.cells[row * self.secrets.len() + column].into()
    }

    /// For each secret, the row that guesses it.
    fn own_rows(&self) -> Result<Vec<usize>, String> {
        let rows: HashMap<_, _> = self.guesses.iter().zip(0..).collect();
        let missing =
            |secret| format!("the secret {} is not among the guesses, so it could never be hit", shown(secret));
        self.secrets.iter().map(|secret| rows.get(secret).copied().ok_or_else(|| missing(secret))).collect()
    }

    /// The feedback of a hit, and whether each feedback is that of some other cell.
    fn survey(&self, own_rows: &[usize]) -> Result<(usize, Vec<bool>), String> {
        let Self { guesses, secrets, feedback, cells } = self;
        if let Some(cell) = cells.iter().find(|&&cell| usize::from(cell) >= feedback.len()) {
            return Err(format!("a cell is {cell}, but there are only {} feedbacks", feedback.len()));
        }
        let hit = self.cell(own_rows[0], 0);
        if let Some(column) = (0..secrets.len()).find(|&column| self.cell(own_rows[column], column) != hit) {
            let says = |column: usize| {
                format!("{} gets {}", shown(&secrets[column]), shown(&feedback[self.cell(own_rows[column], column)]))
            };
            let (first, other) = (says(0), says(column));
            return Err(format!("every hit must have the same feedback, but against itself {first} and {other}"));
        }
        let mut is_miss = vec![false; feedback.len()];
        for (row, cells) in cells.chunks(secrets.len()).enumerate() {
            for (column, &cell) in cells.iter().enumerate().filter(|&(column, _)| own_rows[column] != row) {
                is_miss[usize::from(cell)] = true;
                if usize::from(cell) == hit {
                    let (guess, secret, hit) = (shown(&guesses[row]), shown(&secrets[column]), shown(&feedback[hit]));
                    return Err(format!(
                        "the guess {guess} gets {hit} from the secret {secret}, which cannot be told from a hit; \
                         give the hit a feedback of its own"
                    ));
                }
            }
        }
        Ok((hit, is_miss))
    }

    fn arrange(&self, name: &str) -> Result<Content, String> {
        let Self { guesses, secrets, feedback, .. } = self;
        let mut cells = room(guesses.len(), secrets.len())?;
        if self.cells.len() != guesses.len() * secrets.len() {
            let (cells, rows, columns) = (self.cells.len(), guesses.len(), secrets.len());
            return Err(format!(
                "there are {cells} cells, but {rows} guesses by {columns} secrets need {}",
                rows * columns
            ));
        }
        let own_rows = self.own_rows()?;
        let (hit, is_miss) = self.survey(&own_rows)?;

        let misses = in_order(feedback, (0..feedback.len()).filter(|&place| is_miss[place]));
        if misses.len() > FeedbackMatrix::MAX_MISSES {
            return Err(too_much_feedback());
        }
        let mut codes = vec![0; feedback.len()];
        misses.iter().chain([&hit]).zip(0..).for_each(|(&place, code)| codes[place] = code);
        let feedback: Vec<Arc<str>> =
            misses.iter().chain([&hit]).map(|&place| feedback[place].as_str().into()).collect();

        let (columns, is_secret) = (in_order(secrets, 0..secrets.len()), own_rows.iter().collect::<HashSet<_>>());
        let others = in_order(guesses, (0..guesses.len()).filter(|row| !is_secret.contains(row)));
        let rows: Vec<_> = columns.iter().map(|&column| own_rows[column]).chain(others).collect();
        let mut hasher = Sha256::new();
        hasher.update(feedback.join("\n") + "\n");
        for &column in &columns {
            let start = cells.len();
            cells.extend(rows.iter().map(|&row| codes[self.cell(row, column)]));
            hasher.update(cells[start..].iter().flat_map(|cell| cell.to_le_bytes()).collect::<Vec<_>>());
        }
        Ok(Content {
            name: name.into(),
            words: rows.iter().map(|&row| guesses[row].clone()).collect(),
            secrets: secrets.len(),
            feedback,
            matrix: Arc::new(FeedbackMatrix::new(rows.len(), misses.len(), cells)),
            sha256: hex(&hasher.finalize()),
        })
    }
}
