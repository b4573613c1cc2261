//! Fills each `<selectedcontent>` with a copy of the option that its `<select>` shows.
//!
//! A browser does this while it parses, each time that the selection changes. Doing it at the end,
//! and before each patch, costs documents without the element nothing. The nodes' numbers and a
//! [`History`] tell the order of events.
//!
//! Spec: `#the-selectedcontent-element`.

use foldhash::HashMap;

use super::arena::Link;
use super::{Document, Edge, Element, Node, NodeId, NodeKind, Tag};
use crate::Budget;
use crate::construct::check_node_limit;
use crate::tokenizer::{LimitError, Span};

/// A copy shares its strings, but every later layer works on it as on so much more input. So its
/// bytes are charged at a rate that, by default, allows copies four times the size of the input.
const BYTE_WEIGHT: u64 = 64;

/// When a node came to be where it is: twice its number if it never moved, and otherwise the odd
/// number between those of the nodes made before and after.
type Moment = usize;

fn made(node: NodeId) -> Moment {
    2 * node.index()
}

/// What the tree does not show of how it came about.
#[derive(Default)]
pub(super) struct History {
    pub is_fragment: bool,
    /// A browser treats all that is in a moved block as newly inserted.
    moves: HashMap<Link, Moment>,
    /// Copies of the options that ended with a block still inside, as they were then.
    before_split: HashMap<Link, NodeId>,
    /// What happened up to this moment is already shown.
    filled: Moment,
    /// The memory charged for all copies.
    pub charged: u64,
}

impl History {
    pub fn note_move(&mut self, document: &Document, node: Link) {
        if document.arena[node].parent != Link::NONE {
            self.moves.insert(node, 2 * document.arena.len() - 1);
        }
    }

    pub fn note_children_move(&mut self, document: &Document, parent: Link) {
        for child in document.view(parent).into_iter().flat_map(Node::children) {
            self.note_move(document, child.link());
        }
    }

    pub fn keep_option(&mut self, document: &mut Document, option: NodeId) {
        self.charged += cost_of_copy(document.node(option));
        self.before_split.insert(option.into(), document.deep_copy(option));
    }

    fn last_move(&self, node: NodeId) -> Moment {
        self.moves.get(&node.into()).copied().unwrap_or(0)
    }

    /// What held the content of `option` when it was last copied, which was not before `moment`.
    fn content(&self, option: NodeId, moment: Moment) -> NodeId {
        let earlier = self.before_split.get(&option.into()).copied();
        earlier.filter(|&copy| made(copy) > moment).unwrap_or(option)
    }
}

/// A node, and when it or one of its ancestors was last inserted.
#[derive(Clone, Copy)]
struct Arrival {
    node: NodeId,
    moment: Moment,
    /// The node or ancestor that was moved then, if the node was not made then.
    mover: Option<NodeId>,
}

/// What has been found inside one `select`.
#[derive(Default)]
struct Select {
    shows_first_by_default: bool,
    /// Whether it is in a document, and not in a fragment or a template.
    is_connected: bool,
    first_enabled: Option<Arrival>,
    selected: Option<NodeId>,
    /// The option that last changed the selection. It emptied the targets of all that came before.
    last_change: Option<Arrival>,
    targets: Vec<Arrival>,
}

/// What the ancestors of a node mean for it.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    in_template: bool,
    in_select: bool,
    /// The parent is a `selectedcontent` that gets filled.
    at_target: bool,
    /// When the ancestor whose parent is one was put there.
    target_s_child: Option<Moment>,
    /// The latest move of any of them, and which it was.
    last_move: (Moment, Option<NodeId>),
    in_optgroup: bool,
    in_disabled_optgroup: bool,
    /// An option here is not one of the select's.
    hides_options: bool,
    /// A `selectedcontent` here is left alone.
    hides_targets: bool,
}

