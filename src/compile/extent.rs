//! What an answer ranges over, beyond what binding knows: the cells that have a shade, and the
//! values that a user's kind can give a cell.

use clausoku_base::Deadline;
use clausoku_compiler::Subject;
use clausoku_engine::Sat;
use clausoku_language::rules::Theory;

use super::error::Error;
use super::options::Options;

pub(crate) fn work_out_extent(
    theory: &mut Theory,
    options: &Options,
    deadline: &Deadline,
) -> Result<(), Error> {
    theory.shaded = options.judge.shaded_cells(theory, deadline)?;
    let Some(definer) =
        theory.values.as_ref().filter(|values| values.is_claimed).map(|values| values.definer)
    else {
        return Ok(());
    };
    let probed = clausoku_compiler::probe(theory, Subject::Values(definer), deadline)?;
    if Sat::has_solution(&probed.model, deadline)? {
        let rule = &theory.rules[definer];
        let fault = format!(
            "the formula of `{}` is not seen to keep each cell's value within its `values`",
            rule.kind
        );
        let hint = "if only those values are meant, say so in its `maths` too, as in `(forall c in C: V(c) in {1, 2}) and …`";
        return Err(rule.span.diagnostic(fault).with_hint(hint).into());
    }
    theory.values.iter_mut().for_each(|values| values.unclaimed = probed.critical.iter().copied().collect());
    Ok(())
}
