//! The best guess in a game under way, within a short time.

use super::answer::{Answer, Choice};
use super::engine::Goal;
use super::solver::Question;
use super::{Method, Position, Solver};
use crate::limits::Clock;
use crate::{Error, ErrorKind};

/// The share of the time that the best guess may take. The runners-up get what it leaves.
const FOR_THE_BEST: f64 = 0.85;

/// The best guess in a position, and the runners-up.
#[derive(Clone, Debug)]
pub struct Advice {
    /// Never empty.
    ranking: Vec<Choice>,
    proven: bool,
    from_book: bool,
}

impl Advice {
    /// The guess to make.
    pub fn best(&self) -> &Choice {
        &self.ranking[0]
    }

    /// Whether no guess is better than [`best`](Self::best).
    pub fn is_proven(&self) -> bool {
        self.proven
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
    /// Fails if the game is over. A [fixed opener](Self::first) applies only before the first clue.
    pub fn advise(&self, position: &Position) -> Result<Advice, Error> {
        position.ensure_open()?;
        let first = self.opener(&position.puzzle)?.filter(|_| position.clues.is_empty());
        let rank = if first.is_some() || self.method != Method::Exact { 0 } else { self.rank };
        let question = Question { position, goal: position.puzzle.objective.into(), first, rank };
        let answer = self.consider(question)?;
        let best = answer.best(question);
        let others: Vec<_> = answer.ranking.iter().filter(|choice| choice.guess != best.guess).cloned().collect();
        let ranking = [best].into_iter().chain(others).take(rank.max(1)).collect();
        Ok(Advice { ranking, proven: answer.proven, from_book: answer.from_book })
    }

    /// The best answer that the book and the time limit give together.
    pub(super) fn consider(&self, question: Question) -> Result<Answer, Error> {
        let clock = self.limits.start();
        let recalled = self.recall(question);
        if let Some(known) = &recalled {
            let has_had_its_time = clock.limit().is_some_and(|limit| known.effort >= limit.mul_f64(FOR_THE_BEST));
            if known.settles(question.rank) || (has_had_its_time && (question.rank == 0 || known.rank >= question.rank))
            {
                return Ok(known.clone());
            }
        }

        let cost = |answer: &Answer| (!answer.proven, answer.best(question).cost(question.goal));
        let known = recalled.into_iter().chain(self.follow_book(question)).min_by_key(cost);
        let mut best = match known {
            Some(known) if known.proven => known,
            known => {
                let share = if question.rank > 1 { FOR_THE_BEST } else { 1.0 };
                let found = self.do_your_best(Question { rank: 0, ..question }, &clock.share(share))?;
                known.filter(|known| cost(known) < cost(&found)).unwrap_or(found)
            }
        };
        if question.rank > 1 && !clock.is_up() {
            match self.search(Question { goal: best.goal, ..question }, &clock) {
                Ok(ranked) if cost(&ranked) < cost(&best) => best = ranked,
                Ok(ranked) => best = Answer { ranking: ranked.ranking, ranking_proven: ranked.ranking_proven, ..best },
                // The runners-up are a bonus, and the best guess stands without them.
                Err(_) => {}
            }
        }
        best.rank = question.rank;
        Ok(self.remember(question, best, &clock))
    }

    /// Searches for a sure win, then for the fewest losses, and if time ends first takes a quick rule.
    fn do_your_best(&self, question: Question, clock: &Clock) -> Result<Answer, Error> {
        let saving = Question { goal: Goal::Losses, ..question };
        let searched = match self.search(question, clock) {
            Err(error) if error.kind() == ErrorKind::Impossible => self.search(saving, clock),
            other => other,
        };
        match searched {
            Err(error) if error.kind() == ErrorKind::Limit && clock.is_up() => {
                let mut answer = self.clone().method(Method::Random).search(saving, &Clock::endless())?;
                // A proof of the fewest losses says nothing of another goal.
                answer.proven = false;
                Ok(answer)
            }
            other => other,
        }
    }

    /// The book's entry for this very position.
    fn recall(&self, question: Question) -> Option<Answer> {
        let book = self.usable_book()?;
        let is_lost = |answer: &Answer| answer.best(question).stats.lost_weight() > 0;
        book.recall(question).or_else(|| book.recall(Question { goal: Goal::Losses, ..question }).filter(is_lost))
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
            agrees.then(|| Answer { from_book: true, ..Answer::of(goal, whole.tree.branch(at), whole.proven) })
        };
        [None, Some(opener)].into_iter().filter_map(branch).max_by_key(|answer| answer.proven)
    }
}
