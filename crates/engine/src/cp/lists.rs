//! Many short lists in one allocation, which is quicker to make, to read and to drop.

use std::ops::Index;

#[derive(Clone)]
pub(super) struct Lists<T> {
    /// Where each list starts, and then where the last ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self::with_capacity(0, 0)
    }
}

impl<T> Lists<T> {
    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { starts, items: Vec::with_capacity(items) }
    }

    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.push_with(|items| items.extend(list));
    }

    /// Adds the list of what `fill` appends.
    #[inline]
    pub fn push_with(&mut self, fill: impl FnOnce(&mut Vec<T>)) {
        fill(&mut self.items);
        self.starts.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }
}

impl<T: Copy> Lists<T> {
    /// So many lists, from items that each name their own. They keep their order.
    pub fn grouped(lists: usize, items: &[(u32, T)]) -> Self {
        let mut starts = vec![0; lists + 1];
        items.iter().for_each(|&(list, _)| starts[list as usize] += 1);
        starts.iter_mut().fold(0, |total, start| {
            *start += total;
            *start
        });
        let mut sorted = Vec::from_iter(items.iter().map(|&(_, item)| item));
        for &(list, item) in items.iter().rev() {
            starts[list as usize] -= 1;
            sorted[starts[list as usize] as usize] = item;
        }
        Self { starts, items: sorted }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        let ends = &self.starts[list..list + 2];
        &self.items[ends[0] as usize..ends[1] as usize]
    }
}
