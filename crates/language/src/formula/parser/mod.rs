//! Parses formulas, types and declarations by precedence climbing.
//!
//! Operands of one precedence are kept in a flat chain and nesting is limited, so that no tree is deep
//! enough to exhaust the stack in a later pass.

mod declarations;
mod formulas;

use clausoku_base::with_stack;

use super::guesses;
use super::lexer::{self, Sign, Token};
use super::syntax::{Declaration, LetSyntax, Range, Syntax, TypeSyntax};
use crate::source::{Diagnostic, Excerpt, Result, Span};

const DEEPEST_NESTING: usize = 100;

pub(super) fn formula(text: &Excerpt) -> Result<Syntax> {
    Parser::whole(text, Parser::formula)
}

pub(super) fn type_syntax(text: &Excerpt) -> Result<TypeSyntax> {
    Parser::whole(text, Parser::type_syntax)
}

/// `range` or `keys -> range`.
pub(super) fn shape(text: &Excerpt) -> Result<(Option<Range>, Range)> {
    Parser::whole(text, |parser| {
        let keys = parser.range(Parser::collection_operand)?;
        if parser.take(Sign::Arrow) || parser.take(Sign::Implies) {
            return Ok((Some(keys), parser.range(Parser::formula)?));
        }
        parser.next = 0;
        Ok((None, parser.range(Parser::formula)?))
    })
}

pub(super) fn let_line(text: &Excerpt) -> Result<LetSyntax> {
    Parser::whole(text, Parser::let_line)
}

pub(super) fn declarations(text: &Excerpt) -> Result<Vec<Declaration>> {
    Parser::whole(text, Parser::declarations)
}

struct Parser {
    tokens: Vec<(Token, Span)>,
    next: usize,
    depth: usize,
    /// While it does, the tokens must stay as they are.
    may_go_back: bool,
}

impl Parser {
    fn whole<T>(text: &Excerpt, rule: fn(&mut Self) -> Result<T>) -> Result<T> {
        let mut parser = Self { tokens: lexer::tokens(text)?, next: 0, depth: 0, may_go_back: false };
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
            (Token::Name(name), _)
                if matches!(self.tokens[..self.next], [.., (Token::Number(_), _)]) && name.len() == 1 =>
            {
                found(name).with_hint("write `*` to multiply")
            }
            (Token::Name(name), _) => {
                guesses::answered(found(name).suggesting(name, lexer::keywords()), name)
            }
            (Token::Sign(Sign::Bar), Some(Sign::Bar)) => lexer::foreign("||", "or").at(&here),
            (Token::Sign(Sign::Not), Some(Sign::In)) => lexer::foreign("not in", "notin").at(&here),
            (Token::Sign(Sign::Arrow), _) => {
                found("->").with_hint("between statements, write `implies`; a function is `lambda c: …`")
            }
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
