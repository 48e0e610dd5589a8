//! One line of a `rules` fence.
//!
//! ```text
//! [label:] {not} reference [cells] {word [value]} [(if | unless) test] [# comment]
//! ```

use rustc_hash::FxHashSet;

use crate::formats::classic::{SIDE, SUDOKU};
use crate::formats::datum;
use crate::formats::scanner::Scanner;
use crate::puzzle::{Argument, Clue, Condition, Datum, DatumValue, Statement, Test, Use};
use crate::source::{Diagnostic, Excerpt, Span};

const TESTS: [(&str, Test); 3] =
    [("uniform", Test::Uniform), ("distinct", Test::Distinct), ("connected", Test::Connected)];

pub(super) struct Line {
    label: Option<Excerpt>,
    /// Two `not`s cancel, so a line of any length makes a shallow statement.
    negated: bool,
    rule: Use,
    condition: Option<Condition>,
    pub span: Span,
}

impl Line {
    /// The rule on a line, unless it is blank or a comment.
    pub fn parse(line: Span) -> Result<Option<Self>, Diagnostic> {
        let scanner = &mut Scanner::new(line.trimmed());
        if at_end(scanner) {
            return Ok(None);
        }
        let label = label(scanner)?;
        let mut negated = false;
        while scanner.peek_word() == "not" {
            word(scanner);
            negated = !negated;
        }
        let reference = reference(scanner)?;
        let rule = if reference.text == SUDOKU {
            board_rule(scanner, reference)?
        } else {
            rule(scanner, reference)?
        };
        let condition = condition(scanner)?;
        if !at_end(scanner) {
            return Err(scanner
                .expected("the end of the line")
                .with_hint("a rule has one condition, at its end"));
        }
        Ok(Some(Self { label, negated, rule, condition, span: scanner.since(0).trimmed() }))
    }

    pub fn declares_board(&self) -> bool {
        self.rule.reference.text == SUDOKU
    }

    pub fn into_clue(self, negate_all: bool) -> Clue {
        let mut statement = Statement::Use(self.rule);
        for _ in 0..u8::from(self.negated) + u8::from(negate_all) {
            statement = Statement::Not(Box::new(statement));
        }
        if let Some(condition) = self.condition {
            statement = Statement::Provided(condition, Box::new(statement));
        }
        Clue { asserted: true, label: self.label, statement, span: self.span }
    }
}

fn at_end(scanner: &Scanner) -> bool {
    matches!(scanner.peek_word(), "" | "#")
}

fn at_condition(scanner: &Scanner) -> bool {
    matches!(scanner.peek_word(), "if" | "unless")
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '-' | '_')
}

fn word(scanner: &mut Scanner) -> Span {
    let word = scanner.take_word();
    scanner.skip_spaces();
    word
}

/// Moves past the space that ends one part of a line.
fn separated<T>(part: T, scanner: &mut Scanner) -> Result<T, Diagnostic> {
    match scanner.peek() {
        Some('.') => Err(scanner.expected("a space").with_hint("list every cell, joined by `-`")),
        Some(':' | '=') => {
            Err(scanner.expected("a space").with_hint("write a name and its value as in `total 9`"))
        }
        Some(next) if !next.is_whitespace() => Err(scanner.expected("a space")),
        _ => {
            scanner.skip_spaces();
            Ok(part)
        }
    }
}

fn name(scanner: &mut Scanner, what: &str) -> Result<Excerpt, Diagnostic> {
    match scanner.peek() {
        Some(first) if first.is_alphanumeric() || first == '_' => {
            separated(Excerpt::verbatim(scanner.take_while(is_in_name)), scanner)
        }
        Some('#') => {
            Err(scanner.expected(what).with_hint("a comment is `#` and a space, after a whole rule"))
        }
        _ => Err(scanner.expected(what)),
    }
}

fn label(scanner: &mut Scanner) -> Result<Option<Excerpt>, Diagnostic> {
    let label = if scanner.peek() == Some('"') {
        datum::read_string(scanner)?
    } else {
        let bare = scanner.peek_while(|next| is_in_name(next) || next == '.').len();
        let after = &scanner.rest()[bare..];
        if bare == 0 || !after.starts_with(':') || after.starts_with("://") {
            return Ok(None);
        }
        Excerpt::verbatim(scanner.take(bare))
    };
    if !scanner.eat(':') {
        return Err(scanner.expected("`:` after the label"));
    }
    scanner.skip_spaces();
    Ok(Some(label))
}

