//! Seeded puzzles of the kinds that provoke the cuts.

use std::sync::Arc;

use crate::base::Random;
use crate::guess::scoring::{FeedbackMatrix, Legality, Scoring};
use crate::guess::search::model::{Goal, Problem};

pub fn pick<T: Copy>(random: &mut Random, options: &[T]) -> T {
    options[random.index(options.len())]
}

fn word(random: &mut Random, length: usize, alphabet: usize) -> Vec<u8> {
    (0..length).map(|_| random.index(alphabet) as u8).collect()
}

fn assemble(random: &mut Random, scoring: Scoring, mut words: Vec<Vec<u8>>, most_secrets: usize) -> Problem {
    words.sort();
    words.dedup();
    for i in 1..words.len() {
        words.swap(i, random.index(i + 1));
    }
    let secrets = if random.index(2) == 0 { words.len() } else { 1 + random.index(words.len()) }.min(most_secrets);
    let hard = if scoring == Scoring::Colours { Legality::Hard } else { Legality::Free };
    Problem {
        scoring,
        length: words[0].len(),
        letters: words.concat(),
        secrets,
        weights: Vec::new(),
        legality: pick(random, &[Legality::Free, Legality::Free, hard, hard, Legality::Consistent]),
        cap: pick(random, &[0, 0, 0, 1, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 8]).try_into().ok().filter(|&cap| cap > 0),
        goal: pick(random, &[Goal::Average, Goal::Average, Goal::Worst, Goal::Losses, Goal::Survival]),
    }
}

/// Gives weights to a third of the problems whose goal counts them: nearly even ones, a few classes of
/// equal ones, or a few heavy words and a tail that is too light for 16 bits.
pub fn perhaps_weighted(random: &mut Random, problem: Problem) -> Problem {
    if !problem.goal.counts_total() || random.index(3) > 0 {
        return problem;
    }
    let kind = random.index(4);
    let weight = |_| match kind {
        0 => 1_000_000 + random.below(9),
        1 => 1 + random.below(3),
        2 => (1 << 30) / (1 + random.below(40)),
        _ => (1 << random.index(30)) + random.below(3),
    };
    Problem { weights: (0..problem.secrets).map(weight).collect(), ..problem }
}

fn any_scoring(random: &mut Random) -> Scoring {
    [Scoring::Matches, Scoring::Colours, Scoring::Colours, Scoring::Pegs, Scoring::Common][random.index(5)].clone()
}

/// Random words, often over a tiny alphabet.
pub fn scattered(random: &mut Random, most: usize) -> Problem {
    let (length, alphabet) = (pick(random, &[1, 2, 3, 3, 4, 5, 6, 11, 13]), pick(random, &[2, 3, 4, 6, 10, 20]));
    let words = (0..=random.index(most)).map(|_| word(random, length, alphabet)).collect();
    let scoring = any_scoring(random);
    assemble(random, scoring, words, most)
}

/// Some hundreds of secrets in a game of colours, and a few other guesses.
pub fn many_colours(random: &mut Random, length: usize, alphabet: usize) -> Problem {
    let secrets = (0..270).map(|_| word(random, length, alphabet)).collect();
    let others = (0..30).map(|_| word(random, length, alphabet)).collect();
    let (cap, goal) = (pick(random, &[None, Some(4), Some(5)]), pick(random, &[Goal::Average, Goal::Losses]));
    Problem { cap, goal, ..with_secrets(random, Scoring::Colours, secrets, others) }
}

/// Short words, so that there are few codes, parts stay large and clues bind.
pub fn crowded(random: &mut Random, most: usize) -> Problem {
    let (length, alphabet) = pick(random, &[(2, 6), (2, 8), (3, 3), (3, 4), (3, 5), (4, 3)]);
    let words = (0..most / 2 + random.index(most / 2)).map(|_| word(random, length, alphabet)).collect();
    let scoring = any_scoring(random);
    assemble(random, scoring, words, most * 2 / 3)
}

fn twin_words(random: &mut Random, most: usize) -> Vec<Vec<u8>> {
    let (length, alphabet) = (pick(random, &[2, 3, 4, 5, 7]), pick(random, &[4, 7, 12]));
    let stems: Vec<_> = (0..=random.index(3)).map(|_| word(random, length, alphabet)).collect();
    let vary = |random: &mut Random| {
        if random.index(5) == 0 {
            return word(random, length, alphabet);
        }
        let mut twin = stems[random.index(stems.len())].clone();
        twin[random.index(2)] = random.index(alphabet) as u8;
        twin
    };
    (0..most / 2 + random.index(most / 2)).map(|_| vary(random)).collect()
}

/// Families that differ in one letter, with a few words that can tell them apart.
pub fn near_twins(random: &mut Random, most: usize) -> Problem {
    let (words, scoring) = (twin_words(random, most), any_scoring(random));
    assemble(random, scoring, words, most)
}

