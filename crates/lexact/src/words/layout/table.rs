//! A spreadsheet's rows: one column of words, and others such as weights, ranks or dates.

use super::choice::{self, Kind, Offer};
use super::headings::{self, TOP, names_weights, names_words};
use super::lines::{Line, SAMPLE};
use super::{Entry, Found, Request};
use crate::base::Message;
use crate::words::spelling::{narrow, shown};
use crate::words::{commonest, weights};

/// A row with more cells is read as a plain list of words, not as a table row.
const MAX_COLUMNS: usize = 1000;
/// The same limit for a file with no header and no numbers.
const MAX_BARE_COLUMNS: usize = 4;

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

/// Whether this is a number, a date or the like.
fn is_figure(cell: &str) -> bool {
    let is_part = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,+-eE%/:)'#".contains(c);
    cell.chars().map(narrow).all(is_part) && cell.chars().any(|c| narrow(c).is_ascii_digit())
}

/// Reads the lines as a table, if they are one.
pub(super) fn read<'a>(lines: &[Line], request: &Request) -> Result<Option<Found<'a>>, Message> {
    let declared = lines.first().and_then(|line| line.text.trim_matches(['"', ' ']).strip_prefix("sep="));
    let lines = &lines[usize::from(declared.is_some())..];
    let separator = declared.and_then(|rest| rest.bytes().next()).or_else(|| separator(lines));
    let Some(separator) = separator.or_else(|| header_separator(lines)).filter(|_| !request.wants_all()) else {
        return Ok(None);
    };
    let top = split(&lines[..lines.len().min(SAMPLE)], separator);
    let Some(shape) = Shape::of(&top, separator, request) else { return Ok(None) };
    let rows = split(lines, separator);
    if let Some(row) = rows.iter().find(|row| has_stray_quote(row, lines)) {
        return Err(format!("line {}: a quote is not closed, and takes in the rows below it", row.line).into());
    }
    shape.read(rows, separator, request).map(Some)
}

/// Whether a cell runs over a line end for want of a closing quote. The CSV parser forgives that, and rows would be lost.
fn has_stray_quote(row: &Row, lines: &[Line]) -> bool {
    let line_ends = row.cells.iter().map(|cell| cell.matches('\n').count()).sum::<usize>();
    if line_ends == 0 {
        return false;
    }
    let own = lines[lines.partition_point(|line| line.number < row.line)..].iter().take(line_ends + 1);
    let text: String = own.flat_map(|line| [line.text, "\n"]).collect();
    // Every second piece is in quotes. A sign after the closing quote shows that it was meant to open another cell.
    let pieces: Vec<_> = text.split('"').collect();
    let is_open =
        pieces.len() % 2 == 0 && lines.last().is_some_and(|last| text.trim_end().ends_with(last.text.trim_end()));
    is_open || pieces.iter().skip(2).step_by(2).any(|after| after.starts_with(char::is_alphanumeric))
}

/// The separator of a header such as `answers,allowed`, whose columns may be of very different lengths.
fn header_separator(lines: &[Line]) -> Option<u8> {
    let has_header = |sign: &u8| {
        let cells = || lines[0].text.split(char::from(*sign)).map(|cell| cell.trim().trim_matches('"'));
        cells().count() > 1 && cells().any(names_words) && lines[1].text.contains(char::from(*sign))
    };
    b"\t;,".iter().copied().filter(|_| lines.len() > 2).find(has_header)
}

