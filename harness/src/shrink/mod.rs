//! Makes a failing case small, and then plain, so that the cases of one fault come out the same.

mod plainer;
mod removal;

use std::collections::HashSet;
use std::ops::Range;

use crate::Case;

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
pub fn shrink(case: Case, mut fails: impl FnMut(&Case) -> bool) -> Case {
    let mut test = |case: &Case, _| fails(case);
    let mut shrinker = Shrinker::new(case, &mut test);
    shrinker.isolate();
    while shrinker.refine() {}
    shrinker.best
}

/// How a candidate was made from the best case so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// Input, a cut or an option was taken away.
    Removal,
    /// Something was replaced by a plainer thing.
    Substitution,
}

pub(crate) struct Shrinker<'a> {
    pub best: Case,
    fails: &'a mut dyn FnMut(&Case, Step) -> bool,
    /// A substitution may lengthen a case, so without this the search could go round in a circle.
    substituted: HashSet<Case>,
}

impl<'a> Shrinker<'a> {
    pub fn new(case: Case, fails: &'a mut dyn FnMut(&Case, Step) -> bool) -> Self {
        Self { best: case, fails, substituted: HashSet::new() }
    }

    /// Removes options, cuts and whole tags or texts. Returns where the last piece that could not
    /// be removed lay in the input.
    pub fn isolate(&mut self) -> Option<Range<usize>> {
        self.reset_options();
        self.remove_cuts();
        self.remove_pieces()
    }

    /// Takes the first kind of step that helps, the cheap kinds first, and says whether one did.
    pub fn refine(&mut self) -> bool {
        let passes: [fn(&mut Self); 9] = [
            Self::replace_words,
            Self::remove_blocks,
            Self::remove_cuts,
            Self::reset_options,
            Self::replace_syntax,
            Self::rename_attributes,
            Self::replace_characters,
            Self::advance_cuts,
            Self::remove_stretches,
        ];
        let before = self.best.clone();
        passes.into_iter().any(|pass| {
            pass(self);
            self.best != before
        })
    }

    /// Keeps `candidate` if it still fails.
    fn attempt(&mut self, candidate: Case, step: Step) -> bool {
        let is_new = candidate != self.best && !self.substituted.contains(&candidate);
        let is_better = is_new && (self.fails)(&candidate, step);
        if is_better {
            let before = std::mem::replace(&mut self.best, candidate);
            if step == Step::Substitution {
                self.substituted.insert(before);
            }
        }
        is_better
    }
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

    #[test]
    fn attributes_that_need_only_be_distinct_are_named_in_order() {
        let has_three = |case: &Case| {
            let tokens = crate::reference::Html5ever::default().tokens(case);
            matches!(&tokens[..], [crate::Token::StartTag { attrs, .. }] if attrs.len() == 3)
        };
        for input in ["<t 0 a ]>", "<t < z=1 é>", "<t x/y\tid>"] {
            assert_eq!(shrink(Case::new(input), has_three).input, "<a a b c>", "{input}");
        }
    }

    #[test]
    fn the_cases_of_one_fault_come_out_the_same() {
        let has_astral_text = |case: &Case| {
            let tokens = crate::reference::Html5ever::default().tokens(case);
            matches!(&tokens[..], [crate::Token::Text { data }] if data.chars().any(|it| it > '\u{ffff}'))
        };
        for input in ["x\u{10ffff}y", "&Zopf;&Xfr;", "&#x1F30A;", "&#070000"] {
            assert_eq!(shrink(Case::new(input), has_astral_text).input, "😀", "{input}");
        }
    }
}
