//! The columns of a score table, and their order.

use std::cmp::Reverse;
use std::sync::Arc;

use super::merge::Mute;
use crate::guess::scoring::kernel::count::{self, FEW_CODES};
use crate::guess::scoring::kernel::{Kernel, Lanes, Line, TILE};
use crate::guess::scoring::{Legality, Scorer};
use crate::guess::search::runtime::{Cancelled, SearchContext, WorkCounter};

/// With fewer secrets, sorting the guesses takes longer than it saves.
const SORTED_FROM: usize = 1000;
/// The same with weights, whose proofs take more scans.
const WEIGHTED_SORTED_FROM: usize = 300;
/// The secrets that a guess is rated on.
const SAMPLE: usize = 250;

/// Some of the problem's guesses, always in the order of their places.
pub(super) struct Columns {
    pub ids: Vec<u32>,
    pub letters: Scorer,
    /// A bit for each column.
    pub all: Vec<u64>,
    /// For each word of the problem, its column in the table that has them all.
    places: Arc<[u32]>,
}

impl Columns {
    /// Every guess: the secrets, and then the other words. Ties between guesses go to the earlier column.
    ///
    /// A scan leaves a tile as soon as none of its guesses can matter. So heavy secrets go first, and
    /// guesses that make many parts go together. Where clues restrict guesses, the list's own order
    /// is better, since it keeps the legal ones together.
    ///
    /// The guesses that `mute` makes needless go last. The second result has a bit for each of the others.
    pub fn of_problem(
        context: &SearchContext,
        counter: &mut WorkCounter,
        mute: Option<&Mute>,
    ) -> Result<(Arc<Self>, Vec<u64>), Cancelled> {
        let (problem, switches) = (context.problem, context.switches);
        let mut ids: Vec<u32> = (0..problem.words() as u32).collect();
        let sorted_from = if problem.is_weighted() { WEIGHTED_SORTED_FROM } else { SORTED_FROM };
        let promising = problem.secrets >= sorted_from && problem.codes() as usize > FEW_CODES;
        let mut parts = vec![0; ids.len()];
        if switches.sorted_columns && problem.legality == Legality::Free && (promising || switches.stress) {
            parts = parts_of_sample(context, counter, &lay_out(context, &ids))?;
        }
        let (secrets, others) = ids.split_at_mut(problem.secrets);
        secrets.sort_by_key(|&id| Reverse((problem.weight(id), parts[id as usize])));
        others.sort_by_key(|&id| Reverse(parts[id as usize]));
        let (words, mut needed) = (ids.len(), ids.len());
        if let Some(mute) = mute {
            let kept = mute.merge(context, &ids, &first_bits(words, words), first_bits(problem.secrets, words));
            let (early, late): (Vec<_>, Vec<_>) =
                (0..words).partition(|column| kept[column / TILE] >> (column % TILE) & 1 == 1);
            (needed, ids) = (early.len(), early.iter().chain(&late).map(|&column| ids[column]).collect());
        }
        let mut places = vec![0; words];
        (0..).zip(&ids).for_each(|(place, &id)| places[id as usize] = place);
        Ok((Self::new(context, ids, places.into()), first_bits(needed, words)))
    }

    fn new(context: &SearchContext, ids: Vec<u32>, places: Arc<[u32]>) -> Arc<Self> {
        let all = first_bits(ids.len(), ids.len());
        Arc::new(Self { letters: lay_out(context, &ids), ids, all, places })
    }

    /// Just these columns, which rise.
    pub fn only(&self, context: &SearchContext, columns: impl Iterator<Item = u32>) -> Arc<Self> {
        Self::new(context, columns.map(|column| self.ids[column as usize]).collect(), self.places.clone())
    }

    #[inline]
    pub fn place(&self, column: u32) -> u32 {
        self.places[self.ids[column as usize] as usize]
    }

    /// The column of a word in the table that has them all.
    pub fn place_of(&self, id: u32) -> u32 {
        self.places[id as usize]
    }

    /// The column of a word, if it has one.
    pub fn find(&self, id: u32) -> Option<u32> {
        let place = self.places[id as usize];
        if self.ids.len() == self.places.len() {
            return Some(place);
        }
        self.ids.binary_search_by_key(&place, |&id| self.places[id as usize]).ok().map(|column| column as u32)
    }
}

/// A bit for each of the first `count` of so many columns.
fn first_bits(count: usize, columns: usize) -> Vec<u64> {
    let tile = |start: usize| u64::MAX.unbounded_shr((start + TILE).saturating_sub(count) as u32);
    (0..columns).step_by(TILE).map(tile).collect()
}

pub(super) fn lay_out(context: &SearchContext, ids: &[u32]) -> Scorer {
    let problem = context.problem;
    Scorer::at(context.switches.level, &problem.scoring, problem.length, ids.iter().map(|&id| problem.word(id)))
}

/// For each word, the number of parts into which it cuts a sample of the secrets: an even one, or the heaviest.
fn parts_of_sample(context: &SearchContext, counter: &mut WorkCounter, words: &Scorer) -> Result<Vec<u8>, Cancelled> {
    let (problem, size) = (context.problem, context.problem.secrets.min(SAMPLE));
    let even = || Vec::from_iter((0..size).map(|index| (index * problem.secrets / size) as u32));
    let sample = if problem.is_weighted() { problem.secrets_by_weight() } else { even() };
    let sample = sample[..size].iter().flat_map(|&secret| problem.word(secret));
    let (letters, rows): (Vec<u8>, Vec<u32>) = (sample.copied().collect(), (0..size as u32).collect());
    let (mut planes, mut cells, mut parts) = (Vec::new(), vec![Line::ZERO; size], Vec::new());
    for tile in 0..problem.words().div_ceil(TILE) {
        counter.spend(4 * size)?;
        words.label_tile(tile, &letters, &mut planes, &mut cells);
        parts.extend(Distinct(&cells, &rows).run_at(context.switches.level).0);
    }
    Ok(parts)
}

struct Distinct<'a>(&'a [Line], &'a [u32]);

impl Kernel for Distinct<'_> {
    type Output = Line;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Line {
        count::distinct::<V>(self.0, self.0, self.1, 256)
    }
}
