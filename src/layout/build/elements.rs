//! Walks the render tree, and gives each element the box that its `display` asks for.

use std::rc::Rc;

use taffy::{AlignContent, Dimension, LengthPercentageAuto, Overflow, Point};

use super::builder::{Builder, Built, Container};
use crate::Budget;
use crate::dom::{Document, Element, QuirksMode, Tag};
use crate::layout::boxes::{BoxKind, Rect};
use crate::layout::look::Look;
use crate::layout::tree::{Break, Id, ItemKind, Tree};
use crate::layout::typesetter::Typesetter;
use crate::style::computed::ListStyle;
use crate::style::{Display, RenderEvent, Style, Styles, render};

/// What an open element made.
#[derive(Clone, Copy)]
enum Made {
    /// No box, and nothing inside it has one either; or a box that is complete.
    Leaf,
    /// No box, as for `display: contents`.
    Contents,
    /// An inline box, in the container that has this index.
    Inline(usize),
    Container(usize),
}

pub(in crate::layout) fn build<'a>(
    document: &'a Document,
    styles: &'a Styles,
    screen: Rect,
    typesetter: &mut Typesetter,
    budget: &'a Budget,
) -> Built<Tree<'a>> {
    let tree = Tree {
        nodes: Vec::new(),
        text: String::new(),
        quirks: document.quirks_mode() == QuirksMode::Quirks,
        tight_lines: document.quirks_mode() != QuirksMode::NoQuirks,
        budget,
        plain: taffy::Style { display: taffy::Display::Block, ..taffy::Style::DEFAULT },
        measured: Default::default(),
        floats: 0,
    };
    let mut builder = Builder {
        tree,
        typesetter,
        looks: Default::default(),
        anonymous_looks: Default::default(),
        containers: vec![Container { quirky_height: Some(screen.height), ..Container::default() }],
        counters: Default::default(),
        pieces: Vec::new(),
        depth: 0,
        max_depth: document.limits().box_depth,
    };
    let look = builder.new_look(Style::INITIAL)?;
    builder.new_node(BoxKind::Block, None, look, 0)?;

    let mut open = Vec::new();
    let mut events = styles.render_tree(document.root()).with_invisible_text();
    while let Some(event) = events.next() {
        match event {
            RenderEvent::Open(element, style) => {
                let made = builder.open(Some(element), style)?;
                match made {
                    Made::Leaf => events.skip_children(),
                    _ => builder.generate(styles.generated(element)[0])?,
                }
                open.push(made);
            }
            RenderEvent::Text(text, style) => match open.last() {
                Some(Made::Contents) if !text.trim_ascii().is_empty() => {
                    let look = builder.look_of(style)?;
                    let look = builder.anonymous_look(look, Display::Inline)?;
                    let made = builder.open_box(None, look)?;
                    builder.text(text)?;
                    builder.close(made)?;
                }
                _ => builder.text(text)?,
            },
            RenderEvent::Close(element) => match open.pop() {
                None | Some(Made::Leaf) => {}
                Some(made) => {
                    builder.generate(styles.generated(element)[1])?;
                    builder.close(made)?;
                    if is_list(element) {
                        builder.counters.close();
                    }
                }
            },
        }
    }
    builder.close_down_to(1)?;
    builder.end_run();
    Ok(builder.tree)
}

fn is_list(element: Element<'_>) -> bool {
    matches!(element.html_tag(), Tag::Dir | Tag::Menu | Tag::Ol | Tag::Ul)
}

