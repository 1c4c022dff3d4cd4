//! The whole tree as a picture: a column for each guess, and a row for each end of a line.
//!
//! A tall tree is cut into panels that stand side by side, like a newspaper's columns. Each later panel starts by
//! repeating, faded, the guesses that lead to its first row.

use super::{Strategy, escape};
use crate::words::spelling;

const ROW: usize = 22;
/// The width of a letter, and of a tile.
const LETTER: usize = 9;
const TILE: usize = 14;
const MARGIN: usize = 16;
/// The room for the lines between two columns.
const GAP: usize = 24;
/// The rows that the caption and the legend take.
const HEADER_ROWS: usize = 3;
/// A tree with at most this many rows stays in one panel.
const SHORT: usize = 180;
/// The most pixels along a side. Many GPUs draw no more, and Cairo draws under twice that.
const LONGEST_SIDE: usize = 16_384;

const STYLE: &str = "text{font:14px monospace;fill:#111}.hit{font-weight:bold}.ask,.note{fill:#555}\
.ask{font-style:italic}path{fill:none;stroke:#999}.tile{font-size:12px;text-anchor:middle}.again{opacity:.5}\
.c0{fill:#ddd}.c1{fill:#85c0f9}.c2{fill:#f5793a}";

/// The widths of a tree's parts, in pixels.
struct Widths {
    clue: usize,
    word: usize,
    /// From one guess to the next in a line of play.
    column: usize,
}

impl Widths {
    fn of(strategy: &Strategy) -> Self {
        let length = strategy.puzzle.length();
        // Letters of other scripts may be twice as wide.
        let letter_width = |text: &str| if text.is_ascii() { LETTER } else { 2 * LETTER };
        let labels = strategy.puzzle.table().into_iter().flat_map(|table| &table.feedback);
        let label = labels.map(|label| spelling::count(label) * letter_width(label)).fold(5 * LETTER, usize::max);
        let clue = if has_tiles(strategy) { length * TILE } else { label };
        let word = length * letter_width(&strategy.puzzle.lists.text) + 6;
        Self { clue, word, column: word + GAP + clue + 6 }
    }
}

fn has_tiles(strategy: &Strategy) -> bool {
    strategy.feedback(0).colours().next().is_some()
}

pub(crate) fn render(strategy: &Strategy) -> String {
    let (widths, nodes) = (Widths::of(strategy), &strategy.tree.nodes);
    // A first child stands beside its parent, and each later one starts a row.
    let starts_row = |at: usize| at > 0 && nodes[at].depth <= nodes[at - 1].depth;
    let rows = 1 + (0..nodes.len()).filter(|&at| starts_row(at)).count();
    let deepest = nodes.iter().map(|node| node.depth as usize).max().unwrap_or(0);
    let more = (0..nodes.len()).map(|at| strategy.more(at).len() * LETTER).max().unwrap_or(0);
    let panel_width = deepest * widths.column + widths.word + more + 2 * GAP;
    // The picture is about square, which keeps its longer side as short as can be.
    let rows_if_square = (rows as f64 * panel_width as f64 / ROW as f64).sqrt() as usize;
    let panels = rows.div_ceil(rows_if_square.max(SHORT));
    let panel_rows = rows.div_ceil(panels);

    // For each guess of the current line of play, the baseline at which this panel shows it.
    let (mut body, mut baselines, mut row) = (String::new(), vec![0; deepest + 1], 0);
    strategy.tree.walk(|path, _| {
        let depth = path.len() - 1;
        let is_new_row = starts_row(path[depth]);
        row += usize::from(is_new_row);
        let (left, y) = (MARGIN + row / panel_rows * panel_width, MARGIN + (row % panel_rows + HEADER_ROWS) * ROW);
        let mut draw = |depth: usize| {
            baselines[depth] = y;
            let at = (left + depth * widths.column, y);
            draw_guess(strategy, &widths, &path[..=depth], at, baselines[depth.saturating_sub(1)])
        };
        if is_new_row && row % panel_rows == 0 {
            body += &format!("<g class=\"again\">{}</g>\n", (0..depth).map(&mut draw).collect::<String>());
        }
        body += &draw(depth);
    });

    let caption = escape(&strategy.caption());
    let colours = if has_tiles(strategy) { " Orange: in place. Blue: elsewhere." } else { "" };
    let faded = if panels > 1 { " Faded: repeated from the panel before." } else { "" };
    let legend = format!("A bold guess may be the secret.{colours}{faded}");
    let width = 2 * MARGIN + (panels * panel_width - 2 * GAP).max(caption.len().max(legend.len()) * LETTER);
    let height = 2 * MARGIN + (panel_rows - 1 + HEADER_ROWS) * ROW;
    // What is still too large is scaled down. It stays sharp when the viewer zooms in.
    let shrink = width.max(height).div_ceil(LONGEST_SIDE);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}">
<title>{caption}</title><style>{STYLE}</style><rect width="100%" height="100%" fill="#fff"/>
<text x="{MARGIN}" y="{ROW}">{caption}</text><text class="note" x="{MARGIN}" y="{}">{legend}</text>
{body}</svg>
"##,
        width.div_ceil(shrink),
        height.div_ceil(shrink),
        2 * ROW
    )
}

/// The last guess of `path` at `(x, y)`, with the clue before it and a line from the guess that got that clue.
fn draw_guess(strategy: &Strategy, widths: &Widths, path: &[usize], (x, y): (usize, usize), parent_y: usize) -> String {
    let (at, mut text) = (path[path.len() - 1], String::new());
    if let Some(clue) = strategy.last_clue(path) {
        let (left, half) = (x - 6 - widths.clue, GAP / 2);
        text += &format!(r#"<path d="M{} {}h{half}V{}h{}"/>"#, left - GAP, parent_y - 5, y - 5, half - 3);
        for (i, (letter, colour)) in clue.tiles().enumerate() {
            let (x, class) = (left + i * TILE, colour as usize);
            text += &format!(r#"<rect class="c{class}" x="{x}" y="{}" width="{}" height="17"/>"#, y - 13, TILE - 1);
            text += &format!(r#"<text class="tile" x="{}" y="{y}">{}</text>"#, x + TILE / 2, escape(letter));
        }
        if !has_tiles(strategy) {
            text += &format!(r#"<text class="note" x="{left}" y="{y}">{}</text>"#, escape(&clue.feedback.to_string()));
        }
    }
    let more = strategy.more(at);
    if !more.is_empty() {
        text += &format!(r#"<text class="note" x="{}" y="{y}">{}</text>"#, x + widths.word, more.trim_start());
    }
    let class = if strategy.tree.nodes[at].hits { "hit" } else { "ask" };
    text + &format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{}</text>\n", escape(strategy.word(at)))
}
