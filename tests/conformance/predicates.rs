//! The published "Shared predicates" against the prelude, which defines the same names in its own way.

use std::sync::Arc;

use clausoku::Puzzle;
use clausoku_base::Deadline;
use clausoku_judge::Judge;
use clausoku_language::formula::{Checker, Definition, Expr, Library, Node, Scope, Signature, Type};
use clausoku_language::puzzle::{Answer, Board, Number, Value};
use clausoku_language::rules::{Catalogue, PRELUDE, Rule, Theory};
use clausoku_language::source::{Excerpt, Span};
use fastrand::Rng;
use itertools::Itertools;

const TRIALS: usize = 400;

/// Above every number that is drawn, so that no factor or quotient is out of reach.
const INTEGER_BOUND: i64 = 40;

struct Published {
    library: Library,
    /// The first word and the name of each declaration.
    declared: Vec<(String, String)>,
}

impl Published {
    fn read() -> Option<Self> {
        let page = super::shared("spec/predicates.txt")?;
        let is_declaration = |line: &&str| {
            line.ends_with(';')
                && ["input ", "type ", "primitive ", "term "].iter().any(|word| line.starts_with(word))
        };
        let lines = page.lines().filter(is_declaration).collect_vec();
        let library = Library::parse(&excerpt(&lines.join("\n")), Some(&PRELUDE)).unwrap();
        let words = lines.iter().map(|line| line.split(' ').next().unwrap().to_owned());
        let declared = words.zip(library.names().into_iter().map(str::to_owned)).collect();
        Some(Self { library, declared })
    }

    fn named(&self, word: &str) -> Vec<&str> {
        self.declared.iter().filter(|(sort, _)| sort == word).map(|(_, name)| name.as_str()).collect()
    }
}

fn excerpt(text: &str) -> Excerpt {
    Excerpt::verbatim(Span::of_input("formula", text))
}

fn definition<'a>(library: &'a Library, name: &str) -> &'a Definition {
    let found = library.get(name).unwrap_or_else(|| panic!("nothing is called `{name}`"));
    found.unwrap_or_else(|fault| panic!("{name}: {fault}"))
}

#[test]
fn every_declaration_checks_and_the_prelude_offers_it_with_the_same_types() {
    let Some(published) = Published::read() else { return };
    assert_eq!(
        ["input", "type", "primitive", "term"].map(|word| published.named(word).len()),
        [8, 3, 17, 69]
    );
    for (_, name) in &published.declared {
        match (definition(&published.library, name), definition(&PRELUDE, name)) {
            (Definition::Integers, Definition::Integers) => {}
            (Definition::Type(theirs), Definition::Type(ours)) => assert!(theirs.fits(ours), "{name}"),
            (Definition::Term(theirs, _), Definition::Term(ours, _)) => {
                let types = |signature: &Signature| {
                    let parameters = signature.parameters.as_ref();
                    (
                        parameters.map(|all| all.iter().map(|(_, ty)| ty.clone()).collect_vec()),
                        signature.result.clone(),
                    )
                };
                let (mut theirs, ours) = (types(theirs), types(ours));
                // An enumeration of the prelude may have more members.
                for (their, our) in theirs.0.iter_mut().flatten().zip(ours.0.iter().flatten()) {
                    if matches!(our, Type::Enum(_)) && their.fits(our) {
                        *their = our.clone();
                    }
                }
                assert_eq!(theirs, ours, "{name}");
            }
            _ => panic!("`{name}` is a different sort of thing in the prelude"),
        }
    }
}

