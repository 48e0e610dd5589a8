//! Runs through collections, and builds lists. The items of a list wait on a stack until it is complete.

use std::sync::Arc;

use clausoku_base::with_stack;
use clausoku_language::formula::{CollectionOp, Expr, Node, Primitive, Term};
use clausoku_language::puzzle::Value;

use super::handles::Handle;
use super::outcome::Run;
use super::state::{Interpreter, LONGEST_LIST, Polarity};
use crate::circuit::Truth;
use crate::symbolic::{Layout, Symbolic};

/// A collection that is to be run through.
pub(super) enum Source<'a> {
    /// The first, and how many.
    Integers(i64, usize),
    Borrowed(&'a [Value]),
    Known(Arc<[Value]>),
    Symbolic(Symbolic),
}

impl Source<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Integers(_, count) => *count,
            Self::Borrowed(items) => items.len(),
            Self::Known(items) => items.len(),
            Self::Symbolic(all) => all.items().len(),
        }
    }

    /// The integers between two numbers, if both are whole and they are not many.
    pub fn between(least: Handle, most: Handle) -> Option<Self> {
        let (Handle::Whole(least), Handle::Whole(most)) = (least, most) else { return None };
        let width = most.checked_sub(least).filter(|&width| width < LONGEST_LIST)?;
        Some(Self::Integers(least, usize::try_from(width + 1).unwrap_or(0)))
    }
}