/// The sign that most lines have between their cells.
fn separator(lines: &[Line]) -> Option<u8> {
    let sample = &lines[..lines.len().min(SAMPLE)];
    let is_usual = |sign: &u8| {
        let has_it = |line: &&Line| line.text.trim_matches(' ').as_bytes().contains(sign);
        2 * sample.iter().filter(has_it).count() > sample.len()
    };
    // These two separate only a word from its number, as in `crane:12`.
    let is_paired = |sign: &u8| {
        let is_pair = |(word, number): (&str, &str)| word.trim().chars().all(char::is_alphabetic) && is_figure(number);
        let has_pair = |line: &&Line| line.text.split_once(char::from(*sign)).is_some_and(is_pair);
        2 * sample.iter().filter(has_pair).count() > sample.len()
    };
    let among = |signs: &[u8], is_found: &dyn Fn(&u8) -> bool| signs.iter().copied().find(is_found);
    among(b":=", &is_paired).or_else(|| among(b"\t;|, ", &is_usual))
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

/// What the top of a table says of the whole.
struct Shape {
    /// The place of the row that names the columns.
    header: Option<usize>,
    width: usize,
    /// The columns that hold numbers or dates, and those that may hold the words.
    figures: Vec<usize>,
    texts: Vec<usize>,
}

impl Shape {
    /// Nothing if the rows are only a run of words, broken into lines.
    fn of(rows: &[Row], separator: u8, request: &Request) -> Option<Self> {
        let header = header(rows, separator, request);
        let body = &rows[header.map_or(0, |at| at + 1)..];
        let usual_width = commonest(body.iter().rev().map(|row| row.cells.len())).unwrap_or(0);
        let width = header.map_or(usual_width, |at| rows[at].cells.len());
        if rows.iter().any(|row| row.cells.len() > MAX_COLUMNS) {
            return None;
        }
        let columns = |is_kind: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let count = |column| body.iter().filter(|row| is_kind(row.cell(column))).count();
            (0..width).filter(|&column| 2 * count(column) >= body.len()).collect()
        };
        let figures = columns(&is_figure);
        let mut texts = columns(&|cell| request.measure(cell).is_some() && !is_figure(cell));
        texts.retain(|column| !figures.contains(column));
        let mut shape = Self { header, width, figures, texts };

        let is_chosen = header.is_some_and(|at| rows[at].cells.iter().any(|cell| request.names(cell)))
            || request.key.and_then(|key| key.parse().ok()).is_some_and(|number| (1..=width).contains(&number));
        if is_chosen && (separator != b' ' || header.is_some() || !shape.figures.is_empty() || !request.names("1")) {
            return Some(shape);
        }
        if shape.texts.is_empty() && header.is_none() {
            // Codes of digits with their weights.
            shape.texts.push(*shape.figures.first().filter(|_| request.weighted && shape.figures.len() > 1)?);
            return Some(shape);
        }
        let has_figures = body.iter().any(|row| row.find(is_figure).is_some());
        let is_table = match header {
            Some(_) if has_figures => true,
            None if !shape.figures.is_empty() => true,
            _ => separator != b' ' && !is_run_of_words(rows, header, usual_width, request),
        };
        is_table.then_some(shape)
    }

    fn read<'a>(&self, mut rows: Vec<Row>, separator: u8, request: &Request) -> Result<Found<'a>, Message> {
        let mut found = Found::default();
        let mut above: Vec<_> = rows.drain(..self.header.map_or(0, |at| at + 1).min(rows.len())).collect();
        let header = above.pop();
        above.iter().for_each(|row| found.skip_heading(row.line, &row.cells.join(" ")));
        if let Some(header) = &header {
            // Files that were joined end to end repeat their header.
            let before = rows.len();
            rows.retain(|row| row.cells != header.cells);
            found.headings += 1 + before - rows.len();
        }

        let words = self.words(header.as_ref(), &rows, request, &mut found)?;
        let weights = self.weights(header.as_ref(), &rows, words, request.weighted)?;
        self.skip_headings(&mut rows, words, request, &mut found);
        if let Some(total) = weights.and_then(|column| pop_total(&mut rows, words, column)) {
            found.headings += 1;
            found.notices.push(format!("line {}: skipped the row of totals", total.line));
        }
        // Of columns side by side, the shorter ends early.
        while self.figures.is_empty() && rows.pop_if(|row| row.cell(words).is_empty()).is_some() {}
        if let Some(row) = rows.iter().find(|row| row.cell(words).is_empty()) {
            return Err(format!("line {}: there is no word in column {}", row.line, words + 1).into());
        }
        if let Some(row) = rows.iter().find(|row| row.cells.len() > self.width && request.weighted) {
            return Err(format!(
                "line {}: there are more than {} columns; quote a cell to keep it whole",
                row.line, self.width
            )
            .into());
        }

        // With spaces between the cells, a row that is too wide has a phrase in it.
        let entry = |row: &Row| {
            let extra =
                if separator == b' ' && request.key.is_none() { row.cells.len().saturating_sub(self.width) } else { 0 };
            Entry::new(row.cells[words..=words + extra].join(" "), row.line)
        };
        found.entries = rows.iter().map(entry).collect();
        if let Some(column) = weights.filter(|_| request.weighted) {
            let cells: Vec<_> = rows.iter().map(|row| row.cell(column)).collect();
            weights::attach(&mut found, &cells, separator == b';')?;
        }
        Ok(found)
    }

    /// The column of the words.
    fn words(
        &self,
        header: Option<&Row>,
        rows: &[Row],
        request: &Request,
        found: &mut Found,
    ) -> Result<usize, Message> {
        let heading = |column: usize| header.map_or("", |row| row.cell(column));
        let is_offered = |&column: &usize| {
            let has_text = !self.figures.contains(&column) && !heading(column).is_empty();
            request.key.is_some() || self.texts.contains(&column) || names_words(heading(column)) || has_text
        };
        let mut columns: Vec<_> = (0..self.width).filter(is_offered).collect();
        // A column of numbers that is headed `code` holds the words only if no other is named for them.
        if request.key.is_none() && self.texts.iter().any(|&column| names_words(heading(column))) {
            columns.retain(|column| !self.figures.contains(column));
        }
        let offer = |&column: &usize| {
            let number = (column + 1).to_string();
            let cells = rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).collect();
            let name = if heading(column).is_empty() { &number } else { heading(column) };
            Offer { alias: Some(number.clone()), ..Offer::new(name, cells) }
        };
        let offers: Vec<_> = columns.iter().map(offer).collect();
        let chosen = choice::choose(&offers, Kind::Columns, request, &mut found.notices)?;
        let column = *columns.get(chosen).ok_or("no column holds words")?;
        // In a layout that we do not know, the only column with a word in it may hold one label over and over.
        let cells = &offers[chosen].cells;
        let is_label = cells.len() > 3 && cells[1..].iter().all(|cell| *cell == cells[1]);
        if is_label && header.is_none() && request.key.is_none() && self.width > self.figures.len() + 1 {
            return Err(
                format!("no column holds words: column {} is {} throughout", column + 1, shown(cells[1])).into()
            );
        }
        if header.is_none() && self.figures.is_empty() && request.key.is_none() && found.notices.is_empty() {
            found.notices.push(format!("took the words of column {}, and no others", column + 1));
        }
        Ok(column)
    }

    /// The column of the weights.
    fn weights(
        &self,
        header: Option<&Row>,
        rows: &[Row],
        words: usize,
        is_needed: bool,
    ) -> Result<Option<usize>, String> {
        let is_numbering = |column: usize| {
            let number = |row: &Row| row.cell(column).trim_end_matches(['.', ')']).parse().ok();
            let numbers: Vec<u64> = rows.iter().take(SAMPLE).filter_map(number).collect();
            column < words
                && numbers.len() > 2
                && numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
        };
        let others: Vec<_> = self.figures.iter().copied().filter(|&c| c != words && !is_numbering(c)).collect();
        match (header.and_then(|row| row.find(names_weights)), &others[..]) {
            (Some(column), _) | (None, &[column]) => Ok(Some(column)),
            (None, [_, _, ..]) if is_needed => {
                Err("several columns could hold the weights; head the columns 'word' and 'weight'".into())
            }
            _ => Ok(None),
        }
    }

    /// Takes off titles, units and headers in other languages, which have no figure where the data has one.
    fn skip_headings(&self, rows: &mut Vec<Row>, words: usize, request: &Request, found: &mut Found) {
        let top = &rows[..rows.len().min(SAMPLE)];
        if self.figures.is_empty() {
            let column: Vec<_> = top.iter().map(|row| Line { number: row.line, text: row.cell(words) }).collect();
            let body = if self.header.is_some() { column.len() } else { headings::skip(&column, request, found).len() };
            let count = column.len() - body;
            rows.drain(..count);
            return;
        }
        let length = commonest(top.iter().rev().filter_map(|row| request.measure(row.cell(words))));
        // A row with a word and a gap is data all the same, so that its missing weight is reported.
        let is_heading = |row: &&Row| {
            let is_gap = |cell: &str| ["", "-", "n/a", "na", "nan", "inf", "null"].contains(&&*cell.to_lowercase());
            let fits = length.is_some() && request.measure(row.cell(words)) == length;
            let has_gaps = self.header.is_some() || self.figures.iter().all(|&column| is_gap(row.cell(column)));
            !(self.figures.iter().any(|&column| is_figure(row.cell(column))) || (fits && has_gaps))
        };
        let count = top.iter().take(TOP).take_while(is_heading).count();
        rows.drain(..count).for_each(|row| found.skip_heading(row.line, &row.cells.join(" ")));
    }
}

