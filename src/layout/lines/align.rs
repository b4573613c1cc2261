//! Places the items of one line, and finds its height.
//!
//! Spec: `CSS2/#line-height`, and `quirks/#the-line-height-calculation-quirk`.

use taffy::{AxisStaticEdge, AxisStaticPosition, Point, Size};

use crate::layout::boxes::{BoxKind, Rect};
use crate::layout::look::Look;
use crate::layout::tree::{Baseline, Content, Fragment, Id, Item, ItemKind, Tree};
use crate::style::computed::Length;
use crate::style::{Display, TextAlign};

pub(super) struct Line<'a> {
    pub block: Id,
    pub items: &'a [Item],
    pub x: f32,
    pub y: f32,
    pub room: f32,
    pub indent: f32,
    pub whole: Size<Option<f32>>,
    pub is_last: bool,
}

/// Boxes that are aligned with one another. The first group holds the line's baseline, and
/// `vertical-align: top` or `bottom` starts another.
#[derive(Clone, Copy)]
struct Group {
    above: f32,
    below: f32,
    at_bottom: bool,
}

impl Group {
    const EMPTY: Self = Self { above: f32::MIN, below: f32::MIN, at_bottom: false };

    fn hold(&mut self, drop: f32, above: f32, below: f32) {
        (self.above, self.below) = (self.above.max(above - drop), self.below.max(below + drop));
    }
}

/// A box on the line.
#[derive(Clone, Copy)]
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

