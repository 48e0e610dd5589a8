//! Gives the untyped arguments of a clue the types of its kind's parameters.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;

use super::kind::{Kind, Parameter};
use crate::formula::{Checker, Collective, Expr, Node, Primitive, Reading, Scope, Term, Type};
use crate::puzzle::{Argument, Cell, Datum, DatumValue, Expression, Use, Value};
use crate::source::{Diagnostic, Excerpt, Span};

type Read<T> = Result<T, Diagnostic>;

/// Turns a clue that is embedded in an argument into the statement that it holds.
pub(super) type ClauseBinder<'a> = &'a mut dyn FnMut(Use, &Span) -> Read<Term>;

pub(super) struct Reader<'a> {
    scope: &'a Scope<'a>,
    clauses: Option<ClauseBinder<'a>>,
    /// The letters in all the expressions of the clue.
    letters: BTreeSet<String>,
}

/// One term for each parameter of `kind`.
pub(super) fn read<'a>(
    kind: &Kind,
    clue: &Use,
    scope: &'a Scope,
    clauses: ClauseBinder<'a>,
) -> Read<Vec<Term>> {
    let given = assign(kind, clue)?;
    let mut reader = Reader { clauses: Some(clauses), ..Reader::plain(scope) };
    for (datum, parameter) in given.iter().zip(&kind.parameters) {
        let holds_cells = parameter.ty.member() == Some(&Type::Cell);
        datum.iter().filter(|_| !holds_cells).for_each(|datum| gather_letters(datum, &mut reader.letters));
    }
    let term = |(place, (parameter, datum)): (usize, (&Parameter, &Option<Cow<Datum>>))| match (
        datum,
        &parameter.default,
    ) {
        (Some(datum), _) => reader.term(datum, &parameter.ty),
        (None, Some(default)) => Ok(default.clone()),
        (None, None) if kind.primary() == Some(place) => Err(clue
            .reference
            .diagnostic(format!("`{}` needs its cells", clue.reference.text))
            .with_hint(format!("write them after it, as in `{} r1c1-r1c2`", clue.reference.text))),
        (None, None) => Err(clue
            .reference
            .diagnostic(format!("`{}` needs `{}`", clue.reference.text, parameter.name))
            .with_hint(format!("it is {}", parameter.ty.described()))),
    };
    kind.parameters.iter().zip(&given).enumerate().map(term).collect()
}

/// Whether a formula stands where `kind` takes a clue, or several.
pub(super) fn names_clues(kind: &Kind, clue: &Use) -> Read<bool> {
    let is_formula = |datum: &Datum| matches!(datum.value, DatumValue::Formula(_));
    let names_one = |datum: &Datum| match &datum.value {
        DatumValue::List(items) => items.iter().any(is_formula),
        _ => is_formula(datum),
    };
    let mut given = kind.parameters.iter().zip(assign(kind, clue)?);
    Ok(given
        .any(|(parameter, datum)| parameter.ty.holds_clues() && datum.is_some_and(|datum| names_one(&datum))))
}

/// The datum written for each parameter, if any.
fn assign<'a>(kind: &Kind, clue: &'a Use) -> Read<Vec<Option<Cow<'a, Datum>>>> {
    let mut given = vec![None; kind.parameters.len()];
    if let Some(cells) = &clue.cells {
        let refused =
            || cells.span.diagnostic(format!("`{}` takes no cells straight after its name", kind.name()));
        given[kind.primary().ok_or_else(refused)?] = Some(Cow::Borrowed(cells));
    }
    let mut arguments = clue.arguments.iter().peekable();
    while let Some(Argument { word, value }) = arguments.next() {
        let named = kind
            .place_of(&word.text)
            .or_else(|| kind.primary().and(kind.place_of("total")).filter(|_| word.text == "sum"));
        let keyed = kind
            .parameters
            .iter()
            .position(|parameter| parameter.keywords.iter().any(|own| **own == word.text));
        let (place, datum) = match (named, keyed, value) {
            (Some(place), _, Some(value)) => (place, Cow::Borrowed(value)),
            (_, Some(place), _) => {
                (place, Cow::Owned(keyword(word, value.as_ref(), &kind.parameters[place].ty)?))
            }
            (Some(place), None, None) => {
                let ty = &kind.parameters[place].ty;
                let bare = arguments.next_if(|next| next.value.is_none()).map(|next| text(&next.word));
                let missing =
                    || word.diagnostic(format!("`{}` must be followed by {}", word.text, ty.described()));
                (place, Cow::Owned(bare.ok_or_else(missing)?))
            }
            (None, None, Some(_))
                if word.text == "stated" || kind.definition.ignored.contains(&word.text) =>
            {
                continue;
            }
            (None, None, _) => return Err(unknown_word(kind, word)),
        };
        if given[place].replace(datum).is_some() {
            return Err(word.diagnostic(format!("`{}` is given twice", kind.parameters[place].name)));
        }
    }
    Ok(given)
}

