//! Mostly wrong proofs, each of which must be refused with its place.

mod mutations;
mod oracle;

use std::io::Read;

use serde_json::json;

use super::cost::Measure;
use crate::{Objective, Rules};
use oracle::{Certificate, check, describe, gzip};

/// Two families of twins, which counting alone cannot bound. The best total is 29.
const WORDS: [&str; 9] = ["bat", "cat", "fat", "hat", "mat", "dig", "jig", "pig", "rig"];

fn rules() -> Rules {
    Rules::new("match", WORDS).unwrap()
}

fn exact() -> Certificate {
    Certificate::exact(&rules(), Measure::TOTAL, None)
}

/// A word's number.
fn number(word: &str) -> usize {
    WORDS.iter().filter(|&&other| other < word).count()
}

fn swap(a: &str, b: &str) -> Vec<usize> {
    let mut image: Vec<usize> = (0..WORDS.len()).collect();
    image.swap(number(a), number(b));
    image
}

/// A strategy that guesses the families' words in this order, as `paths`.
fn strategy(first: &[&str], second: &[&str]) -> String {
    let line = |before: &[&str], words: &[&str], end: usize| [before, &words[..end]].concat().join(",") + "\n";
    let own = (1..=first.len()).map(|end| line(&[], first, end));
    own.chain((1..=second.len()).map(|end| line(&first[..1], second, end))).collect()
}

#[track_caller]
fn refused(certificate: &Certificate, rules: &Rules, fault: &str) {
    let found = certificate.check(rules).unwrap_err();
    assert!(found.to_string().contains(fault) && !found.is_unreadable() && !found.is_over_limit(), "{found}");
}

#[test]
fn a_true_proof_tells_the_best_strategy_from_a_worse_one() {
    let proof = exact().check(&rules()).unwrap();
    assert_eq!((proof.lower_bound(Objective::Average), proof.is_impossible(), proof.first()), (29, false, None));
    assert_eq!(proof.is_optimal(Objective::Average, &strategy(&WORDS[..5], &WORDS[5..])), Ok(true));
    assert_eq!(proof.is_optimal(Objective::Average, &strategy(&WORDS[5..], &WORDS[..5])), Ok(false));
    // It says nothing of the worst case, and a strategy that leaves a secret out is no cheaper.
    assert_eq!(proof.is_optimal(Objective::Worst, &strategy(&WORDS[..5], &WORDS[5..])), Ok(false));
    assert!(proof.is_optimal(Objective::Average, &strategy(&WORDS[..5], &WORDS[6..])).is_err());
    let proof = exact().check(&rules().may_lose(true)).unwrap();
    for objective in [Objective::Average, Objective::Worst, Objective::Losses] {
        assert_eq!(proof.is_optimal(objective, &strategy(&WORDS[..5], &WORDS[6..])), Ok(false));
    }
}

#[test]
fn a_raised_bound_is_refused() {
    let mut raised = exact();
    raised.lines[0].2 += 1;
    refused(&raised, &rules(), "line 2: 9 candidates are said to cost 30 or more, but the guess 'bat' is only shown");
    raised.lines[0].2 = u128::MAX;
    refused(&raised, &rules(), "line 2: the bound or a symmetry is out of range");
}

#[test]
fn a_dropped_guess_is_refused() {
    let mut dropped = exact();
    dropped.lines.retain(|line| line.0 != [number("cat")]);
    refused(&dropped, &rules(), "line 2: 9 candidates are said to cost 29 or more, but the guess 'cat' is only shown");
}

#[test]
fn a_circular_claim_is_refused() {
    // The guess `zzz` tells nothing, so it leads from the start to the start.
    let rules = rules().guesses(["zzz"]);
    let mut circle = Certificate::exact(&rules, Measure::TOTAL, Some(WORDS.len()));
    assert_eq!(circle.check(&rules).unwrap().lower_bound(Objective::Average), 9 + 29);
    let again = circle.lines.iter().position(|line| line.0 == [WORDS.len()]).unwrap();
    (circle.lines[0].2, circle.lines[again].2) = (1000, 1000);
    refused(&circle, &rules, &format!("line {}: 9 candidates are said to cost 1000", again + 2));
    circle.lines.remove(again);
    refused(&circle, &rules, "line 2: 9 candidates are said to cost 1000 or more, but the guess 'zzz'");
}