/// Whether rows with no figures are words side by side, as opposed to columns that each have a meaning.
fn is_run_of_words(rows: &[Row], header: Option<usize>, usual_width: usize, request: &Request) -> bool {
    let body = &rows[header.map_or(0, |at| at + 1)..];
    let lengths = |rows: &[Row]| -> Vec<Option<usize>> {
        rows.iter()
            .flat_map(|row| &row.cells)
            .filter(|cell| !cell.is_empty())
            .map(|cell| request.measure(cell))
            .collect()
    };
    let lengths = lengths(body);
    let usual = commonest(lengths.iter().flatten().copied());
    let fitting = lengths.iter().filter(|&&length| length.is_some() && length == usual).count();
    if let Some(at) = header {
        // A title such as `Wordle, answers` above rows of words is no header, and nor is a row that starts with `guess`.
        let is_wider = body.iter().any(|row| row.cells.len() > rows[at].cells.len());
        let is_narrower = !body.iter().any(|row| row.cells.len() == rows[at].cells.len());
        let is_words = rows[at].cells.iter().all(|cell| request.measure(cell) == usual) && fitting == lengths.len();
        let is_title = at > 0
            && 5 * fitting >= 4 * lengths.len()
            && rows[at].cells.iter().all(|cell| !names_weights(cell))
            && rows[at].cells.len() != usual_width;
        return is_words || is_title || (5 * fitting >= 4 * lengths.len() && (is_wider || is_narrower));
    }
    // With no length asked for, the few that do not fit are slips, and must be reported.
    let is_even = fitting == lengths.len() || (request.length.is_none() && 10 * fitting >= 7 * lengths.len());
    let has_prose = 4 * lengths.iter().filter(|length| length.is_none()).count() >= lengths.len();
    let is_ragged = 5 * body.iter().filter(|row| row.cells.len() == usual_width).count() < 4 * (body.len().max(1) - 1);
    let is_sorted = body.iter().flat_map(|row| &row.cells).is_sorted_by_key(|cell| cell.to_lowercase());
    let is_wrapped = is_ragged || is_sorted || usual_width > MAX_BARE_COLUMNS;
    body.len() < 2 || usual_width < 2 || is_even || (is_wrapped && !has_prose)
}

