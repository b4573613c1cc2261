//! The steps that take something away.

use std::ops::Range;

use super::{Shrinker, Step};
use crate::case::ranges;
use crate::{Modes, Options};

/// Up to this many characters, every stretch of the input is tried for removal.
const SHORT: usize = 48;

impl Shrinker<'_> {
    fn remove(&mut self, range: Range<usize>) -> bool {
        self.attempt(self.best.splice(range, ""), Step::Removal)
    }

    pub(super) fn reset_options(&mut self) {
        let resets: [fn(&mut Options); 14] = [
            |options| *options = Options { live: options.live, ..Options::default() },
            |options| options.initial_state = Default::default(),
            |options| options.last_start_tag = None,
            |options| options.modes = Modes::ByName,
            |options| options.scripting = false,
            |options| options.raw_charrefs = false,
            |options| options.errors = false,
            |options| options.positions = false,
            |options| options.tree = false,
            |options| options.fragment = None,
            |options| options.fragment = options.fragment.as_ref().map(|_| "div".into()),
            |options| options.max_token_bytes = None,
            |options| options.max_attributes = None,
            |options| options.text_piece_bytes = None,
        ];
        for reset in resets {
            let mut candidate = self.best.clone();
            reset(&mut candidate.options);
            self.attempt(candidate, Step::Removal);
        }
    }

    pub(super) fn remove_cuts(&mut self) {
        for size in halvings(self.best.cuts.len()) {
            let mut start = 0;
            while start < self.best.cuts.len() {
                let mut candidate = self.best.clone();
                candidate.cuts.drain(start..self.best.cuts.len().min(start + size));
                if !self.attempt(candidate, Step::Removal) {
                    start += size;
                }
            }
        }
    }

    /// Removes halves, then quarters and so on of the pieces that start at a `<` or end at a `>`.
    /// Returns where the last one that is left lay in the input.
    pub(super) fn remove_pieces(&mut self) -> Option<Range<usize>> {
        let input = &self.best.input;
        let bounds = input.match_indices(['<', '>']).map(|(at, it)| at + usize::from(it == ">"));
        let mut pieces = Vec::from_iter(ranges(bounds, input.len()).filter(|it| !it.is_empty()));
        for size in halvings(pieces.len().div_ceil(2)) {
            let (mut count, mut end) = (pieces.len(), self.best.input.len());
            while count > 0 {
                let block = count.saturating_sub(size)..count;
                let start = end - pieces[block.clone()].iter().map(Range::len).sum::<usize>();
                (count, end) = match self.remove(start..end) {
                    true => (count - pieces.drain(block).count(), start),
                    false => (block.start, start),
                };
            }
        }
        pieces.pop()
    }

    /// Removes halves, then quarters, and so on down to single characters.
    pub(super) fn remove_blocks(&mut self) {
        self.remove_pieces();
        for size in halvings(self.best.input.len()) {
            let mut end = self.best.input.len();
            while end > 0 {
                let start = self.best.input.floor_char_boundary(end.saturating_sub(size));
                self.remove(start..end);
                end = start;
            }
        }
    }

    pub(super) fn remove_stretches(&mut self) {
        let input = &self.best.input;
        let bounds = Vec::from_iter(input.char_indices().map(|(at, _)| at).chain([input.len()]));
        if bounds.len() > SHORT {
            return;
        }
        for length in (2..bounds.len()).rev() {
            if bounds.windows(length + 1).any(|it| self.remove(it[0]..it[length])) {
                return;
            }
        }
    }
}

/// `length`, half of it, and so on down to 1.
fn halvings(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length.max(1)), |&size| (size > 1).then(|| size.div_ceil(2)))
}
