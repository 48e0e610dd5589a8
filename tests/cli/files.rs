//! No command loses a file of the user's.

use std::fs;

use super::{Desk, KILLER};

const PROSE: &str = "# My notes, which no writer keeps\nsudoku 4x4\ngivens 1234 3412 2143 ....\n";
const WRITERS: [&str; 7] = [
    "render",
    "export",
    "export --cubes 2",
    "convert --to rules",
    "convert --to fpuzzles",
    "minimise",
    "generate --from",
];

fn with_puzzle() -> Desk {
    let desk = Desk::new();
    desk.write("in/p", PROSE);
    desk
}

#[test]
fn a_file_of_the_users_is_replaced_only_by_force() {
    for writer in WRITERS {
        let desk = with_puzzle();
        desk.write("other", "sudoku 6x6\n");
        fs::hard_link(desk.path("in/p"), desk.path("hard")).unwrap();
        for (input, output) in
            [("in/p", "in/p"), ("in/p", "./in/../in/p"), ("in", "in/p"), ("in/p", "hard"), ("in/p", "other")]
        {
            let run = desk.line(&format!("{writer} {input} -o {output}"));
            assert!(run.status == 2 && run.err.contains("give --force"), "{run:?}");
        }
        let redirected = format!("{writer} - -o in/p");
        desk.pipe(PROSE, &Vec::from_iter(redirected.split(' '))).refuses("give --force");
        assert_eq!([desk.read("in/p"), desk.read("other")], [PROSE, "sudoku 6x6\n"], "{writer}");
        assert_eq!(fs::read_dir(desk.path("in")).unwrap().count(), 1, "a draft is left");

        let expected = desk.line(&format!("{writer} in/p -o -")).out;
        desk.line(&format!("{writer} in/p -o in/p --force")).prints(0, "");
        assert_eq!(desk.read("in/p"), expected, "{writer}");
    }
}

#[test]
fn a_command_runs_again_over_its_own_output_until_that_is_edited() {
    for writer in WRITERS {
        let (desk, command) = (with_puzzle(), format!("{writer} in/p -o out --jobs 1"));
        desk.write("out", "");
        desk.line(&command).prints(0, "");
        let written = desk.read("out");
        desk.line(&command).prints(0, "");
        assert!(!written.is_empty() && desk.read("out") == written, "{writer}");
        for edited in [format!("{written}\n"), written.replacen('4', "5", 1)] {
            desk.write("out", &edited);
            desk.line(&command).refuses("give --force");
            assert_eq!(desk.read("out"), edited, "{writer}");
        }
    }
}

#[test]
fn a_picture_replaces_a_picture_and_an_export_an_export_but_no_puzzle_a_puzzle() {
    let desk = with_puzzle();
    for (writer, other) in [("render", "export"), ("export", "render")] {
        desk.run(&[writer, KILLER, "-o", writer]).prints(0, "");
        desk.run(&[writer, "in/p", "-o", writer]).prints(0, "");
        desk.run(&[other, "in/p", "-o", writer]).refuses("give --force");
        assert_eq!(desk.read(writer), desk.run(&[writer, "in/p"]).out);
    }
    desk.line("convert one --to rules -o copy").prints(0, "");
    desk.line("convert six --to rules -o copy").refuses("give --force");
    desk.line("generate --from six -o copy").refuses("give --force");
}