impl<'a> Builder<'a, '_> {
    fn open(&mut self, element: Option<Element<'a>>, style: &Style) -> Built<Made> {
        let holder = self.top().node;
        if self.tree.nodes[holder].kind == BoxKind::Column && style.display != Display::TableColumn
        {
            return Ok(Made::Leaf);
        }
        let look = self.look_of(style)?;
        let made = match element {
            _ if style.display == Display::Contents => Made::Contents,
            Some(element) if self.replace(element, &look)? => return Ok(Made::Leaf),
            _ => self.open_box(element, look)?,
        };
        if let Some(list) = element.filter(|&it| is_list(it) && !matches!(made, Made::Leaf)) {
            self.counters.open(list);
        }
        Ok(made)
    }

    fn open_box(&mut self, element: Option<Element<'a>>, look: Rc<Look>) -> Built<Made> {
        use Display::*;
        let (display, holder) = (look.style.display, self.top().node);
        let tag = element.map_or(Tag::Other, Element::html_tag);
        if self.tree.nodes[holder].kind != BoxKind::Column {
            self.prepare_for(display)?;
        }
        let kind = match display {
            _ if matches!(tag, Tag::Br | Tag::Wbr) => BoxKind::Inline,
            Inline | InlineListItem | Ruby | RubyText | Math if tag != Tag::Fieldset => {
                BoxKind::Inline
            }
            Flex | InlineFlex => BoxKind::Flex,
            Grid | InlineGrid => BoxKind::Grid,
            Table | InlineTable => BoxKind::Table,
            TableFooterGroup | TableHeaderGroup | TableRowGroup => BoxKind::RowGroup,
            TableRow => BoxKind::Row,
            TableCell => BoxKind::Cell,
            TableColumn | TableColumnGroup => BoxKind::Column,
            _ => BoxKind::Block,
        };
        if kind == BoxKind::Inline {
            return self.open_inline(element, look, tag);
        }
        let id = self.add(kind, element, look)?;
        if display == TableColumn {
            return Ok(Made::Leaf);
        }
        self.adapt(id, tag)?;
        self.enter(id)?;
        if matches!(display, ListItem | FlowRootListItem | InlineFlowRootListItem) {
            self.mark(id)?;
        }
        Ok(Made::Container(self.containers.len() - 1))
    }

    fn open_inline(
        &mut self,
        element: Option<Element<'a>>,
        mut look: Rc<Look>,
        tag: Tag,
    ) -> Built<Made> {
        self.prepare_for(Display::Inline)?;
        let lines = self.run()?.node;
        if matches!(tag, Tag::Br | Tag::Wbr)
            && look.margin(Some(1.0)) + look.insets(Some(1.0)) != taffy::Rect::ZERO
        {
            look = self.anonymous_look(look, Display::Inline)?;
        }
        let id = self.new_node(BoxKind::Inline, element, look, lines)?;
        self.descend()?;
        self.push_box(ItemKind::Open, id)?;
        self.top().inlines.push(id);
        let made = Made::Inline(self.containers.len() - 1);
        match tag {
            Tag::Br => self.push_box(ItemKind::LineEnd, id)?,
            Tag::Wbr => self.allow_break(Break::Allowed)?,
            _ => return Ok(made),
        }
        self.close(made).map(|()| Made::Leaf)
    }

    fn close(&mut self, made: Made) -> Built {
        match made {
            Made::Leaf | Made::Contents => Ok(()),
            Made::Container(index) => self.close_down_to(index),
            Made::Inline(index) => {
                self.close_down_to(index + 1)?;
                self.push_box(ItemKind::Close, self.parent())?;
                self.top().inlines.pop();
                self.depth -= 1;
                Ok(())
            }
        }
    }

    fn close_down_to(&mut self, count: usize) -> Built {
        while self.containers.len() > count {
            self.leave()?;
        }
        Ok(())
    }

    /// Adds a `::before` or an `::after`.
    fn generate(&mut self, style: Option<&Style>) -> Built {
        let Some(style) = style.filter(|it| !it.display.is_none()) else { return Ok(()) };
        let text = style.boxes().content.0.as_deref().unwrap_or_default();
        self.tree.budget.work(50 * text.len() as u64)?;
        match self.open(None, style)? {
            Made::Leaf => Ok(()),
            _ if style.display == Display::TableColumnGroup => self.leave(),
            made => self.text(text).and_then(|()| self.close(made)),
        }
    }

    /// What HTML's rendering rules ask of some elements, beyond their style.
    fn adapt(&mut self, id: Id, tag: Tag) -> Built {
        let (look, outer) = (self.tree.look(id), self.tree.look(self.tree.nodes[id].parent));
        let is_first = self.tree.nodes[self.tree.nodes[id].container].children.len() == 1;
        let is_in_fieldset = self.tree.nodes[self.tree.nodes[id].parent]
            .element
            .is_some_and(|it| it.is(Tag::Fieldset));
        let is_legend = tag == Tag::Legend && is_in_fieldset && is_first && look.is_in_flow();
        // The overflow of the root, or else of the body, is the screen's.
        let is_screen = tag == Tag::Html
            || tag == Tag::Body
                && outer.style.boxes().overflow_y == "visible"
                && outer.style.boxes().overflow_x == "visible";
        if !(is_legend || is_screen || matches!(tag, Tag::Button | Tag::Fieldset)) {
            return Ok(());
        }
        let style = self.restyle(id)?;
        if is_screen {
            style.overflow = Point { x: Overflow::Visible, y: Overflow::Visible };
        }
        if tag != Tag::Body && style.display == taffy::Display::Block {
            style.display = taffy::Display::FlowRoot;
        }
        if (is_legend || tag == Tag::Button)
            && style.size.width.is_auto()
            && look.style.display.is_block_level()
            && look.is_in_flow()
            && !matches!(outer.taffy.display, taffy::Display::Flex | taffy::Display::Grid)
        {
            style.size.width = Dimension::fit_content();
        }
        if tag == Tag::Button && style.display == taffy::Display::FlowRoot {
            style.align_content = AlignContent::SAFE_CENTER;
        }
        if is_legend {
            // It sits in the top border, and the padding comes after it.
            let (insets, border) =
                (outer.insets(None).top, crate::layout::look::borders(&outer.style).top);
            style.margin.top = LengthPercentageAuto::length(-insets);
            style.margin.bottom =
                LengthPercentageAuto::length(look.margin(None).bottom + insets - border);
        }
        Ok(())
    }

    /// Gives a list item its marker.
    fn mark(&mut self, id: Id) -> Built {
        let (look, element) = (self.tree.look(id), self.tree.nodes[id].element);
        let kind = look.style.list_style_type;
        let mut counted = render::Look::INITIAL;
        counted.list_style = kind;
        let number =
            element.filter(|it| it.is(Tag::Li)).and_then(|item| self.counters.count(item, counted));
        let is_summary = element.is_some_and(|it| it.is(Tag::Summary));
        let text = number
            .map_or_else(|| if is_summary { "▸" } else { "•" }.to_owned(), |it| it.to_string());
        match (kind, look.style.boxes().list_style_position, number) {
            (ListStyle::None, ..) => {}
            (_, "outside", _) => self.top().marker = Some((id, text)),
            (.., Some(_)) => self.text(&(text + " "))?,
            _ => {
                // These are the widths that Chromium gives the symbols that it draws.
                let bullet =
                    (((look.ascent * 2.0 / 3.0).floor() + 1.0) / 2.0).floor() + 1.0 + look.em;
                self.push_content(
                    ItemKind::Text,
                    Break::Never,
                    id,
                    if is_summary { 1.06 * look.em } else { bullet },
                    &(text + " "),
                )?;
                self.run()?.is_after_space = true;
            }
        }
        Ok(())
    }
}
