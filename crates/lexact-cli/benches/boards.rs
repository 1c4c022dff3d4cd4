//! Plays seeded games of Dordle and Quordle with our advice and with a one-step entropy player, or fits the constants
//! of the estimate in `search/boards/estimate.rs` to our own games.
//!
//!     cargo bench -p lexact-cli --bench boards -- [play|fit] [--games N] [--seconds S] [--threads N]

mod players;

use clap::{Parser, ValueEnum};
use lexact::Error;
use lexact::guess::{Boards, Game, Position, Puzzle};
use players::{OneStep, mean, with_solver};

const GAMES: [(&str, usize); 2] = [("Dordle", 2), ("Quordle", 4)];
/// The games of the fit start at this seed, so that they are not those of the comparison.
const FIT_SEED: u64 = 1 << 32;

#[derive(Clone, Copy, Default, ValueEnum)]
enum Action {
    #[default]
    Play,
    Fit,
}

#[derive(Parser)]
struct Args {
    #[arg(value_enum, default_value_t)]
    action: Action,
    /// The games of each kind
    #[arg(long, default_value_t = 1000)]
    games: u64,
    /// The CPU time for a guess
    #[arg(long, default_value_t = 1.0)]
    seconds: f64,
    /// The games that are played at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    threads: u64,
    #[arg(long, hide = true)]
    bench: bool,
}

impl Args {
    /// What `play` gives for each game's number, in order.
    fn each_game<T: Send>(&self, play: impl Fn(u64) -> Result<T, Error> + Sync) -> Result<Vec<T>, Error> {
        let (share, play) = (self.games.div_ceil(self.threads), &play);
        let run = |thread: u64| (thread * share..self.games.min((thread + 1) * share)).map(play).collect::<Vec<_>>();
        std::thread::scope(|scope| {
            let threads: Vec<_> = (0..self.threads).map(|thread| scope.spawn(move || run(thread))).collect();
            threads.into_iter().flat_map(|thread| thread.join().expect("a game panicked")).collect()
        })
    }
}

/// Our advice on one kind of game.
struct Advised {
    start: Boards,
    opener: String,
    seconds: f64,
}

fn open(game: &Boards) -> impl Iterator<Item = &Position> {
    game.boards().iter().filter(|board| board.solution().is_none())
}

impl Advised {
    fn new(puzzle: &Puzzle, count: usize, args: &Args) -> Result<Self, Error> {
        // The limit is on the CPU time of the process, which the games share.
        let seconds = args.seconds * args.threads as f64;
        let mut player = Self { start: Boards::new(puzzle, count)?, opener: String::new(), seconds };
        player.opener = player.advise(&player.start)?;
        Ok(player)
    }

    fn advise(&self, game: &Boards) -> Result<String, Error> {
        with_solver(self.seconds, |solver| Ok(solver.advise_boards(game)?.best().guess().into()))
    }

    /// The game before each guess, and at its end.
    fn play(&self, secrets: &[&str]) -> Result<Vec<Boards>, Error> {
        let mut history = vec![self.start.clone(), self.start.after_guess(&self.opener, secrets)?];
        while let Some(game) = history.last().filter(|game| open(game).any(|board| board.guesses_left() != Some(0))) {
            history.push(game.after_guess(&self.advise(game)?, secrets)?);
        }
        Ok(history)
    }
}

/// The guesses of a game, where a lost one counts as one beyond the cap.
fn guesses(history: &[Boards]) -> usize {
    history.len() - 1 + usize::from(history.last().is_some_and(|end| open(end).next().is_some()))
}

/// The guesses that the one-step player takes, with no cap.
fn one_step(player: &OneStep, secrets: &[usize], all: usize, hit: f64, opener: usize) -> usize {
    let (weights, legal) = (vec![1.0; all], player.guesses());
    let (mut secrets, mut boards, mut count) = (secrets.to_vec(), vec![Vec::from_iter(0..all); secrets.len()], 0);
    while !boards.is_empty() {
        let guess = if count == 0 { opener } else { player.choose(&boards, &weights, &legal, hit) };
        if let Some(at) = secrets.iter().position(|&secret| secret == guess) {
            secrets.remove(at);
            boards.remove(at);
        }
        for (board, &secret) in boards.iter_mut().zip(&secrets) {
            board.retain(|&word| player.code(guess, word) == player.code(guess, secret));
        }
        count += 1;
    }
    count
}

