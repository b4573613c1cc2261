//! Fills lines with items, around floats.

use taffy::{BlockContext, BlockFormattingContext, Clear, LayoutInput, LayoutOutput, Point, Size};

use super::align::{Aligner, Line};
use crate::dom::Tag;
use crate::layout::boxes::Rect;
use crate::layout::flow::{Floats, given, output};
use crate::layout::look::Whole;
use crate::layout::tree::{Break, Content, Fragment, Id, Item, ItemKind, Tree};

/// What fits but for rounding, fits.
const SLACK: f32 = 1.0 / 60.0;

/// Items that stay on one line.
#[derive(Default)]
struct Word {
    len: usize,
    width: f32,
    /// The part of `width` that is spaces at its end.
    spaces: f32,
    has_content: bool,
    ends_line: bool,
}

impl Word {
    /// The first word of `items`, `x` pixels into a line. It is cut at `room`, if it may be.
    fn first_of(items: &[Item], x: f32, room: f32) -> Self {
        let mut word = Self::default();
        for item in items {
            let advance = item.advance(x + word.width);
            let is_past = match item.before {
                _ if word.ends_line => item.kind != ItemKind::Close,
                Break::Allowed | Break::Reluctant => word.len > 0,
                Break::Emergency | Break::Anywhere => {
                    word.has_content && x + word.width + advance > room + SLACK
                }
                Break::Never => false,
            };
            if is_past {
                break;
            }
            (word.len, word.width) = (word.len + 1, word.width + advance);
            word.ends_line |= item.kind == ItemKind::LineEnd;
            if item.is_space() {
                word.spaces += advance;
            } else if item.is_content() {
                (word.spaces, word.has_content) = (0.0, true);
            }
        }
        word
    }
}

/// Goes through the items of one box.
struct Filler<'a, 'b> {
    floats: &'a mut BlockContext<'b>,
    whole: Whole,
    line_height: f32,
    wraps: bool,
    /// Floats that did not fit beside their line, and go below it.
    waiting: Vec<Id>,
}

impl Filler<'_, '_> {
    /// The room for a line at `y` or, if `segment` is that of narrower room, below it.
    fn room(&self, tree: &Tree<'_>, y: f32, segment: &mut Option<usize>) -> Rect {
        let (after, height) = (segment.take(), self.line_height);
        if !(self.floats.has_active_floats(y) && tree.affords(tree.floats, 0)) {
            return Rect { x: 0.0, y, width: self.whole.width.unwrap_or(0.0), height };
        }
        let slot = self.floats.find_content_slot(y, height, Clear::None, after);
        *segment = slot.segment_id;
        Rect { x: slot.x, y: slot.y, width: slot.width, height }
    }

    /// The next line, which takes the first of `items` that fit.
    fn fill<'i>(
        &mut self,
        tree: &mut Tree<'_>,
        items: &'i [Item],
        y: f32,
        indent: f32,
    ) -> Line<'i> {
        let (mut segment, width) = (None, self.whole.width.unwrap_or(0.0));
        let mut room = self.room(tree, y, &mut segment);
        let (mut len, mut x, mut has_content) = (0, indent, false);
        while len < items.len() {
            let mut word =
                Word::first_of(&items[len..], x, if has_content { f32::MAX } else { width });
            let end = x + word.width - word.spaces;
            if end > room.width + SLACK && (word.has_content || word.width > word.spaces) {
                if has_content || !tree.affords(5 * word.len, 0) {
                    break;
                } else if segment.is_some() && room.width < width - SLACK && self.wraps {
                    room = self.room(tree, room.y, &mut segment);
                    continue;
                }
                word = Word::first_of(&items[len..], x, room.width);
            }
            has_content |= word.has_content;
            for float in items[len..][..word.len].iter().filter(|it| it.kind == ItemKind::Float) {
                let fits = self.waiting.is_empty() && end + float.width <= room.width + SLACK;
                if has_content && !fits {
                    self.waiting.push(float.node);
                    continue;
                }
                self.place(tree, float.node, room.y);
                segment = None;
                room = self.room(tree, room.y, &mut segment);
            }
            (len, x) = (len + word.len, x + word.width);
            let next = items.get(len).map(|item| item.before);
            if word.ends_line || matches!(next, Some(Break::Emergency | Break::Anywhere)) {
                break;
            }
        }
        Line { items: &items[..len], room, indent, is_last: len == items.len() }
    }

    fn place(&mut self, tree: &mut Tree<'_>, id: Id, y: f32) {
        let (look, is_paid) = (tree.look(id), tree.affords(tree.floats, 0));
        let Some(side) = look.taffy.float.float_direction().filter(|_| is_paid) else { return };
        tree.floats += 1;
        let (margin, clear) = (look.margin(self.whole.width), look.taffy.clear);
        let size = tree[id].size + margin.sum_axes();
        let corner = self.floats.place_floated_box(id as u64, size, y, side, clear, false);
        tree[id].location =
            corner + look.offset(self.whole) + Point { x: margin.left, y: margin.top };
    }
}

