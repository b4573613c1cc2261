//! Keeps the open boxes, and adds the anonymous ones that the markup lacks.

use std::rc::Rc;

use foldhash::HashMap;
use taffy::{Point, Size};

use crate::dom::{Element, Tag};
use crate::layout::boxes::BoxKind;
use crate::layout::look::Look;
use crate::layout::tree::{Break, Content, Id, Item, ItemKind, Lines, Node, Tree};
use crate::layout::typesetter::{Piece, Typesetter};
use crate::style::computed::Length;
use crate::style::render::Counters;
use crate::style::{Display, Style};
use crate::{Limit, LimitError};

pub(super) type Built<T = ()> = Result<T, LimitError>;

pub(super) struct Builder<'a, 't> {
    pub tree: Tree<'a>,
    pub typesetter: &'t mut Typesetter,
    /// By the address of the style, which elements that are styled alike share.
    pub looks: HashMap<(*const Style, Option<Display>), Rc<Look>>,
    /// Looks whose styles are keys of `looks`.
    pub pinned: Vec<Rc<Look>>,
    /// The first is the screen.
    pub containers: Vec<Container>,
    pub counters: Counters,
    /// Those of the current word; kept for its buffer.
    pub pieces: Vec<Piece>,
    pub depth: usize,
    pub max_depth: usize,
}

/// What a box is made for.
pub(super) struct Of<'a> {
    pub element: Option<Element<'a>>,
    pub look: Rc<Look>,
}

/// An open box that lays out what is in it.
#[derive(Default)]
pub(super) struct Container {
    pub node: Id,
    pub is_anonymous: bool,
    /// It is an anonymous table, or an anonymous part of one.
    pub is_in_anonymous_table: bool,
    /// The inline boxes that are open in it.
    pub inlines: Vec<Id>,
    pub run: Option<Run>,
    /// It has had a block, so no line that follows is its first.
    pub has_block: bool,
    /// A list item and its marker, which waits for the item's first line.
    pub marker: Option<(Id, String)>,
    /// In quirks mode, the height that percentages in it are of.
    pub quirky_height: Option<f32>,
}

/// Inline content since the last block.
pub(super) struct Run {
    /// Its box of lines.
    pub node: Id,
    pub items: Vec<Item>,
    /// A space here would collapse.
    pub is_after_space: bool,
    /// Whether a line may end before the next content, if that is known already.
    pub next_break: Option<Break>,
    pub last_letter: Option<char>,
}

/// How deep in a table a box's children are. Flow is 0, as it is again in a cell.
fn level_inside(kind: BoxKind) -> u8 {
    match kind {
        BoxKind::Table => 1,
        BoxKind::RowGroup => 2,
        BoxKind::Row => 3,
        _ => 0,
    }
}

