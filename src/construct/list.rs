//! The list under both the open elements and the active formatting elements.

use std::ops::{Index, IndexMut};

/// Enough for most documents, and small enough for an allocator's quickest path.
const FIRST_BYTES: usize = 1024;

/// Names an item of a [`NamedList`] for as long as it is in the list, wherever it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Id(u32);

impl Id {
    /// No item. It leads to a default value before the first item, so following it needs no test.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn found(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

/// A list of named values. The standard searches its lists from the end and edits them in the
/// middle, which takes quadratic time on deep markup; here each of these takes constant time:
/// finding the last item of a name, telling which of two items comes later, and removing any item.
///
/// Names are small numbers, of which most are below `COMMON`.
#[derive(Clone, Debug)]
pub(super) struct NamedList<T, const COMMON: usize> {
    /// Items that have left the list stay linked after `last`, to be used again.
    items: Vec<Item<T>>,
    /// What [`Id::NONE`] leads to. It is not among the items, so an empty list allocates nothing.
    none: Item<T>,
    last: Id,
    len: u32,
    last_by_name: Vec<Id>,
}

#[derive(Clone, Debug, Default)]
struct Item<T> {
    value: T,
    name: u32,
    /// Increases along the list.
    rank: u64,
    before: Id,
    after: Id,
    namesake_before: Id,
    /// Stale in the last item of a name.
    namesake_after: Id,
}

impl<T: Default, const COMMON: usize> NamedList<T, COMMON> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            items: Vec::new(),
            none: Item::default(),
            last: Id::NONE,
            len: 0,
            last_by_name: Vec::new(),
        }
    }

    /// Appends an item, whose value is left over from an earlier one.
    #[inline(always)]
    pub fn push(&mut self, name: usize) -> (Id, &mut T) {
        let Item { after, rank, .. } = *self.item(self.last);
        let id = after.found().unwrap_or_else(|| self.grow());
        let namesake = std::mem::replace(self.last_named_mut(name), id);
        self.item_mut(namesake).namesake_after = id;
        (self.last, self.len) = (id, self.len + 1);
        let item = self.item_mut(id);
        (item.name, item.rank, item.namesake_before) = (name as u32, rank + 1, namesake);
        (id, &mut item.value)
    }

    #[cold]
    fn grow(&mut self) -> Id {
        if self.items.capacity() == 0 {
            self.items = Vec::with_capacity(FIRST_BYTES / size_of::<Item<T>>());
        }
        let id = Id(u32::try_from(self.items.len() + 1).expect("a list holds 2^32 items"));
        self.items.push(Item { before: self.last, ..Item::default() });
        self.item_mut(self.last).after = id;
        id
    }
}

impl<T, const COMMON: usize> NamedList<T, COMMON> {
    #[inline(always)]
    fn item(&self, id: Id) -> &Item<T> {
        self.items.get((id.0 as usize).wrapping_sub(1)).unwrap_or(&self.none)
    }

