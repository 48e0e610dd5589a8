//! Cuts a formula into tokens. The ASCII and Unicode spellings of a sign give the same token.

use crate::puzzle::{Cell, Number};
use crate::source::{Diagnostic, Excerpt, Result, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Forall,
    Exists,
    Lambda,
    Sum,
    Product,
    Let,
    Where,
    If,
    Then,
    Else,
    True,
    False,
    Empty,
    Iff,
    Implies,
    Or,
    And,
    Not,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
    Subset,
    Union,
    Intersect,
    Plus,
    Minus,
    Times,
    Divide,
    Mod,
    Power,
    Bar,
    OpenRound,
    CloseRound,
    OpenSquare,
    CloseSquare,
    OpenCurly,
    CloseCurly,
    OpenAngle,
    CloseAngle,
    OpenFloor,
    CloseFloor,
    Subscript,
    Comma,
    Colon,
    Semicolon,
    Dot,
    Run,
    Arrow,
    Blank,
}

/// Where one spelling starts another, the longer comes first.
#[rustfmt::skip]
const SYMBOLS: &[(&str, Sign)] = &[
    ("(", Sign::OpenRound), (")", Sign::CloseRound), (",", Sign::Comma), (":", Sign::Colon),
    ("[", Sign::OpenSquare), ("]", Sign::CloseSquare), ("{", Sign::OpenCurly), ("}", Sign::CloseCurly),
    ("!=", Sign::NotEqual), ("<=", Sign::AtMost), (">=", Sign::AtLeast), ("->", Sign::Arrow),
    ("=", Sign::Equal), ("<", Sign::Less), (">", Sign::Greater), ("|", Sign::Bar), (";", Sign::Semicolon),
    ("+", Sign::Plus), ("-", Sign::Minus), ("*", Sign::Times), ("/", Sign::Divide), ("^", Sign::Power),
    ("..", Sign::Run), (".", Sign::Dot), ("_{", Sign::Subscript), ("?", Sign::Blank),
    ("∀", Sign::Forall), ("∃", Sign::Exists), ("λ", Sign::Lambda), ("∅", Sign::Empty),
    ("Σ", Sign::Sum), ("∑", Sign::Sum), ("Π", Sign::Product), ("∏", Sign::Product),
    ("↔", Sign::Iff), ("⇔", Sign::Iff), ("→", Sign::Implies), ("⇒", Sign::Implies),
    ("∨", Sign::Or), ("∧", Sign::And), ("¬", Sign::Not),
    ("≠", Sign::NotEqual), ("≤", Sign::AtMost), ("≥", Sign::AtLeast),
    ("∈", Sign::In), ("∉", Sign::NotIn), ("⊆", Sign::Subset), ("∪", Sign::Union), ("∩", Sign::Intersect),
    ("−", Sign::Minus), ("–", Sign::Minus), ("∖", Sign::Minus), ("×", Sign::Times), ("·", Sign::Times),
    ("⟨", Sign::OpenAngle), ("⟩", Sign::CloseAngle), ("⌊", Sign::OpenFloor), ("⌋", Sign::CloseFloor),
];

#[rustfmt::skip]
const KEYWORDS: &[(&str, Sign)] = &[
    ("forall", Sign::Forall), ("exists", Sign::Exists), ("lambda", Sign::Lambda), ("let", Sign::Let),
    ("where", Sign::Where), ("if", Sign::If), ("then", Sign::Then), ("else", Sign::Else),
    ("true", Sign::True), ("false", Sign::False), ("empty", Sign::Empty), ("iff", Sign::Iff),
    ("implies", Sign::Implies), ("or", Sign::Or), ("and", Sign::And), ("not", Sign::Not), ("in", Sign::In),
    ("notin", Sign::NotIn), ("subset", Sign::Subset), ("union", Sign::Union), ("intersect", Sign::Intersect),
    ("mod", Sign::Mod),
];

/// What people who know other languages write, and what this one calls it.
const FOREIGN: &[(&str, &str)] =
    &[("==", "="), ("&&", "and"), ("&", "and"), ("=>", "implies"), ("<>", "!="), ("%", "mod"), ("!", "not")];

impl Sign {
    pub fn spelling(self) -> &'static str {
        KEYWORDS.iter().chain(SYMBOLS).find(|(_, sign)| *sign == self).map_or("", |(spelling, _)| spelling)
    }
}

pub(super) fn keywords() -> impl Iterator<Item = &'static str> {
    KEYWORDS.iter().map(|(spelling, _)| *spelling)
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Name(String),
    Number(Number),
    Text(String),
    Sign(Sign),
    End,
}

