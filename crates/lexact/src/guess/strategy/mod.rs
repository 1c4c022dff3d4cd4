//! A strategy, its statistics and its formats.

mod answer;
mod dot;
mod guarantee;
mod html;
mod indented;
mod json;
mod letters;
mod opening;
mod paths;
mod question;
mod stats;
mod svg;
mod tree;

pub(crate) use answer::Answer;
pub use answer::Choice;
pub use guarantee::Guarantee;
pub(crate) use question::Question;
pub use stats::Stats;
pub(crate) use tree::{Node, Tree};

use lexact_check::{Report, Rules};

use crate::Error;
use crate::base::message;
use crate::guess::games::{Game, Mode, Objective};
use crate::guess::puzzle::{Clue, Feedback, Position, Puzzle};
use crate::guess::scoring::Scoring;
use crate::words::{spelling, text};
use letters::ForChecker;

/// A way to write a strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Our own, versioned. It says which puzzle it solves.
    Json,
    /// One line a secret: its guesses joined by commas.
    Paths,
    /// The indented text of Alex Selby's solver, for games with colours.
    Tree,
    /// A graph for Graphviz.
    Dot,
    /// A picture of the whole tree.
    Svg,
    /// One page, with a tree that folds and can be searched.
    Html,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Json, Self::Paths, Self::Tree, Self::Dot, Self::Svg, Self::Html];

    /// Its name on the command line, and its files' extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Paths => "paths",
            Self::Tree => "tree",
            Self::Dot => "dot",
            Self::Svg => "svg",
            Self::Html => "html",
        }
    }

    /// Whether it draws a strategy for people, and so may show just the top of it.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Dot | Self::Svg | Self::Html)
    }

    /// Succeeds if this game's strategies can be written so. Ask before a long search.
    pub fn suits(self, game: Game) -> Result<(), Error> {
        if self == Self::Tree && game.rules().scoring != Some(Scoring::Colours) {
            return Err(Error::input(format!(
                "the tree format is for games with colours, not {game}; try paths or json"
            )));
        }
        Ok(())
    }

    /// As [`suits`](Self::suits), but it takes the puzzle's options into account too.
    pub fn suits_puzzle(self, puzzle: &Puzzle) -> Result<(), Error> {
        if matches!(self, Self::Paths | Self::Tree) {
            // Their lines name a secret by its last guess.
            puzzle.refuse_commutative(message!(format!("the {} format; try json", self.name())))?;
        }
        self.suits(puzzle.game)
    }
}

/// What to guess after any feedback, for a whole puzzle.
#[derive(Clone, Debug)]
pub struct Strategy {
    puzzle: Puzzle,
    tree: Tree,
    stats: Stats,
    /// In a picture that is cut short, the secrets that are found beyond each node. Otherwise it is empty.
    beyond: Vec<usize>,
}

/// A place in a [`Strategy`].
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    strategy: &'a Strategy,
    at: usize,
}

impl<'a> Step<'a> {
    /// What to guess here.
    pub fn guess(self) -> &'a str {
        self.strategy.word(self.at)
    }

    /// The step after this feedback. There is none after a hit, or where no secret is left to be found.
    pub fn after(self, feedback: &Feedback) -> Option<Self> {
        self.strategy.tree.child(self.at, feedback.code).map(|at| Self { at, ..self })
    }

    /// Whether the guess may be the secret.
    pub fn may_hit(self) -> bool {
        self.strategy.tree.nodes[self.at].hits
    }

    /// The weight of the secrets that this guess hits.
    pub(crate) fn hit_weight(self) -> u64 {
        self.strategy.tree.finds_at(self.at).map(|secret| self.strategy.puzzle.weight(secret)).sum()
    }

    /// The number of secrets that are found by this guess or after it.
    pub fn found(self) -> usize {
        self.strategy.found_below(self.at)
    }

    /// Each clue that this guess can get, but for a hit, with the step after it.
    pub fn branches(self) -> impl Iterator<Item = (Clue, Self)> {
        let clue = move |at| Clue { guess: self.guess().into(), feedback: self.strategy.feedback(at) };
        self.strategy.tree.children(self.at).map(move |at| (clue(at), Self { at, ..self }))
    }
}

