//! The data in a text: JSON, JSON5, or the literals of a program in any of the usual languages.

use std::collections::HashMap;

use super::headings::names_words;
use super::lines::{self, uncommented};
use super::tokens::{Group, Token, tokens};
use super::value::{MAX_DEPTH, Value};
use crate::words::{MAX_WORDS, spelling, too_many_words};

/// A literal, with the name of the variable that it is assigned to, if any.
pub(crate) struct Binding {
    pub name: String,
    pub value: Value,
}

/// The literals of a text, in order. A text that is no data and no program has none.
pub(crate) fn bindings(text: &str) -> Result<Vec<Binding>, String> {
    if !text.contains(['[', '{', '=', '<']) {
        return Ok(Vec::new());
    }
    let first = text.lines().map(|line| uncommented(line).trim()).find(|line| !line.is_empty()).unwrap_or_default();
    let is_json = first.starts_with(['[', '{']) && !is_title(first, text);
    // Parsing a text this large could exhaust the memory before the word limit is checked.
    if text.bytes().filter(|&byte| byte == b',').count() > 2 * MAX_WORDS {
        return if is_json || first.contains('[') { Err(too_many_words()) } else { Ok(Vec::new()) };
    }
    let unnamed = |values: Vec<Value>| values.into_iter().map(|value| Binding { name: String::new(), value }).collect();
    let broken = match serde_json::Deserializer::from_str(text).into_iter().collect() {
        Ok(values) => return Ok(unnamed(values)),
        Err(fault) if fault.to_string().starts_with("recursion limit") => {
            return Err(format!(
                "line {}: the JSON is nested more than {MAX_DEPTH} deep, which is the limit",
                fault.line()
            ));
        }
        Err(fault) => format!("the JSON is broken: {fault}"),
    };
    if let Ok(value) = json5::from_str(text) {
        return Ok(unnamed(vec![value]));
    }

    let tokens = match tokens(text) {
        Ok(tokens) => tokens,
        Err(fault) => return if is_json { Err(fault) } else { Ok(Vec::new()) },
    };
    let mut program = Program::default();
    program.statements(&tokens);
    match program.unclosed {
        _ if program.copied > MAX_COPIED => Err(too_many_words()),
        _ if is_json && (program.unclosed.is_some() || program.bindings.is_empty()) => Err(broken),
        Some(line) => Err(format!("line {line}: the array is not closed")),
        // A file with one word a line is a plain list, even if a few lines look like code.
        None if bare_lines(&tokens) > program.texts.max(2) => Ok(Vec::new()),
        None => Ok(program.bindings),
    }
}

/// Whether a first line such as `[Wordle]` only looks like an array.
fn is_title(first: &str, text: &str) -> bool {
    let is_label = first.starts_with('[') && first.contains(']') && !first.contains(['"', '\'', ',', '{']);
    is_label && text.lines().map(uncommented).filter(|line| line.contains(char::is_alphanumeric)).nth(1).is_some()
}

fn bare_lines(tokens: &[Token]) -> usize {
    tokens.split(|token| matches!(token, Token::LineEnd)).filter(|line| matches!(line, [Token::Name(_)])).count()
}

fn is_sign(token: &Token, signs: &str) -> bool {
    matches!(token, Token::Sign(sign) if signs.contains(*sign))
}

/// The methods by which the usual languages add to a list.
const ADDERS: [&str; 10] =
    ["push", "push_back", "emplace_back", "unshift", "append", "add", "addall", "addrange", "extend", "update"];
/// A program that doubles its list line by line would soon fill the memory.
const MAX_COPIED: usize = 8 * MAX_WORDS;

/// Gathers the literals of a program.
#[derive(Default)]
struct Program {
    bindings: Vec<Binding>,
    /// The strings and keys in them.
    texts: usize,
    /// The line of an array that has no end.
    unclosed: Option<u32>,
    /// The place in `bindings` of each variable's latest list.
    lists: HashMap<String, usize>,
    /// The bytes that were copied from one list to another.
    copied: usize,
}

