//! Walks the render tree, and gives each element the box that its `display` asks for.

use taffy::{AlignContent, Dimension, LengthPercentageAuto, Overflow, Point};

use super::builder::{Builder, Built, Container, Of};
use crate::Budget;
use crate::dom::{Document, Element, QuirksMode, Tag};
use crate::layout::boxes::{BoxKind, Rect};
use crate::layout::look::borders;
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
        pinned: Vec::new(),
        containers: vec![Container { quirky_height: Some(screen.height), ..Container::default() }],
        counters: Default::default(),
        pieces: Vec::new(),
        depth: 0,
        max_depth: document.limits().box_depth,
    };
    let look = builder.look_of(&Style::INITIAL, None)?;
    builder.new_node(BoxKind::Block, Of { element: None, look }, 0)?;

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
                    let look = builder.look_of(style, Some(Display::Inline))?;
                    let made = builder.open_box(Of { element: None, look })?;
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
    builder.hoist_margins()?;
    Ok(builder.tree)
}

fn is_list(element: Element<'_>) -> bool {
    matches!(element.html_tag(), Tag::Dir | Tag::Menu | Tag::Ol | Tag::Ul)
}

impl<'a> Builder<'a, '_> {
    fn open(&mut self, element: Option<Element<'a>>, style: &Style) -> Built<Made> {
        let is_in_column = self.tree[self.holder()].kind == BoxKind::Column;
        let look = self.look_of(style, None)?;
        let made = match element {
            _ if is_in_column && style.display != Display::TableColumn => Made::Leaf,
            _ if is_in_column => {
                self.add(BoxKind::Column, Of { element, look }).map(|_| Made::Leaf)?
            }
            _ if style.display == Display::Contents => Made::Contents,
            Some(element) if self.replace(element, &look)? => Made::Leaf,
            _ => self.open_box(Of { element, look })?,
        };
        if let Some(list) = element.filter(|&it| is_list(it) && !matches!(made, Made::Leaf)) {
            self.counters.open(list);
        }
        Ok(made)
    }

    fn open_box(&mut self, of: Of<'a>) -> Built<Made> {
        use Display::*;
        let tag = of.element.map_or(Tag::Other, Element::html_tag);
        let display =
            if matches!(tag, Tag::Br | Tag::Wbr) { Inline } else { of.look.style.display };
        self.prepare_for(display)?;
        if tag == Tag::Wbr {
            return self.allow_break(Break::Allowed).map(|()| Made::Leaf);
        }
        let kind = match display {
            Inline if tag == Tag::Fieldset => BoxKind::Block,
            Inline | InlineListItem | Ruby | RubyText | Math => BoxKind::Inline,
            Flex | InlineFlex => BoxKind::Flex,
            Grid | InlineGrid => BoxKind::Grid,
            Table | InlineTable => BoxKind::Table,
            TableFooterGroup | TableHeaderGroup | TableRowGroup => BoxKind::RowGroup,
            TableRow => BoxKind::Row,
            TableCell => BoxKind::Cell,
            TableColumn | TableColumnGroup => BoxKind::Column,
            _ => BoxKind::Block,
        };
        let id = self.add(kind, of)?;
        if tag == Tag::Br || display == TableColumn {
            return Ok(Made::Leaf);
        } else if kind == BoxKind::Inline {
            self.top().inlines.push(id);
            return self.descend().map(|()| Made::Inline(self.containers.len() - 1));
        }
        self.adapt(id, tag)?;
        self.enter(id)?;
        if matches!(display, ListItem | FlowRootListItem | InlineFlowRootListItem) {
            self.mark(id)?;
        }
        Ok(Made::Container(self.containers.len() - 1))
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
        let text = style.boxes().content.as_str();
        self.tree.charge(50 * text.len(), 0)?;
        match self.open(None, style)? {
            Made::Leaf => Ok(()),
            _ if style.display == Display::TableColumnGroup => self.leave(),
            made => self.text(text).and_then(|()| self.close(made)),
        }
    }

    /// What HTML's rendering rules ask of some elements, beyond their style.
    pub(super) fn adapt(&mut self, id: Id, tag: Tag) -> Built {
        if !matches!(tag, Tag::Html | Tag::Body | Tag::Button | Tag::Fieldset | Tag::Legend) {
            return Ok(());
        }
        let (look, outer) = (self.tree.look(id), self.tree.look(self.holder()));
        let holder = &self.tree[self.holder()];
        let is_block = holder.kind.is_flow() && holder.children.last() == Some(&id.into());
        let is_first = is_block && holder.is(Tag::Fieldset) && holder.children.len() == 1;
        let style = self.restyle(id)?;
        // The overflow of the root, or else of the body, is the screen's.
        if tag == Tag::Html
            || tag == Tag::Body && [outer.overflow_x, outer.overflow_y] == ["visible"; 2]
        {
            style.overflow = Point { x: Overflow::Visible, y: Overflow::Visible };
        }
        if tag != Tag::Body && style.display == taffy::Display::Block {
            style.display = taffy::Display::FlowRoot;
        }
        if tag == Tag::Button && style.display == taffy::Display::FlowRoot {
            style.align_content = AlignContent::SAFE_CENTER;
        }
        let is_legend = tag == Tag::Legend && is_first;
        if (is_legend || tag == Tag::Button && is_block) && style.size.width.is_auto() {
            style.size.width = Dimension::fit_content();
        }
        if is_legend {
            // It sits in the top border, and the padding comes after it.
            let (insets, border) = (outer.insets(None).top, borders(&outer, 0.0).top);
            let margins = [-insets, look.margin(None).bottom + insets - border];
            [style.margin.top, style.margin.bottom] = margins.map(LengthPercentageAuto::length);
        }
        Ok(())
    }

    /// Gives a list item its marker.
    fn mark(&mut self, id: Id) -> Built {
        let (look, mut counted) = (self.tree.look(id), render::Look::INITIAL);
        counted.list_style = look.style.list_style_type;
        let item = self.tree[id].element.filter(|it| it.is(Tag::Li));
        let number = item.and_then(|item| self.counters.count(item, counted));
        // These are the widths that Chromium gives the symbols that it draws.
        let (symbol, width) = match self.tree[id].is(Tag::Summary) {
            true => ("▸ ", 1.06 * look.em),
            false => ("• ", (look.ascent / 3.0 + 0.5).floor() + 1.0 + look.em),
        };
        let text = number.map_or(symbol.to_owned(), |number| format!("{number} "));
        match (counted.list_style, look.list_style_position, number) {
            (ListStyle::None, ..) => {}
            (_, "outside", _) => self.top().marker = Some((id, text)),
            (.., Some(_)) => self.text(&text)?,
            _ => {
                self.push_content(ItemKind::Text, Break::Never, id, width, symbol)?;
                self.run()?.is_after_space = true;
            }
        }
        Ok(())
    }
}
