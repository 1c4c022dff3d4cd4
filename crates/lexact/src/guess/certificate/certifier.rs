//! The public API: makes certificates, and has the checker verify them.

use std::io::Read;
use std::sync::Arc;

use serde_json::{Value, json};

use super::measure::{Cost, Measure};
use super::node::Moves;
use super::prover::Prover;
use super::scan::Scanner;
use super::symmetry::Symmetries;
use super::table::Table;
use super::{file, out_of_memory};
use crate::base::{Level, message};
use crate::guess::games::Objective;
use crate::guess::puzzle::{Opening, Puzzle};
use crate::guess::solve::Solution;
use crate::guess::solve::json::weighted_bound;
use crate::guess::strategy::{Format, Strategy};
use crate::{Error, Limits};

/// The format numbers secrets in 16 bits.
const MAX_SECRETS: usize = u16::MAX as usize;
/// The prover recurses once for each guess of a game, and on some lists a game takes a guess for each word.
const STACK: usize = 64 << 20;

/// Makes and verifies certificates, which prove that no strategy is better than some bound.
///
/// ```
/// use lexact::guess::{Certifier, Game, Puzzle, Solver};
///
/// let puzzle = Puzzle::builder(Game::Mastermind).pegs(3).colors(4).build()?;
/// let solution = Solver::new().solve(&puzzle)?;
/// let certificate = Certifier::new().certify(&solution)?;
/// let verdict = Certifier::new().check(&puzzle, Some(solution.strategy()), certificate.bytes())?;
/// assert!(verdict.is_optimal());
/// assert_eq!(verdict.lower_bound(), 206);
/// # Ok::<(), lexact::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Certifier {
    limits: Limits,
    first: Option<String>,
    progress: Option<Arc<dyn Fn(f64) + Send + Sync>>,
}

/// A certificate, ready to be saved.
#[derive(Clone, Debug)]
pub struct Certificate {
    bytes: Vec<u8>,
    claims: usize,
}

/// What a verified certificate shows. With a fixed opener, it speaks for that opener.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    optimal: bool,
    impossible: bool,
    lower_bound: u64,
    claims: usize,
}

impl Certifier {
    /// A certifier with [`Limits::new`].
    pub fn new() -> Self {
        Self::default()
    }

    /// What each call may spend. A call that runs out fails with a [`Limit`](crate::ErrorKind::Limit).
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Speaks only of strategies with this opener, as [`Solver::first`](crate::guess::Solver::first) does.
    #[must_use]
    pub fn first(mut self, word: &str) -> Self {
        self.first = Some(word.into());
        self
    }

