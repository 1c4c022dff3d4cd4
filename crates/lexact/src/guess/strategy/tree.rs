//! A strategy as a flat list of word ids, so that no depth can overflow the stack.

use crate::guess::search::model::Plan;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub guess: u32,
    /// The code of the feedback that leads here; 0 for the opener.
    pub feedback: u32,
    /// The guesses before this one.
    pub depth: u32,
    /// Whether the guess is a candidate here.
    pub hits: bool,
}

/// The opener, then each branch in turn by rising feedback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tree {
    pub nodes: Vec<Node>,
    /// For each node, the place after its last descendant.
    ends: Vec<u32>,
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
        Self { nodes, ends }
    }

    /// Takes the plan apart. `ids` turns its words into the puzzle's.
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
