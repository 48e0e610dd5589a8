//! Constraints that a model implies, and that propagate what its own do not.
//!
//! They follow from unguarded constraints and from the values that are left, so they hold for one
//! search alone.

mod houses;
mod sums;

use self::houses::Houses;
use super::knob;
use super::network::Network;
use super::store::{Mask, Slot};
use crate::model::{Constraint, Model};
use crate::{Deadline, Expired};

#[derive(Default)]
pub(super) struct Implied {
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
        deadline: &Deadline,
    ) -> Result<Self, Expired> {
        let houses = Houses::find(model, &network.views, masks);
        let (sums, encodable) = sums::find(model, network, masks, &houses, deadline)?;
        let same_values =
            if knob("left", 1.0) > 0.0 { houses.leftovers(&network.views, masks, deadline)? } else { vec![] };
        Ok(Self { sums, encodable, same_values })
    }

    pub fn is_empty(&self) -> bool {
        self.sums.is_empty() && self.same_values.is_empty()
    }
}