#[test]
fn the_refusal_comes_before_the_work() {
    let desk = with_puzzle();
    // With no time at all, any work would end with the status 3.
    for writer in ["render --solution", "export", "minimise", "generate --from"] {
        desk.line(&format!("{writer} in/p -o in/p --timeout 0")).refuses("give --force");
        desk.line(&format!("{writer} in/p -o missing/out --timeout 0")).refuses("cannot write missing/out");
        desk.line(&format!("{writer} in/p -o in --timeout 0 --force")).refuses("cannot write in");
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode_and_a_link_stays_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = with_puzzle();
    symlink("p", desk.path("in/link")).unwrap();
    symlink("in/new", desk.path("dangling")).unwrap();
    desk.line("render in/p -o in/link").refuses("give --force");
    for mode in [0o600, 0o664] {
        desk.write("in/p", PROSE);
        fs::set_permissions(desk.path("in/p"), fs::Permissions::from_mode(mode)).unwrap();
        desk.line("render one -o in/link --force").prints(0, "");
        assert_eq!(desk.path("in/p").metadata().unwrap().permissions().mode() & 0o777, mode);
    }
    desk.line("render one -o dangling").prints(0, "");
    assert!(desk.path("in/link").is_symlink() && desk.path("dangling").is_symlink());
    assert!(desk.read("in/p").starts_with("<svg") && desk.read("in/new") == desk.read("in/p"));
}

#[cfg(unix)]
#[test]
fn a_device_or_a_redirected_output_is_written_to_and_not_replaced() {
    let desk = with_puzzle();
    let picture = desk.line("render one").out;
    desk.line("render one -o /dev/null").prints(0, "");
    assert_eq!(desk.line("render one -o /dev/stdout").out, picture);
    desk.write("log", "earlier\n");
    let script = ["-c", r#""$0" render one -o /dev/stdout >>log"#, env!("CARGO_BIN_EXE_clausoku")];
    desk.launch("sh", "", &script, &[]).prints(0, "");
    assert_eq!(desk.read("log"), format!("earlier\n{picture}"));
}

#[cfg(feature = "cadical")]
mod certificates {
    use std::fs;

    use clausoku::files::Overwrite;
    use clausoku::{Compiled, Deadline, Options, Puzzle, Trust};

    use super::{Desk, PROSE};

    const NAMES: [&str; 4] = ["manifest.json", "solution.json", "formula.cnf", "proof.lrat"];

    #[test]
    fn a_file_that_only_has_the_name_of_a_certificates_is_kept() {
        for (name, puzzle) in NAMES.into_iter().flat_map(|name| [(name, "one"), (name, "none")]) {
            let (desk, path) = (Desk::new(), format!("site/{name}"));
            desk.write(&path, r#"{"mine": true}"#);
            desk.run(&["unique", puzzle, "--proof", "site"]).refuses(&format!("{path} exists"));
            assert_eq!(desk.read(&path), r#"{"mine": true}"#);
            assert_eq!(fs::read_dir(desk.path("site")).unwrap().count(), 1);
            desk.run(&["unique", puzzle, "--proof", "site", "--force"])
                .prints(i32::from(puzzle == "none"), "is in site");
            desk.run(&["verify", puzzle, "site"]).prints(0, "verified");
        }
    }

    #[test]
    fn a_certificate_replaces_another_unless_that_was_changed_or_added_to() {
        let desk = Desk::new();
        desk.line("unique one --proof proof").prints(0, "is in proof");
        for path in NAMES.map(|name| format!("proof/{name}")) {
            let text = desk.read(&path);
            desk.write(&path, format!("{text}\n"));
            desk.line("unique none --proof proof").refuses(&format!("{path} exists"));
            desk.write(&path, text);
        }
        desk.line("unique none --proof proof").prints(1, "is in proof");
        desk.write("proof/solution.json", "mine");
        desk.line("unique one --proof proof").refuses("solution.json exists");
    }

    #[test]
    fn a_certificate_of_the_first_release_is_known_too() {
        let (desk, stored) =
            (Desk::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/certificate-1"));
        let copy = |name| desk.write(&format!("proof/{name}"), fs::read(format!("{stored}/{name}")).unwrap());
        NAMES.into_iter().for_each(copy);
        desk.write("proof/solution.json", "mine");
        desk.line("unique one --proof proof").refuses("give --force");
        copy("solution.json");
        desk.line("unique one --proof proof").prints(0, "is in proof");
    }

    #[test]
    fn the_library_keeps_them_too() {
        let (desk, never) = (Desk::new(), Deadline::never());
        let compiled =
            Compiled::new(&Puzzle::parse("p", PROSE).unwrap(), &Options::default(), &never).unwrap();
        let certificate = compiled.certify(Trust::Rules, &never).unwrap().unwrap();
        desk.write("site/solution.json", "mine");
        assert!(certificate.write(&desk.path("site"), Overwrite::Own, &never).is_err());
        assert_eq!(desk.read("site/solution.json"), "mine");
        certificate.write(&desk.path("site"), Overwrite::Anything, &never).unwrap();
        desk.pipe(PROSE, &["verify", "-", "site"]).prints(0, "verified");
    }
}