fn text(word: &Excerpt) -> Datum {
    Datum { value: DatumValue::Text(word.text.clone()), span: word.span.clone() }
}

/// `white` is that member of an enumeration; `sum 10` is a record with that `op` and that `value`.
fn keyword(word: &Excerpt, value: Option<&Datum>, ty: &Type) -> Read<Datum> {
    match (ty, value) {
        (Type::Optional(inner), _) => keyword(word, value, inner),
        (Type::Record(_), _) => {
            let value = value.map(|value| ("value", value.clone()));
            Ok(Datum::record([("op", text(word))].into_iter().chain(value), &word.span))
        }
        (_, None) => Ok(text(word)),
        (_, Some(value)) => Err(value.span.diagnostic(format!("`{}` takes no value", word.text))),
    }
}

fn unknown_word(kind: &Kind, word: &Excerpt) -> Diagnostic {
    let names = || kind.parameters.iter().map(|parameter| parameter.name.as_str());
    let keywords = kind.parameters.iter().flat_map(|parameter| parameter.keywords.iter().map(|word| &**word));
    let hint = if kind.parameters.is_empty() {
        "it takes none".into()
    } else {
        format!("it takes {}", names().join(", "))
    };
    word.diagnostic(format!("`{}` has no parameter `{}`", kind.name(), word.text))
        .with_hint(hint)
        .suggesting(&word.text, names().chain(keywords).chain(["if", "unless"]))
}

/// A formula in an argument. It reads digits and values as it says, whatever its clue is read on.
pub(super) fn formula(text: &Excerpt, ty: &Type, scope: &Scope) -> Read<Term> {
    let mut checker = Checker::new(scope);
    let body = checker.formula(text, ty)?;
    let is_statement = body.is_statement;
    let body = Expr::new(Node::Reading(Reading::AsWritten, body), &text.span, is_statement);
    Ok(Expr::new(Node::Call(checker.function("", None, body), vec![]), &text.span, is_statement))
}

impl<'a> Reader<'a> {
    /// A reader of values that hold no clues and no letters.
    pub fn plain(scope: &'a Scope) -> Self {
        Self { scope, clauses: None, letters: BTreeSet::new() }
    }

