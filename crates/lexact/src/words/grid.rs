//! The cells of a game's table in a CSV file, as spreadsheets and data frames save it.

use std::collections::{HashMap, HashSet};

use super::spelling::{composed, shown};
use super::weights;

/// The most different texts that two bytes tell apart.
const MOST_FEEDBACKS: usize = 1 << 16;
const LAYOUT: &str = "the first row names the secrets, and each further row has a guess and then its feedback";

/// A row for each guess, and a column for each secret.
#[derive(Default)]
pub(crate) struct Grid {
    pub guesses: Vec<String>,
    pub secrets: Vec<String>,
    pub feedback: Vec<String>,
    /// Row after row, as places in `feedback`.
    pub cells: Vec<u16>,
    /// One for each secret, if they were asked for.
    pub weights: Option<Vec<f64>>,
    codes: HashMap<String, u16>,
}

/// A row's line, and its cells up to the last that holds something.
type Row = (u64, Vec<String>);

/// The rows that hold something.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        let mut cells: Vec<String> = record.iter().map(|cell| composed(cell.trim()).into()).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let is_fence = matches!(&cells[..], [only] if only.starts_with("```"));
        (!cells.is_empty() && !is_fence).then(|| (record.position().map_or(0, csv::Position::line), cells))
    };
    // Reading text from memory into rows of any width cannot fail.
    reader.into_records().flatten().filter_map(row)
}

/// The sign that cuts the top into the most rows of one width. Feedback such as `1,2` puts commas in every row of a
/// table that has another separator, but not in its header.
fn separator(text: &str) -> u8 {
    let merit = |sign: &u8| {
        let widths: Vec<_> = rows(text, *sign).take(50).map(|(_, cells)| cells.len()).collect();
        let width = super::commonest(widths.iter().rev().copied().filter(|&width| width > 1));
        widths.iter().filter(|&&own| Some(own) == width).count()
    };
    b",|;\t".iter().copied().max_by_key(merit).unwrap_or(b',')
}

pub(crate) fn read(text: &str, is_weighted: bool) -> Result<Grid, String> {
    let separator = separator(text);
    let width =
        super::commonest(rows(text, separator).take(50).map(|(_, cells)| cells.len()).filter(|&width| width > 1));
    let width = width.ok_or_else(|| format!("this is no table: {LAYOUT}"))?;
    // Titles and comments are narrower than the table.
    let mut rows = rows(text, separator).skip_while(|(_, cells)| cells.len() < 2.max(width - 1)).peekable();
    let (_, header) = rows.next().unwrap_or_default();
    // A table may stand to the right of empty columns.
    let margin = rows.peek().map_or(0, |(_, cells)| cells.iter().take_while(|cell| cell.is_empty()).count());
    let margin = margin.min(header.iter().take_while(|cell| cell.is_empty()).count());
    let rows = rows.filter(|(_, cells)| *cells != header);
    let rows = rows.map(|(line, cells)| (line, cells.get(margin..).unwrap_or_default().to_vec()));

    let names: Vec<_> = header[margin..].iter().take(4).map(|name| name.to_lowercase()).collect();
    let column = |name: &str| names.iter().position(|own| own == name);
    let grid = match (column("guess"), column("secret"), names.len()) {
        (Some(guess), Some(secret), 3) => Grid::of_pairs(rows, [guess, secret, 3 - guess - secret])?,
        // R leaves out the corner.
        _ => Grid::of_rows(&header[margin + usize::from(header.len() >= width)..], rows, separator, is_weighted)?,
    };
    if is_weighted && grid.weights.is_none() {
        return Err("there are no weights; add a row that starts with 'weight'".into());
    }
    grid.refuse_two_spellings()?;
    Ok(grid)
}

impl Grid {
    fn code(&mut self, feedback: &str) -> Result<u16, String> {
        if !self.codes.contains_key(feedback) {
            if self.feedback.len() == MOST_FEEDBACKS {
                return Err("there are too many different feedbacks".into());
            }
            self.codes.insert(feedback.into(), self.feedback.len() as u16);
            self.feedback.push(feedback.into());
        }
        Ok(self.codes[feedback])
    }

