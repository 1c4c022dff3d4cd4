//! Reads a certificate: gzip around lines of JSON, a header and then the claims.

use std::io::{BufRead, BufReader, Read};

use flate2::read::MultiGzDecoder;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::cost::Cost;
use super::game::{Game, Position, Secret};
use super::verify::{Claim, Claims};
use crate::header::{check_claim, check_lists, rules_with_header};
use crate::{Fault, Rules};

const FORMAT: &str = "lexact-certificate";
const VERSION: u64 = 1;
/// Above any true bound, and low enough that sums cannot overflow.
const MAX_BOUND: Cost = 1 << 110;
/// The line of the first claim.
pub const ROOT_LINE: usize = 2;
/// The longest header and the longest claim, in bytes.
const MAX_LINES: [usize; 2] = [32 << 20, 1 << 20];
/// A line takes up to this many times its length in memory once it is parsed.
const MEMORY_PER_BYTE: usize = 32;
/// What a claim takes besides its lists, while the table of claims grows.
const MEMORY_PER_CLAIM: usize = 256;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    #[serde(rename = "format")]
    _format: String,
    #[serde(rename = "version")]
    _version: u64,
    puzzle: Value,
    pub measure: String,
    #[serde(deserialize_with = "Option::deserialize")]
    pub cap: Option<u32>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub first: Option<usize>,
    pub claims: usize,
    pub symmetries: Vec<Vec<usize>>,
}

pub struct File<R> {
    text: BufReader<MultiGzDecoder<R>>,
    /// The number of the last line read.
    line: usize,
    /// The memory budget that is left, in bytes.
    memory: u64,
}

impl<R: Read> File<R> {
    pub fn new(file: R, memory: u64) -> Self {
        Self { text: BufReader::new(MultiGzDecoder::new(file)), line: 0, memory }
    }

    fn unreadable(&self, fault: impl std::fmt::Display) -> Fault {
        Fault::unreadable(format!("line {}: {:.200}", self.line, fault.to_string()))
    }

    /// Counts `bytes` against the memory.
    pub fn take(&mut self, bytes: usize) -> Result<(), Fault> {
        let over = || Fault::over_limit(format!("memory ran out at line {}, short of {bytes} bytes", self.line));
        self.memory = self.memory.checked_sub(bytes as u64).ok_or_else(over)?;
        Ok(())
    }

    /// The next line's value and the memory that it may take, or nothing at the end of the file.
    fn next<T: DeserializeOwned>(&mut self) -> Result<Option<(T, usize)>, Fault> {
        let (mut bytes, longest) = (Vec::new(), MAX_LINES[self.line.min(1)]);
        let room = (longest as u64).min(self.memory / MEMORY_PER_BYTE as u64);
        self.line += 1;
        let length = (&mut self.text).take(room + 1).read_until(b'\n', &mut bytes);
        match length.map_err(|error| self.unreadable(format!("this is not a whole gzip file ({error})")))? {
            0 => Ok(None),
            length if length > longest => Err(self.unreadable(format!("it is longer than {} MiB", longest >> 20))),
            length if length as u64 > room => Err(Fault::over_limit(format!("memory ran out at line {}", self.line))),
            length => {
                let value = serde_json::from_slice(bytes.trim_ascii())
                    .map_err(|error| self.unreadable(error.to_string().replace(" at line 1 column", " at column")))?;
                Ok(Some((value, length * MEMORY_PER_BYTE)))
            }
        }
    }

