//! Finds the links in a text, and the JSON in a link. Nothing is ever fetched.
//!
//! A link owns the lines up to the next one. Compressed data marks its own end, which is how the rest
//! of a wrapped link is told from a remark below it.

use clausoku_language::source::{Diagnostic, Span};
use percent_encoding::percent_decode_str;

use crate::json_tree::objects;
use crate::packing::{Error, unpack};
use crate::results::{Result, ensure};
use crate::{classic, sudokupad};

const LARGEST_JSON: usize = 4 << 20;

/// Detection looks for a link in this many lines, apart from blank ones and comments.
const OPENING_LINES: usize = 8;

/// How LZ-string starts any JSON object.
const PACKED_OBJECT: &str = "N4Ig";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Site {
    Fpuzzles,
    SudokuPad,
    SudokuMaker,
    Penpa,
    Shortener,
    /// The data of a link, without its address.
    Bare,
    Other,
}

const ADDRESSES: [(&str, Site); 10] = [
    ("f-puzzles.com", Site::Fpuzzles),
    ("sudokupad.app", Site::SudokuPad),
    ("sudokupad.svencodes.com", Site::SudokuPad),
    ("sudokupad://", Site::SudokuPad),
    ("crackingthecryptic.com", Site::SudokuPad),
    ("cracking-the-cryptic.web.app", Site::SudokuPad),
    ("sudokumaker.app", Site::SudokuMaker),
    ("penpa-edit", Site::Penpa),
    ("tinyurl.com", Site::Shortener),
    ("bit.ly", Site::Shortener),
];

/// What stands just before the data. On any other host, such as a mirror, it tells the tool.
const MARKERS: [(&str, Site); 4] = [
    ("load=", Site::Fpuzzles),
    ("puzzle=", Site::SudokuMaker),
    ("fpuz", Site::SudokuPad),
    ("fpuzzles", Site::SudokuPad),
];

pub(super) struct Link {
    site: Site,
    /// The lines that it owns.
    pub span: Span,
    /// The first line above it that belongs to no link.
    above: Option<Span>,
}

/// The site of the first link, if `input` is a list of links and not a puzzle that cites one.
pub(super) fn first_site(input: &Span) -> Option<Site> {
    let are_constraints = |line: &Span| line.text().starts_with('.') && line.text().contains('~');
    let mut opening = written_lines(input).take(OPENING_LINES).filter(|line| !are_constraints(line));
    let (line, site) = opening.find_map(|line| {
        site(line.text()).filter(|&(site, _)| site != Site::Other).map(|(site, _)| (line, site))
    })?;
    let is_grid =
        site != Site::SudokuMaker && !line.text().contains(PACKED_OBJECT) && classic::recognises(input);
    (objects(input).is_none() && !is_grid && !has_rules(input)).then_some(site)
}

/// Whether `input` has a header, a fence or a `sudoku` line. The test for case files will not do, since
/// to it `https:` is the label of a rule.
fn has_rules(input: &Span) -> bool {
    let declares_grid = |line: &str| {
        let size = line.split_once("sudoku ").filter(|(label, _)| label.is_empty() || label.ends_with(": "));
        size.is_some_and(|(_, size)| size.trim_start().starts_with(|first: char| first.is_ascii_digit()))
    };
    let mut lines = input.text().lines().map(str::trim_start);
    input.text().trim_start().starts_with("---\n")
        || lines.any(|line| line.starts_with("```rules") || declares_grid(line))
}

pub(super) fn all(input: &Span) -> impl Iterator<Item = Link> + use<> {
    let mut lines = written_lines(input).peekable();
    std::iter::from_fn(move || {
        let mut above = None;
        let (mut span, host) = loop {
            let line = lines.next()?;
            match site(line.text()) {
                Some((site, _)) => break (line, site),
                None => above = above.or(Some(line)),
            }
        };
        let awaits_data = |span: &Span| MARKERS.iter().any(|(end, _)| span.text().ends_with(end));
        while let Some(line) = lines.next_if(|next| match site(next.text()) {
            Some((site, _)) => site == Site::Bare && awaits_data(&span),
            None => true,
        }) {
            span = span.through(&line);
        }
        Some(Link { site: host, span, above })
    })
}

/// The lines, trimmed and without their comments, that are then not blank.
fn written_lines(input: &Span) -> impl Iterator<Item = Span> + use<> {
    let uncommented = |line: Span| {
        let text = line.text();
        let comment = text.match_indices('#').find(|(at, _)| text[..*at].ends_with(' '));
        line.around(comment.map_or(text, |(at, _)| &text[..at]).trim())
    };
    input.lines().map(uncommented).filter(|line| !line.text().is_empty() && !line.text().starts_with('#'))
}

/// Without percent-encoding, which a redirect may have applied twice.
fn decoded(text: &str) -> String {
    let rounds = if text.contains('%') { 2 } else { 0 };
    (0..rounds).fold(text.into(), |text, _| percent_decode_str(&text).decode_utf8_lossy().into_owned())
}

