//! Bounds and rates guesses by the sizes of their parts.
//!
//! Both measures are sums of ramps: each part adds how far its size is above some knots. So where
//! there are few codes, a tile of guesses is rated in a few vector steps for each knot. With weights,
//! a part's lightest candidates are the ones beyond a knot.

use super::Searcher;
use super::node::Node;
use crate::guess::scoring::kernel::count::FEW_CODES;
use crate::guess::scoring::kernel::{Kernel, Lanes, Line, TILE, count, ones};
use crate::guess::search::bounds::BranchingFactor;
use crate::guess::search::model::{Cost, Costs, Move, after};
use crate::guess::search::runtime::Cancelled;

/// With fewer guesses wanted in a tile, measuring them one by one is quicker.
const WORTH_A_TILE: u32 = 4;
/// Estimates are in these fractions of a guess.
const UNIT: u32 = 16;

/// What each candidate of a part adds beyond the first `knot`.
#[derive(Clone, Copy)]
struct Ramp {
    knot: u32,
    steps: u32,
    lost: u32,
    estimate: u32,
}

/// The sums of the ramps for one guess.
#[derive(Clone, Copy, Default)]
struct Rating {
    steps: u64,
    lost: u64,
    estimate: u64,
}

/// The ramps for the parts of a set: those of [`BranchingFactor::least`], and an estimate of the total that
/// grows as `m log m`. The estimate only orders guesses.
fn ramps(size: usize, left: u32, branching: BranchingFactor, codes: u32) -> Vec<Ramp> {
    let mut ramps = Vec::new();
    for (guesses, reach) in (0..=left).zip(branching.reaches()).take_while(|&(_, reach)| reach < size as u64) {
        let last = u32::from(guesses == left);
        ramps.push(Ramp { knot: reach as u32, steps: 1 - last, lost: last, estimate: 0 });
    }
    let doubling = 17u32.div_ceil(codes.max(2).ilog2() + 1);
    let knots = [(0, UNIT), (1, UNIT)].into_iter().chain((1..size.ilog2() + 1).map(|power| (1 << power, doubling)));
    for (knot, estimate) in knots {
        match ramps.iter_mut().find(|ramp| ramp.knot == knot) {
            Some(ramp) => ramp.estimate = estimate,
            None => ramps.push(Ramp { knot, steps: 0, lost: 0, estimate }),
        }
    }
    ramps
}

impl Rating {
    #[inline]
    fn of_part(ramps: &[Ramp], size: u32) -> Self {
        ramps.iter().fold(Self::default(), |sum, ramp| {
            let above = size.saturating_sub(ramp.knot);
            sum.plus(Self {
                steps: (above * ramp.steps).into(),
                lost: (above * ramp.lost).into(),
                estimate: (above * ramp.estimate).into(),
            })
        })
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        Self { steps: self.steps + other.steps, lost: self.lost + other.lost, estimate: self.estimate + other.estimate }
    }

    #[inline]
    fn cost(self, costs: Costs) -> Cost {
        costs.of(self.steps, self.lost)
    }

    /// What a part's candidate adds if `rank` others are before it.
    fn of_rank(ramps: &[Ramp], rank: u32) -> Self {
        Self::of_part(ramps, rank + 1).minus(Self::of_part(ramps, rank))
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        Self { steps: self.steps - other.steps, lost: self.lost - other.lost, estimate: self.estimate - other.estimate }
    }

    #[inline]
    fn times(self, weight: u64) -> Self {
        Self { steps: self.steps * weight, lost: self.lost * weight, estimate: self.estimate * weight }
    }
}

