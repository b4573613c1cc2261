//! Finds a table's parts, puts its cells in columns, and learns how wide the columns want to be.
//!
//! Spec: `css-tables-3/#computing-column-measures`.

use std::rc::Rc;

use taffy::{Rect, Size};

use super::columns::{ENDLESS, span, width_for_shares};
use super::plan::{Cell, Column, Plan, Widths};
use crate::dom::Tag;
use crate::dom::grid::{Area, Placer};
use crate::layout::boxes::BoxKind;
use crate::layout::look::{borders, floor_64, paddings};
use crate::layout::tree::{Content, Id, Tree};
use crate::style::Display;
use crate::style::computed::Length;

impl Tree<'_> {
    /// Gives the table its plan, and returns its widths.
    pub(in crate::layout) fn plan_table(&mut self, id: Id) -> Widths {
        let look = self.look(id);
        let style = look.style.boxes();
        let is_fixed = style.table_layout == "fixed"
            && !matches!(style.width, Length::Keyword("auto" | "max-content"));
        let mut plan = Plan { is_fixed, ..Plan::default() };
        if self.gather(id, &mut plan).is_none() {
            return Widths::default();
        }
        if style.border_collapse == "collapse" {
            self.collapse_borders(id, &mut plan);
        } else {
            let spacing = Size { width: style.border_spacing.0, height: style.border_spacing.1 };
            plan.spacing = spacing.map(|it| (it.of(None).unwrap_or(0.0) + 0.01).floor());
        }
        self.measure_columns(&mut plan);

        let around =
            plan.gaps() + plan.collapsed.unwrap_or(look.insets(None)).horizontal_axis_sum();
        let least = |it: &Column| {
            if is_fixed && it.is_stated && it.share.is_none() { it.max } else { it.min }
        };
        let mut min = around + plan.columns.iter().map(least).sum::<f32>();
        for &caption in &plan.captions {
            min = min.max(self.outer_widths(caption).min);
        }
        let mut max = around + plan.columns.iter().map(|it| it.max).sum::<f32>();
        plan.widest = max.max(around + width_for_shares(&plan.columns));
        if is_fixed && matches!(style.width, Length::Share(_)) {
            max = ENDLESS;
        } else if !self.is_sized_by_a_grid(id) {
            max = plan.widest;
        }
        self.nodes[id].content = Content::Table(Rc::new(plan));
        Widths { min, max }
    }

    /// Inside a cell, a flex item or a grid item, percentages do not make a table ask for more room.
    fn is_sized_by_a_grid(&self, mut id: Id) -> bool {
        while id != 0 && !self.taffy(id).position.is_out_of_flow() && self.affords(5, 0) {
            id = self.nodes[id].container;
            if matches!(self.nodes[id].kind, BoxKind::Cell | BoxKind::Flex | BoxKind::Grid) {
                return true;
            }
        }
        false
    }

    /// `None` if the budget is spent.
    fn gather(&self, id: Id, plan: &mut Plan) -> Option<()> {
        let display = |id: Id| self.nodes[id].look.style.display;
        let (mut groups, mut columns) = (Vec::new(), Vec::new());
        for child in self.children(id) {
            match self.nodes[child].kind {
                BoxKind::RowGroup => groups.push(child),
                BoxKind::Column => columns.push(child),
                _ => plan.captions.push(child),
            }
        }
        let first = |kind| groups.iter().copied().find(|&group| display(group) == kind);
        let (head, foot) = (first(Display::TableHeaderGroup), first(Display::TableFooterGroup));
        groups.sort_by_key(|&group| (Some(group) != head, Some(group) == foot));

        let (mut areas, mut nodes) = (Vec::new(), Vec::new());
        let mut placer = Placer::new(u64::MAX);
        for group in groups {
            let (start, first_cell, mut ranges) = (plan.rows.len(), areas.len(), Vec::new());
            for row in self.children(group) {
                let start = areas.len();
                for cell in self.children(row) {
                    let element =
                        self.nodes[cell].element.filter(|it| it.is(Tag::Td) || it.is(Tag::Th));
                    let attribute = |name| element?.attribute(name);
                    areas.push(Area::requested(attribute("rowspan"), attribute("colspan")));
                    nodes.push(cell);
                }
                plan.rows.push((row, start..areas.len()));
                ranges.push(start as u32..areas.len() as u32);
            }
            let spanned =
                areas[first_cell..].iter().map(|area| (area.rows as usize).min(ranges.len()));
            self.affords(10 * spanned.sum::<usize>(), 0).then_some(())?;
            placer.place_group(&mut areas, &ranges).ok()?;
            plan.groups.push((group, start..plan.rows.len()));
        }
        let cell = |(node, area): (Id, Area)| Cell {
            node,
            area,
            border: borders(&self.nodes[node].look.style),
        };
        plan.cells = nodes.into_iter().zip(areas).map(cell).collect();

        for outer in columns {
            let (start, inner) = (plan.columns.len(), self.children(outer));
            for &node in if inner.is_empty() { std::slice::from_ref(&outer) } else { &inner } {
                let span = self.nodes[node].element.and_then(|it| it.attribute("span"));
                let count = Area::requested(None, span).columns as usize;
                self.affords(20 * count, 2 * count * size_of::<Column>()).then_some(())?;
                plan.column_boxes.push((node, plan.columns.len()..plan.columns.len() + count));
                plan.columns.extend(std::iter::repeat_n(
                    self.stated_column(node, outer, plan.is_fixed),
                    count,
                ));
            }
            plan.column_boxes
                .extend((!inner.is_empty()).then_some((outer, start..plan.columns.len())));
        }
        self.count_columns(plan)
    }

    /// In the automatic layout, columns after the last that is used are dropped.
    fn count_columns(&self, plan: &mut Plan) -> Option<()> {
        let needed =
            |cell: &Cell| if plan.is_fixed { cell.columns().end } else { cell.columns().start + 1 };
        let stated = plan.columns.iter().rposition(|it| it.is_used).map_or(0, |last| last + 1);
        let count = plan.cells.iter().map(needed).fold(stated, usize::max);
        self.affords(20 * count, count * size_of::<Column>()).then_some(())?;
        plan.columns.resize(count, Column { is_used: plan.is_fixed, ..Column::default() });
        plan.cells
            .iter_mut()
            .for_each(|it| it.area.columns = it.area.columns.min(count as u32 - it.area.column));
        plan.column_boxes
            .iter_mut()
            .for_each(|(_, it)| *it = it.start.min(count)..it.end.min(count));
        Some(())
    }

    fn stated_column(&self, node: Id, group: Id, is_fixed: bool) -> Column {
        let style = self.nodes[node].look.style.boxes();
        let share = if let Length::Share(share) = style.width {
            Some(share).filter(|&it| it > 0.0)
        } else {
            None
        };
        let width = style.width.of(None).or(self.nodes[group]
            .look
            .style
            .boxes()
            .width
            .of(None)
            .filter(|_| !is_fixed));
        let min = style.min_width.of(None).unwrap_or(0.0);
        let max = width.unwrap_or(0.0).max(min);
        Column {
            min,
            max,
            share,
            share_insets: 0.0,
            is_stated: width.is_some(),
            is_used: is_fixed || max > 0.0 || share.is_some(),
        }
    }

    fn measure_columns(&mut self, plan: &mut Plan) {
        // The fixed layout looks at the first row only.
        let count = if plan.is_fixed {
            plan.rows.first().map_or(0, |row| row.1.end)
        } else {
            plan.cells.len()
        };
        let (mut asked, mut spanning) = (vec![Column::default(); plan.columns.len()], Vec::new());
        for cell in &plan.cells[..count] {
            let wish = self.cell_wish(cell, plan.is_fixed);
            asked[cell.columns().start].is_used = true;
            match cell.area.columns {
                1 => asked[cell.columns().start].merge(wish),
                _ => spanning.push((cell.columns(), wish)),
            }
        }
        for (column, cells) in plan.columns.iter_mut().zip(asked) {
            if !(plan.is_fixed && (column.is_stated || column.share.is_some())) {
                column.merge(cells);
            }
        }
        spanning.sort_by_key(|(columns, _)| (columns.len(), columns.start));
        for (columns, wish) in spanning {
            if self.affords(40 * columns.len(), 0) {
                span(&mut plan.columns[columns], wish, plan.spacing.width, plan.is_fixed);
            }
        }
        let mut left = if plan.is_fixed { f32::INFINITY } else { 1.0 };
        for share in plan.columns.iter_mut().filter_map(|it| it.share.as_mut()) {
            *share = share.min(left);
            left -= *share;
        }
    }

    fn cell_wish(&mut self, cell: &Cell, is_fixed: bool) -> Column {
        let look = self.look(cell.node);
        let style = look.style.boxes();
        let insets = self.cell_insets(cell, None).horizontal_axis_sum();
        let is_content_box = style.box_sizing == "content-box";
        let outer = |width: Length| {
            width
                .of(None)
                .map(floor_64)
                .map(|it| if is_content_box { it + insets } else { it.max(insets) })
        };
        let (stated, least, most) =
            (outer(style.width), outer(style.min_width), outer(style.max_width));
        let bounded = |width: f32| width.min(most.unwrap_or(width)).max(least.unwrap_or(0.0));
        let content = if is_fixed && stated.is_some() {
            Widths::default()
        } else {
            self.content_widths(cell.node)
        };
        let mut min = if is_fixed { 0.0 } else { content.min + insets };
        if self.quirks
            && !is_fixed
            && self.nodes[cell.node].element.is_some_and(|it| it.has_attribute("nowrap"))
        {
            min = min.max(stated.unwrap_or(0.0));
        }
        Column {
            min: bounded(min),
            max: bounded(stated.unwrap_or(content.max + insets)).max(bounded(min)),
            share: if let Length::Share(share) = style.width { Some(share) } else { None },
            share_insets: if is_fixed && is_content_box { insets } else { 0.0 },
            is_stated: stated.is_some(),
            is_used: true,
        }
    }

    pub(super) fn cell_insets(&self, cell: &Cell, whole: Option<f32>) -> Rect<f32> {
        cell.border
            + paddings(&self.nodes[cell.node].look.style)
                .map(|it| floor_64(it.of(whole).unwrap_or(0.0)))
    }
}