    pub fn term(&mut self, datum: &Datum, ty: &Type) -> Read<Term> {
        match (&datum.value, ty) {
            _ if datum.is_blank() => match ty {
                Type::Optional(inner) => self.term(datum, inner),
                _ if ty.is_numeric() => Ok(Expr::primitive(Primitive::Blank, [], &datum.span)),
                _ => Err(datum.span.diagnostic(format!("expected {} here", ty.described()))),
            },
            (DatumValue::Formula(text), _) => formula(text, ty, self.scope),
            (DatumValue::Record(fields), Type::Clause) => {
                let clue = embedded_clue(datum, fields)?;
                self.clauses.as_mut().ok_or_else(|| datum.span.diagnostic("a clue cannot stand here"))?(
                    clue,
                    &datum.span,
                )
            }
            (DatumValue::List(_) | DatumValue::Record(_), Type::Optional(inner)) => self.term(datum, inner),
            (DatumValue::Record(given), Type::Record(fields)) if datum.holds_formula() => {
                only_fields(given, &fields.iter().map(|(name, _)| &**name).collect_vec())?;
                let field = |(name, ty): &(Arc<str>, Type)| match (field(datum, name), ty) {
                    (Err(_), Type::Optional(_)) => {
                        Ok((name.clone(), Expr::constant(Value::Absent, &datum.span)))
                    }
                    (given, _) => Read::Ok((name.clone(), self.term(given?, ty)?)),
                };
                Ok(Expr::value(Node::Record(fields.iter().map(field).try_collect()?), &datum.span))
            }
            (DatumValue::List(items), Type::List(member) | Type::Set(member) | Type::Collection(member))
                if **member == Type::Clause || datum.holds_formula() =>
            {
                let items: Vec<Term> = items.iter().map(|item| self.term(item, member)).try_collect()?;
                let collective = |operation, operands| {
                    Expr::primitive(Primitive::Collection(operation), operands, &datum.span)
                };
                let list = collective(Collective::List, items);
                Ok(if matches!(ty, Type::Set(_)) { collective(Collective::ToSet, vec![list]) } else { list })
            }
            _ => Ok(Expr::constant(self.value(datum, ty)?, &datum.span)),
        }
    }

    fn value(&self, datum: &Datum, ty: &Type) -> Read<Value> {
        let mismatch = || datum.span.diagnostic(format!("expected {} here", ty.described()));
        Ok(match (&datum.value, ty) {
            (DatumValue::Null, Type::Optional(_)) => Value::Absent,
            (_, Type::Optional(inner)) => self.value(datum, inner)?,
            (DatumValue::Bool(truth), Type::Boolean) => Value::Bool(*truth),
            (DatumValue::Number(number), _)
                if ty.is_numeric() && (number.whole().is_some() || !ty.is_whole()) =>
            {
                Value::Number(*number)
            }
            (DatumValue::Text(text), Type::Text) => Value::Text(text.as_str().into()),
            (DatumValue::Text(text), Type::Enum(members)) => {
                let member = members.iter().find(|member| ***member == **text);
                Value::Text(
                    member
                        .ok_or_else(|| mismatch().suggesting(text, members.iter().map(|own| &**own)))?
                        .clone(),
                )
            }
            (DatumValue::Text(text), Type::Cell) => {
                self.cell(Cell::parse(text).ok_or_else(mismatch)?, &datum.span)?
            }
            (DatumValue::Cell(cell), Type::Cell) => self.cell(*cell, &datum.span)?,
            (DatumValue::Cell(_), _) if ty.member() == Some(&Type::Cell) => {
                self.collection(std::slice::from_ref(datum), ty)?
            }
            _ if datum.is_path() && ty.member().and_then(Type::member) == Some(&Type::Cell) => {
                self.collection(std::slice::from_ref(datum), ty)?
            }
            (DatumValue::List(items), _) if ty.member().is_some() => self.collection(items, ty)?,
            (DatumValue::Record(given), Type::Record(fields)) => {
                only_fields(given, &fields.iter().map(|(name, _)| &**name).collect_vec())?;
                let field = |(name, ty): &(Arc<str>, Type)| match (field(datum, name), ty) {
                    (Err(_), Type::Optional(_)) => Ok((name.clone(), Value::Absent)),
                    (given, _) => Read::Ok((name.clone(), self.value(given?, ty)?)),
                };
                Value::Record(fields.iter().map(field).try_collect()?)
            }
            (DatumValue::Record(_), Type::Expression) => Value::Expression(Arc::new(self.expression(datum)?)),
            _ => return Err(mismatch()),
        })
    }

    fn cell(&self, cell: Cell, span: &Span) -> Read<Value> {
        match self.scope.board {
            Some(board) if !board.has_digit(cell) => {
                let hint = match board.encloses(cell) {
                    true => "the board has a gap there".into(),
                    false => format!("the board has {} rows and {} columns", board.rows(), board.columns()),
                };
                Err(span.diagnostic(format!("{cell} is not on the board")).with_hint(hint))
            }
            _ => Ok(Value::Cell(cell)),
        }
    }

