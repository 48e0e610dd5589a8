//! Gives an untyped argument, or a default, the type of its parameter.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;
use smallvec::SmallVec;

use crate::formula::{Checker, CollectionOp, Expr, Node, Primitive, Reading, Scope, Term, Type};
use crate::puzzle::{Argument, Cell, Datum, DatumValue, Expression, Number, ParameterDefinition, Use, Value};
use crate::source::yaml::{self, Content};
use crate::source::{Diagnostic, Excerpt, Result, Span};

/// Turns a clue that is embedded in an argument into the statement that it holds.
pub(super) type ClauseBinder<'a> = &'a mut dyn FnMut(Use, &Span) -> Result<Term>;

pub(super) struct Reader<'a> {
    scope: &'a Scope<'a>,
    clauses: Option<ClauseBinder<'a>>,
    /// The letters in all the expressions of the clue.
    letters: BTreeSet<&'a str>,
}

/// A formula in an argument. It reads digits and values as it says, whatever its clue is read on.
pub(super) fn formula(text: &Excerpt, ty: &Type, scope: &Scope) -> Result<Term> {
    let mut checker = Checker::new(scope);
    let body = checker.formula(text, ty)?;
    let is_statement = body.is_statement;
    let body = Expr::new(Node::Reading(Reading::AsWritten, body), &text.span, is_statement);
    Ok(Expr::new(Node::Call(checker.function("", None, body), vec![]), &text.span, is_statement))
}

impl<'a> Reader<'a> {
    /// The letters of expression trees are numbered across all of `data`.
    pub fn new(
        scope: &'a Scope,
        data: impl Iterator<Item = &'a Datum>,
        clauses: Option<ClauseBinder<'a>>,
    ) -> Self {
        let mut letters = BTreeSet::new();
        for datum in data {
            datum.find(&mut |tree| {
                if tree.text_field("op") == Some("letter") {
                    letters.extend(tree.text_field("name"));
                }
                false
            });
        }
        Self { scope, clauses, letters }
    }

    pub fn term(&mut self, datum: &Datum, ty: &Type) -> Result<Term> {
        let span = &datum.span;
        let holds_formula = || datum.find(&mut Datum::is_formula).is_some();
        Ok(match (&datum.value, ty) {
            _ if datum.is_blank() => match ty {
                Type::Optional(inner) => self.term(datum, inner)?,
                _ if ty.is_numeric() => Expr::primitive(Primitive::Blank, [], span),
                _ => return Err(mismatch(datum, ty)),
            },
            (DatumValue::Formula(text), _) => formula(text, ty, self.scope)?,
            (DatumValue::Record(_), Type::Clause) => {
                let clue = embedded_clue(datum)?;
                self.clauses.as_mut().ok_or_else(|| span.diagnostic("a clue cannot stand here"))?(clue, span)?
            }
            (DatumValue::List(_) | DatumValue::Record(_), Type::Optional(inner)) => {
                self.term(datum, inner)?
            }
            (DatumValue::Record(_), Type::Record(fields)) if holds_formula() => {
                Expr::value(Node::Record(record(datum, fields, |field, ty| self.term(field, ty))?), span)
            }
            (DatumValue::List(items), Type::List(member) | Type::Set(member) | Type::Collection(member))
                if **member == Type::Clause || holds_formula() =>
            {
                let items: Vec<Term> = items.iter().map(|item| self.term(item, member)).try_collect()?;
                let list = Expr::collection_op(CollectionOp::List, items, span);
                if let Type::Set(_) = ty {
                    Expr::collection_op(CollectionOp::ToSet, [list], span)
                } else {
                    list
                }
            }
            _ => Expr::constant(self.value(datum, ty)?, span),
        })
    }

