//! The best guess in a game under way, within a short time.

use std::time::Duration;

use super::solver::{Method, Solver};
use crate::guess::puzzle::Position;
use crate::guess::search::model::{Goal, Score};
use crate::guess::strategy::{Answer, Choice, Guarantee, Question};
use crate::{Error, ErrorKind};

/// The share of the time that the best guess may take. The runners-up get the rest.
const FOR_THE_BEST: f64 = 0.85;
/// With more pairs of a candidate and a guess, a proof is unlikely and a second search too slow, so
/// one search does both.
const MOST_PAIRS_FOR_TWO_SEARCHES: usize = 6_000_000;

/// The cheaper strategy, and the earlier one of two that tie, with the later search's ranking.
fn better<C: Ord>(earlier: Option<Answer>, later: Answer, cost: impl Fn(&Answer) -> C) -> Answer {
    let Some(earlier) = earlier else { return later };
    let lower_bound = (earlier.goal == later.goal).then(|| earlier.lower_bound.max(later.lower_bound));
    let best = if cost(&earlier) <= cost(&later) {
        Answer { ranking: later.ranking, rank: later.rank, ranking_proven: later.ranking_proven, ..earlier }
    } else {
        later
    };
    Answer { lower_bound: lower_bound.unwrap_or(best.lower_bound), ..best }
}

/// The best guess in a position, and the runners-up.
#[derive(Clone, Debug)]
pub struct Advice {
    /// Never empty.
    ranking: Vec<Choice>,
    guarantee: Option<Guarantee>,
    /// What the puzzle asks to minimise, and a lower bound by that measure.
    goal: Goal,
    lower_bound: Score,
    is_weighted: bool,
    is_opener_fixed: bool,
    from_book: bool,
}

impl Advice {
    /// The guess to make.
    pub fn best(&self) -> &Choice {
        &self.ranking[0]
    }

    /// Whether no guess is better than [`best`](Self::best). It is false for a [fixed opener](Solver::first),
    /// where at most the play after it is proven.
    pub fn is_proven(&self) -> bool {
        self.guarantee.as_ref().is_some_and(|guarantee| guarantee.opener().is_none())
    }

    /// Whether the guess is the solver's [fixed opener](Solver::first), so that no other was considered.
    pub fn is_opener_fixed(&self) -> bool {
        self.is_opener_fixed
    }

    /// What is proven, if anything is.
    pub fn guarantee(&self) -> Option<&Guarantee> {
        self.guarantee.as_ref()
    }

    /// No play from here does better than this, in the units of [`Solution::lower_bound`](super::Solution::lower_bound).
    /// Where the objective allows no loss it speaks of play that loses nothing, and is absent if no guess wins for sure.
    /// With a fixed opener, it speaks for that opener.
    pub fn lower_bound(&self) -> Option<u64> {
        (self.goal.allows_losses() || self.lower_bound.lost == 0).then(|| self.lower_bound.leading(self.goal))
    }

    /// Whether the lower bound counts each secret by its weight.
    pub(super) fn counts_weights(&self) -> bool {
        self.is_weighted && self.goal.counts_total()
    }

    /// The most guesses that better play could save: on average or, where the worst case is minimised, at
    /// worst. It is absent if better play might lose fewer games, or if the book gave a guess but no bound.
    pub fn gap(&self) -> Option<f64> {
        let (own, stats) = (self.best().cost(self.goal), self.best().stats());
        let games = if self.goal == Goal::Worst { 1 } else { stats.weight - own.lost };
        (own.lost == self.lower_bound.lost && !(self.from_book && self.lower_bound.guesses == 0))
            .then(|| own.guesses.saturating_sub(self.lower_bound.guesses) as f64 / games.max(1) as f64)
    }

    /// The best guess and then the runners-up, as many as [`Solver::rank`] asks for and time allowed.
    pub fn ranking(&self) -> &[Choice] {
        &self.ranking
    }

    /// Whether the best guess came from the opening book.
    pub fn is_from_book(&self) -> bool {
        self.from_book
    }
}

