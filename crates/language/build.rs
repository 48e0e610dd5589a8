//! Lists the catalogue's files for embedding, so that adding a kind takes only its own file.

use std::path::Path;
use std::{env, fs, io};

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
    let row = |kind: &String| {
        format!(r#"("{kind}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/kinds/{kind}.yaml"))),"#)
    };
    let rows: String = kinds.iter().map(row).collect();
    fs::write(
        Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("kinds.rs"),
        format!("&[{rows}]"),
    )
}
