//! Goes through what shows of a tree, in reading order.

use super::attributes::AttributeReader;
use super::look::{Content, Flow, Look, Spacing};
use super::shadow::{self, Slots};
use super::view::{Unseen, View};
use crate::dom::{Element, Node, NodeKind, Tag};

/// The steps of work that it takes to visit an element, any other node, and a shadow root, and
/// to give a node its slot.
const ELEMENT_WORK: u64 = 40;
const NODE_WORK: u64 = 8;
const SHADOW_WORK: u64 = 320;
const SLOT_WORK: u64 = 64;

/// One step of a [`Walk`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step<'d> {
    Open(Element<'d>, Look),
    Close(Element<'d>, Look),
    /// Text that shows.
    Text {
        text: &'d str,
        spacing: Spacing,
        is_bold: bool,
    },
    /// Text that the page hides, in an element that shows.
    Invisible(&'d str),
    /// An element that the page hides. Nothing in it is visited.
    Hidden(Element<'d>),
}

/// The steps at or below a root. The root is taken to show, whatever it and its ancestors say.
#[derive(Clone, Debug)]
pub(crate) struct Walk<'d, 'v> {
    view: View<'v>,
    attributes: AttributeReader<'d>,
    /// Whether there can be a shadow root.
    has_templates: bool,
    slots: Slots<'d>,
    next: Option<Node<'d>>,
    /// The look of the innermost open element.
    look: Look,
    /// Each open element, with the look of its parent.
    open: Vec<(Element<'d>, Look)>,
    /// How many elements are open around the chosen one that the walk is in.
    chosen_depth: Option<usize>,
}

impl<'d, 'v> Walk<'d, 'v> {
    /// Opens and closes `root` too, if it is an element.
    pub fn at(root: Node<'d>, view: View<'v>) -> Self {
        let (mut look, mut next) = (Look::INITIAL, Some(root));
        match root.kind() {
            NodeKind::Document | NodeKind::Fragment => next = root.first_child(),
            _ => look.content = Content::Root,
        }
        // The `code` of a listing is often asked for by itself.
        if root.parent_element().is_some_and(|parent| parent.is(Tag::Pre)) {
            look.spacing = Spacing::Keep;
        }
        let (attributes, slots) = Default::default();
        let has_templates = root.document().has_templates();
        Self {
            view,
            attributes,
            has_templates,
            slots,
            next,
            look,
            open: Vec::new(),
            chosen_depth: None,
        }
    }

    /// After a [`Step::Open`], goes straight on to that element's [`Step::Close`].
    pub fn skip_children(&mut self) {
        self.next = None;
    }

    /// The look of the innermost open element.
    #[inline]
    pub fn look(&self) -> Look {
        self.look
    }

    /// The innermost open element.
    pub fn element(&self) -> Option<Element<'d>> {
        self.open.last().map(|&(element, _)| element)
    }

    /// The steps of work done so far. One walk is linear, but many can overlap.
    pub fn work(&self) -> u64 {
        self.attributes.work
    }

    #[inline(always)]
    fn step(&mut self) -> Option<Step<'d>> {
        while let Some(node) = self.next {
            let parent = self.look;
            if let Some(element) = node.as_element() {
                self.attributes.work += ELEMENT_WORK;
                let mut look = parent;
                let mut seen = self.view.look(element, parent, &mut self.attributes, &mut look);
                if parent.content == Content::Root && !self.view.is_of_boxes {
                    (seen, look) = (Ok(()), as_root(element, look));
                }
                if seen.is_ok() {
                    self.next = self.first_child(element, &mut look);
                    self.open.push((element, parent));
                    self.look = look;
                    return Some(Step::Open(element, look));
                }
                self.next = self.after(node);
                if seen == Err(Unseen::Hidden) {
                    return Some(Step::Hidden(element));
                }
                continue;
            }
            self.attributes.work += NODE_WORK;
            self.next = self.after(node);
            match node.kind() {
                NodeKind::Text(text) if parent.holds_text() && parent.is_visible => {
                    let Look { spacing, is_bold, .. } = parent;
                    return Some(Step::Text { text, spacing, is_bold });
                }
                NodeKind::Text(text)
                    if parent.holds_text() || parent.content == Content::Summary =>
                {
                    return Some(Step::Invisible(text));
                }
                _ => {}
            }
        }
        let (element, outer) = self.open.pop()?;
        let look = std::mem::replace(&mut self.look, outer);
        self.next = self.after(element.node());
        Some(Step::Close(element, look))
    }

    #[inline(always)]
    fn first_child(&mut self, element: Element<'d>, look: &mut Look) -> Option<Node<'d>> {
        if look.content == Content::Nothing {
            return None;
        }
        if !self.has_templates {
            return element.first_child();
        }
        if let Some(root) = shadow::root_of(element) {
            self.attributes.work += SHADOW_WORK + SLOT_WORK * self.slots.assign(element, root);
            return root.first_child();
        }
        if element.is(Tag::Slot)
            && let Some(first) = self.slots.first_in(element)
        {
            look.content = Content::Slotted;
            return Some(first);
        }
        element.first_child()
    }

    /// What follows a child of the innermost open element.
    #[inline(always)]
    fn after(&self, node: Node<'d>) -> Option<Node<'d>> {
        match self.look.content {
            Content::Slotted => self.slots.after(node),
            Content::Root => None,
            _ => node.next_sibling(),
        }
    }

    /// Passes over the steps outside the chosen elements.
    #[inline(never)]
    fn chosen_step(&mut self) -> Option<Step<'d>> {
        let chosen = self.view.chosen?;
        let as_block = |mut look: Look| {
            look.set_flow(Flow::Block);
            look
        };
        loop {
            match (self.step()?, self.chosen_depth) {
                (Step::Close(element, look), Some(depth)) if depth == self.open.len() => {
                    self.chosen_depth = None;
                    return Some(Step::Close(element, as_block(look)));
                }
                (step, Some(_)) => return Some(step),
                (Step::Open(element, look), None) if chosen.contains(element) => {
                    self.chosen_depth = Some(self.open.len() - 1);
                    return Some(Step::Open(element, as_block(look)));
                }
                (Step::Hidden(element), None) if chosen.contains(element) => {
                    return Some(Step::Hidden(element));
                }
                _ => {}
            }
        }
    }
}

/// Who asks for a `textarea` or a `video` by itself wants what is written in it.
#[cold]
fn as_root(element: Element<'_>, mut look: Look) -> Look {
    if look.content == Content::Nothing && !element.is(Tag::Select) {
        look.content = Content::All;
    }
    look
}

impl<'d> Iterator for Walk<'d, '_> {
    type Item = Step<'d>;

    #[inline(always)]
    fn next(&mut self) -> Option<Step<'d>> {
        if self.view.chosen.is_some() { self.chosen_step() } else { self.step() }
    }
}
