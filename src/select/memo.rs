//! Remembered answers, which keep matching linear in the size of the document.
//!
//! Without them `x div` walks to the root from every `div`. But most walks are short, and
//! remembering costs more than it saves. So each element matched earns some credit, each step
//! spends some, and answers are remembered only while the matcher is in debt.

use foldhash::HashMap;

use super::tally::{LOOKUP_STEPS, Tally};
use crate::dom::Node;

/// The steps that each element matched may take, on average, before answers are remembered.
const ALLOWANCE: i64 = 48;

/// The most credit that can be saved up, and so the most steps that can be taken past a budget.
const MAX_CREDIT: i64 = 1 << 20;

/// A part of a selector, by its address. The matcher's lifetime keeps that from being reused.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub(super) struct Question(usize);

impl Question {
    pub(super) fn of<T>(part: &T) -> Self {
        Self(std::ptr::from_ref(part).addr())
    }
}

#[derive(Default)]
pub(super) struct Memo {
    credit: i64,
    /// Two bits for each node, in blocks of 64 nodes.
    blocks: HashMap<(Question, usize), Block>,
    pub(super) tally: Tally,
}

#[derive(Default)]
struct Block {
    known: u64,
    answers: u64,
}

impl Memo {
    #[inline]
    pub(super) fn earn(&mut self) {
        self.credit = MAX_CREDIT.min(self.credit + ALLOWANCE);
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) {
        self.credit -= steps as i64;
        self.tally.steps += steps as u64;
    }

    #[inline]
    pub(super) fn is_active(&self) -> bool {
        self.credit < 0
    }

    #[inline]
    pub(super) fn get(&mut self, question: Question, node: Node<'_>) -> Option<bool> {
        if self.is_active() { self.recall(question, node) } else { None }
    }

    #[inline]
    pub(super) fn set(&mut self, question: Question, node: Node<'_>, answer: bool) {
        if self.is_active() {
            self.remember(question, node, answer);
        }
    }

    /// `get`, in debt or not. Past the budget every answer is "no", which ends all walks at once.
    pub(super) fn recall(&mut self, question: Question, node: Node<'_>) -> Option<bool> {
        self.tally.steps += LOOKUP_STEPS;
        if self.tally.is_overdrawn() {
            return Some(false);
        }
        let (block, bit) = place(node);
        let block = self.blocks.get(&(question, block))?;
        (block.known & bit != 0).then_some(block.answers & bit != 0)
    }

    /// `set`, in debt or not.
    pub(super) fn remember(&mut self, question: Question, node: Node<'_>, answer: bool) {
        self.tally.steps += LOOKUP_STEPS;
        let (block, bit) = place(node);
        let block = self.blocks.entry((question, block)).or_insert_with(|| {
            self.tally.add_entry::<((Question, usize), Block)>();
            Block::default()
        });
        block.known |= bit;
        block.answers |= if answer { bit } else { 0 };
    }
}

#[inline]
fn place(node: Node<'_>) -> (usize, u64) {
    let index = node.id().index();
    (index / 64, 1 << (index % 64))
}
