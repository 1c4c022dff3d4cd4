//! Lists as people save them.

use lexact::guess::{Game, Position, Puzzle};
use lexact::words::{ListReader, MAX_FILE_BYTES, WordList};
use serde_json::{Value, json};

fn words(list: &WordList) -> String {
    list.words().collect::<Vec<_>>().join(" ")
}

/// Spellings of the list `about crane élève`.
pub const SAVED: &[&str] = &[
    "crane\nabout\nélève",
    "\u{feff}CRANE\r\nAbout\r\n\r\nE\u{301}LE\u{300}VE\r\n",
    "crane\rabout\rélève\r",
    "# my words\ncrane # good\n// more\nabout\nélève\n",
    "My favourite words\n\ncrane\nabout\nélève",
    "Valid words\n-----------\ncrane\nabout\nélève",
    "word\ncrane\nabout\nélève",
    "Words\ncrane\nabout\nélève",
    "crane, about, élève",
    "crane;about;\nélève;",
    "crane about\nélève",
    "- crane\n- about\n- élève",
    "1. crane\n2. about\n3. élève",
    "```\n\"crane\"\n\"about\"\n\"élève\"\n```",
    r#"["crane", "about", "\u00e9l\u00e8ve"]"#,
    r#"{"secret": "crane", "words": ["crane", "about", "élève"], "allowedGuesses": 10}"#,
    r#"secret = "crane", words = ["crane","about","élève"], allowedGuesses = 10"#,
    "const list = [\n  'crane',\n  'about', // good\n  'élève',\n];",
    "id,word,part of speech\n1,crane,noun\n2,about,preposition\n3,élève,noun",
    "date,answer\n2022-01-01,crane\n2022-01-02,about\n2022-01-03,élève",
    "word,meaning\ncrane,\"a bird,\nor a machine\"\nabout,near\nélève,pupil",
    "[wordle]\ncrane\nabout\nélève",
    "Wordle, answers\ncrane, about, élève",
    "crane\ncrane\nabout\nélève\nCrane",
];

/// Spellings of the same list with the weights 1200, 2.5 and 30.
pub const WEIGHTED: &[&str] = &[
    "crane 1200\nabout 2.5\nélève 30",
    "word,weight\ncrane,\"1,200.0\"\nabout,2.5\nélève,3e1\n",
    "sep=;\nWort;Häufigkeit\ncrane;1.200\nabout;2,5\nélève;30\n;;\n",
    "Report 2024\n\nrank\tweight\tword\n1\t1200\tcrane\n2\t2.5\tabout\n3\t30\télève\n\t1232.5\tTotal",
    "| word | count |\n|---|---|\n| crane | 1200 |\n| about | 2.5 |\n| élève | 30 |",
    "crane,1000\nCrane,200\nabout,2.5\nabout,2.5\nélève,30",
    r#"{"crane": 1200, "about": 2.5, "élève": 30}"#,
    r#"[["crane", 1200], {"word": "about", "weight": 2.5}, ["élève", 30]]"#,
];

#[test]
fn every_way_to_save_a_list_gives_the_same_words() {
    for text in SAVED.iter().chain(WEIGHTED) {
        let units = || text.encode_utf16();
        let little: Vec<u8> = [0xfeff].into_iter().chain(units()).flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = [0xfeff].into_iter().chain(units()).flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &little, &big] {
            assert_eq!(
                ListReader::new().read("list", bytes).map(|list| words(&list)).as_deref(),
                Ok("about crane élève"),
                "{text}"
            );
        }
    }
}

#[test]
fn every_way_to_write_weights_gives_the_same_puzzle() {
    let weights = |text: &str| -> Value {
        let list = ListReader::new().weighted(true).read(text, text.as_bytes()).unwrap();
        json!(Puzzle::builder(Game::Wordle).secrets(list).build().unwrap())["weights"].take()
    };
    assert_eq!(weights(WEIGHTED[0])["sum"], 12_325);
    for text in WEIGHTED {
        assert_eq!(weights(text), weights(WEIGHTED[0]), "{text}");
    }
}