impl Solver {
    /// The best guess in a position. Where no guess wins for sure, it is the one that saves the most
    /// words. A time limit never leaves it without a guess, only without a proof.
    ///
    /// Fails if the game is over. A [fixed opening](Self::first) is advised for as long as the game keeps to it.
    /// The figures are then those of the best play after its next word.
    pub fn advise(&self, position: &Position) -> Result<Advice, Error> {
        position.ensure_open()?;
        let first = self.opening(&position.puzzle)?.next(position);
        let rank = if first.is_some() || self.method != Method::Exact { 0 } else { self.rank };
        let question = Question { position, goal: position.puzzle.objective.into(), first, rank };
        let answer = self.consider(question)?;
        let best = answer.best(question);
        let others: Vec<_> = answer.ranking.iter().filter(|choice| choice.guess != best.guess).cloned().collect();
        let ranking = [best].into_iter().chain(others).take(rank.max(1)).collect();
        // Once every strategy is known to lose, a bound on the total says nothing of the worst case.
        let (goal, mut lower_bound) = (question.goal, answer.lower_bound);
        if answer.goal != goal {
            lower_bound = Score {
                lost: lower_bound.lost.max(1),
                guesses: if goal == Goal::Worst { 0 } else { lower_bound.guesses },
            };
        }
        Ok(Advice {
            ranking,
            guarantee: answer.guarantee,
            goal,
            lower_bound,
            is_weighted: position.puzzle.is_weighted(),
            is_opener_fixed: first.is_some(),
            from_book: answer.from_book,
        })
    }

    /// The best answer that the book and the time limit give together.
    pub(crate) fn consider(&self, question: Question) -> Result<Answer, Error> {
        let clock = self.limits.start();
        let recalled = self.recall(question);
        let has_had_its_time =
            |known: &Answer| clock.limit().is_some_and(|limit| known.effort >= limit.mul_f64(FOR_THE_BEST));
        if let Some(known) = &recalled
            && (known.settles(question.rank) || (has_had_its_time(known) && known.rank >= question.rank))
        {
            return Ok(known.clone());
        }
        let borrowed = self.borrow(question);
        // The best opener hardly depends on the odds, and a short search of a whole puzzle is far behind a long one.
        if let Some(known) =
            borrowed.as_ref().filter(|known| question.position.clues.is_empty() && has_had_its_time(known))
            && recalled.is_none()
        {
            return Ok(known.clone());
        }

        let cost = |answer: &Answer| (!answer.is_proven(), answer.best(question).cost(question.goal));
        let earlier_effort = recalled.as_ref().map_or(Duration::ZERO, |known| known.effort);
        let known = recalled.into_iter().chain(self.follow_book(question)).chain(borrowed).min_by_key(cost);
        let pairs = question.position.candidates.len().saturating_mul(question.position.puzzle.ids().len());
        let is_ranked_apart = question.rank > 1 && pairs <= MOST_PAIRS_FOR_TWO_SEARCHES;
        let mut best = match known {
            Some(known) if known.is_proven() => known,
            known if is_ranked_apart => {
                let found = self.do_your_best(Question { rank: 0, ..question }, &clock.share(FOR_THE_BEST))?;
                better(known, found, cost)
            }
            known => better(known, self.do_your_best(question, &clock)?, cost),
        };
        if question.rank > 1 && (best.from_book || is_ranked_apart) && !clock.is_up() {
            match self.search(Question { goal: best.goal, ..question }, &clock) {
                Ok(ranked) => best = better(Some(best), ranked, cost),
                Err(error) if error.kind() == ErrorKind::Internal => return Err(error),
                // The runners-up are optional: if they cannot be ranked, the best guess is still returned.
                Err(_) => {}
            }
        }
        best.ranking_proven &= best.rank >= question.rank;
        (best.rank, best.effort) = (best.rank.max(question.rank), earlier_effort);
        Ok(self.remember(question, best, &clock))
    }

    /// The book's entry for this very position.
    fn recall(&self, question: Question) -> Option<Answer> {
        let book = self.usable_book()?;
        let is_lost = |answer: &Answer| answer.best(question).stats.lost_weight() > 0;
        book.recall(question).or_else(|| book.recall(Question { goal: Goal::Losses, ..question }).filter(is_lost))
    }

