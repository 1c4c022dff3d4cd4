//! The lists in JSON or in a program's literals: arrays, a field of records, or the keys of an object.

use std::mem::discriminant;

use super::choice::{self, Kind, Offer};
use super::headings::{self, names_weights, names_words};
use super::lines::{Line, SAMPLE};
use super::source::{Binding, bindings};
use super::{Entry, Found, Request, Value};
use crate::base::Message;
use crate::words::weights;

/// An object with more fields is a table of records, and is not searched for further lists.
const MOST_FIELDS: usize = 64;

/// A list that the data holds.
struct List<'v> {
    name: String,
    /// Each word with its weight, or nothing for an item that has no word.
    items: Vec<Option<(&'v str, Option<&'v Value>)>>,
    is_weak: bool,
    /// The rows that it is a column of, as in a sheet's export. They may start with a header.
    rows: Vec<&'v [Value]>,
}

impl<'v> List<'v> {
    fn new(name: String, items: Vec<Option<(&'v str, Option<&'v Value>)>>, is_weak: bool) -> Self {
        Self { name, items, is_weak, rows: Vec::new() }
    }

    fn among(self, items: &[&'v Value]) -> Self {
        let row = |item: &&'v Value| if let Value::List(cells) = item { Some(&cells[..]) } else { None };
        Self { rows: items.iter().take(SAMPLE).map_while(row).collect(), ..self }
    }

    /// The number of items at the top that are headings.
    fn skip_headings(&self, request: &Request, found: &mut Found) -> usize {
        let has_number = |row: &[Value]| row.iter().any(|cell| matches!(cell, Value::Number(_)));
        match (&self.rows[..], self.items.first()) {
            ([first, rest @ ..], Some(Some((heading, _))))
                if !has_number(first) && !rest.is_empty() && rest.iter().all(|row| has_number(row)) =>
            {
                found.skip_heading(1, heading);
                1
            }
            // A word with a weight beside it is no heading.
            ([[Value::Text(_), Value::Number(_)], ..], _) => 0,
            _ => {
                let line = |(item, number): (&Option<(&'v str, _)>, u32)| Some(Line { number, text: (*item)?.0 });
                let top: Vec<_> = self.items.iter().take(self.rows.len()).zip(1..).map_while(line).collect();
                top.len() - headings::skip(&top, request, found).len()
            }
        }
    }
}

/// Reads the text as data, if it has a list in it.
pub(super) fn read<'a>(text: &str, request: &Request) -> Result<Option<Found<'a>>, Message> {
    let mut bindings = bindings(text)?;
    let is_json = !bindings.is_empty() && bindings.iter().all(|binding| binding.name.is_empty());
    // JSON Lines are the records of one array.
    if is_json && bindings.len() > 1 && bindings.iter().all(|binding| is_record(&binding.value)) {
        let records = bindings.drain(..).map(|binding| binding.value).collect();
        bindings.push(Binding { name: String::new(), value: Value::List(records) });
    }
    let mut lists = Vec::new();
    for Binding { name, value } in &bindings {
        gather(name, value, &mut lists);
    }
    if lists.is_empty() {
        let is_data = bindings.iter().any(|binding| matches!(binding.value, Value::List(_) | Value::Map(_)));
        return if is_json && is_data { Err("the JSON holds no array of words".into()) } else { Ok(None) };
    }
    lists.retain(|list| list.items.iter().any(Option::is_some) || bindings.len() == 1);
    if lists.is_empty() {
        return Ok(None);
    }

    let offers = lists.iter().zip(1..).map(|(list, number): (_, usize)| Offer {
        name: if list.name.is_empty() && lists.len() > 1 { number.to_string() } else { list.name.clone() },
        alias: Some(number.to_string()),
        cells: list.items.iter().flatten().map(|&(word, _)| word).collect(),
        is_weak: list.is_weak,
    });
    let mut found = Found { itemised: true, ..Found::default() };
    let list = &lists[choice::choose(&offers.collect::<Vec<_>>(), Kind::Arrays, request, &mut found.notices)?];

    let item = |(item, place): (&Option<_>, u32)| item.ok_or_else(|| format!("item {place} is not a word in quotes"));
    let headings = list.skip_headings(request, &mut found);
    let (items, places) = (&list.items[headings..], headings as u32 + 1..);
    let items: Vec<(&str, Option<&Value>)> = items.iter().zip(places.clone()).map(item).collect::<Result<_, _>>()?;
    found.entries = items.iter().zip(places).map(|((word, _), place)| Entry::new(word.to_string(), place)).collect();
    if request.weighted && items.iter().any(|(_, weight)| weight.is_some()) {
        let cell = |(_, weight): &(&str, Option<&Value>)| match weight {
            Some(Value::Number(number)) => format!("{number:?}"),
            weight => weight.and_then(Value::text).unwrap_or_default().into(),
        };
        let cells: Vec<_> = items.iter().map(cell).collect();
        weights::attach(&mut found, &cells.iter().map(String::as_str).collect::<Vec<_>>(), false)?;
    }
    Ok(Some(found))
}

/// Whether this is one word's record, such as `{"word": "crane"}` or `["crane", 12]`.
fn is_record(value: &Value) -> bool {
    let holds_words =
        |field: &Value| matches!(field, Value::List(items) if items.iter().any(|item| item.text().is_some()));
    match value {
        Value::Map(fields) => {
            !fields.iter().any(|(name, field)| holds_words(field) && names_words(name))
                && fields.iter().any(|(_, field)| field.text().is_some())
        }
        Value::List(items) => items.iter().any(|item| matches!(item, Value::Number(_))),
        _ => false,
    }
}

fn joined(path: &str, name: &str) -> String {
    // A path is for the user to type, and long keys would only fill the memory.
    let name: String = name.chars().take(100).collect();
    if path.is_empty() { name } else { format!("{path}.{name}") }
}

/// Adds the lists that a value holds, at any depth.
fn gather<'v>(path: &str, value: &'v Value, lists: &mut Vec<List<'v>>) {
    match value {
        Value::List(items) => gather_array(path, &items.iter().collect::<Vec<_>>(), lists),
        Value::Map(fields) => gather_object(path, fields, lists),
        _ => {}
    }
}

fn gather_array<'v>(path: &str, items: &[&'v Value], lists: &mut Vec<List<'v>>) {
    let texts = items.iter().filter(|item| item.text().is_some()).count();
    let is_pair =
        |item: &&Value| matches!(item, Value::List(pair) if matches!(pair[..], [Value::Text(_), Value::Number(_)]));
    let is_single = |item: &&Value| matches!(item, Value::List(row) if matches!(row[..], [Value::Text(_)]));
    if 2 * texts >= items.len() || items.iter().any(is_pair) || items.iter().all(is_single) {
        let words = items.iter().map(|item| word_and_weight(item)).collect();
        lists.push(List::new(path.into(), words, false).among(items));
    } else if items.iter().any(|item| is_record(item)) || items.len() > MOST_FIELDS {
        gather_records(path, items, lists);
    } else {
        items.iter().zip(1..).for_each(|(item, number)| gather(&joined(path, &number.to_string()), item, lists));
    }
}

