//! The code fences of a case file's Markdown.
//!
//! Only top-level fences carry meaning. Markdown has many ways to swallow one (a list, a quote,
//! HTML, indentation, an earlier fence left open), so rather than know them all, every line that
//! looks as if it opens a fence of rules and was not read as one is reported.

use clausoku_language::puzzle::Cell;
use clausoku_language::rules::Catalogue;
use clausoku_language::source::{Diagnostic, Span, suggestion};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::header::{self, FORMAT};
use crate::results::Result;

const RULES: &str = "rules";
const CUSTOM_RULES: &str = "custom-rules";
const DRAWING: &str = "drawing";

/// What the meaningful fences hold, in the order written.
#[derive(Default)]
pub(super) struct Fences {
    /// Whether the text has any fence at all, read or not.
    pub any: bool,
    pub rules: Vec<Span>,
    pub custom_rules: Vec<Span>,
    pub warnings: Vec<Diagnostic>,
}

struct Fence {
    label: String,
    /// The opening line, from its first backtick or tilde.
    opener: Span,
    content: Span,
}

impl Fences {
    pub fn find(body: &Span, has_header: bool) -> Result<Self> {
        let mut fences = Self::default();
        let found = top_level_fences(body);
        for fence in &found {
            fences.classify(fence)?;
        }
        let mut ahead = found.iter().peekable();
        for line in body.lines() {
            let end = line.range().end;
            while ahead.next_if(|fence| fence.content.range().end < end).is_some() {}
            let fence = ahead.peek().filter(|fence| fence.opener.range().start < end);
            let is_key = || {
                starts_another_header(line.text())
                    || (!found.is_empty() && header::starts_with_key(line.text()))
            };
            if fence.is_none() && !has_header && is_key() {
                let error =
                    line.trimmed().diagnostic("this belongs in a header, and the file starts with none");
                return Err(error.with_hint("put it between two `---` lines at the very top"));
            }
            if fence.is_none() && starts_another_header(line.text()) {
                let error = line.diagnostic("this is the header of a second case file");
                return Err(error.with_hint("keep each puzzle in a file of its own"));
            }
            if fence.is_none() && !found.is_empty() && seems_a_rule(line.text()) {
                let warning = line
                    .trimmed()
                    .diagnostic("this looks like a rule, but is outside the fences and was not read");
                fences.warnings.push(warning.with_hint("move it into a `rules` fence"));
            }
            let is_comment = found.is_empty() && line.text().trim_start().starts_with("# ");
            let is_opener = fence.is_some_and(|fence| fence.opener.range().end == end);
            if !is_comment && !is_opener && seems_to_open_rules(line.text()) {
                let warning =
                    line.trimmed().diagnostic("this is not a top-level fence, so its rules were not read");
                fences.warnings.push(warning.with_hint(
                    "open it with three backticks at the start of a line, outside any list, quote, HTML or fence",
                ));
            }
        }
        fences.any = !found.is_empty() || !fences.warnings.is_empty();
        Ok(fences)
    }

    fn classify(&mut self, Fence { label, opener, content }: &Fence) -> Result<()> {
        match label.as_str() {
            RULES => self.rules.push(content.clone()),
            CUSTOM_RULES => self.custom_rules.push(content.clone()),
            DRAWING => {
                self.warnings.push(opener.diagnostic("this drawing may show rules that were not read"))
            }
            "" => self.warnings.push(
                opener
                    .diagnostic("this fence has no label, so it was not read")
                    .with_hint("label it `rules`, or `text` if it holds none"),
            ),
            _ => {
                if let Some(meant) = label_meant(label) {
                    let error = opener.diagnostic(format!("a fence labelled `{label}` is not read"));
                    return Err(error.with_hint(format!("did you mean `{meant}`?")));
                }
            }
        }
        Ok(())
    }
}

fn top_level_fences(body: &Span) -> Vec<Fence> {
    let mut fences = Vec::new();
    let mut open: Option<Fence> = None;
    let mut depth = 0_usize;
    for (event, range) in Parser::new(body.text()).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))), _) if depth == 0 => {
                let block = body.part(range);
                let opener = block.first_line();
                let start = block.text().len().min(opener.text().len() + 1);
                open = Some(Fence { label: label.into_string(), opener, content: block.part(start..start) });
            }
            (Event::Text(_), Some(fence)) => fence.content = fence.content.through(&body.part(range)),
            (Event::End(_), Some(_)) => fences.extend(open.take()),
            (Event::Start(_), _) => depth += 1,
            (Event::End(_), None) => depth -= 1,
            _ => {}
        }
    }
    fences
}

/// The label of a fence of rules that `label` is, or is a slip for.
fn label_meant(label: &str) -> Option<&'static str> {
    let word = label.split_whitespace().next()?.to_lowercase();
    let by_stem = || match (word.contains("custom"), word.contains("rule")) {
        (true, _) => Some(CUSTOM_RULES),
        (false, true) => Some(RULES),
        (false, false) => None,
    };
    suggestion(&word, [RULES, CUSTOM_RULES]).or_else(by_stem)
}

/// A lower-case word and then joined cells; the name of a kind, alone or with one cell; `givens` and an
/// assignment; or `rule` and what looks like a formula.
fn seems_a_rule(line: &str) -> bool {
    let mut words = line.split_whitespace().skip_while(|word| word.ends_with(':') || *word == "not");
    let are_cells = |word: &str| {
        word.split_once(['-', '.', ','])
            .is_some_and(|(first, rest)| Cell::parse(first).is_some() && !rest.is_empty())
    };
    let is_kind = |word: &str| Catalogue::default().names().contains(&word);
    match (words.next(), words.next()) {
        (Some("givens"), Some(first)) => {
            first.split_once('=').is_some_and(|(cell, _)| Cell::parse(cell).is_some())
        }
        (Some("rule"), Some(_)) => {
            ["D(", "V(", "forall ", "exists ", "∀", "∃"].iter().any(|sign| line.contains(sign))
        }
        (Some(kind), Some(cell)) if Cell::parse(cell).is_some() => is_kind(kind),
        (Some(kind), Some(cells)) => {
            kind.starts_with(|first: char| first.is_ascii_lowercase()) && are_cells(cells)
        }
        (Some(kind), None) => is_kind(kind),
        _ => false,
    }
}

fn seems_to_open_rules(line: &str) -> bool {
    ["``", "~~~", "'''"]
        .iter()
        .filter_map(|marks| line.split_once(marks))
        .any(|(_, rest)| label_meant(rest.trim_start_matches(['`', '~', '\''])).is_some())
}

fn starts_another_header(line: &str) -> bool {
    line.starts_with("format:") && line.contains(FORMAT)
}
