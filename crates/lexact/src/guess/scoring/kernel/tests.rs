//! Every kernel against its scalar twin, at every level of this CPU.

use std::collections::BTreeSet;

use super::repeats::{self, ESCAPE, Live, PAIRWISE_ROWS, Rows, Sums};
use super::score::Scorer;
use super::{Kernel, Lanes, Line, TILE, at_least, count};
use crate::base::{Level, Random};
use crate::guess::scoring::{FeedbackMatrix, Scoring};

fn code(planes: &[Line], lane: usize) -> u32 {
    planes.iter().rev().fold(0, |code, plane| code * 243 + u32::from(plane.0[lane]))
}

fn random_line(random: &mut Random, below: usize) -> Line {
    Line(std::array::from_fn(|_| random.index(below) as u8))
}

fn assert_scored_alike(scoring: &Scoring, length: usize, letters: &[u8]) {
    let words: Vec<&[u8]> = letters.chunks(length).collect();
    for level in Level::all() {
        let scorer = Scorer::at(level, scoring, length, words.iter().copied());
        let (mut codes, planes) = (Vec::new(), scorer.planes());
        let mut lines = vec![Line::ZERO; words.len() * planes];
        for (index, guess) in words.iter().enumerate() {
            let expected: Vec<u32> = words.iter().map(|secret| scoring.score(guess, secret)).collect();
            scorer.score_guess(guess, &mut codes);
            assert_eq!(codes, expected, "{level:?} {scoring:?} {guess:?}");
            if index % TILE == 0 {
                scorer.score_tile(index / TILE, letters, &mut lines);
            }
            let column: Vec<u32> = lines.chunks(planes).map(|planes| code(planes, index % TILE)).collect();
            assert_eq!(column, expected, "{level:?} {scoring:?} {guess:?}");
        }
    }
}

#[test]
fn tables_are_looked_up_as_the_scalar_scores_say() {
    let mut random = Random::new(5);
    for (count, misses) in [(1, 1), (63, 242), (64, 243), (65, 3), (300, FeedbackMatrix::MAX_MISSES)] {
        let matrix =
            FeedbackMatrix::new(count, misses, (0..count * count).map(|_| random.index(misses) as u16).collect());
        let letters: Vec<u8> = (0..count as u32).rev().flat_map(FeedbackMatrix::spell).collect();
        assert_scored_alike(&Scoring::Table(matrix.into()), FeedbackMatrix::LENGTH, &letters);
    }
}

#[test]
fn scorers_match_the_scalar_scores() {
    let mut random = Random::new(1);
    for scoring in [Scoring::Matches, Scoring::Colours, Scoring::Pegs, Scoring::Common] {
        for length in [1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13, scoring.max_length()] {
            for (count, alphabet) in [(1, 2), (15, 1), (17, 2), (33, 3), (63, 5), (64, 255), (65, 4), (130, 26)] {
                let letters: Vec<u8> = (0..count * length).map(|_| random.index(alphabet) as u8).collect();
                assert_scored_alike(&scoring, length, &letters);
            }
        }
    }
}

struct Counts<'a>(&'a [Line], &'a [u32], usize);

impl Kernel for Counts<'_> {
    type Output = (Line, [Line; count::FEW_CODES]);

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let Self(cells, rows, codes) = self;
        let parts = count::distinct::<V>(cells, cells, rows, codes);
        let mut sizes = [Line::ZERO; count::FEW_CODES];
        count::sizes::<V>(cells, rows, &mut sizes[..codes.next_multiple_of(16).min(count::FEW_CODES)]);
        (parts, sizes)
    }
}

#[test]
fn counts_match_plain_counts() {
    let mut random = Random::new(2);
    for codes in [2, 15, 16, 17, 32, 33, 64, 96, 128, 129, 160, 161, 243, 256] {
        let cells: Vec<Line> = (0..300).map(|_| random_line(&mut random, codes)).collect();
        for count in [1, 2, 3, 15, 16, 31, 57, 128, 255] {
            let rows: Vec<u32> = (0..count).map(|_| random.index(cells.len()) as u32).collect();
            for level in Level::all() {
                let (parts, sizes) = Counts(&cells, &rows, codes).run_at(level);
                for lane in 0..TILE {
                    let column: Vec<u8> = rows.iter().map(|&row| cells[row as usize].0[lane]).collect();
                    assert_eq!(usize::from(parts.0[lane]), column.iter().collect::<BTreeSet<_>>().len(), "{level:?}");
                    for (code, line) in (0..).zip(&sizes) {
                        assert_eq!(usize::from(line.0[lane]), column.iter().filter(|&&c| c == code).count());
                    }
                }
            }
        }
    }
}

