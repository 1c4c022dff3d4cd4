//! What a word's letters are. The caller may say, for a language whose letters are not its signs.

use std::fmt;
use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

/// A language's letters.
pub trait Spelling: Send + Sync {
    /// A word of the file as the lists have it, with one sign for all that score alike.
    fn key(&self, word: &str) -> String;

    /// The letters of a word of the lists.
    fn letters<'a>(&self, word: &'a str) -> Vec<&'a str>;
}

/// Lower case, and a letter with its accents as one.
pub struct Plain;

impl Spelling for Plain {
    fn key(&self, word: &str) -> String {
        word.chars().flat_map(char::to_lowercase).collect()
    }

    fn letters<'a>(&self, word: &'a str) -> Vec<&'a str> {
        word.graphemes(true).collect()
    }
}

#[derive(Clone)]
pub struct Shared(pub Arc<dyn Spelling>);

impl fmt::Debug for Shared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Spelling")
    }
}