fn compare(puzzle: &Puzzle, args: &Args) -> Result<(), Error> {
    let (start, all) = (Position::new(puzzle), puzzle.secrets().len());
    let player = OneStep::new(puzzle.guesses().map(Into::into).collect(), all);
    println!("| game | player | average | more than lexact | lost |\n|---|---|--:|--:|--:|");
    for (name, count) in GAMES {
        let advised = Advised::new(puzzle, count, args)?;
        let cap = advised.start.boards()[0].guesses_left().unwrap_or(u32::MAX) as usize;
        let ours = args.each_game(|seed| Ok(guesses(&advised.play(&start.draw(count, seed))?)))?;
        let row = |who: &str, counts: &[usize]| {
            let capped: Vec<_> = counts.iter().map(|&count| count.min(cap + 1) as f64).collect();
            let (more, error) =
                mean(&capped.iter().zip(&ours).map(|(own, &ours)| own - ours as f64).collect::<Vec<_>>());
            let lost = counts.iter().filter(|&&count| count > cap).count();
            println!("| {name} | {who} | {:.3} | {more:.3} ± {error:.3} | {lost} |", mean(&capped).0);
        };
        row("lexact", &ours);
        for (who, hit) in [("entropy", 1e-6), ("entropy, and 2 bits for a hit", 2.0)] {
            let opener = player.choose(&[Vec::from_iter(0..all)], &vec![1.0; all], &player.guesses(), hit);
            let deal = |seed| Vec::from_iter(start.draw(count, seed).iter().filter_map(|secret| player.id(secret)));
            row(who, &args.each_game(|seed| Ok(one_step(&player, &deal(seed), all, hit, opener)))?);
        }
    }
    Ok(())
}

/// A position that a guess on several boards led to, as the estimate sees it.
struct Sample {
    boards_before: f64,
    /// The chance that every board's likeliest word misses, the sum of those chances, and the sum of the entropies.
    figures: [f64; 3],
    /// The guesses that the game went on to take beyond a hit for each open board.
    extra: f64,
}

fn samples(history: &[Boards]) -> impl Iterator<Item = Sample> {
    history.windows(2).zip(1..).filter(|(pair, _)| open(&pair[0]).count() > 1).map(|(pair, played)| {
        let mut figures = [1.0, 0.0, 0.0];
        for words in open(&pair[1]).map(Position::likeliest) {
            let (miss, entropy) =
                (1.0 - words[0].1, words.iter().map(|(_, chance)| -chance * chance.ln()).sum::<f64>());
            figures = [figures[0] * miss, figures[1] + miss, figures[2] + entropy];
        }
        let extra = (guesses(history) - played) as f64 - open(&pair[1]).count() as f64;
        Sample { boards_before: open(&pair[0]).count() as f64, figures, extra }
    })
}

/// The coefficients of least squares, none of them negative, with the root of the mean squared error.
fn least_squares(rows: &[([f64; 3], f64)]) -> (f64, [f64; 3]) {
    let error =
        |fit: &[f64; 3], (terms, value): &([f64; 3], f64)| value - (0..3).map(|at| fit[at] * terms[at]).sum::<f64>();
    let mut fit = [0.0; 3];
    for at in (0..3).cycle().take(1500) {
        let slope: f64 = rows.iter().map(|row| error(&fit, row) * row.0[at]).sum();
        fit[at] = (fit[at] + slope / rows.iter().map(|row| row.0[at].powi(2)).sum::<f64>()).max(0.0);
    }
    ((rows.iter().map(|row| error(&fit, row).powi(2)).sum::<f64>() / rows.len() as f64).sqrt(), fit)
}

fn fit(puzzle: &Puzzle, args: &Args) -> Result<(), Error> {
    let (start, mut all) = (Position::new(puzzle), Vec::new());
    for (_, count) in GAMES {
        let advised = Advised::new(puzzle, count, args)?;
        let play = |game| Ok(Vec::from_iter(samples(&advised.play(&start.draw(count, FIT_SEED + game))?)));
        all.extend(args.each_game(play)?.into_iter().flatten());
    }
    let fit_for = |twentieths: u32| {
        let overlap = f64::from(twentieths) / 20.0;
        let row = |&Sample { boards_before, figures: [all_miss, miss, entropy], extra }: &Sample| {
            ([all_miss, miss / boards_before.powf(overlap), entropy / boards_before.powf(overlap)], extra)
        };
        (least_squares(&all.iter().map(row).collect::<Vec<_>>()), overlap)
    };
    if let Some(((error, [all_miss, miss, entropy]), overlap)) =
        (0..=30).map(fit_for).min_by(|a, b| a.0.0.total_cmp(&b.0.0))
    {
        println!("ALL_MISS {all_miss:.2}, MISS {miss:.2}, ENTROPY {entropy:.2}, OVERLAP {overlap:.2}");
        println!("from {} positions, with an error of {error:.2} guesses", all.len());
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let (args, puzzle) = (Args::parse(), Puzzle::builder(Game::Wordle).build()?);
    match args.action {
        Action::Play => compare(&puzzle, &args),
        Action::Fit => fit(&puzzle, &args),
    }
}