/// The live lanes and their sums: by pairs, by pairs without weights, by marks and from counts.
struct Repeats<'a>(Rows<'a>, Live, usize);

impl Kernel for Repeats<'_> {
    type Output = [(u64, Sums); 4];

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let Self(rows, live, codes) = self;
        let ([mut a, mut b, mut c, mut d], earlier) = ([[0; TILE]; 4], &mut [Line::ZERO; PAIRWISE_ROWS]);
        let few = Rows { rows: &rows.rows[..rows.rows.len().min(PAIRWISE_ROWS)], ..rows };
        let counts = count::distinct::<V>(rows.cells, rows.next, rows.rows, 256);
        let results = [
            (repeats::pairwise::<V, true>(few, live, earlier, &mut a), a),
            (repeats::pairwise::<V, false>(few, live, earlier, &mut b), b),
            (repeats::marked::<V>(rows, live, codes, &mut c), c),
            (repeats::from_counts::<V>(&counts, rows.rows.len() as u16, live, &mut d), d),
        ];
        assert_eq!(repeats::at_most::<V>(&c, live.most) & results[2].0, results[2].0);
        results
    }
}

#[test]
fn repeats_match_plain_sums() {
    let (mut random, mut survivors, mut dropped) = (Random::new(6), 0, 0);
    for (codes, size) in [3, 32, 33, 96, 128, 160, 161, 254]
        .into_iter()
        .flat_map(|codes| [1, 2, 3, 4, 5, 9, 30, 55, 56, 57, 300].map(|size| (codes, size)))
    {
        let mut cells: Vec<Line> = (0..size).map(|_| random_line(&mut random, codes)).collect();
        for line in cells.iter_mut().filter(|_| codes <= 160) {
            (0..20).for_each(|_| line.0[random.index(TILE)] = ESCAPE);
        }
        let heaviest = [2, 300, 60_000][random.index(3)];
        let amounts: Vec<u16> = (0..size).map(|_| 1 + random.index(heaviest) as u16).collect();
        let rows = Rows { cells: &cells, next: &cells, rows: &Vec::from_iter(0..size as u32), amounts: &amounts };
        let plain = |lane: usize, size: usize, weighted: bool, escapes: bool| {
            let is_repeat = |&row: &usize| {
                (!escapes || cells[row].0[lane] != ESCAPE)
                    && cells[..row].iter().any(|line| line.0[lane] == cells[row].0[lane])
            };
            (0..size)
                .filter(is_repeat)
                .fold(0u16, |sum, row| sum.saturating_add(if weighted { amounts[row] } else { 1 }))
        };
        let few = size.min(PAIRWISE_ROWS);
        for (kernel, (size, weighted, escapes)) in
            [(few, true, true), (few, false, true), (size, true, true), (size, false, false)].into_iter().enumerate()
        {
            let expected: Sums = std::array::from_fn(|lane| plain(lane, size, weighted, escapes));
            let live = Live { lanes: random.next() | random.next(), most: expected[random.index(TILE)] };
            for level in Level::all() {
                let (lanes, sums) = Repeats(rows, live, codes).run_at(level)[kernel];
                for lane in 0..TILE {
                    let stays = live.lanes >> lane & 1 == 1 && expected[lane] <= live.most;
                    assert_eq!(lanes >> lane & 1 == 1, stays, "{level:?}, kernel {kernel}, {codes} codes, {size} rows");
                    assert!(!stays || sums[lane] == expected[lane], "{level:?}, kernel {kernel}");
                    (survivors, dropped) = (survivors + u32::from(stays), dropped + u32::from(!stays));
                }
            }
        }
    }
    assert!(survivors > 1000 && dropped > 1000);
}

struct Operations(Line, Line, u64);

