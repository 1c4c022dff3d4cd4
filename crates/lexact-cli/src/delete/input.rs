//! Standard input as a stream of words, in any of the ways that text gets saved.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};

use encoding_rs_io::DecodeReaderBytes;
use lexact::delete::Word;

use super::screen::Screen;
use crate::exit::{self, Failure};

/// One word to answer, or one blank line.
pub struct Entry {
    /// Its line of standard input, from 1.
    pub line: Option<u64>,
    pub text: String,
    /// Why it could not be read, if so.
    pub fault: Option<Failure>,
}

/// Lines that end in LF, CRLF or CR, in UTF-8 or in UTF-16 with a byte-order mark.
pub struct Lines {
    reader: BufReader<Box<dyn Read>>,
    count: u64,
    after_cr: bool,
    max_bytes: usize,
    screen: Screen,
}

impl Lines {
    pub fn from_stdin(max_bytes: usize, screen: Screen) -> Self {
        let mut stdin = io::stdin().lock();
        // No UTF-8 starts with these bytes. A read error is ignored here, since the first line reports it.
        let utf16 = !stdin.is_terminal() && matches!(stdin.fill_buf(), Ok([0xFE | 0xFF, ..]));
        let source: Box<dyn Read> = if utf16 { Box::new(DecodeReaderBytes::new(stdin)) } else { Box::new(stdin) };
        Self { reader: BufReader::new(source), count: 0, after_cr: false, max_bytes, screen }
    }

    pub fn read(&mut self) -> Result<Option<Entry>, Failure> {
        let (mut bytes, mut too_long) = (Vec::new(), false);
        loop {
            if self.reader.buffer().is_empty() {
                // The program that writes our input may be waiting for the answers so far.
                self.screen.flush()?;
            }
            let chunk = self.reader.fill_buf().map_err(|error| Failure::input(error).about("standard input"))?;
            if chunk.is_empty() && bytes.is_empty() {
                return Ok(None);
            }
            if std::mem::take(&mut self.after_cr) && chunk.starts_with(b"\n") {
                self.reader.consume(1);
                continue;
            }
            let end = chunk.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let part = &chunk[..end.unwrap_or(chunk.len())];
            if !too_long {
                bytes.extend_from_slice(part);
                too_long = bytes.len() > self.max_bytes;
            }
            self.after_cr = end.is_some_and(|end| chunk[end] == b'\r');
            let (used, is_last) = (part.len() + usize::from(end.is_some()), end.is_some() || chunk.is_empty());
            self.reader.consume(used);
            if is_last {
                break;
            }
        }
        self.count += 1;
        let (text, fault) = match String::from_utf8(bytes) {
            _ if too_long => {
                let message = format!("the line is longer than the {} bytes that --memory allows", self.max_bytes);
                (String::new(), Some(Failure::limit(message)))
            }
            Ok(text) => (text, None),
            Err(error) => {
                let text = String::from_utf8_lossy(error.as_bytes()).into_owned();
                (text, Some(Failure::input("this is not UTF-8; save the text as UTF-8")))
            }
        };
        Ok(Some(Entry { line: Some(self.count), text, fault }))
    }

    fn read_filled(&mut self) -> Result<Option<Entry>, Failure> {
        loop {
            match self.read()? {
                Some(entry) if entry.fault.is_none() && trim(&entry.text).is_empty() => {}
                entry => return Ok(entry),
            }
        }
    }
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// The words on standard input. An error ends them.
pub struct Entries {
    lines: Lines,
    hackerrank: bool,
    /// How many cases HackerRank's first line announced, and how many were read.
    announced: Option<usize>,
    cases: usize,
}

impl Entries {
    pub fn from_stdin(hackerrank: bool, max_bytes: usize, screen: Screen) -> Self {
        if io::stdin().is_terminal() {
            exit::tell(format_args!("reading from the keyboard; end with {}", exit::END_OF_INPUT));
        }
        Self { lines: Lines::from_stdin(max_bytes, screen), hackerrank, announced: None, cases: 0 }
    }

    /// The number of cases is on the first line. Each case is a line with its length and a line of numbers.
    fn next_case(&mut self) -> Result<Option<Entry>, Failure> {
        let announced = match self.announced {
            Some(announced) => announced,
            None => {
                let first = self.lines.read_filled()?.ok_or_else(|| Failure::input("the input is empty"))?;
                *self.announced.insert(count(&first, "the number of cases")?)
            }
        };
        let head = self.lines.read_filled()?;
        if self.cases == announced {
            let extra = || Failure::input(format!("the input goes on after the {announced} cases that it announces"));
            return head.map_or(Ok(None), |_| Err(extra().about(format_args!("line {}", self.lines.count))));
        }
        let (Some(head), Some(mut case)) = (head, self.lines.read_filled()?) else {
            return Err(Failure::input(format!("the input ends after {} of its {announced} cases", self.cases)));
        };
        self.cases += 1;
        // If this line is not a length, the lines are out of step and no later one can be trusted.
        let length = count(&head, "the length of a case")?;
        if let Some(word) = Word::from_numbers(&case.text).ok().filter(|word| word.len() != length) {
            let message = format!("it has {} numbers, but the line before says {length}", word.len());
            case.fault = Some(Failure::input(message));
        }
        Ok(Some(case))
    }
}

fn count(entry: &Entry, what: &str) -> Result<usize, Failure> {
    let (text, line) = (trim(&entry.text), entry.line.unwrap_or_default());
    text.parse().map_err(|_| Failure::input(format!("line {line}: {}expected {what}", super::quoted(text))))
}

impl Iterator for Entries {
    type Item = Result<Entry, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.hackerrank { self.next_case() } else { self.lines.read() }.transpose()
    }
}
