//! Parses formulas, types and declarations by precedence climbing.
//!
//! Operands of one precedence are kept in a flat chain and nesting is limited, so that no tree is deep
//! enough to exhaust the stack in a later pass.

mod declarations;
mod formulas;

use clausoku_base::with_stack;

use super::lexer::{self, Sign, Token};
use super::syntax::{Declaration, Range, Syntax, TypeSyntax};
use crate::source::{Diagnostic, Excerpt, Result, Span};

const DEEPEST_NESTING: usize = 100;

pub(super) fn formula(text: &Excerpt) -> Result<Syntax> {
    Parser::whole(text, Parser::formula)
}

pub(super) fn type_syntax(text: &Excerpt) -> Result<TypeSyntax> {
    Parser::whole(text, Parser::type_syntax)
}

/// `range` or `cell -> range`, and whether it was the second.
pub(super) fn shape(text: &Excerpt) -> Result<(bool, Range)> {
    Parser::whole(text, |parser| {
        let is_map =
            parser.name_at(0) == Some("cell") && matches!(parser.sign(1), Some(Sign::Arrow | Sign::Implies));
        parser.next += 2 * usize::from(is_map);
        let is_type = parser.name_at(0).is_some();
        let range =
            if is_type { Range::Type(parser.type_syntax()?) } else { Range::Members(parser.formula()?) };
        Ok((is_map, range))
    })
}

pub(super) fn declarations(text: &Excerpt) -> Result<Vec<Declaration>> {
    Parser::whole(text, Parser::declarations)
}

struct Parser {
    tokens: Vec<(Token, Span)>,
    next: usize,
    depth: usize,
}

impl Parser {
    fn whole<T>(text: &Excerpt, rule: fn(&mut Self) -> Result<T>) -> Result<T> {
        let mut parser = Self { tokens: lexer::tokens(text)?, next: 0, depth: 0 };
        let parsed = rule(&mut parser)?;
        let is_at_end = *parser.peek(0) == Token::End;
        if is_at_end { Ok(parsed) } else { Err(parser.expected("an operator or the end")) }
    }

    fn peek(&self, ahead: usize) -> &Token {
        self.tokens.get(self.next + ahead).map_or(&Token::End, |(token, _)| token)
    }

    fn sign(&self, ahead: usize) -> Option<Sign> {
        if let Token::Sign(sign) = self.peek(ahead) { Some(*sign) } else { None }
    }

    fn name_at(&self, ahead: usize) -> Option<&str> {
        if let Token::Name(name) = self.peek(ahead) { Some(name) } else { None }
    }

    fn here(&self) -> Span {
        let (_, span) = &self.tokens[self.next];
        span.clone()
    }

    /// From `start` to the last token taken.
    fn since(&self, start: &Span) -> Span {
        let (_, last) = &self.tokens[self.next - 1];
        start.through(last)
    }

    fn take(&mut self, sign: Sign) -> bool {
        let found = self.sign(0) == Some(sign);
        self.next += usize::from(found);
        found
    }

    fn take_word(&mut self, word: &str) -> bool {
        let found = self.name_at(0) == Some(word);
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, sign: Sign) -> Result<()> {
        if self.take(sign) { Ok(()) } else { Err(self.expected(&format!("`{}`", sign.spelling()))) }
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        let here = self.here();
        let found = |text: &str| here.diagnostic(format!("expected {wanted}, but found `{text}`"));
        match (self.peek(0), self.sign(1)) {
            (Token::End, _) => here.diagnostic(format!("the formula ends here, but {wanted} must follow")),
            (Token::Name(name), _) => found(name).suggesting(name, lexer::keywords()),
            (Token::Sign(Sign::Bar), Some(Sign::Bar)) => lexer::foreign("||", "or").at(&here),
            (Token::Sign(Sign::Not), Some(Sign::In)) => lexer::foreign("not in", "notin").at(&here),
            (Token::Sign(Sign::Arrow), _) => found("->").with_hint("between statements, write `implies`"),
            _ => found(here.text()),
        }
    }

    fn name(&mut self) -> Result<Excerpt> {
        let text = self.name_at(0).ok_or_else(|| self.expected("a name"))?.to_owned();
        let span = self.here();
        self.next += 1;
        Ok(Excerpt { text, span })
    }

    /// What follows `sign`, if that comes next.
    fn after<T>(&mut self, sign: Sign, rule: fn(&mut Self) -> Result<T>) -> Result<Option<T>> {
        self.take(sign).then(|| rule(self)).transpose()
    }

    /// `first`, and an item after each comma.
    fn continued<T>(&mut self, first: T, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let rest = std::iter::from_fn(|| self.after(Sign::Comma, item).transpose());
        std::iter::once(Ok(first)).chain(rest).collect()
    }

    /// Items between commas, up to and including `close`.
    fn separated<T>(&mut self, close: Sign, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(close) {
            if !items.is_empty() && !self.take(Sign::Comma) {
                return Err(self.expected(&format!("`,` or `{}`", close.spelling())));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            let message = format!("a formula may be nested at most {DEEPEST_NESTING} deep");
            return Err(self.here().diagnostic(message));
        }
        Ok(())
    }

    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.depth;
        self.deepen()?;
        let parsed = with_stack(|| rule(self));
        self.depth = outer;
        parsed
    }
}
