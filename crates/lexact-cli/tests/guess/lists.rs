//! The options that say how a list is read.

use serde_json::json;

use crate::Shell;

#[test]
fn each_list_has_its_own_key_and_its_own_counts() {
    let shell = Shell::new();
    shell.write("lists.js", "const words = ['bread', 'chair', 'ox'];\nconst allowed = ['lemon', 'plant'];");
    let lists = "solve wordle --length 5 --words lists.js --guesses lists.js";
    shell.run(&format!("lexact {lists}")).fails(2, "choose one with --key");
    shell.run(&format!("lexact {lists} --key words")).fails(2, "choose one with --guesses-key");
    let answer = shell.json(&format!("{lists} --key words --guesses-key allowed"));
    assert_eq!([&answer["secrets"], &answer["puzzle"]["guesses"]["count"]], [2, 4]);
    assert_eq!([&answer["read"]["words"]["other_lengths"], &answer["read"]["guesses"]["entries"]], [1, 2]);
}

#[test]
fn an_encoding_and_a_language_are_named() {
    let shell = Shell::new();
    shell.run(r"printf 'so\361ar\nsonar\nlim\363n\n' > es.txt").ok();
    shell.run("lexact next wordle --words es.txt").fails(2, "--encoding");
    let next = "next wordle --words es.txt --encoding latin1";
    assert_eq!(shell.json(&format!("{next} --language es limon=ggggg"))["guess"], "limón");
    assert_eq!(
        shell.json(&format!("{next} --fold-accents --letters ñ"))["candidates"],
        json!(["limon", "sonar", "soñar"])
    );
    shell.run(&format!("lexact {next} --language xx")).fails(2, "no preset for the language 'xx'");
}

#[test]
fn colours_may_have_names() {
    let (shell, colors) = (Shell::new(), "--colors red,blue,green,yellow,pink,white");
    let left = |args: String| shell.json(&format!("next mastermind --method parts {args}"))["candidates"].take();
    assert_eq!(left(format!("{colors} red,red,blue,green=1,1")), left("1123=1,1".into()));
    assert!(
        shell
            .run(&format!("lexact next mastermind {colors} rrbg=3,0 --method parts"))
            .ok()
            .contains("2413, blue yellow red green")
    );
    shell.run("lexact next mastermind red,red,blue,green=1,1").fails(2, "codes run from 1111 to 6666");
}
