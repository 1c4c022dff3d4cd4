//! A graph for Graphviz. A guess that can be the secret is bold; one that cannot is dashed.

use super::Strategy;

fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

pub(crate) fn render(strategy: &Strategy) -> String {
    let mut text = format!("digraph strategy {{\n  label={};\n", quote(&strategy.caption()));
    text += "  labelloc=t;\n  rankdir=LR;\n  node [shape=box, fontname=monospace];\n  edge [fontname=monospace];\n";
    strategy.tree.walk(|path, node| {
        let at = path[path.len() - 1];
        let style = if node.hits { "bold" } else { "dashed" };
        text += &format!(
            "  n{at} [label={}, style={style}];\n",
            quote(&(strategy.word(at).to_owned() + &strategy.more(at)))
        );
        if let Some([parent, _]) = path.last_chunk() {
            text += &format!("  n{parent} -> n{at} [label={}];\n", quote(&strategy.feedback(at).to_string()));
        }
    });
    text + "}\n"
}
