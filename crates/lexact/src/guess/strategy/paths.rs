//! One line a secret: its guesses in order, joined by commas.

use super::Strategy;
use crate::Error;
use crate::base::inert;
use crate::words::spelling::shown;

pub(crate) fn render(strategy: &Strategy) -> Result<String, Error> {
    // A game of the user's own may have any words. These would be read as two, as a comment or as JSON,
    // or by a spreadsheet as a formula in quotes.
    let is_quoted_formula =
        |word: &str| word.starts_with('"') && word.trim_start_matches('"').starts_with(['=', '+', '-', '@']);
    let mut words = (0..strategy.tree.nodes.len()).map(|at| strategy.word(at));
    if let Some(word) =
        words.find(|word| word.contains(',') || word.starts_with(['#', '{', '[']) || is_quoted_formula(word))
    {
        return Err(Error::input(format!("the paths format cannot hold the word {}; try json", shown(word))));
    }
    let mut text = String::new();
    strategy.tree.walk(|path, node| {
        if node.hits {
            text += &path.iter().map(|&at| inert(strategy.word(at))).collect::<Vec<_>>().join(",");
            text.push('\n');
        }
    });
    Ok(text)
}
