//! Word lists, read from files as people save them.
//!
//! Reading has three steps. `text` turns bytes into text. `layout` finds the entries in it, and refuses a file that
//! could be read in two ways. `sift` makes each entry a word of the list or counts it in the [`Tally`].
//!
//! ```
//! use lexact::words::ListReader;
//!
//! let list = ListReader::new().read("pasted", br#"words = ["Slate", "CRANE", "crane"]"#)?;
//! assert_eq!(list.words().collect::<Vec<_>>(), ["crane", "slate"]);
//! assert_eq!(list.tally().to_string(), "2 words of 5 letters; skipped 1 duplicate (first: item 3, 'crane')");
//! # Ok::<(), lexact::Error>(())
//! ```

pub(crate) mod cases;
pub(crate) mod grid;
mod languages;
mod layout;
mod letters;
mod list;
mod reader;
mod sift;
pub(crate) mod spelling;
mod tally;
pub(crate) mod text;
pub(crate) mod weights;

pub(crate) use layout::Log;
pub use letters::{Letters, Tiles};
pub use list::WordList;
pub use reader::ListReader;
pub use tally::Tally;

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The most words in a list.
pub(crate) const MAX_WORDS: usize = 2_000_000;
const MAX_LETTERS: usize = 64;

fn too_many_words() -> String {
    format!("there are more than {MAX_WORDS} words, which is the limit")
}

/// The value that occurs most often, and of those the one met first.
fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts: Vec<(usize, usize)> = Vec::new();
    for value in values {
        match counts.iter_mut().find(|(seen, _)| *seen == value) {
            Some((_, count)) => *count += 1,
            None => counts.push((value, 1)),
        }
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(value, _)| value)
}