#[test]
fn a_true_symmetry_stands_in_for_a_guess_and_a_false_one_does_not() {
    let mut short = exact();
    short.lines.retain(|line| line.0 != [number("cat")]);
    short.lines[0].3 = vec![vec![0]];
    let with = |image: Vec<usize>| {
        let mut certificate = short.clone();
        certificate.header["symmetries"] = json!([image]);
        certificate
    };
    assert!(with(swap("cat", "fat")).check(&rules()).is_ok());
    refused(&with(swap("hat", "fat")), &rules(), "the guess 'cat' is only shown");
    for image in [swap("cat", "pig"), vec![0; 9], (0..8).collect(), (0..10).collect(), (1..10).collect()] {
        refused(&with(image), &rules(), "line 1: symmetry 0 is not a symmetry of the puzzle");
    }
    refused(&short, &rules(), "line 2: the bound or a symmetry is out of range");

    // Twins differ once their weights do, or once one of them has been ruled out.
    let (weighted, mut unequal) = (rules().weights([("bat", 2)]), with(swap("bat", "cat")));
    unequal.header["puzzle"] = describe(&weighted);
    refused(&unequal, &weighted, "line 1: symmetry 0 is not");
    let mut moved = Certificate { lines: exact().lines, ..with(swap("cat", "fat")) };
    let at = moved.lines.iter().position(|line| line.0 == [number("cat")] && line.1 == 0).unwrap();
    moved.lines[at].3 = vec![vec![0]];
    refused(&moved, &rules(), &format!("line {}: 4 candidates are said to cost 10 or more, but a symmetry", at + 2));
}

#[test]
fn a_puzzle_with_demands_has_no_symmetries() {
    let rules = Rules::new("wordle", WORDS).unwrap().hard(true);
    let mut certificate = Certificate::exact(&rules, Measure::TOTAL, None);
    certificate.header["symmetries"] = json!([swap("cat", "fat")]);
    refused(&certificate, &rules, "line 1: symmetry 0 is not");
}

#[test]
fn another_puzzles_certificate_is_refused_even_under_the_right_header() {
    let others = [
        Rules::new("match", WORDS[1..].iter().copied().chain(["cot"])).unwrap(),
        rules().guesses(["zaz", "ziz", "fit", "hig"]).weights([("bat", 0)]),
        rules().weights([("bat", 0)]),
        Rules::new("jotto", WORDS).unwrap().guesses(["xbc"]),
    ];
    for other in others {
        refused(&exact(), &other, "line 1: it is for another puzzle");
        let mut forged = exact();
        forged.header["puzzle"] = describe(&other);
        refused(&forged, &other, "line ");
    }
    refused(&exact(), &rules().max_guesses(9), "line 1: it is for another puzzle: the cap differs");
    refused(&exact(), &rules().consistent(true), "line 1: it is for another puzzle");
}

#[test]
fn a_proof_for_one_opener_or_a_lower_cap_shows_no_more_than_that() {
    let mut opener = Certificate::exact(&rules(), Measure::TOTAL, Some(number("dig")));
    let proof = opener.check(&rules()).unwrap();
    assert_eq!((proof.first(), proof.lower_bound(Objective::Average)), (Some("dig"), 30));
    assert_eq!(proof.is_optimal(Objective::Average, &strategy(&WORDS[5..], &WORDS[..5])), Ok(true));
    assert_eq!(proof.is_optimal(Objective::Average, &strategy(&WORDS[..5], &WORDS[5..])), Ok(false));
    opener.header["first"] = json!(null);
    refused(&opener, &rules(), "line 2: 9 candidates are said to cost 30");

    let capped = Certificate::exact(&rules().max_guesses(4), Measure::LOST, None);
    for (cap, lost) in [(3, 2), (4, 2), (5, 0), (0, 0)] {
        let proof = capped.check(&rules().max_guesses(cap)).unwrap();
        assert_eq!((proof.lower_bound(Objective::Losses), proof.is_impossible()), (lost, lost > 0));
        assert_eq!((proof.lower_bound(Objective::Worst), proof.lower_bound(Objective::Average)), (5, 0));
    }
}

