//! A spreadsheet's rows: one column of words, and others such as weights, ranks or dates.

use super::loose::{TOP, names_words};
use super::spelling::{self, narrow, shown};
use super::text::Line;
use super::{Entry, Found, commonest, weights};

/// A wider row is a run of words and no table's.
const MAX_COLUMNS: usize = 1000;
/// Columns are told apart by this many rows.
const SAMPLE: usize = 200;

struct Row {
    line: u32,
    /// Trimmed, and with no empty ones at the end.
    cells: Vec<String>,
}

impl Row {
    fn new<'a>(line: u32, cells: impl Iterator<Item = &'a str>) -> Self {
        let mut cells: Vec<String> =
            cells.take(MAX_COLUMNS + 1).map(|cell| cell.trim().trim_matches('"').into()).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        Self { line, cells }
    }

    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn find(&self, is_wanted: fn(&str) -> bool) -> Option<usize> {
        self.cells.iter().position(|cell| is_wanted(cell))
    }
}

pub(super) fn names_weights(heading: &str) -> bool {
    const NAMES: [&str; 8] = ["weight", "freq", "frequency", "count", "probability", "prob", "prior", "likelihood"];
    NAMES.contains(&heading.to_lowercase().trim_end_matches('s'))
}

/// Whether this is a number, a date or the like.
fn is_figure(cell: &str) -> bool {
    let is_part = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,+-eE%/:)'".contains(c);
    cell.chars().map(narrow).all(is_part) && cell.chars().any(|c| narrow(c).is_ascii_digit())
}

/// Reads the lines as a table, if they are one.
pub(super) fn read<'a>(lines: &[Line], weighted: bool) -> Result<Option<Found<'a>>, String> {
    let declared = lines.first().and_then(|line| line.text.trim_matches(['"', ' ']).strip_prefix("sep="));
    let lines = &lines[usize::from(declared.is_some())..];
    let Some(separator) = declared.and_then(|rest| rest.bytes().next()).or_else(|| separator(lines)) else {
        return Ok(None);
    };
    let top = split(&lines[..lines.len().min(SAMPLE)], separator);
    let Some(layout) = Layout::of(&top, separator, weighted)? else { return Ok(None) };
    layout.read(split(lines, separator), separator, weighted).map(Some)
}

/// The sign that most lines have between their cells.
fn separator(lines: &[Line]) -> Option<u8> {
    let sample = &lines[..lines.len().min(SAMPLE)];
    let is_usual = |sign: &u8| {
        let has_it = |line: &&Line| line.text.trim_matches(' ').as_bytes().contains(sign);
        2 * sample.iter().filter(has_it).count() > sample.len()
    };
    b"\t;|, ".iter().copied().find(is_usual)
}

fn split(lines: &[Line], separator: u8) -> Vec<Row> {
    if separator == b' ' {
        return lines.iter().map(|line| Row::new(line.number, line.text.split_whitespace())).collect();
    }
    let text: String = lines.iter().flat_map(|line| [line.text, "\n"]).collect();
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let row = |record: csv::ByteRecord| {
        let line = lines.get(record.position().map_or(0, |at| at.line() as usize - 1)).map_or(0, |line| line.number);
        let cells: Vec<_> = record.iter().take(MAX_COLUMNS + 1).map(String::from_utf8_lossy).collect();
        Row::new(line, cells.iter().map(|cell| &**cell))
    };
    // Reading bytes from memory into rows of any width cannot fail.
    reader.into_byte_records().flatten().map(row).collect()
}

/// Where a table keeps what.
struct Layout {
    /// The rows above the data.
    headings: usize,
    width: usize,
    words: usize,
    weights: Option<usize>,
}