impl Tree<'_> {
    pub fn lay_out_lines(&mut self, id: Id, inputs: LayoutInput, floats: Floats) -> LayoutOutput {
        let width = inputs.known_dimensions.width.unwrap_or(0.0);
        let Some(floats) = floats else {
            let mut own = BlockFormattingContext::new();
            let mut floats = own.root_block_context();
            floats.set_width(width);
            return self.lay_out_lines(id, inputs, Some(&mut floats));
        };
        let Content::Lines(mut lines) = std::mem::take(&mut self[id].content) else {
            return LayoutOutput::HIDDEN;
        };
        let (look, whole) = (self.look(id), Size { width: Some(width), ..inputs.parent_size });
        self.size_items(&mut lines.items, whole);
        let (line_height, wraps) = (look.line_height(), look.style.white_space.wraps());
        let mut filler = Filler { floats, whole, line_height, wraps, waiting: Vec::new() };
        let mut aligner = Aligner::new(id, whole);
        let mut indent = f32::from(lines.is_first) * look.text_indent.or_zero(whole.width);
        let (mut rest, mut y, mut first_baseline) = (&lines.items[..], 0.0, None);
        let mut paid = lines.fragments.len();
        while !rest.is_empty() {
            let line = filler.fill(self, rest, y, indent);
            rest = &rest[line.items.len()..];
            if let Some((baseline, height)) = aligner.align(self, &line) {
                (y, indent) = (line.room.y + height, 0.0);
                lines.last_baseline = Some(line.room.y + baseline);
                first_baseline = first_baseline.or(lines.last_baseline);
            }
            std::mem::take(&mut filler.waiting)
                .into_iter()
                .for_each(|it| filler.place(self, it, y));
            let end = line.items.iter().rfind(|item| item.kind == ItemKind::LineEnd);
            if let Some(end) = end.filter(|end| self[end.node].is(Tag::Br)) {
                y = y.max(filler.floats.cleared_threshold(self.taffy(end.node).clear).unwrap_or(y));
            }
            let unpaid = aligner.fragments.len().saturating_sub(paid);
            paid += unpaid;
            if !self.affords(0, unpaid * size_of::<Fragment>()) {
                break;
            }
        }
        lines.fragments = aligner.fragments;
        lines.fragments.shrink_to_fit();
        self[id].content = Content::Lines(lines);
        let height = inputs.known_dimensions.height.unwrap_or(y);
        let margins_can_collapse_through = first_baseline.is_none();
        LayoutOutput { margins_can_collapse_through, ..output(width, height, first_baseline) }
    }

    /// Lays out the boxes among `items`, and gives the items their widths.
    fn size_items(&mut self, items: &mut [Item], whole: Whole) {
        self.affords(20 * items.len(), 0);
        for item in items {
            if matches!(item.kind, ItemKind::Open | ItemKind::Close) {
                item.width = self.edge(item, whole.width);
            } else if matches!(item.kind, ItemKind::Atom | ItemKind::Float) {
                let margins = self[item.node].look.margin(whole.width).horizontal_axis_sum();
                let inputs = given(whole, (whole.width.unwrap_or(0.0) - margins).into());
                self[item.node].size = self.lay_out(item.node, inputs, None).size;
                item.width = self[item.node].size.width + margins;
            }
        }
    }

    /// The margin, border and padding where an inline box opens or closes.
    pub fn edge(&self, item: &Item, whole: Option<f32>) -> f32 {
        let edges = self[item.node].look.margin(whole) + self[item.node].look.insets(whole);
        if item.kind == ItemKind::Open { edges.left } else { edges.right }
    }
}
