//! Which constructs a set of checked formulas reaches, and in which polarities.

use std::collections::BTreeSet;

use clausoku_language::formula::{Expr, Node, Primitive, Space};
use itertools::Itertools;

/// The variants of `Node`, `Space` and `Primitive`, but for those that read declarations or givens.
const CONSTRUCTS: &str = "Constant Local Not And Or If Let Field Call Lambda Apply Forall Exists Collect \
    Reading Members Range Integers Letters Subsets Partitions Lists Optional Face Digit CellValue Shading Shaded Equal \
    NotEqual Less AtMost Present Unwrap LetterCount Defined Evaluate Accepts Regex Cells Symbols Rows Columns Regions Row \
    Column CellIndex CellAt OnBoard Leaps Run Add Subtract Multiply Divide Modulo Power Absolute Floor Prime \
    List Interval ToSet ToList Flatten Size Index IndexOf Member NotMember Subset Intersection Difference Sum \
    Product Minimum Maximum AllDifferent Connected ConnectedBy ComponentsBy Walks SameShape Part";

/// Positive is 1, negative is -1, and both is 0. A term has the polarity of its nearest statement.
type Polarity = i8;

#[derive(Default)]
pub(super) struct Coverage(BTreeSet<(String, Polarity)>);

impl Coverage {
    pub fn add(&mut self, rule: &Expr) {
        self.visit(rule, 1);
    }

    pub fn missing(&self) -> Vec<(String, Polarity)> {
        let wanted = CONSTRUCTS.split_whitespace().map(String::from).cartesian_product([1, -1, 0]);
        wanted.filter(|construct| !self.0.contains(construct)).collect()
    }

    fn visit(&mut self, expr: &Expr, polarity: Polarity) {
        let name = match &expr.node {
            Node::Primitive(primitive, _) => variant(*primitive),
            Node::Quantifier { universal, binder, .. } => {
                let space = match binder.space {
                    Space::Members(_) => "Members",
                    Space::Range(..) => "Range",
                    Space::Integers => "Integers",
                    Space::Letters { .. } => "Letters",
                    Space::Subsets(_) => "Subsets",
                    Space::Partitions { .. } => "Partitions",
                    Space::Lists { .. } => "Lists",
                    Space::Optional(_) => "Optional",
                };
                self.0.insert((space.into(), polarity));
                if *universal { "Forall" } else { "Exists" }.into()
            }
            Node::Call(function, _) => {
                if !function.body.span.source().built_in {
                    self.visit(&function.body, polarity);
                }
                "Call".into()
            }
            Node::Constant(_) => "Constant".into(),
            Node::Local(_) => "Local".into(),
            Node::Unknown(_) => "Unknown".into(),
            Node::Record(_) => "Record".into(),
            Node::Not(_) => "Not".into(),
            Node::And(_) => "And".into(),
            Node::Or(_) => "Or".into(),
            Node::If(_) => "If".into(),
            Node::Let { .. } => "Let".into(),
            Node::Field(..) => "Field".into(),
            Node::Lambda { .. } => "Lambda".into(),
            Node::Apply(..) => "Apply".into(),
            Node::Collect { .. } => "Collect".into(),
            Node::Reading(..) => "Reading".into(),
        };
        self.0.insert((name, polarity));
        let mut place = 0;
        expr.node.for_each_child(&mut |child| {
            let sign = match (&expr.node, place) {
                _ if !child.is_statement => 1,
                (Node::Not(_), _) => -1,
                (Node::And(_) | Node::Or(_) | Node::Quantifier { .. } | Node::Reading(..), _) => 1,
                (Node::If(_) | Node::Let { .. }, 1..) => 1,
                _ => 0,
            };
            self.visit(child, polarity * sign);
            place += 1;
        });
    }
}

/// `Add` for `Arithmetic(Add)`.
fn variant(primitive: Primitive) -> String {
    let whole = format!("{primitive:?}");
    whole.trim_end_matches(')').rsplit('(').next().unwrap_or_default().into()
}
