//! Turns the steps of a walk into Markdown's blocks and markup.

use std::rc::Rc;

use super::address::{image_source, is_speck, push_destination};
use super::blocks::{Item, Parting};
use super::draft::Draft;
use crate::dom::{Element, NodeId, Tag};
use crate::extract::escape::{Place, escape};
use crate::extract::frames::is_frame_row;
use crate::extract::links::href;
use crate::extract::reading::Reading;
use crate::extract::resolve::Resolver;
use crate::style::computed::ListStyle;
use crate::style::render::{Counters, Flow, Look, Memo, Role, Spacing, Step};
use crate::{Budget, LimitError};

/// How many copies of an address may be in memory at once.
const ADDRESS_COPIES: u64 = 4;
/// Markdown takes no longer number for an item.
const MOST_NUMBER: u32 = 999_999_999;

pub(super) struct Writer<'r> {
    pub reading: Reading<Draft>,
    resolver: &'r Resolver,
    budget: &'r Budget,
    /// For each `a` with an `href`, its destination if that is safe, and the work of finding it.
    links: Memo<Option<(Option<Rc<str>>, u64)>>,
    /// Kept for its buffer.
    spelling: String,
    /// The `a` whose address the words to come have.
    link: Option<NodeId>,
    /// How many struck elements are open, and how many of code.
    struck: usize,
    code: usize,
    counters: Counters,
    lists: Vec<List>,
    /// How many tables have been named in the cells of others.
    pub nested_tables: usize,
}

struct List {
    element: NodeId,
    /// How many quotes and items are open around its items.
    depth: usize,
    /// Whether it lies straight in another list, and so was put in that one's last item.
    has_reopened: bool,
}