impl Program {
    /// Gives a variable a value, or with `adds` puts a list at the end of its own.
    fn bind(&mut self, name: &str, value: Value, adds: bool) {
        self.texts += texts(&value);
        let own = self.lists.get(name).filter(|_| adds).map(|&at| &mut self.bindings[at].value);
        match (own, value) {
            (Some(Value::List(items)), Value::List(more)) => items.extend(more),
            (_, value) => {
                if matches!(value, Value::List(_)) && !name.is_empty() {
                    self.lists.insert(name.into(), self.bindings.len());
                }
                self.bindings.push(Binding { name: name.into(), value });
            }
        }
    }

    /// The words in a variable, if it holds a list.
    fn copy(&mut self, name: &str) -> Option<Vec<Value>> {
        let Value::List(items) = &self.bindings[*self.lists.get(name)?].value else { return None };
        if self.copied > MAX_COPIED {
            return None;
        }
        self.copied += items.iter().map(|item| 1 + item.text().map_or(0, str::len)).sum::<usize>();
        Some(items.iter().map(|item| item.text().map_or(Value::Other, |text| Value::Text(text.into()))).collect())
    }

    /// The words that a call such as `push("crane")` or `concat(others)` is given.
    fn arguments(&mut self, call: &Group) -> Option<Value> {
        let words = match (&call.tokens[..], self.value(call, false)) {
            ([Token::Name(name)], _) => self.copy(name)?,
            (_, Value::List(items)) => items,
            (_, word) => vec![word],
        };
        words.iter().any(|word| word.text().is_some()).then_some(Value::List(words))
    }

    fn statements(&mut self, tokens: &[Token]) {
        // The variable that is being assigned, the one that the next `=` would assign, and whether a type follows it.
        let (mut target, mut declared, mut is_typed) = (None::<&str>, "", false);
        // The last token that is no line end.
        let (mut at, mut last) = (0, None::<&Token>);
        // Whether the statement has given its variable a list, or adds to it with `+=`.
        let mut has_list = false;
        while let Some(token) = tokens.get(at) {
            let (previous, rest) = (at.checked_sub(1).map(|before| &tokens[before]), &tokens[at + 1..]);
            at += 1;
            last = previous.filter(|token| !matches!(token, Token::LineEnd)).or(last);
            if let (Token::Name(list), [Token::Sign('.'), Token::Name(method), Token::Group(call), ..]) = (token, rest)
                && ADDERS.contains(&&*method.to_lowercase())
                && (self.lists.contains_key(*list) || names_words(list))
            {
                at += 3;
                if let Some(words) = self.arguments(call) {
                    self.bind(list, words, true);
                }
                continue;
            }
            let follows_plus = last.is_some_and(|sign| is_sign(sign, "+|"));
            let is_joined = follows_plus || matches!(previous, Some(Token::Name("concat")));
            let is_added = has_list && last.is_some_and(|sign| is_sign(sign, "="));
            let value = match token {
                // `words = answers + [...]`, but not `answers.length + 1`.
                Token::Name(name)
                    if target.is_some()
                        && self.lists.contains_key(*name)
                        && is_operand(follows_plus || is_added, rest) =>
                {
                    self.copy(name).map(Value::List)
                }
                Token::Group(call) if is_joined && !follows_plus => self.arguments(call),
                Token::Name(name) if target.is_some() && last.is_some_and(|sign| is_sign(sign, "=:")) => {
                    name.parse().ok().filter(|_| name.starts_with(char::is_numeric)).map(Value::Number)
                }
                Token::Name(name) => {
                    declared = if is_typed { declared } else { name };
                    None
                }
                Token::Sign('=') => {
                    (target, is_typed, has_list) = (Some(declared), false, follows_plus);
                    None
                }
                // `words: string[] =` in TypeScript or Rust, and `words: [` in YAML; but not `Input: words =`.
                Token::Sign(':')
                    if !previous.is_some_and(|sign| is_sign(sign, ":"))
                        && !rest.first().is_some_and(|sign| is_sign(sign, ":")) =>
                {
                    is_typed = !declared.eq_ignore_ascii_case("input");
                    target = matches!(rest.first(), Some(Token::Group(_) | Token::Quoted(_))).then_some(declared);
                    None
                }
                Token::LineEnd if last.is_some_and(|sign| is_sign(sign, "=+\\")) => None,
                Token::LineEnd if matches!(rest.first(), Some(Token::Group(_))) => None,
                Token::Sign(';' | ',') | Token::LineEnd => {
                    (target, is_typed) = (None, is_typed && is_sign(token, ","));
                    None
                }
                Token::Sign(_) => None,
                Token::Quoted(_) => {
                    let (text, length) = joined(&tokens[at - 1..], target.is_some());
                    at += length - 1;
                    target.map(|_| words_of(text, is_split(&tokens[at..])))
                }
                Token::Group(group) => self.literal(group, previous, rest, target.is_some()),
            };
            if let Some(value) = value {
                let is_list = matches!(value, Value::List(_));
                let adds = is_added || (has_list && is_joined);
                self.bind(target.unwrap_or_default(), value, adds);
                has_list |= is_list;
            }
        }
    }