fn reference(scanner: &mut Scanner) -> Result<Excerpt, Diagnostic> {
    const WHAT: &str = "a kind of rule";
    let next = scanner.peek_word();
    if next.ends_with(".md") || next.strip_prefix('#').is_some_and(|id| id.starts_with(is_in_name)) {
        Ok(Excerpt::verbatim(word(scanner)))
    } else if next.contains("://") {
        Err(word(scanner).diagnostic("the URL of a rule ends in `.md`"))
    } else if datum::cell_comes_next(scanner) || at_condition(scanner) {
        Err(scanner.expected(WHAT).with_hint("a rule starts with its kind, as in `thermo r1c1-r1c2`"))
    } else {
        name(scanner, WHAT)
    }
}

fn rule(scanner: &mut Scanner, reference: Excerpt) -> Result<Use, Diagnostic> {
    let has_cells = datum::cell_comes_next(scanner);
    let cells = if has_cells { Some(separated(datum::read_cells(scanner)?, scanner)?) } else { None };
    Ok(Use { channel: None, reference, cells, arguments: arguments(scanner)? })
}

/// What follows `sudoku`: its size, which belongs to the board and not to the clue.
fn board_rule(scanner: &mut Scanner, reference: Excerpt) -> Result<Use, Diagnostic> {
    let size = format!("{SIDE}x{SIDE}");
    if scanner.peek_word() != size {
        return Err(scanner.expected(&format!("the size `{size}`")).with_hint(
            "for any other size, describe `board` in the header and list its rows, columns and boxes as `houses`",
        ));
    }
    word(scanner);
    match arguments(scanner)?.first() {
        Some(extra) => {
            Err(extra.word.diagnostic(format!("`{SUDOKU} {size}` takes no `{}`", extra.word.text)))
        }
        None => Ok(Use { channel: None, reference, cells: None, arguments: vec![] }),
    }
}

fn arguments(scanner: &mut Scanner) -> Result<Vec<Argument>, Diagnostic> {
    let mut arguments = Vec::new();
    let mut seen = FxHashSet::default();
    while !at_end(scanner) && !at_condition(scanner) {
        if datum::comes_next(scanner) {
            let hint = if datum::cell_comes_next(scanner) || scanner.peek_word() == "-" {
                "join cells with `-` and no spaces, straight after the kind"
            } else {
                "write the parameter's name before it, as in `total 9`"
            };
            return Err(word(scanner).diagnostic("this value has no name").with_hint(hint));
        }
        let word = name(scanner, "a name")?;
        if !seen.insert(word.text.clone()) {
            return Err(word.diagnostic(format!("`{}` is given twice", word.text)));
        }
        let value =
            if datum::comes_next(scanner) { Some(separated(datum::read(scanner)?, scanner)?) } else { None };
        if !is_annotation(&word, value.as_ref())? {
            arguments.push(Argument { word, value });
        }
    }
    Ok(arguments)
}

/// Whether an argument is one of the two that have no effect on a rule.
fn is_annotation(word: &Excerpt, value: Option<&Datum>) -> Result<bool, Diagnostic> {
    match (word.text.as_str(), value.map(|datum| &datum.value)) {
        ("element", Some(DatumValue::Text(_))) | ("meta", Some(DatumValue::Record(_))) => Ok(true),
        ("element", _) => Err(word.diagnostic("`element` is an annotation, and takes a quoted string")),
        ("meta", _) => Err(word.diagnostic("`meta` is an annotation, and takes a JSON object")),
        _ => Ok(false),
    }
}

fn condition(scanner: &mut Scanner) -> Result<Option<Condition>, Diagnostic> {
    if !at_condition(scanner) {
        return Ok(None);
    }
    let keyword = word(scanner);
    let Some(&(_, test)) = TESTS.iter().find(|(name, _)| *name == scanner.peek_word()) else {
        let error = scanner.expected("`uniform`, `distinct` or `connected`");
        return Err(error.suggesting(scanner.peek_word(), TESTS.map(|(name, _)| name)));
    };
    Ok(Some(Condition { unless: keyword.text() == "unless", test, span: keyword.through(&word(scanner)) }))
}
