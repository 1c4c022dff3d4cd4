//! Words with line ends, commas, semicolons or spaces between them, perhaps under a title.

use super::spelling::{self, shown};
use super::text::Line;
use super::{Entry, Found, MAX_WORDS, commonest};

/// A title or a header is looked for in this many lines.
pub(super) const TOP: usize = 20;

/// Whether this is what people write above a column of words.
pub(super) fn names_words(heading: &str) -> bool {
    const NAMES: [&str; 10] =
        ["word", "answer", "secret", "guess", "guesses", "solution", "wordlist", "password", "code", "equation"];
    let heading = heading.to_lowercase();
    NAMES.contains(&&*heading) || heading.strip_suffix('s').is_some_and(|singular| NAMES.contains(&singular))
}

/// The words of a line, without quotes or a bullet.
pub(super) fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|'))
        .map(|token| token.trim_matches(['"', '\'', '“', '”', '‘', '’']))
        .filter(|token| !matches!(*token, "" | "-" | "*" | "•"))
}

/// Reads every word. In a `dictionary`, lengths may differ.
pub(super) fn read<'a>(lines: &[Line<'a>], dictionary: bool) -> Found<'a> {
    let mut found = Found::default();
    let mut body = lines;
    while let [first, rest @ ..] = body
        && lines.len() - body.len() < TOP
        && !rest.is_empty()
    {
        match role(*first, rest, dictionary) {
            Role::Title => {
                found.notices.push(format!("line {}: skipped the heading {}", first.number, shown(first.text)))
            }
            Role::Doubtful => {
                let (number, text) = (first.number, shown(first.text));
                found
                    .notices
                    .push(format!("line {number}: took {text} as a word; if it is a heading, put # before it"));
                break;
            }
            Role::Words => break,
        }
        body = rest;
    }
    found.entries.reserve(body.len());
    let entries = body.iter().flat_map(|line| tokens(line.text).map(|word| Entry::new(word, line.number)));
    found.entries.extend(entries.take(MAX_WORDS + 1));
    found
}

enum Role {
    Title,
    /// A word such as `words`, which fits the list and could as well be its heading.
    Doubtful,
    Words,
}

/// What the first line is, judged by how it differs from the lines below.
fn role(first: Line, below: &[Line], dictionary: bool) -> Role {
    const SAMPLE: usize = 200;
    let sampled = &below[..below.len().min(SAMPLE)];
    let sample: Vec<_> = sampled.iter().flat_map(|line| tokens(line.text).take(SAMPLE)).collect();
    let words: Vec<_> = tokens(first.text).take(SAMPLE).collect();
    let length = commonest(sample.iter().map(|word| spelling::count(word)));
    let fits = |word: &&&str| spelling::is_word(word) && (dictionary || Some(spelling::count(word)) == length);
    let misfits = words.len() - words.iter().filter(fits).count();

    // 0 for `word`, 1 for `Word`, 2 for `WORD`.
    let case = |word: &&str| word.chars().filter(|c| c.is_uppercase()).count().min(2);
    let other_case = words.first().map(case) != commonest(sample.iter().map(case));
    let named = words.iter().any(|word| names_words(word));
    let set_apart = below[0].number > first.number + 1 || first.text.trim_end().ends_with(':');
    let in_a_column = commonest(sampled.iter().map(|line| tokens(line.text).count())) == Some(1);

    let is_title = match words[..] {
        [word] if misfits == 1 => {
            named
                || word.starts_with('[') && word.ends_with(']') && !word.contains('"')
                || (other_case && !dictionary)
                || first.text.trim_end().ends_with(':')
        }
        [word] if named => {
            let out_of_order = sample.len() >= 5 && sample.is_sorted() && word > sample[0];
            let repeated = below.iter().any(|line| tokens(line.text).any(|other| other.eq_ignore_ascii_case(word)));
            if !(other_case || out_of_order || repeated) {
                return Role::Doubtful;
            }
            true
        }
        [] | [_] => false,
        _ if misfits > 0 => {
            named || other_case || (set_apart && in_a_column) || (misfits > 1 && 2 * misfits > words.len())
        }
        _ => in_a_column && (named || (dictionary && (other_case || set_apart))),
    };
    if is_title { Role::Title } else { Role::Words }
}