/// `"crane"`, `["crane", 3]` or `{"word": "crane", "weight": 3}`.
fn word_and_weight(item: &Value) -> Option<(&str, Option<&Value>)> {
    match item {
        Value::List(pair) if pair.len() <= 2 => Some((pair.first()?.text()?, pair.get(1))),
        Value::Map(_) => Some((item.field(names_words)?.text()?, weight_of(item))),
        word => Some((word.text()?, None)),
    }
}

/// A number itself, or in a record the field that is named for weights, or else its only number but for an index.
fn weight_of(value: &Value) -> Option<&Value> {
    let is_number = |value: &&Value| matches!(value, Value::Number(_));
    let is_index = |name: &str| ["id", "index", "rank", "day", "number", "length"].contains(&&*name.to_lowercase());
    let numbers: Vec<_> = match value {
        Value::Map(fields) => {
            fields.iter().filter(|(name, _)| !is_index(name)).map(|(_, field)| field).filter(is_number).collect()
        }
        Value::List(items) => items.iter().filter(is_number).collect(),
        Value::Other => Vec::new(),
        _ => vec![value],
    };
    value.field(names_weights).or(if numbers.len() == 1 { Some(numbers[0]) } else { None })
}

/// Adds a list for each field that holds text in the first records.
fn gather_records<'v>(path: &str, records: &[&'v Value], lists: &mut Vec<List<'v>>) {
    let mut names: Vec<String> = Vec::new();
    for record in records.iter().take(MOST_FIELDS) {
        let own: Vec<String> = match record {
            Value::Map(fields) => fields
                .iter()
                .filter(|(_, field)| field.text().is_some())
                .map(|(name, _)| name.clone())
                .take(MOST_FIELDS)
                .collect(),
            Value::List(cells) => (1..=cells.len().min(MOST_FIELDS))
                .filter(|number| cells[number - 1].text().is_some())
                .map(|number| number.to_string())
                .collect(),
            _ => Vec::new(),
        };
        for name in own {
            if !names.contains(&name) && names.len() < MOST_FIELDS {
                names.push(name);
            }
        }
    }
    for name in names {
        let item = |record: &&'v Value| {
            let field = match record {
                Value::List(cells) => cells.get(name.parse::<usize>().ok()?.checked_sub(1)?),
                _ => record.field(|own| own == name),
            };
            Some((field?.text()?, weight_of(record)))
        };
        let is_weak = !names_words(&name) && records.len() < 3;
        lists.push(List::new(joined(path, &name), records.iter().map(item).collect(), is_weak).among(records));
    }
}

