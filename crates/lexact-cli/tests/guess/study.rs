//! Tables of one's own, comparisons with the optimum, rankings as CSV and pictures of a tree's top.

use serde_json::{Value, json};

use crate::Shell;

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let shell = Shell::new();
    let solved = |table: &str| {
        shell.write("table.csv", table);
        let mut answer = shell.json("solve custom --table table.csv");
        json!([answer["first"].take(), answer["total"].take(), answer["puzzle"].take()])
    };
    let plain = solved(",1,2,3\n1,hit,\"1,0\",\"1,0\"\n2,low,hit,\"1,0\"\n3,low,low,hit\n");
    assert!(plain[0] == "2" && plain[1] == 5);
    for table in [
        "\u{feff}My game;;;\r\n\r\nguess;3;2;1;\r\n1;1,0;1,0;hit;\r\n;;;;\r\n2;1,0;hit;low;\r\n3; hit ;low;low;\r\n",
        "1\t2\t3\n1\thit\t1,0\t1,0\n2\tlow\thit\t1,0\n3\tlow\tlow\thit\nweight\t1\t2\t3",
        "Secret;Guess;Reply\n1;1;hit\n2;1;1,0\n3;1;1,0\n1;2;low\n2;2;hit\n3;2;1,0\n1;3;low\n2;3;low\n3;3;hit",
    ] {
        assert_eq!(solved(table), plain, "{table}");
    }
    shell.write("table.csv", ",a,b\na,hit,no\nb,no,hit\nweight,1,9");
    assert_eq!(shell.json("solve custom --table table.csv --weighted")["first"], "b");
    for (table, cause) in [
        (",a,b,c\na,hit,,1\nb,1,hit,1\nc,1,1,hit", "line 2: there is no feedback from the secret 'b'"),
        (",a,b\na,hit,1\nb,1.0,hit", "could be one feedback or two"),
        (",a,b\na,hit,1\nb,1,hit,1", "line 3: 'b' has 3 cells"),
        ("guess,secret,score\na,a,hit\nb,b,hit\na,b,no", "no row has the guess 'b' with the secret 'a'"),
        ("a\nb", "this is no table"),
    ] {
        shell.write("table.csv", table);
        shell.run("lexact solve custom --table table.csv").fails(2, cause);
    }
}

#[test]
fn the_mistakes_of_a_tree_add_up_to_what_it_loses() {
    let shell = Shell::new();
    shell.write("tree.json", r#"{"guess": "log", "map": {"000": {"guess": "bat", "map": {"202": {"guess": "bet", "map": {"202": "bit"}}}}}}"#);
    let check = "check wordle tree.json --words words.txt --compare";
    shell.write("words.txt", "bat bet bit log");
    let answer = shell.json(check);
    assert_eq!([&answer["total"], &answer["best"]["total"], &answer["mistake_count"]], [10, 8, 1]);
    assert!(answer["optimal"] == false && answer["mistakes"][0]["extra_guesses"] == 2.0);
    assert!(
        shell.run(&format!("lexact {check} --first log")).ok().contains("no strategy with this opener does better")
    );

    shell.run("lexact solve mastermind --pegs 3 --method random --out random.json").ok();
    let answer = shell.json("check mastermind random.json --pegs 3 --compare");
    assert!(answer["best"]["total"] == 854 && answer["mistakes"].as_array().unwrap().len() == 3);
}

#[test]
fn a_ranking_is_csv_and_starts_no_formula() {
    let shell = Shell::new();
    shell.write("table.csv", ",=1+1,\"b,c\"\n=1+1,hit,no\n\"b,c\",no,hit");
    let csv = shell.run("lexact solve custom --table table.csv --rank 2 --csv").fails(0, "Proven");
    let header = "rank,guess,total,average,weighted_average,worst,found,chance,proven";
    assert_eq!(csv, format!("{header}\n1,'=1+1,3,1.5,1.5,2,2,1.0,true\n2,\"b,c\",3,1.5,1.5,2,2,1.0,true\n"));
}

#[test]
fn a_picture_of_the_top_counts_what_it_leaves_out() {
    let (shell, solve) = (Shell::new(), "solve mastermind --pegs 3");
    for format in ["dot", "svg", "html"] {
        let picture = shell.run(&format!("lexact {solve} --format {format} --depth 2")).ok();
        let beyond = picture.split(" more").filter_map(|before| before.rsplit_once('+')?.1.parse::<u64>().ok());
        let histogram = shell.json(solve)["histogram"].take();
        assert_eq!(
            beyond.sum::<u64>(),
            histogram.as_array().unwrap()[2..].iter().filter_map(Value::as_u64).sum::<u64>()
        );
    }
    shell.run(&format!("lexact {solve} --format json --depth 2")).fails(2, "--depth is for a picture");
}

#[test]
fn black_pegs_alone_are_the_position_match_game_on_all_codes() {
    let (shell, game) = (Shell::new(), "mastermind --black-only --pegs 3 --colors 4");
    // With a colour of their own in each position, the same codes are not seen to be all, and get no symmetry.
    shell
        .run("for a in a b c d; do for b in e f g h; do for c in i j k l; do echo $a$b$c; done; done; done > codes.txt")
        .ok();
    let solved = shell.json(&format!("solve {game} --out black.json"));
    assert!(solved["proven"] == true && solved["total"] == shell.json("solve match --words codes.txt")["total"]);
    assert_eq!(shell.json(&format!("check {game} black.json"))["total"], solved["total"]);
    shell.run("lexact check mastermind --pegs 3 --colors 4 black.json").fails(1, "black-only");
    assert_eq!(shell.json(&format!("next {game} 111=2"))["candidates"].as_array().unwrap().len(), 9);
}
