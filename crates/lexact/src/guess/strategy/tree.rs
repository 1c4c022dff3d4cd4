//! A strategy as a flat list of word ids, so that no depth can overflow the stack.

use std::collections::BTreeMap;

use crate::guess::puzzle::Position;
use crate::guess::search::model::Plan;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub guess: u32,
    /// The code of the feedback that leads here; 0 for the opener.
    pub feedback: u32,
    /// The guesses before this one.
    pub depth: u32,
    /// Whether the guess hits a candidate here.
    pub hits: bool,
}

/// The opener, then each branch in turn by rising feedback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tree {
    pub nodes: Vec<Node>,
    /// For each node, the place after its last descendant.
    ends: Vec<u32>,
    /// Each secret that is found, after the place of the node that hits it, in the order of the nodes.
    finds: Vec<(u32, u32)>,
}

impl Tree {
    pub fn new(nodes: Vec<Node>) -> Self {
        let mut ends = vec![nodes.len() as u32; nodes.len()];
        let mut open = Vec::new();
        for (at, node) in nodes.iter().enumerate() {
            for closed in open.drain(node.depth as usize..) {
                ends[closed] = at as u32;
            }
            open.push(at);
        }
        let finds = (0..).zip(&nodes).filter(|(_, node)| node.hits).map(|(at, node)| (at, node.guess)).collect();
        Self { nodes, ends, finds }
    }

    /// The tree as it plays from this position. With commutative answers a guess hits more than its own word, so the
    /// candidates are played through it. `opener` is the first guess's letters, since the lists may lack it.
    pub fn played_from(mut self, position: &Position, opener: &[u8]) -> Self {
        let puzzle = &position.puzzle;
        if !puzzle.commutative {
            return self;
        }
        let (hit, mut pending) = (puzzle.scoring().hit(puzzle.length()), vec![(0, position.candidates.clone())]);
        self.finds.clear();
        while let Some((at, secrets)) = pending.pop() {
            let guess = if at == 0 { opener } else { puzzle.letters(self.nodes[at].guess) };
            let mut parts = BTreeMap::<_, Vec<_>>::new();
            for secret in secrets {
                parts.entry(puzzle.code(guess, puzzle.letters(secret))).or_default().push(secret);
            }
            self.finds.extend(parts.remove(&hit).into_iter().flatten().map(|secret| (at as u32, secret)));
            pending.extend(
                self.children(at).filter_map(|child| Some((child, parts.remove(&self.nodes[child].feedback)?))),
            );
        }
        self.finds.sort_unstable();
        self
    }

    /// The secrets that are found at a node or below it, each after the place of the node that hits it.
    pub fn finds_below(&self, at: usize) -> &[(u32, u32)] {
        let first_from = |place: u32| self.finds.partition_point(|&(node, _)| node < place);
        &self.finds[first_from(at as u32)..first_from(self.ends[at])]
    }

    /// The secrets that a node's own guess hits.
    pub fn finds_at(&self, at: usize) -> impl Iterator<Item = u32> {
        self.finds_below(at).iter().take_while(move |&&(node, _)| node as usize == at).map(|&(_, secret)| secret)
    }

    /// Flattens a plan. `ids` turns its words into the puzzle's.
    pub fn from_plan(plan: Plan, ids: &[u32]) -> Self {
        let (mut nodes, mut pending) = (Vec::new(), vec![(0, 0, plan)]);
        while let Some((depth, feedback, mut plan)) = pending.pop() {
            nodes.push(Node { guess: ids[plan.guess as usize], feedback, depth, hits: plan.hits });
            pending.extend(plan.branches.drain(..).rev().map(|(feedback, plan)| (depth + 1, feedback, plan)));
        }
        Self::new(nodes)
    }

    /// A node and all below it.
    pub fn below(&self, at: usize) -> &[Node] {
        &self.nodes[at..self.ends[at] as usize]
    }

    pub fn children(&self, at: usize) -> impl Iterator<Item = usize> {
        let inside = move |child: &usize| *child < self.ends[at] as usize;
        std::iter::successors(Some(at + 1).filter(inside), move |&child| Some(self.ends[child] as usize).filter(inside))
    }

    pub fn child(&self, at: usize, feedback: u32) -> Option<usize> {
        self.children(at).find(|&child| self.nodes[child].feedback == feedback)
    }

    /// The strategy from this node on.
    pub fn branch(&self, at: usize) -> Self {
        let top = self.nodes[at].depth;
        let lift = |node: &Node| Node {
            depth: node.depth - top,
            feedback: if node.depth == top { 0 } else { node.feedback },
            ..*node
        };
        Self::new(self.below(at).iter().map(lift).collect())
    }

    /// The nodes as they stand in a larger tree, at this depth and after this feedback.
    pub fn lowered(&self, depth: u32, feedback: u32) -> impl Iterator<Item = Node> {
        let lower = move |node: &Node| Node {
            depth: node.depth + depth,
            feedback: if node.depth == 0 { feedback } else { node.feedback },
            ..*node
        };
        self.nodes.iter().map(lower)
    }

    /// Calls `visit` for each node with the places of the nodes from the opener down to it.
    pub fn walk(&self, mut visit: impl FnMut(&[usize], Node)) {
        let mut path = Vec::new();
        for (at, &node) in self.nodes.iter().enumerate() {
            path.truncate(node.depth as usize);
            path.push(at);
            visit(&path, node);
        }
    }
}