#[test]
fn lines_that_name_no_position_or_one_twice_are_refused() {
    let with = |line| {
        let mut certificate = exact();
        certificate.lines.insert(1, line);
        certificate
    };
    refused(&with((vec![9], 0, 0, vec![])), &rules(), "line 3: a word's number is out of range");
    refused(&with((vec![0], 9, 0, vec![])), &rules(), "line 3: a word's number is out of range");
    refused(&with((vec![0; 10], 1, 0, vec![])), &rules(), "line 3: there are more guesses than");
    refused(&with(exact().lines[1].clone()), &rules(), "line 4: line 3 is about the same position");
    let mut headless = exact();
    headless.lines.remove(0);
    refused(&headless, &rules(), "line 2: the first claim has guesses");
    headless.header["first"] = 9.into();
    refused(&headless, &rules(), "line 1: the opener is out of range");
}

#[test]
fn a_truncated_or_damaged_file_is_refused() {
    let text = exact().text();
    let file = gzip(text.as_bytes());
    for end in 0..file.len() {
        assert!(check(&rules(), &file[..end]).unwrap_err().is_unreadable(), "{end}");
    }
    for at in 0..file.len() {
        let (mut damaged, mut read) = (file.clone(), String::new());
        damaged[at] ^= 0x10;
        // A few bits, such as the date or the choice between two equal matches, do not change the text.
        let is_harmless = flate2::read::GzDecoder::new(&damaged[..]).read_to_string(&mut read).is_ok() && read == text;
        assert_eq!(check(&rules(), &damaged).is_ok(), is_harmless, "{at}");
    }
    let lines: Vec<&str> = text.lines().collect();
    for (text, fault) in [
        (String::new(), "line 1: this is not a certificate"),
        ("[".repeat(100_000), "line 1: recursion limit"),
        (text.replace("\"version\":1", "\"version\":2"), "line 1: only version 1 can be read, not 2"),
        (text.replace("\"cap\":null,", ""), "line 1: missing field `cap`"),
        (text.replace("\"cap\"", "\"kap\""), "line 1: unknown field `kap`"),
        (lines[..3].join("\n"), "line 4: the file ends after 2 of"),
        (format!("{text}{}\n", lines[2]), "the header counts only"),
        (format!("{}\n[[],0,-1,[]]\n", lines[0]), "line 2: "),
        (format!("{}\n[[],0,2.5,[]]\n", lines[0]), "line 2: "),
    ] {
        let found = check(&rules(), &gzip(text.as_bytes())).unwrap_err();
        assert!(found.is_unreadable() && found.to_string().contains(fault), "{found}");
    }
    assert!(check(&rules(), text.as_bytes()).unwrap_err().to_string().contains("not a whole gzip file"));
    assert!(check(&rules(), &gzip(text.replace('\n', "\r\n").as_bytes())).is_ok());
}

#[test]
fn a_huge_file_or_a_stop_ends_the_check_early() {
    /// The same gzip member, for ever.
    struct Endless(std::iter::Cycle<std::vec::IntoIter<u8>>);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            Ok(buffer.iter_mut().zip(&mut self.0).map(|(byte, next)| *byte = next).count())
        }
    }
    let (text, spaces) = (exact().text(), || Endless(gzip(&[b' '; 1 << 16]).into_iter().cycle()));
    let head = gzip(text.split_inclusive('\n').next().unwrap().as_bytes());
    let fault = rules().check_certificate(head.chain(spaces()), u64::MAX, |_, _| true).unwrap_err();
    assert_eq!(fault.to_string(), "line 2: it is longer than 1 MiB");
    assert!(rules().check_certificate(spaces(), 1 << 20, |_, _| true).unwrap_err().is_over_limit());

    let file = gzip(text.as_bytes());
    for memory in [0, 20_000, 30_000] {
        assert!(rules().check_certificate(&file[..], memory, |_, _| true).unwrap_err().is_over_limit(), "{memory}");
    }
    assert!(rules().check_certificate(&file[..], 1 << 30, |done, _| done < 3).unwrap_err().is_over_limit());
}