    fn value(&self, datum: &Datum, ty: &Type) -> Result<Value> {
        let mismatch = || mismatch(datum, ty);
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
                let unknown = || mismatch().suggesting(text, members.iter().map(|member| &**member));
                Value::Text(members.iter().find(|member| ***member == **text).ok_or_else(unknown)?.clone())
            }
            (_, Type::Cell) => self.cell(datum.cell().ok_or_else(mismatch)?, &datum.span)?,
            (DatumValue::Cell(_), _) if ty.member() == Some(&Type::Cell) => {
                self.collection(std::slice::from_ref(datum), ty)?
            }
            _ if datum.is_path() && ty.member().and_then(Type::member) == Some(&Type::Cell) => {
                self.collection(std::slice::from_ref(datum), ty)?
            }
            (DatumValue::List(items), _) if ty.member().is_some() => self.collection(items, ty)?,
            (DatumValue::Record(_), Type::Record(fields)) => {
                Value::Record(record(datum, fields, |field, ty| self.value(field, ty))?.into())
            }
            (DatumValue::Record(_), Type::Expression) => Value::Expression(Arc::new(self.expression(datum)?)),
            _ => return Err(mismatch()),
        })
    }

    fn cell(&self, cell: Cell, span: &Span) -> Result<Value> {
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

    fn collection(&self, items: &[Datum], ty: &Type) -> Result<Value> {
        let member = ty.member().unwrap_or(ty);
        let is_set = matches!(ty, Type::Set(_));
        let plain = |item: &Datum| match (&item.value, member) {
            (&DatumValue::Cell(cell), Type::Cell)
                if self.scope.board.is_none_or(|board| board.has_digit(cell)) =>
            {
                Some(cell)
            }
            _ => None,
        };
        let mut cells = SmallVec::<[Cell; 32]>::new();
        if items.iter().all(|item| plain(item).map(|cell| cells.push(cell)).is_some()) {
            if is_set {
                cells.sort_unstable();
                cells.dedup();
            }
            let cells = cells.iter().map(|&cell| Value::Cell(cell)).collect();
            return Ok(if is_set { Value::Set(cells) } else { Value::List(cells) });
        }
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.push(self.value(item, member)?);
        }
        Ok(if is_set { Value::set(values) } else { Value::List(values.into()) })
    }

    fn expression(&self, datum: &Datum) -> Result<Expression> {
        if !matches!(datum.value, DatumValue::Record(_)) {
            let message = r#"expected an expression tree here, such as {"op":"number","value":3}"#;
            return Err(datum.span.diagnostic(message));
        }
        let op = field(datum, "op")?;
        Ok(match string(op)? {
            "number" => {
                only_fields(datum, &["op", "value"])?;
                let Value::Number(number) = self.value(field(datum, "value")?, &Type::Position)? else {
                    return Err(Diagnostic::ill_typed());
                };
                Expression::Number(number.numerator())
            }
            "letter" => {
                only_fields(datum, &["op", "name"])?;
                let name = string(field(datum, "name")?)?;
                let index = self.letters.iter().take_while(|&&other| other < name).count();
                Expression::Letter(name.into(), index)
            }
            sign @ ("+" | "-" | "*" | "/" | "^") => {
                only_fields(datum, &["op", "left", "right"])?;
                let sides =
                    [self.expression(field(datum, "left")?)?, self.expression(field(datum, "right")?)?];
                Expression::Operation(sign.as_bytes()[0].into(), Box::new(sides))
            }
            _ => return Err(op.span.diagnostic("`op` must be number, letter, +, -, *, / or ^")),
        })
    }
}

/// A record with a `rule` and its `args`, as the clue that it stands for.
pub fn embedded_clue(datum: &Datum) -> Result<Use> {
    only_fields(datum, &["id", "rule", "args"])?;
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

fn field<'a>(record: &'a Datum, name: &str) -> Result<&'a Datum> {
    record.field(name).ok_or_else(|| record.span.diagnostic(format!("this needs the field `{name}`")))
}

