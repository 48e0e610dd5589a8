//! What is built into the binary for the page: its files, the example puzzles and the kinds of rule.

use clausoku::Catalogue;
use itertools::Itertools;
use serde_json::json;

use super::reply::{self, Reply};

macro_rules! embedded {
    ($folder:literal: $($name:literal),*) => { [$(($name, include_str!(concat!($folder, $name)))),*] };
}

const PAGE: [(&str, &str); 11] = embedded!("page/":
    "index.html", "style.css", "icon.svg", "app.js", "board.js", "case.js", "editor.js", "files.js", "results.js", "rules.js", "server.js"
);

const EXAMPLES: [(&str, &str); 16] = embedded!("../../fixtures/":
    "killer.rules.md", "classic.txt", "chains.txt", "pairs.rules.md", "classes.rules.md", "magic.rules.md",
    "shading.rules.md", "modifiers.rules.md", "doubler.rules", "hot-and-cold.rules", "liars.rules",
    "schrodinger.rules", "chaos.rules", "loop.rules", "maze.rules", "samurai.rules"
);

pub fn file(path: &str) -> Option<Reply> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let media_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    PAGE.iter().find(|(file, _)| *file == name).map(|&(_, text)| reply::ok(media_type, text))
}

/// A kind of the user's that has a fault is left out here, and refused when a clue names it.
pub fn catalogue(catalogue: &Catalogue) -> Reply {
    let kinds = catalogue.names().into_iter().filter_map(|name| catalogue.describe(name).ok()).map(|kind| {
        let aliases = kind.aliases().collect_vec();
        json!({ "kind": kind.name(), "aliases": aliases, "meaning": kind.meaning(), "sketches": kind.sketches(), "reference": kind.to_string() })
    });
    let examples = EXAMPLES.map(|(file, text)| json!({ "name": file.split('.').next(), "text": text }));
    reply::json(&json!({ "kinds": kinds.collect_vec(), "examples": examples }))
}
