//! A puzzle's warnings come with every result, and with every failure.

use super::Desk;

/// One warning from reading, one from binding and one from a kind.
pub const WARNED: &str = "---\nwarnings: [a lost rule]\n---\nsudoku 4x4\ngivens 1234 3412 2143 4321\n\
    sandwich r1c1-r1c4 sum 0\nskyscraper r2c1 visible 1\n";
pub const WARNINGS: [&str; 3] =
    ["a lost rule", "jumps from r1c1 to r1c4", "`skyscraper` expects its whole line"];

/// Those of the warnings in a result, run together.
pub fn messages(result: &serde_json::Value) -> String {
    result["warnings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|warning| warning["message"].as_str().unwrap())
        .collect()
}

#[test]
fn every_command_gives_each_warning_once() {
    let desk = Desk::new();
    desk.write("p", WARNED);
    desk.write("open", WARNED.replace("sum 0", "sum ?"));
    desk.write("model", "s UNSATISFIABLE");
    let commands = [
        "solve p",
        "unique p",
        "unique open",
        "unique p --cube 1/2",
        "verify p nowhere",
        "candidates p",
        "conflict p",
        "minimise p",
        "generate --from p",
        "count p",
        "explain p",
        "explain p --links",
        "rate p",
        "sets p",
        "patterns p",
        "transform p",
        "check p 1234341221434321",
        "check p nowhere",
        "convert p --to json",
        "render p",
        "render p --solution",
        "export p",
        "decode p model",
        "stats p",
    ];
    for command in commands {
        // A kind's own tests are not made once the time is up.
        for (flags, expected) in [("", &WARNINGS[..]), (" --timeout 0", &WARNINGS[..2])] {
            let (text, json) =
                (desk.line(&format!("{command}{flags}")), desk.line(&format!("{command}{flags} --json")));
            let listed = messages(&serde_json::from_str(&json.out).unwrap());
            let printed =
                Vec::from_iter(text.err.lines().filter(|line| line.starts_with("warning: "))).concat();
            for words in expected {
                let times = [&printed, &listed].map(|said| said.matches(words).count());
                assert_eq!(times, [1, 1], "{command}{flags}: {words}\n{text:?}\n{listed}");
            }
        }
    }
}