    fn collection(&self, items: &[Datum], ty: &Type) -> Read<Value> {
        let member = ty.member().unwrap_or(ty);
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.push(self.value(item, member)?);
        }
        Ok(if matches!(ty, Type::Set(_)) { Value::set(values) } else { Value::List(values.into()) })
    }

    fn expression(&self, datum: &Datum) -> Read<Expression> {
        let DatumValue::Record(fields) = &datum.value else {
            return Err(datum
                .span
                .diagnostic("expected an expression tree here, such as {\"op\":\"number\",\"value\":3}"));
        };
        let op = field(datum, "op")?;
        Ok(match string(op)? {
            "number" => {
                only_fields(fields, &["op", "value"])?;
                let Value::Number(number) = self.value(field(datum, "value")?, &Type::Position)? else {
                    return Err(Diagnostic::ill_typed());
                };
                Expression::Number(number.numerator())
            }
            "letter" => {
                only_fields(fields, &["op", "name"])?;
                let name = string(field(datum, "name")?)?;
                Expression::Letter(
                    name.into(),
                    self.letters.iter().take_while(|other| other.as_str() < name).count(),
                )
            }
            sign @ ("+" | "-" | "*" | "/" | "^") => {
                only_fields(fields, &["op", "left", "right"])?;
                let sides =
                    [self.expression(field(datum, "left")?)?, self.expression(field(datum, "right")?)?];
                Expression::Operation(sign.as_bytes()[0].into(), Box::new(sides))
            }
            _ => return Err(op.span.diagnostic("`op` must be number, letter, +, -, *, / or ^")),
        })
    }
}

fn gather_letters(datum: &Datum, letters: &mut BTreeSet<String>) {
    match &datum.value {
        DatumValue::List(items) => items.iter().for_each(|item| gather_letters(item, letters)),
        DatumValue::Record(fields) => {
            let text = |name| string(datum.field(name)?).ok();
            letters.extend(text("name").filter(|_| text("op") == Some("letter")).map(str::to_owned));
            fields.iter().for_each(|(_, value)| gather_letters(value, letters));
        }
        _ => {}
    }
}

/// A record with a `rule` and its `args`, as the clue that it stands for.
fn embedded_clue(datum: &Datum, fields: &[(Excerpt, Datum)]) -> Read<Use> {
    only_fields(fields, &["id", "rule", "args"])?;
    let rule = field(datum, "rule")?;
    let arguments = match datum.field("args") {
        Some(Datum { value: DatumValue::Record(arguments), .. }) => arguments.as_slice(),
        Some(other) => {
            return Err(other.span.diagnostic("`args` must map the names of parameters to values"));
        }
        None => &[],
    };
    let named =
        |(word, value): &(Excerpt, Datum)| Argument { word: word.clone(), value: Some(value.clone()) };
    Ok(Use { arguments: arguments.iter().map(named).collect(), ..Use::new(string(rule)?, &rule.span) })
}

fn field<'a>(record: &'a Datum, name: &str) -> Read<&'a Datum> {
    record.field(name).ok_or_else(|| record.span.diagnostic(format!("this needs the field `{name}`")))
}

fn only_fields(given: &[(Excerpt, Datum)], known: &[&str]) -> Read<()> {
    given.iter().find(|(key, _)| !known.contains(&key.text.as_str())).map_or(Ok(()), |(key, _)| {
        let fault = key.diagnostic(format!("there is no field `{}` here", key.text));
        Err(fault
            .with_hint(format!("the fields are {}", known.join(", ")))
            .suggesting(&key.text, known.iter().copied()))
    })
}

fn string(datum: &Datum) -> Read<&str> {
    match &datum.value {
        DatumValue::Text(text) => Ok(text),
        _ => Err(datum.span.diagnostic("expected a string here")),
    }
}
