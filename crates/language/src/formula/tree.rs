//! Checked formulas: the one thing that the judge and the compiler share.
//!
//! Names are slots in the frame of the enclosing [`Function`], and types are gone. A term may be
//! undefined (an index out of range, a division by zero); the nearest enclosing statement is then
//! false. `∧`, `∨` and `if` look at their operands from left to right, so each guards the next.
//! Arguments are evaluated before a call, but a `let` fails only where its name is used.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use derive_more::BitOr;

use super::idiom::Idiom;
use super::primitive::{Arithmetic, CollectionOp, Geometry, Primitive};
use super::types::Type;
use crate::puzzle::{Board, Value};
use crate::source::Span;

/// One bit of [`Expr::free_slots`] for each.
pub(super) const MOST_SLOTS: usize = 128;

pub type Term = Arc<Expr>;

#[derive(Debug)]
pub struct Expr {
    pub node: Node,
    pub span: Span,
    /// Whether it is true or false, and so never undefined.
    pub is_statement: bool,
    pub reads: Reads,
    pub(super) free_slots: u128,
    pub(super) height: usize,
}

#[derive(Clone, Debug)]
// A tag of its own is quicker to branch on than one that is packed into a field.
#[repr(u8)]
pub enum Node {
    Constant(Value),
    Local(usize),
    /// An unknown that the setter declared, by its index among them.
    Unknown(usize),
    /// Fields in the order of their names.
    Record(Vec<(Arc<str>, Term)>),
    Not(Term),
    And(Vec<Term>),
    Or(Vec<Term>),
    If([Term; 3]),
    Let {
        slot: usize,
        value: Term,
        body: Term,
    },
    Primitive(Primitive, Vec<Term>),
    Field(Term, Arc<str>),
    Call(Arc<Function>, Vec<Term>),
    /// Occurs only as an argument or the value of a `let`. Its parameters fill slots from `slot` on.
    Lambda {
        slot: usize,
        body: Term,
    },
    /// Calls the function that a slot holds.
    Apply(usize, Vec<Term>),
    Quantifier {
        universal: bool,
        binder: Box<Binder>,
        body: Term,
    },
    /// The list of `item` for each member of `source` that passes `filter`, in the source's order.
    Collect {
        slot: usize,
        source: Term,
        filter: Option<Term>,
        item: Term,
    },
    /// The body, with digits and values read as `Reading` says.
    Reading(Reading, Term),
}

#[derive(Clone, Debug)]
pub struct Binder {
    pub name: String,
    pub slot: usize,
    pub space: Space,
    /// Present if the formula gave only a type, and the space was inferred.
    pub written: Option<Written>,
}

/// An `∃` over a type as the formula states it, by which the judge checks the inferred space.
#[derive(Clone, Debug)]
pub struct Written {
    pub ty: Type,
    pub body: Term,
}

/// What a bound name or an unknown ranges over.
#[derive(Clone, Debug)]
pub enum Space {
    Members(Term),
    /// The integers between two numbers, both included.
    Range(Term, Term),
    /// All integers. Only a bound that the user states makes them finite.
    Integers,
    /// The lists of `count` integers that may solve `equations`, a list of ⟨expression tree, total⟩.
    Letters {
        count: Term,
        equations: Term,
    },
    Subsets(Term),
    /// The partitions of a set. The formula itself rules out those whose parts are otherwise.
    Partitions {
        of: Term,
        parts: Parts,
    },
    Lists {
        item: Box<Space>,
        longest: Term,
        exactly: bool,
    },
    Optional(Box<Space>),
}

/// What is known of every part of a partition.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    pub size: Option<Term>,
    pub connected: bool,
}

/// Which numbers of a cell `face`, `D` and `V` stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Reading {
    #[default]
    AsWritten,
    /// As written, but nobody chose between digits and values, so reading `D` deserves a warning.
    Unspecified,
    /// `D` reads the value; `face` is still the digit.
    ValuesForD,
    AllValues,
    AllDigits,
}

/// A term, a kind of rule or a whole clue. Its parameters fill the first slots of its frame.
#[derive(Debug)]
pub struct Function {
    /// No other function has it, so results can be remembered by it.
    pub id: u64,
    pub name: String,
    /// Where it is false, a call is undefined.
    pub requires: Option<Term>,
    pub body: Term,
    pub frame: usize,
    pub idiom: Option<Idiom>,
    reads: Reads,
    describes_board: bool,
}

