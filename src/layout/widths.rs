//! How narrow and how wide a box's content can be, and the width that follows from it.
//!
//! Spec: `css-sizing-3/#intrinsic`.

use taffy::{
    AvailableSpace, BoxSizing, Clear, Dimension, Float, LayoutInput, MaybeMath, MaybeResolve,
    RequestedAxis, RunMode, Size, SizingMode,
};

use super::boxes::BoxKind;
use super::flow::given;
use super::look::resolve_sum;
use super::table::plan::Widths;
use super::tree::{Break, Content, Id, ItemKind, Tree};

impl Tree<'_> {
    /// The width of the border box.
    pub(super) fn used_width(&mut self, id: Id, inputs: &LayoutInput) -> f32 {
        let is_table = self.nodes[id].kind == BoxKind::Table;
        let width = inputs.known_dimensions.width.unwrap_or_else(|| self.own_width(id, inputs));
        if is_table { width.max(self.content_widths(id).min) } else { width }
    }

    fn own_width(&mut self, id: Id, inputs: &LayoutInput) -> f32 {
        let (whole, mut room) = (inputs.parent_size.width, inputs.available_space.width);
        let (mut stated, mut min, mut max) = (None, None, None);
        if inputs.sizing_mode == SizingMode::InherentSize {
            let (style, width) = (self.taffy(id), self.taffy(id).size.width);
            let insets = self.nodes[id].look.insets(whole).horizontal_axis_sum();
            let outer = |width: f32| {
                if style.box_sizing == BoxSizing::ContentBox {
                    width + insets
                } else {
                    width.max(insets)
                }
            };
            stated = width.maybe_resolve(whole, resolve_sum).map(outer);
            min = style.min_size.width.maybe_resolve(whole, resolve_sum).map(outer);
            max = style.max_size.width.maybe_resolve(whole, resolve_sum).map(outer);
            if width == Dimension::min_content() {
                room = AvailableSpace::MinContent;
            } else if width == Dimension::max_content() {
                room = AvailableSpace::MaxContent;
            } else if width.is_stretch() {
                stated = room.into_option();
            }
        }
        let width = stated.unwrap_or_else(|| {
            let content = self.content_widths(id);
            match (room, &self.nodes[id].content) {
                (AvailableSpace::MinContent, _) => content.min,
                (AvailableSpace::MaxContent, _) => content.max,
                (AvailableSpace::Definite(room), Content::Table(plan)) => {
                    room.min(plan.widest).max(content.min)
                }
                (AvailableSpace::Definite(room), _) => room.min(content.max).max(content.min),
            }
        });
        width.maybe_clamp(min, max)
    }

    /// What a box adds to its container's widths: with its stated size and its margins.
    pub(super) fn outer_widths(&mut self, id: Id) -> Widths {
        let mut width = |room| {
            let inputs = LayoutInput {
                run_mode: RunMode::ComputeSize,
                axis: RequestedAxis::Horizontal,
                ..given(Size::NONE, room)
            };
            match self.nodes[id].content {
                // An image or a control whose width is a percentage can shrink to nothing.
                Content::Replaced(..) if room == AvailableSpace::MinContent => {
                    let parent_size = Size { width: Some(0.0), height: None };
                    self.lay_out(id, LayoutInput { parent_size, ..inputs }, None).size.width
                }
                Content::Replaced(..) => self.lay_out(id, inputs, None).size.width,
                _ => self.used_width(id, &inputs),
            }
        };
        let (min, max) = (width(AvailableSpace::MinContent), width(AvailableSpace::MaxContent));
        let is_lines = matches!(self.nodes[id].content, Content::Lines(_));
        let margins =
            if is_lines { 0.0 } else { self.nodes[id].look.margin(None).horizontal_axis_sum() };
        Widths { min: min + margins, max: max + margins }
    }

    /// The widths of the border box, were no size stated for it.
    pub(super) fn content_widths(&mut self, id: Id) -> Widths {
        if let Some(known) = self.nodes[id].widths {
            return known;
        }
        let Widths { min, max } = match (&self.nodes[id].content, self.nodes[id].kind) {
            (Content::Lines(_), _) => self.line_widths(id),
            (_, BoxKind::Table) => self.plan_table(id),
            (_, BoxKind::Flex | BoxKind::Grid) => {
                let [min, max] =
                    [AvailableSpace::MinContent, AvailableSpace::MaxContent].map(|room| {
                        let (run_mode, sizing_mode) =
                            (RunMode::ComputeSize, SizingMode::ContentSize);
                        let inputs = LayoutInput {
                            run_mode,
                            sizing_mode,
                            axis: RequestedAxis::Horizontal,
                            ..given(Size::NONE, room)
                        };
                        self.lay_out_with_taffy(id, inputs, None).size.width
                    });
                Widths { min, max }
            }
            _ => self.block_widths(id),
        };
        *self.nodes[id].widths.insert(Widths { min, max: max.max(min) })
    }

    /// Floats stand side by side, and beside a box that keeps clear of them.
    fn block_widths(&mut self, id: Id) -> Widths {
        let (mut widths, mut floats) = (Widths::default(), [0.0; 2]);
        for child in self.children(id) {
            if self.taffy(child).position.is_out_of_flow() {
                continue;
            }
            let Widths { min, max } = self.outer_widths(child);
            let style = self.taffy(child);
            clear(&mut floats, style.clear);
            let avoids_floats = style.display != taffy::Display::Block
                || style.item_is_replaced
                || style.overflow.x.is_scroll_container();
            let is_lines = matches!(self.nodes[child].content, Content::Lines(_));
            let beside = if style.float.is_floated() || avoids_floats || is_lines {
                floats[0] + floats[1]
            } else {
                0.0
            };
            widths = Widths { min: widths.min.max(min), max: widths.max.max(beside + max) };
            match style.float {
                Float::None => floats = [0.0; 2],
                side => floats[usize::from(side == Float::Right)] += max.max(0.0),
            }
        }
        let insets = self.nodes[id].look.insets(None).horizontal_axis_sum();
        Widths { min: widths.min + insets, max: widths.max + insets }
    }

    fn line_widths(&mut self, id: Id) -> Widths {
        let Content::Lines(lines) = std::mem::take(&mut self.nodes[id].content) else {
            return Widths::default();
        };
        let indent = self.nodes[id]
            .look
            .style
            .boxes()
            .text_indent
            .of(None)
            .filter(|_| lines.is_first)
            .unwrap_or(0.0);
        let mut widths = Widths::default();
        // The word and the line so far, the spaces that they end in, and the floats beside them.
        let (mut word, mut line, mut spaces, mut floats) =
            (indent, indent, Widths::default(), [0.0; 2]);
        for item in &lines.items {
            if matches!(item.before, Break::Allowed | Break::Anywhere) {
                widths.min = widths.min.max(word - spaces.min);
                (word, spaces.min) = (0.0, 0.0);
            }
            let both = |width| Widths { min: width, max: width };
            let own = match item.kind {
                ItemKind::Atom | ItemKind::Float => self.outer_widths(item.node),
                ItemKind::Open | ItemKind::Close => both(self.edge(item, None)),
                _ => both(item.advance(line)),
            };
            if item.kind == ItemKind::Float {
                let style = self.taffy(item.node);
                widths = Widths {
                    min: widths.min.max(own.min),
                    max: widths.max.max(line - spaces.max + floats[0] + floats[1]),
                };
                clear(&mut floats, style.clear);
                floats[usize::from(style.float == Float::Right)] += own.max.max(0.0);
                continue;
            }
            (word, line) = (word + own.min, line + own.max);
            match item.kind {
                ItemKind::Space => {
                    spaces = Widths { min: spaces.min + own.min, max: spaces.max + own.max }
                }
                ItemKind::KeptSpace => spaces.min += own.min,
                ItemKind::LineEnd => {
                    widths = Widths {
                        min: widths.min.max(word - spaces.min),
                        max: widths.max.max(line - spaces.max + floats[0] + floats[1]),
                    };
                    (word, line, spaces, floats) = (0.0, 0.0, Widths::default(), [0.0; 2]);
                }
                _ if item.is_content() => spaces = Widths::default(),
                _ => {}
            }
        }
        self.nodes[id].content = Content::Lines(lines);
        let round_up = |width: f32| (width * 64.0).ceil() / 64.0;
        Widths {
            min: round_up(widths.min.max(word - spaces.min)),
            max: round_up(widths.max.max(line - spaces.max + floats[0] + floats[1])),
        }
    }
}

fn clear(floats: &mut [f32; 2], sides: Clear) {
    match sides {
        Clear::Left => floats[0] = 0.0,
        Clear::Right => floats[1] = 0.0,
        Clear::Both => *floats = [0.0; 2],
        Clear::None => {}
    }
}
