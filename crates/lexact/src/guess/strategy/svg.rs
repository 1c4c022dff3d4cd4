//! The whole tree as a picture: a column for each guess, and a row for each end of a line.

use super::{Strategy, escape};
use crate::words::spelling;

const ROW: usize = 22;
/// The width of a letter, and of a tile.
const LETTER: usize = 9;
const TILE: usize = 14;
const MARGIN: usize = 16;
/// The room for the lines between two columns.
const GAP: usize = 24;

const STYLE: &str = "text{font:14px monospace;fill:#111}.hit{font-weight:bold}.ask,.note{fill:#555}\
.ask{font-style:italic}path{fill:none;stroke:#999}.tile{font-size:12px;text-anchor:middle}\
.c0{fill:#ddd}.c1{fill:#85c0f9}.c2{fill:#f5793a}";

pub(crate) fn render(strategy: &Strategy) -> String {
    let length = strategy.puzzle.length();
    let has_tiles = strategy.feedback(0).colours().next().is_some();
    // Letters of other scripts may be twice as wide.
    let letter_width = |text: &str| if text.is_ascii() { LETTER } else { 2 * LETTER };
    let labels = strategy.puzzle.table().into_iter().flat_map(|table| &table.feedback);
    let label_width = labels.map(|label| spelling::count(label) * letter_width(label)).fold(5 * LETTER, usize::max);
    let clue_width = if has_tiles { length * TILE } else { label_width };
    let word_width = length * letter_width(&strategy.puzzle.lists.text) + 6;
    let column = word_width + GAP + clue_width + 6;

    let (mut body, mut rows) = (String::new(), Vec::<usize>::new());
    let (mut row, mut deepest) = (0, 0);
    strategy.tree.walk(|path, node| {
        let (at, depth) = (path[path.len() - 1], node.depth as usize);
        // A first child stands beside its parent, and each later one starts a row.
        row += usize::from(path.last_chunk().is_some_and(|&[parent, _]| parent + 1 != at));
        rows.push(MARGIN + (row + 3) * ROW);
        deepest = deepest.max(depth);
        let (x, y) = (MARGIN + depth * column, rows[at]);
        if let Some(clue) = strategy.last_clue(path) {
            let (left, from) = (x - 6 - clue_width, rows[path[depth - 1]]);
            body += &format!(
                r#"<path d="M{} {}h{half}V{}h{}"/>"#,
                left - GAP,
                from - 5,
                y - 5,
                GAP / 2 - 3,
                half = GAP / 2
            );
            for (i, (letter, colour)) in clue.tiles().enumerate() {
                let (x, class) = (left + i * TILE, colour as usize);
                body += &format!(r#"<rect class="c{class}" x="{x}" y="{}" width="{}" height="17"/>"#, y - 13, TILE - 1);
                body += &format!(r#"<text class="tile" x="{}" y="{y}">{}</text>"#, x + TILE / 2, escape(letter));
            }
            if !has_tiles {
                body +=
                    &format!(r#"<text class="note" x="{left}" y="{y}">{}</text>"#, escape(&clue.feedback.to_string()));
            }
        }
        let class = if node.hits { "hit" } else { "ask" };
        body += &format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{}</text>\n", escape(strategy.word(at)));
    });

    let caption = escape(&strategy.caption());
    let colours = if has_tiles { " Orange: in place. Blue: elsewhere." } else { "" };
    let legend = format!("A bold guess may be the secret.{colours}");
    let width = 2 * MARGIN + (deepest * column + word_width).max(caption.len().max(legend.len()) * LETTER);
    let height = 2 * MARGIN + (row + 3) * ROW;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{caption}</title><style>{STYLE}</style><rect width="100%" height="100%" fill="#fff"/>
<text x="{MARGIN}" y="{ROW}">{caption}</text><text class="note" x="{MARGIN}" y="{}">{legend}</text>
{body}</svg>
"##,
        2 * ROW
    )
}
