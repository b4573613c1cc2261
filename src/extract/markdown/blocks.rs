//! Lines of Markdown in their quotes and lists.

use std::fmt::Write;

use crate::dom::NodeId;

/// Quotes and lists that lie deeper are written at this depth.
const MOST_DEPTH: usize = 32;

/// What must come between the last line and the next, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Parting {
    /// The next line is of the same table or listing.
    Line,
    /// A line break within a paragraph.
    Break,
    Paragraph,
}

/// An item of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Item {
    pub list: Option<NodeId>,
    pub number: Option<u32>,
}

/// A quote or an item. It is written with its first line, so an empty one leaves nothing.
#[derive(Debug, Default)]
struct Container {
    item: Option<Item>,
    /// The length of the prefix outside it.
    outer_prefix: usize,
    /// The last thing written directly in it, if that is an item.
    last_item: Option<Written>,
}

#[derive(Clone, Copy, Debug)]
struct Written {
    item: Item,
    /// Whether it has `*` or `)`, to part its list from the one before.
    is_alternate: bool,
    width: usize,
}

#[derive(Debug)]
pub(super) struct Blocks {
    pub out: String,
    /// The first stands for the page.
    containers: Vec<Container>,
    /// How many of them have a line.
    started: usize,
    /// How many more are open, past [`MOST_DEPTH`].
    too_deep: usize,
    /// What goes before each line in the started containers.
    prefix: String,
    /// `None` before the first line.
    parting: Option<Parting>,
}

impl Blocks {
    pub fn new() -> Self {
        let (out, prefix) = Default::default();
        let containers = vec![Container::default()];
        Self { out, containers, started: 1, too_deep: 0, prefix, parting: None }
    }

    pub fn part(&mut self, parting: Parting) {
        self.parting = self.parting.map(|earlier| earlier.max(parting));
    }

    /// How many quotes and items are open.
    pub fn depth(&self) -> usize {
        self.containers.len() + self.too_deep - 1
    }

    /// Whether the innermost container has a line already.
    pub fn has_lines(&self) -> bool {
        self.parting.is_some() && self.started == self.containers.len()
    }

    /// Opens an item, or else a quote.
    pub fn open(&mut self, item: Option<Item>) {
        self.part(Parting::Paragraph);
        if self.depth() >= MOST_DEPTH {
            self.too_deep += 1;
        } else {
            self.containers.push(Container { item, ..Container::default() });
        }
    }

    /// Opens again the item that was written last, if that is of `list`. A list straight inside a
    /// list shows as part of it.
    pub fn reopen_item(&mut self, list: Option<NodeId>) -> bool {
        let last = self.containers.last().and_then(|it| it.last_item);
        let Some(last) = last.filter(|it| it.item.list == list && self.depth() < MOST_DEPTH) else {
            return false;
        };
        let outer_prefix = self.prefix.len();
        self.containers.push(Container { item: Some(last.item), outer_prefix, last_item: None });
        self.prefix.extend(std::iter::repeat_n(' ', last.width));
        self.started += 1;
        true
    }

    pub fn close(&mut self) {
        self.part(Parting::Paragraph);
        if self.too_deep > 0 {
            self.too_deep -= 1;
        } else if let Some(closed) = self.containers.pop()
            && self.started > self.containers.len()
        {
            self.started -= 1;
            self.prefix.truncate(closed.outer_prefix);
        }
    }

    /// Ends the last line and starts another, to which the caller appends.
    pub fn start_line(&mut self) -> &mut String {
        match self.parting.replace(Parting::Line) {
            None => {}
            Some(Parting::Break) => self.out.push_str("  \n"),
            Some(Parting::Paragraph) if !self.is_tight() => {
                self.out.extend(["\n", self.prefix.trim_end(), "\n"]);
            }
            Some(_) => self.out.push('\n'),
        }
        self.out.push_str(&self.prefix);
        while self.started < self.containers.len() {
            self.start_container();
        }
        self.containers[self.started - 1].last_item = None;
        &mut self.out
    }

    /// Writes lines that are ready, such as a table's, as one block.
    pub fn push_block<'l>(&mut self, lines: impl Iterator<Item = &'l str>) {
        self.part(Parting::Paragraph);
        for line in lines {
            let out = self.start_line();
            match line {
                "" => out.truncate(out.trim_end_matches(' ').len()),
                _ => out.push_str(line),
            }
        }
        self.part(Parting::Paragraph);
    }

    /// Whether the next line starts an item that needs no empty line above it.
    fn is_tight(&self) -> bool {
        let outer = &self.containers[self.started - 1];
        let Some(item) = self.containers.get(self.started).and_then(|it| it.item) else {
            return false;
        };
        match outer.last_item {
            Some(last) => last.item.list == item.list,
            None => outer.item.is_some() && item.number.is_none_or(|number| number == 1),
        }
    }

    fn start_container(&mut self) {
        let [.., outer, container] = &mut self.containers[..=self.started] else {
            unreachable!("the page has started");
        };
        self.started += 1;
        container.outer_prefix = self.prefix.len();
        let last = outer.last_item.take();
        let Some(item) = container.item else {
            self.out.push_str("> ");
            return self.prefix.push_str("> ");
        };
        // A renderer counts on from a list's first number, so a jump needs a new list.
        let is_alternate = last.is_some_and(|Written { item: last, is_alternate, .. }| {
            let continues = last.list == item.list && last.number.map(|it| it + 1) == item.number;
            last.number.is_some() == item.number.is_some() && is_alternate == continues
        });
        let start = self.out.len();
        match (item.number, is_alternate) {
            (None, false) => self.out.push_str("- "),
            (None, true) => self.out.push_str("* "),
            (Some(number), false) => _ = write!(self.out, "{number}. "),
            (Some(number), true) => _ = write!(self.out, "{number}) "),
        }
        let width = self.out.len() - start;
        self.prefix.extend(std::iter::repeat_n(' ', width));
        outer.last_item = Some(Written { item, is_alternate, width });
    }

    /// Ends the last line.
    pub fn finish(&mut self) {
        self.out.extend(self.parting.take().map(|_| '\n'));
    }
}
