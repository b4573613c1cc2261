//! Declarative shadow roots. A host shows its `<template shadowrootmode>` in place of its children,
//! and those in the template's slots.

use foldhash::HashMap;

use crate::dom::{Descendants, Element, Node, NodeId, Tag};

/// The contents of the template that is this element's shadow root.
#[inline(always)]
pub(crate) fn root_of(host: Element<'_>) -> Option<Node<'_>> {
    use Tag::*;
    let can_host = match host.tag() {
        Article | Aside | Blockquote | Body | Div | Footer | H1 | H2 | H3 | H4 | H5 | H6
        | Header | Main | Nav | P | Section | Span => true,
        Other => host.name().contains('-'),
        _ => false,
    };
    let mut next = host.first_child().filter(|_| can_host && host.is_html());
    while let Some(child) = next {
        if let Some(template) = child.as_element().filter(|it| is_declaration(*it)) {
            return template.template_contents();
        }
        next = child.next_sibling();
    }
    None
}

#[inline(always)]
fn is_declaration(element: Element<'_>) -> bool {
    let is_mode = |mode: &str| ["open", "closed"].iter().any(|it| it.eq_ignore_ascii_case(mode));
    element.is(Tag::Template) && element.attribute("shadowrootmode").is_some_and(is_mode)
}

/// The elements below `root`, with those of each shadow root where it is written.
pub(crate) fn elements(root: Node<'_>) -> Elements<'_> {
    Elements { nodes: root.descendants(), outer: Vec::new() }
}

/// The iterator of [`elements`].
pub(crate) struct Elements<'d> {
    nodes: Descendants<'d>,
    /// Where to go on after each shadow root that is open.
    outer: Vec<Descendants<'d>>,
}

impl<'d> Elements<'d> {
    #[cold]
    fn enter(&mut self, template: Element<'d>) {
        if let Some(root) = template.template_contents().filter(|_| is_declaration(template)) {
            self.outer.push(std::mem::replace(&mut self.nodes, root.descendants()));
        }
    }
}

impl<'d> Iterator for Elements<'d> {
    type Item = Element<'d>;

    #[inline(always)]
    fn next(&mut self) -> Option<Element<'d>> {
        loop {
            let Some(node) = self.nodes.next() else {
                self.nodes = self.outer.pop()?;
                continue;
            };
            if let Some(element) = node.as_element() {
                if element.tag() == Tag::Template {
                    self.enter(element);
                }
                return Some(element);
            }
        }
    }
}

/// Which of their hosts' children the slots show.
#[derive(Clone, Debug, Default)]
pub(super) struct Slots<'d> {
    /// From each slot to its first node, and from each of those to the next. Made only when needed.
    links: Option<Box<Links<'d>>>,
}

#[derive(Clone, Debug, Default)]
struct Links<'d> {
    first: HashMap<NodeId, Node<'d>>,
    next: HashMap<NodeId, Node<'d>>,
}

impl<'d> Slots<'d> {
    /// Gives each child of `host` to the first slot of its name in the shadow `root`. Returns how
    /// many nodes it looked at.
    #[cold]
    pub fn assign(&mut self, host: Element<'d>, root: Node<'d>) -> u64 {
        let mut seen = 0;
        let links = self.links.get_or_insert_default();
        let mut slots = HashMap::default();
        for slot in root.elements().inspect(|_| seen += 1).filter(|it| it.is(Tag::Slot)) {
            slots.entry(slot.attribute("name").unwrap_or_default()).or_insert(slot.id());
        }
        for child in host.children().rev().inspect(|_| seen += 1) {
            let name = match child.as_element() {
                Some(element) if element.template_contents() == Some(root) => continue,
                Some(element) => element.attribute("slot").unwrap_or_default(),
                None if child.as_text().is_some() => "",
                None => continue,
            };
            if let Some(later) = slots.get(name).and_then(|&slot| links.first.insert(slot, child)) {
                links.next.insert(child.id(), later);
            }
        }
        seen
    }

    pub fn first_in(&self, slot: Element<'d>) -> Option<Node<'d>> {
        self.links.as_ref()?.first.get(&slot.id()).copied()
    }

    pub fn after(&self, node: Node<'d>) -> Option<Node<'d>> {
        self.links.as_ref()?.next.get(&node.id()).copied()
    }
}
