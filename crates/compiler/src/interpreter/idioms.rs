//! Calls of the prelude's terms that become one constraint each. `None` leaves a call to its formula.

use clausoku_encodings::global::{Global, MOST_ADDED, MOST_CLASSES, MOST_PLACES, MOST_WORDS, sets_adding_to};
use clausoku_language::formula::{Idiom, Primitive, Reading};
use clausoku_language::puzzle::{Number, Value};
use itertools::Itertools;

use super::outcome::Grounded;
use super::state::Interpreter;
use crate::circuit::{Form, Quantity, Truth};
use crate::symbolic::{Layout, Symbolic};

/// The most numbers whose selections are listed.
const MOST_SELECTED: usize = 20;

impl Interpreter<'_> {
    /// The arguments are in the current frame.
    #[inline(never)]
    pub(super) fn idiom(&mut self, idiom: Idiom) -> Grounded<Option<Symbolic>> {
        if self.probe.is_some() {
            return Ok(None);
        }
        let first = self.local(0)?;
        let number = |quantity: Quantity| Symbolic::from(Form::from(quantity));
        let truth = match idiom {
            Idiom::FirstDropsTo => {
                let Some(letters) = self.letters_of(&first) else { return Ok(None) };
                let ((drop, exists), wanted) = (self.circuit.first_drop(letters)?, self.local(1)?);
                let is_wanted = self.equal(&number(drop), &wanted)?;
                Some(self.circuit.and(exists, is_wanted))
            }
            Idiom::Standing => {
                let counts = self.local(1).map(|others| self.standing(&first, &others))?;
                let items = counts.map(|counts| counts.map(|count| (Truth::TRUE, number(count))));
                return Ok(items.map(|items| Symbolic::collection(items.into(), Layout::List)));
            }
            Idiom::IsNumbered => self.follow_route(&first)?,
            Idiom::Place => return self.place(&first),
            Idiom::Tally => return Ok(self.tally(&first)),
            Idiom::VisibleCount => {
                let ground = match self.local(1)?.known() {
                    Some(Value::Absent) => None,
                    Some(Value::Number(ground)) => Some(ground),
                    _ => return Ok(None),
                };
                return Ok(self
                    .letters_of(&first)
                    .map(|letters| number(self.circuit.records(letters, ground))));
            }
            Idiom::SomeAddUpTo => self.local(1).map(|total| self.some_add_up_to(&first, &total))?,
            Idiom::AllDifferentLists => self.all_different_lists(&first),
            Idiom::AreAnagrams => self.are_anagrams(&first),
            Idiom::IsSandwich => self.local(1).map(|total| self.is_sandwich(&first, &total))?,
            Idiom::ShowsEach => self.local(1).map(|classes| self.shows_each(&first, &classes))?,
        };
        Ok(truth.map(Symbolic::from))
    }

    /// The items of a collection, if all are surely there and can be letters.
    pub(super) fn plain_items(&self, collection: &Symbolic) -> Option<Vec<Quantity>> {
        collection.quantities().filter(|letters| self.circuit.are_letters(letters))
    }

    /// The same, for a list in a known order that is short enough for a constraint.
    pub(super) fn letters_of(&self, list: &Symbolic) -> Option<Vec<Quantity>> {
        self.plain_items(list)
            .filter(|letters| letters.len() <= MOST_PLACES && list.layout() == Some(Layout::List))
    }

    fn lists_of_letters(&self, lists: &Symbolic) -> Option<Vec<Vec<Quantity>>> {
        let each =
            lists.items().map(|(present, list)| self.letters_of(&list).filter(|_| present == Truth::TRUE));
        let lists: Vec<_> = each.collect::<Option<_>>()?;
        self.circuit.are_letters(&lists.iter().map(|list| list[0]).collect_vec()).then_some(lists)
    }

    fn tally(&mut self, list: &Symbolic) -> Option<Symbolic> {
        let letters = self.letters_of(list)?;
        let (values, counts) = (self.circuit.values(letters[0]).to_vec(), self.circuit.counts(letters));
        let times = |&symbol: &i64| {
            let count =
                values.binary_search(&symbol.into()).map_or(0.into(), |place| Form::from(counts[place]));
            (Truth::TRUE, count.into())
        };
        Some(Symbolic::collection(self.theory.board.symbols().iter().map(times).collect(), Layout::List))
    }

    fn are_anagrams(&mut self, lists: &Symbolic) -> Option<Truth> {
        let mut lists = self.lists_of_letters(lists)?.into_iter();
        let counts = self.circuit.counts(lists.next()?);
        let each =
            lists.map(|letters| self.circuit.global(Global::Counts { letters, counts: counts.clone() }));
        let each = each.collect_vec();
        Some(self.circuit.all(each))
    }

    fn all_different_lists(&mut self, lists: &Symbolic) -> Option<Truth> {
        let mut lists = self.lists_of_letters(lists)?;
        lists.sort_by_key(Vec::len);
        let each = lists.chunk_by(|a, b| a.len() == b.len()).map(|alike| {
            self.circuit.global(Global::DifferentWords { letters: alike.concat(), length: alike[0].len() })
        });
        let each = each.collect_vec();
        Some(self.circuit.all(each))
    }

    fn is_sandwich(&mut self, list: &Symbolic, total: &Symbolic) -> Option<Truth> {
        let letters = self.letters_of(list)?;
        let scale = Number::from(self.circuit.scale(letters[0])?);
        let total = total.form()?.as_constant()?.checked_mul(scale)?.whole()?;
        let values = self.circuit.values(letters[0]);
        let is_small = |value: &Number| value.numerator().unsigned_abs() < 1 << 24;
        let fits = values.len() <= MOST_ADDED && values.iter().chain([&scale, &total.into()]).all(is_small);
        (fits && letters.len() >= 2).then(|| self.circuit.global(Global::Filling { letters, total }))
    }

    fn shows_each(&mut self, list: &Symbolic, classes: &Symbolic) -> Option<Truth> {
        let (letters, known) = (self.letters_of(list)?, classes.known()?);
        let values = self.circuit.values(letters[0]);
        let place = |member: &Value| match member {
            Value::Number(number) => values.binary_search(number).ok(),
            _ => None,
        };
        let places = |class: &Value| {
            Some(class.items()?.iter().filter_map(place).fold(0, |set, place| set | 1 << place))
        };
        let classes: Vec<u64> = known.items()?.iter().map(places).collect::<Option<_>>()?;
        let are_apart = classes.iter().tuple_combinations().all(|(a, b)| a & b == 0);
        (classes.len() <= MOST_CLASSES && are_apart)
            .then(|| self.circuit.global(Global::Covers { letters, classes }))
    }

    /// Lists the selections that would make the total, of which one must lie in the set.
    fn some_add_up_to(&mut self, set: &Symbolic, total: &Symbolic) -> Option<Truth> {
        let whole = |number: &Symbolic| number.form()?.as_constant()?.whole();
        let total = whole(total)?;
        let mut members: Vec<_> =
            set.items().map(|(present, item)| Some((whole(&item)?, present))).collect::<Option<_>>()?;
        members.sort_unstable();
        if members.first().is_some_and(|&(least, _)| least >= 0) {
            members.retain(|&(value, _)| value <= total);
        }
        let (values, guards): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        let selections = (values.len() <= MOST_SELECTED).then(|| sets_adding_to(&values, total))?;
        let within = |selection: u64| {
            self.circuit.all(
                guards.iter().enumerate().filter(|(place, _)| selection >> place & 1 == 1).map(|(_, &it)| it),
            )
        };
        let each = selections.into_iter().filter(|&selection| selection != 0).map(within).collect_vec();
        Some(self.circuit.any(each))
    }

    fn standing(&mut self, line: &Symbolic, others: &Symbolic) -> Option<[Quantity; 2]> {
        let (line, others) = (line.known()?, others.known()?);
        let (line, board) = (line.items()?, &self.theory.board);
        let mut lines = others
            .items()?
            .iter()
            .filter_map(Value::items)
            .filter(|other| other.len() == line.len())
            .collect_vec();
        let own = lines.iter().positions(|&other| other == line).at_most_one().ok()?;
        lines.extend(own.is_none().then_some(line));
        let own = own.unwrap_or(lines.len() - 1);
        let (digits, mut letters) =
            (self.numbers(Primitive::Digit), Vec::with_capacity(lines.len() * line.len()));
        for member in lines.iter().copied().flatten() {
            let &Value::Cell(cell) = member else { return None };
            letters.push(digits.get(board.encloses(cell).then(|| board.index(cell))?)?.quantity()?);
        }
        (lines.len() <= MOST_WORDS && self.circuit.are_letters(&letters)).then_some(())?;
        self.read_digits_unasked |= self.reading == Reading::Unspecified;
        Some(self.circuit.rank(letters, line.len(), own))
    }
}
