//! The catalogue of kinds, and the binding of each clue to its kind.
//!
//! A kind is data: only the readers and writers of formats know any by name. Binding turns a puzzle
//! into a [`Theory`], in which every clue is one closed, checked formula.

mod arguments;
mod bind;
mod builder;
mod catalogue;
mod data;
mod definitions;
mod drawing;
mod kind;
mod lints;
mod prelude;
mod reference;
mod sketch;
mod structures;
mod theory;
mod unknowns;
mod vocabulary;

pub use catalogue::{Catalogue, custom_kinds};
pub use data::embedded_clue;
pub use drawing::{Form, Mark, Style};
pub use kind::Usage;
pub use prelude::PRELUDE;
pub use reference::{KindReference, ParameterReference};
pub use theory::{Asserted, Keys, Need, Role, Rule, Theory, Unknown, Values};
pub use vocabulary::{Word, vocabulary};