impl Kernel for Operations {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self(left, right, bits) = self;
        let (mut results, mut greatest, mut same) = ([Line::ZERO; 6], 0, 0);
        for part in 0..V::PARTS {
            let (a, b, mask) = (V::load(&left, part), V::load(&right, part), V::mask(bits, part));
            let vectors =
                [a.sub(b), a.saturating_add(b), a.saturating_sub(b), a.min(b), a.keep(mask), a.add_where(b, mask)];
            for (vector, line) in vectors.into_iter().zip(&mut results) {
                vector.store(line, part);
            }
            assert_eq!(a.sum(), left.0[part * V::WIDTH..][..V::WIDTH].iter().map(|&lane| u32::from(lane)).sum::<u32>());
            greatest = a.greatest().max(greatest);
            same |= V::bits(a.eq_where(b, mask), part);
        }
        assert_eq!(Some(greatest), left.0.into_iter().max());
        for lane in 0..TILE {
            let (a, b, on) = (left.0[lane], right.0[lane], (bits >> lane & 1) as u8);
            let expected =
                [a.wrapping_sub(b), a.saturating_add(b), a.saturating_sub(b), a.min(b), a * on, a.wrapping_add(b * on)];
            assert_eq!(results.map(|line| line.0[lane]), expected);
            assert_eq!(same >> lane & 1 == 1, on == 1 && a == b);
            assert_eq!(at_least::<V>(&left, b) >> lane & 1 == 1, a >= b);
        }
    }
}

#[test]
fn lane_operations_match_bytes() {
    let mut random = Random::new(3);
    for below in [2, 5, 200, 256].repeat(20) {
        for level in Level::all() {
            Operations(random_line(&mut random, below), random_line(&mut random, below), random.next()).run_at(level);
        }
    }
}

#[test]
fn labels_name_the_last_row_with_the_same_code() {
    let mut random = Random::new(4);
    for (rows, planes) in
        [1, 2, 3, 4, 5, 9, 63, 254].into_iter().flat_map(|rows| [2, 3, 4].map(|planes| (rows, planes)))
    {
        let lines: Vec<Line> = (0..rows * planes).map(|_| random_line(&mut random, 3)).collect();
        for level in Level::all() {
            let mut out = vec![Line::ZERO; rows];
            count::Label { planes: &lines, out: &mut out }.run_at(level);
            for lane in 0..TILE {
                let codes: Vec<u32> = lines.chunks(planes).map(|planes| code(planes, lane)).collect();
                for (own, line) in codes.iter().zip(&out) {
                    assert_eq!(codes.iter().rposition(|code| code == own), Some(line.0[lane].into()), "{level:?}");
                }
            }
        }
    }
}

struct Among<'a>(Rows<'a>, Live, std::ops::Range<usize>, Sums);

impl Kernel for Among<'_> {
    type Output = (u64, Sums);

    #[inline(always)]
    fn run<V: Lanes>(mut self) -> Self::Output {
        (repeats::among::<V>(self.0, self.1, self.2, &mut self.3), self.3)
    }
}

#[test]
fn repeats_among_some_codes_match_plain_sums() {
    let (mut random, mut survivors, mut dropped) = (Random::new(7), 0, 0);
    for size in [1, 2, 17, 90, 255, 256, 900] {
        for spans in [0..1, 0..2, 0..3, 0..4, 1..5, 3..7, 4..8, 5..8, 7..8] {
            let mut cells: Vec<Line> = (0..size).map(|_| random_line(&mut random, 254)).collect();
            cells.iter_mut().for_each(|line| (0..20).for_each(|_| line.0[random.index(TILE)] = ESCAPE));
            let rows = Rows { cells: &cells, next: &cells, rows: &Vec::from_iter(0..size as u32), amounts: &[] };
            let before: Sums = std::array::from_fn(|_| random.index(5) as u16);
            let expected: Sums = std::array::from_fn(|lane| {
                let codes = cells.iter().map(|line| line.0[lane]);
                let counted = codes.filter(|&code| code != ESCAPE && spans.contains(&usize::from(code / 32)));
                before[lane] + (counted.clone().count() - std::collections::BTreeSet::from_iter(counted).len()) as u16
            });
            let live = Live { lanes: random.next() | random.next(), most: expected[random.index(TILE)] };
            for level in Level::all() {
                let (lanes, sums) = Among(rows, live, spans.clone(), before).run_at(level);
                for lane in 0..TILE {
                    let stays = live.lanes >> lane & 1 == 1 && expected[lane] <= live.most;
                    assert_eq!(lanes >> lane & 1 == 1, stays, "{level:?}, spans {spans:?}, {size} rows");
                    assert!(!stays || sums[lane] == expected[lane], "{level:?}, spans {spans:?}, {size} rows");
                    (survivors, dropped) = (survivors + u32::from(stays), dropped + u32::from(!stays));
                }
            }
        }
    }
    assert!(survivors > 1000 && dropped > 1000);
}
