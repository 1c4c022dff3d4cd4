//! A ranking for a spreadsheet.

use crate::base::inert;
use crate::guess::strategy::Choice;

/// A ranking as CSV, with a header and the figures of its JSON. No cell starts a formula.
pub fn ranking_csv(ranking: &[Choice]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let header = ("rank", "guess", "total", "average", "weighted_average", "worst", "found", "chance", "proven");
    // Writing rows of one width to memory cannot fail.
    let _ = writer.serialize(header);
    for (choice, rank) in ranking.iter().zip(1u32..) {
        let (guess, stats) = (inert(choice.guess()), choice.stats());
        let (total, average, weighted) = (stats.total(), stats.average(), stats.weighted_average());
        let (worst, found, chance) = (stats.worst(), stats.found(), stats.chance());
        let _ = writer.serialize((rank, guess, total, average, weighted, worst, found, chance, choice.is_proven()));
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}
