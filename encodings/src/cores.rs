//! Minimal unsatisfiable subsets, by deletion (Marques-Silva and Lynce, "On Improving MUS Extraction
//! Algorithms", SAT 2011).

/// A subset of `open` that leaves no solution, and does leave one without any one of its members.
/// Later members are dropped first.
///
/// `core` is a subset that leaves none. `core_of` gives such a subset of its argument, if there is one.
pub fn minimal_subset<E>(
    mut open: Vec<usize>,
    mut core: Vec<usize>,
    mut core_of: impl FnMut(&[usize]) -> Result<Option<Vec<usize>>, E>,
) -> Result<Vec<usize>, E> {
    let mut kept = Vec::new();
    while let Some(last) = open.pop() {
        if core.contains(&last) {
            match core_of(&[&kept[..], &open].concat())? {
                Some(smaller) => core = smaller,
                None => kept.push(last),
            }
        }
    }
    Ok(kept)
}
