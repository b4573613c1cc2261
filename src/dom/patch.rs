//! `<template for=NAME>`, whose contents replace `<?marker name="NAME">`, or all from
//! `<?start name="NAME">` to its `<?end>`.
//!
//! A browser inserts each node in its final place. Here the nodes gather in the template and move
//! when it closes, which gives the same tree and costs other insertions nothing.
//!
//! Spec: `#prepare-content-patching`.

use foldhash::HashMap;

use super::arena::{Data, Link};
use super::{Document, Edge, Element, Node, NodeKind, Tag, pseudo_attributes};

/// The steps of work that it costs to look at one node.
const NODE_WORK: u64 = 16;

#[derive(Debug, Default)]
pub(super) struct Patches {
    /// The `marker` and `start` instructions, by name.
    markers: HashMap<String, Vec<Link>>,
    /// The templates that are open and have found their place, innermost last.
    open: Vec<Patch>,
    /// The steps taken in finding those places.
    pub work: u64,
}

#[derive(Clone, Copy, Debug)]
struct Patch {
    contents: Link,
    parent: Link,
    start: Link,
    /// What the contents go before. Without it, they go last.
    end: Link,
}

impl Patches {
    pub fn note_instruction(&mut self, node: Link, target: &str, data: &str) {
        if matches!(target, "marker" | "start")
            && let Some(name) = pseudo_attributes::find(data, "name").filter(|it| !it.is_empty())
        {
            self.markers.entry(name).or_default().push(node);
        }
    }

    pub fn is_any_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether a `template` that was just inserted may start a patch, with none open around it.
    pub fn may_begin(&self, document: &Document, template: Link) -> bool {
        let name = document.view(template).and_then(Node::as_element).and_then(patched_name);
        !self.is_any_open() && name.is_some_and(|name| self.markers.contains_key(name))
    }

    /// Learns that the whole document was gone through, and that the nodes from `first` on are copies.
    pub fn note_copies(&mut self, document: &Document, first: usize) {
        let mut markers = Vec::new();
        for node in document.root().traverse().with_template_contents() {
            if let Edge::Open(node) = node
                && let NodeKind::Instruction { target, data } = node.kind()
                && node.id().index() >= first
            {
                markers.push((node.id(), target, data));
            }
        }
        markers.sort_unstable();
        for (node, target, data) in markers {
            self.note_instruction(node.into(), target, data);
        }
        self.work += 4 * NODE_WORK * document.node_count();
    }

    /// If a `template` that was just inserted names a place, clears that place for its contents,
    /// and takes the template itself out of the tree.
    pub fn open(&mut self, document: &mut Document, template: Link, is_fragment: bool) {
        let element = document.view(template).and_then(Node::as_element);
        let Some(name) = element.filter(|_| !self.markers.is_empty()).and_then(patched_name) else {
            return;
        };
        let name = name.to_owned();
        let mut scope = document.arena[template].parent;
        let outer = self.open.last().copied().filter(|outer| outer.contents == scope);
        if let Some(outer) = outer {
            outer.deliver(document);
            scope = outer.parent;
        }
        let record = document.arena[scope];
        let is_body = matches!(record.data, Data::Element(data) if data.is(Tag::Body));
        if is_body && !is_fragment && record.parent != Link::NONE {
            scope = record.parent;
        }
        if let Some(start) = self.find_marker(document, scope, &name) {
            document.arena.detach(template);
            let (parent, end) = (document.arena[start].parent, clear_range(document, start));
            self.open.push(Patch { contents: template.contents(), parent, start, end });
        }
    }

    /// Learns that the node that took an element's children is closed.
    pub fn close(&mut self, document: &mut Document, closed: Link) {
        if let Some(patch) = self.open.pop_if(|patch| patch.contents == closed) {
            patch.deliver(document);
            document.arena.detach(patch.start);
            document.arena.detach(patch.end);
        }
    }

    /// The first marker with this name below `scope`.
    fn find_marker(&mut self, document: &Document, scope: Link, name: &str) -> Option<Link> {
        let markers = self.markers.get_mut(name)?;
        markers.retain(|&marker| document.arena[marker].parent != Link::NONE);
        let mut count = |_: &Node<'_>| self.work += NODE_WORK;
        let scope = document.view(scope)?;
        if let [marker] = markers[..] {
            let mut ancestors = document.view(marker)?.ancestors().inspect(&mut count);
            return ancestors.any(|ancestor| ancestor == scope).then_some(marker);
        }
        // The markers are in the order of their making, which need not be that of the tree.
        let is_marker = |node: &Node<'_>| {
            markers.binary_search_by_key(&node.link().index(), |marker| marker.index()).is_ok()
        };
        let candidates = scope.descendants().take_while(|_| !markers.is_empty());
        let first = candidates.inspect(count).find(is_marker);
        self.work += NODE_WORK * markers.len() as u64;
        first.map(Node::link)
    }
}

impl Patch {
    /// Moves what the template holds so far to its place.
    fn deliver(self, document: &mut Document) {
        let has_end = document.arena[self.end].parent == self.parent;
        let previous = match has_end {
            true => document.arena.previous_sibling(self.end),
            false => document.arena.last_child(self.parent),
        };
        document.join_texts(previous, document.arena[self.contents].first_child);
        while let Some(child) = document.arena[self.contents].first_child.id() {
            document.arena.detach(child.into());
            match has_end {
                true => document.arena.insert_before(self.end, child.into()),
                false => document.arena.append(self.parent, child.into()),
            }
        }
    }
}

/// The name of the place that a template is for, unless it is a shadow root.
fn patched_name(template: Element<'_>) -> Option<&str> {
    let mode = template.attribute("shadowrootmode").unwrap_or_default();
    let is_shadow_root = ["open", "closed"].iter().any(|it| it.eq_ignore_ascii_case(mode));
    template.attribute("for").filter(|_| !is_shadow_root)
}

/// Removes what lies between `start` and its end, and returns that end, if there is one.
fn clear_range(document: &mut Document, start: Link) -> Link {
    if target(document, start) == "marker" {
        return start;
    }
    let mut depth = 0;
    while let Some(next) = document.arena[start].next_sibling.id().map(Link::from) {
        match target(document, next) {
            "end" if depth == 0 => return next,
            "end" => depth -= 1,
            "start" => depth += 1,
            _ => {}
        }
        document.arena.detach(next);
    }
    Link::NONE
}

fn target(document: &Document, node: Link) -> &str {
    match document.view(node).map(Node::kind) {
        Some(NodeKind::Instruction { target, .. }) => target,
        _ => "",
    }
}
