//! The ways in which a real page is read.

use std::iter;
use std::ops::Range;

use nomhtml::dom::{Document, Edge};

use crate::generate::Focus;
use crate::{Case, Modes, Options};

// The properties keep several copies of every event, and a tree's dump grows with the depth of each
// node. These bounds hold one part to a few hundred megabytes, and few real pages reach them.
const MOST_BYTES: usize = 4 << 20;
const MOST_EVENTS: usize = 250_000;
const MOST_INDENTATION: usize = 16 << 20;

/// The page, or parts of it that are small enough to judge, each as a page of its own.
pub fn parts(page: &str) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut pending = Vec::from_iter(iter::once(0..page.len()));
    while let Some(range) = pending.pop() {
        let part = &page[range.clone()];
        if part.len() < 256 || is_light(part) {
            parts.push(range);
            continue;
        }
        let half = part.floor_char_boundary(part.len() / 2);
        let cut = range.start + part[..half].rfind('<').filter(|&at| at > half / 2).unwrap_or(half);
        pending.extend([cut..range.end, range.start..cut]);
    }
    parts
}

fn is_light(part: &str) -> bool {
    if part.len() > MOST_BYTES {
        return false;
    }
    let mut events = 0;
    let mut count = |event: &nomhtml::Event<'_>| match event {
        nomhtml::Event::StartTag(tag) => events += 1 + tag.attributes.iter().count() / 4,
        _ => events += 1,
    };
    let options = Options { errors: true, raw_charrefs: true, ..Options::default() };
    let outcome =
        crate::ours::engine(&options, crate::ours::config(&options)).whole(part, &mut count);
    if outcome.is_err() || events > MOST_EVENTS {
        return false;
    }
    let Ok(document) = Document::parse(part) else { return false };
    let (mut depth, mut indentation) = (0, 0);
    for edge in document.root().traverse().with_template_contents() {
        match edge {
            Edge::Open(_) => (depth, indentation) = (depth + 1, indentation + depth),
            Edge::Close(_) => depth -= 1,
        }
    }
    indentation <= MOST_INDENTATION
}

/// In each kind of modes and with errors on: whole, in chunks of three sizes, and at random cuts.
pub fn readings(page: Case, seed: u64, focus: Focus) -> impl Iterator<Item = Vec<Case>> + Send {
    let settings = [(Modes::Browser, false), (Modes::ByName, false), (Modes::ByName, true)];
    settings.into_iter().map(move |(modes, reports)| {
        let mut whole = page.whole();
        whole.options = Options {
            modes,
            errors: reports,
            positions: reports,
            tree: modes == Modes::Browser && (focus != Focus::Tokens || page.options.tree),
            ..whole.options
        };
        let mut random = fastrand::Rng::with_seed(seed);
        let next = |&at: &usize| Some(at + (random.usize(..1 << 12) >> random.usize(..12)));
        let cuts = iter::successors(Some(0), next).take_while(|&at| at < whole.input.len());
        let cut = [1, 7, 4096].map(|size| whole.cut_every(size));
        let at_random = whole.with_cuts(cuts);
        iter::once(whole).chain(cut).chain([at_random]).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dense_or_deep_page_is_cut_between_tags_and_an_ordinary_one_is_not() {
        assert_eq!(parts(crate::corpus::PAGES[0]).len(), 1);
        for page in ["<p>x".repeat(150_000), "<div>".repeat(8_000)] {
            let parts = Vec::from_iter(parts(&page).into_iter().map(|it| &page[it]));
            assert!(parts.len() == 2 && parts[1].starts_with('<') && parts.concat() == page);
        }
    }
}
