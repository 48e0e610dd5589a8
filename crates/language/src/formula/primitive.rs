//! The operations that are not defined by formulas. The judge and the compiler each implement
//! all of them; the prelude gives the named ones their types.

/// All operands are evaluated first. If one is undefined, so is the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    Board(Geometry),
    Arithmetic(Arithmetic),
    Collection(CollectionOp),
    /// The cells that have a given.
    Givens,
    Face,
    Digit,
    CellValue,
    Shading,
    Shaded,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Present,
    Unwrap,
    Identity,
    /// The premise of a quicker case of a formula. In a built-in kind it is false to the judge.
    Shortcut,
    /// The `?` of a clue, while the numbers to try for it are sought.
    Blank,
    LetterCount,
    /// Whether an expression has a value, given those of its letters.
    Defined,
    Evaluate,
    /// Whether an automaton accepts a list of numbers.
    Accepts,
    /// The automaton of a regular expression over the board's symbols.
    Regex,
    /// The automaton with the given accepting states and moves.
    Machine,
}

/// Facts about the board, which no answer changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Geometry {
    /// Those of the board.
    Cells,
    /// The spare ones too.
    EveryCell,
    Symbols,
    Rows,
    Columns,
    Regions,
    /// The rows, columns and boxes of the grids that `sudoku` lines lay out.
    GridHouses,
    Row,
    Column,
    CellIndex,
    CellAt,
    OnBoard,
    /// The cells `a` away from a cell along one axis and `b` along the other.
    Leaps,
    /// The straight run of cells from one to another, both included.
    Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Absolute,
    Floor,
    Prime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CollectionOp {
    /// The list of the operands.
    List,
    /// The set of the integers between two numbers, both included.
    Interval,
    ToSet,
    /// The members of a set in ascending order, or of a list in its own.
    ToList,
    /// The members of a collection of collections, one after another.
    Flatten,
    Size,
    Index,
    /// The first position of a value in a list.
    IndexOf,
    Member,
    NotMember,
    Subset,
    Intersection,
    Difference,
    Sum,
    Product,
    Minimum,
    Maximum,
    AllDifferent,
    /// The union of the sets in a set that hold a cell.
    Part,
    /// Whether the cells are one non-empty orthogonal group.
    Connected,
    /// Whether the cells are one non-empty group when only the given pairs join them.
    ConnectedBy,
    /// The groups into which the given pairs join the cells.
    ComponentsBy,
    /// The lists of so many different cells in which each two successive ones are among the given pairs.
    Walks,
    /// Whether one set of cells is another, moved and perhaps turned or reflected.
    SameShape,
}

impl Primitive {
    /// The operation behind a `primitive` or `input` declaration.
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "C" => Self::Board(Geometry::Cells),
            "EveryCell" => Self::Board(Geometry::EveryCell),
            "𝔄" => Self::Board(Geometry::Symbols),
            "rows" => Self::Board(Geometry::Rows),
            "cols" => Self::Board(Geometry::Columns),
            "Regions" => Self::Board(Geometry::Regions),
            "GridHouses" => Self::Board(Geometry::GridHouses),
            "Givens" => Self::Givens,
            "part" => Self::Collection(CollectionOp::Part),
            "row" => Self::Board(Geometry::Row),
            "col" => Self::Board(Geometry::Column),
            "cellIndex" => Self::Board(Geometry::CellIndex),
            "boardCell" => Self::Board(Geometry::CellAt),
            "onBoard" => Self::Board(Geometry::OnBoard),
            "leaps" => Self::Board(Geometry::Leaps),
            "floor" => Self::Arithmetic(Arithmetic::Floor),
            "prime" => Self::Arithmetic(Arithmetic::Prime),
            // It would repeat the other clues, which hold anyway: an empty list says as much.
            "ValuedRuleMeanings" => Self::Collection(CollectionOp::List),
            "setOf" => Self::Collection(CollectionOp::ToSet),
            "flatten" => Self::Collection(CollectionOp::Flatten),
            "indexOf" => Self::Collection(CollectionOp::IndexOf),
            "least" | "minimumDigit" | "minimumValue" => Self::Collection(CollectionOp::Minimum),
            "greatest" | "maximumDigit" | "maximumValue" => Self::Collection(CollectionOp::Maximum),
            "allDifferent" => Self::Collection(CollectionOp::AllDifferent),
            "connected" => Self::Collection(CollectionOp::Connected),
            "connectedBy" => Self::Collection(CollectionOp::ConnectedBy),
            "componentsBy" => Self::Collection(CollectionOp::ComponentsBy),
            "walks" => Self::Collection(CollectionOp::Walks),
            "sameShape" => Self::Collection(CollectionOp::SameShape),
            "face" => Self::Face,
            "D" => Self::Digit,
            "V" | "effective" => Self::CellValue,
            "H" => Self::Shading,
            "shaded" => Self::Shaded,
            "present" => Self::Present,
            "unwrap" => Self::Unwrap,
            "toValue" | "holds" => Self::Identity,
            "shortcut" => Self::Shortcut,
            "letterCount" => Self::LetterCount,
            "defined" => Self::Defined,
            "accepts" => Self::Accepts,
            "machine" => Self::Machine,
            "regex" => Self::Regex,
            "eval" => Self::Evaluate,
            _ => return None,
        })
    }
}