/// What a formula may look at, as a set of flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BitOr)]
pub struct Reads(u16);

impl Reads {
    pub const FACES: Self = Self(1);
    pub const DIGITS: Self = Self(1 << 1);
    pub const VALUES: Self = Self(1 << 2);
    pub const SHADING: Self = Self(1 << 3);
    pub const UNKNOWNS: Self = Self(1 << 4);
    /// Any of those above.
    pub const ANSWER: Self = Self((1 << 5) - 1);
    pub const BLANK: Self = Self(1 << 5);
    /// The field `order`, which numbers the cells of a route.
    pub const ORDER: Self = Self(1 << 6);
    /// Which cells have a given.
    pub const GIVENS: Self = Self(1 << 7);
    /// Not something read, but gathered in the same way: some part of the formula may be undefined.
    pub const PARTIAL: Self = Self(1 << 8);
    /// A space whose search may rest on an assumed bound or on a witness.
    pub const SEARCH: Self = Self(1 << 9);
    /// Some part of the formula runs through a collection to build a list.
    const COLLECTS: Self = Self(1 << 10);
    /// The board's regions, or the houses of its grids.
    const REGIONS: Self = Self(1 << 11);
    const SPARE_CELLS: Self = Self(1 << 12);
    const SYMBOLS: Self = Self(1 << 13);
    /// Whatever makes a term depend on more than the board and the names that it uses.
    pub const CONTEXT: Self = Self(Self::ANSWER.0 | Self::GIVENS.0 | Self::SEARCH.0);

    #[inline]
    pub fn any(self, Self(wanted): Self) -> bool {
        let Self(flags) = self;
        flags & wanted != 0
    }

    /// Whether a formula that reads so much cannot tell two boards apart.
    pub fn sees_alike(self, a: &Board, b: &Board) -> bool {
        let Board { rows, columns, symbols, active, regions, houses, spare } = a;
        (*rows, *columns) == (b.rows, b.columns)
            && (!self.any(Self::SPARE_CELLS) || *spare == b.spare)
            && (!self.any(Self::SYMBOLS) || *symbols == b.symbols)
            && (!self.any(Self::REGIONS) || (*regions == b.regions && *houses == b.houses))
            && *active == b.active
    }
}

impl Primitive {
    pub fn reads(self) -> Reads {
        match self {
            Self::Givens => Reads::GIVENS,
            Self::Face => Reads::FACES,
            Self::Digit => Reads::DIGITS,
            Self::CellValue => Reads::VALUES,
            Self::Shading | Self::Shaded => Reads::SHADING,
            Self::Blank => Reads::BLANK | Reads::UNKNOWNS,
            Self::Board(Geometry::Regions | Geometry::GridHouses) => Reads::REGIONS,
            Self::Board(Geometry::EveryCell | Geometry::Leaps) => Reads::SPARE_CELLS,
            Self::Board(Geometry::Run) => Reads::SPARE_CELLS | Reads::PARTIAL,
            Self::Board(Geometry::Symbols) | Self::Regex => Reads::SYMBOLS,
            Self::Defined
            | Self::Evaluate
            | Self::Unwrap
            | Self::Board(Geometry::CellAt)
            | Self::Arithmetic(Arithmetic::Divide | Arithmetic::Modulo | Arithmetic::Power)
            | Self::Collection(
                CollectionOp::Index | CollectionOp::IndexOf | CollectionOp::Minimum | CollectionOp::Maximum,
            ) => Reads::PARTIAL,
            _ => Reads::default(),
        }
    }
}

impl Expr {
    pub fn value(node: Node, span: &Span) -> Term {
        Self::new(node, span, false)
    }

    pub fn statement(node: Node, span: &Span) -> Term {
        Self::new(node, span, true)
    }

    pub fn constant(value: Value, span: &Span) -> Term {
        let is_statement = matches!(value, Value::Bool(_));
        Self::new(Node::Constant(value), span, is_statement)
    }

    pub(crate) fn integer(integer: i64, span: &Span) -> Term {
        Self::constant(Value::integer(integer), span)
    }

