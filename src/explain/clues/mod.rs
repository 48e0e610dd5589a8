//! A puzzle's clues as conditions on few variables, and the steps that one condition gives.

mod condition;
mod conditions;
mod conjuncts;
mod equation;
mod pairs;
mod solutions;
mod steps;
mod sums;
mod wording;

pub(super) use condition::{Condition, Rigour};
pub(super) use conditions::Conditions;
pub(super) use steps::{ClueSteps, Deduction};
