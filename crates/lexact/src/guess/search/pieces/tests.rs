//! A proof in pieces gives what the plain search gives, however it is cut, shared and interrupted,
//! and all that it records is true.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Proof;
use super::executor::{Executor, Job};
use super::record::Record;
use super::tree::Node;
use super::work::{Piece, Report};
use crate::base::Random;
use crate::guess::scoring::stays_legal;
use crate::guess::search::model::{Goal, Outcome, Plan, Problem, Score, after};
use crate::guess::search::root::Request;
use crate::guess::search::runtime::{Claim, Switches};
use crate::guess::search::tests::families::pick;
use crate::guess::search::tests::oracle::Oracle;
use crate::guess::search::tests::{Family, families, request, seeds};
use crate::guess::search::{search_with, serve_with};
use crate::{Error, ErrorKind, Limits};

const FAMILIES: [(Family, usize); 6] = [
    (families::crowded, 30),
    (families::traps, 22),
    (families::scattered, 26),
    (families::near_twins, 18),
    (families::sparse_matches, 16),
    (families::all_codes, 28),
];

fn copied<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// Gives pieces to workers at random and in any order, some of them twice, and fails after a while.
struct Unreliable {
    workers: Vec<Sender<Job>>,
    count: usize,
    waiting: Mutex<(Vec<Piece>, Random)>,
    lives: AtomicUsize,
}

impl Executor for Unreliable {
    fn count(&self) -> usize {
        self.count
    }

    fn start(&self, piece: Piece) -> Result<(), Error> {
        self.waiting.lock().unwrap().0.push(copied(&piece));
        Ok(())
    }

    fn collect(&self, _: Duration) -> Result<Vec<Report>, Error> {
        self.lives.fetch_update(Relaxed, Relaxed, |lives| lives.checked_sub(1)).map_err(|_| Error::limit("killed"))?;
        let (pieces, random) = &mut *self.waiting.lock().unwrap();
        assert!(!pieces.is_empty(), "the driver waits for nothing");
        let index = random.index(pieces.len());
        let piece = if random.index(10) == 0 { pieces[index].clone() } else { pieces.swap_remove(index) };
        let (post, report) = channel();
        self.workers[random.index(self.workers.len())].send((piece, post)).unwrap();
        Ok(vec![copied(&report.recv().unwrap()?)])
    }
}

struct Case {
    problem: Problem,
    first: Option<u32>,
    rank: usize,
    switches: Switches,
}

/// What must not depend on how the proof was made.
type Answer = Result<(Plan, Score, Vec<Plan>), ErrorKind>;

fn answer(result: Result<Outcome, Error>) -> Answer {
    let outcome = result.map_err(|error| error.kind())?;
    assert!(outcome.guarantee.is_some() && outcome.ranking.iter().all(|runner| runner.guarantee.is_some()));
    Ok((outcome.plan, outcome.lower_bound, outcome.ranking.into_iter().map(|runner| runner.plan).collect()))
}

impl Case {
    fn draw(random: &mut Random, scale: usize) -> Self {
        let (family, most) = pick(random, &FAMILIES);
        let mut problem = family(random, most * scale);
        if problem.goal == Goal::Survival {
            problem.goal = Goal::Losses;
        }
        let problem = families::perhaps_weighted(random, problem);
        let first = (random.index(5) == 0).then(|| random.index(problem.words()) as u32);
        let switches = Switches { stress: true, ..Switches::standard() };
        Self { problem, first, rank: pick(random, &[0, 0, 0, 3, 1000]), switches }
    }

