//! What the encodings of all constraints share: the clauses so far, and the bits of each variable.

use super::builder::{Bit, Builder};
use super::config::Config;
use super::cuts::Graph;
use super::differences::Differences;
use super::domains::{Choices, Domains};
use super::error::Result;
use crate::model::{Literal, Model, Var};

/// The state of one run. Each constraint family adds its methods in its own module.
pub(super) struct Encoder<'a> {
    pub model: &'a Model,
    pub config: Config,
    pub out: Builder<'a>,
    pub domains: Domains<'a>,
    pub differences: Differences<'a>,
    pub graphs: Vec<Graph>,
}

impl Encoder<'_> {
    pub fn condition(&mut self, literal: Option<Literal>) -> Result<Bit> {
        literal.map_or(Ok(Bit::TRUE), |literal| self.domains.bit(literal, &mut self.out))
    }

    pub fn bits(&mut self, literals: &[Literal]) -> Result<Vec<Bit>> {
        literals.iter().map(|&literal| self.domains.bit(literal, &mut self.out)).collect()
    }

    pub fn choices(&mut self, var: Var) -> Result<Choices> {
        self.domains.choices(var, &mut self.out)
    }

    pub fn columns(&mut self, vars: &[Var]) -> Result<Vec<Choices>> {
        self.domains.check_room(vars, &self.out)?;
        vars.iter().map(|&var| self.choices(var)).collect()
    }
}
