//! Random ways to search: an engine, its encodings and its thresholds, the shipped ones among them.

use clausoku::{Encodings, Options, Strategy, backend};
use fastrand::Rng;
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Engine {
    Sat,
    SatAfterPresolve,
    Native,
    Both,
}

impl Engine {
    pub const ALL: [Self; 4] = [Self::Sat, Self::SatAfterPresolve, Self::Native, Self::Both];

    pub fn options(self, rng: &mut Rng, mut options: Options) -> Options {
        let solver = match rng.u8(..4) {
            0 => backend::default_backend(),
            _ => backend::by_name("batsat").expect("batsat is always built"),
        };
        options.backend = match self {
            Self::Sat | Self::SatAfterPresolve => Strategy::Sat(solver),
            Self::Native => Strategy::Native,
            Self::Both => Strategy::Auto(solver),
        };
        (options.presolve, options.jobs, options.seed) = (self != Self::Sat, rng.usize(1..=2), rng.u64(..3));
        if rng.bool() {
            let mut settings =
                Encodings::alternatives().map(|(family, name)| format!("{family}={name}")).collect_vec();
            rng.shuffle(&mut settings);
            settings.iter().for_each(|setting| options.encodings.set(setting).expect("it is an alternative"));
        }
        if rng.u8(..4) > 0 {
            options.thresholds.learning_start = rng.u64(1..2000);
            options.thresholds.head_start = rng.u64(12..4000);
            options.thresholds.most_shared = rng.usize(1..60);
            options.thresholds.solutions_in_a_cube = rng.usize(8..40);
            options.thresholds.most_listed = rng.u64(1..6);
            options.thresholds.checks_reasons = rng.u8(..4) == 0;
        }
        options
    }
}

pub(super) fn described(options: &Options) -> String {
    let Options { backend, presolve, jobs, seed, encodings, thresholds, .. } = options;
    format!("{backend:?}, presolve {presolve}, {jobs} jobs, seed {seed}, {encodings:?}, {thresholds:?}")
}
