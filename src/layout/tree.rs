//! The boxes while they are built and laid out.

use std::ops::{Index, IndexMut, Range};
use std::rc::Rc;

use foldhash::HashMap;
use taffy::{AxisStaticPosition, LayoutInput, LayoutOutput, NodeId, Point, Size};

use super::boxes::{BoxKind, Rect};
use super::look::Look;
use super::table::plan::{Plan, Widths};
use crate::dom::{Element, Tag};
use crate::{Budget, LimitError};

/// An index into `Tree::nodes`. A box comes after those that it is in; the first is the screen.
pub(super) type Id = usize;

/// A size and a baseline.
type Measure = (Size<f32>, Option<f32>);

pub(super) struct Tree<'a> {
    pub nodes: Vec<Node<'a>>,
    /// The text of all items, in order.
    pub text: String,
    pub quirks: bool,
    /// Whether a line is only as high as what is on it, as in quirks and limited-quirks mode.
    pub tight_lines: bool,
    pub budget: &'a Budget,
    /// The style of boxes of lines, which have no size or edges of their own.
    pub plain: taffy::Style,
    /// The size and baseline of each box that has been measured, by what it was given.
    pub measured: HashMap<(Id, [u32; 5]), Measure>,
    /// The floats so far in the block formatting context that is being laid out.
    pub floats: usize,
}

pub(super) struct Node<'a> {
    pub kind: BoxKind,
    pub content: Content,
    pub element: Option<Element<'a>>,
    pub look: Rc<Look>,
    /// The box that it is in, which may be inline.
    pub parent: Id,
    /// The box that lays it out, and that `location` is measured from.
    pub container: Id,
    /// The boxes whose container it is, but for those on its lines.
    pub children: Vec<NodeId>,
    /// The length of `Tree::text` where it starts.
    pub text_start: usize,
    pub location: Point<f32>,
    pub size: Size<f32>,
    /// The left edge and the width of its content box.
    pub content_box: (f32, f32),
    /// Where a cell's content is in it.
    pub shift: Point<f32>,
    /// Where flex or grid would have put it, were it not absolutely positioned.
    pub static_position: Option<Box<Point<AxisStaticPosition>>>,
    pub widths: Option<Widths>,
    /// The layout that all inside it now have.
    pub last: Option<Box<(LayoutInput, LayoutOutput)>>,
}

#[derive(Default)]
pub(super) enum Content {
    #[default]
    Children,
    /// An anonymous block that holds a run of inline content.
    Lines(Box<Lines>),
    /// A natural size, and where the baseline is.
    Replaced(Size<f32>, Baseline),
    Table(Rc<Plan>),
}

#[derive(Clone, Copy)]
pub(super) enum Baseline {
    MarginEdge,
    ContentEdge,
    /// That of one line of text in the middle.
    Centered,
}

#[derive(Default)]
pub(super) struct Lines {
    pub items: Vec<Item>,
    /// Whether `text-indent` applies: no block comes before it.
    pub is_first: bool,
    pub last_baseline: Option<f32>,
    pub fragments: Vec<Fragment>,
}

/// The part of an inline box or, if `text` is not empty, of its text that is on one line.
pub(super) struct Fragment {
    pub node: Id,
    pub rect: Rect,
    pub text: Range<u32>,
}

/// The least that is put on a line.
#[derive(Clone)]
pub(super) struct Item {
    pub kind: ItemKind,
    pub before: Break,
    /// The box itself or, for text, the box that it is in.
    pub node: Id,
    pub width: f32,
    pub text: Range<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ItemKind {
    Text,
    /// It vanishes at the end of a line.
    Space,
    /// It stays at the end of a line, but need not fit.
    KeptSpace,
    /// Its `width` is that between tab stops.
    Tab,
    /// A list item's marker, which hangs outside the line.
    Marker,
    LineEnd,
    Open,
    /// An inline box goes on after a block that is in it.
    Resume,
    Close,
    /// An image, an inline block or the like.
    Atom,
    Float,
    Absolute,
}

/// Whether a line may end before an item.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Break {
    Never,
    /// Only if the word does not fit on a line of its own.
    Emergency,
    /// The same, but the box may be made narrower by it.
    Anywhere,
    /// Yes, but the box is not made narrower by it.
    Reluctant,
    Allowed,
}

impl Item {
    /// The room that it takes, `x` pixels into a line.
    pub fn advance(&self, x: f32) -> f32 {
        match self.kind {
            ItemKind::Tab if self.width > 0.0 => self.width - x.rem_euclid(self.width),
            ItemKind::Marker | ItemKind::Float => 0.0,
            _ => self.width,
        }
    }

    /// Whether it is something to see, so that a space before it is not at the line's end.
    pub fn is_content(&self) -> bool {
        matches!(self.kind, ItemKind::Text | ItemKind::Tab | ItemKind::Atom)
    }

    pub fn is_space(&self) -> bool {
        matches!(self.kind, ItemKind::Space | ItemKind::KeptSpace)
    }
}

impl Node<'_> {
    pub fn is(&self, tag: Tag) -> bool {
        self.element.is_some_and(|element| element.is(tag))
    }

    pub fn lines(&self) -> Option<&Lines> {
        if let Content::Lines(lines) = &self.content { Some(lines) } else { None }
    }

    /// Whether it is a box of lines with nothing to see on them, but for floats.
    pub fn is_blank(&self) -> bool {
        let is_seen = |item: &Item| item.is_content() || item.kind == ItemKind::LineEnd;
        self.lines().is_some_and(|lines| !lines.items.iter().any(is_seen))
    }
}

impl Tree<'_> {
    pub fn charge(&self, work: usize, memory: usize) -> Result<(), LimitError> {
        self.budget.work(work as u64).and(self.budget.memory(memory as u64))
    }

    /// Charges the budget, and says whether to go on. Taffy cannot pass an error up, so layout
    /// winds down instead, and the overdrawn budget is found at the end.
    pub fn affords(&self, work: usize, memory: usize) -> bool {
        self.charge(work, memory).is_ok()
    }

    pub fn look(&self, id: Id) -> Rc<Look> {
        Rc::clone(&self[id].look)
    }

    pub fn children(&self, id: Id) -> impl DoubleEndedIterator<Item = Id> {
        self[id].children.iter().map(|&child| child.into())
    }

    /// Whether a box is in its container's block formatting context.
    pub fn shares_floats(&self, id: Id) -> bool {
        let style = self.taffy(id);
        style.display == taffy::Display::Block && !style.overflow.y.is_scroll_container()
    }

    pub fn taffy(&self, id: impl Into<Id>) -> &taffy::Style {
        let node = &self[id.into()];
        if node.lines().is_some() { &self.plain } else { &node.look.taffy }
    }
}

impl<'a> Index<Id> for Tree<'a> {
    type Output = Node<'a>;

    fn index(&self, id: Id) -> &Node<'a> {
        &self.nodes[id]
    }
}

impl IndexMut<Id> for Tree<'_> {
    fn index_mut(&mut self, id: Id) -> &mut Self::Output {
        &mut self.nodes[id]
    }
}
