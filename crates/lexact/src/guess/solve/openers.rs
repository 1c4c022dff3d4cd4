//! A ranking of the user's own openers.

use super::solution::Solution;
use super::solver::{Progress, Solver};
use crate::base::{Setting, message};
use crate::guess::puzzle::{Opening, Position, Puzzle};
use crate::guess::search::model::{Goal, Score};
use crate::guess::strategy::{Answer, Choice, Question};
use crate::{Error, ErrorKind};

impl Solver {
    /// As [`solve`](Self::solve), but among these openers alone, and with all of them in the ranking unless
    /// [`rank`](Self::rank) asks for fewer. Each may be an opening of several words, as [`first`](Self::first) takes.
    ///
    /// The solution and its ranking are proven if every opener's cost is. One that cannot meet the cap is ranked by its
    /// losses. The openers share the time limit, and those that it does not reach are left out.
    pub fn rank_openers<S: AsRef<str>>(&self, puzzle: &Puzzle, openers: &[S]) -> Result<Solution, Error> {
        let fault = |fault: &str| Error::input(message!(Setting::Openers, fault.to_owned()));
        if self.first.is_some() {
            return Err(Error::input(message!(Setting::Openers, " does not go with ", Setting::First)));
        }
        if self.has_checkpoint() {
            return Err(fault(" does not go with a checkpoint; the book keeps each opener that was slow to prove"));
        }
        let read = |text: &S| Opening::parse(puzzle, text.as_ref()).map_err(|cause| fault(&format!(": {cause}")));
        let mut openings = openers.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        openings.sort();
        openings.dedup();

        let (clock, start, goal) = (self.limits.start(), Position::new(puzzle), Goal::from(puzzle.objective));
        let (quiet, mut ranking, mut best) = (self.without_progress(), Vec::new(), None::<(Choice, Answer)>);
        let (mut nodes, mut lower_bound, mut impossible) = (0, None::<Score>, 0);
        for (done, opening) in openings.iter().enumerate() {
            if done > 0 && clock.is_up() {
                break;
            }
            let (text, own_clock) = (opening.text(), clock.part(1.0 / (openings.len() - done) as f64));
            let question = Question { position: &start, goal, first: text.as_deref(), rank: 0 };
            let answer = match quiet.answer(question, opening, &own_clock) {
                Err(error) if error.kind() == ErrorKind::Impossible => {
                    impossible += 1;
                    quiet.answer(Question { goal: Goal::Losses, ..question }, opening, &own_clock)?
                }
                other => other?,
            };
            if answer.goal == goal {
                lower_bound = Some(lower_bound.map_or(answer.lower_bound, |least| least.min(answer.lower_bound)));
            }
            let choice = Choice { guess: text.clone().unwrap_or_default(), ..answer.best(question) };
            nodes += answer.nodes;
            ranking.push(choice.clone());
            if best.as_ref().is_none_or(|(best, _)| choice.cost(goal) < best.cost(goal)) {
                best = Some((choice, answer));
            }
            self.report(Progress {
                lower: 0,
                upper: best.as_ref().map(|(best, _)| best.cost(goal).leading(goal)),
                nodes,
            });
        }

        let (_, answer) = best.ok_or_else(|| fault(": the list is empty"))?;
        if impossible == openings.len() {
            return Err(Error::impossible("no strategy with one of these openers finds every secret within the cap"));
        }
        let is_whole = ranking.len() == openings.len();
        let proven = is_whole && ranking.iter().all(Choice::is_proven);
        ranking.sort_by_key(|choice| choice.cost(goal));
        let rank = if self.rank == 0 { ranking.len() } else { self.rank };
        let answer = Answer {
            guarantee: answer.guarantee.filter(|_| proven),
            lower_bound: lower_bound.filter(|_| is_whole).unwrap_or_default(),
            from_book: answer.from_book && nodes == 0,
            ranking_proven: proven,
            nodes,
            ranking,
            ..answer
        };
        self.solution(Question { position: &start, goal, first: None, rank }, answer, &clock)
    }
}
