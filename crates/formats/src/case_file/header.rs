//! The YAML header of a case file: where it ends, what its keys say, and what it warns of.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Board, Cell, Channel, Fog, FogLink};
use clausoku_language::source::yaml::{Content, Node};
use clausoku_language::source::{Diagnostic, Excerpt, Span, suggestion};
use itertools::Itertools;

use super::board;
use crate::digits::check_on;
use crate::results::Result;

/// The keys that bear on a puzzle's verdict.
const RULE_KEYS: [&str; 6] = ["board", "givens", "regions", "negate", "reads", "status"];
const KEYS: &str = "format version title setter source case library status flags board givens regions negate \
    reads solution unread warnings fog exported drawingCoverage";

pub(super) const FORMAT: &str = "open-rules";
pub(super) const VERSION: u64 = 1;
const STANDARD_LIBRARY: &str = "https://rules.sudoku-sleuth.com";

/// The hint beside a note that a file carries from the input that it was converted from.
pub(crate) const CONVERSION_HINT: &str =
    "this was noted when the puzzle was converted; delete the note once it is dealt with";

pub(super) struct Header {
    /// Null where the file has no header.
    pub node: Node,
}

pub(super) fn is_delimiter(line: &Span) -> bool {
    line.text().trim_end() == "---"
}

pub(super) fn starts_with_key(line: &str) -> bool {
    line.trim_start().split_once(':').is_some_and(|(key, _)| RULE_KEYS.contains(&key))
}

impl Header {
    /// The header, which is of a format and version that can be read, and the text after it.
    pub fn split(input: &Span) -> Result<(Self, Span)> {
        let opener = input.trimmed().first_line();
        if !is_delimiter(&opener) {
            let node = Node { content: Content::Null, span: opener };
            return Ok((Self { node }, input.clone()));
        }
        let input = input.around(input.text().trim_start());
        let Some(closer) = input.lines().skip(1).find(is_delimiter) else {
            let error = opener.diagnostic("this header is never closed");
            return Err(error.with_hint("end it with a line `---`"));
        };
        let end = closer.range().start - input.range().start;
        let header = Self { node: Node::parse(&input.part(opener.text().len() + 1..end))? };
        header.node.map("the header")?;
        header.choice("format", &[FORMAT])?;
        header.check_version()?;
        Ok((header, input.part(end + closer.text().len()..input.text().len())))
    }

    /// The text under `key`, unless it is missing or empty.
    pub fn text(&self, key: &str) -> Result<Option<String>> {
        let Some(node) = self.node.get(key) else { return Ok(None) };
        Ok(Some(node.scalar(&format!("`{key}`"))?.text.clone()).filter(|text| !text.is_empty()))
    }

    pub fn has_board(&self) -> bool {
        self.node.get("board").is_some()
    }

    pub fn negates_all(&self) -> Result<bool> {
        Ok(self.choice("negate", &["all"])?.is_some())
    }

    pub fn channel(&self) -> Result<Option<Channel>> {
        Ok(self.choice("reads", &["V", "D"])?.and_then(Channel::named))
    }

    /// The notes listed under `key`.
    pub fn carried(&self, key: &str) -> Result<Vec<Diagnostic>> {
        let notes = self.node.get(key).map_or(Ok(&[][..]), |notes| notes.list(&format!("`{key}`")))?;
        let carried =
            |note: &Node| Ok(note.span.diagnostic(&note.scalar("a note")?.text).with_hint(CONVERSION_HINT));
        notes.iter().map(carried).collect()
    }

    /// The signs that the puzzle has more rules than were read. A misspelt key is an error.
    pub fn warnings(&self) -> Result<Vec<Diagnostic>> {
        let mut warnings = self.unknown_keys()?;
        warnings.extend(self.flags()?);
        if let Some(coverage) = self.node.get("drawingCoverage") {
            let message =
                "the puzzle has a drawing (`drawingCoverage`), which may show rules that were not read";
            warnings.push(coverage.span.diagnostic(message));
        }
        if let Some(node) = self.node.get("library") {
            let library = node.scalar("`library`")?;
            if !["", STANDARD_LIBRARY].contains(&library.text.trim_end_matches('/')) {
                warnings
                    .push(library.diagnostic("this library is not read: kinds keep their built-in meanings"));
            }
        }
        Ok(warnings)
    }

    fn unknown_keys(&self) -> Result<Vec<Diagnostic>> {
        let keys = self.node.map("the header")?.iter().map(|(key, _)| key);
        let warning = |key: &Excerpt| {
            let unknown = key.diagnostic(format!("the header has no key `{}`", key.text));
            match suggestion(&key.text, KEYS.split(' ')) {
                Some(meant) => Err(unknown.with_hint(format!("did you mean `{meant}`?"))),
                None if board::KEYS.contains(&&*key.text) => {
                    Err(unknown.with_hint("indent it under `board`"))
                }
                None => {
                    Ok(key.diagnostic(format!("the header key `{}` is unknown and was not read", key.text)))
                }
            }
        };
        keys.filter(|key| !KEYS.split(' ').contains(&key.text.as_str())).map(warning).collect()
    }

