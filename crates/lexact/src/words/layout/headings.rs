//! Titles and headings above a list, which may look just like its words.

use super::lines::{Line, SAMPLE, cells, words};
use super::{Found, Request};
use crate::words::spelling::shown;
use crate::words::{Letters, commonest};

/// A title or a header is looked for in this many lines.
pub(super) const TOP: usize = 20;

/// Whether this is what people write above a column of words.
pub(super) fn names_words(heading: &str) -> bool {
    const NAMES: [&str; 10] =
        ["word", "answer", "secret", "guess", "guesses", "solution", "wordlist", "password", "code", "equation"];
    let heading = heading.to_lowercase();
    NAMES.contains(&&*heading) || heading.strip_suffix('s').is_some_and(|singular| NAMES.contains(&singular))
}

pub(super) fn names_weights(heading: &str) -> bool {
    const NAMES: [&str; 8] = ["weight", "freq", "frequency", "count", "probability", "prob", "prior", "likelihood"];
    NAMES.contains(&heading.to_lowercase().trim_end_matches('s'))
}

/// Whether this word often heads a list: a name for its words, in English or not, or their language.
pub(in crate::words) fn may_be_heading(word: &str) -> bool {
    const OTHERS: &str = "list name term text title entry value lemma wordle allowed valid \
        names terms items entries lemmas vocab liste lista lijst \
        mot mots wort wörter woord woorden palabra palabras palavra palavras parola parole ord sana sanat \
        słowo słowa slovo kelime слово слова λέξη λέξεις מילה מילים";
    let lower = word.to_lowercase();
    names_words(word)
        || OTHERS.split(' ').any(|name| name == lower)
        || Letters::languages().any(|(code, language)| code != "none" && language.eq_ignore_ascii_case(word))
}

/// Passes over the headings at the top, each with a notice, and returns the other lines.
pub(super) fn skip<'l, 'a>(lines: &'l [Line<'a>], request: &Request, found: &mut Found) -> &'l [Line<'a>] {
    let (mut body, mut doubt) = (lines, None);
    while let [first, rest @ ..] = body
        && lines.len() - body.len() < TOP
        && !rest.is_empty()
    {
        match role(*first, rest, request) {
            Role::Title => body = rest,
            Role::Doubtful => {
                let (number, text) = (first.number, shown(first.text.trim()));
                doubt = Some(format!("line {number}: took {text} as a word; if it is a heading, put # before it"));
                break;
            }
            Role::Words => break,
        }
    }
    let titles = &lines[..lines.len() - body.len()];
    // Where nearly every line passes for a title, the lines are the list, in a layout that we do not know.
    let below = body.iter().flat_map(|line| cells(line.text)).take(TOP).count();
    if titles.len() > below && below < 3 && !body.iter().all(|line| is_run(line, request)) {
        return lines;
    }
    titles.iter().for_each(|title| found.skip_heading(title.number, title.text));
    found.notices.extend(doubt);
    body
}

/// Whether a line is several words of one length.
fn is_run(line: &Line, request: &Request) -> bool {
    let lengths: Vec<_> = words(line.text).take(SAMPLE).map(|word| request.measure(word)).collect();
    lengths.len() > 1 && lengths.iter().all(|length| length.is_some() && *length == lengths[0])
}

enum Role {
    Title,
    /// A word such as `words`, which fits the list and could as well be its heading.
    Doubtful,
    Words,
}

/// 0 for `word`, 1 for `Word`, 2 for `WORD`.
fn case(word: &&str) -> usize {
    word.chars().filter(|c| c.is_uppercase()).count().min(2)
}

