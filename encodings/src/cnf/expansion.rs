//! Replaces the constraints that are encoded through others.

use clausoku_base::{Deadline, Expired};

use super::globals::{Memberships, Rewriter};
use super::partition::Expansion;
use crate::model::{Constraint, Model, Posted};

/// The same model with further variables in place of its partitions and globals, if it has any.
pub(crate) fn expanded(original: &Model, deadline: &Deadline) -> Result<Option<Model>, Expired> {
    let is_compound =
        |posted: &Posted| matches!(posted.constraint, Constraint::Partition(_) | Constraint::Global(_));
    if !original.constraints().iter().any(is_compound) {
        return Ok(None);
    }
    let (mut plain, mut memberships) = (original.unconstrained(), Memberships::default());
    for posted @ Posted { constraint, guard, origin } in original.constraints() {
        match constraint {
            Constraint::Partition(partition) => {
                Expansion::new(&mut plain, posted, partition).post(deadline)?
            }
            Constraint::Global(global) => {
                deadline.check()?;
                Rewriter { original, model: &mut plain, posted, memberships: &mut memberships }.post(global)
            }
            _ => plain.post(constraint.clone(), *guard, *origin),
        }
    }
    Ok(Some(plain))
}
