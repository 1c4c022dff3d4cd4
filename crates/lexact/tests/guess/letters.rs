//! A language's own letters, and colours by name.

use lexact::ErrorKind;
use lexact::guess::{Format, Game, Puzzle, Solver, Strategy};
use lexact::words::{Letters, ListReader, Tiles};

fn wordle(reader: &ListReader, words: &str) -> Puzzle {
    Puzzle::builder(Game::Wordle).secrets(reader.read("list", words.as_bytes()).unwrap()).build().unwrap()
}

fn language(code: &str) -> ListReader {
    ListReader::new().letters(Letters::language(code).unwrap())
}

fn secrets(puzzle: &Puzzle) -> String {
    puzzle.secrets().collect::<Vec<_>>().join(" ")
}

#[test]
fn words_are_scored_by_their_letters_and_shown_as_the_list_spells_them() {
    let code_points = ListReader::new().letters(Letters::new().tiles(Tiles::CodePoints));
    // The guess is the first word as one might type it, and the secret is the second.
    for (reader, words, typed, clue) in [
        (language("es"), "limón limpo soñar", "LIMON", "limón=gggy."),
        (language("es"), "soñar sonar", "soñar", "soñar=gg.gg"),
        (language("ru"), "актёр ветер война воина", "актер", "актёр=..ggg"),
        (language("cy"), "llyfr ffrog bara", "LLYFR", "llyfr=...y"),
        (language("nl"), "blijft krijgt tafel", "blĳft", "blijft=..g.g"),
        (language("fr"), "cœur corde", "coeur", "cœur=ggy.y"),
        (language("ko"), "사람 바람 마음", "사람", "사람=.gggg"),
        (language("tr"), "ılık ilik", "ILIK", "ılık=.g.g"),
        (code_points, "किताब कहानी अनवरत", "किताब", "किताब=g..y."),
        (ListReader::new(), "ילדים מחברת", "ילדימ", "ילדים=....y"),
        (ListReader::new(), "λόγος σώμαα", "ΛΌΓΟΣ", "λόγος=....y"),
    ] {
        let puzzle = wordle(&reader, words);
        let listed: Vec<_> = words.split(' ').collect();
        assert!(
            puzzle.secrets().len() == listed.len() && puzzle.secrets().all(|word| listed.contains(&word)),
            "{words}"
        );
        let scored = puzzle.score(typed, listed[1]).unwrap();
        assert_eq!((scored.to_string(), scored.tiles().count()), (clue.into(), puzzle.length()));

        let solution = Solver::new().solve(&puzzle).unwrap();
        let stored = Puzzle::from_snapshot(&puzzle.snapshot()).unwrap();
        for format in [Format::Json, Format::Paths, Format::Tree] {
            let checked = Strategy::check(&stored, solution.strategy().render(format).unwrap());
            assert_eq!(checked.map(|strategy| strategy.stats().total()), Ok(solution.strategy().stats().total()));
        }
    }
}

#[test]
fn folding_keeps_a_languages_own_letters() {
    let folded = |reader: ListReader, words| secrets(&wordle(&reader.fold_accents(true), words));
    let keeping = |rules| ListReader::new().letters(Letters::new().rules(rules).unwrap());
    assert_eq!(folded(keeping("ñ"), "soñar sonar árbol limón señal"), "arbol limon señal sonar soñar");
    assert_eq!(folded(keeping("й"), "война воина чайка актёр район"), "актер воина война район чайка");
    assert_eq!(folded(ListReader::new(), "ławka żółty søren"), "lawka soren zolty");
}

#[test]
fn a_strategy_file_records_the_letters() {
    let words = "bara afal mynd";
    let welsh = wordle(&language("Welsh"), words);
    let file = Solver::new().solve(&welsh).unwrap().strategy().render(Format::Json).unwrap();
    let refusal = Strategy::check(&wordle(&ListReader::new(), words), file).unwrap_err();
    assert!(refusal.kind() == ErrorKind::Impossible && refusal.to_string().contains("made with --letters 'ch,dd"));
}

#[test]
fn other_tiles_are_suggested_and_bad_rules_are_named() {
    let korean = ListReader::new().length(5).read("list", "사람\n바람".as_bytes()).unwrap_err();
    assert!(korean.to_string().contains("--tiles jamo"), "{korean}");
    let hindi = ListReader::new().length(5).read("list", "किताब\nकहानी\nअनवरत".as_bytes()).unwrap();
    assert!(hindi.notices()[0].contains("a vowel sign"));
    assert!(
        Letters::languages().all(|(code, name)| Letters::language(code).unwrap() == Letters::language(name).unwrap())
    );
    for (rules, cause) in [("é=", "'é='"), ("a=b b=c", "leads on"), ("<b>", "neither a letter")] {
        assert!(Letters::new().rules(rules).unwrap_err().to_string().contains(cause), "{rules}");
    }
}

#[test]
fn colours_are_typed_by_name_or_initial() {
    let named = |names| Puzzle::builder(Game::Mastermind).color_names(names).build().unwrap();
    let puzzle = named("red,blue,green,yellow,black,white");
    for typed in ["red,red,blue,green=1,1", "Red Red blu g=1,1", "1123=1,1"] {
        assert_eq!(puzzle.clue(typed).unwrap().to_string(), "1123=1,1");
    }
    assert!(puzzle.clue("rrbg=1,1").unwrap_err().to_string().contains("'b' could be blue or black"));
    assert_eq!(named("RBGYKW").clue("rrbg=1,1").unwrap().to_string(), "1123=1,1");
    assert_eq!(puzzle.color_names("1126").as_deref(), Some("red red blue white"));
}

#[test]
fn no_cell_of_a_paths_file_starts_a_formula() {
    let puzzle = wordle(&ListReader::new(), "-1+3=2\n-2+3=1\n10-1=9");
    let solution = Solver::new().solve(&puzzle).unwrap();
    let paths = solution.strategy().render(Format::Paths).unwrap();
    assert!(paths.contains("'-1+3=2") && !paths.split([',', '\n']).any(|cell| cell.starts_with('-')), "{paths}");
    assert_eq!(Strategy::check(&puzzle, paths).unwrap().stats().found(), 3);
}
