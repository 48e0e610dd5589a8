//! From a puzzle to a constraint string with exactly its solutions. What ISS lacks is refused by name.

mod arguments;
mod chaos;
mod grid;
mod kinds;
mod outside;
mod sheet;
mod tables;

use clausoku_language::puzzle::{Clue, Puzzle, Shape, Statement, Use};
use clausoku_language::rules::{Usage, embedded_clue};
use clausoku_language::source::Span;

use self::arguments::{Arguments, refusal};
use self::grid::Grid;
use self::sheet::Sheet;
use crate::houses::houses;
use crate::results::Result;
use crate::writing::check_arguments;

pub(crate) fn write(puzzle: &Puzzle) -> Result<String> {
    puzzle.check_whole()?;
    if let Some(line) = &puzzle.value_line {
        return Err(refusal(&line.span, "a `value` line"));
    }
    if let Some(kind) = puzzle.custom_kinds.first() {
        return Err(refusal(&kind.names[0].span, &format!("the custom rule `{}`", kind.names[0].text)));
    }
    let theory = check_arguments(puzzle)?;
    let (mut groups, mut others, mut chaos) = (Vec::new(), Vec::new(), None);
    let partition = theory.usages.iter().find(|usage| usage.clue.is_none() && usage.kind() == "partition");
    let declared = puzzle.unknowns.iter().find(|unknown| matches!(unknown.shape, Shape::Structure(_)));
    for (place, clue) in puzzle.clues.iter().enumerate() {
        let written = plain(clue)?;
        let usage =
            theory.usages.iter().find(|usage| usage.clue == Some(place)).expect("a plain clue has one");
        let mut args = Arguments::new(usage, &clue.span);
        match usage.kind() {
            "sudoku" if args.is_default("houses") => groups.extend(houses(&puzzle.board)),
            "sudoku" => groups.extend(args.groups("houses")?),
            "unique" => groups.push(args.cells("cells")?),
            "unique-regions" if args.is_default("regions") => groups.extend_from_slice(&puzzle.board.regions),
            "unique-regions" => {
                let found = declared
                    .zip(partition)
                    .filter(|(unknown, _)| chaos::is_about(written, &unknown.name.text));
                let (unknown, usage) = found.ok_or_else(|| args.refusal("on these regions"))?;
                chaos = Some((&*unknown.name.text, chaos::region_size(usage, &unknown.span)?));
            }
            _ => others.push((written, usage, &clue.span)),
        }
    }
    let grid = Grid::new(puzzle, groups, chaos)?;
    let mut sheet = Sheet::new(&grid);
    puzzle.givens().for_each(|(cell, digit)| sheet.restrict(&[cell], |other| other == digit));
    for (written, usage, span) in others {
        add(&mut sheet, puzzle, written, usage, span)?;
    }
    Ok(grid.declarations() + &sheet.finish()?.concat())
}

fn plain(clue: &Clue) -> Result<&Use> {
    let what = match &clue.statement {
        _ if !clue.asserted => "a `maybe` clue",
        Statement::Use(written) => return Ok(written),
        Statement::Formula(_) => "a `rule` line",
        Statement::Not(_) => "a clue with `not`",
        Statement::Provided(..) => "a clue that holds only under a condition",
    };
    Err(refusal(&clue.span, what))
}

fn add(sheet: &mut Sheet, puzzle: &Puzzle, written: &Use, usage: &Usage, span: &Span) -> Result<()> {
    let mut args = Arguments::new(usage, span);
    if sheet.grid.chaos.is_some_and(|(name, _)| chaos::is_about(written, name)) {
        return sheet.chaos_clue(&mut args).and_then(|()| args.check_rest());
    }
    if !matches!(usage.kind(), "any-of" | "all-of") {
        return sheet.clue(&mut args).and_then(|()| args.check_rest());
    }
    let list = written.arguments.iter().find_map(|argument| argument.value.as_ref()?.items());
    let mut branches = Vec::new();
    for datum in list.ok_or_else(|| args.refusal("with a formula for an argument"))? {
        let inner = embedded_clue(datum)?;
        let mut alone = Puzzle::blank(puzzle.board.clone(), span.clone());
        (alone.unknowns, alone.definitions) = (puzzle.unknowns.clone(), puzzle.definitions.clone());
        alone.assert(inner.clone());
        let theory = check_arguments(&alone)?;
        let usage = theory.usages.last().ok_or_else(|| args.refusal("around a `maybe` clue"))?;
        if args.kind() == "all-of" {
            add(sheet, puzzle, &inner, usage, span)?;
        } else {
            let mut branch = sheet.branch();
            add(&mut branch, puzzle, &inner, usage, span)?;
            branches.push(branch.finish()?);
        }
    }
    if args.kind() == "any-of" {
        sheet.choice(branches);
    }
    Ok(())
}
