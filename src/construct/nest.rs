//! The top of the stack of open elements, for as long as no insertion mode needs to see it.

use super::situation::{NO_KEY, Situation};

/// A power of two, so that a mask keeps an index in bounds.
pub(super) const LEVELS: usize = 32;

/// The elements that shortcuts opened. Most are closed again before they are ever indexed.
#[derive(Clone, Debug)]
pub(super) struct Nest<Node> {
    /// The first stands for the indexed element on which the nest lies.
    levels: [Level<Node>; LEVELS],
    depth: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Level<Node> {
    /// The key of the end tag that just closes it, or [`NO_KEY`].
    pub key: u64,
    /// Its tag, or the number of its unknown name.
    pub name: u32,
    /// What holds inside it.
    pub situation: Situation,
    pub node: Node,
}

impl<Node: Copy + Default> Nest<Node> {
    #[inline(always)]
    pub fn new() -> Self {
        let (situation, node) = (Situation::ELSEWHERE, Node::default());
        Self { levels: [Level { key: NO_KEY, name: 0, situation, node }; LEVELS], depth: 0 }
    }

    /// Empties the nest, which now lies on `node`.
    #[inline(always)]
    pub fn restart(&mut self, node: Node, situation: Situation) {
        (self.levels[0], self.depth) = (Level { key: NO_KEY, name: 0, situation, node }, 0);
    }

    /// The elements, outermost first.
    #[inline]
    pub fn elements(&self) -> &[Level<Node>] {
        &self.levels[1..][..self.depth % LEVELS]
    }

    #[inline(always)]
    pub fn top(&self) -> &Level<Node> {
        &self.levels[self.depth % LEVELS]
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.depth < LEVELS - 1
    }

    /// Writes the next level, which counts only if it `stays_open`: a branch would be mispredicted.
    #[inline(always)]
    pub fn push(&mut self, level: Level<Node>, stays_open: bool) {
        self.levels[(self.depth + 1) % LEVELS] = level;
        self.depth += usize::from(stays_open);
    }

    /// Notes that `facts` no longer hold at any level.
    pub fn forget(&mut self, facts: Situation) {
        for level in &mut self.levels[..=self.depth % LEVELS] {
            level.situation = level.situation.but(facts);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.depth -= 1;
    }
}
