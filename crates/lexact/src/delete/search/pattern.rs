//! A word's canonical form: the permutation with the same conflicts.

use crate::delete::word::Key;

/// The permutation of `0..len` with the same conflicts as `keys`: equal letters are ranked in falling order.
pub(super) fn of(keys: &[Key]) -> Vec<Key> {
    let mut places: Vec<usize> = (0..keys.len()).rev().collect();
    places.sort_by_key(|&place| keys[place]);
    let mut pattern = vec![0; keys.len()];
    for (rank, place) in places.into_iter().enumerate() {
        pattern[place] = rank as Key;
    }
    pattern
}

/// Writes into `child` a pattern with the same winner as `pattern` less one letter.
///
/// Letters that conflict with nothing are left out in pairs: whoever wins without such a pair answers the
/// deletion of one with that of the other. An odd one goes first, since its place changes no conflict.
pub(super) fn after(pattern: &[Key], letter: usize, child: &mut Vec<Key>) {
    let gone = pattern[letter];
    child.clear();
    child.extend_from_slice(&pattern[..letter]);
    child.extend_from_slice(&pattern[letter + 1..]);
    child.iter_mut().for_each(|key| *key -= Key::from(*key > gone));

    let (mut kept, mut idle, mut top) = (0, 0, 0);
    for place in 0..child.len() {
        let key = child[place];
        // A letter is idle if those before it are exactly the smaller ones.
        let is_idle = key as usize == place && top <= key;
        top = top.max(key);
        child[kept] = key.wrapping_sub(idle);
        idle += Key::from(is_idle);
        kept += usize::from(!is_idle);
    }
    child.truncate(kept);
    if idle % 2 == 1 {
        child.iter_mut().for_each(|key| *key += 1);
        child.insert(0, 0);
    }
}

/// Whether deleting `letter` leaves the same pattern as deleting the letter before it.
pub(super) fn is_twin(pattern: &[Key], letter: usize) -> bool {
    letter > 0 && pattern[letter].abs_diff(pattern[letter - 1]) == 1
}

pub(super) fn fingerprint(pattern: &[Key]) -> u128 {
    xxhash_rust::xxh3::xxh3_128(bytemuck::cast_slice(pattern))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::delete::testing::{Random, brute_force, permutations};
    use crate::delete::word::without;

    #[test]
    fn a_pattern_has_the_outcomes_of_its_word() {
        let mut random = Random::new(8);
        for _ in 0..200 {
            let keys = random.word(9);
            assert_eq!(brute_force(&of(&keys)), brute_force(&keys));
        }
    }

    #[test]
    fn twins_and_idle_pairs_change_no_winner() {
        let (mut random, mut child, mut shortened) = (Random::new(9), Vec::new(), 0);
        for pattern in permutations(6).into_iter().chain((0..300).map(|_| of(&random.word(11)))) {
            let lost = brute_force(&pattern);
            for letter in 0..pattern.len() {
                after(&pattern, letter, &mut child);
                assert_eq!(of(&child), child);
                assert_eq!(brute_force(&child).pop(), Some(lost[(lost.len() - 1) ^ 1 << letter]), "{pattern:?}");
                shortened += usize::from(child.len() + 1 < pattern.len());
                if is_twin(&pattern, letter) {
                    assert_eq!(of(&without(&pattern, letter)), of(&without(&pattern, letter - 1)));
                }
            }
        }
        assert!(shortened > 100);
    }
}
