//! The usual Wordle bot, with a scorer of its own: it plays the word whose colours hold the most information.

const LENGTH: usize = 5;
const CODES: usize = 243;

pub struct OneStep {
    /// The secrets, then the other guesses.
    words: Vec<String>,
    /// For each secret, the code that each guess gets.
    rows: Vec<Vec<u8>>,
}

/// 0 for grey, 1 for yellow and 2 for green.
fn colours(guess: &[u8], secret: &[u8]) -> [u8; LENGTH] {
    let (mut colours, mut spare) = ([0; LENGTH], [0u8; 32]);
    for place in 0..LENGTH {
        colours[place] = 2 * u8::from(guess[place] == secret[place]);
        spare[usize::from(secret[place] % 32)] += u8::from(guess[place] != secret[place]);
    }
    for place in 0..LENGTH {
        let copies = &mut spare[usize::from(guess[place] % 32)];
        let yellow = u8::from(colours[place] == 0 && *copies > 0);
        (colours[place], *copies) = (colours[place] + yellow, *copies - yellow);
    }
    colours
}

impl OneStep {
    /// The words are five letters from a to z, and the first `secrets` of them may be the secret.
    pub fn new(words: Vec<String>, secrets: usize) -> Self {
        let code = |guess: &String, secret: &String| {
            colours(guess.as_bytes(), secret.as_bytes()).iter().fold(0, |code, colour| 3 * code + colour)
        };
        let rows = words[..secrets].iter().map(|secret| words.iter().map(|guess| code(guess, secret)).collect());
        Self { rows: rows.collect(), words }
    }

    pub fn id(&self, word: &str) -> Option<usize> {
        self.words.iter().position(|own| own == word)
    }

    pub fn code(&self, guess: usize, secret: usize) -> u8 {
        self.rows[secret][guess]
    }

    /// The words that may be guessed at the start.
    pub fn guesses(&self) -> Vec<usize> {
        (0..self.words.len()).collect()
    }

    /// Those of `legal` that hard mode still allows once `guess` has been scored against `secret`.
    #[allow(dead_code, reason = "several boards have no hard mode")]
    pub fn still_legal(&self, legal: &[usize], guess: usize, secret: usize) -> Vec<usize> {
        let guess = self.words[guess].as_bytes();
        let colours = colours(guess, self.words[secret].as_bytes());
        let is_legal = |&word: &usize| {
            let word = self.words[word].as_bytes();
            (0..LENGTH).all(|place| {
                let shown = (0..LENGTH).filter(|&at| guess[at] == guess[place] && colours[at] > 0).count();
                let is_in_place = colours[place] < 2 || word[place] == guess[place];
                is_in_place && word.iter().filter(|&&letter| letter == guess[place]).count() >= shown
            })
        };
        legal.iter().copied().filter(is_legal).collect()
    }

    /// A secret that is certain, or else the guess with the most bits over all boards. A sure hit is worth `hit` bits more.
    pub fn choose(&self, boards: &[Vec<usize>], weights: &[f64], legal: &[usize], hit: f64) -> usize {
        if let Some(certain) = boards.iter().find(|board| board.len() == 1) {
            return certain[0];
        }
        let mut values = vec![0.0; self.words.len()];
        for board in boards {
            let sum: f64 = board.iter().map(|&secret| weights[secret]).sum();
            let rows: Vec<_> = board.iter().map(|&secret| (&self.rows[secret], weights[secret] / sum)).collect();
            let mut parts = [0.0; CODES];
            for &guess in legal {
                rows.iter().for_each(|(row, chance)| parts[usize::from(row[guess])] += chance);
                for (row, _) in &rows {
                    let part: f64 = std::mem::take(&mut parts[usize::from(row[guess])]);
                    if part > 0.0 {
                        values[guess] -= part * part.log2();
                    }
                }
            }
            board.iter().for_each(|&secret| values[secret] += hit * weights[secret] / sum);
        }
        legal.iter().copied().rev().max_by(|&a, &b| values[a].total_cmp(&values[b])).unwrap_or(0)
    }
}
