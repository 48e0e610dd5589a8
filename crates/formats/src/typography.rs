//! Undoing what a word processor does to plain text: curly quotes, long dashes and ellipses.
//!
//! Every line keeps its number. Titles, names, labels and other prose keep their own characters,
//! and lose only a pair of curly quotes around the whole.

use clausoku_language::source::Span;

/// The YAML keys whose values are prose.
const PROSE: [&str; 5] = ["title", "setter", "source", "flags", "meaning"];
const DOUBLE_QUOTES: [char; 3] = ['“', '”', '„'];
const SINGLE_QUOTES: [char; 3] = ['‘', '’', '‚'];

pub(super) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '−')
}

/// `input` as it was typed, and with spaces for the tabs that indent its YAML.
pub(super) fn straightened(input: &Span) -> Span {
    if input.text().is_ascii() && !input.text().contains('\t') {
        return input.clone();
    }
    let mut text = String::with_capacity(input.text().len());
    let (mut is_first, mut in_yaml, mut prose_margin) = (true, false, None);
    for line in input.text().split_inclusive('\n') {
        let (body, content) = (line.trim_start_matches([' ', '\t']), line.trim());
        let indent = &line[..line.len() - body.len()];
        let indent = if in_yaml { indent.replace('\t', "  ") } else { indent.into() };
        text += &indent;
        if content.is_empty() {
            text += body;
            continue;
        }
        prose_margin = prose_margin.filter(|&margin| indent.len() > margin);
        if prose_margin.is_some() {
            text += body;
        } else if content.chars().all(is_dash) && (content == "---" || !content.is_ascii()) {
            text += if line.ends_with('\n') { "---\n" } else { "---" };
            in_yaml = is_first;
        } else if let Some((key, value)) =
            body.split_once(':').filter(|(key, _)| in_yaml && PROSE.contains(key))
        {
            prose_margin = Some(indent.len());
            text.extend([key, ":", &requoted(value)]);
        } else {
            if content.starts_with("```") || content.starts_with("~~~") {
                in_yaml = content.ends_with("custom-rules");
            }
            let (label, rest) = if in_yaml { (String::new(), body) } else { split_label(body) };
            text += &label;
            push_plain(rest, &mut text);
        }
        is_first = false;
    }
    Span::of_lines(&input.source().name, text, 0)
}

/// Prose, with straight quotes for a curly pair that encloses all of it.
fn requoted(value: &str) -> String {
    let written = value.trim();
    let inside = |quotes: [char; 3]| written.strip_prefix(quotes)?.strip_suffix(quotes);
    let quoted = match (inside(DOUBLE_QUOTES), inside(SINGLE_QUOTES)) {
        (Some(inside), _) if !inside.contains(DOUBLE_QUOTES) && !inside.contains('"') => {
            format!("\"{inside}\"")
        }
        (_, Some(inside)) if !inside.contains(['‘', '\'']) => format!("'{inside}'"),
        _ => return value.into(),
    };
    value.replacen(written, &quoted, 1)
}

/// The quoted label that a line starts with, in straight quotes, and the rest of the line.
fn split_label(line: &str) -> (String, &str) {
    let quotes: &[char] = if line.starts_with('"') { &['"'] } else { &DOUBLE_QUOTES };
    let split = line.strip_prefix(quotes).and_then(|inside| {
        let mut ends =
            inside.match_indices(quotes).map(|(at, quote)| (&inside[..at], &inside[at + quote.len()..]));
        ends.find(|(_, rest)| rest.starts_with(':'))
    });
    split.map_or((String::new(), line), |(label, rest)| (format!("\"{label}\""), rest))
}

fn push_plain(line: &str, text: &mut String) {
    // Curly quotes between straight ones were meant.
    let (mut in_string, mut escaped) = (false, false);
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        in_string ^= character == '"' && !escaped;
        escaped = character == '\\' && !escaped;
        match character {
            // As a hyphen, a minus sign before a space could start an item of a YAML list.
            '−' if characters.peek().is_none_or(|next| next.is_whitespace()) => text.push(character),
            _ if is_dash(character) => text.push('-'),
            '…' => *text += "...",
            _ if DOUBLE_QUOTES.contains(&character) && !in_string => text.push('"'),
            _ if SINGLE_QUOTES.contains(&character) && !in_string => text.push('\''),
            _ => text.push(character),
        }
    }
}
