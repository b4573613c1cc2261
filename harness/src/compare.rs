//! Compares two implementations on one case.

pub use crate::difference::{Difference, Stream};
use crate::token::normalize;
use crate::{Case, Failure, Gap, Implementation, Token, guard};

/// How `right` differs from `left` on a case, on all that both can do and report.
///
/// The property is `reference` if their tokens differ, and `crash` or `hang` if one gave none. A
/// case that one of them declines shows no difference. The only error is [`Failure::Unusable`].
///
/// ```
/// use nomhtml_harness::{Case, compare, ours::Nomhtml, reference::Html5ever};
///
/// let case = Case::from_chunks(["a", "\u{feff}"]);
/// assert!(compare::between(&Nomhtml, &Html5ever::default(), &case)?.is_none());
/// assert!(compare::between(&Nomhtml, &Html5ever::DEFAULT_OPTIONS, &case)?.is_some());
/// # Ok::<(), nomhtml_harness::Failure>(())
/// ```
pub fn between(
    left: &dyn Implementation,
    right: &dyn Implementation,
    case: &Case,
) -> Result<Option<Difference>, Failure> {
    let gaps = [left.gaps(), right.gaps()].concat();
    let case = restricted(case.clone(), &gaps);
    let mut streams = [Vec::new(), Vec::new()];
    for (side, stream) in [left, right].into_iter().zip(&mut streams) {
        let silence = |property, why| {
            Ok(Some(Difference::new(property, format!("{} gave no tokens: {why}", side.name()))))
        };
        let answer = guard::catch(|| side.tokenize(&case));
        match answer.unwrap_or_else(|panic| Err(Failure::Crashed(panic))) {
            Ok(tokens) => *stream = masked(tokens, &gaps),
            Err(Failure::Declined) => return Ok(None),
            Err(Failure::Crashed(why)) => return silence("crash", why),
            Err(Failure::Hung(why)) => return silence("hang", why),
            Err(unusable) => return Err(unusable),
        }
    }
    let (left, right) = ((left.name(), &*streams[0]), (right.name(), &*streams[1]));
    Ok(Difference::unless_equal("reference", left, right).err())
}

/// The case, changed to ask for none of `gaps`.
pub fn restricted(mut case: Case, gaps: &[Gap]) -> Case {
    for gap in gaps {
        gap.restrict(&mut case);
    }
    case
}

fn masked(tokens: Vec<Token>, gaps: &[Gap]) -> Vec<Token> {
    let mut tokens = normalize(tokens);
    for gap in gaps {
        tokens.iter_mut().for_each(|token| gap.mask(token));
    }
    // Masking can empty a text.
    normalize(tokens)
}
