//! The grammar of types, of what unknowns range over, and of the statements that make up a prelude.

use super::Parser;
use crate::formula::lexer::{Sign, Token};
use crate::formula::syntax::{Declaration, Declared, Range, Syntax, TermSyntax, TypeSyntax};
use crate::source::{Excerpt, Result};

impl Parser {
    /// `members` parses a collection. A bare name is taken for a type.
    pub(super) fn range(&mut self, members: fn(&mut Self) -> Result<Syntax>) -> Result<Range> {
        if self.take(Sign::Subset) {
            return members(self).map(Range::Subsets);
        }
        if self.name_at(1) == Some("of") {
            let count = self.collection_operand()?;
            self.take_word("of");
            return Ok(Range::Several(count, Box::new(self.nested(|this| this.range(members))?)));
        }
        let ends_a_type =
            matches!(self.sign(1), None | Some(Sign::Less | Sign::OpenCurly | Sign::Arrow | Sign::Implies));
        match self.name_at(0) {
            Some(_) if ends_a_type => self.type_syntax().map(Range::Type),
            _ => members(self).map(Range::Members),
        }
    }

    pub(super) fn type_syntax(&mut self) -> Result<TypeSyntax> {
        self.nested(|this| {
            let name = this.name().map_err(|_| this.expected("a type, such as `cell` or `set<cell>`"))?;
            Ok(match name.text.as_str() {
                "enum" if this.take(Sign::OpenCurly) => {
                    let members = this.separated(Sign::CloseCurly, Self::enum_member)?;
                    if members.is_empty() {
                        return Err(name.span.diagnostic("an enumeration needs a member"));
                    }
                    TypeSyntax::Enum(members)
                }
                "record" if this.take(Sign::OpenCurly) => {
                    TypeSyntax::Record(this.separated(Sign::CloseCurly, Self::typed_name)?)
                }
                "fn" if this.take(Sign::OpenRound) => {
                    let parameters = this.separated(Sign::CloseRound, Self::type_syntax)?;
                    if !this.take(Sign::Implies) {
                        this.expect(Sign::Arrow)?;
                    }
                    TypeSyntax::Function(parameters, Box::new(this.type_syntax()?), name.span)
                }
                _ if this.take(Sign::Less) => {
                    let argument = this.type_syntax()?;
                    this.close_type_argument()?;
                    TypeSyntax::Named(name, Some(Box::new(argument)))
                }
                _ => TypeSyntax::Named(name, None),
            })
        })
    }

    /// In `set<cell>= …` the lexer has joined the bracket to the sign after it.
    fn close_type_argument(&mut self) -> Result<()> {
        if self.sign(0) == Some(Sign::AtLeast) && !self.may_go_back {
            self.tokens[self.next] = (Token::Sign(Sign::Equal), self.here());
            return Ok(());
        }
        self.expect(Sign::Greater)
    }

    fn enum_member(&mut self) -> Result<Excerpt> {
        let Token::Text(text) = self.peek(0) else { return self.name() };
        let member = Excerpt { text: text.clone(), span: self.here() };
        self.next += 1;
        Ok(member)
    }

    fn typed_name(&mut self) -> Result<(Excerpt, TypeSyntax)> {
        let name = self.name()?;
        self.expect(Sign::Colon)?;
        Ok((name, self.type_syntax()?))
    }

    pub(super) fn declarations(&mut self) -> Result<Vec<Declaration>> {
        let mut declarations = Vec::new();
        while *self.peek(0) != Token::End {
            declarations.push(self.declaration()?);
            self.expect(Sign::Semicolon)?;
        }
        Ok(declarations)
    }

    fn declaration(&mut self) -> Result<Declaration> {
        if self.take_word("type") {
            let name = self.name()?;
            self.expect(Sign::Equal)?;
            return Ok(Declaration { name, declared: Declared::Type(self.type_syntax()?) });
        }
        let has_body = self.take_word("term");
        if !has_body && !self.take_word("primitive") && !self.take_word("input") {
            return Err(self.expected("`term`, `type`, `primitive` or `input`"));
        }
        let span = self.here();
        let name = if self.take(Sign::In) { Excerpt { text: "in".into(), span } } else { self.name()? };
        let generics =
            if self.take(Sign::Less) { self.separated(Sign::Greater, Self::name)? } else { vec![] };
        let parameters =
            self.after(Sign::OpenRound, |this| this.separated(Sign::CloseRound, Self::typed_name))?;
        self.expect(Sign::Colon)?;
        let result = self.type_syntax()?;
        let requires = self.take_word("requires").then(|| self.enclosed(Sign::OpenRound, Sign::CloseRound));
        let requires = requires.transpose()?;
        let body = has_body.then(|| self.expect(Sign::Equal).and_then(|()| self.formula())).transpose()?;
        let term = TermSyntax { generics, parameters, result, requires, body };
        Ok(Declaration { name, declared: Declared::Term(Box::new(term)) })
    }
}
