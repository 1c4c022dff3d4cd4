//! The shortest win against the host who dodges, against brute force.

use lexact::ErrorKind;
use lexact::guess::{Position, Solver};
use proptest::prelude::*;

use crate::oracle::sample;
use crate::seeded;

fn shortest(position: &Position) -> usize {
    let after = |guess: &str| {
        let next = position.after([position.dodge(guess).unwrap()]).unwrap();
        match next.solution() {
            Some(_) => Some(1),
            None => (next.candidates().len() < position.candidates().len()).then(|| 1 + shortest(&next)),
        }
    };
    position.puzzle().guesses().filter(|guess| position.allows(guess).is_ok()).filter_map(after).min().unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_line_beats_the_adversary_sooner(sample in sample(1)) {
        let puzzle = sample.puzzle();
        let mut position = Position::new(&puzzle);
        let least = shortest(&position);
        match Solver::new().beat_adversary(&puzzle) {
            Ok(win) => {
                prop_assert!(win.is_proven() && win.clues().len() == least);
                for clue in win.clues() {
                    prop_assert!(position.allows(clue.guess()).is_ok());
                    prop_assert_eq!(&position.dodge(clue.guess()).unwrap(), clue);
                    position = position.after([clue.clone()]).unwrap();
                }
                prop_assert!(position.solution().is_some());
            }
            Err(error) => prop_assert!(error.kind() == ErrorKind::Impossible && (1..least).contains(&(sample.cap as usize))),
        }
    }
}
