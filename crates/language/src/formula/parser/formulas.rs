//! The grammar of formulas.

use super::{Parsed, Parser};
use crate::formula::lexer::{Sign, Token};
use crate::formula::syntax::{Bound, Bracket, Form, Gathering, Head, Syntax};
use crate::puzzle::Value;

/// How tightly a sign binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Iff,
    Implies,
    Or,
    And,
    Comparison,
    Sets,
    Sum,
    Product,
    Power,
    Run,
}

fn rank(sign: Sign) -> Option<Rank> {
    use Sign::*;
    Some(match sign {
        Iff => Rank::Iff,
        Implies => Rank::Implies,
        Or => Rank::Or,
        And => Rank::And,
        Equal | NotEqual | Less | AtMost | Greater | AtLeast | In | NotIn | Subset => Rank::Comparison,
        Union | Intersect => Rank::Sets,
        Plus | Minus => Rank::Sum,
        Times | Divide | Mod => Rank::Product,
        Power => Rank::Power,
        Run => Rank::Run,
        _ => return None,
    })
}

impl Parser {
    pub(super) fn formula(&mut self) -> Parsed<Syntax> {
        let body = self.from(Rank::Iff)?;
        if !self.take(Sign::Where) {
            return Ok(body);
        }
        let mut bindings = vec![self.binding()?];
        while self.sign(0) == Some(Sign::Comma)
            && self.name_at(1).is_some()
            && self.sign(2) == Some(Sign::Equal)
        {
            self.next += 1;
            bindings.push(self.binding()?);
        }
        Ok(Syntax { span: self.since(&body.span), form: Form::Let(bindings, Box::new(body)) })
    }

    fn binding(&mut self) -> Parsed<(Bound, Syntax)> {
        let bound = self.bound()?;
        self.expect(Sign::Equal)?;
        Ok((bound, self.from(Rank::Iff)?))
    }

    /// An expression whose signs are all of rank `loosest` or tighter.
    fn from(&mut self, loosest: Rank) -> Parsed<Syntax> {
        self.climb(&|rank| rank >= loosest)
    }

    fn climb(&mut self, admits: &dyn Fn(Rank) -> bool) -> Parsed<Syntax> {
        self.nested(|this| {
            let mut left = this.operand()?;
            while let Some(level) = this.sign(0).and_then(rank).filter(|&level| admits(level)) {
                let groups_right = matches!(level, Rank::Implies | Rank::Power);
                let mut links = Vec::new();
                while let Some(sign) = this.sign(0).filter(|&sign| rank(sign) == Some(level)) {
                    this.next += 1;
                    links.push((sign, this.climb(&|rank| rank > level || (groups_right && rank == level))?));
                }
                left = Syntax { span: this.since(&left.span), form: Form::Chain(Box::new(left), links) };
            }
            Ok(left)
        })
    }

    fn operand(&mut self) -> Parsed<Syntax> {
        let start = self.here();
        if let Some(form) = self.open_ended()? {
            return Ok(Syntax { form, span: self.since(&start) });
        }
        let mut operand = Syntax { form: self.closed()?, span: self.since(&start) };
        loop {
            let form = if self.take(Sign::OpenRound) {
                Form::Call(Box::new(operand), self.separated(Sign::CloseRound, Self::formula)?)
            } else if self.sign(0) == Some(Sign::OpenSquare) {
                Form::Index(Box::new(operand), Box::new(self.enclosed(Sign::OpenSquare, Sign::CloseSquare)?))
            } else if self.take(Sign::Dot) {
                Form::Field(Box::new(operand), self.name()?)
            } else {
                return Ok(operand);
            };
            self.deepen()?;
            operand = Syntax { form, span: self.since(&start) };
        }
    }

    /// A form that no bracket closes, if one starts here.
    fn open_ended(&mut self) -> Parsed<Option<Form>> {
        if let Some(result) = self.aggregate_sign() {
            self.next += 1;
            return self.aggregate(result).map(Some);
        }
        let Some(sign) = self.sign(0) else { return Ok(None) };
        self.next += 1;
        Ok(Some(match sign {
            Sign::Not => Form::Prefix(sign, Box::new(self.from(Rank::Comparison)?)),
            Sign::Plus | Sign::Minus => Form::Prefix(sign, Box::new(self.from(Rank::Power)?)),
            Sign::Forall | Sign::Exists => {
                let head = self.head()?;
                Form::Quantifier { universal: sign == Sign::Forall, head, body: Box::new(self.body()?) }
            }
            Sign::Lambda => Form::Lambda(self.bounds()?, Box::new(self.body()?)),
            Sign::If => {
                let test = self.formula()?;
                let then = self.enclosed(Sign::Then, Sign::Else)?;
                Form::If(Box::new([test, then, self.from(Rank::Iff)?]))
            }
            Sign::Let => {
                let binding = self.binding()?;
                self.expect(Sign::Semicolon)?;
                Form::Let(vec![binding], Box::new(self.formula()?))
            }
            _ => {
                self.next -= 1;
                return Ok(None);
            }
        }))
    }

    /// `sum`, `product` and `count` are ordinary names unless a head follows them.
    fn aggregate_sign(&self) -> Option<Gathering> {
        let binds =
            self.name_at(1).is_some() && matches!(self.sign(2), Some(Sign::In | Sign::Colon | Sign::Comma));
        let word = self.name_at(0).filter(|_| binds || self.sign(1) == Some(Sign::Subscript));
        match (self.sign(0), word) {
            (Some(Sign::Sum), _) | (_, Some("sum")) => Some(Gathering::Sum),
            (Some(Sign::Product), _) | (_, Some("product")) => Some(Gathering::Product),
            (_, Some("count")) => Some(Gathering::Count),
            _ => None,
        }
    }

