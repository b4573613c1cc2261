//! Places the items of one line, and finds its height.
//!
//! Spec: `CSS2/#line-height`, and `quirks/#the-line-height-calculation-quirk`.

use taffy::{Point, Size};

use crate::layout::boxes::{BoxKind, Rect};
use crate::layout::look::{Look, Whole};
use crate::layout::tree::{Baseline, Content, Fragment, Id, Item, ItemKind, Tree};
use crate::style::computed::Length;
use crate::style::{Display, TextAlign};

/// The items of a line, and where it is in its box of lines.
pub(super) struct Line<'a> {
    pub items: &'a [Item],
    pub room: Rect,
    pub indent: f32,
    pub is_last: bool,
}

/// Boxes that are aligned with one another. The first group holds the line's baseline, and
/// `vertical-align: top` or `bottom` starts another.
#[derive(Clone, Copy, Default)]
struct Group {
    /// How far they reach above and below the group's baseline.
    reach: Option<(f32, f32)>,
    at_bottom: bool,
}

/// A box on the line.
#[derive(Clone, Copy, Default)]
struct Frame {
    node: Id,
    group: usize,
    /// How far its baseline is below its group's.
    drop: f32,
    /// What `position: relative` adds, for it and those that it is in.
    offset: Point<f32>,
    left: f32,
    has_height: bool,
}

/// Goes through the lines of one box.
#[derive(Default)]
pub(super) struct Aligner {
    block: Id,
    whole: Whole,
    /// What has been placed, of all lines.
    pub fragments: Vec<Fragment>,
    /// The group of each fragment of this line. Until the line ends, `y` is from its baseline.
    placed: Vec<usize>,
    groups: Vec<Group>,
    /// The innermost open box, and those around it. They run on from line to line.
    frame: Frame,
    outer: Vec<Frame>,
    x: f32,
    has_content: bool,
    is_after_marker: bool,
}

impl Aligner {
    pub fn new(block: Id, whole: Whole) -> Self {
        Self { block, whole, ..Self::default() }
    }

    /// Gives the line's baseline and height, or `None` if it is empty.
    pub fn align(&mut self, tree: &mut Tree<'_>, line: &Line<'_>) -> Option<(f32, f32)> {
        let (look, container) = (tree.look(self.block), &tree[tree[self.block].container]);
        let end = line.items.iter().rposition(Item::is_content).map_or(0, |last| last + 1);
        let (start, widening) = justify(line, end, &look);
        let open = self.outer.drain(..).chain([self.frame]).skip(1);
        let open: Vec<_> = open.map(|frame| frame.node).collect();
        tree.affords(100 + 50 * open.len(), 0);
        (self.x, self.has_content, self.groups) = (start, false, vec![Group::default()]);
        self.frame = Frame { node: self.block, ..Frame::default() };
        let is_item = look.style.display == Display::ListItem && container.children.len() == 1;
        if !tree.tight_lines || is_item {
            self.hold(look.above, look.below);
        }
        open.into_iter().for_each(|node| self.open(tree, node, 0.0));
        for (index, item) in line.items.iter().enumerate() {
            let advance = match item.kind {
                ItemKind::Space if index >= end => continue,
                _ if item.is_space() && index < end => item.width + widening,
                _ => item.advance(self.x - start + line.indent),
            };
            self.add(tree, line, item, advance);
            self.x += advance;
        }
        for frame in self.outer.clone().into_iter().chain([self.frame]).skip(1) {
            self.put_inline(&tree[frame.node].look, frame, self.x);
        }

        let is_flat = !self.has_content && !tree.tight_lines;
        let (baseline, height) = if is_flat { (0.0, 0.0) } else { self.extent() };
        let first = self.fragments.len() - self.placed.len();
        for (fragment, index) in self.fragments[first..].iter_mut().zip(self.placed.drain(..)) {
            fragment.rect.height *= f32::from(self.has_content);
            fragment.rect.y += line.room.y;
            fragment.rect.y += match self.groups[index] {
                Group { reach: Some((_, below)), at_bottom: true } => height - below,
                Group { reach: Some((above, _)), .. } if index > 0 => above,
                _ => baseline,
            };
            if tree[fragment.node].kind != BoxKind::Inline && fragment.text.is_empty() {
                tree[fragment.node].location = Point { x: fragment.rect.x, y: fragment.rect.y };
            }
        }
        self.has_content.then_some((baseline, height))
    }