impl Tree<'_> {
    /// Gives the line's height and baseline, or `None` if it is empty. `open` is the inline boxes
    /// that run on from line to line.
    pub(super) fn align_line(
        &mut self,
        line: &Line<'_>,
        open: &mut Vec<Id>,
        fragments: &mut Vec<Fragment>,
    ) -> Option<(f32, f32)> {
        let content_end = line.items.iter().rposition(Item::is_content).map_or(0, |last| last + 1);
        let (start, widening) = self.spread(line, content_end);
        let mut groups = vec![Group::EMPTY];
        let mut frames = vec![Frame {
            node: line.block,
            group: 0,
            drop: 0.0,
            offset: Point::ZERO,
            left: start,
            has_height: false,
        }];
        // What is placed, with `y` from the baseline of its group.
        let mut placed: Vec<(usize, Fragment)> = Vec::with_capacity(4);
        let (mut x, mut is_empty) = (start, true);
        if !self.tight_lines || self.nodes[line.block].look.style.display == Display::ListItem {
            self.strut(&mut frames[0], &mut groups);
        }
        let resumed = open.drain(..).map(|node| Item {
            kind: ItemKind::Resume,
            node,
            width: 0.0,
            ..line.items[0].clone()
        });
        for (index, item) in
            resumed.map(|item| (0, item)).chain(line.items.iter().cloned().enumerate())
        {
            let (look, last) = (&*self.nodes[item.node].look, frames.len() - 1);
            let mut advance = item.advance(x - start + line.indent);
            match item.kind {
                ItemKind::Space if index >= content_end => advance = 0.0,
                ItemKind::Text | ItemKind::Space | ItemKind::KeptSpace | ItemKind::Tab => {
                    advance += if item.is_space() && index < content_end { widening } else { 0.0 };
                    is_empty = false;
                    self.strut(&mut frames[last], &mut groups);
                    match placed.last_mut() {
                        Some((_, text))
                            if text.node == item.node
                                && text.text.end == item.text.start
                                && !text.text.is_empty() =>
                        {
                            (text.text.end, text.rect.width) =
                                (item.text.end, text.rect.width + advance);
                        }
                        _ if item.text.is_empty() => {}
                        _ => placed.push(text_part(&item, look, &frames[last], x, advance)),
                    }
                }
                ItemKind::Marker => {
                    is_empty = false;
                    groups[0].hold(0.0, look.above, look.below);
                    placed.push(text_part(
                        &item,
                        look,
                        &frames[0],
                        line.x - line.indent - item.width,
                        item.width,
                    ));
                }
                ItemKind::LineEnd => {
                    is_empty = false;
                    // A `<br>` is in a box of its own, and counts only if the one around it is empty.
                    let around = last
                        - usize::from(
                            last > 0
                                && self.nodes[item.node]
                                    .element
                                    .is_some_and(|it| it.is(crate::dom::Tag::Br)),
                        );
                    if !frames[around].has_height {
                        self.strut(&mut frames[around], &mut groups);
                    }
                }
                ItemKind::Open | ItemKind::Resume => {
                    let mut frame = self.frame(
                        item.node,
                        (look.above, look.below),
                        &frames[last],
                        &mut groups,
                        line.whole,
                    );
                    frame.left = x + if item.kind == ItemKind::Open {
                        look.margin(line.whole.width).left
                    } else {
                        0.0
                    };
                    is_empty &= item.width == 0.0;
                    let is_br =
                        self.nodes[item.node].element.is_some_and(|it| it.is(crate::dom::Tag::Br));
                    if !(self.tight_lines || is_br) || item.width != 0.0 {
                        self.strut(&mut frame, &mut groups);
                    }
                    frames.push(frame);
                }
                ItemKind::Close if last > 0 => {
                    is_empty &= item.width == 0.0;
                    if item.width != 0.0 {
                        self.strut(&mut frames[last], &mut groups);
                    }
                    let right = x + advance - look.margin(line.whole.width).right;
                    placed.push(self.inline_part(&frames[last], right, line));
                    frames[last - 1].has_height |= frames[last].has_height && self.tight_lines;
                    frames.pop();
                }
                ItemKind::Atom => {
                    let (size, margin) =
                        (self.nodes[item.node].size, look.margin(line.whole.width));
                    let baseline =
                        self.atom_baseline(item.node).unwrap_or(size.height + margin.bottom);
                    let (above, below) =
                        (margin.top + baseline, size.height + margin.bottom - baseline);
                    let frame = self.frame(
                        item.node,
                        (above, below),
                        &frames[last],
                        &mut groups,
                        line.whole,
                    );
                    groups[frame.group].hold(frame.drop, above, below);
                    (is_empty, frames[last].has_height) = (false, true);
                    placed.push(part(&frame, x + margin.left, -baseline, size));
                }
                ItemKind::Absolute => {
                    // A box that would have been a block would have started a line.
                    let is_inline = look.style.boxes().was_inline;
                    let at = if is_inline {
                        Point { x, y: line.y }
                    } else {
                        Point {
                            x: 0.0,
                            y: line.y
                                + if is_empty {
                                    0.0
                                } else {
                                    self.nodes[line.block].look.line_height()
                                },
                        }
                    };
                    let at = (at + frames[last].offset)
                        .map(|it| AxisStaticPosition::from_edge(it, AxisStaticEdge::Start));
                    self.nodes[item.node].static_position = Some(Box::new(at));
                }
                ItemKind::Close | ItemKind::Float => {}
            }
            x += advance;
        }
        placed.extend(frames[1..].iter().map(|frame| self.inline_part(frame, x, line)));
        open.extend(frames[1..].iter().map(|frame| frame.node));

        let (above, height) = if is_empty { (0.0, 0.0) } else { extent(&groups) };
        let kept = fragments.capacity();
        for (group, mut fragment) in placed {
            fragment.rect.y += line.y
                + match groups[group] {
                    own if group == 0 || own.above == f32::MIN => above,
                    own if own.at_bottom => height - own.below,
                    own => own.above,
                };
            let node = &mut self.nodes[fragment.node];
            if node.kind != BoxKind::Inline && fragment.text.is_empty() {
                node.location = Point { x: fragment.rect.x, y: fragment.rect.y };
            } else {
                fragment.rect.height *= f32::from(!is_empty);
                fragments.push(fragment);
            }
        }
        self.affords(0, (fragments.capacity() - kept) * size_of::<Fragment>());
        (!is_empty).then_some((height, above))
    }

    /// Where the line's content starts, and what `text-align: justify` adds to each space.
    fn spread(&self, line: &Line<'_>, content_end: usize) -> (f32, f32) {
        let style = &self.nodes[line.block].look.style;
        let is_ended = line.is_last
            || line.items[content_end..].iter().any(|item| item.kind == ItemKind::LineEnd);
        let counts = |&(index, item): &(usize, &Item)| {
            index < content_end || !item.is_space() || is_ended && item.kind == ItemKind::KeptSpace
        };
        let used = line
            .items
            .iter()
            .enumerate()
            .filter(counts)
            .fold(0.0, |x, (_, item)| x + item.advance(x + line.indent));
        let free = (line.room - used).max(0.0);
        match style.text_align {
            TextAlign::Center | TextAlign::WebkitCenter => (line.x + free / 2.0, 0.0),
            TextAlign::Right | TextAlign::End | TextAlign::WebkitRight => (line.x + free, 0.0),
            TextAlign::Justify if !is_ended => {
                let spaces =
                    line.items[..content_end].iter().filter(|item| item.is_space()).count();
                (line.x, free / spaces.max(1) as f32)
            }
            _ => (line.x, 0.0),
        }
    }

    /// Makes the line as high as text in the box needs.
    fn strut(&self, frame: &mut Frame, groups: &mut [Group]) {
        let look = &self.nodes[frame.node].look;
        groups[frame.group].hold(frame.drop, look.above, look.below);
        frame.has_height = true;
    }

    /// Applies `vertical-align` to a box that reaches `above` and `below` its baseline.
    fn frame(
        &self,
        node: Id,
        (above, below): (f32, f32),
        parent: &Frame,
        groups: &mut Vec<Group>,
        whole: Size<Option<f32>>,
    ) -> Frame {
        let (look, outer) = (&self.nodes[node].look, &self.nodes[parent.node].look);
        let frame = Frame {
            node,
            offset: parent.offset + look.offset(whole),
            has_height: false,
            ..*parent
        };
        let drop = match look.style.vertical_align.0 {
            Length::Keyword(edge @ ("top" | "bottom")) => {
                groups.push(Group { at_bottom: edge == "bottom", ..Group::EMPTY });
                return Frame { group: groups.len() - 1, drop: 0.0, ..frame };
            }
            Length::Keyword("sub") => outer.em / 5.0 + 1.0,
            Length::Keyword("super") => -(outer.em / 3.0 + 1.0),
            Length::Keyword("text-top") => above - outer.ascent,
            Length::Keyword("text-bottom") => outer.descent - below,
            Length::Keyword("middle") => (above - below - outer.face.x_height * outer.em) / 2.0,
            Length::Keyword("-webkit-baseline-middle") => (above - below) / 2.0,
            raised => -raised.of(Some(look.line_height())).unwrap_or(0.0),
        };
        Frame { drop: parent.drop + drop, ..frame }
    }

    fn inline_part(&self, frame: &Frame, right: f32, line: &Line<'_>) -> (usize, Fragment) {
        let look = &self.nodes[frame.node].look;
        let insets = look.insets(line.whole.width);
        let height = look.ascent + look.descent + insets.vertical_axis_sum();
        part(
            frame,
            frame.left,
            -look.ascent - insets.top,
            Size { width: (right - frame.left).max(0.0), height },
        )
    }

    /// From the top of the border box. `None` stands for the bottom of the margin.
    fn atom_baseline(&self, id: Id) -> Option<f32> {
        let node = &self.nodes[id];
        match (&node.content, node.kind) {
            (Content::Replaced(_, Baseline::MarginEdge), _) => None,
            (Content::Replaced(_, Baseline::BorderEdge), _) => Some(node.size.height),
            (Content::Replaced(_, Baseline::Centered), _) => {
                let insets = node.look.insets(None);
                Some(
                    (node.size.height + insets.top - insets.bottom - node.look.line_height()) / 2.0
                        + node.look.above,
                )
            }
            (_, BoxKind::Block) => self.last_baseline(id),
            _ => node.last.as_ref()?.1.baselines.first,
        }
    }

    fn last_baseline(&self, id: Id) -> Option<f32> {
        let node = &self.nodes[id];
        self.affords(10 * node.children.len(), 0);
        match (&node.content, node.kind) {
            (Content::Lines(lines), _) => lines.last_baseline,
            _ if node.look.taffy.overflow.y.is_scroll_container() => {
                Some(node.size.height + node.look.margin(None).bottom)
            }
            (_, BoxKind::Block) => node.children.iter().rev().find_map(|&child| {
                let (style, child) = (self.taffy(child), Id::from(child));
                let is_in_flow = !style.position.is_out_of_flow() && !style.float.is_floated();
                Some(
                    self.nodes[child].location.y
                        + is_in_flow.then(|| self.last_baseline(child))??,
                )
            }),
            (_, BoxKind::Flex | BoxKind::Grid) => node.last.as_ref()?.1.baselines.first,
            _ => None,
        }
    }
}

/// How far the line reaches above its baseline, and its height.
fn extent(groups: &[Group]) -> (f32, f32) {
    let Group { mut above, mut below, .. } = groups[0];
    if above == f32::MIN {
        (above, below) = (0.0, 0.0);
    }
    for group in groups[1..].iter().filter(|group| group.above != f32::MIN) {
        let more = (group.above + group.below - above - below).max(0.0);
        *(if group.at_bottom { &mut above } else { &mut below }) += more;
    }
    (above, (above + below).max(0.0))
}

fn part(frame: &Frame, x: f32, top: f32, Size { width, height }: Size<f32>) -> (usize, Fragment) {
    let rect = Rect { x: x + frame.offset.x, y: frame.drop + top + frame.offset.y, width, height };
    (frame.group, Fragment { node: frame.node, rect, text: 0..0 })
}

fn text_part(item: &Item, look: &Look, frame: &Frame, x: f32, width: f32) -> (usize, Fragment) {
    let (group, fragment) =
        part(frame, x, -look.ascent, Size { width, height: look.ascent + look.descent });
    (group, Fragment { node: item.node, text: item.text.clone(), ..fragment })
}