/// Takes off a last row that sums the others. `total` is a word too, so the sum must agree.
fn pop_total(rows: &mut Vec<Row>, words: usize, column: usize) -> Option<Row> {
    let label = rows.last()?.cell(words).to_lowercase();
    if rows.len() < 3 || !["", "total", "totals", "sum", "grand total"].contains(&label.trim_end_matches(':')) {
        return None;
    }
    let cells: Vec<_> = rows.iter().map(|row| row.cell(column)).collect();
    if weights::last_is_sum(&cells) { rows.pop() } else { None }
}

/// The place of the row that names the columns.
fn header(rows: &[Row], separator: u8, request: &Request) -> Option<usize> {
    let width = rows.last()?.cells.len();
    let is_header = |row: &Row| {
        let is_sentence = separator == b' ' && row.cells.len() != width;
        row.find(names_words).is_some() && row.find(is_figure).is_none() && row.cells.len() > 1 && !is_sentence
    };
    let top = || rows.iter().take(TOP);
    // Below rows as wide as itself that have no figures, `word` is a word of the list.
    let first = top().position(is_header).filter(|&at| {
        let is_titled = rows[..at].iter().filter(|row| row.cells.len() == rows[at].cells.len()).count() < 2;
        is_titled || rows[at..].iter().any(|row| row.find(is_figure).is_some())
    });
    let chosen = top()
        .position(|row| row.cells.len() > 1 && row.cells.iter().any(|cell| request.names(cell) && !is_figure(cell)));
    let weighted = || top().position(|row| is_header(row) && row.find(names_weights).is_some());
    chosen.or_else(weighted).or(first).or_else(|| (separator != b' ' && has_own_header(rows, request)).then_some(0))
}

/// Whether the first row, such as `English,French`, has a name for each column of words that are all of one length.
fn has_own_header(rows: &[Row], request: &Request) -> bool {
    let [first, body @ ..] = rows else { return false };
    let length = body.first().and_then(|row| request.measure(row.cell(0)));
    let fits = |cell: &String| length.is_some() && request.measure(cell) == length;
    (2..=MAX_BARE_COLUMNS).contains(&first.cells.len())
        && body.len() > 1
        && body.iter().all(|row| row.cells.len() == first.cells.len() && row.cells.iter().all(fits))
        && first.cells.iter().all(|cell| !is_figure(cell) && (!fits(cell) || headings::may_be_heading(cell)))
}