    /// Calls `report` with the share of the work that is done, from 0 to 1. It is called often, from any thread.
    #[must_use]
    pub fn on_progress(mut self, report: impl Fn(f64) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// Succeeds if this puzzle can have a certificate within the limits. Ask before a long search.
    pub fn suits(&self, puzzle: &Puzzle) -> Result<(), Error> {
        puzzle.refuse_commutative(message!("certificates"))?;
        let (secrets, bytes) = (puzzle.secrets().len(), Table::bytes(puzzle));
        if secrets > MAX_SECRETS {
            return Err(Error::input(format!("a certificate is for at most {MAX_SECRETS} secrets, not {secrets}")));
        }
        if bytes > self.limits.memory_bytes() {
            return Err(out_of_memory(&format!("a certificate's table needs {} MiB", bytes.div_ceil(1 << 20))));
        }
        self.opener(puzzle).map(drop)
    }

    /// Proves that a proven solution is optimal, or else its [lower bound](Solution::lower_bound).
    pub fn certify(&self, solution: &Solution) -> Result<Certificate, Error> {
        let (puzzle, stats) = (solution.strategy().puzzle(), solution.strategy().stats());
        let (cap, bound) = (puzzle.max_guesses(), solution.lower_bound());
        match puzzle.objective() {
            Objective::Average => self.prove(puzzle, Measure::Total, cap, bound.into()),
            Objective::Worst => self.prove(puzzle, Measure::Lost, Some(bound.saturating_sub(1) as u32), 1),
            Objective::Losses if solution.is_proven() => {
                let lost = Cost::from(stats.lost_weight()) * Measure::Total.price(usize::MAX, cap);
                self.prove(puzzle, Measure::Total, cap, lost + Cost::from(stats.weighted_total()))
            }
            Objective::Losses => self.prove(puzzle, Measure::Lost, cap, bound.into()),
        }
    }

    /// Proves that no strategy finds every secret within the cap. If one does, the error is an
    /// [`Input`](crate::ErrorKind::Input).
    pub fn certify_impossible(&self, puzzle: &Puzzle) -> Result<Certificate, Error> {
        let cap = puzzle.max_guesses().ok_or_else(|| Error::input("with no cap, every secret can be found"))?;
        self.prove(puzzle, Measure::Lost, Some(cap), 1)
    }

    pub(super) fn prove(
        &self,
        puzzle: &Puzzle,
        measure: Measure,
        cap: Option<u32>,
        bound: Cost,
    ) -> Result<Certificate, Error> {
        self.suits(puzzle)?;
        let (clock, opener) = (self.limits.start(), self.opener(puzzle)?);
        self.on_threads(|| {
            let table = Table::new(puzzle);
            let moves = Moves::new(&table);
            let symmetries = Symmetries::of(&table, &moves);
            let first = table.ids.iter().position(|&id| Some(id) == opener).map(|number| number as u32);
            let scanner = Scanner { table: &table, measure, level: Level::best() };
            let (memory, progress) = (self.limits.memory_bytes() - Table::bytes(puzzle), |share| self.report(share));
            let root = Prover::new(scanner, &moves, &symmetries, memory, &clock, &progress).prove(cap, first, bound)?;
            let root = root.ok_or_else(|| Error::input("there is a better strategy, so no certificate can be made"))?;

            let claims: Vec<_> = [&root].into_iter().chain(file::needed(&root)).collect();
            let is_symmetric = claims.iter().any(|claim| !claim.symmetries.is_empty());
            let header = json!({
                "format": "lexact-certificate",
                "version": 1,
                "puzzle": puzzle,
                "measure": measure.name(),
                "cap": cap,
                "first": first,
                "claims": claims.len(),
                "symmetries": if is_symmetric { &symmetries.swaps[..] } else { &[] },
            });
            let bytes =
                file::write(&header, claims.iter().copied()).map_err(|error| Error::limit(error.to_string()))?;
            Ok(Certificate { bytes, claims: claims.len() })
        })
    }

    /// Has the independent checker verify a certificate for this puzzle and, if given, hold a strategy to it.
    ///
    /// A file that is no certificate, or is damaged, is an error of the kind [`Input`](crate::ErrorKind::Input).
    /// A proof that fails is one of the kind [`Impossible`](crate::ErrorKind::Impossible).
    pub fn check(
        &self,
        puzzle: &Puzzle,
        strategy: Option<&Strategy>,
        certificate: impl Read + Send,
    ) -> Result<Verdict, Error> {
        let (clock, opener) = (self.limits.start(), self.opener(puzzle)?.map(|id| puzzle.key(puzzle.word(id))));
        let rules = Strategy::checker(puzzle)?
            .weights(puzzle.secret_ids().map(|id| (puzzle.key(puzzle.word(id)), puzzle.weight(id))));
        let refusal = |fault: lexact_check::Fault| match fault {
            _ if fault.is_over_limit() && clock.is_up() => Error::limit("the check was stopped before it was whole"),
            _ if fault.is_over_limit() => out_of_memory(&fault.to_string()),
            _ if fault.is_unreadable() => Error::input(fault.to_string()),
            _ => Error::impossible(fault.to_string()),
        };
        let progress = |done: usize, all: usize| {
            self.report(done as f64 / all.max(1) as f64);
            !clock.is_up()
        };
        let memory = self.limits.memory_bytes();
        let proof = self.on_threads(|| rules.check_certificate(certificate, memory, progress).map_err(refusal))?;
        if let Some(own) = proof.first().filter(|&own| Some(own) != opener.as_deref()) {
            return Err(Error::impossible(format!("line 1: it speaks only for the opener '{own}'")));
        }
        let objective = match puzzle.objective() {
            Objective::Average => lexact_check::Objective::Average,
            Objective::Worst => lexact_check::Objective::Worst,
            Objective::Losses => lexact_check::Objective::Losses,
        };
        let is_optimal =
            |strategy: &Strategy| proof.is_optimal(objective, &strategy.render(Format::Json)?).map_err(refusal);
        Ok(Verdict {
            optimal: strategy.map_or(Ok(false), is_optimal)?,
            impossible: proof.is_impossible(),
            lower_bound: proof.lower_bound(objective),
            claims: proof.claims(),
        })
    }

    fn opener(&self, puzzle: &Puzzle) -> Result<Option<u32>, Error> {
        if self.first.as_ref().is_some_and(|text| Opening::parse(puzzle, text).is_ok_and(|words| words.len() > 1)) {
            return Err(Error::input("a certificate speaks for one opener, not for an opening of several words"));
        }
        self.first.as_ref().map(|word| puzzle.listed(word).map_err(Error::input)).transpose()
    }

    fn report(&self, share: f64) {
        if let Some(report) = &self.progress {
            report(share);
        }
    }

    fn on_threads<T: Send>(&self, work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.limits.thread_count()).stack_size(STACK).build();
        pool.map_err(|error| Error::limit(format!("no threads could be started: {error}")))?.install(work)
    }
}

impl Certificate {
    /// The content of the file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The number of claims, each a bound for one position.
    pub fn claims(&self) -> usize {
        self.claims
    }
}

impl Verdict {
    /// Whether a strategy was given, and none is better.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// Whether no strategy finds every secret within the cap.
    pub fn is_impossible(&self) -> bool {
        self.impossible
    }

    /// No strategy does better than this, in the units of [`Solution::lower_bound`].
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// The number of claims that were verified.
    pub fn claims(&self) -> usize {
        self.claims
    }

    /// Its fields in the answers of lexact's own front ends. It is not a public interface.
    #[doc(hidden)]
    pub fn json(&self, puzzle: &Puzzle) -> Value {
        json!({
            "optimal": self.optimal,
            "impossible": self.impossible,
            "lower_bound": weighted_bound(puzzle, self.lower_bound).map_or(self.lower_bound.into(), Value::from),
            "claims": self.claims,
        })
    }
}
