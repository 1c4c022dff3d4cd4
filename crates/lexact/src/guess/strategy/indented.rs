//! The `tree` format of Alex Selby's solver: one line a secret, with blanks for what the line above says.

use super::Strategy;
use crate::guess::puzzle::Feedback;
use crate::words::spelling;

pub(crate) fn render(strategy: &Strategy) -> String {
    let puzzle = &strategy.puzzle;
    let hit = puzzle.decode(puzzle.scoring().hit(puzzle.length()));
    let colours = |feedback: Feedback, number: usize| {
        feedback.colours().map(|colour| ['B', 'Y', 'G'][colour as usize]).collect::<String>() + &number.to_string()
    };
    let mut lines: Vec<Vec<String>> = Vec::new();
    strategy.tree.walk(|path, node| {
        if node.hits {
            let feedback = path[1..].iter().map(|&at| strategy.feedback(at)).chain([hit.clone()]);
            let steps = path.iter().zip(feedback).zip(1..);
            lines.push(
                steps
                    .flat_map(|((&at, feedback), number)| [strategy.word(at).into(), colours(feedback, number)])
                    .collect(),
            );
        }
    });
    lines.sort();

    let (mut text, mut above) = (String::new(), &[][..]);
    for line in &lines {
        let shared = line.iter().zip(above).take_while(|(a, b)| a == b).count();
        text += &" ".repeat(line[..shared].iter().map(|token| spelling::count(token) + 1).sum());
        text += &line[shared..].join(" ");
        text.push('\n');
        above = line;
    }
    text
}
