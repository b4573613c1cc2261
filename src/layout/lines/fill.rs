//! Fills lines with items, around floats.

use taffy::{
    AvailableSpace, Baselines, BlockContext, BlockFormattingContext, Clear, ContentSlot,
    LayoutInput, LayoutOutput, Point, Size,
};

use super::align::Line;
use crate::layout::flow::given;
use crate::layout::tree::{Break, Content, Id, Item, ItemKind, Tree};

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
    /// The first word of `items`, `x` pixels into a line. If `room` is given, it is cut to fit.
    fn first_of(items: &[Item], x: f32, room: Option<f32>) -> Self {
        let mut word = Self::default();
        for item in items {
            let advance = item.advance(x + word.width);
            let is_past = match item.before {
                _ if word.ends_line => item.kind != ItemKind::Close,
                Break::Allowed | Break::Reluctant => word.len > 0,
                Break::Emergency | Break::Anywhere => {
                    word.has_content && room.is_some_and(|room| x + word.width + advance > room)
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

impl Tree<'_> {
    pub(in crate::layout) fn lay_out_lines(
        &mut self,
        id: Id,
        inputs: LayoutInput,
        floats: Option<&mut BlockContext<'_>>,
    ) -> LayoutOutput {
        let width = inputs.known_dimensions.width.unwrap_or(0.0);
        let Some(floats) = floats else {
            let mut own = BlockFormattingContext::new();
            let mut floats = own.root_block_context();
            floats.set_width(width);
            return self.lay_out_lines(id, inputs, Some(&mut floats));
        };
        let Content::Lines(mut lines) = std::mem::take(&mut self.nodes[id].content) else {
            return LayoutOutput::HIDDEN;
        };
        let whole = Size { width: Some(width), height: inputs.parent_size.height };
        self.size_items(&mut lines.items, whole);
        lines.fragments.clear();
        lines.last_baseline = None;

        let look = self.look(id);
        let mut indent = look
            .style
            .boxes()
            .text_indent
            .of(Some(width))
            .filter(|_| lines.is_first)
            .unwrap_or(0.0);
        let (mut rest, mut y, mut first_baseline) = (&lines.items[..], 0.0, None);
        let (mut open, mut waiting) = (Vec::new(), Vec::new());
        while !rest.is_empty() && self.affords(100 + 30 * open.len(), 0) {
            let (len, slot) =
                self.fill_line(id, rest, Point { x: indent, y }, whole, floats, &mut waiting);
            let items;
            (items, rest) = rest.split_at(len);
            let line = Line {
                block: id,
                items,
                x: slot.x + indent,
                y: slot.y,
                room: slot.width - indent,
                indent,
                whole,
                is_last: rest.is_empty(),
            };
            if let Some((height, baseline)) =
                self.align_line(&line, &mut open, &mut lines.fragments)
            {
                (y, indent) = (slot.y + height, 0.0);
                lines.last_baseline = Some(slot.y + baseline);
                first_baseline = first_baseline.or(lines.last_baseline);
            }
            for float in waiting.drain(..) {
                self.place_float(float, y, whole, floats);
            }
            // `<br clear>`
            if let Some(end) = items.iter().rfind(|item| item.kind == ItemKind::LineEnd)
                && self.nodes[end.node].element.is_some_and(|it| it.is(crate::dom::Tag::Br))
            {
                y = floats
                    .cleared_threshold(self.taffy(end.node).clear)
                    .map_or(y, |bottom| bottom.max(y));
            }
        }
        self.nodes[id].content = Content::Lines(lines);
        let height = inputs.known_dimensions.height.unwrap_or(y);
        LayoutOutput {
            baselines: Baselines::from_first(first_baseline),
            margins_can_collapse_through: first_baseline.is_none(),
            ..LayoutOutput::from_outer_size(Size { width, height })
        }
    }

    /// Lays out the boxes among `items`, and gives the items their widths.
    fn size_items(&mut self, items: &mut [Item], whole: Size<Option<f32>>) {
        self.affords(20 * items.len(), 0);
        for item in items {
            match item.kind {
                ItemKind::Open | ItemKind::Close => item.width = self.edge(item, whole.width),
                ItemKind::Atom | ItemKind::Float => {
                    let margins =
                        self.nodes[item.node].look.margin(whole.width).horizontal_axis_sum();
                    let room = AvailableSpace::Definite(whole.width.unwrap_or(0.0) - margins);
                    let size = self.lay_out(item.node, given(whole, room), None).size;
                    (self.nodes[item.node].size, item.width) = (size, size.width + margins);
                }
                _ => {}
            }
        }
    }

    /// The margin, border and padding where an inline box opens or closes.
    pub(in crate::layout) fn edge(&self, item: &Item, whole: Option<f32>) -> f32 {
        let look = &self.nodes[item.node].look;
        let edges = look.margin(whole) + look.insets(whole);
        if item.kind == ItemKind::Open { edges.left } else { edges.right }
    }

    /// How many of `items` go on the line at `start`, and the room that it has. A float goes beside
    /// the line if it fits, and into `waiting` if not.
    fn fill_line(
        &mut self,
        block: Id,
        items: &[Item],
        start: Point<f32>,
        whole: Size<Option<f32>>,
        floats: &mut BlockContext<'_>,
        waiting: &mut Vec<Id>,
    ) -> (usize, ContentSlot) {
        let (look, width) = (self.look(block), whole.width.unwrap_or(0.0));
        let find = |tree: &Self, floats: &BlockContext<'_>, y, height, after| {
            if floats.has_active_floats(y) && tree.affords(tree.floats as usize, 0) {
                floats.find_content_slot(y, height, Clear::None, after)
            } else {
                ContentSlot { segment_id: None, x: 0.0, y, width, height: f32::INFINITY }
            }
        };
        let mut slot = find(self, floats, start.y, look.line_height(), None);
        let (mut len, mut x, mut has_content) = (0, start.x, false);
        while len < items.len() {
            let mut word =
                Word::first_of(&items[len..], x, Some(width + SLACK).filter(|_| !has_content));
            if x + word.width - word.spaces > slot.width + SLACK
                && (word.has_content || word.width > word.spaces)
            {
                if has_content {
                    // A word that may be cut is measured again on the next line.
                    self.affords(5 * word.len, 0);
                    break;
                }
                if slot.segment_id.is_some()
                    && slot.width < width - SLACK
                    && look.style.white_space.wraps()
                {
                    self.affords(5 * word.len, 0);
                    slot = find(self, floats, slot.y, look.line_height(), slot.segment_id);
                    continue;
                }
                word = Word::first_of(&items[len..], x, Some(slot.width + SLACK));
            }
            for float in items[len..][..word.len].iter().filter(|item| item.kind == ItemKind::Float)
            {
                let fits = waiting.is_empty()
                    && x + word.width - word.spaces + float.width <= slot.width + SLACK;
                if fits || !(has_content || word.has_content) {
                    self.place_float(float.node, slot.y, whole, floats);
                    slot = find(self, floats, slot.y, look.line_height(), None);
                } else {
                    waiting.push(float.node);
                }
            }
            (len, x, has_content) =
                (len + word.len, x + word.width, has_content || word.has_content);
            let was_cut = items
                .get(len)
                .is_some_and(|next| matches!(next.before, Break::Emergency | Break::Anywhere));
            if word.ends_line || was_cut {
                break;
            }
        }
        (len, slot)
    }

    fn place_float(
        &mut self,
        id: Id,
        y: f32,
        whole: Size<Option<f32>>,
        floats: &mut BlockContext<'_>,
    ) {
        let look = self.look(id);
        let Some(side) =
            look.taffy.float.float_direction().filter(|_| self.affords(self.floats as usize, 0))
        else {
            return;
        };
        let margin = look.margin(whole.width);
        let outer = self.nodes[id].size + margin.sum_axes();
        let corner = floats.place_floated_box(id as u64, outer, y, side, look.taffy.clear, false);
        self.nodes[id].location =
            corner + Point { x: margin.left, y: margin.top } + look.offset(whole);
    }
}
