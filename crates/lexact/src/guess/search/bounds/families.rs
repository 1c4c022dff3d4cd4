//! The covering bound for caps: a family of near twins, such as `_ills`, may need more guesses than are left.
//!
//! A guess gives most of a family one feedback, and *covers* the members that it gives another. The
//! game may keep answering with that common feedback. So with `k` guesses left, the first `k - 1`
//! must cover all members but one; each further member that they leave is lost. That is a small set-cover problem.
//!
//! The argument holds for any subset of the candidates and any scoring; near twins are only where it
//! is likely to succeed. It lets every word be guessed, so it holds in the restricted modes too.

use std::cmp::Reverse;
use std::sync::OnceLock;

use crate::base::mix;
use crate::guess::scoring::Scorer;
use crate::guess::scoring::Scoring;
use crate::guess::scoring::kernel::{Line, TILE, ones};
use crate::guess::search::model::{CachedBound, Problem};
use crate::guess::search::runtime::{Fact, Key, SearchContext};

/// A set of one family's members, a bit for each.
pub(crate) type Members = u32;

/// A smaller family is left to the search.
const SMALLEST: usize = 5;
/// The sets of guesses that one test may try. If it needs more, it refutes nothing.
const MOST_STEPS: u32 = 20_000;

struct Family {
    /// The position that its members differ in.
    blank: usize,
    secrets: Vec<u32>,
    /// What the guesses cover, without the covers that lie inside another.
    covers: OnceLock<Vec<Members>>,
}

#[derive(Clone, Copy)]
struct Membership {
    secret: u32,
    family: u32,
    size: u32,
    bit: Members,
}

/// What the families say of one set.
#[derive(Clone, Copy, Default)]
pub(crate) struct Twins {
    /// A weight that every strategy loses.
    pub lost: u64,
    /// The most members that one family has in the set, or 0 if none has enough to threaten the cap.
    pub most: u32,
}

/// The losses of several families. Those with the same blank share no word, so their losses add up. Others may share one.
#[derive(Default)]
pub(crate) struct Losses {
    by_blank: Vec<u64>,
    /// A weight that they lose together.
    pub most: u64,
}

pub(crate) struct Families {
    families: Vec<Family>,
    /// Secret by secret, the families that it is in, the largest first. `starts` has each secret's place here.
    memberships: Vec<Membership>,
    starts: Vec<u32>,
    /// The size of the largest family.
    largest: u32,
}

impl Families {
    /// Finds the sets of secrets that differ in one position only.
    pub fn new(context: &SearchContext) -> Self {
        let (problem, smallest) = (context.problem, if context.switches.stress { 3 } else { SMALLEST });
        let (mut families, mut memberships) = (Vec::new(), Vec::new());
        let positions = if matches!(problem.scoring, Scoring::Table(_)) { 0 } else { problem.length };
        for blank in 0..positions {
            // Patterns that collide only make a family that is less useful.
            let pattern = |secret: u32| {
                let others = problem.word(secret).iter().enumerate().filter(|&(position, _)| position != blank);
                (others.fold(0, |hash, (_, &letter)| mix(hash + 1 + u64::from(letter))), secret)
            };
            let mut patterns: Vec<(u64, u32)> = (0..problem.secrets as u32).map(pattern).collect();
            patterns.sort_unstable();
            for twins in patterns.chunk_by(|a, b| a.0 == b.0).filter(|twins| twins.len() >= smallest) {
                let secrets: Vec<u32> = twins.iter().take(Members::BITS as usize).map(|twin| twin.1).collect();
                let (family, size) = (families.len() as u32, secrets.len() as u32);
                let member = |(bit, &secret): (usize, &u32)| Membership { secret, family, size, bit: 1 << bit };
                memberships.extend(secrets.iter().enumerate().map(member));
                families.push(Family { blank, secrets, covers: OnceLock::new() });
            }
        }
        let largest = families.iter().map(|family| family.secrets.len() as u32).max().unwrap_or(0);
        memberships.sort_by_key(|member| (member.secret, Reverse(member.size)));
        let start = |secret: u32| memberships.partition_point(|member| member.secret < secret) as u32;
        let starts = (0..=problem.secrets as u32).map(start).collect();
        Self { families, memberships, starts, largest }
    }

