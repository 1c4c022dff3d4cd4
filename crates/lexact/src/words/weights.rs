//! A column of numbers, as whole weights in the same proportions.

use super::layout::Found;
use super::spelling::{narrow, shown};

/// The weights of a list add up to about this at most, so that weighted totals fit 64 bits.
const MAX_SUM: f64 = (1u64 << 40) as f64;
/// What a weight may be, so that their sum is finite.
pub(crate) const RANGE: std::ops::Range<f64> = 0.0..1e290;

/// The number in a cell, where `point` is the decimal sign and the other sign groups thousands.
fn number(cell: &str, point: char) -> Option<f64> {
    let cell: String = cell.trim().chars().map(narrow).collect();
    let (cell, scale) = cell.strip_suffix('%').map_or((&*cell, 1.0), |share| (share.trim_end(), 0.01));
    let (whole, fraction) = cell.split_once(point).map_or((cell, None), |(whole, fraction)| (whole, Some(fraction)));
    let groups: Vec<_> = whole.split(|c: char| c.is_whitespace() || matches!(c, ',' | '.' | '\'')).collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()));
    if groups.len() > 1 && !is_grouped {
        return None;
    }
    let plain = groups.concat() + &fraction.map_or(String::new(), |fraction| format!(".{fraction}"));
    plain.parse::<f64>().ok().map(|value| value * scale).filter(|value| RANGE.contains(value))
}

/// The whole column, or the index of the first cell that is no number.
fn column(cells: &[&str], point: char) -> Result<Vec<f64>, usize> {
    cells.iter().enumerate().map(|(at, cell)| number(cell, point).ok_or(at)).collect()
}

pub(super) fn last_is_sum(cells: &[&str]) -> bool {
    ['.', ','].into_iter().filter_map(|point| column(cells, point).ok()).any(|values| {
        values.split_last().is_some_and(|(last, rest)| (rest.iter().sum::<f64>() - last).abs() <= last * 1e-4)
    })
}

/// Gives each entry the weight in its cell. `continental` says that the file may well write
/// 1.234 for a thousand and more.
pub(super) fn attach(found: &mut Found, cells: &[&str], continental: bool) -> Result<(), String> {
    let about = |at: usize| format!("{} {}: the weight {}", found.unit(), found.entries[at].place, shown(cells[at]));
    let values = values(cells, continental, about)?;
    let (weights, is_rounded) = whole(&values)?;
    if is_rounded {
        found.notices.push("rounded the weights to twelve digits of their sum, with none below one unit".into());
    }
    found.entries.iter_mut().zip(weights).for_each(|(entry, weight)| entry.weight = weight);
    found.weighted = true;
    Ok(())
}

/// The numbers in these cells. `about` names the cell at a place, for a message.
pub(super) fn values(cells: &[&str], continental: bool, about: impl Fn(usize) -> String) -> Result<Vec<f64>, String> {
    match (column(cells, '.'), column(cells, ',')) {
        (Ok(by_point), Ok(by_comma)) => {
            let doubtful = |&at: &usize| by_point[at] != by_comma[at] && (continental || cells[at].contains(','));
            if let Some(at) = (0..cells.len()).find(doubtful) {
                let readings = format!("{} or {}", by_point[at], by_comma[at]);
                return Err(format!("{} could be {readings}; write it without a thousands sign", about(at)));
            }
            Ok(by_point)
        }
        (Ok(values), _) | (_, Ok(values)) => Ok(values),
        (Err(a), Err(b)) => Err(format!("{} is not a number of zero or more", about(a.max(b)))),
    }
}

/// Whole weights in the proportions of `values`, which are in [`RANGE`], and whether that took rounding.
pub(crate) fn whole(values: &[f64]) -> Result<(Vec<u64>, bool), String> {
    let sum: f64 = values.iter().sum();
    if sum == 0.0 && !values.is_empty() {
        return Err("every weight is zero".into());
    }
    let is_whole = |value: f64| value >= 0.5 && (value - value.round()).abs() <= value * 1e-14;
    let scales = (0..40).map(|digits| 10f64.powi(digits)).take_while(|scale| sum * scale <= MAX_SUM);
    let exact = scales.into_iter().find(|scale| values.iter().all(|value| is_whole(value * scale)));
    let weight = |value: &f64| (exact.map_or(value / sum * 1e12, |scale| value * scale).round() as u64).max(1);
    Ok((values.iter().map(weight).collect(), exact.is_none()))
}