    fn add(&mut self, tree: &mut Tree<'_>, line: &Line<'_>, item: &Item, advance: f32) {
        let (node, look) = (&tree[item.node], &tree[item.node].look);
        let around = &tree[self.frame.node].look;
        match item.kind {
            ItemKind::Text | ItemKind::Space | ItemKind::KeptSpace | ItemKind::Tab => {
                self.hold(look.above, look.below);
                self.put_text(look, item, self.x, advance);
            }
            ItemKind::Marker => {
                self.put_text(look, item, line.room.x - item.width, item.width);
                self.is_after_marker = true;
            }
            ItemKind::LineEnd => {
                let is_idle = tree.tight_lines && self.frame.has_height;
                if !self.frame.has_height {
                    self.hold(around.above, around.below);
                }
                self.has_content = true;
                // A `<br>` has a box, and a line feed has none.
                if item.node != self.frame.node && item.node != tree[self.block].container {
                    let (above, below) = (around.ascent, around.descent);
                    let (top, height) = if is_idle { (0.0, 0.0) } else { (-above, above + below) };
                    let size = Size { width: 0.0, height };
                    self.put(Frame { node: item.node, ..self.frame }, self.x, top, size);
                }
            }
            ItemKind::Resume => self.open(tree, item.node, 0.0),
            ItemKind::Open => {
                self.open(tree, item.node, advance);
                self.frame.left += look.margin(self.whole.width).left;
            }
            ItemKind::Close => {
                self.hold_edge(tree, item.node, advance);
                let right = self.x + advance - look.margin(self.whole.width).right;
                self.put_inline(look, self.frame, right);
                let has_height = self.frame.has_height && tree.tight_lines;
                self.frame = self.outer.pop().unwrap_or(self.frame);
                self.frame.has_height |= has_height;
            }
            ItemKind::Atom => {
                let margin = look.margin(self.whole.width);
                let bottom = node.size.height + margin.bottom;
                let baseline = tree.atom_baseline(item.node).unwrap_or(bottom);
                let (above, below) = (margin.top + baseline, bottom - baseline);
                let outer = Frame { has_height: true, ..self.frame };
                self.frame = self.shifted(tree, item.node, above, below);
                self.hold(above, below);
                self.put(self.frame, self.x + margin.left, -baseline, node.size);
                (self.frame, self.has_content) = (outer, true);
            }
            ItemKind::Absolute => {
                // A box that would have been a block would have started a line.
                let below = f32::from(self.has_content) * tree[self.block].look.line_height();
                let (x, y) = if look.was_inline { (self.x, 0.0) } else { (0.0, below) };
                tree[item.node].location = Point { x, y: y + line.room.y } + self.frame.offset;
            }
            ItemKind::Float => {}
        }
    }

    /// Makes the line reach `above` and `below` the baseline of the open box.
    fn hold(&mut self, above: f32, below: f32) {
        let (above, below) = (above - self.frame.drop, below + self.frame.drop);
        let reach = self.groups[self.frame.group].reach.get_or_insert((above, below));
        *reach = (reach.0.max(above), reach.1.max(below));
        self.frame.has_height = true;
    }

    /// An inline box with a border, padding or, but for quirks, a margin counts even if it is empty.
    fn hold_edge(&mut self, tree: &Tree<'_>, node: Id, width: f32) {
        let look = &tree[node].look;
        if width != 0.0 {
            self.hold(look.above, look.below);
            self.has_content |= !tree.tight_lines || look.insets(None).horizontal_axis_sum() > 0.0;
        }
    }

    fn open(&mut self, tree: &Tree<'_>, node: Id, edge: f32) {
        let look = &tree[node].look;
        self.outer.push(self.frame);
        self.frame = self.shifted(tree, node, look.above, look.below);
        self.hold_edge(tree, node, edge);
        if !tree.tight_lines {
            self.hold(look.above, look.below);
        }
    }

    /// Applies `vertical-align` to a box that reaches `above` and `below` its baseline.
    fn shifted(&mut self, tree: &Tree<'_>, node: Id, above: f32, below: f32) -> Frame {
        let (look, outer) = (&tree[node].look, &tree[self.frame.node].look);
        let offset = self.frame.offset + look.offset(self.whole);
        let frame = Frame { node, offset, left: self.x, has_height: false, ..self.frame };
        let drop = match look.style.vertical_align.0 {
            Length::Keyword(edge @ ("top" | "bottom")) => {
                self.groups.push(Group { reach: None, at_bottom: edge == "bottom" });
                return Frame { group: self.groups.len() - 1, drop: 0.0, ..frame };
            }
            Length::Keyword("sub") => outer.em / 5.0 + 1.0,
            Length::Keyword("super") => -(outer.em / 3.0 + 1.0),
            Length::Keyword("text-top") => above - outer.ascent,
            Length::Keyword("text-bottom") => outer.descent - below,
            Length::Keyword("middle") => (above - below - outer.face.x_height * outer.em) / 2.0,
            Length::Keyword("-webkit-baseline-middle") => (above - below) / 2.0,
            raised => -raised.or_zero(Some(look.line_height())),
        };
        Frame { drop: frame.drop + drop, ..frame }
    }