    /// The book's strategy for the same words with their usual odds, as they are before any past answers. It is
    /// legal whatever the weights, and usually good, but nothing is proven of it.
    pub(super) fn borrow(&self, question: Question) -> Option<Answer> {
        self.usable_book().filter(|_| question.position.clues.len() <= 1)?;
        let usual = Position { puzzle: question.position.puzzle.with_usual_odds()?, ..question.position.clone() };
        let asked = Question { position: &usual, ..question };
        let lent = self.usable_book()?.recall(asked).or_else(|| self.follow_book(asked))?;
        Some(Answer { from_book: true, effort: lent.effort, ..Answer::of(question, lent.tree, false) })
    }

    /// What the book's strategy for the whole puzzle does here, if the game has kept to it.
    ///
    /// Totals and losses are sums over the branches, so each branch of an optimal strategy is itself
    /// optimal. That does not hold for the worst case.
    fn follow_book(&self, question: Question) -> Option<Answer> {
        let Question { position, goal, .. } = question;
        let opener = position.clues.first()?.guess();
        if goal == Goal::Worst || !position.struck.is_empty() || position.is_outside_secrets() {
            return None;
        }
        let start = Position::new(&position.puzzle);
        let branch = |first| {
            let whole = self.usable_book()?.recall(Question { position: &start, goal, first, rank: 0 })?;
            let plays = |at: usize, word: &str| position.puzzle.word(whole.tree.nodes[at].guess) == word;
            let mut at = 0;
            for clue in &position.clues {
                at = whole.tree.child(at, clue.feedback.code).filter(|_| plays(at, &clue.guess))?;
            }
            let agrees = question.first.is_none_or(|word| plays(at, word));
            agrees.then(|| Answer { from_book: true, ..Answer::of(question, whole.tree.branch(at), whole.is_proven()) })
        };
        [None, Some(opener)].into_iter().filter_map(branch).max_by_key(Answer::is_proven)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Clock;
    use crate::guess::{Book, Game, Puzzle};

    #[test]
    fn the_longest_words_get_a_guess_with_no_time_at_all() {
        let puzzle = Puzzle::builder(Game::Wordle).length(11).build().unwrap();
        let solver = Solver::new().limits(crate::Limits::new().time(Duration::ZERO));
        assert!(puzzle.contains(solver.advise(&Position::new(&puzzle)).unwrap().best().guess()));
    }

    /// The test enters the opening itself, since the book would not keep one that was this quick.
    #[test]
    fn a_proven_opening_serves_solve_and_every_position_on_its_line() {
        let (folder, puzzle) =
            (tempfile::tempdir().unwrap(), Puzzle::builder(Game::Mastermind).pegs(3).build().unwrap());
        let (start, plain, booked) =
            (Position::new(&puzzle), Solver::new(), Solver::new().book(Book::in_folder(folder.path())));
        let question = Question { position: &start, goal: Goal::Average, first: None, rank: 0 };
        let answer = plain.search(question, &Clock::endless()).unwrap();
        booked.remember(question, Answer { effort: Duration::from_secs(1), ..answer }, &Clock::endless());

        let solution = booked.solve(&puzzle).unwrap();
        assert!(solution.is_from_book() && solution.is_proven() && solution.lower_bound() == 854);
        for secret in ["114", "352", "666"] {
            let (mut position, mut step) = (start.clone(), Some(solution.strategy().start()));
            while let Some(here) = step {
                let (followed, searched) = (booked.advise(&position).unwrap(), plain.advise(&position).unwrap());
                assert!(followed.is_from_book() && followed.is_proven());
                assert_eq!(followed.best().stats().total(), searched.best().stats().total());
                let clue = puzzle.score(here.guess(), secret).unwrap();
                step = here.after(clue.feedback());
                position = position.after([clue]).unwrap();
            }
        }
        let astray = start.after([puzzle.clue("111=0,0").unwrap()]).unwrap();
        assert!(!booked.advise(&astray).unwrap().is_from_book());

        // Advice that had no time for the runners-up must not pass for a ranking.
        booked.clone().limits(crate::Limits::new().time(Duration::ZERO)).rank(3).advise(&start).unwrap();
        assert_eq!(booked.rank(3).solve(&puzzle).unwrap().ranking().len(), 3);
    }
}
