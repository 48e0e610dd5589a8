//! Enums whose variants users choose by name.

/// Declares an enum with each variant's name beside it, as in `Whip = "whip"`. The table of the names is a
/// constant array, which no derive gives.
#[macro_export]
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $ty:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$meta])*
        pub enum $ty { $($(#[$doc])* $variant,)* }

        impl $ty {
            /// Each by its name, in the order of their declaration.
            pub const NAMED: [(&str, Self); [$($name),*].len()] = [$(($name, Self::$variant)),*];

            /// The one that has this name.
            pub fn named(name: &str) -> Option<Self> {
                Self::NAMED.into_iter().find_map(|(written, variant)| (written == name).then_some(variant))
            }

            /// What users call it.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}
