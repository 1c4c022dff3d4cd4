//! Mastermind. A black peg is a colour in its place, and a white one a further colour that the
//! secret has elsewhere. Against `5512`, `1122` scores `1,1`.

use super::options::Objective;
use super::{Rules, Words};
use crate::Error;
use crate::guess::scoring::Scoring;
use crate::words::{MAX_WORDS, WordList};

pub(super) const RULES: Rules = Rules {
    name: "mastermind",
    scoring: Some(Scoring::Pegs),
    cap: None,
    objective: Objective::Average,
    open_lists: true,
    words: Words::Codes((4, 6), |pegs, colours| codes(&SYMBOLS[1..], pegs, colours, true)),
};

pub(super) const BLACK_ONLY: Rules = Rules { name: "black-only", scoring: Some(Scoring::Matches), ..RULES };

pub(super) const SYMBOLS: &str = "0123456789abcdefghijklmnopqrstuvwxyz";

/// Every code of the first `colours` symbols, in order.
pub(super) fn codes(symbols: &str, pegs: usize, colours: usize, repeats: bool) -> Result<WordList, Error> {
    let most_pegs = Scoring::Pegs.max_length();
    if !(1..=most_pegs).contains(&pegs) || !(1..=symbols.len()).contains(&colours) {
        return Err(Error::input(format!("there may be 1 to {most_pegs} pegs and 1 to {} colours", symbols.len())));
    }
    let choices = |peg: usize| if repeats { colours } else { colours.saturating_sub(peg) };
    match (0..pegs).map(choices).fold(1, usize::saturating_mul) {
        0 => return Err(Error::input(format!("{pegs} pegs with no repeat need at least {pegs} colours"))),
        1..=MAX_WORDS => {}
        _ => {
            return Err(Error::input(format!(
                "{pegs} pegs of {colours} colours make more than {MAX_WORDS} codes, which is the limit"
            )));
        }
    }
    let mut list = WordList::built_in(format!("all codes of {pegs} pegs and {colours} colours"), pegs, [""; 0].iter());
    extend(&mut String::new(), &symbols[..colours], repeats, &mut list);
    Ok(list)
}

fn extend(code: &mut String, symbols: &str, repeats: bool, list: &mut WordList) {
    if code.len() == list.length {
        return list.push(code);
    }
    for symbol in symbols.chars() {
        if repeats || !code.contains(symbol) {
            code.push(symbol);
            extend(code, symbols, repeats, list);
            code.pop();
        }
    }
}