#[test]
fn every_term_agrees_with_the_prelude_on_random_arguments() {
    let Some(published) = Published::read() else { return };
    let mut rng = Rng::with_seed(1);
    let terms = published.named("term").into_iter();
    let faults = terms.filter_map(|name| compare(name, definition(&published.library, name), &mut rng).err());
    let faults = faults.collect_vec();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_comparison_notices_other_values_and_other_gaps() {
    let variants = "term high(x:number): boolean = x ≥ 5;
        term first(L:list<cell>, k:position): list<cell> = ⟨L[n] : n∈[0,k)⟩;
        term sum_D(S:collection<cell>): position = sum c∈setOf(S): D(c);";
    let library = Library::parse(&excerpt(variants), Some(&PRELUDE)).unwrap();
    for name in ["high", "first", "sum_D"] {
        let fault = compare(name, definition(&library, name), &mut Rng::with_seed(1)).unwrap_err();
        assert!(fault.contains("differs"), "{fault}");
    }
}

/// Fails with a call on which the prelude's `name` is not `theirs`, or if the trials showed too little.
fn compare(name: &str, theirs: &Definition, rng: &mut Rng) -> Result<(), String> {
    let Definition::Term(signature, _) = theirs else { panic!("`{name}` is no term") };
    let is_statement = signature.result == Type::Boolean;
    let mut seen = [false; 2];
    for _ in 0..TRIALS {
        // The published `connected` tries every route.
        let world = World::random(if name == "connected" { 4 } else { 81 }, rng);
        let arguments =
            signature.parameters.iter().flatten().map(|(_, ty)| world.argument(ty, rng)).join(", ");
        let (their_call, our_call) = (format!("theirs({arguments})"), format!("{name}({arguments})"));
        let holds = |formula: &str| world.holds(formula, theirs);
        // A term equals itself just where it is defined.
        let observed =
            |call: &str| holds(&if is_statement { call.into() } else { format!("{call} = {call}") });
        let outcome = observed(&their_call);
        if outcome != observed(&our_call) || (outcome && !holds(&format!("{their_call} = {our_call}"))) {
            return Err(format!(
                "{our_call} differs on {:?}, with r = {}",
                world.theory.board, world.relation
            ));
        }
        seen[usize::from(outcome)] = true;
    }
    match seen {
        [_, false] => Err(format!("`{name}` was never true or defined")),
        [false, _] if is_statement => Err(format!("`{name}` was never false")),
        _ => Ok(()),
    }
}

/// A rectangle, as the specification has no other boards, and a finished answer on it.
struct World {
    theory: Theory,
    answer: Answer,
    /// The value of `r`, since a record cannot be written in a formula.
    relation: Value,
}

impl World {
    fn random(most_cells: u16, rng: &mut Rng) -> Self {
        let longest = if rng.u8(..8) == 0 { 9 } else { 4 };
        let rows = rng.u16(1..=longest.min(most_cells));
        let columns = rng.u16(1..=longest.min(most_cells / rows));
        let mut symbols = (-2..=9).collect_vec();
        rng.shuffle(&mut symbols);
        symbols.truncate(rng.usize(1..=9));
        let mut board = Board::rectangle(rows, columns, symbols);
        let regions = board.cells().into_group_map_by(|_| rng.u8(..3));
        board.regions = regions.into_values().sorted().collect();

        let mut answer = Answer::default();
        for cell in board.cells() {
            answer.digits.insert(cell, *rng.choice(board.symbols()).unwrap());
            answer.values.insert(cell, number(rng));
            answer.shading.insert(cell, rng.bool());
        }
        let mut puzzle = Puzzle::parse(
            "values",
            "---\nboard: {rows: 1, cols: 1, symbols: [1]}\n---\n```rules\nvalue-modifier\n```",
        )
        .unwrap()
        .into_data();
        puzzle.board = board;
        let theory = Theory::bind(&puzzle, &Catalogue::default(), Some(INTEGER_BOUND)).unwrap();

        let op = rng.choice(["difference", "at-least", "ratio", "sum", "less", "multiple", "shift"]).unwrap();
        let value = if rng.u8(..6) == 0 { Value::Absent } else { Value::Number(number(rng)) };
        let relation = Value::Record([("op".into(), Value::Text(op.into())), ("value".into(), value)].into());
        Self { theory, answer, relation }
    }

    /// A formula of the type, often one that breaks a precondition.
    fn argument(&self, ty: &Type, rng: &mut Rng) -> String {
        let board = &self.theory.board;
        let items = |member: &Type, rng: &mut Rng| {
            let length = rng.choice([0, 1, 1, 2, 2, 3, 3, 4, 5, 9]).unwrap();
            (0..length).map(|_| self.argument(member, rng)).join(", ")
        };
        match ty {
            Type::Boolean => rng.bool().to_string(),
            Type::Cell | Type::Variable(_) => rng.choice(board.cells().collect_vec()).unwrap().to_string(),
            Type::Digit if rng.u8(..8) > 0 => rng.choice(board.symbols()).unwrap().to_string(),
            Type::Digit | Type::Position => {
                rng.choice([-1, 0, 0, 0, 1, 1, 2, 2, 3, 4, 8, 9]).unwrap().to_string()
            }
            Type::Number | Type::Value => number(rng).to_string(),
            Type::Enum(members) => format!("{:?}", rng.choice(&**members).unwrap()),
            Type::Record(_) => "r".into(),
            // The product of a larger board would overflow.
            Type::Set(member)
                if **member == Type::Cell && board.cells().count() <= 16 && rng.u8(..4) == 0 =>
            {
                "C".into()
            }
            Type::Set(member) if **member == Type::Cell.set() && rng.bool() => {
                format!(
                    "Regions ∪ {{{}}}",
                    if rng.bool() { self.argument(member, rng) } else { String::new() }
                )
            }
            Type::Set(member) => format!("{{{}}}", items(member, rng)),
            Type::List(member) => format!("⟨{}⟩", items(member, rng)),
            Type::Collection(member) => {
                self.argument(&if rng.bool() { Type::Set } else { Type::List }(Arc::clone(member)), rng)
            }
            Type::Function(_, result) => {
                let term = rng.choice(["D(c)", "V(c)", "row(c)", "1 / col(c)"]).unwrap();
                format!("(λc:cell: {term}{})", if **result == Type::Boolean { " < 2" } else { "" })
            }
            _ => panic!("no argument of the type {ty}"),
        }
    }

    /// Checks the formula as a setter's is checked, but for the names `theirs` and `r`.
    fn holds(&self, formula: &str, theirs: &Definition) -> bool {
        let mut scope = Scope::new(&PRELUDE);
        scope.board = Some(&self.theory.board);
        scope.declared.insert("theirs".into(), theirs.clone());
        let (mut checker, text) = (Checker::new(&scope), excerpt(formula));
        checker.parameter(&excerpt("r"), checker.parse_type(&excerpt("PairRelation")).unwrap()).unwrap();
        let body =
            checker.formula(&text, &Type::Boolean).unwrap_or_else(|fault| panic!("{formula}: {fault}"));
        let relation = Expr::constant(self.relation.clone(), &text.span);
        let call = Expr::statement(Node::Call(checker.function("", None, body), vec![relation]), &text.span);
        let rule = Rule { formula: checker.function("", None, call), ..self.theory.rules[0].clone() };
        let verdict = Judge::default().holds(&self.theory, &rule, &self.answer, &Deadline::never());
        verdict.ok().flatten().unwrap_or_else(|| panic!("{formula} is not decided"))
    }
}

fn number(rng: &mut Rng) -> Number {
    Number::new(rng.i64(-3..=12), if rng.u8(..4) == 0 { 2 } else { 1 }).unwrap()
}