    fn aggregate(&mut self, result: Gathering) -> Parsed<Form> {
        let subscripted = self.take(Sign::Subscript);
        let head = self.head()?;
        let filter = self.filter()?;
        self.expect(if subscripted { Sign::CloseCurly } else { Sign::Colon })?;
        let item = if result == Gathering::Count { self.formula()? } else { self.from(Rank::Sets)? };
        Ok(Form::Comprehension { result, head, filter, item: Box::new(item) })
    }

    fn body(&mut self) -> Parsed<Syntax> {
        let hint = "a name is bound as in `∀c∈cells: …` or `∀c:cell: …`";
        self.expect(Sign::Colon).map_err(|fault| fault.with_hint(hint))?;
        self.formula()
    }

    fn filter(&mut self) -> Parsed<Option<Box<Syntax>>> {
        self.take(Sign::Comma).then(|| self.formula().map(Box::new)).transpose()
    }

    fn head(&mut self) -> Parsed<Head> {
        let names = self.bounds()?;
        let Some(sign @ (Sign::In | Sign::Subset)) = self.sign(0) else {
            return Ok(Head { names, domain: None });
        };
        self.next += 1;
        Ok(Head { names, domain: Some((sign, Box::new(self.from(Rank::Sets)?))) })
    }

    fn bounds(&mut self) -> Parsed<Vec<Bound>> {
        let mut names = vec![self.bound()?];
        while self.take(Sign::Comma) {
            names.push(self.bound()?);
        }
        Ok(names)
    }

    fn bound(&mut self) -> Parsed<Bound> {
        let name = self.name()?;
        Ok(Bound { name, annotation: self.take(Sign::Colon).then(|| self.type_syntax()).transpose()? })
    }

    pub(super) fn enclosed(&mut self, open: Sign, close: Sign) -> Parsed<Syntax> {
        self.expect(open)?;
        let inner = self.formula()?;
        self.expect(close)?;
        Ok(inner)
    }

    /// A single token, or a form in brackets.
    fn closed(&mut self) -> Parsed<Form> {
        let is_called = self.sign(1) == Some(Sign::OpenRound);
        let form = match self.peek(0) {
            Token::Name(name) if name == "list" && is_called => {
                self.next += 2;
                return self.collection(Bracket::List, Sign::CloseRound);
            }
            Token::Name(name) => Form::Name(name.clone()),
            Token::Number(number) => Form::Literal(Value::Number(*number)),
            Token::Text(text) => Form::Literal(Value::Text(text.as_str().into())),
            Token::Sign(Sign::In) if is_called => Form::Name("in".into()),
            Token::Sign(Sign::True) => Form::Literal(Value::Bool(true)),
            Token::Sign(Sign::False) => Form::Literal(Value::Bool(false)),
            Token::Sign(Sign::Empty) => Form::Items(Bracket::Set, vec![]),
            _ => return self.bracketed(),
        };
        self.next += 1;
        Ok(form)
    }

    fn bracketed(&mut self) -> Parsed<Form> {
        match self.sign(0) {
            Some(Sign::OpenRound) => Ok(self.enclosed(Sign::OpenRound, Sign::CloseRound)?.form),
            Some(Sign::Bar) => Ok(Form::Bars(Box::new(self.enclosed(Sign::Bar, Sign::Bar)?))),
            Some(Sign::OpenFloor) => {
                Ok(Form::Floor(Box::new(self.enclosed(Sign::OpenFloor, Sign::CloseFloor)?)))
            }
            Some(Sign::OpenSquare) => self.interval(),
            _ if self.take(Sign::OpenAngle) => self.collection(Bracket::List, Sign::CloseAngle),
            _ if self.take(Sign::OpenCurly) => match (self.name_at(0), self.sign(1)) {
                (Some(_), Some(Sign::In)) => self.filtered_set(),
                _ => self.collection(Bracket::Set, Sign::CloseCurly),
            },
            _ => Err(self.expected("a value")),
        }
    }

    fn interval(&mut self) -> Parsed<Form> {
        let hint = "square brackets make an interval, `[a,b)` or `[a,b]`; write a set as `{a,b,c}` and a list as `list(a,b,c)`";
        self.next += 1;
        let first = Box::new(self.formula()?);
        self.expect(Sign::Comma).map_err(|fault| fault.with_hint(hint))?;
        let limit = Box::new(self.formula()?);
        let closed = self.take(Sign::CloseSquare);
        if !closed && !self.take(Sign::CloseRound) {
            return Err(self.expected("`)` or `]`").with_hint(hint));
        }
        Ok(Form::Interval { first, limit, closed })
    }

    fn filtered_set(&mut self) -> Parsed<Form> {
        let head = self.head()?;
        let name = &head.names[0].name;
        let item = Box::new(Syntax { form: Form::Name(name.text.clone()), span: name.span.clone() });
        let filter = Some(Box::new(self.enclosed(Sign::Colon, Sign::CloseCurly)?));
        Ok(Form::Comprehension { result: Gathering::Collection(Bracket::Set), head, filter, item })
    }

    fn collection(&mut self, bracket: Bracket, close: Sign) -> Parsed<Form> {
        if self.take(close) {
            return Ok(Form::Items(bracket, vec![]));
        }
        let first = self.formula()?;
        let form = if self.take(Sign::Colon) {
            let result = Gathering::Collection(bracket);
            Form::Comprehension { result, head: self.head()?, filter: self.filter()?, item: Box::new(first) }
        } else {
            let mut items = vec![first];
            while self.take(Sign::Comma) {
                items.push(self.formula()?);
            }
            Form::Items(bracket, items)
        };
        self.expect(close)?;
        Ok(form)
    }
}
