//! What quirks mode changes in the boxes.
//!
//! Spec: `quirks/#css`.

use taffy::{Dimension, LengthPercentageAuto};

use super::builder::{Builder, Built};
use crate::dom::Tag;
use crate::layout::boxes::BoxKind;
use crate::layout::tree::{Content, Id, Item, ItemKind};
use crate::style::computed::Length;

impl Builder<'_, '_> {
    fn is(&self, id: Id, tag: Tag) -> bool {
        self.tree.nodes[id].element.is_some_and(|it| it.is(tag))
    }

    /// `html` and `body` fill the screen, and a percentage height passes over containers that have
    /// none. Gives the height that percentages inside the box are of.
    pub(super) fn settle_quirky_height(&mut self, id: Id) -> Built<Option<f32>> {
        let (look, outer) = (self.tree.look(id), self.top().quirky_height);
        let is_block =
            matches!(self.tree.nodes[id].kind, BoxKind::Block | BoxKind::Table | BoxKind::Replaced);
        if !self.tree.quirks || !is_block || look.taffy.position.is_out_of_flow() {
            return Ok(None);
        }
        let insets = look.insets(None).vertical_axis_sum();
        let is_content_box = look.style.boxes().box_sizing == "content-box";
        let inner = |height: f32| if is_content_box { height } else { height - insets };
        Ok(match (look.style.boxes().height, outer) {
            (Length::Share(share), Some(whole)) => {
                self.restyle(id)?.size.height = Dimension::length(share * whole);
                Some(inner(share * whole))
            }
            (Length::AUTO, Some(whole))
                if (self.is(id, Tag::Html) || self.is(id, Tag::Body)) && look.is_in_flow() =>
            {
                let height = (whole - look.margin(None).vertical_axis_sum() - insets).max(0.0);
                let least = if is_content_box { height } else { height + insets };
                let least = look.style.boxes().min_height.of(outer).unwrap_or(0.0).max(least);
                self.restyle(id)?.min_size.height = LengthPercentageAuto::length(least);
                Some(height)
            }
            (Length::AUTO, _) => outer,
            (height, _) => height.of(None).map(inner),
        })
    }

    /// Default margins vanish at the top of a cell or the body, and at the bottom of a cell.
    pub(super) fn drop_quirky_margins(&mut self, id: Id) -> Built {
        let is_cell = self.tree.nodes[id].kind == BoxKind::Cell;
        if self.tree.quirks && (is_cell || self.is(id, Tag::Body)) {
            self.drop_margins_at(id, true)?;
            if is_cell {
                self.drop_margins_at(id, false)?;
            }
        }
        Ok(())
    }

    /// Goes in from one edge, through the boxes whose margins touch it.
    fn drop_margins_at(&mut self, id: Id, is_top: bool) -> Built {
        let from_edge = |builder: &Self, id| {
            let mut children = builder.tree.children(id);
            if is_top {
                children.reverse();
            }
            children
        };
        let mut next = from_edge(self, id);
        while let Some(id) = next.pop() {
            let (node, look) = (&self.tree.nodes[id], self.tree.look(id));
            match &node.content {
                Content::Lines(lines)
                    if lines
                        .items
                        .iter()
                        .any(|it| Item::is_content(it) || it.kind == ItemKind::LineEnd) =>
                {
                    break;
                }
                Content::Lines(_) => continue,
                _ if !look.is_in_flow() => continue,
                _ => {}
            }
            let (style, insets) = (look.style.boxes(), look.insets(None));
            let (is_empty, inset) =
                (node.children.is_empty(), if is_top { insets.top } else { insets.bottom });
            let is_open = node.kind == BoxKind::Block
                && look.taffy.display == taffy::Display::Block
                && inset == 0.0
                && !look.taffy.overflow.y.is_scroll_container();
            if (is_top || is_empty) && matches!(style.margin_top, Length::Quirky(_)) {
                self.restyle(id)?.margin.top = LengthPercentageAuto::length(0.0);
            }
            if (!is_top || is_empty) && matches!(style.margin_bottom, Length::Quirky(_)) {
                self.restyle(id)?.margin.bottom = LengthPercentageAuto::length(0.0);
            }
            if !is_open || is_empty && style.height != Length::AUTO {
                break;
            }
            next.extend(from_edge(self, id));
        }
        Ok(())
    }

    /// A cell without a width is not made narrower by breaking its lines beside an image.
    pub(super) fn has_sticky_images(&self, id: Id) -> bool {
        let holder = &self.tree.nodes[self.containers.last().map_or(0, |top| top.node)];
        self.tree.quirks
            && self.is(id, Tag::Img)
            && holder.kind == BoxKind::Cell
            && holder.look.style.boxes().width == Length::AUTO
    }
}
