//! Nerdle's commutative answers.

/// Whether two equations differ only in the order of their terms, and of the factors within a term.
pub fn are_rearrangements(one: &str, other: &str) -> bool {
    one == other || terms(one).is_some_and(|terms_of_one| Some(terms_of_one) == terms(other))
}

/// The sorted terms of the left side, and then the right side. A term is its sign and its factors, each after its
/// operator. An equation with a bracket or a signed number has none.
fn terms(equation: &str) -> Option<(Vec<Vec<String>>, &str)> {
    let (left, right) = equation.split_once('=').filter(|_| !equation.contains(['(', ')']))?;
    let mut terms = Vec::new();
    for term in format!("+{left}").replace('+', " +").replace('-', " -").split(' ').skip(1) {
        let (sign, product) = term.split_at_checked(1)?;
        let product = format!("*{product}").replace('*', " *").replace('/', " /");
        let mut factors: Vec<String> = product.split(' ').skip(1).map(String::from).collect();
        if factors.iter().any(|factor| factor.len() < 2) {
            return None;
        }
        factors.sort();
        factors.push(sign.into());
        terms.push(factors);
    }
    terms.sort();
    Some((terms, right))
}
