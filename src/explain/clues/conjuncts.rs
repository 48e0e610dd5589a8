//! Cuts a model back into what each rule joins by `and` and `forall`, each with the helpers that it needs.
//!
//! A conjunct is a subset of the constraints that hold where its rule does, so all that follows from it is true.

use clausoku_base::{Deadline, Timed};
use clausoku_encodings::model::{Constraint, Literal, Posted, Var};
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::compile::Compiled;
use crate::explain::switches::Switches;
use crate::explain::vocabulary::Vocabulary;

/// A rule whose conjuncts would name more variables than this between them is left whole.
const MOST_COPIES: usize = 1_500_000;

/// The switch of a clue or a house, or else the rule of a declaration.
pub type Owner = Result<usize, usize>;

struct Cutter<'a> {
    vocabulary: &'a Vocabulary,
    /// Without the guards that are selectors.
    constraints: Vec<Posted>,
    /// For each helper, the constraints that say what it is.
    definitions: FxHashMap<Var, Vec<usize>>,
}

/// `compiled` has switchable rules.
pub fn conjuncts(
    compiled: &Compiled,
    switches: &Switches,
    vocabulary: &Vocabulary,
    deadline: &Deadline,
) -> Timed<Vec<(Owner, Vec<Vec<Posted>>)>> {
    let declared =
        compiled.grounding.selectors.iter().enumerate().map(|(rule, &selector)| (selector, Err(rule)));
    let switched = switches
        .selectors
        .iter()
        .enumerate()
        .flat_map(|(switch, all)| all.iter().map(move |&selector| (selector, Ok(switch))));
    let owners: FxHashMap<Literal, Owner> = declared.chain(switched).collect();
    let mut cutter = Cutter { vocabulary, constraints: vec![], definitions: FxHashMap::default() };
    let (mut roots, mut ties) = (IndexMap::<Owner, Vec<usize>>::new(), Vec::new());
    for posted in switches.model.constraints() {
        let (place, owner) = (cutter.constraints.len(), posted.guard.and_then(|guard| owners.get(&guard)));
        let output =
            if let Constraint::Function { output, .. } = posted.constraint { Some(output) } else { None };
        match (owner, posted.guard.map(|guard| guard.var).or(output).filter(|&var| cutter.is_helper(var))) {
            (None, _) if matches!(&posted.constraint, Constraint::Clause(only) if only.iter().any(|literal| owners.contains_key(literal))) =>
            {
                continue;
            }
            (Some(&Ok(switch)), _) => roots.entry(Ok(switch)).or_default().push(place),
            (None, Some(helper)) => cutter.definitions.entry(helper).or_default().push(place),
            _ => ties.push(place),
        }
        cutter.constraints.push(Posted { guard: posted.guard.filter(|_| owner.is_none()), ..posted.clone() });
    }
    // What always holds says what its other helpers are, such as a long product, or whether two cells share a part.
    let defined: FxHashSet<Var> = cutter.definitions.keys().copied().collect();
    let switched_rules = compiled.switches().flat_map(|(clue, _)| clue.rules.clone()).collect_vec();
    for place in ties {
        let posted = &cutter.constraints[place];
        let free = posted
            .vars()
            .filter(|var| cutter.is_helper(*var) && !defined.contains(var))
            .unique()
            .collect_vec();
        if free.is_empty() || !switched_rules.contains(&posted.origin) {
            roots.entry(Err(posted.origin)).or_default().push(place);
        }
        free.into_iter().for_each(|helper| cutter.definitions.entry(helper).or_default().push(place));
    }
    roots.into_iter().map(|(owner, roots)| deadline.check().map(|()| (owner, cutter.cut(roots)))).collect()
}

impl Cutter<'_> {
    fn is_helper(&self, var: Var) -> bool {
        self.vocabulary.index(var).is_none()
    }

    /// These constraints and the definitions that they need, and the helpers there that have none.
    fn closure(&self, mut places: Vec<usize>) -> (Vec<usize>, Vec<Var>) {
        let (mut seen, mut taken, mut free, mut next) =
            (FxHashSet::default(), FxHashSet::from_iter(places.clone()), vec![], 0);
        while let Some(&place) = places.get(next) {
            for helper in
                self.constraints[place].vars().filter(|&var| self.is_helper(var) && seen.insert(var))
            {
                match self.definitions.get(&helper) {
                    Some(definitions) => {
                        places.extend(definitions.iter().filter(|&&other| taken.insert(other)))
                    }
                    None => free.push(helper),
                }
            }
            next += 1;
        }
        (places, free)
    }

    /// Conjuncts that share something that the rule chooses stay together.
    fn cut(&self, roots: Vec<usize>) -> Vec<Vec<Posted>> {
        let (mut groups, mut copies) = (Vec::<(Vec<usize>, FxHashSet<Var>)>::new(), 0);
        for &root in &roots {
            let (places, free) = self.closure(vec![root]);
            copies += places.iter().map(|&place| self.constraints[place].vars().count()).sum::<usize>();
            if copies > MOST_COPIES {
                groups = vec![(roots, FxHashSet::default())];
                break;
            }
            let (mut members, mut chosen) = (vec![root], FxHashSet::from_iter(free.iter().copied()));
            if !free.is_empty() {
                for (others, more) in
                    groups.extract_if(.., |(_, theirs)| free.iter().any(|helper| theirs.contains(helper)))
                {
                    members.extend(others);
                    chosen.extend(more);
                }
            }
            groups.push((members, chosen));
        }
        let constraints = |(members, _)| {
            self.closure(members).0.into_iter().map(|place| self.constraints[place].clone()).collect()
        };
        groups.into_iter().map(constraints).collect()
    }
}
