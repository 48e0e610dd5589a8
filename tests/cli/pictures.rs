//! `render`.

use super::{Desk, KILLER};

#[test]
fn a_picture_goes_to_a_file_or_to_standard_output() {
    let desk = Desk::new();
    assert_eq!(desk.json(&["render", KILLER, "-o", "killer.svg"], 0)["output"], "killer.svg");
    let picture = desk.read("killer.svg");
    assert!(picture.starts_with("<svg") && picture.contains(">Warm Cages</text>"));
    assert_eq!(desk.run(&["render", KILLER]).out, picture);
    assert_eq!(desk.json(&["render", KILLER], 0)["svg"], picture);
    desk.run(&["render", KILLER, "-o", "killer.PNG"]).refuses("pictures are SVG");
    desk.run(&["render", "bad"]).refuses("did you mean `thermo`");
}

#[test]
fn each_flag_adds_its_findings() {
    let desk = Desk::new();
    let digits = |arguments: &[&str]| {
        let run = desk.run(&[&["render"], arguments].concat());
        assert_eq!(run.status, 0, "{run:?}");
        ["1", "2", "3"].map(|digit| run.out.matches(&format!(">{digit}</text>")).count())
    };
    assert_eq!(digits(&["six"]), [0; 3]);
    assert_eq!(digits(&["six", "--solution"]), [1; 3]);
    assert_eq!(digits(&["six", "--differences"]), [2; 3]);
    assert_eq!(digits(&["one", "--differences"]), [1; 3]);
    assert_eq!(digits(&["six", "--candidates"]), [3; 3]);
    desk.run(&["render", "none", "--conflict"]).prints(0, r#"class="marked""#);
    desk.run(&["render", "one", "--step", "1"]).prints(0, "`thermo` at r1c1");
}

#[test]
fn no_file_is_written_for_what_does_not_exist() {
    let desk = Desk::new();
    let cases = [
        ("none --solution", "there is no solution"),
        ("none --candidates", "there is no solution"),
        ("none --differences", "there is no solution"),
        ("none --step 1", "there is no solution"),
        ("one --conflict", "no conflict"),
        ("one --step 99", "no step 99"),
    ];
    for (arguments, words) in cases {
        desk.run(&format!("render {arguments} -o out.svg").split(' ').collect::<Vec<_>>()).prints(1, words);
        assert!(!desk.0.path().join("out.svg").exists(), "{arguments}");
    }
}
