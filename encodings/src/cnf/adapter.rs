//! The way in for rustsat's encodings.
//!
//! They are built over stand-ins, since inputs may be constant or repeated: variable `i` stands for
//! input `i`, and all further variables are new helpers.

use rustsat::OutOfMemory;
use rustsat::encodings::{CollectClauses, am1};
use rustsat::instances::BasicVarManager;
use rustsat::types::{Clause, Lit, Var};

use super::builder::{Bit, Builder};
use super::error::{EncodeError, Result};

/// Passes clauses on to a builder, under a guard.
pub(super) struct Adapter<'b, 'a> {
    out: &'b mut Builder<'a>,
    guard: Bit,
    bits: Vec<Bit>,
    written: usize,
    fault: Option<EncodeError>,
}

impl<'b, 'a> Adapter<'b, 'a> {
    pub fn new(inputs: Vec<Bit>, guard: Bit, out: &'b mut Builder<'a>) -> Self {
        Self { out, guard, bits: inputs, written: 0, fault: None }
    }

    /// The stand-ins for the inputs, if nothing has been encoded yet.
    pub fn inputs(&self) -> impl Iterator<Item = Lit> + use<> {
        (0..self.bits.len() as u32).map(Lit::positive)
    }

    pub fn run(
        &mut self,
        encode: impl FnOnce(&mut Self, &mut BasicVarManager) -> Result<(), OutOfMemory>,
    ) -> Result {
        let mut variables = BasicVarManager::from_next_free(Var::new(self.bits.len() as u32));
        encode(self, &mut variables).map_err(|_| self.fault.unwrap_or_else(|| self.out.too_large()))
    }

    pub fn at_most_one<E: am1::Encode + FromIterator<Lit>>(mut self) -> Result {
        self.run(|adapter, variables| E::from_iter(adapter.inputs()).encode(adapter, variables))
    }

    /// Requires one of `lits` where `guard` is true.
    pub fn require(&mut self, guard: Bit, lits: &[Lit]) -> Result {
        let needed = lits.iter().map(|lit| lit.vidx() + 1).fold(self.bits.len(), usize::max);
        self.bits.resize_with(needed, || self.out.new_bit());
        self.out.require(guard, lits.iter().map(|lit| self.bits[lit.vidx()].signed(lit.is_pos())))
    }
}

impl CollectClauses for Adapter<'_, '_> {
    fn n_clauses(&self) -> usize {
        self.written
    }

    fn extend_clauses<T: IntoIterator<Item = Clause>>(&mut self, clauses: T) -> Result<(), OutOfMemory> {
        for clause in clauses {
            self.written += 1;
            if let Err(fault) = self.require(self.guard, clause.as_ref()) {
                self.fault = Some(fault);
                return Err(OutOfMemory::ExternalApi);
            }
        }
        Ok(())
    }
}
