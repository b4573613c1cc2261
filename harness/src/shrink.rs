//! Makes a failing case small.

use std::ops::Range;

use crate::{Case, Modes, Options};

/// Up to this many characters, every stretch of the input is tried for removal.
const SHORT: usize = 48;

/// The simplest case found that `fails`, starting from one that does. The input, the cuts and the
/// options shrink in turns, until none can.
///
/// ```
/// use nomhtml_harness::{Case, shrink::shrink};
///
/// let case = Case::from_chunks(["<p>one", " two\r", "\nthree"]);
/// let small = shrink(case, |case| case.chunks().any(|chunk| chunk.ends_with('\r')));
/// assert_eq!(small, Case::new("\r"));
/// ```
pub fn shrink(case: Case, fails: impl FnMut(&Case) -> bool) -> Case {
    let mut shrinker = Shrinker { best: case, fails };
    loop {
        let before = shrinker.best.clone();
        shrinker.reset_options();
        shrinker.remove_cuts();
        shrinker.remove_blocks();
        if shrinker.best == before {
            shrinker.remove_tags();
            shrinker.remove_stretches();
            shrinker.simplify_characters();
        }
        if shrinker.best == before {
            return before;
        }
    }
}

struct Shrinker<F> {
    best: Case,
    fails: F,
}

impl<F: FnMut(&Case) -> bool> Shrinker<F> {
    /// Keeps `candidate` if it still fails.
    fn attempt(&mut self, candidate: Case) -> bool {
        let is_better = candidate != self.best && (self.fails)(&candidate);
        if is_better {
            self.best = candidate;
        }
        is_better
    }

    fn remove(&mut self, range: Range<usize>) -> bool {
        self.attempt(self.best.splice(range, ""))
    }

    fn reset_options(&mut self) {
        let resets: [fn(&mut Options); 13] = [
            |options| *options = Options::default(),
            |options| options.initial_state = Default::default(),
            |options| options.last_start_tag = None,
            |options| options.modes = Modes::ByName,
            |options| options.scripting = false,
            |options| options.raw_charrefs = false,
            |options| options.errors = false,
            |options| options.positions = false,
            |options| options.tree = false,
            |options| options.fragment = None,
            |options| options.max_token_bytes = None,
            |options| options.max_attributes = None,
            |options| options.text_piece_bytes = None,
        ];
        for reset in resets {
            let mut candidate = self.best.clone();
            reset(&mut candidate.options);
            self.attempt(candidate);
        }
    }

    fn remove_cuts(&mut self) {
        for size in halvings(self.best.cuts.len()) {
            let mut start = 0;
            while start < self.best.cuts.len() {
                let mut candidate = self.best.clone();
                candidate.cuts.drain(start..self.best.cuts.len().min(start + size));
                if !self.attempt(candidate) {
                    start += size;
                }
            }
        }
    }

    /// Removes halves, then quarters, and so on down to single characters.
    fn remove_blocks(&mut self) {
        for size in halvings(self.best.input.len()) {
            let mut end = self.best.input.len();
            while end > 0 {
                let start = self.best.input.floor_char_boundary(end.saturating_sub(size));
                self.remove(start..end);
                end = start;
            }
        }
    }

    /// Removes everything from one `<` to the next, which blocks seldom line up with.
    fn remove_tags(&mut self) {
        let mut end = self.best.input.len();
        while let Some(start) = self.best.input[..end].rfind('<') {
            self.remove(start..end);
            end = start;
        }
    }

    fn remove_stretches(&mut self) {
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

    /// Makes the characters that do not matter look so.
    fn simplify_characters(&mut self) {
        let characters = Vec::from_iter(self.best.input.char_indices());
        if characters.len() > SHORT * 8 {
            return;
        }
        for (at, character) in characters.into_iter().rev() {
            let simpler = match character {
                'A'..='Z' => ['a', character.to_ascii_lowercase()],
                '\t' | '\n' | '\x0C' | '\r' => ['a', ' '],
                _ => ['a'; 2],
            };
            let range = at..at + character.len_utf8();
            let _ = simpler
                .iter()
                .any(|it| self.attempt(self.best.splice(range.clone(), &it.to_string())));
        }
    }
}

/// `length`, half of it, and so on down to 1.
fn halvings(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length.max(1)), |&size| (size > 1).then(|| size.div_ceil(2)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn input_cuts_and_options_shrink_together() {
        let mut case = Case::new("<p title='é'>Long &amp; winding</p>".repeat(40)).cut_every(3);
        case.options.errors = true;
        case.options.scripting = true;
        let is_cut_in_reference = |case: &Case| {
            let mut starts = case.input.match_indices("&amp;");
            case.options.errors && starts.any(|(at, _)| case.cuts.contains(&(at + 2)))
        };
        let mut expected = Case::from_chunks(["&a", "mp;"]);
        expected.options.errors = true;
        assert_eq!(shrink(case, is_cut_in_reference), expected);
    }
}
