//! Parses formulas, types and declarations by precedence climbing.
//!
//! Operands of one rank are kept in a flat chain and nesting is limited, so that no tree is deep
//! enough to exhaust the stack in a later pass.

mod declarations;
mod formulas;

use clausoku_base::with_stack;

use super::lexer::{self, Sign, Token};
use super::syntax::{Declaration, Name, Range, Syntax, TypeSyntax};
use crate::source::{Diagnostic, Excerpt, Span};

const DEEPEST_NESTING: usize = 100;

type Parsed<T> = Result<T, Diagnostic>;

pub(super) fn formula(text: &Excerpt) -> Parsed<Syntax> {
    Parser::whole(text, Parser::formula)
}

pub(super) fn type_syntax(text: &Excerpt) -> Parsed<TypeSyntax> {
    Parser::whole(text, Parser::type_syntax)
}

/// `range` or `cell -> range`, and whether it was the second.
pub(super) fn shape(text: &Excerpt) -> Parsed<(bool, Range)> {
    Parser::whole(text, |parser| {
        let is_map =
            parser.name_at(0) == Some("cell") && matches!(parser.sign(1), Some(Sign::Arrow | Sign::Implies));
        parser.next += 2 * usize::from(is_map);
        let is_type = parser.name_at(0).is_some();
        Ok((
            is_map,
            if is_type { Range::Type(parser.type_syntax()?) } else { Range::Members(parser.formula()?) },
        ))
    })
}

pub(super) fn declarations(text: &Excerpt) -> Parsed<Vec<Declaration>> {
    Parser::whole(text, Parser::declarations)
}

struct Parser {
    tokens: Vec<(Token, Span)>,
    next: usize,
    depth: usize,
}

impl Parser {
    fn whole<T>(text: &Excerpt, rule: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let mut parser = Self { tokens: lexer::tokens(text)?, next: 0, depth: 0 };
        let parsed = rule(&mut parser)?;
        if *parser.peek(0) == Token::End {
            Ok(parsed)
        } else {
            Err(parser.expected("an operator or the end"))
        }
    }

    fn peek(&self, ahead: usize) -> &Token {
        self.tokens.get(self.next + ahead).map_or(&Token::End, |(token, _)| token)
    }

    fn sign(&self, ahead: usize) -> Option<Sign> {
        match self.peek(ahead) {
            Token::Sign(sign) => Some(*sign),
            _ => None,
        }
    }

    fn name_at(&self, ahead: usize) -> Option<&str> {
        match self.peek(ahead) {
            Token::Name(name) => Some(name),
            _ => None,
        }
    }

    fn here(&self) -> Span {
        self.tokens[self.next].1.clone()
    }

    /// From `start` to the last token taken.
    fn since(&self, start: &Span) -> Span {
        start.through(&self.tokens[self.next - 1].1)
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

    fn expect(&mut self, sign: Sign) -> Parsed<()> {
        if self.take(sign) { Ok(()) } else { Err(self.expected(&format!("`{}`", sign.spelling()))) }
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        let here = self.here();
        match self.peek(0) {
            Token::End => here.diagnostic(format!("the formula ends here, but {wanted} must follow")),
            Token::Name(name) => here
                .diagnostic(format!("expected {wanted}, but found `{name}`"))
                .suggesting(name, lexer::keywords()),
            Token::Sign(Sign::Bar) if self.sign(1) == Some(Sign::Bar) => {
                here.diagnostic("formulas have no `||`").with_hint("write `or`")
            }
            Token::Sign(Sign::Not) if self.sign(1) == Some(Sign::In) => {
                here.diagnostic("formulas have no `not in`").with_hint("write `notin`")
            }
            Token::Sign(Sign::Arrow) => here
                .diagnostic(format!("expected {wanted}, but found `->`"))
                .with_hint("between statements, write `implies`"),
            _ => here.diagnostic(format!("expected {wanted}, but found `{}`", here.text())),
        }
    }

    fn name(&mut self) -> Parsed<Name> {
        let text = self.name_at(0).ok_or_else(|| self.expected("a name"))?.to_owned();
        let span = self.here();
        self.next += 1;
        Ok(Name { text, span })
    }

    /// Items between commas, up to and including `close`.
    fn separated<T>(&mut self, close: Sign, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(close) {
            if !items.is_empty() && !self.take(Sign::Comma) {
                return Err(self.expected(&format!("`,` or `{}`", close.spelling())));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err(self
                .here()
                .diagnostic(format!("a formula may be nested at most {DEEPEST_NESTING} deep")));
        }
        Ok(())
    }

    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = self.depth;
        self.deepen()?;
        let parsed = with_stack(|| rule(self));
        self.depth = outer;
        parsed
    }
}
