//! Whether the guesses left can cover enough of a set.
//!
//! While every guess gets the common score, the order of the guesses does not change which
//! candidates remain. So the last two or three guesses, the *tail*, face what the earlier ones, as a
//! set, left uncovered, and they can find only a few. Such sets of guesses can be listed widest first,
//! each once, which is far quicker than searching every order with its side branches.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::CoverSearcher;
use super::counts::{Counts, lanes_at_least, vectors};
use super::search::Node;
use super::set::Set;
use crate::guess::scoring::kernel::{Lanes, Line, MOST_PARTS, TILE, ones};
use crate::guess::search::model::{CachedBound, Stage};
use crate::guess::search::runtime::{Cancelled, Fact, Flow, Key, threads};

/// On a shorter list, a tail of three guesses takes longer to check than it saves.
const LONG_TAIL_FROM: usize = 128;

/// How many of the last picks are checked for side parts that are too large for the guesses left.
const CHECKED_PICKS: u32 = 3;
/// With this many picks to come, each is offered to other threads, and remembered once it has failed.
const LONG: usize = 6;
/// With this many picks to come, it pays to work out anew how many the tail can find.
const WORTH_A_RECOUNT: usize = 4;
/// Up to this many guesses are quicker to count one by one than all are in vectors.
const FEW: usize = 16;

#[derive(Clone, Copy)]
struct Aim<const W: usize> {
    /// The set to be covered.
    whole: Node<W>,
    /// The secrets that may be lost.
    losses: usize,
    /// The guesses that follow the picks.
    tail: u32,
    /// The most candidates that they may face.
    remainder: usize,
}

/// Some picks, and what they leave to do.
#[derive(Clone, Copy)]
struct Cover<const W: usize> {
    picked: Set<W>,
    uncovered: Set<W>,
    /// The guesses that may still be picked, and how many of them.
    guesses: Set<W>,
    picks: usize,
}

