//! Changes to the styles of single boxes, most of them for quirks mode.
//!
//! Spec: `quirks/#css`.

use taffy::{Clear, Dimension, LengthPercentageAuto, MaybeResolve};

use super::builder::{Builder, Built};
use crate::dom::Tag;
use crate::layout::boxes::BoxKind;
use crate::layout::look::resolve_sum;
use crate::layout::tree::Id;
use crate::style::computed::Length;

impl Builder<'_, '_> {
    /// `html` and `body` fill the screen, and a percentage height passes over containers that have
    /// none. Gives the height that percentages inside the box are of.
    pub(super) fn settle_quirky_height(&mut self, id: Id) -> Built<Option<f32>> {
        let (look, outer, node) = (self.tree.look(id), self.top().quirky_height, &self.tree[id]);
        let is_block = matches!(node.kind, BoxKind::Block | BoxKind::Table | BoxKind::Replaced);
        if !self.tree.quirks || !is_block || look.taffy.position.is_out_of_flow() {
            return Ok(None);
        }
        let insets = look.insets(None).vertical_axis_sum();
        let inner = |stated: f32| look.outer(stated, insets) - insets;
        Ok(match (look.height, outer) {
            (Length::Share(share), Some(whole)) => {
                self.restyle(id)?.size.height = Dimension::length(share * whole);
                Some(inner(share * whole))
            }
            (Length::AUTO, Some(whole)) if node.is(Tag::Html) || node.is(Tag::Body) => {
                let height = (whole - look.margin(None).vertical_axis_sum() - insets).max(0.0);
                let least = height + f32::from(look.box_sizing == "border-box") * insets;
                let least = look.min_height.or_zero(outer).max(least);
                self.restyle(id)?.min_size.height = LengthPercentageAuto::length(least);
                Some(height)
            }
            (Length::AUTO, _) => outer,
            (height, _) => height.of(None).map(inner),
        })
    }

    /// Default margins vanish at the top of a cell or the body, and at the bottom of a cell.
    pub(super) fn drop_quirky_margins(&mut self, id: Id) -> Built {
        let is_cell = self.tree[id].kind == BoxKind::Cell;
        for (is_top, applies) in [(true, is_cell || self.tree[id].is(Tag::Body)), (false, is_cell)]
        {
            let mut next = if applies && self.tree.quirks {
                self.towards_edge(id, is_top)
            } else {
                Vec::new()
            };
            // Goes in through the boxes whose margins touch the edge.
            while let Some(id) = next.pop().filter(|&it| self.tree[it].lines().is_none()) {
                let (look, is_empty) = (self.tree.look(id), self.tree[id].children.is_empty());
                if (is_top || is_empty) && matches!(look.margin_top, Length::Quirky(_)) {
                    self.restyle(id)?.margin.top = LengthPercentageAuto::length(0.0);
                }
                if (!is_top || is_empty) && matches!(look.margin_bottom, Length::Quirky(_)) {
                    self.restyle(id)?.margin.bottom = LengthPercentageAuto::length(0.0);
                }
                if !self.is_open_at(id, is_top) || is_empty && look.height != Length::AUTO {
                    break;
                }
                next.extend(self.towards_edge(id, is_top));
            }
        }
        Ok(())
    }

    /// The children of a box that take room, with the one nearest an edge last.
    fn towards_edge(&self, id: Id, is_top: bool) -> Vec<Id> {
        let children = self.tree.children(id).filter(|&it| !self.tree[it].is_blank());
        if is_top { children.rev().collect() } else { children.collect() }
    }

    /// Whether the margins of a box's children collapse with its own at an edge.
    fn is_open_at(&self, id: Id, is_top: bool) -> bool {
        let (node, insets) = (&self.tree[id], self.tree[id].look.insets(Some(1.0)));
        let is_block = node.kind == BoxKind::Block && self.tree[node.container].kind.is_flow();
        let is_block =
            is_block && self.tree[node.container].lines().is_none() && self.tree.shares_floats(id);
        is_block && 0.0 == if is_top { insets.top } else { insets.bottom }
    }

    /// Taffy finds what floats are beside a block before it knows the margins inside that block.
    /// So on a page with floats, a top margin moves out to the box that it would collapse with.
    pub(super) fn hoist_margins(&mut self) -> Built {
        let has_floats = self.tree.nodes.iter().any(|it| it.look.taffy.float.is_floated());
        for id in (1..if has_floats { self.tree.nodes.len() } else { 0 }).rev() {
            let first = self.tree.children(id).find(|&it| !self.tree[it].is_blank());
            let Some(first) = first.filter(|_| self.is_open_at(id, true)) else { continue };
            let [outer, inner] = [id, first]
                .map(|it| self.tree.taffy(it).margin.top.maybe_resolve(None, resolve_sum));
            if let (Some(outer @ 0.0..), Some(inner @ 0.1..)) = (outer, inner)
                && self.tree.taffy(first).clear == Clear::None
            {
                self.restyle(id)?.margin.top = LengthPercentageAuto::length(outer.max(inner));
                self.restyle(first)?.margin.top = LengthPercentageAuto::length(0.0);
            }
        }
        Ok(())
    }

    /// A cell without a width is not made narrower by breaking its lines beside an image.
    pub(super) fn has_sticky_images(&self, id: Id) -> bool {
        let holder = &self.tree[self.holder()];
        let is_loose_cell = holder.kind == BoxKind::Cell && holder.look.width == Length::AUTO;
        self.tree.quirks && is_loose_cell && self.tree[id].is(Tag::Img)
    }
}
