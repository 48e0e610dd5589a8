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
    /// The paragraphs and the items of lists, without their Markdown.
    pub prose: Vec<String>,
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
        if !found.is_empty() {
            fences.prose = paragraphs(body.text());
        }
        for fence in &found {
            fences.classify(fence)?;
        }
        let mut ahead = found.iter().peekable();
        for line in body.lines() {
            let (text, end) = (line.text(), line.range().end);
            while ahead.next_if(|fence| fence.content.range().end < end).is_some() {}
            let fence = ahead.peek().filter(|fence| fence.opener.range().start < end);
            if fence.is_none() {
                fences.check_prose(&line, has_header, !found.is_empty())?;
            }
            let is_comment = found.is_empty() && text.trim_start().starts_with("# ");
            let is_opener = fence.is_some_and(|fence| fence.opener.range().end == end);
            if !is_comment && !is_opener && seems_to_open_rules(text) {
                let hint = "open it with three backticks at the start of a line, outside any list, quote, HTML or fence";
                fences.warn(
                    &line.trimmed(),
                    "this is not a top-level fence, so its rules were not read",
                    hint,
                );
            }
        }
        fences.any = !found.is_empty() || !fences.warnings.is_empty();
        Ok(fences)
    }

    /// Checks a line that is in no fence.
    fn check_prose(&mut self, line: &Span, has_header: bool, has_fences: bool) -> Result<()> {
        let names_format = line.text().starts_with("format:") && line.text().contains(FORMAT);
        if !has_header && (names_format || (has_fences && header::starts_with_key(line.text()))) {
            let error = line.trimmed().diagnostic("this belongs in a header, and the file starts with none");
            return Err(error.with_hint("put it between two `---` lines at the very top"));
        }
        if names_format {
            let error = line.diagnostic("this is the header of a second case file");
            return Err(error.with_hint("keep each puzzle in a file of its own"));
        }
        if has_fences && seems_a_rule(line.text()) {
            let message = "this looks like a rule, but is outside the fences and was not read";
            self.warn(&line.trimmed(), message, "move it into a `rules` fence");
        }
        Ok(())
    }

    fn warn(&mut self, line: &Span, message: &str, hint: &str) {
        self.warnings.push(line.diagnostic(message).with_hint(hint));
    }

    fn classify(&mut self, Fence { label, opener, content }: &Fence) -> Result<()> {
        match label.as_str() {
            RULES => self.rules.push(content.clone()),
            CUSTOM_RULES => self.custom_rules.push(content.clone()),
            DRAWING => {
                self.warnings.push(opener.diagnostic("this drawing may show rules that were not read"))
            }
            "" => {
                let hint = "label it `rules`, or `text` if it holds none";
                self.warn(opener, "this fence has no label, so it was not read", hint);
            }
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

fn paragraphs(markdown: &str) -> Vec<String> {
    let (mut all, mut is_prose) = (Vec::<String>::new(), false);
    for event in Parser::new(markdown) {
        match (event, all.last_mut().filter(|_| is_prose)) {
            (Event::Start(Tag::Paragraph | Tag::Item), _) => {
                all.push(String::new());
                is_prose = true;
            }
            (Event::Start(Tag::CodeBlock(_) | Tag::Heading { .. } | Tag::HtmlBlock), _) => is_prose = false,
            (Event::Text(text) | Event::Code(text), Some(last)) => *last += &text,
            (Event::SoftBreak | Event::HardBreak, Some(last)) => last.push(' '),
            _ => {}
        }
    }
    all.retain(|paragraph| !paragraph.is_empty());
    all
}

/// The label of a fence of rules that `label` is, or is a slip for.
fn label_meant(label: &str) -> Option<&'static str> {
    let word = label.split_whitespace().next()?.to_lowercase();
    let by_stem = word.contains("custom").then_some(CUSTOM_RULES).or(word.contains("rule").then_some(RULES));
    suggestion(&word, [RULES, CUSTOM_RULES]).or(by_stem)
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
    let mut openers = ["``", "~~~", "'''"].iter().filter_map(|marks| line.split_once(marks));
    openers.any(|(_, rest)| label_meant(rest.trim_start_matches(['`', '~', '\''])).is_some())
}
