//! What a proof says.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::question::Question;
use crate::guess::games::Objective;
use crate::guess::search::model::{Goal, Measure};

/// What is proven of a strategy or a guess: that nothing does better by one measure, among all
/// strategies or among those with one opener.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guarantee {
    measure: Measure,
    opener: Option<String>,
}

impl Guarantee {
    /// What a proof that answers this question says.
    pub(crate) fn of(question: Question) -> Self {
        Self { measure: question.measure(), opener: question.first.map(Into::into) }
    }

    /// What was minimised. Advice minimises [losses](Objective::Losses) where no guess wins for sure,
    /// whatever the puzzle's objective.
    pub fn objective(&self) -> Objective {
        match self.measure.goal {
            Goal::Average => Objective::Average,
            Goal::Worst => Objective::Worst,
            Goal::Losses | Goal::Survival => Objective::Losses,
        }
    }

    /// Whether it speaks of the guesses too, and not just of the secrets lost, as [`Case::solve`](crate::guess::Case::solve) does.
    pub fn counts_guesses(&self) -> bool {
        self.measure.goal != Goal::Survival
    }

    /// Whether the proof holds for the list's weights. If not, every secret that is left counts the same.
    pub fn is_weighted(&self) -> bool {
        self.measure.weighted
    }

    /// The guess that was fixed, if the proof speaks only of strategies that start with it.
    pub fn opener(&self) -> Option<&str> {
        self.opener.as_deref()
    }
}

/// An object with the keys `minimize`, `weighted` and `first`.
impl Serialize for Guarantee {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Guarantee", 3)?;
        fields.serialize_field("minimize", self.objective().name())?;
        fields.serialize_field("weighted", &self.is_weighted())?;
        fields.serialize_field("first", &self.opener)?;
        fields.end()
    }
}
