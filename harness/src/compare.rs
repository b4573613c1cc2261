//! Compares two implementations on one case.

pub use crate::difference::{Difference, Stream};
use crate::token::normalize;
use crate::{Answers, Case, Failure, Gap, Implementation, Token, guard};

/// How `right` differs from `left` on a case, on all that both can do and report.
///
/// The property is `reference` if their tokens differ, `tree` if their trees do, `live` for either
/// in a [live](crate::Options::live) case, and `crash` or `hang` if one gave no answer. A case that
/// one of them declines shows no difference. The only error is [`Failure::Unusable`].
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
    let case = suited(suited(case.clone(), left), right);
    match compare([left, right], &case) {
        Ok(()) | Err(Stop::Failed(Failure::Declined)) => Ok(None),
        Err(Stop::Differs(difference)) => Ok(Some(difference)),
        Err(Stop::Failed(unusable)) => Err(unusable),
    }
}

enum Stop {
    Differs(Difference),
    Failed(Failure),
}

fn compare(sides @ [left, right]: [&dyn Implementation; 2], case: &Case) -> Result<(), Stop> {
    let differs = |difference| Stop::Differs(Difference { is_between_parties: true, ..difference });
    if sides.iter().all(|side| side.answers() != Answers::Tree) {
        let gaps = [left.gaps(), right.gaps()].concat();
        let tokens = |side| ask(side, || side.tokenize(case)).map(|it| masked(it, &gaps));
        let (ours, theirs) = (tokens(left)?, tokens(right)?);
        Difference::of_tokens(case, (left.name(), &ours), (right.name(), &theirs))
            .map_err(differs)?;
    }
    if case.options.tree && sides.iter().all(|side| side.answers() != Answers::Events) {
        let tree = |side| ask(side, || side.tree(case));
        let (ours, theirs) = (tree(left)?, tree(right)?);
        Difference::of_trees("tree", case, (left.name(), &ours), (right.name(), &theirs))
            .map_err(differs)?;
    }
    Ok(())
}

fn ask<T>(
    side: &dyn Implementation,
    question: impl FnOnce() -> Result<T, Failure>,
) -> Result<T, Stop> {
    let silence = |property, why| {
        Stop::Differs(Difference::new(property, format!("{} gave no answer: {why}", side.name())))
    };
    let answer = guard::catch(question).unwrap_or_else(|panic| Err(Failure::Crashed(panic)));
    answer.map_err(|failure| match failure {
        Failure::Crashed(why) => silence("crash", why),
        Failure::Hung(why) => silence("hang", why),
        other => Stop::Failed(other),
    })
}

/// The case, changed to ask for none of `gaps`.
pub fn restricted(mut case: Case, gaps: &[Gap]) -> Case {
    for gap in gaps {
        gap.restrict(&mut case);
    }
    case
}

/// The case as an implementation is asked it: for what it answers with, and for none of its gaps.
pub fn suited(mut case: Case, implementation: &dyn Implementation) -> Case {
    match implementation.answers() {
        Answers::Events => (case.options.tree, case.options.fragment) = (false, None),
        Answers::Tree => {
            case.options.tree = true;
            case = restricted(case, &[Gap::InitialStates, Gap::ByNameModes]);
        }
        Answers::Both => {}
    }
    restricted(case, implementation.gaps())
}

fn masked(tokens: Vec<Token>, gaps: &[Gap]) -> Vec<Token> {
    let mut tokens = normalize(tokens);
    for gap in gaps {
        tokens.iter_mut().for_each(|token| gap.mask(token));
    }
    // Masking can empty a text.
    normalize(tokens)
}
