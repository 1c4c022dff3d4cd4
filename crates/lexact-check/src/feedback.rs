//! Feedback as other programs write it.

use crate::score::Scorer;

/// The feedback as a clue spells it, if this is feedback to a guess of `length` letters.
pub fn read(scorer: &Scorer, text: &str, length: usize) -> Option<String> {
    let text = text.trim().to_lowercase();
    let numbers = || -> Option<Vec<usize>> {
        let digits = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
        digits.map(|digits| digits.parse().ok()).collect()
    };
    match scorer {
        Scorer::Colours => {
            // A key in JSON may be a tuple or an array, written out.
            let signs = text.chars().filter(|c| !"()[], '\u{fe0f}".contains(*c));
            signs.map(colour).collect::<Option<String>>().filter(|colours| colours.len() == length)
        }
        // `1,2`, `(1, 2)`, `1A2B` or `1B2W`; but not `2W1B`.
        Scorer::Pegs if !text.chars().all(|c| c.is_ascii_digit() || "()[], abcw".contains(c)) => None,
        Scorer::Pegs if text.find('w').is_some_and(|white| text.find('b').is_some_and(|black| white < black)) => None,
        Scorer::Pegs => match numbers()?[..] {
            [black, white] => Some(format!("{black},{white}")),
            [both] if text.len() == 2 => Some(format!("{},{}", both / 10, both % 10)),
            _ => None,
        },
        Scorer::Jotto if text == "hit" => Some(text),
        Scorer::Matches | Scorer::Jotto => {
            text.parse().ok().filter(|&count: &usize| count <= length).map(|count| count.to_string())
        }
        Scorer::Custom(_) => None,
    }
}

fn colour(sign: char) -> Option<char> {
    match sign {
        '.' | '-' | '_' | 'b' | 'x' | 'w' | '0' | '⬛' | '⬜' => Some('.'),
        'y' | '1' | '🟨' | '🟦' | '🟪' => Some('y'),
        'g' | '2' | '🟩' | '🟧' => Some('g'),
        _ => None,
    }
}
