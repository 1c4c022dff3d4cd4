//! One line a secret: its guesses in order, joined by commas.

use super::Strategy;

pub(super) fn render(strategy: &Strategy) -> String {
    let mut text = String::new();
    strategy.tree.walk(|path, node| {
        if node.hits {
            text += &path.iter().map(|&at| strategy.word(at)).collect::<Vec<_>>().join(",");
            text.push('\n');
        }
    });
    text
}
