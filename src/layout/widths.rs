//! How narrow and how wide a box's content can be, and the width that follows from it.
//!
//! Spec: `css-sizing-3/#intrinsic`.

use taffy::AvailableSpace::{self, MaxContent, MinContent};
use taffy::{Clear, Dimension, Float, LayoutInput, MaybeMath, MaybeResolve, Size, SizingMode};

use super::boxes::BoxKind;
use super::flow::given;
use super::look::resolve_sum;
use super::table::plan::Widths;
use super::tree::{Break, Content, Id, ItemKind, Lines, Tree};

/// Asks for a box's width alone.
fn asked(room: AvailableSpace, sizing_mode: SizingMode) -> LayoutInput {
    let (run_mode, axis) = (taffy::RunMode::ComputeSize, taffy::RequestedAxis::Horizontal);
    LayoutInput { run_mode, axis, sizing_mode, ..given(Size::NONE, room) }
}

impl Tree<'_> {
    /// The width of the border box.
    pub fn used_width(&mut self, id: Id, inputs: &LayoutInput) -> f32 {
        let width = inputs.known_dimensions.width.unwrap_or_else(|| self.own_width(id, inputs));
        if self[id].kind == BoxKind::Table { width.max(self.content_widths(id).min) } else { width }
    }

    fn own_width(&mut self, id: Id, inputs: &LayoutInput) -> f32 {
        let (look, whole, room) =
            (self.look(id), inputs.parent_size.width, inputs.available_space.width);
        if inputs.sizing_mode == SizingMode::ContentSize || self[id].lines().is_some() {
            return self.fit(id, room);
        }
        let (style, insets) = (&look.taffy, look.insets(whole).horizontal_axis_sum());
        let outer = |it: Dimension| Some(look.outer(it.maybe_resolve(whole, resolve_sum)?, insets));
        let width = match style.size.width {
            it if it == Dimension::min_content() => self.fit(id, MinContent),
            it if it == Dimension::max_content() => self.fit(id, MaxContent),
            it if it.is_stretch() && room.is_definite() => room.unwrap_or(0.0),
            it => outer(it).unwrap_or_else(|| self.fit(id, room)),
        };
        width.maybe_clamp(outer(style.min_size.width.into()), outer(style.max_size.width.into()))
    }

    fn fit(&mut self, id: Id, room: AvailableSpace) -> f32 {
        let Widths { min, max } = self.content_widths(id);
        match (room, &self[id].content) {
            (MinContent, _) => min,
            (MaxContent, _) => max,
            (_, Content::Table(plan)) => room.unwrap_or(0.0).min(plan.widest).max(min),
            _ => room.unwrap_or(0.0).min(max).max(min),
        }
    }

    /// What a box adds to its container's widths: with its stated size and its margins.
    pub fn outer_widths(&mut self, id: Id) -> Widths {
        let is_lines = self[id].lines().is_some();
        let margins = f32::from(!is_lines) * self[id].look.margin(None).horizontal_axis_sum();
        let [mut narrow, wide] =
            [MinContent, MaxContent].map(|it| asked(it, SizingMode::InherentSize));
        // An image or a control whose width is a percentage can shrink to nothing.
        narrow.parent_size.width = (self[id].kind == BoxKind::Replaced).then_some(0.0);
        let [min, max] = [narrow, wide].map(|it| self.lay_out(id, it, None).size.width + margins);
        Widths { min, max }
    }

    /// The widths of the border box, were no size stated for it.
    pub fn content_widths(&mut self, id: Id) -> Widths {
        if let Some(known) = self[id].widths {
            return known;
        }
        let Widths { min, max } = match (std::mem::take(&mut self[id].content), self[id].kind) {
            (Content::Lines(lines), _) => {
                let widths = self.line_widths(id, &lines);
                self[id].content = Content::Lines(lines);
                widths
            }
            (_, BoxKind::Table) => self.plan_table(id),
            (_, BoxKind::Flex | BoxKind::Grid) => {
                let inputs = [MinContent, MaxContent].map(|it| asked(it, SizingMode::ContentSize));
                let [min, max] = inputs.map(|it| self.delegate(id, it, None).size.width);
                Widths { min, max }
            }
            _ => self.block_widths(id),
        };
        *self[id].widths.insert(Widths { min, max: max.max(min) })
    }

    fn block_widths(&mut self, id: Id) -> Widths {
        let (mut widths, mut floats) = (Widths::default(), 0.0);
        for child in Vec::from_iter(self.children(id)) {
            let (Widths { min, max }, style) = (self.outer_widths(child), self.taffy(child));
            // A box that keeps clear of floats stands beside them.
            let is_beside = !self.shares_floats(child) && style.clear == Clear::None;
            widths.widen(min, max + f32::from(is_beside) * floats);
            floats = f32::from(self[child].is_blank()) * max;
        }
        let insets = self[id].look.insets(None).horizontal_axis_sum();
        Widths { min: widths.min + insets, max: widths.max + insets }
    }

    fn line_widths(&mut self, id: Id, lines: &Lines) -> Widths {
        let indent = f32::from(lines.is_first) * self[id].look.text_indent.or_zero(None);
        // The word and the line so far, the spaces that they end in, and the floats beside them.
        let (mut word, mut line, mut floats) = (indent, indent, [0.0; 2]);
        let (mut widths, mut spaces) = (Widths::default(), Widths::default());
        for item in &lines.items {
            if matches!(item.before, Break::Allowed | Break::Anywhere) {
                widths.widen(word - spaces.min, 0.0);
                (word, spaces.min) = (0.0, 0.0);
            }
            let both = |width| Widths { min: width, max: width };
            let Widths { min, max } = match item.kind {
                ItemKind::Atom | ItemKind::Float => self.outer_widths(item.node),
                ItemKind::Open | ItemKind::Close => both(self.edge(item, None)),
                _ => both(item.advance(line)),
            };
            let longest = line - spaces.max + floats[0] + floats[1];
            match item.kind {
                ItemKind::Float => {
                    widths.widen(min, longest);
                    let &taffy::Style { clear, float, .. } = self.taffy(item.node);
                    floats[0] *= f32::from(matches!(clear, Clear::None | Clear::Right));
                    floats[1] *= f32::from(matches!(clear, Clear::None | Clear::Left));
                    floats[usize::from(float == Float::Right)] += max.max(0.0);
                    continue;
                }
                ItemKind::LineEnd => {
                    widths.widen(word - spaces.min, longest);
                    (word, line, spaces, floats) = Default::default();
                }
                ItemKind::Space => spaces = Widths { min: spaces.min + min, max: spaces.max + max },
                ItemKind::KeptSpace => spaces.min += min,
                _ if item.is_content() => spaces = Widths::default(),
                _ => {}
            }
            (word, line) = (word + min, line + max);
        }
        widths.widen(word - spaces.min, line - spaces.max + floats[0] + floats[1]);
        let [min, max] = [widths.min, widths.max].map(|width| (width * 64.0).ceil() / 64.0);
        Widths { min, max }
    }
}