impl Layout {
    fn of(rows: &[Row], separator: u8, weighted: bool) -> Result<Option<Self>, String> {
        let cells = || rows.iter().flat_map(|row| &row.cells).filter(|cell| !cell.is_empty());
        let length = commonest(cells().map(|cell| spelling::count(cell)));
        let has_figures = cells().any(|cell| is_figure(cell));
        let only_words =
            !has_figures && (separator == b' ' || cells().all(|cell| Some(spelling::count(cell)) == length));
        if only_words || rows.iter().any(|row| row.cells.len() > MAX_COLUMNS) {
            return Ok(None);
        }

        let header = header(rows, separator);
        let body = &rows[header.map_or(0, |at| at + 1)..];
        let header = header.map(|at| &rows[at]);
        let usual_width = commonest(body.iter().rev().map(|row| row.cells.len())).unwrap_or(0);
        let width = header.map_or(usual_width, |row| row.cells.len());
        // A title such as `Wordle, answers` above rows of words is no header.
        let fitting = body.iter().flat_map(|row| &row.cells).filter(|cell| Some(spelling::count(cell)) == length);
        let is_all_words = !has_figures && 5 * fitting.count() >= 4 * body.len() * usual_width;
        if is_all_words && (width != usual_width || rows.len() > body.len() + 1) {
            return Ok(None);
        }
        let columns = |is_kind: fn(&str) -> bool| -> Vec<usize> {
            let count = |column| body.iter().filter(|row| is_kind(row.cell(column))).count();
            (0..width).filter(|&column| 2 * count(column) >= body.len()).collect()
        };
        let figures = columns(is_figure);
        let mut texts = columns(|cell| spelling::is_word(cell) && !is_figure(cell));
        texts.retain(|column| !figures.contains(column));

        let words = match header.and_then(|row| row.find(names_words)) {
            Some(column) => column,
            None if weighted && texts.is_empty() && figures.len() > 1 => figures[0],
            None if figures.is_empty() || texts.is_empty() => return Ok(None),
            None if texts.len() == 1 => texts[0],
            None => return Err("several columns could hold the words; put the heading 'word' above one".into()),
        };
        let is_numbering = |column: usize| {
            let numbers: Vec<u64> =
                body.iter().filter_map(|row| row.cell(column).trim_end_matches(['.', ')']).parse().ok()).collect();
            column < words
                && numbers.len() > 2
                && numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
        };
        let others: Vec<_> = figures.iter().copied().filter(|&c| c != words && !is_numbering(c)).collect();
        let weights = match (header.and_then(|row| row.find(names_weights)), &others[..]) {
            (Some(column), _) | (None, &[column]) => Some(column),
            (None, [_, _, ..]) if weighted => {
                return Err("several columns could hold the weights; head the columns 'word' and 'weight'".into());
            }
            _ => None,
        };

        // Titles, units and headers in other languages have no figure where the data has one. A row
        // with a word and a gap is data all the same, so that its missing weight is reported.
        let length = commonest(body.iter().rev().map(|row| spelling::count(row.cell(words))));
        let is_heading = |row: &&Row| {
            let is_gap = |cell: &str| ["", "-", "n/a", "na", "nan", "inf", "null"].contains(&&*cell.to_lowercase());
            let fits = spelling::is_word(row.cell(words)) && Some(spelling::count(row.cell(words))) == length;
            let is_data = |&column: &usize| is_figure(row.cell(column));
            let lacks_weight = fits && (header.is_some() || figures.iter().all(|&column| is_gap(row.cell(column))));
            !figures.is_empty() && !figures.iter().any(is_data) && !lacks_weight
        };
        let headings = rows.len() - body.len() + body.iter().take(TOP).take_while(is_heading).count();
        Ok(Some(Self { headings, width, words, weights }))
    }

    fn read<'a>(&self, mut rows: Vec<Row>, separator: u8, weighted: bool) -> Result<Found<'a>, String> {
        let mut found = Found::default();
        for row in rows.drain(..self.headings.min(rows.len())).filter(|row| row.find(names_words).is_none()) {
            found.notices.push(format!("line {}: skipped the heading {}", row.line, shown(&row.cells.join(" "))));
        }
        if let Some(total) = self.weights.and_then(|column| self.pop_total(&mut rows, column)) {
            found.notices.push(format!("line {}: skipped the row of totals", total.line));
        }
        if let Some(row) = rows.iter().find(|row| row.cell(self.words).is_empty()) {
            return Err(format!("line {}: there is no word in column {}", row.line, self.words + 1));
        }
        if let Some(row) = rows.iter().find(|row| row.cells.len() > self.width && (weighted || separator == b' ')) {
            return Err(format!(
                "line {}: there are more than {} columns; quote a cell to keep it whole",
                row.line, self.width
            ));
        }
        found.entries = rows.iter().map(|row| Entry::new(row.cell(self.words).to_owned(), row.line)).collect();
        if let Some(column) = self.weights.filter(|_| weighted) {
            let cells: Vec<_> = rows.iter().map(|row| row.cell(column)).collect();
            weights::attach(&mut found, &cells, separator == b';')?;
        }
        Ok(found)
    }

    /// Takes off a last row that sums the others. `total` is a word too, so the sum must agree.
    fn pop_total(&self, rows: &mut Vec<Row>, column: usize) -> Option<Row> {
        let label = rows.last()?.cell(self.words).to_lowercase();
        if rows.len() < 3 || !["", "total", "totals", "sum", "grand total"].contains(&label.trim_end_matches(':')) {
            return None;
        }
        let cells: Vec<_> = rows.iter().map(|row| row.cell(column)).collect();
        if weights::last_is_sum(&cells) { rows.pop() } else { None }
    }
}

/// The row that names the columns.
fn header(rows: &[Row], separator: u8) -> Option<usize> {
    let width = rows.last()?.cells.len();
    let is_header = |row: &Row| {
        let is_sentence = separator == b' ' && row.cells.len() != width;
        row.find(names_words).is_some() && row.find(is_figure).is_none() && row.cells.len() > 1 && !is_sentence
    };
    let top = || rows.iter().take(TOP);
    top().position(|row| is_header(row) && row.find(names_weights).is_some()).or_else(|| top().position(is_header))
}