    pub fn new(node: Node, span: &Span, is_statement: bool) -> Term {
        let (mut reads, mut free_slots) = match &node {
            Node::Local(slot) => (Reads::default(), 1 << slot),
            Node::Apply(slot, _) => (Reads::PARTIAL, 1 << slot),
            Node::Unknown(_) => (Reads::UNKNOWNS, 0),
            Node::Field(_, name) if &**name == "order" => (Reads::ORDER, 0),
            Node::Primitive(primitive, _) => (primitive.reads(), 0),
            Node::Call(function, _) => (function.reads(), 0),
            Node::Reading(Reading::ValuesForD | Reading::AllValues, _) => (Reads::VALUES, 0),
            Node::Collect { .. } => (Reads::COLLECTS, 0),
            Node::Quantifier { binder, .. }
                if !matches!(binder.space, Space::Members(_) | Space::Range(..)) =>
            {
                (Reads::SEARCH, 0)
            }
            _ => (Reads::default(), 0),
        };
        let mut height = if let Node::Call(function, _) = &node { function.height() + 1 } else { 0 };
        node.for_each_child(&mut |child| {
            height = height.max(child.height + 1);
            reads = reads | child.reads;
            free_slots |= child.free_slots;
        });
        match &node {
            Node::Let { slot, .. } | Node::Lambda { slot, .. } | Node::Collect { slot, .. } => {
                free_slots &= (1 << slot) - 1
            }
            Node::Quantifier { binder, .. } => free_slots &= (1 << binder.slot) - 1,
            _ => {}
        }
        Arc::new(Self { node, span: span.clone(), is_statement, reads, free_slots, height })
    }

    /// Whether running it may take much stack. What a function in a slot takes is not counted.
    #[inline]
    pub fn is_tall(&self) -> bool {
        self.height > 24
    }

    #[inline]
    pub fn uses_slot(&self, slot: usize) -> bool {
        slot < MOST_SLOTS && self.free_slots & (1 << slot) != 0
    }

    /// The slot of the innermost name that it uses.
    #[inline]
    pub fn last_slot(&self) -> Option<usize> {
        self.free_slots.checked_ilog2().map(|slot| slot as usize)
    }

    /// Whether each slot that it uses is in the bit set `slots`.
    pub(super) fn uses_only(&self, slots: u128) -> bool {
        self.free_slots & !slots == 0
    }

    #[inline]
    pub(super) fn is_local(&self, slot: usize) -> bool {
        matches!(self.node, Node::Local(used) if used == slot)
    }

    /// Its operands, if it applies `operation`.
    pub(super) fn operands_of(&self, operation: CollectionOp) -> Option<&[Term]> {
        match &self.node {
            Node::Primitive(Primitive::Collection(applied), operands) if *applied == operation => {
                Some(operands)
            }
            _ => None,
        }
    }

    #[inline]
    pub fn as_constant(&self) -> Option<&Value> {
        if let Node::Constant(value) = &self.node { Some(value) } else { None }
    }

    /// `face`, `D` or `V`, if it is that of the name in `slot`.
    #[inline]
    pub fn reading_of(&self, slot: usize) -> Option<Primitive> {
        match &self.node {
            Node::Primitive(read @ (Primitive::Face | Primitive::Digit | Primitive::CellValue), operands) => {
                matches!(&operands[..], [cell] if cell.is_local(slot)).then_some(*read)
            }
            _ => None,
        }
    }

    /// A use of a name that stands for something which reads `reads`.
    pub(super) fn local(slot: usize, reads: Reads, span: &Span, is_statement: bool) -> Term {
        let (node, span) = (Node::Local(slot), span.clone());
        Arc::new(Self { node, span, is_statement, reads, free_slots: 1 << slot, height: 0 })
    }

    pub fn primitive(primitive: Primitive, operands: impl Into<Vec<Term>>, span: &Span) -> Term {
        Self::value(Node::Primitive(primitive, operands.into()), span)
    }

    pub fn collection_op(operation: CollectionOp, operands: impl Into<Vec<Term>>, span: &Span) -> Term {
        Self::primitive(Primitive::Collection(operation), operands, span)
    }

    /// The members of some collections, one after another.
    pub(super) fn concatenation(collections: impl Into<Vec<Term>>, span: &Span) -> Term {
        let list = Self::collection_op(CollectionOp::List, collections, span);
        Self::collection_op(CollectionOp::Flatten, [list], span)
    }

    pub(crate) fn equality(a: Term, b: Term, span: &Span) -> Term {
        Self::statement(Node::Primitive(Primitive::Equal, vec![a, b]), span)
    }