    /// Reads the first line. No proof rests on what it says of the puzzle; that only explains a mix-up early.
    pub fn header(&mut self, rules: &Rules) -> Result<Header, Fault> {
        let (header, bytes): (Value, usize) = self.next()?.unwrap_or_default();
        if header["format"] != FORMAT {
            return Err(self.unreadable("this is not a certificate"));
        }
        if header["version"] != VERSION {
            return Err(self.unreadable(format!("only version {VERSION} can be read, not {}", header["version"])));
        }
        let header = Header::deserialize(header).map_err(|error| self.unreadable(error))?;
        self.take(bytes / 2)?;
        let words = json!(rules.secrets.union(&rules.guesses).count());
        let mode = if rules.consistent { "consistent" } else { ["free", "hard"][usize::from(rules.hard)] };
        let weight = rules.secrets.iter().fold(0_u64, |sum, word| sum.saturating_add(rules.weight(word)));
        let claimed = header.puzzle.pointer("/weights/sum").unwrap_or(&header.puzzle["secrets"]["count"]);
        rules_with_header(rules, &header.puzzle)
            .and_then(|_| check_lists(rules, &header.puzzle))
            .and_then(|()| check_claim("puzzle/guesses/count", &header.puzzle["guesses"]["count"], &words))
            .and_then(|()| check_claim("puzzle/mode", &header.puzzle["mode"], &json!(mode)))
            .and_then(|()| check_claim("the sum of the weights", claimed, &json!(weight)))
            .map_err(|fault| Fault::wrong(format!("line 1: it is for another puzzle: {fault}")))?;
        Ok(header)
    }

    /// Reads the other lines into `claims`, but for the first: that is about the whole puzzle, and is returned.
    pub fn claims(
        &mut self,
        header: &Header,
        claims: &mut Claims,
        goes_on: impl Fn() -> Result<(), Fault>,
    ) -> Result<(Position, Claim), Fault> {
        let (game, mut root) = (&claims.game, None);
        let candidates = (0..game.weights.len()).map(|secret| secret as Secret).collect();
        let start = Position { candidates, demands: [].into(), left: header.cap };
        while let Some((line, bytes)) = self.next::<(Vec<usize>, Secret, Cost, Box<[Vec<usize>]>)>()? {
            goes_on()?;
            let ((guesses, secret, bound, symmetries), line) = (line, self.line);
            let wrong = |fault: &str| Fault::wrong(format!("line {line}: {fault}"));
            if line - ROOT_LINE >= header.claims {
                return Err(self.unreadable(format!("the header counts only {} claims", header.claims)));
            }
            if bound > MAX_BOUND || symmetries.iter().flatten().any(|&at| at >= claims.symmetries.len()) {
                return Err(wrong("the bound or a symmetry is out of range"));
            }
            let position = follow(game, &start, &guesses, secret).map_err(wrong)?;
            let lists = size_of_val(&*position.candidates) + size_of_val(&*position.demands);
            self.take(MEMORY_PER_CLAIM + lists + if symmetries.is_empty() { 0 } else { bytes })?;
            let claim = Claim { bound, symmetries };
            if line == ROOT_LINE {
                root = Some(guesses.is_empty().then_some(claim).ok_or_else(|| wrong("the first claim has guesses"))?);
            } else if let (earlier, Some(_)) = claims.by_position.insert_full(position, claim) {
                return Err(wrong(&format!("line {} is about the same position", ROOT_LINE + 1 + earlier)));
            }
        }
        let read = self.line - ROOT_LINE;
        match root.filter(|_| read == header.claims) {
            Some(root) => Ok((start, root)),
            None => Err(self.unreadable(format!("the file ends after {read} of {} claims", header.claims))),
        }
    }
}

/// The position after these guesses, with the feedback that `secret` gives them.
fn follow(game: &Game, start: &Position, guesses: &[usize], secret: Secret) -> Result<Position, &'static str> {
    if usize::from(secret) >= game.weights.len() || guesses.iter().any(|&guess| guess >= game.words.len()) {
        return Err("a word's number is out of range");
    }
    if guesses.len() > game.weights.len() || start.left.is_some_and(|cap| guesses.len() > cap as usize) {
        return Err("there are more guesses than secrets, or than the cap allows");
    }
    Ok(guesses.iter().fold(start.clone(), |position, &guess| {
        let label = game.column(guess);
        let part = position.candidates.iter().copied().filter(|&other| label(other) == label(secret)).collect();
        game.after(&position, guess, part)
    }))
}