impl Searcher<'_> {
    /// Gives `visit` each of `columns`, a bit for each, with its bound and estimate, and returns the
    /// most parts that it saw, or more. A guess that tells nothing may be left out, and so may one whose bound
    /// reaches `limit`, if one that is given has no higher bound and reaches it too.
    pub(super) fn weigh(
        &mut self,
        node: &Node,
        columns: &[u64],
        limit: Cost,
        mut visit: impl FnMut(Move),
    ) -> Result<u32, Cancelled> {
        let (context, costs, size) = (self.params.context, self.params.costs, node.set.len());
        let codes = context.problem.codes();
        let ramps = ramps(size, after(node.left), node.branching, codes);
        let (hits, hit) = (node.own_columns(), Rating::of_part(&ramps, 1));
        let (weight, weighted) = (node.weight(), node.table.is_weighted());
        let vectors = node.table.lines().filter(|_| codes as usize <= FEW_CODES && size < 256 && !weighted);
        let (mut by_size, mut most_parts) = (Vec::new(), if vectors.is_some() { codes } else { 0 });
        // With no loss in sight, the steps alone say whether a bound reaches the limit.
        let is_by_steps = costs.step == 1 && ramps.iter().all(|ramp| ramp.lost == 0);
        let most_steps = u32::try_from(limit.saturating_sub(weight.into())).unwrap_or(u32::MAX);
        let (mut sums, mut least_beyond) = ([[0; TILE]; 3], u32::MAX);
        for (tile, &bits) in columns.iter().enumerate().filter(|&(_, &bits)| bits != 0) {
            let mut offer = |lane: usize, rating: Rating| {
                let guess = (tile * TILE + lane) as u32;
                let hits = hits[tile] >> lane & 1 == 1;
                let rating = if hits {
                    rating.minus(hit.times(context.problem.weight(node.table.guesses.ids[guess as usize])))
                } else {
                    rating
                };
                let bound = costs.of(weight, 0) + rating.cost(costs);
                visit(Move { guess, place: node.table.guesses.place(guess), order: rating.estimate, bound });
            };
            if let Some(lines) = vectors.filter(|_| bits.count_ones() >= WORTH_A_TILE) {
                self.counter.spend(2 * size + 64)?;
                let cells = &lines[tile * node.table.secrets.len()..];
                Rate { cells, set: node.set, codes: codes as usize, ramps: &ramps, sums: &mut sums }
                    .run_at(context.switches.level);
                let steps = |lane: usize| sums[0][lane] - (hits[tile] >> lane & 1) as u32 * hit.steps as u32;
                let matters = |&lane: &usize| {
                    let (steps, before) = (steps(lane), least_beyond);
                    least_beyond = before.min(if steps >= most_steps { steps } else { u32::MAX });
                    !is_by_steps || steps < before
                };
                ones(bits).filter(matters).for_each(|lane| {
                    offer(
                        lane,
                        Rating {
                            steps: sums[0][lane].into(),
                            lost: sums[1][lane].into(),
                            estimate: sums[2][lane].into(),
                        },
                    )
                });
                continue;
            }
            if weighted {
                if by_size.is_empty() {
                    by_size.extend((0..size as u32).map(|rank| Rating::of_rank(&ramps, rank)));
                }
                for lane in ones(bits) {
                    self.counter.spend(size + 16)?;
                    let mut sum = Rating::default();
                    node.table.read(context.problem, (tile * TILE + lane) as u32, node.set, &mut self.splitter.scratch);
                    self.splitter.count(context.problem, |index, rank| {
                        sum = sum.plus(by_size[rank as usize].times(node.table.weight(node.set[index])));
                    });
                    most_parts = most_parts.max(self.splitter.sizes.len() as u32);
                    if self.splitter.sizes.len() > 1 {
                        offer(lane, sum);
                    }
                }
                continue;
            }
            if by_size.is_empty() {
                by_size.extend((0..=size as u32).map(|size| Rating::of_part(&ramps, size)));
            }
            let columns: Vec<u32> = ones(bits).map(|lane| (tile * TILE + lane) as u32).collect();
            self.splitter.measure_all(
                context,
                &mut self.counter,
                node.table,
                node.set,
                &columns,
                |column, sizes| {
                    most_parts = most_parts.max(sizes.len() as u32);
                    if sizes.len() > 1 {
                        offer(
                            column as usize % TILE,
                            sizes.iter().fold(Rating::default(), |sum, &size| sum.plus(by_size[size as usize])),
                        );
                    }
                },
            )?;
        }
        Ok(most_parts)
    }
}

struct Rate<'a> {
    cells: &'a [Line],
    set: &'a [u32],
    codes: usize,
    ramps: &'a [Ramp],
    /// The steps, the lost and the estimate, for each lane.
    sums: &'a mut [[u32; TILE]; 3],
}

impl Kernel for Rate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let mut sizes = [Line::ZERO; FEW_CODES];
        count::sizes::<V>(self.cells, self.set, &mut sizes[..self.codes.next_multiple_of(16)]);
        *self.sums = [[0; TILE]; 3];
        for ramp in self.ramps {
            let mut above = Line::ZERO;
            for part in 0..V::PARTS {
                let mut sum = V::splat(0);
                for line in &sizes[..self.codes] {
                    sum = sum.add(V::load(line, part).saturating_sub(V::splat(ramp.knot as u8)));
                }
                sum.store(&mut above, part);
            }
            for (sums, weight) in self.sums.iter_mut().zip([ramp.steps, ramp.lost, ramp.estimate]) {
                if weight > 0 {
                    for (sum, &above) in sums.iter_mut().zip(&above.0) {
                        *sum += u32::from(u16::from(above) * weight as u16);
                    }
                }
            }
        }
    }
}