    /// The value of a group that stands in a statement, unless it is code, a subscript or the arguments of a call.
    fn literal(&mut self, group: &Group, previous: Option<&Token>, rest: &[Token], is_assigned: bool) -> Option<Value> {
        let is_attached = matches!(previous, Some(Token::Name(_) | Token::Group(_)));
        let is_word_array = matches!(previous, Some(Token::Name("w" | "W" | "qw")));
        let stands_alone = previous.is_none_or(|sign| is_sign(sign, "=:")) || matches!(previous, Some(Token::LineEnd));
        if let Some(words) = bare_words(group)
            .filter(|words| is_word_array || (stands_alone && words.len() > 1 && (is_assigned || group.open == '[')))
        {
            // Among other statements, these are variables.
            let is_last = rest.iter().all(|token| matches!(token, Token::Sign(_) | Token::LineEnd));
            let is_case = matches!(rest, [Token::Sign(','), Token::Name(_), Token::Sign('='), ..]);
            return (is_word_array || is_last || is_case).then_some(Value::List(words));
        }
        let value = self.value(group, is_split(rest));
        let is_data = match &value {
            Value::List(_) | Value::Map(_) if group.inside.is_none() => {
                self.unclosed = self.unclosed.or((texts(&value) > 0 && group.open != '(').then_some(group.line));
                false
            }
            Value::List(items)
                if group.open == '('
                    && matches!(
                        group.tokens.iter().find(|token| matches!(token, Token::Quoted(_) | Token::Group(_))),
                        Some(Token::Quoted(_))
                    ) =>
            {
                is_assigned && items.len() > 1 && items.iter().all(|item| item.text().is_some())
            }
            Value::List(items) if group.open == '[' && is_attached => items.len() > 1,
            Value::List(_) | Value::Map(_) => true,
            _ => false,
        };
        (is_data && texts(&value) > 0).then_some(value)
    }

