//! Links as people paste them: wrapped, encoded, damaged or among other text.

use clausoku::{Puzzle, read_puzzles};
use itertools::Itertools;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

use super::document;
use crate::links::{messages, parse, survives_mutation};

const TITLE: &str = "Café 🧩 ???~~~ÿÿÿ";

fn packed() -> String {
    let packed =
        lz_str::compress_to_base64(&document(6, json!({"title": TITLE, "antiking": true})).to_string());
    assert!(packed.contains('+') && packed.contains('/'));
    packed
}

/// A letter, and then 3000 codes that each stand for one more of it than the last.
fn bomb() -> String {
    const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let codes = [(0, 2), (97, 8)].into_iter().chain((4..3000_usize).map(|code| (code, code.ilog2() + 1)));
    let bits = codes.flat_map(|(code, width)| (0..width).map(move |place| (code >> place) & 1)).collect_vec();
    bits.chunks(6).map(|six| char::from(LETTERS[six.iter().fold(0, |sum, bit| 2 * sum + bit)])).collect()
}

fn encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

fn wrapped(text: &str, width: usize) -> String {
    text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap()).join("\r\n  ")
}

#[test]
fn a_link_is_read_however_it_was_pasted() {
    let (data, link) = (packed(), format!("https://www.f-puzzles.com/?load={}", packed()));
    let forms = [
        link.clone(),
        link.replace('+', " "),
        encoded(&link),
        format!("# A remark\n\nMine: <{link}>\n"),
        format!("[play]({link}) # a remark"),
        format!("f-puzzles.com/?load=\n{data}"),
        format!("https://sudokupad.app/fpuzzles{data}"),
        format!("https://beta.sudokupad.app/fpuz{}?setting-nogrid=1", encoded(&data)),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{}", encoded(&encoded(&data))),
        format!("https://sudokupad.app/sudoku/fpuzzles{data}"),
        format!("https://sudokupad.svencodes.com/fpuzzles{data}"),
        format!("https://test.crackingthecryptic.com/sudoku.html?puzzleid=fpuz{data}"),
        format!("sudokupad://puzzle/fpuzzles{data}"),
        format!("https://pad.example/play/fpuzzles{data}"),
        format!("https://mirror.example/?load={}", encoded(&data)),
        format!("fpuzzles{data}"),
        data.clone(),
    ];
    let encoded_link = format!("https://sudokupad.app/fpuzzles{}", encoded(&data));
    let wraps = (40..90).flat_map(|width| [wrapped(&link, width), wrapped(&encoded_link, width)]);
    for text in forms.into_iter().chain(wraps) {
        let puzzle = parse(&text);
        assert_eq!(
            (puzzle.title(), puzzle.clues.len(), messages(&puzzle.warnings)),
            (Some(TITLE), 2, vec![]),
            "{text}"
        );
    }
}

#[test]
fn a_file_may_mix_good_and_bad_links_of_both_tools() {
    let maker = json!({"puzzle": {"name": "B", "size": 1, "cells": [{}], "constraints": []}}).to_string();
    let maker = lz_str::compress_to_encoded_uri_component(&maker);
    let first = wrapped(&format!("https://f-puzzles.com/?load={}", packed()), 60);
    let text = format!(
        "{first}\nhttps://tinyurl.com/abc\nhttps://sudokumaker.app/?puzzle={maker}\nhttps://example.org/\n"
    );
    let titles = read_puzzles("test", text.as_bytes(), None)
        .map(|puzzle| puzzle.ok()?.into_data().title)
        .collect_vec();
    assert_eq!(titles, [Some(TITLE.into()), None, Some("B".into()), None]);
}

#[test]
fn text_beside_a_link_is_a_warning() {
    let link = format!("https://f-puzzles.com/?load={}", packed());
    for text in [format!("{link}\nanti-knight"), format!("anti-knight\n{link}")] {
        let puzzle = parse(&text);
        assert_eq!(puzzle.warnings[0].location().unwrap().text, "anti-knight");
    }
}

#[test]
fn a_puzzle_that_cites_a_link_is_not_that_link() {
    let grid = ".".repeat(81);
    for text in [
        "---\nsource: https://sudokupad.app/abc\n---\nsudoku 9x9".into(),
        "# https://sudokupad.app/abc\nsudoku 9x9".into(),
        "https://sudokupad.app/abc\n```rules\nsudoku 9x9\n```".into(),
        format!("{grid} # https://sudokupad.app/abc"),
    ] {
        assert_eq!(parse(&text).board().rows(), 9);
    }
}

#[test]
fn a_link_that_cannot_be_read_says_why() {
    let data = packed();
    let huge = bomb();
    let cases = [
        ("https://f-puzzles.com/?id=y7abc".into(), "short link", "`?load=`"),
        ("https://sudokupad.app/sclim4ab".into(), "short link", "`?load=`"),
        ("https://sudokupad.app/setter/a-long-name-for-a-puzzle".into(), "short link", "`?puzzle=`"),
        ("sudokupad://puzzle/abc".into(), "short link", "`?load=`"),
        ("https://tinyurl.com/abc".into(), "short link", "browser"),
        (format!("https://sudokupad.app/scl{data}"), "`scl` link holds a picture", "`?load=`"),
        (format!("https://sudokupad.app/ctc{data}"), "`ctc` link holds a picture", "`?load=`"),
        (format!("https://sudokupad.app/scf{data}"), "`scf` link holds a picture", "`?load=`"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=abc".into(), "Penpa+", "case file"),
        (format!("https://f-puzzles.com/?load={}", &data[..60]), "cut short", "again"),
        (format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64("words")), "damaged", "again"),
        (format!("https://f-puzzles.com/?load={huge}"), "at most 4 MiB", ""),
    ];
    for (link, why, how) in cases {
        let fault = Puzzle::parse("test", &link).unwrap_err();
        assert!(fault.message().contains(why) && fault.hint().unwrap_or("").contains(how), "{fault}");
    }
}

#[test]
fn a_changed_link_never_panics() {
    let link = format!("Mine\nhttps://sudokupad.app/fpuzzles{}?setting=1", encoded(&packed()));
    survives_mutation(&wrapped(&link, 50), &mut fastrand::Rng::with_seed(7));
}