    fn request<'a>(&'a self, proof: Option<&'a Proof<'a>>) -> Request<'a> {
        Request { prover: proof.map(|proof| proof as _), ..request(self.first, self.rank) }
    }

    fn plain(&self) -> Answer {
        answer(search_with(&self.problem, &self.request(None), self.switches, None))
    }

    /// Runs with a worker for each of `workers`, for `lives` reports at most.
    fn run(&self, random: &mut Random, record: &mut Record, workers: &[Switches], lives: usize) -> Option<Answer> {
        std::thread::scope(|scope| {
            let start = |&switches: &Switches| {
                let (jobs, queue) = channel();
                scope.spawn(move || {
                    let queue = Mutex::new(queue);
                    serve_with(&self.problem, &self.request(None), switches, &|| queue.lock().unwrap().recv().ok())
                });
                jobs
            };
            let (count, waiting) = (pick(random, &[1, 2, 7, 40]), Mutex::new((Vec::new(), Random::new(lives as u64))));
            let executor =
                Unreliable { workers: workers.iter().map(start).collect(), count, waiting, lives: lives.into() };
            let proof =
                Proof::new(copied(record), Some(&executor), Duration::from_micros(pick(random, &[0, 12, 30, 200])));
            let mut request = self.request(Some(&proof));
            if random.index(3) == 0 {
                request.clock = Limits::new().time(Duration::from_secs(3600)).start();
            }
            let result = search_with(&self.problem, &request, self.switches, None);
            *record = proof.read(copied);
            (result.as_ref().err() != Some(&Error::limit("killed"))).then(|| answer(result))
        })
    }

    /// Runs until there is an answer, and shows `look` the record at each interruption.
    fn run_again_and_again(&self, random: &mut Random, workers: &[Switches], mut look: impl FnMut(&Record)) -> Answer {
        let (mut record, mut lives) = (Record::default(), 1);
        loop {
            lives += 1 + lives / 8;
            assert!(lives < 5000, "the proof makes no progress: {:?}", self.problem);
            match self.run(random, &mut record, workers, lives) {
                Some(answer) => return answer,
                None => look(&record),
            }
        }
    }
}

/// Holds the sets below some guesses to brute force, and counts them.
fn audit(oracle: &mut Oracle, problem: &Problem, guesses: &[Node], set: &[u32], legal: &[u32], left: u32) -> usize {
    let costs = problem.measure().costs();
    let mut audited = 0;
    for (guess, part) in guesses.iter().flat_map(|guess| guess.below.iter().map(|part| (problem.word(guess.id), part)))
    {
        let fits = |&secret: &u32| problem.scoring.score(guess, problem.word(secret)) == part.id;
        let stays = |&next: &u32| stays_legal(&problem.scoring, problem.legality, guess, part.id, problem.word(next));
        let (set, legal): (Vec<_>, Vec<_>) =
            (set.iter().copied().filter(fits).collect(), legal.iter().copied().filter(stays).collect());
        audited += 1 + audit(oracle, problem, &part.below, &set, &legal, after(left));
        oracle.verify(
            costs,
            Claim { candidates: set, legal: Some(legal), left: after(left), known: part.known().into() },
        );
    }
    audited
}

#[test]
fn interrupted_clusters_record_the_truth_and_give_the_same_strategy() {
    let mut audited = 0;
    for seed in seeds(250) {
        let random = &mut Random::new(seed);
        let case = Case::draw(random, 1);
        let (problem, counting_losses) = (&case.problem, Problem { goal: Goal::Losses, ..case.problem.clone() });
        let (mut oracle, ids) = (Oracle::new(&counting_losses), Vec::from_iter(0..problem.words() as u32));
        let workers = vec![case.switches; pick(random, &[1, 3])];
        let found = case.run_again_and_again(random, &workers, |record| {
            for (&cap, round) in &record.rounds {
                audited += audit(&mut oracle, problem, round, &ids[..problem.secrets], &ids, cap);
            }
        });
        assert_eq!(found, case.plain(), "seed {seed}: {problem:?}");
    }
    assert!(audited > 200, "only {audited} sets were recorded");
}

