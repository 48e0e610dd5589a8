//! The `rules` command, which describes the kinds.

use std::io::{self, Write};

use serde::Serialize;

use super::console::Console;
use super::layout::one_line;
use crate::Catalogue;

#[derive(Serialize)]
struct Line<'a> {
    kind: &'a str,
    aliases: Vec<&'a str>,
    meaning: &'a str,
    example: Option<Example<'a>>,
}

#[derive(Serialize)]
struct Example<'a> {
    case: String,
    satisfies: &'a str,
    breaks: &'a str,
}

impl Console<'_> {
    pub fn rules(&mut self, catalogue: &Catalogue, only: Option<&str>) -> io::Result<()> {
        let names = only.map_or_else(|| catalogue.names(), |kind| vec![kind]);
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        for name in names {
            match catalogue.describe(name) {
                Err(fault) => self.refuse(fault)?,
                Ok(kind) if self.flags.json => {
                    let example =
                        kind.example().map(|(case, satisfies, breaks)| Example { case, satisfies, breaks });
                    let aliases = kind.aliases().collect();
                    self.json(&Line { kind: kind.name(), aliases, meaning: kind.meaning(), example })?;
                }
                Ok(kind) if only.is_some() => write!(self.out, "{kind}")?,
                Ok(kind) => {
                    let first_sentence = kind.meaning().split_inclusive(". ").next().unwrap_or("").trim_end();
                    writeln!(self.out, "{}", one_line(&format!("{name:width$}  {first_sentence}")))?;
                }
            }
        }
        Ok(())
    }
}
