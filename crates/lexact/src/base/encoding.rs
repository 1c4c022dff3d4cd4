//! From bytes to text, in the encoding that the user names.

use std::borrow::Cow;
use std::str::FromStr;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::Error;

/// The encoding of a file. The default reads UTF-8 and UTF-16, and a byte-order mark overrides any other.
///
/// Names are those of the WHATWG Encoding Standard, in which `latin1` means Windows-1252.
///
/// ```
/// use lexact::words::ListReader;
///
/// let list = ListReader::new().encoding("latin1".parse()?).read("list", b"se\xf1al")?;
/// assert_eq!(list.words().next(), Some("señal"));
/// # Ok::<(), lexact::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

/// Python's names for some encodings, without their dashes, and the standard's.
const ALIASES: [(&str, &str); 8] = [
    ("utf8sig", "utf-8"),
    ("utf16", "utf-16le"),
    ("utf16le", "utf-16le"),
    ("utf16be", "utf-16be"),
    ("macroman", "macintosh"),
    ("cp932", "shift_jis"),
    ("cp936", "gbk"),
    ("cp949", "euc-kr"),
];

impl Encoding {
    /// Its name in the standard.
    pub fn name(self) -> &'static str {
        self.0.unwrap_or(UTF_8).name()
    }

    /// The text without its byte-order mark, or which line is not in this encoding.
    pub(crate) fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>, String> {
        // UTF-16 with no mark needs no name either.
        let unnamed = match bytes {
            [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
            [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
            _ => UTF_8,
        };
        let (text, used, is_malformed) = self.0.unwrap_or(unnamed).decode(bytes);
        if is_malformed {
            let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            return Err(format!("line {} is not {}", 1 + before.matches('\n').count(), used.name()));
        }
        Ok(text)
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let bare = name.trim().to_lowercase().replace(['-', '_', ' '], "");
        let alias = ALIASES.iter().find(|(alias, _)| *alias == bare).map_or(&*bare, |(_, label)| label);
        let named = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        match named(&name.replace('_', "-")).or_else(|| named(alias)) {
            Some(encoding) => Ok(Self(Some(encoding))),
            None => Err(Error::input(format!(
                "there is no encoding called {name:?}; try latin1, latin2, cp1251, koi8-r, shift_jis, gbk or euc-kr"
            ))),
        }
    }
}