    fn put(&mut self, frame: Frame, x: f32, top: f32, Size { width, height }: Size<f32>) {
        let (x, y) = (x + frame.offset.x, frame.drop + top + frame.offset.y);
        let rect = Rect { x, y, width, height };
        self.fragments.push(Fragment { node: frame.node, rect, text: 0..0 });
        self.placed.push(frame.group);
    }

    fn put_inline(&mut self, look: &Look, frame: Frame, right: f32) {
        let insets = look.insets(self.whole.width);
        let height = look.ascent + look.descent + insets.vertical_axis_sum();
        let size = Size { width: (right - frame.left).max(0.0), height };
        self.put(frame, frame.left, -look.ascent - insets.top, size);
    }

    /// Text joins the fragment before it, if it goes on from there.
    fn put_text(&mut self, look: &Look, item: &Item, x: f32, width: f32) {
        let last = self.fragments.last().filter(|_| !self.placed.is_empty());
        let goes_on = |it: &Fragment| (it.node, it.text.end) == (item.node, item.text.start);
        if std::mem::take(&mut self.is_after_marker) || !last.is_some_and(goes_on) {
            let size = Size { width: 0.0, height: look.ascent + look.descent };
            self.put(Frame { node: item.node, ..self.frame }, x, -look.ascent, size);
        }
        if let Some(last) = self.fragments.last_mut() {
            let start = if last.text.is_empty() { item.text.start } else { last.text.start };
            (last.text, last.rect.width) = (start..item.text.end, last.rect.width + width);
        }
        self.has_content = true;
    }

    /// How far the line reaches above its baseline, and its height.
    fn extent(&self) -> (f32, f32) {
        let (mut above, mut below) = self.groups[0].reach.unwrap_or_default();
        for group in &self.groups[1..] {
            let more = group.reach.map_or(0.0, |it| (it.0 + it.1 - above - below).max(0.0));
            *(if group.at_bottom { &mut above } else { &mut below }) += more;
        }
        (above, (above + below).max(0.0))
    }
}

/// Where a line starts, and what `text-align: justify` adds to each space. Its content ends at `end`.
fn justify(line: &Line<'_>, end: usize, look: &Look) -> (f32, f32) {
    let (content, after) = line.items.split_at(end);
    let is_ended = line.is_last || after.iter().any(|item| item.kind == ItemKind::LineEnd);
    let after = after.iter().filter(|it| !it.is_space() || is_ended && it.kind != ItemKind::Space);
    let used = content.iter().chain(after).fold(line.indent, |x, item| x + item.advance(x));
    let (start, free) = (line.room.x + line.indent, (line.room.width - used).max(0.0));
    let spaces = || content.iter().filter(|item| item.is_space()).count().max(1) as f32;
    match look.style.text_align {
        TextAlign::Center | TextAlign::WebkitCenter => (start + free / 2.0, 0.0),
        TextAlign::Right | TextAlign::End | TextAlign::WebkitRight => (start + free, 0.0),
        TextAlign::Justify if !is_ended => (start, free / spaces()),
        _ => (start, 0.0),
    }
}

impl Tree<'_> {
    /// From the top of the border box. `None` stands for the bottom of the margin.
    fn atom_baseline(&self, id: Id) -> Option<f32> {
        let (node, look) = (&self[id], &self[id].look);
        let (height, insets) = (node.size.height, look.insets(None));
        self.affords(10 * node.children.len(), 0);
        match (&node.content, node.kind) {
            (Content::Lines(lines), _) => lines.last_baseline,
            (Content::Replaced(_, Baseline::MarginEdge), _) => None,
            (Content::Replaced(_, Baseline::ContentEdge), _) => Some(height - insets.bottom),
            (Content::Replaced(_, Baseline::Centered), _) => {
                Some((height + insets.top - insets.bottom - look.line_height()) / 2.0 + look.above)
            }
            (_, BoxKind::Block) if look.clips() => Some(height + look.margin(None).bottom),
            (_, BoxKind::Block) => {
                let blocks = self.children(id).filter(|&it| self[it].kind != BoxKind::Table);
                blocks.rev().find_map(|it| Some(self[it].location.y + self.atom_baseline(it)?))
            }
            _ => node.last.as_ref()?.1.baselines.first,
        }
    }
}
