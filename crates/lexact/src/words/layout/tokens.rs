//! A program's source as names, strings and bracketed groups, with its comments left out.
//!
//! It knows only what the usual languages have in common, and takes any text: what it cannot place is a sign.

use super::value::MAX_DEPTH;
use crate::words::{MAX_WORDS, too_many_words};

const MAX_TOKENS: usize = 8 * MAX_WORDS;

#[derive(Debug)]
pub(super) enum Token<'a> {
    /// A keyword, a variable or a number.
    Name(&'a str),
    /// What stands between quotes, with its escapes.
    Quoted(&'a str),
    Sign(char),
    LineEnd,
    Group(Box<Group<'a>>),
}

/// What stands between brackets.
#[derive(Debug)]
pub(super) struct Group<'a> {
    /// `[`, `{` or `(`.
    pub open: char,
    pub line: u32,
    pub tokens: Vec<Token<'a>>,
    /// The text between the brackets; nothing if they were never closed.
    pub inside: Option<&'a str>,
}

pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>, String> {
    // The groups that are still open, each with the tokens before it and where its inside starts.
    let mut open: Vec<(char, u32, Vec<Token>, usize)> = Vec::new();
    let (mut tokens, mut at, mut line, mut count) = (Vec::new(), 0, 1, 0);
    let mut unclosed = Vec::new();
    while let Some(sign) = text[at..].chars().next() {
        let (token, length) = match sign {
            '[' | '{' | '(' if open.len() == MAX_DEPTH => {
                return Err(format!(
                    "line {line}: the brackets are nested more than {MAX_DEPTH} deep, which is the limit"
                ));
            }
            '[' | '{' | '(' => {
                open.push((sign, line, std::mem::take(&mut tokens), at + 1));
                (None, 1)
            }
            ']' | '}' | ')' => {
                match open.pop_if(|(open, ..)| matches!((*open, sign), ('[', ']') | ('{', '}') | ('(', ')'))) {
                    Some((open, line, before, start)) => {
                        let group = Group {
                            open,
                            line,
                            tokens: std::mem::replace(&mut tokens, before),
                            inside: Some(&text[start..at]),
                        };
                        (Some(Token::Group(Box::new(group))), 1)
                    }
                    None => (Some(Token::Sign(sign)), 1),
                }
            }
            _ => next(&text[..at], &text[at..], sign, &mut unclosed),
        };
        let ends = text[at..at + length].matches('\n').count() as u32;
        if ends > 0 {
            unclosed.retain(|opener| spans_lines(opener));
        }
        (at, line, count) = (at + length, line + ends, count + usize::from(token.is_some()));
        tokens.extend(token);
        if count > MAX_TOKENS {
            return Err(too_many_words());
        }
    }
    while let Some((open, line, before, _)) = open.pop() {
        let group = Group { open, line, tokens: std::mem::replace(&mut tokens, before), inside: None };
        tokens.push(Token::Group(Box::new(group)));
    }
    Ok(tokens)
}

/// What opens a string or a comment, and what closes it. Longer ones come first.
const DELIMITERS: [(&str, &str); 9] = [
    ("/*", "*/"),
    ("\"\"\"", "\"\"\""),
    ("'''", "'''"),
    ("`", "`"),
    ("\"", "\""),
    ("'", "'"),
    ("“", "”"),
    ("‘", "’"),
    ("/", "/"),
];

fn spans_lines(opener: &str) -> bool {
    matches!(opener, "/*" | "\"\"\"" | "'''" | "`")
}

/// The token that starts `rest` with `sign`, if any does, and its length. `unclosed` has the openers that were
/// found to have no end, so that none is searched for twice.
fn next<'a>(before: &str, rest: &'a str, sign: char, unclosed: &mut Vec<&'static str>) -> (Option<Token<'a>>, usize) {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    if sign.is_whitespace() {
        return ((sign == '\n').then_some(Token::LineEnd), sign.len_utf8());
    }
    if is_in_name(sign) {
        let end = rest.find(|c| !(is_in_name(c) || c == '.' && sign.is_ascii_digit())).unwrap_or(rest.len());
        return (Some(Token::Name(&rest[..end])), end);
    }
    // A `#` that touches a name is a mark or a private field. Lua and SQL start a comment with `--`.
    let is_comment = ["//", "```", "-- "].iter().any(|start| rest.starts_with(start))
        || (sign == '#' && !before.ends_with(is_in_name));
    if is_comment {
        return (None, rest.find('\n').unwrap_or(rest.len()));
    }
    // R assigns so.
    if rest.starts_with("<- ") {
        return (Some(Token::Sign('=')), 2);
    }
    let opens = |opener: &str| match opener {
        // A regular expression, which may have a lone quote or bracket in it.
        "/" => before.trim_end_matches(' ').ends_with(['(', ',', '=', ':', '[', '!', '&', '|', '?']),
        // Not a lifetime in Rust.
        "'" => !before.ends_with(['&', '<']),
        _ => true,
    };
    for (opener, closer) in DELIMITERS {
        if rest.starts_with(opener) && opens(opener) && !unclosed.contains(&opener) {
            let inside = &rest[opener.len()..];
            // Many languages let an assigned string go on over line ends, some after `r`, `r#`, `R` or `@`.
            let is_assigned = opener == "\"" && before.trim_end_matches([' ', '@', 'r', 'R', '#']).ends_with('=');
            let Some(end) = end_of(inside, closer, spans_lines(opener) || is_assigned) else {
                unclosed.push(opener);
                continue;
            };
            let text = &inside[..end];
            // C++ writes `R"(text)"`.
            let raw = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')).filter(|_| before.ends_with('R'));
            let token = (!opener.starts_with('/')).then_some(Token::Quoted(raw.unwrap_or(text)));
            return (token, opener.len() + end + closer.len());
        }
    }
    (Some(Token::Sign(sign)), sign.len_utf8())
}

/// Where the first `closer` is that no backslash escapes.
fn end_of(inside: &str, closer: &str, spans_lines: bool) -> Option<usize> {
    let mut signs = inside.char_indices();
    while let Some((at, sign)) = signs.next() {
        match sign {
            _ if inside[at..].starts_with(closer) => return Some(at),
            '\\' => drop(signs.next()),
            '\n' if !spans_lines => return None,
            _ => {}
        }
    }
    None
}