/// The site that a line links to, and where its name ends once the line is decoded.
fn site(line: &str) -> Option<(Site, usize)> {
    let line = decoded(line);
    let lowered = line.to_ascii_lowercase();
    let named = ADDRESSES.iter().filter(|(name, _)| lowered.contains(name));
    let named = named.filter_map(|&(name, site)| Some((site, lowered.find(name)? + name.len())));
    let mut unprefixed = ["", "fpuz", "fpuzzles"].iter().filter_map(|prefix| line.strip_prefix(prefix));
    let is_bare = unprefixed.any(|rest| rest.starts_with(PACKED_OBJECT));
    let other = line.contains("://").then(|| {
        let marked = |&(marker, site)| Some((site, line.find(&format!("{marker}{PACKED_OBJECT}"))?));
        MARKERS.iter().find_map(marked).unwrap_or((Site::Other, 0))
    });
    is_bare.then_some((Site::Bare, 0)).or(named.min_by_key(|&(_, end)| end)).or(other)
}

impl Link {
    /// The JSON that it holds, and a warning if there is other text around it.
    pub fn open(&self) -> Result<(Span, Option<Diagnostic>)> {
        let text = self.unwrapped();
        let data = self.data(&text)?.trim_start_matches('\n');
        let (json, rest) = unpack(data, LARGEST_JSON).map_err(|error| match error {
            Error::CutShort => self.refusal("this link is cut short", "copy all of it again"),
            Error::Damaged => self.damaged(),
            Error::TooLong => {
                let message = format!("the JSON in a link may hold at most {} MiB", LARGEST_JSON >> 20);
                self.span.first_line().diagnostic(message)
            }
        })?;
        ensure!(json.trim_start().starts_with('{') && json.trim_end().ends_with('}'), self.damaged());
        let after = rest.trim_start_matches(|next: char| !next.is_whitespace());
        let below = written_lines(&self.span).last().filter(|_| after.contains(char::is_alphanumeric));
        let warning = below.or(self.above.clone()).map(|line| {
            line.diagnostic("the text beside this link is not read")
                .with_hint("start a remark with `#`; to add a rule, first use `convert --to rules`")
        });
        let source = self.span.source();
        let name = format!("{}, link on line {}", source.name, source.line_of(self.span.range().start));
        Ok((Span::of_input(&name, &json), warning))
    }

    /// What follows the name of the site, without percent-encoding.
    fn unwrapped(&self) -> String {
        let mut text = String::new();
        for line in written_lines(&self.span) {
            // A line feed is kept to show where a remark may start, but not inside an escape.
            if !text.is_empty() && !text.bytes().rev().take(4).any(|byte| byte == b'%') {
                text.push('\n');
            }
            text.push_str(line.text());
        }
        let start = site(self.span.first_line().text()).map_or(0, |(_, end)| end);
        decoded(&text).get(start..).unwrap_or_default().into()
    }

    /// The part of `text` from where the compressed data starts.
    fn data<'a>(&self, text: &'a str) -> Result<&'a str> {
        let after = |marker: &str| text.split_once(marker).map(|(_, rest)| rest);
        let long = "give the long link of f-puzzles (with `?load=`) or SudokuMaker (with `?puzzle=`)";
        let short = |how: &str| {
            self.refusal("this is a short link: the puzzle is on a server, and nothing is fetched", how)
        };
        let picture = |tool: &str, how: &str| {
            self.refusal(&format!("a {tool} link holds a picture of the puzzle, and not its rules"), how)
        };
        match self.site {
            Site::Fpuzzles => {
                after("load=").ok_or_else(|| short("open it, and export the link with `?load=`"))
            }
            Site::SudokuMaker => after("puzzle=")
                .ok_or_else(|| short("open the puzzle in SudokuMaker, and copy the link with `?puzzle=`")),
            Site::SudokuPad | Site::Bare => {
                let path = text.trim_start_matches('/');
                let in_folder = ["sudoku/", "puzzle/"].iter().find_map(|folder| path.strip_prefix(folder));
                let id = after("puzzleid=").or(in_folder).unwrap_or(path);
                let data = ["fpuzzles", "fpuz"].iter().find_map(|prefix| id.strip_prefix(prefix));
                let is_drawing = ["scl", "ctc", "scf"].iter().any(|prefix| id.starts_with(prefix));
                let is_long = id.lines().next().is_some_and(|id| id.len() > 20);
                let how = format!("go back to where the puzzle was set, and {long}");
                if let Some(data) =
                    id.strip_prefix("scl").filter(|data| sudokupad::may_be_ours(data, LARGEST_JSON))
                {
                    return Ok(data);
                }
                match data.or((self.site == Site::Bare).then_some(id)) {
                    Some(data) if is_long || data.trim_start().starts_with(PACKED_OBJECT) => Ok(data),
                    _ if is_drawing && is_long => Err(picture(&format!("SudokuPad `{}`", &id[..3]), &how)),
                    _ => Err(short(&how)),
                }
            }
            Site::Penpa => Err(picture("Penpa+", &format!("write the rules in a case file, or {long}"))),
            Site::Shortener => Err(short(&format!("open it in a browser to see where it leads, and {long}"))),
            Site::Other => {
                Err(self.refusal("this is not a link to f-puzzles, SudokuPad or SudokuMaker", long))
            }
        }
    }

    fn damaged(&self) -> Diagnostic {
        self.refusal("this link is damaged", "copy it again; some programs turn `//` into `/`, or drop a `+`")
    }

    fn refusal(&self, message: &str, hint: &str) -> Diagnostic {
        self.span.first_line().diagnostic(message).with_hint(hint)
    }
}
