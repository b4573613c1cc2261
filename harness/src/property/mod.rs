//! What must hold of our tokenizer on every case.
//!
//! A case is first read whole. The `reference`, `spans` and `error-*` properties judge those
//! events against something independent; the others read the case another way and expect the same.

mod contracts;
mod errors;
mod interfaces;
mod limits;
mod open_elements;
mod options;
mod reference;
pub(crate) mod rewriting;
mod spans;
mod streaming;
mod tree;
mod trial;

use crate::difference::Difference;
use crate::{Case, guard};
use trial::Trial;

/// Something that must hold of our tokenizer.
#[derive(Clone, Copy, Debug)]
pub struct Property {
    /// Whether it need be checked again when only the cuts change.
    depends_on_cuts: bool,
    /// Whether it holds us to html5ever's answer.
    pub(crate) needs_reference: bool,
    check: fn(&Trial<'_>) -> Result<(), Difference>,
}

impl Property {
    /// `reference`: the events equal html5ever's.
    pub const REFERENCE: Self = Self { needs_reference: true, ..Self::whole(reference::events) };
    /// `reference-chunked`: html5ever's own events do not depend on the cuts.
    pub const REFERENCE_CHUNKED: Self = Self::cut(reference::chunked);
    /// `spans` and `positions`: spans tile the input and hold what the events say, and lines and
    /// columns match a naive count.
    pub const SPANS: Self = Self::whole(spans::check);
    /// `error-codes` and `error-places`: errors are html5gum's, at characters that fit them.
    pub const ERRORS: Self = Self::whole(errors::check);
    /// `references`: raw references convert to the converted stream.
    pub const REFERENCES: Self = Self::whole(options::references);
    /// `chunked`, `prompt`, `linear` and `bounded`: the four promises of streaming.
    pub const STREAMING: Self = Self::cut(streaming::promises);
    /// `scanners`: every instruction set that the processor has, and the portable code, agree.
    pub const SCANNERS: Self = Self::cut(streaming::scanners);
    /// `reuse`: a tokenizer that is reset equals a new one, and a closed one is silent.
    pub const REUSE: Self = Self::whole(streaming::reuse);
    /// `pause`: a sink that breaks and goes on misses nothing.
    pub const PAUSE: Self = Self::cut(streaming::pause);
    /// `limits`: a small limit stops the same token however the input is cut, and no other.
    pub const LIMITS: Self = Self::cut(limits::limits);
    /// `pieces`: the pieces of a long text do not depend on the cuts, and add up to that text.
    pub const PIECES: Self = Self::cut(options::pieces);
    /// `interfaces`: the iterator, the reader and the handler give the tokenizer's events.
    pub const INTERFACES: Self = Self::cut(interfaces::check);
    /// `top-rule`: the grammar's public rule `token` matches the source of each event.
    pub const TOP_RULE: Self = Self::whole(interfaces::top_rule);
    /// `borrowing`, `feedback` and `conversions`: events are lent, shown to the feedback and
    /// serialised as documented.
    pub const CONTRACTS: Self = Self::whole(contracts::check);
    /// `tree` and `quirks`: the tree and the quirks mode equal html5ever's.
    pub const TREE: Self = Self { needs_reference: true, ..Self::whole(tree::check) };
    /// `tree-chunked`: neither our tree nor html5ever's depends on the cuts.
    pub const TREE_CHUNKED: Self = Self::cut(tree::chunked);
    /// `reparse`: the tree is the same when it is serialised and parsed again. The standard does
    /// not promise that, so this is not among [`ALL`](Self::ALL).
    pub const REPARSE: Self = Self::whole(tree::reparse);
    /// `open-elements`: the context of each tag is the stack of html5ever's tree builder.
    pub const OPEN_ELEMENTS: Self =
        Self { needs_reference: true, ..Self::whole(open_elements::check) };
    /// `copying`, `marking`, `editing` and `editing-chunked`: the rewriter changes what it is asked
    /// to, and nothing else.
    pub const REWRITING: Self = Self { needs_reference: true, ..Self::cut(rewriting::check) };

    /// Every property.
    pub const ALL: &[Self] = &[
        Self::REFERENCE,
        Self::SPANS,
        Self::ERRORS,
        Self::REFERENCES,
        Self::STREAMING,
        Self::REFERENCE_CHUNKED,
        Self::SCANNERS,
        Self::REUSE,
        Self::PAUSE,
        Self::LIMITS,
        Self::PIECES,
        Self::INTERFACES,
        Self::TOP_RULE,
        Self::CONTRACTS,
        Self::TREE,
        Self::TREE_CHUNKED,
        Self::OPEN_ELEMENTS,
        Self::REWRITING,
    ];

    /// Those that judge the grammar, and not the machinery around it.
    pub const GRAMMAR: &[Self] = Self::ALL.split_at(5).0;

    /// Those, and the one that judges a tree.
    pub const GRAMMAR_AND_TREE: &[Self] = &[
        Self::REFERENCE,
        Self::SPANS,
        Self::ERRORS,
        Self::REFERENCES,
        Self::STREAMING,
        Self::TREE,
    ];

    const fn whole(check: fn(&Trial<'_>) -> Result<(), Difference>) -> Self {
        Self { depends_on_cuts: false, needs_reference: false, check }
    }

    const fn cut(check: fn(&Trial<'_>) -> Result<(), Difference>) -> Self {
        Self { depends_on_cuts: true, needs_reference: false, check }
    }
}

/// The first of `properties` that fails on a case. A panic fails the property `panic`.
///
/// ```
/// use nomhtml_harness::{Case, property::{self, Property}};
///
/// let case = Case::from_chunks(["<a hr", "ef=x>&am", "p;"]);
/// assert_eq!(property::check(Property::ALL, &case), Ok(()));
/// ```
pub fn check(properties: &[Property], case: &Case) -> Result<(), Difference> {
    check_cuttings(properties, std::slice::from_ref(case)).map_err(|(_, difference)| difference)
}

/// As [`check`], for cases that differ only in their cuts. What does not depend on the cuts is
/// done once. The error holds the index of the case that failed.
pub fn check_cuttings(properties: &[Property], cases: &[Case]) -> Result<(), (usize, Difference)> {
    let mut index = 0;
    let outcome = guard::catch(|| {
        let Some(first) = cases.first() else {
            return Ok(());
        };
        let mut trial = Trial::new(first)?;
        for case in cases {
            trial.case = case;
            let mut due = properties.iter().filter(|it| index == 0 || it.depends_on_cuts);
            due.try_for_each(|property| (property.check)(&trial))?;
            index += 1;
        }
        Ok(())
    });
    let outcome = outcome.unwrap_or_else(|panic| Err(Difference::new("panic", panic)));
    outcome.map_err(|difference| (index, difference))
}
