//! The library's errors as Python exceptions.

use lexact::ErrorKind;
use pyo3::prelude::*;

pyo3::import_exception!(lexact._errors, InputError);
pyo3::import_exception!(lexact._errors, ImpossibleError);
pyo3::import_exception!(lexact._errors, LimitError);

/// Turns the error of a call to the library into its exception.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, lexact::Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let message = with_keywords(&error.to_string());
            match error.kind() {
                ErrorKind::Impossible => ImpossibleError::new_err(message),
                ErrorKind::Limit => LimitError::new_err(message),
                _ => InputError::new_err(message),
            }
        })
    }
}

/// The library names options as the command does. Here `--max-guesses` becomes `max_guesses=`.
/// A user's own text is in quotes, so it does not start with the dashes.
fn with_keywords(message: &str) -> String {
    let word = |word: &str| match word.strip_prefix("--") {
        Some(rest) if rest.starts_with(|c: char| c.is_ascii_lowercase()) => {
            let (name, after) =
                rest.split_at(rest.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(rest.len()));
            let value = if ["hard", "consistent", "weighted"].contains(&name) { "True" } else { "" };
            format!("{}={value}{after}", name.replace('-', "_"))
        }
        _ => word.into(),
    };
    let message = message.replace("--minimize worst", "minimize=\"worst\"").replace("--first: ", "first: ");
    message.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// The one of `all` that has this name.
pub fn named<T: Copy>(keyword: &str, wanted: &str, all: &[T], name: fn(T) -> &'static str) -> PyResult<T> {
    all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(wanted)).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(|&value| name(value)).collect();
        InputError::new_err(format!("{keyword} must be one of {}, not {wanted:?}", names.join(", ")))
    })
}
