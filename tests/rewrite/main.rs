//! The rewriter. The harness checks it on generated pages; these pin down what it writes.

#![cfg(feature = "rewrite")]

mod encodings;
mod memory;
mod refusals;
mod structure;
mod tags;

use nomhtml::Event;
use nomhtml::rewrite::{Edit, Refusal, RewriteError, Rewriter};

/// The page with `change` made to each event that `target` names: `a`, `/a`, `#text` or `#comment`.
/// The result must be the same when the page comes a byte at a time.
#[track_caller]
fn try_edit(page: &[u8], target: &str, change: impl Fn(&mut Edit<'_>)) -> Result<Vec<u8>, Refusal> {
    let [whole, bytewise] = [usize::MAX, 1].map(|size| {
        let mut rewriter = Rewriter::new(Vec::new(), |event, edit| {
            if name(event) == target {
                change(edit);
            }
        });
        let fed = page.chunks(size).try_for_each(|chunk| rewriter.feed(chunk));
        fed.and_then(|()| rewriter.close()).map_err(|error| match error {
            RewriteError::Refused { refusal, .. } => refusal,
            other => panic!("{other}"),
        })
    });
    assert_eq!(whole, bytewise);
    whole
}

#[track_caller]
fn edit(page: &str, target: &str, change: impl Fn(&mut Edit<'_>)) -> String {
    String::from_utf8(try_edit(page.as_bytes(), target, change).unwrap()).unwrap()
}

fn name(event: &Event<'_>) -> String {
    match event {
        Event::StartTag(tag) => tag.name.to_string(),
        Event::EndTag(tag) => format!("/{}", tag.name),
        Event::Text(_) => "#text".into(),
        _ => "#comment".into(),
    }
}