impl<'a> Builder<'a, '_> {
    pub fn top(&mut self) -> &mut Container {
        self.containers.last_mut().expect("the screen stays open")
    }

    /// The open container's box.
    pub fn holder(&self) -> Id {
        self.containers.last().map_or(0, |top| top.node)
    }

    /// The innermost open box.
    pub fn parent(&self) -> Id {
        self.containers.last().and_then(|top| top.inlines.last().copied()).unwrap_or(self.holder())
    }

    /// The look of `style`, or of a box that only inherits from it and has this `display`.
    pub fn look_of(&mut self, style: &Style, inheriting: Option<Display>) -> Built<Rc<Look>> {
        let key = (std::ptr::from_ref(style), inheriting);
        if let Some(look) = self.looks.get(&key) {
            return Ok(look.clone());
        }
        let mut own = if inheriting.is_some() { style.inherited() } else { style.clone() };
        own.display = inheriting.unwrap_or(own.display);
        let (names, grid) = (own.boxes().font_names.as_str().len(), own.boxes().grid_text_len());
        self.tree.charge(500 + names + 50 * grid, 2 * size_of::<Look>() + 30 * grid)?;
        Ok(self.looks.entry(key).or_insert(Rc::new(Look::new(own, self.typesetter))).clone())
    }

    /// The taffy style of one box, to be changed.
    pub fn restyle(&mut self, id: Id) -> Built<&mut taffy::Style> {
        let look = &self.tree[id].look;
        if Rc::strong_count(look) > 1 {
            self.tree.charge(100, size_of::<Look>() + 30 * look.grid_text_len())?;
        }
        Ok(&mut Rc::make_mut(&mut self.tree[id].look).taffy)
    }

    pub fn new_node(&mut self, kind: BoxKind, of: Of<'a>, container: Id) -> Built<Id> {
        self.tree.charge(100, size_of::<Node<'_>>() + 32)?;
        self.tree.nodes.push(Node {
            kind,
            content: Content::Children,
            element: of.element,
            look: of.look,
            parent: self.parent(),
            container,
            children: Vec::new(),
            text_start: self.tree.text.len(),
            location: Point::ZERO,
            size: Size::ZERO,
            content_box: (0.0, 0.0),
            shift: Point::ZERO,
            static_position: None,
            widths: None,
            last: None,
        });
        Ok(self.tree.nodes.len() - 1)
    }

    /// Adds a box to a line, or as a child of the open container.
    pub fn add(&mut self, kind: BoxKind, of: Of<'a>) -> Built<Id> {
        let (holder, look) = (self.holder(), &of.look);
        let on_line = match kind {
            BoxKind::Inline if of.element.is_some_and(|it| it.is(Tag::Br)) => ItemKind::LineEnd,
            BoxKind::Inline => ItemKind::Open,
            _ if !self.tree[holder].kind.is_flow() => return self.add_child(kind, of),
            _ if look.taffy.position.is_out_of_flow() => ItemKind::Absolute,
            _ if look.taffy.float.is_floated() => ItemKind::Float,
            _ if look.style.display.is_block_level() => return self.add_child(kind, of),
            _ => ItemKind::Atom,
        };
        let lines = self.run()?.node;
        let id = self.new_node(kind, of, lines)?;
        self.push_box(on_line, id).map(|()| id)
    }

    fn add_child(&mut self, kind: BoxKind, of: Of<'a>) -> Built<Id> {
        self.end_run();
        self.top().has_block = true;
        let holder = self.holder();
        // A column is placed by the table, even if it is in a group.
        let is_group = self.tree[holder].kind == BoxKind::Column;
        let id =
            self.new_node(kind, of, if is_group { self.tree[holder].container } else { holder })?;
        self.tree[holder].children.push(id.into());
        Ok(id)
    }

    pub fn descend(&mut self) -> Built {
        self.depth += 1;
        let error = LimitError { limit: Limit::BoxDepth, max: self.max_depth as u64, offset: 0 };
        if self.depth > self.max_depth { Err(error) } else { Ok(()) }
    }

    /// Makes a box the open container.
    pub fn enter(&mut self, node: Id) -> Built {
        self.descend()?;
        // The first line of a block is that of its container too.
        let is_block =
            self.tree[node].kind == BoxKind::Block && self.tree[node].container == self.holder();
        let marker = self.top().marker.take_if(|_| is_block);
        let quirky_height = self.settle_quirky_height(node)?;
        self.containers.push(Container { node, marker, quirky_height, ..Container::default() });
        Ok(())
    }

    /// Closes the open container.
    pub fn leave(&mut self) -> Built {
        self.end_run();
        self.depth -= 1;
        let Container { node, marker, .. } = self.containers.pop().unwrap_or_default();
        let look = self.tree.look(node);
        match marker {
            Some((item, _)) if item != node => self.top().marker = marker,
            // An item without a line is still as high as its marker.
            Some(_) if [look.height, look.min_height] == [Length::AUTO; 2] => {
                self.restyle(node)?.min_size.height = taffy::prelude::length(look.line_height());
            }
            _ => {}
        }
        if matches!(self.tree[node].kind, BoxKind::Flex | BoxKind::Grid) {
            let mut items = std::mem::take(&mut self.tree[node].children);
            items.sort_by_key(|&item| self.tree[item.into()].look.order);
            self.tree[node].children = items;
        }
        self.drop_quirky_margins(node)
    }

    /// Opens and closes anonymous tables, row groups, rows and cells until a box of this `display`
    /// fits. Spec: `css-tables-3/#fixup-algorithm`.
    pub fn prepare_for(&mut self, display: Display) -> Built {
        use Display::*;
        let wanted = match display {
            TableCaption | TableColumn | TableColumnGroup | TableFooterGroup | TableHeaderGroup
            | TableRowGroup => 1,
            TableRow => 2,
            TableCell => 3,
            _ => 0,
        };
        let level = |it: &Self| level_inside(it.tree[it.holder()].kind);
        while self.top().is_anonymous && self.top().inlines.is_empty() {
            match (level(self), wanted) {
                (1.., 0) if self.top().is_in_anonymous_table => self.leave()?,
                (0, 1..) | (2.., 1) | (3, 2) => self.leave()?,
                _ => break,
            }
        }
        while level(self) != wanted {
            let (kind, display) = match level(self) {
                0 if self.top().inlines.is_empty() => (BoxKind::Table, Table),
                0 => (BoxKind::Table, InlineTable),
                1 => (BoxKind::RowGroup, TableRowGroup),
                2 => (BoxKind::Row, TableRow),
                _ => (BoxKind::Cell, TableCell),
            };
            let is_in_anonymous_table = kind == BoxKind::Table || self.top().is_in_anonymous_table;
            let of = self.anonymous(display)?;
            let node = self.add(kind, of)?;
            self.enter(node)?;
            let top = self.top();
            (top.is_anonymous, top.is_in_anonymous_table) = (true, is_in_anonymous_table);
        }
        Ok(())
    }

    /// For a box that only inherits from the innermost open one.
    pub fn anonymous(&mut self, display: Display) -> Built<Of<'a>> {
        // The style is known by its address, so it must stay there.
        let parent = self.tree.look(self.parent());
        let look = self.look_of(&parent.style, Some(display))?;
        self.pinned.push(parent);
        Ok(Of { element: None, look })
    }

    /// The open run of inline content, which is started if there is none.
    pub fn run(&mut self) -> Built<&mut Run> {
        if self.top().run.is_none() {
            let holder = self.holder();
            let of = Of { element: None, look: self.tree.look(holder) };
            let node = self.new_node(BoxKind::Block, of, holder)?;
            self.tree[holder].children.push(node.into());
            let (kind, before) = (ItemKind::Resume, Break::Never);
            let resume = |&node| Item { kind, before, node, width: 0.0, text: 0..0 };
            let items: Vec<_> = self.top().inlines.iter().map(resume).collect();
            self.tree.charge(0, size_of::<Lines>() + size_of_val(&*items))?;
            let (is_after_space, next_break) = (true, Some(before));
            self.top().run =
                Some(Run { node, items, is_after_space, next_break, last_letter: None });
        }
        Ok(self.top().run.as_mut().expect("it was just started"))
    }

    pub fn end_run(&mut self) {
        let Some(Run { node, mut items, .. }) = self.top().run.take() else { return };
        items.shrink_to_fit();
        let lines = Lines { items, is_first: !self.top().has_block, ..Lines::default() };
        self.tree[node].content = Content::Lines(Box::new(lines));
    }
}
