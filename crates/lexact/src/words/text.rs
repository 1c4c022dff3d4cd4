//! From the bytes of a file to its lines of text.

use std::borrow::Cow;

use super::{MAX_FILE_BYTES, MAX_WORDS, too_many_words};

/// A line that holds something, with its number.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u32,
    pub text: &'a str,
}

/// The text of a UTF-8 or UTF-16 file, with no byte-order mark and `\n` for every line end.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("the file is larger than {} MiB, which is the limit", MAX_FILE_BYTES >> 20));
    }
    let text: Cow<str> = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err("this is a spreadsheet, document or archive; save it as CSV or plain text".into());
        }
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?.into(),
        [1..=255, 0, 1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes)?.into(),
        [0, 1..=255, 0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes)?.into(),
        _ => str::from_utf8(bytes).map(Cow::from).map_err(|error| {
            let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8, and its encoding cannot be told; save the file as UTF-8")
        })?,
    };
    if text.is_ascii() && !text.contains('\r') {
        return Ok(text);
    }
    // Files that were joined end to end have marks in the middle too.
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{200b}'], "").into())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok();
    text.filter(|_| odd.is_empty()).ok_or_else(|| "the UTF-16 text is damaged; save the file as UTF-8".into())
}

/// The line up to a `#` or `//` comment. The fence of a Markdown code block counts as one.
pub(crate) fn uncommented(line: &str) -> &str {
    let bytes = line.as_bytes();
    let starts_comment = |at: &usize| {
        matches!(bytes[*at..], [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
            && (*at == 0 || bytes[at - 1].is_ascii_whitespace())
    };
    &line[..(0..bytes.len()).find(starts_comment).unwrap_or(bytes.len())]
}

/// The lines that are more than a comment, a rule or bare separators.
pub(super) fn content(text: &str) -> Result<Vec<Line<'_>>, String> {
    let is_filler = |c: char| c.is_whitespace() || matches!(c, '-' | '=' | '_' | '*' | ',' | ';' | '|' | ':' | '"');
    let lines = text.split('\n').zip(1..).map(|(line, number)| Line { number, text: uncommented(line) });
    let lines: Vec<_> = lines.filter(|line| !line.text.chars().all(is_filler)).take(MAX_WORDS + 1).collect();
    if lines.len() > MAX_WORDS { Err(too_many_words()) } else { Ok(lines) }
}
