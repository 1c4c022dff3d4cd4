//! Lists as dictionaries, programs and spreadsheets keep them: every entry is accounted for.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use lexact::guess::{Case, Game, Position, Puzzle};
use lexact::words::{ListReader, MAX_FILE_BYTES, WordList};
use serde_json::json;

const FOUR: &str = "bread chair lemon plant";

fn words(list: &WordList) -> String {
    list.words().collect::<Vec<_>>().join(" ")
}

fn read(reader: &ListReader, text: &str) -> WordList {
    reader.read("list", text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn programs_and_data_give_their_words_and_none_of_their_keywords() {
    for text in [
        "const wchar_t* answers[] = {\n L\"bread\",\n L\"chair\",\n L\"lemon\",\n L\"plant\",\n};",
        "#include <vector>\nstd::vector<std::string> w{\"bread\", \"chair\", \"lemon\", \"plant\"};",
        "char words[4][6] = {\"bread\", \"chair\", \"lemon\", \"plant\"}; /* \"other\" */",
        "const known = {\n bread: true,\n chair: true,\n lemon: true,\n plant: true,\n};\n\nexport default known;",
        "const list = `bread\nchair\nlemon\nplant`.split(\"\\n\");",
        "export const WORDS = new Set(['bread', 'chair', 'lemon', 'plant'])",
        "module.exports = [\n 'bread', 'chair',\n // 'other',\n 'lemon', 'plant'\n]",
        "import random\n\nANSWERS: list[str] = [\"bread\", \"chair\", \"lemon\", \"plant\"]\nc = {\"tries\": 6}\nt = c[\"tries\"]",
        "WORDS = \"\"\"\nbread chair\nlemon plant\n\"\"\".split()",
        "WORDS = ('bread', 'chair', 'lemon', 'plant')",
        "pub const WORDS: [&'static str; 4] = [\"bread\", \"chair\", \"lemon\", \"plant\"];",
        "class W {\n static final List<String> ALL = List.of(\"bread\", \"chair\", \"lemon\", \"plant\");\n}",
        "package main\n\nvar words = []string{\n\"bread\", \"chair\", \"lemon\", \"plant\",\n}",
        "val words = listOf(\"bread\", \"chair\", \"lemon\", \"plant\")",
        "WORDS = %w[bread chair lemon plant].freeze",
        "<?php\n$words = array('bread', 'chair', 'lemon', 'plant');",
        "return {\"bread\", \"chair\", \"lemon\", \"plant\"}",
        "const char* words = R\"(bread\nchair\nlemon\nplant)\";",
        "const WORDS: &str = r#\"bread\nchair\nlemon\nplant\"#;",
        "words <- c(\"bread\", \"chair\", \"lemon\", \"plant\")",
        "words = ['bread', 'chair'] + ['lemon']\nwords += ['plant']",
        "words = ['bread', 'chair']\nwords.append('lemon')\nwords.extend(['plant'])",
        "const words = ['bread', 'chair'].concat(['lemon']);\nwords.push('plant');\ntile.classList.add('green', 'shake');",
        "List<String> words = new ArrayList<>();\nwords.add(\"bread\");\nwords.add(\"chair\");\nwords.add(\"lemon\");\nwords.add(\"plant\");",
        r#"[["words", "count"], ["bread", 4], ["chair", 3], ["lemon", 2], ["plant", 1]]"#,
        r#"{"range": "A1:A5", "values": [["word"], ["bread"], ["chair"], ["lemon"], ["plant"]]}"#,
        "word,note\nbread,\"the #1 food\"\nchair,seat\nlemon,\"sour // or\n# not\n\"\nplant,\"a \"\"green\"\" # thing\"",
        "Wordle #1 BREAD\nWordle #2 CHAIR\nWordle #3 LEMON\nWordle #4 PLANT",
        "#1 bread\n#2 chair\n#3 lemon\n#4 plant",
        "bread #1 food\nchair #2 seat\nlemon #3 fruit\nplant",
        "bread:4\nchair:3\nlemon:2\nplant:1",
        "- [ ] `bread`\n- [x] `chair`\n- [ ] `lemon`\n- [ ] `plant`",
        "bread\n\u{200f}chair\nlem\u{ad}on\nplant (rare)",
        "words:\n  - bread\n  - chair\n  - lemon\n  - plant\n",
        r#"{"bread": {"hint": "baked from flour"}, "chair": {"hint": "a seat"}, "lemon": {"hint": "a fruit"}, "plant": {"hint": "it grows"}}"#,
        r#"{"bread": 1, "chair": 1, "lemon": 1, "plant": 1}"#,
        r#"{"2022-01-01": "bread", "2022-01-02": "chair", "2022-01-03": "lemon", "2022-01-04": "plant"}"#,
        r#"{"data": [{"id": 1, "solution": "bread"}, {"id": 2, "solution": "chair"}, {"id": 3, "solution": "lemon"}, {"id": 4, "solution": "plant"}]}"#,
        "{\"word\": \"bread\"}\n{\"word\": \"chair\"}\n{\"word\": \"lemon\"}\n{\"word\": \"plant\"}\n",
        "// JSON5\n{words: ['bread', 'chair', 'lemon', 'plant',],}",
        "4\nbread/SM\nchair/GMDS\nlemon\nplant/ADGSM\tpo:noun\n",
    ] {
        for reader in [ListReader::new(), ListReader::new().length(5)] {
            assert_eq!(words(&read(&reader, text)), FOUR, "{text}");
        }
    }
}

#[test]
fn what_is_skipped_is_counted() {
    let reader = ListReader::new().length(5);
    for (text, tally) in [
        (
            "bread\nchair\ndoin'\nlemon\n'cause\nplant\nsoup",
            "skipped 1 of other lengths, and 2 with other signs (first: line 3, 'doin'')",
        ),
        ("bread\nchair*\nlemon\nplant#", "dropped the marks of 2 words (first: line 2, 'chair*')"),
        ("bread\nchair\nice cream\nlemon\nolive oil\nplant", "skipped 2 phrases (first: line 3, 'ice cream')"),
        ("12345\nbread/SM\ncat/SM\nchair/GMDS\nlemon\nplant/A", "skipped 1 heading, and 1 of other lengths"),
        (
            "bread\nchair\nlemon\nplant\nfree for all, lists, too",
            "skipped 1 phrase (first: line 5, 'free for all, lists, too')",
        ),
        ("Dutch\nbread\nchair\nlemon\nplant", "skipped 1 heading"),
    ] {
        let list = read(&reader, text);
        assert_eq!(words(&list), FOUR, "{text}");
        assert_eq!(list.report().last().unwrap(), &format!("list: 4 words of 5 letters; {tally}"));
        assert_eq!(json!(list.tally())["entries"], text.lines().count(), "{text}");
    }
}

#[test]
fn two_readings_are_refused_with_both_and_the_option_that_chooses() {
    for (text, option) in [
        ("const words = [\"bread\", \"chair\"];\nconst allowed = [\"lemon\", \"plant\"];", "--key"),
        (r#"{"words": ["bread", "chair"], "allowed": ["lemon", "plant"]}"#, "--key"),
        ("words:\nbread\nchair\n\nallowed:\nlemon\nplant", "--key"),
        ("const allowed = ['lemon', 'plant'], words = ['bread'].concat('chair');", "--key"),
        ("words,allowed\nbread,lemon\nchair,plant", "--column"),
    ] {
        let refusal = ListReader::new().read("list", text.as_bytes()).unwrap_err().to_string();
        assert!(["'words'", "'allowed'", option].iter().all(|part| refusal.contains(part)), "{refusal}");
        assert_eq!(words(&read(&ListReader::new().key("words"), text)), "bread chair");
        assert_eq!(words(&read(&ListReader::new().key("Allowed"), text)), "lemon plant");
        let refusal = ListReader::new().key("others").read("list", text.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains("'others'") && refusal.contains("'allowed'"), "{refusal}");
    }
}

#[test]
fn a_list_that_is_made_of_others_has_their_words_too() {
    for rest in [
        "all = [...some, 'lemon', 'plant']",
        "all = [*some, 'lemon', 'plant']",
        "all = some + ['lemon', 'plant']",
        "all = ['lemon', 'plant'] + some",
        "all = some.concat(['lemon', 'plant'])",
        "all = ['lemon', 'plant']\nall += some",
        "all = ['lemon', 'plant']\nall.extend(some)",
    ] {
        let text = format!("some = ['bread', 'chair']\n{rest}\nsize = some.length + 1");
        assert_eq!(words(&read(&ListReader::new().key("all"), &text)), FOUR, "{text}");
        assert_eq!(words(&read(&ListReader::new().key("some"), &text)), "bread chair", "{text}");
    }
    let doubling = format!("a = ['{}', 'b']\n{}", "a".repeat(1000), "a = a + a\n".repeat(60));
    assert!(ListReader::new().read("list", doubling.as_bytes()).unwrap_err().to_string().contains("more than"));
}

#[test]
fn a_layout_that_is_not_known_is_refused_and_gives_no_stray_word() {
    let lines = |line: &str| FOUR.split(' ').map(|word| line.replace('@', word) + "\n").collect::<String>();
    for (text, cause) in [
        (lines("INSERT INTO words VALUES (1, '@');"), "looks like a program"),
        (lines("- word: @\n  count: 1"), "is a field of a record"),
        (lines("word=@,f=1,flags="), "'flags=' throughout"),
        ("english,french\nbread,pains\nchair,siege".into(), "'english' (2 items, such as 'bread') and 'french'"),
        ("word,note\nbread,\"food\nchair,seat\nlemon,\"sour\"\nplant,green".into(), "line 2: a quote is not closed"),
        ("word,note\nbread,food\nchair,\"seat\nlemon,sour\nplant,green".into(), "line 3: a quote is not closed"),
        ("{\\rtf1\\ansi bread}".into(), "save it as CSV or plain text"),
    ] {
        for reader in [ListReader::new(), ListReader::new().length(5)] {
            let refusal = reader.read("list", text.as_bytes()).unwrap_err().to_string();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
    // Each of these lines would pass for a title above the next.
    assert!(ListReader::new().read("list", b"B\nbread\n\nC\nchair\n\nL\nlemon\n\nP\nplant").is_err());
}

#[test]
fn a_doubt_about_a_list_that_is_read_gets_a_notice() {
    for (text, size, notice) in [
        ("# answers\nbread\nchair\n# allowed\nlemon\nplant", 4, "line 4: took the words above and below the comment"),
        ("bread\nchair\nlemon\n100th\nplant", 5, "kept 1 word with digits (first: line 4, '100th')"),
    ] {
        let list = read(&ListReader::new(), text);
        assert!(list.len() == size && list.notices()[0].contains(notice), "{:?}", list.notices());
    }
    assert_eq!(words(&read(&ListReader::new().length(5), "\u{fb02}our\nbread")), "bread flour");
}

#[test]
fn gzip_is_unpacked_within_the_limit() {
    assert_eq!(words(&ListReader::new().read("list", &gzip(FOUR.as_bytes())).unwrap()), FOUR);
    let refusal = |bytes: &[u8]| ListReader::new().read("list", bytes).unwrap_err().to_string();
    assert!(refusal(&gzip(FOUR.as_bytes())[..15]).contains("is damaged"));
    let megabyte = gzip(&[b'a'; 1 << 20]);
    assert!(refusal(&megabyte.repeat((MAX_FILE_BYTES >> 20) + 1)).contains("once unpacked, the file is larger"));
}

#[test]
fn an_encoding_is_named_and_never_guessed() {
    for (name, bytes, wanted) in
        [("latin1", &b"se\xf1al\n\xe1rbol"[..], "señal árbol"), ("cp1251", b"\xe4\xee\xec", "дом")]
    {
        let refusal = ListReader::new().read("list", bytes).unwrap_err().to_string();
        assert!(refusal.contains("line 1 is not UTF-8") && refusal.contains("--encoding"), "{refusal}");
        let reader = ListReader::new().encoding(name.parse().unwrap());
        assert_eq!(words(&reader.read("list", bytes).unwrap()), wanted);
    }
    let unmarked: Vec<u8> = FOUR.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(words(&ListReader::new().read("list", &unmarked).unwrap()), FOUR);
    assert!("klingon".parse::<lexact::Encoding>().is_err());
}

#[test]
fn a_case_is_read_as_leetcode_writes_it() {
    let list = r#"["garden","harden","pencil"]"#;
    for text in [
        format!("\"garden\"\n{list}\n10"),
        format!("secret = \"garden\", wordlist = {list}, numguesses = 10"),
        format!("Input: secret = \"garden\", words = {list}, allowedGuesses = 10"),
        format!("secret =\n\"garden\"\nwords =\n{list}\nallowedGuesses =\n10"),
    ] {
        let cases = Case::read("case", format!("{text}\n{text}\n").as_bytes()).unwrap();
        let parts: Vec<_> = cases.iter().map(|case| (case.secret(), case.words().len(), case.budget())).collect();
        assert_eq!(parts, [("garden", 3, 10); 2], "{text}");
        assert_eq!(words(&read(&ListReader::new(), &text)), "garden harden pencil");
    }
}

#[test]
fn a_screens_log_is_read_in_any_language_and_up_to_the_win() {
    let resume = |log: [&str; 3]| {
        let [first, second, third] = log;
        let screen =
            format!("0xA100 $%BREAD(;.<> >{first}\n0xA10C *^|BRAIN.,'( >{second}\n0xA118 =+_TRAIN-*%$ >{third}");
        let list = read(&ListReader::new(), &screen);
        let notices = list.notices().len();
        (Position::resume(&Puzzle::builder(Game::Fallout).secrets(list).build().unwrap()).unwrap(), notices)
    };
    assert!(resume(["BRAIN", "Vstup odepřen", "Podobnost=4"]).0.candidates().eq(["train"]));
    assert_eq!(resume(["Dud removed.", "TRAIN", "Exact match!"]).0.solution(), Some("train"));
    let (unread, notices) = resume(["BRAIN", "Vstup odepřen", "Podobnost: čtyři"]);
    assert_eq!((unread.candidates().len(), notices), (3, 1));
}

#[test]
fn a_screens_misread_line_is_read_or_refused_and_never_dropped() {
    let screen = |line: &str| format!("ROBCO (TM)\n------------\n0xF938 $%BREAD(;.<>\n0xF944 *^|BRAIN.,'(\n{line}");
    for address in ["0xF950", "OxF950", "oXF95O", "0×F9S0", "QxFl50"] {
        let list = read(&ListReader::new(), &screen(&format!("{address} =+_TRAIN-*%$")));
        assert_eq!(words(&list), "brain bread train", "{address}");
    }
    for line in
        ["0xF95 =+_TRAIN-*%$", "F950 =+_TRAIN-*%$", "=+_TRAIN-*%$", "0xF950=+_TRAIN-*%$", "0xF950 =+_ TRAIN-*%$"]
    {
        let error = ListReader::new().read("list", screen(line).as_bytes()).unwrap_err().to_string();
        assert!(error.contains("line 5") && error.contains("looks like memory"), "{error}");
    }
}

#[test]
fn an_equation_has_two_sides_and_may_have_the_larger_nerdles_signs() {
    assert_eq!(read(&ListReader::new(), "(2+3)*4=20\n5²+4*10=65\n2³+7*10=78\n12+34+5=51").len(), 4);
    for formula in ["=1+1", "1+1=", "@a+1", "+1+1"] {
        assert!(WordList::new("list", [formula]).is_err(), "{formula}");
    }
}