/// Each of `fields`, as `read` makes it. One that is optional may be left out.
fn record<T>(
    datum: &Datum,
    fields: &[(Arc<str>, Type)],
    mut read: impl FnMut(&Datum, &Type) -> Result<T>,
) -> Result<Vec<(Arc<str>, T)>> {
    let given = if let DatumValue::Record(given) = &datum.value { &given[..] } else { &[] };
    let are_in_order = given.len() <= fields.len()
        && given.iter().zip(fields).all(|((key, _), (name, _))| key.text == **name);
    if !are_in_order {
        only_fields(datum, &fields.iter().map(|(name, _)| &**name).collect_vec())?;
    }
    let mut record = Vec::with_capacity(fields.len());
    for (place, (name, ty)) in fields.iter().enumerate() {
        let given = if are_in_order { given.get(place).map(|(_, given)| given) } else { datum.field(name) };
        let value = match (given, ty) {
            (Some(given), _) => read(given, ty),
            (None, Type::Optional(_)) => {
                read(&Datum { value: DatumValue::Null, span: datum.span.clone() }, ty)
            }
            (None, _) => read(field(datum, name)?, ty),
        };
        record.push((name.clone(), value?));
    }
    Ok(record)
}

fn only_fields(record: &Datum, known: &[&str]) -> Result<()> {
    let DatumValue::Record(given) = &record.value else { return Ok(()) };
    let Some((key, _)) = given.iter().find(|(key, _)| !known.contains(&&*key.text)) else { return Ok(()) };
    let error = key.diagnostic(format!("there is no field `{}` here", key.text));
    Err(error.listing("the fields are", &key.text, known))
}

fn mismatch(datum: &Datum, ty: &Type) -> Diagnostic {
    datum.span.diagnostic(format!("expected {} here", ty.described()))
}

fn string(datum: &Datum) -> Result<&str> {
    match &datum.value {
        DatumValue::Text(text) => Ok(text),
        _ => Err(datum.span.diagnostic("expected a string here")),
    }
}

/// What a parameter is when a clue leaves it out: `None` where it must be given. A default is a value or a
/// formula. Open Rules pages write an English sentence instead, and then its first word counts.
pub(super) fn default(parameter: &ParameterDefinition, ty: &Type, scope: &Scope) -> Result<Option<Term>> {
    let absent = matches!(ty, Type::Optional(_)).then(|| Expr::constant(Value::Absent, &parameter.name.span));
    let Some(node) = &parameter.default else { return Ok(absent) };
    let typed = |datum: &Datum| Reader::new(scope, std::iter::empty(), None).term(datum, ty);
    let Content::Scalar(written) = &node.content else { return typed(&datum(node)).map(Some) };
    if written.text.starts_with("Required") {
        return Ok(None);
    }
    let value = |value| typed(&Datum { value, span: node.span.clone() }).ok();
    let text = written.text.trim_end();
    let is_sentence = text.ends_with('.') || text.starts_with("Empty ");
    let bare = || value(scalar(text)).or_else(|| value(DatumValue::Text(text.into())));
    if let Some(term) = (!is_sentence && !text.starts_with('"')).then(bare).flatten() {
        return Ok(Some(term));
    }
    let formula = formula(written, ty, scope);
    if formula.is_ok() || !is_sentence {
        return formula.map(Some);
    }
    let first = text.split([' ', ';', ',']).next().unwrap_or("").trim_matches(['.', '`']);
    let leading = match text.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        Some((quoted, _)) => value(DatumValue::Text(quoted.into())),
        None if first == "Empty" && absent.is_none() => value(DatumValue::List(vec![])),
        // Any word would do for a string, so only a quoted one counts.
        None if Type::Text.fits(ty) => None,
        None => {
            let word = first.trim_matches('"');
            value(scalar(word)).or_else(|| value(scalar(&word.to_lowercase())))
        }
    };
    Ok(leading.or(absent))
}

fn scalar(text: &str) -> DatumValue {
    let number = || Number::parse(text).map(DatumValue::Number);
    text.parse().ok().map(DatumValue::Bool).or_else(number).unwrap_or_else(|| DatumValue::Text(text.into()))
}

fn datum(node: &yaml::Node) -> Datum {
    let value = match &node.content {
        Content::Null => DatumValue::Null,
        Content::Scalar(text) => scalar(&text.text),
        Content::List(items) => DatumValue::List(items.iter().map(datum).collect()),
        Content::Map(entries) => {
            DatumValue::Record(entries.iter().map(|(key, value)| (key.clone(), datum(value))).collect())
        }
    };
    Datum { value, span: node.span.clone() }
}