    #[inline(always)]
    fn item_mut(&mut self, id: Id) -> &mut Item<T> {
        self.items.get_mut((id.0 as usize).wrapping_sub(1)).unwrap_or(&mut self.none)
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.none.after = Id::NONE;
        (self.last, self.len) = (Id::NONE, 0);
        self.last_by_name.clear();
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    pub fn name(&self, id: Id) -> usize {
        self.item(id).name as usize
    }

    /// The most items that the list has held at once.
    #[inline(always)]
    pub fn peak_len(&self) -> usize {
        self.items.len()
    }

    #[inline(always)]
    pub fn last(&self) -> Id {
        self.last
    }

    #[inline(always)]
    pub fn last_named(&self, name: usize) -> Id {
        self.last_by_name.get(name).copied().unwrap_or(Id::NONE)
    }

    #[inline(always)]
    fn last_named_mut(&mut self, name: usize) -> &mut Id {
        if name >= self.last_by_name.len() {
            self.make_room_for(name);
        }
        &mut self.last_by_name[name]
    }

    #[cold]
    #[inline(never)]
    fn make_room_for(&mut self, name: usize) {
        self.last_by_name.resize(COMMON.max(name + 1), Id::NONE);
    }

    #[inline(always)]
    pub fn before(&self, id: Id) -> Id {
        self.item(id).before
    }

    /// The item after `id`; after [`Id::NONE`], the first.
    #[inline(always)]
    pub fn after(&self, id: Id) -> Id {
        if id == self.last { Id::NONE } else { self.item(id).after }
    }

    /// The nearest earlier item of the same name.
    #[inline(always)]
    pub fn namesake_before(&self, id: Id) -> Id {
        self.item(id).namesake_before
    }

    /// A number that is higher for a later item, and 0 for [`Id::NONE`].
    #[inline(always)]
    pub fn rank(&self, id: Id) -> u64 {
        self.item(id).rank
    }

    /// Removes the last item.
    #[inline(always)]
    fn pop(&mut self) -> &mut T {
        let id = self.last;
        let Item { name, before, namesake_before, .. } = *self.item(id);
        *self.last_named_mut(name as usize) = namesake_before;
        self.last = before;
        &mut self[id]
    }

    #[inline(always)]
    pub fn remove(&mut self, id: Id) -> &mut T {
        self.len -= 1;
        if id == self.last { self.pop() } else { self.remove_inner(id) }
    }

    fn remove_inner(&mut self, id: Id) -> &mut T {
        self.unlink_from_namesakes(id);
        self.relink_after(id, self.last);
        &mut self[id]
    }

    /// Moves an item one place towards the end.
    pub fn swap_with_next(&mut self, id: Id) {
        let next = self.after(id);
        if self.item(id).name == self.item(next).name {
            self.unlink_from_namesakes(id);
            self.link_after_namesake(id, next);
        }
        self.relink_after(id, next);
        (self.item_mut(id).rank, self.item_mut(next).rank) = (self.rank(next), self.rank(id));
        if self.last == next {
            self.last = id;
        }
    }

    fn relink_after(&mut self, id: Id, anchor: Id) {
        let Item { before, after, .. } = *self.item(id);
        self.link(before, after);
        self.link(id, self.item(anchor).after);
        self.link(anchor, id);
    }

    fn link(&mut self, before: Id, after: Id) {
        self.item_mut(before).after = after;
        if after != Id::NONE {
            self.item_mut(after).before = before;
        }
    }

    fn unlink_from_namesakes(&mut self, id: Id) {
        self.link_namesakes(self.item(id).name, self.namesake_before(id), self.namesake_after(id));
    }

    fn link_after_namesake(&mut self, id: Id, namesake: Id) {
        let name = self.item(id).name;
        self.link_namesakes(name, id, self.namesake_after(namesake));
        self.link_namesakes(name, namesake, id);
    }

    fn namesake_after(&self, id: Id) -> Id {
        let item = self.item(id);
        if self.last_named(item.name as usize) == id { Id::NONE } else { item.namesake_after }
    }

    fn link_namesakes(&mut self, name: u32, before: Id, after: Id) {
        self.item_mut(before).namesake_after = after;
        match after.found() {
            Some(after) => self.item_mut(after).namesake_before = before,
            None => *self.last_named_mut(name as usize) = before,
        }
    }
}

impl<T, const COMMON: usize> Index<Id> for NamedList<T, COMMON> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        &self.item(id).value
    }
}

impl<T, const COMMON: usize> IndexMut<Id> for NamedList<T, COMMON> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.item_mut(id).value
    }
}

#[cfg(test)]
mod tests {
    use std::iter::successors;

    use super::*;

    #[test]
    fn behaves_like_a_vector() {
        const NAMES: usize = 3;
        let mut random = fastrand::Rng::with_seed(1);
        let mut list = NamedList::<(), 2>::new();
        let mut model: Vec<(Id, usize)> = Vec::new();
        let mut peak_len = 0;
        for _ in 0..20_000 {
            let index = random.usize(..12);
            if index >= model.len() {
                let name = random.usize(..NAMES);
                model.push((list.push(name).0, name));
            } else if random.bool() && index + 1 < model.len() {
                list.swap_with_next(model[index].0);
                model.swap(index, index + 1);
            } else {
                list.remove(model.remove(index).0);
            }
            peak_len = peak_len.max(model.len());

            let ids = || model.iter().map(|&(id, _)| id);
            assert!(
                successors(list.after(Id::NONE).found(), |&id| list.after(id).found()).eq(ids())
            );
            assert!(successors(list.last().found(), |&id| list.before(id).found()).eq(ids().rev()));
            assert!(ids().is_sorted_by(|&a, &b| list.rank(a) < list.rank(b)));
            assert_eq!((list.len(), list.peak_len()), (model.len(), peak_len));
            for name in 0..NAMES {
                let expected = model.iter().rev().filter(|item| item.1 == name).map(|item| item.0);
                let last = list.last_named(name).found();
                assert!(successors(last, |&id| list.namesake_before(id).found()).eq(expected));
            }
        }
    }
}