/// The position-match game where most pairs score nothing, or where words are interchangeable.
pub fn sparse_matches(random: &mut Random, most: usize) -> Problem {
    let (length, alphabet) = (pick(random, &[2, 3, 4, 6]), pick(random, &[5, 8, 12, 26]));
    let scattered = (0..most / 2 + random.index(most / 2)).map(|_| word(random, length, alphabet)).collect();
    let words = if random.index(3) == 0 { twin_words(random, most) } else { scattered };
    assemble(random, Scoring::Matches, words, most)
}

/// The position-match game with few secrets and many other guesses, some of which cut far better.
pub fn few_secrets_to_match(random: &mut Random, most: usize) -> Problem {
    let (length, alphabet, count) =
        (pick(random, &[4, 6]), pick(random, &[9, 12, 20]), pick(random, &[30, 50, 70, 140]));
    let words = (0..count).map(|_| word(random, length, alphabet)).collect();
    Problem { legality: Legality::Free, ..assemble(random, Scoring::Matches, words, most) }
}

fn codes(pegs: u32, colours: usize) -> Vec<Vec<u8>> {
    let code = |number: usize| (0..pegs).map(|peg| (number / colours.pow(peg) % colours) as u8).collect();
    (0..colours.pow(pegs)).map(code).collect()
}

/// Every code of pegs as a guess, with all of them, or those that fit a clue, as the secrets.
pub fn all_codes(random: &mut Random, most: usize) -> Problem {
    let sizes = [(2, 3), (2, 4), (3, 2), (4, 2), (2, 5), (3, 3), (5, 2), (3, 4), (4, 3), (3, 5), (4, 4), (3, 6)];
    let sizes: Vec<(u32, usize)> =
        sizes.into_iter().filter(|&(pegs, colours)| usize::pow(colours, pegs) <= 3 * most).collect();
    let (pegs, colours) = pick(random, &sizes);
    let mut words = codes(pegs, colours);
    if pegs as usize <= colours && random.index(2) == 0 {
        words.retain(|word| (1..word.len()).all(|i| !word[..i].contains(&word[i])));
    }
    let mut problem = assemble(random, Scoring::Pegs, words.clone(), most);
    if random.index(3) > 0 {
        let (guess, secret) = (words[random.index(words.len())].clone(), words[random.index(words.len())].clone());
        let fits = |word: &Vec<u8>| Scoring::Pegs.score(&guess, word) == Scoring::Pegs.score(&guess, &secret);
        words.sort_by_key(|word| !fits(word));
        problem.secrets = words.iter().filter(|word| fits(word)).count().min(most);
        if problem.legality == Legality::Consistent {
            words.truncate(problem.secrets);
        }
        problem.letters = words.concat();
    }
    problem
}

/// Black pegs only, with every code as a guess. The secrets fit some clues, or are balanced.
pub fn black_pegs(random: &mut Random, most: usize) -> Problem {
    if random.index(3) == 0 {
        return Problem { scoring: Scoring::Matches, ..balanced_codes(random, most) };
    }
    let sizes = [(2, 3), (2, 4), (3, 2), (4, 2), (2, 5), (3, 3), (5, 2), (3, 4), (4, 3), (3, 5), (4, 4)];
    let sizes: Vec<(u32, usize)> =
        sizes.into_iter().filter(|&(pegs, colours)| usize::pow(colours, pegs) <= 3 * most).collect();
    let (pegs, colours) = pick(random, &sizes);
    let words = codes(pegs, colours);
    let (mut secrets, secret) = (words.clone(), &words[random.index(words.len())]);
    while secrets.len() > most || random.index(3) == 0 {
        let guess = &words[random.index(words.len())];
        secrets.retain(|word| Scoring::Matches.score(guess, word) == Scoring::Matches.score(guess, secret));
    }
    with_secrets(random, Scoring::Matches, secrets, words)
}

/// Every code of pegs as a guess. The secrets have each colour equally often in each position, so
/// that their counts suggest symmetries which they lack.
pub fn balanced_codes(random: &mut Random, _: usize) -> Problem {
    let (pegs, colours): (u32, usize) = pick(random, &[(2, 5), (3, 3), (3, 4)]);
    let mut secrets = vec![Vec::new(); colours * (1 + random.index(3))];
    for _ in 0..pegs {
        let mut column: Vec<u8> = (0..secrets.len()).map(|i| (i % colours) as u8).collect();
        secrets.iter_mut().for_each(|secret| secret.push(column.swap_remove(random.index(column.len()))));
    }
    with_secrets(random, Scoring::Pegs, secrets, codes(pegs, colours))
}