#[test]
fn words_that_look_like_headings_or_totals_are_kept_with_reason() {
    let read = |text: &str| ListReader::new().read("list", text.as_bytes()).unwrap();
    assert_eq!(words(&read("crane,1\nabout,2\ntotal,4")), "about crane total");
    assert_eq!(words(&read("words,1\nabout,2\ncrane,4")), "about crane words");
    let doubtful = read("words\ncrane\nabout");
    assert_eq!(doubtful.len(), 3);
    assert!(doubtful.notices()[0].contains("line 1: took 'words' as a word"));
    assert_eq!(read("crane\ncrane").notices(), ["list: dropped 1 duplicate, such as 'crane' (line 2)"]);
}

#[test]
fn a_length_is_picked_from_a_dictionary() {
    let dictionary = "A\nAaron\nAaron's\nit's\ncafé\ncafe\ncranes\nzoos\n".as_bytes();
    let reader = ListReader::new().length(4);
    assert_eq!(words(&reader.read("list", dictionary).unwrap()), "cafe café zoos");
    assert_eq!(words(&reader.fold_accents(true).read("list", dictionary).unwrap()), "cafe zoos");
}

#[test]
fn what_is_wrong_or_ambiguous_is_named() {
    let (deep, long) = ("[".repeat(200), "a".repeat(65));
    for (weighted, bytes, cause) in [
        (
            false,
            &b"crane\nabout\nslat\nsla?e"[..],
            "line 3: 'slat' has 4 letters, but most words have 5\n  line 4: 'sla?e' is not a word",
        ),
        (false, b"cran\nabout\nslate", "line 1: 'cran' has 4 letters"),
        (false, b"crane\n\xe9l\xe8ve", "line 2 is not UTF-8"),
        (false, b"PK\x03\x04", "save it as CSV"),
        (false, b"[\"crane\", \"about\"", "the JSON is broken"),
        (false, b"[\"crane\", 5]", "item 2"),
        (false, b"a = ['crane']\nb = ['about']", "several arrays"),
        (false, b"crane,noun,1\nabout,word,2", "several columns could hold the words"),
        (false, deep.as_bytes(), "nested more than 128 deep"),
        (false, long.as_bytes(), "the limit is 64"),
        (true, b"crane\nabout", "there are no weights"),
        (true, b"crane,1\nabout,n/a\nslate,2", "line 2: the weight 'n/a'"),
        (true, b"crane,\nabout,1\nslate,2", "line 1: the weight ''"),
        (true, b"crane,-1\nabout,1", "line 1: the weight '-1'"),
        (true, b"crane;1,200\nabout;5", "could be 1200 or 1.2"),
        (true, b"word,weight\ncrane,1,5\nabout,2", "line 2: there are more than 2 columns"),
    ] {
        let error = ListReader::new().weighted(weighted).read("list", bytes).unwrap_err().to_string();
        assert!(error.starts_with("list: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn files_past_the_limits_are_refused() {
    let refusal = |bytes: &[u8]| ListReader::new().read("list", bytes).unwrap_err().to_string();
    assert!(refusal(&vec![b'a'; MAX_FILE_BYTES + 1]).contains("larger than 64 MiB"));
    for separator in ["\n", " "] {
        assert!(refusal(format!("a{separator}").repeat(2_000_001).as_bytes()).contains("more than 2000000 words"));
    }
}

pub const SCREEN: &str = "Welcome to the TERMINAL\nAttempts Remaining: ■ ■\n
0x1000 ;;;;;;;;;;SA 0x1018 ND;;....;;;;>LAND
0x100C ND;;LAND;;HA 0x1024 ;;SEND;;BOND >Likeness=2
>Dud removed.";

#[test]
fn a_screens_words_wrap_and_its_log_becomes_clues() {
    let list = ListReader::new().read("screen", SCREEN.as_bytes()).unwrap();
    assert_eq!(words(&list), "bond hand land sand send");
    let position = Position::resume(&Puzzle::builder(Game::Fallout).secrets(list).build().unwrap()).unwrap();
    assert_eq!((position.candidates().collect::<Vec<_>>(), position.guesses_left()), (vec!["bond", "send"], Some(2)));
}
