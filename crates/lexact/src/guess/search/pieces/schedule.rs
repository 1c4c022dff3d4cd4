//! Cuts a piece out of the tree, and puts its report back.

use std::collections::HashMap;

use super::tree::{Contradiction, Kind, Node, Task};
use super::work::{Branch, Piece};

/// What the next piece should be like. Times are in microseconds.
#[derive(Clone, Copy)]
pub(super) struct PieceSpec {
    pub piece: u64,
    pub cap: u32,
    pub slice: u64,
    /// A shorter piece is not worth sending.
    pub shortest: u64,
    /// How many pieces can be under way.
    pub workers: usize,
    /// Whether work that may prove needless will do.
    pub speculative: bool,
}

/// The nodes below one parent.
pub(super) struct Siblings<'a> {
    pub nodes: &'a mut [Node],
    /// How many are still to be settled, and how long each may take, if that is known.
    pub open: usize,
    pub pace: u64,
    pub rivals: bool,
}

impl PieceSpec {
    /// Enough nodes to fill a slice, but towards the end no more than leaves some for everyone.
    fn batch(&self, siblings: &Siblings) -> usize {
        let fill = |time: u64| time.checked_div(siblings.pace).unwrap_or(0) as usize;
        fill(self.slice).min(fill(self.shortest).max(siblings.open / (2 * self.workers))).max(1)
    }

    /// The first work, depth first, that nobody holds. A node that has already taken a slice is
    /// likely to take more, so it is not lent whole: the nodes below it are.
    pub fn lend(&self, siblings: Siblings, tasks: impl Iterator<Item = Task>, path: &mut Vec<u32>) -> Option<Piece> {
        let (batch, mut nodes, mut wants) = (self.batch(&siblings), Vec::new(), Vec::new());
        for Task { index, want, sure } in tasks {
            // One worker takes its nodes in order, so only the first can be premature.
            if nodes.len() == batch || (nodes.is_empty() && !sure && !self.speculative) {
                break;
            }
            let node = &mut siblings.nodes[index];
            if node.lent != 0 {
                continue;
            }
            path.push(node.id);
            let kind = Kind::at(path);
            node.prune(kind, want);
            let below = if node.rest.is_some() && (node.shared || node.spent >= self.slice) {
                node.tasks(kind, want)
            } else {
                Vec::new()
            };
            if below.is_empty() {
                node.lent = self.piece;
                nodes.push(node.clone());
                wants.push(want);
            } else if nodes.is_empty() {
                node.shared = true;
                let siblings = Siblings { nodes: &mut node.below, open: below.len(), pace: node.pace, rivals: true };
                if let Some(piece) = self.lend(siblings, below.into_iter(), path) {
                    return Some(piece);
                }
            }
            path.pop();
        }
        (!nodes.is_empty()).then(|| {
            let branch = Branch { piece: self.piece, cap: self.cap, path: path.clone(), nodes };
            Piece { branch, wants, rivals: siblings.rivals, slice: self.slice, bounds: Vec::new(), bounds_wanted: 0 }
        })
    }
}

/// Puts a branch back below `nodes`, to which its first `depth` steps lead, and draws the
/// consequences on the way up. Whatever has been dropped from the tree since is not needed.
pub(super) fn put_back(nodes: &mut [Node], branch: Branch, pace: u64, depth: usize) -> Result<(), Contradiction> {
    let Some(&id) = branch.path.get(depth) else {
        let mut returned: HashMap<u32, Node> = branch.nodes.into_iter().map(|node| (node.id, node)).collect();
        for node in nodes.iter_mut().filter(|node| node.lent == branch.piece) {
            let known = node.known();
            *node = Node { lent: 0, ..returned.remove(&node.id).unwrap_or_else(|| node.clone()) };
            node.learn(known)?;
        }
        return Ok(());
    };
    let Some(node) = nodes.iter_mut().find(|node| node.id == id && node.shared) else { return Ok(()) };
    let kind = Kind::at(&branch.path[..=depth]);
    if depth + 1 == branch.path.len() && pace > 0 {
        node.pace = pace;
    }
    put_back(&mut node.below, branch, pace, depth + 1)?;
    node.derive(kind)
}