    fn flags(&self) -> Result<Option<Diagnostic>> {
        let flagged = self.choice("status", &["read", "confirmed", "flagged"])? == Some("flagged");
        let listed = self.node.get("flags");
        let flags =
            listed.map_or(&[][..], |flags| flags.list("`flags`").unwrap_or(std::slice::from_ref(flags)));
        let mut questions =
            flags.iter().map(|flag| flag.scalar("a flag").map_or(flag.span.text(), |flag| &flag.text));
        let message = "the file is flagged, so it may hold rules that were not read";
        Ok(self.node.get("status").filter(|_| flagged).or(flags.first()).map(|place| match flags {
            [] => place.span.diagnostic(message),
            _ => place.span.diagnostic(format!("{message}: {}", questions.join("; "))),
        }))
    }

    /// The value under `key`, which must be one of `allowed` if it is there.
    fn choice(&self, key: &str, allowed: &[&str]) -> Result<Option<&str>> {
        let Some(node) = self.node.get(key) else { return Ok(None) };
        let value = node.scalar(&format!("`{key}`"))?;
        if allowed.contains(&value.text.as_str()) {
            return Ok(Some(&value.text));
        }
        Err(value
            .diagnostic(format!("`{key}` cannot be `{}`", value.text))
            .with_hint(format!("write `{}`, or leave the key out", allowed.join("` or `")))
            .suggesting(&value.text, allowed.iter().copied()))
    }

    fn check_version(&self) -> Result<()> {
        let Some(node) = self.node.get("version") else { return Ok(()) };
        let version = node.scalar("`version`")?;
        match version.text.parse() {
            Ok(VERSION) => Ok(()),
            Ok(later) if later > VERSION => {
                let message =
                    format!("this file is of version {later}, and only version {VERSION} can be read");
                Err(version.diagnostic(message).with_hint("it needs a later release of clausoku"))
            }
            _ => Err(version.diagnostic(format!("`version` must be {VERSION}, not `{}`", version.text))),
        }
    }
}

/// A cell is named, or numbered row by row from zero.
pub(super) fn fog(node: &Node, board: &Board) -> Result<Fog> {
    node.only_keys("`fog`", &["initiallyLit", "links"])?;
    let lit = |list: &Node| {
        let cells = fog_cells(list, board)?;
        cells.iter().try_for_each(|&cell| check_on(board, &list.span, cell).map(drop)).map(|()| cells)
    };
    let link = |link: &Node| {
        link.only_keys("a link", &["trigger", "lights"])?;
        let trigger =
            Some(fog_cells(link.require("a link", "trigger")?, board)?).filter(|cells| !cells.is_empty());
        let trigger = trigger.ok_or_else(|| link.span.diagnostic("a link needs a cell for its `trigger`"))?;
        Result::<_>::Ok(FogLink { trigger, lights: lit(link.require("a link", "lights")?)? })
    };
    let initially_lit = node.get("initiallyLit").map(lit).transpose()?.unwrap_or_default();
    let links = node.get("links").map(|links| links.list("`links`")?.iter().map(link).collect());
    Ok(Fog { initially_lit, links: links.transpose()? })
}

fn fog_cells(list: &Node, board: &Board) -> Result<Vec<Cell>> {
    let named = |item: &Node| {
        let name = item.scalar("a cell")?;
        let Ok(number) = name.text.parse() else { return board::cells_named(name) };
        let place = board.places().nth(number);
        Ok(vec![place.ok_or_else(|| name.diagnostic("the board has no cell with this number"))?])
    };
    list.list("the cells of `fog`")?.iter().map(named).flatten_ok().collect()
}

/// An entry for each place, row by row: a list, words, or characters. It may be wrong, so only its
/// shape is checked.
pub(super) fn solution(node: &Node, board: &Board) -> Result<BTreeMap<Cell, i64>> {
    let places = board.rows() * board.columns();
    let entries: Vec<&str> = match &node.content {
        Content::Scalar(text) if text.text.split_whitespace().count() == places => {
            text.text.split_whitespace().collect()
        }
        Content::Scalar(text) => text.text.matches(|next: char| !next.is_whitespace()).collect(),
        _ => node.list("`solution`")?.iter().map(entry).try_collect()?,
    };
    let written = node.span.first_line();
    if entries.len() != places {
        let error = written.diagnostic(format!("`solution` needs {places} entries, not {}", entries.len()));
        let hint = "write them row by row, with spaces between if any has several characters";
        return Err(error.with_hint(hint));
    }
    let digit = |(place, entry): (Cell, &str)| {
        let error =
            |_| written.diagnostic(format!("`solution` has `{entry}` at {place}, which is no whole number"));
        Ok((check_on(board, &written, place)?, entry.parse().map_err(error)?))
    };
    board.places().zip(entries).filter(|&(_, entry)| entry != ".").map(digit).collect()
}

fn entry(item: &Node) -> Result<&str> {
    match item.content {
        Content::Null => Ok("."),
        _ => Ok(&item.scalar("a digit")?.text),
    }
}
