//! A strategy against the optimum.

use lexact::guess::{Case, Game, Method, Objective, Puzzle, Solver};
use lexact::words::WordList;

#[test]
fn the_mistakes_add_up_to_the_gap() {
    let mut mistakes = 0;
    for seed in 0..24 {
        let words = Case::random(25, 4, 5, 1, seed).unwrap();
        let game = [Game::Match, Game::Wordle][seed as usize % 2];
        let builder = Puzzle::builder(game).secrets(WordList::new("list", words.words()).unwrap());
        let builder =
            if seed % 3 == 0 { builder.max_guesses(3).objective(Objective::Losses) } else { builder.max_guesses(0) };
        let puzzle = builder.build().unwrap();
        let played = Solver::new().method(Method::Random).seed(seed).solve(&puzzle).unwrap();
        let comparison = Solver::new().compare(played.strategy()).unwrap();
        let (own, best) = (played.strategy().stats(), comparison.best().strategy().stats());
        let gap = (best.found() as f64 - own.found() as f64, own.total() as f64 - best.total() as f64);
        let sum =
            comparison.mistakes().iter().fold((0.0, 0.0), |sum, m| (sum.0 + m.extra_losses, sum.1 + m.extra_guesses));
        assert_eq!((sum, comparison.is_optimal()), (gap, Some(gap == (0.0, 0.0))), "seed {seed}");
        assert!(comparison.mistakes().iter().all(|mistake| mistake.proven));
        mistakes += comparison.mistakes().len();

        let optimal = Solver::new().compare(comparison.best().strategy()).unwrap();
        assert!(optimal.is_optimal() == Some(true) && optimal.mistakes().is_empty());
    }
    assert!(mistakes > 24);
}
