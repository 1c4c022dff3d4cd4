//! Whether the guesses left can cover enough of a set.
//!
//! While every guess gets the common score, the order of the guesses does not change which
//! candidates remain. So the last two guesses face what the earlier ones, as a set, left uncovered,
//! and find at most one candidate for each part. Such sets of guesses can be listed widest first,
//! each once, which is far quicker than searching every order with its side branches.

use super::CoverSearcher;
use super::scan::vectors;
use super::set::Set;
use crate::guess::scoring::kernel::{Lanes, Line, TILE, at_least};
use crate::guess::search::runtime::Cancelled;

/// How many of the last picks are checked for side parts that are too large for the guesses left.
const CHECKED_PICKS: u32 = 3;

#[derive(Clone, Copy)]
struct Aim<const W: usize> {
    /// The set to be covered.
    whole: Set<W>,
    /// The secrets that may be lost.
    losses: usize,
    /// The most candidates that the last two guesses may face.
    remainder: usize,
}

impl<V: Lanes, const W: usize> CoverSearcher<'_, V, W> {
    /// False only if every strategy with `left` guesses, at least two, loses more than `losses`.
    pub(super) fn within_reach(&mut self, set: Set<W>, left: u32, losses: usize) -> Result<bool, Cancelled> {
        V::enter(
            #[inline(always)]
            || {
                if set.len() <= left as usize + losses {
                    return Ok(true);
                }
                let legal = self.root.board.legal(set);
                let aim = Aim { whole: set, losses, remainder: losses + self.most_parts(set, legal) };
                let covers = self.recount(&[Line::ZERO; W], set, V::add);
                self.pick(set, &covers, legal, Set::EMPTY, left as usize - 2, &aim)
            },
        )
    }

    /// Whether the guesses `picked` have an order in which the side parts of the last few are within
    /// reach, when `left` guesses remain after the last.
    fn can_order(&mut self, picked: Set<W>, left: u32, aim: &Aim<W>) -> Result<bool, Cancelled> {
        if picked.is_empty() || left == 2 + CHECKED_PICKS {
            return Ok(true);
        }
        let board = &self.root.board;
        'last: for last in picked.iter() {
            let earlier = picked - Set::one(last);
            let faced = earlier.iter().fold(aim.whole, |set, guess| set & board.parts(guess)[0]);
            for &side in &board.parts(last)[1..] {
                if !self.within_reach(faced & side, left, aim.losses)? {
                    continue 'last;
                }
            }
            if self.can_order(earlier, left + 1, aim)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The most parts, a hit counting as one, that one of `guesses` makes; perhaps a few more.
    #[inline(always)]
    pub(super) fn most_parts(&self, set: Set<W>, guesses: Set<W>) -> usize {
        let (board, mut list, one) = (&self.root.board, [0; 260], V::splat(1));
        let (members, mut most) = (set.list(&mut list), V::splat(0));
        let rare_scores = V::splat(board.codes.len().saturating_sub(3) as u8);
        for (line, part) in vectors::<V, W>() {
            let mut counts = [V::splat(0); 3];
            for &member in members {
                for (count, lines) in counts.iter_mut().zip(&board.rows[usize::from(member)].0) {
                    *count = count.add(V::load(&lines[line], part));
                }
            }
            let ([first, second, rare], hit) = (counts, one.keep(V::mask(set.0[line], part)));
            let common = V::splat(members.len() as u8).sub(first).sub(second).sub(rare).sub(hit);
            let parts = hit.add(common.min(one)).add(first.min(one)).add(second.min(one)).add(rare.min(rare_scores));
            most = most.max(parts.keep(V::mask(guesses.0[line], part)));
        }
        most.greatest().into()
    }

    /// Adds to or takes from `covers` what each guess covers of `words`.
    #[inline(always)]
    fn recount(&self, covers: &[Line; W], words: Set<W>, apply: impl Fn(V, V) -> V) -> [Line; W] {
        let (mut sums, mut list, mut out) = ([[V::splat(0); 4]; W], [0; 260], [Line::ZERO; W]);
        let rows = &self.root.board.covered_by[..256];
        for &word in words.list(&mut list) {
            for (line, part) in vectors::<V, W>() {
                sums[line][part] = sums[line][part].add(V::load(&rows[usize::from(word)][line], part));
            }
        }
        for (line, part) in vectors::<V, W>() {
            apply(V::load(&covers[line], part), sums[line][part]).store(&mut out[line], part);
        }
        out
    }

    /// Whether up to `picks` more of `guesses` leave little enough of `set`, which is what `picked`
    /// left. `covers` says how much of it each guess covers.
    fn pick(
        &mut self,
        set: Set<W>,
        covers: &[Line; W],
        mut guesses: Set<W>,
        picked: Set<W>,
        picks: usize,
        aim: &Aim<W>,
    ) -> Result<bool, Cancelled> {
        V::enter(
            #[inline(always)]
            || {
                let (board, size) = (&self.root.board, set.len());
                self.counter.node(size)?;
                if size <= aim.remainder && size <= aim.losses + self.most_parts(set, board.words) {
                    return if picks > 0 { Ok(true) } else { self.can_order(picked, 2, aim) };
                }
                if picks == 0 {
                    return Ok(false);
                }
                // The widest of the picks must cover its share of what is too much.
                let needed = size.saturating_sub(aim.remainder).max(1);
                let mut widest = V::splat(0);
                for (line, part) in vectors::<V, W>() {
                    widest = widest.max(V::load(&covers[line], part).keep(V::mask(guesses.0[line], part)));
                }
                for width in (needed.div_ceil(picks)..=widest.greatest().into()).rev() {
                    let wide = Set(std::array::from_fn(
                        #[inline(always)]
                        |line| at_least::<V>(&covers[line], width as u8),
                    ));
                    while let Some(guess) = board.one_of_each(wide & guesses, set).first() {
                        // Later picks cover no more than this one does, and no more than they do now.
                        let rest = set & board.parts(guess)[0];
                        debug_assert_eq!(usize::from(covers[guess / TILE].0[guess % TILE]), size - rest.len());
                        guesses = guesses - Set::one(guess);
                        let after = self.recount(covers, set - rest, V::sub);
                        if self.pick(rest, &after, guesses, picked | Set::one(guess), picks - 1, aim)? {
                            return Ok(true);
                        }
                        // Every set of guesses with this one, or a twin in its place, has now been tried.
                        guesses = guesses - board.class(guess);
                    }
                }
                Ok(false)
            },
        )
    }
}