impl<V: Lanes, const W: usize> CoverSearcher<'_, V, W> {
    /// False only if every strategy with `left` guesses, at least two, loses more than `losses`.
    pub(super) fn within_reach(&mut self, set: Set<W>, left: u32, losses: usize) -> Result<bool, Cancelled> {
        V::enter(
            #[inline(always)]
            || {
                let (board, size) = (&self.root.board, set.len());
                if size <= left as usize + losses {
                    return Ok(true);
                }
                // The third guess from the end may cover as many as any, but only a few of them can then be found.
                let (legal, switches) = (board.legal(set), &self.params.context.switches);
                let long_tail = switches.long_tail && (board.secrets.len() >= LONG_TAIL_FROM || switches.stress);
                let [in_two, in_three] = self.most_found(set, legal);
                if left == 2 {
                    return Ok(size <= losses + in_two);
                }
                if left == 3 && long_tail && size > losses + in_three {
                    return Ok(false);
                }
                let (tail, found) = if left > 3 && long_tail { (3, in_three) } else { (2, in_two) };
                // A width must fit a byte.
                if size > 255 && legal.iter().any(|guess| (set - board.parts(guess)[0]).len() > 255) {
                    return Ok(true);
                }
                let aim = Aim { whole: Node { set, left }, losses, tail, remainder: losses + found };
                let cover = Cover { picked: Set::EMPTY, uncovered: set, guesses: legal, picks: (left - tail) as usize };
                let widths = self.recount(&[Line::ZERO; W], set, V::add);
                self.complete(cover, &widths, &aim)
            },
        )
    }

    /// No fewer candidates than two of `guesses` can find in `set` or any subset, and the same for three.
    fn most_found(&mut self, set: Set<W>, guesses: Set<W>) -> [usize; 2] {
        V::enter(
            #[inline(always)]
            || {
                let (board, mut counts) = (&self.root.board, Counts::ZERO);
                counts.tally::<V>(board, &mut self.local.lists, (&Counts::ZERO, set), false);
                let in_two = counts.most_found::<V>(board, set, guesses, 1);
                [in_two, counts.most_found::<V>(board, set, guesses, in_two)]
            },
        )
    }

    /// Whether the guesses `picked` have an order in which the side parts of the last few are within
    /// reach, when `left` guesses remain after the last.
    fn can_order(&mut self, picked: Set<W>, left: u32, aim: &Aim<W>) -> Result<bool, Cancelled> {
        if picked.is_empty() || left == aim.tail + CHECKED_PICKS {
            return Ok(true);
        }
        let board = &self.root.board;
        'last: for last in picked.iter() {
            let earlier = picked - Set::one(last);
            let faced = earlier.iter().fold(aim.whole.set, |set, guess| set & board.parts(guess)[0]);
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

    /// Adds to or takes from `widths` what each guess covers of `words`.
    #[inline(always)]
    fn recount(&mut self, widths: &[Line; W], words: Set<W>, apply: impl Fn(V, V) -> V) -> [Line; W] {
        let (mut sums, mut out) = ([[V::splat(0); MOST_PARTS]; W], [Line::ZERO; W]);
        for &word in words.list(&mut self.local.lists[0]) {
            let row = &self.root.board.covered_by[usize::from(word)];
            for (line, part) in vectors::<V, W>() {
                sums[line][part] = sums[line][part].add(V::load(&row[line], part));
            }
        }
        for (line, part) in vectors::<V, W>() {
            apply(V::load(&widths[line], part), sums[line][part]).store(&mut out[line], part);
        }
        out
    }

    /// Whether more picks can leave little enough for the tail. `widths` says how much each guess
    /// covers of what is uncovered.
    fn complete(&mut self, cover: Cover<W>, widths: &[Line; W], aim: &Aim<W>) -> Result<bool, Cancelled> {
        V::enter(
            #[inline(always)]
            || {
                let Cover { picked, uncovered, mut guesses, picks } = cover;
                let (board, size) = (&self.root.board, uncovered.len());
                self.counter.node(size / 4 + 4)?;
                if size <= aim.remainder && self.within_reach(uncovered, aim.tail, aim.losses)? {
                    return if picks > 0 { Ok(true) } else { self.can_order(picked, aim.tail, aim) };
                }
                if picks == 0 {
                    return Ok(false);
                }
                // What is left has fewer rare scores than the whole had, so the tail may find fewer.
                let mut aim = *aim;
                if (picks >= WORTH_A_RECOUNT || self.params.context.switches.stress) && !picked.is_empty() {
                    aim.remainder =
                        aim.losses + self.most_found(uncovered, board.legal(uncovered))[aim.tail as usize - 2];
                }
                let (aim, mut widest) = (&aim, V::splat(0));
                for (line, part) in vectors::<V, W>() {
                    widest = widest.max(V::load(&widths[line], part).keep(V::mask(guesses.0[line], part)));
                }
                // Later picks cover no more than the next one does, so that must cover its share of what is too much.
                let (needed, mut shared) = (size.saturating_sub(aim.remainder).max(1), Vec::new());
                for width in (needed.div_ceil(picks)..=widest.greatest().into()).rev() {
                    let wide = lanes_at_least::<V, W>(widths, width as u8);
                    while let Some(guess) = board.one_of_each(wide & guesses, uncovered).first() {
                        debug_assert_eq!(
                            usize::from(widths[guess / TILE].0[guess % TILE]),
                            (uncovered - board.parts(guess)[0]).len()
                        );
                        guesses = guesses - Set::one(guess);
                        if picks >= LONG || self.params.context.switches.stress {
                            shared.push((guess, guesses));
                        } else if self.pick(guess, Cover { guesses, ..cover }, widths, aim)? {
                            return Ok(true);
                        }
                        // Every set of guesses with this one, or a twin in its place, has now been tried.
                        guesses = guesses - board.class(guess);
                    }
                }
                if shared.is_empty() { Ok(false) } else { self.share_picks(&shared, cover, widths, aim) }
            },
        )
    }

    /// Whether a cover can be completed with `guess` as its next and widest pick.
    #[inline(always)]
    fn pick(&mut self, guess: usize, cover: Cover<W>, widths: &[Line; W], aim: &Aim<W>) -> Result<bool, Cancelled> {
        let (board, picks) = (&self.root.board, cover.picks - 1);
        let uncovered = cover.uncovered & board.parts(guess)[0];
        let (size, mut guesses) = (uncovered.len(), cover.guesses);
        if size > aim.remainder {
            // The pick after this one must cover its share, and no guess covers more then than it does now.
            let share = (size - aim.remainder).div_ceil(picks.max(1));
            if picks == 0 || share > 255 {
                return Ok(false);
            }
            guesses = guesses & lanes_at_least::<V, W>(widths, share as u8);
            if guesses.len() <= FEW {
                self.counter.spend(FEW / 4)?;
                let mut least = size;
                for (line, &bits) in guesses.0.iter().enumerate() {
                    for lane in ones(bits) {
                        least = least.min((uncovered & board.parts(line * TILE + lane)[0]).len());
                    }
                }
                if size - least < share {
                    return Ok(false);
                }
            }
        }
        let widths = self.recount(widths, cover.uncovered - uncovered, V::sub);
        self.complete(Cover { picked: cover.picked | Set::one(guess), uncovered, picks, ..cover }, &widths, aim)
    }

    /// Whether any of `picks` completes a cover. Each comes with the guesses that may follow it. Those that
    /// fail go to the cache, so that a search that was cancelled takes up where it was.
    fn share_picks(
        &mut self,
        picks: &[(usize, Set<W>)],
        cover: Cover<W>,
        widths: &[Line; W],
        aim: &Aim<W>,
    ) -> Result<bool, Cancelled> {
        let (params, size, completed) = (self.params, aim.whole.set.len(), AtomicBool::new(false));
        // The picks were made in the one order that lists them, so they settle all the rest.
        let question = self.key(aim.whole, size) + Key::of(Fact::Pick, (aim.losses as u64 + 1) << 32);
        let earlier = cover.picked.iter().fold(question, |key, guess| key + Key::of(Fact::Pick, guess as u64));
        let job = |searcher: &mut Self, index: usize| {
            let (guess, guesses) = picks[index];
            let key = earlier + Key::of(Fact::Pick, guess as u64);
            if params.lookup(key).is_some() {
                return Ok(Flow::Next);
            }
            let completes = V::enter(
                #[inline(always)]
                || searcher.pick(guess, Cover { guesses, ..cover }, widths, aim),
            )?;
            if completes {
                completed.store(true, Relaxed);
                return Ok(Flow::Done);
            }
            params.remember(key, CachedBound { bound: 1, stage: Stage::Searched }, size);
            Ok(Flow::Next)
        };
        // The widest pick goes alone, since it completes most covers that can be completed.
        threads::each(self, 1, 0..1, job)?;
        if !completed.load(Relaxed) {
            threads::each(self, params.threads(true), 1..picks.len(), job)?;
        }
        Ok(completed.into_inner())
    }
}
