//! The alternative encodings of each family of constraints, and a choice among them.

use itertools::Itertools;

/// One encoding for each family. The choice changes the clauses, and never the solutions.
///
/// An alternative that would be far too large for some constraint gives way to a compact one there.
///
/// ```
/// use clausoku_encodings::cnf::Encodings;
///
/// let mut encodings = Encodings::default();
/// encodings.set("sums=binary")?;
/// assert!(encodings.chosen().any(|choice| choice == ("sums", "binary")));
/// # Ok::<(), clausoku_encodings::cnf::UnknownEncoding>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encodings {
    pub(super) at_most_one: AtMostOne,
    pub(super) sums: Sums,
    pub(super) tables: Tables,
    pub(super) connectivity: Connectivity,
    pub(super) is_bare: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum AtMostOne {
    #[default]
    Pairwise,
    Ladder,
    Commander,
    Bimander,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Sums {
    #[default]
    Sets,
    Tree,
    Totalizer,
    Binary,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tables {
    #[default]
    Supports,
    Conflicts,
    Tuples,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Connectivity {
    #[default]
    Elimination,
    Ranks,
    Lazy,
}

type Choose = fn(&mut Encodings);

const ALTERNATIVES: [(&str, &str, Choose); 14] = [
    ("at-most-one", "pairwise", |choice| choice.at_most_one = AtMostOne::Pairwise),
    ("at-most-one", "ladder", |choice| choice.at_most_one = AtMostOne::Ladder),
    ("at-most-one", "commander", |choice| choice.at_most_one = AtMostOne::Commander),
    ("at-most-one", "bimander", |choice| choice.at_most_one = AtMostOne::Bimander),
    ("sums", "sets", |choice| choice.sums = Sums::Sets),
    ("sums", "tree", |choice| choice.sums = Sums::Tree),
    ("sums", "totalizer", |choice| choice.sums = Sums::Totalizer),
    ("sums", "binary", |choice| choice.sums = Sums::Binary),
    ("tables", "supports", |choice| choice.tables = Tables::Supports),
    ("tables", "conflicts", |choice| choice.tables = Tables::Conflicts),
    ("tables", "tuples", |choice| choice.tables = Tables::Tuples),
    ("connectivity", "elimination", |choice| choice.connectivity = Connectivity::Elimination),
    ("connectivity", "ranks", |choice| choice.connectivity = Connectivity::Ranks),
    ("connectivity", "lazy", |choice| choice.connectivity = Connectivity::Lazy),
];

/// A setting that names no encoding. The message lists what it could have named.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownEncoding(String);

impl Encodings {
    /// Every family with every name that it takes, family by family.
    pub fn alternatives() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
        ALTERNATIVES.iter().map(|&(family, name, _)| (family, name))
    }

    /// Each family, with the name chosen for it.
    pub fn chosen(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        ALTERNATIVES.iter().filter_map(move |&(family, name, choose)| {
            let mut changed = self;
            choose(&mut changed);
            (changed == self).then_some((family, name))
        })
    }

    /// The same, without the clauses that only repeat what several constraints imply together.
    #[must_use]
    pub fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    /// Chooses one of the [alternatives](Self::alternatives), written as `family=name`.
    pub fn set(&mut self, setting: &str) -> Result<(), UnknownEncoding> {
        let families = || Self::alternatives().map(|(family, _)| family).dedup().join(", ");
        let Some((family, name)) = setting.split_once('=') else {
            return Err(UnknownEncoding(format!(
                "write FAMILY=NAME, such as `sums=tree`; the families are {}",
                families()
            )));
        };
        let members = ALTERNATIVES.iter().filter(|(known, ..)| *known == family);
        if let Some((_, _, choose)) = members.clone().find(|(_, known, _)| *known == name) {
            choose(self);
            return Ok(());
        }
        let names = members.map(|(_, name, _)| name).join(", ");
        Err(UnknownEncoding(if names.is_empty() {
            format!("there is no family `{}`; the families are {}", family.escape_debug(), families())
        } else {
            format!("there is no encoding `{}` for {family}; choose one of {names}", name.escape_debug())
        }))
    }
}