    /// Whether a set is large enough to hold a family that is too hard for `left` guesses.
    #[inline]
    pub fn may_bind(context: &SearchContext, size: usize, left: u32) -> bool {
        context.switches.families && left >= 2 && fewest(context, left) as usize <= size.min(Members::BITS as usize)
    }

    /// The families that may be too hard for `left` guesses, each with its members among `secrets`.
    /// `present` is scratch space, all 0 between calls.
    pub fn large(
        &self,
        context: &SearchContext,
        secrets: impl Iterator<Item = u32>,
        left: u32,
        present: &mut Vec<Members>,
    ) -> Vec<(u32, Members)> {
        let fewest = fewest(context, left);
        if self.largest < fewest {
            return Vec::new();
        }
        present.resize(self.families.len(), 0);
        let mut seen = Vec::new();
        for secret in secrets.map(|secret| secret as usize) {
            let memberships = &self.memberships[self.starts[secret] as usize..self.starts[secret + 1] as usize];
            for &Membership { family, bit, .. } in memberships.iter().take_while(|member| member.size >= fewest) {
                if present[family as usize] == 0 {
                    seen.push((family, 0));
                }
                present[family as usize] |= bit;
            }
        }
        seen.retain_mut(|(family, members)| {
            *members = std::mem::take(&mut present[*family as usize]);
            members.count_ones() >= fewest
        });
        seen
    }

    /// Tests the families among `secrets` against `left` guesses. `words` has every word of the problem, and `scratch` is kept between calls.
    pub fn examine(
        &self,
        context: &SearchContext,
        words: &Scorer,
        secrets: impl Iterator<Item = u32>,
        left: u32,
        scratch: &mut Vec<u32>,
    ) -> Twins {
        let (mut most, mut losses) = (0, Losses::default());
        for (index, members) in self.large(context, secrets, left, scratch) {
            most = members.count_ones().max(most);
            self.add_loss(context, words, (index, members), left, &mut losses);
        }
        Twins { lost: losses.most, most }
    }

    /// All members of a family, in the order of their bits.
    pub fn secrets(&self, index: u32) -> &[u32] {
        &self.families[index as usize].secrets
    }

    /// Adds what `left` guesses lose among some members of a family.
    pub fn add_loss(
        &self,
        context: &SearchContext,
        words: &Scorer,
        (index, members): (u32, Members),
        left: u32,
        losses: &mut Losses,
    ) {
        let family = &self.families[index as usize];
        let key =
            Key::of(Fact::Family, u64::from(index) << 32 | u64::from(members)) + Key::of(Fact::Question, left.into());
        let known = context.cache.get(key).unwrap_or_else(|| {
            let known = CachedBound::scanned(family.lost(context.problem, words, members, left).into());
            let _ = context.cache.put(key, known, members.count_ones() as usize);
            known
        });
        if known.bound > 0 {
            losses.by_blank.resize(context.problem.length, 0);
            losses.by_blank[family.blank] += known.bound as u64;
            losses.most = losses.most.max(losses.by_blank[family.blank]);
        }
    }
}

/// A good guess covers two members or more, so a family with fewer than this is seldom too hard.
fn fewest(context: &SearchContext, left: u32) -> u32 {
    if context.switches.stress { left.saturating_add(1) } else { left.saturating_mul(2) }
}

impl Family {
    /// A weight that `left` guesses lose among `members`. Each weight in turn is a threshold, and the members that
    /// reach it pay for their losses what it is above the last one.
    fn lost(&self, problem: &Problem, words: &Scorer, mut members: Members, left: u32) -> u64 {
        let covers = self.covers.get_or_init(|| self.covers(problem, words));
        let weight = |bit: usize| problem.weight(self.secrets[bit]);
        let (mut lost, mut paid, steps) = (0, 0, &mut { MOST_STEPS });
        while let Some(threshold) = ones(members.into()).map(weight).min() {
            let count = (1..).take_while(|&spared| !can_cover(covers, members, spared, left - 1, steps)).count();
            if count == 0 {
                break;
            }
            (lost, paid) = (lost + count as u64 * (threshold - paid), threshold);
            members = ones(members.into()).filter(|&bit| weight(bit) > paid).fold(0, |rest, bit| rest | 1 << bit);
        }
        lost
    }

