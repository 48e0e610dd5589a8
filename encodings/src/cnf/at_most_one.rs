//! At most one of some bits: pair by pair where they are few, and otherwise by one of rustsat's encodings.

use rustsat::encodings::am1::{Bimander, Commander, Ladder};

use super::adapter::Adapter;
use super::builder::{Bit, Builder};
use super::choice::AtMostOne;
use super::error::Result;

/// Commanders exclude each other pair by pair, so their clauses grow with the square of this.
const COMMANDED_LITERALS: usize = 256;

impl Builder<'_> {
    /// Allows no more than one of `bits` where `guard` is true. A repeated bit counts each time.
    pub fn at_most_one(&mut self, guard: Bit, bits: &[Bit]) -> Result {
        if bits.len() <= self.config.pairwise {
            for (index, &a) in bits.iter().enumerate() {
                bits[index + 1..].iter().try_for_each(|&b| self.exclude(guard, a, b))?;
            }
            return Ok(());
        }
        self.check_room(bits.len())?;
        match (self.config.encodings.at_most_one, Adapter::new(bits.to_vec(), guard, self)) {
            (AtMostOne::Commander, adapter) if bits.len() <= COMMANDED_LITERALS => {
                adapter.at_most_one::<Commander>()
            }
            (AtMostOne::Bimander, adapter) => adapter.at_most_one::<Bimander>(),
            (_, adapter) => adapter.at_most_one::<Ladder>(),
        }
    }
}
