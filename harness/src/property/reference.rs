//! Our events against html5ever's.

use super::trial::Trial;
use crate::Token;
use crate::difference::Difference;
use crate::reference::Html5ever;
use crate::token::normalize;

/// Text is merged here. That ours is split only where it should be is a rule of `spans`.
pub fn events(trial: &Trial<'_>) -> Result<(), Difference> {
    let ours = normalize(trial.whole.tokens().map(Token::from));
    let theirs = Html5ever::default().tokens_of(trial.case, [&*trial.case.input]);
    Difference::of_tokens(trial.case, ("nomhtml", &ours), ("html5ever", &theirs))?;
    trial.reference.get_or_init(|| theirs);
    Ok(())
}

pub fn chunked(trial: &Trial<'_>) -> Result<(), Difference> {
    if trial.case.cuts.is_empty() {
        return Ok(());
    }
    let reference = Html5ever::default();
    let whole = (trial.reference).get_or_init(|| reference.tokens(&trial.case.whole()));
    Difference::unless_equal(
        "reference-chunked",
        ("html5ever, whole", whole),
        ("html5ever, chunked", &reference.tokens(trial.case)),
    )
}
