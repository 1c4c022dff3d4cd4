//! The library's errors as Python exceptions.

use lexact::{ErrorKind, Setting};
use pyo3::prelude::*;

pyo3::import_exception!(lexact._errors, InputError);
pyo3::import_exception!(lexact._errors, ImpossibleError);
pyo3::import_exception!(lexact._errors, LimitError);
pyo3::import_exception!(lexact._errors, InternalError);

/// Turns the error of a call to the library into its exception.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, lexact::Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(&error, keyword))
    }
}

/// The exception for an error, with the options that it names spelt by `spell`.
pub fn exception(error: &lexact::Error, spell: impl Fn(Setting, Option<&str>) -> String) -> PyErr {
    let message = error.message_with(spell);
    match error.kind() {
        ErrorKind::Impossible => ImpossibleError::new_err(message),
        ErrorKind::Limit => LimitError::new_err(message),
        ErrorKind::Internal => InternalError::new_err(message),
        _ => InputError::new_err(message),
    }
}

/// An option as a keyword argument: `max_guesses=`, `hard=True` or `minimize="worst"`.
pub fn keyword(setting: Setting, value: Option<&str>) -> String {
    let name = setting.name().replace('-', "_");
    match value {
        Some(value) => format!("{name}={value:?}"),
        None if setting.is_switch() => format!("{name}=True"),
        // It also heads messages, as in "first: 'crane' is not in the lists".
        None if setting == Setting::First => name,
        None => format!("{name}="),
    }
}

/// Finds the value in `all` with this name, or raises an error that lists the valid names.
pub fn named<T: Copy>(keyword: &str, wanted: &str, all: &[T], name: fn(T) -> &'static str) -> PyResult<T> {
    all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(wanted)).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(|&value| name(value)).collect();
        InputError::new_err(format!("{keyword} must be one of {}, not {wanted:?}", names.join(", ")))
    })
}