/// What the first line is, judged by how it differs from the lines below.
fn role(first: Line, below: &[Line], request: &Request) -> Role {
    let is_dictionary = request.length.is_some();
    let sampled = &below[..below.len().min(SAMPLE)];
    let sample: Vec<_> = sampled.iter().flat_map(|line| words(line.text).take(SAMPLE)).collect();
    let own: Vec<_> = words(first.text).take(SAMPLE).collect();
    let length = commonest(sample.iter().filter_map(|word| request.measure(word)));
    let fits = |word: &&&str| request.measure(word).is_some_and(|own| is_dictionary || Some(own) == length);
    let misfits = own.len() - own.iter().filter(fits).count();

    let other_case = own.first().map(case) != commonest(sample.iter().map(case));
    let named = own.iter().any(|word| names_words(word));
    let has_colon = first.text.trim_end().ends_with(':');
    let has_gap = below[0].number > first.number + 1;
    let in_a_column = commonest(sampled.iter().map(|line| words(line.text).count())) == Some(1);
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());

    let shape = |line: &Line| words(line.text).take(SAMPLE).map(|word| request.measure(word)).collect::<Vec<_>>();
    let own_shape = shape(&first);
    let is_typical = || 2 * sampled.iter().filter(|line| shape(line) == own_shape).count() > sampled.len();

    let is_title = match own[..] {
        _ if request.names(first.text.trim().trim_matches(['"', ',', ';'])) && !request.wants_all() => true,
        // The number of words, which some programs want first.
        [word] if is_number(word) && sample.iter().all(|word| word.starts_with(char::is_alphabetic)) => {
            misfits == 1
                || word.parse() == Ok(below.len())
                || !sample.iter().any(|word| word.contains(char::is_numeric))
        }
        [word] if misfits == 1 => {
            may_be_heading(word)
                || (word.starts_with('[') && word.ends_with(']') && !word.contains('"'))
                || (other_case && !is_dictionary)
                || has_colon
        }
        // A dictionary's words of other lengths are counted as such, headings or not.
        [word] if !named && request.length.is_some_and(|wanted| request.measure(word) != Some(wanted)) => false,
        [word] => return role_of_word(word, first, below, &sample),
        [] => false,
        _ if misfits > 0 && !in_a_column && is_typical() => false,
        _ if misfits > 0 => {
            named || other_case || ((has_gap || has_colon) && in_a_column) || (misfits > 1 && 2 * misfits > own.len())
        }
        _ => in_a_column && (named || (has_gap && other_case) || (is_dictionary && (other_case || has_gap))),
    };
    if is_title { Role::Title } else { Role::Words }
}

/// The role of a first word that fits the list: doubtful with one sign of a heading, and a heading with two.
fn role_of_word(word: &str, first: Line, below: &[Line], sample: &[&str]) -> Role {
    let is_named = may_be_heading(word);
    // Fewer words than this are in order, or in one case, too often by chance.
    let has_pattern = sample.len() >= 4;
    let has_own_case = match names_words(word) {
        true => Some(case(&word)) != commonest(sample.iter().map(case)),
        false => sample.iter().all(|other| case(other) != case(&word)),
    };
    let lower: Vec<_> = sample.iter().map(|word| word.to_lowercase()).collect();
    let is_out_of_order = has_pattern && lower.is_sorted() && word.to_lowercase() > lower[0];
    let is_set_apart = has_pattern
        && below[0].number > first.number + 1
        && below.windows(2).take(SAMPLE).all(|pair| pair[1].number == pair[0].number + 1);
    let is_repeated = || below.iter().any(|line| words(line.text).any(|other| other.eq_ignore_ascii_case(word)));

    // A word that was added at the top of a list is out of order, and may well be set apart.
    let has_own_place = is_out_of_order || is_set_apart;
    match (is_named, has_own_case, has_own_place) {
        (true, true, _) | (true, _, true) | (_, true, true) => Role::Title,
        (true, ..) if is_repeated() => Role::Title,
        (true, ..) if names_words(word) || !lower.is_sorted() => Role::Doubtful,
        (_, true, _) if has_pattern && !lower.is_sorted() => Role::Doubtful,
        (.., true) if is_set_apart || sample.len() >= 8 => Role::Doubtful,
        _ => Role::Words,
    }
}
