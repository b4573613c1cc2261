//! Fills each `<selectedcontent>` with a copy of the option that its `<select>` shows.
//!
//! A browser does this while it parses, each time that the selection changes. Doing it once, at the
//! end, costs documents without the element nothing.
//!
//! Spec: `#the-selectedcontent-element`.

use super::arena::Link;
use super::{Document, Edge, Element, Node, NodeId, NodeKind, Tag};
use crate::Budget;
use crate::construct::check_node_limit;
use crate::tokenizer::{LimitError, Span};

/// A copy shares its strings, but every later layer works on it as on so much more input. So its
/// bytes are charged at a rate that, by default, allows copies four times the size of the input.
const BYTE_WEIGHT: u64 = 64;

/// What has been found inside one `select`.
#[derive(Default)]
struct Select {
    shows_first_by_default: bool,
    /// Whether it is in a document, and not in a fragment or a template.
    is_connected: bool,
    first_enabled: Option<NodeId>,
    selected: Option<NodeId>,
    /// The option that last changed the selection. It emptied the targets of all made up to it.
    last_change: Option<NodeId>,
    targets: Vec<NodeId>,
}

/// What the ancestors of a node mean for it.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    in_template: bool,
    in_select: bool,
    /// The parent is a `selectedcontent` that gets filled.
    at_target: bool,
    /// The ancestor whose parent is one.
    target_s_child: Option<NodeId>,
    in_optgroup: bool,
    in_disabled_optgroup: bool,
    /// An option here is not one of the select's.
    hides_options: bool,
    /// A `selectedcontent` here is left alone.
    hides_targets: bool,
}

impl Surroundings {
    /// The surroundings of the children of `element`.
    fn inside(mut self, element: Element<'_>) -> Self {
        if std::mem::take(&mut self.at_target) {
            self.target_s_child = Some(element.id());
        }
        match element.html_tag() {
            Tag::Template => self = Self { in_template: true, ..Self::default() },
            Tag::Select => {
                let hides_targets =
                    self.hides_targets || self.in_select || element.has_attribute("multiple");
                self = Self {
                    in_template: self.in_template,
                    in_select: true,
                    hides_targets,
                    ..Self::default()
                };
            }
            Tag::Option => (self.hides_options, self.hides_targets) = (true, true),
            Tag::Selectedcontent => {
                self.at_target = self.in_select && !self.hides_targets;
                self.hides_targets = true;
            }
            Tag::Datalist => self.hides_options = true,
            Tag::Optgroup => {
                self.hides_options |= std::mem::replace(&mut self.in_optgroup, true);
                self.in_disabled_optgroup = element.has_attribute("disabled");
            }
            _ => {}
        }
        self
    }
}

impl Select {
    fn new(select: Element<'_>, is_connected: bool) -> Self {
        let size = select.attribute("size").unwrap_or_default().trim_ascii_start();
        let size = size.strip_prefix('+').unwrap_or(size);
        let digits = size.split(|character: char| !character.is_ascii_digit()).next();
        let rows = digits.and_then(|digits| digits.parse::<u32>().ok()).unwrap_or(1);
        Self { shows_first_by_default: rows <= 1, is_connected, ..Self::default() }
    }

    /// Spec: `#selectedness-setting-algorithm`.
    fn add_option(&mut self, option: Element<'_>, surroundings: Surroundings) {
        let holder = surroundings.target_s_child;
        if holder.is_some() && holder <= self.last_change {
            return;
        }
        let is_disabled = surroundings.in_disabled_optgroup || option.has_attribute("disabled");
        let may_be_default = self.shows_first_by_default && !is_disabled;
        if may_be_default && holder.is_none() {
            self.first_enabled.get_or_insert(option.id());
        }
        if may_be_default && self.selected.is_none() || option.has_attribute("selected") {
            self.last_change = Some(option.id());
            // An option inside a target empties it, and so leaves the select at once.
            self.selected = if holder.is_some() { self.first_enabled } else { Some(option.id()) };
        }
    }
}

