//! The rewrites that bring a natural statement to a form that solves well, and the switches for them.
//!
//! None changes the solutions. They are those of Savile Row (Nightingale and others, "Automatically Improving
//! Constraint Models in Savile Row", 2017), where that has the like.

/// One way in which the compiler restates a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rewrite {
    /// A premise that does not depend on a loop is tested before it.
    Guards,
    /// A count, a sum or a quantifier that compares each item with one small number is split on that number.
    Split,
    /// A sum that is compared with many others gets a variable, which they share.
    Share,
    /// What is counted or added over cells that differ is counted or added over their digits.
    Lift,
    /// Numbers that are written in digits are compared, and ranked, as in a dictionary.
    Order,
    /// The parts of a partition are compared and counted by one cell of each.
    Parts,
    /// Places on a route are compared by following its steps, and its cells get no numbers.
    Steps,
}

impl Rewrite {
    /// Every one.
    pub const ALL: [Self; 7] =
        [Self::Guards, Self::Split, Self::Share, Self::Lift, Self::Order, Self::Parts, Self::Steps];

    /// As the command knows it.
    pub fn name(self) -> &'static str {
        ["guards", "split", "share", "lift", "order", "parts", "steps"][self as usize]
    }
}

/// Which rewrites the compiler may use. By default it may use all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rewrites {
    off: u8,
    /// Whether they are used even where a formula is too small to gain, as on the boards of tests.
    #[doc(hidden)]
    pub is_eager: bool,
}

impl Rewrites {
    /// These, but for one.
    pub fn without(self, rewrite: Rewrite) -> Self {
        Self { off: self.off | 1 << rewrite as u8, ..self }
    }

    /// One at most, if these have it.
    pub fn only(self, kept: Rewrite) -> Self {
        Self { off: self.off | !(1 << kept as u8), ..self }
    }

    #[inline]
    pub(crate) fn has(self, rewrite: Rewrite) -> bool {
        self.off >> rewrite as u8 & 1 == 0
    }

    /// Whether to use a rewrite that gains only on what `is_large`.
    #[inline]
    pub(crate) fn pays(self, rewrite: Rewrite, is_large: bool) -> bool {
        (is_large || self.is_eager) && self.has(rewrite)
    }
}
