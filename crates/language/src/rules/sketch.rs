//! Sketches: rule lines with holes, which a front end fills with the cells that a setter chose.

use itertools::Itertools;

use super::drawing::Form;
use super::kind::{Kind, Parameter};
use crate::formula::Type;
use crate::puzzle::{BLANK, Cell, Sketch};
use crate::source::{Diagnostic, Result};

/// Those that the kind lists, or else its own cells and each parameter that it requires, with a line for each
/// choice among their words. Each has the kind's name in front, and a title.
pub(super) fn sketches_of(kind: &Kind) -> Vec<Sketch> {
    let written = kind.definition.sketches.clone().unwrap_or_else(|| {
        from_parameters(kind).into_iter().map(|line| Sketch { title: String::new(), line }).collect()
    });
    let words = |sketch: &Sketch| sketch.line.split(' ').map(|word| word.replace('"', "")).collect_vec();
    let is_shared = |word: &String| written.iter().all(|other| words(other).contains(word));
    let whole = |sketch: &Sketch| {
        let own = words(sketch).into_iter().filter(|word| !is_shared(word) && !word.contains(['{', '?']));
        let title = match sketch.title.as_str() {
            "" => std::iter::once(kind.name().replace('-', " ")).chain(own).join(" "),
            title => title.into(),
        };
        Sketch { title, line: format!("{} {}", kind.name(), sketch.line).trim_end().into() }
    };
    written.iter().map(whole).collect()
}

fn from_parameters(kind: &Kind) -> Vec<String> {
    let required = || kind.parameters.iter().filter(|parameter| parameter.default.is_none());
    let has_first = required().any(|parameter| parameter.ty == Type::Cell);
    let primary = kind.primary().map(|index| &kind.parameters[index].name);
    let named = required().filter(|parameter| Some(&parameter.name) != primary);
    let named = named.map(|parameter| arguments(parameter, has_first));
    let first = primary.map(|_| vec![if has_first { "{rest}" } else { "{cells}" }.to_owned()]);
    first.into_iter().chain(named).multi_cartesian_product().map(|words| words.join(" ")).collect()
}

fn arguments(Parameter { name, ty, keywords, .. }: &Parameter, has_first: bool) -> Vec<String> {
    let depth_of_cells = std::iter::successors(Some(ty), |ty| ty.member()).position(|ty| *ty == Type::Cell);
    let value = match (ty, depth_of_cells) {
        (Type::Enum(members), _) if keywords.is_empty() => {
            return members.iter().map(|member| format!("{name} \"{member}\"")).collect();
        }
        (Type::Enum(_), _) => return keywords.clone(),
        (Type::Boolean, _) => "true",
        (Type::Text, _) => "\"\"",
        (_, Some(0)) => "{first}",
        (_, Some(1 | 2)) if has_first => "{rest}",
        (_, Some(1)) => "{cells}",
        (_, Some(2)) => "{groups}",
        _ if ty.is_numeric() => BLANK,
        _ if ty.member().is_some_and(Type::is_numeric) => "[?]",
        _ => "[]",
    };
    vec![format!("{name} {value}")]
}

/// The rule lines that a sketch of `kind` gives for some groups of cells, each in the order in which it was drawn.
///
/// For a kind that is drawn as a line, each group is a clue of its own, and one that ends where it began is a loop.
/// A group of one cell goes on from the last.
pub(super) fn lines_of(kind: &Kind, sketch: &str, groups: &[Vec<Cell>]) -> Result<Vec<String>> {
    let has_path = ["{cells}", "{rest}", "{inner}"].iter().any(|hole| sketch.contains(hole));
    if !has_path || !(kind.draws(Form::Line) || kind.draws(Form::Arrow)) {
        return fill(sketch, groups);
    }
    let joined = groups.iter().cloned().coalesce(|path, next| match next.len() {
        1 => Ok([path, next].concat()),
        _ => Err((path, next)),
    });
    let lines =
        |path: Vec<Cell>| match &path[..] {
            [] | [_] => Err(Diagnostic::new("this rule needs at least two cells")),
            [first, .., last] if first != last => fill(sketch, &[path]),
            _ if kind.index_of("loop").is_some() => fill(&format!("{sketch} loop true"), &[path]),
            _ => Err(Diagnostic::new(format!("`{}` cannot be a loop", kind.name()))
                .with_hint("stop one cell short")),
        };
    joined.pad_using(1, |_| vec![]).map(lines).flatten_ok().collect()
}

fn fill(sketch: &str, groups: &[Vec<Cell>]) -> Result<Vec<String>> {
    let cells = groups.iter().flatten().copied().unique().collect_vec();
    let mut steps = groups.iter().flat_map(|group| group.windows(2)).collect_vec();
    if steps.is_empty() {
        steps.extend(cells.windows(2));
    }
    let path = |cells: &[Cell]| (!cells.is_empty()).then(|| cells.iter().join("-"));
    let list = |paths: &[&[Cell]]| {
        let item = |cells: &&[Cell]| if let [cell] = cells { Some(format!("[{cell}]")) } else { path(cells) };
        let items = paths.iter().map(item).collect::<Option<Vec<_>>>().filter(|items| !items.is_empty())?;
        Some(format!("[{}]", items.join(", ")))
    };
    let least =
        |line: fn(Cell) -> usize| cells.iter().copied().map(line).min().map(|least| least.to_string());
    let (last, all) = (cells.len().saturating_sub(1), groups.iter().map(Vec::as_slice).collect_vec());
    let each_step = sketch.contains("{step}");
    let line = |step: &[Cell]| {
        let holes = [
            ("{cells}", path(&cells), "a cell"),
            ("{sorted}", path(&cells.iter().copied().sorted().collect_vec()), "a cell"),
            ("{inner}", cells.get(1..last).and_then(path), "three cells"),
            ("{rest}", cells.get(1..).and_then(path), "two cells"),
            ("{step}", path(step), "two cells"),
            ("{steps}", list(&steps), "two cells"),
            ("{first}", cells.get(..1).and_then(path), "a cell"),
            ("{last}", path(&cells[last..]), "a cell"),
            ("{top}", least(Cell::row), "a cell"),
            ("{left}", least(Cell::column), "a cell"),
            ("{groups}", list(&all), "a cell"),
            ("{group3}", all.get(2).and_then(|group| path(group)), "three groups of cells"),
            ("{group2}", all.get(1).and_then(|group| path(group)), "two groups of cells"),
            ("{group1}", all.first().and_then(|group| path(group)), "a cell"),
        ];
        let mut used = holes.into_iter().filter(|(hole, ..)| sketch.contains(hole));
        used.try_fold(sketch.to_owned(), |line, (hole, filling, wanted)| {
            let lack = || Diagnostic::new(format!("this rule needs at least {wanted}"));
            Ok(line.replace(hole, &filling.ok_or_else(lack)?))
        })
    };
    if each_step && !steps.is_empty() {
        steps.iter().map(|step| line(step)).collect()
    } else {
        Ok(vec![line(&[])?])
    }
}