/// Charges roughly the fewest bytes in which all below `option` can be written.
fn charge_copy(option: Node<'_>, budget: &Budget) -> Result<(), LimitError> {
    let size = |edge| match edge {
        Edge::Open(node) if node != option => match node.kind() {
            NodeKind::Element(element) => {
                let attributes = element.attributes().map(|it| 1 + it.name.len() + it.value.len());
                2 + element.name().len() + attributes.sum::<usize>()
            }
            NodeKind::Text(text) | NodeKind::Comment(text) => 1 + text.len(),
            NodeKind::Instruction { target, data } => target.len() + data.len(),
            _ => 0,
        },
        _ => 0,
    };
    let mut edges = option.traverse().with_template_contents();
    edges.try_for_each(|edge| budget.memory(BYTE_WEIGHT * size(edge) as u64))
}

impl Document {
    pub(super) fn fill_selectedcontent(&mut self) -> Result<(), LimitError> {
        let end = self.source().len() as u64;
        let budget = self.budget();
        for Select { is_connected, selected, last_change, targets, .. } in self.find_selects() {
            for target in targets {
                // A target is filled when the selection changes and, in a document, when it is made.
                let option = if Some(target) < last_change {
                    self.empty_up_to(target, last_change);
                    // In a document, an option that leaves the select is not copied.
                    last_change.filter(|_| !is_connected || last_change == selected)
                } else {
                    selected.filter(|_| is_connected)
                };
                let Some(option) = option else { continue };
                charge_copy(self.node(option), &budget)?;
                // Text joins the copy only if it came next, and not by way of a patch.
                let next = self.node(target).first_child().map(|child| child.id().index());
                let joins = Some(target) < last_change || next == Some(target.index() + 1);
                self.show_option(option, target.into(), joins);
                check_node_limit(&self.limits, self.node_count(), Span::new(end, end))?;
            }
        }
        Ok(())
    }

    /// Every `select`, each after those inside it.
    fn find_selects(&self) -> Vec<Select> {
        let (mut open, mut closed) = (Vec::new(), Vec::new());
        let is_document = self.root().kind() == NodeKind::Document;
        let mut path = Vec::<Surroundings>::new();
        for edge in self.root().traverse().with_template_contents() {
            let (Edge::Open(node) | Edge::Close(node)) = edge;
            let Some(element) = node.as_element() else {
                continue;
            };
            if let Edge::Close(_) = edge {
                path.pop();
                closed.extend(open.pop_if(|_| element.is(Tag::Select)));
                continue;
            }
            let around = path.last().copied().unwrap_or_default();
            path.push(around.inside(element));
            match (element.html_tag(), open.last_mut().filter(|_| around.in_select)) {
                (Tag::Select, _) => {
                    open.push(Select::new(element, is_document && !around.in_template))
                }
                (Tag::Option, Some(select)) if !around.hides_options => {
                    select.add_option(element, around.inside(element))
                }
                (Tag::Selectedcontent, Some(select)) if !around.hides_targets => {
                    select.targets.push(element.id())
                }
                _ => {}
            }
        }
        closed
    }

    fn empty_up_to(&mut self, target: NodeId, last: Option<NodeId>) {
        let children = self.node(target).children().map(Node::id);
        for child in children.filter(|&child| Some(child) <= last).collect::<Vec<_>>() {
            self.remove(child);
        }
    }

    /// Puts a copy of the option's content before what was parsed into the target after it.
    fn show_option(&mut self, option: NodeId, target: Link, joins: bool) {
        let copy = Link::from(self.deep_copy(option));
        if joins {
            self.join_texts(self.arena.last_child(copy), self.arena[target].first_child);
        }
        self.arena.move_children(target, copy);
        self.arena.move_children(copy, target);
    }
}
