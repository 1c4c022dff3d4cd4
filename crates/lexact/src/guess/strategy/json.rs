//! Our own format. The nodes are a flat list, one a line, so that no depth troubles a JSON reader.

use serde_json::{Map, json};

use super::Strategy;

pub(crate) fn render(strategy: &Strategy) -> String {
    let Strategy { puzzle, tree, stats, .. } = strategy;
    // In byte order, which a game of the user's own does not keep its words in.
    let mut given_up: Vec<_> = strategy.given_up().collect();
    given_up.sort_by_cached_key(|word| puzzle.key(word));
    let head = [
        ("format", json!("lexact-strategy")),
        ("version", json!(1)),
        ("puzzle", json!(puzzle)),
        ("total", json!(stats.total())),
        ("worst", json!(stats.worst())),
        ("found", json!(stats.found())),
        ("given_up", given_up.into()),
    ];
    let head: String = head.iter().map(|(key, value)| format!("  \"{key}\": {value},\n")).collect();
    let node = |at: usize| {
        let next: Map<_, _> =
            tree.children(at).map(|child| (strategy.feedback(child).to_string(), child.into())).collect();
        format!("    {}", json!({ "guess": strategy.word(at), "hit": tree.nodes[at].hits, "next": next }))
    };
    let nodes: Vec<_> = (0..tree.nodes.len()).map(node).collect();
    format!("{{\n{head}  \"nodes\": [\n{}\n  ]\n}}\n", nodes.join(",\n"))
}
