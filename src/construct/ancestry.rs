//! What tree construction can tell a stream about the elements around a token.

use std::fmt;
use std::ops::Range;

use super::list::Id;
use super::open::OpenElements;
use super::situation::Situation;
use super::{Implied, ImpliedKind, Namespace, TreeBuilder, TreeSink};
use crate::tokenizer::Span;

/// The open elements, from `html` to the innermost. See [`TreeBuilder::ancestry`].
///
/// These are the ancestors that the next node would have, but for two repairs: a node that may not
/// stand in a table is put before it, and a later end tag can move nodes that were already made.
#[derive(Clone, Copy)]
pub struct Ancestry<'a>(&'a (dyn Stack + Sync));

/// One element of an [`Ancestry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ancestor<'a> {
    /// The name in lower case, as in events.
    pub name: &'a str,
    /// The namespace.
    pub namespace: Namespace,
}

/// The iterator of [`Ancestry::iter`].
#[derive(Clone, Debug)]
pub struct Ancestors<'a> {
    ancestry: Ancestry<'a>,
    /// The depths of the elements still to come.
    depths: Range<usize>,
    /// The first and the last of them that are indexed.
    outermost: Id,
    innermost: Id,
}

/// [`OpenElements`] without the type of its nodes.
trait Stack {
    fn len(&self) -> usize;
    /// The outermost and the innermost element that is indexed.
    fn ends(&self) -> (Id, Id);
    /// The element at `depth`, which is `id` if it is indexed, between the next ones out and in.
    fn visit(&self, depth: usize, id: Id) -> (Id, Ancestor<'_>, Id);
    fn has(&self, name: &str) -> bool;
}

impl<Node: Copy + Default> Stack for OpenElements<Node> {
    fn len(&self) -> usize {
        self.depth() + self.nest.elements().len()
    }

    fn ends(&self) -> (Id, Id) {
        (self.root(), self.top())
    }

    fn visit(&self, depth: usize, id: Id) -> (Id, Ancestor<'_>, Id) {
        if let Some(index) = depth.checked_sub(self.depth()) {
            let level = &self.nest.elements()[index];
            let is_svg = level.situation.has_any(Situation::IN_SVG);
            let namespace = if is_svg { Namespace::Svg } else { Namespace::Html };
            return (id, Ancestor { name: self.spell(level.name as usize), namespace }, id);
        }
        let (namespace, name) = self.name_of(id);
        (self.below(id), Ancestor { name, namespace }, self.above(id))
    }

    fn has(&self, name: &str) -> bool {
        self.contains_name(name)
    }
}

impl<'a> Ancestry<'a> {
    /// How many elements are open.
    pub fn depth(self) -> usize {
        self.0.len()
    }

    /// Whether an element with this lower-case name is open, in any namespace. The time that it
    /// takes does not depend on the depth.
    pub fn contains(self, name: &str) -> bool {
        self.0.has(name)
    }

    /// The innermost element.
    pub fn innermost(self) -> Option<Ancestor<'a>> {
        self.iter().next_back()
    }

    /// The elements from the outermost in. Reverse it to start at the innermost.
    pub fn iter(self) -> Ancestors<'a> {
        let (outermost, innermost) = self.0.ends();
        Ancestors { ancestry: self, outermost, innermost, depths: 0..self.depth() }
    }
}

impl<'a> IntoIterator for Ancestry<'a> {
    type Item = Ancestor<'a>;
    type IntoIter = Ancestors<'a>;

    fn into_iter(self) -> Ancestors<'a> {
        self.iter()
    }
}

impl fmt::Debug for Ancestry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(|ancestor| ancestor.name)).finish()
    }
}

impl<'a> Iterator for Ancestors<'a> {
    type Item = Ancestor<'a>;

    fn next(&mut self) -> Option<Ancestor<'a>> {
        let ancestor;
        (_, ancestor, self.outermost) = self.ancestry.0.visit(self.depths.next()?, self.outermost);
        Some(ancestor)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.depths.size_hint()
    }
}

impl DoubleEndedIterator for Ancestors<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let ancestor;
        (self.innermost, ancestor, _) =
            self.ancestry.0.visit(self.depths.next_back()?, self.innermost);
        Some(ancestor)
    }
}

impl ExactSizeIterator for Ancestors<'_> {}

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// The elements that are open after the latest token.
    ///
    /// ```
    /// use nomhtml::construct::Browser;
    /// use nomhtml::tokenizer::{Config, Tokenizer};
    ///
    /// let mut tokenizer = Tokenizer::new(Config::default(), Browser::default());
    /// tokenizer.feed("<table><td>", |_| ())?;
    /// let names: Vec<_> = tokenizer.feedback().ancestry().iter().map(|it| it.name).collect();
    /// assert_eq!(names, ["html", "body", "table", "tbody", "tr", "td"]);
    /// # Ok::<(), nomhtml::LimitError>(())
    /// ```
    pub fn ancestry(&self) -> Ancestry<'_>
    where
        Sink::Node: Sync,
    {
        Ancestry(&self.open)
    }

    /// Says whether to keep what [`implied_by`](Self::implied_by) gives. It is off at first.
    pub fn keep_implied(&mut self, is_on: bool) {
        self.implied = is_on.then(Box::default);
    }

    /// The elements that the latest token, which lies at `token`, opened or closed without being
    /// their tag, in order. The end of the input is the empty span there.
    pub fn implied_by(&self, token: Span) -> &[Implied] {
        match &self.implied {
            Some(log) if log.token == token => &log.elements,
            _ => &[],
        }
    }

    /// Notes what happens to an element, which is on the stack.
    #[inline(always)]
    pub(super) fn imply(&mut self, kind: ImpliedKind, element: Id) {
        if self.implied.is_some() {
            self.log_implied(kind, element);
        }
    }

    #[cold]
    fn log_implied(&mut self, kind: ImpliedKind, element: Id) {
        let Some(log) = &mut self.implied else { return };
        if std::mem::replace(&mut log.token, self.span) != self.span {
            log.elements.clear();
        }
        let (namespace, name) = self.open.name_of(element);
        let name = match self.open[element].tag.as_str() {
            "" => name.to_owned().into(),
            known => known.into(),
        };
        log.elements.push(Implied { kind, name, namespace });
    }
}