    /// A term with no free slots and a frame of its own, so that it can stand in any other.
    pub(crate) fn in_frame(body: Term, frame: usize) -> Term {
        let (span, is_statement) = (body.span.clone(), body.is_statement);
        Self::new(Node::Call(Function::new("", None, body, frame), vec![]), &span, is_statement)
    }
}

impl Function {
    pub fn new(name: &str, requires: Option<Term>, body: Term, frame: usize) -> Arc<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let idiom = Idiom::named(name).filter(|_| body.span.source().built_in);
        let reads =
            requires.iter().fold(body.reads, |reads, requires| reads | requires.reads | Reads::PARTIAL);
        let describes_board = !body.is_statement
            && body.reads.any(Reads::COLLECTS)
            && !reads.any(Reads::CONTEXT)
            && body.span.source().built_in;
        Arc::new(Self { id, name: name.into(), requires, body, frame, idiom, reads, describes_board })
    }

    fn height(&self) -> usize {
        self.requires.iter().fold(self.body.height, |height, requires| height.max(requires.height))
    }

    /// Whether it is a built-in term that collects things, and reads only the board and its arguments.
    #[inline]
    pub fn describes_board(&self) -> bool {
        self.describes_board
    }

    /// Whether a call with these arguments builds something that is the same each time, and involves no choice.
    #[inline]
    pub fn is_invariant(&self, arguments: &[Term]) -> bool {
        let reads = || arguments.iter().fold(self.reads, |reads, argument| reads | argument.reads);
        !self.body.is_statement
            && arguments.iter().all(|argument| argument.free_slots == 0)
            && reads().any(Reads::COLLECTS)
            && !reads().any(Reads::SEARCH)
    }

    pub fn uses_parameter(&self, index: usize) -> bool {
        self.requires.iter().chain([&self.body]).any(|part| part.uses_slot(index))
    }

    /// The `arguments` with a constant for each that it does not use, so that a call depends on no more than it must.
    pub fn only_used(&self, arguments: &[Term]) -> Vec<Term> {
        let passed = |(index, term): (usize, &Term)| match self.uses_parameter(index)
            || term.as_constant().is_some()
        {
            true => term.clone(),
            false => Expr::constant(Value::Absent, &term.span),
        };
        arguments.iter().enumerate().map(passed).collect()
    }

    pub fn reads(&self) -> Reads {
        self.reads
    }
}

impl Node {
    pub fn for_each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Term)) {
        match self {
            Self::Constant(_) | Self::Local(_) | Self::Unknown(_) => {}
            Self::Record(fields) => fields.iter().for_each(|(_, field)| visit(field)),
            Self::Not(only) | Self::Field(only, _) | Self::Reading(_, only) => visit(only),
            Self::Lambda { body, .. } => visit(body),
            Self::And(all) | Self::Or(all) => all.iter().for_each(visit),
            Self::Primitive(_, all) | Self::Call(_, all) | Self::Apply(_, all) => all.iter().for_each(visit),
            Self::If(all) => all.iter().for_each(visit),
            Self::Let { value, body, .. } => [value, body].into_iter().for_each(visit),
            Self::Collect { source, filter, item, .. } => {
                [source, item].into_iter().chain(filter).for_each(visit)
            }
            Self::Quantifier { binder, body, .. } => {
                binder.space.for_each_term(visit);
                visit(body);
            }
        }
    }
}

impl Space {
    /// The members of a collection. An interval is not written out, since it may be very long.
    pub(super) fn members(collection: Term) -> Self {
        match collection.operands_of(CollectionOp::Interval) {
            Some([least, most]) => Self::Range(least.clone(), most.clone()),
            _ => Self::Members(collection),
        }
    }

    pub fn reads(&self) -> Reads {
        let mut reads = Reads::default();
        self.for_each_term(&mut |term| reads = reads | term.reads);
        reads
    }

    pub(super) fn for_each_term<'a>(&'a self, visit: &mut dyn FnMut(&'a Term)) {
        match self {
            Self::Integers => {}
            Self::Members(only) | Self::Subsets(only) => visit(only),
            Self::Range(least, most) => [least, most].into_iter().for_each(visit),
            Self::Letters { count, equations } => [count, equations].into_iter().for_each(visit),
            Self::Partitions { of, parts } => [of].into_iter().chain(&parts.size).for_each(visit),
            Self::Lists { item, longest, .. } => {
                item.for_each_term(visit);
                visit(longest);
            }
            Self::Optional(inner) => inner.for_each_term(visit),
        }
    }
}