    /// The value of a group. If it is code, the literals in it are gathered instead.
    fn value(&mut self, group: &Group, is_split: bool) -> Value {
        let items: Vec<_> = group.tokens.split(|token| is_sign(token, ",")).map(trimmed).collect();
        let items: Vec<_> = items.into_iter().filter(|item| !item.is_empty()).map(keyed).collect();
        let is_code = |(_, item): &(Option<String>, &[Token])| {
            let is_keyword = |token: &Token| matches!(token, Token::Name("return" | "if" | "for" | "function"));
            item.iter().any(|token| is_sign(token, "=") || is_keyword(token))
        };
        let has_semicolons = group.open == '{' && group.tokens.iter().any(|token| is_sign(token, ";"));
        if has_semicolons || (items.iter().any(is_code) && items.iter().all(|(key, _)| key.is_none())) {
            self.statements(&group.tokens);
            return Value::Other;
        }
        if !items.is_empty() && items.iter().all(|(key, _)| key.is_some()) {
            return Value::Map(
                items.into_iter().map(|(key, item)| (key.unwrap_or_default(), self.item(item))).collect(),
            );
        }
        if let ([(_, item)], '(') = (&items[..], group.open) {
            // Parentheses around one thing, as in `new Set([...])`, add nothing to it.
            return match self.item(item) {
                Value::Text(text) => words_of(text, is_split),
                value => value,
            };
        }
        let mut values = Vec::with_capacity(items.len());
        for (_, item) in items {
            // Some languages need no commas between strings, and some people forget them.
            if item.iter().all(|token| matches!(token, Token::Quoted(_) | Token::LineEnd | Token::Sign(';'))) {
                let quoted = |token: &Token| {
                    if let Token::Quoted(text) = token { Some(Value::Text(unescaped(text))) } else { None }
                };
                values.extend(item.iter().filter_map(quoted));
            } else if let [Token::Sign('*'), Token::Name(list)]
            | [Token::Sign('.'), Token::Sign('.'), Token::Sign('.'), Token::Name(list)] = item
            {
                values.extend(self.copy(list).unwrap_or(vec![Value::Other]));
            } else if !matches!(item, [Token::Name("NULL" | "nullptr" | "nil")]) {
                values.push(self.item(item));
            }
        }
        Value::List(values)
    }

    /// The value of one item: a string or a group, with whatever a language wraps it in, as in `L"crane"`.
    fn item(&mut self, tokens: &[Token]) -> Value {
        let is_data = |token: &Token| match token {
            Token::Group(group) => group.tokens.iter().any(|token| !matches!(token, Token::LineEnd)),
            token => matches!(token, Token::Quoted(_)),
        };
        let Some(at) = tokens.iter().position(is_data) else {
            let piece = |token: &Token| match token {
                Token::Name(name) => name.replace('_', ""),
                Token::Sign(sign) => sign.to_string(),
                _ => "?".into(),
            };
            let text: String = tokens.iter().take(8).map(piece).collect();
            return text.parse().ok().filter(|_| text.contains(char::is_numeric)).map_or(Value::Other, Value::Number);
        };
        let (value, length) = match &tokens[at] {
            Token::Group(group) => (self.value(group, is_split(&tokens[at + 1..])), 1),
            _ => {
                let (text, length) = joined(&tokens[at..], true);
                let is_split = is_split(&tokens[at + length..]);
                (if is_split { words_of(text, true) } else { Value::Text(text) }, length)
            }
        };
        // The body of a method follows its arguments.
        for token in &tokens[at + length..] {
            if let Token::Group(group) = token {
                self.statements(&group.tokens);
            }
        }
        value
    }
}

/// Whether a variable with these tokens after it is joined, whole, to another list.
fn is_operand(follows_plus: bool, rest: &[Token]) -> bool {
    match rest {
        [Token::Sign('+' | '|'), Token::Sign('|'), ..] => false,
        [Token::Sign('+' | '|'), ..] | [Token::Sign('.'), Token::Name("concat"), ..] => true,
        [] | [Token::LineEnd | Token::Sign(';' | ','), ..] => follows_plus,
        _ => false,
    }
}

fn trimmed<'t, 'a>(mut tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    while let [Token::LineEnd, rest @ ..] | [rest @ .., Token::LineEnd] = tokens {
        tokens = rest;
    }
    tokens
}

