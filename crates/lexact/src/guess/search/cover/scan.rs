//! Bounds every guess on one set at once.

use super::CoverSearcher;
use super::profile::{Floors, Profile, SPAN, SPANS};
use super::set::Set;
use crate::guess::scoring::kernel::{Lanes, Line, MOST_PARTS, TILE, at_least};
use crate::guess::search::model::Cost;

/// Each vector of the lines that hold all guesses, as (line, part).
#[inline(always)]
pub(super) fn vectors<V: Lanes, const W: usize>() -> impl Iterator<Item = (usize, usize)> {
    (0..W * V::PARTS).map(|index| (index / V::PARTS, index % V::PARTS))
}

/// A lower bound on each guess's total, were there no cap.
pub(super) struct Scan<const W: usize> {
    /// The total is at least `base` plus this; 255 stands for no less, and for illegal guesses.
    pub above: [Line; W],
    pub base: Cost,
    pub least: Cost,
    pub profile: Profile,
}

impl<const W: usize> Scan<W> {
    #[inline(always)]
    pub fn bound(&self, guess: usize) -> Cost {
        self.base + Cost::from(self.above[guess / TILE].0[guess % TILE])
    }

    /// The guesses whose bounds are below `limit`, and perhaps illegal ones.
    #[inline(always)]
    pub fn below<V: Lanes>(&self, limit: Cost) -> Set<W> {
        let Ok(room) = u8::try_from(limit.saturating_sub(self.base)) else { return Set([u64::MAX; W]) };
        Set(std::array::from_fn(
            #[inline(always)]
            |line| !at_least::<V>(&self.above[line], room),
        ))
    }
}

/// The excess of a part of each size, for sizes of at most `most`.
#[inline(always)]
fn excess<V: Lanes>(floors: &Floors, sizes: V, most: usize) -> V {
    let span = V::splat(SPAN as u8);
    let (mut sum, mut rest) = (V::table(&floors.excess[0]).lookup(sizes.min(span)), sizes);
    for table in &floors.excess[1..most.div_ceil(SPAN).clamp(1, SPANS)] {
        rest = rest.saturating_sub(span);
        sum = sum.saturating_add(V::table(table).lookup(rest.min(span)));
    }
    sum
}

impl<V: Lanes, const W: usize> CoverSearcher<'_, V, W> {
    /// Scans a set, unless totals do not count.
    #[inline(always)]
    pub(super) fn scan(&mut self, set: Set<W>) -> Scan<W> {
        if self.params.costs.step == 0 {
            return Scan {
                above: [Line::ZERO; W],
                base: 0,
                least: 0,
                profile: Profile { hitting: [255; 3], any: [255; 3] },
            };
        }
        let board = &self.root.board;
        let (legal, zero, mut list) = (board.legal(set), V::splat(0), [0; 260]);
        let members = set.list(&mut list);
        let (size, rows) = (members.len(), &board.rows[..256]);

        let mut counts = [[[zero; 3]; MOST_PARTS]; W];
        for &member in members {
            let row = &rows[usize::from(member)].0;
            for (line, part) in vectors::<V, W>() {
                for rank in 0..3 {
                    counts[line][part][rank] = counts[line][part][rank].add(V::load(&row[rank][line], part));
                }
            }
        }

        let (mut hitting, mut any) = ([zero; 3], [zero; 3]);
        for (line, part) in vectors::<V, W>() {
            for rank in 0..3 {
                hitting[rank] = hitting[rank].max(counts[line][part][rank].keep(V::mask(set.0[line], part)));
                any[rank] = any[rank].max(counts[line][part][rank]);
            }
        }
        let hitting = [hitting[0].greatest(), hitting[1].greatest(), hitting[2].greatest()];
        let any =
            if board.only_candidates { hitting } else { [any[0].greatest(), any[1].greatest(), any[2].greatest()] };
        // The limit on rank 1 seldom counts, so it is kept only where it is tight: that makes few profiles.
        let first = if 5 * usize::from(any[0]) < size { any[0] } else { 255 };
        let profile = Profile { hitting: [first, hitting[1], hitting[2]], any: [first, any[1], any[2]] };
        let floors = self.local.floors(profile, size);

        // A part of m costs 2m - 1 and its excess, a rare candidate 1, and a hit nothing. So the total
        // is 3n - 2 hits - rare candidates - parts + excesses, which is never below 2n - 1.
        let base = (3 * size).saturating_sub(5 + usize::from(any[2])).max(2 * size - 1);
        let (one, offset) = (V::splat(1), V::splat((3 * size - base).min(255) as u8));
        let (mut above, mut room) = ([Line::ZERO; W], zero);
        for (line, part) in vectors::<V, W>() {
            let [first, second, rare] = counts[line][part];
            let hit = one.keep(V::mask(set.0[line], part));
            let common = V::splat(size as u8).sub(first).sub(second).sub(rare).sub(hit);
            let saved = hit.add(hit).add(common.min(one)).add(first.min(one)).add(second.min(one)).saturating_add(rare);
            let excesses = excess(floors, common, size)
                .saturating_add(excess(floors, first, any[0].into()))
                .saturating_add(excess(floors, second, SPAN));
            let bound = offset.saturating_sub(saved).saturating_add(excesses);
            let inverse = V::splat(255).sub(bound).keep(V::mask(legal.0[line], part));
            V::splat(255).sub(inverse).store(&mut above[line], part);
            room = room.max(inverse);
        }
        Scan { above, base: base as Cost, least: (base + usize::from(255 - room.greatest())) as Cost, profile }
    }
}