impl Strategy {
    pub(crate) fn new(start: &Position, tree: Tree) -> Self {
        Self { puzzle: start.puzzle.clone(), stats: Stats::of(&tree, start), tree, beyond: Vec::new() }
    }

    /// Reads a strategy, and has the independent checker replay it for every secret. It may be in the `json`,
    /// `paths` or `tree` format, a nested JSON tree, or lines of guesses with their feedback.
    ///
    /// A file that is no strategy is an error of the kind [`Input`](crate::ErrorKind::Input). A
    /// strategy that fails the check is one of the kind [`Impossible`](crate::ErrorKind::Impossible).
    pub fn check(puzzle: &Puzzle, file: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read(puzzle, file.as_ref(), false)
    }

    /// As [`check`](Self::check), but a `json` file may give up the secrets that it says it does,
    /// whatever the objective. So it reads back any strategy, a one-step rule's too.
    pub fn load(puzzle: &Puzzle, file: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read(puzzle, file.as_ref(), true)
    }

    fn read(puzzle: &Puzzle, file: &[u8], may_give_up: bool) -> Result<Self, Error> {
        let text = text::decode(file).map_err(Error::input)?;
        let text = spelling::composed(&text);
        let may_give_up = may_give_up && text.trim_start().starts_with('{');
        letters::check_header(puzzle, &text)?;
        let rules = Self::checker(puzzle)?.may_lose(may_give_up || puzzle.objective == Objective::Losses);
        match rules.check(&text) {
            Ok(report) => Self::from_report(puzzle, &report),
            Err(fault) if fault.is_unreadable() => Err(Error::input(fault.to_string())),
            Err(fault) => Err(Error::impossible(fault.to_string())),
        }
    }

    /// The puzzle as the checker is told it.
    pub(crate) fn checker(puzzle: &Puzzle) -> Result<Rules, Error> {
        Ok(Self::rules(puzzle)
            .ok_or_else(|| Error::input(format!("the checker does not know {}", puzzle.game)))?
            .guesses(puzzle.other_ids().map(|id| puzzle.key(puzzle.word(id))))
            .hard(puzzle.mode == Mode::Hard)
            .commutative(puzzle.commutative)
            .consistent(puzzle.mode == Mode::Consistent)
            .max_guesses(puzzle.cap.unwrap_or(0) as usize)
            .may_lose(puzzle.objective == Objective::Losses))
    }

    /// The checker has rules of its own for our games. For the user's, it asks the table.
    fn rules(puzzle: &Puzzle) -> Option<Rules> {
        let Some(table) = puzzle.table() else {
            let rules = Rules::new(puzzle.game.name(), puzzle.secrets().map(|word| puzzle.key(word)))?;
            let is_plain = puzzle.lists.spelling.is_default() && puzzle.lists.text.is_ascii();
            return Some(if is_plain { rules } else { rules.spelling(ForChecker(puzzle.lists.spelling.clone())) });
        };
        let own = puzzle.clone();
        let score = move |guess: &str, secret: &str| Some(own.score(guess, secret).ok()?.feedback.to_string());
        Some(Rules::custom(&table.sha256, score, puzzle.secrets()))
    }

    fn from_report(puzzle: &Puzzle, report: &Report) -> Result<Self, Error> {
        // Each path as its guesses with the feedback that leads to them. In order, they spell out the tree.
        let steps = |(path, secret): (&[String], &str)| {
            let ids: Vec<u32> = path.iter().map(|word| puzzle.id(word)).collect::<Option<_>>()?;
            let secret = puzzle.id(secret)?;
            let codes = ids.iter().map(|&id| puzzle.feedback(puzzle.letters(id), secret).code);
            Some([0].into_iter().chain(codes).zip(ids.iter().copied()).collect::<Vec<_>>())
        };
        let mut paths: Vec<_> = report.paths().zip(report.secrets()).filter_map(steps).collect();
        paths.sort();
        paths.dedup();
        let (mut nodes, mut previous) = (Vec::new(), &[][..]);
        for path in &paths {
            let shared = path.iter().zip(previous).take_while(|(a, b)| a == b).count();
            let node = |(depth, &(feedback, guess))| Node {
                guess,
                feedback,
                depth: depth as u32,
                hits: depth + 1 == path.len(),
            };
            nodes.extend(path.iter().enumerate().skip(shared).map(node));
            previous = path;
        }
        if nodes.is_empty() {
            return Err(Error::impossible("the strategy finds no secret"));
        }
        let (start, opener) = (Position::new(puzzle), puzzle.letters(nodes[0].guess));
        Ok(Self::new(&start, Tree::new(nodes).played_from(&start, opener)))
    }

