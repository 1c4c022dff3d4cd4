//! From the bytes of a file to its text.

use std::borrow::Cow;
use std::io::Read;

use flate2::read::MultiGzDecoder;
use unicode_normalization::char::decompose_compatible;

use super::MAX_FILE_BYTES;
use crate::base::{Encoding, Message, message};

/// The text of a file that no option names an encoding for, such as a strategy. It is [`tidy`].
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Message> {
    Ok(tidy(decode_as(bytes, Encoding::default(), "save the file as UTF-8".into())?)?)
}

/// The text of a file, which gzip may have compressed. `advice` is for one that is in another encoding.
pub(super) fn decode_as(bytes: &[u8], encoding: Encoding, advice: Message) -> Result<Cow<'_, str>, Message> {
    check_size(bytes.len())?;
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let mut unpacked = Vec::new();
        let read = MultiGzDecoder::new(bytes).take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut unpacked);
        read.map_err(|error| format!("the file is compressed with gzip, and is damaged: {error}"))?;
        check_size(unpacked.len()).map_err(|fault| format!("once unpacked, {fault}"))?;
        return Ok(decode_unpacked(&unpacked, encoding, advice)?.into_owned().into());
    }
    decode_unpacked(bytes, encoding, advice)
}

fn decode_unpacked(bytes: &[u8], encoding: Encoding, advice: Message) -> Result<Cow<'_, str>, Message> {
    let is_tar = bytes.get(257..).is_some_and(|rest| rest.starts_with(b"ustar\0") || rest.starts_with(b"ustar  \0"));
    match bytes {
        _ if [&b"PK\x03\x04"[..], b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf"]
            .iter()
            .any(|mark| bytes.starts_with(mark)) =>
        {
            Err("this is a spreadsheet, document or archive; save it as CSV or plain text".into())
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Err("the file is in UTF-32; save it as UTF-8".into()),
        [0xfd, b'7', b'z', b'X', b'Z', ..]
        | [0x28, 0xb5, 0x2f, 0xfd, ..]
        | [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => {
            Err("the file is compressed with xz, zstd or bzip2; unpack it first".into())
        }
        _ if is_tar => Err("this is a tar archive; unpack it first".into()),
        _ => encoding.decode(bytes).map_err(|fault| message!(fault, "; ", advice)),
    }
}

fn check_size(bytes: usize) -> Result<(), String> {
    if bytes > MAX_FILE_BYTES {
        return Err(format!("the file is larger than {} MiB, which is the limit", MAX_FILE_BYTES >> 20));
    }
    Ok(())
}

/// The text with `\n` for every line end, and without what a typesetter adds and a reader does not see.
pub(super) fn tidy(text: Cow<'_, str>) -> Result<Cow<'_, str>, String> {
    // A sign takes up to three times as many bytes in UTF-8 as it did in the file.
    check_size(text.len().div_ceil(3))?;
    if text.is_ascii() && !text.contains(['\r', '\x1a']) {
        return Ok(text);
    }
    // Files that were joined end to end have marks in the middle too. DOS ended a file with Ctrl-Z.
    let text = text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n");
    let mut plain = String::with_capacity(text.len());
    for sign in text.chars() {
        match sign {
            // Soft hyphens, spaces of no width, and the marks of direction around Hebrew and Arabic.
            '\u{feff}' | '\u{ad}' | '\u{200b}' | '\u{2060}' => {}
            '\u{200e}' | '\u{200f}' | '\u{61c}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {}
            'ﬀ'..='ﬆ' => decompose_compatible(sign, |letter| plain.push(letter)),
            _ => plain.push(sign),
        }
    }
    Ok(plain.into())
}