fn gather_object<'v>(path: &str, fields: &'v [(String, Value)], lists: &mut Vec<List<'v>>) {
    let values: Vec<_> = fields.iter().map(|(_, value)| value).collect();
    if let Some(words) = grouped_by_initial(fields) {
        return gather_array(path, &words, lists);
    }
    let mut kinds = values.iter().filter(|value| !matches!(value, Value::Other)).map(|value| discriminant(*value));
    let is_alike = kinds.next().is_none_or(|first| kinds.all(|kind| kind == first));
    // In `{"answers": [...], "allowed": [...]}` the keys are names, whatever their length.
    let names_lists = fields.len() <= MOST_FIELDS
        && fields.iter().any(|(name, value)| names_words(name) && matches!(value, Value::List(_)));
    if is_alike && !names_lists {
        let items = fields.iter().map(|(word, value)| Some((word.as_str(), weight_of(value)))).collect();
        let has_values = values.iter().any(|value| !matches!(value, Value::Number(_) | Value::Other));
        lists.push(List::new(if has_values { joined(path, "keys") } else { path.into() }, items, true));
    }
    if is_alike && fields.len() > 1 && values.iter().all(|value| value.text().is_some()) {
        let items = values.iter().map(|value| word_and_weight(value)).collect();
        lists.push(List::new(joined(path, "values"), items, true));
    } else if is_alike
        && fields.len() > 1
        && values.iter().all(|value| matches!(value, Value::Map(_)) && is_record(value))
    {
        gather_records(path, &values, lists);
    } else if fields.len() <= MOST_FIELDS {
        for (name, value) in fields {
            match value {
                Value::Text(text) if names_words(name) && text.trim().contains([' ', ',', '\n']) => {
                    let items = text.lines().flat_map(super::lines::words).map(|word| Some((word, None))).collect();
                    lists.push(List::new(joined(path, name), items, false));
                }
                _ => gather(&joined(path, name), value, lists),
            }
        }
    }
}

/// The words of an object such as `{"a": ["about"], "b": ["bread"]}`.
fn grouped_by_initial(fields: &[(String, Value)]) -> Option<Vec<&Value>> {
    let mut words = Vec::new();
    for (initial, group) in fields {
        let (Value::List(group), 1) = (group, initial.chars().count()) else { return None };
        let initial = initial.to_lowercase();
        let belongs = |word: &&Value| word.text().is_some_and(|word| word.to_lowercase().starts_with(&initial));
        if 2 * group.iter().filter(belongs).count() < group.len() {
            return None;
        }
        words.extend(group);
    }
    (fields.len() > 1).then_some(words)
}