/// Wordle's trap: families of near twins that only some other words tell apart, in a mode where the
/// clues decide whether those may still be played.
pub fn traps(random: &mut Random, most: usize) -> Problem {
    let alphabet = pick(random, &[7, 9]);
    let stems = [word(random, 3, alphabet), word(random, 3, alphabet)];
    let twin = |random: &mut Random| [&word(random, 1, alphabet), &stems[random.index(2)][1..]].concat();
    let secrets = (0..most / 2).map(|_| twin(random)).collect();
    let others = (0..most).map(|_| word(random, 3, alphabet)).collect();
    let legality = pick(random, &[Legality::Hard, Legality::Hard, Legality::Consistent]);
    Problem { legality, ..with_secrets(random, Scoring::Colours, secrets, others) }
}

fn with_secrets(random: &mut Random, scoring: Scoring, secrets: Vec<Vec<u8>>, others: Vec<Vec<u8>>) -> Problem {
    let problem = assemble(random, scoring, [secrets.clone(), others].concat(), usize::MAX);
    let (secrets, others): (Vec<&[u8]>, _) =
        problem.letters.chunks(problem.length).partition(|&word| secrets.iter().any(|secret| secret == word));
    Problem { secrets: secrets.len(), letters: [secrets, others].concat().concat(), ..problem }
}

/// The same traps with any guess allowed, too few guesses, and weights in a few classes, as a daily game has them.
pub fn weighted_traps(random: &mut Random, most: usize) -> Problem {
    let problem = pick(random, &[traps, near_twins, crowded] as &[fn(&mut Random, usize) -> Problem])(random, most);
    let weights = (0..problem.secrets).map(|_| pick(random, &[1, 1, 2, 5, 5, 60, 70])).collect();
    let (cap, goal) =
        (Some(pick(random, &[3, 3, 4, 4, 5])), pick(random, &[Goal::Losses, Goal::Losses, Goal::Average]));
    Problem { weights, cap, goal, legality: Legality::Free, ..problem }
}

/// Two weighted families that differ in different positions. The word that they share is the lightest.
pub fn crossing_twins(random: &mut Random, _: usize) -> Problem {
    let arms = (0..2).flat_map(|blank| (1..3 + random.index(3) as u8).map(move |letter| (blank, letter)));
    let twin = |(blank, letter): (u8, u8)| {
        Vec::from_iter((0..3).map(|place| if place == blank { letter + 5 * blank } else { 0 }))
    };
    let secrets = arms.map(twin).chain([vec![0; 3]]).collect();
    let others = (0..random.index(12)).map(|_| word(random, 3, 10)).collect();
    let problem = with_secrets(random, Scoring::Colours, secrets, others);
    let weight = |secret| if problem.word(secret) == [0; 3] { 1 } else { pick(random, &[1, 2, 5, 60]) };
    let weights = (0..problem.secrets as u32).map(weight).collect();
    Problem { weights, goal: Goal::Losses, legality: Legality::Free, ..problem }
}

/// Two weighted families that are too long for three guesses, or only just not.
pub fn long_families(random: &mut Random, _: usize) -> Problem {
    let secrets = Vec::from_iter(
        (0..2).flat_map(|stem| (2..7 + random.index(4) as u8).map(move |letter| vec![letter, stem, stem])),
    );
    let others = (0..random.index(4)).map(|_| word(random, 3, 10)).collect();
    let problem = with_secrets(random, Scoring::Colours, secrets, others);
    let weights = (0..problem.secrets).map(|_| pick(random, &[1, 2, 5, 60])).collect();
    Problem { weights, goal: Goal::Losses, legality: Legality::Free, ..problem }
}

/// Wordle after a yellow: every secret has letter 0, once or more, but not in the first two places.
pub fn after_a_yellow(random: &mut Random, most: usize) -> Problem {
    let secret = |random: &mut Random| {
        let mut secret: Vec<u8> = (0..5).map(|place| random.index(4) as u8 + u8::from(place < 2)).collect();
        secret[2 + random.index(3)] = 0;
        secret
    };
    let secrets = (0..most / 2).map(|_| secret(random)).collect();
    let others = (0..most).map(|_| word(random, 5, 7)).collect();
    with_secrets(random, Scoring::Colours, secrets, others)
}

/// A table with no structure. Its codes are few, or come from a range that takes one plane or two,
/// and some guesses tell next to nothing. Its words' letters are alike enough to tempt a cut.
pub fn tables(random: &mut Random, most: usize) -> Problem {
    let (size, misses) = (pick(random, &[most, 300]), pick(random, &[1, 2, 3, 5, 40, 242, 243, 250, 700]));
    let palettes: Vec<Vec<u16>> =
        (0..size).map(|_| (0..pick(random, &[1, 2, 2, 3, 6])).map(|_| random.index(misses) as u16).collect()).collect();
    let cells = (0..size * size).map(|cell| pick(random, &palettes[cell % size])).collect();
    let words = (0..=random.index(most)).map(|_| FeedbackMatrix::spell(random.index(size) as u32).into()).collect();
    assemble(random, Scoring::Table(Arc::new(FeedbackMatrix::new(size, misses, cells))), words, most)
}
