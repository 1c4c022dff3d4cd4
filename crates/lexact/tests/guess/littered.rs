//! A random list, in a random layout with random litter, reads back as exactly that list or is refused.

use std::cell::Cell;
use std::collections::BTreeSet;

use lexact::words::ListReader;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::seeded;

/// What comes before the entries, each entry (`@`, with `%` for its number), what is between them, and the end.
type Layout = [&'static str; 4];

/// Layouts that take a title, blank lines and comments.
const LINES: &[Layout] = &[
    ["", "@", "\n", "\n"],
    ["", "@", "\r\n", ""],
    ["", "  @\t", "\n", ""],
    ["", "\"@\",", "\n", ""],
    ["", "- @", "\n", ""],
    ["", "%. @", "\n", ""],
    ["", "@,%", "\n", ""],
    ["", "%\t@", "\n", ""],
    ["word,count\n", "@,%", "\n", "\n,\n"],
    ["Date;Answer;Note\n", "2022-01-%;@;\"a note; with, signs\"", "\n", ""],
    ["word,note\n", "@,\"the #% word,\nor // so\"", "\n", ""],
    ["| word | freq |\n|---|---|\n", "| @ | %.5 |", "\n", ""],
];

const OTHERS: &[Layout] = &[
    ["", "@", ", ", ""],
    ["", "@", ";", ";"],
    ["99\n", "@/SM", "\n", "\n"],
    ["[", "\"@\"", ",", "]"],
    ["{\"name\": \"mine\", \"words\": [", "\"@\"", ",\n", "]}"],
    ["{", "\"@\": %", ", ", "}"],
    ["[", "{\"id\": %, \"word\": \"@\", \"hint\": \"a thing or two\"}", ", ", "]"],
    ["[[\"words\", \"count\"], ", "[\"@\", %]", ", ", "]"],
    ["words = []\n", "words.append(\"@\")", "\n", ""],
    ["", "{\"word\": \"@\"}", "\n", ""],
    [
        "// The words.\nexport const WORDS: string[] = [\n",
        "  \"@\", // number %",
        "\n",
        "\n];\nconst first = WORDS[0];",
    ],
    ["import random\nwords = {", "\"@\"", ", ", "}\nprint(\"hello\", \"there\")"],
    ["const list = `", "@", "\n", "`.split(\"\\n\");"],
    ["static const char *list[] = {", "u8\"@\"", ", ", ", NULL};\nint main() { return 0; }"],
];

const TITLES: &[&str] = &["", "", "# a comment\n", "\u{feff}", "My word list, from 2024\n\n", "WORDS:\n", "\n\n"];
/// None is a word of 4 to 7 letters, though parts of them are.
const LITTER: &[&str] = &["ox", "extraordinary", "it's", "'cause", "ice cream", "olive oil", "x-rays", "etc."];

#[test]
fn a_littered_list_reads_back_exactly_or_is_refused() {
    let list = |(length, letters): (usize, &str)| {
        let word = prop::string::string_regex(&format!("[{letters}]{{{length}}}")).unwrap();
        prop::collection::btree_set(word, 5..40).prop_map(Vec::from_iter)
    };
    let lists = (4..8usize, prop::sample::select(&["a-z", "a-fñé", "а-я"][..])).prop_flat_map(list);
    let lists = lists.prop_flat_map(|words| prop_oneof![Just(words.clone()), Just(words).prop_shuffle()]);
    let litter = prop::collection::vec((prop::sample::select(LITTER), any::<prop::sample::Index>()), 0..4);
    let dress = (0..LINES.len() + OTHERS.len(), prop::sample::select(TITLES), any::<[bool; 3]>());

    let (tried, refused) = (Cell::new(0), Cell::new(0));
    let outcome =
        TestRunner::new(seeded(1500)).run(&(lists, litter, dress), |(words, litter, (layout, title, flags))| {
            let [in_capitals, has_gaps, has_length] = flags;
            let mut entries: Vec<_> =
                words.iter().map(|word| if in_capitals { word.to_uppercase() } else { word.clone() }).collect();
            litter.iter().for_each(|(entry, at)| entries.insert(at.index(entries.len() + 1), entry.to_string()));
            let is_lines = layout < LINES.len();
            let [start, entry, between, end] = if is_lines { LINES[layout] } else { OTHERS[layout - LINES.len()] };
            let written = entries.iter().zip(1..).map(|(word, number): (_, u32)| {
                let gap = if is_lines && has_gaps && number % 4 == 0 { "\n\n# later" } else { "" };
                entry.replace('%', &number.to_string()).replace('@', word) + gap
            });
            let text =
                [if is_lines { title } else { "" }, start, &written.collect::<Vec<_>>().join(between), end].concat();

            let reader =
                if has_length { ListReader::new().length(words[0].chars().count()) } else { ListReader::new() };
            // With no length to pick by, litter is a fault.
            let is_fair = has_length || litter.is_empty();
            tried.set(tried.get() + usize::from(is_fair));
            match reader.read("list", text.as_bytes()) {
                Ok(list) => {
                    let wanted: BTreeSet<_> = words.iter().map(String::as_str).collect();
                    prop_assert_eq!(list.words().collect::<BTreeSet<_>>(), wanted, "{}", text);
                    prop_assert!(list.tally().skipped() >= litter.len(), "{}\n{}", list.tally(), text);
                }
                Err(error) if is_fair => {
                    println!("{error}\n{text}\n");
                    refused.set(refused.get() + 1);
                }
                Err(_) => {}
            }
            Ok(())
        });
    outcome.unwrap_or_else(|fault| panic!("{fault}"));
    // Refusing everything would be no way to pass.
    assert!(100 * refused.get() < tried.get(), "{} of {} were refused", refused.get(), tried.get());
}