    fn of_rows(
        secrets: &[String],
        rows: impl Iterator<Item = Row>,
        separator: u8,
        is_weighted: bool,
    ) -> Result<Self, String> {
        let mut grid = Self { secrets: secrets.into(), ..Self::default() };
        for (line, row) in rows {
            let Some((guess, cells)) = row.split_first() else { continue };
            if cells.len() != secrets.len() {
                let (guess, own, all) = (shown(guess), cells.len(), secrets.len());
                return Err(format!("line {line}: {guess} has {own} cells, but there are {all} secrets; {LAYOUT}"));
            }
            if let Some(at) = cells.iter().position(String::is_empty) {
                return Err(format!("line {line}: there is no feedback from the secret {}", shown(&secrets[at])));
            }
            if ["weight", "weights"].contains(&&*guess.to_lowercase()) && !secrets.contains(guess) {
                if grid.weights.is_some() {
                    return Err(format!("line {line}: this is a second row of weights"));
                }
                let cells: Vec<_> = cells.iter().map(String::as_str).collect();
                let about = |at: usize| format!("line {line}: the weight {}", shown(cells[at]));
                grid.weights = is_weighted.then(|| weights::values(&cells, separator == b';', about)).transpose()?;
                continue;
            }
            grid.guesses.push(guess.clone());
            for cell in cells {
                let code = grid.code(cell)?;
                grid.cells.push(code);
            }
        }
        let guessed: HashSet<_> = grid.guesses.iter().collect();
        match secrets.iter().find(|secret| !guessed.contains(secret)) {
            Some(secret) if !grid.guesses.iter().any(|guess| guess.eq_ignore_ascii_case(secret)) => {
                Err(format!("the secret {} has no row, so it could never be hit; {LAYOUT}", shown(secret)))
            }
            Some(secret) => {
                Err(format!("the secret {} is in another case in its row, and case matters", shown(secret)))
            }
            None => Ok(grid),
        }
    }

    /// A row for each pair, with the guess, the secret and the feedback in these columns.
    fn of_pairs(rows: impl Iterator<Item = Row>, columns: [usize; 3]) -> Result<Self, String> {
        let (mut grid, mut pairs) = (Self::default(), HashMap::new());
        let (mut guesses, mut secrets) = (HashMap::new(), HashMap::new());
        let place = |places: &mut HashMap<String, usize>, names: &mut Vec<String>, name: &String| {
            *places.entry(name.clone()).or_insert_with(|| {
                names.push(name.clone());
                names.len() - 1
            })
        };
        for (line, row) in rows {
            if row.len() != 3 || row.iter().any(String::is_empty) {
                return Err(format!("line {line}: a row must have a guess, a secret and a feedback"));
            }
            let [guess, secret, feedback] = columns.map(|column| &row[column]);
            let pair = (place(&mut guesses, &mut grid.guesses, guess), place(&mut secrets, &mut grid.secrets, secret));
            let code = grid.code(feedback)?;
            if pairs.insert(pair, code).is_some_and(|earlier| earlier != code) {
                return Err(format!("line {line}: {} has had another feedback from {}", shown(guess), shown(secret)));
            }
        }
        for (row, guess) in grid.guesses.iter().enumerate() {
            for (column, secret) in grid.secrets.iter().enumerate() {
                let missing = || format!("no row has the guess {} with the secret {}", shown(guess), shown(secret));
                grid.cells.push(*pairs.get(&(row, column)).ok_or_else(missing)?);
            }
        }
        Ok(grid)
    }

    /// A spreadsheet may write one number as `1` and as `1.0`, which would pass for two answers.
    fn refuse_two_spellings(&self) -> Result<(), String> {
        for text in &self.feedback {
            let Some((whole, zeros)) = text.split_once('.') else { continue };
            let is_whole = whole.parse::<i64>().is_ok() && !zeros.is_empty() && zeros.bytes().all(|byte| byte == b'0');
            if is_whole && self.codes.contains_key(whole) {
                return Err(format!(
                    "{} and {} could be one feedback or two; spell them alike",
                    shown(whole),
                    shown(text)
                ));
            }
        }
        Ok(())
    }
}
