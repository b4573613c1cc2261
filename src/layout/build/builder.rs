//! Keeps the open boxes, and adds the anonymous ones that the markup lacks.

use std::rc::Rc;

use foldhash::HashMap;
use taffy::{Point, Size};

use crate::dom::Element;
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
    pub looks: HashMap<*const Style, Rc<Look>>,
    /// By the address of the parent's look, which is kept so that it stays unique.
    pub anonymous_looks: HashMap<(*const Look, Display), [Rc<Look>; 2]>,
    /// The first is the screen.
    pub containers: Vec<Container>,
    pub counters: Counters,
    /// Those of the current word; kept for its buffer.
    pub pieces: Vec<Piece>,
    pub depth: usize,
    pub max_depth: usize,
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
    pub has_content: bool,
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

    /// The innermost open box.
    pub fn parent(&self) -> Id {
        self.containers.last().map_or(0, |top| top.inlines.last().copied().unwrap_or(top.node))
    }

    pub fn new_look(&mut self, style: Style) -> Built<Rc<Look>> {
        let it = style.boxes();
        let texts = [
            &it.font_names,
            &it.grid_template_rows,
            &it.grid_template_columns,
            &it.grid_template_areas,
            &it.grid_auto_rows,
            &it.grid_auto_columns,
            &it.grid_row_start,
            &it.grid_row_end,
            &it.grid_column_start,
            &it.grid_column_end,
        ];
        let lengths = texts.map(|text| text.0.as_deref().map_or(0, str::len) as u64);
        let grid: u64 = lengths[1..].iter().sum();
        self.tree.budget.work(500 + lengths[0] + 50 * grid)?;
        self.tree.budget.memory(size_of::<Look>() as u64 + 30 * grid)?;
        Ok(Rc::new(Look::new(style, self.typesetter)))
    }

    pub fn look_of(&mut self, style: &Style) -> Built<Rc<Look>> {
        if let Some(look) = self.looks.get(&std::ptr::from_ref(style)) {
            return Ok(look.clone());
        }
        let look = self.new_look(style.clone())?;
        self.looks.insert(style, look.clone());
        Ok(look)
    }

    /// The look of a box that only inherits from `parent`.
    pub fn anonymous_look(&mut self, parent: Rc<Look>, display: Display) -> Built<Rc<Look>> {
        let key = (Rc::as_ptr(&parent), display);
        if let Some([look, _]) = self.anonymous_looks.get(&key) {
            return Ok(look.clone());
        }
        let mut style = parent.style.inherited();
        style.display = display;
        self.tree.budget.memory(size_of_val(style.boxes()) as u64)?;
        let look = self.new_look(style)?;
        self.anonymous_looks.insert(key, [look.clone(), parent]);
        Ok(look)
    }

    /// The taffy style of one box, to be changed.
    pub fn restyle(&mut self, id: Id) -> Built<&mut taffy::Style> {
        if Rc::strong_count(&self.tree.nodes[id].look) > 1 {
            let style = self.tree.taffy(id);
            let tracks = style.grid_template_rows.len()
                + style.grid_template_columns.len()
                + style.grid_auto_rows.len()
                + style.grid_auto_columns.len();
            self.tree.budget.memory((size_of::<Look>() + 100 * tracks) as u64)?;
        }
        Ok(&mut Rc::make_mut(&mut self.tree.nodes[id].look).taffy)
    }

    pub fn new_node(
        &mut self,
        kind: BoxKind,
        element: Option<Element<'a>>,
        look: Rc<Look>,
        container: Id,
    ) -> Built<Id> {
        self.tree.budget.memory(size_of::<Node<'_>>() as u64 + 32)?;
        self.tree.nodes.push(Node {
            kind,
            content: Content::Children,
            element,
            look,
            parent: self.parent(),
            container,
            children: Vec::new(),
            text_start: self.tree.text.len(),
            location: Point::ZERO,
            size: Size::ZERO,
            whole: 0.0,
            shift: Point::ZERO,
            static_position: None,
            widths: None,
            last: None,
        });
        Ok(self.tree.nodes.len() - 1)
    }

    /// Adds a box that is not an inline one: to a line, or as a child of the open container.
    pub fn add(
        &mut self,
        kind: BoxKind,
        element: Option<Element<'a>>,
        look: Rc<Look>,
    ) -> Built<Id> {
        let (holder, has_run) =
            (self.top().node, self.top().run.is_some() || !self.top().inlines.is_empty());
        let is_flow = self.tree.nodes[holder].kind.is_flow();
        let on_line = match look.is_in_flow() {
            _ if !is_flow => None,
            true => look.style.display.is_inline_level().then_some(ItemKind::Atom),
            false if !has_run => None,
            false => Some(if look.taffy.float.is_floated() {
                ItemKind::Float
            } else {
                ItemKind::Absolute
            }),
        };
        if let Some(item) = on_line {
            let lines = self.run()?.node;
            let id = self.new_node(kind, element, look, lines)?;
            self.push_box(item, id)?;
            return Ok(id);
        }
        self.end_run();
        self.top().has_content |= look.is_in_flow();
        // A column is placed by the table, even if it is in a group.
        let is_in_group = self.tree.nodes[holder].kind == BoxKind::Column;
        let id = self.new_node(
            kind,
            element,
            look,
            if is_in_group { self.tree.nodes[holder].container } else { holder },
        )?;
        self.tree.nodes[holder].children.push(id.into());
        Ok(id)
    }

    pub fn descend(&mut self) -> Built {
        self.depth += 1;
        if self.depth > self.max_depth {
            return Err(LimitError {
                limit: Limit::BoxDepth,
                max: self.max_depth as u64,
                offset: 0,
            });
        }
        Ok(())
    }

    /// Makes a box the open container.
    pub fn enter(&mut self, node: Id) -> Built {
        self.descend()?;
        let marker = if self.shares_first_line(node) { self.top().marker.take() } else { None };
        let quirky_height = self.settle_quirky_height(node)?;
        self.containers.push(Container { node, marker, quirky_height, ..Container::default() });
        Ok(())
    }

    /// Whether a box's first line is that of its container too.
    fn shares_first_line(&self, id: Id) -> bool {
        let node = &self.tree.nodes[id];
        node.kind == BoxKind::Block
            && node.look.is_in_flow()
            && node.look.style.display.is_block_level()
    }

    /// Closes the open container.
    pub fn leave(&mut self) -> Built {
        self.end_run();
        self.depth -= 1;
        let Container { node, marker, .. } = self.containers.pop().unwrap_or_default();
        match marker {
            // An item without a line is still as high as its marker.
            Some((item, _)) if item == node => {
                let look = self.tree.look(node);
                if look.style.boxes().height == Length::AUTO && look.taffy.min_size.height.is_auto()
                {
                    self.restyle(node)?.min_size.height =
                        taffy::LengthPercentageAuto::length(look.line_height());
                }
            }
            Some(_) => self.top().marker = marker,
            None => {}
        }
        if matches!(self.tree.nodes[node].kind, BoxKind::Flex | BoxKind::Grid) {
            let mut items = std::mem::take(&mut self.tree.nodes[node].children);
            items.sort_by_key(|&item| self.tree.nodes[Id::from(item)].look.style.boxes().order);
            self.tree.nodes[node].children = items;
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
        let level = |it: &mut Self| {
            let node = it.top().node;
            level_inside(it.tree.nodes[node].kind)
        };
        while self.top().is_anonymous && self.top().inlines.is_empty() {
            let is_too_deep = match (level(self), wanted) {
                (0, 0) => false,
                (_, 0) => self.top().is_in_anonymous_table,
                (0, _) => true,
                (level, wanted) => level > wanted,
            };
            if !is_too_deep {
                break;
            }
            self.leave()?;
        }
        while level(self) != wanted {
            let (kind, display) = match level(self) {
                0 => (
                    BoxKind::Table,
                    if self.top().inlines.is_empty() { Table } else { InlineTable },
                ),
                1 => (BoxKind::RowGroup, TableRowGroup),
                2 => (BoxKind::Row, TableRow),
                _ => (BoxKind::Cell, TableCell),
            };
            let is_in_anonymous_table = kind == BoxKind::Table || self.top().is_in_anonymous_table;
            let look = self.anonymous_look(self.tree.look(self.parent()), display)?;
            let node = self.add(kind, Option::None, look)?;
            self.enter(node)?;
            (self.top().is_anonymous, self.top().is_in_anonymous_table) =
                (true, is_in_anonymous_table);
        }
        Ok(())
    }

    /// The open run of inline content, which is started if there is none.
    pub fn run(&mut self) -> Built<&mut Run> {
        if self.top().run.is_none() {
            let holder = self.top().node;
            let node = self.new_node(BoxKind::Block, None, self.tree.look(holder), holder)?;
            self.tree.nodes[holder].children.push(node.into());
            self.tree.budget.memory(
                (size_of::<Lines>()
                    + (4 + self.containers.last().map_or(0, |it| it.inlines.len()))
                        * size_of::<Item>()) as u64,
            )?;
            let resume = |&node| Item {
                kind: ItemKind::Resume,
                before: Break::Never,
                node,
                width: 0.0,
                text: 0..0,
            };
            let items = self.top().inlines.iter().map(resume).collect();
            self.top().run = Some(Run {
                node,
                items,
                is_after_space: true,
                next_break: Some(Break::Never),
                last_letter: None,
            });
        }
        Ok(self.top().run.as_mut().expect("it was just started"))
    }

    pub fn end_run(&mut self) {
        let top = self.top();
        if let Some(Run { node, mut items, .. }) = top.run.take() {
            let is_first = !top.has_content;
            top.has_content |= items.iter().any(Item::is_content);
            items.shrink_to_fit();
            self.tree.nodes[node].content =
                Content::Lines(Box::new(Lines { items, is_first, ..Lines::default() }));
        }
    }
}
