//! A constraint string as a tree: `.` starts a constraint, `~` an argument, and `.End` closes a group.

use std::sync::LazyLock;

use clausoku_language::source::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::text::{Text, split_at};
use crate::results::{Result, ensure};

const DEEPEST_NESTING: usize = 24;
const MOST_CONSTRAINTS: usize = 200_000;

/// Where a type may stand, and which part of the reader knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Group,
    Clue,
    Machine,
    Outside,
    WholeGrid,
}

const TYPES: [(Family, &str); 5] = [
    (Family::Group, "Or And Replicate"),
    (
        Family::Clue,
        "Given Cage Thermo Arrow WhiteDot BlackDot X V AllDifferent Whisper Renban Sum SameValues Between \
         ContainAtLeast ContainExact CountDistinct CountingCircles DoubleArrow Entropic EqualityCage EqualSum \
         GreaterThan Indexing Lockout LookAndSay Lunchbox Modular Palindrome PillArrow Quad RegionSumLine \
         RellikCage SearchPriority SumLine ValueIndexing Zipper",
    ),
    (Family::Machine, "NFA Regex Pair PairX Binary BinaryX"),
    (Family::Outside, "LittleKiller Sandwich XSum Skyscraper HiddenSkyscraper NumberedRoom FullRank"),
    (
        Family::WholeGrid,
        "Shape Var NoBoxes RegionSize Jigsaw AntiConsecutive AntiKing AntiKnight AntiTaxicab ChaosArrow \
         ChaosConstruction ChaosCount ConnectedValues Diagonal DisjointSets Doppelganger DutchFlatmates \
         FullRankTies GlobalEntropy GlobalMod RegionSameValues StrictKropki StrictXV Windoku",
    ),
];

static FAMILIES: LazyLock<FxHashMap<&str, Family>> = LazyLock::new(|| types().collect());

pub(super) fn types() -> impl Iterator<Item = (&'static str, Family)> {
    TYPES.into_iter().flat_map(|(family, names)| names.split(' ').map(move |name| (name, family)))
}

pub(super) fn is_type(name: &str) -> bool {
    FAMILIES.contains_key(name)
}

/// Whether a line is part of a constraint string, and not of a grid of letters and dots.
pub(super) fn has_constraint(line: &str) -> bool {
    let is_long_name =
        |word: &str| word.len() > 4 && word.starts_with(char::is_uppercase) && is_type(word.trim());
    line.starts_with('.')
        && (["~", "%7E", "%7e"].iter().any(|mark| line.contains(mark)) || line.split('.').any(is_long_name))
}

pub(super) struct Node<'a> {
    pub name: &'a str,
    /// Absent for a type that is not known.
    pub family: Option<Family>,
    pub arguments: Vec<&'a str>,
    pub children: Vec<Node<'a>>,
    /// From its name to its last argument, or to its `End`.
    pub span: Span,
}

impl<'a> Node<'a> {
    /// An argument that is left out is an empty one.
    pub fn argument(&self, place: usize) -> &'a str {
        self.arguments.get(place).copied().unwrap_or_default()
    }

    pub fn error(&self, problem: impl std::fmt::Display) -> Diagnostic {
        self.span.first_line().diagnostic(format!("`{}` {problem}", self.name))
    }

    /// Whether it has a clue for each end of a row or a column.
    pub fn is_two_sided(&self) -> bool {
        self.family == Some(Family::Outside) && !matches!(self.name, "LittleKiller" | "Sandwich")
    }

    /// Whether it lists nothing, and so is not even a branch of an `Or`.
    pub fn is_vacant(&self) -> bool {
        let mut rest = self.arguments.iter().skip(1);
        match self.family {
            Some(Family::Machine) => rest.all(|item| item.is_empty() || item.starts_with('_')),
            _ if self.is_two_sided() => rest.all(|clue| clue.is_empty()),
            _ => self.name == "Given" && self.arguments.is_empty(),
        }
    }
}

/// The constraints at the top level, and a warning for each that a later one replaces.
pub(super) fn parse(string: &Text) -> Result<(Vec<Node<'_>>, Vec<Diagnostic>)> {
    let (mut siblings, mut warnings) = (Vec::new(), Vec::new());
    let mut open: Vec<(Node, Vec<Node>)> = Vec::new();
    for (count, written) in split_at(b'.', string.as_str()).filter(|written| !written.is_empty()).enumerate()
    {
        let (mut words, span) = (split_at(b'~', written), string.span(written));
        let mut arguments = Vec::with_capacity(written.bytes().filter(|&byte| byte == b'~').count());
        let name = words.next().filter(|name| !name.is_empty()).unwrap_or("Given");
        let family = FAMILIES.get(name).copied();
        arguments.extend(words);
        let node = Node { name, family, arguments, children: vec![], span };
        if count == MOST_CONSTRAINTS {
            return Err(node.error(format_args!("is past the limit of {MOST_CONSTRAINTS} constraints")));
        }
        if name == "End" {
            let (group, outer) =
                open.pop().ok_or_else(|| node.error("closes no `Or`, `And` or `Replicate`"))?;
            ensure!(node.arguments.is_empty(), node.error("takes no arguments"));
            let mut children = std::mem::replace(&mut siblings, outer);
            if group.name != "Or" {
                drop_replaced(&mut children, &mut warnings);
            }
            siblings.push(Node { children, span: group.span.through(&node.span), ..group });
        } else if family == Some(Family::WholeGrid) && !open.is_empty() {
            return Err(node.error("cannot stand inside `Or`, `And` or `Replicate`"));
        } else if family != Some(Family::Group) {
            siblings.push(node);
        } else if open.len() == DEEPEST_NESTING {
            return Err(node.error(format_args!("is past the limit of {DEEPEST_NESTING} nested groups")));
        } else {
            open.push((node, std::mem::take(&mut siblings)));
        }
    }
    if let Some((group, _)) = open.pop() {
        return Err(group.error("has no `.End`"));
    }
    drop_replaced(&mut siblings, &mut warnings);
    Ok((siblings, warnings))
}

/// Of two constraints for one place, ISS keeps only the later.
fn drop_replaced<'a>(siblings: &mut Vec<Node<'a>>, warnings: &mut Vec<Diagnostic>) {
    let mut kept = FxHashMap::default();
    let mut is_replaced = |node: &Node<'a>, place: &'a str, side: usize, clue: &[&'a str]| {
        let Some(later) = kept.get(&(node.name, place, side)) else {
            return kept.insert((node.name, place, side), clue.to_vec()).is_some();
        };
        if later != clue {
            warnings.push(node.error("is replaced by a later one for the same place"));
        }
        true
    };
    siblings.reverse();
    siblings.retain_mut(|node| {
        let place = match node.name {
            _ if node.is_two_sided() => {
                for side in 1..node.arguments.len() {
                    let clue = node.argument(side);
                    if !clue.is_empty() && is_replaced(node, node.argument(0), side, &[clue]) {
                        node.arguments[side] = "";
                    }
                }
                return true;
            }
            "LittleKiller" | "Sandwich" => node.argument(1),
            "Quad" | "Var" | "Diagonal" => node.argument(0),
            "Shape" | "Jigsaw" | "ChaosArrow" | "ChaosCount" | "ConnectedValues" => return true,
            _ if node.family == Some(Family::WholeGrid) => "",
            _ => return true,
        };
        !is_replaced(node, place, 0, &node.arguments)
    });
    siblings.reverse();
}
