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
    selected: Option<NodeId>,
    targets: Vec<NodeId>,
}

/// What the ancestors of a node mean for it.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    in_select: bool,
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
        match element.html_tag() {
            Tag::Template => self = Self::default(),
            Tag::Select => {
                let hides_targets =
                    self.hides_targets || self.in_select || element.has_attribute("multiple");
                self = Self { in_select: true, hides_targets, ..Self::default() };
            }
            Tag::Option | Tag::Selectedcontent => {
                (self.hides_options, self.hides_targets) = (true, true)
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
    fn new(select: Element<'_>) -> Self {
        let size = select.attribute("size").unwrap_or_default().trim_ascii_start();
        let size = size.strip_prefix('+').unwrap_or(size);
        let digits = size.split(|character: char| !character.is_ascii_digit()).next();
        let rows = digits.and_then(|digits| digits.parse::<u32>().ok()).unwrap_or(1);
        Self { shows_first_by_default: rows <= 1, ..Self::default() }
    }

    /// Spec: `#selectedness-setting-algorithm`.
    fn add_option(&mut self, option: Element<'_>, surroundings: Surroundings) {
        let is_disabled = surroundings.in_disabled_optgroup || option.has_attribute("disabled");
        let is_default = self.shows_first_by_default && self.selected.is_none() && !is_disabled;
        if is_default || option.has_attribute("selected") {
            self.selected = Some(option.id());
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
        for Select { selected, targets, .. } in self.find_selects() {
            let Some(option) = selected else { continue };
            for target in targets {
                charge_copy(self.node(option), &budget)?;
                self.show_option(option, target.into());
                check_node_limit(&self.limits, self.node_count(), Span::new(end, end))?;
            }
        }
        Ok(())
    }

    /// Every `select`, each after those inside it.
    fn find_selects(&self) -> Vec<Select> {
        let (mut open, mut closed) = (Vec::new(), Vec::new());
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
                (Tag::Select, _) => open.push(Select::new(element)),
                (Tag::Option, Some(select)) if !around.hides_options => {
                    select.add_option(element, around)
                }
                (Tag::Selectedcontent, Some(select)) if !around.hides_targets => {
                    select.targets.push(element.id())
                }
                _ => {}
            }
        }
        closed
    }

    fn show_option(&mut self, option: NodeId, target: Link) {
        let copy = Link::from(self.deep_copy(option));
        // What was parsed into the target after the option had been copied there stays.
        let keeps_own_content = Link::from(option).index() < target.index();
        while let Some(child) = self.arena[target].first_child.id() {
            self.remove(child);
            if keeps_own_content {
                self.arena.append(copy, child.into());
            }
        }
        self.arena.move_children(copy, target);
    }
}