impl<'d, 'r> Writer<'r> {
    pub fn new(resolver: &'r Resolver, budget: &'r Budget) -> Self {
        let (links, spelling, link, struck, code, counters, lists) = Default::default();
        let reading = Reading::on(Draft::new());
        Self {
            reading,
            resolver,
            budget,
            links,
            spelling,
            link,
            struck,
            code,
            counters,
            lists,
            nested_tables: 0,
        }
    }

    /// Whether the start and the end of an element mean nothing for the words, as a `span`'s do.
    #[inline(always)]
    pub fn is_idle(element: Element<'_>, look: Look) -> bool {
        let is_wrapper = matches!(element.tag(), Tag::B | Tag::Font | Tag::Other | Tag::Span);
        look.flow == Flow::Inline && look.role == Role::Plain && is_wrapper
    }

    /// Takes a step, after which the innermost open element has the look `now`.
    #[inline(always)]
    pub fn add(&mut self, step: Step<'d>, now: Look) -> Result<(), LimitError> {
        match step {
            Step::Text { text, spacing, .. } => {
                let draft = &mut self.reading.page;
                draft.markup.is_bold = now.is_bold && draft.heading.is_none();
                draft.markup.is_italic = now.is_italic;
                self.reading.add_text(text, spacing);
            }
            Step::Open(element, look) => {
                let look = self.pass(element, look, true);
                self.reading.add(&Step::Open(element, look));
                self.open_inline(element, look)?;
            }
            Step::Close(element, look) => {
                self.close_inline(element, look)?;
                let look = self.pass(element, look, false);
                self.reading.add(&Step::Close(element, look));
            }
            Step::Invisible(_) | Step::Hidden(_) => {}
        }
        Ok(())
    }

    /// Starts or ends a block that Markdown has a form for. Returns what is left for the reading.
    #[inline(always)]
    fn pass(&mut self, element: Element<'d>, mut look: Look, is_start: bool) -> Look {
        use Tag::*;
        if self.reading.page.in_cell {
            return look;
        }
        // Markdown has no block without an empty line around it.
        if look.flow == Flow::Block {
            look.flow = Flow::Paragraph;
        }
        match element.html_tag() {
            Dir | Menu | Ol | Ul => self.pass_list(element, is_start),
            Li if is_start => self.open_item(element, look),
            Li | Blockquote if !is_start => self.end_block().blocks.close(),
            Blockquote => self.end_block().blocks.open(None),
            tag @ (H1 | H2 | H3 | H4 | H5 | H6) => {
                self.end_block().heading = is_start.then_some(tag as usize - H1 as usize + 1);
            }
            Tr => self.end_block().joins = is_start && !is_frame_row(element),
            Td | Th if !self.reading.page.joins => _ = self.end_block(),
            Hr if is_start && !self.reading.page.joins && self.reading.page.heading.is_none() => {
                let blocks = &mut self.end_block().blocks;
                if blocks.has_lines() && !blocks.out.ends_with("---") {
                    blocks.push_block(["---"].into_iter());
                }
            }
            _ => return look,
        }
        (look.flow, look.role) = (Flow::Inline, Role::Plain);
        look
    }

    /// Ends the line, and the heading or the row that it is of.
    pub fn end_block(&mut self) -> &mut Draft {
        let draft = &mut self.reading.page;
        draft.end_line(Parting::Paragraph);
        (draft.heading, draft.joins) = (None, false);
        self.reading.gap = Default::default();
        draft
    }

    fn pass_list(&mut self, list: Element<'d>, is_start: bool) {
        self.end_block();
        let blocks = &mut self.reading.page.blocks;
        if is_start {
            self.counters.open(list);
            let outer = self.lists.last().filter(|outer| outer.depth == blocks.depth());
            let has_reopened = outer.is_some_and(|outer| blocks.reopen_item(Some(outer.element)));
            self.lists.push(List { element: list.id(), depth: blocks.depth(), has_reopened });
        } else {
            self.counters.close();
            if self.lists.pop().is_some_and(|list| list.has_reopened) {
                blocks.close();
            }
        }
    }

    /// An item that Markdown cannot number, such as `b.`, is a bullet that starts with its marker.
    fn open_item(&mut self, item: Element<'d>, look: Look) {
        let marker = (look.role == Role::Item).then(|| self.counters.count(item, look)).flatten();
        let number = marker.filter(|marker| marker.style == ListStyle::Decimal);
        let number =
            number.and_then(|it| u32::try_from(it.number).ok()).filter(|&it| it <= MOST_NUMBER);
        let list = self.lists.last().map(|list| list.element);
        self.end_block().blocks.open(Some(Item { list, number }));
        if let Some(marker) = marker.filter(|_| number.is_none()) {
            self.reading.hold_marker(marker);
        }
    }

    #[inline(always)]
    fn open_inline(&mut self, element: Element<'d>, look: Look) -> Result<(), LimitError> {
        self.count_markup(element, look, 1);
        match element.tag() {
            Tag::A => self.open_link(element),
            Tag::Img if look.is_visible => self.add_image(element),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn close_inline(&mut self, element: Element<'d>, look: Look) -> Result<(), LimitError> {
        self.count_markup(element, look, -1);
        match element.tag() {
            Tag::A if self.link == Some(element.id()) => return self.close_link(element, look),
            Tag::Li if !self.reading.page.in_cell => self.reading.drop_markers(),
            _ => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn count_markup(&mut self, element: Element<'d>, look: Look, change: isize) {
        let markup = &mut self.reading.page.markup;
        if look.role == Role::Struck {
            self.struck = self.struck.saturating_add_signed(change);
            markup.is_struck = self.struck > 0;
        }
        if matches!(element.tag(), Tag::Code | Tag::Kbd | Tag::Samp | Tag::Tt) {
            self.code = self.code.saturating_add_signed(change);
            markup.is_code = self.code > 0;
        }
    }

    /// Links do not nest, so this one ends any around it.
    fn open_link(&mut self, anchor: Element<'d>) -> Result<(), LimitError> {
        if anchor.attributes().len() == 0 {
            return Ok(());
        }
        let Self { links, spelling, resolver, budget, .. } = self;
        let found = links.get(anchor, || {
            let Some((_, written)) = href(anchor) else { return (None, 0) };
            spelling.clear();
            let is_safe = push_destination(written, resolver, spelling);
            (Some((is_safe.then(|| Rc::from(&**spelling)), resolver.work(written))), written.len())
        });
        if let Some((destination, work)) = found {
            budget.work(work)?;
            budget.memory(ADDRESS_COPIES * destination.as_deref().map_or(0, str::len) as u64)?;
            self.reading.page.set_link(destination);
            self.link = Some(anchor.id());
        }
        Ok(())
    }

    /// A link that shows only an icon is given the name that it has for a screen reader. In a
    /// heading, such an icon only links to the heading itself.
    fn close_link(&mut self, anchor: Element<'d>, look: Look) -> Result<(), LimitError> {
        let draft = &self.reading.page;
        let is_icon = !draft.has_label && draft.markup.link.is_some() && look.is_visible;
        if is_icon && draft.heading.is_none() {
            let name = anchor.attribute("aria-label").or_else(|| anchor.attribute("title"));
            self.budget.work(8 * (anchor.attributes().len() + name.map_or(0, str::len)) as u64)?;
            if let Some(name) = name {
                self.budget.memory(name.len() as u64)?;
                self.reading.gap.space = true;
                self.reading.add_text(name, Spacing::Collapse);
                self.reading.gap.space = true;
            }
        }
        self.link = None;
        self.reading.page.set_link(None);
        Ok(())
    }

    fn add_image(&mut self, image: Element<'d>) -> Result<(), LimitError> {
        let alt = image.attribute("alt").unwrap_or_default().trim();
        let source = image_source(image).filter(|_| !alt.is_empty() || !is_speck(image));
        let spelling = &mut self.spelling;
        spelling.clear();
        spelling.push_str(if alt.starts_with('^') { "![\\" } else { "![" });
        let place = Place { in_link: true, is_followed: true, ..Place::default() };
        for (index, line) in alt.split(['\n', '\r']).enumerate() {
            spelling.extend((index > 0).then_some(' '));
            escape(line.trim_ascii(), place, spelling);
        }
        spelling.push_str("](");
        let is_shown = source.is_some_and(|it| push_destination(it, self.resolver, spelling));
        spelling.push(')');
        self.budget.work(source.map_or(0, |written| self.resolver.work(written)))?;
        if is_shown || !alt.is_empty() {
            self.budget.memory(ADDRESS_COPIES * spelling.len() as u64)?;
            self.reading.write_held("");
            let gap = std::mem::take(&mut self.reading.gap);
            self.reading.page.put_image(gap, Rc::from(&**spelling));
        }
        Ok(())
    }
}
