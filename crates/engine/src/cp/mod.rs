//! Propagation over bitset domains, and what is built on it: presolve, plain search and a search that learns.
//!
//! Every propagator is sound, and rejects any full assignment that breaks its constraint. So the
//! solutions are exactly the model's, whatever is inferred on the way.
//!
//! ```
//! use clausoku_base::Deadline;
//! use clausoku_encodings::model::{Constraint, Model};
//! use clausoku_engine::cp::{Goal, Network, Search, Step};
//!
//! let mut model = Model::default();
//! let vars = [(); 3].map(|()| model.new_var([1, 2, 3].into()));
//! model.post(Constraint::AllDifferent(vars.to_vec()), None, 0);
//! let network = Network::new(&model, &Deadline::never())?;
//! let goal = Goal { facts: &[vars[0].takes(2)], compared: &vars, leading: &vars, seed: 0 };
//! let mut search = Search::new(&model, network.into(), &goal);
//! let mut count = 0;
//! while search.advance(u64::MAX, &Deadline::never())? == Step::Solution {
//!     count += 1;
//! }
//! assert_eq!(count, 2);
//! # Ok::<(), clausoku_base::Expired>(())
//! ```

mod agenda;
mod build;
mod cardinalities;
mod cause;
mod diagram;
mod differences;
mod globals;
mod guards;
mod implied;
mod learning;
mod lists;
mod lower;
mod network;
mod presolve;
mod probe;
mod propagation;
mod propagator;
mod propagators;
mod relaxation;
mod sampling;
mod search;
mod singles;
mod store;
mod tallies;

pub use self::learning::Learner;
pub use self::network::Network;
pub use self::probe::Probe;
pub use self::sampling::{Sample, Sampler};
pub use self::search::{Goal, Search, Step};
