//! The kinds that speak of groups of cells, each against a plain predicate.
//!
//! The compiler and the evaluator share a kind's formula, so they would agree on a wrong one. The
//! predicates here follow each kind's sentence instead, and whole solution sets are compared.

mod cages;
#[path = "../common/mod.rs"]
mod common;
mod contents;
mod grids;
mod hidden;
mod lookups;
mod modern;
mod outside;
mod regions;
mod shading;
mod tallies;
mod values;
