//! A list that grows without moving.

use std::ops::Index;

const BLOCK: usize = 4096;

/// A vector that doubles holds three times its length while it does. On a page of hundreds of
/// megabytes that decides whether there is memory enough.
#[derive(Clone, Debug)]
pub(super) struct Blocks<T> {
    full: Vec<Vec<T>>,
    last: Vec<T>,
}

impl<T> Default for Blocks<T> {
    fn default() -> Self {
        Self { full: Vec::new(), last: Vec::new() }
    }
}

impl<T> Blocks<T> {
    pub(super) fn len(&self) -> usize {
        self.full.len() * BLOCK + self.last.len()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, item: T) {
        if self.last.len() == BLOCK {
            self.start_block();
        }
        self.last.push(item);
    }

    #[cold]
    fn start_block(&mut self) {
        self.full.push(std::mem::replace(&mut self.last, Vec::with_capacity(BLOCK)));
    }
}

impl<T> Index<usize> for Blocks<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.full.get(index / BLOCK).unwrap_or(&self.last)[index % BLOCK]
    }
}
