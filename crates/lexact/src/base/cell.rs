//! Users' text in files that a spreadsheet may open.

use std::borrow::Cow;

/// The cell with an apostrophe in front if a spreadsheet would take it for a formula, as it would `-1+3=2`.
/// A cell that has apostrophes before such a sign gets one more, so that a reader can always take one off.
pub(crate) fn inert(cell: &str) -> Cow<'_, str> {
    let is_formula = cell.trim_start_matches('\'').starts_with(['=', '+', '-', '@']);
    let is_number = cell.starts_with('-') && cell[1..].bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    if is_formula && !is_number { format!("'{cell}").into() } else { cell.into() }
}
