//! The grammar of formulas.

use super::Parser;
use crate::formula::lexer::{Sign, Token};
use crate::formula::syntax::{
    Aggregate, Binding, Bound, Bracket, Comprehension, Form, Head, LetSyntax, Syntax,
};
use crate::puzzle::{Cell, Value};
use crate::source::Result;

/// How tightly a sign binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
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

fn precedence(sign: Sign) -> Option<Precedence> {
    use Sign::*;
    Some(match sign {
        Iff => Precedence::Iff,
        Implies => Precedence::Implies,
        Or => Precedence::Or,
        And => Precedence::And,
        Equal | NotEqual | Less | AtMost | Greater | AtLeast | In | NotIn | Subset => Precedence::Comparison,
        Union | Intersect => Precedence::Sets,
        Plus | Minus => Precedence::Sum,
        Times | Divide | Mod => Precedence::Product,
        Power => Precedence::Power,
        Run => Precedence::Run,
        _ => return None,
    })
}

impl Parser {
    pub(super) fn formula(&mut self) -> Result<Syntax> {
        let body = self.expression(Precedence::Iff)?;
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

    fn binding(&mut self) -> Result<Binding> {
        let bound = self.bound()?;
        self.expect(Sign::Equal)?;
        Ok((bound, self.expression(Precedence::Iff)?))
    }

    /// An expression whose signs are all of precedence `loosest` or tighter.
    fn expression(&mut self, loosest: Precedence) -> Result<Syntax> {
        self.climb(&|next| next >= loosest)
    }

    fn climb(&mut self, admits: &dyn Fn(Precedence) -> bool) -> Result<Syntax> {
        self.nested(|this| {
            let mut left = this.operand()?;
            while let Some(level) = this.sign(0).and_then(precedence).filter(|&level| admits(level)) {
                let groups_right = matches!(level, Precedence::Implies | Precedence::Power);
                let mut links = Vec::new();
                while let Some(sign) = this.sign(0).filter(|&sign| precedence(sign) == Some(level)) {
                    this.next += 1;
                    links.push((sign, this.climb(&|next| next > level || (groups_right && next == level))?));
                }
                left = Syntax { span: this.since(&left.span), form: Form::Chain(Box::new(left), links) };
            }
            Ok(left)
        })
    }

    fn operand(&mut self) -> Result<Syntax> {
        let start = self.here();
        if let Some(form) = self.open_ended()? {
            return Ok(Syntax { form, span: self.since(&start) });
        }
        let mut operand = Syntax { form: self.closed()?, span: self.since(&start) };
        loop {
            let form = if self.take(Sign::OpenRound) {
                let opening = self.here();
                let arguments = match self.collection(Bracket::List, Sign::CloseRound)? {
                    Form::Items(_, arguments) => arguments,
                    list => vec![Syntax { form: list, span: self.since(&opening) }],
                };
                Form::Call(Box::new(operand), arguments)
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
    fn open_ended(&mut self) -> Result<Option<Form>> {
        if let Some(result) = self.aggregate_sign() {
            self.next += 1;
            return self.aggregate(result).map(Some);
        }
        let Some(sign) = self.sign(0) else { return Ok(None) };
        self.next += 1;
        Ok(Some(match sign {
            Sign::Not => Form::Prefix(sign, Box::new(self.expression(Precedence::Comparison)?)),
            Sign::Plus | Sign::Minus => Form::Prefix(sign, Box::new(self.expression(Precedence::Power)?)),
            Sign::Forall | Sign::Exists => Form::Quantifier(sign, self.head()?, Box::new(self.body()?)),
            Sign::Lambda => Form::Lambda(self.parameters()?, Box::new(self.body()?)),
            Sign::If => {
                let test = self.formula()?;
                let then = self.enclosed(Sign::Then, Sign::Else)?;
                Form::If(Box::new([test, then, self.expression(Precedence::Iff)?]))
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
    fn aggregate_sign(&self) -> Option<Aggregate> {
        let binds =
            self.name_at(1).is_some() && matches!(self.sign(2), Some(Sign::In | Sign::Colon | Sign::Comma));
        let word = self.name_at(0).filter(|_| binds || self.sign(1) == Some(Sign::Subscript));
        match (self.sign(0), word) {
            (Some(Sign::Sum), _) | (_, Some("sum")) => Some(Aggregate::Sum),
            (Some(Sign::Product), _) | (_, Some("product")) => Some(Aggregate::Product),
            (_, Some("count")) => Some(Aggregate::Count),
            _ => None,
        }
    }

    fn aggregate(&mut self, result: Aggregate) -> Result<Form> {
        let subscripted = self.take(Sign::Subscript);
        let head = self.head()?;
        self.expect(if subscripted { Sign::CloseCurly } else { Sign::Colon })?;
        let item =
            if result == Aggregate::Count { self.formula()? } else { self.expression(Precedence::Sets)? };
        Ok(Form::Comprehension(Box::new(Comprehension { result, head, item })))
    }

    fn body(&mut self) -> Result<Syntax> {
        let hint = "a name is bound as in `∀c∈cells: …` or `∀c:cell: …`";
        self.expect(Sign::Colon).map_err(|error| error.with_hint(hint))?;
        self.formula()
    }

    fn head(&mut self) -> Result<Head> {
        let names = self.bounds()?;
        let Some(sign @ (Sign::In | Sign::Subset)) = self.sign(0) else {
            return Ok(Head { names, domain: None, rest: vec![] });
        };
        self.next += 1;
        let (domain, mut rest) = (Some((sign, Box::new(self.collection_operand()?))), Vec::new());
        while self.take(Sign::Comma) {
            self.deepen()?;
            rest.push(self.formula()?);
        }
        Ok(Head { names, domain, rest })
    }

    /// What may follow `∈`.
    pub(super) fn collection_operand(&mut self) -> Result<Syntax> {
        self.expression(Precedence::Sets)
    }

    pub(super) fn let_line(&mut self) -> Result<LetSyntax> {
        let name = self.name()?;
        let parameters = self.after(Sign::OpenRound, |this| this.separated(Sign::CloseRound, Self::bound))?;
        let hint = "a name is defined as in `let Ring = {r1c1, r1c2}` or `let twice(c) = 2 * D(c)`";
        self.expect(Sign::Equal).map_err(|error| error.with_hint(hint))?;
        let body = self.formula()?;
        if self.take(Sign::Semicolon) && *self.peek(0) != Token::End {
            let error = self.here().diagnostic("a `let` line defines one name, and says nothing");
            return Err(error.with_hint("give each name a line, and start a statement with `rule`"));
        }
        Ok(match (parameters, body.form) {
            (None, Form::Lambda(parameters, body)) => {
                LetSyntax { name, parameters: Some(parameters), body: *body }
            }
            (parameters, form) => LetSyntax { name, parameters, body: Syntax { form, span: body.span } },
        })
    }

    /// Those of a `λ`. What follows a colon is a type only if the body can still follow that.
    fn parameters(&mut self) -> Result<Vec<Bound>> {
        let start = self.next;
        self.may_go_back = true;
        let typed = self.bounds();
        self.may_go_back = false;
        if let (Ok(typed), Some(Sign::Colon)) = (typed, self.sign(0)) {
            return Ok(typed);
        }
        self.next = start;
        let untyped = |this: &mut Self| Ok(Bound { name: this.name()?, annotation: None });
        untyped(self).and_then(|first| self.continued(first, untyped))
    }

    fn bounds(&mut self) -> Result<Vec<Bound>> {
        self.bound().and_then(|first| self.continued(first, Self::bound))
    }

    fn bound(&mut self) -> Result<Bound> {
        let name = self.name()?;
        Ok(Bound { name, annotation: self.after(Sign::Colon, Self::type_syntax)? })
    }

    pub(super) fn enclosed(&mut self, open: Sign, close: Sign) -> Result<Syntax> {
        self.expect(open)?;
        let inner = self.formula()?;
        self.expect(close)?;
        Ok(inner)
    }

    /// A single token, or a form in brackets.
    fn closed(&mut self) -> Result<Form> {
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
            Token::Sign(Sign::Blank) => Form::Blank,
            Token::Sign(Sign::Empty) => Form::Items(Bracket::Set, vec![]),
            _ => return self.bracketed(),
        };
        self.next += 1;
        Ok(form)
    }

    fn bracketed(&mut self) -> Result<Form> {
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

    fn interval(&mut self) -> Result<Form> {
        let hint = "square brackets make an interval, `[a,b)` or `[a,b]`; write a set as `{a,b,c}` and a list as `list(a,b,c)`";
        self.next += 1;
        if self.name_at(0).and_then(Cell::parse).is_some() {
            return self.collection(Bracket::List, Sign::CloseSquare);
        }
        let first = self.formula()?;
        self.expect(Sign::Comma).map_err(|error| error.with_hint(hint))?;
        let limit = self.formula()?;
        let closed = self.take(Sign::CloseSquare);
        if !closed && !self.take(Sign::CloseRound) {
            return Err(self.expected("`)` or `]`").with_hint(hint));
        }
        Ok(Form::Interval(Box::new([first, limit]), closed))
    }

    fn filtered_set(&mut self) -> Result<Form> {
        let mut head = self.head()?;
        let name = &head.names[0].name;
        let item = Syntax { form: Form::Name(name.text.clone()), span: name.span.clone() };
        if let Some(extra) = head.rest.first() {
            let error = extra.span.diagnostic("this set has one name, and its test follows a colon");
            return Err(error.with_hint("write `{c in S: test}`, or `{term : a in S, b in T, test}`"));
        }
        head.rest.push(self.enclosed(Sign::Colon, Sign::CloseCurly)?);
        let result = Aggregate::Collection(Bracket::Set);
        Ok(Form::Comprehension(Box::new(Comprehension { result, head, item })))
    }

    fn collection(&mut self, bracket: Bracket, close: Sign) -> Result<Form> {
        if self.take(close) {
            return Ok(Form::Items(bracket, vec![]));
        }
        let first = self.formula()?;
        let form = if self.take(Sign::Colon) {
            let (result, head) = (Aggregate::Collection(bracket), self.head()?);
            Form::Comprehension(Box::new(Comprehension { result, head, item: first }))
        } else {
            Form::Items(bracket, self.continued(first, Self::formula)?)
        };
        if !self.take(close) {
            return Err(self.expected(&format!("`,` or `{}`", close.spelling())));
        }
        Ok(form)
    }
}