/// The key of an item such as `crane: 1`, `"crane" => 1` or `["crane"] = 1`, and the rest of it.
fn keyed<'t, 'a>(item: &'t [Token<'a>]) -> (Option<String>, &'t [Token<'a>]) {
    let key = |token: &Token| match token {
        Token::Name(name) => Some(name.to_string()),
        Token::Quoted(text) => Some(unescaped(text)),
        Token::Group(group) => match group.tokens[..] {
            [Token::Quoted(text)] => Some(unescaped(text)),
            _ => None,
        },
        _ => None,
    };
    match item {
        [_, Token::Sign(':'), Token::Sign(':' | '='), ..] => (None, item),
        [name, Token::Sign('='), Token::Sign('>'), rest @ ..] | [name, Token::Sign(':' | '='), rest @ ..] => {
            key(name).map_or((None, item), |key| (Some(key), trimmed(rest)))
        }
        _ => (None, item),
    }
}

/// The string that starts these tokens, with those that `+` or a line end joins to it, and the tokens they take.
fn joined(tokens: &[Token], may_join: bool) -> (String, usize) {
    let (mut text, mut length) = (String::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        match token {
            Token::Quoted(part) if at == 0 || may_join => {
                text += &unescaped(part);
                length = at + 1;
            }
            Token::LineEnd | Token::Sign('+' | '\\') if may_join => {}
            _ => break,
        }
    }
    (text, length)
}

/// The escapes of most languages are those of JSON5. A string with others stays as it is, and so is no word.
fn unescaped(text: &str) -> String {
    if !text.contains('\\') {
        return text.into();
    }
    let escaped = text.replace("\\\n", "").replace('\n', "\\n");
    ['"', '\'']
        .iter()
        .find_map(|quote| json5::from_str(&format!("{quote}{escaped}{quote}")).ok())
        .unwrap_or_else(|| text.into())
}

/// Whether these tokens start with a call such as `.trim().split("\n")`.
fn is_split(tokens: &[Token]) -> bool {
    let calls = tokens
        .iter()
        .take(12)
        .filter(|token| !matches!(token, Token::LineEnd))
        .take_while(|token| !is_sign(token, ";,="));
    let splits = |token: &Token| matches!(token, Token::Name(name) if name.to_lowercase().starts_with("split") || *name == "lines");
    calls.clone().next().is_some_and(|token| is_sign(token, ".")) && calls.clone().any(splits)
}

/// A string as the list of its words, if the program splits it or it can be little else.
fn words_of(text: String, is_split: bool) -> Value {
    let cells: Vec<_> = text.lines().flat_map(lines::cells).take(MAX_WORDS + 1).collect();
    let is_column = 2 * cells.iter().filter(|cell| cell.contains(' ')).count() < cells.len();
    let words = if is_column { cells } else { text.lines().flat_map(lines::words).take(MAX_WORDS + 1).collect() };
    let is_even = words.iter().all(|word| spelling::count(word) == spelling::count(words[0]));
    if (is_split && words.len() > 1) || (words.len() > 3 && (is_even || (is_column && text.contains('\n')))) {
        Value::List(words.into_iter().map(|word| Value::Text(word.into())).collect())
    } else {
        Value::Text(text)
    }
}

/// The items of an array with no quotes, such as `[crane, slate]`.
fn bare_words(group: &Group) -> Option<Vec<Value>> {
    let is_bare = |token: &Token| !matches!(token, Token::Group(_) | Token::Quoted(_)) && !is_sign(token, ":.");
    let inside = group.inside.filter(|_| group.tokens.iter().all(is_bare))?;
    let words = inside.lines().map(uncommented).flat_map(lines::words).take(MAX_WORDS + 1);
    Some(words.map(|word| Value::Text(word.into())).collect())
}

/// The strings and keys in a value.
fn texts(value: &Value) -> usize {
    match value {
        Value::Text(_) => 1,
        Value::List(items) => items.iter().map(texts).sum(),
        Value::Map(fields) => fields.iter().map(|(_, field)| 1 + texts(field)).sum(),
        Value::Number(_) | Value::Other => 0,
    }
}
