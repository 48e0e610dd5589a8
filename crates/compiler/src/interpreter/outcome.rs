//! What grounding a term gives: a value, or the reason that it has none.

use std::borrow::Cow;

use clausoku_language::source::{Diagnostic, Failure};

use crate::circuit::Form;
use crate::symbolic::Symbolic;

#[derive(Clone)]
pub(crate) enum Stop {
    /// The term is undefined on every answer, for this reason.
    Undefined(Diagnostic),
    Fault(Diagnostic),
    Expired,
}

impl From<Diagnostic> for Stop {
    fn from(fault: Diagnostic) -> Self {
        Self::Fault(fault)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Undefined(fault) | Stop::Fault(fault) => Self::Input(fault),
            Stop::Expired => Self::Expired,
        }
    }
}

pub(super) type Grounded<T = Symbolic> = Result<T, Stop>;

/// A term has no value, and the interpreter's `stop` says why. It has no size, so a result stays in registers.
pub(super) struct Halt;

pub(super) type Run<T> = Result<T, Halt>;

pub(super) fn undefined(why: &str) -> Stop {
    Stop::Undefined(Diagnostic::new(why))
}

pub(super) fn borrowed_form(value: &Symbolic) -> Grounded<Cow<'_, Form>> {
    match value {
        Symbolic::Number(form) => Ok(Cow::Borrowed(form)),
        _ => form(value).map(Cow::Owned),
    }
}

pub(super) fn form(value: &Symbolic) -> Grounded<Form> {
    Ok(value.form().ok_or_else(Diagnostic::ill_typed)?)
}
