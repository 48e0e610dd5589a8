//! The parts that rule lines are made of: names, labels, arguments and formulas.
//!
//! Each reader moves past its part and the spaces after it.

use clausoku_language::formula;
use clausoku_language::puzzle::{Argument, Channel, Datum, DatumValue, Use};
use clausoku_language::source::{Excerpt, Span};
use rustc_hash::FxHashSet;

use crate::datum;
use crate::results::{Result, ensure};
use crate::scanner::{Scanner, without_comments};

pub(super) fn at_end(scanner: &Scanner) -> bool {
    matches!(scanner.peek_word(), "" | "#")
}

pub(super) fn at_condition(scanner: &Scanner) -> bool {
    matches!(scanner.peek_word(), "if" | "unless")
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '-' | '_')
}

/// Moves past the space that ends one part of a line.
pub(super) fn separated<T>(part: T, scanner: &mut Scanner) -> Result<T> {
    let hint = match scanner.peek() {
        Some('.') => {
            "join cells with `-`, write a run as in `r1c1..r1c4`, or put a formula in round brackets"
        }
        Some('(') => "put a formula in round brackets, as in `total (D(r1c1))`",
        Some(':' | '=') => "write a name and its value as in `total 9`",
        Some(next) if !next.is_whitespace() => return Err(scanner.expected("a space")),
        _ => {
            scanner.skip_spaces();
            return Ok(part);
        }
    };
    Err(scanner.expected("a space").with_hint(hint))
}

pub(super) fn name(scanner: &mut Scanner, what: &str) -> Result<Excerpt> {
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

pub(super) fn label(scanner: &mut Scanner) -> Result<Option<Excerpt>> {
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
    ensure!(scanner.eat(':'), scanner.expected("`:` after the label"));
    scanner.skip_spaces();
    Ok(Some(label))
}

pub(super) fn rule(scanner: &mut Scanner, reference: Excerpt) -> Result<Use> {
    let has_cells = datum::cell_comes_next(scanner);
    let cells = if has_cells { Some(separated(datum::read_cells(scanner)?, scanner)?) } else { None };
    Ok(Use { cells, ..arguments_with(scanner, reference, |_, _| Ok(false))? })
}

/// Reads arguments. `special` is offered each name first, and says whether it has read the value itself.
pub(super) fn arguments_with(
    scanner: &mut Scanner,
    reference: Excerpt,
    mut special: impl FnMut(&str, &mut Scanner) -> Result<bool>,
) -> Result<Use> {
    let mut rule = Use::of(reference);
    let mut seen = FxHashSet::default();
    while !at_end(scanner) && !at_condition(scanner) {
        if datum::comes_next(scanner) {
            let hint = if matches!(&*rule.reference.text, "grid" | "board" | "size") {
                "write `sudoku 9x9`, or for any other board, `board:` in a header"
            } else if datum::cell_comes_next(scanner) || scanner.peek_word() == "-" {
                "join cells with `-` and no spaces, straight after the kind; write several groups as `[r1c1-r1c2, r5c5-r5c6]`"
            } else {
                "write the parameter's name before it, as in `total 9`"
            };
            return Err(scanner.take_word().diagnostic("this value has no name").with_hint(hint));
        }
        let word = name(scanner, "a name")?;
        ensure!(seen.insert(word.text.clone()), word, "`{}` is given twice", word.text);
        if let ("on", Some(channel)) = (word.text.as_str(), Channel::named(scanner.peek_word())) {
            rule.channel = Some((channel, word.span.through(&scanner.take_word())));
            continue;
        }
        if word.text == "on" && matches!(scanner.peek_word(), "v" | "d" | "values" | "digits") {
            return Err(scanner.expected("`V` for values or `D` for digits"));
        }
        if special(&word.text, scanner)? {
            continue;
        }
        let value =
            if datum::comes_next(scanner) { Some(separated(datum::read(scanner)?, scanner)?) } else { None };
        if !is_annotation(&word, value.as_ref())? {
            rule.arguments.push(Argument { word, value });
        }
    }
    Ok(rule)
}

/// Whether an argument is one of the two that have no effect on a rule.
fn is_annotation(word: &Excerpt, value: Option<&Datum>) -> Result<bool> {
    match (word.text.as_str(), value.map(|datum| &datum.value)) {
        ("element", Some(DatumValue::Text(_))) | ("meta", Some(DatumValue::Record(_))) => Ok(true),
        ("element", _) => Err(word.diagnostic("`element` is an annotation, and takes a quoted string")),
        ("meta", _) => Err(word.diagnostic("`meta` is an annotation, and takes a JSON object")),
        _ => Ok(false),
    }
}

/// A name that formulas will use, and the `sign` after it. `example` shows the two in their line.
pub(super) fn declared_name(scanner: &mut Scanner, sign: char, example: &str) -> Result<Excerpt> {
    let expected = |scanner: &Scanner, what: &str| {
        scanner.expected(what).with_hint(format!("write it as in `{example}`"))
    };
    let name = Excerpt::verbatim(scanner.take_while(|next| is_in_name(next) || next == '.'));
    ensure!(!name.text.is_empty(), expected(scanner, "a name"));
    scanner.skip_spaces();
    ensure!(scanner.eat(sign), expected(scanner, &format!("`{sign}` after the name `{}`", name.text)));
    scanner.skip_spaces();
    if !formula::is_name(&name.text) {
        return Err(name.diagnostic(format!("`{}` cannot be a name in a formula", name.text)).with_hint(
            "use a letter, then letters, digits and `_`, and avoid cells and words such as `in`",
        ));
    }
    Ok(name)
}

/// The rest of the line up to its last comment. There must be some: `what` says of which sort.
pub(super) fn free_text(scanner: &mut Scanner, what: &str) -> Result<Span> {
    let pieces = without_comments(scanner.rest()).filter(|(_, piece)| !piece.trim().is_empty());
    match pieces.last().map(|(start, piece)| start + piece.len()) {
        Some(length) => Ok(scanner.take(length)),
        None => Err(scanner.expected(what)),
    }
}
