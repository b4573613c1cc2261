//! Turns places within containers into places on the page, and lists the boxes.

use taffy::{
    AxisStaticEdge, AxisStaticPosition, ContainingBlockClaims, Direction, OofCandidate,
    OofPositioningArea, Point, Size,
};

use super::boxes::{BoxKind, Layout, LayoutBox, Lettering, Rect};
use super::look::borders;
use super::tree::{Content, Fragment, Id, Tree};
use crate::style::computed::{Length, Pair, Position};
use crate::style::{Color, FontStyle, Style, Visibility};

impl Tree<'_> {
    /// The rectangle of each box that has one, and the text.
    pub(super) fn place(&mut self, screen: Rect) -> (Vec<Option<Rect>>, Vec<Fragment>) {
        let mut rects = vec![None; self.nodes.len()];
        // For each box, the one that absolutely positioned boxes in it are placed against.
        let mut anchors = vec![0; self.nodes.len()];
        let mut texts = Vec::new();
        rects[0] = Some(screen);
        for id in 1..self.nodes.len() {
            let (look, node) = (self.look(id), &self.nodes[id]);
            let (parent, container, is_lines) =
                (node.parent, node.container, matches!(node.content, Content::Lines(_)));
            let Pair(across, down) = if is_lines {
                Pair(Length::ZERO, Length::ZERO)
            } else {
                look.style.boxes().translation
            };
            let is_anchor = !is_lines && look.style.position != Position::Static
                || (across, down) != (Length::ZERO, Length::ZERO);
            anchors[id] = if is_anchor { id } else { anchors[parent] };
            if node.kind == BoxKind::Inline {
                continue;
            }
            let outer = rects[container].unwrap_or_default();
            let mut origin = Point { x: outer.x, y: outer.y } + self.nodes[container].shift;
            if self.taffy(id).position.is_out_of_flow() {
                let anchor =
                    if look.style.position == Position::Fixed { 0 } else { anchors[parent] };
                self.lay_out_absolute(id, origin, anchor, rects[anchor].unwrap_or_default());
                origin = Point::ZERO;
            }
            let node = &mut self.nodes[id];
            let Size { width, height } = node.size;
            let x = origin.x + node.location.x + across.of(Some(width)).unwrap_or(0.0);
            let y = origin.y + node.location.y + down.of(Some(height)).unwrap_or(0.0);
            rects[id] = Some(Rect { x, y, width, height });

            let mut add = |inline: Id, part| {
                rects[inline] = Some(rects[inline].map_or(part, |it| it.union(part)))
            };
            if let Content::Lines(lines) = &mut node.content {
                for mut fragment in std::mem::take(&mut lines.fragments) {
                    (fragment.rect.x, fragment.rect.y) = (fragment.rect.x + x, fragment.rect.y + y);
                    if fragment.text.is_empty() {
                        add(fragment.node, fragment.rect)
                    } else {
                        texts.push(fragment)
                    }
                }
            } else if look.is_in_flow() && container < parent && !self.is_lines(container) {
                // A block in an inline box makes that box as wide as its container's content.
                let holder = &self.nodes[container];
                let mut insets = holder.look.insets(Some(holder.whole));
                if holder.kind == BoxKind::Cell {
                    (insets.left, insets.right) =
                        (holder.shift.x, outer.width - holder.shift.x - self.nodes[id].whole);
                }
                let part = Rect {
                    x: outer.x + insets.left,
                    y,
                    width: outer.width - insets.horizontal_axis_sum(),
                    height,
                };
                let mut inline = parent;
                while inline != container && self.affords(10, 0) {
                    add(inline, part);
                    inline = self.nodes[inline].parent;
                }
            }
        }
        texts.sort_unstable_by_key(|fragment| fragment.text.start);
        (rects, texts)
    }

    fn is_lines(&self, id: Id) -> bool {
        matches!(self.nodes[id].content, Content::Lines(_))
    }

    /// Leaves the box's `location` measured from the page's corner.
    fn lay_out_absolute(&mut self, id: Id, origin: Point<f32>, anchor: Id, around: Rect) {
        let border = borders(&self.nodes[anchor].look.style);
        let area = OofPositioningArea {
            size: Size { width: around.width, height: around.height } - border.sum_axes(),
            offset: Point { x: around.x + border.left, y: around.y + border.top },
        };
        let corner = AxisStaticPosition::from_edge(0.0, AxisStaticEdge::Start);
        let mut at =
            self.nodes[id].static_position.take().map_or(Point { x: corner, y: corner }, |it| *it);
        (at.x.area, at.y.area) = (at.x.area.map(|x| x + origin.x), at.y.area.map(|y| y + origin.y));
        let candidate = OofCandidate {
            node: id.into(),
            order: 0,
            position: taffy::Position::Absolute,
            static_position: at,
        };
        taffy::compute_oof_layout_for_area(
            self,
            anchor.into(),
            &[candidate],
            area,
            Direction::Ltr,
            ContainingBlockClaims::ALL,
        );
    }

    pub(super) fn into_layout(
        self,
        rects: &[Option<Rect>],
        texts: &[Fragment],
        id_bound: usize,
    ) -> Layout {
        let mut by_node = vec![u32::MAX; id_bound];
        let mut boxes = Vec::with_capacity(self.nodes.len() + texts.len());
        // The depth of what is in each box.
        let mut depths = vec![0; self.nodes.len()];
        let mut texts = texts.iter().peekable();
        for (id, node) in self.nodes.iter().enumerate().skip(1) {
            while let Some(text) = texts.next_if(|it| (it.text.start as usize) < node.text_start) {
                boxes.push(self.text_box(text, depths[text.node]));
            }
            depths[id] = depths[node.parent];
            let Some(rect) = rects[id].filter(|_| !self.is_lines(id)) else { continue };
            let (element, style) = (node.element.map(|it| it.id()), &node.look.style);
            if let Some(element) = element {
                by_node[element.index()] = boxes.len() as u32;
            }
            let color = if_visible(style, style.background_color);
            boxes.push(LayoutBox {
                kind: node.kind,
                element,
                depth: depths[id],
                rect,
                color,
                lettering: None,
            });
            depths[id] += 1;
        }
        boxes.extend(texts.map(|text| self.text_box(text, depths[text.node])));
        Layout { boxes, by_node, screen: rects[0].unwrap_or_default() }
    }

    fn text_box(&self, fragment: &Fragment, depth: usize) -> LayoutBox {
        let look = &self.nodes[fragment.node].look;
        let lettering = Lettering {
            text: self.text[fragment.text.start as usize..fragment.text.end as usize].into(),
            family: look.face.family.clone(),
            size: look.em,
            weight: look.style.font_weight.0,
            is_italic: look.style.font_style != FontStyle::Normal,
            ascent: look.ascent,
        };
        let color = if_visible(&look.style, look.style.color);
        LayoutBox {
            kind: BoxKind::Text,
            element: None,
            depth,
            rect: fragment.rect,
            color,
            lettering: Some(Box::new(lettering)),
        }
    }
}

fn if_visible(style: &Style, color: Color) -> Option<[u8; 4]> {
    (style.visibility == Visibility::Visible).then(|| color.to_rgba8())
}
