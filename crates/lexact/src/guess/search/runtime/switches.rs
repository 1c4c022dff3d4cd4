//! Every cut that can be turned off, declared once, for the property tests and the ablation table.

use crate::base::Level;

macro_rules! cuts {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {
        /// None of these changes a cost, only the time that its proof takes.
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Switches {
            $($(#[$doc])* pub $name: bool,)*
            pub level: Level,
            /// Share out and repack even tiny sets, and break off early and often, so that small
            /// puzzles take the paths of large ones.
            pub stress: bool,
        }

        impl Switches {
            /// Turns on the cuts whose names `wanted` accepts.
            pub fn with(mut wanted: impl FnMut(&str) -> bool) -> Self {
                Self { $($name: wanted(stringify!($name)),)* level: Level::best(), stress: false }
            }
        }
    };
}

cuts! {
    /// Remember bounds.
    cache,
    /// Settle a small set by its own candidates.
    closed_forms,
    /// Drop a guess on the count of its parts.
    counting,
    /// A subset is cut into no more parts than the set.
    branching,
    /// Bound all of a guess's parts by counting before searching any.
    even,
    /// Bound a set from similar ones that were scanned.
    neighbours,
    /// Try guesses with the same letters one after another, so that their parts are neighbours.
    grouping,
    /// Stop counting a tile once none of its guesses can matter.
    early_exit,
    /// Put the guesses that make many parts in the same tiles.
    sorted_columns,
    /// Store large tables whose codes do not fit a byte.
    wide_tables,
    /// Refute a cap by a family of near twins that the guesses left cannot cover.
    families,
    /// Refute a guess by the members of a family that it leaves together, before the set is cut up.
    threats,
    /// Bound an opener that must lose a little by its total without the cap.
    uncapped,
    /// Learn small sets that no guess tells apart, and drop the guesses that leave one whole.
    cores,
    /// Before the totals of a guess's parts are worked out, see that the parts with near twins can be won at all.
    winning_first,
    /// Try to refute a guess on the heavy candidates alone, with a mere count for the light ones.
    light_tail,
    /// Renumber the codes of a large table, so that they span fewer values.
    dense_codes,
    /// Drop a guess if another has all its letters that tell something.
    merging,
    /// Try one of the guesses that a symmetry of the candidates maps to each other.
    symmetry,
    /// Sets that differ by a renaming of colours and positions share a key.
    renaming,
    /// Use the covering search for the position-match game.
    covering,
    /// Try one of the words that all others score alike.
    twins,
    /// Refute a cap by covering alone.
    reach,
    /// Cover a set down to what three guesses can find, not two.
    long_tail,
    /// Charge for the pairs of candidates that give each other a rare score.
    pairs,
    /// Bound a side part by the floors of the same part of the whole list.
    sides,
    /// Ask each part only for its share of what would refute a guess, before any is asked for all of it.
    shares,
}

impl Switches {
    /// All cuts. A build with the `ablation` feature leaves out those named in `LEXACT_WITHOUT`,
    /// where `avx512` and `avx2` may be named too.
    pub fn standard() -> Self {
        if !cfg!(feature = "ablation") {
            return Self::with(|_| true);
        }
        let without = std::env::var("LEXACT_WITHOUT").unwrap_or_default();
        let wanted = |name: &str| !without.split(',').any(|unwanted| unwanted == name);
        let level = Level::all().into_iter().take_while(|level| wanted(level.name())).last();
        Self { level: level.unwrap_or(Level::best()), ..Self::with(wanted) }
    }
}
