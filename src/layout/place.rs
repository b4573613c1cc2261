//! Turns places within containers into places on the page, and lists the boxes.

use taffy::{AxisStaticEdge, AxisStaticPosition, OofCandidate, OofPositioningArea, Point, Size};

use super::boxes::{BoxKind, Layout, LayoutBox, Lettering, Rect};
use super::look::borders;
use super::tree::{Content, Fragment, Id, Tree};
use crate::style::computed::{Length, Pair, Position};
use crate::style::{Color, FontStyle, Style, Visibility};

const UNMOVED: Pair = Pair(Length::ZERO, Length::ZERO);

impl Tree<'_> {
    /// The rectangle of each box that has one, and the text.
    pub fn place(&mut self, screen: Rect) -> (Vec<Option<Rect>>, Vec<Fragment>) {
        let (mut rects, mut texts) = (vec![None; self.nodes.len()], Vec::new());
        // For each box, the one that absolutely positioned boxes in it are placed against.
        let mut anchors = vec![0; self.nodes.len()];
        rects[0] = Some(screen);
        for id in 1..self.nodes.len() {
            let (look, parent, container) = (self.look(id), self[id].parent, self[id].container);
            let has_style = self[id].lines().is_none();
            let moved = if has_style { look.translation } else { UNMOVED };
            let is_anchor =
                has_style && look.style.position != Position::Static || moved != UNMOVED;
            anchors[id] = if is_anchor { id } else { anchors[parent] };
            if self[id].kind == BoxKind::Inline {
                continue;
            }
            let outer = rects[container].unwrap_or_default();
            let origin = Point { x: outer.x, y: outer.y } + self[container].shift;
            self[id].location = self[id].location + origin;
            if self.taffy(id).position.is_out_of_flow() {
                let anchor =
                    if look.style.position == Position::Fixed { 0 } else { anchors[parent] };
                self.lay_out_absolute(id, anchor, rects[anchor].unwrap_or_default());
            }
            let (Point { x, y }, Size { width, height }) = (self[id].location, self[id].size);
            let (x, y) = (x + moved.0.or_zero(Some(width)), y + moved.1.or_zero(Some(height)));
            rects[id] = Some(Rect { x, y, width, height });

            let mut add = |id: Id, part| rects[id] = Some(rects[id].unwrap_or(part).union(part));
            if let Content::Lines(lines) = &mut self[id].content {
                for mut it in std::mem::take(&mut lines.fragments) {
                    (it.rect.x, it.rect.y) = (it.rect.x + x, it.rect.y + y);
                    if it.text.is_empty() { add(it.node, it.rect) } else { texts.push(it) }
                }
            } else if self[container].lines().is_none() {
                // A block makes the inline boxes around it as wide as its container's content.
                let ((left, width), mut inline) = (self[container].content_box, parent);
                while self[inline].kind == BoxKind::Inline && self.affords(10, 0) {
                    add(inline, Rect { x: origin.x + left, y, width, height });
                    inline = self[inline].parent;
                }
            }
        }
        texts.sort_unstable_by_key(|fragment| fragment.text.start);
        (rects, texts)
    }

    /// The box's `location` is where it would have been, and becomes where it is.
    fn lay_out_absolute(&mut self, id: Id, anchor: Id, around: Rect) {
        let border = borders(&self[anchor].look, 0.0);
        let size = Size { width: around.width, height: around.height } - border.sum_axes();
        let offset = Point { x: around.x + border.left, y: around.y + border.top };
        let (corner, from) =
            (AxisStaticPosition::from_edge(0.0, AxisStaticEdge::Start), self[id].location);
        let mut at =
            self[id].static_position.take().map_or(Point { x: corner, y: corner }, |it| *it);
        (at.x.area, at.y.area) = (at.x.area.map(|x| x + from.x), at.y.area.map(|y| y + from.y));
        let (node, position) = (id.into(), taffy::Position::Absolute);
        let boxes = [OofCandidate { node, order: 0, position, static_position: at }];
        let (area, all) = (OofPositioningArea { size, offset }, taffy::ContainingBlockClaims::ALL);
        taffy::compute_oof_layout_for_area(
            self,
            anchor.into(),
            &boxes,
            area,
            Default::default(),
            all,
        );
    }

    pub fn into_layout(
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
            let Some(rect) = rects[id].map(Rect::finite).filter(|_| node.lines().is_none()) else {
                continue;
            };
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
            rect: fragment.rect.finite(),
            color,
            lettering: Some(Box::new(lettering)),
        }
    }
}

fn if_visible(style: &Style, color: Color) -> Option<[u8; 4]> {
    (style.visibility == Visibility::Visible).then(|| color.to_rgba8())
}