#[test]
fn pieces_on_one_machine_give_the_same_strategy() {
    for seed in seeds(200) {
        let random = &mut Random::new(seed);
        let scale = 1 + random.index(2);
        let case = Case::draw(random, scale);
        let proof = Proof::new(Record::default(), None, Duration::from_micros(pick(random, &[0, 12, 100, 1000])));
        let request = Request { threads: pick(random, &[1, 2, 5]), ..case.request(Some(&proof)) };
        let claims = Mutex::new(Vec::new());
        let auditor = |costs, claim| claims.lock().unwrap().push((costs, claim));
        let found = answer(search_with(&case.problem, &request, case.switches, (scale == 1).then_some(&auditor)));
        let counting_losses = Problem { goal: Goal::Losses, ..case.problem.clone() };
        let mut oracle = Oracle::new(&counting_losses);
        claims.into_inner().unwrap().into_iter().for_each(|(costs, claim)| oracle.verify(costs, claim));
        assert_eq!(found, case.plain(), "seed {seed}: {:?}", case.problem);

        // A finished record answers at once, and a doubted one answers the same.
        let mut record = proof.read(copied);
        assert_eq!(case.run(random, &mut record, &[case.switches], 0), Some(found.clone()), "seed {seed}");
        record.doubt();
        assert!(record.rounds.is_empty() && record.unproven.is_empty() == found.is_err());
        let proof = Proof::new(record, None, Duration::MAX);
        assert_eq!(answer(search_with(&case.problem, &case.request(Some(&proof)), case.switches, None)), found);
    }
}

/// As when a later release resumes a checkpoint: one worker names guesses that another has dropped.
#[test]
fn workers_with_other_cuts_reach_the_same_cost() {
    for seed in seeds(100) {
        let random = &mut Random::new(seed);
        let case = Case::draw(random, 1);
        let workers = [(); 3].map(|()| Switches { stress: true, ..Switches::with(|_| random.index(3) > 0) });
        let (found, plain) = (case.run_again_and_again(random, &workers, |_| {}), case.plain());
        assert_eq!(found.map(|found| found.1), plain.map(|plain| plain.1), "seed {seed}: {:?}", case.problem);
    }
}

/// The checksum catches accidents. This is about a record that was written wrongly.
#[test]
fn a_garbled_record_never_panics_or_gives_an_illegal_strategy() {
    fn garble(random: &mut Random, nodes: &mut Vec<Node>) {
        let index = random.index(nodes.len());
        let node = &mut nodes[index];
        match random.index(if node.below.is_empty() { 7 } else { 21 }) {
            0 => node.id = pick(random, &[0, 1, 7, 100_000]),
            1 => node.bound = pick(random, &[0, 3, 1 << 50, u128::MAX]),
            2 => node.exact ^= true,
            3 => node.rest = pick(random, &[None, Some(0), Some(1 << 41)]),
            4 => node.strategy.push(random.index(9) as u32),
            5 => node.strategy.reverse(),
            6 => drop(nodes.remove(index)),
            _ => garble(random, &mut node.below),
        }
    }
    let mut refused = 0;
    for seed in seeds(300) {
        let random = &mut Random::new(seed);
        let (case, mut record) = (Case::draw(random, 1), Record::default());
        let lives = random.index(30);
        case.run(random, &mut record, &[case.switches], lives);
        let Some(round) = record.rounds.values_mut().next_back().filter(|round| !round.is_empty()) else { continue };
        if round.iter().any(|node| node.spent > 0) {
            round.retain(|node| node.spent > 0);
        }
        garble(random, round);
        let proof = Proof::new(record, None, Duration::from_micros(30));
        match search_with(&case.problem, &case.request(Some(&proof)), case.switches, None) {
            Ok(outcome) => drop(Oracle::new(&case.problem).replay(&outcome.plan)),
            Err(error) => refused += u32::from(error.kind() == ErrorKind::Input && proof.is_refuted()),
        }
    }
    assert!(refused > 20);
}
