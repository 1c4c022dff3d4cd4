//! One self-contained page. The tree is a flat run of rows, since browsers limit nesting; a script
//! folds and searches them, and without it every row shows.

use super::{Strategy, escape};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

pub(crate) fn render(strategy: &Strategy) -> String {
    let mut rows = String::new();
    strategy.tree.walk(|path, node| {
        let (at, depth) = (path[path.len() - 1], node.depth);
        let word = escape(strategy.word(at));
        let has_branches = strategy.tree.below(at).len() > 1;
        let tag = if has_branches { "button" } else { "div" };
        rows += &format!(r#"<{tag} class="row" data-depth="{depth}" data-word="{word}" style="--depth:{depth}">"#);
        if let Some(clue) = strategy.last_clue(path) {
            for (letter, colour) in clue.tiles() {
                rows += &format!(r#"<i class="c{}">{}</i>"#, colour as usize, escape(letter));
            }
            rows += &format!("<code>{}</code>", escape(&clue.feedback.to_string()));
        }
        rows += &if node.hits { format!("<b>{word}</b>") } else { format!("<em>{word}</em>") };
        if !strategy.more(at).is_empty() {
            rows += &format!("<small>{}</small>", strategy.more(at).trim_start());
        }
        if has_branches {
            rows += &format!("<small>guess {}, {} to find</small>", depth + 1, strategy.found_below(at));
        }
        rows += &format!("</{tag}>\n");
    });
    let caption = escape(&strategy.caption());
    let list = escape(strategy.puzzle.list_name());
    let colours =
        if strategy.feedback(0).colours().next().is_some() { " Orange is in place, and blue elsewhere." } else { "" };
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{caption}</title>
<style>{STYLE}</style>
</head>
<body>
<h1>{caption}</h1>
<p>For {list}. Each row is a feedback and the guess to make next. A <b>bold</b> guess may be the secret.{colours}</p>
<nav>
<input id="search" type="search" placeholder="Find a word" aria-label="Find a word">
<button id="unfold">Unfold all</button> <button id="fold">Fold all</button> <span id="status" role="status"></span>
</nav>
<main>
{rows}</main>
<script type="module">{SCRIPT}</script>
</body>
</html>
"#
    )
}
