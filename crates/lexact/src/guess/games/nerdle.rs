//! Nerdle: Wordle on true equations such as `48-32=16`.
//!
//! The secrets follow the game's rules. The left side is a calculation with `*` and `/` before `+`
//! and `-`, whose steps may be negative or fractions. The right side is a whole number of zero or
//! more. No number has a sign or a leading zero, and only the right side may be 0.

use super::{OwnLists, Rules, Words, wordle};
use crate::Error;
use crate::words::WordList;

pub(super) const RULES: Rules = Rules { name: "nerdle", words: Words::ByLength(8, equations), ..wordle::RULES };

/// A numerator and a positive denominator.
type Fraction = (i64, i64);

fn equations(length: usize) -> Result<OwnLists, Error> {
    if !(5..=8).contains(&length) {
        return Err(Error::input(format!("equations may have 5 to 8 signs, not {length}")));
    }
    let mut found = Vec::new();
    for first in 1..10i64.pow(length as u32 - 4) {
        extend(&first.to_string(), (0, 1), (first, 1), length, &mut found);
    }
    found.sort_unstable();
    Ok((WordList::built_in(format!("all equations of {length} signs"), length, found.iter()), None))
}

fn add(a: Fraction, b: Fraction) -> Fraction {
    (a.0 * b.1 + b.0 * a.1, a.1 * b.1)
}

fn digits(number: i64) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

/// Finds the equations that start with `left` and an operator. `left` is worth `sum + term`, where
/// `term` is the part that a `*` or `/` would bind to.
fn extend(left: &str, sum: Fraction, term: Fraction, length: usize, found: &mut Vec<String>) {
    // An operator, the equals sign and a result need three places.
    let room = length.saturating_sub(left.len() + 3);
    for number in 1..10i64.pow(room as u32) {
        let steps = [
            ('+', add(sum, term), (number, 1)),
            ('-', add(sum, term), (-number, 1)),
            ('*', sum, (term.0 * number, term.1)),
            ('/', sum, (term.0, term.1 * number)),
        ];
        for (operator, sum, term) in steps {
            let (above, below) = add(sum, term);
            let spare = room - digits(number);
            if above >= 0 && above % below == 0 && digits(above / below) == spare + 1 {
                found.push(format!("{left}{operator}{number}={}", above / below));
            }
            if spare >= 2 {
                extend(&format!("{left}{operator}{number}"), sum, term, length, found);
            }
        }
    }
}

/// The same text for all equations that differ only in the order of their terms, and of the factors within a term.
/// An equation with a bracket or a signed number has no rearrangements, and is its own normal form.
pub(crate) fn normal_form(equation: &str) -> String {
    let has_bare_operator = |left: &str| left.split(['+', '-', '*', '/']).any(str::is_empty);
    match equation.split_once('=') {
        Some((left, right)) if !equation.contains(['(', ')']) && !has_bare_operator(left) => {
            let sum = sorted(left, ['+', '-'], |term| sorted(term, ['*', '/'], str::to_owned));
            // No word has a space, so this is never the text of another equation.
            format!("{sum} {right}")
        }
        _ => equation.into(),
    }
}

/// The operands in order, each rewritten and after its operator. The first of `operators` is implied at the start.
fn sorted(text: &str, operators: [char; 2], rewrite: impl Fn(&str) -> String) -> String {
    let before = [operators[0]].into_iter().chain(text.chars().filter(|sign| operators.contains(sign)));
    let mut operands: Vec<_> = before
        .zip(text.split(operators))
        .map(|(operator, operand)| format!("{operator}{}", rewrite(operand)))
        .collect();
    operands.sort();
    operands.concat()
}