    fn covers(&self, problem: &Problem, words: &Scorer) -> Vec<Members> {
        let letters: Vec<u8> = self.secrets.iter().flat_map(|&secret| problem.word(secret)).copied().collect();
        let (mut planes, mut lines, mut covers) = (Vec::new(), vec![Line::ZERO; self.secrets.len()], Vec::new());
        for tile in 0..problem.words().div_ceil(TILE) {
            words.label_tile(tile, &letters, &mut planes, &mut lines);
            // Boyer and Moore's vote finds the common feedback. Any other would give a valid bound too.
            let (mut common, mut votes, mut covered) = ([0; TILE], [0u8; TILE], [0; TILE]);
            for line in &lines {
                for lane in 0..TILE {
                    common[lane] = if votes[lane] == 0 { line.0[lane] } else { common[lane] };
                    votes[lane] = if common[lane] == line.0[lane] { votes[lane] + 1 } else { votes[lane] - 1 };
                }
            }
            for (bit, line) in lines.iter().enumerate() {
                for lane in 0..TILE {
                    covered[lane] |= Members::from(line.0[lane] != common[lane]) << bit;
                }
            }
            covers.extend_from_slice(&covered[..TILE.min(problem.words() - tile * TILE)]);
        }
        maximal(covers)
    }
}

/// The covers that lie inside no other, the widest first.
fn maximal(mut covers: Vec<Members>) -> Vec<Members> {
    covers.sort_unstable();
    covers.dedup();
    covers.sort_by_key(|cover| Reverse(cover.count_ones()));
    let mut kept: Vec<Members> = Vec::new();
    for cover in covers {
        if kept.iter().all(|wider| cover & !wider != 0) {
            kept.push(cover);
        }
    }
    kept
}

/// False only if no `picks` of the covers leave at most `spared` of `members`.
fn can_cover(covers: &[Members], members: Members, spared: u32, picks: u32, steps: &mut u32) -> bool {
    let needed = members.count_ones().saturating_sub(spared);
    if needed == 0 || picks == 0 || *steps == 0 {
        return needed == 0 || picks > 0;
    }
    *steps -= 1;
    let width = |cover: &Members| (cover & members).count_ones();
    let widest = covers.iter().map(width).max().unwrap_or(0);
    if widest >= needed || widest * picks < needed {
        return widest >= needed;
    }
    // Each set of covers is tried once, its widest first. That one covers at least its share, and
    // none can be so narrow that the widest could not make up for it.
    let useful = covers.iter().filter(|cover| width(cover) > 0 && width(cover) + widest * (picks - 1) >= needed);
    let mut useful: Vec<Members> = useful.map(|cover| cover & members).collect();
    if picks == 2 {
        let mut leading = useful.iter().filter(|cover| 2 * cover.count_ones() >= needed);
        return leading.any(|first| useful.iter().any(|second| (first | second).count_ones() >= needed));
    }
    useful.sort_unstable_by_key(|&cover| (Reverse(cover.count_ones()), cover));
    useful.dedup();
    let mut leading = (0..useful.len()).take_while(|&at| useful[at].count_ones() * picks >= needed);
    leading.any(|at| can_cover(&useful[at + 1..], members & !useful[at], spared, picks - 1, steps))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn covering_agrees_with_trying_every_choice() {
        fn by_trial(covers: &[Members], members: Members, spared: u32, picks: u32) -> bool {
            members.count_ones() <= spared
                || (picks > 0 && covers.iter().any(|cover| by_trial(covers, members & !cover, spared, picks - 1)))
        }
        let (random, mut refuted) = (&mut Random::new(3), 0);
        for _ in 0..3000 {
            let covers: Vec<Members> =
                (0..random.index(12)).map(|_| (random.next() & random.next()) as u32 & 0xFFF).collect();
            let (members, picks) = ((random.next() | random.next()) as u32 & 0xFFF, random.index(5) as u32);
            let spared = 1 + random.index(3) as u32;
            let expected = by_trial(&covers, members, spared, picks);
            assert_eq!(can_cover(&maximal(covers), members, spared, picks, &mut { MOST_STEPS }), expected);
            refuted += u32::from(!expected);
        }
        assert!((500..2500).contains(&refuted));
    }
}