    /// The puzzle that it is for.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What it costs.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// The first step, whose guess is the opener.
    pub fn start(&self) -> Step<'_> {
        Step { strategy: self, at: 0 }
    }

    /// The secrets that it does not find within the cap, in order.
    pub fn given_up(&self) -> impl Iterator<Item = &str> {
        let mut found = vec![false; self.puzzle.ids().len()];
        self.tree.finds_below(0).iter().for_each(|&(_, secret)| found[secret as usize] = true);
        self.puzzle.secret_ids().filter(move |&id| !found[id as usize]).map(|id| self.puzzle.word(id))
    }

    /// The text of a file in this format.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        format.suits_puzzle(&self.puzzle)?;
        Ok(match format {
            Format::Json => json::render(self),
            Format::Paths => paths::render(self)?,
            Format::Tree => indented::render(self),
            Format::Dot => dot::render(self),
            Format::Svg => svg::render(self),
            Format::Html => html::render(self),
        })
    }

    /// A [picture](Format::is_picture) of the first `depth` guesses. Where a line of play is cut off, it says how many
    /// secrets lie beyond.
    pub fn render_top(&self, format: Format, depth: u32) -> Result<String, Error> {
        if !format.is_picture() || depth == 0 {
            return Err(Error::input("a depth must be 1 or more, and is for the pictures dot, svg and html"));
        }
        let kept = || self.tree.nodes.iter().enumerate().filter(|(_, node)| node.depth < depth);
        let beyond = |(at, node): (usize, &Node)| {
            if node.depth + 1 == depth { self.found_below(at) - self.tree.finds_at(at).count() } else { 0 }
        };
        let (start, opener) = (Position::new(&self.puzzle), self.puzzle.letters(self.tree.nodes[0].guess));
        let tree = Tree::new(kept().map(|(_, node)| *node).collect()).played_from(&start, opener);
        Self { tree, beyond: kept().map(beyond).collect(), ..self.clone() }.render(format)
    }

    /// What a picture writes after a guess whose branches it leaves out.
    fn more(&self, at: usize) -> String {
        self.beyond.get(at).filter(|&&count| count > 0).map_or(String::new(), |count| format!(" +{count} more"))
    }

    fn word(&self, at: usize) -> &str {
        self.puzzle.word(self.tree.nodes[at].guess)
    }

    /// The feedback that leads to a node.
    fn feedback(&self, at: usize) -> Feedback {
        self.puzzle.decode(self.tree.nodes[at].feedback)
    }

    /// The clue that leads to the last node of a path.
    fn last_clue(&self, path: &[usize]) -> Option<Clue> {
        let &[parent, at] = path.last_chunk()?;
        Some(Clue { guess: self.word(parent).into(), feedback: self.feedback(at) })
    }

    /// The number of secrets found at a node or below it.
    fn found_below(&self, at: usize) -> usize {
        let beyond = self.beyond.iter().skip(at).take(self.tree.below(at).len());
        self.tree.finds_below(at).len() + beyond.sum::<usize>()
    }

    /// One line on what a picture shows.
    fn caption(&self) -> String {
        let Self { puzzle, stats, .. } = self;
        let (game, found, secrets) = (puzzle.game, stats.found(), stats.secrets());
        let (total, average, worst) = (stats.total(), stats.average(), stats.worst());
        format!("{game}: {found} of {secrets} secrets in {total} guesses, {average:.4} on average and {worst} at most")
    }
}

/// Text as it may stand in HTML or SVG, inside an attribute too.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