/// The tokens of `formula`, always closed by [`Token::End`].
pub(super) fn tokens(formula: &Excerpt) -> Result<Vec<(Token, Span)>> {
    let offsets = formula.written_offsets();
    let locate = |start: usize, end: usize| {
        let last = offsets[end.saturating_sub(1)];
        let width = formula.span.text()[last..].chars().next().map_or(0, char::len_utf8);
        formula.span.part(offsets[start]..last + width)
    };
    let skip_blanks = |mut from: usize| loop {
        let rest = formula.text[from..].trim_start();
        let start = formula.text.len() - rest.len();
        let Some(comment) = rest.starts_with('#').then(|| rest.lines().next()).flatten() else {
            return Ok(rest);
        };
        from = start + comment.trim_end().len();
        if locate(start, from).text().contains('\n') {
            let error = locate(start, start + 1)
                .diagnostic("YAML joins these lines, so this comment hides the next one");
            return Err(error.with_hint("write the formula under `|`, which keeps its line breaks"));
        }
    };
    let mut tokens = Vec::with_capacity(formula.text.len().min(4096) / 3 + 2);
    let mut end = 0;
    let mut rest = skip_blanks(0)?;
    while let Some(first) = rest.chars().next() {
        let start = formula.text.len() - rest.len();
        let (token, length) =
            next_token(rest).map_err(|error| error.at(&locate(start, start + first.len_utf8())))?;
        end = start + length;
        tokens.push((token, locate(start, end)));
        rest = skip_blanks(end)?;
    }
    let last = tokens.last().map_or_else(|| locate(end, end), |(_, span)| span.clone());
    tokens.push((Token::End, last));
    Ok(tokens)
}

/// Whether a formula would read `text` as one name, which a cell's is not.
pub fn is_name(text: &str) -> bool {
    matches!(next_token(text), Ok((Token::Name(_), length)) if length == text.len())
        && Cell::parse(text).is_none()
}

fn next_token(text: &str) -> Result<(Token, usize)> {
    let name = &text[..name_length(text)];
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        return number(text);
    }
    if !name.is_empty() {
        let keyword = KEYWORDS
            .iter()
            .find(|(spelling, _)| spelling.as_bytes()[0] == name.as_bytes()[0] && *spelling == name);
        let token = keyword.map_or_else(|| Token::Name(name.into()), |&(_, sign)| Token::Sign(sign));
        return Ok((token, name.len()));
    }
    if text.starts_with('"') {
        return string(text);
    }
    // Comparing one byte first spares most of the calls that compare strings.
    let starts_with = |spelling: &str| {
        let last = spelling.len() - 1;
        text.as_bytes().get(last) == Some(&spelling.as_bytes()[last]) && text.starts_with(spelling)
    };
    let symbol = SYMBOLS.iter().find(|(spelling, _)| starts_with(spelling));
    let longest = symbol.map_or(0, |(spelling, _)| spelling.len());
    let misspelt = FOREIGN.iter().find(|(spelling, _)| spelling.len() > longest && starts_with(spelling));
    match (misspelt, symbol) {
        (Some((theirs, ours)), _) => Err(foreign(theirs, ours)),
        (None, Some(&(spelling, sign))) => Ok((Token::Sign(sign), spelling.len())),
        (None, None) => Err(Diagnostic::new(format!("`{text:.1}` has no meaning in a formula"))),
    }
}

pub(super) fn foreign(theirs: &str, ours: &str) -> Diagnostic {
    let besides = if theirs == "=>" { "; a function is `lambda c: …`" } else { "" };
    Diagnostic::new(format!("formulas have no `{theirs}`")).with_hint(format!("write `{ours}`{besides}"))
}

fn name_length(text: &str) -> usize {
    let ends_name = |&(offset, character): &(usize, char)| match character {
        'Σ' | 'Π' | 'λ' | '←'..='⋿' | '⌊' | '⌋' | '⟨' | '⟩' => true,
        '_' => text[offset..].starts_with("_{"),
        _ => !character.is_alphabetic() && !character.is_ascii_digit(),
    };
    text.char_indices().find(ends_name).map_or(text.len(), |(offset, _)| offset)
}

fn number(text: &str) -> Result<(Token, usize)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(text);
    let length = match text[whole..].strip_prefix('.').map(digits) {
        Some(fraction @ 1..) => whole + 1 + fraction,
        _ => whole,
    };
    let number =
        Number::parse(&text[..length]).ok_or_else(|| Diagnostic::new("this number has too many digits"))?;
    Ok((Token::Number(number), length))
}

fn string(text: &str) -> Result<(Token, usize)> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    match strings.next() {
        Some(Ok(string)) => Ok((Token::Text(string), strings.byte_offset())),
        _ => Err(Diagnostic::new("this string is not closed, or has a bad escape in it")),
    }
}
