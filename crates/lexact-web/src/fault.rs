//! Why a request has no answer, in the page's words.

use lexact::Setting;
use serde::Serialize;

/// What the page calls an option: the label of its control, where it has one.
fn control(setting: Setting, value: Option<&str>) -> String {
    let label = match setting {
        Setting::Words => "“Possible secrets”",
        Setting::Length => "“Word length”",
        Setting::Pegs => "“Pegs”",
        Setting::Colors => "“Colours”",
        Setting::Hard => "hard mode",
        Setting::Consistent => "“Must fit every clue”",
        Setting::MaxGuesses => "“Guesses allowed”",
        Setting::Minimize => "“Aim”",
        Setting::Encoding => "“Encoding of files”",
        Setting::Key | Setting::Column => "“Column or key”",
        Setting::Language => "“Language”",
        Setting::Letters => "“Own letters”",
        Setting::Tiles => "“Tiles”",
        Setting::Weighted => "“Each secret has a weight beside it”",
        Setting::First => "first guess",
        Setting::Boards => "play on several boards",
        other => &format!("the command’s --{}", other.name()),
    };
    value.map_or(label.into(), |value| format!("{label} {value}"))
}

#[derive(Serialize)]
pub struct Fault(String);

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// The same fault, after a clause that says what it is about.
    pub fn within(self, about: &str) -> Self {
        Self(format!("{about}: {}", self.0))
    }
}

impl From<lexact::Error> for Fault {
    fn from(error: lexact::Error) -> Self {
        Self(error.message_with(control))
    }
}
