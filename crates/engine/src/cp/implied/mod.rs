//! Constraints that a model implies, and that propagate what its own do not.
//!
//! They follow from unguarded constraints and from the values that are left, so they hold for one
//! search alone.

mod houses;
mod sums;

use clausoku_base::{Deadline, Expired};
use clausoku_encodings::model::{Constraint, Model};

use self::houses::Houses;
use super::network::Network;
use super::store::{Mask, Slot};

#[derive(Default)]
pub(super) struct Implied {
    /// Whether the slower ways of finding them were tried.
    pub is_thorough: bool,
    /// The most telling come first.
    pub sums: Vec<Constraint>,
    /// How many of them are worth their clauses.
    pub encodable: usize,
    /// Lists of words that hold the same values between them.
    pub same_values: Vec<[Vec<Slot>; 2]>,
}

impl Implied {
    pub fn find(
        model: &Model,
        network: &Network,
        masks: &[Mask],
        is_thorough: bool,
        deadline: &Deadline,
    ) -> Result<Self, Expired> {
        let houses = Houses::find(model, &network.views, masks);
        let (sums, encodable) = sums::find(model, network, masks, &houses, is_thorough, deadline)?;
        let same_values = houses.leftovers(&network.views, masks, deadline)?;
        Ok(Self { is_thorough, sums, encodable, same_values })
    }

    pub fn adds_to(&self, known: &Self) -> bool {
        self.same_values.len() > known.same_values.len()
            || self.sums.iter().any(|sum| !known.sums.contains(sum))
    }
}
