//! Makes the propagator of each constraint on a list of letters. All its variables are single words.

use clausoku_encodings::global::Global;
use clausoku_encodings::model::{Constraint, Model, Var};
use itertools::Itertools;

use super::differences::Differences;
use super::propagator::Propagator;
use super::propagators::{
    Counted, Counts, Covers, Descent, DifferentLists, Element, Extreme, Filling, Rank, Records, Sets,
};
use super::store::{Slot, View};

pub(super) fn propagator(
    global: &Global<Var>,
    model: &Model,
    views: &[View],
    differences: &Differences,
) -> Box<dyn Propagator> {
    let (slot, values) = (|var: Var| views[var.index()].first, model.domain(global.parts()[0][0]));
    let differ = |letters: &[Slot]| {
        differences.among(letters).iter().all(|others| others.count_ones() as usize + 1 == letters.len())
    };
    match global.map(slot) {
        Global::Element { letters, index, first, result } => {
            Box::new(Element { differ: differ(&letters), letters, index, first, result })
        }
        Global::Extreme { letters, result, greatest } => Box::new(Extreme { letters, result, greatest }),
        Global::Counts { letters, counts } => {
            Box::new(Counts { counted: Counted::new(letters, differences), counts })
        }
        Global::Sets { letters, sets } => {
            let differ = differ(&letters);
            Box::new(Sets::new(letters, &sets, differ, differences))
        }
        Global::Covers { letters, classes } => Box::new(Covers::new(letters, &classes, differences)),
        Global::Records { letters, floor, count } => {
            let differ = differ(&letters);
            let has_repeats = letters.contains(&count) || !(differ || letters.iter().all_unique());
            Box::new(Records {
                letters,
                ignored: (1 << floor.min(values.len())) - 1,
                count,
                differ,
                has_repeats,
            })
        }
        Global::Drop { letters, result } => {
            Box::new(Descent { differ: differ(&letters), letters, result, none: 1 << (values.len() - 1) })
        }
        Global::Filling { letters, total } => Box::new(Filling::new(letters, values, total)),
        Global::Rank { letters, length, own, lower, equal } => {
            let ranks = ranks_among(global.parts()[0], length, model).into_iter().map(|rank| rank.map(slot));
            Box::new(Rank::new(letters, own, ranks.collect(), [lower, equal], values.len(), differences))
        }
        Global::DifferentWords { letters, length } => Box::new(DifferentLists { letters, length }),
    }
}

/// For each word, the count of lower ones that the model holds it to, if any.
fn ranks_among(words: &[Var], word_length: usize, model: &Model) -> Vec<Option<Var>> {
    let mut ranks = vec![None; words.len() / word_length];
    for posted in model.constraints().iter().filter(|posted| posted.guard.is_none()) {
        if let Constraint::Global(global) = &posted.constraint
            && let Global::Rank { ref letters, length, own, lower, .. } = **global
            && length == word_length
            && letters.len() == words.len()
            && letters.iter().zip(words).fold(true, |same, (a, b)| same & (a == b))
        {
            ranks[own] = Some(lower);
        }
    }
    ranks
}