impl Surroundings {
    /// The surroundings of the children of `element`.
    fn inside(mut self, element: Element<'_>, last_move: Moment) -> Self {
        if std::mem::take(&mut self.at_target) {
            self.target_s_child = Some(made(element.id()).max(last_move));
        }
        self.last_move = self.last_move.max((last_move, Some(element.id())));
        match element.html_tag() {
            Tag::Template => self = Self { in_template: true, ..Self::default() },
            Tag::Select => {
                let hides_targets =
                    self.hides_targets || self.in_select || element.has_attribute("multiple");
                self = Self {
                    in_template: self.in_template,
                    in_select: true,
                    last_move: self.last_move,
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

    fn arrival(self, node: NodeId) -> Arrival {
        let (moment, mover) = self.last_move.max((made(node), None));
        Arrival { node, moment, mover }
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
        if holder.is_some() && holder <= self.last_change.map(|it| it.moment) {
            return;
        }
        let is_disabled = surroundings.in_disabled_optgroup || option.has_attribute("disabled");
        let may_be_default = self.shows_first_by_default && !is_disabled;
        let arrival = surroundings.arrival(option.id());
        // A block's children move one by one, and each hands the selection on to the next.
        let left_first = |other: Option<Arrival>| {
            other.is_some_and(|it| it.mover != arrival.mover && it.moment > made(option.id()))
        };
        let inherits = left_first(self.first_enabled) && left_first(self.last_change);
        if may_be_default && holder.is_none() {
            self.first_enabled.get_or_insert(arrival);
        }
        if may_be_default && (self.selected.is_none() || inherits)
            || option.has_attribute("selected")
        {
            self.last_change = Some(arrival);
            // An option inside a target empties it, and so leaves the select at once.
            let selected = if holder.is_some() { self.first_enabled } else { Some(arrival) };
            self.selected = selected.map(|it| it.node);
        }
    }
}

/// It goes by roughly the fewest bytes in which all below `option` can be written.
fn cost_of_copy(option: Node<'_>) -> u64 {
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
    BYTE_WEIGHT * option.traverse().with_template_contents().map(size).sum::<usize>() as u64
}

impl Document {
    /// Whether an option or a target around `node` is still being parsed.
    pub(super) fn is_in_option_or_target(&self, node: Link) -> bool {
        let around = std::iter::successors(self.view(node), |node| node.container());
        around
            .filter_map(Node::as_element)
            .any(|it| it.is(Tag::Option) || it.is(Tag::Selectedcontent))
    }

    /// Brings the targets up to date, when `end` bytes have been read.
    pub(super) fn fill_selectedcontent(
        &mut self,
        history: &mut History,
        end: u64,
    ) -> Result<(), LimitError> {
        let budget = Budget::new(&self.limits, end);
        budget.memory(history.charged)?;
        for select in self.find_selects(history) {
            let Select { is_connected, selected, last_change, .. } = select;
            for target in select.targets {
                // A target is emptied and filled when the selection changes and, in a document,
                // when it is inserted.
                let since = if is_connected { target.moment } else { made(target.node) };
                let change = last_change.filter(|change| change.moment > since);
                let (moment, option) = match change {
                    // In a document, an option that leaves the select is copied only as it arrives.
                    Some(Arrival { node, moment, mover }) => {
                        let has_content =
                            !is_connected || Some(node) == selected || mover.is_some();
                        (moment, has_content.then_some(node))
                    }
                    None if is_connected => (target.moment, selected),
                    None => continue,
                };
                if moment <= history.filled {
                    continue;
                }
                self.empty_up_to(target.node, moment, history);
                let Some(option) = option else { continue };
                let content = history.content(option, moment);
                budget.memory(cost_of_copy(self.node(content)))?;
                // Text joins the copy unless something came between, which a patch took away.
                let mut children = self.node(target.node).children();
                let joins = change.is_some()
                    || target.mover.is_some()
                    || children.any(|child| child.id().index() == target.node.index() + 1);
                self.show_option(content, target.node.into(), joins);
                check_node_limit(&self.limits, self.node_count(), Span::new(end, end))?;
            }
        }
        (history.filled, history.charged) = (2 * self.arena.len() - 2, budget.spent().memory);
        Ok(())
    }

    /// Every `select`, each after those inside it.
    fn find_selects(&self, history: &History) -> Vec<Select> {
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
            let inside = around.inside(element, history.last_move(element.id()));
            path.push(inside);
            match (element.html_tag(), open.last_mut().filter(|_| around.in_select)) {
                (Tag::Select, _) => {
                    open.push(Select::new(element, !history.is_fragment && !around.in_template))
                }
                (Tag::Option, Some(select)) if !around.hides_options => {
                    select.add_option(element, inside)
                }
                (Tag::Selectedcontent, Some(select)) if !around.hides_targets => {
                    select.targets.push(inside.arrival(element.id()))
                }
                _ => {}
            }
        }
        closed
    }

    fn empty_up_to(&mut self, target: NodeId, moment: Moment, history: &History) {
        let children = self.node(target).children().map(Node::id);
        let was_there = |&child: &NodeId| made(child).max(history.last_move(child)) <= moment;
        for child in children.filter(was_there).collect::<Vec<_>>() {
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
