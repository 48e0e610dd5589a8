//! Lists the catalogue's files for embedding, so that adding a kind takes only its own file. With each come the
//! events of its YAML, so that using a kind need not scan that again.

use std::path::Path;
use std::{env, fs, io};

use saphyr_parser::{Event, Parser, ScalarStyle};

fn main() -> io::Result<()> {
    let folder = "kinds";
    println!("cargo::rerun-if-changed={folder}");
    let mut kinds = Vec::new();
    for entry in fs::read_dir(folder)? {
        kinds.extend(
            entry?.file_name().to_str().and_then(|file| file.strip_suffix(".yaml")).map(str::to_owned),
        );
    }
    kinds.sort();
    let mut rows = String::new();
    for kind in kinds {
        let text = fs::read_to_string(format!("{folder}/{kind}.yaml"))?;
        let (scalars, events) = record(&text).unwrap_or_default();
        rows += &format!("({kind:?}, {text:?}, Recording {{ scalars: {scalars:?}, events: &[{events}] }}),");
    }
    fs::write(
        Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("kinds.rs"),
        format!("&[{rows}]"),
    )
}

/// The parts of a `Recording`. There is none of a text with a fault, which is then reported when it is used.
fn record(text: &str) -> Option<(String, String)> {
    let starts: Vec<usize> = text.char_indices().map(|(start, _)| start).collect();
    let offset = |character: usize| starts.get(character).copied().unwrap_or(text.len());
    let (mut scalars, mut events) = (String::new(), String::new());
    for event in Parser::new_from_str(text) {
        let (event, at) = event.ok()?;
        let event = match event {
            Event::Scalar(scalar, style, _, None) => {
                scalars += &scalar;
                format!("Scalar {{ length: {}, is_plain: {} }}", scalar.len(), style == ScalarStyle::Plain)
            }
            Event::SequenceStart(..) => "ListStart".into(),
            Event::SequenceEnd => "ListEnd".into(),
            Event::MappingStart(..) => "MapStart".into(),
            Event::MappingEnd => "MapEnd".into(),
            Event::StreamEnd => "End".into(),
            Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd => continue,
            _ => return None,
        };
        let (start, end) = (offset(at.start.index()), offset(at.end.index()));
        events += &format!("(Recorded::{event}, {start}, {}),", end.max(start));
    }
    Some((scalars, events))
}