impl<'a> Interpreter<'a> {
    /// An interval is not written out, nor a known set copied to a list.
    pub(super) fn source(&mut self, expr: &'a Expr) -> Run<Source<'a>> {
        let mark = self.conditions.len();
        let (primitive, operands) = match &expr.node {
            Node::Primitive(primitive, operands) if !expr.is_tall() => (Some(*primitive), &operands[..]),
            _ => (None, &[][..]),
        };
        let all = match (primitive, operands) {
            (Some(listing @ Primitive::Collection(CollectionOp::ToList)), [set]) => match self.source(set)? {
                Source::Symbolic(set) => {
                    let set = self.heap.hold(set);
                    self.of_one(listing, set)?
                }
                known => return Ok(known),
            },
            (Some(interval @ Primitive::Collection(CollectionOp::Interval)), [least, most]) => {
                let (least, most) = (self.operand(least)?, self.operand(most)?);
                if let Some(integers) = Source::between(least, most) {
                    return Ok(integers);
                }
                let all = self.of_two(interval, least, most);
                self.settle(expr, mark, all)?
            }
            _ => self.operand(expr)?,
        };
        Ok(match (all, self.heap.compound(all)) {
            (Handle::Borrowed(Value::List(items) | Value::Set(items)), _) => Source::Borrowed(items),
            (_, Some(Value::List(items) | Value::Set(items))) => Source::Known(items.clone()),
            _ => Source::Symbolic(self.heap.symbolic(all)),
        })
    }

    /// Binds a name to the item at `place`, and says where that is present.
    #[inline(always)]
    pub(super) fn bind(&mut self, slot: usize, source: &Source<'a>, place: usize) -> Run<Truth> {
        self.step()?;
        let (present, item) = match source {
            Source::Integers(first, _) => (Truth::TRUE, Handle::Whole(first + place as i64)),
            Source::Borrowed(items) => (Truth::TRUE, (&items[place]).into()),
            Source::Known(items) => (Truth::TRUE, self.heap.hold_copy(&items[place])),
            Source::Symbolic(all) => self.guarded_item(all, place),
        };
        self.stack[self.base + slot] = item;
        Ok(present)
    }

    #[inline(never)]
    fn guarded_item(&mut self, all: &Symbolic, place: usize) -> (Truth, Handle<'a>) {
        let (present, item) = all.guarded_items()[place].clone();
        (present, self.heap.hold(item))
    }

    /// The list that `term` collects, or else what an operation `then` makes of it.
    #[inline(never)]
    pub(super) fn collect(&mut self, term: &'a Expr, then: Option<CollectionOp>) -> Run<Handle<'a>> {
        let &Node::Collect { slot, ref source, ref filter, ref item } = &term.node else {
            return Err(self.ill_typed());
        };
        let (filter, first, mark) = (filter.as_deref(), self.items.len(), self.conditions.len());
        let source = self.source(source);
        if let (Ok(Source::Symbolic(parts)), Some(filter), Some(CollectionOp::Size)) = (&source, filter, then)
            && let Some(count) = self.count_parts_met(parts, slot, filter)
        {
            return Ok(self.heap.hold_form(count));
        }
        let source = source.and_then(|source| {
            if filter.is_some_and(|filter| self.is_never(filter, true, slot, source.len())) {
                return Ok(source);
            }
            let done = item
                .reading_of(slot)
                .filter(|_| filter.is_none())
                .map_or(0, |read| self.read_each(read, &source));
            (done..source.len())
                .try_for_each(|place| self.collect_item(slot, &source, place, filter, item))?;
            Ok(source)
        });
        let quick = then.filter(|_| source.is_ok()).and_then(|operation| self.of_items(operation, first));
        if let Some(result) = quick {
            self.items.truncate(first);
            return Ok(result);
        }
        let list = source.and_then(|source| match source {
            Source::Symbolic(all) => {
                let keeps_all = filter.is_none() && self.items.len() - first == all.items().len();
                let list = self.listed(first, all.layout().map_or(Layout::List, Layout::listed))?;
                Ok(self.heap.hold(if keeps_all { list.drawn_from(&all) } else { list }))
            }
            _ => self.listed(first, Layout::List).map(|list| self.heap.hold(list)),
        });
        self.items.truncate(first);
        let Some(operation) = then else { return list };
        let list = if list.is_ok() { list } else { self.settle(term, mark, list) }?;
        self.of_one(Primitive::Collection(operation), list)
    }

    /// Adds the `face`, `D` or `V` of each cell while they are on the board, and says how many it added.
    fn read_each(&mut self, primitive: Primitive, cells: &Source<'a>) -> usize {
        let cells = match cells {
            Source::Borrowed(cells) => *cells,
            Source::Known(cells) => &cells[..],
            _ => return 0,
        };
        let (mut items, board) = (std::mem::take(&mut self.items), &self.theory.board);
        let (numbers, first) = (self.plain_numbers(primitive).unwrap_or_default(), items.len());
        for cell in cells {
            let Some(&number) =
                (if let Value::Cell(cell) = cell { numbers.get(board.index(*cell)) } else { None })
            else {
                break;
            };
            items.push((Truth::TRUE, number));
        }
        self.items = items;
        self.circuit.work += (self.items.len() - first) as u64;
        self.items.len() - first
    }

    #[inline(always)]
    fn collect_item(
        &mut self,
        slot: usize,
        source: &Source<'a>,
        place: usize,
        filter: Option<&'a Expr>,
        item: &'a Expr,
    ) -> Run<()> {
        let mark = self.heap.mark();
        let mut guard = self.bind(slot, source, place)?;
        if let Some(filter) = filter {
            let passes = self.run_under(guard, filter, Polarity::Both)?.and_then(Handle::truth);
            guard = self.circuit.and(guard, passes.unwrap_or(Truth::TRUE));
        }
        match self.run_under(guard, item, Polarity::Both)? {
            Some(item) => self.items.push((guard, self.heap.release_but(mark, item))),
            None => self.heap.release(mark),
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn list_of(&mut self, terms: &'a [Term]) -> Run<Handle<'a>> {
        let first = self.items.len();
        let gathered = terms.iter().try_for_each(|term| {
            let item = self.operand(term)?;
            self.items.push((Truth::TRUE, item));
            Ok(())
        });
        let list = gathered.and_then(|()| self.listed(first, Layout::List));
        self.items.truncate(first);
        Ok(self.heap.hold(list?))
    }

    /// The list of the items from `first` on.
    fn listed(&mut self, first: usize, layout: Layout) -> Run<Symbolic> {
        let (items, heap) = (&self.items[first..], &self.heap);
        if layout == Layout::List
            && items.iter().all(|&(guard, item)| guard == Truth::TRUE && heap.is_known(item))
        {
            let known: Arc<[Value]> =
                items.iter().map(|&(_, item)| heap.known(item).unwrap_or(Value::Absent)).collect();
            return self.pay_for_nested(&known).map(|()| Symbolic::Known(Value::List(known)));
        }
        let items = items.iter().map(|&(guard, item)| (guard, heap.symbolic(item))).collect();
        self.list(items, layout).map_err(|stop| self.halt(stop))
    }

    /// As [`list`](Self::list) does.
    fn pay_for_nested(&mut self, items: &[Value]) -> Run<()> {
        items.iter().filter_map(Value::items).try_for_each(|inner| {
            self.circuit.work += inner.len() as u64 / 4;
            self.step()?;
            match inner.first().and_then(Value::items) {
                Some(_) => with_stack(|| self.pay_for_nested(inner)),
                None => Ok(()),
            }
        })
    }
}
